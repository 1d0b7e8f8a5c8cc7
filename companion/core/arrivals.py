"""The reconciler for a game whose moves are things that arrive: rolls, and cards that are drawn or shown."""

from dataclasses import replace

from companion.core.reconciler import Reconciler, Referee, TableStart
from companion.core.sightings import Rolled, Shown, Sighting
from companion.core.snapshots import BACK, Snapshots, TrackedCard
from companion.core.table import ZoneKind
from companion.errors import Refusal

_KINDS = (ZoneKind.DIE, ZoneKind.QUESTION, ZoneKind.SPOT)


class ArrivalReconciler(Reconciler):
    """Tells the host once of each roll, and of each card in a spot or on the pile of drawn cards."""

    def __init__(self, host: Referee, start: TableStart) -> None:
        super().__init__(host, start)
        self._trust_stale = start.trust_stale
        self._told: dict[int, int] = {}  # How often each thing had been nudged then, by its id.
        self._refused: tuple[int, Refusal | None] | None = None
        self._arrivals(start.leftovers)

    def update(self, snapshots: Snapshots, now: float) -> None:
        """A card that has to wait does so even if it is picked up again, as one that is only shown will be."""
        host = self.host
        here = {thing.id for snapshot in snapshots.values() for thing in (*snapshot.cards, snapshot.die) if thing}
        if self._refused is not None and self._refused[0] not in here:
            if host.refusal is self._refused[1]:
                host.clear_refusal()
            self._refused = None
        for key, sighting in self._arrivals(snapshots):
            before = host.refusal
            host.see(sighting)
            if host.refusal not in (None, before):
                self._refused = key, host.refusal

    def _arrivals(self, snapshots: Snapshots) -> list[tuple[int, Sighting]]:
        """What is new, each with its id, and a roll before a card."""
        found: list[tuple[int, Sighting]] = []
        mine = [snapshot for zone, snapshot in snapshots.items() if zone.kind in _KINDS]
        dice = [snapshot.die for snapshot in mine if snapshot.die]
        for die in dice:
            if die.settled and die.id not in self._told:
                self._told[die.id] = 0
                if self._trust_stale or not die.stale:
                    found.append((die.id, Rolled(die.pips, die.sure, die.stale, die.others)))
        for snapshot in mine:
            found += self._new_cards(snapshot.cards)
        return found

    def _new_cards(self, cards: tuple[TrackedCard, ...]) -> list[tuple[int, Sighting]]:
        found: list[tuple[int, Sighting]] = []
        news = [card for card in cards if card.ready and self._told.get(card.id) != card.nudges]
        # Beside a card that is sure, a doubtful one that came at the same time is most often a bit of the table.
        worth = [card for card in news if card.sure] or sorted(news, key=lambda card: (not card.label, -card.height))[
            :1
        ]
        for card in worth:
            again = card.id in self._told
            stale = card.stale and not again
            if card.label != BACK and (not stale or (self._trust_stale and len(worth) == 1)):
                shown = Shown(card.label, card.sure, card.box, stale=stale, face=card.face, again=again)
                shown = replace(shown, text=card.text, printed=card.printed)
                found.append((card.id, shown))
        self._told |= {card.id: card.nudges for card in news}
        if any(card.sure for card in news):
            self._told |= {card.id: card.nudges for card in cards if card.since in {one.since for one in worth}}
        return found
