"""A camera over a table that is not there, for a newcomer who has neither."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from calibration.demo_cards import BoxFaces
from companion.core.seats import Seat
from companion.core.table import ONE_SPOT
from companion.demo_table.drawn_table import SIZE, DrawnTable
from companion.demo_table.game import DemoAction, DemoGame
from companion.demo_table.table_top import TableTop
from companion.host.host import Change, Host
from companion.vision.readings import Picture


class DemoTable:
    """The drawn table, as a camera. `read` is for the camera's thread, and the rest for the host's."""

    def __init__(
        self, games: Mapping[str, type[DemoGame[Any]]], seed: int | None = None, size: tuple[int, int] = SIZE
    ) -> None:
        self._games, self._chance, self._scene = games, Random(seed), DrawnTable(size=size)
        self._busy = threading.RLock()
        self._host: Host | None = None
        self._game: DemoGame[Any] | None = None
        self._seats: tuple[Seat, ...] = ()  # That it is laid for.
        self.layout = ONE_SPOT
        self.readings = 0  # Counts what the camera has made of it.

    def read(self) -> Picture:
        with self._busy:
            return self._scene.picture()

    def lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """Its light never changes."""

    def close(self) -> None:
        """It holds no device, and can be read again."""

    def lay_out(self, host: Host | None) -> None:
        """Set the table for this game, and keep it in step with what is entered by touch or undone."""
        if host is self._host and not self.outgrown:
            return
        if self._host is not None:
            self._host.listeners.remove(self._heard)
        with self._busy:
            self._host, self._game = host, None
            self._scene.pieces.clear()
            if host is None:
                return
            header = host.game.header
            self._seats = header.players
            self.layout = host.ruleset.table.layout(len(header.players), max(1, len(header.boxes)))
            top = TableTop(self._scene, self.layout, self._chance)
            self._game = self._games[header.game](lambda: host.position, top, BoxFaces(host.store.boxes), self._chance)
            self._game.follow()
        host.listeners.append(self._heard)

    @property
    def outgrown(self) -> bool:
        """Whether other players sit at it than it is laid for."""
        return self._host is not None and self._host.game.header.players != self._seats

    @property
    def actions(self) -> list[DemoAction]:
        """What the player whose turn it is can do on the table now."""
        if self._game is None or self._host is None or self._host.game.winner or self.outgrown:
            return []
        return [replace(action, do=partial(self._do, action.do)) for action in self._game.actions()]

    @property
    def whisper(self) -> str:
        """What the hidden cards say to the question on the screen, if there is one."""
        return self._game.whisper() if self._game else ""

    def _do(self, act: Callable[[], None]) -> None:
        with self._busy:
            act()

    def _heard(self, change: Change) -> None:
        self.readings += change in (Change.SEEN, Change.HELD, Change.REFUSED)
        if self._game is not None and change.moves_the_game and not self.outgrown:
            self._do(self._game.follow)
