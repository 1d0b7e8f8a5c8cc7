"""Which card on the table is which card in a game of Something Wild, and which zone is whose."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass

from companion.core.seats import Seat
from companion.core.snapshots import TrackedCard
from companion.games.something_wild.cards import is_card
from companion.games.something_wild.playing import next_to_play
from companion.games.something_wild.rules import SomethingWild

Rows = Mapping[int, tuple[TrackedCard, ...]]  # By the index of a player's zone.


@dataclass(frozen=True, slots=True)
class PairedCard:
    """What a card on the table is in the game. That may differ from its reading, where the table has corrected it."""

    seat: Seat
    label: str
    box: str | None


class CardPairing:
    """The pairs of a card that is seen and a card of the game, and the seat of each zone."""

    def __init__(self) -> None:
        self.seats: dict[int, Seat] = {}
        self.known: dict[int, PairedCard] = {}  # By id. It keeps a card that has left until the game has lost it too.
        self.unseen: list[PairedCard] = []  # Face up in the game, and not found on the table.
        self._shared = False  # There are fewer zones than players, so they tell no seats.

    def seat_of(self, zone: int, game: SomethingWild) -> Seat | None:
        """Whose a new card in that zone is. A zone that is nobody's yet goes to the next player who has none."""
        if self._shared:
            return None
        return self.seats.get(zone) or next_to_play(game)

    def is_spare(self, zone: int, game: SomethingWild) -> bool:
        return not self._shared and zone not in self.seats and next_to_play(game) in self.seats.values()

    def forget(self, keep: set[Seat]) -> None:
        self.seats = {zone: seat for zone, seat in self.seats.items() if seat in keep}

    def update(self, game: SomethingWild, rows: Rows, spoken_for: Set[int]) -> set[int]:
        """Pairs the cards anew, and gives the ids of those that the game has lost.

        `spoken_for` are the cards that the table was asked about, or took back.
        """
        self._shared = len(rows) < len(game.header.players)
        here = {card.id for row in rows.values() for card in row}
        spare = Counter((seat, str(card)) for seat, player in game.players.items() for card in player.table)
        lost = set()
        for key, known in sorted(self.known.items(), key=lambda item: item[0] not in here):
            if spare[known.seat, known.label]:
                spare[known.seat, known.label] -= 1
            else:
                lost.add(key)
                del self.known[key]
        self._learn_seats(rows, spare)
        free = [(zone, card) for zone, row in rows.items() for card in row if card.id not in self.known]
        for zone, card in sorted(free, key=lambda one: (not one[1].sure, one[1].hidden)):
            for seat in self._owners(zone, game):
                self._pair(card, seat, card.label or "", spare, here)
        for zone, card in reversed(free):
            if card.id not in lost and (card.id in spoken_for or not card.sure) and card.settled:
                self._pair_by_elimination(zone, card, game, spare, card.id in spoken_for)
        self.unseen = [PairedCard(seat, label, None) for seat, label in spare.elements()]
        return lost - set(self.known)

    def _owners(self, zone: int, game: SomethingWild) -> list[Seat]:
        return list(game.players) if self._shared else [self.seats[zone]] if zone in self.seats else []

    def _learn_seats(self, rows: Rows, spare: Counter[tuple[Seat, str]]) -> None:
        votes = Counter(
            (zone, seat) for zone, row in rows.items() for card in row for seat, label in +spare if label == card.label
        )
        for (zone, seat), _count in votes.most_common():
            if not self._shared and zone not in self.seats and seat not in self.seats.values():
                self.seats[zone] = seat

    def _pair(
        self, card: TrackedCard, seat: Seat, label: str, spare: Counter[tuple[Seat, str]], here: set[int]
    ) -> None:
        if card.id in self.known:
            return
        if spare[seat, label]:
            spare[seat, label] -= 1
            self.known[card.id] = PairedCard(seat, label, card.box)
            return
        for key, known in self.known.items():
            if key not in here and (known.seat, known.label) == (seat, label) and known.box in (None, card.box):
                self.known[card.id] = self.known.pop(key)  # It was lifted, and is back.
                return

    def _pair_by_elimination(
        self, zone: int, card: TrackedCard, game: SomethingWild, spare: Counter[tuple[Seat, str]], asked: bool
    ) -> None:
        """A card that could not be read, or was misread, is the one that was entered by touch and is not seen."""
        if card.id in self.known or (card.label is not None and not is_card(card.label)):
            return
        unseated = [seat for seat in game.players if seat not in self.seats.values()] if asked else []
        for seat, label in reversed(+spare):
            if seat in (self._owners(zone, game) or unseated):
                spare[seat, label] -= 1
                self.known[card.id] = PairedCard(seat, label, card.box if card.label == label else None)
                if not self._shared:
                    self.seats[zone] = seat
                return
