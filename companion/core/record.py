"""A refereed game as a whole, apart from how it was entered or is written down."""

from dataclasses import dataclass, field
from typing import Any

from companion.core.game import Event, Game
from companion.core.notes import ON_EVENT, Notes
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.errors import BadInput
from companion.words import _


@dataclass
class Record:
    """A refereed game. Its events hold no notes, and the id of each is its position plus one."""

    ruleset: Ruleset
    games: list[Game]  # Before the first event, and after each.
    events: list[Event] = field(default_factory=list)
    notes: Notes = field(default_factory=dict)
    lines: list[int] = field(default_factory=list)  # Of each event, in the file that it was read from.

    def summary(self, view: Seat | None = None) -> dict[str, Any]:
        game = self.games[-1]
        if view is not None and view not in game.header.players:
            raise BadInput(_("Nobody sits at {seat} in this game.", seat=view.value))
        notes = {at.event - 1: note for at, note in self.notes.items() if at.owner == view and at.kind == ON_EVENT}
        summary = game.summary(view, notes)
        if "notes_set_aside" in summary:
            summary["notes_set_aside"] = [self.lines[at] for at in summary["notes_set_aside"]]
        return summary
