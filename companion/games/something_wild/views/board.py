"""Something Wild as plain values. Hands are never known, so a seat's own view adds only hints."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from companion.core.moments import Handover
from companion.core.prompt import Position, Prompt
from companion.core.seats import Seat, colour_word
from companion.core.views import GameViews
from companion.games.something_wild.prompts import power_use
from companion.games.something_wild.prompts.drafts import Collecting, Moving, Sparing, Taking
from companion.games.something_wild.prompts.figures import figure_of, name_of
from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.game import SomethingWild, TurnStep
from companion.games.something_wild.rules.powers import Power
from companion.games.something_wild.views.highlights import STORY
from companion.games.something_wild.views.hints import hints
from companion.games.something_wild.views.moments import MIDDLE, moments
from companion.words import _


class Phase(StrEnum):
    """The parts of a turn, as the rule sheet has them."""

    PLAY = "play"
    FIGURE = "figure"
    POWER = "power"
    SCORE = "score"
    DISCARD = "discard"


class PowerCard(Struct, frozen=True):
    """A power that lies face up or has been collected."""

    id: str
    power: Power
    usable: bool
    unseen: bool = False  # It only stands in for one that nobody saw.


class Pile(Struct, frozen=True):
    """One set's pile of powers, and its figure."""

    id: str
    name: str  # Of the set.
    top: PowerCard | None
    face_down: int
    figure: str  # Its icon, which no other pile of the game has.
    holder: Seat | None
    effect: str
    takes: str  # Which cards take the figure.


class Row(Struct, frozen=True):
    """What lies before one player."""

    cards: tuple[Card, ...]
    powers: tuple[PowerCard, ...]
    unseen: tuple[Card, ...] = ()  # Those of the cards that only stand in for one that nobody saw.


class Board(Struct, frozen=True):
    """The piles and the rows, with the moves of a power that is being entered."""

    piles: tuple[Pile, ...]
    rows: dict[Seat, Row]
    phase: Phase | None  # None once the game is won.
    powers_to_win: int
    used_up: tuple[Card, ...]  # Those whose every copy lies face up.
    moving: bool  # The table is moving cards between the rows.
    put_back: Handover | None = None  # A figure that was taken with no right, and where it belongs.


def board(position: Position[SomethingWild], prompt: Prompt) -> Board:
    game = prompt.shown if isinstance(prompt.shown, SomethingWild) else power_use.shown(position)
    face_up = {card for player in game.players.values() for card in player.table} - game.unseen.keys()
    return Board(
        piles=tuple(_pile(position, game, pile) for pile in game.piles),
        rows={seat: _row(game, seat) for seat in game.players},
        phase=None if game.winner else _phase(position, prompt),
        powers_to_win=game.rules.powers_to_win,
        used_up=tuple(card for card in DECK if card in face_up and not game.is_free(card)),
        moving=isinstance(position.draft, Moving),
        put_back=next(_put_back(position, game), None),
    )


def _put_back(position: Position[SomethingWild], shown: SomethingWild) -> Iterator[Handover]:
    for pile, holder in position.game.figures.items():
        if (taker := shown.figures[pile]) not in (None, holder):
            yield Handover(figure_of(position, pile), str(taker), holder or MIDDLE)


def _row(game: SomethingWild, seat: Seat) -> Row:
    player = game.players[seat]
    unseen = tuple(card for card in player.table if card in game.unseen)
    return Row(player.table, tuple(_power(game, key) for key in player.powers), unseen)


def _power(game: SomethingWild, key: str) -> PowerCard:
    return PowerCard(key, game.powers[key], key in game.usable, key in game.unseen_powers)


def _pile(position: Position[SomethingWild], game: SomethingWild, pile: str) -> Pile:
    key, face_down = game.piles[pile], game.face_down(pile)
    top = None if key is None or key in game.unseen_powers else _power(game, key)
    if top is None and key is not None:
        effect, takes = _("Not seen"), ""
    elif top is None:
        effect, takes = _("Face down") if face_down else _("Empty"), ""
    else:
        effect = top.power.effect.spoken if game.rules.powers else _("Powers are off")
        takes = _("A {colour} card takes the figure", colour=colour_word(top.power.colour))
        if numbers := " / ".join(map(str, game.header.figure_numbers)):
            takes = _(
                "A {colour} card or a {number} takes the figure", colour=colour_word(top.power.colour), number=numbers
            )
    figure, name = figure_of(position, pile), name_of(position, pile)
    return Pile(pile, name, top, face_down, figure, game.figures[pile], effect, takes)


def _phase(position: Position[SomethingWild], prompt: Prompt) -> Phase:
    game, draft = position.game, position.draft
    if isinstance(draft, Taking):
        return Phase.FIGURE
    if game.step is TurnStep.PLAY:
        return Phase.PLAY
    if isinstance(draft, Sparing) or getattr(draft, "power", None):
        return Phase.POWER
    if prompt.picture == "discard" or game.step is TurnStep.DISCARDED:
        return Phase.DISCARD
    offered = prompt.no is not None or isinstance(draft, Collecting)
    return Phase.POWER if power_use.that_move_cards(game) and not offered else Phase.SCORE


VIEWS = GameViews(board, secrets=hints, moments=moments, story=STORY)
