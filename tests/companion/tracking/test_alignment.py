"""A camera that is switched on before a table that was set up on another day."""

from random import Random

import cv2
import numpy as np
import pytest

from calibration.demo_cards import demo_face
from companion.demo_table.drawn_table import GROUNDS, CardPiece, DrawnTable
from companion.tracking.alignment import CameraAlignment
from companion.tracking.motion import MotionDetector
from companion.tracking.straightening import mapped, thumbnail
from tests.support.layouts import ready_layout
from tests.support.table_light import Light

WIDE, TALL = (640, 360), (640, 480)


def table(ground, cards, size=WIDE, shift=(0, 0), degrees=0, gain=1):
    """A view of the middle of a larger table. The cards' places and the light differ with their number."""
    chance, scene = Random(cards), DrawnTable(ground, (960, 720))
    for at in range(cards):
        centre = chance.uniform(200, 760), chance.uniform(200, 520)
        scene.pieces[at] = CardPiece(demo_face("demo-forest", f"red-{at % 9 + 1}"), centre, 56, chance.uniform(-9, 9))
    move = cv2.getRotationMatrix2D((480, 360), degrees, 1)
    move[:, 2] += np.multiply(size, np.add(shift, 0.5)) - (480, 360)
    view = cv2.warpAffine(scene.picture(), move, size, borderMode=cv2.BORDER_REFLECT)
    return cv2.convertScaleAbs(Light(chance, size).frame(view), alpha=gain)


class Evening:
    def __init__(self, set_up):
        self.alignment = CameraAlignment(ready_layout("magicians"), thumbnail(set_up))
        self._motion, self.now = MotionDetector(), 0

    def show(self, frame, seconds):
        for _frame in range(2 * seconds):
            self.now += 0.5
            self.alignment.step(frame, *self._motion.step(frame, self.now), self.now)
        return self

    @property
    def lost(self):
        return self.alignment.lost(self.now)

    @property
    def shift(self):
        """Of the picture's middle, as the zones have followed it."""
        warp = self.alignment.warp
        return (0, 0) if warp is None else tuple(mapped(np.array([(0.5, 0.5)]), np.linalg.inv(warp))[0] - 0.5)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("before, after, gain", [(1, 20, 0.4), (20, 0, 1), (14, 15, 1.3), (1, 2, 4)])
def test_other_things_in_other_light_are_no_move(ground, before, after, gain):
    evening = Evening(table(ground, before)).show(table(ground, after, gain=gain), 8)
    assert not evening.lost and evening.shift == (0, 0)


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_a_small_move_is_followed_though_the_first_frames_are_black(size):
    moved = table("wood", 5, size, (0.04, -0.06), 3)
    evening = Evening(table("wood", 1, size)).show(np.zeros_like(moved), 2).show(moved, 8)
    assert not evening.lost and evening.shift == pytest.approx((0.04, -0.06), abs=0.02)


def test_a_large_move_is_told_until_the_camera_is_put_back():
    evening = Evening(table("wood", 1)).show(table("wood", 2, degrees=40), 14)
    assert evening.lost
    assert not evening.show(table("wood", 2), 2).lost and evening.shift == (0, 0)


def test_a_set_up_still_fits_at_another_size_of_the_same_view():
    evening = Evening(cv2.resize(table("wood", 1), (1920, 1080))).show(table("wood", 3), 8)
    assert not evening.lost and evening.shift == (0, 0)
