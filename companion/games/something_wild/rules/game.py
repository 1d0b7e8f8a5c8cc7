"""The rules of Something Wild."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Self

import msgspec

from companion.core.game import Event, Game
from companion.core.late_join import Join, seated
from companion.core.playing_order import Order, reordered
from companion.core.seats import Seat, colour_word
from companion.errors import Refusal
from companion.games.something_wild.rules import scoring
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.events import (
    CardMove,
    Discard,
    End,
    Figure,
    Fix,
    Header,
    HouseRules,
    Icon,
    Leave,
    Place,
    Play,
    PowerPlace,
    Put,
    Reveal,
    Score,
    Turn,
    Unseen,
    Use,
)
from companion.games.something_wild.rules.places import Route
from companion.games.something_wild.rules.power_kinds import Behaviour, Handling
from companion.games.something_wild.rules.powers import PILE_SIZE, Effect, Power
from companion.words import _, capital

PLAYERS = range(2, 5)
SETS = range(1, 7)
TABLE_LIMIT = 5
TABLE_MOST = 20  # Far past any real table, and few enough to search for scores.


class TurnStep(Enum):
    """How far a turn has come."""

    PLAY = auto()
    PLAYED = auto()
    SCORED = auto()
    DISCARDED = auto()


@dataclass(frozen=True, slots=True)
class Player:
    """One player's face-up cards and collected powers."""

    table: tuple[Card, ...] = ()
    powers: tuple[str, ...] = ()
    out: bool = False


def most_powers_to_win(players: int, sets: int) -> int:
    """With more, everyone could be one short when the last power is gone."""
    return (PILE_SIZE * sets - 1) // players + 1


