"""What players may have done next, legal or not, with how far-fetched it is. Costs are as in core/likelihood.py."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import cast

from companion.core.game import Event
from companion.core.likelihood import MISREAD, MISSED, Evidence, Match
from companion.core.observations import UNREAD, Thing, ZoneKey
from companion.core.seats import Seat
from companion.core.stories import Needs, StoryAct, Transition
from companion.games.something_wild.prompts import power_reveal, scores
from companion.games.something_wild.prompts.card_play import next_to_play
from companion.games.something_wild.rules import scoring
from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.events import (
    CardMove,
    Discard,
    End,
    Figure,
    Fix,
    Place,
    Play,
    Reveal,
    Score,
    Turn,
    Unseen,
    Use,
)
from companion.games.something_wild.rules.game import TABLE_LIMIT, SomethingWild, TurnStep
from companion.games.something_wild.rules.power_kinds import Handling
from companion.games.something_wild.rules.substitutions import lays, plays, with_card, with_power
from companion.games.something_wild.table.figure import Figures, WildStory

# An ordinary play, score or discard is free. The rest were tuned on simulated games (benchmarks/unruly.py).
POWER = 1.0
BY_HAND = 5.5  # A card that a `manual` power takes away or moves. One that it brings costs half.
OUT_OF_TURN = 5.6
NO_DISCARD = 3.0
SEVERAL = 2.0  # For each further card that is discarded in one movement.
NOT_READ = 1.0  # What was not read is a card or a power all the same,
ITS_COLOUR = 1.4  # and a card is the one in five that takes the figure.
FROM_THE_HAND = 2.0  # A card is scored or discarded without ever lying in the row.
COVERED = 2.0  # A card has left while it could not be seen.
LATE = 2.0  # A card is played before one that lay there first, is found late, or is discarded after its turn.
NOT_ON_TOP = 5.5  # Cards are cleared away, and none of them tops the discards, although those are in view.
PUT_BACK = 4.0  # A score or a discard is taken back.
TWIN = 2.5  # A card is played just as its twin from another set goes missing.
AGAIN = 6.0  # A card is played that has only just been cleared away, or takes another's place.
CHAIRS = 6.0  # Players have changed places,
TWO_CHAIRS = 9.0  # and more where only two cards show that, as a swap would.

_Laid = tuple[Card, tuple[Unseen, ...], float]  # A card, what nobody saw of it, and the cost of its being that one.


def cleared(acts: Sequence[StoryAct | Transition]) -> tuple[str, ...]:
    """The cards that these acts put on the discards."""
    cards: list[str] = []
    for event in (event for act in acts for event in act.events):
        if isinstance(event, Score | Discard):
            cards += event.cards
        elif isinstance(event, Use):
            cards += [move.card for move in event.moves if move.to is Place.DISCARD]
    return tuple(cards)


def label_of(game: SomethingWild, power: str) -> str:
    """What the camera calls a power."""
    return UNREAD if power in game.unseen_powers else power.removeprefix(power_reveal.power_id(game.set_of[power], ""))


class Moves:
    """The steps that one story's differences from the table suggest. With no `zones`, cards go by turn."""

    def __init__(
        self,
        story: WildStory,
        evidence: Evidence,
        matches: Sequence[Match],
        zones: Sequence[ZoneKey],
        powers: Mapping[str, Mapping[str, Reveal]],
        figures: Figures,
    ) -> None:
        self._story, self._evidence, self._zones, self._powers, self._figures = story, evidence, zones, powers, figures
        self._game = game = story.game
        self._rows = {seat: matches[at if zones else 0] for at, seat in enumerate(game.players)}
        self._piles, self._discards = dict(zip(game.piles, matches[len(game.players) :], strict=False)), matches[-1]
        self._zone_of = {seat: zone for zone, seat in story.seats if zones}
        self._arrived = [thing for match in matches[: len(game.players)] for thing in match.arrived]
        self._missing = {seat: self._cards(seat, match.gone) for seat, match in self._rows.items()}
        # Only a look at a row can show that a card has left it.
        seen = {seat for seat, row in self._rows.items() if evidence.things.keys() & row.place.zones}
        self._gone = {seat: cards if seat in seen else [] for seat, cards in self._missing.items()}
        tops = (thing for thing in self._discards.arrived if thing.id not in story.claimed and not thing.card.stale)
        self._tops = [Card(thing.label) for thing in tops if thing.label in DECK]
        piles = (match for pile, match in self._piles.items() if game.piles[pile] and (match.gone or match.arrived))
        self._lifted = any(evidence.table.things.get(match.place.zones[0]) for match in piles)  # It was seen there.

    def all(self) -> Iterator[Transition]:
        tops = [thing for zone in self._discards.place.zones for thing in self._evidence.things.get(zone, ())]
        on_top = {label for thing in tops for label in self._evidence.readings(thing)}
        for step in self._steps():
            unseen = tops and (cards := cleared([step])) and on_top.isdisjoint(cards)
            yield step._replace(cost=step.cost + NOT_ON_TOP) if unseen else step

    def _steps(self) -> Iterator[Transition]:
        game = self._game
        yield from self._read_anew()
        yield from self._reseated()
        yield from self._put_back()
        if game.reveals_due:
            yield from self._reveals()
            return
        if game.step is TurnStep.PLAYED:
            yield from self._uses()
            yield from self._scores()
        for seat in game.playing:
            yield from self._discarded(seat)
            if self._zones or seat == next_to_play(game):
                yield from self._turn_of(seat)
        for one in self._figures.misplaced(self._story, self._evidence.table) if game.unseen_powers else ():
            if one.taker and game.colour_of(one.pile) is None:  # Nobody can say that it was not earned.
                yield Transition((Figure(one.pile, one.taker),), NOT_READ, Needs.REST)

    # What has come and gone.

    def _cards(self, seat: Seat, labels: Sequence[str]) -> list[Card]:
        table, unseen = self._game.players[seat].table if labels else (), self._game.unseen
        stand_ins = [card for card in table if card in unseen][: labels.count(UNREAD)]
        return [card for card in table if card in labels and card not in unseen] + stand_ins

    def _come(self, seat: Seat) -> list[Thing]:
        if seat in self._zone_of:
            return self._rows[seat].arrived
        return [thing for thing in self._arrived if thing.zone not in self._zone_of.values()]

    def _from_hand(self, seat: Seat) -> Iterator[tuple[Thing, _Laid]]:
        """Each card that may have been laid before a player."""
        game, story, come, passed = self._game, self._story, self._come(seat), 0
        for thing in come:
            # In which order cards were played that lay there before the camera looked, nobody can say.
            if thing.leftover or (thing.card.stale and (sum(one.card.stale for one in come) > 1 or not self._begun())):
                continue
            cost = LATE * passed + AGAIN * (thing.id in story.claimed or bool(thing.was_looks))
            for label in self._evidence.readings(thing):
                if label == UNREAD:
                    yield from ((thing, (*one[:2], one[2] + cost + NOT_READ)) for one in _stand_ins(game, seat, DECK))
                elif game.is_free(Card(label)):
                    again = len(game.piles) == 1 and label in cleared(story.acts[-4:])
                    twin = any(label in gone for other, gone in self._gone.items() if other != seat)
                    yield thing, (Card(label), (), cost + AGAIN * again + TWIN * twin)
            passed += thing.sure and thing.id not in story.claimed

    def _begun(self) -> bool:
        return any(isinstance(event, Play | Fix) for event in self._story.events)

    # A turn.

    def _turn_of(self, seat: Seat) -> Iterator[Transition]:
        game, due = self._game, next_to_play(self._game)
        if not (self._come(seat) or self._gone[seat] or (seat == due and (self._arrived or self._tops))):
            return
        if seat != due and self._zone_of.keys().isdisjoint((seat, due)):  # Zones get their seats by the order of play.
            return
        foul = OUT_OF_TURN * (seat != due) + NO_DISCARD * game.discard_is_due
        first = (Turn(seat),) if foul else () if game.step is TurnStep.PLAY else (End(game.player),)
        for thing, (card, unseen, cost) in self._from_hand(seat):
            needs = Needs.SEQUEL if unseen else Needs.REST if foul else Needs.NOTHING
            seats = None if seat in self._zone_of or not self._zones else (*self._story.seats, (thing.zone, seat))
            for play in plays(game, seat, card, unseen):
                yield Transition((*first, play), foul + cost, needs, thing, seats and tuple(sorted(seats)))
        if not foul and seat in self._zone_of and self._come(game.opponents(seat)[0]) and not self._come(seat):
            for card, unseen, cost in _stand_ins(game, seat, DECK):  # The next has played, so a card was missed.
                yield Transition((*first, plays(game, seat, card, unseen)[0]), NOT_READ + LATE + cost, Needs.SEQUEL)
        tops = [card for card in self._tops if game.is_free(card)]
        if len(game.players[seat].table) >= TABLE_LIMIT and not foul:
            for play in (play for card in tops for play in plays(game, seat, card)):
                yield Transition((*first, play, Discard(seat, (play.card,))), FROM_THE_HAND, Needs.REST)
        if self._gone[seat] and (self._tops or self._lifted):
            yield from self._scored_from_hand(seat, first, foul + FROM_THE_HAND, tops)

    def _scored_from_hand(
        self, seat: Seat, first: tuple[Event, ...], cost: float, tops: list[Card]
    ) -> Iterator[Transition]:
        start = self._game.after(*first)
        for pair in combinations(self._gone[seat] + self._cards(seat, self._rows[seat].covered), 2):
            thirds = scoring.completing(pair, start.wilds(seat))
            plain = [card for card in thirds if scoring.scores((*pair, card))]
            ways: list[_Laid] = [(card, (), 0) for card in tops if card in thirds and card not in pair] or [
                (card, unseen, prior + NOT_READ + 2 * POWER * (some is not plain))
                for some in (plain, [card for card in thirds if card not in plain])
                for card, unseen, prior in _stand_ins(start, seat, some)
            ]
            for card, unseen, prior in ways:
                for play, pile in product(plays(start, seat, card, unseen), scores.open_piles(start)):
                    score = scores.score_events(start.after(play), (*pair, card), pile)
                    yield Transition((*first, play, *score), cost + prior, Needs.REST)

    def _scores(self) -> Iterator[Transition]:
        game, gone = self._game, self._gone[self._game.player]
        if not (gone or self._lifted):
            return
        covered = self._cards(game.player, self._rows[game.player].covered)
        for cards in combinations(gone, 3) if game.on_trust else [trio.cards for trio in game.scores]:
            left, hidden = sum(card in gone for card in cards), sum(card in covered for card in cards)
            if left + hidden > 1 or self._lifted:
                needs = Needs.NOTHING if left == 3 and len(game.piles) == 1 else Needs.REST
                for pile in scores.open_piles(game):
                    yield Transition(scores.score_events(game, cards, pile), COVERED * bool(hidden), needs)
        for card in gone if len(gone) > 2 else ():  # A card that was not known for sure may be what makes it a score.
            thing = next((act.thing for act in self._story.acts if act.thing and lays(act.events[-1], card)), None)
            for pair in combinations([one for one in gone if one != card], 2):
                thirds = scoring.completing(pair, game.wilds(game.player))
                if card not in thirds and (card in game.unseen or (thing and not thing.sure)):
                    yield from self._renamed(card, thirds, NOT_READ + AGAIN * (card not in game.unseen))

    def _discarded(self, seat: Seat) -> Iterator[Transition]:
        game, gone, table = self._game, self._gone[seat], self._game.players[seat].table
        if (most := len(table) - TABLE_LIMIT) < 1:
            return
        in_turn, in_doubt = seat == game.player and game.discard_is_due, game.usable or game.scores
        for cards in (cards for count in range(1, most + 1) for cards in combinations(gone, count)):
            if in_turn:
                missed = any(
                    self._story.mismatch_looks.get((self._rows[seat].place.zones, card)) == 1 for card in cards
                )
                cost = SEVERAL * (len(cards) - 1) + LATE * missed + MISSED * any(card in game.unseen for card in cards)
                yield Transition((Discard(seat, cards),), cost, Needs.REST if in_doubt else Needs.NOTHING)
            else:
                yield Transition(
                    (Fix(seat, tuple((Counter(table) - Counter(cards)).elements())),), LATE + NO_DISCARD, Needs.REST
                )
        for card in self._cards(seat, self._rows[seat].covered) if in_turn else ():
            yield Transition((Discard(seat, (card,)),), COVERED, Needs.REST)

    def _uses(self) -> Iterator[Transition]:
        game, me = self._game, self._game.player
        if not (self._arrived or any(self._gone.values())):
            return
        for power in {game.powers[power].effect: power for power in game.usable}.values():
            if game.behaviour(power).handling is Handling.FREE:
                yield from self._by_hand(power)
            for routes in filter(None, game.routes(power)):
                for moved in product(*(self._along(*route) for route in routes)):
                    moves, things, costs = zip(*moved, strict=True)
                    whole = len(moves) > 1 or moves[0].source.seat is None
                    needs = Needs.SEQUEL if moves[0].unseen else Needs.NOTHING if whole else Needs.REST
                    yield Transition((Use(me, power, moves),), POWER + sum(costs), needs, things[0])

    def _along(self, source: Place, to: Place) -> list[tuple[CardMove, Thing | None, float]]:
        """The cards that may have gone that way."""
        if source.seat is None:
            again = AGAIN * (source is Place.DISCARD)
            laid = self._from_hand(to.seat) if to.seat else ()
            return [(CardMove(one[0], source, to, one[1]), thing, max(one[2] - again, 0)) for thing, one in laid]
        covered = self._cards(source.seat, self._rows[source.seat].covered)
        cards = [(card, 0.0) for card in self._gone[source.seat]] + [(card, COVERED) for card in covered]
        return [(CardMove(card, source, to), None, cost) for card, cost in cards]

    def _by_hand(self, power: str) -> Iterator[Transition]:
        """Under a `manual` power: one card that came, went or moved, or all of them."""
        game, me = self._game, self._game.player
        come = self._along(Place.DISCARD, Place.of(me))
        moves = [
            (CardMove(one.card, Place.HAND, one.to), cost + BY_HAND / 2) for one, _, cost in come if not one.unseen
        ]
        for seat, card in ((seat, card) for seat, gone in self._gone.items() for card in gone):
            to = next((one for one in game.playing for thing in self._come(one) if thing.label == card), None)
            away = Place.DISCARD if card in self._tops else Place.HAND
            moves.append((CardMove(card, Place.of(seat), away if to is None else Place.of(to)), BY_HAND))
        for some in [moves] * (len(moves) > 1) + [[one] for one in moves]:
            use = Use(me, power, tuple(move for move, _cost in some))
            yield Transition((use,), sum(cost for _move, cost in some), Needs.REST)
        if game.powers[power].effect.trusts_score and len(self._gone[me]) > 2 and self._lifted:
            yield Transition((Use(me, power),), BY_HAND, Needs.REST)

    def _reveals(self) -> Iterator[Transition]:
        for pile in self._game.reveals_due:
            for thing in self._piles[pile].arrived:
                for reveal in self._as_power(pile, thing):
                    yield Transition((reveal,), 0, Needs.SEQUEL if reveal.unseen else Needs.NOTHING, thing)
        if self._arrived:  # The turns after a power that nobody saw are still followed.
            yield Transition((power_reveal.stand_in(self._game, self._game.reveals_due[0]),), 0, Needs.SEQUEL)

    def _as_power(self, pile: str, thing: Thing) -> list[Reveal]:
        known, revealed = self._powers[pile], self._game.revealed
        new = [one for one in self._evidence.costs[thing.id] if one == UNREAD or known[one].power not in revealed]
        likely = [label for label in new if label in self._evidence.readings(thing)] or new[: not thing.sure]
        return [known.get(label) or power_reveal.stand_in(self._game, pile) for label in likely]

    # Second thoughts.

    def _read_anew(self) -> Iterator[Transition]:
        """A card or a power that was entered is another: later looks have shown that, or it has been replaced."""
        game, story = self._game, self._story
        for seat, gone in self._gone.items():
            for card, thing in product(gone, self._come(seat) if gone else ()):
                cost = self._same(thing, UNREAD if card in game.unseen else card)
                if cost is None and card in game.unseen:
                    cost = LATE
                elif cost is None and seat != next_to_play(game) and card == game.players[seat].table[-1]:
                    cost = AGAIN
                for label in self._evidence.readings(thing) if cost is not None else ():
                    yield from self._renamed(card, DECK if label == UNREAD else [Card(label)], cost or 0)
        for pile, match in self._piles.items():
            for label, thing in product(match.gone, match.arrived):
                power = game.piles[pile] or ""
                cost = 0 if label == UNREAD else self._same(thing, label)
                at = next(
                    (at for at, act in enumerate(story.acts) if getattr(act.events[0], "power", "") == power), None
                )
                for reveal in self._as_power(pile, thing) if cost is not None and at is not None else ():
                    needs = Needs.SEQUEL if reveal.unseen else Needs.NOTHING
                    yield Transition((), cost or 0, needs, retold=(at or 0, with_power(power, reveal)))
        for card in [card for card in game.unseen if any(thing.label == card for thing in self._arrived)]:
            yield from self._renamed(card, DECK, 0)  # A stand-in gives way to the real card.
        for act in story.acts[-3:] if self._tops else ():  # The discards show what was scored from the hand.
            for play in (event for event in act.events[:-1] if isinstance(event, Play) and event.unseen):
                yield from (step for top in self._tops for step in self._renamed(play.card, [top], 0))

    def _put_back(self) -> Iterator[Transition]:
        """Cards that the last act cleared away lie in their row again."""
        for act in (act for act in self._story.acts[-1:] if act.entry >= 0 and self._arrived):
            come = (thing for thing in self._come(self._game.player) if thing.id not in self._story.claimed)
            if not set(cleared([act])).isdisjoint(thing.label for thing in come):
                yield Transition(cost=PUT_BACK, withdraws=True)

    def _same(self, thing: Thing, label: str) -> float | None:
        """The cost of the camera's having taken the thing for that. None if it never did."""
        if label not in (thing.was, self._story.paired.get(thing.id, ("",))[0]):
            return None
        return max(min(thing.was_looks, 2) * MISREAD - 0.3, 0)  # Of two looks, the later is believed.

    def _renamed(self, card: Card, cards: Sequence[Card], cost: float) -> Iterator[Transition]:
        acts = self._story.acts
        at = next((at for at in reversed(range(len(acts))) if any(lays(one, card) for one in acts[at].events)), None)
        if at is not None and cards:
            before, seat = cast(SomethingWild, acts[at].before), getattr(acts[at].events[-1], "player")  # noqa: B009
            others = [one for one in cards if one != card]
            for new, unseen, prior in _stand_ins(before, seat, others) if len(cards) > 1 else [(cards[0], (), 0.0)]:
                needs = Needs.SEQUEL if len(unseen) > 1 else Needs.NOTHING
                yield Transition((), cost + prior, needs, retold=(at, with_card(card, new, unseen)))

    def _reseated(self) -> Iterator[Transition]:
        """Most of a player's cards lie in another zone: it is theirs now, and whoever had it takes their old one."""
        if not self._zones or not any(self._missing.values()):
            return
        seats, shown = dict(self._story.seats), 0
        lying = [thing for thing in (*self._arrived, *self._discards.arrived) if thing.zone in self._zones]
        found = Counter((one.zone, seat) for seat, row in self._missing.items() for one in lying if one.label in row)
        for (zone, seat), cards in found.most_common():
            if 2 * cards >= len(self._game.players[seat].table) and seats.get(zone) != seat:
                old, other = next((key for key, one in seats.items() if one == seat), None), seats.get(zone)
                seats = {key: one for key, one in seats.items() if key != old} | {zone: seat}
                seats |= {old: other} if old and other else {}
            shown += cards * (seats.get(zone) == seat)
        if (new := tuple(sorted(seats.items()))) != self._story.seats:
            moved = len(set(self._story.seats) - set(new))
            yield Transition((), CHAIRS * bool(moved) + TWO_CHAIRS * (moved > 1 and shown < 3), seats=new)


def _stand_ins(game: SomethingWild, seat: Seat, cards: Sequence[Card]) -> Iterator[_Laid]:
    """One of these cards for each figure that it may have taken."""
    face_up = Counter(card for player in game.players.values() for card in player.table)
    by_offer: dict[tuple[str, ...], list[Card]] = {}
    for card in sorted(cards, key=face_up.__getitem__):
        if face_up[card] < len(game.piles):
            by_offer.setdefault(game.on_offer(seat, card), []).append(card)
    for offer, alike in by_offer.items():
        open_yet = len({card.colour for card in alike}) > 1, len({card.number for card in alike}) > 1
        unseen = tuple(part for part, is_open in zip(Unseen, open_yet, strict=True) if is_open)
        yield alike[0], unseen, ITS_COLOUR * (bool(offer) and () in by_offer)
