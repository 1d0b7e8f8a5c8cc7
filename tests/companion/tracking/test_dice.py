"""Drawn dice, hands and shakes at a camera's ten frames a second, through the real die reader."""

import math
from dataclasses import replace
from itertools import count
from random import Random

import cv2
import numpy as np
import pytest

from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind
from companion.demo_table.drawn_table import DiePiece, DrawnTable
from companion.tracking.readers import Readers
from tests.support.filmed_table import FilmedTable
from tests.support.table_light import SKINS, Hand, Light

SIZE = (640, 480)
LEFT_HALF = Layout((Zone(ZoneKind.DIE, 0, (0, 0, 0.5, 1)),))
READERS = Readers(None)


class DiceTable(FilmedTable):
    def __init__(self, layout=ONE_SPOT, *dice):
        super().__init__(READERS, layout)
        self.scene, self.light, self._throws = DrawnTable(size=SIZE), Light(Random(1), SIZE, even=True), count()
        self.lens = lambda frame: frame
        self.lay(*(self.die(*die) for die in dice)).wait(1)

    def die(self, pips, x, y=200):
        return DiePiece(pips, (x, y), 30, 7, next(self._throws))

    def lay(self, *dice):
        self.scene.pieces.clear()
        self.scene.pieces.update(enumerate(dice))
        return self

    def wait(self, seconds, hand=lambda now: None):
        self.show(seconds, lambda: self.lens(self.light.frame(self.scene.picture(), hand(self.now))))
        return self


def waving(now):
    return Hand((480 + 70 * math.sin(5 * now), 150), (520, 700), SKINS[1])


@pytest.mark.parametrize("layout", [ONE_SPOT, LEFT_HALF], ids=["no zone", "a zone"])
def test_a_die_that_lies_clear_for_a_moment_is_read_while_an_arm_moves_elsewhere(layout):
    table = DiceTable(layout).wait(0.5, waving)
    table.lay(table.die(3, 120)).wait(0.6, waving).lay().wait(0.5, waving)
    assert table.rolls == [(3, True)]


def test_an_arm_that_drifts_over_a_plain_table_is_not_taken_for_the_camera():
    table = DiceTable()

    def drifting(now):
        return Hand((350 + 60 * now, 150), (380 + 60 * now, 700), SKINS[1])

    table.wait(1, drifting).lay(table.die(3, 120)).wait(0.6, drifting)
    assert table.rolls == [(3, True)]


def test_the_same_number_in_the_same_place_is_a_new_roll_once_the_place_has_been_bare():
    table = DiceTable()
    die = table.die(4, 200)
    assert table.lay(die).wait(1.5).lay().wait(0.5).lay(die).wait(0.6).rolls == [(4, True)] * 2


def test_a_die_that_is_covered_and_nudged_is_no_new_roll():
    table = DiceTable()
    die = table.die(4, 200)
    table.lay(die).wait(0.6).wait(1, lambda now: Hand((200, 150), (220, 700), SKINS[0]))
    assert table.lay(replace(die, centre=(212, 208))).wait(1).rolls == [(4, True)]


def test_a_doubtful_die_beside_the_last_place_is_a_roll_if_one_look_shows_another_number(monkeypatch):
    table = DiceTable()
    table.lay(table.die(4, 200)).wait(0.6).wait(1, lambda now: Hand((200, 150), (220, 700), SKINS[0]))
    read, looks = Readers.die, count()

    def seldom_clear(readers, picture):
        return [replace(one, clear=next(looks) % 4 == 0) for one in read(readers, picture)]

    monkeypatch.setattr(Readers, "die", seldom_clear)
    assert table.lay(table.die(5, 212)).wait(2).rolls == [(4, True), (5, False)]


def test_a_die_that_tumbles_is_read_only_at_rest():
    table = DiceTable()
    for pips, x in ((1, 100), (5, 140), (2, 165), (6, 175), (3, 178)):
        table.lay(table.die(pips, x)).wait(0.2)
    assert table.rolls == [] and table.zone.busy
    assert table.wait(0.4).rolls == [(3, True)] and not table.wait(0.2).zone.busy


def test_a_die_that_slides_out_of_its_zone_is_one_roll_and_lies_elsewhere():
    table = DiceTable(LEFT_HALF)
    die = table.die(3, 0)
    for x in (290, 300, 310, 320, 330, 338):
        table.lay(replace(die, centre=(x, 200))).wait(0.1)
    assert table.wait(1).rolls == [(3, True)] and table.zone.die is None


def test_photos_of_two_throws_of_one_number_are_two_rolls():
    table = DiceTable()
    table.lens = lambda frame: frame[160:240, 160:240]
    assert table.lay(table.die(2, 196)).wait(1).lay(table.die(2, 206)).wait(1).rolls == [(2, True)] * 2


