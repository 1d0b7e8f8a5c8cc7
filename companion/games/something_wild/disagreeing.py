"""Prompts for a table that differs from the screen, or that can be explained in more than one way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.core.game import Event
from companion.core.prompt import Choice, Move, Position, Prompt, no, yes
from companion.core.seats import Seat
from companion.games.something_wild import playing, prompts, scores, scoring, using, wording
from companion.games.something_wild.cards import Card
from companion.games.something_wild.differences import Differences, Held
from companion.games.something_wild.drafts import Collecting
from companion.games.something_wild.events import CardMove, Fix, Place, Play, PowerPlace, Put, Score, Turn, Use
from companion.games.something_wild.explaining import Explanation
from companion.games.something_wild.figures import figure_of
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.steps import Needs, Standing, Step
from companion.words import _


def fixes(end: Standing, absent: Sequence[Held]) -> list[Event]:
    """The corrections for what no turn explains. Cards go before any come, since one may have changed rows."""
    game, found = end
    gone = _gone(found, absent)
    kept = {
        seat: tuple((Counter(player.table) - Counter(card for whose, card in gone if whose == seat)).elements())
        for seat, player in game.players.items()
    }
    events: list[Event] = [Fix(seat, kept[seat]) for seat in dict.fromkeys(seat for seat, _card in gone)]
    events += [Fix(seat, (*kept[seat], *cards)) for seat, cards in _come(game, found).items()]
    tops = {top.pile: top.reveal for top in found.tops if top.reveal and top.lies}
    return events + [Put(reveal.power, PowerPlace.FACE_UP, reveal.card) for reveal in tops.values()]


def _gone(found: Differences, absent: Sequence[Held]) -> list[Held]:
    return [(one.seat, one.card) for one in found.departures] + [one for one in absent if one in found.unsighted]


def _come(game: SomethingWild, found: Differences) -> dict[Seat, list[Card]]:
    come: dict[Seat, list[Card]] = {}
    for one in found.arrivals:
        if one.card is not None and one.left is None:
            come.setdefault(one.seat or playing.next_to_play(game), []).append(one.card)
    return come


def differs(
    position: Position[SomethingWild], found: Differences, absent: Sequence[Held], best: Explanation, mend: Move | None
) -> Prompt:
    """The game's own prompt stays within reach under it, so that the table can also go on by touch."""
    game, usual = position.game, prompts.prompt(position)
    come, gone = _come(game, found), _gone(found, absent)
    who, card, why = _out_of_turn(position, best) or _cards_differ(game, found, come, gone, _rule(game, found, best))
    rows = {seat: replace(one, table=(*one.table, *come.get(seat, ()))) for seat, one in game.players.items()}
    shown = replace(game, players=rows)
    cards = using.cards_of(shown, *game.playing)
    lit = {key for key, seat, at, card in cards if (seat, card) in gone or at >= len(game.players[seat].table)}
    return replace(
        usual,
        who=who,
        text=_("Is the table right?") if mend else _("Put the table right"),
        why=why,
        picture=card or "warning",
        yes=yes(_("Yes"), mend) if mend else None,
        no=no(_("No") if mend else _("Leave it"), Move(draft=position.draft)),
        choices=[choice for choice in usual.choices if choice.key == "misread"],
        sheet=(),
        lit=frozenset(lit),
        shown=shown,
    )


_Told = tuple[Seat | None, Card | None, str]  # Whom it is about, a card to show, and the difference in words.


def _out_of_turn(position: Position[SomethingWild], best: Explanation) -> _Told | None:
    game, events = position.games[best.keep], [event for step in best.steps for event in step.events]
    at = next((at for at, event in enumerate(events) if isinstance(event, Turn)), None)
    play = next((event for event in events[at:] if isinstance(event, Play)), None)
    if at is None or play is None:
        return None
    game = game.after(*events[:at])
    if game.discard_is_due:
        rule = _("{name} must first discard down to five.", name=game.name(game.player))
    else:
        rule = _("It is {name}’s turn.", name=game.name(playing.next_to_play(game)))
    seen = any(card.card == play.card and card.sure for step in best.steps for card, _seat in step.cards)
    return play.player, play.card if seen else None, _("{name} has played.", name=game.name(play.player)) + " " + rule


def _cards_differ(
    game: SomethingWild, found: Differences, come: dict[Seat, list[Card]], gone: list[Held], rule: str
) -> _Told:
    told = [_("{name} has {cards} too.", name=game.name(seat), cards=wording.spoken(one)) for seat, one in come.items()]
    for seat in dict.fromkeys(seat for seat, _card in gone):
        cards = wording.spoken(card for whose, card in gone if whose == seat)
        told.append(_("{name} has lost {cards}.", name=game.name(seat), cards=cards))
    if any(top.named and top.lies for top in found.tops):
        told.append(_("Another power lies face up."))
    held = [*((seat, card) for seat, cards in come.items() for card in cards), *gone]
    if len(told) > 2 or len(held) > 3:
        told = [_("Several cards differ from the screen.")]
    who, card = held[0] if held else (None, None)
    return who, card, rule if len(held) > 1 and rule else f"{' '.join(told)} {rule}".strip()


