import json
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.box import Box
from companion.errors import BadInput
from companion.settings import load_settings, save_setting
from companion.store import Store
from companion.store.database import FILE
from companion.store.documents import PHONES
from companion.store.everything import INDEX, restore_everything, save_everything
from tests.calibration.test_box_file import in_folder, members_of, zipped
from tests.companion.store.tables import begun, no_room, state
from tests.support.faults import contents
from ui.cli import main


def whole(store):
    games = [state(store.games.load(game.id)) for game in store.games.listed()]
    boxes = [(box, [picture[1:] for picture in store.boxes.pictures(name)]) for name, box in store.boxes.all().items()]
    return games, boxes, store.database.rows("SELECT * FROM documents ORDER BY name"), load_settings(store.data)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A file, and all that went into it."""
    folder = tmp_path_factory.mktemp("saved")
    save_setting(folder, "language", "sv")
    with closing(Store(folder)) as store:
        for name in ("Vår", "Another"):
            store.boxes.save(Box(name, "magicians"), [("cat", b"one"), ("hat", name.encode())])
        begun(store, game="something-wild")
        begun(store)
        store.family.remember_level("Åsa", "magicians", "odds")
        save_everything(store, folder / "all.tcsave")
        return folder / "all.tcsave", whole(store)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        store.boxes.save(Box("Here"), [("wand", b"three")])
        begun(store, seed=5)
        yield store


def test_everything_arrives_on_a_new_card_by_the_commands(saved, tmp_path, capsys):
    assert main(["export-all", str(tmp_path / "stick"), "--data", str(saved[0].parent)]) == 0
    assert main(["restore", str(tmp_path / "stick"), "--data", str(tmp_path / "new")]) == 0
    assert capsys.readouterr() == ("Saved. Games: 2. Boxes: 2.\nRestored. Games: 2. Boxes: 2.\n", "")
    (tmp_path / "new" / FILE).unlink()  # It is backed up at once.
    with closing(Store(tmp_path / "new", forgiving=True)) as kiosk:
        assert whole(kiosk) == saved[1]


def test_a_restoring_lets_no_lost_phone_in_again_and_shuts_none_out(store, tmp_path):
    store.documents.put(PHONES, ["lost"])
    save_everything(store, tmp_path / "old.tcsave")
    store.documents.put(PHONES, ["new"])
    restore_everything(store, tmp_path / "old.tcsave")
    assert store.documents.get(PHONES, list[str]) == ["new"]


def test_what_a_restoring_replaces_can_be_restored_in_its_turn(saved, store):
    before, (old,) = whole(store), store.boxes.pictures("Here")
    former = restore_everything(store, saved[0]).former
    assert whole(store) == saved[1]
    assert store.boxes.pictures("Vår")[0].id > old.id
    restore_everything(store, former)
    assert whole(store) == before


def test_a_file_that_was_unpacked_and_zipped_again_is_restored(saved, store, tmp_path):
    (tmp_path / "again.zip").write_bytes(zipped(in_folder(members_of(saved[0]), "./all/")))
    restore_everything(store, tmp_path / "again.zip")
    assert whole(store) == saved[1]


BAD_FILES = {
    "a box file": (lambda _members: zipped({"box.json": "{}"}), "not a file of everything"),
    "cut short": (lambda members: zipped(members)[:-30], "damaged"),
    "newer": (
        lambda members: zipped(members | {INDEX: json.dumps(json.loads(members[INDEX]) | {"format": 2})}),
        "newer",
    ),
    "no database": (lambda members: zipped({INDEX: members[INDEX]}), "damaged"),
    "an empty database": (lambda members: zipped(members | {FILE: b""}), "damaged"),
    "a wrong byte": (lambda members: zipped(members | {FILE: members[FILE].replace(b'"m8"', b'"m9"')}), "damaged"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(saved, store, tmp_path, kind):
    make, cause = BAD_FILES[kind]
    (tmp_path / "bad").write_bytes(make(members_of(saved[0])))
    before = whole(store)
    with pytest.raises(BadInput, match=cause):
        restore_everything(store, tmp_path / "bad")
    assert whole(store) == before


def test_a_full_disk_leaves_the_stick_and_the_store_as_they_were(saved, store, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    before = store.database.read(contents)
    with no_room():
        with pytest.raises(BadInput, match="Cannot write"):
            save_everything(store, stick / "all.tcsave")
        with pytest.raises(BadInput, match="cannot be restored"):
            restore_everything(store, saved[0])
    assert (list(stick.iterdir()), store.database.read(contents)) == ([], before)


@settings(max_examples=60)
@given(st.randoms(use_true_random=True))
def test_a_file_with_changed_bytes_is_refused_or_gives_the_very_same(saved, tmp_path_factory, random):
    data, folder = bytearray(saved[0].read_bytes()), tmp_path_factory.mktemp("changed")
    at = random.randrange(len(data) - 220 if random.random() < 0.7 else 0, len(data))  # Mostly the zip's own list.
    data[at : at + random.choice((0, 1, 1, 1, 4))] = random.randbytes(random.choice((0, 1, 1, 1, 4)))
    (folder / "file").write_bytes(data)
    with closing(Store(folder)) as store:
        try:
            restore_everything(store, folder / "file")
        except BadInput:
            assert not store.games.listed()
        else:
            assert whole(store) == saved[1]
