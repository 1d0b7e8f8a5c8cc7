"""A reconciler compares what lies on the table with the game's state, and proposes what differs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol

from companion.core.box import Box
from companion.core.prompt import Position
from companion.core.sightings import Sighting
from companion.core.snapshots import Face, Snapshots, TrackedCard
from companion.errors import Refusal


class Outcome(Enum):
    """What the game would make of a sighting."""

    NOTHING = auto()
    WAITS = auto()
    REFUSED = auto()
    TAKEN = auto()  # Entered, or asked about.


class Referee(Protocol):
    """The host, as a reconciler sees it. Private notes are out of its reach."""

    @property
    def position(self) -> Position[Any]: ...

    @property
    def refusal(self) -> Refusal | None: ...

    @property
    def held(self) -> Sighting | None: ...

    @property
    def can_redo(self) -> bool: ...

    def outcome(self, sighting: Sighting) -> Outcome: ...

    def see(self, sighting: Sighting) -> None: ...

    def withdraw(self, sighting: Sighting) -> None: ...

    def cancel_draft(self) -> None: ...

    def clear_refusal(self) -> None: ...


@dataclass(frozen=True, slots=True)
class ReferenceFaces:
    """All that the card reader should know."""

    demos: tuple[Box, ...] = ()
    pictures: tuple[tuple[str, str, bytes], ...] = ()  # Box, label and stored picture.
    secret: frozenset[str] = frozenset()  # The labels of faces that must go no further than the reader.


@dataclass(frozen=True, slots=True)
class TableStart:
    """How the table is when a game begins to be followed."""

    leftovers: Snapshots  # They belong to an earlier game.
    trust_stale: bool  # Whether what lies there at the first look may be a move that was not entered.
    likeness: Callable[[TrackedCard, TrackedCard], float]  # Of two faces, from -1 to 1.


class Reconciler(ABC):
    """Follows one game on one table. All of it runs on the host's thread."""

    due = math.inf  # When to be updated again, even if the table is unchanged.

    def __init__(self, host: Referee, start: TableStart) -> None:
        self.host = host

    @abstractmethod
    def update(self, snapshots: Snapshots, now: float) -> None:
        """Tells the host what has happened on the table."""

    def game_changed(self, undone: bool) -> None:  # noqa: B027
        """Called while the host is in mid-move, so it must propose nothing."""

    def taught(self, faces: ReferenceFaces) -> None:  # noqa: B027
        """Called with all that the card reader knows, whenever that changes."""

    @property
    def backs(self) -> Sequence[Face]:
        """Unknown faces that have turned out to be the backs of cards, for the reader to learn."""
        return ()
