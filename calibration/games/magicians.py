"""Teaching a box of the magician game."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from calibration.teaching.own_box import OwnBox, Progress
from companion.core.box import PORTRAIT
from companion.core.seats import Seat
from companion.games.magicians.art.cards import card_art
from companion.games.magicians.prompts.questions import is_same
from companion.games.magicians.rules.box import ATTRIBUTES, Contents, Magician, Question, Stone
from companion.games.magicians.rules.trays import MAGICIANS
from companion.games.magicians.ruleset import MAGICIANS as RULESET

LEAST_STONES, MOST_STONES = 8, 200


def attribute_of(about: str | None) -> str:
    return (about or "").partition(":")[0]


def tells_nothing(yes_for: Sequence[str]) -> bool:
    return len(yes_for) in (0, MAGICIANS)


class MagicianProgress(Progress, frozen=True):
    """What is begun, with the board's path while it is being told."""

    path: tuple[Stone, ...] | None = None
    starts: tuple[int, ...] = ()
    describing: bool = False  # The eight are new, and the owner has neither gone through who has what nor skipped it.


class MagicianBox(OwnBox[Contents]):
    """A box of the magician game: its eight magicians, its questions, its pawns and its path."""

    ruleset, stem, progress_kind = RULESET, "question", MagicianProgress
    card_art = staticmethod(card_art)
    progress: MagicianProgress

    @property
    def magicians(self) -> dict[str, Magician]:
        """All eight, also where nothing is known of them."""
        known = self.contents.magicians
        return known if len(known) == MAGICIANS else {f"m{n + 1}": Magician() for n in range(MAGICIANS)}

    @property
    def photographed(self) -> list[str]:
        return [key for key in self.magicians if self.pictures(PORTRAIT + key)]

    @property
    def attributes(self) -> list[str]:
        """The game's eleven, and any of the owner's own."""
        return list(dict.fromkeys((*ATTRIBUTES, *self.described)))

    @property
    def described(self) -> list[str]:
        """The attributes of which it is known who has them."""
        return [one.about for one in self.contents.topics.values() if one.about and ":" not in one.about]

    @property
    def untold(self) -> list[str]:
        described = self.described
        return [one for one in ATTRIBUTES if one not in described]

    def belongings(self, key: str) -> list[str]:
        """All that one magician has, each with its value if that is known."""
        values = {one: self.who_has(one).get(key) for one in self.attributes}
        return [f"{one}:{value}".removesuffix(":") for one, value in values.items() if value is not None]

    @property
    def twins(self) -> list[str]:
        """Two magicians who would give the same answer to every question that is known."""
        questions, alike = self.contents.topics.values(), dict[tuple[bool, ...], list[str]]()
        for key in self.magicians:
            alike.setdefault(tuple(key in one.yes_for for one in questions), []).append(key)
        return next((keys[:2] for keys in alike.values() if len(keys) > 1), [])

    def photograph(self, faces: Mapping[str, bytes]) -> None:
        """A magician's picture is also its portrait. The camera learns the card only so as to look away from it."""
        self._meet()
        self.change(magicians=self.magicians)
        super().photograph({**faces, **{PORTRAIT + key: faces[key] for key in self.magicians if key in faces}})

    def number_magicians(self) -> None:
        """They lie in a row on the table, and are known by their places in it."""
        self._meet()
        self.change(magicians={key: replace(one, number=at) for at, (key, one) in enumerate(self.magicians.items(), 1)})

    def _meet(self) -> None:
        if self.lacks:
            self.note(describing=True)

    def name_magician(self, key: str, name: str) -> None:
        self.change(magicians={**self.magicians, key: replace(self.magicians[key], name=name)})

    def who_has(self, attribute: str) -> dict[str, str]:
        """Each magician who has it, with its value or "". As described, or else as the question cards say."""
        facts = [(key, has) for key, magician in self.magicians.items() for has in magician.has]
        facts += [(key, card.about) for card in self.contents.questions.values() if card.about for key in card.yes_for]
        values: dict[str, str] = {}
        for key, about in facts:
            if attribute_of(about) == attribute:
                values[key] = values.get(key) or about.partition(":")[2]
        return values

    def with_attribute(self, attribute: str, values: Mapping[str, str]) -> dict[str, Magician]:
        def changed(key: str, magician: Magician) -> Magician:
            others = tuple(has for has in magician.has if attribute_of(has) != attribute)
            own = (f"{attribute}:{values[key]}".removesuffix(":"),) if key in values else ()
            return replace(magician, has=others + own)

        return {key: changed(key, magician) for key, magician in self.magicians.items()}

    def describe(self, attribute: str, values: Mapping[str, str]) -> None:
        """One attribute for all eight at once, so no question is ever half known. The cards about it follow."""
        cast = Contents(self.with_attribute(attribute, values))
        questions = {
            label: replace(card, yes_for=cast.question_about(card.about).yes_for)
            if card.about and attribute_of(card.about) == attribute
            else card
            for label, card in self.contents.questions.items()
        }
        nobody_has = (*(one for one in self.contents.nobody_has if one != attribute), *[attribute] * (not values))
        self.change(magicians=cast.magicians, questions=questions, nobody_has=nobody_has)

    def colour_of(self, seat: Seat) -> str:
        return self.contents.colours.get(seat, seat.value)

    def paint(self, seat: Seat, colour: str) -> None:
        """A seat that had the colour gets this one's old colour, so that no two are alike."""
        colours = {one: self.colour_of(seat) if self.colour_of(one) == colour else self.colour_of(one) for one in Seat}
        self.change(colours={one: has for one, has in (colours | {seat: colour}).items() if has != one.value})

    def _label_for(self, meaning: Question) -> str:
        """Cards that ask the same share a label, or the camera would forever be unsure which of them it saw."""
        same = (label for label, question in self.contents.questions.items() if is_same(question, meaning))
        return next(same, None) or super()._label_for(meaning)

    def _with(self, label: str, meaning: Question) -> dict[str, Any]:
        return {**super()._with(label, meaning), "magicians": self.magicians}
