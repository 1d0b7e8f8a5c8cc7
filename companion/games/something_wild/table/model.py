"""Something Wild for the filter: what a game looks like on the table. Costs are as in core/likelihood.py."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from companion.core.game import Event
from companion.core.likelihood import MISSED, Costs, Evidence, Expected, Match, Noise, reading_costs
from companion.core.observations import OUTSIDE, UNREAD, Table, ZoneKey, zone_key
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.stories import Transition
from companion.core.table import Zone, ZoneKind
from companion.games.something_wild.prompts import power_reveal
from companion.games.something_wild.prompts.figures import box_of
from companion.games.something_wild.rules.cards import DECK, is_card
from companion.games.something_wild.rules.events import End, Reveal
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.power_kinds import Handling
from companion.games.something_wild.rules.powers import PILE_SIZE
from companion.games.something_wild.table.figure import Figures, WildStory
from companion.games.something_wild.table.moves import Moves, cleared, label_of

ROW = Noise(stray=5.5, unread=2, leftover=1.5, missing=MISSED, idle=3.6, lasting=1.5)
SWAPPING = ROW._replace(idle=1, lasting=0.4)  # While a swap is allowed, cards are often on their way.
PILE = Noise(stray=7, unread=1, leftover=1, missing=2, idle=0, lasting=1.5)  # A power is often lifted, to be read.
DISCARDS = Noise(stray=2.5, unread=0, leftover=0, missing=0, idle=0, lasting=0)  # Only their top shows.
NOWHERE = 3.0  # A player has cards, and no zone.


class WildModel:
    """Its places are each player's row, then each pile, and last the discards, which may lie anywhere else."""

    def __init__(self, position: Position[SomethingWild], zones: Sequence[Zone]) -> None:
        self.position, game = position, position.game
        self.rows = tuple(zone_key(zone.kind, zone.index) for zone in zones if zone.kind is ZoneKind.PLAYER)
        self.by_turn = len(self.rows) < len(game.header.players)  # With too few zones, a card's place tells nothing.
        watched = {zone.index for zone in zones if zone.kind is ZoneKind.PILE}
        self.piles = {pile: zone_key(ZoneKind.PILE, at) for at, pile in enumerate(game.piles) if at in watched}
        self.figures = Figures(position, () if self.by_turn else zones)

    def readings(self, table: Table) -> dict[int, Costs]:
        """No card lies face up more often than there are sets. A power among the cards is none of them."""
        costs, in_sight, sets = {}, Counter[str](), self.position.game.piles
        whole = all(self._has_pictures(pile, DECK) for pile in sets)
        for thing in sorted((one for zone in self.rows for one in table.lying(zone)), key=lambda one: -one.id):
            if is_card(thing.label) or (thing.label == UNREAD and not thing.card.stale):
                costs[thing.id] = reading_costs(thing, whole, lambda card: is_card(card) and in_sight[card] < len(sets))
                in_sight[thing.label] += thing.sure and not (thing.hidden or thing.dismissed or thing.was_looks)
        costs |= {one.id: reading_costs(one, whole, is_card) for one in table.lying(OUTSIDE) if is_card(one.label)}
        for pile, zone in self.piles.items():
            box = box_of(self.position, pile)
            for thing in table.lying(zone):
                if not is_card(thing.label) and not (thing.card.sure and box and thing.card.box not in (None, box)):
                    costs[thing.id] = reading_costs(thing, self.knows_every_power(pile), self.powers[pile].__contains__)
        return costs

    def expected(self, story: WildStory) -> list[Expected]:
        game = story.game
        zone_of: dict[Seat, tuple[ZoneKey, ...]] = {seat: (zone,) for zone, seat in story.seats}
        rows: dict[Seat, tuple[str, ...]] = {seat: one.table for seat, one in game.players.items()}
        if game.unseen:
            rows = {seat: tuple(UNREAD if card in game.unseen else card for card in row) for seat, row in rows.items()}
        spare, places = tuple(zone for zone in self.rows if (zone,) not in zone_of.values()), []
        noise = SWAPPING if game.usable_by(Handling.TRADE) else ROW
        if self.by_turn:
            shared = Expected(self.rows, sum(rows.values(), ()) if self.rows else (), ROW)
            places, spare = [shared, *[Expected((), (), ROW)] * (len(rows) - 1)], ()
        for seat, labels in () if self.by_turn else rows.items():
            zones = zone_of.get(seat, ())
            if not (zones or labels or game.is_out(seat)):  # The first who has no zone yet may have any that is spare.
                zones, spare = spare, ()
            places.append(Expected(zones, labels, DISCARDS if game.is_out(seat) else noise))
        for pile, power in game.piles.items():
            zones = (self.piles[pile],) if pile in self.piles else ()
            places.append(Expected(zones, (label_of(game, power),) if power and zones else (), PILE))
        return [*places, Expected((*spare, OUTSIDE), cleared(story.acts[-8:]), DISCARDS)]

    def misfit(self, story: WildStory, evidence: Evidence) -> float:
        seated = {seat for _zone, seat in story.seats}
        nowhere = sum(bool(one.table) for seat, one in story.game.players.items() if seat not in seated)
        return NOWHERE * nowhere * (not self.by_turn) + self.figures.misfit(story, evidence.table)

    def steps(self, story: WildStory, evidence: Evidence, matches: Sequence[Match]) -> Iterable[Transition]:
        return Moves(story, evidence, matches, () if self.by_turn else self.rows, self.powers, self.figures).all()

    def key(self, game: SomethingWild) -> Hashable:
        return game.standing, game.turn, game.step, game.used

    def is_implied(self, event: Event) -> bool:
        return isinstance(event, End)

    @cached_property
    def powers(self) -> dict[str, dict[str, Reveal]]:
        """By pile and label, how each power that is known would be turned up."""
        position, game = self.position, self.position.game
        start = Position(position.games[:1], (), boxes=position.boxes)
        known = {pile: {key: one[1] for key, one in power_reveal.face_down(start, pile).items()} for pile in game.piles}
        for key, power in game.powers.items():
            if key not in game.unseen_powers:
                known[game.set_of[key]].setdefault(key, power_reveal.described(key, power, game.set_of[key]))
        return {pile: {key.removeprefix(f"{pile}:"): one for key, one in some.items()} for pile, some in known.items()}

    def knows_every_power(self, pile: str) -> bool:
        return len(self.powers[pile]) >= PILE_SIZE and self._has_pictures(pile, self.powers[pile])

    def _has_pictures(self, pile: str, labels: Iterable[str]) -> bool:
        box = self.position.boxes.get(box_of(self.position, pile) or "")
        return box is not None and (box.demo or self.position.pictured.get(box.name, frozenset()).issuperset(labels))
