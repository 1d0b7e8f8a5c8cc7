"""Where on the board's loop a pawn may be. More than one place is carried on until later rolls tell them apart."""

from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Header

Pawn = frozenset[int]


def at_start(header: Header) -> Pawn:
    return frozenset(at for at in header.starts if 0 <= at < len(header.path)) or _all_of(header, Stone.YELLOW)


def anywhere(header: Header) -> Pawn:
    return frozenset(range(len(header.path)))


def reach(header: Header, pawn: Pawn, pips: int | None) -> Pawn:
    steps = range(1, 7) if pips is None else (pips,)
    return frozenset((at + way * step) % len(header.path) for at in pawn for step in steps for way in (1, -1))


def landed(header: Header, pawn: Pawn, pips: int | None, stone: Stone) -> Pawn:
    """A stone that was out of reach means that we had lost the pawn: it is on any stone of that colour."""
    stones = _all_of(header, stone)
    return reach(header, pawn, pips) & stones or stones or anywhere(header)


def _all_of(header: Header, stone: Stone) -> Pawn:
    return frozenset(at for at, colour in enumerate(header.path) if colour is stone)
