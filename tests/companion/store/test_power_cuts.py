"""The plug is pulled, and then one file is lost or damaged."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.box import Box
from companion.errors import BadInput
from companion.store import Store, disk, spare
from companion.store.backups import KEPT
from companion.store.database import FILE
from companion.store.write_counter import WriteCounter
from tests.companion.store.tables import backed_up, begun, files, go_on, state, stored
from tests.support.faults import MISSES, Death, contents, judged

FORMAT_1 = Path(__file__).parents[2] / "fixtures/format-1"


def evening(store, games=4):
    store.boxes.save(Box("Ours", "magicians"), [(f"card-{number}", b"picture") for number in range(10)])
    for seed in range(games):
        host = begun(store, seed=seed)
    return host


def plug_pulled(store, to):
    """The folder as it is some seconds after the last move."""
    store.database.spare.wait()
    return shutil.copytree(store.data, to)


@pytest.fixture
def kiosk(tmp_path):
    with closing(Store(tmp_path / "live", forgiving=True)) as store:
        yield store


def test_a_sample_of_faults_loses_nothing_silently_or_past_the_promise(pytestconfig):
    command = [sys.executable, "-m", "tests.support.faults", "--faults=40", "--deaths=1", "--seconds=0.2"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert json.loads(done.stdout)["misses"] == dict.fromkeys(MISSES, 0), done.stderr


def test_the_judge_of_the_faults_sees_a_silent_loss_and_an_old_one():
    death = Death.__new__(Death)
    death.states = [(9, {"a": 1}), (7, {"a": 2}), (1, {"a": 3})]
    death.last = {"a": 3}
    assert judged(death, {"a": 3}, []) == ["nothing lost"]
    assert judged(death, {"a": 2}, ["Nothing is lost."]) == ["silent losses"]
    assert judged(death, {"a": 2}, ["Damaged."]) == ["losses told"]
    for found in ({"a": 1}, {"a": 99}, {}):
        assert judged(death, found, ["Damaged."]) == ["losses told", "losses past the promise"]


def test_the_spare_follows_by_itself_and_holds_every_row(kiosk):
    host = evening(kiosk)
    for change in (
        lambda: kiosk.boxes.rename("Ours", "Mine"),
        lambda: kiosk.boxes.relabel("Mine", "card-1", "cat"),
        lambda: kiosk.boxes.forget("Mine", "card-2"),
        lambda: kiosk.games.delete(kiosk.games.listed()[-1].id),
        lambda: kiosk.database.write(lambda sql: sql.execute("UPDATE games SET recency = recency + 9")),
        lambda: kiosk.documents.put("anything", [1]),
    ):
        kiosk.database.spare.wait()
        change()
    go_on(host)
    until = time.monotonic() + 60
    while disk.writes_in(kiosk.data / spare.FILE) < kiosk.database.witness.writes() and time.monotonic() < until:
        time.sleep(0.05)
    with closing(disk.open_to_read(kiosk.data / spare.FILE)) as copy:
        assert contents(copy) == kiosk.database.read(contents)


@pytest.mark.parametrize("gone", [FILE, f"{FILE}-wal"])
def test_an_evening_outlives_the_database_or_its_log(kiosk, tmp_path, gone):
    evening(kiosk)
    ((data := plug_pulled(kiosk, tmp_path / "data")) / gone).unlink()
    with closing(Store(data, forgiving=True)) as next_day:
        assert next_day.database.read(contents) == kiosk.database.read(contents)
        assert ["Nothing is lost" in notice for notice in next_day.notices] == [True]


def test_export_reads_around_a_damaged_log_and_changes_nothing(kiosk, tmp_path):
    host = evening(kiosk)
    log = (data := plug_pulled(kiosk, tmp_path / "data")) / f"{FILE}-wal"
    log.write_bytes(log.read_bytes()[: log.stat().st_size // 2])
    before = files(data)
    with closing(Store(data, read_only=True)) as command:
        assert state(command.games.latest()) == state(host.journal)
        assert ["damaged" in notice for notice in command.notices] == [True]
    with pytest.raises(BadInput, match="damaged"):
        Store(data)
    assert files(data) == before


def test_a_database_that_is_missing_beside_its_backups_is_damaged_and_not_empty(kiosk, tmp_path):
    evening(kiosk)
    backed_up(kiosk)
    shutil.copytree(kiosk.data / "backups", tmp_path / "data/backups")
    with pytest.raises(BadInput, match="damaged"):
        Store(tmp_path / "data", read_only=True)


def test_the_loss_of_the_last_moves_is_told_and_the_backups_of_that_day_stay(kiosk, tmp_path):
    host = evening(kiosk)
    backed_up(kiosk)
    data, at_the_cut = plug_pulled(kiosk, tmp_path / "data"), state(host.journal)
    go_on(host, 1)
    shutil.copy(kiosk.database.witness.path, data)  # The log has lost this last move.
    backup = (data / "backups/000001.sqlite3").read_bytes()
    with closing(Store(data, forgiving=True)) as next_day:
        assert state(next_day.games.latest()) == at_the_cut
        assert ["Check the last moves" in notice for notice in next_day.notices] == [True]
        for _game in range(KEPT):
            begun(next_day)
            backed_up(next_day)
    assert (data / "damaged/1/000001.sqlite3").read_bytes() == backup


def test_a_database_that_is_older_than_its_newest_backup_is_told_of_and_brought_up_to_it(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        begun(store)
    shutil.copytree(tmp_path / "data", tmp_path / "old")
    with closing(Store(tmp_path / "data")) as store:
        host = evening(store)
        backed_up(store)
    shutil.copytree(tmp_path / "old", tmp_path / "data", dirs_exist_ok=True)
    with closing(Store(tmp_path / "data", forgiving=True)) as kiosk:
        assert (len(kiosk.games.listed()), len(kiosk.notices)) == (5, 1)
    assert stored(tmp_path / "data") == state(host.journal)


def test_a_released_backup_with_a_game_that_is_gone_is_never_rotated_away(tmp_path):
    (tmp_path / "backups").mkdir()
    for place in (FILE, "backups/000001.sqlite3"):
        shutil.copy(FORMAT_1 / FILE, tmp_path / place)
    with closing(sqlite3.connect(tmp_path / FILE)) as sql:
        sql.executescript("DELETE FROM acts; DELETE FROM notes; DELETE FROM games")
    with closing(Store(tmp_path, forgiving=True)) as kiosk:
        for _game in range(KEPT):
            begun(kiosk, 1)
            backed_up(kiosk)
        assert not kiosk.notices
    assert (tmp_path / "damaged/1/000001.sqlite3").read_bytes() == (FORMAT_1 / FILE).read_bytes()


@given(st.integers(0, 2**63 - 1), st.randoms(use_true_random=True))
def test_a_changed_count_of_writes_is_not_believed(tmp_path_factory, writes, random):
    witness = WriteCounter(tmp_path_factory.getbasetemp())
    witness.note(writes)
    assert witness.writes() == writes
    line = bytearray(witness.path.read_bytes())
    line[random.randrange(len(line))] ^= 1 << random.randrange(8)
    witness.path.write_bytes(line)
    assert witness.writes() is None
