"""The prompt for each moment of a magician turn."""

from dataclasses import replace

from companion.core import playing_order
from companion.core.game import Event
from companion.core.late_join import Joining
from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.sightings import DieObservation
from companion.games.magicians.prompts import (
    asked_player,
    corrections,
    extra_answers,
    guesses,
    just_trays,
    landings,
    printed_questions,
    questions,
    table_fixes,
    wording,
)
from companion.games.magicians.prompts.drafts import (
    Asking,
    Clash,
    Correcting,
    Doubt,
    Fixing,
    Guessing,
    Hearing,
    Leaving,
    Marking,
    Picking,
    Rolling,
    Second,
    Skipping,
    Swapping,
    Taking,
)
from companion.games.magicians.prompts.landings import roll_at
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Heard, Land, Pass, Roll, Swap, Token, Turn
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.words import _


def forced(position: Position[Magicians]) -> Event | None:
    game = position.game
    if game.step is TurnStep.TAKES:
        return game.takes[0]
    if game.step is TurnStep.ROLLED and len(game.in_reach) == 1 and not landings.sees_board(position):
        return Land(game.player, game.in_reach[0])
    return None


def prompt(position: Position[Magicians]) -> Prompt:
    game = position.game
    match position.draft:
        case Clash() as draft:
            return corrections.clash(position, draft)
        case Correcting() as draft:
            return corrections.correct(position, draft)
        case Marking(correcting=Correcting() as correcting) as draft:
            return corrections.correct_card(position, draft, correcting)
        case Marking(hearing=Hearing()) as draft:
            return questions.mark(position, draft)
        case Hearing() as draft:
            return extra_answers.prompt(position, draft)
        case Skipping() as draft:
            return table_fixes.skip(position, draft)
        case Fixing():
            return table_fixes.fix(position)
        case Joining() as draft:
            return table_fixes.join(position, draft)
        case playing_order.Ordering() as draft:
            return playing_order.prompt(game, draft, Turn)
        case Leaving():
            return table_fixes.leave(position)
    if game.winner is not None:
        return Prompt(game.winner, _("{name} wins!", name=game.name(game.winner)), wording.news(position), "trophy")
    asked = _turn(position)
    if game.step is TurnStep.TAKES:
        return asked
    spots = {**_second_thoughts(position), **extra_answers.names(position), **asked.spots}
    return replace(asked, menu=[*asked.menu, *extra_answers.menu(position), *table_fixes.menu(game)], spots=spots)


def _turn(position: Position[Magicians]) -> Prompt:
    match position.draft:
        case Rolling() as draft:
            return _rolling(position, draft)
        case Picking() as draft:
            return questions.pick(position, draft)
        case Doubt() as draft:
            return (printed_questions.doubt if draft.printed else questions.doubt)(position, draft)
        case Marking() as draft:
            return questions.mark(position, draft)
        case Second() as draft:
            return questions.second(position, draft)
        case Asking() as draft:
            return asked_player.prompt(position, draft)
        case Guessing() as draft:
            return guesses.prompt(position, draft)
        case Taking() as draft:
            return just_trays.take(position, draft)
        case Swapping():
            return just_trays.swap(position)
    game = position.game
    if game.step is TurnStep.TAKES:
        take = game.takes[0]  # Only a record that stops in mid-turn leaves these waiting.
        text = _("{name} takes a card from {other}.", name=game.name(take.player), other=game.name(take.target))
        return Prompt(take.player, text, "", "take", yes(_("Done"), enter(take)))
    if not game.header.has_turns:
        return just_trays.at_rest(position)
    me, name = game.player, game.name(game.player)
    match game.step:
        case TurnStep.START:
            return _start(position)
        case TurnStep.ROLLED:
            return _moving(position)
        case TurnStep.QUESTION:
            return questions.pick(position, None)
        case TurnStep.PINK:
            token = yes(_("Token"), enter(Token(me)), "token") if game.bag else None
            text = _("{name}, take a token or guess?", name=name) if token else _("{name}, will you guess?", name=name)
            why = _("To guess, touch a magician in someone’s row.")
            nothing = no(_("Nothing"), enter(Pass(me)))
            guess = Choice("guess", _("Guess"), begin(Guessing()), "guess")
            return Prompt(me, text, why, "stone:pink", token, nothing, [guess], spots=guesses.spots(game))
    text, why = _("{name}, will you swap?", name=name), _("Say Yes even if you lay the same one back.")
    if landings.stays_on_blue(position):
        other = game.opponents(me)[0]
        text = _("{name} may swap. Then {other} rolls", name=name, other=game.name(other))
        spend = Choice("guess", _("Guess"), Move((Pass(me),), Guessing(), by=other), "token")
        sides = yes(_("Swapped"), enter(Swap(me)), "swap"), no(_("No swap"), enter(Pass(me)))
        return Prompt(
            me, text, _("The camera sees which."), "stone:blue", *sides, [spend] * bool(game.players[other].tokens)
        )
    return Prompt(me, text, why, "stone:blue", yes(_("Yes"), enter(Swap(me))), no(_("No"), enter(Pass(me))))


