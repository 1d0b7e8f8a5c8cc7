"""The devices that have been let in, and the file that keeps them.

It is no part of the database, so that no backup can bring back a key that was taken back, and no export holds one.
"""

import os
from contextlib import suppress
from enum import StrEnum, auto

import msgspec
from msgspec import Struct

from companion.core.seats import Seat
from companion.errors import BadInput
from companion.files import write_whole
from companion.store import Store, family
from companion.store.documents import PHONES
from companion.store.faults import NotSaved
from companion.store.games import ListedGame
from companion.words import _
from ui.phones.link import Role

FILE = "phones.json"
FORMAT = 2


class Device(Struct, frozen=True, omit_defaults=True):
    """A phone or a TV that has been let in."""

    role: Role
    players: tuple[str, ...] = ()  # The ids that it was let in as, the latest first. One person may have had several.
    seat: Seat | None = None  # Where it last sat, or waits to.
    closed: frozenset[str] = frozenset()  # Places that its player had before the phone was known to be theirs.
    unlocked: frozenset[str] = frozenset()  # Places whose guard it has given.


def place(game: int | None, seat: Seat) -> str:
    """A seat of one game."""
    return f"{game}:{seat}"


class Reason(StrEnum):
    """Why a device is not let in."""

    TAKEN_BACK = auto()
    REPLACED = auto()
    LEFT = auto()
    WRONG_GUARD = auto()
    UNKNOWN = auto()
    TURNED_AWAY = auto()
    EMPTY_SEAT = auto()
    UNANSWERED = auto()
    BUSY = auto()
    ABSENT = auto()
    BOXES_CLOSED = auto()


class Devices(Struct, frozen=True):
    """What the file holds, by the hashes of the keys."""

    format: int = FORMAT
    let_in: dict[str, Device] = {}
    reasons: dict[str, Reason] = {}  # For the last few that are not.


class DeviceFile:
    """Reads and writes the file. Without it, every device has to be let in anew."""

    def __init__(self, store: Store) -> None:
        self._store, self._path = store, store.data / FILE
        self.unsaved: Devices | None = None

    def load(self) -> Devices:
        former = self._store.documents.get(PHONES, dict[str, _Format1])
        try:
            devices = msgspec.json.decode(self._path.read_bytes(), type=Devices)
        except FileNotFoundError:
            devices = Devices(let_in=_migrated(self._store, former or {}))
            if former is not None:
                self.save(devices)
        except (OSError, ValueError, msgspec.DecodeError):
            self._store.notices.append(_("The list of phones could not be read. Let them in anew."))
            self.save(devices := Devices())
        if former is not None and self.unsaved is None:
            with suppress(NotSaved):
                self._store.documents.delete(PHONES)
        return devices if devices.format == FORMAT else Devices()

    def save(self, devices: Devices) -> None:
        """What misses the disk is left in `unsaved`."""
        try:
            write_whole(self._path, msgspec.json.encode(devices))
            self.unsaved = None
        except OSError:
            self.unsaved = devices
            with suppress(OSError):
                os.truncate(self._path, 0)  # It needs no room, and a dead key must not outlive a restart.


class _Format1(Struct, frozen=True, rename={"role": "door"}):
    role: Role
    seat: Seat | None = None
    player: str | None = None  # A member's key or a name, "" for no name, and None until a game had the seat.


def _migrated(store: Store, former: dict[str, _Format1]) -> dict[str, Device]:
    """A key keeps its player if that is a remembered one, or if only one unfinished game can be meant.

    Any other keeps only its seat, for the next game.
    """
    if not former:
        return {}
    known, games = store.family.members(), [game for game in store.games.listed() if game.winner is None]

    def called(game: ListedGame, seat: Seat) -> str:
        return game.options.members.get(seat) or game.header.names.get(seat, "")

    def player(seat: Seat, name: str | None) -> str:
        if name is not None and name in known:
            return name
        match [game.id for game in games if seat in game.header.players and called(game, seat) == name]:
            case [game]:
                with suppress(BadInput):
                    return store.family.players_of(store.games.load(game))[seat]
        return family.new_id()

    return {
        key: Device(one.role, (player(one.seat, one.player),) if one.seat else (), one.seat)
        for key, one in former.items()
    }
