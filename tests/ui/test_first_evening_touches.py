"""What a first evening with a camera costs in touches, with a box of printed cards and nothing taught."""

import pytest

from tests.support.first_evenings import MagicianEvening, WildEvening


@pytest.fixture
def visit(new_visit):
    return new_visit(camera="0", first_evening=True)


def test_a_first_game_of_something_wild(visit):
    evening = WildEvening(visit, seed=4)
    assert evening.begin("badge") <= 12
    assert evening.play() <= 15


def test_six_magician_players_reach_the_first_turn(visit):
    assert MagicianEvening(visit, seed=1).begin(("blue", "red", "purple", "orange")) <= 13
