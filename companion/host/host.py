"""The host of one game: it takes commands and sightings, has them refereed and stored, and makes the next prompt."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from secrets import randbits
from typing import Any

import msgspec

from companion.core.game import Game
from companion.core.journal import Journal
from companion.core.notes import NoteKey
from companion.core.prompt import Move, Position, Prompt
from companion.core.reconciler import Outcome
from companion.core.seats import Seat
from companion.core.sightings import Shown, Sighting, Wait
from companion.core.views import SeatNotes
from companion.errors import Refusal
from companion.host.commands import TOUCH_SETTLE, YES_NO_SETTLE, Choose, Command, Correct, Note, Redo, SetOptions, Undo
from companion.host.inbox import Inbox
from companion.host.learning import Learning
from companion.store import NotSaved, Store
from companion.words import _, current_language

log = logging.getLogger(__name__)


class Change(Enum):
    """What the host tells its listeners."""

    ENTERED = auto()
    SEEN = auto()  # Entered by the camera.
    HELD = auto()  # What the camera has seen, and waits for the prompt to be answered, has changed.
    REFUSED = auto()
    UNDONE = auto()
    NOTED = auto()  # Private: nothing that others see or hear may follow from it.

    @property
    def moves_the_game(self) -> bool:
        return self in (Change.ENTERED, Change.SEEN, Change.UNDONE)


class Host:
    """Runs one game. People reach it through `submit`, the camera through `see`, and a `Viewer` shows it."""

    def __init__(self, store: Store, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self.store, self.journal, self.ruleset, self.clock = store, journal, journal.ruleset, clock
        self.listeners: list[Callable[[Change], None]] = []
        self.unsaved: str | None = None  # Why what is shown is not on the disk.
        self.refusal: Refusal | None = None
        self._refused = Move()
        # Ids start anywhere, so that a command from before a restart, or for another game, fits no prompt.
        self.prompt_id = randbits(48)
        self._inbox = Inbox()
        self._camera = False
        self._box_changes: int | None = None
        self._load_boxes()
        self._learning = Learning(store, journal)
        self.save()
        self._ask()

    @property
    def game(self) -> Game:
        return self.journal.game

    @property
    def position(self) -> Position[Game]:
        self._load_boxes()
        card = self._learning.card
        return self.journal.position(
            boxes=self._boxes,
            taught=self._taught,
            camera=self._camera,
            seen=card is not None,
            seen_label=card.label if card and card.sure else None,
        )

    @property
    def can_redo(self) -> bool:
        return self.journal.can_redo

    @property
    def held(self) -> Sighting | None:
        """The oldest sighting that waits."""
        return self._inbox.first

    @property
    def asks(self) -> str | None:
        """What the screen asks or says about something that the camera saw. None while it agrees with the table."""
        if self.refusal is not None:
            return self.refusal.message
        return self.prompt.text if self.held is not None else None

    def notes_of(self, seat: Seat) -> SeatNotes:
        if seat not in self.game.header.players:
            raise Refusal("not-playing", _("{name} is not in this game.", name=self.game.name(seat)))
        notes = {key: note for key, note in self.journal.notes.items() if key.owner == seat}
        return SeatNotes(seat, self.journal.ids, notes)

    def worded_prompt(self) -> Prompt:
        """The prompt in the current language."""
        return self.prompt if self._language == current_language() else self.ruleset.prompt(self.position)

    def worded_refusal(self) -> Refusal | None:
        """The refusal in the current language."""
        return self.refusal and (self._refusal_of(self._refused) or self.refusal)

    # What people do.

    def submit(self, command: Command, began: float | None = None) -> bool:
        """False if the command does not apply. `began` is when the finger or the button went down, if known."""
        age = (self.clock() if began is None else began) - self.shown_at
        if command.prompt != self.prompt_id or command.seat not in (None, *self.game.header.players):
            return False
        match command:
            case Note(spot):
                return command.seat is not None and self._note(command.seat, spot)
            case _ if (
                age < 0
            ):  # A button's press may reach this thread after the prompt that it was meant for has gone.
                return False
            case Choose():
                return self._choose(command, age)
            case Undo():
                return self._undo()
            case Redo():
                return self._redo()
            case Correct(at):
                move = next((line.move for line in self.ruleset.history(self.position) if line.at == at), None)
                return move is not None and self._make(move)
            case SetOptions(options) if command.seat is None:
                self.journal.options = options
                self.save()
                self.refresh()
                return True
        return False

    def _choose(self, command: Choose, age: float) -> bool:
        seat, is_button = command.seat, command.key in ("yes", "no")
        move = self.moves.get(f"{command.key}:{seat}") if is_button else None  # That seat's own Yes or No.
        if move is None and (seat is None or self.prompt.who in (None, seat) or seat == self.game.turn):
            move = self.moves.get(command.key)
        if move is None or age < (YES_NO_SETTLE if is_button else TOUCH_SETTLE):
            return False
        if move.typed and move.draft is not None:
            move = replace(move, draft=msgspec.structs.replace(move.draft, text=command.text))
        self._make(move)
        return True

    def _undo(self) -> bool:
        if not self.journal.can_undo:
            return False
        self._inbox.take_all()
        if self.journal.begun:
            self._learning.turned_down()
        self.journal.undo()
        self._learning.undone()
        self._commit(Change.UNDONE)
        return True

    def _redo(self) -> bool:
        if not self.journal.can_redo:
            return False
        self.journal.redo()
        self._learning.redone()
        self._commit(Change.ENTERED)
        return True

    def _note(self, seat: Seat, spot: str) -> bool:
        touched = self.ruleset.views.note
        if touched is None or (note := touched(self.position, self.notes_of(seat), spot)) is None:
            return False
        self._set_note(*note)
        return True

    def _set_note(self, key: NoteKey, note: Any) -> None:
        if note is None:
            self.journal.notes.pop(key, None)
        else:
            self.journal.notes[key] = note
        self.save()
        self._tell(Change.NOTED)

    # What the camera sees.

    def see(self, sighting: Sighting) -> None:
        move = self._move_for(sighting)
        if move is Wait.HOLD:
            self._inbox.add(sighting)
            self._tell(Change.HELD)
        elif move is not None:
            if isinstance(sighting, Shown):
                self._learning.shown(sighting)
            self._make(move, Change.SEEN)

    def outcome(self, sighting: Sighting) -> Outcome:
        """What `see` would do, found out without telling the table."""
        move = self._move_for(sighting)
        if move is None:
            return Outcome.NOTHING
        if move is Wait.HOLD:
            return Outcome.WAITS
        return Outcome.REFUSED if self._refusal_of(move) else Outcome.TAKEN

    def withdraw(self, sighting: Sighting) -> None:
        """What was waiting is no longer on the table."""
        self._inbox.remove(sighting)
        self._tell(Change.HELD)

    def cancel_draft(self) -> None:
        """What the table is being asked about has left it."""
        self._make(Move(), Change.UNDONE)

    def clear_refusal(self) -> None:
        """The table has put right what was refused."""
        if self.refusal is not None:
            self.refusal = None
            self._tell(Change.UNDONE)

    def _move_for(self, sighting: Sighting) -> Move | Wait | None:
        return None if self.game.winner else self.ruleset.see(self.position, sighting)

    # What the kiosk does.

    def refresh(self, camera: bool | None = None) -> None:
        """Makes the prompt anew, after the language, the options or the camera have changed."""
        self._camera = self._camera if camera is None else camera
        moves = self.moves
        self._ask()
        self.prompt_id += self.moves != moves  # In other words it is still the same prompt.
        self._tell(Change.ENTERED)

    def save(self) -> None:
        """Store all that is not stored yet. If the disk refuses, `unsaved` says why and the game goes on."""
        try:
            self.store.games.save(self.journal)
            self.unsaved = None
        except NotSaved as error:
            self.unsaved = str(error)

    # What follows from all of them.

    def _make(self, move: Move, change: Change = Change.ENTERED) -> bool:
        """False if the referee refuses it."""
        journal, before = self.journal, self.journal.cursor
        try:
            if move.events or move.keep is not None:
                journal.act(move.events, move.keep, move.draft)
                while move.draft is None and (event := self.ruleset.forced(self.position)):
                    journal.follow(event)
            else:
                journal.draft = move.draft
        except Refusal as refusal:
            self.refusal, self._refused = refusal, move
            self._tell(Change.REFUSED)
            return False
        # The box first: a lesson without its event is harmless.
        self._learning.moved(before, move.lesson, change is Change.SEEN)
        self._commit(change)
        if waiting := self._inbox.take_all():
            self._tell(Change.HELD)
        for sighting in waiting:
            self.see(sighting)
        return True

    def _refusal_of(self, move: Move) -> Refusal | None:
        return self.journal.games[-1 if move.keep is None else move.keep].refusal(*move.events)

    def _commit(self, change: Change) -> None:
        """Stores the change, and only then shows it."""
        self.save()
        self.prompt_id += 1
        self._ask()
        self._tell(change)

    def _load_boxes(self) -> None:
        if self._box_changes == (changes := self.store.boxes.changes):
            return
        self._box_changes, self._boxes = changes, self.store.boxes.all()
        mine = [name for name in self.game.header.boxes if name in self._boxes]
        self._taught = frozenset(label for name in mine for label in self.store.boxes.labels(name))

    def _ask(self) -> None:
        try:
            self.prompt = self.ruleset.prompt(self.position)
        except Exception:
            # A draft that its prompt cannot cope with must not lock the table out of the game.
            if self.journal.draft is None:
                raise
            log.exception("A draft was dropped")
            self.journal.draft = None
            self.prompt = self.ruleset.prompt(self.position)
        self.moves, self._language = self.prompt.moves, current_language()
        self.shown_at, self.refusal = self.clock(), None

    def _tell(self, change: Change) -> None:
        for listener in tuple(self.listeners):
            listener(change)
