from itertools import combinations

import msgspec
import numpy as np
import pytest
from PIL import Image

from calibration.demo_cards import card_face, card_labels
from companion.art.palette import PALETTE
from companion.core.box import Box
from companion.games.magicians.demo import contents as magicians
from companion.games.magicians.rules.box import Contents, Magician, Question
from companion.games.something_wild.art.effects import effect_picture
from companion.games.something_wild.demo import sets as wild
from companion.games.something_wild.rules.cards import DECK, NUMBERS, Colour
from companion.games.something_wild.rules.places import WAYS
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards

FOREST = wild.BOXES[0]
POWERS = [f"power-{number}" for number in range(1, 11)]


def least_change(pictures):
    """The share of pixels in which the two most alike pictures clearly differ."""
    arrays = [np.array(picture).astype(np.int16) for picture in pictures]
    return min((abs(one - other).max(axis=2) > 40).mean() for one, other in combinations(arrays, 2))


def test_the_camera_is_taught_neither_backs_nor_magicians():
    assert card_labels(FOREST) == [*DECK, *POWERS]
    assert card_labels(magicians.BOXES[0]) == list(magicians.CONTENTS.questions)
    assert card_labels(Box("new")) == []


def test_a_card_has_round_corners_a_white_border_and_its_colour():
    card = card_face(FOREST, "red-5", 176)
    assert card.size == (126, 176)
    assert card.getpixel((0, 0))[3] == 0
    assert card.getpixel((2, 88)) == (255, 255, 255, 255)
    assert max(card.getcolors(126 * 176))[1] == (*PALETTE["red"], 255)


@pytest.mark.parametrize("box", [*wild.BOXES, *magicians.BOXES], ids=lambda box: box.name)
def test_every_card_in_a_demo_box_is_different(box):
    secret = list(box.contents.get("magicians", ()))
    assert least_change(card_face(box, label, 66) for label in [*card_labels(box), *secret, "back"]) > 0.05


def test_all_thirty_powers_are_different():
    assert least_change(card_face(box, label, 66) for box in wild.BOXES for label in POWERS) > 0.05


def test_a_six_upside_down_is_no_nine_even_by_its_corner():
    six, nine = (card_face(FOREST, label, 176).crop((6, 6, 42, 55)) for label in ("red-6", "red-9"))
    assert least_change([six.rotate(180), nine]) > 0.15


def test_each_box_has_art_of_its_own_that_is_the_same_every_time():
    boxes = [*wild.BOXES, *(Box(name, FOREST.game, FOREST.contents) for name in ("Farmors låda", "attic"))]
    assert least_change(card_face(box, "blue-3", 88) for box in boxes) > 0.05
    assert card_face(boxes[-1], "blue-3", 88) == card_face(boxes[-1], "blue-3", 88)


def test_only_the_cards_that_take_the_figure_show_it():
    marked = msgspec.structs.replace(FOREST, contents={**FOREST.contents, "figure_numbers": [1]})
    assert card_face(marked, "red-1", 88) != card_face(FOREST, "red-1", 88)
    assert card_face(marked, "red-2", 88) == card_face(FOREST, "red-2", 88)


def test_questions_in_an_owners_words_or_in_none_are_drawn():
    questions = {"a": Question(("m1",)), "b": Question(("m2",), "långt\nskägg " * 40), "c": Question()}
    contents = Contents({"m1": Magician(), "m2": Magician("Åsa", ("cat",))}, questions)
    box = Box("attic", "magicians", msgspec.to_builtins(contents))
    assert least_change(card_face(box, label, 88) for label in ("a", "b", "c", "m1", "m2")) > 0.05


def test_a_card_that_is_not_in_the_box_is_a_key_error():
    with pytest.raises(KeyError):
        card_face(FOREST, "power-11", 88)


def test_every_effect_has_its_own_picture_even_when_small():
    named = [
        *(NamedCards(number) for number in NUMBERS),
        *(NamedCards(colour=colour) for colour in Colour),
        NamedCards(3, Colour.RED),
    ]
    effects = [Effect(kind, cards) for kind in PowerKind if kind.does.names_cards for cards in named]
    effects += [Effect(kind) for kind in (PowerKind.EXTRA_PLAY, PowerKind.SWAP, PowerKind.HIDDEN, PowerKind.MANUAL)]
    effects += [Effect(PowerKind.MANUAL, scores=False)]
    effects += [Effect(PowerKind.MOVE, source=way.source, to=way.to) for way in WAYS]
    pictures = [effect_picture(effect, 40, 40) for effect in effects]
    in_grey = [Image.alpha_composite(Image.new("RGBA", (40, 40), "white"), one).convert("L") for one in pictures]
    assert least_change(picture.convert("RGB") for picture in in_grey) > 0.005


@pytest.mark.parametrize("named", Colour)
def test_an_effect_shows_the_colour_that_it_names_and_no_other(named):
    picture = effect_picture(Effect(PowerKind.ANY_NUMBER, NamedCards(colour=named)), 100, 100)
    paints = {pixel for _count, pixel in picture.getcolors(10_000)}
    assert [colour for colour in Colour if (*PALETTE[colour], 255) in paints] == [named]


def test_an_effect_is_centred_in_a_wide_picture():
    picture = effect_picture(Effect(PowerKind.SWAP), 140, 60)
    left, _, right, _ = picture.getbbox()
    assert picture.size == (140, 60)
    assert abs(left - (140 - right)) <= 2
