"""What one set of Something Wild holds, beyond the 45 cards that every set has."""

from msgspec import Struct

from companion.games.something_wild.powers import Power


class Contents(Struct, frozen=True, omit_defaults=True):
    """A set's powers and figure icons."""

    powers: dict[str, Power] = {}  # By the label of the card.
    figure_numbers: tuple[int, ...] = ()  # The numbers whose cards carry a figure icon.
