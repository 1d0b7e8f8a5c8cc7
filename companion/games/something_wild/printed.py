"""What the print of a card means: a colour and a number, or a power and its likeliest effect."""

import re

from companion.core.box import Box
from companion.core.card_print import Hue, Meaning, Print, PrintSpec, folded
from companion.core.serialization import from_plain
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import Card, Colour, is_card
from companion.games.something_wild.rules.places import WAYS, Side, Way
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards

# Degrees of hue. What people call by these names, widely taken, since we have seen no real set's inks.
HUES: dict[str, Hue] = {
    Colour.GREEN.value: Hue(122, 25),
    Colour.BLUE.value: Hue(210, 14),
    Colour.PURPLE.value: Hue(280, 17),
    Colour.RED.value: Hue(357, 12),
    Colour.YELLOW.value: Hue(49, 9),
}
_LEGIBLE = 0.5  # Odds of a word. Less is most often a part of the illustration.
_SENTENCE = 3  # Words: a verb with its subject and object.

# Patterns over folded words, in English, Swedish and Norwegian.
_COLOURS = {
    Colour.GREEN: "greens?|gron(?:t|a|n|ne)?",
    Colour.BLUE: "blues?|bla(?:tt|a|e)?",
    Colour.PURPLE: "purples?|lill?a",
    Colour.RED: "reds?|rod[aet]?|rott",
    Colour.YELLOW: "yellows?|gul[aet]?",
}
_NUMBERS = (
    "ones|ett(?:a|or)(?:n|na)?|enere?",
    "twos|tva(?:a|or)(?:n|na)?|toere?",
    "threes?|tre(?:a|or)(?:n|na)?|treere?",
    "fours?|fyr(?:a|or)(?:n|na)?|firere?",
    "fives?|femm(?:a|or)(?:n|na)?|femmere?",
    "six(?:es)?|sex(?:a|or)(?:n|na)?|seksere?",
    "sevens?|sju(?:a|or)(?:n|na)?|(?:sju|syv)ere?",
    "eights?|att(?:a|or)(?:n|na)?|attere?",
    "nines?|ni(?:a|or)(?:n|na)?|niere?",
)
_CARD = r"cards?|kort\w*"
_ANY = r"any|another|different|valfri\w*|vilke[nt]|valgfri\w*|hvilke[nt]|annan|annat|annen|annet"
_NUMBER, _COLOUR = r"numbers?|value|nummer|siffra|tal|tall|valor|verdi", r"colou?rs?|farg\w*"
_WILD = r"wilds?|jokers?|jokrar|jokere|vil[dt]a?"
_SWAP = r"swap|trade|exchange|switch|byt[ae]?|bytte?"
_PLAY = r"play|place|lay|put|spela|spille?|lagga?|legge?"
_MORE = r"extra|another|additional|second|more|two|2|twice|again|till|ytterligare|ekstra|til|tva|to"
_TAKE = r"take|steal|ta|tag|stjal|stjel"
_GIVE = r"give|pass(?:es)?|ge|ger|gi|gir|skickar?|sender?"
_DISCARD = r"discard|remove|slang|slanga|kasta?|kaste"
_DISCARDS = r"discard pile|discards|discarded|slanghog\w*|kasthog\w*|kastebunk\w*"
_OPPONENT = r"opponents?|(?:another|other|any) players?|mot(?:spel|spill|stand)\w*|anna[nt] spelar\w*|annen spiller\w*"
_HAND = r"hands?|hand[ae]n?|hander"
_EVERYONE = r"everyone|each player|alla|alle"
_INSTEAD = r"instead|before|i ?stallet|i ?stedet|innan"  # Such a card is the turn's usual one.
_UNSEEN = rf"draw|deck|look|peek|shuffle|dra|trekk|titta|blanda|stokk|draghog\w*|{_EVERYONE}"
_FACE_UP = r"face ?up|in front|in play|table|framfor|foran|bordet|uppvan[dt]|oppvendt"
_DRAW = r"draws?|deck|top card|dra|drag|trekk\w*|draghog\w*|\w*lek(?:en)?|\w*stokken|bunken|hogen|overst[ae]"
_PLAY_IT = r"play|spela|spille?"  # Unlike "put", these can only mean face up.
_LAY = rf"{_PLAY}|add|turn|flip|reveal|placera|plasser|vand|snu"
_YOURS = r"your (?:\w+ )?(?:row|cards|area)|din rad|dina kort|raden din|kortene dine|dine kort"
_PUT_AWAY = rf"back|bottom|under\w*|tillbaka|tilbake|nederst|(?:in|into|to|i|pa|till|til) (?:your |din )?(?:{_HAND})"
_SCORE = r"scores?|scoring|sets?|runs?|poang|poeng|stege|triss"
_TITLE = r"\w*thing|wild|(?:card|kort) ?(?:game|spel|spill)\w*|all rights \w+"  # The name may be partly misread.
_OF_A_POWER = (
    *(_CARD, _ANY, _NUMBER, _COLOUR, _WILD, _SWAP, _PLAY, _TAKE, _GIVE, _DISCARD, _OPPONENT, _HAND, _UNSEEN, _SCORE),
    *("may|can|counts?|is|are|far|kan|raknas|teller|ar|er", "extra|ekstra"),
)


