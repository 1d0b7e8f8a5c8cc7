"""The fewest answers and guesses that rule something out.

Any story of how the cards moved that ends in the claim must contradict one of the cited clues. So: pick the fewest
clues that contradict every story found so far, look for a story that survives them, and repeat until none does.
"""

import numpy as np

from companion.games.magicians.trays import START, Clue, ClueKind, Tray, on_board, sources

# The search is exponential at worst, so it is bounded: in steps, not in time, to give one result on every machine.
MOST_EFFORT = 3_000_000
_EFFORT_OF_A_CLUE = 25


class _TooHard(Exception):
    pass


class _Effort:
    def __init__(self) -> None:
        self._left = MOST_EFFORT

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise _TooHard


def fewest_against(tray: Tray, cards: int) -> list[Clue]:
    """A smallest set of the tray's answers and guesses by which its board card is none of `cards`.

    Past `MOST_EFFORT`, which takes about a hundred swaps by one player, a set from which none can be left out.
    """
    clues = tray.clues
    try:
        cited = _smallest(clues, cards)
    except _TooHard:
        cited = _none_to_spare(clues, cards)
    return [clue for index, clue in enumerate(clues) if cited >> index & 1]


def _smallest(clues: list[Clue], cards: int) -> int:
    stories: list[int] = []  # Each as the mask of the clues that it contradicts.
    cited, effort = 0, _Effort()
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
    leading = [on_board(cards)]  # The pairs from which all the later clues allow the claim, from the last clue back.
    for clue in reversed(clues):
        moved = sources(clue.kind, clue.cards)
        if moved is None:
            leading.append(leading[-1] & on_board(clue.cards))
        else:
            leading.append(np.zeros_like(leading[-1]))
            leading[-1][moved[:, leading[-2]]] = True
    cited, reached = 0, START > 0
    for index, clue in enumerate(clues):
        moved = sources(clue.kind, clue.cards)
        if moved is not None:
            reached = np.asarray(reached[moved].any(axis=0))
        elif (reached & leading[len(clues) - index - 1]).any():
            cited, reached = cited | 1 << index, reached & on_board(clue.cards)
    return cited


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
    cited = fewest_against(tray, cards)
    # What was said of today's card, and a card that was won, need no help. Older answers count through the moves.
    direct = cards
    for clue in cited:
        if clue.at > tray.laid_at and clue.kind is ClueKind.SAID:
            direct &= clue.cards
        elif clue.kind is ClueKind.SHOWN:
            direct &= ~clue.cards
    if not direct:
        return cited
    return [clue for clue in tray.clues if clue in cited or sources(clue.kind, clue.cards) is not None]
