"""The kiosk's memory with a Camera Module 3's frames of 4608 × 2592: in the set-up, in teaching and in play.

In teaching, a phone also sends photos of 48 million pixels.

Usage: python -m benchmarks.full_size [--events 12] [--files DIR]
"""

import argparse
import gc
import mmap
import resource
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.limits import made, make_picture
from companion.core.card_print import Printing
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from companion.games.catalog import GAMES
from companion.vision.printed.reader import PrintReader
from hardware.pi_camera import LENT, PiCamera
from tests.support.live_cameras import Picamera2
from tests.support.newcomer import Newcomer
from tests.support.printed_cards import worded_card
from tests.support.teaching_table import new_box, rest, spread, suit
from tests.support.visit import Visit
from tests.ui.render_screens import Photographer

MOST_MB = 700
SIZE, PHOTO = (4608, 2592), (8064, 6048)


class Sensor:
    """The real `PiCamera` over a stand-in for picamera2, which enlarges a picture into the camera's own buffers."""

    def __init__(self):
        self._buffers = [np.ndarray((*SIZE[::-1], 3), np.uint8, mmap.mmap(-1, 3 * SIZE[0] * SIZE[1])) for _ in range(4)]
        for buffer in self._buffers:
            buffer.fill(0)
        self.megabytes = sum(buffer.nbytes for buffer in self._buffers) / 1e6
        library = Picamera2()
        library.scene = self._filled
        sys.modules.update(library.modules)
        self._camera = PiCamera()

    def frame(self, picture):
        """Newer frames have come meanwhile, as they do while a card is read, so this one has left its buffer."""
        self._picture, self._filled_with = picture, 0
        frame = self._camera.read()
        for _newer in range(LENT):
            self._camera.read()
        return frame

    def _filled(self, size):
        self._buffers.append(buffer := self._buffers.pop(0))
        self._filled_with += 1
        return cv2.resize(self._picture, size, buffer) if self._filled_with == 1 else buffer


class Enough(Exception):
    """So many events have been played."""


def set_up_and_teach(folder, sensor, paint, photos):
    visit, scene = Visit(folder, "0"), DrawnTable()

    def show(*pieces):
        scene.pieces = dict(enumerate(pieces))
        visit.kiosk.camera.feed.latest = sensor.frame(scene.picture())
        paint(rest(visit))
        return visit.words

    card = CardPiece(worded_card("Har din trollkarl en hatt på huvudet?"), (1370, 560), 260, 4)
    visit.touch("boxes", "table", "game:magicians")
    assert "No card in sight" not in show(card) and "Looking" not in visit.words, visit.words
    yield "aiming"
    rest(visit.press("yes")).press("yes")
    assert "The card is seen" in show(card), visit.words
    yield "trying it out"
    visit.press("yes").window.stack.go_home()
    new_box(visit, "something-wild").touch("cards")
    show(*spread(suit("red"), size=scene.size, height=200))
    assert "yes" in visit.page.targets, visit.words
    paint(rest(visit.press("yes")))
    yield "teaching nine cards"
    for photo in photos:
        visit.kiosk.phones.desk.take_photo(photo)
        yield f"a phone's {photo.suffix} photo"
    visit.close()


def play(folder, sensor, paint, events):
    visit = Visit(folder, "demo", seed=1)
    table, played = visit.kiosk.camera.table, []
    read = table.read

    def looked():
        paint(visit)
        if len(visit.host.journal.events) >= events:
            raise Enough

    for game in GAMES:
        visit.start(game)
        with patch.object(table, "read", lambda: sensor.frame(read())), suppress(Enough):
            Newcomer(visit, 1, looked).play()
        played.append(len(visit.host.journal.events))
        untaught = cv2.resize(worded_card("Ta ett kort från en motspelare, och visa det inte"), (310, 480))
        assert PrintReader(Printing(GAMES[game].table.printing)).read_face(untaught).text
        yield f"{game}, {played[-1]} events"
        visit.window.stack.go_home()
    visit.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=12, help="how far each game is played")
    parser.add_argument("--files", type=Path, help="a folder to keep the photos in, since they are slow to make")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as name:
        folder, make = Path(name), partial(make_picture, size=PHOTO)
        photos = [made(make, (options.files or folder) / file) for file in ("alpha.png", "tiles.heic")]
        sensor, paint = Sensor(), Photographer((1280, 720)).paint
        teaching = set_up_and_teach(folder / "teaching", sensor, paint, photos)
        for steps in (teaching, play(folder / "play", sensor, paint, options.events)):
            gc.collect()  # The last kiosk.
            for step in steps:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6 - sensor.megabytes
                print(f"The peak after {step}: {peak:.0f} MB", flush=True)
    print(f"Of {MOST_MB} MB allowed. The camera's own buffers, {sensor.megabytes:.0f} MB, are not counted.")
    return int(peak >= MOST_MB)


if __name__ == "__main__":
    raise SystemExit(main())