def meaning(read: Print) -> Meaning:
    """A power card has no label, though it may name a number."""
    index, colour, text = read.index, read.colour, _plain(read.text)
    if index is None or colour is None or _is_a_power(text) or index.value == "0":
        return Meaning()
    in_a_sentence = re.search(rf"\w\w {index.value} \w\w", text) is not None
    others = [f"{colour.value}-{digit}" for digit in index.others if digit != "0"]
    recoloured = [f"{name}-{index.value}" for name in colour.others]
    others = [*recoloured, *others] if index.sure else [*others, *recoloured]
    sure = index.sure and colour.sure and not in_a_sentence and not _has(f"{_WILD}|power|kraft", text)
    return Meaning(f"{colour.value}-{index.value}", sure, tuple(others))


def _is_a_power(text: str) -> bool:
    return sum(_has(pattern, text) for pattern in _OF_A_POWER) > 1


def _has_no_index(read: Print) -> bool:
    return _is_a_power(_plain(read.text))


def _is_face(read: Print) -> bool:
    """A sure digit on a colour, or a power's sentence. A back has at most a logo, a title and the maker's line."""
    if read.index and read.index.sure and meaning(read).label:
        return True
    text = _plain(_spelling(read))
    return _is_a_power(re.sub(_TITLE, "", text)) or (_has(_WILD, text) and _named(text) is not None)


def likeliest_effect(words: str) -> Effect | None:
    """What a power card with these words most likely does. The table is always asked."""
    text = _plain(words)
    if not any(_has(pattern, text) for pattern in _OF_A_POWER) and len(re.findall(r"[a-z]{2,}", text)) < _SENTENCE:
        return None  # A logo or a heading.
    if freed := _freeing(text, words):
        return freed
    if _has(_SCORE, text):
        return Effect(PowerKind.MANUAL, text=words)
    if _has(_SWAP, text):
        if not _has(f"{_HAND}|{_UNSEEN}|{_DISCARDS}", text):
            return Effect(PowerKind.SWAP, text=words)
        if _has(_FACE_UP, text):
            return Effect(PowerKind.MANUAL, text=words, scores=False)
        return Effect(PowerKind.HIDDEN, text=words)
    way = _way(text)
    if _plays_a_drawn_card(text) or (way is None and _plays_another(text)):
        return Effect(PowerKind.EXTRA_PLAY, text=words)
    if way is not None and {*way} & {Side.OWN, Side.OPPONENT}:
        return Effect(PowerKind.MOVE, text=words, source=way.source, to=way.to)
    if way is not None or _has(f"{_HAND}|{_UNSEEN}", text):
        return Effect(PowerKind.HIDDEN, text=words)
    return Effect(PowerKind.MANUAL, text=words, scores=False)


