import os
import shutil
import sqlite3
import threading
from contextlib import closing
from random import Random

import pytest

from companion.core.box import Box
from companion.errors import BadInput
from companion.host.host import Host
from companion.store import Store, disk, spare
from companion.store.backups import KEPT
from companion.store.database import FILE
from companion.store.schema import seal
from tests.companion.store.tables import backed_up, begun, files, go_on, no_room, state, stored
from tests.support.boxes import add_pictures

PAGE = 4096
PICTURES = [(f"card-{number}", Random(number).randbytes(6000)) for number in range(3)]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A data folder, and its game as it was at the backup and as it is three acts later."""
    data = tmp_path_factory.mktemp("sample")
    with closing(Store(data)) as store:
        store.boxes.save(Box("Ours", "magicians"), PICTURES)
        store.documents.put("zones", [1, 2])
        host = begun(store)
        backed_up(store)
        at_backup = state(host.journal)
        go_on(host)
    return data, at_backup, state(host.journal)


@pytest.fixture
def data(sample, tmp_path):
    return shutil.copytree(sample[0], tmp_path / "data")


def overwrite(file, at, noise):
    with file.open("r+b") as opened:
        opened.seek(at)
        opened.write(noise)


def spoil_table(data, table):
    with closing(sqlite3.connect(data / FILE)) as sql:
        (page,) = sql.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (table,)).fetchone()
    overwrite(data / FILE, (page - 1) * PAGE, b"\xff" * PAGE)


def pictures(store):
    return [(taught.label, taught.data) for taught in store.boxes.pictures("Ours")]


RUINS = {
    "its header is overwritten": lambda file: overwrite(file, 0, b"rubbish" * 20),
    "it is all noise": lambda file: file.write_bytes(Random(1).randbytes(50_000)),
    "it is cut short": lambda file: os.truncate(file, 2 * PAGE),
    "it is empty": lambda file: file.write_bytes(b""),
}


@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_database_is_set_aside_as_it_is_and_the_spare_takes_its_place(data, sample, ruin):
    RUINS[ruin](data / FILE)
    before = files(data)
    with pytest.raises(BadInput, match=r"damaged\. Start the kiosk"):
        Store(data)
    assert files(data) == before
    with closing(Store(data, forgiving=True)) as kiosk:
        assert state(kiosk.games.latest()) == sample[2]
        assert pictures(kiosk) == PICTURES
        assert ["Nothing is lost" in notice for notice in kiosk.notices] == [True]
        assert kiosk.unsaved is None
    assert (data / "damaged/1" / FILE).read_bytes() == before[FILE]
    assert stored(data) == sample[2]


def test_a_second_ruin_does_not_overwrite_the_first(data):
    for ruin in (b"first" * 99, b"second" * 99):
        (data / FILE).write_bytes(ruin)
        Store(data, forgiving=True).close()
    assert files(data / "damaged") == {f"1/{FILE}": b"first" * 99, f"2/{FILE}": b"second" * 99}


def test_with_no_backup_the_kiosk_starts_afresh_and_says_so(tmp_path):
    (tmp_path / FILE).write_bytes(b"rubbish" * 99)
    with closing(Store(tmp_path, forgiving=True)) as kiosk:
        assert "no backup" in kiosk.notices[0]
        assert state(begun(kiosk).journal) == stored(tmp_path)


def test_moves_since_the_backup_are_kept_where_the_damage_is_elsewhere(data, sample):
    (data / spare.FILE).unlink()
    spoil_table(data, "pictures")
    with closing(Store(data, forgiving=True)) as kiosk:
        assert pictures(kiosk) == PICTURES
        assert len(kiosk.notices) == 1
    assert stored(data) == sample[2]


def test_a_picture_with_one_wrong_byte_comes_back_from_the_backup(data):
    overwrite(data / FILE, (data / FILE).read_bytes().index(PICTURES[1][1][-20:]), b"??")
    with closing(Store(data, forgiving=True)) as kiosk:
        assert pictures(kiosk) == PICTURES
        assert len(kiosk.notices) == 1


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b'"player": "yellow"', b'"player": "purple"'),
        (b'"m8"', b'"m9"'),
        (b"[1, 2]", b"[1, 3]"),
        (b"CREATE TABLE acts", b"CREATE T\xffBLE acts"),
        (b"started TEXT", b"st\xffrted TEXT"),
        (b"format 3\0\x10\0\2", b"format 3\0\x10\0\7"),
    ],
)
def test_a_few_wrong_bytes_are_noticed_and_mended(data, sample, right, wrong):
    (data / FILE).write_bytes((data / FILE).read_bytes().replace(right, wrong))
    with closing(Store(data, forgiving=True)) as kiosk:
        assert len(kiosk.games.listed()) == 1
        assert state(kiosk.games.latest()) in sample[1:]
        assert kiosk.documents.get("zones", list[int]) == [1, 2]
        assert ["mended" in notice for notice in kiosk.notices] == [True]


def test_whichever_page_is_lost_the_game_resumes_and_the_box_is_whole(sample, tmp_path):
    mended = 0
    for page in range((sample[0] / FILE).stat().st_size // PAGE):
        data = shutil.copytree(sample[0], tmp_path / str(page))
        overwrite(data / FILE, page * PAGE, Random(page).randbytes(PAGE) if page % 2 else bytes(PAGE))
        with closing(Store(data, forgiving=True)) as kiosk:
            host = Host(kiosk, kiosk.games.latest())
            assert state(host.journal) in sample[1:], page
            go_on(host, 1)
            backed_up(kiosk)
            assert (pictures(kiosk), kiosk.documents.get("zones", list[int])) == (PICTURES, [1, 2]), page
            assert host.unsaved is None
            mended += len(kiosk.notices) == 1
        assert stored(data) == state(host.journal), page
    with closing(disk.open_to_read(sample[0] / FILE)) as sql:
        assert mended >= page + 1 - sql.execute("PRAGMA freelist_count").fetchone()[0]


def test_damage_found_in_mid_game_loses_nothing_of_the_game_in_hand(data):
    with closing(Store(data)) as store:
        journal = store.games.latest()
    journal.undo()
    spoil_table(data, "acts")
    spoilt = (data / FILE).read_bytes()
    with closing(Store(data, forgiving=True)) as kiosk:
        host = Host(kiosk, journal)
        assert host.unsaved is None
        assert len(kiosk.notices) == 1
        assert stored(data) == state(journal)
    assert (data / "damaged/1" / FILE).read_bytes() == spoilt


def test_a_backup_that_meets_damage_keeps_the_good_one_and_has_the_database_mended(data):
    good = files(data / "backups")
    with closing(Store(data, forgiving=True)) as kiosk:
        kiosk.database.backups.wait()
        kiosk.database.spare.wait()
        spoil_table(data, "pictures")
        host = begun(kiosk)
        backed_up(kiosk)
        assert files(data / "backups") == good
        assert len(kiosk.games.listed()) == 2
        assert len(kiosk.notices) == 1
        assert stored(data) == state(host.journal)


@pytest.mark.parametrize("gone", [FILE, f"{FILE}-wal", "."])
def test_a_database_that_is_removed_under_the_kiosk_is_written_anew(data, gone):
    with closing(Store(data, forgiving=True)) as kiosk:
        host = begun(kiosk)
        shutil.rmtree(data) if gone == "." else (data / gone).unlink()
        go_on(host)
        assert host.unsaved is None
        assert stored(data) == state(host.journal)
        assert pictures(kiosk) == PICTURES


def test_damage_on_a_full_disk_is_mended_once_there_is_room(data, sample):
    RUINS["it is all noise"](data / FILE)
    before = files(data)
    with no_room():
        kiosk = Store(data, forgiving=True)
        host = Host(kiosk, kiosk.games.latest())
        go_on(host)
        assert "full" in host.unsaved
        assert files(data) == before
    kiosk.close()
    assert stored(data) == state(host.journal)
    assert (data / "damaged/1" / FILE).read_bytes() == before[FILE]


def test_a_damaged_backup_is_passed_over(data, sample):
    (data / "backups/000002.sqlite3").write_bytes(b"rubbish" * 99)
    (data / spare.FILE).write_bytes(b"rubbish" * 99)
    (data / FILE).unlink()
    with closing(Store(data, forgiving=True)) as kiosk:
        assert ["Check the last moves" in notice for notice in kiosk.notices] == [True]
    assert stored(data) == sample[1]


def test_no_id_of_a_picture_comes_back_with_a_backup(data):
    with closing(Store(data)) as store:
        add_pictures(store.boxes, "Ours", [("lost", b"lost")])
        lost = store.boxes.pictures("Ours", "lost")[0].id
    RUINS["it is all noise"](data / FILE)
    with closing(Store(data, forgiving=True)) as kiosk:
        add_pictures(kiosk.boxes, "Ours", [("new", b"new")])
        assert kiosk.boxes.pictures("Ours", "new")[0].id > lost


def test_the_newest_few_backups_are_kept_wherever_the_clock_stood(data):
    with closing(Store(data, forgiving=True)) as kiosk:
        host = begun(kiosk)
        for number in range(KEPT + 1):
            go_on(host, 1)
            backed_up(kiosk)
            os.utime(kiosk.database.backups.files()[0], (1000 - number, 1000 - number))
    assert sorted(files(data / "backups")) == [f"00000{number}.sqlite3" for number in (3, 4, 5)]
    (data / FILE).unlink()
    Store(data, forgiving=True).close()
    assert stored(data) == state(host.journal)


def test_play_goes_on_while_a_backup_is_being_made(data, monkeypatch):
    copying, played, copy = threading.Event(), threading.Event(), disk.copy_to_file

    def slow_copy(source, path):
        copying.set()
        assert played.wait(30)
        copy(source, path)

    monkeypatch.setattr(disk, "copy_to_file", slow_copy)
    with closing(Store(data, forgiving=True)) as kiosk:
        kiosk.back_up()
        assert copying.wait(30)
        assert begun(kiosk).unsaved is None
        played.set()
    assert len(files(data / "backups")) == 2


def test_a_game_that_the_rules_refuse_is_told_of_and_left_alone(data):
    with closing(Store(data)) as store, store.database.writing() as sql:
        sql.execute("""UPDATE acts SET entries = '[[1, {"event": "dance"}]]' WHERE number = 0""")
        seal(sql, "acts", "number = 0")
    with closing(Store(data)) as store, pytest.raises(BadInput, match="cannot be read"):
        store.games.latest()
    with closing(Store(data, forgiving=True)) as kiosk:
        assert kiosk.games.latest() is None
        assert "cannot be read" in kiosk.notices[0]
        assert len(kiosk.games.listed()) == 1
