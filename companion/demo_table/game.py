"""What a game gives the demo table."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, Protocol

from companion.core.prompt import G, Position
from companion.demo_table.table_top import TableTop
from companion.vision.readings import Picture


@dataclass(frozen=True, slots=True)
class DemoAction:
    """Something that a newcomer can do with the pieces."""

    key: str
    label: str
    picture: object  # As a prompt's choice has it.
    do: Callable[[], None]


class Faces(Protocol):
    """The pictures of the cards, by box and label."""

    def labels(self, box: str) -> list[str]: ...

    def of(self, box: str, label: str) -> Picture | None: ...


class DemoGame(ABC, Generic[G]):
    """One game's pieces on the demo table, with its hidden cards. It only moves pieces: the camera enters the moves."""

    def __init__(self, position: Callable[[], Position[G]], top: TableTop, faces: Faces, chance: Random) -> None:
        self._position, self.top, self.faces, self.chance = position, top, faces, chance
        self.deal()

    @property
    def position(self) -> Position[G]:
        return self._position()

    @property
    def game(self) -> G:
        return self.position.game

    @abstractmethod
    def deal(self) -> None:
        """Called once, before anything else."""

    @abstractmethod
    def follow(self) -> None:
        """Brings the pieces in step with what was entered by touch, or undone."""

    @abstractmethod
    def actions(self) -> list[DemoAction]:
        """What the player whose turn it is can do now."""

    def whisper(self) -> str:
        """What the hidden cards say to the question on the screen, if there is one."""
        return ""