def _plays_a_drawn_card(text: str) -> bool:
    """Whether a card goes from the draw pile to the player's own row."""
    is_laid = _has(_PLAY_IT, text) or (_has(_LAY, text) and _has(f"{_FACE_UP}|{_YOURS}", text))
    is_a_discard = _has(rf"(?:from|of|fran|fra|ur|av|i) (?:the )?(?:{_DISCARDS})", text)
    return _has(_DRAW, text) and is_laid and not is_a_discard and not _has(f"{_OPPONENT}|{_EVERYONE}|{_INSTEAD}", text)


def _plays_another(text: str) -> bool:
    return _has(_MORE, text) and (_has(_PLAY_IT, text) or (_has(_PLAY, text) and not _has(_PUT_AWAY, text)))


def _freeing(text: str, words: str) -> Effect | None:
    """A power that lets the cards that it names count as others."""
    after_any = "".join(re.findall(rf"\b(?:{_ANY})\b(?=((?: \w+){{1,4}}))", re.sub(r"number \d", "", text)))
    frees = _has(_NUMBER, after_any), _has(_COLOUR, after_any)
    if not any(frees) and not _has(_WILD, text):
        return None
    if (named := _named(text)) is None:
        return Effect(PowerKind.MANUAL, text=words)
    kind = PowerKind.WILD if frees[0] == frees[1] else PowerKind.ANY_NUMBER if frees[0] else PowerKind.ANY_COLOUR
    return Effect(kind, named, words)


def _named(text: str) -> NamedCards | None:
    numbers = (at for at, name in enumerate(_NUMBERS, 1) if _has(f"{at}(?:s|or|er|ere)?|{name}", text))
    number, colour = next(numbers, None), next((one for one, name in _COLOURS.items() if _has(name, text)), None)
    return NamedCards(number, colour) if number or colour else None


def _way(text: str) -> Way | None:
    """From where to where the words move one card."""
    theirs, in_hand = _has(_OPPONENT, text), _has(_HAND, text)
    from_hand = in_hand and _has(
        rf"(?:from|fran|fra|ur)(?: \w+){{1,3}}? ?(?:{_HAND})|(?:fran|fra|ur) (?:{_HAND})", text
    )
    if _has(_DISCARDS, text) and _has(f"{_TAKE}|{_PLAY}|draw|dra|trekk", text):
        way = Way(Side.DISCARD, Side.OWN if _has(_PLAY, text) or not in_hand else Side.HAND)
    elif _has(_DISCARD, text):
        way = Way(Side.HAND if from_hand else Side.OPPONENT if theirs else Side.OWN, Side.DISCARD)
    elif _has(_GIVE, text):
        is_unseen = in_hand or (_has(_UNSEEN, text) and not _has(_FACE_UP, text))
        way = Way(Side.HAND, Side.HAND) if is_unseen else Way(Side.OWN, Side.OPPONENT)
    elif _has(f"{_TAKE}|return", text) and (theirs or in_hand):
        source = Side.HAND if from_hand else Side.OPPONENT if theirs else Side.OWN
        way = Way(source, Side.HAND if in_hand and not _has(_PLAY, text) else Side.OWN)
    else:
        return None
    return way if way in WAYS else None


def _plain(words: str) -> str:
    """Folded, without punctuation, and without the game's own name, which may be on any card."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’:]|something wild", "", folded(words))))


def _has(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", text) is not None


def _spelling(read: Print) -> str:
    words = [word.text for word in read.words if word.probability > _LEGIBLE]
    return " ".join(words) if any(re.search(r"[^\W\d]{2}", word) for word in words) else ""


def _colour_of(box: Box, label: str) -> str | None:
    if is_card(label):
        return Card(label).colour.value
    contents: Contents = from_plain(box.contents, Contents)
    return contents.powers[label].colour.value if label in contents.powers else None


PRINTING = PrintSpec(meaning, _spelling, HUES, _colour_of, has_no_index=_has_no_index, is_face=_is_face)
