"""Stores the backs that the camera has found, and sets aside what a box had learnt of them as cards."""

from contextlib import suppress

from companion.core.prompt import Lesson
from companion.core.snapshots import BACK, Snapshots, TrackedCard
from companion.errors import BadInput
from companion.host.host import Host
from companion.host.subjects import may_be_secret
from companion.store.faults import NotSaved
from companion.tracking.matching import picture_likeness
from companion.vision.pictures import decode, encode
from companion.words import N_

_ALIKE = 0.8  # From -1 to 1. Two photos of one print are more alike than this, and a back and a face far less.


class BackLessons:
    """Teaches each new back once, to the game's first box that can learn."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._learnt: list[TrackedCard] = []

    def learn(self, snapshots: Snapshots) -> None:
        for card in (card for snapshot in snapshots.values() for card in snapshot.cards if card.new_back):
            if not any(one.id == card.id or picture_likeness(one.face, card.face) > _ALIKE for one in self._learnt):
                self._learnt.append(card)
                with suppress(NotSaved):  # It waits for the disk with the game, whose own save says so.
                    self._store(card)

    def _store(self, card: TrackedCard) -> None:
        host, boxes = self._host, self._host.store.boxes
        own = [box.name for box in host.position.boxes_in_play if not box.demo]
        if card.box in own and card.probabilities and self._set_aside(card.box, card.probabilities[0][0], card):
            host.mention(N_("The box had learnt a card’s back as a card. That picture is set aside."))
        elif own and not may_be_secret(host.position, host.ruleset.table, card):
            boxes.learn(Lesson(own[0], BACK, face=True), encode(card.face))

    def _set_aside(self, box: str, label: str, card: TrackedCard) -> bool:
        boxes, wrong = self._host.store.boxes, []
        for picture in boxes.pictures(box, label) if label != BACK else ():
            with suppress(BadInput):
                wrong += [picture] * (picture_likeness(decode(picture.data), card.face) > _ALIKE)
        for picture in wrong:
            boxes.relabel_picture(box, picture, BACK)
        return bool(wrong)
