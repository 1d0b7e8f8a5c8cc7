import json
from contextlib import closing
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from calibration.demo_cards import card_face
from companion.core.box import PORTRAIT
from companion.games.catalog import DEMO_BOXES
from companion.store import Store
from tests.support.boxes import add_pictures
from ui.cli import main

GROUND = (40, 70, 50)


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    Image.new("RGB", (96, 96), GROUND).save(folder / "empty.png")
    die = Image.new("RGB", (384, 384), GROUND)
    pen = ImageDraw.Draw(die)
    pen.rounded_rectangle((122, 122, 262, 262), 22, "white")
    for at in (156, 192, 228):
        pen.circle((at, at), 13, "black")
    die.reduce(4).save(folder / "three.png")
    for label in ("red-5", "blue-2", "green-7"):
        table, face = Image.new("RGB", (640, 480), GROUND), card_face(DEMO_BOXES["demo-sea"], label, 300)
        table.paste(face, (200, 90), face)
        table.save(folder / f"{label}.png")
    return folder


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, pictures):
    monkeypatch.chdir(tmp_path)
    for picture in pictures.iterdir():
        Path(picture.name).symlink_to(picture)
    return lambda call: (main(["--data", "data", *call.split()]), *capsys.readouterr())


def lines_of(out):
    lines = [json.loads(line) for line in out.splitlines()]
    assert all(line.pop("ms") > 0 for line in lines)
    assert all(len(card.pop("corners")) == 4 for line in lines for card in line.get("cards", ()))
    return lines


def test_a_bad_picture_is_named_and_the_others_are_read(run):
    status, out, err = run("die ./three.png gone.png --json empty.png")
    assert (status, err) == (1, "table-companion: gone.png does not exist.\n")
    assert lines_of(out) == [
        {"file": "./three.png", "pips": [3], "sure": True},
        {"file": "empty.png", "pips": [], "sure": True},
    ]
    assert run("die three.png")[1].startswith("three.png: 3, ")


def test_a_taught_card_is_read_and_another_is_not_sure(run):
    assert run("teach mine RED-5 red-5.png")[::2] == (0, "")
    status, out, _ = run("cards red-5.png blue-2.png empty.png --box mine --json")
    red, blue, empty = (line["cards"] for line in lines_of(out))
    assert (status, red, [card["sure"] for card in blue], empty) == (0, [{"label": "red-5", "sure": True}], [False], [])
    with closing(Store(Path("data"))) as store:
        assert store.boxes.get("mine").game == "something-wild"


def test_each_card_has_its_corners_from_its_top_left(run):
    run("teach mine red-5 red-5.png")
    for picture in ("red-5.png", "blue-2.png"):
        (card,) = json.loads(run(f"cards {picture} --box mine --json")[1])["cards"]
        assert np.abs(np.array(card["corners"]) - [(200, 90), (414, 90), (414, 389), (200, 389)]).max() < 4


def stored_sizes():
    with closing(Store(Path("data"))) as store:
        return [Image.open(BytesIO(taught.data)).size for taught in store.boxes.pictures("mine")]


def test_teaching_says_what_it_cut_away_and_can_be_told_to_keep_all(run):
    table = Image.open("red-5.png")
    table.crop((200, 90, 415, 390)).save("cropped.png")
    table.crop((170, 55, 445, 425)).save("close.png")
    assert run("teach mine red-5 cropped.png") == (0, "Pictures of red-5 added to mine: 1.\n", "")
    status, out, err = run("teach mine red-5 close.png")
    assert (status, "close.png: the card was cut out, as 6" in out, "use --cropped" in err) == (0, True, True)
    assert run("teach mine red-5 close.png --cropped")[::2] == (0, "")
    assert np.abs(np.array(stored_sizes()) - [(215, 300), (215, 300), (275, 370)]).max() < 5


def test_teaching_says_when_a_part_of_the_card_is_out_of_the_picture(run):
    Image.open("red-5.png").crop((0, 0, 640, 320)).save("cut.png")
    status, _, err = run("teach mine red-5 cut.png")
    assert (status, "cut.png: a part of the card is covered or out of the picture" in err) == (0, True)


