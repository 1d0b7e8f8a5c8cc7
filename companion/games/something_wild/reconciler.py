"""Compares the face-up cards and the power piles with a game of Something Wild, and proposes what differs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion.core.arrivals import ArrivalReconciler
from companion.core.prompt import Draft
from companion.core.reconciler import Outcome, Reconciler, Referee, ReferenceFaces, TableStart
from companion.core.seats import Seat
from companion.core.sightings import Collected, Left, Passed, Shown, Sighting
from companion.core.snapshots import Face, Snapshots, TrackedCard
from companion.core.table import ZoneKind
from companion.games.something_wild.cards import Card, is_card
from companion.games.something_wild.events import Play
from companion.games.something_wild.pairing import CardPairing, PairedCard
from companion.games.something_wild.piles import Piles
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.using import that_move_cards

GRACE = 1.5  # Seconds before a foul is spoken of, since it may be half of something that is allowed.


@dataclass(frozen=True, slots=True)
class _Difference:
    ids: frozenset[int]
    sighting: Sighting
    hasty: bool = field(default=False, compare=False)  # It may be half of a swap or a score, so it waits like a foul.

    @property
    def is_doubt(self) -> bool:
        return isinstance(self.sighting, Shown) and not self.sighting.sure


class RowReconciler(Reconciler):
    """Follows each player's row of cards and each power pile, or else one spot in which cards are shown."""

    def __init__(self, host: Referee, start: TableStart) -> None:
        super().__init__(host, start)
        self._spot = ArrivalReconciler(host, start)
        self._pairing, self._piles = CardPairing(), Piles(start.likeness)
        self._rows: dict[int, tuple[TrackedCard, ...]] = {}
        self._here: set[int] = set()
        self._retired = {
            card.id
            for zone, snapshot in start.leftovers.items()
            if zone.kind is ZoneKind.PLAYER
            for card in snapshot.cards
        }
        self._undone: set[int] = set()  # Not offered again until the table changes.
        self._offered: set[_Difference] = set()
        self._noticed: dict[_Difference, float] = {}
        self._said: set[_Difference] = set()
        self._refused: _Difference | None = None
        self._held: _Difference | None = None
        self._asking: tuple[frozenset[int], Draft] | None = None

    @property
    def _game(self) -> SomethingWild:
        game: SomethingWild = self.host.position.game
        return game

    @property
    def backs(self) -> Sequence[Face]:
        return self._piles.backs

    def taught(self, faces: ReferenceFaces) -> None:
        self._piles.taught(self._game.header.boxes, faces)

    def game_changed(self, undone: bool) -> None:
        self._undo() if undone else self._entered()

    def _undo(self) -> None:
        lost = self._pair() | self._piles.update(self._game)
        self._pairing.forget({event.player for event in self.host.position.events if isinstance(event, Play)})
        self._undone |= lost
        self._offered = {one for one in self._offered if not one.ids & lost}

    def _entered(self) -> None:
        """Takes back a card that the host holds, so that it is proposed as the table is by then."""
        self._retired |= self._pair()
        held = self._held
        if held and self.host.held is held.sighting and self.host.outcome(held.sighting) is not Outcome.WAITS:
            self.host.withdraw(held.sighting)
            self._held = None

    def update(self, snapshots: Snapshots, now: float) -> None:
        self._spot.update(snapshots, now)
        self._rows = {
            zone.index: snapshot.cards for zone, snapshot in snapshots.items() if zone.kind is ZoneKind.PLAYER
        }
        self._piles.tops = {
            zone.index: snapshot.cards for zone, snapshot in snapshots.items() if zone.kind is ZoneKind.PILE
        }
        here = {card.id for snapshot in snapshots.values() for card in snapshot.cards if card.settled}
        if here != self._here:
            self._here, self._undone = here, set()
        self.due = math.inf
        while self._game.winner is None and self._propose(now):
            pass

    def _pair(self) -> set[int]:
        asked = {key for one in self._offered | self._said for key in one.ids}
        return self._pairing.update(self._game, self._rows, asked | self._undone)

    def _propose(self, now: float) -> bool:
        """Puts one difference to the host. True if there may be more to put."""
        host = self.host
        self._retired |= self._pair()
        self._piles.update(self._game)
        differences = [one for one in self._differences() if not one.ids & self._undone]
        self._noticed = {one: self._noticed.get(one, now) for one in differences}
        self._put_right(differences)
        outcomes = {one: host.outcome(one.sighting) for one in differences if self._is_news(one)}
        for one, outcome in outcomes.items():
            if outcome is Outcome.TAKEN and (not one.hasty or self._is_overdue(one, now)):
                self._offered.add(one)
                self._piles.offered(one.ids)
                host.see(one.sighting)
                self._asking = (one.ids, host.position.draft) if one.is_doubt and host.position.draft else None
                return True
        for one, outcome in outcomes.items():
            if outcome is Outcome.WAITS and host.held is None:
                self._held = one
                host.see(one.sighting)
            elif outcome is Outcome.REFUSED and one not in self._said and self._is_overdue(one, now):
                self._said.add(one)
                self._refused = one
                host.see(one.sighting)
        return False

    def _is_news(self, difference: _Difference) -> bool:
        """One doubt is asked about at a time, and each card only once."""
        if not difference.is_doubt:
            return difference not in self._offered
        return self._asking is None and all(one.ids != difference.ids or not one.is_doubt for one in self._offered)

    def _put_right(self, differences: list[_Difference]) -> None:
        """Takes back the question, the wait or the refusal whose cause has left the table."""
        host = self.host
        if self._asking is not None:
            ids, draft = self._asking
            if not ids & self._here and host.position.draft == draft:
                host.cancel_draft()
            if host.position.draft is None or not ids & self._here:
                self._asking = None
        if self._held is not None and self._held not in differences:
            host.withdraw(self._held.sighting)
            self._held = None
        if self._refused is not None and self._refused not in differences:
            self._refused = None
            host.clear_refusal()

    def _is_overdue(self, difference: _Difference, now: float) -> bool:
        due = self._noticed[difference] + GRACE
        if now < due:
            self.due = min(self.due, due)
        return now >= due

    def _differences(self) -> Iterator[_Difference]:
        """In the order in which a turn goes."""
        game, pairing = self._game, self._pairing
        gone = {key: known for key, known in pairing.known.items() if key not in self._here}
        new = [
            (pairing.seat_of(zone, game), card)
            for zone, row in self._rows.items()
            for card in row
            if card.ready and card.id not in pairing.known and card.id not in self._retired
            if not pairing.is_spare(zone, game) and (card.label is None or is_card(card.label))
        ]
        passed = self._passed(new, gone, [one for one in pairing.unseen if not game.is_free(Card(one.label))])
        if passed:
            yield _Difference(frozenset(passed), Passed(tuple(passed.values())))
        cards = [self._shown(seat, card) for seat, card in sorted(new, key=lambda one: one[1].id)]
        # Of several that lay there before the camera looked, nobody can say which was played.
        stale = sum(card.stale for _seat, card in new)
        trusted = stale == 1 and bool(self.host.position.events) and not self.host.can_redo
        if not trusted:
            self._retired |= {card.id for _seat, card in new if card.stale}
        cards = [one for one in cards if not one.ids & (self._retired | set(passed))]
        mine = [one for one in cards if isinstance(one.sighting, Shown) and one.sighting.seat == game.turn]
        yield from mine
        more_may_move = bool(game.scores or that_move_cards(game))
        for seat in game.playing:
            if left := {key: known.label for key, known in gone.items() if known.seat == seat}:
                yield _Difference(frozenset(left), Left(seat, tuple(left.values())), len(left) < 3 and more_may_move)
        for pile, key in self._piles.collected():
            yield _Difference(frozenset({key}), Collected(pile))
        for pile, card in self._piles.turned_up():
            yield _Difference(frozenset({card.id}), Shown(card.label, card.sure, card.box, pile=pile, face=card.face))
        yield from (one for one in cards if one not in mine)

    @staticmethod
    def _passed(
        new: list[tuple[Seat | None, TrackedCard]], gone: dict[int, PairedCard], unseen: list[PairedCard]
    ) -> dict[int, tuple[str, Seat, Seat]]:
        """The new cards that have left another player. They are taken out of `gone`."""
        passed = {}
        for seat, card in new:
            for key, known in (*gone.items(), *((0, one) for one in unseen)):
                same = card.sure and known.label == card.label and known.box in (None, card.box)
                if same and seat is not None and seat != known.seat:
                    passed[card.id] = (known.label, known.seat, seat)
                    gone.pop(key, None)
                    break
        return passed

    def _shown(self, seat: Seat | None, card: TrackedCard) -> _Difference:
        twin = any((known.label, known.box) == (card.label, card.box) for known in self._pairing.known.values())
        shown = Shown(card.label, card.sure, card.box, seat, stale=card.stale, face=card.face)
        return _Difference(frozenset({card.id}), shown, twin)
