from functools import cache

import cv2
import numpy as np
import pytest
from numpy.random import default_rng
from PIL import Image, ImageDraw, ImageFont

from calibration.demo_cards import card_face
from companion.demo_table.dice import draw_die
from companion.games.something_wild.demo.sets import BOXES
from companion.vision.cards import CardReader
from companion.vision.cards.outlines import lone_card
from companion.vision.pictures import decode, encode
from tests.support.question_cards import WORDS, height_for_letters, question_card
from tests.support.views import GROUNDS, Laid, roughened, table_view, view

FOREST, SEA, _ = BOXES
LABELS = ("red-6", "red-9", "blue-6", "purple-6", "green-2", "yellow-2", "power-1", "power-4")
TWINS = WORDS[:16]
LEGIBLE = height_for_letters(10)


@cache
def face(label, box=0):
    drawn = np.asarray(card_face(BOXES[box], label, 300))
    return np.where(drawn[..., 3:] > 127, drawn[..., 2::-1], 255)


def reader_of(faces):
    reader = CardReader()
    for label, picture in faces.items():
        reader.teach(label, picture)
    return reader


@pytest.fixture(scope="module")
def reader():
    return reader_of({label: decode(encode(face(label))) for label in LABELS})


def photo(cards, ground="felt", size=(640, 400)):
    return table_view(cards, size, ground, default_rng(3))


def sure_labels(readings):
    return sorted(reading.label for reading in readings if reading.sure)


def word_alone(word, size):
    card = Image.new("RGB", size, (250, 250, 240))
    ImageDraw.Draw(card).text(
        (size[0] / 2, size[1] / 2), f"Has it a {word}?", "black", ImageFont.load_default(30), "mm"
    )
    return np.asarray(card)


