"""The host of one game: it decides who may do what, and has that refereed and stored before it is shown."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from companion.core.game import Game
from companion.core.inbox import LASTING, Inbox, Observation
from companion.core.journal import CAMERA, TABLE, Journal
from companion.core.notes import NoteKey
from companion.core.prompt import Move, Position, Prompt
from companion.core.reconciler import Verdict
from companion.core.seats import Seat
from companion.core.sightings import CardObservation, Subject
from companion.core.views import SeatNotes
from companion.errors import Refusal
from companion.host.authority import ANSWERS, Authority, Rights
from companion.host.changes import Change as Change
from companion.host.commands import TOUCH_SETTLE, YES_NO_SETTLE, Choose, Command, Correct, Note, Redo, SetOptions, Undo
from companion.host.known_boxes import KnownBoxes
from companion.host.lessons import Lessons
from companion.host.prompter import Prompter
from companion.host.reconcile_scheduler import Post, ReconcileScheduler
from companion.host.saver import Saver
from companion.host.subjects import NOT_A_CARD, may_be_secret, without
from companion.store import Store
from companion.words import _


class Host:
    """Runs one game. People reach it through `submit`, the camera through its inbox, and a `Viewer` shows it."""

    def __init__(self, store: Store, journal: Journal, clock: Callable[[], float] = time.monotonic) -> None:
        self.store, self.journal, self.ruleset, self.clock = store, journal, journal.ruleset, clock
        self.listeners: list[Callable[[Change], None]] = []
        self.has_phone: Callable[[Seat], bool] = lambda seat: False  # No other phone acts for such a seat.
        self._refused_thing: Observation | None = None
        self._camera = False
        self._boxes, self._saver = KnownBoxes(store.boxes), Saver(store, journal)
        self._lessons = Lessons(store, journal, self._may_be_secret)
        self.save()
        self.prompter = Prompter(journal, lambda: self.position, clock, self._tell)
        self._scheduler = ReconcileScheduler(journal, lambda: self.position, self._enter_seen, self._settle, clock)
        self._scheduler.run()

    @property
    def game(self) -> Game:
        return self.journal.game

    @property
    def position(self) -> Position[Game]:
        card = self._lessons.card
        return self.journal.position(
            **self._boxes.fields(self.game.header.boxes),
            camera=self._camera,
            seen=card is not None,
            seen_label=card.label if card and card.sure else None,
            die_lifted=self.journal.inbox.die_lifted,
        )

    @property
    def prompt(self) -> Prompt:
        return self.prompter.prompt

    @property
    def prompt_id(self) -> int:
        return self.prompter.id

    @property
    def moves(self) -> dict[str, Move]:
        return self.prompter.moves

    @property
    def shown_at(self) -> float:
        return self.prompter.shown_at

    @property
    def refusal(self) -> Refusal | None:
        return self.prompter.refusal

    @property
    def unsaved(self) -> str | None:
        """Why what is shown is not on the disk."""
        return self._saver.unsaved

    @property
    def can_redo(self) -> bool:
        return self.journal.can_redo

    @property
    def asks(self) -> str | None:
        """What the screen asks or says about something that the camera saw. None while it agrees with the table."""
        if self.refusal is not None:
            return self.refusal.message
        return self.prompter.verdict.notice or (self.prompt.text if self.has_a_question else None)

    @property
    def agrees(self) -> bool:
        """Whether the screen tells of no difference and no broken rule. A reminder is neither."""
        return self.asks is None or (self.refusal is None and self.prompter.verdict.reminding)

    @property
    def has_a_question(self) -> bool:
        """Whether the prompt is about something that the camera saw."""
        return self.prompter.has_a_question

    @property
    def subject(self) -> Subject | None:
        """What the screen asks or says something about, to be shown with it."""
        if (seen := self.prompter.about) is None:
            return None
        crop = seen.card.face if seen.card and not self._may_be_secret(seen.card) else None
        return Subject(crop, seen.sighting.outline, self.journal.inbox.zones)

    def _may_be_secret(self, card: CardObservation) -> bool:
        return may_be_secret(self.position, self.ruleset.table, card)

    def worded_verdict(self) -> Verdict:
        """What is asked and said of the table, in the current language."""
        return self.prompter.worded_verdict()

    def notes_of(self, seat: Seat) -> SeatNotes:
        if seat not in self.game.header.players:
            raise Refusal("not-playing", _("{name} is not in this game.", name=self.game.name(seat)))
        notes = {key: note for key, note in self.journal.notes.items() if key.owner == seat}
        return SeatNotes(seat, self.journal.ids, notes)

    # What people do.

    def rights(self, seat: Seat) -> Rights:
        return self._authority.rights(seat)

    @property
    def _authority(self) -> Authority:
        is_an_entry = self.journal.draft is not None and self.prompter.verdict.question is None
        holder = self.journal.holder if is_an_entry else None
        return Authority(self.journal, self.prompt, self.moves, holder, self.has_phone)

    def submit(self, command: Command, began: float | None = None) -> bool:
        """False if the command does not apply. `began` is when the finger or the button went down, if known."""
        if self._scheduler.pending and self.prompter.verdict.question:  # Its answers know nothing of what came since.
            self._scheduler.catch_up(at_once=True)
        seat, age = command.seat, (self.clock() if began is None else began) - self.shown_at
        if command.prompt != self.prompt_id or seat not in (None, *self.game.header.players):
            return False
        match command:
            case Note(spot):
                return seat is not None and self._note(seat, spot)
            case _ if age < 0:  # A button's press may reach this thread after its prompt has gone.
                return False
            case Choose():
                return self._choose(command, age)
            case Undo() if seat is None or self.rights(seat).can_undo:
                return self._undo()
            case Redo() if seat is None:
                return self._redo()
            case Correct(at) if seat is None:
                position = self.position
                move = self.ruleset.line(position, at).move if at in self.ruleset.history(position) else None
                return move is not None and self._make(move)
            case SetOptions(options) if seat is None:
                self.journal.options = options
                self.save()
                self.refresh()
                return True
        return False

    def _choose(self, command: Choose, age: float) -> bool:
        key = command.key if command.seat is None else self.rights(command.seat).keys.get(command.key, "")
        button = key.partition(":")[0]
        if key not in self.moves or age < (YES_NO_SETTLE if button in ANSWERS else TOUCH_SETTLE):
            return False
        move, inboxes = self.moves[key], self.prompter.verdict.inboxes
        inbox = inboxes.get(key, inboxes.get(button) if button in ANSWERS else None)
        if move.typed and move.draft is not None:
            move = replace(move, draft=msgspec.structs.replace(move.draft, text=command.text))
        if (seen := self.prompter.about) and seen.card and (key == NOT_A_CARD or seen.kind in LASTING):
            inbox = without(self.journal.inbox, seen, len(self.journal.events)) if key == NOT_A_CARD else inbox
            self._lessons.shown(seen.card)
        self._make(move, inbox, command.seat or TABLE, key)
        return True

    def _undo(self) -> bool:
        if not self.journal.can_undo:
            return False
        if self.journal.begun and not self.journal.steps:
            self._lessons.turned_down()
        self.journal.undo()
        self.journal.inbox = replace(self.journal.inbox.at_act(self.journal.cursor), undone=True)
        self.save()  # The game first, so that a power cut never leaves an event without its lesson.
        self._lessons.undone()
        self._commit(Change.UNDONE)
        self._scheduler.run()
        return True

    def _redo(self) -> bool:
        if not self.journal.can_redo:
            return False
        self.journal.redo()
        self._lessons.redone()
        self.journal.inbox = replace(self.journal.inbox.at_act(self.journal.cursor), undone=self.journal.can_redo)
        self._commit(Change.ENTERED)
        self._scheduler.run()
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
            self.prompter.refusal = None
            self._tell(Change.UNDONE)
        self._scheduler.run()

    def _enter_seen(self, verdict: Verdict) -> None:
        assert verdict.move is not None
        if (cause := verdict.cause) is not None and cause.card is not None:
            self._lessons.shown(cause.card)
        if not self._enter(verdict.move, CAMERA) and cause is not None and cause.lies:
            self._refused_thing = cause

    def _settle(self, verdict: Verdict | None) -> None:
        self._saver.save_inbox()
        if verdict is not None:
            self.prompter.show(verdict)

    # What the kiosk does.

    def mention(self, message: str) -> None:
        """Tells of something that the kiosk has done by itself, until the next move. It needs no answer."""
        self.prompter.mentioned = message
        self._tell(Change.HELD)

    def refresh(self, camera: bool | None = None) -> None:
        """Makes the prompt anew, after the language, the options or the camera have changed."""
        self._camera = self._camera if camera is None else camera
        self.prompter.refresh()
        self._tell(Change.ENTERED)
        self._scheduler.run()

    def work_in_background(self, post: Post, stopwatch: Callable[[], float] | None = None) -> None:
        """From now on a slow prompt or verdict is made on another thread, and a backlog is entered in slices.

        `stopwatch` times the slices, in place of the game's clock.
        """
        self._scheduler.post, self._scheduler.stopwatch = post, stopwatch or self.clock
        self.prompter.work_in_background(post)

    def save(self) -> None:
        self._saver.save()

    # What follows from all of them.

    def _make(self, move: Move, inbox: Inbox | None = None, author: str = TABLE, key: str | None = None) -> bool:
        """A person's move, with the inbox as it is after it. False if the referee refuses it."""
        before = self.journal.inbox
        if move.events or move.keep is not None:
            inbox = (inbox or before).answered(before, self.journal.cursor + 1)
        undone = before.undone and not move.events
        self.journal.inbox = replace(inbox or before, undone=undone, resting=before.resting, paused=before.paused)
        if not self._enter(move, author, key):
            self.journal.inbox = before
            return False
        self._scheduler.run()
        return True

    def _enter(self, move: Move, author: str, key: str | None = None) -> bool:
        journal, before, holder = self.journal, self.journal.cursor, self._authority.holder_after(author, key, move)
        try:
            if move.events or move.keep is not None:
                journal.act(move.events, move.keep, move.draft, move.refereed, author, holder)
                while move.draft is None and (event := self.ruleset.forced(self.position)):
                    journal.follow(event)
            else:
                journal.begin(move.draft, is_step=author != CAMERA)
        except Refusal as refusal:
            self._refused_thing = None
            self.prompter.refuse(move, refusal)
            return False
        journal.holder = holder
        # The box first: a lesson without its event is harmless.
        self._lessons.moved(before, move.lesson, author == CAMERA)
        self._commit(Change.SEEN if author == CAMERA else Change.ENTERED)
        return True

    def _commit(self, change: Change) -> None:
        """Stores the change, and only then shows it."""
        self.save()
        self.prompter.renew()
        self._tell(change)

    def _tell(self, change: Change) -> None:
        for listener in tuple(self.listeners):
            listener(change)
