import gettext
import re
from functools import partial
from itertools import product

import pytest

from companion import words
from companion.core.seats import COLOUR_WORDS
from companion.games.magicians.demo.contents import CONTENTS
from companion.settings.schema import LANGUAGES
from tests.support.teaching_table import POWERS
from tests.ui import print_tour, teaching_tour, tour
from tests.ui.page_checks import faults
from tests.ui.render_screens import SIZES, every_screen
from ui.screens.settings import LANGUAGES as LANGUAGE_NAMES
from ui.toolkit.page import Page, Rect, Text
from ui.toolkit.theme import HEIGHT, MUTED, TEXT, contrast, lettering_on, paint
from ui.toolkit.window import Display

AREAS = [Rect(0, 0, width * HEIGHT / height, HEIGHT) for width, height in SIZES]
OWNERS_WORDS = (teaching_tour.LONG_NAME[:-2], teaching_tour.LONG_POWER, "usb-sda1", "usb-sdb1", ".tcbox", ".tcsave")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_is_whole_and_legible_in_both_sizes_and_with_larger_text(tmp_path, language):
    found = []
    for name, visit in every_screen(tmp_path, language):
        usual = visit.window.display
        for large, area in product((True, False), reversed(AREAS)):
            visit.window.display = partial(Display, large_text=True) if large else usual
            visit.window.resize(area)
            found += [f"{name} at {area.w:.0f}{', large' * large}: {fault}" for fault in faults(visit.page)]
    assert found == []


class Squiggles(gettext.NullTranslations):
    """A language with no Latin letters, so that any that are left have not been through the catalogue."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


def test_no_screen_has_words_that_bypass_the_translations(tmp_path, monkeypatch):
    monkeypatch.setattr(words, "_catalogue_of", lambda _language: Squiggles())
    names = [magician.name for magician in CONTENTS.magicians.values()]
    own = (*tour.NAMES, *tour.MORE_SETS, *names, *LANGUAGE_NAMES.values(), "Table Companion", *OWNERS_WORDS)
    own += (print_tour.QUESTION, print_tour.NEGATION, print_tour.POWER.rstrip("."))
    own += tuple(power.effect.text for power in POWERS.values() if power.effect.text)
    found = set()
    for name, visit in every_screen(tmp_path, "sv"):
        for text in (item.text for item in visit.page.items if isinstance(item, Text)):
            rest = re.sub(r"\S*/\S+|\b(yes|no|undo) ", "", text)  # Paths, and keys of the settings file.
            for words_of_their_own in own:
                rest = rest.replace(words_of_their_own, "")
            if re.search("[A-Za-z]{2}", rest):
                found.add(f"{name}: {text}")
    assert not found, "\n".join(sorted(found))


@pytest.mark.parametrize(
    ("fault", "draw"),
    [
        ("clipped", lambda page: page.text(Rect(0, 0, 40, 20), "Wilhelmina")),
        ("clipped", lambda page: page.text(Rect(0, 0, 90, 20), "one two three four five six seven")),
        ("clipped", lambda page: page.text(Rect(780, 0, 200, 20), "off the edge")),
        ("overlapping", lambda page: [page.text(Rect(x, 0, 90, 30), "Ada") for x in (0, 9)]),
        ("faint", lambda page: [page.panel(page.area, TEXT), page.text(page.area, "Ada", colour=MUTED)]),
        ("no glyph", lambda page: page.text(page.area, "\ue000")),
        ("target too small", lambda page: page.target(Rect(0, 0, 90, 47), "key", print)),
    ],
)
def test_the_checks_catch(fault, draw):
    page = Page(AREAS[0])
    draw(page)
    assert [found.startswith(fault) for found in faults(page)] == [True]


@pytest.mark.parametrize("colour", COLOUR_WORDS)
def test_a_name_is_legible_on_any_players_colour(colour):
    assert contrast(lettering_on(paint(colour)), paint(colour)) >= 4.5
