"""The prompts about the table: a difference, a broken rule, and a choice between stories."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.core.prompt import Choice, Lesson, Move, Position, Prompt, no, yes
from companion.core.seats import Seat, colour_word
from companion.games.something_wild.prompts import card_play, power_use, wording
from companion.games.something_wild.prompts.card_play import next_to_play
from companion.games.something_wild.prompts.figures import box_of, figure_of
from companion.games.something_wild.rules import scoring, substitutions
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import CardMove, Place, Play, Use
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.power_kinds import Handling
from companion.games.something_wild.table.figure import Misplaced, WildStory
from companion.words import _

_Held = list[tuple[Seat, Card]]


def difference(
    game: SomethingWild, rows: Mapping[Seat, list[Card]], new_top: bool, mend: Move | None, stay: Move
) -> Prompt:
    """Shows and names how these rows differ from the game's. `mend` is None where the table cannot be right."""
    come = [(seat, card) for seat, row in rows.items() for card in Counter(row) - Counter(game.players[seat].table)]
    gone = [(seat, card) for seat, row in rows.items() for card in Counter(game.players[seat].table) - Counter(row)]
    told = [
        text.format(name=game.name(seat), cards=wording.some([card for whose, card in held if whose == seat], 2))
        for held, text in ((come, _("{name} has {cards} too.")), (gone, _("{name} has lost {cards}.")))
        for seat in dict(held)
    ] + [_("Another power lies face up.")] * new_top
    rule, players = _broken_rule(game, come, gone), dict(game.players)
    for seat, card in come:
        players[seat] = replace(players[seat], table=(*players[seat].table, card))
    shown = replace(game, players=players)
    spots = power_use.cards_of(shown, *game.playing)
    lit = frozenset(key for key, seat, at, card in spots if (seat, card) in gone or at >= len(game.players[seat].table))
    who, picture = (come + gone)[0] if come or gone else (None, "warning")
    text, why = (
        _("Is the table right?") if mend else _("Put the table right"),
        " ".join([*told[: 2 - bool(rule)], rule]),
    )
    buttons = yes(_("Yes"), mend) if mend else None, no(_("No") if mend else _("Leave it"), stay)
    return Prompt(who, text, why.strip(), picture, *buttons, lit=lit, shown=shown)


def _broken_rule(game: SomethingWild, come: _Held, gone: _Held) -> str:
    sources = {card: seat for seat, card in gone}
    if len(sources) == 3 and len(set(sources.values())) == 1 and not come and not scoring.scores(list(sources)):
        return _("Score three of one number, or three in a row of one colour.")
    passed = [CardMove(card, Place.of(sources[card]), Place.of(seat)) for seat, card in come if card in sources]
    swaps = (power for power in game.at_hand(game.player) if game.behaviour(power).handling is Handling.TRADE)
    refusals = (game.refusal(Use(game.player, swap, tuple(passed))) for swap in swaps if len(passed) == 2)
    return next((refusal.message for refusal in refusals if refusal), "")


def foul(before: SomethingWild, play: Play) -> Prompt:
    """For a card that was played out of turn, or before a discard that was due."""
    why = _("{name} has played. Put it right, or play on.", name=before.name(play.player))
    if before.discard_is_due:
        text = _("{name} must first discard down to five.", name=before.name(before.player))
        return Prompt(before.player, text, why, "discard")
    return Prompt(
        next_to_play(before), _("It is {name}’s turn.", name=before.name(next_to_play(before))), why, "warning"
    )