@dataclass(frozen=True)
class SomethingWild(Game):
    """Where a game of Something Wild stands, and its rules."""

    header: Header
    players: Mapping[Seat, Player]
    powers: Mapping[str, Power]
    set_of: Mapping[str, str]  # By power.
    piles: Mapping[str, str | None]  # Each set's face-up power.
    figures: Mapping[str, Seat | None]
    turn: Seat | None
    winner: Seat | None = None
    revealed: frozenset[str] = frozenset()
    step: TurnStep = TurnStep.PLAY
    used: tuple[str, ...] = ()  # In this turn.
    unseen: Mapping[Card, tuple[Unseen, ...]] = field(default_factory=dict)  # The stand-ins that lie face up.
    unseen_powers: frozenset[str] = frozenset()

    @classmethod
    def start(cls, header: Header) -> Self:
        header.check_players(PLAYERS)
        if len(header.sets) not in SETS:
            raise Refusal("set-count", _("Play with one to six sets."))
        set_of = {power: key for key, held in header.sets.items() for power in held.powers}
        if len(set_of) < sum(len(held.powers) for held in header.sets.values()):
            raise Refusal("power-twice", _("Two sets have a power with the same id."))
        _check_enough_powers(header)
        powers = {key: power for held in header.sets.values() for key, power in held.powers.items()}
        players = dict.fromkeys(header.players, Player())
        empty = dict.fromkeys(header.sets)
        return cls(header, players, powers, set_of, empty, empty, header.players[0])

    def is_out(self, seat: Seat) -> bool:
        return self.players[seat].out

    @property
    def rules(self) -> HouseRules:
        return self.header.rules or HouseRules()

    @property
    def holder(self) -> Seat | None:
        """Who has the first set's figure."""
        return next(iter(self.figures.values()))

    @property
    def table(self) -> tuple[Card, ...]:
        """The face-up cards of the player whose turn it is."""
        return self.players[self.player].table

    @property
    def discard_is_due(self) -> bool:
        return self.step is not TurnStep.PLAY and len(self.table) > TABLE_LIMIT

    @cached_property
    def standing(self) -> Hashable:
        """Who has what, in whatever order it came."""
        held = tuple((tuple(sorted(one.table)), frozenset(one.powers)) for one in self.players.values())
        return held, tuple(self.piles.values()), tuple(self.figures.values()), frozenset(self.unseen)

    def face_down(self, pile: str) -> int:
        size = max(PILE_SIZE, len(self.header.sets[pile].powers))
        return size - sum(self.set_of[power] == pile for power in self.revealed)

    @property
    def reveals_due(self) -> tuple[str, ...]:
        return tuple(pile for pile, power in self.piles.items() if power is None and self.face_down(pile))

    def place_of(self, power: str) -> PowerPlace:
        seat = next((seat for seat, player in self.players.items() if power in player.powers), None)
        if seat is not None:
            return PowerPlace(seat.value)
        return PowerPlace.FACE_UP if power in self.piles.values() else PowerPlace.FACE_DOWN

    def at_hand(self, seat: Seat) -> list[str]:
        """The powers that a player could use with the right figures: their own, and those that lie face up."""
        return [power for power in (*self.players[seat].powers, *self.piles.values()) if power is not None]

    def wilds(self, seat: Seat) -> tuple[Effect, ...]:
        """What those do that change what cards count as."""
        effects = (self.powers[power].effect for power in self.at_hand(seat) if self.rules.powers)
        return tuple(effect for effect in effects if effect.names_cards)

    def is_free(self, card: Card) -> bool:
        """Whether a copy of the card is not face up already."""
        return sum(player.table.count(card) for player in self.players.values()) < len(self.piles)

    def on_offer(self, seat: Seat, card: Card) -> tuple[str, ...]:
        icon = card.number in self.header.figure_numbers
        return tuple(
            pile for pile in self.piles if self.figures[pile] != seat and (icon or self.colour_of(pile) is card.colour)
        )

    def colour_of(self, pile: str) -> Colour | None:
        """That of its face-up power, which takes its figure."""
        power = self.piles[pile]
        return None if power is None or power in self.unseen_powers else self.powers[power].colour

    def behaviour(self, power: str) -> Behaviour:
        return self.powers[power].effect.kind.does

    def routes(self, power: str) -> list[tuple[Route, ...]]:
        """The ways in which the player whose turn it is could use it, if there were cards to move."""
        details = self.powers[power].effect.details
        return self.behaviour(power).routes(details, self.player, self.opponents(self.player))

    def usable_by(self, handling: Handling) -> str | None:
        """The first usable power that is used in that way."""
        return next((power for power in self.usable if self.behaviour(power).handling is handling), None)

    def why_not(self, power: str) -> Refusal | None:
        """What keeps the player whose turn it is from using the power now."""
        name = self.name(self.player)
        if not self.rules.powers:
            return Refusal("powers-off", _("Powers are off in this game. Collect them to win."))
        if power not in self.players[self.player].powers and power not in self.piles.values():
            return Refusal("not-your-power", _("{name} may use only a face-up power or their own.", name=name))
        if self.figures[self.set_of[power]] != self.player:
            if (takes := self.colour_of(self.set_of[power])) is None:
                return Refusal("needs-figure", _("{name} needs that power’s figure to use it.", name=name))
            colour = colour_word(takes)
            message = _("{name} needs that power’s figure. Play {colour} to take it.", name=name, colour=colour)
            return Refusal("needs-figure", message)
        if self.step is TurnStep.PLAY:
            return _play_first()
        if self.step is not TurnStep.PLAYED:
            return Refusal("power-too-late", _("A power comes before scoring and discarding. Use it next turn."))
        if power in self.used or (self.used and not self.rules.several_powers):
            once = self.rules.several_powers
            message = _("Each power works once a turn.") if once else _("Only one power a turn. Use it next turn.")
            return Refusal("one-power", message)
        bare = {Place.of(seat) for seat, player in self.players.items() if not player.table}
        if not any(bare.isdisjoint(route.source for route in routes) for routes in self.routes(power)):
            return self.behaviour(power).no_cards()
        return None

    @cached_property
    def usable(self) -> tuple[str, ...]:
        if self.winner is not None or self.step is not TurnStep.PLAYED or self.reveals_due:
            return ()
        mine = (*self.piles.values(), *self.players[self.player].powers)
        return tuple(power for power in mine if power is not None and self.why_not(power) is None)

    @cached_property
    def scores(self) -> list[scoring.Trio]:
        if self.winner is not None or self.step is not TurnStep.PLAYED:
            return []
        effects = {power: self.powers[power].effect for power in (*self.used, *self.usable)}
        wilds = {power: effect for power, effect in effects.items() if effect.names_cards}
        return scoring.trios(self.table, wilds, len(wilds) if self.rules.several_powers else 1)

    @property
    def on_trust(self) -> bool:
        """Whether a power has made this turn's score the table's own business."""
        return any(self.powers[power].effect.trusts_score for power in self.used)

    def summary(self, view: Seat | None = None, notes: Mapping[int, Any] | None = None) -> dict[str, Any]:
        players = {
            seat: {
                "table": list(player.table),
                "powers": list(player.powers),
                "figures": [pile for pile, holder in self.figures.items() if holder == seat],
            }
            | ({"out": True} if player.out else {})
            | ({"unseen": unseen} if (unseen := [card for card in player.table if card in self.unseen]) else {})
            for seat, player in self.players.items()
        }
        scores = [
            {"cards": list(trio.cards), "power": trio.powers[-1] if trio.powers else None}
            | ({"powers": list(trio.powers)} if len(trio.powers) > 1 else {})
            for trio in self.scores
        ]
        return {
            "turn": self.turn,
            "winner": self.winner,
            "players": players,
            "piles": dict(self.piles),
            "usable": list(self.usable),
            "scores": scores,
        }

    def _after(self, event: Event) -> Self:
        if isinstance(event, Reveal):
            return self._revealed(event)
        if isinstance(event, Join):
            return self._joined(event)
        if isinstance(event, Order):
            return self._reordered(event)
        if isinstance(event, Icon):
            numbers = tuple(sorted({*self.header.figure_numbers, event.number}))
            return replace(self, header=msgspec.structs.replace(self.header, figure_numbers=numbers))
        if isinstance(event, Put):
            return self._put(event)
        if isinstance(event, Fix | Figure | Turn | Leave):
            return self._corrected(event)
        assert isinstance(event, Play | Use | Score | Discard | End)
        if self.reveals_due:
            raise Refusal("reveal-first", _("First turn up the next power."))
        self.check_turn(event.player)
        if isinstance(event, Play):
            return self._played(event)
        if isinstance(event, Use):
            return self._used(event)
        if self.step is TurnStep.PLAY:
            raise _play_first()
        if isinstance(event, Score):
            return self._scored(event)
        if isinstance(event, Discard):
            return self._discarded(event)
        if len(self.table) > TABLE_LIMIT:
            raise Refusal("five-cards", _("You may keep five cards face up. Discard the rest first."))
        return self._turn_of(self.opponents(self.player)[0])

    def _revealed(self, event: Reveal) -> Self:
        due = self.reveals_due
        if not due:
            raise Refusal("no-reveal-due", _("A new power is turned up only after a score."))
        if event.power in self.revealed:
            raise Refusal("power-seen", _("That power has been turned up already. Show the one on top of the pile."))
        game = self._knowing(event, due)
        pile = game.set_of[event.power]
        if pile not in due:
            raise Refusal("wrong-pile", _("That pile has a power face up. Turn one up on the pile that has none."))
        if event.unseen:
            game = replace(game, unseen_powers=self.unseen_powers | {event.power})
        return replace(game, piles={**self.piles, pile: event.power}, revealed=self.revealed | {event.power})

    def _knowing(self, event: Reveal | Put, likely: Sequence[str]) -> Self:
        """With the event's power, if it is new. `likely` are the piles that it may be of."""
        if event.power in self.powers:
            return self
        if event.card is None:
            raise Refusal("unknown-power", _("No set has a power “{name}”. Say what it does.", name=event.power))
        pile, power = self._one_of(likely, event.card.set), Power(event.card.colour, event.card.effect)
        return replace(self, powers={**self.powers, event.power: power}, set_of={**self.set_of, event.power: pile})

    def _played(self, play: Play) -> Self:
        if self.step is not TurnStep.PLAY:
            raise Refusal("one-card", _("One card a turn. Only a power lets you play another."))
        game = self.moved([CardMove(play.card, Place.HAND, Place.of(play.player), play.unseen)])
        offered = self.on_offer(play.player, play.card)
        if play.figure is not None and play.figure not in offered:
            raise Refusal("figure-not-on-offer", _("That card does not take that figure. Play its power’s colour."))
        if play.figure is None and len(offered) > 1:
            raise Refusal("choose-figure", _("That card can take more than one figure. Choose one."))
        if offered:
            game = replace(
                game, figures={**self.figures, offered[0] if play.figure is None else play.figure: self.turn}
            )
        return replace(game, step=TurnStep.PLAYED)

    def _used(self, use: Use) -> Self:
        if refusal := self.why_not(use.power):
            raise refusal
        behaviour, taken = self.behaviour(use.power), sorted(Route(move.source, move.to) for move in use.moves)
        off_route = taken not in map(sorted, self.routes(use.power))
        if off_route and (refusal := behaviour.other_moves(self.powers[use.power].effect.details)):
            raise refusal
        for move in use.moves if behaviour.simultaneous else ():
            self.moved([move])
        return replace(self.moved(use.moves), used=(*self.used, use.power))

    def _scored(self, score: Score) -> Self:
        if self.step is TurnStep.SCORED:
            raise Refusal("one-score", _("One score a turn. Keep the cards for your next turn."))
        if self.step is TurnStep.DISCARDED:
            raise Refusal("score-too-late", _("A score comes before discarding. Try again next turn."))
        if len(score.cards) != 3:
            raise Refusal("three-cards", _("A score is exactly three cards."))
        game = self._cleared(score.cards)
        if not self.on_trust and not scoring.scores(score.cards, [self.powers[key].effect for key in self.used]):
            raise Refusal("set-or-run", _("Score three of one number, or three in a row of one colour."))
        pile = self._one_of([pile for pile, power in self.piles.items() if power is not None], score.set)
        power = self.piles[pile]
        if power is None:
            raise Refusal("empty-pile", _("That pile is empty. Collect from another."))
        powers = (*self.players[score.player].powers, power)
        game = replace(game._with(score.player, powers=powers), piles={**self.piles, pile: None}, step=TurnStep.SCORED)
        return game._won_by(score.player) if len(powers) >= self.rules.powers_to_win else game

    def _discarded(self, discard: Discard) -> Self:
        if not discard.cards or len(self.table) - len(discard.cards) < TABLE_LIMIT:
            raise Refusal("discard-to-five", _("Discard only what you have over five cards."))
        return replace(self._cleared(discard.cards), step=TurnStep.DISCARDED)

    def _corrected(self, event: Fix | Figure | Turn | Leave) -> Self:
        if event.player is not None:
            self.check_playing(event.player)
        if isinstance(event, Figure):
            return replace(self, figures={**self.figures, self._one_of((), event.set): event.player})
        seat = event.player
        if isinstance(event, Turn):
            return self._turn_of(seat)
        if isinstance(event, Fix):
            laid = [CardMove(card, Place.HAND, Place.of(seat), self.unseen.get(card, ())) for card in event.table]
            return self._with(seat, table=()).moved(laid)
        figures = {pile: None if holder == seat else holder for pile, holder in self.figures.items()}
        game = replace(self._with(seat, table=(), out=True), figures=figures)
        if len(game.playing) == 1:
            return game._won_by(game.playing[0])
        return game._turn_of(game.opponents(seat)[0]) if seat == self.turn else game

    def _joined(self, join: Join) -> Self:
        header = seated(self.header, join, PLAYERS)
        _check_enough_powers(header)
        return replace(self, header=header, players={seat: self.players.get(seat, Player()) for seat in header.players})

    def _reordered(self, order: Order) -> Self:
        header = reordered(self, self.header, order)
        players = {seat: self.players[order.entered_for(seat)] for seat in header.players}
        figures = {pile: order.really(holder) for pile, holder in self.figures.items()}
        return replace(self, header=header, players=players, figures=figures, turn=order.really(self.turn))

    def _put(self, put: Put) -> Self:
        game = self._knowing(put, list(self.piles))._put_back(put.power)
        pile, seat = game.set_of[put.power], put.to.seat
        if put.to is PowerPlace.FACE_DOWN:
            return game
        if seat is not None:
            self.check_playing(seat)
        elif (covered := game.piles[pile]) is not None:
            game = game._put_back(covered)
        if not game.face_down(pile):
            raise Refusal("empty-pile", _("That pile has no more powers. First put another one back."))
        game = replace(game, revealed=game.revealed | {put.power})
        if seat is None:
            return replace(game, piles={**game.piles, pile: put.power})
        powers = (*game.players[seat].powers, put.power)
        game = game._with(seat, powers=powers)
        return game._won_by(seat) if len(powers) >= self.rules.powers_to_win else game

    def _put_back(self, power: str) -> Self:
        """Face down in its pile, from wherever it lies."""
        players = {
            seat: replace(one, powers=tuple(key for key in one.powers if key != power))
            for seat, one in self.players.items()
        }
        piles = {pile: None if key == power else key for pile, key in self.piles.items()}
        return replace(self, players=players, piles=piles, revealed=self.revealed - {power})

    def moved(self, moves: Sequence[CardMove]) -> Self:
        """The same game with cards moved. Checks only that they can be where they are said to be."""
        tables = {seat: list(player.table) for seat, player in self.players.items()}
        for move in moves:
            if source := move.source.seat:
                self.check_playing(source)
                if move.card not in tables[source]:
                    message = _("{name} has no {card} face up.", name=self.name(source), card=move.card.spoken)
                    raise Refusal("card-not-there", message)
                tables[source].remove(move.card)
            if to := move.to.seat:
                self.check_playing(to)
                tables[to].append(move.card)
        face_up = Counter(card for table in tables.values() for card in table)
        for card, copies in face_up.items():
            if copies > len(self.piles):
                message = _("{card} lies face up already. Look at the card again.", card=card.spoken)
                raise Refusal("card-on-table", capital(message))
        if any(len(table) > TABLE_MOST for table in tables.values()):
            raise Refusal("table-full", _("Nobody can have more than {count} cards face up.", count=TABLE_MOST))
        players = {seat: Player(tuple(tables[seat]), one.powers, one.out) for seat, one in self.players.items()}
        unseen = {**self.unseen, **{move.card: move.unseen for move in moves if move.unseen}}
        return replace(self, players=players, unseen={card: unseen[card] for card in unseen if card in face_up})

    def _cleared(self, cards: Sequence[Card]) -> Self:
        return self.moved([CardMove(card, Place.of(self.player), Place.DISCARD) for card in cards])

    def _one_of(self, likely: Sequence[str], named: str | None) -> str:
        """The set that an event names, or the only one that it can mean."""
        if named is None and len(likely) != 1:
            raise Refusal("choose-pile", _("There are several piles. Choose one."))
        if named is not None and named not in self.piles:
            raise Refusal("unknown-set", _("There is no set “{name}” in this game.", name=named))
        return likely[0] if named is None else named

    def _turn_of(self, seat: Seat) -> Self:
        return replace(self, turn=seat, step=TurnStep.PLAY, used=())

    def _won_by(self, seat: Seat) -> Self:
        return replace(self, turn=None, winner=seat, used=())

    def _with(self, seat: Seat, **changes: Any) -> Self:
        return replace(self, players={**self.players, seat: replace(self.players[seat], **changes)})


def _check_enough_powers(header: Header) -> None:
    most = most_powers_to_win(len(header.players), len(header.sets))
    if header.rules is not None and header.rules.powers_to_win > most:
        raise Refusal("too-many-to-win", _("The powers could run out. Play to {count} at most.", count=most))


def _play_first() -> Refusal:
    return Refusal("play-first", _("First play a card face up."))
