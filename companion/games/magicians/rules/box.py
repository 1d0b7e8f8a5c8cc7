"""What one box of the magician game holds."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.core.game import Game
from companion.core.prompt import Position
from companion.core.seats import AnyCase, Seat
from companion.core.serialization import from_plain
from companion.core.sightings import Colour

ATTRIBUTES = ("hat", "glasses", "hair", "wand", "cape", "star", "potion", "socks", "book", "cat", "shoes")


class Stone(AnyCase):
    """The colour of a stone on the board's path."""

    YELLOW = "yellow"
    GREEN = "green"
    PINK = "pink"
    BLUE = "blue"


class Magician(Struct, frozen=True, omit_defaults=True):
    """One of a box's eight magicians."""

    name: str = ""
    has: tuple[str, ...] = ()  # Attributes, each alone ("cat") or with its value ("hat:blue").
    number: Annotated[int, Meta(ge=0, le=8)] = 0  # Their place in a row that the players have laid out, if any.

    def says_yes(self, about: str) -> bool:
        return any(about in (attribute, attribute.partition(":")[0]) for attribute in self.has)


class Question(Struct, frozen=True, omit_defaults=True):
    """A question card: the magicians who say Yes to it, or else a card that says to take a card."""

    yes_for: tuple[str, ...] = ()
    about: str | None = None
    take: bool = False
    text: str = ""  # The card's own words, where they were read.


class Contents(Struct, frozen=True, omit_defaults=True):
    """A box's magicians, question cards, path and pawns."""

    magicians: dict[str, Magician] = {}
    questions: dict[str, Question] = {}  # By the label of the card.
    path: tuple[Stone, ...] = ()  # The board's loop of stones, if known.
    starts: tuple[int, ...] = ()  # Where on the path pawns may start. Any yellow stone, if empty.
    colours: dict[Seat, str] = {}  # Where the box's pawn has another colour than the seat's name.
    nobody_has: tuple[str, ...] = ()  # Attributes that the owner has found on none of the eight.
    stones: dict[Stone, Colour] = {}  # How each looked, where the table had to tell the camera.

    def question_about(self, about: str) -> Question:
        return Question(tuple(key for key, magician in self.magicians.items() if magician.says_yes(about)), about)

    @property
    def topics(self) -> dict[str, Question]:
        """Each question that can be asked without teaching, once, by its label or else by what it is about."""
        cards = {(card.about, card.yes_for): label for label, card in reversed(self.questions.items()) if not card.take}
        topics = {label: card for label, card in self.questions.items() if label in cards.values()}
        taught = {card.about for card in topics.values()}
        for has in (*(has for magician in self.magicians.values() for has in magician.has), *self.nobody_has):
            topics |= {about: self.question_about(about) for about in {has, has.partition(":")[0]} - taught}
        return dict(sorted(topics.items(), key=lambda topic: _order(topic[1].about or "")))


def _order(about: str) -> tuple[int, str]:
    attribute = about.partition(":")[0]
    return ATTRIBUTES.index(attribute) if attribute in ATTRIBUTES else len(ATTRIBUTES), about


def contents_of(position: Position[Game]) -> Contents:
    """The contents of the box that a game is played with. Empty where it has none, or the box is gone."""
    box = next((position.boxes[name] for name in position.game.header.boxes if name in position.boxes), None)
    return Contents() if box is None else from_plain(box.contents, Contents)
