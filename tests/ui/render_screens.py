"""Renders every screen in every language and both sizes. Usage: python -m tests.ui.render_screens FOLDER [LANGUAGE]"""

import math
import os
import sys
import tempfile
from itertools import count
from pathlib import Path

from PIL import Image

from companion.settings.schema import LANGUAGES
from tests.support.visit import Visit
from tests.ui import (
    first_evening_tour,
    phones_tour,
    photo_tour,
    print_tour,
    scene_tour,
    subject_tour,
    teaching_tour,
    tour,
)
from ui.app.launch import prepare_kivy
from ui.games.catalog import all_pictures
from ui.toolkit.theme import INK

SIZES = ((800, 480), (1280, 720))
PARTS = (
    *tour.PARTS,
    *scene_tour.PARTS,
    *teaching_tour.PARTS,
    *first_evening_tour.PARTS,
    *print_tour.PARTS,
    *photo_tour.PARTS,
    *subject_tour.PARTS,
    *phones_tour.PARTS,
)


class Photographer:
    """Paints pages with the kiosk's own painter, into a buffer instead of the window."""

    def __init__(self, size):
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
        prepare_kivy(None)
        from kivy.config import Config

        Config.set("graphics", "maxfps", 0)
        from kivy.core.window import Window
        from kivy.graphics import ClearBuffers, ClearColor, Fbo

        from ui.toolkit.painter import Painter

        assert Window is not None
        self.buffer = Fbo(size=size)
        with self.buffer:
            ClearColor(*(value / 255 for value in INK), 1)
            ClearBuffers()
        self.painter = Painter(self.buffer, all_pictures())
        self.painter.size = size

    def paint(self, visit, animate=False, later=math.inf):
        """One turn of Kivy's loop. Its clock is what frees the last page's buffers. A scene is shown `later`."""
        from kivy.clock import Clock

        self.painter.paint(visit.page, animate)
        self.painter.advance(visit.clock() + later)
        Clock.tick()
        Clock.tick_draw()
        self.buffer.draw()

    def picture(self, visit, later=math.inf):
        visit.window.resize(self.painter.area)
        self.paint(visit, later=later)
        return (
            Image.frombytes("RGBA", self.painter.size, self.buffer.pixels)
            .convert("RGB")
            .transpose(Image.FLIP_TOP_BOTTOM)
        )


def every_screen(folder, language, parts=PARTS):
    """Yields a name and a visit for each screen, using `folder` for the data."""
    numbers, visits = count(), []

    def new_visit(**keywords):
        data = folder / f"{language}-{next(numbers)}"
        data.mkdir()
        (data / "settings.toml").write_text(f'language = "{language}"')
        visits.append(Visit(data, **keywords))
        return visits[-1]

    try:
        for part in parts:
            for name, visit in part(new_visit):
                yield f"{part.__name__.strip('_')}-{name}", visit
    finally:
        for visit in visits:
            visit.close()


def main(out, *languages):
    photographers = [Photographer(size) for size in SIZES]
    with tempfile.TemporaryDirectory() as data:
        for language in languages or LANGUAGES:
            for number, (name, visit) in enumerate(every_screen(Path(data), language)):
                for photographer in photographers:
                    folder = Path(out) / f"{language}-{photographer.painter.size[0]}"
                    folder.mkdir(parents=True, exist_ok=True)
                    photographer.picture(visit).save(folder / f"{number:03}-{name}.png", compress_level=1)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
