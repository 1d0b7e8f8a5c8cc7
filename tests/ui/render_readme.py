"""Makes the manual's animation and pictures, by playing on the kiosk. Usage: python -m tests.ui.render_readme docs"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from companion.core.table import ZoneKind
from tests.support.teaching_table import CAST, Table, rest
from tests.support.visit import Visit
from tests.ui.render_screens import Photographer
from tests.ui.subject_tour import ShownTable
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


def save_screen(visit, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    Photographer(SIZE).picture(visit).quantize(256, kmeans=1, dither=Image.Dither.NONE).save(file, optimize=True)


def magicians(data, film, out):
    with closing(seated(data, "magicians", 4)) as visit:
        for about, seat, answer in (("hat", "green", "yes"), ("wand", "red", "no"), ("glasses", "yellow", "yes")):
            visit.touch("stone:yellow", f"ask:{about}")
            visit.touch(*[f"row:{seat}"] * (visit.host.prompt.who != seat)).press(answer)
        film.still(visit.touch("stone:yellow", "ask:cat", "row:green"), 2.2)
        film.still(visit.press("yes"), 1.6)
        save_screen(visit, out / "trays.png")
        film.still(visit.touch("stone:pink", "cell:green:m3"), 1.4)
        visit.watching = True
        film.scene(visit.press("yes"), 2.9)


def something_wild(data, film, out):
    with closing(seated(data, "something-wild", 3)) as visit:
        _play(visit.touch("reveal:a:power-4"), "blue-4 green-9 purple-2 green-4 red-8 yellow-7")
        film.still(_play(visit, "red-4"), 2)
        save_screen(visit, out / "owners/score.png")
        visit.watching = True
        film.scene(visit.press("yes"), 2.8)


def first_evening(data, out):
    with closing(Visit(Path(tempfile.mkdtemp(dir=data)), camera="0", first_evening=True)) as visit:
        table = Table(visit)
        visit.press("yes", "yes").touch("game:magicians", "yes")
        table.lay(["hat"], height=260)
        rest(visit.press("yes"))
        save_screen(table.lay([]), out / "owners/zones.png")
        visit.press("yes")
        table.lay(list(CAST.magicians), columns=4).press("yes")
        hats = [key for key, one in CAST.magicians.items() if any(has.startswith("hat") for has in one.has)]
        save_screen(visit.touch(*(f"magician:{key}" for key in hats)), out / "owners/who-has-what.png")


def question(data, out):
    with closing(seated(data, "magicians", 2)) as visit:
        table = ShownTable(visit)
        visit.touch("stone:yellow")
        save_screen(table.doubt(ZoneKind.QUESTION, 0, "hat", "hat"), out / "owners/question.png")


def main(folder):
    film, out = Film(), Path(folder)
    with tempfile.TemporaryDirectory() as data:
        magicians(data, film, out)
        something_wild(data, film, out)
        first_evening(data, out)
        question(data, out)
    film.save(out / "run.gif")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