def _rule(game: SomethingWild, found: Differences, best: Explanation) -> str:
    """The power, or the broken rule, that the table seems to have acted on."""
    for step in best.steps:
        if step.needs is Needs.YES and isinstance(use := step.events[0], Use) and use.power in game.powers:
            return _("With the power: {effect}.", effect=game.powers[use.power].effect.spoken)
    come, gone = [one for one in found.arrivals if one.counts], {one.card: one.seat for one in found.departures}
    if len(gone) == 3 and len(set(gone.values())) == 1 and not come and not scoring.scores(list(gone)):
        return _("Score three of one number, or three in a row of one colour.")
    passed = [CardMove(a.card, Place.of(gone[a.card]), Place.of(a.seat)) for a in come if a.card in gone and a.seat]
    at_hand = game.at_hand(game.player)
    swap = next((power for power in at_hand if game.behaviour(power).handling is Handling.TRADE), None)
    refusal = game.refusal(Use(game.player, swap, tuple(passed))) if swap and len(passed) == 2 else None
    return refusal.message if refusal else ""


def taking_up(position: Position[SomethingWild], found: Differences, best: Explanation, mend: Move | None) -> Prompt:
    """For cards that lay there before the kiosk was started."""
    text, why = _("Go on from the cards on the table?"), _("They lay there before the game began.")
    return replace(differs(position, found, (), best, mend), who=None, text=text, why=why, picture="table")


def discarded(position: Position[SomethingWild], seat: Seat, card: Card, mend: Move) -> Prompt:
    """For a sixth card that came and went out of turn."""
    return replace(
        prompts.prompt(position),
        who=seat,
        text=_("{name}, was that your turn?", name=position.game.name(seat)),
        why=_("A card came and went at {name}’s place.", name=position.game.name(seat)),
        picture=card,
        yes=yes(_("Yes"), mend),
        no=no(_("No"), Move(draft=position.draft)),
        choices=(),
        sheet=(),
    )


def which(position: Position[SomethingWild], steps: Sequence[Step]) -> tuple[Prompt, dict[str, Step]]:
    """One question for steps that all fit the table, and lead to different standings. With the step of each key."""
    game, menu = position.game, prompts.prompt(position).menu
    after = [game.after(*step.events) for step in steps]
    taken = [next((pile for pile in game.piles if one.figures[pile] != game.figures[pile]), None) for one in after]
    scored = [event for step in steps for event in step.events[-1:] if isinstance(event, Score)]
    if len(set(taken)) == len(steps):
        prompt, keys = _which_figure(position, dict(zip(taken, steps, strict=True)))
    elif len({score.set for score in scored}) == len(steps) and len({score.cards for score in scored}) == 1:
        keys = {f"pile:{score.set}": step for score, step in zip(scored, steps, strict=True)}
        sheet = scores.collect(position, Collecting(scored[0].cards))
        moves = [replace(choice, move=Move(keys[choice.key].events)) for choice in sheet.sheet if choice.key in keys]
        prompt = replace(sheet, no=None, sheet=moves)
    else:
        keys = {f"way:{at}": step for at, step in enumerate(steps)}
        ways = [Choice(key, _told(position, step), Move(step.events), _picture(step)) for key, step in keys.items()]
        prompt = Prompt(None, _("Which was it?"), _("The camera cannot tell."), "camera", sheet=ways)
    return replace(prompt, menu=menu), keys


def _which_figure(position: Position[SomethingWild], steps: dict[str | None, Step]) -> tuple[Prompt, dict[str, Step]]:
    """By the pile whose figure is taken, if any."""
    game, piles = position.game, [pile for pile in steps if pile is not None]
    seat = playing.next_to_play(game)
    seen = next((card.card for step in steps.values() for card, _seat in step.cards), None)
    why = _("One figure a turn.") if seen else _("Your card went by too fast to see.")
    keys = {"no": steps[None]} if None in steps else {}
    none = no(_("No"), Move(steps[None].events)) if keys else None
    if len(piles) == 1:
        text, took = _("{name}, did you take the figure?", name=game.name(seat)), steps[piles[0]]
        prompt = Prompt(seat, text, why, figure_of(position, piles[0]), yes(_("Yes"), Move(took.events)), none)
        return prompt, keys | {"yes": took}
    sheet = [playing.figure_choice(position, pile, Move(steps[pile].events)) for pile in piles]
    text = _("{name}, which figure do you take?", name=game.name(seat))
    keys |= {choice.key: steps[pile] for choice, pile in zip(sheet, piles, strict=True)}
    return Prompt(seat, text, why, seen, no=none and replace(none, label=_("None")), sheet=sheet), keys


def _told(position: Position[SomethingWild], step: Step) -> str:
    games = [position.game]
    for event in step.events:
        games.append(games[-1].after(event))
    then = Position(games, step.events)
    plays = [at for at, event in enumerate(step.events) if isinstance(event, Play)]
    return wording.told(then, plays[0] if plays else len(step.events) - 1)


def _picture(step: Step) -> object:
    last = step.events[-1]
    return getattr(last, "cards", None) or getattr(last, "card", None) or "power"
