"""Entries of the magician game that have been begun and are not events yet."""

from companion.core.prompt import Draft
from companion.core.seats import Seat
from companion.games.magicians.box import Question
from companion.games.magicians.events import Answer, Guess, Unsure


class Rolling(Draft, frozen=True):
    """The roll is being picked by hand or, with `seen`, confirmed."""

    seen: int | None = None


class Picking(Draft, frozen=True):
    """The question card is being picked by hand."""

    teach: bool = False  # The card under the camera is to be learnt as what is picked.


class Doubt(Draft, frozen=True):
    """The camera's reading of a question card is being confirmed."""

    label: str


class Second(Draft, frozen=True):
    """A card that is either the last player's second or the next player's first."""

    question: Question
    label: str | None = None


class Asking(Draft, frozen=True):
    """A question that waits for its answer."""

    question: Question
    target: Seat
    label: str | None = None


class Guessing(Draft, frozen=True):
    """A guess that is being picked, or waits for its answer."""

    target: Seat | None = None
    magician: str | None = None


class Clash(Draft, frozen=True):
    """An answer or a guess that no magician fits."""

    event: Answer | Guess


class Correcting(Draft, frozen=True):
    """An earlier answer or guess is being changed."""

    at: int
    interrupted: Clash | Asking | None = None  # What to go on with. A clash is entered once it fits.
    new: Answer | Unsure | Guess | None = None  # The correction, while the table sees what it would upset.


class Marking(Draft, frozen=True):
    """A question that the box does not know is being told by its magicians."""

    question: Question
    teach: bool = False
    naming: bool = False
    correcting: Correcting | None = None  # The answer whose card is wrong in the box.


class Skipping(Draft, frozen=True):
    """A turn that nobody entered is being summed up."""

    swapped: bool | None = None
    lost: tuple[Seat, ...] = ()


class Fixing(Draft, frozen=True):
    """Hands, tokens and the turn are being corrected."""


class Leaving(Draft, frozen=True):
    """The player who leaves is being picked."""


Drafts = (
    Rolling | Picking | Doubt | Marking | Second | Asking | Guessing | Clash | Correcting | Skipping | Fixing | Leaving
)
