import cv2
import pytest

from calibration.mirror_check import is_mirrored
from companion.games.catalog import GAMES
from tests.support.printed_cards import LAYOUTS, number_card


@pytest.mark.parametrize("number, verdicts", [(6, [False, True]), (8, [None, None])])
def test_a_number_tells_a_mirror_unless_it_reads_both_ways(number, verdicts):
    card = number_card(f"red-{number}", list(LAYOUTS)[number % len(LAYOUTS)])
    card, spec = cv2.resize(card, (160, 224), interpolation=cv2.INTER_AREA), GAMES["something-wild"].table.printing
    assert [is_mirrored(face, spec) for face in (card, cv2.flip(card, 1))] == verdicts
