"""What the words on a question card ask: an attribute, perhaps with a colour, or to take a card."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.core.box import Box
from companion.core.card_print import Meaning, Print, PrintSpec, Word, folded
from companion.core.serialization import from_plain
from companion.games.magicians import vocabulary
from companion.games.magicians.rules.box import Contents, Question

TAKE = "take"

# Odds of a word's least certain letter, chosen on rendered cards.
_CLEAR = 0.85  # For the words that give the label: "hatt" and "katt" differ by one letter.
_LEGIBLE = 0.6  # For any other, which might else be a colour or a negation.
_SENTENCE, _LONGEST_TITLE = 3, 4  # Words: a verb with its subject and object, and the most that we expect of a logo.
# Lengths in letters, chosen by the words of the vocabulary.
_STEM = 3  # The shortest word that names something, as "sko" and "blå" do. One so short ends many other words.
_MAY_LOSE_A_LETTER = 5  # A shorter word with a letter more or less is often another word.
_LONG = 6  # A word this long that is one letter off a known one is a misreading, however clear it looked.
# Likeness by difflib, from 0 to 1: just under what one misread letter leaves of a word of 3, of 4 and of 6 letters.
_NEAR_STEM, _NEAR_SHORT, _NEAR_LONG = 0.65, 0.75, 0.82


def _set(words: str) -> frozenset[str]:
    return frozenset(map(folded, words.split()))


_THINGS = {word: thing for thing, words in vocabulary.THINGS.items() for word in _set(words)}
_COLOURS = {word: colour for colour, words in vocabulary.COLOURS.items() for word in _set(words)}
_NEGATIONS, _QUALIFIERS, _PLAIN = map(_set, (vocabulary.NEGATIONS, vocabulary.QUALIFIERS, vocabulary.PLAIN))
_TAKING, _DRAWING, _CARDS = map(_set, (vocabulary.TAKING, vocabulary.DRAWING, vocabulary.CARDS))
_OPPONENTS, _VERBS = map(_set, (vocabulary.OPPONENTS, vocabulary.VERBS))
_BESIDE, _WITH = map(_set, (vocabulary.BESIDE, vocabulary.WITH))
_ADDRESSING, _ENDINGS = map(_set, (vocabulary.ADDRESSING, vocabulary.ENDINGS))
_IDIOMS = {folded(idiom): words for idiom, words in vocabulary.IDIOMS.items()}
_KNOWN = {*_THINGS, *_COLOURS, *_NEGATIONS, *_QUALIFIERS, *_PLAIN, *_TAKING, *_DRAWING, *_CARDS, *_OPPONENTS, *_BESIDE}
_SPELLINGS = {  # Those with an accent, which is what small print loses first.
    (folded(word), "ø" in word): word
    for words in (*vocabulary.THINGS.values(), *vocabulary.COLOURS.values(), vocabulary.PLAIN)
    for word in words.split()
    if not word.isascii()
}
_ARTICLES = _set("en ett et ei a an")
_POINTING = _set("den det de")  # With "här" after them, they mean "this".
_SUBJECT_OR_VERB = re.compile(r"\w{3,}en|\w{2,}(ern|ing)")  # As "häxmästaren" and "wearing": no adjective.
_BOTH_ANSWERS = re.compile(r"\b(yes|ja) (or |eller )?(no|nej|nei)\b|\bno \d+")


class _Token(NamedTuple):
    word: str  # Folded.
    probability: float
    has_accent: bool
    starts: bool  # It is the first of a sentence.
    ends: bool


class _Named(NamedTuple):
    value: str
    at: int
    sure: bool


def meaning(read: Print) -> Meaning:
    """A card that does not ask, or that negates, or names two things or none, has no label."""
    if not _is_question(read):
        return Meaning()
    tokens = _tokens(read.words)
    words = {token.word for token in tokens}
    things = list(_things(tokens))
    # A word that only resembles a colour is taken for one only beside the thing.
    beside = {thing.at + step for thing in things for step in (-1, 1)}
    colours = [one for one in _colours(tokens) if one.at in beside or tokens[one.at].word.endswith(tuple(_COLOURS))]
    if words & _NEGATIONS or len({one.value for one in things}) > 1 or len({one.value for one in colours}) > 1:
        return Meaning()
    strange = [token for token in tokens if token.word not in _KNOWN]
    sure = not any(
        token.probability < _LEGIBLE or _near(token.word, _NEGATIONS) for token in strange if len(token.word) > 1
    )
    counted = any(word.isdigit() and word != "1" for word in words)
    if words & _CARDS and (words & _TAKING or (words & _DRAWING and words & _OPPONENTS)):
        is_plain = not (counted or colours or words & _QUALIFIERS)
        return Meaning() if things else Meaning(TAKE, sure and is_plain and bool(words & (_TAKING | _OPPONENTS)))
    if not things:
        return Meaning()
    label = ":".join(named[0].value for named in (things, colours) if named)
    sure = sure and not words & _QUALIFIERS and any(thing.sure for thing in things)
    sure = (
        sure
        and all(colour.sure for colour in _colours(tokens))
        and all(_is_plain(tokens, thing.at) for thing in things)
    )
    return Meaning(label, sure)


def _tokens(words: Sequence[Word]) -> list[_Token]:
    tokens: list[_Token] = []
    for text, probability in _rejoined(words):
        plain = _IDIOMS.get(re.sub(r"\W", "", folded(text)), re.sub("['’]", "", text))
        parts = [part for word in re.findall(r"[^\W_]+", plain) for part in _parted(word)]
        for at, part in enumerate(parts):
            ends = at == len(parts) - 1 and text[-1] in "?!.:,"
            tokens.append(_Token(folded(part), probability, not part.isascii(), not tokens or tokens[-1].ends, ends))
    line = " ".join(token.word for token in tokens)
    for match in reversed(list(_BOTH_ANSWERS.finditer(line))):
        first = line.count(" ", 0, match.start())
        del tokens[first : first + match[0].count(" ") + 1]
    return tokens


def _rejoined(words: Sequence[Word]) -> list[Word]:
    """With the words that a line's end or a wide gap has parted made whole."""
    whole: list[Word] = []
    for word in words:
        if whole:
            last = whole[-1]
            joined = last.text.removesuffix("-") + word.text
            if re.search(r"\w-$", last.text) or folded(joined.rstrip("?!.")) in _THINGS:
                word = Word(joined, min(whole.pop().probability, word.probability))
        whole.append(word)
    return whole


