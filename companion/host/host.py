"""The host of one game: it has commands and what the camera sees refereed and stored, and makes the next prompt."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from secrets import randbits
from typing import Any

import msgspec

from companion.core.game import Game
from companion.core.inbox import Inbox, Seen
from companion.core.journal import Journal
from companion.core.notes import NoteKey
from companion.core.prompt import Move, Position, Prompt
from companion.core.reconciler import Verdict
from companion.core.seats import Seat
from companion.core.sightings import Shown, Sighting, Subject
from companion.core.table import ZoneKind
from companion.core.views import SeatNotes
from companion.errors import Refusal
from companion.host.commands import TOUCH_SETTLE, YES_NO_SETTLE, Choose, Command, Correct, Note, Redo, SetOptions, Undo
from companion.host.learning import Learning
from companion.host.slow_prompts import SlowPrompts
from companion.host.slow_verdicts import SlowVerdicts
from companion.host.subjects import NOT_A_CARD, may_be_secret, with_not_a_card, without
from companion.store import NotSaved, Store
from companion.words import _, current_language

log = logging.getLogger(__name__)

_MOST_ENTRIES = 400  # By the camera in one go: more than the inbox holds. A reconciler that went round would stop here.
_SLICE = 0.005  # Seconds of entering, after which the screen is drawn before a backlog goes on.


class Change(Enum):
    """What the host tells its listeners."""

    ENTERED = auto()
    SEEN = auto()  # Entered by the camera.
    HELD = auto()  # What the screen says of things that wait, or that differ, has changed.
    ASKED = auto()  # A question about the table has come, changed or gone.
    REFUSED = auto()
    UNDONE = auto()
    NOTED = auto()  # Private: nothing that others see or hear may follow from it.

    @property
    def moves_the_game(self) -> bool:
        return self in (Change.ENTERED, Change.SEEN, Change.UNDONE)


class Host:
    """Runs one game. People reach it through `submit`, the camera through its inbox, and a `Viewer` shows it."""

    def __init__(self, store: Store, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self.store, self.journal, self.ruleset, self.clock = store, journal, journal.ruleset, clock
        self.listeners: list[Callable[[Change], None]] = []
        self.unsaved: str | None = None  # Why what is shown is not on the disk.
        self.refusal: Refusal | None = None
        self._refused = Move()
        self._mentioned = ""
        # Ids start anywhere, so that a command from before a restart, or for another game, fits no prompt.
        self.prompt_id = randbits(48)
        self._verdict = Verdict(journal.inbox)  # With a question only while that is being put.
        self._refused_thing: Seen | None = None
        self._stored_inbox = journal.inbox
        self._camera = False
        self._post: Callable[[Callable[[], None]], None] | None = None
        self._stopwatch = clock
        self._behind = False  # The rest of a backlog has been posted, or will be once a slow verdict is reached.
        self._prompts, self._verdicts = SlowPrompts(self.ruleset.prompt), SlowVerdicts(self.ruleset.reconcile)
        self._box_changes: int | None = None
        self._load_boxes()
        self._learning = Learning(store, journal, self._may_be_secret)
        self.save()
        self._ask()
        self._reconcile()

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
            pictured=self._pictured,
            camera=self._camera,
            seen=card is not None,
            seen_label=card.label if card and card.sure else None,
            die_lifted=self.journal.inbox.die_lifted,
        )

    @property
    def can_redo(self) -> bool:
        return self.journal.can_redo

    @property
    def asks(self) -> str | None:
        """What the screen asks or says about something that the camera saw. None while it agrees with the table."""
        if self.refusal is not None:
            return self.refusal.message
        return self._verdict.notice or (self.prompt.text if self.has_a_question else None)

    @property
    def has_a_question(self) -> bool:
        """Whether the prompt is about something that the camera saw."""
        return self._verdict.question is not None or self._verdict.doubting

    @property
    def subject(self) -> Subject | None:
        """What the screen asks or says something about, to be shown with it."""
        if (seen := self._about) is None:
            return None
        crop = seen.card.face if seen.card and not self._may_be_secret(seen.card) else None
        return Subject(crop, seen.sighting.outline, self.journal.inbox.zones)

    def _may_be_secret(self, card: Shown) -> bool:
        return may_be_secret(self.position, self.ruleset.table, card)

    @property
    def _about(self) -> Seen | None:
        verdict = self._verdict
        asked = verdict.inbox.find(verdict.inbox.asking) if verdict.doubting else None
        return asked or (verdict.about if verdict.question or verdict.notice else None)

    def notes_of(self, seat: Seat) -> SeatNotes:
        if seat not in self.game.header.players:
            raise Refusal("not-playing", _("{name} is not in this game.", name=self.game.name(seat)))
        notes = {key: note for key, note in self.journal.notes.items() if key.owner == seat}
        return SeatNotes(seat, self.journal.ids, notes)

    def worded_verdict(self) -> Verdict:
        """What is asked and said of the table, in the current language."""
        verdict = self._verdict
        if self._language == current_language() or not (verdict.question or verdict.notice):
            return verdict
        worded = self.ruleset.reconcile(self.position, verdict.inbox)
        return worded if verdict.question else replace(worded, question=None)

    def worded_prompt(self) -> Prompt:
        """The prompt in the current language."""
        if self._language == current_language():
            return self.prompt
        return self._offering(self.worded_verdict().question or self._prompts.prompt(self.position))

    def _offering(self, prompt: Prompt) -> Prompt:
        seen = self._about if self.has_a_question else None
        if seen is None or seen.card is None or seen.card.sure:
            return prompt
        return with_not_a_card(prompt, self.position, None if self._verdict.doubting else self.journal.draft)

    def worded_notice(self) -> str:
        """What is said beside the prompt, in the current language."""
        return self.worded_verdict().notice or (self._mentioned and _(self._mentioned))

    def worded_refusal(self) -> Refusal | None:
        """The refusal in the current language."""
        return self.refusal and (self._refusal_of(self._refused) or self.refusal)

    # What people do.

    def submit(self, command: Command, began: float | None = None) -> bool:
        """False if the command does not apply. `began` is when the finger or the button went down, if known."""
        if self._verdicts.pending and self._verdict.question:  # Its answers know nothing of what has come since.
            self._catch_up(0, at_once=True)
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
                position = self.position
                move = self.ruleset.line(position, at).move if at in self.ruleset.history(position) else None
                return move is not None and self._make(move)
            case SetOptions(options) if command.seat is None:
                self.journal.options = options
                self.save()
                self.refresh()
                return True
        return False

    def may_answer(self, seat: Seat, key: str = "") -> bool:
        """Whether the prompt, or at least this answer, is the seat's. In a game with no turns it is anyone's."""
        own = key in self.moves and self.moves[key].by == seat
        return own or self.prompt.who in (None, seat) or self.game.turn in (None, seat)

    def _choose(self, command: Choose, age: float) -> bool:
        seat, is_button = command.seat, command.key in ("yes", "no")
        move = self.moves.get(f"{command.key}:{seat}") if is_button else None  # That seat's own Yes or No.
        if move is None and (seat is None or self.may_answer(seat, command.key)):
            move = self.moves.get(command.key)
        if move is None or age < (YES_NO_SETTLE if is_button else TOUCH_SETTLE):
            return False
        if move.typed and move.draft is not None:
            move = replace(move, draft=msgspec.structs.replace(move.draft, text=command.text))
        inbox = self._verdict.inboxes.get(command.key)
        if command.key == NOT_A_CARD and (seen := self._about) and seen.card:
            inbox = without(self.journal.inbox, seen)
            self._learning.shown(seen.card)
        self._make(move, inbox)
        return True

    def _undo(self) -> bool:
        if not self.journal.can_undo:
            return False
        if self.journal.begun and not self.journal.steps:
            self._learning.turned_down()
        self.journal.undo()
        self.journal.inbox = replace(self.journal.inbox.at_act(self.journal.cursor), undone=True)
        self.save()  # The game first, so that a power cut never leaves an event without its lesson.
        self._learning.undone()
        self._commit(Change.UNDONE)
        self._reconcile()
        return True

    def _redo(self) -> bool:
        if not self.journal.can_redo:
            return False
        self.journal.redo()
        self._learning.redone()
        self.journal.inbox = replace(self.journal.inbox.at_act(self.journal.cursor), undone=self.journal.can_redo)
        self._commit(Change.ENTERED)
        self._reconcile()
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

    def receive(self, inbox: Inbox) -> None:
        """The inbox, with what has come to the table and what has left it."""
        self.journal.inbox = inbox
        refused = self._refused_thing and inbox.find(self._refused_thing.id)
        if self.refusal is not None and refused and not refused.lies:
            self.refusal = None
            self._tell(Change.UNDONE)
        self._reconcile()

    def see(self, sighting: Sighting) -> None:
        """Something is shown to the camera, and taken away again."""
        inbox = self.journal.inbox.added(sighting, ZoneKind.SPOT, 0, len(self.journal.events))
        self.receive(inbox.changed(replace(inbox.things[-1], left=inbox.tick)))

    def _reconcile(self, entered: int = 0, at_once: bool = False) -> None:
        """Enters all that the inbox explains, and then shows what it does not."""
        if self._behind:
            return
        journal, began, post = self.journal, self._stopwatch(), None if at_once else self._post
        verdict: Verdict | None = None
        for entry in range(entered, _MOST_ENTRIES):
            if self.game.winner is not None:
                verdict = Verdict(journal.inbox)
                break
            later = None if post is None else partial(post, partial(self._catch_up, entry))
            if later is not None and entry > entered and self._stopwatch() > began + _SLICE:
                self._behind = True
                later()
                return
            if (verdict := self._verdicts.verdict(self.position, journal.inbox, later)) is None:
                self._behind = True
                break
            journal.inbox, cause = verdict.inbox, verdict.cause
            if verdict.move is None:
                break
            if cause is not None and cause.card is not None:
                self._learning.shown(cause.card)
            if not self._enter(verdict.move, Change.SEEN) and cause is not None and cause.lies:
                self._refused_thing = cause
        if journal.inbox != self._stored_inbox:
            self.save()
        if verdict is not None:
            self._show(verdict)

    def _catch_up(self, entered: int, at_once: bool = False) -> None:
        self._behind = False
        self._reconcile(entered, at_once)

    def _show(self, verdict: Verdict) -> None:
        old, prompt, moves, about = self._verdict, self.prompt, self.moves, self._about
        if verdict.at_rest and not (verdict.inbox.resting or old.question):
            verdict = replace(verdict, question=None, inboxes={})
        self._verdict = verdict
        is_about_another = (about and (about.id, about.card)) != (self._about and (self._about.id, self._about.card))
        if is_about_another:
            self._set_prompt()
        if verdict.question != old.question:
            self._set_prompt()
            # A button that comes or goes must not void the press that is on its way to another.
            if (prompt.text, prompt.yes, prompt.no) != (self.prompt.text, self.prompt.yes, self.prompt.no) or any(
                moves.get(key, move) != move for key, move in self.moves.items()
            ):
                self.prompt_id, self.shown_at, self.refusal = self.prompt_id + 1, self.clock(), None
            self._tell(Change.ASKED)
        elif verdict.notice != old.notice or is_about_another:
            self._tell(Change.HELD)

    # What the kiosk does.

    def mention(self, message: str) -> None:
        """Tells of something that the kiosk has done by itself, until the next move. It needs no answer."""
        self._mentioned = message
        self._tell(Change.HELD)

    def refresh(self, camera: bool | None = None) -> None:
        """Makes the prompt anew, after the language, the options or the camera have changed."""
        self._camera = self._camera if camera is None else camera
        moves, self._verdict = self.moves, self.worded_verdict()
        self._ask()
        self.prompt_id += self.moves != moves  # In other words it is still the same prompt.
        self._tell(Change.ENTERED)
        self._reconcile()

    def work_in_background(
        self, post: Callable[[Callable[[], None]], None], stopwatch: Callable[[], float] | None = None
    ) -> None:
        """From now on a slow prompt or verdict is made on another thread, and a backlog is entered in slices.

        `post` has a function called on this thread, after the screen has been drawn. `stopwatch` times the slices, in
        place of the game's clock.
        """
        self._post, self._stopwatch = post, stopwatch or self.clock
        self._prompts.advanced = lambda: post(self._prompt_advanced)

    def _prompt_advanced(self) -> None:
        moves = self.moves
        self._set_prompt()
        if self.moves != moves:
            self.prompt_id, self.shown_at = self.prompt_id + 1, self.clock()
        self._tell(Change.HELD if self.moves == moves else Change.ASKED)

    def save(self) -> None:
        """Store all that is not stored yet. If the disk refuses, `unsaved` says why and the game goes on."""
        self._stored_inbox = self.journal.inbox
        try:
            self.store.games.save(self.journal)
            self.unsaved = None
        except NotSaved as error:
            self.unsaved = str(error)

    # What follows from all of them.

    def _make(self, move: Move, inbox: Inbox | None = None) -> bool:
        """A person's move, with the inbox as it is after it. False if the referee refuses it."""
        before = self.journal.inbox
        if move.events or move.keep is not None:
            inbox = (inbox or before).answered(before, self.journal.cursor + 1)
        self.journal.inbox = replace(inbox or before, undone=before.undone and not move.events, resting=before.resting)
        if not self._enter(move, Change.ENTERED):
            self.journal.inbox = before
            return False
        self._reconcile()
        return True

    def _enter(self, move: Move, change: Change) -> bool:
        journal, before = self.journal, self.journal.cursor
        try:
            if move.events or move.keep is not None:
                journal.act(move.events, move.keep, move.draft, move.refereed)
                while move.draft is None and (event := self.ruleset.forced(self.position)):
                    journal.follow(event)
            else:
                journal.begin(move.draft, is_step=change is not Change.SEEN)
        except Refusal as refusal:
            self.refusal, self._refused, self._refused_thing = refusal, move, None
            self._tell(Change.REFUSED)
            return False
        # The box first: a lesson without its event is harmless.
        self._learning.moved(before, move.lesson, change is Change.SEEN)
        self._commit(change)
        return True

    def _refusal_of(self, move: Move) -> Refusal | None:
        return self.journal.games[-1 if move.keep is None else move.keep].refusal(*move.events)

    def _commit(self, change: Change) -> None:
        """Stores the change, and only then shows it."""
        self.save()
        self.prompt_id, self._verdict, self._mentioned = self.prompt_id + 1, Verdict(self.journal.inbox), ""
        self._ask()
        self._tell(change)

    def _load_boxes(self) -> None:
        if self._box_changes == (changes := self.store.boxes.changes):
            return
        self._box_changes, self._boxes = changes, self.store.boxes.all()
        mine = [name for name in self.game.header.boxes if name in self._boxes]
        pictures = {name: self.store.boxes.labels(name) for name in mine}
        self._taught = frozenset(label for counts in pictures.values() for label in counts)
        self._pictured = {name: frozenset(filter(counts.get, counts)) for name, counts in pictures.items()}

    def _ask(self) -> None:
        self._set_prompt()
        self.shown_at, self.refusal = self.clock(), None

    def _set_prompt(self) -> None:
        try:
            self.prompt = self._offering(self._verdict.question or self._prompts.prompt(self.position))
        except Exception:
            # A draft that its prompt cannot cope with must not lock the table out of the game.
            if self.journal.draft is None:
                raise
            log.exception("A draft was dropped")
            self.journal.draft = None
            self.prompt = self.ruleset.prompt(self.position)
        self.moves, self._language = self.prompt.moves, current_language()

    def _tell(self, change: Change) -> None:
        for listener in tuple(self.listeners):
            listener(change)
