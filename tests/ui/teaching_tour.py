"""Every screen for the table and for teaching, at its fullest. It goes by target keys alone, in any language."""

from functools import wraps
from unittest.mock import patch

import cv2
import numpy as np

from calibration.box_file import export_box
from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from companion.core.box import Box
from companion.games.magicians.rules.box import ATTRIBUTES, Question, Stone
from companion.games.something_wild.rules.cards import Colour
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, Power
from companion.vision.pictures import encode
from tests.support.teaching_table import (
    CAST,
    POWERS,
    QUESTIONS,
    Table,
    face,
    leaning,
    marks,
    new_box,
    rest,
    suit,
    without_print,
)

LONG_NAME = "Mormors gamla trollkarlsspel 2"
LONG_POWER = "Everyone passes one of their face-up cards on to their left."


def _spoilt(picture):
    return cv2.circle(picture.copy(), (200, 150), 50, (255, 255, 255), -1)


def _by_touch(part):
    @wraps(part)
    def stops(new_visit):
        with without_print():
            yield from part(new_visit)

    return stops


def _table(new_visit):
    visit = new_visit(camera="0")
    table = Table(visit)
    yield "table-which-game", visit.touch("boxes", "table")
    yield "table-waiting", visit.touch("game:magicians")
    yield "table-no-card", table.show()
    table.lens = _spoilt
    yield "table-advice", table.lay(["hat"], height=90)
    table.lens = leaning
    yield "table-slant", table.lay(["hat"], height=260)
    table.lens = np.asarray
    table.lay(["hat"], height=260)
    yield "table-zones-magicians", rest(visit.press("yes"))
    table.lay([])
    yield "table-try", rest(visit.press("yes"))
    yield "table-ready", table.die(4, 0.25, 0.5).card(0, "hat", 0.74, 0.5, 260).show()
    visit.press("yes").touch("table", "game:something-wild")
    table.lay(suit("red")[:1])
    yield "table-zones-wild", rest(visit.press("yes")).touch("layout:4", *["piles"] * 5)


def _no_camera(new_visit):
    visit = new_visit(camera="demo")
    yield "boxes-empty", visit.touch("boxes")
    yield "table-no-camera", visit.touch("table")
    yield "box-which-game", visit.press("yes", "yes")
    yield "magicians-no-camera", visit.touch("game:magicians", "attributes")
    yield "attributes-no-camera", visit.press("yes")
    yield "which-colour", visit.touch("about:hat", "magician:m8", "colour")
    yield "who-has-drawn", visit.touch("value:blue", *marks("hat"), "colour", "value:purple", "magician:m8")
    yield "question-no-camera", visit.press("yes", "yes").touch("questions")
    visit.press("no", "no", "yes").touch("game:something-wild", "cards")
    yield "cards-no-camera", visit


@_by_touch
def _wild(new_visit):
    visit = new_visit(camera="0")
    table, box = Table(visit), WildSet(visit.kiosk.store, LONG_NAME)
    yield "set-new", visit.touch("boxes", f"box:{LONG_NAME}")
    visit.touch("cards")
    yield "cards-too-few", table.lay(suit("green")[:7])
    yield "cards-found", table.lay(suit("green")).touch("card:green-2")
    yield "cards-kept", rest(visit.press("yes"))
    yield "cards-seen-before", table.lay(suit("green"), seed=1)
    yield "too-alike", visit.press("yes")
    visit.press("no", "no").touch("powers")
    yield "tableful-empty", table.lay([])
    yield "tableful", table.lay([*POWERS, *suit("green")[:2]], columns=6)
    yield "power-colour", visit.press("yes")
    yield "power-kind", visit.touch("colour:green")
    yield "power-cards", visit.touch("kind:any-colour")
    yield "figure-icons", visit.touch("undo", "undo", "undo", "figures", *(f"number:{n}" for n in range(1, 9)))
    box.photograph({label: encode(face(label)) for colour in list(Colour)[1:] for label in suit(colour)})
    powers = {**POWERS, "p9": Power(Colour.YELLOW, Effect(PowerKind.MANUAL, text=LONG_POWER))}
    box.change([(label, encode(face(label))) for label in (*POWERS, *["green-1"] * 5)], powers=powers)
    yield "set-taught", visit.press("yes")
    yield "review-set", visit.touch("review")
    yield "review-card", visit.touch("card:green-1")
    yield "relabel-card", visit.touch("relabel")
    yield "remove-picture", visit.press("no").touch("remove-picture")
    visit.press("no").touch("retake")
    yield "retake", table.lay(["green-1"])
    yield "review-powers", visit.press("no", "no").touch("page+")
    yield "review-power", visit.touch("page+", "card:p9")
    yield "forget-card", visit.touch("remove")
    yield "rename", visit.press("no", "no", "no").touch("rename")
    yield "delete", visit.press("no").touch("delete")


