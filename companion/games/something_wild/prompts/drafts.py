"""Entries of Something Wild that have been begun and are not events yet."""

from msgspec import Struct

from companion.core.late_join import Joining
from companion.core.playing_order import Ordering
from companion.core.prompt import Draft
from companion.core.seats import Seat
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.events import CardMove, Place, Reveal
from companion.games.something_wild.rules.power_kinds import PowerKind


class Picking(Draft, frozen=True):
    """Which card is played: the turn's own, or an extra one through `power`."""

    power: str | None = None
    teach: bool = False  # The card under the camera is to be learnt as what is picked.
    seat: Seat | None = None  # In whose zone the camera saw it.


class Doubt(Draft, frozen=True):
    """The camera's reading of a card is being confirmed."""

    card: Card
    seat: Seat | None = None


class Naming(Draft, frozen=True):
    """Which card really lies where the game has this one, a stand-in or a misreading."""

    card: Card


class Whose(Draft, frozen=True):
    """A card that is either an extra play or the next player's."""

    card: Card


class Taking(Draft, frozen=True):
    """Which figure a card takes."""

    card: Card


class Offering(Draft, frozen=True):
    """One of the scores that the player could take is on offer."""

    index: int


class Selecting(Draft, frozen=True):
    """Three cards are being picked for a score, or those over five for the discard pile."""

    indices: tuple[int, ...] = ()
    power: str | None = None  # One whose cards are being shown.
    held: Card | None = None  # As in `Declined`.


class Collecting(Draft, frozen=True):
    """Which pile a score collects from."""

    cards: tuple[Card, ...]


class Declined(Draft, frozen=True):
    """The player has said No to a score."""

    held: Card | None = None  # The next player's card, which waits for the discard.


class Looking(Draft, frozen=True):
    """A player's collected powers are shown."""

    seat: Seat


class Explaining(Draft, frozen=True):
    """The reason why a power cannot be used is shown."""

    power: str


class Swapping(Draft, frozen=True):
    """The two cards of a swap are being picked."""

    power: str
    index: int | None = None


class Sparing(Draft, frozen=True):
    """The card to give is being picked, for a swap that completes the score on offer."""

    offer: int


class Carrying(Draft, frozen=True):
    """The one card that a `move` power takes is being picked, and then who gets it."""

    power: str
    card: Card | None = None
    source: Place | None = None


class Following(Draft, frozen=True):
    """The table is doing what a `hidden` power says."""

    power: str


class Moving(Draft, frozen=True):
    """The cards that a manual power moves are being entered."""

    power: str
    moves: tuple[CardMove, ...] = ()
    lifted: tuple[Seat, int] | None = None
    adding: Seat | None = None


class Missed(Struct, frozen=True):
    """A score that was there to take before the event at `at`."""

    at: int
    cards: tuple[Card, ...]
    pile: str | None = None


class GoingBack(Draft, frozen=True):
    """A missed score is being entered in its place."""

    missed: Missed | None = None
    reveal: Reveal | None = None  # Once known, while the table sees what it would upset.
    trying: Seat | None = None  # Who is picking the three cards by hand.
    indices: tuple[int, ...] = ()


class Revealing(Draft, frozen=True):
    """The power that was turned up is being picked."""

    pile: str
    teach: bool = False
    missed: Missed | None = None
    seen: str | None = None  # The power that the camera is not sure of.
    colour: Colour | None = None  # As read from a card that it does not know,
    text: str = ""  # and that card's words.


class Describing(Draft, frozen=True):
    """A power that the box does not know is being described."""

    pile: str
    teach: bool = False
    missed: Missed | None = None
    colour: Colour | None = None
    kind: PowerKind | None = None
    text: str = ""
    scores: bool = True
    placing: bool = False  # It is not being turned up: the table is being fixed.
    offered: bool = False  # What its print suggests is still on offer.


class Fixing(Draft, frozen=True):
    """Cards, figures and the turn are being corrected."""

    adding: Seat | None = None
    figure: str | None = None


class Placing(Draft, frozen=True):
    """A power that lies elsewhere than the screen shows is being picked, and then where it lies."""

    power: Reveal | None = None  # As it would be turned up, which describes it if the game does not know it.


class Leaving(Draft, frozen=True):
    """The player who leaves is being picked."""


Drafts = (
    Picking | Doubt | Whose | Taking | Offering | Selecting | Collecting | Declined | Looking | Explaining | Swapping
    | Moving | GoingBack | Revealing | Describing | Fixing | Placing | Leaving | Joining | Ordering
    | Sparing | Carrying | Following | Naming
)  # fmt: skip