def _parted(word: str) -> list[str]:
    """The parts of a compound such as "rödhårig", or of two known words that were read without their space."""
    plain = folded(word)
    if plain not in _KNOWN and len(plain) == len(word):
        for at in range(1, len(word) - 1):
            is_article = at > 1 or plain[0] == "a"
            parts = {plain[:at], plain[at:]}
            if is_article and parts <= _KNOWN and not parts.isdisjoint({*_THINGS, *_COLOURS, *_NEGATIONS, *_CARDS}):
                return [word[:at], word[at:]]
            if plain[:at] in _THINGS and not _ENDINGS.isdisjoint((plain[at:], plain[at:].removeprefix("e"))):
                return [word[:at], word[at:]]
    return [word]


def _things(tokens: list[_Token]) -> Iterator[_Named]:
    named = [_named(token, at, _THINGS) for at, token in enumerate(tokens) if token.word != "har"]
    exact = [one for one in named if one and tokens[one.at].word.endswith(tuple(_THINGS))]
    hair = list(_hair(tokens, bool(exact)))
    yield from [*exact, *hair] or filter(None, named)


def _hair(tokens: list[_Token], names_another: bool) -> Iterator[_Named]:
    """Har (has) and hår (hair) differ by a ring that may be lost or imagined, so the word's place counts too."""
    has_verb = False
    for at, token in enumerate(tokens):
        is_last = token.ends or at == len(tokens) - 1
        before = tokens[at - 1].word if at else ""
        if token.word != "har" or before in _POINTING:
            has_verb = False if token.ends else has_verb or token.word in _VERBS
        elif not is_last and not has_verb and (token.starts or not token.has_accent):
            has_verb = True
        elif token.has_accent or not names_another or not token.starts:
            is_object = has_verb and (is_last or before in _COLOURS)
            if token.has_accent or is_object or not names_another:
                yield _Named("hair", at, token.probability > _CLEAR and (token.has_accent or is_object))


def _colours(tokens: list[_Token]) -> Iterator[_Named]:
    for at, token in enumerate(tokens):
        is_little = token.word == "lilla" and at > 0 and tokens[at - 1].word in _POINTING  # As it is in Swedish.
        if colour := _named(token, at, _COLOURS):
            yield colour._replace(sure=colour.sure and not is_little)


