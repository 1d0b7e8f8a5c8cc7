"""Other people's videos with what happens in them, as each one's SOURCE.md has it, and altered copies of them."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from calibration.labels import load_labels
from calibration.teaching_files import cut_out
from calibration.video_watch import Report, timed_frames, watch_table
from companion.core.box import Box
from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind, ZoneRect
from companion.store import Store
from companion.vision.pictures import encode
from companion.vision.readings import Picture
from hardware.recordings import VideoFile

PHOTOS = Path(__file__).resolve().parents[2].parent / "shared" / "photos"
IN_TIME = 0.7  # Seconds from a die's rest to its report.


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]
    rest: float
    zone: int = 0


@dataclass(frozen=True)
class RealVideo:
    file: str
    throws: tuple[Throw, ...] = ()
    zones: tuple[ZoneRect, ...] = ()
    cards: tuple[str, ...] = ()


_WISSLER = (
    ((1,), 0.83),
    ((2,), 3),
    ((3,), 4.6),
    ((4,), 6.84),
    ((5,), 9.64),
    ((6,), 12.21),
    ((6, 5), 15.65),
    ((4, 3), 18.85),
)
VIDEOS = (
    RealVideo("rolls/wissler-video/dice.mp4", tuple(Throw(*one) for one in _WISSLER)),
    RealVideo("rolls/ludo/rolling.mp4", (Throw((1,), 1.35),)),
    RealVideo("rolls/ludo/entering.mp4"),
    RealVideo(
        "rolls/unr-rolls/tirada_1.mp4",
        (Throw((3,), 1.9), Throw((2,), 1.7, 1)),
        ((0.813, 0.384, 1, 0.475), (0.34, 0.471, 0.529, 0.563)),
    ),
    RealVideo(
        "rolls/unr-rolls/tirada_4.mp4",
        (Throw((2,), 1.6), Throw((5,), 1.3, 1), Throw((2,), 1.1, 2)),
        ((0.069, 0.164, 0.257, 0.255), (0.244, 0.332, 0.433, 0.424), (0.644, 0.513, 0.833, 0.605)),
    ),
    RealVideo("tables/sueca-video/Demo_Group4.mp4", cards=("ace_spades", "3_clubs", "9_spades", "6_diamonds")),
)


@dataclass(frozen=True)
class Copy:
    """A way to alter a video."""

    name: str
    lens: Callable[[Picture, float], cv2.typing.MatLike] = lambda frame, time: frame
    zone: Callable[[ZoneRect], ZoneRect] = lambda rect: rect
    speed: float = 1
    rate: float | None = None  # Frames a second.
    for_cards: bool = True  # A mirrored card, or one in other colours, is another card.


def _shaken(share: float) -> Callable[[Picture, float], cv2.typing.MatLike]:
    """A slow sway of that share of the longer side, with a tremor and a turn."""

    def lens(frame: Picture, time: float) -> cv2.typing.MatLike:
        height, width = frame.shape[:2]
        across, down, turn = (
            math.sin(slow * time + slow) + 0.3 * math.sin(fast * time)
            for slow, fast in ((2.3, 19), (3.1, 23), (1.7, 13))
        )
        move = cv2.getRotationMatrix2D((width / 2, height / 2), 50 * share * turn, 1)
        move[:, 2] += np.multiply((across, down), share * max(height, width))
        return cv2.warpAffine(frame, move, (width, height), borderMode=cv2.BORDER_REPLICATE)

    return lens


def _grainy(frame: Picture, time: float) -> cv2.typing.MatLike:
    cv2.setRNGSeed(round(1000 * time))
    noise = np.empty(frame.shape, np.int16)
    cv2.randn(noise, (0, 0, 0), (5, 5, 5))
    dim = cv2.add(cv2.convertScaleAbs(frame, alpha=0.6), noise, dtype=cv2.CV_8U)
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", dim, (cv2.IMWRITE_JPEG_QUALITY, 35))[1], cv2.IMREAD_COLOR))


COPIES = (
    Copy("as it is"),
    Copy("mirrored", lambda f, _t: cv2.flip(f, 1), lambda r: (1 - r[2], r[1], 1 - r[0], r[3]), for_cards=False),
    Copy("turned", lambda f, _t: cv2.rotate(f, cv2.ROTATE_90_CLOCKWISE), lambda r: (1 - r[3], r[0], 1 - r[1], r[2])),
    Copy("smaller", lambda f, _t: cv2.resize(f, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)),
    Copy("other colours", lambda f, _t: f[..., [2, 0, 1]], for_cards=False),
    Copy("half as fast", speed=0.5),
    Copy("a tenth faster", speed=1.1),
    Copy("6 frames a second", rate=6),
    Copy("exposure that swings", lambda f, t: cv2.convertScaleAbs(f, alpha=0.95 + 0.25 * math.sin(3 * t))),
    Copy("dim, noisy and compressed", _grainy),
    Copy("a slight shake", _shaken(0.003)),
    Copy("a strong shake", _shaken(0.012)),
)


class _Altered:
    def __init__(self, video: VideoFile, copy: Copy) -> None:
        self._video, self._copy = video, copy
        self._last: tuple[float, Picture] | None = None

    @property
    def ended(self) -> bool:
        return self._video.ended

    def at(self, time: float) -> Picture:
        copy = self._copy
        frame = self._video.at(copy.speed * (math.floor(time * copy.rate) / copy.rate if copy.rate else time))
        if self._last is None or self._last[0] != self._video.time:
            self._last = self._video.time, np.ascontiguousarray(copy.lens(frame, self._video.time), np.uint8)
            self._last[1].flags.writeable = False
        return self._last[1]


def watched(video: RealVideo, copy: Copy, store: Store, photos: Path = PHOTOS) -> list[Report]:
    """The box of a video's cards is taught to the store, if that does not have it yet."""
    file = photos / video.file
    zones = tuple(Zone(ZoneKind.DIE, at, copy.zone(rect)) for at, rect in enumerate(video.zones))
    boxes = [Box(file.parent.name)] if video.cards else []
    for box in (box for box in boxes if box.name not in store.boxes.all()):
        rows = load_labels(file.parent / "teach.csv")
        store.boxes.save(box, [(row.label, encode(cut_out(row.file).face)) for row in rows])
    with closing(VideoFile(file)) as frames:
        return list(
            watch_table(timed_frames(_Altered(frames, copy)), Layout(zones) if zones else ONE_SPOT, store, boxes)
        )


def delay(throw: Throw, report: Report, copy: Copy) -> float:
    return float(report["t"] - throw.rest / copy.speed)


def report_of(throw: Throw, reports: list[Report], copy: Copy) -> Report | None:
    """One die is reported by its number, and several as one question. A slow die shows its face before it stops."""
    for report in (one for one in reports if "roll" in one and one["zone"].endswith(f":{throw.zone}")):
        right = sorted((report["roll"], *report.get("others", ()))) == sorted(throw.faces)
        if right and -0.3 <= delay(throw, report, copy) <= IN_TIME and not (report["sure"] and len(throw.faces) > 1):
            return report
    return None


def faults(video: RealVideo, reports: list[Report], copy: Copy) -> Iterator[str]:
    found = [report_of(throw, reports, copy) for throw in video.throws]
    yield from (f"missed or late: {throw}" for throw, one in zip(video.throws, found, strict=True) if one is None)
    yield from (f"extra: {one}" for one in reports if "roll" in one and one not in found)
    if (cards := tuple(one["card"] for one in reports if "card" in one)) != video.cards:
        yield (
            f"cards: {[(one['t'], one['card'], one['sure']) for one in reports if 'card' in one]}, not {video.cards}"
            if cards
            else "no card"
        )
