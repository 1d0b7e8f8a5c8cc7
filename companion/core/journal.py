"""One game as the table entered it: a list of human acts, with a cursor that Undo and Redo move."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from companion.core.game import Event, Game, Header
from companion.core.inbox import Inbox
from companion.core.notes import START, Notes
from companion.core.prompt import Draft, Options, Position, Refereed
from companion.core.record import Record
from companion.core.ruleset import Ruleset

_MOST_STEPS = 40  # Of one entry. More than that are a child's play.
# An act's author is one of these, or the seat whose phone it came from. Older acts have none.
TABLE, CAMERA = "table", "camera"


class Entry(NamedTuple):
    """An event with its id."""

    id: int  # Never used again, so that a note cannot pass to another event.
    event: Event


@dataclass(slots=True)
class Act:
    """One human act with all that followed from it by itself. It replaces the entries from `keep` on."""

    keep: int
    entries: tuple[Entry, ...]
    draft_before: Draft | None = None
    draft_after: Draft | None = None
    author: str = ""
    holder: str | None = None  # Of the entry that it ended, or began.
    replaced: tuple[Entry, ...] = ()
    aside: Sequence[Refereed] = field(default=(), compare=False, repr=False)  # For the next Undo or Redo of it.
    steps: Sequence[Draft] = field(default=(), compare=False, repr=False)  # That led to `draft_before`.


@dataclass
class Journal:
    """A game's acts, its Undo cursor, its draft, its private notes and what the camera has seen."""

    ruleset: Ruleset
    header: Header
    options: Options = field(default_factory=Options)
    acts: list[Act] = field(default_factory=list)
    notes: Notes = field(default_factory=dict)
    draft: Draft | None = None
    holder: str | None = None  # Whose the draft is: a seat's, or the table's alone.
    shelved: Draft | None = None  # The draft that Undo took back after the last act, for Redo.
    inbox: Inbox = field(default_factory=Inbox)
    last_id: int = START
    id: int | None = None  # In the store.
    stored_acts: int = 0  # How many of the acts the store holds as they are.
    stamp: int | None = None  # Of the write that `stored_acts` speaks of.
    cursor: int = field(default=0, init=False)
    # The drafts that people made before this one, and those that Redo has after `shelved`. A restart forgets them.
    steps: list[Draft] = field(default_factory=list, init=False, compare=False)
    _undone_steps: list[Draft] = field(default_factory=list, init=False, compare=False)
    ids: list[int] = field(default_factory=list, init=False)
    events: list[Event] = field(default_factory=list, init=False)
    games: list[Game] = field(init=False)

    def __post_init__(self) -> None:
        self.games = [self.ruleset.start(self.header)]

    @classmethod
    def of(cls, record: Record) -> Self:
        journal = cls(record.ruleset, record.games[0].header, notes=dict(record.notes))
        for at, event in enumerate(record.events):
            entry = Entry(at + 1, event)
            if journal.acts and record.ruleset.forced(journal.position()) == event:
                journal.acts[-1].entries += (entry,)
            else:
                journal.acts.append(Act(at, (entry,)))
            journal.ids.append(entry.id)
            journal.events.append(event)
            journal.games.append(record.games[at + 1])
        journal.cursor, journal.last_id = len(journal.acts), len(record.events)
        journal.notes = {about: note for about, note in journal.notes.items() if about.event <= journal.last_id}
        return journal

    def record(self) -> Record:
        renumbered = {START: START} | {entry: at + 1 for at, entry in enumerate(self.ids)}
        notes = {at._replace(event=renumbered[at.event]): n for at, n in self.notes.items() if at.event in renumbered}
        return Record(self.ruleset, list(self.games), list(self.events), notes)

    @property
    def game(self) -> Game:
        return self.games[-1]

    def position(self, **more: Any) -> Position[Game]:
        zones = frozenset(zone.kind for zone in self.inbox.zones)
        return Position(self.games, self.events, self.draft, self.options, fresh=self._fresh(), zones=zones, **more)

    def _fresh(self) -> list[int]:
        """An act that revises earlier entries enters again those that it keeps, and they are not new."""
        if not self.cursor:
            return []
        act = self.acts[self.cursor - 1]
        kept = {entry.id for entry in act.entries} & {entry.id for entry in act.replaced}
        old, fresh = [entry.event for entry in act.replaced if entry.id not in kept], []
        for at, entry in enumerate(act.entries, act.keep):
            if entry.id not in kept:
                old.remove(entry.event) if entry.event in old else fresh.append(at)
        return fresh

    def act(
        self,
        events: Sequence[Event],
        keep: int | None = None,
        draft: Draft | None = None,
        refereed: Sequence[Refereed] = (),
        author: str = "",
        holder: str | None = None,
    ) -> None:
        """Raises `Refusal`, and then nothing has changed."""
        keep = len(self.events) if keep is None else keep
        known: dict[int, list[int]] = {}  # One object may stand for several events.
        for entry, event in zip(self.ids[keep:], self.events[keep:], strict=True):
            known.setdefault(id(event), []).append(entry)
        last_id, entries = self.last_id, []
        for event in events:
            if known.get(id(event)):
                entry = known[id(event)].pop(0)
            else:
                entry = last_id = last_id + 1
            entries.append(Entry(entry, event))
        act = Act(keep, tuple(entries), self.draft, draft, author, holder, steps=self.steps)
        act.replaced, act.aside = self._splice(keep, act.entries, refereed)
        self.acts[self.cursor :] = [act]
        self.stored_acts = min(self.stored_acts, self.cursor)
        self.cursor, self.last_id, self.draft, self.shelved = self.cursor + 1, last_id, draft, None
        self.steps, self._undone_steps = [], []

    def begin(self, draft: Draft | None, is_step: bool = True) -> None:
        """Goes on with an entry that is no event yet. One Undo takes back one step of it."""
        if draft in (None, self._settled):
            self.steps = []
        elif is_step and self.draft is not None and self.begun and draft != self.draft:
            self.steps = [*self.steps[1 - _MOST_STEPS :], self.draft]
        self.draft, self._undone_steps = draft, []

    def follow(self, event: Event) -> None:
        """Add to the last act what follows from it by itself."""
        entry = Entry(self.last_id + 1, event)
        self._splice(len(self.events), (entry,))
        self.acts[self.cursor - 1].entries += (entry,)
        self.last_id, self.stored_acts = entry.id, min(self.stored_acts, self.cursor - 1)

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0 or self.draft is not None

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.acts) or self.shelved not in (None, self.draft)

    @property
    def begun(self) -> bool:
        """Whether an entry has been begun since the last act."""
        return self.draft not in (None, self._settled)

    @property
    def _settled(self) -> Draft | None:
        return self.acts[self.cursor - 1].draft_after if self.cursor else None

    def undo(self) -> None:
        if self.begun:
            if self.cursor == len(self.acts):
                self._undone_steps += [self.shelved] if self.shelved and self.shelved != self.draft else []
                self.shelved = self.draft
            self.draft = self.steps.pop() if self.steps else self._settled
            if self.cursor and not self.begun:
                self.holder = self.acts[self.cursor - 1].holder
        elif self.cursor:
            act = self.acts[self.cursor - 1]
            act.aside = self._splice(act.keep, act.replaced, act.aside)[1]
            self.cursor, self.draft, self.steps = self.cursor - 1, act.draft_before, list(act.steps)
            self.holder = act.holder

    def redo(self) -> None:
        if self.cursor < len(self.acts):
            act = self.acts[self.cursor]
            act.replaced, act.aside = self._splice(act.keep, act.entries, act.aside)
            self.cursor, self.draft, self.steps = self.cursor + 1, act.draft_after, []
            self.holder = act.holder
        elif self.shelved is not None:
            later = self._undone_steps
            self.holder = self.holder if self.begun else None  # Another entry may have come and gone since.
            self.begin(self.shelved)
            self.shelved, self._undone_steps = later[-1] if later else None, later[:-1]

    def _splice(
        self, keep: int, entries: Sequence[Entry], refereed: Sequence[Refereed] = ()
    ) -> tuple[tuple[Entry, ...], Sequence[Refereed]]:
        """Gives the entries that were replaced, and how they were refereed."""
        games, known = [self.games[keep]], {(id(game), id(event)): after for game, event, after in refereed}
        for entry in entries:
            games.append(known.get((id(games[-1]), id(entry.event))) or games[-1].after(entry.event))
        aside = tuple(zip(self.games[keep:], self.events[keep:], self.games[keep + 1 :], strict=False))
        replaced = tuple(map(Entry, self.ids[keep:], self.events[keep:]))
        self.ids[keep:] = [entry.id for entry in entries]
        self.events[keep:] = [entry.event for entry in entries]
        self.games[keep:] = games
        return replaced, aside
