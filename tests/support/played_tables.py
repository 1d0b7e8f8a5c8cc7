"""Tables for simulated players: one that gives the kiosk snapshots, and one that is filmed.

Players move pieces, and then let time pass. What they moved in one go is one movement of a hand.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from companion.core.snapshots import BACK, TrackedCard, TrackedDie, ZoneSnapshot, new_id
from companion.core.table import ZoneKind
from companion.host.follower import Follower
from tests.support.table_light import SKINS, Hand, Light

# As the readers do on real photos, in one look.
DOUBTFUL_CARDS, MISREAD_OF_DOUBTFUL, DOUBTFUL_DICE = 0.045, 0.17, 0.08
UNRIVALLED_OF_DOUBTFUL = 0.5  # Those that only an untaught twin puts in doubt.
READING = 0.75  # Seconds from a movement to its snapshot.
FRAME = 0.25  # Seconds. Fewer frames than a camera gives, to save time.
_CORNERS, _FACE = np.array([(0, 0), (60, 0), (60, 90), (0, 90)], np.float32), np.zeros((18, 12, 3), np.uint8)


class SnapshotTable:
    """A piece is a box and a label. `labels` are those that a card may be misread as."""

    def __init__(self, host, clock, layout, chance, labels):
        self._clock, self._chance, self._labels = clock, chance, labels
        self._zones = {(zone.kind, zone.index): zone for zone in layout.zones}
        self._follower = Follower(host, layout, {})
        self._seen = dict.fromkeys(layout.zones, ZoneSnapshot())
        self._cards = {zone: {} for zone in layout.zones}  # By piece.
        self._dice = {}
        self._read_at = {}

    def row(self, index, pieces):
        self._set(self._zones[ZoneKind.PLAYER, index], pieces)

    def pile(self, index, piece):
        self._set(self._zones[ZoneKind.PILE, index], [] if piece[1] == BACK else [piece])

    def draw(self, piece, on_top):
        self._set(zone := self._zones[ZoneKind.QUESTION, 0], [])
        self._set(zone, [piece])

    def roll(self, pips):
        zone, luck = self._zones[ZoneKind.DIE, 0], self._chance.random() / DOUBTFUL_DICE
        read = pips % 6 + 1 if luck < MISREAD_OF_DOUBTFUL else pips
        self._dice[zone] = TrackedDie(new_id(), read, luck >= 1, (0, 0), settled=True)
        self._stir(zone)

    def knock(self, kind, index):
        """The tracker loses some of the cards of a row, and finds them anew."""
        zone = self._zones[kind, index]
        for piece, card in self._cards[zone].items():
            lost = kind is ZoneKind.PLAYER and self._chance.random() < 0.4
            self._cards[zone][piece] = self._read(piece) if lost else replace(card, nudges=card.nudges + 1)
        self._stir(zone)

    def wait(self, seconds):
        end = self._clock.now + seconds
        self._follower.update(self._seen, self._clock.now)
        while (now := min(self._follower.due, *self._read_at.values(), end + 1)) <= end:
            self._clock.now = now = max(now, self._clock.now)
            for zone in [zone for zone, at in self._read_at.items() if at <= now]:
                self._seen[zone] = ZoneSnapshot(tuple(self._cards[zone].values()), self._dice.get(zone))
                del self._read_at[zone]
            self._follower.update(self._seen, now)
        self._clock.now = end

    def _set(self, zone, pieces):
        self._cards[zone] = {piece: self._cards[zone].get(piece) or self._read(piece) for piece in pieces}
        self._stir(zone)

    def _read(self, piece):
        box, label = piece
        luck = self._chance.random() / DOUBTFUL_CARDS
        sure = luck >= 1
        odds = ((label, 0.99 if sure else 0.8 if luck < UNRIVALLED_OF_DOUBTFUL else 0.65),)
        if not sure and label in self._labels and self._chance.random() < MISREAD_OF_DOUBTFUL:
            odds = (self._chance.choice([other for other in self._labels if other != label]), 0.5), (label, 0.3)
        elif label.startswith("power-") and 1 - MISREAD_OF_DOUBTFUL < luck < 1:
            odds = (f"power-{int(label.removeprefix('power-')) % 10 + 1}", 0.5), (label, 0.3)
        return TrackedCard(new_id(), odds[0][0], sure, box, _CORNERS, _FACE, settled=True, odds=odds)

    def _stir(self, zone):
        self._seen[zone] = replace(self._seen[zone], busy=True)
        self._read_at[zone] = self._clock.now + READING


class CameraTable:
    """`faces` has each piece's picture. `loop` reads the frames."""

    def __init__(self, loop, clock, top, chance, faces):
        self._loop, self._clock, self._top, self._chance, self._faces = loop, clock, top, chance, faces
        self._light = Light(chance, top.scene.size)
        self._moves = []  # Where the hand goes, and what it does there.

    def row(self, index, pieces):
        faces = {piece: self._faces[piece] for piece in pieces}
        self._move(ZoneKind.PLAYER, index, partial(self._top.set_row, index, faces))

    def pile(self, index, piece):
        faces = [self._faces[one] for one in dict.fromkeys([(piece[0], BACK), piece])]
        self._move(ZoneKind.PILE, index, partial(self._top.set_stack, ZoneKind.PILE, index, faces))

    def draw(self, piece, on_top):
        self._move(ZoneKind.QUESTION, 0, partial(self._top.draw_question, self._faces[piece], on_top))

    def roll(self, pips):
        self._move(ZoneKind.DIE, 0, partial(self._top.roll, None))
        self._move(ZoneKind.DIE, 0, partial(self._top.roll, pips))

    def knock(self, kind, index):
        if kind is ZoneKind.PLAYER:
            self._move(kind, index, partial(self._top.tidy, index))
        else:
            self._move(kind, index, partial(self._top.nudge, (kind, index, 1)))

    def wait(self, seconds):
        moves, self._moves = self._moves, []
        for to, move in moves:
            width, height = self._top.scene.size
            shoulder = (to[0] + self._chance.uniform(-0.2, 0.2) * width, height * (1.3 if to[1] > height / 2 else -0.3))
            self._light.drift()
            move()
            self._film(Hand(to, shoulder, self._chance.choice(SKINS)))
        for _frame in range(round(seconds / FRAME)):
            self._film(None)

    def _move(self, kind, index, move):
        self._moves.append((self._top.point(kind, index, self._chance.uniform(0.3, 0.7), 0.4), move))

    def _film(self, hand):
        self._clock.now += FRAME
        self._loop.step(self._light.frame(self._top.scene.picture(), hand))
