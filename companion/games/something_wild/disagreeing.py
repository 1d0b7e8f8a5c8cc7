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
from companion.games.something_wild.drafts import Collecting, Taking
from companion.games.something_wild.events import CardMove, Fix, Place, Play, PowerPlace, Put, Score, Turn, Use
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.seeing import discard_is_due
from companion.games.something_wild.steps import Standing, Step
from companion.words import _, capital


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


def differs(position: Position[SomethingWild], found: Differences, absent: Sequence[Held], mend: Move | None) -> Prompt:
    """The game's own prompt stays within reach under it, so that the table can also go on by touch."""
    game, usual = position.game, prompts.prompt(position)
    come, gone = _come(game, found), _gone(found, absent)
    told = [_("{name} has {cards} too.", name=game.name(seat), cards=wording.spoken(one)) for seat, one in come.items()]
    for seat in dict.fromkeys(seat for seat, _card in gone):
        cards = wording.spoken(card for whose, card in gone if whose == seat)
        told.append(_("{name} has lost {cards}.", name=game.name(seat), cards=cards))
    if any(top.named and top.lies for top in found.tops):
        told.append(_("Another power lies face up."))
    if len(told) > 2 or sum(map(len, come.values())) + len(gone) > 4:
        told = [_("Several cards differ from the screen.")]
    rule = _broken_rule(game, found, mend)
    cards_ = [*(card for cards in come.values() for card in cards), *(card for _seat, card in gone)]
    lit = {key for key, seat, _at, card in using.cards_of(game, *game.playing) if (seat, card) in gone}
    return replace(
        usual,
        who=next(iter(come), gone[0][0] if gone else None),
        text=_("Is the table right?") if mend else _("Put the table right"),
        why=" ".join([*told, rule] if len(told) < 2 else told).strip(),
        picture=cards_[0] if cards_ else "warning",
        yes=yes(_("Yes"), mend, "table") if mend else None,
        no=no(_("No") if mend else _("It is right"), Move(draft=position.draft)),
        choices=[choice for choice in usual.choices if choice.key == "misread"],
        sheet=(),
        lit=frozenset({*lit, *(f"add:{seat}" for seat in come)}),
    )


def _broken_rule(game: SomethingWild, found: Differences, mend: Move | None) -> str:
    """What the referee says to the move that the table seems to have made."""
    if mend and not any(isinstance(event, Turn | Fix) for event in mend.events):
        manual = next((event for event in mend.events if isinstance(event, Use)), None)
        return capital(game.powers[manual.power].effect.spoken) + "." if manual and manual.power in game.powers else ""
    come = [one for one in found.arrivals if one.counts]
    gone = {one.card: one.seat for one in found.departures}
    passed = [CardMove(a.card, Place.of(gone[a.card]), Place.of(a.seat)) for a in come if a.card in gone and a.seat]
    at_hand = [power for power in (*game.players[game.player].powers, *game.piles.values()) if power is not None]
    swap = next((power for power in at_hand if game.behaviour(power).handling is Handling.TRADE), None)
    if len(gone) == 3 and len(set(gone.values())) == 1 and not come:
        return "" if scoring.scores(list(gone)) else _("Score three of one number, or three in a row of one colour.")
    if len(passed) == 2 and swap is not None:
        refusal = game.refusal(Use(game.player, swap, tuple(passed)))
        return refusal.message if refusal else ""
    if passed or not come:
        return ""
    if discard_is_due(game):
        return _("{name} must first discard down to five.", name=game.name(game.player))
    first = playing.next_to_play(game)
    return _("It is {name}’s turn.", name=game.name(first)) if all(one.seat != first for one in come) else ""


def taking_up(position: Position[SomethingWild], found: Differences, mend: Move | None) -> Prompt:
    """For cards that lay there before the kiosk was started."""
    game, come = position.game, _come(position.game, found)
    rows = [f"{game.name(seat)}: {wording.spoken(cards[:1])}{' …' * (len(cards) > 1)}" for seat, cards in come.items()]
    text, why = _("Go on from the cards on the table?"), " · ".join(rows)
    return replace(differs(position, found, (), mend), who=None, text=text, why=why, picture="table")


def which(position: Position[SomethingWild], steps: Sequence[Step]) -> tuple[Prompt, dict[str, Step]]:
    """One question for steps that all fit the table, and lead to different standings. With the step of each key."""
    game, usual = position.game, prompts.prompt(position)
    plays = [event for step in steps for event in step.events if isinstance(event, Play)]
    scored = [event for step in steps for event in step.events if isinstance(event, Score)]
    if len({(play.card, play.figure is None) for play in plays}) == 1 and not scored and len(plays) == len(steps):
        ended = replace(position, games=[game.after(*steps[0].events[:-1])])
        prompt = playing.take_figure(ended, Taking(plays[0].card))
        keys = {f"figure:{play.figure}": step for play, step in zip(plays, steps, strict=True)}
    elif len({score.cards for score in scored}) == 1 and not plays and len(scored) == len(steps):
        prompt = scores.collect(position, Collecting(scored[0].cards))
        keys = {f"pile:{score.set}": step for score, step in zip(scored, steps, strict=True)}
    else:
        return _either(position, steps, usual)
    sheet = [replace(choice, move=Move(keys[choice.key].events)) for choice in prompt.sheet if choice.key in keys]
    return replace(prompt, no=None, sheet=sheet, menu=usual.menu), keys


def _either(position: Position[SomethingWild], steps: Sequence[Step], usual: Prompt) -> tuple[Prompt, dict[str, Step]]:
    game = position.game
    after = [game.after(*step.events) for step in steps]
    takes = [one.figures != game.figures for one in after]
    if sorted(takes) == [False, True] and after[0].players == after[1].players:
        seat, keys = playing.next_to_play(game), {"yes": steps[takes.index(True)], "no": steps[takes.index(False)]}
        pile = next(pile for pile in game.piles if after[0].figures[pile] != after[1].figures[pile])
        text, why = _("{name}, did you take the figure?", name=game.name(seat)), _("Your card went by too fast to see.")
        took, left = yes(_("Yes"), Move(keys["yes"].events)), no(_("No"), Move(keys["no"].events))
        return Prompt(seat, text, why, playing.figure_picture(game, pile), took, left, menu=usual.menu), keys
    keys = {f"way:{at}": step for at, step in enumerate(steps)}
    sheet = [Choice(key, _told(position, step), Move(step.events), _picture(step)) for key, step in keys.items()]
    return Prompt(None, _("Which was it?"), _("The camera cannot tell."), "camera", sheet=sheet, menu=usual.menu), keys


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
