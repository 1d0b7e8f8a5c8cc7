"""Each game on the simulated table: its hidden cards, and what a newcomer can do with the pieces."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, cast

from companion.art.cards import card_labels
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.snapshots import BACK
from companion.demo_table.table_top import DIE, TableTop, demo_face
from companion.errors import BadInput
from companion.games.magicians import demo, questions
from companion.games.magicians.box import Stone, contents_of
from companion.games.magicians.drafts import Asking, Guessing
from companion.games.magicians.rules import Magicians
from companion.games.magicians.rules import Step as MagicianStep
from companion.games.something_wild import playing, revealing, scores
from companion.games.something_wild.cards import DECK, Card
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild, Step
from companion.host.host import Host
from companion.tracking.zones import ZoneKind
from companion.vision.pictures import decode
from companion.vision.readings import Picture
from companion.words import _


@dataclass(frozen=True, slots=True)
class DemoAction:
    key: str
    label: str
    picture: object  # As a prompt's choice has it.
    do: Callable[[], None]


class _Faces:
    """Our art for a demo box. An owner's box has only the cards that were taught: it must never learn ours."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._boxes = host.store.boxes.all()
        self._taught: dict[tuple[str, str], Picture | None] = {}

    def labels(self, box: str) -> list[str]:
        if box in self._boxes and self._boxes[box].demo:
            return card_labels(self._boxes[box])
        return list(dict.fromkeys(taught.label for taught in self._host.store.boxes.pictures(box)))

    def of(self, box: str, label: str) -> Picture | None:
        if (box, label) not in self._taught:
            try:
                self._taught[box, label] = self._drawn(box, label)
            except (KeyError, IndexError, BadInput):
                return None
        return self._taught[box, label]

    def _drawn(self, box: str, label: str) -> Picture:
        if self._boxes[box].demo:
            return demo_face(box, label)
        return decode(self._host.store.boxes.pictures(box, label)[0].data)


class MagicianTable:
    def __init__(self, host: Host, top: TableTop, chance: Random) -> None:
        self._host, self._top, self._chance, self._faces = host, top, chance, _Faces(host)
        self._box = next(iter(host.game.header.boxes), "")
        self._deck: list[str] = []
        self._secrets: dict[Seat, str] = {}
        self._rolled: int | None = None

    @property
    def _game(self) -> Magicians:
        assert isinstance(self._host.game, Magicians)
        return self._host.game

    def follow(self) -> None:
        if self._host.journal.draft is None:
            self._top.set_stack(ZoneKind.QUESTION, 0, [])
            if self._game.pips != self._rolled:
                self._rolled = None
                self._top.roll(None)
        for seat, tray in self._game.trays().items():
            if self._secrets.get(seat) not in tray:
                self._secrets[seat] = self._chance.choices(list(tray), list(tray.values()))[0]

    def actions(self) -> list[DemoAction]:
        game, position = self._game, cast(Position[Any], self._host.position)
        if position.draft is not None:
            return []
        actions = []
        if game.step is MagicianStep.START:
            actions.append(DemoAction("roll", _("Roll the die"), "die:5", self._roll))
        may_land = game.step is MagicianStep.ROLLED and not {Stone.YELLOW, Stone.GREEN}.isdisjoint(game.in_reach)
        due = game.step is MagicianStep.QUESTION or may_land or questions.green_after_all(position)
        if due and self._cards():
            actions.append(DemoAction("draw", _("Draw a question card"), "question", self._draw))
        return actions

    def whisper(self) -> str:
        match self._host.journal.draft:
            case Asking(question, target) if not question.take:
                yes = self._secrets.get(target) in question.yes_for
            case Guessing(Seat() as target, str(magician)):
                yes = self._secrets.get(target) == magician
            case _:
                return ""
        name = self._game.name(target)
        return (
            _("{name}’s hidden magician says Yes.", name=name)
            if yes
            else _("{name}’s hidden magician says No.", name=name)
        )

    def _cards(self) -> list[str]:
        known = contents_of(self._host.position).questions
        labels = demo.DECK if self._box == demo.BOXES[0].name else self._faces.labels(self._box)
        return [label for label in labels if label in known]

    def _roll(self) -> None:
        self._rolled = self._chance.randint(1, 6)
        self._top.roll(self._rolled, 2 * DIE)  # Large enough to be seen on a small screen.

    def _draw(self) -> None:
        if not self._deck:
            self._deck = self._cards()
            self._chance.shuffle(self._deck)
        if (face := self._faces.of(self._box, self._deck.pop())) is not None:
            self._top.draw_question(face, on_top=False)


class WildTable:
    def __init__(self, host: Host, top: TableTop, chance: Random) -> None:
        self._host, self._top, self._chance, self._faces = host, top, chance, _Faces(host)
        boxes = host.game.header.boxes
        self._deck = [(box, Card(label)) for box in boxes for label in self._faces.labels(box) if label in DECK]
        chance.shuffle(self._deck)
        self._hands: dict[Seat, list[tuple[str, Card]]] = {seat: [] for seat in host.game.header.players}
        self._rows: dict[Seat, list[tuple[str, Card]]] = {seat: [] for seat in host.game.header.players}
        self._followed: dict[Seat, list[tuple[str, Card]]] = {}  # The rows when they last agreed with the game.

    @property
    def _game(self) -> SomethingWild:
        assert isinstance(self._host.game, SomethingWild)
        return self._host.game

    def follow(self) -> None:
        """While something is being asked, the cards stay as they were laid."""
        game = self._game
        if self._followed and self._host.journal.draft is not None:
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
        game, position = self._game, cast(Position[Any], self._host.position)
        if self._rows != self._followed:
            return []  # The camera has yet to see what was done.
        if game.reveals_due:
            pile = game.reveals_due[0]
            powers = [key for key in revealing.face_down(position, pile) if self._power(pile, key) is not None]
            turn_up = partial(self._turn_up, pile, powers)
            return [DemoAction("reveal", _("Turn up a power"), "power", turn_up)] if powers else []
        me, actions = game.player, []
        for trio in game.scores[:1] if scores.level_of(position, me) is scores.Level.SHOW else ():
            actions.append(DemoAction("score", _("Score"), trio.cards, partial(self._take, me, trio.cards)))
        if game.step is not Step.PLAY and len(game.table) > TABLE_LIMIT:
            return actions + [
                DemoAction(f"discard:{card}", _("Discard"), card, partial(self._take, me, (card,)))
                for card in dict.fromkeys(game.table)
            ]
        seat = playing.next_to_play(game)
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
        self._show_pile(pile, self._chance.choice(powers))

    def _box_of(self, pile: str) -> str:
        header = self._game.header
        return dict(zip(header.sets, header.boxes, strict=False)).get(pile, "")

    def _power(self, pile: str, power: str) -> Picture | None:
        return self._faces.of(self._box_of(pile), power.removeprefix(revealing.power_id(pile, "")))

    def _show_pile(self, pile: str, power: str | None) -> None:
        face = self._faces.of(self._box_of(pile), BACK) if power is None else self._power(pile, power)
        self._top.set_stack(ZoneKind.PILE, list(self._game.piles).index(pile), [] if face is None else [face])

    def _show_rows(self) -> None:
        for zone, row in enumerate(self._rows.values()):
            faces: dict[Hashable, Picture] = {}
            for at, one in enumerate(row):
                if (face := self._faces.of(*one)) is not None:
                    faces[one, row[:at].count(one)] = face
            self._top.set_row(zone, faces)
