"""What the copies of the database cost, what a file of everything leaves out, and writers that meet."""

import os
import signal
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from benchmarks.stored_games import bytes_read, fill
from companion.core.box import Box
from companion.settings import load_settings, save_setting
from companion.store import Store, database, everything
from companion.store.database import FILE
from companion.store.documents import PHONES
from companion.store.everything import restore_everything, save_everything
from companion.store.faults import NotSaved
from companion.store.lock import WriteLock
from tests.companion.store.tables import backed_up, begun, go_on, state
from tests.support.boxes import add_pictures
from tests.support.faults import contents
from tests.support.visit import Visit

SECRETS = (b"Deleted box", b"a deleted picture", b"Forgotten Bo", b"a phone's key", b"gone for good")


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data", forgiving=True)) as store:
        yield store


def saved_with(folder, **settings):
    for key, value in settings.items():
        save_setting(folder, key, value)
    with closing(Store(folder)) as store:
        begun(store)
        save_everything(store, folder / "all.tcsave")
    return folder / "all.tcsave"


def fill_the_bin(store, picture=b""):
    store.boxes.save(Box("Deleted box"), [("cat", b"a deleted picture" + picture)])
    store.family.remember_level("Forgotten Bo", "magicians", "odds")
    game = begun(store).journal.id
    backed_up(store)
    store.bin.delete_game(game)
    store.bin.delete_box("Deleted box")
    store.bin.delete_player(*store.family.members())


def killed_in(work):
    """`work` gets a function that kills its process."""
    if (child := os.fork()) == 0:
        try:
            work(lambda *_any: os.kill(os.getpid(), signal.SIGKILL))
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


def test_an_import_during_a_restoring_waits_and_is_kept(store, tmp_path):
    file, imported = saved_with(tmp_path / "other"), []
    begun(store)

    def importing():
        with closing(Store(store.data)) as command:
            imported.append(begun(command, seed=7).journal)

    def meanwhile(_share):
        if not writer.ident:
            writer.start()
        writer.join(0.3)

    writer = threading.Thread(target=importing)
    restore_everything(store, file, meanwhile)
    writer.join()
    assert state(store.games.load(imported[0].id)) == state(imported[0])


def test_no_program_writes_while_another_may_be_checkpointing(store, monkeypatch):
    monkeypatch.setattr(database, "COMMAND_PATIENCE", 0.01)
    with closing(Store(store.data)) as command, WriteLock(store.database.path).held(0):
        for one in (command, store):
            with pytest.raises(NotSaved, match="another program"):
                one.documents.put("zones", 1)
    assert store.catch_up() and store.documents.get("zones", int) == 1


def test_a_file_of_everything_holds_nothing_that_was_deleted_and_no_key(store, tmp_path):
    fill_the_bin(store)
    store.documents.put(PHONES, ["a phone's key"])
    store.documents.put("note", "gone for good " * 999)
    store.documents.delete("note")
    assert save_everything(store, tmp_path / "all.tcsave").games == 0
    with zipfile.ZipFile(tmp_path / "all.tcsave") as archive, closing(sqlite3.connect(":memory:")) as sql:
        sql.deserialize(data := archive.read(FILE))
        assert sql.execute("SELECT id FROM games UNION SELECT game FROM acts").fetchall() == []
    assert [secret for secret in SECRETS if secret in data] == []


def test_a_restoring_that_is_taken_back_brings_the_bin_back_too(store, tmp_path):
    fill_the_bin(store)
    restore_everything(store, restore_everything(store, saved_with(tmp_path / "other")).former)
    assert len(store.bin.contents()) == 3


