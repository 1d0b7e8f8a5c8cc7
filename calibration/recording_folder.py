"""A recording as a folder, to carry away on a stick: the video, the zones, the boxes and the record."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

import cv2
import msgspec
import numpy as np
from msgspec import Struct

from calibration.box_file import SUFFIX, export_box
from companion.core.journal import Journal
from companion.core.table import Layout
from companion.errors import BadInput
from companion.files import PARTIAL, sync
from companion.store import Store
from companion.store.records import write_record
from companion.text import load_text
from companion.tracking.recorder import Recording
from companion.words import _

KIND, FORMAT = "table-companion-recording", 1
INDEX, VIDEO, BEFORE, AFTER = "recording.json", "table.mkv", "game.jsonl", "game-at-the-end.jsonl"
_TICKS = 100  # Time stamps a second.
_MOST_INDEX_BYTES = 100_000


class _Stamp(Struct):
    kind: str
    format: int


class _Index(_Stamp):
    layout: Layout


@dataclass(frozen=True, slots=True)
class SavedRecording:
    """What a recording's folder holds."""

    video: Path
    layout: Layout
    record: Path
    boxes: list[Path]


def write_recording(
    recording: Recording, store: Store, folder: Path, progress: Callable[[float], object] = float
) -> None:
    """The new folder is whole and on the disk when this returns, or else it is not there. Demo boxes need no file."""
    partial = folder.parent / f".{token_hex(4)}{PARTIAL}"
    try:
        partial.mkdir()
        _write_video(recording, partial / VIDEO, progress)
        (partial / INDEX).write_bytes(msgspec.json.format(msgspec.json.encode(_Index(KIND, FORMAT, recording.layout))))
        for name, record in ((BEFORE, recording.before), (AFTER, recording.after)):
            (partial / name).write_text(write_record(record), "utf-8")
        boxes = Journal.of(recording.after).position(boxes=store.boxes.all()).boxes_in_play
        for number, box in enumerate((box for box in boxes if not box.demo), 1):
            export_box(store, box.name, partial / f"box-{number}{SUFFIX}")
        for path in (*partial.iterdir(), partial):
            sync(path)
        partial.rename(folder)
        sync(folder.parent)
    except OSError as error:
        raise BadInput(_("Cannot write {file}: {cause}.", file=folder, cause=error.strerror or error)) from None
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _write_video(recording: Recording, path: Path, progress: Callable[[float], object]) -> None:
    """The frames go in as they are. Only their time stamps are new."""
    frames, last = recording.frames, -1
    size = sum(len(frame.jpeg) for frame in frames)
    if shutil.disk_usage(path.parent).free < size:
        raise BadInput(_("There is no room for the recording, which takes {count} MB.", count=size // 10**6 + 1))
    motion_jpeg, raw = cv2.VideoWriter.fourcc(*"MJPG"), (cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1)
    writer = cv2.VideoWriter(os.fspath(path.resolve()), cv2.CAP_FFMPEG, motion_jpeg, _TICKS, recording.size, raw)
    try:
        for at, frame in enumerate(frames):
            last = max(last + 1, round((frame.time - frames[0].time) * _TICKS))
            writer.set(cv2.VIDEOWRITER_PROP_KEY_FLAG, 1)
            writer.set(cv2.VIDEOWRITER_PROP_PTS, last)
            writer.write(np.frombuffer(frame.jpeg, np.uint8)[None])
            progress(at / len(frames))
    finally:
        writer.release()
    if not path.is_file() or path.stat().st_size < size:  # OpenCV says nothing of a write that fails.
        raise BadInput(_("The video could not be written whole. Is the stick full, or was it pulled out?"))


def read_recording(folder: Path) -> SavedRecording:
    if not (folder / INDEX).is_file():
        raise BadInput(_("{file} is a folder, and neither a video nor a recording from the kiosk.", file=folder))
    text = load_text(folder / INDEX, _MOST_INDEX_BYTES)
    try:
        stamp = msgspec.json.decode(text, type=_Stamp)
        if stamp.kind == KIND and stamp.format > FORMAT:
            raise BadInput(_("{file} comes from a newer version. Upgrade to open it.", file=folder))
        layout = msgspec.json.decode(text, type=_Index).layout
    except msgspec.DecodeError as error:
        raise BadInput(_("{file} is damaged: {cause}.", file=folder / INDEX, cause=error)) from None
    if not layout.zones or (layout.straighten and not np.linalg.cond(np.reshape(layout.straighten, (3, 3))) < 1e6):
        raise BadInput(_("{file} is damaged: {cause}.", file=folder / INDEX, cause=_("its zones cannot be used")))
    boxes = sorted(path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith("."))
    return SavedRecording(folder / VIDEO, layout, folder / BEFORE, boxes)
