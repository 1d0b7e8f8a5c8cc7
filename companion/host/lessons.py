"""What a box learns in play. Undo takes a lesson back with the act that gave it, and Redo gives it again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.core.journal import Journal
from companion.core.prompt import Lesson
from companion.core.sightings import CardObservation
from companion.core.snapshots import BACK
from companion.store import Store
from companion.store.faults import NotSaved
from companion.vision.pictures import encode

_KEPT = 12  # Cards, and lessons, that Undo can go back through. A restart forgets them.

_Mark = tuple[int, int]  # How many acts there are, and how many steps of an entry that has been begun since.


@dataclass(frozen=True, slots=True)
class _Learnt:
    mark: _Mark
    lesson: Lesson
    picture: bytes | None
    meant: Any  # What the card meant before, if anything.


class Lessons:
    """The lessons of one game, and the cards that they came from.

    A lesson that misses the disk waits for it with the game, whose own save then says so.
    """

    def __init__(self, store: Store, journal: Journal, may_be_secret: Callable[[CardObservation], bool]) -> None:
        self._store, self._journal, self._may_be_secret = store, journal, may_be_secret
        self._cards: dict[int, CardObservation] = {}  # What the camera proposed, by how many acts there were then.
        self._learnt: list[_Learnt] = []
        self._taken_back: list[_Learnt] = []

    @property
    def card(self) -> CardObservation | None:
        """The one that the camera proposed at this point of the game."""
        return self._cards.get(self._journal.cursor)

    @property
    def _mark(self) -> _Mark:
        return self._journal.cursor, len(self._journal.steps) + self._journal.begun

    def shown(self, card: CardObservation) -> None:
        self._cards.pop(self._journal.cursor, None)
        if card.face is not None:
            self._cards[self._journal.cursor] = card

    def moved(self, before: int, lesson: Lesson | None, by_camera: bool) -> None:
        """After a move that was made when there were `before` acts."""
        card, cursor = self._cards.get(before), self._journal.cursor
        if cursor == before and self._journal.draft is None:
            self.turned_down()
        elif cursor != before:
            self._taken_back.clear()
            self._cards = {at: one for at, one in self._cards.items() if before - _KEPT < at < before}
            if card is not None and (by_camera or lesson is not None):
                self._cards[before] = card
                if self._journal.draft is not None:
                    self._cards[cursor] = card
        if lesson is None and by_camera and cursor != before and card is not None:
            lesson = self._own_lesson(card)
        if lesson is not None and (box := self._store.boxes.all().get(lesson.box)) and not box.demo:
            meant = lesson.meanings_in(dict(box.contents)).get(lesson.label)
            picture = encode(card.face) if card and lesson.face and self._is_fit(card, lesson.label) else None
            self._learn(_Learnt(self._mark, lesson, picture, meant))

    def _is_fit(self, card: CardObservation, label: str) -> bool:
        """Whether its picture may be learnt: it was sure, or else the table was shown it, which no secret face is."""
        if self._may_be_secret(card):
            return False
        # A card that reads as one of the game's would never be seen again.
        return card.label is None and not card.is_face if label == BACK else card.clear

    def _own_lesson(self, card: CardObservation) -> Lesson | None:
        """A card whose print surely says all that it is teaches its face to the first box that can learn."""
        boxes, label = self._store.boxes.all(), self._journal.ruleset.box.own_label(card.label or "")
        own = [name for name in self._journal.game.header.boxes if name in boxes and not boxes[name].demo]
        return Lesson(own[0], label, face=True) if card.printed and card.sure and label and own else None

    def turned_down(self) -> None:
        """The table has backed out of naming the card, which may be a secret one."""
        self._cards.pop(self._journal.cursor, None)

    def undone(self) -> None:
        while self._learnt and self._learnt[-1].mark > self._mark:
            self._taken_back.append(last := self._learnt.pop())
            with suppress(NotSaved):
                self._store.boxes.unlearn(last.lesson, last.picture, last.meant)

    def redone(self) -> None:
        while self._taken_back and self._taken_back[-1].mark <= self._mark:
            self._learn(self._taken_back.pop())

    def _learn(self, learnt: _Learnt) -> None:
        self._learnt = [*self._learnt[1 - _KEPT :], learnt]
        with suppress(NotSaved):
            self._store.boxes.learn(learnt.lesson, learnt.picture)
