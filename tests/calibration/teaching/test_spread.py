import cv2
import numpy as np
import pytest

from calibration.teaching.card_search import spread_cards
from calibration.teaching.spread import in_reading_order, turned_round
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from companion.vision.cards.outlines import Outline
from tests.support.teaching_table import CARD, POWERS, SIZE, face, spread, suit


def laid_out(columns, degrees, rng):
    """Each face is its own number, and is found either way up."""
    for number in range(9):
        middle = complex(number % columns * 95, number // columns * 125) + complex(*rng.uniform(-12, 12, 2))
        corners = middle + np.array([-35 - 50j, 35 - 50j, 35 + 50j, -35 + 50j]) * np.exp(1j * rng.uniform(-0.15, 0.15))
        corners, flipped = corners * np.exp(1j * np.radians(degrees)), rng.integers(2)
        top_first = np.array([[[number] * 3], [[99] * 3]], np.uint8)
        yield Outline(tuple((c.real, c.imag) for c in np.roll(corners, 2 * flipped)), top_first[:: 1 - 2 * flipped])


@pytest.mark.parametrize("columns", [1, 2, 3, 4, 5, 9])
def test_any_rows_under_a_camera_at_any_angle_are_read_in_order_from_one_side_or_the_other(columns):
    rng = np.random.default_rng(columns)
    for degrees in range(0, 360, 15):
        cards = list(laid_out(columns, degrees, rng))
        ordered = in_reading_order([cards[at] for at in rng.permutation(9)])
        tops = [[card.face[0, 0, 0] for card in side] for side in (ordered, turned_round(ordered))]
        assert list(range(9)) in (tops[:1] if degrees in (0, 15, 345) else tops)


def heights(pieces, ground="felt", draw=lambda picture: None):
    scene = DrawnTable(ground, size=SIZE)
    scene.pieces = dict(enumerate(pieces))
    draw(picture := scene.picture().copy())
    return [len(card.face) for card in spread_cards(picture)]


@pytest.mark.parametrize("ground", ["felt", "wood", "pale"])
def test_whole_cards_are_found_and_not_their_panels_or_pairs_of_them(ground):
    assert heights(spread(list(POWERS)), ground) == [pytest.approx(CARD, abs=11)] * 10


def test_a_lid_and_a_cup_beside_the_cards_are_not_cards():
    pieces = [*spread(suit("green"), 3), CardPiece(face("hat"), (140, 270), 260)]
    found = heights(pieces, draw=lambda picture: cv2.circle(picture, (820, 270), 50, (230, 230, 230), -1))
    assert found == [pytest.approx(CARD, abs=11)] * 9
