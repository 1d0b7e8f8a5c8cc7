"""Tells the host of each roll, and of each card that is shown in a spot or on the question pile, once."""

from collections import deque
from collections.abc import Mapping

from companion.core.reconciler import Outcome, verdict
from companion.core.sightings import Rolled, Shown, Sighting
from companion.core.snapshots import BACK, TrackedCard, ZoneSnapshot
from companion.errors import Refusal
from companion.host.host import Host
from companion.tracking.zones import Zone, ZoneKind

_KINDS = (ZoneKind.DIE, ZoneKind.QUESTION, ZoneKind.SPOT)
_MOST_WAITING = 6


class ArrivalReconciler:
    def __init__(self, host: Host, old: Mapping[Zone, ZoneSnapshot], trust_stale: bool) -> None:
        """What lies in `old` belongs to an earlier game."""
        self._host, self._trust_stale = host, trust_stale
        self._told: dict[int, int] = {}  # How often each thing had been nudged then, by its id.
        self._waiting: deque[tuple[int, Sighting]] = deque(maxlen=_MOST_WAITING)
        self._refused: tuple[int, Refusal | None] | None = None
        self._gather(old)
        self._waiting.clear()

    def undone(self) -> None:
        self._waiting.clear()

    def update(self, snapshots: Mapping[Zone, ZoneSnapshot]) -> None:
        """A card that has to wait does so even if it is picked up again, as one that is only shown will be."""
        host = self._host
        here = self._gather(snapshots)
        if self._refused is not None and self._refused[0] not in here:
            if host.refusal is self._refused[1]:
                host.clear_refusal()
            self._refused = None
        for key, sighting in list(self._waiting):
            if isinstance(sighting, Rolled) and isinstance(host.held, Rolled):
                host.held = None  # The later roll counts.
            if host.held is None or verdict(host, sighting) is not Outcome.WAITS:
                self._waiting.remove((key, sighting))
                before = host.refusal
                host.see(sighting)
                if host.refusal not in (None, before):
                    self._refused = key, host.refusal

    def _gather(self, snapshots: Mapping[Zone, ZoneSnapshot]) -> set[int]:
        """Queues what is new, a roll before a card, and gives the ids of all that is there."""
        mine = [snapshot for zone, snapshot in snapshots.items() if zone.kind in _KINDS]
        dice = [snapshot.die for snapshot in mine if snapshot.die]
        for die in dice:
            if die.settled and die.id not in self._told:
                self._told[die.id] = 0
                if self._trust_stale or not die.stale:
                    self._waiting.append((die.id, Rolled(die.pips, die.sure, die.stale)))
        for snapshot in mine:
            self._gather_cards(snapshot.cards)
        return {die.id for die in dice} | {card.id for snapshot in mine for card in snapshot.cards}

    def _gather_cards(self, cards: tuple[TrackedCard, ...]) -> None:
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
                self._waiting.append((card.id, shown))
        self._told |= {card.id: card.nudges for card in news}
        if any(card.sure for card in news):
            self._told |= {card.id: card.nudges for card in cards if card.since in {one.since for one in worth}}
