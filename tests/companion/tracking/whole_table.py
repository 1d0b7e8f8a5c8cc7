"""A small drawn table with a row, a pile and room beside them, at a camera's ten frames a second."""

from random import Random

from calibration.demo_cards import demo_face
from companion.core.reconciler import ReferenceFaces
from companion.core.table import ELSEWHERE, Layout, Zone, ZoneKind
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from companion.games.catalog import DEMO_BOXES
from companion.tracking.readers import Readers
from tests.support.filmed_table import FilmedTable
from tests.support.table_light import SKINS, Hand, Light

SIZE, CARD = (1280, 720), 110
ROW, PILE = Zone(ZoneKind.PLAYER, 0, (0, 0.55, 1, 1)), Zone(ZoneKind.PILE, 0, (0.42, 0.2, 0.58, 0.5))
FACES = {label: demo_face("demo-forest", label) for label in ("red-4", "red-9", "blue-1", "green-7", "power-1")}
READERS, KNOWN = Readers(lambda _box: FACES.items()), ReferenceFaces((DEMO_BOXES["demo-forest"],))


class WholeTable(FilmedTable):
    """`held` are cards in the `hand`, which lie under its fingers."""

    def __init__(self, zones=(ROW, PILE), ground="wood", die=False):
        super().__init__(READERS, Layout(zones), KNOWN, die)
        self.scene, self.light = DrawnTable(ground, SIZE), Light(Random(1), SIZE, even=True)
        self.reported = set()  # Every label that the first zone has had.

    def lay(self, key, x, y, face=None, turn=0):
        self.scene.pieces[key] = CardPiece(FACES[key] if face is None else face, (x, y), CARD, turn)
        return self

    def lift(self, *keys):
        for key in keys:
            del self.scene.pieces[key]
        return self

    def wait(self, seconds=0.8, hand=None, skin=SKINS[1]):
        """`hand` is where the fingers of one are, which comes from below."""
        frame = self.light.frame(self.scene.picture(), hand and Hand(hand, (hand[0] + 90, 1000), skin))
        frame.flags.writeable = False
        for _frame in range(round(10 * seconds)):
            self.show(0.1, lambda: frame)
            self.reported |= {card.label for card in self.zone.cards} if self.snapshots else set()
        return self

    def cards(self, zone=ROW):
        """Each one's label, and whether it is covered."""
        return [(card.label, card.hidden) for card in self.snapshots[zone].cards]

    @property
    def pieces(self):
        return self.snapshots[ELSEWHERE].pieces
