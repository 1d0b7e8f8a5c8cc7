"""Something Wild on the demo table."""

from collections import Counter
from collections.abc import Hashable
from functools import partial

from companion.core.seats import Seat
from companion.core.snapshots import BACK
from companion.core.table import ZoneKind
from companion.demo_table.game import DemoAction, DemoGame
from companion.games.something_wild.prompts import card_play, power_reveal, scores
from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.game import SomethingWild
from companion.vision.readings import Picture
from companion.words import _


class WildDemo(DemoGame[SomethingWild]):
    """A deck, a hidden hand and a row for each player, and the power piles."""

    def deal(self) -> None:
        boxes = self.game.header.boxes
        self._deck = [(box, Card(label)) for box in boxes for label in self.faces.labels(box) if label in DECK]
        self.chance.shuffle(self._deck)
        self._hands: dict[Seat, list[tuple[str, Card]]] = {seat: [] for seat in self.game.header.players}
        self._rows: dict[Seat, list[tuple[str, Card]]] = {seat: [] for seat in self.game.header.players}
        self._followed: dict[Seat, list[tuple[str, Card]]] = {}  # The rows when they last agreed with the game.

    def follow(self) -> None:
        """While something is being asked, the cards stay as they were laid."""
        game = self.game
        if self._followed and self.position.draft is not None:
            return
        loose = []
        for seat, row in self._rows.items():
            wanted = Counter(game.players[seat].table)
            for one in list(row):
                if wanted[one[1]]:
                    wanted[one[1]] -= 1
                else:
                    row.remove(one)
                    loose.append(one)
        for seat, row in self._rows.items():
            for card in (Counter(game.players[seat].table) - Counter(card for _box, card in row)).elements():
                for heap in (loose, self._hands[seat], self._deck, *self._hands.values()):
                    if found := next((one for one in heap if one[1] == card), None):
                        heap.remove(found)
                        row.append(found)
                        break
        self._deck[:0] = loose
        for hand in self._hands.values():
            while len(hand) < (4 if len(game.piles) == 1 else 6) and self._deck:
                hand.append(self._deck.pop())
        self._followed = {seat: list(row) for seat, row in self._rows.items()}
        self._show_rows()
        for pile, power in game.piles.items():
            self._show_pile(pile, power)

    def actions(self) -> list[DemoAction]:
        game, position = self.game, self.position
        if self._rows != self._followed:
            return []  # The camera has yet to see what was done.
        if game.reveals_due:
            pile = game.reveals_due[0]
            powers = [key for key in power_reveal.face_down(position, pile) if self._power(pile, key) is not None]
            turn_up = partial(self._turn_up, pile, powers)
            return [DemoAction("reveal", _("Turn up a power"), "power", turn_up)] if powers else []
        me, actions = game.player, []
        for trio in game.scores[:1] if scores.level_of(position, me) is scores.Level.SHOW else ():
            actions.append(DemoAction("score", _("Score"), trio.cards, partial(self._take, me, trio.cards)))
        if game.discard_is_due:
            return actions + [
                DemoAction(f"discard:{card}", _("Discard"), card, partial(self._take, me, (card,)))
                for card in dict.fromkeys(game.table)
            ]
        seat = card_play.next_to_play(game)
        hand = {card: (box, card) for box, card in self._hands[seat]}
        label = _("{name} plays", name=game.name(seat))
        return actions + [DemoAction(f"play:{c}", label, c, partial(self._play, seat, one)) for c, one in hand.items()]

    def _play(self, seat: Seat, card: tuple[str, Card]) -> None:
        if card in self._hands[seat]:
            self._hands[seat].remove(card)
            self._rows[seat].append(card)
            self._show_rows()

    def _take(self, seat: Seat, cards: tuple[Card, ...]) -> None:
        for card in cards:
            if found := next((one for one in self._rows[seat] if one[1] == card), None):
                self._rows[seat].remove(found)
                self._deck.insert(0, found)
        self._show_rows()

    def _turn_up(self, pile: str, powers: list[str]) -> None:
        self._show_pile(pile, self.chance.choice(powers))

    def _box_of(self, pile: str) -> str:
        header = self.game.header
        return dict(zip(header.sets, header.boxes, strict=False)).get(pile, "")

    def _power(self, pile: str, power: str) -> Picture | None:
        return self.faces.of(self._box_of(pile), power.removeprefix(power_reveal.power_id(pile, "")))

    def _show_pile(self, pile: str, power: str | None) -> None:
        face = self.faces.of(self._box_of(pile), BACK) if power is None else self._power(pile, power)
        self.top.set_stack(ZoneKind.PILE, list(self.game.piles).index(pile), [] if face is None else [face])

    def _show_rows(self) -> None:
        for zone, row in enumerate(self._rows.values()):
            faces: dict[Hashable, Picture] = {}
            for at, one in enumerate(row):
                if (face := self.faces.of(*one)) is not None:
                    faces[one, row[:at].count(one)] = face
            self.top.set_row(zone, faces)
