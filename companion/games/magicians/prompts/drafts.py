"""Entries of the magician game that have been begun and are not events yet."""

from typing import Literal

from companion.core.late_join import Joining
from companion.core.playing_order import Ordering
from companion.core.prompt import Draft
from companion.core.seats import Seat
from companion.games.magicians.rules.box import Question
from companion.games.magicians.rules.events import Answer, Guess, Heard, Reply

Said = Literal["yes", "no", "unsure"]


class Rolling(Draft, frozen=True):
    """The roll is being picked by hand or, with `seen`, confirmed."""

    seen: int | None = None
    misread: bool = False  # The table has said No to that, and is to pick the number.


class Picking(Draft, frozen=True):
    """The question card is being picked by hand."""

    teach: bool = False  # The card under the camera is to be learnt as what is picked.
    text: str = ""  # Its words, where they were read.


class Doubt(Draft, frozen=True):
    """The camera's reading of a question card is being confirmed."""

    label: str
    text: str = ""  # Its words, where they were read.
    printed: bool = False  # The label comes from them.
    facing: int | None = None


class Second(Draft, frozen=True):
    """A card that is either the last player's second or the next player's first."""

    question: Question
    label: str | None = None


class Asking(Draft, frozen=True):
    """A question that waits for its answer."""

    question: Question
    target: Seat | None = None  # Once the table has said who.
    label: str | None = None
    facing: int | None = None  # How the card lies, in degrees.
    said: Said | None = None  # An answer that came before the table had said whose it is.


class Guessing(Draft, frozen=True):
    """A guess that is being picked, or waits for its answer."""

    target: Seat | None = None
    magician: str | None = None
    player: Seat | None = None  # Who guesses, where no turn tells.


class Taking(Draft, frozen=True):
    """With just the trays: who takes a card, and from whom, is being picked."""

    player: Seat | None = None


class Swapping(Draft, frozen=True):
    """With just the trays: who has swapped is being picked."""


Paused = Picking | Doubt | Second | Asking | Guessing


class Hearing(Draft, frozen=True):
    """An answer outside the turn: who gave it, to what, and for a forgotten one, when."""

    seat: Seat | None = None
    question: Question | None = None
    label: str | None = None
    earlier: bool = False
    at: int | None = None  # The position that an earlier one gets, once that is picked.
    yes: bool | None = None  # The answer, while the table sees what it would upset.
    paused: Paused | None = None  # What to go on with.


class Clash(Draft, frozen=True):
    """An answer or a guess that no magician fits."""

    event: Answer | Guess | Heard
    hearing: Hearing | None = None  # Where a `Heard` came from.


class Correcting(Draft, frozen=True):
    """An earlier answer or guess is being changed."""

    at: int
    interrupted: Clash | Asking | None = None  # What to go on with. A clash is entered once it fits.
    new: Reply | Guess | None = None  # The correction, while the table sees what it would upset.


class Marking(Draft, frozen=True):
    """A question that the box does not know is being told by its magicians."""

    question: Question
    teach: bool = False
    naming: bool = False
    correcting: Correcting | None = None  # The answer whose card is wrong in the box.
    hearing: Hearing | None = None  # The answer outside the turn that it is for.


class Skipping(Draft, frozen=True):
    """A turn that nobody entered is being summed up."""

    swapped: bool | None = None
    lost: tuple[Seat, ...] = ()


class Fixing(Draft, frozen=True):
    """Hands, tokens and the turn are being corrected."""


class Leaving(Draft, frozen=True):
    """The player who leaves is being picked."""


Drafts = (
    Rolling
    | Paused
    | Taking
    | Swapping
    | Marking
    | Hearing
    | Clash
    | Correcting
    | Skipping
    | Fixing
    | Leaving
    | Joining
    | Ordering
)
