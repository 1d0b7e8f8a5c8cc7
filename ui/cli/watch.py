"""`watch`."""

import math
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PIL import Image

from calibration.box_file import import_box
from calibration.recording_folder import read_recording
from calibration.video_watch import Report, timed_frames, watch_game, watch_table
from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.serialization import to_json
from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind, ZoneRect
from companion.errors import BadInput
from companion.store import Store
from companion.store.records import load_record
from companion.words import _
from hardware.errors import DeviceError
from hardware.recordings import VideoFile
from ui.cli.data import reading
from ui.cli.output import DONE, say, say_json


def watch(call: Namespace) -> int:
    # The game and what it teaches the boxes go to a store that is thrown away.
    with TemporaryDirectory() as scratch, closing(Store(Path(scratch))) as store:
        for report in _reports(call, store):
            if call.json:
                say_json(report)
            else:
                say(_worded(report))
    return DONE


def _reports(call: Namespace, store: Store) -> Iterator[Report]:
    saved = read_recording(call.video) if call.video.is_dir() else None
    layout = _layout(call.zone) if call.zone or saved is None else saved.layout
    record = call.record or (saved and saved.record)
    journal = Journal.of(load_record(record)) if record else None
    if saved is not None and not call.box:
        boxes = [import_box(store, file) for file in saved.boxes]
    else:
        boxes = _copied_boxes(call.data, call.box, journal, store)
    with closing(_video(saved.video if saved else call.video)) as video:
        if journal is None:
            yield from watch_table(timed_frames(video), layout, store, boxes)
        else:
            yield from watch_game(timed_frames(video), layout, store, _read_with(journal, boxes if call.box else []))


def _video(file: Path) -> VideoFile:
    file.stat()  # To say why, if it is missing.
    if not file.is_file():
        raise BadInput(_("{file} is not an ordinary file.", file=file))
    with file.open("rb") as stream, suppress(OSError, ValueError, Image.DecompressionBombError):
        if not stream.peek(1):
            raise BadInput(_("{file} is not a video: it is empty.", file=file))
        with Image.open(stream, formats=("JPEG", "PNG", "BMP", "WEBP", "TIFF", "GIF")) as image:
            # FFmpeg plays a picture as one frame. A bare stream of JPEGs begins like a picture too.
            if not getattr(image, "is_animated", False) and file.suffix.lower() not in (".mjpeg", ".mjpg"):
                raise BadInput(_("{file} is a picture, not a video.", file=file))
    try:
        return VideoFile(file)
    except DeviceError:
        raise BadInput(_("{file} is not a video, or is damaged: no frame of it can be read.", file=file)) from None


def _layout(given: Sequence[tuple[str, ZoneRect]]) -> Layout:
    """Zones of one kind are numbered in the order given."""
    zones: list[Zone] = []
    for kind, rect in given:
        name = f"{kind}={','.join(f'{side:g}' for side in rect)}"
        if not all(math.isfinite(side) and 0 <= side <= 1 for side in rect):
            raise BadInput(_("The zone {zone} is outside the frame. Its sides are fractions, from 0 to 1.", zone=name))
        if rect[0] >= rect[2] or rect[1] >= rect[3]:
            raise BadInput(
                _("The zone {zone} is empty. Give its left, top, right and bottom, in that order.", zone=name)
            )
        zones.append(Zone(ZoneKind(kind), sum(zone.kind == kind for zone in zones), rect))
    return Layout(tuple(zones)) if zones else ONE_SPOT


def _copied_boxes(data: Path, names: Sequence[str], journal: Journal | None, scratch: Store) -> list[Box]:
    """Those that are named, or else those that the kiosk would read this game with."""
    if not names and journal is None:
        return []
    with reading(data) as store:
        boxes = [store.boxes.get(name) for name in dict.fromkeys(names)]
        if journal is not None:
            boxes = boxes or journal.position(boxes=store.boxes.all()).boxes_in_play
            if other := next((box for box in boxes if box.game not in (None, journal.ruleset.id)), None):
                raise BadInput(_("“{name}” is a box of another game than the record’s.", name=other.name))
        for box in (box for box in reversed(boxes) if not box.demo):
            scratch.boxes.save(box, [(one.label, one.data) for one in store.boxes.pictures(box.name)])
    return boxes


def _read_with(journal: Journal, boxes: Sequence[Box]) -> Journal:
    """The same game, as if it had been begun with these boxes."""
    header, names = journal.game.header, tuple(box.name for box in boxes)
    if set(names) <= set(header.boxes):
        return journal
    record = journal.record()
    record.games = [record.ruleset.start(replace(record.games[0].header, boxes=names))]
    for event in record.events:
        record.games.append(record.games[-1].after(event))
    return Journal.of(record)


def _worded(report: Report) -> str:
    match report:
        case {"standing": standing, "agrees": agrees}:
            verdict = _("The screen agrees with the table.") if agrees else _("The screen asks about the table.")
            return f"{verdict} {to_json(standing)}"
        case {"roll": pips}:
            text = _("roll {pips}", pips=" ".join(map(str, (pips, *report.get("others", ())))))
        case {"card": label}:
            text = _("card {label}", label=label) if label else _("a card that was not taught")
        case {"piece": {"from": start, "to": end}}:
            text = _("a piece has moved from {start} to {end}", start=start, end=end)
        case {"confirmed": value}:
            text = _("{reading} is now sure", reading=value)
        case {"event": event}:
            text = _("entered: {event}", event=to_json(event))
        case {"withdrawn": event}:
            text = _("withdrawn: {event}", event=to_json(event))
        case _:
            text = _("asks: {question}", question=report["asks"])
    return f"{report['t']:6.1f} s  {text if report.get('sure', True) else _('{reading} (unsure)', reading=text)}"
