"""What a player may have done next, given the cards that came and went."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from companion.core.game import Event
from companion.core.seats import Seat
from companion.games.something_wild import rules, scores, scoring
from companion.games.something_wild.cards import Card, Colour
from companion.games.something_wild.differences import Arrival, Differences
from companion.games.something_wild.events import (
    Discard,
    End,
    NewPower,
    Play,
    Reveal,
    Turn,
    Use,
)
from companion.games.something_wild.playing import next_to_play
from companion.games.something_wild.power_kinds import PowerKind
from companion.games.something_wild.power_steps import power_steps
from companion.games.something_wild.powers import Effect
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild
from companion.games.something_wild.steps import (
    Cost,
    Entered,
    Needs,
    Standing,
    Step,
    Ways,
    arrived,
    card_of,
    collected_from,
    gone_from,
    leaving,
    needs_of,
)


def next_steps(
    standing: Standing, entered: Entered, last: Step | None, most_cost: float
) -> list[tuple[Step, Differences]]:
    """The likeliest first. The referee has not seen them yet, and some that cost too much are left out."""
    game, found = standing
    if game.winner is not None:
        return []
    steps = []
    for step, rest in _reveals(game, found) if game.reveals_due else _ways(game, found, entered, last, most_cost):
        events = tuple(map(entered.same, step.events))
        is_old_use = len(events) == 1 and isinstance(events[0], Use) and events[0] in entered
        steps.append((replace(step, events=events, cost=0 if is_old_use else step.cost), rest))
    return sorted(steps, key=lambda one: one[0].cost)


def _ways(game: SomethingWild, found: Differences, entered: Entered, last: Step | None, most_cost: float) -> Ways:
    if game.step is rules.Step.PLAYED:
        yield from power_steps(game, found, manual=not entered)
        yield from _scores(game, found)
    if game.discard_is_due:
        yield from _discards(game, found, entered)
    else:
        yield from _plays(game, found, entered)
        yield from _unseen_plays(game, found) if most_cost >= Cost.UNSEEN_PLAY else ()
    if not entered and (last is None or not isinstance(last.events[0], Turn)):
        playable = [one for one in found.arrivals if one.card is not None and not one.moved]
        firsts = [*playable[:1], *[one for one in playable if one.left is None][:1]]
        scorers = [seat for seat in game.playing if len(gone_from(found, seat)) >= 2 and collected_from(game, found)]
        for seat in dict.fromkeys([*(one.seat or next_to_play(game) for one in firsts), *scorers]):
            if game.discard_is_due or seat != next_to_play(game):
                yield Step((Turn(seat),), Cost.OUT_OF_TURN, Needs.YES), found


def _reveals(game: SomethingWild, found: Differences) -> Ways:
    pile = next((top.pile for top in found.tops if top.pile in game.reveals_due), game.reveals_due[0])
    # The turns after an unknown power still tell what happened before it. A manual power allows any of them.
    unknown = Reveal(f"?{len(game.revealed)}", NewPower(Colour.RED, Effect(PowerKind.MANUAL, scores=False), pile))
    tops = [top for top in found.tops if top.pile == pile]
    for skipped, top in enumerate(tops):
        if top.seen is None and any(one.seen is None and one.came < top.came for one in found.arrivals):
            return  # It was entered after those cards, so whoever played them saw the power before it.
        rest = replace(found, tops=tuple(one for one in found.tops if all(one is not t for t in tops[: skipped + 1])))
        needs = Needs.NOTHING if top.reveal else Needs.NAMING
        yield Step((top.reveal or unknown,), skipped * Cost.UNSEEN_PLAY, needs, top=top), rest
        if top.lies and top.named:
            break
    if not tops:
        yield Step((unknown,), 0, Needs.NAMING), found


def _ending(game: SomethingWild) -> tuple[Event, ...]:
    return () if game.step is rules.Step.PLAY else (End(game.player),)


def _with_figures(game: SomethingWild, seat: Seat, card: Card) -> list[Play]:
    offered = game.on_offer(seat, card)
    return [Play(seat, card, pile) for pile in offered] if len(offered) > 1 else [Play(seat, card)]


def _from_hand(found: Differences, seat: Seat) -> Iterator[tuple[Arrival, int, Differences]]:
    """The next card laid before a player, at a cost for those passed over: taken back, or no cards at all."""
    mine = [one for one in found.arrivals if one.seat in (None, seat) and not one.moved]
    others = [
        one for one in found.arrivals if one.seen is None and one.seat != seat
    ]  # Entered, so their order is known.
    cost = 0
    for at, arrival in enumerate(mine):
        if any(one.came < arrival.came for one in others) and not (at and _replaces(arrival, mine[at - 1])):
            return
        if arrival.seen is None and any(one.seat != seat and one.left < arrival.came for one in found.departures):
            return  # A score or a discard that was entered before this card stays before it.
        rest = tuple(one for one in found.arrivals if one not in mine[: at + 1] and not _was_too_early(one, arrival))
        ahead = sum(one.came < arrival.came and one.sure and not one.moved for one in rest if one.seen)
        odd = (arrival.card is None) * Cost.UNREAD + (ahead > 1) * Cost.MADE_UP_LATE
        yield arrival, cost + odd, arrived(replace(found, arrivals=rest), arrival, seat)
        # Only a player's last entered card can have been taken back.
        if arrival.counts or (arrival.seen is None and any(one.seen is None for one in mine[at + 1 :])):
            return
        cost += Cost.NO_CARD if arrival.card is None else Cost.TAKEN_BACK


def _was_too_early(card: Arrival, played: Arrival) -> bool:
    """Another player's card that came and went before this one came was laid out of turn, and taken back."""
    return card.seen is not None and card.seat != played.seat and card.left is not None and card.left <= played.came


