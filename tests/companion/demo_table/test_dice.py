from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.demo_table.dice import draw_cube, draw_die
from companion.demo_table.dice_materials import DiePose, any_look


def drawn(centre, seed):
    picture = np.full((200, 200, 3), 128, np.uint8)
    draw_die(picture, centre, 40, 5, np.random.default_rng(seed))
    return picture


@pytest.mark.parametrize("pips", range(7))
def test_the_top_face_has_as_many_pips_as_were_asked_for(pips):
    rng = np.random.default_rng(pips)
    white, black = np.ones(3, np.float32), np.zeros(3, np.float32)
    look = replace(any_look(rng, ordinary=True), body=white, vein=white, ink=black, red_faces=(), gloss=0)
    picture = np.full((200, 200, 3), 255, np.uint8)
    draw_cube(picture, (100, 100), 120, pips, replace(look, pip_radius=0.15), DiePose(0, 0, 0, 0), rng)
    regions, _ = cv2.connectedComponents((picture[50:150, 50:150, 0] < 40).astype(np.uint8))
    assert regions - 1 == pips


def test_the_same_seed_draws_the_same_die():
    assert (drawn((100, 100), 1) == drawn((100, 100), 1)).all()
    assert (drawn((100, 100), 1) != drawn((100, 100), 2)).any()


def test_a_die_is_drawn_where_it_was_asked_for():
    rows, columns = np.nonzero(np.abs(drawn((60, 130), 1).astype(int) - 128).max(2) > 20)
    assert (columns.mean(), rows.mean()) == pytest.approx((60, 130), abs=6)


@pytest.mark.parametrize("centre", [(-100, 100), (100, 300)])
def test_a_die_outside_the_picture_leaves_it_alone(centre):
    assert (drawn(centre, 1) == 128).all()
