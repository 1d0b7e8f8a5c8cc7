import io
import json
import os
import zipfile
from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from calibration import box_file
from calibration.box_file import INDEX, SUFFIX, export_box, import_box
from companion.core.box import Box
from companion.errors import BadInput
from companion.games.catalog import DEMO_BOXES, GAMES
from companion.store import Store
from companion.store.faults import NotSaved
from companion.vision.pictures import encode
from tests.companion.store.tables import files, no_room
from tests.support.boxes import add_pictures
from tests.support.random_play import face, new_journal

PICTURES = [(label, encode(face(Random(n), 12))) for n, label in enumerate(("cat", "portrait:m1", "../../cat", "cat"))]
OURS = Box("Mormors låda", "magicians", DEMO_BOXES["demo-magicians"].contents)
WILD = Box("Skogen", "something-wild", DEMO_BOXES["demo-forest"].contents)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        yield store


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    with closing(Store(folder)) as store:
        for box in (OURS, WILD):
            store.boxes.save(box, PICTURES)
            export_box(store, box.name, folder / f"{box.game}{SUFFIX}")
    return {game: folder / f"{game}{SUFFIX}" for game in GAMES}


def whole(store, name):
    box = store.boxes.get(name)
    return box.game, json.dumps(box.contents), [(one.label, one.data) for one in store.boxes.pictures(name)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(members, **keys):
    return zipped({**members, INDEX: json.dumps({**json.loads(members[INDEX]), **keys})})


def blank_png(side):
    Image.new("1", (side, side)).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


@pytest.mark.parametrize("box", [OURS, WILD], ids=lambda box: box.game)
def test_a_box_arrives_in_an_empty_data_folder_as_it_left(store, exported, box):
    assert import_box(store, exported[box.game]).name == box.name
    assert whole(store, box.name) == (box.game, json.dumps(box.contents), PICTURES)


@pytest.mark.parametrize("game", [None, *GAMES])
def test_a_box_that_is_barely_begun_travels_too(store, tmp_path, game):
    store.boxes.save(Box("New", game))
    export_box(store, "New", tmp_path / "new")
    assert import_box(store, tmp_path / "new", "Copy") == Box("Copy", game)


def test_a_taken_name_gets_a_number_unless_the_very_same_box_has_it(store, exported):
    store.boxes.save(OURS, PICTURES[:1])
    names = [import_box(store, exported["magicians"]).name for _time in range(2)]
    assert names == ["Mormors låda 2"] * 2
    assert whole(store, OURS.name)[2] == PICTURES[:1]
    assert import_box(store, exported["magicians"], "demo-magicians").name == "demo-magicians 2"


def test_a_name_may_have_a_no_break_space_or_a_joined_emoji(store, exported):
    import_box(store, exported["magicians"], name := "Vår\xa0låda 👩\u200d🎨")
    assert store.boxes.get(name.replace("\xa0", " ")).name == name


def test_the_longest_name_is_imported_once_too(store, exported):
    store.boxes.save(Box("x" * 80))
    assert len({import_box(store, exported["magicians"], "x" * 80).name for _time in range(2)}) == 1


def in_folder(members, top):
    return {top + name: data for name, data in members.items()}


def as_text(members, encoding):
    return members | {INDEX: members[INDEX].decode().replace("\n", "\r\n").encode(encoding)}


ZIPPED_AGAIN = {
    "in a folder": lambda members: in_folder(members, "Vår låda/") | {"Vår låda/": b""},
    "on a Mac": lambda members: in_folder(members, "box/") | {"__MACOSX/box/._box.json": b"\0\5", "box/.DS_Store": b""},
    "from the folder itself": lambda members: in_folder(members, "./"),
    "with backslashes": lambda members: {f"a/b/{name}".replace("/", "\\"): data for name, data in members.items()},
    "in capitals": lambda members: {name.upper(): data for name, data in members.items()},
    "with an older copy inside": lambda members: {f"old/{INDEX}": b"{}"} | members,
    "in UTF-16": lambda members: as_text(members, "utf-16"),
    "in UTF-16 with no mark": lambda members: as_text(members, "utf-16-be"),
    "in Windows-1252": lambda members: as_text(members, "cp1252"),
    "with 1.0 for 1": lambda members: members | {INDEX: members[INDEX].replace(b'"format": 1', b'"format": 1.0')},
    "with a mark": lambda members: as_text(members, "utf-8-sig"),
}


@pytest.mark.parametrize("way", ZIPPED_AGAIN)
def test_a_box_that_was_unpacked_and_zipped_again_is_the_same_box(store, exported, tmp_path, way):
    (tmp_path / "box.zip").write_bytes(zipped(ZIPPED_AGAIN[way](members_of(exported["magicians"]))))
    assert import_box(store, tmp_path / "box.zip").name == OURS.name
    assert whole(store, OURS.name) == (OURS.game, json.dumps(OURS.contents), PICTURES)


FIRST = "pictures/0001.jpg"
BAD_FILES = {
    "empty": (lambda _members: b"", "empty"),
    "a photo": (lambda members: members[FIRST], "not a box file"),
    "another zip": (lambda _members: zipped({"letter.txt": "Hej"}), "not a box file"),
    "another box.json": (lambda _members: zipped({INDEX: '{"box": 1}'}), "not a box file"),
    "two boxes": (lambda members: zipped(in_folder(members, "a/") | in_folder(members, "b/")), "more than one"),
    "cut short": (lambda members: zipped(members)[:-30], "damaged"),
    "newer": (lambda members: edited(members, format=2, contents="other"), "newer version"),
    "unknown game": (lambda members: edited(members, game="chess"), "does not know: 'chess'"),
    "odd name": (lambda members: edited(members, name="a\x00b"), "will not do as a name"),
    "odd cards": (lambda members: edited(members, contents={"questions": {"cat": 1}}), "do not fit the game"),
    "stranger": (lambda members: edited(members, contents={"questions": {"c": {"yes_for": ["x"]}}}), "not in the box"),
    "deep": (lambda members: edited(members, contents={"x": json.loads("[" * 40 + "]" * 40)}), "nested"),
    "very deep": (lambda _members: zipped({INDEX: '{"x":' + "[" * 200_000}), "damaged"),
    "long list": (lambda members: edited(members, contents={"x": "x" * 2**20}), "limit is 1 MB"),
    "lost picture": (lambda members: zipped({INDEX: members[INDEX]}), "picture is missing"),
    "no picture": (lambda members: zipped({**members, FIRST: b"text"}), "“cat” cannot be used"),
    "huge picture": (lambda members: zipped({**members, FIRST: blank_png(2100)}), "4 million pixels"),
    "many pictures": (lambda members: edited(members, pictures=[{"label": "a", "file": FIRST}] * 2001), "too many"),
    "many parts": (lambda members: zipped(members | dict.fromkeys(map(str, range(4100)), b"")), "too many"),
    "swelling": (
        lambda members: edited({**members, "z": bytes(2**20)}, pictures=[{"label": "a", "file": "z"}] * 129),
        "limit is 128 MB",
    ),
    "bzip2": (lambda members: zipped(members, zipfile.ZIP_BZIP2), "packed in an unusual way"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(store, exported, tmp_path, kind):
    make, cause = BAD_FILES[kind]
    (path := tmp_path / "bad").write_bytes(make(members_of(exported["magicians"])))
    before = files(tmp_path)
    with pytest.raises(BadInput, match=cause):
        import_box(store, path)
    assert files(tmp_path) == before


def test_the_pixels_of_all_the_pictures_are_limited(store, exported, monkeypatch):
    monkeypatch.setattr(box_file, "MOST_PIXELS", 3 * 12 * 8)
    with pytest.raises(BadInput, match="pixels in all"):
        import_box(store, exported["magicians"])


def test_what_is_no_file_or_too_large_is_refused_unread(store, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "large").touch()
    os.truncate(tmp_path / "large", 2**36)
    for name, cause in {"pipe": "ordinary", "data": "ordinary", "large": "too large", "none": "No such"}.items():
        with pytest.raises(BadInput, match=cause):
            import_box(store, tmp_path / name)


def test_names_in_the_zip_lead_nowhere(store, exported, tmp_path):
    members = members_of(exported["magicians"]) | {"../outside.jpg": PICTURES[0][1]}
    (tmp_path / "box").write_bytes(edited(members, name="../box", pictures=[{"label": "a", "file": "../outside.jpg"}]))
    before = files(tmp_path).keys()
    assert whole(store, import_box(store, tmp_path / "box").name)[2] == [("a", PICTURES[0][1])]
    assert files(tmp_path).keys() == before | {"data/writes.txt"}


@pytest.mark.parametrize("forgiving", [False, True])
def test_an_import_onto_a_full_disk_leaves_no_trace(tmp_path, exported, forgiving):
    with closing(Store(tmp_path, forgiving)) as store:
        with no_room(), pytest.raises(NotSaved, match="full"):
            import_box(store, exported["magicians"])
        assert store.catch_up()
        assert store.boxes.all() == DEMO_BOXES


def test_an_export_that_fails_leaves_the_older_file_as_it_was(store, tmp_path):
    store.boxes.save(OURS, PICTURES)
    (stick := tmp_path / "stick").mkdir()
    (stick / f"ours{SUFFIX}").write_bytes(b"older")
    (stick / "letter.docx").write_bytes(zipped({"text": "Hej"}))
    before = files(stick)
    with no_room(), pytest.raises(BadInput, match="Cannot write"):
        export_box(store, OURS.name, stick / f"ours{SUFFIX}")
    for name, path, cause in (
        (OURS.name, "letter.docx", "another kind of file"),
        (OURS.name, ".", "ordinary"),
        (OURS.name, "gone/ours", "No such"),
        ("demo-sea", "sea", "demo box"),
        ("Theirs", "theirs", "no box"),
    ):
        with pytest.raises(BadInput, match=cause):
            export_box(store, name, stick / path)
    assert files(stick) == before


def test_an_export_is_synced_before_it_gets_its_name_and_its_folder_after(store, tmp_path, monkeypatch):
    store.boxes.save(OURS, PICTURES)
    store.database.witness.wait()  # Its thread syncs too.
    path, synced = tmp_path / "ours", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, path.exists())))
    export_box(store, OURS.name, path)
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    """Imports bytes. Gives the whole box, or None if it is refused, and leaves the store empty."""
    folder = tmp_path_factory.mktemp("fuzz")

    def attempt(data):
        (folder / "box").write_bytes(data)
        try:
            box = import_box(store, folder / "box")
        except BadInput:
            assert store.boxes.all() == DEMO_BOXES
            return None
        for game in [box.game] if box.game else GAMES:
            journal = new_journal(game, box)
            assert journal.ruleset.prompt(journal.position(boxes=store.boxes.all())).text
        found = whole(store, box.name)
        store.boxes.delete(box.name)
        return found

    with closing(Store(folder)) as store:
        yield attempt


