"""What one box of the magician game holds."""

from msgspec import Struct

from companion.seats import AnyCase

ATTRIBUTES = ("hat", "glasses", "hair", "wand", "cape", "star", "potion", "socks", "book", "cat", "shoes")


class Stone(AnyCase):
    YELLOW = "yellow"
    GREEN = "green"
    PINK = "pink"
    BLUE = "blue"


class Magician(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    has: tuple[str, ...] = ()  # Attributes, each alone ("cat") or with its value ("hat:blue").

    def says_yes(self, about: str) -> bool:
        return any(about in (attribute, attribute.partition(":")[0]) for attribute in self.has)


class Question(Struct, frozen=True, omit_defaults=True):
    """A question card: the magicians who say Yes to it, or else a card that says to take a card."""

    yes_for: tuple[str, ...] = ()
    about: str | None = None
    take: bool = False


class Contents(Struct, frozen=True, omit_defaults=True):
    magicians: dict[str, Magician] = {}
    questions: dict[str, Question] = {}  # By the label of the card.
    path: tuple[Stone, ...] = ()  # The board's loop of stones, if known.
    starts: tuple[int, ...] = ()  # Where on the path pawns may start. Any yellow stone, if empty.

    def question_about(self, about: str) -> Question:
        return Question(tuple(key for key, magician in self.magicians.items() if magician.says_yes(about)), about)