def figure_taken(position: Position[SomethingWild], wrong: Misplaced, play: Play | None, stay: Move) -> Prompt:
    """`play` is the card that the taker has just played, if any. It may carry a figure icon."""
    game, pile, choices = position.game, wrong.pile, []
    holder, colour = game.figures[pile], game.colour_of(pile)
    text = _("The figure is {name}’s", name=game.name(holder)) if holder else _("The figure stays in the middle")
    why = _("A {colour} card takes the figure", colour=colour_word(colour)) + "." if colour else ""
    play = next((event for event in reversed(position.events) if isinstance(event, Play) and event == play), None)
    if play and not play.unseen and (move := substitutions.with_icon(position, play, pile)):
        why += " " + _("{name} plays {card}.", name=game.name(play.player), card=play.card.spoken)
        if box := position.boxes.get(box_of(position, pile) or ""):
            numbers = sorted({play.card.number, *box.contents.get("figure_numbers", ())})
            move = replace(move, lesson=Lesson(box.name, "figure_numbers", Lesson.WHOLE_BOX, numbers))
        choices = [Choice("icon", _("This card shows the figure"), move)]
    shown = replace(game, figures={**game.figures, pile: wrong.taker})
    dismiss = no(_("Not the figure"), stay)
    return Prompt(wrong.taker, text, why.strip(), figure_of(position, pile), None, dismiss, choices, shown=shown)


def which(
    position: Position[SomethingWild], stories: Sequence[WildStory], move_to: Callable[[WildStory], Move]
) -> tuple[Prompt, dict[str, WildStory]]:
    """One question about where the first two stories part, with the story that each answer means."""
    first, second = stories[:2]
    game, other = first.game, second.game

    def either(
        seat: Seat | None, text: str, picture: object, first_is_yes: bool
    ) -> tuple[Prompt, dict[str, WildStory]]:
        right, wrong = (first, second) if first_is_yes else (second, first)
        buttons = yes(_("Yes"), move_to(right)), no(_("No"), move_to(wrong))
        return Prompt(seat, text, _("The camera cannot tell."), picture, *buttons), {"yes": right, "no": wrong}

    for seat in game.playing:
        name, mine, theirs = game.name(seat), game.players[seat], other.players[seat]
        if len(mine.powers) != len(theirs.powers):
            return either(seat, _("{name}, did you score?", name=name), "score", len(mine.powers) > len(theirs.powers))
        if set(mine.powers) != set(theirs.powers):
            tops = {min({*mine.powers} - {*theirs.powers}): first, min({*theirs.powers} - {*mine.powers}): second}
            keys = {f"collect:{top}": (top, one) for top, one in tops.items()}
            sheet = [
                Choice(key, power.effect.spoken, move_to(one), (power, figure_of(position, one.game.set_of[top])))
                for key, (top, one) in sorted(keys.items())
                for power in [one.game.powers[top]]
            ]
            text, why = (
                _("{name}, which power do you collect?", name=name),
                _("A power works only with its own figure."),
            )
            return Prompt(seat, text, why, "power", sheet=sheet), {key: one for key, (_top, one) in keys.items()}
    for seat in game.playing:
        rows = [Counter(card for card in one.players[seat].table if card not in one.unseen) for one in (game, other)]
        if card := min(rows[0] - rows[1] or rows[1] - rows[0], default=None):
            text = _("Does {name} have {card}?", name=game.name(seat), card=card.spoken)
            return either(seat, text, card, card in rows[0] - rows[1])
    if (seat := next_to_play(game)) != next_to_play(other):
        return either(seat, _("Is it {name}’s turn?", name=game.name(seat)), None, True)
    if piles := [pile for pile in game.piles if game.figures[pile] != other.figures[pile]]:
        players = (one.player for one in reversed(first.events) if isinstance(one, Play) and one not in second.events)
        holders = [holder for pile in piles for one in (game, other) if (holder := one.figures[pile])]
        seat = next((player for player in players if player in holders), holders[0])
        taking = {pile: one for one in (second, first) for pile in piles if one.game.figures[pile] == seat}
        if len(taking) == 1:
            ((pile, one),) = taking.items()
            text = _("{name}, did you take the figure?", name=game.name(seat))
            return either(seat, text, figure_of(position, pile), one is first)
        sheet = [card_play.figure_choice(position, pile, move_to(taking[pile])) for pile in sorted(taking)]
        text = _("{name}, which figure do you take?", name=game.name(seat))
        return Prompt(seat, text, _("One figure a turn."), sheet=sheet), {f"figure:{p}": taking[p] for p in taking}
    pile = next(pile for pile, top in game.piles.items() if top != other.piles[pile])
    top = game.powers[game.piles[pile] or other.piles[pile] or ""]
    return either(None, _("Is this the new power?"), top, game.piles[pile] is not None)
