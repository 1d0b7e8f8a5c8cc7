"""The part of the tour that comes after a game: how it went, the players' pages, the bin and the grown-up gate."""

from companion.core.box import Box
from tests.support.families import MagicianFamily, WildFamily


def coming_back(visit, seated, box):
    """`seated` starts a game, by its id and its number of players."""
    MagicianFamily(seated("magicians", 6), seed=1).play()
    yield "magicians", visit.touch("ending")
    visit.press("no").press("no")
    WildFamily(seated("something-wild", 4), seed=3).play()
    yield "something-wild", visit.touch("ending")
    yield "games", visit.press("no").press("no").touch("games")
    yield "empty-bin", visit.touch("bin")
    visit.touch("undo", "undo", "family")
    yield "player", visit.touch(next(key for key in visit.page.targets if key.startswith("member:")))
    visit.touch("delete").press("yes").touch("undo", "games", "delete:game:1").press("yes")
    visit.kiosk.store.boxes.save(Box(box, "magicians"))
    visit.kiosk.store.bin.delete_box(box)
    yield "bin", visit.touch("bin")
    yield "settings", visit.touch("undo", "undo", "settings", "grown_up_gate:True")
    yield "gate", visit.touch("undo", "settings", "digit:0", "digit:0")
