import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion.core.box import Box
from companion.core.prompt import Lesson
from companion.errors import BadInput
from companion.host.host import Host
from companion.store import Store, database
from companion.store.faults import NotSaved
from companion.store.recovery import OnDisk, Rescued, Waiting
from tests.companion.store.tables import backed_up, begun, files, go_on, no_room, state, stored
from tests.support.boxes import add_pictures
from tests.support.commands import undo


@pytest.fixture
def kiosk(tmp_path):
    with closing(Store(tmp_path, forgiving=True)) as store:
        yield store


def test_a_really_full_or_read_only_disk_stops_neither_the_start_nor_the_game(tmp_path, pytestconfig):
    private = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=12m none "$0" && exec "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], capture_output=True).returncode:
        pytest.skip("this system lets no test mount a disk of its own")
    script = [sys.executable, "-m", "tests.companion.store.small_disk", tmp_path]
    run = subprocess.run([*private, *script], capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert run.stdout == "all held\n", run.stderr[-1500:]


def test_a_game_goes_on_unsaved_and_is_stored_when_the_disk_is_back(kiosk):
    host = begun(kiosk)
    with no_room():
        go_on(host)
        undo(host)
        assert "the disk is full" in host.unsaved
        assert kiosk.unsaved == host.unsaved
        assert not kiosk.catch_up()
    go_on(host)
    assert host.unsaved is kiosk.unsaved is None
    assert stored(kiosk.data) == state(host.journal)
    assert ["nothing is being saved" in notice for notice in kiosk.notices] == [True, False]


def test_all_that_was_done_meanwhile_can_be_read_and_is_stored_in_order(kiosk):
    kiosk.boxes.save(Box("Ours", "magicians"), [("cat", b"one"), ("hat", b"two")])
    with no_room():
        first, second = begun(kiosk), begun(kiosk, game="something-wild")
        for write in (
            lambda: kiosk.boxes.learn(Lesson("Ours", "wand", "questions", {"take": True}), b"three"),
            lambda: kiosk.boxes.delete_picture(kiosk.boxes.pictures("Ours", "hat")[0].id),
            lambda: kiosk.boxes.rename("Ours", "Mine"),
            lambda: kiosk.documents.put("zones", [1]),
            lambda: kiosk.documents.put("zones", [2]),
        ):
            with pytest.raises(NotSaved, match="full"):
                write()
        assert kiosk.boxes.labels("Mine") == {"cat": 1, "wand": 1}
        assert len(kiosk.games.listed()) == 2
    assert kiosk.catch_up()
    with closing(Store(kiosk.data)) as disk:
        assert [state(disk.games.load(game.id)) for game in disk.games.listed()] == [
            state(second.journal),
            state(first.journal),
        ]
        assert [taught.data for taught in disk.boxes.pictures("Mine")] == [b"one", b"three"]
        assert disk.boxes.get("Mine").contents == {"questions": {"wand": {"take": True}}}
        assert disk.documents.get("zones", list[int]) == [2]


def test_closing_stores_what_waits(tmp_path):
    store = Store(tmp_path, forgiving=True)
    with no_room():
        host = begun(store)
    store.close()
    assert stored(tmp_path) == state(host.journal)


def test_a_command_that_cannot_write_says_why_and_changes_nothing(tmp_path):
    with closing(Store(tmp_path)) as store:
        with no_room(), pytest.raises(NotSaved, match="full"):
            store.boxes.save(Box("Ours"), [("cat", b"one")])
        store.documents.put("zones", 1)
        assert "Ours" not in store.boxes.all()


def test_a_file_in_the_place_of_the_data_folder_stops_only_a_command(tmp_path):
    (data := tmp_path / "data").write_text("mine")
    with pytest.raises(BadInput, match="a file stands where"):
        Store(data)
    with closing(Store(data, forgiving=True)) as store:
        assert "a file stands where" in begun(store).unsaved
    assert data.read_text() == "mine"


def test_the_kiosk_does_not_wait_long_for_another_writer(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "KIOSK_PATIENCE", 0.01)
    with closing(Store(tmp_path, forgiving=True)) as kiosk, closing(Store(tmp_path)) as command:
        host = begun(kiosk)
        with command.database.writing():
            add_pictures(command.boxes, "Ours", [("cat", b"one")])
            go_on(host)
            assert "another program" in host.unsaved
        go_on(host)
        assert stored(tmp_path) == state(host.journal)
        assert kiosk.boxes.labels("Ours") == {"cat": 1}


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_database_is_left_untouched_and_the_kiosk_plays_on(tmp_path, killed):
    with closing(Store(tmp_path / "new")) as store:
        begun(store)
        backed_up(store)
    with closing(sqlite3.connect(tmp_path / "new" / database.FILE)) as sql:
        sql.execute("PRAGMA user_version = 99")
        shutil.copytree(tmp_path / "new", tmp_path / "killed")
    data = tmp_path / ("killed" if killed else "new")
    before = files(data)
    with pytest.raises(BadInput, match="newer version"):
        Store(data)
    with closing(Store(data, forgiving=True)) as kiosk:
        assert kiosk.games.latest() is None
        assert "newer version" in begun(kiosk).unsaved
        assert ["newer version" in notice for notice in kiosk.notices] == [True]
        backed_up(kiosk)
    assert files(data) == before


@pytest.mark.parametrize("name", ["a?mode=ro", "100%20 #1", "Mormors låda", "file:x"])
def test_any_name_of_a_folder_stays_a_name(tmp_path, name):
    with closing(Store(tmp_path / name)) as store:
        host = begun(store, 1)
        backed_up(store)
    assert sorted(files(tmp_path)) == [
        f"{name}/{file}" for file in ("backups/000001.sqlite3", database.FILE, "writes.txt")
    ]
    with closing(Store(tmp_path / name)) as store:
        assert Host(store, store.games.latest()).prompt.text == host.prompt.text


def test_recovery_goes_through_its_states_and_loses_nothing(kiosk):
    host, states = begun(kiosk), []
    backed_up(kiosk)
    with no_room():
        go_on(host)
        states.append(type(kiosk.database.state))
        kiosk.database.path.unlink()
        go_on(host)
        states.append(type(kiosk.database.state))
    go_on(host)
    assert [*states, type(kiosk.database.state)] == [Waiting, Rescued, OnDisk]
    assert stored(kiosk.data) == state(host.journal)
