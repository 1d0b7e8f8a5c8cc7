"""The counts on other people's videos. Skipped where they are absent."""

import pytest

from tests.support.real_boards import BOARDS, rolled_on
from tests.support.real_videos import COPIES, PHOTOS, VIDEOS, faults, watched

pytestmark = pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photos are not beside the checkout")


@pytest.mark.parametrize("video", VIDEOS, ids=lambda video: video.file)
def test_each_roll_and_each_card_is_reported_once_and_in_time(video, store):
    assert list(faults(video, watched(video, COPIES[0], store), COPIES[0])) == []


def test_a_poor_reading_of_a_card_that_was_hidden_is_no_new_card(store):
    video, smaller = next(one for one in VIDEOS if one.cards), next(one for one in COPIES if one.name == "smaller")
    assert list(faults(video, watched(video, smaller, store), smaller)) == []


def test_real_dice_are_taken_on_a_printed_board():
    outcomes = rolled_on(PHOTOS, BOARDS[0], 8)
    assert [rolls for _pips, rolls in outcomes] == [[(pips, True)] for pips, _rolls in outcomes]