def test_a_die_on_an_open_palm_is_no_roll():
    table, palm = DiceTable(), Hand((300, 147), (300, 700), SKINS[3])
    bare, held = table.scene.picture(), table.lay(table.die(5, 300)).scene.picture().copy()
    hand = bare.copy()
    palm.draw(hand)
    frame = np.where(cv2.absdiff(held, bare).max(2, keepdims=True) > 50, held, hand)
    table.show(1.2, lambda: table.light.frame(frame))
    assert table.rolls == [] and table.zone.busy
    assert table.lay(table.die(2, 150)).wait(0.7).rolls == [(2, True)]


def test_two_dice_that_stop_one_after_the_other_are_one_question():
    table = DiceTable()
    first = table.die(2, 100)
    for pips, x in ((1, 300), (4, 340), (6, 370)):
        table.lay(first, table.die(pips, x)).wait(0.2)
    assert table.wait(2).rolls == [(2, False)] and table.zone.die.others == (6,)


def test_a_camera_in_the_hand_sees_each_roll_once_and_comes_to_rest():
    table = DiceTable()

    def shaken(frame):
        move = np.float32([(1, 0, 6 * math.sin(7 * table.now)), (0, 1, 5 * math.cos(4 * table.now))])
        return cv2.warpAffine(frame, move, SIZE, borderMode=cv2.BORDER_REFLECT)

    table.lens = shaken
    table.wait(1).lay(table.die(6, 200)).wait(2).lay(table.die(6, 400)).wait(2)
    assert table.rolls == [(6, True)] * 2 and not table.zone.busy


def test_a_die_that_slides_to_rest_on_a_plain_table_is_not_taken_for_the_camera():
    table = DiceTable()
    die = replace(table.die(5, 0), width=90)
    bare, picture = table.scene.picture(), table.lay(replace(die, centre=(150, 240))).scene.picture()
    cloth = np.where(cv2.absdiff(picture, bare).max(2, keepdims=True) > 50, picture, np.uint8((40, 110, 40)))
    table = FilmedTable(READERS)
    table.show(1, lambda: np.full_like(cloth, (40, 110, 40)))
    for x in (0, 40, 70, 82, 92, 100, 106, 110):
        table.show(0.1, lambda x=x: np.roll(cloth, x, 1))
    table.show(0.6, lambda: np.roll(cloth, 110, 1))
    assert table.rolls == [(5, True)]


@pytest.mark.parametrize("size", [(1, 1), (2, 300), (30, 40)])
def test_a_picture_of_any_size_is_followed_to_rest(size):
    table = FilmedTable(READERS)
    for frame in np.random.default_rng(0).integers(0, 255, (3, *size, 3), np.uint8):
        table.show(1.2, frame.view)
    assert table.rolls == [] and not table.zone.busy


def test_a_die_is_lifted_once_its_place_is_bare_and_not_while_it_is_covered():
    table = DiceTable()
    table.lay(table.die(4, 200)).wait(0.6).wait(1, lambda now: Hand((200, 150), (220, 700), SKINS[0]))
    assert not table.zone.die.lifted
    assert table.lay().wait(1).zone.die.lifted


def test_a_still_die_is_asked_about_if_every_other_look_takes_it_for_a_larger_one(monkeypatch):
    table, read = DiceTable(), Readers.die

    def wavering(readers, picture):
        def larger(one):
            spot = replace(one.spot, centre=one.spot.centre + 0.5j * one.spot.width, width=1.5 * one.spot.width)
            return replace(one, spot=spot, faces=(0, 0, 0, 0, 0, 1), clear=False)

        return [larger(one) if round(10 * table.now) % 2 else one for one in read(readers, picture)]

    monkeypatch.setattr(Readers, "die", wavering)
    assert table.lay(table.die(4, 200)).wait(1.5).rolls == [(4, False)]


def test_a_poor_first_look_does_not_lose_a_die_that_comes_beside_a_spare_one(monkeypatch):
    table, read = DiceTable(ONE_SPOT, (1, 500)), Readers.die
    seen_at = []

    def poor_at_first(readers, picture):
        seen = read(readers, picture)
        seen_at.extend(table.now for one in seen if one.pips == 4)
        poor = {"presence": 0.3, "faces": (0, 1, 0, 0, 0, 0), "clear": False}
        return [replace(one, **poor) if one.pips == 4 and table.now == seen_at[0] else one for one in seen]

    monkeypatch.setattr(Readers, "die", poor_at_first)
    table.scene.pieces["thrown"] = table.die(4, 200)
    assert [pips for pips, _sure in table.wait(1.5).rolls] == [4]


def test_a_die_that_is_missed_as_it_stops_is_found_once_all_is_at_rest(monkeypatch):
    table, read = DiceTable(), Readers.die
    blind_until = table.now + 0.25
    monkeypatch.setattr(Readers, "die", lambda *given: read(*given) if table.now > blind_until else [])
    assert table.lay(table.die(4, 200)).wait(1.5).rolls == [(4, True)]