@_by_touch
def _magicians(new_visit):
    visit = new_visit(camera="0")
    table, box = Table(visit), MagicianBox(visit.kiosk.store, LONG_NAME)
    yield "box-new", visit.touch("boxes", f"box:{LONG_NAME}")
    visit.touch("magicians")
    yield "eight-wanted", table.lay([])
    yield "eight-found", table.lay(list(CAST.magicians), columns=4)
    rest(visit.press("yes")).touch("later", "questions")
    table.lay(list(QUESTIONS), columns=3, height=200)
    yield "question-new", visit.press("yes")
    yield "question-marking", visit.touch("ask:potion", *marks("hat"))
    yield "question-colour", visit.touch("about")
    yield "question-unmarked", visit.press("no").touch(*marks("hat"))
    yield "question-idle", visit.touch("none")
    yield "question-about", visit.press("no", "no").touch("ask:other", "about")
    for at, attribute in enumerate(ATTRIBUTES):
        box.describe(attribute, {f"m{at % 8 + 1}": "purple", f"m{(at + 3) % 8 + 1}": "orange"})
    cards = {**box.contents.topics, "all": Question(tuple(CAST.magicians))}
    box.change([(label, encode(face("hat"))) for label in cards], questions=cards, path=tuple(Stone) * 16, starts=(0,))
    box.name_magician("m1", "Wilhelmina W")
    yield "question-known", visit.press("no", "no")
    yield "box-taught", visit.press("no")
    yield "attributes", visit.touch("attributes")
    yield "who-has", visit.touch("about:potion", "colour", "value:orange")
    yield "player-colours", visit.press("no", "yes").touch("colours")
    yield "player-colour", visit.touch("seat:red")
    yield "path", visit.touch("colour:black").press("yes").touch("path", "page-")
    yield "path-clear", visit.touch("clear")
    yield "path-empty", visit.press("yes")
    yield "review-box", visit.press("no").touch("review")
    yield "review-magician", visit.touch("card:m1")
    yield "review-question", visit.press("no").touch("page+", "card:all")
    yield "relabel-question", visit.touch("relabel")


def _sticks(new_visit):
    visit = new_box(new_visit(), "magicians")
    store, plugged = visit.kiosk.store, []
    with patch("ui.screens.sticks.sticks", lambda: list(plugged)):
        yield "stick-wanted", rest(visit.touch("export"))
        for name in ("usb-sda1", "usb-sdb1"):
            plugged.append(visit.data / name)
            plugged[-1].mkdir()
            yield f"export-{len(plugged)}-sticks", rest(visit)
        visit.touch("stick:0")
        yield "exported", rest(visit)
        for number in range(7):
            store.boxes.save(Box(name := f"{LONG_NAME[:-1]}{number}", "something-wild"))
            export_box(store, name, plugged[0] / f"{name}.tcbox")
        yield "boxes", visit.press("yes", "no")
        yield "import", rest(visit.touch("import"))
        del plugged[0]
        yield "import-nothing", rest(visit)
        yield "restore-nothing", rest(visit.touch("undo", "undo", "settings", "restore"))
        visit.touch("undo", "doctor")
        while "report" not in visit.page.targets:
            visit.touch("page+")
        yield "doctor-trials", visit
        yield "report", rest(visit.touch("report"))
        yield "save-all", rest(visit.touch("undo", "undo", "save-all"))
        with patch("ui.screens.sticks.free_file", lambda stick, *_name: stick / "Table Companion.tcsave"):
            yield "saved-all", rest(visit.touch("yes"))
        yield "restore-which", rest(visit.touch("yes", "restore"))
        yield "restore", rest(visit.touch("file:0"))
        yield "restored", rest(visit.touch("yes"))


PARTS = (_table, _no_camera, _wild, _magicians, _sticks)
