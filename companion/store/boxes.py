"""The owner's boxes and their taught pictures. The demo boxes are listed too, and cannot be changed."""

import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import count
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.core.box import PORTRAIT, Box
from companion.core.prompt import Lesson
from companion.core.serialization import to_json, to_plain
from companion.core.snapshots import BACK
from companion.errors import BadInput
from companion.games.catalog import DEMO_BOXES, card_sections
from companion.store.database import Database
from companion.store.documents import Documents
from companion.store.faults import NotSaved
from companion.store.loading import Loading
from companion.store.names import NO_BREAK_SPACE, as_known
from companion.store.picture_cache import PictureCache
from companion.store.recovery import Write
from companion.store.schema import seal, sound_rows
from companion.words import _

MOST_LETTERS = 80
SLOW_BYTES = 12 * 2**20  # Reading and checking pictures of this size takes about two redraws.
MOST_LEARNT = 6  # Pictures of one card, past which a new one from play replaces the oldest but the first.
MOST_BACKS = 32  # The same for backs, among which is all that the table has called no card.
_FORMER = "former boxes"  # A document: by name, the marks of each deleted box that stored games were played with.
_MARKS = 64  # Of one box. Its first pictures outlast what is learnt in play.
_EMOJI_JOINER = "\u200d"
_BINNED = "\t"  # It begins the stored name of a box in the bin. No other name can hold it.
_DELETE_LAST_ALIKE = (
    "DELETE FROM pictures WHERE id = (SELECT max(id) FROM pictures WHERE (box, label, data) = (?, ?, ?))"
)


class TaughtPicture(NamedTuple):
    """One stored picture of a card."""

    id: int
    label: str
    data: bytes  # As `vision.pictures.encode` gives it.

    @property
    def is_face(self) -> bool:
        """Whether a reader may learn it. A portrait is a copy of a face, under a label that is not secret."""
        return not self.label.startswith(PORTRAIT)


def check_name(name: str) -> None:
    plain = name.replace(NO_BREAK_SPACE, " ").replace(_EMOJI_JOINER, "")
    if not plain.strip() or len(name) > MOST_LETTERS or not plain.isprintable():
        raise BadInput(_("{name} will not do as a name: use 1 to 80 ordinary characters.", name=ascii(name[:90])))


def numbered(name: str, number: str) -> str:
    return f"{name[: MOST_LETTERS - 6]} {number}"


