"""A player who sits down after the game has begun. It is the same in every game."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from companion.core.game import Event, Game, Header
from companion.core.prompt import Choice, Draft, Move, Prompt, back, begin, enter, yes
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.words import _

H = TypeVar("H", bound=Header)

NAME = "name"  # The key of the choice that takes a typed name.


class Join(Event, frozen=True):
    """`player` sits down with a full hand, after that seat or else last."""

    player: Seat
    after: Seat | None = None
    name: str = ""


class Joining(Draft, frozen=True):
    """The seat, the name and the place of a player who joins are being picked."""

    seat: Seat | None = None
    text: str = ""  # Their name.


def seated(header: H, join: Join, allowed: range) -> H:
    """The header as it would have been with the player there from the start. Raises `Refusal`."""
    players = list(header.players)
    if join.player in players:
        raise Refusal("seat-twice", _("Each player needs a seat of their own."))
    if join.after is not None and join.after not in players:
        raise Refusal("not-playing", _("{name} is not in this game.", name=header.name(join.after)))
    players.insert(len(players) if join.after is None else players.index(join.after) + 1, join.player)
    names = header.names | ({join.player: join.name} if join.name else {})
    header = replace(header, players=tuple(players), names=names)
    header.check_players(allowed)
    return header


def menu(game: Game, allowed: range) -> list[Choice]:
    room = len(game.header.players) < allowed[-1]
    return [Choice("join", _("A player joins"), begin(Joining()), "family")] if room else []


def prompt(game: Game, draft: Joining, badge: Callable[[Seat], str]) -> Prompt:
    seat = draft.seat
    if seat is None:
        free = [one for one in Seat if one not in game.header.players]
        sheet = [Choice(f"seat:{one}", game.name(one), begin(Joining(one)), badge(one)) for one in free]
        return Prompt(None, _("Who is joining?"), _("They start with a full hand."), "family", no=back(), sheet=sheet)
    name = draft.text
    rows = {f"row:{one}": enter(Join(seat, one, name)) for one in game.playing}
    return Prompt(
        None,
        _("{name} plays after whom?", name=name or game.name(seat)),
        _("Touch their row."),
        badge(seat),
        yes(_("Last"), enter(Join(seat, name=name))),
        back(Joining()),
        [Choice(NAME, _("Name"), Move(draft=draft, typed=_("What is your name?")), "keyboard")],
        spots=rows,
        lit=frozenset(rows),
    )
