"""The host of one game: it takes answers to the prompt, has them refereed and stored, and makes the next prompt."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Any

import msgspec

from companion.core.game import Game
from companion.core.journal import Journal
from companion.core.notes import NoteKey
from companion.core.prompt import Move, Options, Position
from companion.core.sightings import Shown, Sighting, Wait
from companion.errors import Refusal
from companion.host.learning import Learning
from companion.store import NotSaved, Store

log = logging.getLogger(__name__)

# How long a new prompt takes no answer, in seconds, so that a bounce or a double press cannot answer it.
YES_NO_SETTLE = 0.5
TOUCH_SETTLE = 0.25


class Change(Enum):
    ENTERED = auto()
    SEEN = auto()  # Entered by the camera.
    HELD = auto()  # Seen by the camera, and waiting for the prompt to be answered.
    REFUSED = auto()
    UNDONE = auto()
    NOTED = auto()  # Private: nothing that others see or hear may follow from it.


class Host:
    def __init__(self, store: Store, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self.store = store
        self.journal = journal
        self.clock = clock
        self.listeners: list[Callable[[Change], None]] = []
        self.refusal: Refusal | None = None
        self.unsaved: str | None = None  # Why what is shown is not on the disk.
        self.held: Sighting | None = None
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

    def answer(self, key: str, began: float | None = None, text: str = "") -> bool:
        """Answer the prompt with an input that began at `began`. False if it does not apply."""
        button = key.partition(":")[0]
        is_button = button in ("yes", "no")
        move = self.moves.get(key) or (self.moves.get(button) if is_button else None)
        age = (self.clock() if began is None else began) - self.shown_at
        if move is None or age < (YES_NO_SETTLE if is_button else TOUCH_SETTLE):
            return False
        if move.typed and move.draft is not None:
            move = replace(move, draft=msgspec.structs.replace(move.draft, text=text))
        self.make(move)
        return True

    def make(self, move: Move, change: Change = Change.ENTERED) -> bool:
        """False if the referee refuses it."""
        journal, before = self.journal, self.journal.cursor
        try:
            if move.events or move.keep is not None:
                journal.act(move.events, move.keep, move.draft)
                while move.draft is None and (event := journal.ruleset.forced(self.position)):
                    journal.follow(event)
            else:
                journal.draft = move.draft
        except Refusal as refusal:
            self.refusal = refusal
            self._tell(Change.REFUSED)
            return False
        # The box first: a lesson without its event is harmless.
        self._learning.moved(before, move.lesson, change is Change.SEEN)
        self.save()
        self._show(change)
        held, self.held = self.held, None
        if held is not None:
            self.see(held)
        return True

    def see(self, sighting: Sighting) -> None:
        move = None if self.game.winner else self.journal.ruleset.see(self.position, sighting)
        if move is Wait.HOLD:
            self.held = sighting
            self._tell(Change.HELD)
        elif move is not None:
            if isinstance(sighting, Shown):
                self._learning.shown(sighting)
            self.make(move, Change.SEEN)

    def undo(self) -> None:
        if self.journal.can_undo:
            self.held = None
            if self.journal.begun:
                self._learning.turned_down()
            self.journal.undo()
            self._learning.undone()
            self.save()
            self._show(Change.UNDONE)

    def redo(self) -> None:
        if self.journal.can_redo:
            self.journal.redo()
            self._learning.redone()
            self.save()
            self._show(Change.ENTERED)

    def note(self, about: NoteKey, note: Any) -> None:
        """Set a private note, or remove it with None."""
        if note is None:
            self.journal.notes.pop(about, None)
        else:
            self.journal.notes[about] = note
        self.save()
        self._tell(Change.NOTED)

    def set_options(self, options: Options) -> None:
        self.journal.options = options
        self.save()
        self._show(Change.ENTERED)

    def refresh(self, camera: bool | None = None) -> None:
        """Make the prompt anew, after the language, the boxes or the camera have changed."""
        self._camera = self._camera if camera is None else camera
        self._show(Change.ENTERED)

    def clear_refusal(self) -> None:
        """The table has put right what was refused."""
        if self.refusal is not None:
            self.refusal = None
            self._tell(Change.UNDONE)

    def save(self) -> None:
        """Store all that is not stored yet. If the disk refuses, `unsaved` says why and the game goes on."""
        try:
            self.store.games.save(self.journal)
            self.unsaved = None
        except NotSaved as error:
            self.unsaved = str(error)

    def _load_boxes(self) -> None:
        if self._box_changes == (changes := self.store.boxes.changes):
            return
        self._box_changes, self._boxes = changes, self.store.boxes.all()
        mine = [name for name in self.game.header.boxes if name in self._boxes]
        self._taught = frozenset(label for name in mine for label in self.store.boxes.labels(name))

    def _show(self, change: Change) -> None:
        self._ask()
        self._tell(change)

    def _ask(self) -> None:
        try:
            self.prompt = self.journal.ruleset.prompt(self.position)
        except Exception:
            # A draft that its prompt cannot cope with must not lock the table out of the game.
            if self.journal.draft is None:
                raise
            log.exception("A draft was dropped")
            self.journal.draft = None
            self.prompt = self.journal.ruleset.prompt(self.position)
        self.moves = self.prompt.moves
        self.shown_at, self.refusal = self.clock(), None

    def _tell(self, change: Change) -> None:
        for listener in tuple(self.listeners):
            listener(change)