@pytest.mark.parametrize("made_by_release", [False, True])
def test_emptying_the_bin_gives_the_room_back_in_every_copy(tmp_path, made_by_release):
    for name in (FILE, "spare.sqlite3") * made_by_release:
        (tmp_path / name).write_bytes(Path("tests/fixtures/format-2", name).read_bytes())
    with closing(Store(tmp_path, forgiving=True)) as kiosk:
        for key in kiosk.family.members():
            kiosk.bin.delete_player(key)
        fill_the_bin(kiosk, Random(0).randbytes(3_000_000))
        host = begun(kiosk, seed=2)
        kiosk.database.spare.wait()
        with kiosk.writer() as store:
            store.bin.empty()
        files = b"".join(file.read_bytes() for file in tmp_path.rglob("*.sqlite3*") if "-shm" not in file.name)
        assert len(files) < 2_000_000 and [secret for secret in SECRETS if secret in files] == []
        go_on(host)
        assert not kiosk.bin.contents() and not kiosk.notices and len(kiosk.database.backups.files()) == 1


def test_games_that_are_only_opened_and_left_are_not_backed_up_again(store):
    games = [begun(store, seed=seed).journal.id for seed in range(3)]
    backed_up(store)
    before = store.database.backups.files()
    for game in games:
        store.games.save(store.games.load(game))
        backed_up(store)
    assert store.database.backups.files() == before
    go_on(begun(store), 1)
    backed_up(store)
    assert len(store.database.backups.files()) == 2


def test_a_backup_that_has_been_damaged_does_not_stand_for_a_new_one(store):
    store.boxes.save(Box("Ours"), [("cat", b"a picture")])
    backed_up(store)
    (file,) = store.database.backups.files()
    file.write_bytes(file.read_bytes().replace(b"a picture", b"a pixture"))
    backed_up(store)
    assert len(store.database.backups.files()) == 2


def test_the_spare_reads_only_what_a_move_has_changed(tmp_path):
    fill(tmp_path, 60)
    with closing(Store(tmp_path)) as store:
        add_pictures(store.boxes, "Ours", [(f"card-{number}", bytes(9000)) for number in range(500)])
        host = begun(store)
        store.database.spare.wait()
        before = bytes_read()
        go_on(host, 1)
        store.boxes.replace_pictures("Ours", "card-1", [b"learnt anew"])
        store.database.spare.wait()
        assert bytes_read() - before < 200_000  # Of 5 MB. It is the way down through each table's tree.
        with closing(sqlite3.connect(store.database.spare.path)) as spare:
            assert contents(spare) == store.database.read(contents)


def test_a_killed_export_leaves_no_database_and_nothing_hidden(tmp_path):
    saved_with(tmp_path / "data")
    (stick := tmp_path / "stick").mkdir()
    killed_in(lambda kill: save_everything(Store(tmp_path / "data"), stick / "all.tcsave", kill))
    assert [file.name.split(".")[::3] for file in stick.iterdir()] == [["all", "partial"]]
    with closing(Store(tmp_path / "data")) as store:
        save_everything(store, stick / "all.tcsave")
    assert [file.name for file in stick.iterdir()] == ["all.tcsave"]


def test_a_restoring_that_is_killed_after_its_commit_brings_its_settings_at_the_next_start(tmp_path):
    file = saved_with(tmp_path / "other", dim_minutes=15)

    def restore(kill):
        everything.write_whole = kill
        restore_everything(Store(tmp_path / "data"), file)

    killed_in(restore)
    assert load_settings(tmp_path / "data")[0].dim_minutes == 5
    with closing(Visit(tmp_path / "data")) as visit:
        assert visit.host and visit.kiosk.preferences.settings.dim_minutes == 15
        assert not everything.finish_restoring(visit.kiosk.store)


@pytest.mark.parametrize("theirs, ours", [("wifi", "off"), ("hotspot", "off"), ("wifi", "hotspot")])
def test_a_restoring_leaves_the_phones_network_as_it_is(store, tmp_path, theirs, ours):
    save_setting(store.data, "phones", ours)
    restore_everything(store, saved_with(tmp_path / "other", phones=theirs, language="nb"))
    settings = load_settings(store.data)[0]
    assert (settings.phones, settings.language) == (ours, "nb")
