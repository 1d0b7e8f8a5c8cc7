"""Every screen that shows the box's own photos in play, or its backs. It goes by target keys alone, in any language."""

from functools import cache

from companion.core.box import Box
from companion.core.serialization import to_plain
from companion.core.snapshots import BACK
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import DECK
from companion.vision.pictures import encode
from tests.support.teaching_table import POWERS, TOWER, face
from tests.ui.tour import MORE_SETS, _play, _seated

OURS = MORE_SETS[1]


@cache
def photo(label):
    return encode(face(label))


def photographed_set(visit, name=OURS, labels=(*DECK[:-9], *POWERS)):
    """Its yellow cards have no photos."""
    box = Box(name, "something-wild", to_plain(Contents(POWERS, figure="duck")))
    visit.kiosk.store.boxes.save(box, [(label, photo(label)) for label in labels])
    return visit


def _rows(new_visit):
    for players in (2, 3, 4):
        visit = _seated(photographed_set(new_visit()), "something-wild", players).touch("yes", "yes")
        if players == 4:
            yield "which-power", visit
        visit.touch("reveal:a:p0", "menu", "fix", "powers", "put:a:p1", "to:green")
        for card in ("red-4", "blue-4", "yellow-9", "purple-6", "green-8"):
            visit.touch("add:yellow", f"pick:{card}")
        yield f"{players}", _play(visit.touch("add:green", "pick:blue-7", "yes"), "green-4")
    visit.watching = True
    yield "scored", visit.press("yes")


def _backs(new_visit):
    visit = photographed_set(new_visit(), labels=("red-1", "p0", *[BACK] * 20))
    yield "cards", visit.touch("boxes", f"box:{OURS}", "review")
    yield "all", visit.touch("backs", "picture:2")
    yield "which-card", visit.touch("relabel")
    yield "no-card", visit.press("no", "no").touch("card:green-1").press("no").touch("page+", "card:red-1", "relabel")
    visit = new_visit()
    visit.kiosk.store.boxes.save(Box(OURS, TOWER.game, TOWER.contents), [(BACK, photo(BACK))])
    yield "magicians", visit.touch("boxes", f"box:{OURS}", "review", "backs")


PARTS = (_rows, _backs)
