"""Who may do what. The kiosk is the whole table's and may do anything; a phone does only what is its player's.

An entry that has been begun has a *holder*: the seat whose phone goes on with it, or `TABLE` if only the kiosk does.
Others can only answer what they are asked. One that the camera began has no holder, and is the prompt's to give.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from companion.core.game import Event
from companion.core.journal import CAMERA, TABLE, Journal
from companion.core.prompt import Move, Prompt
from companion.core.seats import Seat

ANSWERS = ("yes", "no")
_UNSURE = "unsure"  # The third answer that a question may have.


class Rights(Struct, frozen=True):
    """What one seat's phone may do now."""

    keys: Mapping[str, str] = {}  # Each key that it may send, with the prompt's key that it stands for.
    leads: bool = False  # The prompt is its to go on with, and not only to answer.
    can_undo: bool = False


@dataclass(frozen=True)
class Authority:
    """The rights at one prompt."""

    journal: Journal
    prompt: Prompt
    moves: Mapping[str, Move]
    holder: str | None
    has_phone: Callable[[Seat], bool]

    def rights(self, seat: Seat) -> Rights:
        if self.journal.game.is_out(seat):
            return Rights(can_undo=self._can_undo(seat))
        leads, menu = self._leads(seat), {choice.key for choice in self.prompt.menu}
        shared = (key for key in self.moves if key not in menu and not _is_a_seats_button(key))
        keys = {key: key for key in shared if self._may(seat, key, leads)}
        if self._may_speak_up(seat, leads):
            keys |= {word: f"{word}:{seat}" for word in ANSWERS}
        return Rights(keys, leads, self._can_undo(seat))

    def holder_after(self, author: str, key: str | None, move: Move) -> str | None:
        """`key` is None for a move that is not the prompt's."""
        journal, turn = self.journal, self.journal.game.turn
        if author == CAMERA:
            return journal.holder if move.draft is not None and move.draft == journal.draft else None
        if key is None or key in (choice.key for choice in self.prompt.menu):
            return TABLE
        if move.by is None and journal.draft is not None and (self.holder or turn):
            return self.holder
        if author != TABLE:
            return author
        # What the kiosk begins in a player's turn, their phone may go on with.
        return move.by or (TABLE if turn is None else self.prompt.who or turn)

    @property
    def _is_question(self) -> bool:
        """Of Yes and No, and not of going on or back."""
        return self.prompt.yes is not None and self.prompt.no is not None and self.prompt.no.picture == "no"

    @cached_property
    def _speakers(self) -> list[Seat]:
        """Those who have a Yes and a No of their own at this prompt."""
        return [seat for seat in Seat if f"yes:{seat}" in self.moves]

    def _leads(self, seat: Seat) -> bool:
        who, turn, holder = self.prompt.who, self.journal.game.turn, self.holder
        if holder == TABLE:
            return False
        if who is not None and self.prompt.lines and self.has_phone(who):  # Their own entries are in doubt.
            return seat == who
        if holder is not None and (turn in (None, holder) or who in (None, holder) or not self._is_anothers(who, None)):
            return seat == holder
        if who is None:
            return True
        if self._is_question:
            return turn in (None, seat)
        return seat == who or (seat == turn and not self.has_phone(who))

    def _may(self, seat: Seat, key: str, leads: bool) -> bool:
        move = self.moves[key]
        if key in (*ANSWERS, _UNSURE) and self._is_question and (who := self.prompt.who) is not None:
            if self._speakers and who not in self._speakers:  # The asker passes on what someone has said aloud.
                return leads and not all(map(self.has_phone, self._speakers))
            return who == seat or (leads and not self.has_phone(who))
        if self.holder == TABLE:  # A phone only lends it its keyboard.
            return bool(move.typed)
        if move.by != seat and (not leads or self._is_anothers(move.by, seat)):
            return False
        return not any(self._is_anothers(named, seat) for named in self._touched_by(move))

    def _touched_by(self, move: Move) -> list[Seat | None]:
        """Whose entries it would change, and in whose name it would enter where the turn does not tell."""
        old = [] if move.keep is None else self.journal.events[move.keep :]
        kept, again = {id(event) for event in old}, {id(event) for event in move.events}
        changed = [_named(event, key) for event in old if id(event) not in again for key in ("player", "target")]
        new = [event for event in move.events if id(event) not in kept]
        answering = [seat for event in new if (seat := _named(event, "target")) in self._speakers]
        return [*changed, *answering, *(_named(event, "player") for event in new if self.journal.game.turn is None)]

    def _may_speak_up(self, seat: Seat, leads: bool) -> bool:
        """With its own Yes or No, to a question that was put aloud and that no device has aimed at another.

        Where there are no turns the asker is not known, and might press the answer that they heard.
        """
        who, turn = self.prompt.who, self.journal.game.turn
        is_open = turn is not None and not leads and self.holder != TABLE and (who in (None, turn) or not self.holder)
        return is_open and who != seat and seat in self._speakers

    def _can_undo(self, seat: Seat) -> bool:
        journal = self.journal
        if journal.begun:
            return journal.holder == seat
        return journal.cursor > 0 and journal.acts[journal.cursor - 1].author == seat

    def _is_anothers(self, owner: Seat | None, seat: Seat | None) -> bool:
        """A player with no phone has their moves entered by whoever leads."""
        return owner is not None and owner != seat and self.has_phone(owner)


def _is_a_seats_button(key: str) -> bool:
    return key not in ANSWERS and key.partition(":")[0] in ANSWERS


def _named(event: Event, key: str) -> Seat | None:
    seat = getattr(event, key, None)
    return seat if isinstance(seat, Seat) else None