@pytest.mark.parametrize("height", [120, 200, 520])
def test_a_card_is_read_at_any_turn_size_and_light(reader, height):
    rng = default_rng(height)
    for label in LABELS[:: 1 + height // 200]:
        assert [(card.label, card.sure) for card in reader.read(view(face(label), height, rng))] == [(label, True)]


def test_a_reading_has_the_cards_corners_and_its_face_upright(reader):
    card = Laid(face("red-9"), (300, 200), 200, turn=200)
    (reading,) = reader.read(photo([card]))
    assert np.abs(reading.corners - card.corners()).max() < 3
    assert reader.read_face(reading.face).corners[0] == pytest.approx((0, 0), abs=3)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize(
    ("step", "sleeve"), [(122, False), (98, False), (135, True)], ids=["touch", "overlap", "sleeve"]
)
def test_every_card_of_a_row_is_read(reader, ground, step, sleeve):
    row = [Laid(face(label), (130 + step * i, 200), 170, 180 * i, sleeve=sleeve) for i, label in enumerate(LABELS[:4])]
    readings = reader.read(photo(row, ground))
    assert (sure_labels(readings), len(readings)) == (sorted(LABELS[:4]), 4)


def test_a_card_is_read_on_a_checked_cloth_and_when_the_picture_cuts_it(reader):
    y, x = np.mgrid[:400, :640] // 40 % 2
    cloth = np.dstack([230 - 80 * (x + y)] * 2 + [np.full_like(x, 230)]).astype(np.uint8)
    cloth[90:290, 250:393] = cv2.resize(face("green-2"), (143, 200), interpolation=cv2.INTER_AREA)
    assert sure_labels(reader.read(cloth)) == ["green-2"]
    assert sure_labels(reader.read(photo([Laid(face("green-2"), (300, 72), 200)]))) == ["green-2"]


@pytest.mark.parametrize("label", ["back", "red-5", "green-6", "blue-2", "power-2", "power-9"])
def test_an_untaught_card_is_seen_but_never_sure(reader, label):
    assert [card.sure for card in reader.read(view(face(label), 180, default_rng(5)))] == [False]


def test_a_hand_is_no_card_and_a_card_under_it_is_not_sure(reader):
    for cards in ([], [Laid(face("red-6"), (320, 200), 200)]):
        picture = photo(cards, "wood")
        cv2.ellipse(picture, (320, 290), (70, 90), 0, 0, 360, (120, 150, 210), -1)
        for finger in range(4):
            cv2.line(picture, (275 + 30 * finger, 260), (260 + 40 * finger, 130), (120, 150, 210), 24)
        readings = reader.read(picture)
        assert not sure_labels(readings) and len(readings) <= len(cards)


def test_candidates_are_ranked_and_share_their_odds_with_a_card_that_was_not_taught(reader):
    known, untaught = (reader.read_face(face(label)).candidates for label in ("red-6", "green-6"))
    assert (known[0].label, known[0].odds > 0.95) == ("red-6", True)
    assert [one.odds for one in untaught] == sorted((one.odds for one in untaught), reverse=True)
    assert untaught and sum(one.odds for one in untaught) < 0.2
    twice = reader_of({"one": face("red-6"), "other": face("red-6")}).read_face(face("red-6"))
    assert [one.odds for one in twice.candidates] == pytest.approx([0.5, 0.5], abs=0.03)


def test_a_reading_says_how_much_of_the_card_shows(reader):
    cards = [Laid(face("green-2"), (260, 200), 200, 10), Laid(face("red-6"), (370, 215), 200, -15)]
    shown = {card.label: card.shown for card in reader.read(photo(cards))}
    assert shown == pytest.approx({"green-2": 0.77, "red-6": 1}, abs=0.12)


@pytest.mark.parametrize("margin", [0.04, 0.09])
def test_a_face_that_was_taught_without_its_border_is_still_read(margin):
    down, across = (round(side * margin * share) for side, share in zip(face("red-6").shape, (0.75, 1), strict=False))
    reader = reader_of({label: face(label)[down:-down, across:-across] for label in LABELS})
    assert sure_labels(reader.read(photo([Laid(face("red-6"), (320, 200), 200, 30)]))) == ["red-6"]


@pytest.mark.parametrize("border", [-0.09, 0.09])
def test_a_face_that_is_cut_unlike_its_twins_is_not_lost_among_them(border):
    def recut(card):
        width = round(abs(border) * card.shape[1])
        return (
            cv2.copyMakeBorder(card, *[width] * 4, cv2.BORDER_REPLICATE)
            if border > 0
            else card[width:-width, width:-width]
        )

    rng = default_rng(12)
    reader = reader_of(
        {word: question_card(word) for word in WORDS[3:30]} | {word: recut(question_card(word)) for word in WORDS[:3]}
    )
    for word in WORDS[:3]:
        assert [card.label for card in reader.read(view(question_card(word), 1.2 * LEGIBLE, rng))] == [word]


def test_a_card_that_fills_the_picture_is_a_card_though_it_is_ruled_into_smaller_ones():
    card = np.full((880, 620, 3), 235, np.uint8)
    for row in range(12):
        card[40 + 68 * row : 108 + 68 * row] -= 35 * (row % 2)
        cv2.putText(card, f"Question {row}: who has the hat?", (30, 85 + 68 * row), 0, 1, (30, 30, 30), 2)
    (reading,) = CardReader().read(cv2.copyMakeBorder(card, *[30] * 4, cv2.BORDER_CONSTANT, value=(60, 90, 120)))
    assert cv2.contourArea(np.float32(reading.corners)) > 0.8 * 880 * 620


def test_a_card_that_lies_mostly_outside_the_picture_is_not_in_view(reader):
    cards = [Laid(face("red-9"), (300, 200), 200), Laid(face("blue-6"), (650, 200), 200)]
    assert [card.label for card in reader.read(photo(cards))] == ["red-9"]


def test_a_die_on_a_bare_table_is_no_card(reader):
    picture = photo([], "pale", (300, 420))
    draw_die(picture, (150, 210), 40, 5, default_rng(1))
    assert reader.read(picture) == []


def test_with_nothing_taught_every_card_is_unknown():
    (reading,) = CardReader().read(photo([Laid(face("red-6"), (320, 200), 200)]))
    assert (reading.label, reading.sure) == (None, False)
    assert reader_of({"new": reading.face}).read_face(face("red-6")).sure


def test_cards_that_differ_by_one_letter_are_told_apart():
    rng, reader = default_rng(7), reader_of({word: question_card(word) for word in TWINS})
    for word in TWINS:
        assert sure_labels(reader.read(view(question_card(word), LEGIBLE, rng))) == [word]


@pytest.mark.parametrize("letters", [10, 5.5])
def test_an_untaught_word_is_never_sure(letters):
    rng, reader = default_rng(8), reader_of({word: question_card(word) for word in TWINS[::2]})
    for word in TWINS[1::2]:
        assert not sure_labels(reader.read(view(question_card(word), height_for_letters(letters), rng)))


def test_the_first_question_card_taught_is_not_taken_for_the_others():
    rng = default_rng(11)
    reader = reader_of({"hat": lone_card(roughened(view(question_card("hat"), 270, rng), rng)).face})
    for word in TWINS[:8]:
        readings = reader.read(roughened(view(question_card(word), LEGIBLE, rng), rng))
        assert sure_labels(readings) == ["hat"] * (word == "hat")


def test_words_taught_from_rough_photos_are_read_from_others():
    rng = default_rng(9)
    reader = reader_of(
        {word: lone_card(roughened(view(question_card(word), 270, rng), rng)).face for word in TWINS[:6]}
    )
    for word in TWINS[:6]:
        assert sure_labels(reader.read(roughened(view(question_card(word), LEGIBLE, rng), rng))) == [word]


def test_a_question_card_with_its_word_covered_is_not_sure():
    reader = reader_of({"red-6": face("red-6"), **{word: question_card(word) for word in ("hat", "book", "wand")}})
    cards = [Laid(question_card("cat"), (320, 150), 240), Laid(face("red-6"), (320, 310), 220)]
    assert sure_labels(reader.read(photo(cards, size=(640, 480)))) == ["red-6"]


@pytest.mark.parametrize("size", [(300, 440), (440, 300), (360, 360)], ids=["upright", "sideways", "square"])
def test_plain_cards_with_a_few_words_alone_are_read(size):
    rng, reader = default_rng(10), reader_of({word: word_alone(word, size) for word in ("hat", "book", "dragon")})
    for word, wanted in (("hat", ["hat"]), ("dragon", ["dragon"]), ("cat", []), ("rabbit", [])):
        assert sure_labels(reader.read(view(word_alone(word, size), size[1] / 2, rng))) == wanted


def test_a_green_that_another_camera_shifts_is_still_that_green(reader):
    hsv = cv2.cvtColor(face("green-2"), cv2.COLOR_BGR2HSV)
    hsv[..., 0][(hsv[..., 0] > 55) & (hsv[..., 0] < 85)] -= 25
    reading = reader.read_face(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR))
    assert (reading.label, reading.sure) == ("green-2", True)


