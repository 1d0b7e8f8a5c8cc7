"""The six seats, named by colour."""

from enum import StrEnum
from typing import Self

from companion.words import N_, _


class AnyCase(StrEnum):
    """Names that are read in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((member for member in cls if member.value == str(value).lower()), None)


class Seat(AnyCase):
    """A player's place, by which events and records know them."""

    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    PURPLE = "purple"
    ORANGE = "orange"


COLOUR_WORDS = (
    N_("yellow"), N_("green"), N_("blue"), N_("red"), N_("purple"), N_("orange"),
    N_("pink"), N_("brown"), N_("black"), N_("white"), N_("grey"),
)  # fmt: skip


def colour_word(colour: str) -> str:
    """The colour in the players' language. A word of the owner's own stays as it is."""
    return _(str(colour)) if colour in COLOUR_WORDS else colour
