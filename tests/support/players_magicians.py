"""Simulated players of the magician game."""

from collections.abc import Mapping
from functools import partial

from companion.core.game import Event
from companion.core.prompt import Draft, Move
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.magicians import demo
from companion.games.magicians.box import Question, Stone, contents_of
from companion.games.magicians.drafts import Asking
from companion.games.magicians.events import Answer, Guess, Land, Pass, Roll, Swap, Take, Token
from companion.games.magicians.rules import Magicians, Step
from companion.vision.readings import Picture
from tests.support.commands import undo
from tests.support.players import Players


class MagicianPlayers(Players):
    def play(self, faces: Mapping[str, Picture]) -> None:
        """A whole game. `faces` has the question cards by label."""
        self._faces = faces
        self._deck: list[str] = []
        self._secrets: dict[Seat, str] = {}
        self.wait(4)
        while self._game.winner is None:
            touches = self.tally.counts["touches for the camera"]
            self._turn(self._game.player)
            if self._game.winner is None and self.chance.random() < 0.15:
                self._fidget()
            self.tally.counts.update({"turns": 1, "free turns": self.tally.counts["touches for the camera"] == touches})

    def essence(self, event: Event) -> Event | None:
        return event if isinstance(event, Roll) else None

    def is_astray(self) -> bool:
        return isinstance(self.host.journal.draft, Asking)

    @property
    def _game(self) -> Magicians:
        assert isinstance(self.host.game, Magicians)
        return self.host.game

    def _turn(self, me: Seat) -> None:
        if self._game.players[me].tokens and self._likeliest(me)[0] >= 0.5:
            return self._guess(me)
        pips = self.chance.randint(1, 6)
        roll = partial(self.reach, self.top.point(ZoneKind.DIE), partial(self.top.roll, pips))
        self.done("a roll", [Roll(me, pips)], roll)
        if self._game.step is Step.ROLLED:
            stone = Stone.PINK if Stone.PINK in self._game.in_reach else self.chance.choice(self._game.in_reach)
            self._enter(Land(me, stone))
        while self._game.step is Step.QUESTION:
            self._question(me)
        if self._game.step is Step.PINK:
            self._guess(me) if self._likeliest(me)[0] >= 0.2 or not self._game.bag else self._enter(Token(me))
        elif self._game.step is Step.BLUE:
            swaps = self.chance.random() < 0.3
            self._enter(Swap(me) if swaps else Pass(me))
            if swaps:
                self._secrets.pop(me, None)
        return None

    def _question(self, me: Seat) -> None:
        if not self._deck:
            self._deck = self.chance.sample(demo.DECK, len(demo.DECK))
        label, journal = self._deck.pop(), self.host.journal
        question, start = contents_of(self.host.position).questions[label], len(journal.events)
        at_once = question.take and len(self._game.with_hands) < 2

        def asks(draft: Draft | None) -> bool:
            return isinstance(draft, Asking) and _same(draft.question, question)

        def taken(move: Move) -> bool:
            return any(isinstance(event, Take | Pass) for event in move.events)

        def right() -> bool:
            return len(journal.events) > start if at_once else asks(journal.draft)

        def wrong() -> bool:
            return not right() and (len(journal.events) > start or isinstance(journal.draft, Asking))

        self.watch(
            "a question",
            partial(self.reach, self.top.point(ZoneKind.QUESTION), partial(self._draw, label)),
            right,
            wrong,
        )
        if not right():
            self.touch(taken if at_once else lambda move: asks(move.draft), "a question")
        if at_once:
            return None
        if question.take:
            return self._enter(Take(me, self._game.with_hands[0]))
        assert isinstance(journal.draft, Asking)
        target = journal.draft.target
        yes = self._secret(target) in question.yes_for
        return self.touch(
            lambda move: any(isinstance(e, Answer) and (e.target, e.yes) == (target, yes) for e in move.events)
        )

    def _draw(self, label: str) -> None:
        self.top.draw_question(self._faces[label], on_top=self.chance.random() < 0.5)

    def _likeliest(self, me: Seat) -> tuple[float, Seat, str]:
        trays = self._game.trays(me)
        return max((odds, seat, magician) for seat, tray in trays.items() for magician, odds in tray.items())

    def _guess(self, me: Seat) -> None:
        _odds, target, magician = self._likeliest(me)
        right = self._secret(target) == magician
        self._enter(Guess(me, target, magician, right))
        if right:
            del self._secrets[target]

    def _secret(self, seat: Seat) -> str:
        tray = self._game.trays()[seat]
        if self._secrets.get(seat) not in tray:
            self._secrets[seat] = self.chance.choices(list(tray), list(tray.values()))[0]
        return self._secrets[seat]

    def _enter(self, event: Event) -> None:
        """Never by saying Yes to a card that nobody drew, though that too would enter its stone."""
        in_the_way = "a stone" if isinstance(event, Land) and self.host.journal.draft is not None else None
        self.touch(lambda move: event in move.events and move.draft is None, in_the_way)

    def _fidget(self) -> None:
        """Someone nudges the die or the card, or rests a hand there."""
        pieces, journal = self.top.scene.pieces, self.host.journal
        key = self.chance.choice(list(pieces)[-2:])
        move = self.chance.choice((partial(self.top.nudge, key), lambda: None))
        start = len(journal.events)
        fidget = partial(self.reach, pieces[key].centre, move, 0.6)
        self.watch("fidgeting", fidget, lambda: True, lambda: len(journal.events) > start or self.is_astray())
        if journal.draft is not None:
            self.count_touches(1, "fidgeting")
            undo(self.host)


def _same(asked: Question, card: Question) -> bool:
    return (asked.take, asked.about, set(asked.yes_for)) == (card.take, card.about, set(card.yes_for))
