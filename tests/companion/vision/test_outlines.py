import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from calibration.demo_cards import card_face
from companion.errors import BadInput
from companion.games.magicians.demo.contents import BOXES as MAGICIANS
from companion.games.something_wild.demo.sets import BOXES as WILD
from companion.vision.cards.locator_nets import shape_code, shape_of
from companion.vision.cards.outlines import find_cards, lone_card
from tests.support.question_cards import question_card
from tests.support.views import GROUNDS, Laid, table_view


def drawn(box, label):
    face = np.asarray(card_face(box, label, 300))
    return np.where(face[..., 3:] > 127, face[..., 2::-1], 255)


RED_5, POWER, HAT = drawn(WILD[0], "red-5"), drawn(WILD[0], "power-1"), drawn(MAGICIANS[0], "hat")


def photo(cards, ground="felt", size=(480, 360)):
    return table_view(cards, size, ground, default_rng(1))


def likeness(face, wanted):
    small = (cv2.resize(picture, (16, 24), interpolation=cv2.INTER_AREA) for picture in (face, wanted))
    return np.corrcoef([picture[1:-1, 1:-1].mean(2).ravel() for picture in small])[0, 1]


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("face", [POWER, question_card("hat")], ids=["power", "question"])
def test_a_turned_and_tilted_card_is_found_and_straightened(face, ground):
    card = Laid(face, (240, 180), 240, turn=35, tilt=18, tilt_axis=70)
    (found,) = find_cards(photo([card], ground))
    assert np.abs(found.corners - card.corners()).max() < 12
    assert likeness(found.face, face) > 0.8


@pytest.mark.parametrize("ground", GROUNDS)
def test_an_empty_table_has_no_card(ground):
    with pytest.raises(BadInput, match="No card"):
        lone_card(photo([], ground))


@pytest.mark.parametrize("ground", GROUNDS)
def test_two_cards_that_touch_are_not_one_large_card(ground):
    with pytest.raises(BadInput, match="2 cards"):
        lone_card(photo([Laid(RED_5, (160 + 143 * i, 180), 200) for i in range(2)], ground))


def test_a_mat_on_wood_is_not_a_card():
    mat = Laid(np.full((300, 440, 3), (90, 60, 30), np.uint8), (400, 300), 460)
    assert likeness(lone_card(photo([mat, Laid(RED_5, (300, 300), 170, 10)], "wood", (800, 600))).face, RED_5) > 0.8


def test_a_card_may_touch_the_edge_of_the_picture():
    assert likeness(lone_card(photo([Laid(RED_5, (200, 241), 240)])).face, RED_5) > 0.8


@pytest.mark.parametrize("face", [RED_5, POWER, HAT, question_card("hat")[::2, ::2]], ids=range(4))
def test_a_picture_cropped_to_the_card_is_kept_whole(face):
    assert np.array_equal(lone_card(face).face, face)


@pytest.mark.parametrize("sides", [(20, 20, 20, 20), (60, 60, 200, 200), (60, 60, 40, 300)])
def test_plain_ground_around_a_card_is_cut_away(sides):
    face = lone_card(cv2.copyMakeBorder(RED_5, *sides, cv2.BORDER_CONSTANT, value=(50, 90, 40))).face
    assert face.shape == pytest.approx(RED_5.shape, abs=4)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("size", [(312, 312), (280, 400), (480, 360)])
def test_a_card_in_the_middle_of_a_bare_picture_is_cut_out(ground, size):
    for face in (RED_5, POWER, HAT):
        picture = photo([Laid(face, (size[0] / 2, size[1] / 2), 156, 3)], ground, size)
        assert len(lone_card(picture).face) == pytest.approx(156, abs=6)


def test_an_upright_card_is_cut_out_upright():
    assert likeness(lone_card(photo([Laid(HAT, (240, 180), 240, turn=-20)])).face, HAT) > 0.8


def test_cards_on_a_mat_are_found_and_the_mat_is_not():
    mat = Laid(np.full((300, 440, 3), (40, 70, 20), np.uint8), (480, 340), 560, tilt=15)
    cards = [Laid(RED_5, (260 + 110 * (n % 5), 260 + 150 * (n // 5)), 115) for n in range(10)]
    assert len(find_cards(photo([mat, *cards], "pale", (960, 680)))) == 10


@given(st.floats(0, 360), st.floats(1, 1.9), st.floats(0, 45), st.integers(0, 3))
def test_the_finders_code_for_a_shape_gives_that_shape_back(turn, shape, tilt, first):
    x, y = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]).T * [[20], [20 * shape]]
    points = (x + 1j * y) * np.exp(1j * np.radians(turn))
    corners = np.roll(np.column_stack([points.real, points.imag * np.cos(np.radians(tilt))]), first, 0)
    decoded = shape_of(0j, shape_code(corners))
    assert min(np.abs(np.roll(decoded, quarters, 0) - corners).max() for quarters in range(4)) < 0.01


def test_a_sideways_card_gives_a_portrait_face():
    assert lone_card(np.rot90(RED_5)).face.shape == RED_5.shape
