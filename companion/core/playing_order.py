"""Mending a playing order that was entered wrongly. It is the same in every game."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from companion.core.game import Event, Game, Header
from companion.core.prompt import Choice, Draft, Move, Prompt, back, begin, enter, no, yes
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.words import _

H = TypeVar("H", bound=Header)


class Order(Event, frozen=True):
    """The table says in which order `players` take their turns."""

    players: tuple[Seat, ...]
    entered_as: dict[Seat, Seat] = {}  # For a player whose turns so far went to another seat, that seat.

    def entered_for(self, seat: Seat) -> Seat:
        """The seat that has got this player's turns."""
        return self.entered_as.get(seat, seat)

    def really(self, seat: Seat | None) -> Seat | None:
        """The player whose turns this seat has got."""
        return next((player for player, entered in self.entered_as.items() if entered == seat), seat)


class Ordering(Draft, frozen=True):
    """The players are being picked in their order, from the one whose turn it is."""

    players: tuple[Seat, ...] = ()


def reordered(game: Game, header: H, order: Order) -> H:
    """The game's header in the new order. Raises `Refusal`."""
    for seat in (*order.entered_as, *order.entered_as.values()):
        game.check_playing(seat)
    if sorted(order.players) != sorted(header.players) or set(order.entered_as) != set(order.entered_as.values()):
        raise Refusal("order", _("An order names each player once."))
    return replace(header, players=order.players)


def told(game: Game) -> str:
    """The history's line for the `Order` that led to this game."""
    return _("Fixed: the order is {names}.", names=", ".join(map(game.name, game.playing)))


def menu(game: Game) -> list[Choice]:
    return [Choice("order", _("Playing order"), begin(Ordering()), "order")] if game.turn else []


def prompt(game: Game, draft: Ordering, turn: Callable[[Seat], Event]) -> Prompt:
    """`turn` makes the game's own event that gives a player the turn."""
    picked = tuple(seat for seat in draft.players if seat in game.playing)
    left = [seat for seat in game.playing if seat not in picked]
    if not left:
        from_now, from_the_start = _mends(game, picked, turn)
        return Prompt(
            None,
            _("Did the turns so far go to the right names?"),
            _("Look at the rows. With No, each player gets what is theirs."),
            "order",
            yes(_("Yes"), from_now),
            no(_("No"), from_the_start),
        )
    rows = {f"row:{seat}": _after_picking(game, (*picked, seat), turn) for seat in left}
    return Prompt(
        None,
        _("Who plays after {name}?", name=game.name(picked[-1])) if picked else _("Whose turn is it really?"),
        _("Touch their row."),
        "order",
        no=back(Ordering(picked[:-1]) if picked else None),
        spots=rows,
        lit=frozenset(rows),
    )


def _after_picking(game: Game, picked: tuple[Seat, ...], turn: Callable[[Seat], Event]) -> Move:
    """The last player needs no touch, and the turns so far are asked about only if the answer matters."""
    left = [seat for seat in game.playing if seat not in picked]
    if len(left) > 1:
        return begin(Ordering(picked))
    picked = (*picked, *left)
    if picked == (game.player, *game.opponents(game.player)):
        return begin(None)
    from_now, from_the_start = _mends(game, picked, turn)
    if game.after(*from_now.events).summary() == game.after(*from_the_start.events).summary():
        return from_the_start  # It keeps a turn that is begun.
    return begin(Ordering(picked))


def _mends(game: Game, picked: tuple[Seat, ...], turn: Callable[[Seat], Event]) -> tuple[Move, Move]:
    """For turns that have gone to the right names, and for turns that have gone round in the wrong order."""
    really = dict(zip((game.player, *game.opponents(game.player)), picked, strict=True))
    players = tuple(really.get(seat, seat) for seat in game.header.players)
    starter = players.index(game.header.players[0])
    from_now = [Order(players[starter:] + players[:starter]), *([turn(picked[0])] if picked[0] != game.turn else [])]
    return enter(*from_now), enter(Order(players, {player: seat for seat, player in really.items() if player != seat}))
