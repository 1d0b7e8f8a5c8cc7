import pytest

from companion.core.card_print import Print, Word
from companion.games.magicians.printed import PRINTING, meaning, spelling
from tests.support.printed_cards import TAKES, THINGS, WORDINGS


def printed(text, **odds):
    return Print(tuple(Word(word, odds.get(word.strip("?"), 1)) for word in text.split()))


@pytest.mark.parametrize("capitals", [False, True])
def test_every_attribute_is_sure_in_every_wording(capitals):
    cards = [(label, form.format(THINGS[label][language])) for label in THINGS for language, form in WORDINGS]
    for label, text in [*cards, *(("take", text) for text in TAKES)]:
        assert meaning(printed(text.upper() if capitals else text))[:2] == (label, True), text


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Har din magiker har?", "hair"),
        ("Hår din magiker hatt?", "hat"),
        ("Har din magiker rött här?", "hair:red"),
        ("Är magikerns hår rött?", "hair:red"),
        ("Har den här magikern en bok?", "book"),
        ("Är hatten blå?", "hat:blue"),
        ("Har du enhatt?", "hat"),
        ("Har du en troll- stav?", "wand"),
        ("Har du en trollkarlshatt?", "hat"),
        ("Katt? Ja eller nej", "cat"),
        ("Is your wizard holding a book? Yes or no", "book"),
        ("Har magikern på ditt kort en hatt?", "hat"),
        ("Har din magiker en katt med sig?", "cat"),
        ("Dra ett kort från en motspelare", "take"),
        ("STRUMPOR?", "socks"),
        ("HAR DIN MAGIKER STRUMPOR", "socks"),
        ("Fråga om magikern har hatt", "hat"),
        ("Är din magiker rödhårig?", "hair:red"),
        ("ÄR DIN MAGIKER SVARTHÅRIG?", "hair:black"),
        ("Är din magiker grå- hårig?", "hair:grey"),
        ("Har din magiker brun hårfärg?", "hair:brown"),
        ("Är din magiker glasögonprydd?", "glasses"),
        ("Är din magiker grönskodd?", "shoes:green"),
        ("Er magikeren din rødhåret?", "hair:red"),
        ("Er magikeren din hvithåra?", "hair:white"),
        ("Er magikeren katteeier?", "cat"),
        ("Er du blåkappet?", "cape:blue"),
        ("Is your wizard green-shod?", "shoes:green"),
        ("Is your wizard red-haired?", "hair:red"),
        ("Is your wizard a redhead?", "hair:red"),
        ("Is your wizard red-headed?", "hair:red"),
        ("Is your wizard blue-hatted?", "hat:blue"),
        ("Is your wizard bespectacled?", "glasses"),
    ],
)
def test_sure_despite_small_misreadings_and_other_turns_of_phrase(text, label):
    assert meaning(printed(text))[:2] == (label, True)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Har din magiker en randig hatt?", "hat"),
        ("Har din magiker en zebramönstrad hatt?", "hat"),
        ("Har du kort hår?", "hair"),
        ("Har du den här hatten?", "hat"),
        ("Har du hatt och skägg?", "hat"),
        ("Har du en hatt med fjäder?", "hat"),
        ("Har din magiker ljusblå hatt?", "hat:blue"),
        ("Har din magiker glasogan?", "glasses"),
        ("Har din magiker inle hatt?", "hat"),
        ("Ta två kort", "take"),
        ("Är din magiker långhårig?", "hair"),
        ("Er magikeren din mørkhåret?", "hair"),
        ("Is your wizard curly-haired?", "hair"),
        ("Vilken hårfärg har din magiker?", "hair"),
    ],
)
def test_a_card_that_may_ask_for_more_is_a_guess(text, label):
    assert meaning(printed(text))[:2] == (label, False)


@pytest.mark.parametrize(
    "text",
    [
        "Har din magiker inte hatt?",
        "Er magikeren uten briller?",
        "Doesn’t your magician have a hat?",
        "Har din magiker hatt och hår?",
        "Har du en stjärna på hatten?",
        "Is the hat blue or red?",
        "Har du en skatt?",
        "Är din magiker hattlös?",
        "Er magikeren hårløs?",
        "Is your wizard hatless?",
        "Är din magiker inte rödhårig?",
        "Dra ett nytt kort",
        "Har din magiker skägg?",
        "",
    ],
)
def test_a_card_that_negates_or_names_two_things_or_none_has_no_label(text):
    assert meaning(printed(text)).label is None


def test_one_unclear_letter_in_the_attribute_is_a_doubt():
    assert meaning(printed("Har du en katt?", katt=0.7))[:2] == ("cat", False)


def test_known_words_are_shown_with_their_right_accents():
    assert spelling(printed("FRÄGA: Har du en blä hatt här?")) == "FRÅGA: Har du en blå hatt här?"
    assert spelling(printed("Är du rödhärig?")) == "Är du rödhårig?"


@pytest.mark.parametrize(
    "name",
    [
        *("Alba", "Hatt-Harry", "Svarta Katten", "DEN SVARTA KATTEN", "Stjärna", "Black Cat", "The Cat in the Hat"),
        *("Rødhåret", "Alba Röda Hår", "Hår av Guld", "Magikerkort Svarta Katten", "Svarta Katten ?"),
        "Alba har en katt",
    ],
)
def test_a_name_has_no_label_and_is_not_public(name):
    assert (meaning(printed(name)).label, PRINTING.is_public(printed(name))) == (None, False)


@pytest.mark.parametrize("text", ["Skägg?", "Har du skägg", "Visa ett kort"])
def test_any_question_or_order_is_public(text):
    assert PRINTING.is_public(printed(text))


def test_a_question_is_a_face_and_a_title_is_not():
    faces = ("Hatt?", "Har du skägg?", "Ta ett kort", "Står magikern bredvid en gammal uggla?")
    backs = ("", "?", "Frågekort", "Vem är magikern?", "Svarta Katten")
    assert [text for text in (*faces, *backs) if PRINTING.is_face(printed(text))] == list(faces)