class Boxes:
    """The stored boxes. Each change is all or nothing, and raises `NotSaved` if it is not on the disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes = 0
        self._cache = PictureCache()

    @property
    def changes(self) -> int:
        """Counts up, also for what other programs write, so that readers know when to learn anew."""
        return self._changes + self._database.outside_changes

    def all(self) -> dict[str, Box]:
        """The owner's own first, the newest of them first."""
        return {name: box for name, box in self._stored().items() if not name.startswith(_BINNED)} | DEMO_BOXES

    def binned(self) -> dict[str, Box]:
        """Those in the bin by their keys, the last to be put there first."""
        boxes = sorted((item for item in self._stored().items() if item[0].startswith(_BINNED)), reverse=True)
        return {key: Box(key.rpartition(_BINNED)[2], box.game, box.contents) for key, box in boxes}

    def _stored(self) -> dict[str, Box]:
        rows = self._database.read(lambda sql: sound_rows(sql, "name, game, contents", "boxes", "ORDER BY rowid DESC"))
        return {name: Box(name, game, json.loads(contents)) for name, game, contents in rows}

    def get(self, name: str) -> Box:
        boxes = self.all()
        if (name := as_known(name, boxes)) not in boxes:
            raise BadInput(_("There is no box “{name}”. Known boxes: {boxes}.", name=name, boxes=", ".join(boxes)))
        return boxes[name]

    def pictures(self, name: str, label: str | None = None) -> list[TaughtPicture]:
        query = "SELECT id, label, crc FROM pictures WHERE box = ?1 AND (?2 IS NULL OR label = ?2) ORDER BY id"

        def reader(sql: Connection) -> list[TaughtPicture]:
            rows = sql.execute(query, (name, label)).fetchall()
            return [TaughtPicture(id, label, self._cache.data(sql, (id, crc))) for id, label, crc in rows]

        return self._database.read(reader)

    def loading(self, names: Iterable[str]) -> Loading[None]:
        """Reads these boxes' pictures ahead, so that `pictures` is quick."""
        query = "SELECT id, crc, length(data) FROM pictures WHERE box = ?"
        rows = [row for name in names for row in self._database.rows(query, name) if row[:2] not in self._cache]
        if sum(row[2] for row in rows) < SLOW_BYTES:
            return Loading(lambda _progress: None, False)
        return Loading(partial(self._cache.fill, self._database.path, [row[:2] for row in rows]), True)

    def labels(self, name: str) -> dict[str, int]:
        """How many pictures each label has, in the order of teaching. A card with only a meaning has none."""
        contents = self.get(name).contents
        query = "SELECT label, count(*) FROM pictures WHERE box = ? GROUP BY label ORDER BY min(id)"
        counts = dict(self._database.rows(query, name))
        return counts | {label: counts.get(label, 0) for part in card_sections() for label in contents.get(part, ())}

    def free_name(self, wanted: str) -> str:
        """`wanted`, or that with a number: a name that no box has, and that no stored game knows a box by."""
        taken = {*self.all(), *(name for (name,) in self._database.rows("SELECT name FROM former_boxes"))}
        names = (numbered(wanted, str(number)) if number > 1 else wanted for number in count(1))
        return next(name for name in names if as_known(name, taken) not in taken)

    def former_names(self, box: Box, pictures: Iterable[tuple[str, bytes]]) -> list[str]:
        """The free names by which stored games knew this very box: one with a picture of it, or all its contents."""
        marks, taken = set(_marks(box, (zlib.crc32(data) for _label, data in pictures))), self.all()
        return [name for name, its in self._former().items() if marks & set(its) and as_known(name, taken) not in taken]

    def _former(self) -> dict[str, list[int]]:
        return Documents(self._database).get(_FORMER, dict[str, list[int]]) or {}

    def _remember(self, name: str) -> None:
        """Before it is deleted, so that its games find it again if it comes back from a file."""
        played = "SELECT 1 FROM games, json_each(header, '$.boxes') WHERE value = ? LIMIT 1"
        if (box := self.all().get(name)) and self._database.rows(played, name):
            first = self._database.rows("SELECT crc FROM pictures WHERE box = ? ORDER BY id LIMIT ?", name, _MARKS)
            with suppress(NotSaved):  # The deletion says so.
                Documents(self._database).put(_FORMER, self._former() | {name: _marks(box, (crc for (crc,) in first))})

    def save(self, box: Box, pictures: Iterable[tuple[str, bytes]] = ()) -> None:
        """Store the box's contents and add pictures to those that it has."""
        _check_own(box.name)
        added, row = _checked(pictures), (box.name, box.game, to_json(box.contents))

        def change(sql: Connection) -> None:
            sql.execute(
                "INSERT INTO boxes VALUES (?, ?, ?, NULL) "
                "ON CONFLICT (name) DO UPDATE SET game = excluded.game, contents = excluded.contents",
                row,
            )
            seal(sql, "boxes", "name = ?", box.name)
            _add(sql, box.name, added)

        self._write(change)

    def learn(self, lesson: Lesson, picture: bytes | None) -> None:
        box = self.all().get(lesson.box)
        if box is None or box.demo:
            return
        added = _checked([] if picture is None else [(lesson.label, picture)])

        def edit(sql: Connection, contents: dict[str, Any]) -> None:
            if lesson.section is not None:
                lesson.meanings_in(contents)[lesson.label] = to_plain(lesson.meaning)
            _add(sql, box.name, added)
            query = "SELECT id FROM pictures WHERE box = ? AND label = ? ORDER BY id"
            ids = sql.execute(query, (box.name, lesson.label)).fetchall()
            if added and len(ids) > (MOST_BACKS if lesson.label == BACK else MOST_LEARNT):
                sql.execute("DELETE FROM pictures WHERE id = ?", ids[1])

        self._edit(box.name, edit)

    def unlearn(self, lesson: Lesson, picture: bytes | None, meant: Any) -> None:
        """Take back what `learn` did. `meant` is the card's earlier meaning, or None."""

        def edit(sql: Connection, contents: dict[str, Any]) -> None:
            if lesson.section is not None:
                meanings = lesson.meanings_in(contents)
                meanings[lesson.label] = meant
                if meant is None:
                    del meanings[lesson.label]
            sql.execute(_DELETE_LAST_ALIKE, (lesson.box, lesson.label, picture))

        if lesson.box in self.all():
            self._edit(lesson.box, edit)

    def forget(self, name: str, label: str) -> None:
        """Remove a card's pictures and its meaning."""

        def edit(sql: Connection, contents: dict[str, Any]) -> None:
            for section in card_sections():
                contents.get(section, {}).pop(label, None)
            sql.execute("DELETE FROM pictures WHERE box = ? AND label = ?", (name, label))

        self._edit(name, edit)

    def relabel(self, name: str, old: str, new: str) -> None:
        """Where the box knows `new` already, that card gains the pictures and keeps its own meaning."""
        check_name(new)
        known = self.labels(name)
        new = as_known(new, known)
        if old not in known:
            raise BadInput(_("“{name}” has no card “{label}”.", name=name, label=old))

        def edit(sql: Connection, contents: dict[str, Any]) -> None:
            for section in card_sections():
                if old in contents.get(section, ()):
                    meaning = contents[section].pop(old)
                    if new not in known:
                        contents[section][new] = meaning
            sql.execute("UPDATE pictures SET label = ? WHERE box = ? AND label = ?", (new, name, old))

        if new != old:
            self._edit(name, edit)

    def relabel_picture(self, name: str, picture: TaughtPicture, new: str) -> None:
        """It is found by what it is, since a picture that waits for the disk may get another id there."""

        def edit(sql: Connection, _contents: dict[str, Any]) -> None:
            if sql.execute(_DELETE_LAST_ALIKE, (name, picture.label, picture.data)).rowcount:
                _add(sql, name, [(new, picture.data)])

        self._edit(name, edit)

    def replace_pictures(self, name: str, label: str, pictures: Iterable[bytes]) -> None:
        added = _checked((label, data) for data in pictures)

        def edit(sql: Connection, _contents: dict[str, Any]) -> None:
            sql.execute("DELETE FROM pictures WHERE box = ? AND label = ?", (name, label))
            _add(sql, name, added)

        self._edit(name, edit)

    def delete_picture(self, id: int) -> None:
        # By what it is: a picture that waits for the disk may get another id there.
        exact = "DELETE FROM pictures WHERE (id, box, label, data) = (?, ?, ?, ?)"
        if rows := self._database.rows("SELECT box, label, data FROM pictures WHERE id = ?", id):
            self._write(
                lambda sql: sql.execute(exact, (id, *rows[0])).rowcount or sql.execute(_DELETE_LAST_ALIKE, rows[0])
            )

    def rename(self, old: str, new: str) -> None:
        """Stored games keep their box under its new name, from when they are next loaded."""
        _check_own(self.get(old).name)
        check_name(new)
        if new == old:
            return
        if as_known(new, boxes := self.all()) in boxes:
            raise BadInput(_("There is a box called “{name}” already.", name=new))

        def change(sql: Connection) -> None:
            if _renamed(sql, old, new):
                which = ", json_each(header, '$.boxes') WHERE value = ?"
                for game, place in sound_rows(sql, "games.id, fullkey", "games", which, old):
                    sql.execute("UPDATE games SET header = json_set(header, ?, ?) WHERE id = ?", (place, new, game))
                    seal(sql, "games", "id = ?", game)

        self._write(change)

    def put_in_bin(self, name: str) -> None:
        self._remember(name)
        last = max((int(key.split(_BINNED)[1]) for key in self.binned()), default=0)
        self._write(partial(_renamed, old=name, new=f"{_BINNED}{last + 1:06}{_BINNED}{name}"))

    def bring_back(self, key: str) -> None:
        """Under its old name, so that its games find it again, unless another box has taken that."""
        name, boxes = key.rpartition(_BINNED)[2], self.all()
        self._write(partial(_renamed, old=key, new=self.free_name(name) if as_known(name, boxes) in boxes else name))

    def delete(self, name: str) -> None:
        self._remember(name)

        def change(sql: Connection) -> None:
            if sql.execute("DELETE FROM boxes WHERE name = ?", (name,)).rowcount:
                _retire(sql, name)

        self._write(change)

    def _edit(self, name: str, edit: Callable[[Connection, dict[str, Any]], None]) -> None:
        """The contents are read within the write, so that nothing is lost to another program's."""
        _check_own(self.get(name).name)

        def change(sql: Connection) -> None:
            for (stored,) in sound_rows(sql, "contents", "boxes", "WHERE name = ?", name):
                contents = json.loads(stored)
                edit(sql, contents)
                sql.execute("UPDATE boxes SET contents = ? WHERE name = ?", (to_json(contents), name))
                seal(sql, "boxes", "name = ?", name)

        self._write(change)

    def _write(self, change: Write) -> None:
        self._changes += 1
        self._database.write(change)


