"""What settles a doubtful card of Something Wild without a question, and what does not."""

import numpy as np
import pytest

from companion.core.box import Box
from companion.core.table import ZoneKind
from companion.games.something_wild.cards import DECK
from companion.games.something_wild.drafts import Doubt, Revealing
from companion.games.something_wild.events import Reveal, Score
from companion.vision.pictures import encode
from tests.companion.tracking.tables import FOREST, SEA, YELLOW, ReadTable, entered, new_host
from tests.companion.tracking.test_rows import A_SET, cards, started

POWERS = list(FOREST.contents["powers"])


@pytest.fixture
def table(store):
    return started(store)


def own_box(store, labels):
    """With the meaning of every power, and a picture of these."""
    picture = encode(np.zeros((180, 120, 3), np.uint8))
    store.boxes.save(box := Box("own", FOREST.game, FOREST.contents), [(label, picture) for label in labels])
    return box


@pytest.mark.parametrize(
    ("odds", "played"),
    [([("red-4", 0.8)], ["red-4"]), ([("red-4", 0.7)], []), ([("red-4", 0.9), ("red-9", 0.02)], []), ([], [])],
)
def test_in_a_whole_set_a_likely_card_with_no_rival_is_played(table, odds, played):
    table.lay(0, "red-4", sure=False, odds=tuple(odds))
    assert cards(table, YELLOW) == played and (table.host.asks is None) == bool(played)


@pytest.mark.parametrize(("taught", "draft"), [(DECK, None), (DECK[1:], Doubt("red-4", YELLOW))])
def test_one_untaught_card_in_any_set_may_be_the_twin(store, taught, draft):
    host = new_host(store, SEA, own_box(store, taught), events=[Reveal("a:power-1"), Reveal("b:power-1")])
    ReadTable(host).lay(0, "red-4", sure=False, odds=(("red-4", 0.9),))
    assert host.journal.draft == draft


@pytest.mark.parametrize(("taught", "turned_up"), [(POWERS, [Reveal("a:power-1")]), (POWERS[:-1], [])])
def test_a_likely_power_is_turned_up_once_all_have_a_picture(store, taught, turned_up):
    table = ReadTable(new_host(store, own_box(store, taught)))
    table.lay(0, "power-1", kind=ZoneKind.PILE, sure=False, odds=(("power-1", 0.9),))
    assert entered(table.host, Reveal) == turned_up


def test_an_unknown_card_may_be_a_power_that_has_a_meaning_and_no_picture(store):
    table = ReadTable(new_host(store, own_box(store, POWERS[:-1])))
    table.lay(0, None, kind=ZoneKind.PILE)
    assert table.host.journal.draft == Revealing("a", teach=True)


def doubtful_third_four(table, *odds):
    """Lion lays it beside two other fours, and clears the three away without a look at the screen."""
    table.play(*A_SET[:4])
    table.lay(0, "yellow-4", sure=False, odds=odds)
    assert isinstance(table.host.journal.draft, Doubt)
    table.take(0, "red-4", "blue-4", "yellow-4")


def test_a_score_bears_out_a_doubtful_card(table):
    doubtful_third_four(table, ("yellow-4", 0.8), ("yellow-7", 0.1))
    assert [sorted(score.cards) for score in entered(table.host, Score)] == [["blue-4", "red-4", "yellow-4"]]
    assert table.host.journal.draft is None


@pytest.mark.parametrize("odds", [[("yellow-4", 0.8), ("green-4", 0.1)], [("yellow-4", 0.3)], []])
def test_a_score_does_not_bear_out_a_card_whose_rivals_would_score_too(table, odds):
    doubtful_third_four(table, *odds)
    assert isinstance(table.host.journal.draft, Doubt) and not entered(table.host, Score)


def test_a_new_power_that_is_misread_as_the_collected_one_is_asked_about_as_its_rival(table):
    table.play(*A_SET)
    table.take(0, "red-4", "blue-4", "yellow-4", wait=None)
    table.take(0, "power-1", kind=ZoneKind.PILE, wait=None)
    table.lay(0, "power-1", kind=ZoneKind.PILE, sure=False, odds=(("power-1", 0.5), ("power-2", 0.3)))
    assert entered(table.host, Score) and table.host.journal.draft == Revealing("a", True, seen="a:power-2")
