import json
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from numpy.random import default_rng

from calibration.game_reader import game_reader
from companion.core.box import Box
from companion.core.card_print import Printing
from companion.core.reconciler import ReferenceFaces
from companion.core.snapshots import BACK
from companion.games.catalog import GAMES
from companion.store import Store
from companion.tracking.readers import Readers
from companion.vision.cards import CardReader
from companion.vision.pictures import encode
from companion.vision.printed import reader
from companion.vision.printed.reader import PrintReader
from companion.vision.readings import Candidate, CardReading
from tests.support.printed_cards import INKS, LAYOUTS, TYPEFACES, number_card, worded_card
from tests.support.views import Laid, overexposed, table_view
from ui.cli import main

MAGICIANS, WILD = "magicians", "something-wild"


def printing(game):
    return Printing(GAMES[game].table.printing, (Box("Ours", game),))


def small(face):
    return cv2.resize(face, (185, 285), interpolation=cv2.INTER_AREA)


def on_the_table(face, turn=25):
    return table_view([Laid(face, (220, 220), 280, turn)], (440, 440), "felt", default_rng(turn))


def kiosk_readers(game, secret=(), **taught):
    readers = Readers(None)
    pictures = tuple(("Ours", label, encode(small(face))) for label, face in taught.items())
    readers.learn(ReferenceFaces((), pictures, frozenset(secret), printing(game)))
    return readers


@pytest.fixture
def readings(monkeypatch):
    """The faces whose print is read."""
    faces, read = [], reader.read_print
    monkeypatch.setattr(reader, "read_print", lambda face, *more: (faces.append(face), read(face, *more))[1])
    return faces


@pytest.mark.parametrize(("turn", "thing", "label"), [(10, "hatt", "hat"), (100, "katt", "cat"), (200, "hår", "hair")])
def test_a_question_is_read_at_any_rotation(turn, thing, label):
    [card] = kiosk_readers(MAGICIANS).cards(on_the_table(worded_card(f"Har din magiker {thing}?"), turn))
    assert (card.label, card.sure, card.printed, card.text) == (label, True, True, f"Har din magiker {thing}?")
    across, down = np.subtract(card.corners[3], card.corners[0])
    assert abs((np.degrees(np.arctan2(-across, down)) - turn + 180) % 360 - 180) < 5  # Its corners tell how it faces.


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("label", "turn"), [("purple-6", 190), ("blue-9", 170), ("red-6", 0), ("green-4", 80)])
def test_a_number_is_read_wherever_it_is_printed(layout, label, turn):
    [card] = kiosk_readers(WILD).cards(on_the_table(number_card(label, layout), turn))
    assert (card.label, card.sure) == (label, True)


def test_a_lone_six_that_nothing_marks_is_not_sure():
    face = number_card("red-6", "foot")
    face[795:820, 200:370] = 250
    card = PrintReader(printing(WILD)).read_face(small(face))
    assert not card.sure
    assert {one.label for one in card.candidates[:2]} == {"red-6", "red-9"}


@pytest.mark.parametrize(
    ("label", "layout", "typeface"),
    [("red-12", "corners", 0), ("blue-10", "badge", 1), ("green-14", "foot", 0), ("purple-25", "badge", 1)],
)
def test_a_number_of_two_digits_is_neither_of_them(label, layout, typeface):
    assert not PrintReader(printing(WILD)).read_face(small(number_card(label, layout, TYPEFACES[typeface]))).sure


@pytest.mark.parametrize(
    ("ink", "layout"), [((240, 120, 25), "corners"), ((235, 110, 20), "foot"), ((20, 170, 165), "badge")]
)
def test_orange_and_teal_lie_between_the_games_colours_and_are_in_doubt(ink, layout):
    card = PrintReader(printing(WILD)).read_face(small(number_card("red-4", layout, inks={"red": ink})))
    assert card.label.endswith("-4") and not card.sure


def test_red_that_too_much_light_has_made_yellow_is_in_doubt_whatever_is_taught():
    face = overexposed(small(number_card("red-5", "corners")), 6)
    assert tuple(face[140, 15]) == pytest.approx((180, 243, 255), abs=2)
    ours = PrintReader(printing(WILD))
    card = ours.read_face(face)
    assert not card.sure and "red-5" in [one.label for one in card.candidates]
    [twin] = ours.read([CardReading("yellow-5", True, (), face, candidates=(Candidate("yellow-5", 0.97),))])
    assert not twin.sure


def test_yellow_in_a_bright_light_is_still_sure():
    face = small(number_card("yellow-5", "corners"))
    card = PrintReader(printing(WILD)).read_face(cv2.convertScaleAbs(face, alpha=1.05))
    assert (card.label, card.sure) == ("yellow-5", True)