def _named(token: _Token, at: int, names: dict[str, str]) -> _Named | None:
    """What the word names: as it stands, as the end of a compound, or with a letter misread."""
    word = token.word
    if word in names:
        return _Named(names[word], at, token.probability > _CLEAR)
    if word in _KNOWN:
        return None
    is_magic = word.startswith(vocabulary.MAGIC)
    for start in range(_STEM, len(word) - _STEM + 1):
        if word[start:] in names and (is_magic or len(word) - start > _STEM or token.has_accent):
            return _Named(names[word[start:]], at, token.probability > _CLEAR and is_magic)
    is_short = len(word) == _STEM and token.probability < _LEGIBLE and names is _THINGS
    may_be_misread = len(word) >= _LONG or token.probability < _CLEAR
    close = _near(word, names, _NEAR_STEM if is_short else _NEAR_SHORT) if may_be_misread else None
    return _Named(names[close], at, False) if close else None


def _near(word: str, words: frozenset[str] | dict[str, str], least: float = _NEAR_SHORT) -> str | None:
    """The word that this is with about one letter misread."""
    slack = int(len(word) >= _MAY_LOSE_A_LETTER)
    alike = sorted(one for one in words if len(one) >= _STEM and abs(len(one) - len(word)) <= slack)
    return next(iter(get_close_matches(word, alike, 1, least if len(word) < _LONG else _NEAR_LONG)), None)


def _is_plain(tokens: list[_Token], at: int) -> bool:
    """Whether nothing unknown stands right before the thing, as "striped" would, and nothing is added after it."""
    after = [] if tokens[at].ends else [token.word for token in tokens[at + 1 : at + 3]]
    if after and (after[0] in _BESIDE or (after[0] in _WITH and not {*after[1:]} <= _PLAIN - _ARTICLES)):
        return False
    while not tokens[at].starts and at > 0 and tokens[at - 1].word in _COLOURS:
        at -= 1
    if tokens[at].starts or at == 0:
        return True
    before = tokens[at - 1].word
    if at > 1 and before == "har" and tokens[at - 2].word in _POINTING:
        return False  # "This hat" is one in a picture.
    follows_article = at > 1 and tokens[at - 2].word in _ARTICLES
    return before in _PLAIN or (_SUBJECT_OR_VERB.fullmatch(before) is not None and not follows_article)


def spelling(read: Print) -> str:
    """The card's words, with the accents put right on those that are known."""

    def mended(word: str) -> str:
        known = None if word.isascii() else _SPELLINGS.get((folded(word), "ø" in word.lower()))
        if known is None or (known == "hår" and meaning(read).label not in _HAIR):
            return word
        return "".join(ours.upper() if theirs.isupper() else ours for theirs, ours in zip(word, known, strict=False))

    return re.sub(r"\w+", lambda word: "".join(map(mended, _parted(word[0]))), read.text)


_HAIR = {"hair", *(f"hair:{colour}" for colour in vocabulary.COLOURS)}


def label_of(question: Question) -> str | None:
    """The label that the print of such a card gives."""
    return TAKE if question.take else question.about


def _agrees(boxes: Sequence[Box], taught: str, printed: str) -> bool:
    questions = (from_plain(box.contents, Contents).questions.get(taught) for box in boxes)
    return printed in ([label_of(question) for question in questions if question] or [taught])


def _is_question(read: Print) -> bool:
    """Whether the words ask, or say what to do with a card.

    Only their form can tell, since a magician's secret name may hold any attribute: "Svarta Katten", "Star".
    """
    tokens = [token for token in _tokens(read.words) if token.word.isalpha()]
    words = {token.word for token in tokens}
    if any(re.search(r"[^\W\d]\W?\?", word.text) for word in read.words):
        return True
    if words & _CARDS and words & (_TAKING | _DRAWING | _ARTICLES | _ADDRESSING):
        return True
    verbs = [token for token in tokens if token.word in _VERBS]
    is_inverted = any(verb.starts and not (verb.word == "har" and verb.has_accent) for verb in verbs)
    return len(tokens) >= _SENTENCE and bool(verbs) and (is_inverted or "?" in read.text or bool(words & _ADDRESSING))


def _is_face(read: Print) -> bool:
    """A back may bear a title that asks, such as "Vem är magikern?", but not about an attribute."""
    legible = [token.word for token in _tokens(read.words) if token.probability > _LEGIBLE]
    says_more = len(legible) > _LONGEST_TITLE or not _ADDRESSING.isdisjoint(legible)
    return _is_question(read) and (says_more or meaning(read).label is not None)


PRINTING = PrintSpec(meaning, spelling, agrees=_agrees, is_public=_is_question, is_face=_is_face)
