"""Which devices have been let in, and which are asking to be."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.core.game import Header
from companion.core.seats import Seat
from companion.store import NotSaved, Store
from companion.store.documents import PHONES
from ui.phones.limits import KNOCK_SECONDS, MOST_KNOCKS, MOST_TVS
from ui.phones.link import Door

FORMAT = 1


class Device(Struct, frozen=True, omit_defaults=True):
    """A phone or a TV that has been let in."""

    door: Door
    seat: Seat | None = None
    player: str | None = None  # Who sat there, "" for a player with no name. None until a game has had the seat.


class Knock(NamedTuple):
    """A device that asks to be let in."""

    key: str
    door: Door
    seat: Seat | None
    number: int  # Both screens show it, so that the table knows which device it says Yes to.
    at: float


class Admission:
    """The devices by the hashes of their keys. They are stored, but for the one that helps with boxes."""

    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock = store, clock
        self.listeners: list[Callable[[], object]] = []
        self.devices = store.documents.get(PHONES, dict[str, Device], FORMAT) or {}  # Replaced, never changed.
        self.knocks: dict[str, Knock] = {}  # The oldest first.
        self.header: Header | None = None  # Of the game that is being played.
        self._players: dict[Seat | None, str] = {}

    def seat_of(self, key: str) -> Seat | None:
        """In this game. A seat where someone else sits now is not the device's."""
        device = self.devices.get(key)
        is_theirs = device is not None and device.player is not None and device.player == self._players.get(device.seat)
        return device.seat if device and is_theirs else None

    def has_phone(self, seat: Seat) -> bool:
        return any(self.seat_of(key) == seat for key in self.devices)

    def keys_of(self, door: Door, seat: Seat | None = None) -> list[str]:
        return [key for key, device in self.devices.items() if (device.door, device.seat) == (door, seat)]

    def follow(self, header: Header | None, members: Mapping[Seat, str]) -> None:
        """`members` tell namesakes apart. A phone that was let in before its player sat down becomes theirs."""
        players: dict[Seat | None, str] = {}
        if header is not None:
            players = {seat: members.get(seat) or header.names.get(seat, "") for seat in header.players}
        if (header, players) != (self.header, self._players):
            self.header, self._players = header, players
            self._keep({key: self._named(device) for key, device in self.devices.items()})

    def knock(self, key: str, door: Door, seat: Seat | None = None) -> None:
        """Does nothing while too many wait."""
        if key not in self.knocks and len(self.knocks) < MOST_KNOCKS:
            free = set(range(10, 100)) - {knock.number for knock in self.knocks.values()}
            self.knocks[key] = Knock(key, door, seat, secrets.choice(sorted(free)), self._clock())
            self._tell()

    def turn_away(self, key: str) -> None:
        if self.knocks.pop(key, None):
            self._tell()

    def let_in(self, knock: Knock) -> None:
        """In place of the device that had the seat. Nothing happens if it has stopped asking."""
        if self.knocks.get(knock.key) != knock:
            return
        del self.knocks[knock.key]
        rivals = self.keys_of(knock.door, knock.seat)
        gone = rivals[: 1 - MOST_TVS] if knock.door is Door.TV else rivals
        staying = {key: device for key, device in self.devices.items() if key not in gone}
        self._keep(staying | {knock.key: self._named(Device(knock.door, knock.seat))})

    def revoke(self, *keys: str) -> None:
        if keys:
            self._keep({key: device for key, device in self.devices.items() if key not in keys})

    def forget_all(self) -> None:
        self.knocks.clear()
        self._keep({})

    def tick(self) -> None:
        for knock in [knock for knock in self.knocks.values() if self._clock() - knock.at > KNOCK_SECONDS]:
            self.turn_away(knock.key)

    def _named(self, device: Device) -> Device:
        return device if device.player is not None else replace(device, player=self._players.get(device.seat))

    def _keep(self, devices: dict[str, Device]) -> None:
        before, self.devices = _lasting(self.devices), devices
        if _lasting(devices) != before:
            with suppress(NotSaved):  # The store writes it when it can, and the screen says so meanwhile.
                self._store.documents.put(PHONES, _lasting(devices), FORMAT)
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()


def _lasting(devices: dict[str, Device]) -> dict[str, Device]:
    return {key: device for key, device in devices.items() if device.door is not Door.BOXES}