def test_small_print_is_read_from_a_card_that_is_large_in_the_picture():
    face = worded_card("")
    face = cv2.resize(face, None, fx=1.5, fy=1.5)
    face[500:940, 285:570] = cv2.resize(worded_card("Har du en katt?"), (285, 440), interpolation=cv2.INTER_AREA)
    picture = cv2.copyMakeBorder(face, *[40] * 4, cv2.BORDER_CONSTANT, value=(60, 105, 40))
    assert [card.text for card in game_reader(GAMES[MAGICIANS])(picture)] == ["Har du en katt?"]


def test_a_power_card_has_its_colour_and_words_and_no_label():
    [card] = kiosk_readers(WILD).cards(on_the_table(worded_card("Any 6 can be any number", trim=INKS["red"])))
    assert (card.label, card.sure, card.colour, card.text) == (None, False, "red", "Any 6 can be any number")


def test_print_that_no_back_has_makes_a_face():
    faces = number_card("red-5", "foot"), worded_card("Play two cards"), worded_card("Something Wild!"), worded_card("")
    assert [PrintReader(printing(WILD)).read_face(small(face)).is_face for face in faces] == [True, True, False, False]


def test_a_colour_between_two_settles_once_the_box_has_shown_it():
    inks, ours = {**INKS, "purple": (75, 60, 200)}, PrintReader(printing(WILD))
    assert not ours.read_face(small(number_card("purple-3", "corners", inks=inks))).sure
    for label in ("purple-1", "blue-2"):
        ours.teach(label, small(number_card(label, "corners", inks=inks)), key=label)
    card = ours.read_face(small(number_card("purple-3", "corners", inks=inks)))
    assert (card.label, card.sure) == ("purple-3", True)
    for label in ("purple-1", "blue-2"):
        ours.forget(label)
    assert not ours.read_face(small(number_card("purple-3", "corners", inks=inks))).sure


def test_replacing_a_picture_forgets_it_and_teaches_only_the_new_one(monkeypatch):
    faces = {label: number_card(label, "badge") for label in ("red-1", "blue-2", "green-3")}
    red, blue, green = (("Ours", label, encode(small(face))) for label, face in faces.items())
    readers, taught, teach = Readers(None), [], CardReader.teach

    def known():
        cards = [card for face in faces.values() for card in readers.cards(on_the_table(face))]
        return [card.label for card in cards if card.sure]

    readers.learn(ReferenceFaces(pictures=(red, blue)))
    assert known() == ["red-1", "blue-2"]
    monkeypatch.setattr(CardReader, "teach", lambda *given, key: (taught.append(given[1]), teach(*given, key=key)))
    readers.learn(ReferenceFaces(pictures=(blue, green)))
    assert (known(), taught) == (["blue-2", "green-3"], ["green-3"])
    readers.learn(ReferenceFaces())
    assert known() == []


def test_a_gold_index_is_in_doubt_until_the_box_has_shown_that_the_ground_counts():
    def gilded(label):
        face = number_card(label, "corners")
        for corner in (face[30:200, 30:170], face[-200:-30, -170:-30]):
            corner[corner.min(2) > 200] = INKS["yellow"][::-1]
        return small(face)

    ours = PrintReader(printing(WILD))
    card = ours.read_face(gilded("blue-3"))
    assert (card.label, card.sure) == ("blue-3", False)
    for label in ("red-1", "green-2"):
        ours.teach(label, gilded(label))
    assert ours.read_face(gilded("blue-3")).sure


def test_a_known_card_is_not_read_and_its_untaught_twin_is(readings):
    hat, cat = (worded_card(f"Har din magiker en {thing}?") for thing in ("hatt", "katt"))
    readers = kiosk_readers(MAGICIANS, hat=hat)
    assert [(card.label, card.sure) for card in readers.cards(on_the_table(hat))] == [("hat", True)]
    assert readings == []
    assert [(card.label, card.sure) for card in readers.cards(on_the_table(cat))] == [("cat", True)]


def test_a_face_with_only_a_title_is_read_twice_and_a_question_that_looks_like_it_still_is(readings):
    ours, back = PrintReader(printing(MAGICIANS)), worded_card("Frågekort")
    for slip in (0, 2, 1, 1):
        assert not ours.read_face(small(back[slip:, slip:])).is_face
    assert len(readings) == 2
    assert ours.read_face(small(worded_card("Har du bok?"))).label == "book"


