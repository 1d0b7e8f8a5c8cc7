import numpy as np
import pytest

from calibration.slant import slant_of
from calibration.teaching.card_search import spread_cards
from companion.core.table import Layout
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from companion.tracking.straightening import straightened
from companion.vision.cards.outlines import find_cards
from tests.support.teaching_table import face, leaning


def table(*centres, height=220):
    scene = DrawnTable(size=(1280, 720))
    scene.pieces = {at: CardPiece(face("red-5"), centre, height, 8) for at, centre in enumerate(centres)}
    return scene.picture()


def test_a_camera_that_is_nearly_straight_is_left_alone():
    frame = leaning(table((640, 360)), (0.08, 0))
    assert slant_of(frame, find_cards(frame)).straighten is None


@pytest.mark.parametrize("lean", [(0.45, 0), (-0.35, 0), (0, 0.35), (0.25, -0.25)])
def test_one_card_gives_the_slant_and_makes_cards_everywhere_the_same_size(lean):
    frame = leaning(table((640, 360)), lean)
    slant = slant_of(frame, find_cards(frame))
    assert slant.degrees == pytest.approx(np.degrees(np.hypot(*lean)), abs=3)
    corners = leaning(table((400, 220), (880, 220), (400, 500), (880, 500), height=160), lean)
    heights = [len(card.face) for card in spread_cards(straightened(corners, Layout((), slant.straighten)))]
    assert len(heights) == 4 and max(heights) < 1.05 * min(heights)
