"""Which card on each power pile is the game's face-up power."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace

from companion.core.reconciler import ReferenceFaces
from companion.core.snapshots import BACK, Face, TrackedCard
from companion.games.something_wild.cards import is_card
from companion.games.something_wild.powers import PILE_SIZE
from companion.games.something_wild.revealing import power_id
from companion.games.something_wild.rules import SomethingWild


class Piles:
    """The tops of the power piles, as the camera sees them."""

    def __init__(self, likeness: Callable[[TrackedCard, TrackedCard], float]) -> None:
        self._likeness = likeness
        self.tops: dict[int, tuple[TrackedCard, ...]] = {}  # By the index of the pile.
        self.backs: list[Face] = []  # Unknown cards that turned out to be the pile, face down.
        self._face_up: dict[int, tuple[str, int]] = {}  # The power, and the id of its card.
        self._all_taught: set[int] = set()
        self._spent: set[int] = set()
        self._asked: dict[int, TrackedCard] = {}

    def taught(self, boxes: Sequence[str], faces: ReferenceFaces) -> None:
        """On a pile whose every power is known, an unknown card can only be the pile itself, face down."""
        powers = Counter(box for box, label in {one[:2] for one in faces.pictures} if not is_card(label))
        full = {box for box, count in powers.items() if count >= PILE_SIZE} | {box.name for box in faces.demos}
        self._all_taught = {index for index, box in enumerate(boxes) if box in full}

    def update(self, game: SomethingWild) -> set[int]:
        """Gives the ids of the cards whose turning up the game has taken back."""
        undone = set()
        for index, (pile, power) in enumerate(game.piles.items()):
            if index in self._face_up and self._face_up[index][0] != power:
                was, key = self._face_up.pop(index)
                if was not in game.revealed:
                    undone.add(key)
                    self._spent.discard(key)
            for card in reversed(self.tops.get(index, ())):
                if power is None or not card.ready or self._is_back(index, card):
                    continue
                named = power_id(pile, card.label or "") == power
                doubtful = not card.sure or (index in self._asked and self._asked[index].id == card.id)
                if named or (index not in self._face_up and doubtful and card.id not in self._spent):
                    self._face_up[index] = (power, card.id)
                    self._spent.add(card.id)
                    self._asked.pop(index, None)
        return undone

    def offered(self, ids: Set[int]) -> None:
        for index, card in self.turned_up():
            if card.id in ids:
                last = self._asked.get(index)
                if last is not None and last.label is None and self._likeness(last, card) < 0.6:
                    self.backs.append(last.face)
                self._asked[index] = card

    def collected(self) -> Iterator[tuple[int, int]]:
        for index, (_power, key) in self._face_up.items():
            if all(card.id != key for card in self.tops.get(index, ())):
                yield index, key

    def turned_up(self) -> Iterator[tuple[int, TrackedCard]]:
        for index, cards in self.tops.items():
            new = [
                card for card in cards if card.ready and card.id not in self._spent and not self._is_back(index, card)
            ]
            if new:
                card = max(new, key=lambda card: (card.sure, card.id))
                yield index, replace(card, label=None) if card.label == BACK else card

    def _is_back(self, index: int, card: TrackedCard) -> bool:
        return card.label in (None, BACK) and (card.sure or index in self._all_taught)
