"""Stored games."""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from secrets import randbits
from sqlite3 import Connection
from typing import Any

import msgspec

from companion.core.game import Header
from companion.core.inbox import Inbox
from companion.core.journal import Act, Entry, Journal
from companion.core.notes import NoteKey
from companion.core.prompt import Draft, Options
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.core.serialization import from_plain, to_json, to_plain
from companion.errors import BadInput
from companion.store.authors import restore_authors, stored_authors
from companion.store.database import Database
from companion.store.faults import Damaged
from companion.store.loading import Loading, Progress
from companion.store.records import ruleset_and_header
from companion.store.schema import Row, seal, sound_rows
from companion.words import _

ID_BITS = 62
SLOW_ACTS = 300  # Refereeing as many anew takes about two redraws.
_LATEST = "SELECT id FROM games WHERE recency > 0 ORDER BY recency DESC LIMIT 1"  # Below 0 is the bin.
_NEXT = "(SELECT max(ifnull(max(recency), 0), 0) + 1 FROM games)"


@dataclass(frozen=True, slots=True)
class ListedGame:
    """What a list shows of a stored game, without loading its events."""

    id: int
    header: Header  # With those who have joined since.
    options: Options
    winner: Seat | None
    started: str  # By the Pi's clock, which may be wrong. Older games have only the date.
    points: dict[Seat, int]  # How each player stands, if that was stored.


