"""A list of labelled pictures: a CSV file with the columns `file` and `label`, as people and spreadsheets save it."""

import csv
import io
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput
from companion.store.names import loosely
from companion.text import load_text
from companion.words import _

MOST_BYTES = 4 * 2**20
HEADER_WITHIN = 20  # Lines. A title may stand above it.
SEPARATORS = ",;\t|"
SHOWN, TAUGHT = "show.csv", "teach.csv"  # The two lists in a folder of labelled tables.


@dataclass(frozen=True, slots=True)
class Labelled:
    """One row of a list."""

    line: int
    file: Path
    label: str  # Empty where there is nothing to see.
    partly: str = ""  # Cards that are mostly hidden.

    def pips(self) -> tuple[int, ...]:
        faces = [re.fullmatch(r"0*([1-6])([.,]0+)?", word) for word in self.label.replace("+", " ").split()]
        if not all(faces):
            message = _("Line {line}: “{label}” is no face of a die. Write 1 to 6, or nothing where there is no die.")
            raise BadInput(message.format(line=self.line, label=self.label))
        return tuple(int(face[1]) for face in faces if face)


def teaching_list(path: Path) -> Path:
    """The list of what to teach that goes with a list, or with a folder of labelled tables."""
    return (path if path.is_dir() else path.parent) / TAUGHT


def load_labels(path: Path) -> list[Labelled]:
    """`path` is a list, or a folder of labelled tables."""
    path = path / SHOWN if path.is_dir() else path
    lines = io.StringIO(load_text(path, MOST_BYTES, or_windows=True), newline=None).readlines()
    start, separator, columns = _header(lines, path)
    rows = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
    found = []
    try:
        for row in rows:
            line, cells = start + rows.line_num, [cell.strip() for cell in row]
            if cells[:1] == ["```"]:  # The end of a list that was copied from a chat.
                continue
            if any(cells[len(columns) :]):
                raise BadInput(_("Line {line} has more cells than the header has columns.", line=line))
            named = dict(zip(columns, cells, strict=False))
            name, label = named.get("file", ""), " ".join(named.get("label", "").split())
            if label and not name:
                raise BadInput(_("Line {line} has a label but no file.", line=line))
            if name and (name.lower(), label.lower()) != ("file", "label"):  # Lists that were joined repeat it.
                found.append(Labelled(line, _beside(path, name), label, named.get("partly", "")))
    except csv.Error as error:
        raise BadInput(_("Line {line} cannot be read: {cause}.", line=start + rows.line_num, cause=error)) from None
    if not found:
        raise BadInput(_("{file} lists no pictures.", file=path))
    return found


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    """The header's line number, its separator and its columns. `csv.Sniffer` is misled by a title above it."""
    written = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    for number, line in written[:HEADER_WITHIN]:
        for separator in SEPARATORS:
            columns = [cell.strip().strip('"').strip().lower() for cell in line.split(separator)]
            if columns.count("file") == columns.count("label") == 1:
                return number, separator, columns
    raise BadInput(_("{file} needs a header line with the columns “file” and “label”, once each.", file=path))


def _beside(labels: Path, name: str) -> Path:
    """A path that is not there as it is written is looked for as Windows and a Mac would."""
    if os.path.lexists(written := labels.parent / name):
        return written
    found = labels.parent
    for step in Path(name.replace("\\", "/")).parts:
        found /= step
        if not os.path.lexists(found):
            with suppress(OSError, ValueError):  # Unless there is exactly one.
                (found,) = (entry for entry in found.parent.iterdir() if loosely(entry.name) == loosely(step))
    return found
