"""The game record: JSON Lines, a header and then one event a line."""

import io
import re
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.game import FORMAT, Header
from companion.core.notes import ON_EVENT, NoteKey
from companion.core.record import Record
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.core.serialization import from_plain, to_json, to_plain
from companion.errors import BadInput, Refusal
from companion.games.catalog import GAMES
from companion.text import load_text
from companion.words import _

MOST_BYTES = 16 * 2**20
MOST_EVENTS = 20_000
MOST_NESTING = 32
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
# Some programs write 3 as 3.0.
_JSON = msgspec.json.Decoder(
    float_hook=lambda text: int(text[:-2]) if re.fullmatch(r"\d{1,9}\.0", text) else float(text)
)


class BadLine(BadInput):
    """A line of a record that is refused, with the JSON that `replay` prints for it."""

    def __init__(self, line: int, rule: str, message: str, conflicts: list[int] | None = None) -> None:
        super().__init__(_("Line {line}: {message}", line=line, message=message))
        self.error: dict[str, Any] = {"line": line, "rule": rule, "message": message}
        if conflicts is not None:
            self.error["conflicts"] = conflicts


def load_record(path: Path) -> Record:
    return read_record(load_text(path, MOST_BYTES))


def read_record(text: str) -> Record:
    # Not splitlines(): a name may hold characters that it takes for line ends.
    numbered = enumerate(io.StringIO(text.replace("\r\r\n", "\n"), newline=None), 1)
    lines = list(islice(((number, line) for number, line in numbered if line.strip()), MOST_EVENTS + 2))
    if not lines:
        raise BadLine(1, "no-header", _("The record is empty. Its first line must be a header."))
    if len(lines) > MOST_EVENTS + 1:
        message = _("A record may hold {count} events at most.", count=MOST_EVENTS)
        raise BadLine(lines[MOST_EVENTS + 1][0], "too-long", message)
    record: Record | None = None
    for number, line in lines:
        try:
            if record is None:
                record = _begun(_object_in(line))
            else:
                _append(record, _object_in(line))
                record.lines.append(number)
        except Refusal as refusal:
            earlier = [] if record is None else record.lines
            conflicts = None if (clashing := refusal.conflicts()) is None else [earlier[at] for at in clashing]
            raise BadLine(number, refusal.rule, refusal.message, conflicts) from None
    assert record is not None
    return record


def write_record(record: Record, private: bool = False) -> str:
    notes = record.notes if private else {}
    header = to_plain(record.games[0].header)
    if others := [[*about, note] for about, note in notes.items() if about.kind != ON_EVENT]:
        header["private_notes"] = others
    events = list(record.events)
    for about, note in notes.items():
        if about.kind == ON_EVENT and (key := events[about.event - 1].private):
            events[about.event - 1] = replace(events[about.event - 1], **{key: note})
    return "".join(to_json(line) + "\n" for line in (header, *events))


def ruleset_and_header(fields: dict[str, Any]) -> tuple[Ruleset, Header]:
    if "format" not in fields or "game" not in fields:
        raise Refusal("no-header", _("The first line must be a header, with “format”, “game” and “players”."))
    if fields["format"] != FORMAT:
        theirs = to_json(fields["format"])[:40]  # As JSON, so that "1" does not look like 1.
        message = _("This version reads records of format {ours}, not {theirs}.", ours=FORMAT, theirs=theirs)
        raise Refusal("unknown-format", message)
    if not isinstance(fields["game"], str) or fields["game"] not in GAMES:
        message = _("There is no game “{name}”. Known games: {games}.", name=fields["game"], games=", ".join(GAMES))
        raise Refusal("unknown-game", message)
    ruleset = GAMES[fields["game"]]
    try:
        header: Header = from_plain(_with_names_by_seat(fields), ruleset.header)
    except msgspec.ValidationError as error:
        rule = "unknown-house-rule" if "unknown field" in str(error) else "bad-header"
        raise Refusal(rule, _("The header cannot be read: {cause}", cause=error)) from None
    return ruleset, header


def _with_names_by_seat(fields: dict[str, Any]) -> dict[str, Any]:
    names, players = fields.get("names") or {}, fields.get("players")
    if isinstance(names, list) and isinstance(players, list):
        names = dict(zip(map(str, players), names, strict=False))
    return {**fields, "names": names}


def _begun(fields: dict[str, Any]) -> Record:
    ruleset, header = ruleset_and_header(fields)
    record = Record(ruleset, [ruleset.start(header)])
    try:
        listed = from_plain(fields.get("private_notes", []), list[tuple[Seat, str, int, Seat, Any]])
    except msgspec.ValidationError:
        listed = []  # No refusal may depend on a note.
    record.notes.update(
        {NoteKey(*note[:4]): note[4] for note in listed if note[1] != ON_EVENT and 0 <= note[2] < 2**31}
    )
    return record


def _append(record: Record, fields: dict[str, Any]) -> None:
    try:
        event = from_plain(fields, record.ruleset.events)
    except msgspec.ValidationError as error:
        if "event" not in fields:
            raise Refusal("unknown-event", _("The line has no “event”.")) from None
        if str(error).endswith("`$.event`"):
            raise Refusal("unknown-event", _("This game has no event “{name}”.", name=fields["event"])) from None
        raise Refusal("bad-event", _("The event cannot be read: {cause}", cause=error)) from None
    if event.private and (note := getattr(event, event.private)) is not None:
        record.notes[NoteKey(event.player, ON_EVENT, len(record.events) + 1, event.target)] = note
        event = replace(event, **{event.private: None})
    record.games.append(record.games[-1].after(event))
    record.events.append(event)


def _object_in(line: str) -> dict[str, Any]:
    """The decoder's only limit on nesting is the stack, which would then overflow when a note is stored."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(line):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth < 0:
            break
        if depth > MOST_NESTING:
            raise Refusal("bad-json", _("The line is nested more than {count} deep.", count=MOST_NESTING))
    try:
        fields = _JSON.decode(line.lstrip("\ufeff"))
    except msgspec.DecodeError as error:
        raise Refusal("bad-json", _("The line is not JSON: {cause}", cause=error)) from None
    if not isinstance(fields, dict):
        raise Refusal("bad-json", _("Each line must be one JSON object, in curly brackets."))
    return {key: value for key, value in fields.items() if value is not None}  # Other programs write null for absent.
