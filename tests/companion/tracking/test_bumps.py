from random import Random

import cv2
import pytest

from calibration.demo_cards import demo_face
from companion.demo_table.drawn_table import GROUNDS, DrawnTable
from companion.demo_table.table_top import TableTop
from companion.tracking.bumps import Bump, bump_between
from tests.support.layouts import ready_layout
from tests.support.table_light import Light

SIZE = (640, 360)


def laid(ground):
    top, light = TableTop(DrawnTable(ground, SIZE), ready_layout("something-wild"), Random(1)), Light(Random(1), SIZE)
    for zone in range(3):
        top.set_row(zone, {at: demo_face("demo-forest", f"red-{at + 1}") for at in range(4)})

    def grey(move=lambda picture: picture):
        light.drift()
        frame = cv2.cvtColor(light.frame(move(top.scene.picture())), cv2.COLOR_BGR2GRAY)
        return cv2.resize(frame, (320, 180), interpolation=cv2.INTER_AREA)

    return top, grey


@pytest.mark.parametrize("ground", GROUNDS)
def test_the_way_back_is_found(ground):
    _top, grey = laid(ground)
    move = cv2.getRotationMatrix2D((320, 180), 3, 1)
    move[:, 2] += (32, -18)
    back = bump_between(grey(), grey(lambda picture: cv2.warpAffine(picture, move, SIZE, borderMode=1))).back
    assert back @ (0.55, 0.45, 1) == pytest.approx((0.5, 0.5, 1), abs=0.005)


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_table_that_is_cleared_is_no_bump(ground):
    top, grey = laid(ground)
    before = grey()
    top.scene.pieces.clear()
    assert bump_between(before, grey()) == Bump()


def test_another_view_of_a_grained_table_is_astray():
    _top, grey = laid("wood")
    assert bump_between(grey(), grey(lambda picture: picture[::-1].copy())).astray
