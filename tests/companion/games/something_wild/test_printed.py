import pytest

from companion.core.card_print import LabelGuess, Print, Word
from companion.core.serialization import to_plain
from companion.games.something_wild.printed import PRINTING, likeliest_effect, meaning


def red_six(text):
    return meaning(Print(tuple(map(Word, text.split())), LabelGuess("6", True), LabelGuess("red", True)))[:2]


@pytest.mark.parametrize("text", ["", "Captain Bo", "Something Wild! All rights reserved"])
def test_a_name_or_a_logo_leaves_a_card_sure(text):
    assert red_six(text) == ("red-6", True)


@pytest.mark.parametrize("text", ["Any 6 can be any number", "6 is wild", "Alla 6 räknas som valfri färg"])
def test_a_power_that_names_a_number_is_no_character_card(text):
    assert red_six(text) == (None, False)


def test_a_number_in_a_sentence_of_another_language_is_not_sure():
    assert red_six("Toute carte 6 est libre") == ("red-6", False)


@pytest.mark.parametrize(
    ("words", "effect"),
    [
        ("Any 6 can be played as any number", {"kind": "any-number", "cards": {"number": 6}}),
        ("Alla sexor räknas som valfri siffra", {"kind": "any-number", "cards": {"number": 6}}),
        ("Your yellow cards can be any color", {"kind": "any-colour", "cards": {"colour": "yellow"}}),
        ("3s are wild", {"kind": "wild", "cards": {"number": 3}}),
        ("You may play two cards this turn", {"kind": "extra-play"}),
        ("Spill et kort til", {"kind": "extra-play"}),
        ("Draw the top card of the deck and put it in front of you", {"kind": "extra-play"}),
        ("Play the top card of the draw pile", {"kind": "extra-play"}),
        ("Flip the top card of the deck and add it to your cards", {"kind": "extra-play"}),
        ("Take the top card from the deck and place it face up", {"kind": "extra-play"}),
        ("Draw two cards. Play one and discard the other", {"kind": "extra-play"}),
        ("Dra översta kortet i högen och lägg det framför dig", {"kind": "extra-play"}),
        ("Ta det översta kortet från leken och spela det", {"kind": "extra-play"}),
        ("Trekk det øverste kortet i bunken og legg det foran deg", {"kind": "extra-play"}),
        ("Draw another card and put it in your hand", {"kind": "hidden"}),
        ("Look at the top two cards of the deck and put them back", {"kind": "hidden"}),
        ("Dra två kort och lägg ett underst i högen", {"kind": "hidden"}),
        ("Spela det översta kortet i slänghögen", {"kind": "move", "from": "discard", "to": "own"}),
        ("Byt ett kort med en motspelare", {"kind": "swap"}),
        ("Take a face-up card from another player", {"kind": "move", "from": "opponent", "to": "own"}),
        ("Play the top card of the discard pile", {"kind": "move", "from": "discard", "to": "own"}),
        ("Return one of your cards to your hand", {"kind": "move", "from": "own", "to": "hand"}),
        ("Everyone passes a card to the left", {"kind": "hidden"}),
        ("Take a random card from another player’s hand", {"kind": "hidden"}),
        ("Score a run with any colors", {"kind": "manual"}),
        ("Do a little dance", {"kind": "manual", "scores": False}),
    ],
)
def test_the_likeliest_effect_keeps_the_cards_words(words, effect):
    assert to_plain(likeliest_effect(words)) == {**effect, "text": words}


def test_a_number_or_a_power_is_a_face_and_a_logo_is_not():
    faces = ("Any 6 can be any number", "3s are wild", "Draw a card", "Spill et kort til")
    backs = ("", "Something Wild!", "SOMETHlNG WILD card game", "Power card", "Wild! All rights are reserved")
    found = [text for text in (*faces, *backs) if PRINTING.is_face(Print(tuple(map(Word, text.split()))))]
    assert found == list(faces)
    red = LabelGuess("red", True)
    numbers = (
        (LabelGuess("4", True), red),
        (LabelGuess("1", False), red),
        (LabelGuess("0", True), red),
        (LabelGuess("4", True), None),
    )
    assert [PRINTING.is_face(Print((), *read)) for read in numbers] == [True, False, False, False]


def test_a_logo_suggests_no_effect():
    assert likeliest_effect("Something Wild!") is None