def _stone(game: Magicians, stone: Stone) -> Choice:
    return Choice(f"stone:{stone}", wording.stone_word(stone), enter(Land(game.player, stone)), f"stone:{stone}")


def _start(position: Position[Magicians]) -> Prompt:
    game = position.game
    name = game.name(game.player)
    text = (
        _("{name}, roll the die", name=name) if position.camera else _("{name}, roll and move. Which stone?", name=name)
    )
    why, menu = wording.news(position), []
    if green := questions.green_after_all(position):
        why += "" if landings.sees_board(position) else " " + _("On green? Show the second card.")
        menu.append(Choice("green", _("The last stone was green"), green, "stone:green"))
    guess = yes(_("Guess"), begin(Guessing()), "token") if game.players[game.player].tokens else None
    return Prompt(game.player, text, why, None, guess, choices=[_stone(game, stone) for stone in Stone], menu=menu)


def _moving(position: Position[Magicians]) -> Prompt:
    game = position.game
    if landings.sees_board(position):
        text = _("{name} rolled {pips}. Move your pawn", name=game.name(game.player), pips=game.pips)
        return Prompt(game.player, text, _("Move either way."), choices=[_stone(game, stone) for stone in Stone])
    reach = [_stone(game, stone) for stone in game.in_reach]
    text = _("{name} rolled {pips}. Which stone?", name=game.name(game.player), pips=game.pips)
    if len(reach) > 2:
        stones = [_stone(game, stone) for stone in Stone]
        lit = frozenset(choice.key for choice in reach) if len(reach) < len(Stone) else frozenset()
        return Prompt(game.player, text, _("Move either way."), choices=stones, lit=lit)
    return Prompt(
        game.player,
        text,
        _("Another stone? Touch it at the top."),
        yes=replace(reach[0], key="yes"),
        no=replace(reach[1], key="no") if len(reach) > 1 else None,
        spots={f"stone:{stone}": _stone(game, stone).move for stone in Stone},
    )


def rolled(position: Position[Magicians], pips: int) -> Move:
    at = roll_at(position)
    heard = [] if at is None else [event for event in position.events[at:] if isinstance(event, Heard)]
    return Move((*heard, Roll(position.game.player, pips)), keep=at)


def seen_rolled(position: Position[Magicians], die: DieObservation) -> Move:
    """Where the pawns are seen, nothing depends on the pips, so a doubt about them is not worth a question."""
    is_moot = landings.sees_board(position, surely=True)
    return rolled(position, die.pips) if die.sure or is_moot else begin(Rolling(die.pips))


def _rolling(position: Position[Magicians], draft: Rolling) -> Prompt:
    me = position.game.player
    if draft.seen is not None and not draft.misread:
        text = _("{name}, did you roll {pips}?", name=position.game.name(me), pips=draft.seen)
        right, wrong = yes(_("Yes"), rolled(position, draft.seen)), no(_("No"), begin(Rolling(draft.seen, True)))
        return Prompt(me, text, _("The camera is not sure."), f"die:{draft.seen}", right, wrong)
    sheet = [Choice(f"die:{pips}", "", rolled(position, pips), f"die:{pips}") for pips in range(1, 7)]
    return Prompt(me, _("What does the die show?"), no=back(), sheet=sheet)


def _second_thoughts(position: Position[Magicians]) -> dict[str, Move]:
    """The die and the stone can be changed for as long as the rest of the turn allows."""
    spots = {} if roll_at(position) is None else {"die": begin(Rolling())}
    game, events = position.game, position.events
    if game.step is TurnStep.ROLLED and isinstance(position.draft, Doubt | Picking):  # Nobody may have drawn that card.
        return spots | {f"stone:{stone}": _stone(game, stone).move for stone in Stone}
    if game.stone is None:
        return spots
    at = next(at for at in range(len(events) - 1, -1, -1) if isinstance(events[at], Land))
    land = events[at]
    for stone in Stone:
        changed = (Land(game.player, stone, sight=land.sight if isinstance(land, Land) else None), *events[at + 1 :])
        if stone is not game.stone and position.games[at].refusal(*changed) is None:
            stays = position.games[at].after(*changed).step is TurnStep.QUESTION and isinstance(position.draft, Asking)
            move = Move(changed, position.draft if stays else None, at)
            unwatched = (Land(game.player, stone), *changed[1:])  # Nobody has been looking out for a swap.
            spots[f"stone:{stone}"] = replace(move, events=unwatched) if stone is Stone.BLUE else move
    return spots
