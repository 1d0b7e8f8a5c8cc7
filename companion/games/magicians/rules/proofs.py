"""The fewest answers and guesses that rule something out.

Any story of how the cards moved that ends in the claim must contradict one of the cited clues. So: pick the fewest
clues that contradict every story found so far, look for a story that survives them, and repeat until none does.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from companion.errors import Refusal
from companion.games.magicians.rules.trays import ALL, MAGICIANS, PAIRS, START, Clue, ClueKind, Tray, on_board, sources

# The search is exponential at worst, so it is bounded: in steps, not in time, to give one result on every machine.
MOST_EFFORT = 3_000_000
SCREEN_EFFORT = 40_000  # Under two redraws, and enough for the trays of a usual game many times over.
_EFFORT_OF_A_CLUE = 25

# A set of pairs is held as the bits of an int: a row for each board card, with a bit for each set of cards owned.
_ROW = 1 << MAGICIANS
_BOARD, _OWNED = np.divmod(np.arange(PAIRS), _ROW)
_PAIR = np.where(_OWNED >> _BOARD & 1 == 1, _BOARD * _ROW + (_OWNED ^ 1 << _BOARD), PAIRS)  # Each bit's, in a belief.
_EACH_ROW = sum(1 << board * _ROW for board in range(MAGICIANS))


class NoMagicianFits(Refusal):
    """The refusal of a clue that a tray rules out. What it clashes with is searched for only when that is asked."""

    def __init__(self, message: str, tray: Tray, cards: int) -> None:
        super().__init__("no-magician-fits", message)
        self._tray, self._cards = tray, cards

    def conflicts(self, for_screen: bool = False) -> tuple[int, ...]:
        effort = SCREEN_EFFORT if for_screen else MOST_EFFORT
        return tuple(clue.at for clue in fewest_against(self._tray, self._cards, effort))


class _TooHard(Exception):
    pass


class _Effort:
    def __init__(self, most: int) -> None:
        self._left = most

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise _TooHard


@lru_cache(16)  # A finger that rests on a marker asks again at each redraw.
def fewest_against(tray: Tray, cards: int, effort: int) -> tuple[Clue, ...]:
    """A smallest set of the tray's answers and guesses by which its board card is none of `cards`.

    Past `effort`, a set from which none can be left out. `MOST_EFFORT` takes about a hundred swaps by one player.
    """
    clues = tray.clues
    try:
        cited = _smallest(clues, cards, _Effort(effort))
    except _TooHard:
        cited = _none_to_spare(clues, cards)
    return tuple(clue for index, clue in enumerate(clues) if cited >> index & 1)


def _smallest(clues: list[Clue], cards: int, effort: _Effort) -> int:
    stories: list[int] = []  # Each as the mask of the clues that it contradicts.
    cited = 0
    effort.spend(_EFFORT_OF_A_CLUE * len(clues))
    while (story := _surviving_story(clues, cited, cards)) is not None:
        if not story:
            raise ValueError("the tray does not rule these cards out")
        effort.spend(_EFFORT_OF_A_CLUE * len(clues))
        stories.append(story)
        size = cited.bit_count()
        while (found := _hitting(stories, size, effort)) is None:
            size += 1
        cited = found
    return cited


def _none_to_spare(clues: list[Clue], cards: int) -> int:
    """Leaves out, oldest first, each clue that the others can do without."""
    leading = [_with_board(cards)]  # The pairs from which all the later clues allow the claim, from the last clue back.
    for clue in reversed(clues):
        leading.append(_across(clue, leading[-1], backwards=True))
    cited, reached = 0, _as_bits(START > 0)
    for index, clue in enumerate(clues):
        if sources(clue.kind, clue.cards) is not None:
            reached = _across(clue, reached)
        elif reached & leading[len(clues) - index - 1]:
            cited, reached = cited | 1 << index, _across(clue, reached)
    return cited


def _across(clue: Clue, pairs: int, backwards: bool = False) -> int:
    """The pairs that these lead to by a clue, or that lead to these."""
    if (moved := sources(clue.kind, clue.cards)) is None:
        return pairs & _with_board(clue.cards)
    if clue.kind is ClueKind.SWAPPED:  # The one move that a game may have thousands of. It keeps what is owned.
        owned = 0
        for board in range(MAGICIANS):
            owned |= pairs >> board * _ROW
        return (owned & (1 << _ROW) - 1) * _EACH_ROW & _with_board(ALL)
    given, other = np.zeros((2, PAIRS + 1), bool)
    given[_PAIR] = np.unpackbits(np.frombuffer(pairs.to_bytes(PAIRS // 8, "little"), np.uint8), bitorder="little")
    if not backwards:
        return _as_bits(np.asarray(given[moved].any(axis=0)))
    other[moved[:, given]] = True
    return _as_bits(other)


@cache
def _with_board(cards: int) -> int:
    return _as_bits(on_board(cards))


def _as_bits(pairs: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(pairs[_PAIR] & (_PAIR < PAIRS), bitorder="little").tobytes(), "little")


def _surviving_story(clues: list[Clue], cited: int, cards: int) -> int | None:
    """The story that keeps to the cited clues and contradicts the fewest others: a shortest path through the pairs."""
    costs = [np.where(START > 0, 0, np.inf).astype(np.float32)]
    for index, clue in enumerate(clues):
        moved = sources(clue.kind, clue.cards)
        if moved is None:
            costs.append(np.where(on_board(clue.cards), costs[-1], np.inf if cited >> index & 1 else costs[-1] + 1))
        else:
            costs.append(costs[-1][moved].min(axis=0))
    last = np.where(on_board(cards), costs[-1], np.inf)
    pair = int(last.argmin())
    if np.isinf(last[pair]):
        return None
    story = 0
    for index, clue in reversed(list(enumerate(clues))):
        moved = sources(clue.kind, clue.cards)
        if moved is not None:
            pair = int(moved[costs[index][moved[:, pair]].argmin(), pair])
        elif costs[index + 1][pair] > costs[index][pair]:
            story |= 1 << index
    return story


def _hitting(stories: list[int], size: int, effort: _Effort) -> int | None:
    """At most `size` clues among which every story has one, the newest preferred."""
    if not stories:
        return 0
    effort.spend(len(stories))
    stories = sorted(stories, key=int.bit_count)
    apart, needed = 0, 0
    for story in stories:
        if not story & apart:
            apart, needed = apart | story, needed + 1
    if needed > size or not stories[0]:
        return None
    options, tried = stories[0], 0
    while options:
        clue = 1 << options.bit_length() - 1
        rest = _hitting([story & ~tried for story in stories if not story & clue], size - 1, effort)
        if rest is not None:
            return rest | clue
        options, tried = options ^ clue, tried | clue
    return None


def proof_against(tray: Tray, cards: int) -> list[Clue]:
    """Clues that prove, with nothing else, that the board card is none of `cards`."""
    cited = fewest_against(tray, cards, SCREEN_EFFORT)
    # What was said of today's card, and a card that was won, need no help. Older answers count through the moves.
    direct = cards
    for clue in cited:
        if clue.at > tray.laid_at and clue.kind is ClueKind.SAID:
            direct &= clue.cards
        elif clue.kind is ClueKind.SHOWN:
            direct &= ~clue.cards
    if not direct:
        return list(cited)
    places = {id(clue) for clue in cited}
    return [clue for clue in tray.clues if id(clue) in places or sources(clue.kind, clue.cards) is not None]
