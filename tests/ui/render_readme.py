"""Makes the README's animation and picture, by playing on the kiosk. Usage: python -m tests.ui.render_readme FOLDER"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support.visit import Visit
from tests.ui.render_screens import Photographer
from tests.ui.tour import _play

SIZE = (640, 384)
FRAME = 0.1  # Seconds.
NAMES = {"yellow": "Alma", "green": "Grandpa", "blue": "Noor", "red": "Leo"}


class Film:
    def __init__(self):
        self.photographer, self.frames, self.seconds = Photographer(SIZE), [], []

    def still(self, visit, seconds):
        self.frames.append(self.photographer.picture(visit))
        self.seconds.append(seconds)

    def scene(self, visit, seconds):
        for frame in range(round(seconds / FRAME)):
            self.frames.append(self.photographer.picture(visit, later=frame * FRAME))
            self.seconds.append(FRAME)
        self.still(visit, 1.4)

    def save(self, file):
        """With one palette, so that a frame needs to hold only what has moved."""
        sample = Image.new("RGB", (SIZE[0], SIZE[1] * len(self.frames[::6])))
        for number, frame in enumerate(self.frames[::6]):
            sample.paste(frame, (0, SIZE[1] * number))
        palette = sample.quantize(200, kmeans=1)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(
            file, append_images=rest, duration=[round(1000 * one) for one in self.seconds], loop=0, optimize=True
        )


def seated(data, game, players):
    visit = Visit(Path(tempfile.mkdtemp(dir=data))).touch(f"game:{game}")
    for seat in list(NAMES)[:players]:
        visit.touch(*[f"seat:{seat}"] * (f"name:{seat}" not in visit.page.targets), f"name:{seat}")
        visit.window.type(NAMES[seat])
        visit.window.type("\n")
    return visit.press("yes", "yes")


def main(out):
    film = Film()
    with tempfile.TemporaryDirectory() as data:
        with closing(seated(data, "magicians", 4)) as visit:
            for about, seat, answer in (("hat", "green", "yes"), ("wand", "red", "no"), ("glasses", "yellow", "yes")):
                visit.touch("stone:yellow", f"ask:{about}")
                visit.touch(*[f"row:{seat}"] * (visit.host.prompt.who != seat)).press(answer)
            visit.touch("stone:yellow", "ask:cat", "row:green")
            Photographer((800, 480)).picture(visit).save(Path(out, "trays.png"), optimize=True)
            film.still(visit, 2.2)
            film.still(visit.press("yes"), 1.6)
            film.still(visit.touch("stone:pink", "cell:green:m3"), 1.4)
            visit.watching = True
            film.scene(visit.press("yes"), 2.9)
        with closing(seated(data, "something-wild", 3)) as visit:
            _play(visit.touch("reveal:a:power-4"), "blue-4 green-9 purple-2 green-4 red-8 yellow-7")
            film.still(_play(visit, "red-4"), 2)
            visit.watching = True
            film.scene(visit.touch("menu", "settings", "camera:demo", "undo", "undo").press("yes"), 2.8)
    film.save(Path(out, "run.gif"))


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
