"""Exact odds for one player's board card, from the clues about it.

A belief gives a weight to each pair of board card and hand. Magicians are numbered 0 to 7, and a set of them is a
bit mask. The size of the hand is public, so every way for a card to move is equally likely, and a step is a plain sum.
"""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.core.seats import Seat

MAGICIANS = 8
ALL = (1 << MAGICIANS) - 1
PAIRS = MAGICIANS << MAGICIANS  # Also the index of a spare pair that is never possible.

Belief = NDArray[np.float64]
Notes = tuple[tuple[int, int], ...]  # The position of a take and the cards that it may have been, oldest first.


class ClueKind(Enum):
    """The ways to learn something about a player's cards."""

    SAID = auto()  # The board card is one of `cards`: an answer, or a wrong guess.
    SHOWN = auto()  # The same, but seen by all: a right guess.
    TAKEN = auto()  # A card left the hand.
    FORFEITED = auto()  # The board card went, unseen, to `taker`.
    SWAPPED = auto()
    LAID = auto()  # The board card has gone and a hand card takes its place.
    RETURNED = auto()  # One of `cards` is in the hand after all.


@dataclass(frozen=True, slots=True)
class Clue:
    """One public fact about a player's cards."""

    kind: ClueKind
    at: int  # The position of its event.
    cards: int = ALL
    taker: Seat | None = None


_BOARD, _HAND = np.divmod(np.arange(PAIRS), 1 << MAGICIANS)
_OWNED = _HAND | 1 << _BOARD
_REAL = _OWNED != _HAND


def _sources(before: Callable[[int], tuple[object, object, NDArray[np.bool_]]]) -> NDArray[np.intp]:
    """For each card that may move, and each pair, the pair that it came from."""
    rows = []
    for card in range(MAGICIANS):
        board, hand, possible = before(card)
        rows.append(np.where(possible & _REAL, np.asarray(board) << MAGICIANS | np.asarray(hand), PAIRS))
    return np.pad(np.array(rows), ((0, 0), (0, 1)), constant_values=PAIRS)


_SOURCES = {
    ClueKind.TAKEN: _sources(lambda card: (_BOARD, _HAND | 1 << card, _OWNED >> card & 1 == 0)),
    ClueKind.SWAPPED: _sources(lambda card: (card, _OWNED & ~(1 << card), _OWNED >> card & 1 == 1)),
    ClueKind.LAID: _sources(lambda card: (card, _OWNED, _OWNED >> card & 1 == 0)),
    ClueKind.RETURNED: _sources(lambda card: (_BOARD, _HAND & ~(1 << card), _HAND >> card & 1 == 1)),
}
START: Belief = np.append(_REAL & (_OWNED == ALL), False) / MAGICIANS


def members(cards: int) -> list[int]:
    return [card for card in range(MAGICIANS) if cards >> card & 1]


@cache
def on_board(cards: int) -> NDArray[np.bool_]:
    """Which pairs have one of `cards` on the board."""
    return np.append(cards >> _BOARD & 1 == 1, False)


def sources(kind: ClueKind, cards: int) -> NDArray[np.intp] | None:
    """Where each pair may have come from, or None for a clue that moves no card."""
    table = _SOURCES.get(kind)
    return table if table is None or cards == ALL else table[members(cards)]


def _step(belief: Belief, kind: ClueKind, cards: int) -> Belief:
    moved = sources(kind, cards)
    belief = belief * on_board(cards) if moved is None else belief[moved].sum(axis=0)
    if not belief.any():
        return belief
    # However long the game, the unlikely must not round down to the impossible.
    return np.where(belief > 0, np.maximum(belief / belief.sum(), 1e-200), 0.0)


# The latest beliefs, so that an event costs one step however many came before it.
_recent: OrderedDict[tuple["Tray", Notes], Belief] = OrderedDict()
_RECENT_MOST = 256
_KEPT_EVERY = 32  # Clues. Such a tray keeps its public belief, so that no step far back costs more than this many.


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Tray:
    """The clues about one player's cards: the newest, and the tray before it."""

    clue: Clue | None = None
    before: "Tray | None" = None
    takes: tuple[Clue, ...] = ()
    shown: int = 0  # The cards that were won in everyone's sight.
    laid_at: int = -1  # The position of the event that laid today's board card.
    count: int = 0  # Of the clues.
    kept: list[Belief] = field(default_factory=list)

    def plus(self, clue: Clue) -> "Tray":
        return Tray(
            clue,
            self,
            self.takes if clue.taker is None else (*self.takes, clue),
            self.shown | clue.cards if clue.kind is ClueKind.SHOWN else self.shown,
            clue.at if clue.kind in (ClueKind.SWAPPED, ClueKind.LAID) else self.laid_at,
            self.count + 1,
        )

    @property
    def clues(self) -> list[Clue]:
        found, tray = [], self
        while tray.clue is not None and tray.before is not None:
            found.append(tray.clue)
            tray = tray.before
        return found[::-1]

    def afresh(self) -> "Tray":
        tray = Tray()
        for clue in self.clues:
            if clue.kind is not ClueKind.SAID:
                tray = tray.plus(clue)
        return tray

    def fits(self, notes: Notes = ()) -> bool:
        return bool(self._belief(notes).any())

    def probabilities(self, notes: Notes = ()) -> list[float]:
        weights = self._belief(notes)[:PAIRS].reshape(MAGICIANS, -1).sum(axis=1)
        return [float(weight) for weight in weights / weights.sum()]

    def sift(self, noted: Mapping[int, int]) -> tuple[Notes, list[int]]:
        """The notes that can be true, tried oldest first, and the positions of those set aside."""
        notes = tuple((take.at, noted[take.at]) for take in self.takes if take.at in noted)
        if self.fits(notes):
            return notes, []
        kept: Notes = ()
        for note in notes:
            if self.fits((*kept, note)):
                kept = (*kept, note)
        return kept, [at for at, cards in notes if (at, cards) not in kept]

    def _known(self, notes: Notes) -> Belief | None:
        if self.clue is None:
            return START
        return self.kept[0] if self.kept and not notes else _recent.get((self, notes))

    def _belief(self, notes: Notes) -> Belief:
        steps, tray, earlier = [], self, notes
        while (belief := tray._known(earlier)) is None:
            assert tray.clue is not None and tray.before is not None
            cards, has_notes = tray.clue.cards, bool(earlier)
            if earlier and tray.clue.taker is not None and earlier[-1][0] == tray.clue.at:
                cards, earlier = earlier[-1][1], earlier[:-1]
            steps.append((tray.clue.kind, cards, None if has_notes else tray))
            tray = tray.before
        for kind, cards, public in reversed(steps):
            belief = _step(belief, kind, cards)
            if public is not None and public.count % _KEPT_EVERY == 0:
                public.kept[:] = [belief]
        _recent.pop((self, notes), None)  # Each use of it is a single step, since two threads may referee at once.
        _recent[self, notes] = belief
        if len(_recent) > _RECENT_MOST:
            _recent.popitem(last=False)
        return belief
