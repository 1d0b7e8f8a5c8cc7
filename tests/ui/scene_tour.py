"""Visits every scene and every step of a peek, with the most players and with the fewest."""

from tests.ui.tour import _play, _seated


def _watching(visit):
    visit.watching = True
    return visit


def _next_scene(visit):
    return visit.touch("scene")


def _guesses(new_visit):
    for players in (2, 3, 4, 6):
        visit = _watching(_seated(new_visit(), "magicians", players).touch("yes", "yes"))
        yield f"right-{players}", visit.touch("stone:pink", "cell:green:m2", "yes")
    yield "wrong", visit.touch("stone:pink", "cell:orange:m3", "no")
    for seat in ("purple", "red", "green", "orange"):
        visit.touch("menu", "leave", f"row:{seat}")
    yield "out", visit
    yield "last-card", visit.touch("menu", "fix", *["hand-:yellow"] * 7, "yes", "stone:pink", "cell:yellow:m1", "yes")
    yield "win", _next_scene(_next_scene(visit))


def _peeks(new_visit):
    for players in (3, 6):
        visit = _seated(new_visit(), "magicians", players).touch("yes", "yes")
        yield f"announced-{players}", visit.touch("stone:yellow", "ask:take", "row:blue", "peek:yellow")
        visit.wait(1.6)
        yield f"open-{players}", visit
    yield "noted", visit.touch("cell:yellow:m3", "cell:blue:m5")
    yield "choosing-a-guard", visit.touch("guard", "guard:cat", "guard:hat", "guard:cat")
    yield "locked", visit.touch("yes", "done", "stone:yellow", "ask:cat", "row:blue", "peek:yellow", "guard:cat")
    visit.touch("guard:hat", "guard:cat").window.finger_down(visit.spot("own"))
    visit.wait(0.1)
    yield "own-magician", visit
    visit.window.finger_up((0, 0))
    yield "forgot", visit.touch("done", "peek:yellow", "forgot")
    yield "why-over-a-question", visit.touch("no", "cell:green:m1")
    yield "rule-over-a-question", visit.touch("close", "rule")
    yield "markers-hidden", visit.touch("close", "menu", "resting", "resting:marks", "undo", "undo")


def _toys(new_visit):
    visit = _watching(_seated(new_visit(), "something-wild", 4).touch("yes", "yes", "reveal:a:power-4"))
    yield "figure-from-the-middle", _play(visit, "red-1")
    yield "figure", _play(_next_scene(visit), "red-9")
    visit.watching = False
    _watching(_play(visit, "blue-9 purple-9 red-2 red-7 blue-3 purple-3"))
    yield "figure-beside-the-rows", visit.touch("yes", "pick:red-3")
    yield "score-over-the-powers", visit.touch("yes")
    yield (
        "swap",
        visit.touch("reveal:a:power-6", "yes", "pick:green-7", "power:a:power-6", "card:green:0", "card:red:0"),
    )
    visit.watching = False
    visit.touch("menu", "fix", *("add:blue", "pick:green-4", "add:blue", "pick:red-4", "yes", "yes", "pick:blue-4"))
    yield "score", _watching(visit).touch("menu", "settings", "camera:demo", "undo", "undo", "yes")
    visit.touch("pick", "reveal:a:power-3", "yes", "pick:purple-1", "power:a:power-3")
    yield "one-more-card", visit.touch("pick:yellow-1")
    for seat in ("red", "green", "yellow"):
        visit.touch("menu", "leave", f"row:{seat}")
    yield "out", visit
    yield "win", _next_scene(visit)


def _levels(new_visit):
    for game in ("magicians", "something-wild"):
        yield game, _seated(new_visit(), game, 2).touch("level:yellow")


MOMENTS = (_guesses, _toys)
PARTS = (*MOMENTS, _peeks, _levels)
