"""Tables for simulated players: one that gives the kiosk snapshots, and one that is filmed.

Players move pieces, and then let time pass. What they moved in one go is one movement of a hand.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from companion.core.snapshots import BACK, TrackedCard, TrackedDie, TrackedPiece, ZoneSnapshot, new_id
from companion.core.table import ELSEWHERE, ZoneKind
from companion.host.follower import Follower
from tests.support.table_light import SKINS, Hand, Light

# As the readers do on real photos, in one look.
DOUBTFUL_CARDS, MISREAD_OF_DOUBTFUL, DOUBTFUL_DICE = 0.045, 0.17, 0.08
UNRIVALLED_OF_DOUBTFUL = 0.5  # Those that only an untaught twin puts in doubt.
MISSED, WRONG_WHILE_SURE = 0.02, 0.003  # Of the cards in one look at a row, a pile or the discards.
READING = 0.75  # Seconds from a movement to its snapshot.
RECHECK = 2.0  # Seconds of stillness after which the tracker reads a zone once more.
FRAME = 0.25  # Seconds. Fewer frames than a camera gives, to save time.
_CORNERS, _FACE = np.array([(0, 0), (60, 0), (60, 90), (0, 90)], np.float32), np.zeros((18, 12, 3), np.uint8)


class SnapshotTable:
    """A piece is a box and a label. `labels` are those that a card may be misread as.

    A row, a pile and the discards are looked at anew after each motion there, and each look errs independently of the
    last. With `recheck` each is read once more when it has been still, and that finds what the first look missed.
    """

    def __init__(self, host, clock, layout, chance, labels, recheck=False):
        self._clock, self._chance, self._labels, self._recheck = clock, chance, labels, recheck
        self._zones = {(zone.kind, zone.index): zone for zone in layout.zones}
        self._follower = Follower(host, layout, {})
        zones = (*layout.zones, *[ELSEWHERE] * bool(layout.count(ZoneKind.PLAYER)))
        self._seen = dict.fromkeys(zones, ZoneSnapshot())
        self._lying = {zone: [] for zone in zones}
        self._cards = {zone: {} for zone in zones}  # As last read, by piece.
        self._covered = {}  # By zone.
        self._dice, self._figures, self._pieces_at = {}, {}, 0
        self._read_at, self._recheck_at = {}, {}
        self.after_waiting = lambda: None

    def row(self, index, pieces):
        self._set(self._zones[ZoneKind.PLAYER, index], pieces)

    def pile(self, index, piece):
        self._set(self._zones[ZoneKind.PILE, index], [] if piece[1] == BACK else [piece])

    def discard(self, piece):
        self._set(ELSEWHERE, [piece])

    def figure(self, pile, source, to):
        """From one row to another, or to or from its place beside the pile, which is None."""
        _left, top, right, bottom = self._zones[ZoneKind.PILE, pile].rect
        home = place = (right - 0.01, (top + bottom) / 2)
        for zone in [self._zones[ZoneKind.PLAYER, index] for index in (source, to) if index is not None]:
            self._mark_motion(zone)
            place = home if to is None else ((zone.rect[0] + zone.rect[2]) / 2, (zone.rect[1] + zone.rect[3]) / 2)
        old = self._figures.get(pile) or TrackedPiece(new_id(), home, home, 0, _FACE, {})
        self._figures[pile] = replace(old, place=place, moves=old.moves + 1)
        self._pieces_at = self._clock.now + READING

    def cover(self, index, piece):
        """Until it is called with None, the camera cannot tell whether the card is still there."""
        self._covered[zone := self._zones[ZoneKind.PLAYER, index]] = piece
        self._mark_motion(zone)

    def draw(self, piece, on_top):
        zone = self._zones[ZoneKind.QUESTION, 0]
        self._cards[zone] = {piece: self._read(piece)}
        self._mark_motion(zone)

    def roll(self, pips):
        zone, luck = self._zones[ZoneKind.DIE, 0], self._chance.random() / DOUBTFUL_DICE
        read = pips % 6 + 1 if luck < MISREAD_OF_DOUBTFUL else pips
        self._dice[zone] = TrackedDie(new_id(), read, luck >= 1, (0, 0), settled=True)
        self._mark_motion(zone)

    def knock(self, kind, index):
        """The tracker loses some of the cards of a row, and finds them anew."""
        zone = self._zones[kind, index]
        for piece, card in self._cards[zone].items():
            lost = kind is ZoneKind.PLAYER and piece != self._covered.get(zone) and self._chance.random() < 0.4
            self._cards[zone][piece] = replace(card, id=new_id() if lost else card.id, nudges=card.nudges + 1)
        self._mark_motion(zone)

    def misread(self):
        """The cards that the last look at their row or pile has missed, or surely taken for others."""
        for zone in self._zones.values():
            for piece in self._lying[zone]:
                card = self._cards[zone].get(piece)
                if card is None or (card.sure and card.label != piece[1]):
                    yield piece[1]

    def wait(self, seconds):
        end = self._clock.now + seconds
        self._follower.update(self._seen, self._clock.now)
        while (now := min(self._follower.due, *self._read_at.values(), *self._recheck_at.values(), end + 1)) <= end:
            self._clock.now = now = max(now, self._clock.now)
            for times, again in ((self._recheck_at, True), (self._read_at, False)):
                for zone in [zone for zone, at in times.items() if at <= now]:
                    del times[zone]
                    self._look(zone, again)
            if self._figures and now >= self._pieces_at:
                self._seen[ELSEWHERE] = replace(self._seen[ELSEWHERE], pieces=tuple(self._figures.values()))
            self._follower.update(self._seen, now)
        self._clock.now = end
        self.after_waiting()

    def _set(self, zone, pieces):
        self._lying[zone] = pieces
        self._mark_motion(zone)

    def _look(self, zone, again):
        if zone.kind not in (ZoneKind.QUESTION, ZoneKind.DIE):
            old, covered = self._cards[zone], self._covered.get(zone)
            found = {piece: self._found(piece, old.get(piece)) for piece in self._lying[zone] if piece != covered}
            found = {piece: card or (old.get(piece) if again else None) for piece, card in found.items()}
            found |= {covered: replace(old[covered], hidden=True)} if covered in old else {}
            self._cards[zone] = {piece: card for piece, card in found.items() if card}
            if self._recheck and not again:
                self._recheck_at[zone] = self._clock.now + RECHECK - READING
        cards = tuple(self._cards[zone].values())
        self._seen[zone] = replace(self._seen[zone], cards=cards, die=self._dice.get(zone), busy=False)

    def _found(self, piece, old):
        luck, card = self._chance.random(), self._read(piece)
        if luck < MISSED:
            return None
        if luck < MISSED + WRONG_WHILE_SURE:
            others = self._labels if piece[1] in self._labels else [f"power-{number}" for number in range(1, 11)]
            label = self._chance.choice([other for other in others if other != piece[1]])
            card = replace(card, label=label, sure=True, probabilities=((label, 0.99),))
        return card if old is None else replace(card, id=old.id, nudges=old.nudges)

    def _read(self, piece):
        box, label = piece
        luck = self._chance.random() / DOUBTFUL_CARDS
        sure = luck >= 1
        probabilities = ((label, 0.99 if sure else 0.8 if luck < UNRIVALLED_OF_DOUBTFUL else 0.65),)
        if not sure and label in self._labels and self._chance.random() < MISREAD_OF_DOUBTFUL:
            probabilities = (
                (self._chance.choice([other for other in self._labels if other != label]), 0.5),
                (label, 0.3),
            )
        elif label.startswith("power-") and 1 - MISREAD_OF_DOUBTFUL < luck < 1:
            probabilities = (f"power-{int(label.removeprefix('power-')) % 10 + 1}", 0.5), (label, 0.3)
        return TrackedCard(
            new_id(), probabilities[0][0], sure, box, _CORNERS, _FACE, settled=True, probabilities=probabilities
        )

    def _mark_motion(self, zone):
        self._seen[zone] = replace(self._seen[zone], busy=True)
        self._read_at[zone] = self._clock.now + READING
        self._recheck_at.pop(zone, None)


class CameraTable:
    """`faces` has each piece's picture. `loop` reads the frames."""

    def __init__(self, loop, clock, top, chance, faces):
        self._loop, self._clock, self._top, self._chance, self._faces = loop, clock, top, chance, faces
        self._light = Light(chance, top.scene.size)
        self._moves = []  # Where the hand goes, and what it does there.
        self.after_waiting = lambda: None

    def row(self, index, pieces):
        faces = {piece: self._faces[piece] for piece in pieces}
        self._move(ZoneKind.PLAYER, index, partial(self._top.set_row, index, faces))

    def pile(self, index, piece):
        faces = [self._faces[one] for one in dict.fromkeys([(piece[0], BACK), piece])]
        self._move(ZoneKind.PILE, index, partial(self._top.set_stack, ZoneKind.PILE, index, faces))

    def discard(self, piece):
        """The drawn table has no discards, no figure and nothing to cover a card with."""

    def figure(self, pile, source, to):
        pass

    def cover(self, index, piece):
        pass

    def misread(self):
        return ()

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
        self.after_waiting()

    def _move(self, kind, index, move):
        self._moves.append((self._top.point(kind, index, self._chance.uniform(0.3, 0.7), 0.4), move))

    def _film(self, hand):
        self._clock.now += FRAME
        self._loop.step(self._light.frame(self._top.scene.picture(), hand))
