import numpy as np
import pytest
from numpy.random import default_rng

from tests.support.question_cards import HEIGHT, WORDS, height_for_letters, question_card
from tests.support.views import Laid, table_view, view


def test_the_fifty_question_cards_differ_in_one_line_only():
    cards = np.array([question_card(word)[::2, ::2, 0] for word in WORDS])
    rows = np.flatnonzero((cards != cards[0]).any((0, 2)))
    assert len({card.tobytes() for card in cards}) == 50
    assert np.ptp(rows) < 0.07 * cards.shape[1]


def test_a_capital_is_as_tall_as_asked():
    first_letter = question_card("hat")[370:460, 100:190, 0] < 128
    assert first_letter.any(1).sum() * height_for_letters(10) / HEIGHT == pytest.approx(10, abs=0.5)


def test_a_card_lies_where_its_corners_say():
    card = Laid(np.full((88, 63, 3), 255, np.uint8), (100, 80), 100, turn=90)
    y, x = np.nonzero(table_view([card], (200, 160), "dark", default_rng(0)).mean(2) > 110)
    assert card.corners()[0] == pytest.approx((150, 44.2), abs=0.1)
    assert (x.min(), x.max(), y.min(), y.max()) == pytest.approx((50, 150, 44, 116), abs=1.5)


def test_a_seed_gives_one_view():
    first, again, other = (view(question_card("hat"), 120, default_rng(seed)) for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
