from itertools import combinations

import numpy as np
import pytest

from companion.games.magicians.art.portraits import placeholder, portrait
from companion.games.magicians.rules.box import ATTRIBUTES, Magician


def changed(one, other):
    return (abs(np.array(one).astype(int) - np.array(other)).max(axis=2) > 40).sum()


def test_portraits_and_placeholders_are_five_by_six():
    assert portrait(Magician(), 0, 120).size == placeholder(0, 120).size == (100, 120)


@pytest.mark.parametrize("index", range(8))
def test_each_attribute_shows_on_a_small_portrait_alone_and_among_all_the_others(index):
    def drawn(*has):
        return portrait(Magician(has=has), index, 64)

    bare, laden = drawn(), drawn(*ATTRIBUTES)
    for attribute in ATTRIBUTES:
        assert changed(bare, drawn(attribute)) > 30, attribute
        assert changed(laden, drawn(*set(ATTRIBUTES) - {attribute})) > 30, attribute


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_an_attribute_is_worn_in_its_colour(attribute):
    blue, red = (portrait(Magician(has=(f"{attribute}:{colour}",)), 0, 64) for colour in ("blue", "red"))
    assert changed(blue, red) > 15


def test_eight_magicians_with_the_same_things_still_differ():
    for eight in (
        [portrait(Magician(has=ATTRIBUTES), n, 64) for n in range(8)],
        [placeholder(n, 64) for n in range(8)],
    ):
        assert min(changed(one, other) for one, other in combinations(eight, 2)) > 150


def test_words_that_cannot_be_drawn_are_left_out():
    assert portrait(Magician(has=("skägg", "hat:turkos")), 11, 64) == portrait(Magician(has=("hat",)), 11, 64)