@pytest.mark.parametrize("call", ["set", "set/show.csv", "set/show.csv --box mine"])
def test_a_folder_of_labelled_tables_is_measured_card_by_card(run, call):
    Path("set").mkdir()
    table = Image.new("RGB", (1920, 480))
    for place, label in enumerate(("red-5", "blue-2", "green-7")):
        table.paste(Image.open(f"{label}.png"), (640 * place, 0))
    table.save("set/all.png")
    Path("set/teach.csv").write_text("file,label\n../red-5.png,red-5\n../blue-2.png,Blue two\n")
    Path("set/show.csv").write_text(
        "file,label,partly\nall.png,red-5 red-5 ?,\n../blue-2.png,blue two,\n../red-5.png,? ?,red-5\n"
    )
    if "--box" in call:
        main(["--data", "data", "teach", "mine", "Blue two", "blue-2.png"])
        run("teach mine red-5 red-5.png")
    counts = json.loads(run(f"measure cards {call} --json")[1])
    keys = ("pictures", "things", "untaught", "right", "unsure", "wrong_while_sure")
    assert [counts[key] for key in keys] == [3, 6, 3, 2, 1, 1]
    assert Path("data").exists() == ("--box" in call)


def test_teaching_stores_all_pictures_or_none(run):
    run("teach mine Owl red-5.png")
    status, _, err = run("teach mine Fox blue-2.png empty.png")
    assert status == 1
    assert "empty.png: No card" in err
    with closing(Store(Path("data"))) as store:
        assert ([taught.label for taught in store.boxes.pictures("mine")], store.boxes.get("mine").game) == (
            ["Owl"],
            None,
        )


def test_teaching_one_card_under_two_labels_warns(run):
    run("teach mine red-5 red-5.png")
    assert run("teach mine red-5 red-5.png")[2] == ""
    status, _, err = run("teach mine red-6 red-5.png")
    assert status == 0
    assert "red-6 looks like red-5" in err


def test_a_demo_box_is_read_with_nothing_stored_and_cannot_be_taught(run):
    assert run("cards green-7.png --box demo-sea")[1].startswith("green-7.png: green-7, ")
    assert not Path("data").exists()
    assert run("teach demo-sea red-5 red-5.png")[0] == 1


def test_a_box_goes_to_a_file_and_back(run):
    run("teach mine red-5 red-5.png")
    assert run("export-box mine mine.box")[0] == run("import-box mine.box --name yours")[0] == 0
    assert lines_of(run("cards red-5.png --box yours --json")[1])[0]["cards"] == [{"label": "red-5", "sure": True}]


def test_measuring_cards_counts_a_sure_reading_of_an_untaught_label_as_wrong(run):
    run("teach mine red-5 red-5.png")
    Path("labels.csv").write_text("file,label\nred-5.png,Red-5\nempty.png,\nblue-2.png,blue-2\nred-5.png,red-0\n")
    status, out, _ = run("measure cards labels.csv --box mine")
    assert status == 0
    assert out.startswith("right: 2 of 2\nunsure: 0 of 2\nwrong while sure: 1 of 4\nnever taught: 2 of 4\n")


@pytest.mark.parametrize(
    "saved",
    [
        b"file,label\n../three.png,3\n../empty.png,\n../three.png,4\n",
        "Label;FILE\r\n3;../three.png\r\n\r\n;../empty.png\r\n;\r\n4,0;..\\three.png".encode("utf-16"),
        'My dice\n\n"file"\t"label"\tnote\n"../three.png"\t 3\ta, b\n../empty.png\n../three.png\t4\n'.encode(
            "utf-8-sig"
        ),
    ],
)
def test_labels_are_read_as_people_save_them_with_paths_from_their_folder(run, saved):
    Path("lists").mkdir()
    Path("lists/labels.csv").write_bytes(saved)
    status, out, _ = run("measure die lists/labels.csv --json")
    counts = json.loads(out)
    assert (status, [counts[key] for key in ("pictures", "right", "unsure", "wrong_while_sure")]) == (0, [3, 2, 0, 1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("three.png,3\n", "needs a header"),
        ("file,label\n", "lists no pictures"),
        ("file,label\n\nthree.png,7\n", "Line 3: “7”"),
        ("file,label\n,3\n", "Line 2 has a label but no file"),
        ("file,label\nthree.png,3,4\n", "Line 2 has more cells"),
        ("file,label\ngone.png,3\n", "gone.png does not exist"),
    ],
)
def test_labels_that_cannot_be_used_name_the_cause(run, text, cause):
    Path("labels.csv").write_text(text)
    status, out, err = run("measure die labels.csv")
    assert (status, out) == (1, "")
    assert cause in err


def test_a_magician_is_not_mixed_up_with_its_own_portrait(run):
    run("teach mine m1 red-5.png")
    with closing(Store(Path("data"))) as store:
        add_pictures(store.boxes, "mine", [(PORTRAIT + "m1", store.boxes.pictures("mine")[0].data)])
    assert lines_of(run("cards red-5.png --box mine --json")[1])[0]["cards"] == [{"label": "m1", "sure": True}]
    assert run("teach mine m1 red-5.png")[::2] == (0, "")
