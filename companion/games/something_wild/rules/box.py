"""What one set of Something Wild holds, beyond the 45 cards that every set has."""

from enum import StrEnum

from msgspec import Struct

from companion.games.something_wild.rules.powers import Power


class Toy(StrEnum):
    """A picture that can stand for a set's figure."""

    ROBOT = "robot"
    DINOSAUR = "dinosaur"
    DUCK = "duck"
    TEDDY = "teddy"
    GHOST = "ghost"
    KING = "king"


class Contents(Struct, frozen=True, omit_defaults=True):
    """A set's powers, its figure and its figure icons."""

    powers: dict[str, Power] = {}  # By the label of the card.
    figure_numbers: tuple[int, ...] = ()  # The numbers whose cards carry a figure icon.
    figure: Toy | None = None
