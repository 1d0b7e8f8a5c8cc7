"""The real figure of Something Wild. The first power is green, so a green card takes it."""

import pytest

from companion.core.box import Box
from companion.core.moments import Handover
from companion.core.table import ZoneKind
from companion.games.something_wild.rules.events import Icon, Play
from companion.host.follower import Follower
from companion.host.viewer import Viewer
from tests.companion.tracking.tables import FOREST, GREEN, SEA, YELLOW, ReadTable, entered, new_host, touch, turns
from tests.companion.tracking.test_rows import A_SET, next_power, started
from tests.support.commands import undo

FAR_FROM_THE_PILE = 0.02, 0.5
BESIDE_THE_SECOND_PILE = 0.68, 0.5


@pytest.fixture
def table(store):
    return started(store)


def taken_wrongly(table, **piece):
    table.lay(0, "green-2")
    table.carry(0, **piece)
    table.lay(1, "red-8")
    table.carry(1, **piece)
    return table.host


def test_a_figure_that_is_taken_with_no_right_is_refereed_until_it_is_put_back(table):
    host = taken_wrongly(table)
    assert (host.asks, host.agrees, host.game.holder) == ("The figure is Lion’s", False, YELLOW)
    assert host.prompt.why == "A green card takes the figure. Panda plays red 8."
    assert Viewer(host).table().board.put_back == Handover("figure:0", GREEN, YELLOW)
    table.lay(0, "blue-5")
    assert host.asks == "The figure is Lion’s" and len(entered(host, Play)) == 3
    table.carry(0)
    assert host.asks is None and Viewer(host).table().board.put_back is None


def test_nobody_has_a_right_to_it_at_first(table):
    table.lay(0, "red-2")
    table.carry(0)
    assert table.host.asks == "The figure stays in the middle"


@pytest.mark.parametrize(("likeness", "refereed"), [({}, False), ({FOREST.name: 0.9}, True)])
def test_a_piece_from_elsewhere_is_the_figure_only_if_it_matches_its_photo(table, likeness, refereed):
    assert taken_wrongly(table, origin=FAR_FROM_THE_PILE, likeness=likeness).agrees != refereed


def test_the_table_can_say_that_a_piece_is_not_the_figure(table):
    touch(host := taken_wrongly(table), "no")
    table.carry(None)
    table.carry(1)
    assert host.asks is None


def test_a_figure_that_is_earned_and_forgotten_gets_one_reminder(table):
    table.lay(0, "green-2")
    table.carry(0)
    table.lay(1, "green-8")
    assert table.host.asks is None
    table.wait()
    assert table.host.asks == "Panda, the figure is yours to take." and table.host.agrees
    table.play("red-1", "red-3")
    table.wait()
    assert table.host.asks is None


def test_a_table_that_never_moves_its_figure_is_left_in_peace(table):
    table.play("green-2", "green-8")
    table.wait(9)
    assert table.host.asks is None


def test_where_the_last_game_left_the_figure_is_no_foul(table, store):
    table.lay(0, "green-2")
    table.carry(0)
    table.take(0, "green-2")
    table.host = new_host(store, FOREST, events=turns())
    table.follower = Follower(table.host, table.layout, table.snapshots)
    table.lay(0, "red-1")
    assert entered(table.host, Play) and table.host.asks is None


def test_the_box_remembers_which_number_shows_the_figure_until_undo(store):
    store.boxes.save(box := Box("own", FOREST.game, FOREST.contents))
    table = started(store, box=box)
    touch(host := taken_wrongly(table), "icon")
    assert (entered(host, Icon), host.game.holder, host.asks) == ([Icon(8)], GREEN, None)
    assert store.boxes.get("own").contents["figure_numbers"] == [8]
    assert store.games.latest().game.holder == GREEN
    undo(host)
    assert host.game.holder == YELLOW and "figure_numbers" not in store.boxes.get("own").contents


def test_the_figure_and_the_discards_tell_what_was_scored_from_the_hand(table):
    table.play(*A_SET[:4])
    table.take(0, "red-4", "blue-4", wait=0.3)
    table.discard("green-4", wait=0.3)
    table.carry(0, wait=0.3)
    next_power(table, "power-1", "power-2")
    assert (entered(table.host, Play)[-1], table.host.game.holder) == (Play(YELLOW, "green-4"), YELLOW)
    assert table.host.asks is None


def test_with_two_sets_each_figure_is_followed_and_tells_which_was_chosen(store):
    table = ReadTable(new_host(store, FOREST, SEA))
    table.lay(0, "power-1", kind=ZoneKind.PILE, box=FOREST.name)
    table.lay(1, "power-1", kind=ZoneKind.PILE, box=SEA.name)
    table.lay(0, "green-5", wait=0.3)
    table.carry(0, BESIDE_THE_SECOND_PILE)
    assert (table.host.game.figures, table.host.asks) == ({"a": None, "b": YELLOW}, None)
    table.lay(1, "red-3")
    table.carry(1)
    assert table.host.asks == "The figure stays in the middle"
