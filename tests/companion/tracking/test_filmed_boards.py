import pytest

from tests.support.filmed_boards import filmed_game


@pytest.mark.parametrize("number", [1, 6])
def test_landings_and_swaps_are_followed_on_a_filmed_board(store, number):
    tally = filmed_game(store, number, turns=12)
    assert tally.counts["right with no touch"] == tally.counts["landings"] >= 10, tally.slips
    assert tally.counts["swaps"] and not tally.counts["swap missed"]