@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_a_file_with_changed_bytes_is_refused_or_gives_the_very_same_box(attempt, exported, random):
    data = bytearray(exported["magicians"].read_bytes())
    for _change in range(random.randint(1, 3)):
        at = random.randrange(len(data) - 400 if random.random() < 0.6 else 0, len(data))  # Mostly the zip's own list.
        data[at : at + random.choice((0, 1, 1, 1, 1, 4))] = random.randbytes(random.choice((0, 1, 1, 1, 1, 4)))
    assert attempt(bytes(data)) in (None, (OURS.game, json.dumps(OURS.contents), PICTURES))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from([*GAMES, "m1"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.sampled_from(list(GAMES)), st.randoms(use_true_random=True), JSON)
def test_any_value_anywhere_in_the_list_is_refused_or_can_be_played_with(attempt, exported, game, random, value):
    members = members_of(exported[game])
    holder = index = json.loads(members[INDEX])
    key = "contents" if random.random() < 0.6 else random.choice(list(index))
    while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.8:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = value
    found = attempt(zipped({**members, INDEX: json.dumps(index)}))
    assert found is None or found[:2] == (index["game"], json.dumps(index["contents"]))


@pytest.mark.parametrize("since", ["nothing", "it learnt more", "the bin was emptied"])
def test_a_box_that_was_played_with_and_deleted_comes_back_as_the_same_box(store, tmp_path, since):
    store.boxes.save(box := Box("Our box 2", OURS.game, OURS.contents), PICTURES)
    store.games.save(new_journal("magicians", box))
    export_box(store, box.name, tmp_path / "fetched")
    box = store.boxes.get(box.name)
    if since == "it learnt more":
        add_pictures(store.boxes, box.name, [("hat", encode(face(Random(9), 12)))])
    store.bin.delete_box(box.name)
    if since == "the bin was emptied":
        store.bin.empty()
    assert import_box(store, tmp_path / "fetched") == box
    assert store.games.latest().position(boxes=store.boxes.all()).boxes_in_play == [box]
    assert len(store.bin.contents()) == (since == "it learnt more")


def test_another_familys_box_does_not_take_over_a_deleted_ones_games(store, exported):
    store.boxes.save(OURS, [("cat", encode(face(Random(9), 12)))])
    store.games.save(new_journal("magicians", OURS))
    store.bin.delete_box(OURS.name)
    assert import_box(store, exported["magicians"]).name == f"{OURS.name} 2"
