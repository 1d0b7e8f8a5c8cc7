"""The demo table, with what simulated players do to it besides."""

from dataclasses import replace

from companion.demo_table.table_top import CARD, TableTop


class UntidyTop(TableTop):
    def tidy(self, zone):
        """Closes the gaps, which moves every card a little."""
        slots = self._slots.get(zone, {})
        for slot, key in enumerate(sorted(slots, key=slots.__getitem__)):
            slots[key], piece = slot, self.scene.pieces[zone, key]
            self._lay_in_row(zone, key, piece.face)

    def lay(self, key, face, centre):
        self.scene.pieces[key] = self._card(face, centre, CARD, 0.03)

    def nudge(self, key):
        piece, reach = self.scene.pieces[key], 0.01 * self.scene.size[1]
        x, y = (at + self._chance.uniform(-reach, reach) for at in piece.centre)
        self.scene.pieces[key] = replace(piece, centre=(x, y))