@pytest.mark.parametrize(("odds", "shown", "sure"), [(0.6, 1, True), (0.96, 1, False), (0.1, 0.8, False)])
def test_a_print_is_not_sure_against_a_likely_face_or_with_words_covered(odds, shown, sure):
    corners = ((0, 0), (185, 0), (185, 285), (0, 285))
    seen = CardReading("hat", odds > 0.95, corners, small(worded_card("Har du en katt?")), shown=shown)
    [card] = PrintReader(printing(MAGICIANS)).read([replace(seen, candidates=(Candidate("hat", odds),))])
    assert (card.label, card.sure) == ("cat", sure)


def test_an_unsure_print_is_a_rival_of_the_taught_face_that_it_disputes():
    corners = ((0, 0), (185, 0), (185, 285), (0, 285))
    seen = CardReading("hat", False, corners, small(worded_card("Har du en katt?")), shown=0.8)
    [card] = PrintReader(printing(MAGICIANS)).read([replace(seen, candidates=(Candidate("hat", 0.9),))])
    assert not card.sure and [one.label for one in card.candidates] == ["hat", "cat"]


def test_a_card_that_negates_is_not_surely_its_taught_twin():
    seen = CardReading("hat", True, (), small(worded_card("Har du inte hatt?")), candidates=(Candidate("hat", 0.97),))
    [card] = PrintReader(printing(MAGICIANS)).read([seen])
    assert (card.sure, card.text) == (False, "Har du inte hatt?")


@pytest.mark.parametrize("is_taught", [True, False])
def test_a_magicians_name_goes_no_further_than_the_reader(is_taught):
    alba = worded_card("Svarta Katten")
    readers = kiosk_readers(MAGICIANS, ["m1"], **({"m1": alba} if is_taught else {}))
    [card] = readers.cards(on_the_table(alba))
    assert (card.label, card.text, card.candidates) == (BACK if is_taught else None, "", ())


@pytest.mark.parametrize("shape", [(1, 1, 3), (30, 24, 3), (24, 400, 3), (300, 200, 3)])
def test_noise_of_any_size_is_nothing(shape):
    card = PrintReader(printing(WILD)).read_face(default_rng(0).integers(0, 256, shape, np.uint8))
    assert (card.label, card.text) == (None, "")


def test_nothing_is_loaded_before_a_card_needs_it():
    program = """if True:
        import sys, numpy
        from companion.core.card_print import Printing
        from companion.core.reconciler import ReferenceFaces
        from companion.games.catalog import GAMES
        from companion.tracking.readers import Readers
        from companion.vision.printed import ocr
        readers = Readers(None)
        readers.learn(ReferenceFaces(printing=Printing(GAMES["magicians"].table.printing)))
        readers.cards(numpy.full((200, 500, 3), 128, numpy.uint8))
        print(ocr._network.cache_info().currsize)
        ocr.load()
        print(ocr._network.cache_info().currsize, "rapidocr" in sys.modules, "requests" in sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["0", "2", "False", "False"]


def cards_command(capsys, tmp_path, face, *options):
    cv2.imwrite(str(tmp_path / "card.png"), on_the_table(face))
    status = main(["cards", str(tmp_path / "card.png"), "--json", "--data", str(tmp_path / "data"), *options])
    out, err = capsys.readouterr()
    return [(card["label"], card["sure"], card["text"]) for card in json.loads(out)["cards"]] if out else (status, err)


def test_the_command_needs_no_box_and_stores_nothing(capsys, tmp_path):
    assert cards_command(capsys, tmp_path, number_card("red-5", "foot"), "--game", WILD) == [("red-5", True, "")]
    assert not (tmp_path / "data").exists()


def test_with_a_box_the_command_gives_taught_labels_their_words_and_a_magician_none(capsys, tmp_path):
    kitten, alba = worded_card("Har du en katt?"), worded_card("Alba den stora", trim=INKS["green"])
    store = Store(tmp_path / "data")
    store.boxes.save(Box("Ours", MAGICIANS), [("kitten", encode(small(kitten))), ("m1", encode(small(alba)))])
    store.close()
    options = ("--game", MAGICIANS, "--box", "Ours")
    assert cards_command(capsys, tmp_path, kitten, *options) == [("kitten", True, "Har du en katt?")]
    assert cards_command(capsys, tmp_path, alba, *options) == [("m1", True, "")]
    status, error = cards_command(capsys, tmp_path, alba, "--game", WILD, "--box", "Ours")
    assert status == 1 and "another game" in error


@pytest.mark.parametrize(("options", "cause"), [((), "--box, --game"), (("--game", "chess"), "not a game")])
def test_a_wrong_call_names_its_cause(capsys, tmp_path, options, cause):
    status, error = cards_command(capsys, tmp_path, worded_card(""), *options)
    assert status == 2 and cause in error
