"""Which devices have been let in and as whom, and which are asking to be."""

import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.core.game import Header
from companion.core.journal import Journal
from companion.core.notes import GUARD, guard_of
from companion.core.seats import Seat, colour_word
from companion.store import Store, family
from companion.words import capital
from ui.phones.devices import Device, DeviceFile, Devices, Reason, place
from ui.phones.limits import GUARD_TRIES, JOIN_REQUEST_SECONDS, MOST_JOIN_REQUESTS, MOST_TVS
from ui.phones.link import Role

_REASONS_KEPT = 64  # More than a table's devices and the strangers that may be connected.
_RETRY_SECONDS = 5  # Between tries at a disk that refused.


class JoinRequest(NamedTuple):
    """A device that asks to be let in."""

    key: str
    role: Role
    seat: Seat | None
    number: int  # Both screens show it, so that the table knows which device it says Yes to.
    at: float


class Admission:
    """The devices by the hashes of their keys. A phone belongs to a player, and has the seat where they sit."""

    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock, self._file = store, clock, DeviceFile(store)
        self.listeners: list[Callable[[], object]] = []
        stored = self._file.load()
        self.devices, self._reasons = stored.let_in, stored.reasons  # `devices` is replaced, never changed.
        self.join_requests: dict[str, JoinRequest] = {}  # The oldest first.
        self.header: Header | None = None  # Of the game that is being played.
        self._journal: Journal | None = None
        self._seats: dict[str, Seat] = {}  # By the player's id.
        self._wrong_guards = Counter[str]()
        self._saved_at = clock()

    # Who is who.

    def seat_of(self, key: str) -> Seat | None:
        """In the game that is being played."""
        if (device := self.devices.get(key)) is None:
            return None
        seats = (self._seats[player] for player in device.players if player in self._seats)
        return next((seat for seat in seats if self._place(seat) not in device.closed), None)

    def key_at(self, seat: Seat) -> str | None:
        """Of the phone that has the seat or, between games, holds it."""
        if self._journal is None:
            return next((key for key, device in self.devices.items() if device.seat == seat), None)
        return next((key for key in self.devices if self.seat_of(key) == seat), None)

    def has_phone(self, seat: Seat) -> bool:
        return any(self.seat_of(key) == seat and not self.is_locked(key) for key in self.devices)

    def keys_of(self, role: Role) -> list[str]:
        return [key for key, device in self.devices.items() if device.role is role]

    def name_of(self, key: str) -> str | None:
        """The name of a phone's player, if the kiosk remembers them."""
        names = self._store.family.names()
        return next((names[player] for player in self.devices[key].players if player in names), None)

    def name_at(self, seat: Seat) -> str:
        if self.header is not None:
            return self.header.name(seat)
        key = self.key_at(seat)
        return (key and self.name_of(key)) or capital(colour_word(seat))

    def is_in(self, key: str) -> bool:
        """Whether it has a seat in this game or, between games, can expect one in the next."""
        if (device := self.devices.get(key)) is None or device.role is not Role.SEAT:
            return device is not None
        return bool(self.seat_of(key) if self._journal else device.seat or self.name_of(key))

    def why_out(self, key: str, former: str) -> Reason | None:
        """`former` is the dead key that the device came with, if any."""
        if key in self._reasons:
            return self._reasons[key]
        if key in self.devices:
            return Reason.ABSENT
        return self._reasons.get(former, Reason.UNKNOWN) if former else None

    # Games.

    def players_at(self, seats: Sequence[Seat], named: Mapping[Seat, str]) -> dict[Seat, str]:
        """For a new game: by seat, the player of the phone that would have it."""
        phones = {seat: self.devices[key].players for seat, key in self._keys_at(seats, named).items()}
        return {seat: named[seat] if named.get(seat) in players else players[0] for seat, players in phones.items()}

    def _keys_at(self, seats: Sequence[Seat], named: Mapping[Seat, str]) -> dict[Seat, str]:
        """A named player's phone goes where they sit. Any other has the seat that it holds, if that has no phone."""
        found: dict[Seat, str] = {}
        known = self._store.family.members() if self.devices else {}
        for key, device in self.devices.items():
            theirs = (seat for player in device.players for seat in seats if named.get(seat) == player)
            if seat := next(theirs, None):
                found[seat] = key
        for key, device in self.devices.items():
            if device.seat and device.seat in seats and key not in found.values() and device.players[0] not in known:
                found.setdefault(device.seat, key)
        return found

    def seat_for(self, journal: Journal) -> None:
        """Settles who plays a new game. A seat is a new player's unless its name or a phone tells whose it is."""
        known, header, devices = self._store.family.members(), journal.header, dict(self.devices)
        players = {seat: one for seat, one in family.seated(header, journal.options, known).items() if one in known}
        for seat, key in self._keys_at(header.players, players).items():
            device = devices[key]
            if (player := players.setdefault(seat, device.players[0])) not in device.players:
                # An unnamed player has turned out to be a remembered one. Their earlier secrets take a Yes.
                games = (one for binned in (False, True) for one in self._store.family.games_of(player, binned))
                closed = device.closed | {place(game.id, there) for game, there in games}
                devices[key] = replace(device, players=_with(player, device.players, known), closed=closed)
        journal.options = replace(journal.options, members=players)
        self._keep(devices)

    def follow(self, journal: Journal | None) -> None:
        """Called at every change of the game, since players may join."""
        header = journal.game.header if journal else None
        if journal is self._journal and header == self.header:
            return
        self._journal, self.header = journal, header
        players = self._store.family.players_of(journal) if journal else {}
        self._seats = {player: seat for seat, player in players.items()}
        self._reasons = {key: reason for key, reason in self._reasons.items() if key not in self.devices}
        self._keep(self.devices)

    def _place(self, seat: Seat) -> str:
        return place(self._journal.id if self._journal else None, seat)

    # Guards.

    def is_locked(self, key: str) -> bool:
        """Whether its player has a guard in this game that it has not given."""
        if self._journal is None or (seat := self.seat_of(key)) is None:
            return False
        return guard_of(seat) in self._journal.notes and self._place(seat) not in self.devices[key].unlocked

    def unlock(self, key: str, pictures: Sequence[str]) -> bool:
        """After a few wrong tries the table has to let it in again, so that nobody can try them all unseen."""
        if self._journal is None or (seat := self.seat_of(key)) is None:
            return False
        if self._journal.notes.get(guard_of(seat)) == f"{GUARD}:{','.join(pictures)}":
            device = self.devices[key]
            self._keep(self.devices | {key: replace(device, unlocked=device.unlocked | {self._place(seat)})})
            return True
        self._wrong_guards[key] += 1
        if self._wrong_guards[key] >= GUARD_TRIES:
            self.revoke(key, reason=Reason.WRONG_GUARD)
        return False

    # Coming and going.

    def ask_to_join(self, key: str, role: Role, seat: Seat | None = None) -> None:
        if key in self.join_requests:
            return
        if len(self.join_requests) >= MOST_JOIN_REQUESTS:
            self._note(key, Reason.BUSY)
        else:
            free = set(range(10, 100)) - {request.number for request in self.join_requests.values()}
            self.join_requests[key] = JoinRequest(key, role, seat, secrets.choice(sorted(free)), self._clock())
            self._reasons.pop(key, None)
        self._tell()

    def turn_away(self, key: str, reason: Reason | None = None) -> None:
        """With no reason, it has stopped asking."""
        if self.join_requests.pop(key, None):
            if reason is not None:
                self._note(key, reason)
            self._tell()

    def is_empty(self, seat: Seat | None) -> bool:
        return seat is not None and self.header is not None and seat not in self.header.players

    def let_in(self, request: JoinRequest) -> None:
        """In place of the phone that had the seat. Nothing happens if it has stopped asking."""
        if self.join_requests.get(request.key) != request:
            return
        if self.is_empty(request.seat):
            self.turn_away(request.key, Reason.EMPTY_SEAT)
            return
        del self.join_requests[request.key]
        if request.seat is None:
            gone = self.keys_of(request.role)[: 1 - MOST_TVS if request.role is Role.TV else None]
            self._keep(self._without(gone, Reason.REPLACED) | {request.key: Device(request.role)})
        else:
            self._seat(request.key, request.seat)

    def _seat(self, key: str, seat: Seat) -> None:
        rival = self.key_at(seat)
        player = next((player for player, there in self._seats.items() if there == seat), None)
        player = player or (self.devices[rival].players[0] if rival else family.new_id())
        device = self.devices.get(key, Device(Role.SEAT))
        players = _with(player, [one for one in device.players if one not in self._seats], self._store.family.members())
        devices = {
            other: replace(one, players=tuple(id for id in one.players if id != player))
            for other, one in self.devices.items()
        }
        gone = [other for other in self.keys_of(Role.SEAT) if other == rival or not devices[other].players]
        staying = self._without([other for other in gone if other != key], Reason.REPLACED)
        devices = {other: devices[other] for other in staying}
        devices[key] = replace(device, players=players, seat=seat, closed=device.closed - {self._place(seat)})
        self._keep(devices)

    def revoke(self, *keys: str, reason: Reason = Reason.TAKEN_BACK) -> None:
        if keys:
            self._keep(self._without(keys, reason))

    def forget_all(self) -> None:
        self.join_requests.clear()
        self._keep({})

    def tick(self) -> None:
        for request in [
            request for request in self.join_requests.values() if self._clock() - request.at > JOIN_REQUEST_SECONDS
        ]:
            self.turn_away(request.key, Reason.UNANSWERED)
        if self._file.unsaved is not None and self._clock() > self._saved_at + _RETRY_SECONDS:
            self._save()

    def _without(self, keys: Sequence[str], reason: Reason) -> dict[str, Device]:
        for key in keys:
            self.join_requests.pop(key, None)
            self._note(key, reason)
        return {key: device for key, device in self.devices.items() if key not in keys}

    def _note(self, key: str, reason: Reason) -> None:
        self._reasons = dict([*self._reasons.items(), (key, reason)][-_REASONS_KEPT:])

    def _keep(self, devices: dict[str, Device]) -> None:
        before, self.devices = _lasting(self.devices), devices
        self.devices = {key: self._seated(key, device) for key, device in devices.items()}
        if _lasting(self.devices) != before:
            self._save()
        self._tell()

    def _seated(self, key: str, device: Device) -> Device:
        """A phone holds the seat that it last had, until another has it."""
        if (seat := self.seat_of(key)) is not None:
            players = sorted(device.players, key=lambda player: self._seats.get(player) != seat)
            return replace(device, seat=seat, players=tuple(players))
        return replace(device, seat=None) if device.seat and self._journal and self.key_at(device.seat) else device

    def _save(self) -> None:
        self._saved_at = self._clock()
        self._file.save(Devices(let_in=_lasting(self.devices), reasons=self._reasons))

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()


def _with(player: str, earlier: Sequence[str], known: Mapping[str, object]) -> tuple[str, ...]:
    """A phone is one remembered player's at the most."""
    return (player, *(one for one in earlier if one != player and not (one in known and player in known)))


def _lasting(devices: dict[str, Device]) -> dict[str, Device]:
    return {key: device for key, device in devices.items() if device.role is not Role.BOXES}
