import json
from contextlib import closing
from datetime import date
from random import Random
from types import SimpleNamespace

import pytest

from companion.errors import BadInput
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store, games
from companion.store.records import read_record
from tests.companion.store.tables import begun, go_on, state, stored
from tests.support.commands import undo
from tests.support.random_play import new_journal, step


def test_a_record_may_write_a_whole_number_with_a_point():
    header = {"format": 1.0, "game": "magicians", "players": ["yellow", "green"], "magicians": list("abcdefgh")}
    record = read_record(json.dumps(header) + '\n{"event": "roll", "player": "yellow", "pips": 3.0}')
    assert repr(record.events[0].pips) == "3"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.mark.parametrize("game", GAMES)
def test_after_every_step_the_game_reopens_as_it_was_and_on_the_same_prompt(store, game):
    host, random = Host(store, new_journal(game)), Random(3)
    with closing(Store(store.data)) as other:
        for _step in range(120):
            step(host, random)
            reopened = other.games.latest()
            assert state(reopened) == state(host.journal)
            if not host.position.seen:
                assert Host(other, reopened).prompt == host.prompt


@pytest.mark.parametrize("game", GAMES)
def test_undo_and_redo_reach_as_far_after_a_restart(store, game):
    host = begun(store, 12, game)
    played = list(host.journal.events)
    while host.journal.cursor > 5:
        undo(host)
    journal = store.games.latest()
    while journal.can_undo:
        journal.undo()
    assert journal.events == []
    while journal.can_redo:
        journal.redo()
    assert journal.events == played


def test_two_copies_of_one_game_are_never_mixed(store):
    host = begun(store)
    other = Host(store, store.games.latest())
    while other.journal.cursor > 2:
        undo(other)
    go_on(other, 1)
    go_on(host, 1)
    assert stored(store.data) == state(host.journal)


def test_a_deleted_game_leaves_nothing_and_passes_its_id_to_no_other(store):
    gone = begun(store).journal.id
    store.games.delete(gone)
    assert store.database.rows("SELECT * FROM acts") == []
    assert store.games.latest() is None
    assert begun(store).journal.id != gone
    with pytest.raises(BadInput, match="not stored"):
        store.games.load(gone)


def test_the_latest_game_is_the_last_one_played_however_the_clock_jumps(store, monkeypatch):
    hosts = []
    for today in (date(2090, 1, 1), date(1970, 1, 1), date(2026, 6, 1)):
        monkeypatch.setattr(games, "datetime", SimpleNamespace(now=lambda today=today: today))
        hosts.append(begun(store, 2))
        assert store.games.latest().id == hosts[-1].journal.id
    go_on(hosts[1])
    assert [game.started[:10] for game in store.games.listed()] == ["1970-01-01", "2026-06-01", "2090-01-01"]
    assert stored(store.data) == state(hosts[1].journal)


def test_a_document_is_read_only_in_its_own_version_and_shape(store):
    store.documents.put("zones", {"die": 1}, version=2)
    assert store.documents.get("zones", dict[str, int], version=2) == {"die": 1}
    assert store.documents.get("zones", dict[str, int]) is None
    assert store.documents.get("zones", list[int], version=2) is None
    store.documents.delete("zones")
    assert store.documents.get("zones", dict[str, int], version=2) is None