class Games:
    """The stored games."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_hand: int | None = None
        self._opened: Journal | None = None  # The one that was last made the latest game.
        self._told_of: int | None = None

    def save(self, journal: Journal) -> None:
        """Store all that the store lacks, and make this the latest game. Raises `NotSaved`.

        A game that another program has stored since this one was opened stays the latest, and a notice says so.
        """
        if journal.id is None:
            journal.id = randbits(ID_BITS)
        stamp, latest, is_opened = None, journal.id, journal is not self._opened

        def change(sql: Connection) -> None:
            nonlocal stamp, latest
            stamp = _put(sql, journal, is_opened)
            (latest,) = sql.execute(_LATEST).fetchone()

        self._in_hand, self._database.in_hand = journal.id, change
        self._database.write(change, ("game", journal.id))
        journal.stamp, journal.stored_acts = stamp, len(journal.acts)
        if latest not in (journal.id, self._told_of):
            notice = _("A game was imported. It is under “Our games”, and opens when the kiosk next starts.")
            self._database.notices.append(notice)
        self._opened, self._told_of = journal, latest

    def latest(self) -> Journal | None:
        """A forgiving store tells of one that cannot be read in a notice, and leaves it alone."""

        def reader(sql: Connection) -> Journal | None:
            rows = sql.execute(_LATEST).fetchall()
            if not rows:
                return None
            if (loading := _get(sql, rows[0][0])) is None:
                raise Damaged
            return loading.run(float)

        try:
            return self._database.read(reader)
        except BadInput as error:
            if not self._database.forgiving:
                raise
            self._database.notices.append(str(error))
            return None

    def load(self, game: int) -> Journal:
        return self.loading(game).run(float)

    def loading(self, game: int) -> Loading[Journal]:
        if (loading := self._database.read(lambda sql: _get(sql, game))) is None:
            raise BadInput(_("That game is not stored any more."))
        return loading

    def listed(self, most: int = -1, binned: bool = False) -> list[ListedGame]:
        """The latest first. One that cannot be read is left out, and left alone."""
        found = []
        which = "recency < 0 ORDER BY recency" if binned else "recency > 0 ORDER BY recency DESC"
        query = f"SELECT id, header, options, winner, started FROM games WHERE {which} LIMIT ?"
        for game, header, options, winner, started in self._database.rows(query, most):
            try:
                stored = json.loads(options)
                options = from_plain(stored, Options)
                header = ruleset_and_header(json.loads(header) | stored.get("seating", {}))[1]
                points = from_plain(stored.get("points", {}), dict[Seat, int])
                found.append(ListedGame(game, header, options, winner and Seat(winner), started, points))
            except (ValueError, TypeError, msgspec.MsgspecError, BadInput):
                continue
        return found

    def let_go(self) -> None:
        """The game in hand is not stored again after damage."""
        self._database.in_hand = None

    def put_in_bin(self, game: int) -> None:
        if game == self._in_hand:
            self.let_go()
        self._rank(game, "(SELECT min(min(recency), 0) - 1 FROM games)")

    def bring_back(self, game: int) -> None:
        """Out of the bin, as the latest game."""
        self._rank(game, _NEXT)

    def _rank(self, game: int, recency: str) -> None:
        def change(sql: Connection) -> None:
            if sound_rows(sql, "id", "games", "WHERE id = ?", game):
                sql.execute(f"UPDATE games SET recency = {recency} WHERE id = ?", (game,))
                seal(sql, "games", "id = ?", game)

        self._database.write(change, ("game's rank", game))

    def delete(self, game: int) -> None:
        if game == self._in_hand:
            self.let_go()
        self._database.write(lambda sql: sql.execute("DELETE FROM games WHERE id = ?", (game,)), ("game", game))


def _options(journal: Journal) -> str:
    """With the players as they sit now, and their points, so that a list needs no events. And with the inbox."""
    now = journal.game.header
    seating = {} if now.players == journal.header.players else {"seating": {"players": now.players, "names": now.names}}
    inbox = {"inbox": journal.inbox.stored()} if not journal.inbox.is_empty and journal.game.winner is None else {}
    story = journal.ruleset.views.story
    points = {"points": {seat: story.points(journal.game, seat) for seat in now.players}} if story else {}
    return to_json(to_plain(journal.options) | seating | points | inbox | {"authors": stored_authors(journal)})


def _put(sql: Connection, journal: Journal, as_latest: bool) -> int:
    game, stamp = journal.id, randbits(ID_BITS)
    # A restored backup, or another program, may hold other acts than those that the journal last stored.
    as_left = sound_rows(sql, "stamp", "games", "WHERE id = ?", game) == [(journal.stamp,)]
    first = journal.stored_acts if as_left else 0
    state = (_options(journal), journal.cursor, to_json(journal.draft), to_json(journal.shelved))
    sql.execute(
        f"""INSERT INTO games
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {_NEXT}, NULL)
        ON CONFLICT (id) DO UPDATE SET options = excluded.options, cursor = excluded.cursor, draft = excluded.draft,
            shelved = excluded.shelved, last_id = excluded.last_id, winner = excluded.winner, stamp = excluded.stamp,
            recency = iif(?, excluded.recency, recency)""",
        (
            game,
            to_json(journal.header),
            *state,
            journal.last_id,
            journal.game.winner,
            f"{datetime.now():%Y-%m-%d %H:%M}",
            stamp,
            as_latest,
        ),
    )
    acts = [
        (game, number, act.keep, to_json(act.entries), to_json(act.draft_before), to_json(act.draft_after))
        for number, act in enumerate(journal.acts[first:], first)
    ]
    sql.execute("DELETE FROM acts WHERE game = ? AND number >= ?", (game, first))
    sql.executemany("INSERT INTO acts VALUES (?, ?, ?, ?, ?, ?, NULL)", acts)
    sql.execute("DELETE FROM notes WHERE game = ?", (game,))
    notes = [(game, *about, to_json(note)) for about, note in journal.notes.items()]
    sql.executemany("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, NULL)", notes)
    seal(sql, "games", "id = ?", game)
    seal(sql, "acts", "game = ? AND number >= ?", game, first)
    seal(sql, "notes", "game = ?", game)
    return stamp


def _get(sql: Connection, game: int) -> Loading[Journal] | None:
    rows = sound_rows(sql, "header, options, cursor, draft, shelved, last_id, stamp", "games", "WHERE id = ?", game)
    if not rows:
        return None
    columns = "number, keep, entries, draft_before, draft_after"
    acts = sound_rows(sql, columns, "acts", "WHERE game = ? ORDER BY number", game)
    notes = sound_rows(sql, "owner, kind, event, target, note", "notes", "WHERE game = ?", game)
    if [act[0] for act in acts] != list(range(len(acts))) or rows[0][2] not in range(len(acts) + 1):
        raise Damaged
    return Loading(partial(_refereed, game, rows[0], acts, notes), len(acts) > SLOW_ACTS)


def _refereed(game: int, row: Row, acts: list[Any], notes: list[Any], progress: Progress) -> Journal:
    header, options, cursor, draft, shelved, last_id, stamp = row
    try:
        ruleset, header = ruleset_and_header(json.loads(header))
        journal = Journal(ruleset, header, from_plain(json.loads(options), Options), last_id=last_id, id=game)
        journal.inbox = Inbox.of(json.loads(options).get("inbox"))
        for _number, keep, entries, before, after in acts:
            entries = tuple(Entry(key, from_plain(event, ruleset.events)) for key, event in json.loads(entries))
            journal.acts.append(Act(keep, entries, _draft(ruleset, before), _draft(ruleset, after)))
        for done in range(cursor):
            journal.redo()
            progress(done / cursor)
        restore_authors(journal, json.loads(options).get("authors"))
        for owner, kind, event, target, note in notes:
            journal.notes[NoteKey(Seat(owner), kind, event, Seat(target))] = json.loads(note)
    except (ValueError, TypeError, IndexError, msgspec.MsgspecError, BadInput) as error:
        raise BadInput(_("A stored game cannot be read: {cause}", cause=error)) from None
    journal.draft, journal.shelved = _draft(ruleset, draft), _draft(ruleset, shelved)
    journal.stored_acts, journal.stamp = len(acts), stamp
    return journal


def _draft(ruleset: Ruleset, stored: str) -> Draft | None:
    """A draft is no part of the game: one that this version does not know is asked again from its start."""
    try:
        draft: Draft | None = from_plain(json.loads(stored), ruleset.drafts | None)
    except msgspec.ValidationError:
        return None
    return draft
