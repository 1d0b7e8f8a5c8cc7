"""The rules of the magician game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Self

from companion.core.game import Event, Game
from companion.core.late_join import Join, seated
from companion.core.playing_order import Order, reordered
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.magicians.rules import pawns
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import (
    Afresh,
    Answer,
    Fix,
    Guess,
    Header,
    Heard,
    Land,
    Leave,
    Pass,
    Roll,
    Skip,
    Swap,
    Take,
    Token,
    Turn,
    Unsure,
)
from companion.games.magicians.rules.proofs import NoMagicianFits
from companion.games.magicians.rules.trays import ALL, MAGICIANS, Clue, ClueKind, Tray
from companion.words import N_, _

PLAYERS = range(2, 7)
BAG = 25


class TurnStep(Enum):
    """What is due next in a turn."""

    START = auto()
    ROLLED = auto()
    QUESTION = auto()
    PINK = auto()
    BLUE = auto()
    TAKES = auto()


_DUE = {
    TurnStep.START: ("roll-first", N_("First roll the die and move, or spend a token to guess.")),
    TurnStep.ROLLED: ("move-first", N_("The die is rolled. Now move to a stone.")),
    TurnStep.QUESTION: ("question-due", N_("On this stone you draw a question card and do what it says.")),
    TurnStep.PINK: ("pink-stone", N_("On pink you may guess, take a token or do nothing.")),
    TurnStep.BLUE: ("blue-stone", N_("On blue you may swap your magician or do nothing.")),
}
_LANDINGS = {
    Stone.YELLOW: (TurnStep.QUESTION, 1),
    Stone.GREEN: (TurnStep.QUESTION, 2),
    Stone.PINK: (TurnStep.PINK, 0),
    Stone.BLUE: (TurnStep.BLUE, 0),
}


@dataclass(frozen=True, slots=True)
class Player:
    """One player's cards, tokens and pawn, as all know them."""

    tray: Tray
    pawn: pawns.Pawn
    hand: int = MAGICIANS - 1
    tokens: int = 0
    out: bool = False


