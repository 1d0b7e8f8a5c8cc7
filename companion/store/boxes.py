"""The owner's boxes and their taught pictures. The demo boxes are listed too, and cannot be changed."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from companion.box import Box
from companion.coding import to_json, to_plain
from companion.errors import BadInput
from companion.games import DEMO_BOXES
from companion.prompt import Lesson
from companion.store.database import Database
from companion.words import _

MOST_LETTERS = 80


class Taught(NamedTuple):
    id: int
    label: str
    data: bytes  # As `vision.pictures.encode` gives it.


def check_name(name: str) -> None:
    if not name.strip() or len(name) > MOST_LETTERS or not name.isprintable():
        raise BadInput(_("{name} will not do as a name: use 1 to 80 ordinary characters.", name=ascii(name[:90])))


class Boxes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.changes = 0  # Counts up, so that readers know when to learn anew.

    def all(self) -> dict[str, Box]:
        """The owner's own first, the newest of them first."""
        rows = self._database.rows("SELECT name, game, contents FROM boxes ORDER BY rowid DESC")
        return {name: Box(name, game, json.loads(contents)) for name, game, contents in rows} | DEMO_BOXES

    def get(self, name: str) -> Box:
        boxes = self.all()
        if name not in boxes:
            raise BadInput(_("There is no box “{name}”. Known boxes: {boxes}.", name=name, boxes=", ".join(boxes)))
        return boxes[name]

    def save(self, box: Box, pictures: Iterable[tuple[str, bytes]] = ()) -> None:
        """Store the box's contents and add pictures to those that it has, all or nothing."""
        check_name(box.name)
        if box.name in DEMO_BOXES:
            raise BadInput(_("“{name}” is a demo box and cannot be changed. Use another name.", name=box.name))
        with self._database.writing() as sql:
            sql.execute(
                "INSERT INTO boxes VALUES (?, ?, ?) "
                "ON CONFLICT (name) DO UPDATE SET game = excluded.game, contents = excluded.contents",
                (box.name, box.game, to_json(box.contents)),
            )
            for label, data in pictures:
                check_name(label)
                sql.execute("INSERT INTO pictures (box, label, data) VALUES (?, ?, ?)", (box.name, label, data))
        self.changes += 1

    def learn(self, lesson: Lesson, picture: bytes | None) -> None:
        box = self.all().get(lesson.box)
        if box is None or box.demo:
            return
        if lesson.section is not None:
            section = {**box.contents.get(lesson.section, {}), lesson.label: to_plain(lesson.meaning)}
            box = replace(box, contents={**box.contents, lesson.section: section})
        self.save(box, [] if picture is None else [(lesson.label, picture)])

    def pictures(self, name: str, label: str | None = None) -> list[Taught]:
        query = "SELECT id, label, data FROM pictures WHERE box = ?1 AND (?2 IS NULL OR label = ?2) ORDER BY id"
        return [Taught(*row) for row in self._database.rows(query, name, label)]

    def delete(self, name: str) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM boxes WHERE name = ?", (name,))
        self.changes += 1
