"""Stored games."""

import json
from dataclasses import dataclass
from datetime import date

import msgspec

from companion.coding import from_plain, to_json
from companion.errors import BadInput
from companion.game import Header
from companion.journal import Act, Entry, Journal
from companion.notes import About
from companion.prompt import Draft, Options
from companion.record import ruleset_and_header
from companion.ruleset import Ruleset
from companion.seats import Seat
from companion.store.database import Database
from companion.words import _


@dataclass(frozen=True, slots=True)
class Listed:
    id: int
    header: Header
    options: Options
    winner: Seat | None
    started: str  # The date by the Pi's clock, which may be wrong.


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, journal: Journal) -> None:
        """Store all that the store lacks, and make this the latest game. Raises `NotSaved`."""
        state = (to_json(journal.options), journal.cursor, to_json(journal.draft), to_json(journal.shelved))
        acts = [
            (number, act.keep, to_json(act.entries), to_json(act.draft_before), to_json(act.draft_after))
            for number, act in enumerate(journal.acts[journal.stored_acts :], journal.stored_acts)
        ]
        with self._database.writing() as sql:
            game = sql.execute(
                """INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT ifnull(max(recency), 0) + 1 FROM games))
                ON CONFLICT (id) DO UPDATE SET options = excluded.options, cursor = excluded.cursor,
                    draft = excluded.draft, shelved = excluded.shelved, last_id = excluded.last_id,
                    winner = excluded.winner, recency = excluded.recency
                RETURNING id""",
                (journal.id, to_json(journal.header), *state, journal.last_id, journal.game.winner, str(date.today())),
            ).fetchall()[0][0]
            sql.execute("DELETE FROM acts WHERE game = ? AND number >= ?", (game, journal.stored_acts))
            sql.executemany("INSERT INTO acts VALUES (?, ?, ?, ?, ?, ?)", [(game, *act) for act in acts])
            sql.execute("DELETE FROM notes WHERE game = ?", (game,))
            notes = [(game, *about, to_json(note)) for about, note in journal.notes.items()]
            sql.executemany("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)", notes)
        journal.id, journal.stored_acts = game, len(journal.acts)

    def latest(self) -> Journal | None:
        rows = self._database.rows("SELECT id FROM games ORDER BY recency DESC LIMIT 1")
        return self.load(rows[0][0]) if rows else None

    def load(self, game: int) -> Journal:
        try:
            return self._load(game)
        except (ValueError, TypeError, IndexError, msgspec.MsgspecError, BadInput) as error:
            raise BadInput(_("A stored game cannot be read: {cause}", cause=error)) from None

    def _load(self, game: int) -> Journal:
        rows = self._database.rows
        header, options, cursor, draft, shelved, last_id = rows(
            "SELECT header, options, cursor, draft, shelved, last_id FROM games WHERE id = ?", game
        )[0]
        ruleset, header = ruleset_and_header(json.loads(header))
        journal = Journal(ruleset, header, from_plain(json.loads(options), Options), last_id=last_id, id=game)
        for keep, entries, before, after in rows(
            "SELECT keep, entries, draft_before, draft_after FROM acts WHERE game = ? ORDER BY number", game
        ):
            entries = tuple(Entry(key, from_plain(event, ruleset.events)) for key, event in json.loads(entries))
            journal.acts.append(Act(keep, entries, _draft(ruleset, before), _draft(ruleset, after)))
        for _act in range(cursor):
            journal.redo()
        for owner, kind, event, target, note in rows(
            "SELECT owner, kind, event, target, note FROM notes WHERE game = ?", game
        ):
            journal.notes[About(Seat(owner), kind, event, Seat(target))] = json.loads(note)
        journal.draft, journal.shelved = _draft(ruleset, draft), _draft(ruleset, shelved)
        journal.stored_acts = len(journal.acts)
        return journal

    def listed(self, most: int = -1) -> list[Listed]:
        """The latest first. One that cannot be read is left out, and left alone."""
        found = []
        query = "SELECT id, header, options, winner, started FROM games ORDER BY recency DESC LIMIT ?"
        for game, header, options, winner, started in self._database.rows(query, most):
            try:
                header, options = ruleset_and_header(json.loads(header))[1], from_plain(json.loads(options), Options)
                found.append(Listed(game, header, options, winner and Seat(winner), started))
            except (ValueError, TypeError, msgspec.MsgspecError, BadInput):
                continue
        return found

    def delete(self, game: int) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM games WHERE id = ?", (game,))


def _draft(ruleset: Ruleset, stored: str) -> Draft | None:
    """A draft is no part of the game: one that this version does not know is asked again from its start."""
    try:
        draft: Draft | None = from_plain(json.loads(stored), ruleset.drafts | None)
    except msgspec.ValidationError:
        return None
    return draft
