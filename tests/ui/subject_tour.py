"""Every kind of question about a thing on the table, with its crop and its place. It goes by target keys alone."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from companion.core.arrivals import it_waits
from companion.core.reconciler import Verdict
from companion.core.sightings import CardObservation, Subject
from companion.core.snapshots import TrackedDie, ZoneSnapshot, new_id
from companion.core.table import ZoneKind
from companion.host.host import Host
from companion.host.prompter import Prompter
from tests.companion.tracking.tables import ReadTable
from tests.support.layouts import ready_layout
from tests.support.teaching_table import face
from tests.ui.photo_tour import photographed_set
from tests.ui.print_tour import NEGATION, POWER, QUESTION
from tests.ui.tour import _seated, colourful_box


class ShownTable(ReadTable):
    """Its things have a face and a place."""

    def __init__(self, visit):
        self.visit, game = visit, visit.game
        super().__init__(visit.host, ready_layout(game.header.game, len(game.playing), 1), visit.catch_up)

    def outline(self, zone):
        left, top, right, bottom = zone.rect
        x, y = left + (right - left) * 0.6, (top + bottom) / 2
        return tuple(
            (x + across, y + down) for across, down in ((-0.03, -0.1), (0.04, -0.08), (0.03, 0.1), (-0.04, 0.08))
        )

    def doubt(self, kind, index, label, looks_like, **more):
        self.lay(index, label, kind=kind, sure=False, wait=None)
        *others, card = self.snapshots[zone := self.zones[kind, index]].cards
        card = replace(card, **{"face": face(looks_like), "outline": self.outline(zone), **more})
        self.snapshots[zone] = ZoneSnapshot((*others, card))
        self.wait()
        return self.visit

    def doubt_die(self, pips):
        zone = self.zones[ZoneKind.DIE, 0]
        die = TrackedDie(new_id(), pips, False, (0, 0), settled=True, outline=self.outline(zone))
        self.snapshots[zone] = ZoneSnapshot(die=die)
        self.wait()
        return self.visit


def wild_table(visit, players=2):
    """The first power is up, and each player has played a card."""
    table = ShownTable(_seated(photographed_set(visit), "something-wild", players).touch("yes", "yes"))
    table.lay(0, "p0", kind=ZoneKind.PILE)
    for zone in range(players):
        table.lay(zone, f"blue-{2 * zone + 1}")
    return table


def _wild(new_visit):
    visit = photographed_set(new_visit(), labels=("p0", "p1", "p3", "p8"))
    table = ShownTable(_seated(visit, "something-wild", 4).touch("yes", "yes"))
    yield "which-power", table.doubt(ZoneKind.PILE, 0, None, "p2")
    yield "own-words", visit.touch("reveal:new", "colour:purple", "kind:manual")
    table = wild_table(visit := new_visit(), 4)
    yield "this-card", table.doubt(ZoneKind.PLAYER, 0, "purple-6", "purple-9")
    yield "which-card", visit.press("no")
    yield "no-crop", wild_table(new_visit()).doubt(ZoneKind.PLAYER, 0, None, "red-1", face=None)
    table = ShownTable(new_visit().start("something-wild", before=("box", "new-box")))
    yield "offer", table.doubt(ZoneKind.PILE, 0, None, "p2", text=POWER, colour="purple")


def _magicians(new_visit):
    for players in (2, 6):
        table = ShownTable(visit := _seated(new_visit(), "magicians", players).touch("yes", "yes"))
        yield f"{players}-die", table.doubt_die(3)
        visit.press("yes").touch("stone:yellow")
        yield f"{players}-this-card", table.doubt(ZoneKind.QUESTION, 0, "potion", "hat", text=QUESTION)
        yield f"{players}-which-card", visit.press("no")
        yield f"{players}-who-says-yes", visit.touch("ask:other")
    visit = _seated(colourful_box(new_visit(), 11), "magicians", 6).touch("yes", "yes", "stone:yellow")
    yield "crowded", (table := ShownTable(visit)).doubt(ZoneKind.QUESTION, 0, None, "hat", text=NEGATION)
    visit.touch("not-a-card")
    table.doubt(ZoneKind.QUESTION, 0, None, "hat", face=None, outline=(), text=QUESTION)
    yield "nothing-to-show", visit.touch("ask:other")


@contextmanager
def remarking(table):
    """The screen only makes a remark about a card."""
    zones = table.layout.zones
    subject = Subject(face("red-7"), table.outline(zones[0]), zones)
    verdict = Verdict(table.host.journal.inbox, notice=it_waits(CardObservation(None)))
    with patch.object(Host, "subject", subject), patch.object(Prompter, "worded_verdict", lambda _own: verdict):
        table.host.refresh()
        yield table.visit


def _remarks(new_visit):
    with remarking(wild_table(new_visit(), 3)) as visit:
        yield "wild", visit
    for players in (2, 6):
        with remarking(ShownTable(_seated(new_visit(), "magicians", players).touch("yes", "yes"))) as visit:
            yield f"magicians-{players}", visit


PARTS = (_wild, _magicians, _remarks)
