from random import Random

import pytest

from calibration.demo_cards import demo_faces
from companion.core.sightings import Shown
from companion.demo_table.scene import Scene
from companion.demo_table.table_top import TableTop
from companion.games.something_wild.cards import Card
from companion.games.something_wild.events import Play
from companion.store import Store
from tests.companion.tracking.tables import FOREST, MAGICIANS, YELLOW, new_host, turns
from tests.support.layouts import ready_layout
from tests.support.players import Clock
from tests.support.players_magicians import MagicianPlayers
from tests.support.players_wild import WildPlayers


class Blind:
    def step(self, frame):
        pass


@pytest.fixture
def seated(tmp_path):
    store = Store(tmp_path)

    def seat(kind, box, events=()):
        host, chance = new_host(store, box, events=events), Random(2)
        host.clock = clock = Clock()
        return kind(host, Blind(), clock, TableTop(Scene(size=(320, 180)), ready_layout(box.game), chance), chance)

    yield seat
    store.close()


def test_under_a_blind_camera_no_turn_of_something_wild_is_free(seated):
    players = seated(WildPlayers, FOREST)
    players.play({"a": dict(demo_faces(FOREST))})
    counts = players.tally.counts
    assert players.host.game.winner and counts["free turns"] == 0 and counts["touches"] >= 2 * counts["turns"]


def test_under_a_blind_camera_every_roll_costs_two_touches(seated):
    players = seated(MagicianPlayers, MAGICIANS)
    players.play(dict(demo_faces(MAGICIANS)))
    rolls = [slip for slip in players.tally.slips if "a roll" in slip]
    assert players.host.game.winner and rolls and all(slip.startswith("2 ") for slip in rolls)


def test_a_wrong_entry_is_counted_and_put_right(seated):
    players = seated(WildPlayers, FOREST, turns())
    players.done("a card", [Play(YELLOW, Card("red-5"))], lambda: players.host.see(Shown("red-6")))
    assert (players.tally.counts["wrong"], players.tally.counts["touches"]) == (1, 3)
    assert players.host.game.players[YELLOW].table == ("red-5",)
