import cv2
import numpy as np
import pytest

from calibration.advice import Advice, advice_on, blur_of, cards_however_small
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from tests.support.question_cards import height_for_letters, question_card
from tests.support.teaching_table import face


def table(card=None, height=200, ground="felt"):
    scene = DrawnTable(ground, size=(640, 480))
    if card is not None:
        scene.pieces[0] = CardPiece(card, (320, 240), height, 4)
    return scene.picture().copy()


def advice(frame, **needs):
    return advice_on(frame, cards_however_small(frame), **needs)


@pytest.mark.parametrize("ground", ["felt", "wood", "pale"])
def test_a_good_picture_gets_no_advice_with_a_card_or_without(ground):
    assert advice(table(face("hat"), ground=ground), die=True, words=True) == []
    assert advice_on(table(ground=ground), []) == []


def test_darkness_and_glare_are_told():
    frame = table(face("red-5"))
    assert advice(frame // 5) == [Advice.DARK]
    assert advice(cv2.circle(frame, (100, 100), 30, (255, 255, 255), -1)) == [Advice.GLARE]


def test_blur_is_measured_in_pixels_also_under_noise():
    frame = table(face("red-5"))
    noise = np.random.default_rng(0).normal(0, 4, frame.shape)
    for sigma, told in ((1, []), (3.5, [Advice.BLUR])):
        soft = np.clip(cv2.GaussianBlur(frame, (0, 0), sigma) + noise, 0, 255).astype(np.uint8)
        assert blur_of(soft) == pytest.approx(sigma, abs=1)
        assert advice_on(soft, []) == told


@pytest.mark.parametrize(
    ("height", "told"),
    [(60, [Advice.FAR_FOR_CARDS, Advice.FAR_FOR_DIE]), (104, [Advice.FAR_FOR_DIE]), (120, [])],
)
def test_a_card_shows_whether_the_camera_is_too_far_away(height, told):
    assert advice(table(face("red-5"), height), die=True) == told


@pytest.mark.parametrize(
    ("letters", "told"), [(7, [Advice.SMALL_PRINT]), (8.5, [Advice.SMALL_PRINT]), (12, []), (16, [])]
)
def test_print_under_ten_pixels_is_told(letters, told):
    assert advice(table(question_card("wand"), height_for_letters(letters)), words=True) == told


def test_a_full_size_frame_is_not_out_of_focus_for_its_size_alone():
    frame = cv2.resize(table(face("red-5"))[120:360], None, fx=7.2, fy=7.2, interpolation=cv2.INTER_NEAREST)
    assert advice_on(cv2.GaussianBlur(frame, (0, 0), 2.6), []) == []
