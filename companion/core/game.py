"""What every game is made of: a header, events, and a state that pure code computes from them."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec import Struct

from companion.core.seats import Seat, colour_word
from companion.errors import Refusal
from companion.words import _, capital

FORMAT = 1


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    """One thing that happened in a game. Its class's name, in lower case, is its stored tag."""

    private: ClassVar[str | None] = None  # The key, if any, that holds its player's private note.


class Header(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """How a game began: the first line of its record."""

    format: int
    game: str
    players: tuple[Seat, ...]
    names: dict[Seat, str] = {}
    colours: dict[Seat, str] = {}  # Where the box's pawn has another colour than the seat's name.
    boxes: tuple[str, ...] = ()  # What the kiosk reads cards with. The rules need none of them.

    def colour(self, seat: Seat) -> str:
        return self.colours.get(seat, seat.value)

    def name(self, seat: Seat) -> str:
        """Where another player goes by the same, with what tells the seat apart: "Anna (green)"."""
        name = self._given_name(seat)
        alike = [one for one in self.players if _plain(self._given_name(one)) == _plain(name)] if self.names else []
        if len(alike) < 2 or seat not in alike or _plain(self.mark(seat)) == _plain(name):
            return name
        return f"{name} ({self.mark(seat)})"

    def mark(self, seat: Seat) -> str:
        """The word that tells a seat from the others."""
        return colour_word(self.colour(seat))

    def default_name(self, seat: Seat) -> str:
        """What a player with no name goes by, in the reader's language. It is never stored."""
        return capital(self.mark(seat))

    def _given_name(self, seat: Seat) -> str:
        return self.names.get(seat) or self.default_name(seat)

    def labelled(self, seat: Seat) -> str:
        """The name, with the seat that a record knows the player by."""
        name = self._given_name(seat)
        return name if name.lower() == seat else f"{name} ({seat})"

    def check_players(self, allowed: range) -> None:
        if len(self.players) not in allowed:
            raise Refusal(
                "player-count", _("This game is for {least} to {most} players.", least=allowed[0], most=allowed[-1])
            )
        if len(set(self.players)) < len(self.players):
            raise Refusal("seat-twice", _("Each player needs a seat of their own."))


def _plain(name: str) -> str:
    """As it looks and sounds, whatever its case and however its letters are composed."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


class Game(ABC):
    """Where a game stands. It never changes: `after` gives a new one, or raises `Refusal`."""

    header: Header  # With those who have joined since.
    turn: Seat | None
    winner: Seat | None

    def after(self, *events: Event) -> Self:
        game = self
        for event in events:
            if game.winner is not None:
                raise Refusal("game-over", _("The game is over: {name} has won.", name=game.name(game.winner)))
            game = game._after(event)
        return game

    def refusal(self, *events: Event) -> Refusal | None:
        try:
            self.after(*events)
        except Refusal as refusal:
            return refusal
        return None

    def name(self, seat: Seat) -> str:
        return self.header.name(seat)

    @property
    def player(self) -> Seat:
        """Whose turn it is, in a game that is not over."""
        assert self.turn is not None
        return self.turn

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.header.players if not self.is_out(seat))

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        """The others who still play, starting with the next one."""
        at = self.header.players.index(seat)
        return tuple(one for one in self.header.players[at + 1 :] + self.header.players[:at] if not self.is_out(one))

    def check_playing(self, seat: Seat) -> None:
        if seat not in self.header.players:
            raise Refusal("not-playing", _("{name} is not in this game.", name=self.name(seat)))
        if self.is_out(seat):
            raise Refusal("player-out", _("{name} is out of the game.", name=self.name(seat)))

    def check_turn(self, seat: Seat) -> None:
        self.check_playing(seat)
        if seat != self.turn:
            raise Refusal("not-your-turn", _("Wait a little: it is {name}’s turn.", name=self.name(self.player)))

    @abstractmethod
    def is_out(self, seat: Seat) -> bool: ...

    @abstractmethod
    def _after(self, event: Event) -> Self: ...

    @abstractmethod
    def summary(self, view: Seat | None = None, notes: Mapping[int, Any] | None = None) -> dict[str, Any]:
        """What `replay --json` prints. `notes` are those of `view`, by the position of their event."""
