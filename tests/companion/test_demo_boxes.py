from itertools import combinations

from companion.games.magicians.demo import contents as magicians
from companion.games.magicians.rules.box import ATTRIBUTES
from companion.games.something_wild.demo import sets as wild
from companion.games.something_wild.rules.power_kinds import PowerKind


def test_any_two_demo_magicians_differ_in_several_attributes():
    for one, other in combinations(magicians.CONTENTS.magicians.values(), 2):
        assert sum(one.says_yes(about) != other.says_yes(about) for about in ATTRIBUTES) >= 3


def test_the_demo_deck_has_fifty_known_cards():
    assert len(magicians.DECK) == 50
    assert set(magicians.DECK) == set(magicians.CONTENTS.questions)


def test_the_demo_sets_cover_every_kind_of_power():
    assert [len(contents.powers) for contents in wild.SETS.values()] == [10, 10, 10]
    assert {power.effect.kind for contents in wild.SETS.values() for power in contents.powers.values()} == set(
        PowerKind
    )
