"""What settles a doubtful card of Something Wild without a question, and what does not."""

import numpy as np
import pytest

from companion.core.box import Box
from companion.core.table import ZoneKind
from companion.games.something_wild.rules.cards import DECK
from companion.games.something_wild.rules.events import Play, Reveal, Score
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
    ("probabilities", "asks"),
    [
        ([("red-4", 0.8)], None),
        ([("red-4", 0.5)], "Red 4?"),
        ([("red-4", 0.9), ("red-9", 0.08)], "Red 4?"),
        ([], "Red 4?"),
    ],
)
def test_in_a_whole_set_a_likely_card_with_no_rival_is_not_asked_about(table, probabilities, asks):
    table.lay(0, "red-4", sure=False, probabilities=tuple(probabilities))
    assert (cards(table, YELLOW), table.host.asks) == (["red-4"], asks)


@pytest.mark.parametrize(("taught", "asks"), [(DECK, None), (DECK[1:], "Red 4?")])
def test_one_untaught_card_in_any_set_may_be_the_twin(store, taught, asks):
    host = new_host(store, SEA, own_box(store, taught), events=[Reveal("a:power-1"), Reveal("b:power-1")])
    ReadTable(host).lay(0, "red-4", sure=False, probabilities=(("red-4", 0.9),))
    assert host.asks == asks


@pytest.mark.parametrize(("taught", "asks"), [(POWERS, None), (POWERS[:-1], "Is this the new power?")])
def test_a_likely_power_is_not_asked_about_once_all_have_a_picture(store, taught, asks):
    table = ReadTable(new_host(store, own_box(store, taught)))
    table.lay(0, "power-1", kind=ZoneKind.PILE, sure=False, probabilities=(("power-1", 0.9),))
    assert (entered(table.host, Reveal), table.host.asks) == ([Reveal("a:power-1")], asks)


def test_an_unknown_card_may_be_a_power_that_has_a_meaning_and_no_picture(store):
    table = ReadTable(new_host(store, own_box(store, POWERS[:-1])))
    table.lay(0, None, kind=ZoneKind.PILE)
    assert table.host.asks == "Turn up the next power. Which is it?"


@pytest.mark.parametrize(("rival", "asks"), [("blue-2", None), ("purple-2", "Green 2?")])
def test_print_whose_only_rival_lies_elsewhere_is_not_asked_about(table, rival, asks):
    table.play("red-4", "blue-2")
    table.lay(0, "green-2", sure=False, probabilities=(("green-2", 0.6), (rival, 0.2)), wait=None)
    table.change(0, "green-2", printed=True)
    assert table.host.asks == asks


def doubtful_third_four(table, *probabilities):
    """Lion lays it beside two other fours, and clears the three away without a look at the screen."""
    table.play(*A_SET[:4])
    table.lay(0, "yellow-4", sure=False, probabilities=probabilities)
    assert table.host.has_a_question
    table.take(0, "red-4", "blue-4", "yellow-4")


def test_a_score_bears_out_a_doubtful_card(table):
    doubtful_third_four(table, ("yellow-4", 0.8), ("yellow-7", 0.1))
    assert [sorted(score.cards) for score in entered(table.host, Score)] == [["blue-4", "red-4", "yellow-4"]]
    assert table.host.asks is None


def test_a_score_shows_that_the_second_reading_was_right(table):
    doubtful_third_four(table, ("yellow-7", 0.5), ("yellow-4", 0.3))
    assert entered(table.host, Play)[-1].card == "yellow-4" and entered(table.host, Score) and table.host.asks is None


def test_a_card_stays_in_question_while_its_other_reading_would_have_taken_the_figure(table):
    doubtful_third_four(table, ("yellow-4", 0.5), ("green-4", 0.3))
    assert entered(table.host, Score) and table.host.asks == "Lion, did you take the figure?"


def test_a_new_power_that_is_misread_as_the_collected_one_is_its_rival(table):
    table.play(*A_SET)
    table.take(0, "red-4", "blue-4", "yellow-4", wait=None)
    table.take(0, "power-1", kind=ZoneKind.PILE, wait=None)
    table.lay(0, "power-1", kind=ZoneKind.PILE, sure=False, probabilities=(("power-1", 0.5), ("power-2", 0.3)))
    assert entered(table.host, Score) and table.host.game.piles["a"] == "a:power-2"