@dataclass(frozen=True)
class Magicians(Game):
    """Where a magician game stands, and its rules."""

    header: Header
    players: Mapping[Seat, Player]
    turn: Seat | None
    winner: Seat | None = None
    count: int = 0  # Events so far, and so the position of the next.
    step: TurnStep = TurnStep.START
    pips: int | None = None
    stone: Stone | None = None
    questions: int = 0  # Still to be drawn in this turn.
    takes: tuple[Take, ...] = ()  # Due after a guess.
    revealed: Seat | None = None  # Who has no board card until those takes are done.

    @classmethod
    def start(cls, header: Header) -> Self:
        header.check_players(PLAYERS)
        if len(header.magicians) != MAGICIANS or len(set(header.magicians)) != MAGICIANS:
            raise Refusal("eight-magicians", _("The game has eight magicians, all different."))
        players = {seat: Player(Tray(), pawns.at_start(header)) for seat in header.players}
        return cls(header, players, header.players[0] if header.has_turns else None)

    def is_out(self, seat: Seat) -> bool:
        return self.players[seat].out

    @property
    def bag(self) -> int:
        return BAG - sum(player.tokens for player in self.players.values())

    @property
    def with_hands(self) -> tuple[Seat, ...]:
        """The opponents whom the player can take a card from."""
        return self.can_take_from(self.player)

    def can_take_from(self, taker: Seat) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.opponents(taker) if self.players[seat].hand)

    @property
    def in_reach(self) -> tuple[Stone, ...]:
        """The stones that the roll can lead to. All four, where the path or the roll is not known."""
        reach = pawns.reach(self.header, self.players[self.player].pawn, self.pips) if self.pips else frozenset()
        return tuple(stone for stone in Stone if not reach or any(self.header.path[at] is stone for at in reach))

    def mask(self, magicians: Iterable[Any]) -> int:
        named = list(magicians)
        return sum(1 << index for index, magician in enumerate(self.header.magicians) if magician in named)

    def trays(self, view: Seat | None = None, notes: Mapping[int, Any] | None = None) -> dict[Seat, dict[str, float]]:
        """The odds of each board card in play, without zeros: the public ones, or as `view` knows them."""
        trays = {}
        for seat in self.playing:
            if seat not in (view, self.revealed):
                tray = self.players[seat].tray
                odds = tray.probabilities(tray.sift(self._masks(notes))[0])
                trays[seat] = {key: chance for key, chance in zip(self.header.magicians, odds, strict=True) if chance}
        return trays

    def set_aside(self, notes: Mapping[int, Any] | None) -> list[int]:
        return sorted(at for player in self.players.values() for at in player.tray.sift(self._masks(notes))[1])

    def _masks(self, notes: Mapping[int, Any] | None) -> dict[int, int]:
        return {at: self.mask([card]) for at, card in (notes or {}).items()}

    def summary(self, view: Seat | None = None, notes: Mapping[int, Any] | None = None) -> dict[str, Any]:
        players = {seat: {"hand": p.hand, "tokens": p.tokens, "out": p.out} for seat, p in self.players.items()}
        summary = {"turn": self.turn, "winner": self.winner, "players": players, "trays": self.trays(view, notes)}
        return summary if view is None else summary | {"notes_set_aside": self.set_aside(notes)}

    def _after(self, event: Event) -> Self:
        if isinstance(event, Heard) and event.player != self.revealed:
            self.check_playing(event.player)
            game = self._said(event.player, event.yes_for, event.yes)
        elif self.step is TurnStep.TAKES:
            game = self._forced_take(event)
        elif isinstance(event, Join):
            game = self._joined(event)
        elif isinstance(event, Order):
            game = self._reordered(event)
        elif isinstance(event, Fix | Turn | Leave | Afresh):
            self.check_playing(event.player)
            game = self._corrected(event)
        else:
            game = self._played(event) if self.header.has_turns else self._played_freely(event)
        return replace(game, count=self.count + 1)

    def _played(self, event: Event) -> Self:
        assert isinstance(event, Roll | Land | Answer | Unsure | Take | Guess | Token | Swap | Pass | Skip)
        self.check_turn(event.player)
        me = self.players[event.player]
        match event, self.step:
            case Roll(pips=pips), TurnStep.START:
                return replace(self, step=TurnStep.ROLLED, pips=pips)
            case Land(stone=stone), TurnStep.START | TurnStep.ROLLED:
                step, questions = _LANDINGS[stone]
                game = self._with(event.player, pawn=pawns.landed(self.header, me.pawn, self.pips, stone))
                return replace(game, step=step, stone=stone, questions=questions)
            case Answer() | Unsure() as asked, TurnStep.QUESTION:
                return self._asked(asked)._card_done()
            case Take(target=target), TurnStep.QUESTION:
                self._check_opponent(event.player, target)
                return self._hand_card_lost(target, event.player)._card_done()
            case Pass(), TurnStep.QUESTION:
                if self.with_hands:
                    raise Refusal("must-take", _("A question card must be used: ask it, or take a card if it says so."))
                return self._card_done()
            case Guess() as guess, TurnStep.START:
                if not me.tokens:
                    raise Refusal("no-token", _("To guess now you need a token. Roll the die instead."))
                return self._with(event.player, tokens=me.tokens - 1)._guessed(guess)
            case Guess() as guess, TurnStep.PINK:
                return self._guessed(guess)
            case Token(), TurnStep.PINK:
                if not self.bag:
                    raise Refusal("empty-bag", _("The bag has no tokens left. Guess, or do nothing."))
                return self._with(event.player, tokens=me.tokens + 1)._next_turn()
            case Swap(), TurnStep.BLUE:
                return self._clued(event.player, ClueKind.SWAPPED)._next_turn()
            case Pass(), TurnStep.PINK | TurnStep.BLUE:
                return self._next_turn()
            case Skip() as skip, _:
                return self._skipped(skip)
        rule, message = _DUE[self.step]
        raise Refusal(rule, _(message))

    def _played_freely(self, event: Event) -> Self:
        """With just the trays, anyone may do what changes a tray."""
        if not isinstance(event, Answer | Unsure | Take | Swap | Guess):
            raise _no_turns()
        self.check_playing(event.player)
        match event:
            case Take():
                self._check_opponent(event.player, event.target)
                return self._hand_card_lost(event.target, event.player)
            case Swap():
                return self._clued(event.player, ClueKind.SWAPPED)
            case Guess():
                return self._guessed(event)
        return self._asked(event)

    def _asked(self, event: Answer | Unsure) -> Self:
        self._check_opponent(event.player, event.target)
        if isinstance(event, Unsure):
            self._known(event.yes_for)
            return self
        return self._said(event.target, event.yes_for, event.yes)

    def _said(self, seat: Seat, yes_for: Iterable[str], yes: bool) -> Self:
        cards = self._known(yes_for)
        return self._told(seat, ClueKind.SAID, cards if yes else ALL ^ cards)

    def _guessed(self, guess: Guess) -> Self:
        self._check_opponent(guess.player, guess.target)
        card = self._known([guess.magician])
        if not guess.right:
            game = self._told(guess.target, ClueKind.SAID, ALL ^ card)
            return replace(game, step=TurnStep.TAKES, takes=(Take(guess.target, guess.player),))
        game = self._told(guess.target, ClueKind.SHOWN, card)
        takes = tuple(Take(guess.player, seat) for seat in self.can_take_from(guess.player))
        return replace(game, step=TurnStep.TAKES, takes=takes, revealed=guess.target)._unless_takes_are_due()

    def _told(self, seat: Seat, kind: ClueKind, cards: int) -> Self:
        game = self._clued(seat, kind, cards)
        if not game.players[seat].tray.fits():
            message = _("No magician fits all that {name} has said. One of the answers must be wrong.")
            raise NoMagicianFits(message.format(name=self.name(seat)), self.players[seat].tray, cards)
        return game

    def _forced_take(self, event: Event) -> Self:
        take = Take(event.player, event.target) if isinstance(event, Take) else None
        if take is None or take not in self.takes:
            taker, loser = self.name(self.takes[0].player), self.name(self.takes[0].target)
            raise Refusal("take-due", _("After that guess, {name} takes a card from {other}.", name=taker, other=loser))
        if self.players[take.target].hand:
            game = self._hand_card_lost(take.target, take.player)
        else:
            game = self._clued(take.target, ClueKind.FORFEITED, taker=take.player)._put_out(take.target)
        return replace(game, takes=tuple(due for due in self.takes if due != take))._unless_takes_are_due()

    def _unless_takes_are_due(self) -> Self:
        if self.takes:
            return self
        if self.revealed is None:
            return self._next_turn()
        if hand := self.players[self.revealed].hand:
            return self._clued(self.revealed, ClueKind.LAID)._with(self.revealed, hand=hand - 1)._next_turn()
        return self._put_out(self.revealed)._next_turn()

    def _skipped(self, skip: Skip) -> Self:
        game = self._clued(skip.player, ClueKind.SWAPPED) if skip.swapped else self
        for seat in skip.lost:
            self.check_playing(seat)
            game = game._hand_card_lost(seat, None)
        if self.stone is None:
            game = game._with(skip.player, pawn=pawns.anywhere(self.header))
        return game._next_turn()

    def _corrected(self, event: Fix | Turn | Leave | Afresh) -> Self:
        seat = event.player
        if not self.header.has_turns and (isinstance(event, Turn) or (isinstance(event, Fix) and event.tokens)):
            raise _no_turns()
        match event:
            case Fix():
                return self._fixed(event)
            case Turn():
                return self._turn_of(seat)
            case Afresh():
                return self._with(seat, tray=self.players[seat].tray.afresh())
        game = self._put_out(seat)
        return game._next_turn() if seat == self.turn or len(game.playing) == 1 else game

    def _joined(self, join: Join) -> Self:
        header = seated(self.header, join, PLAYERS)
        new = Player(Tray(), pawns.anywhere(header))  # A forgotten player may have moved already.
        return replace(self, header=header, players={seat: self.players.get(seat, new) for seat in header.players})

    def _reordered(self, order: Order) -> Self:
        """Tokens come with a turn. Trays and hands stay, since whoever answers or loses a card is picked by name."""
        header = reordered(self, self.header, order)
        anywhere = pawns.anywhere(header)  # A roll may have moved another player's pawn.
        players = {
            seat: replace(self.players[seat], tokens=self.players[order.entered_for(seat)].tokens, pawn=anywhere)
            for seat in header.players
        }
        return replace(self, header=header, players=players, turn=order.really(self.turn))

    def _fixed(self, fix: Fix) -> Self:
        game, player = self, self.players[fix.player]
        if fix.tokens - player.tokens > self.bag:
            raise Refusal("empty-bag", _("There are only {count} tokens in the game.", count=BAG))
        for _lost in range(player.hand - fix.hand):
            game = game._clued(fix.player, ClueKind.TAKEN)
        for hand in range(player.hand, fix.hand):
            # A card that everyone saw being won comes back only when no other is missing.
            unseen = hand + 1 + player.tray.shown.bit_count() < MAGICIANS
            game = game._clued(fix.player, ClueKind.RETURNED, ALL ^ player.tray.shown if unseen else ALL)
        return game._with(fix.player, hand=fix.hand, tokens=fix.tokens)

    def _hand_card_lost(self, seat: Seat, taker: Seat | None) -> Self:
        if not self.players[seat].hand:
            raise Refusal("no-hand", _("{name} has no card in hand. Take from someone else.", name=self.name(seat)))
        return self._clued(seat, ClueKind.TAKEN, taker=taker)._with(seat, hand=self.players[seat].hand - 1)

    def _put_out(self, seat: Seat) -> Self:
        return self._with(seat, out=True, hand=0, tokens=0)

    def _card_done(self) -> Self:
        return replace(self, questions=self.questions - 1) if self.questions > 1 else self._next_turn()

    def _next_turn(self) -> Self:
        if len(self.playing) == 1:
            return replace(self._turn_of(None), winner=self.playing[0])
        return self._turn_of(self.opponents(self.player)[0] if self.header.has_turns else None)

    def _turn_of(self, seat: Seat | None) -> Self:
        return type(self)(self.header, self.players, seat, count=self.count)

    def _clued(self, seat: Seat, kind: ClueKind, cards: int = ALL, taker: Seat | None = None) -> Self:
        return self._with(seat, tray=self.players[seat].tray.plus(Clue(kind, self.count, cards, taker)))

    def _with(self, seat: Seat, **changes: Any) -> Self:
        return replace(self, players={**self.players, seat: replace(self.players[seat], **changes)})

    def _check_opponent(self, player: Seat, seat: Seat) -> None:
        self.check_playing(seat)
        if seat == player:
            raise Refusal("not-an-opponent", _("Pick another player, not yourself."))

    def _known(self, magicians: Iterable[str]) -> int:
        for magician in magicians:
            if magician not in self.header.magicians:
                raise Refusal("unknown-magician", _("There is no magician “{name}” in this game.", name=magician))
        return self.mask(magicians)


def _no_turns() -> Refusal:
    return Refusal("no-turns", _("This game keeps just the trays. It has no die, stones, tokens or turns."))
