"""Lays the pieces of a game out in the zones of a layout, a little askew, as people do."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import count
from random import Random

from companion.core.table import Layout, ZoneKind
from companion.demo_table.drawn_table import CardPiece, DiePiece, DrawnTable
from companion.vision.readings import Picture, Point

# Of the picture's height.
CARD, QUESTION_CARD, DIE = 0.145, 0.26, 0.04
ROW = 7  # Cards that fit side by side in a player's zone.


class TableTop:
    """The hands that put cards and a die in a scene's zones."""

    def __init__(self, scene: DrawnTable, layout: Layout, chance: Random, overlapping: bool = False) -> None:
        self.scene, self._chance = scene, chance
        self._pitch = 0.055 if overlapping else 0.068  # Of the picture's width, from one card of a row to the next.
        self._zones = {(zone.kind, zone.index): zone.rect for zone in layout.zones}
        self._slots: dict[int, dict[Hashable, int]] = {}
        self._die = chance.randrange(2**32)

    def point(self, kind: ZoneKind, index: int = 0, across: float = 0.5, down: float = 0.5) -> Point:
        left, top, right, bottom = self._zones[kind, index]
        width, height = self.scene.size
        return (left + across * (right - left)) * width, (top + down * (bottom - top)) * height

    def set_row(self, zone: int, faces: Mapping[Hashable, Picture]) -> None:
        """Cards that stay keep their places."""
        slots = self._slots.setdefault(zone, {})
        for key in [key for key in slots if key not in faces]:
            del slots[key], self.scene.pieces[zone, key]
        for key, face in faces.items():
            if key not in slots:
                slots[key] = next(slot for slot in count() if slot not in slots.values())
                self._lay_in_row(zone, key, face)

    def set_stack(self, kind: ZoneKind, index: int, faces: Sequence[Picture]) -> None:
        """The cards of a pile, lowest first. Those that stay keep their places."""
        pieces, height = self.scene.pieces, QUESTION_CARD if kind is ZoneKind.QUESTION else CARD
        for level in range(max(len(faces), 2)):
            old = pieces.get((kind, index, level))
            if level < len(faces) and isinstance(old, CardPiece) and old.face is faces[level]:
                continue
            pieces.pop((kind, index, level), None)
            if level < len(faces):
                pieces[kind, index, level] = self._card(faces[level], self.point(kind, index), height, 0.04)

    def draw_question(self, face: Picture, on_top: bool) -> None:
        """A new card, on the last one or in its place."""
        pieces = self.scene.pieces
        last = pieces.get((ZoneKind.QUESTION, 0, 1))
        self.set_stack(ZoneKind.QUESTION, 0, [])
        if on_top and last is not None:
            pieces[ZoneKind.QUESTION, 0, 0] = last
        pieces[ZoneKind.QUESTION, 0, 1] = self._card(face, self.point(ZoneKind.QUESTION), QUESTION_CARD, 0.1)

    def roll(self, pips: int | None, width: float = DIE) -> None:
        """None takes the die away."""
        self.scene.pieces.pop(ZoneKind.DIE, None)
        if pips is not None:
            centre = self.point(ZoneKind.DIE, 0, self._chance.uniform(0.1, 0.9), self._chance.uniform(0.1, 0.9))
            self.scene.pieces[ZoneKind.DIE] = DiePiece(
                pips, centre, width * self.scene.size[1], self._die, self._chance.randrange(2**32)
            )

    def _lay_in_row(self, zone: int, key: Hashable, face: Picture) -> None:
        line, place = divmod(self._slots[zone][key], ROW)
        left, _top, right, _bottom = self._zones[ZoneKind.PLAYER, zone]
        across = 0.5 + (place - ROW // 2) * self._pitch / (right - left)
        centre = self.point(ZoneKind.PLAYER, zone, across, 0.75 if line % 2 else 0.3)
        self.scene.pieces[zone, key] = self._card(face, centre, CARD, 0.03)

    def _card(self, face: Picture, centre: Point, height: float, play: float) -> CardPiece:
        height *= self.scene.size[1]
        x, y = (at + self._chance.uniform(-play, play) * height for at in centre)
        return CardPiece(face, (x, y), height, self._chance.uniform(-5, 5))
