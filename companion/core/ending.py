"""How a finished game went: the finishing order, the turning points, and one true, kind thing about each player."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from companion.core.prompt import Line, Position
from companion.core.seats import Seat
from companion.words import _

_MOST_TURNING_POINTS = 4


class Deed(NamedTuple):
    """Something good that a player did, in words. Deeds of one kind have one picture."""

    picture: str
    times: int
    text: str


@dataclass(frozen=True, slots=True)
class Highlights:
    """What a game tells of its players. It is made from public events alone."""

    unit: str  # What `points` counts, untranslated.
    points: Callable[[Any, Seat], int]  # How well a player stands: the more, the better.
    deeds: Callable[[Position[Any], Seat], Iterable[Deed]]  # The rarest kind first.
    turning_points: Callable[[Position[Any]], Iterable[int]]  # The positions of those events.


class Rank(Struct, frozen=True):
    """Where a player finished. Those who are level share a place."""

    seat: Seat
    place: int
    praise: str
    picture: str


class TurningPoint(Struct, frozen=True):
    """An event that changed the course of the game."""

    who: Seat | None
    text: str


class Ending(Struct, frozen=True):
    """A finished game, looked back on."""

    placings: tuple[Rank, ...]  # The winner first.
    turning_points: tuple[TurningPoint, ...]  # In the order of play.


def ending_of(position: Position[Any], story: Highlights, line: Callable[[Position[Any], int], Line]) -> Ending:
    game = position.game

    def rank(seat: Seat) -> tuple[bool, int, int]:
        last_in = max(at for at, then in enumerate(position.games) if seat in then.playing)
        return seat == game.winner, last_in, story.points(game, seat)

    ranks = {seat: rank(seat) for seat in game.header.players}
    order = sorted(ranks, key=ranks.__getitem__, reverse=True)
    praise = _praise({seat: [deed for deed in story.deeds(position, seat) if deed.times] for seat in order})
    placings = (
        Rank(seat, 1 + sum(other > ranks[seat] for other in ranks.values()), praise[seat].text, praise[seat].picture)
        for seat in order
    )
    turning = sorted(set(story.turning_points(position)))[-_MOST_TURNING_POINTS:]
    points = (TurningPoint(getattr(position.events[at], "player", None), line(position, at).text) for at in turning)
    return Ending(tuple(placings), tuple(points))


def _praise(deeds: Mapping[Seat, Sequence[Deed]]) -> dict[Seat, Deed]:
    """For each, what they did best against the others, and that nobody else is praised for. The last chooses first."""
    most = {deed.picture: 0 for own in deeds.values() for deed in own}
    for deed in (deed for own in deeds.values() for deed in own):
        most[deed.picture] = max(most[deed.picture], deed.times)
    chosen: dict[Seat, Deed] = {}
    for seat in reversed(list(deeds)):
        used = {deed.picture for deed in chosen.values()}
        came = Deed("family", 1, _("Joined in the game"))
        chosen[seat] = max(
            deeds[seat], key=lambda deed: (deed.picture not in used, deed.times / most[deed.picture]), default=came
        )
    return chosen