def _replaces(new: Arrival, old: Arrival) -> bool:
    """Once others have played, a card was taken back only if it left before the new one came, and not as a discard."""
    return old.left is not None and 0 <= old.left <= new.came


def _plays(game: SomethingWild, found: Differences, entered: Entered) -> Ways:
    seat = next_to_play(game)
    for arrival, cost, rest in _from_hand(found, seat):
        cost += sum(one.seat == seat and one.left < arrival.came for one in found.departures) * Cost.OUT_OF_ORDER
        plays = _with_figures(game, seat, card_of(game, found, arrival))
        for play in [play for play in plays if play in entered] or plays[: None if arrival.card else 1]:
            yield Step((*_ending(game), play), cost, needs_of(arrival), ((arrival, seat),)), rest


def _scores(game: SomethingWild, found: Differences) -> Ways:
    gone, piles = gone_from(found, game.player), collected_from(game, found)
    # Cards that still lie there may have been scored, if a power that is not entered yet has been turned up.
    if len(gone) < 2 and not any(top.named and top.seen for top in found.tops):
        return
    trios = dict.fromkeys(combinations(gone, 3)) if game.on_trust else [trio.cards for trio in game.scores]
    for cards in trios:
        seen, lying, cost, rest = leaving(found, game.player, cards)
        cost += Cost.NOT_CLEARED * _left_two_turns_late(found, game.player, cards)
        for pile in scores.open_piles(game):
            if pile in piles or (seen >= 2 and not lying):
                needs = Needs.NOTHING if seen == 3 else Needs.REST
                late = Cost.OUT_OF_ORDER if piles and pile != piles[0] else 0
                yield Step(scores.score_events(game, cards, pile), cost + late, needs), rest


def _left_two_turns_late(found: Differences, seat: Seat, cards: Sequence[Card]) -> bool:
    """Such cards more likely belong to the player's next turn."""
    left = max((one.left for one in found.departures if one.seat == seat and one.card in cards), default=-math.inf)
    return len({one.seat for one in found.arrivals if one.came < left and not one.moved} - {seat}) >= 2


def _unseen_plays(game: SomethingWild, found: Differences) -> Ways:
    """A card that was played and scored in one movement. Any that gives the same figure will do for it."""
    seat = next_to_play(game)
    next_card = next((one.came for one in found.arrivals if one.seat == seat and not one.moved), math.inf)
    gone = sorted(one.card for one in found.departures if one.seat == seat and 0 <= one.left < next_card)
    if len(gone) < 2 or not (piles := collected_from(game, found)):
        return
    if any(one.seen is None for one in found.arrivals):  # Those were entered before these cards left.
        return
    usable = [game.powers[power].effect for power in game.at_hand(seat) if game.rules.powers]
    effects = tuple(effect for effect in usable if effect.names_cards)
    start, coming = game.after(*_ending(game)), {one.card for one in found.arrivals}
    for pair in dict.fromkeys(combinations(gone, 2)):
        _seen, _lying, cost, rest = leaving(found, seat, pair)
        figures: set[str | None] = set()
        for card in (card for card in scoring.completing(pair, effects) if card not in coming):
            for play in _with_figures(game, seat, card):
                figure = play.figure or next(iter(game.on_offer(seat, card)), None)
                if figure in figures or not game.is_free(card):
                    continue
                played, trio = start.after(play), (*pair, card)
                if any(Counter(one.cards) == Counter(trio) for one in played.scores):
                    figures.add(figure)
                    events = (*_ending(game), play, *scores.score_events(played, trio, piles[0]))
                    yield Step(events, cost + Cost.UNSEEN_PLAY, Needs.REST), rest


def _discards(game: SomethingWild, found: Differences, entered: Entered) -> Ways:
    me, elsewhere = game.player, {one.card for one in found.arrivals if one.moved}
    gone = [card for card in gone_from(found, me) if card not in elsewhere]
    count = min(len(game.table) - TABLE_LIMIT, len(gone))
    may_be_half = count and game.step is rules.Step.PLAYED and not entered and (game.usable or game.scores)
    one_by_one = [(card,) for card in gone if Discard(me, (card,)) in entered]
    for cards in dict.fromkeys([*one_by_one, *combinations(gone, count)] if count else []):
        _seen, _lying, cost, rest = leaving(found, me, cards)
        yield Step((Discard(me, cards),), cost, Needs.REST if may_be_half else Needs.NOTHING), rest
