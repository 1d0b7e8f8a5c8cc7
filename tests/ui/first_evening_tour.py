"""Every screen of the first evening, and of the kinds of power. It goes by target keys alone, in any language."""

from calibration.games.something_wild import WildSet
from companion.games.something_wild.rules.box import Toy
from tests.support.teaching_table import CAST, Table, rest
from tests.ui.teaching_tour import LONG_NAME
from tests.ui.test_something_wild_flow import play
from tests.ui.tour import NAMES


def _first_start(new_visit):
    visit = new_visit(camera="0", first_evening=True)
    table = Table(visit)
    yield "language", visit
    yield "box-or-demo", visit.press("yes")
    yield "which-demo", visit.touch("speech").press("no")
    yield "voice-on", visit.press("no")
    yield "which-game", visit.press("yes")
    visit.touch("game:magicians", "yes")
    yield "aim", table.lay(["hat"], height=260)
    yield "zones", rest(visit.press("yes"))
    visit.press("yes")
    yield "eight", table.lay(list(CAST.magicians), columns=4)
    yield "left", visit.press("no", "no")
    yield "box-or-demo-of-one", visit.touch("game:something-wild")
    yield "row", visit.touch("undo", "game:magicians", "numbers")
    yield "who-has-a-hat", visit.press("yes").touch("magician:m1", "magician:m5")
    yield "check", visit.press("yes").touch("all", *["none"] * 9)
    yield "one-magician", visit.touch("magician:m2", "about:cat")
    yield "who-has", visit.press("yes", "yes", "yes").touch("stone:yellow", "pick", "ask:other")
    yield "marked", visit.touch("magician:m1", "magician:m5")


def _two_sets(new_visit):
    visit = new_visit(camera="0")
    WildSet(visit.kiosk.store, LONG_NAME).choose_figure(Toy.TEDDY)
    visit.touch("game:something-wild", "seat:blue", "seat:red", "box", "new-box")
    for seat in ("yellow", "blue"):
        visit.touch(f"name:{seat}").window.type(NAMES[0])
        visit.window.type("\n")
    yield "namesakes", visit
    yield "figure", visit.touch("yes", "later")
    visit.touch("photo")
    yield "figure-photo", Table(visit).lay(["red-5"])
    yield "kinds", visit.press("yes", "yes").touch("pick", "colour:red")
    yield "ways", visit.touch("kind:move")
    visit.touch("way:opponent:opponent", "pick", "colour:red", "kind:hidden", "yes")
    yield "which-figure", play(visit, "red-1")
    yield "hidden", visit.touch("figure:b", "power:b:power-2")
    yield "move", play(visit.touch("yes"), "red-2").touch("figure:a", "power:a:power-1")
    yield "move-where", visit.touch("card:yellow:0")


def _within_reach(new_visit):
    visit = new_visit().touch("game:something-wild", "box", "new-box", "name:yellow")
    visit.window.type(NAMES[0])
    visit.press("yes", "yes", "yes").touch("colour:red", "kind:swap")
    cards = "blue-1 green-2 green-3 blue-4 purple-5 purple-6 yellow-7 yellow-8 blue-9 yellow-9 red-9"
    yield "offer", play(visit, cards)
    yield "spare", visit.touch("yes")
    yield "silent", visit.touch("no", "no", "menu", "levels", "level:yellow:silent", "undo", "undo")
    yield "discard-or-score", visit.touch("card:yellow:0")


PARTS = (_first_start, _two_sets, _within_reach)
