"""Tells the host of each roll, and of each card that is shown in a spot or on the question pile, once."""

from collections import deque
from collections.abc import Mapping

from companion.core.reconciler import Verdict, verdict
from companion.core.sightings import Rolled, Shown, Sighting
from companion.core.snapshots import BACK, Look, Lying
from companion.errors import Refusal
from companion.host.host import Host
from companion.tracking.zones import Kind, Zone

_KINDS = (Kind.DIE, Kind.QUESTION, Kind.SPOT)
_MOST_WAITING = 6


class Arrivals:
    def __init__(self, host: Host, old: Mapping[Zone, Look], trust_stale: bool) -> None:
        """What lies in `old` belongs to an earlier game."""
        self._host, self._trust_stale = host, trust_stale
        self._told: dict[int, int] = {}  # How often each thing had been nudged then, by its id.
        self._waiting: deque[tuple[int, Sighting]] = deque(maxlen=_MOST_WAITING)
        self._refused: tuple[int, Refusal | None] | None = None
        self._gather(old)
        self._waiting.clear()

    def undone(self) -> None:
        self._waiting.clear()

    def update(self, looks: Mapping[Zone, Look]) -> None:
        """A card that has to wait does so even if it is picked up again, as one that is only shown will be."""
        host = self._host
        here = self._gather(looks)
        if self._refused is not None and self._refused[0] not in here:
            if host.refusal is self._refused[1]:
                host.forgive()
            self._refused = None
        for key, sighting in list(self._waiting):
            if isinstance(sighting, Rolled) and isinstance(host.held, Rolled):
                host.held = None  # The later roll counts.
            if host.held is None or verdict(host, sighting) is not Verdict.WAITS:
                self._waiting.remove((key, sighting))
                before = host.refusal
                host.see(sighting)
                if host.refusal not in (None, before):
                    self._refused = key, host.refusal

    def _gather(self, looks: Mapping[Zone, Look]) -> set[int]:
        """Queues what is new, a roll before a card, and gives the ids of all that is there."""
        mine = [look for zone, look in looks.items() if zone.kind in _KINDS]
        dice = [look.die for look in mine if look.die]
        for die in dice:
            if die.ripe and die.id not in self._told:
                self._told[die.id] = 0
                if self._trust_stale or not die.stale:
                    self._waiting.append((die.id, Rolled(die.pips, die.sure, die.stale)))
        for look in mine:
            self._gather_cards(look.cards)
        return {die.id for die in dice} | {card.id for look in mine for card in look.cards}

    def _gather_cards(self, cards: tuple[Lying, ...]) -> None:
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