def test_one_label_in_two_boxes_is_no_doubt_and_the_box_is_named():
    reader = CardReader()
    reader.teach("red-6", face("red-6"), FOREST.name)
    reader.teach("red-6", face("red-6"), "a second copy")
    reader.teach("red-6", face("red-6", 1), SEA.name)
    assert reader.read_face(face("red-6")).sure
    reading = reader.read_face(face("red-6", 1))
    assert (reading.label, reading.sure, reading.box) == ("red-6", True, SEA.name)


def test_one_face_under_two_labels_is_unsure_and_both_are_lookalikes():
    reader = reader_of({"red-6": face("red-6"), "red-9": face("red-9"), "slip": face("red-6")[::-1, ::-1]})
    assert not reader.read_face(face("red-6")).sure
    assert sorted(reader.lookalikes(face("red-6"))) == ["red-6", "slip"]
    assert reader.lookalikes(face("blue-6")) == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 700), (700, 2), (30, 30), (120, 90)])
@pytest.mark.parametrize("most", [1, 256], ids=["black", "noise"])
def test_a_picture_of_nothing_is_no_card_and_does_no_harm_when_taught(reader, shape, most):
    nothing = default_rng(0).integers(0, most, (*shape, 3), np.uint8)
    assert reader.read(nothing) == []
    assert not reader.read_face(nothing).sure
    assert reader_of({"nothing": nothing, "red-6": face("red-6")}).read_face(face("red-6")).label == "red-6"