def _marks(box: Box, checksums: Iterable[int]) -> list[int]:
    """No two boxes have one picture. A box with none is known by its contents."""
    return list(checksums) or [zlib.crc32(json.dumps([box.game, box.contents], sort_keys=True).encode())]


def _check_own(name: str) -> None:
    check_name(name)
    if name in DEMO_BOXES:
        raise BadInput(_("“{name}” is a demo box and cannot be changed. Use another name.", name=name))


def _checked(pictures: Iterable[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    listed = list(pictures)
    for label, _data in listed:
        check_name(label)
    return listed


def _add(sql: Connection, name: str, pictures: list[tuple[str, bytes]]) -> None:
    for label, data in pictures:
        added = sql.execute("INSERT INTO pictures (box, label, data) VALUES (?, ?, ?)", (name, label, data))
        seal(sql, "pictures", "id = ?", added.lastrowid)


def _renamed(sql: Connection, old: str, new: str) -> bool:
    if not sql.execute("UPDATE OR IGNORE boxes SET name = ? WHERE name = ?", (new, old)).rowcount:
        return False
    seal(sql, "boxes", "name = ?", new)
    _retire(sql, old)
    return True


def _retire(sql: Connection, name: str) -> None:
    sql.execute(
        "INSERT OR IGNORE INTO former_boxes SELECT value FROM games, json_each(header, '$.boxes') WHERE value = ?",
        (name,),
    )
