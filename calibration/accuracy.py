"""How the readers do on labelled pictures."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median
from unicodedata import normalize

from calibration.labels import Labelled
from companion.vision.readings import CardReading, DieReading

UNTAUGHT = "?"


@dataclass(frozen=True, slots=True)
class Trial:
    """The counts of one picture. A picture of dice or of nothing counts as one thing."""

    known: int
    untaught: int  # No guess at these can be right, and none may be sure.
    right: int  # The best guess is the label, sure or not.
    unsure: int
    wrong_while_sure: int
    ms: float


@dataclass(frozen=True, slots=True)
class Counts:
    """What `measure` prints."""

    pictures: int
    things: int
    untaught: int
    right: int  # This and `unsure` leave out the untaught.
    unsure: int
    wrong_while_sure: int
    median_ms: float
    slowest_ms: float

    def lines(self) -> list[str]:
        known = self.things - self.untaught
        return [
            f"right: {self.right} of {known}",
            f"unsure: {self.unsure} of {known}",
            f"wrong while sure: {self.wrong_while_sure} of {self.things}",
            *([f"never taught: {self.untaught} of {self.things}"] if self.untaught else []),
            f"time: median {self.median_ms:.1f} ms, slowest {self.slowest_ms:.1f} ms",
        ]


def die_trial(pips: Sequence[int], seen: DieReading, ms: float) -> Trial:
    right = sorted(seen.pips) == sorted(pips)
    return Trial(1, 0, right, not seen.sure, seen.sure and not right, ms)


def card_trial(row: Labelled, taught: Collection[str], seen: Sequence[CardReading], ms: float) -> Trial:
    labels, hidden = _labels_in(row.label, taught), _labels_in(row.partly, taught)
    if len(labels) < 2 and not hidden:
        return _lone_trial(labels[0] if labels else "", taught, seen, ms)
    known = Counter(label for label in labels if label in taught)
    guessed, acted_on = (
        Counter(card.label or "" for card in seen),
        Counter(card.label or "" for card in seen if card.sure),
    )
    return Trial(
        known=known.total(),
        untaught=len(labels) - known.total(),
        right=(known & guessed).total(),
        unsure=(known - acted_on).total(),
        wrong_while_sure=(acted_on - known - Counter(hidden)).total(),
        ms=ms,
    )


def _lone_trial(label: str, taught: Collection[str], seen: Sequence[CardReading], ms: float) -> Trial:
    """A picture of one card or of none is right only if nothing else is guessed at."""
    guesses = [card.label for card in seen if card.label is not None]
    acted_on = [card.label for card in seen if card.sure]
    wrong = acted_on not in ([], [label])
    if label and label not in taught:
        return Trial(0, 1, 0, 0, wrong, ms)
    right = guesses == [label] if label else not seen
    return Trial(1, 0, right, not acted_on if label else len(acted_on) < len(seen), wrong, ms)


def _labels_in(cell: str, taught: Collection[str]) -> list[str]:
    """Spaces part the cards, unless the cell as a whole is a name. Each is spelt as it was taught."""
    spelling = {_folded(known): known for known in sorted(taught, reverse=True)}
    words = cell.split()
    if _folded(cell) in spelling or not any(word == UNTAUGHT or _folded(word) in spelling for word in words):
        words = [cell] if cell else []
    return [word if word in taught else spelling.get(_folded(word), word) for word in words]


def counted(trials: Sequence[Trial]) -> Counts:
    return Counts(
        pictures=len(trials),
        things=sum(trial.known + trial.untaught for trial in trials),
        untaught=sum(trial.untaught for trial in trials),
        right=sum(trial.right for trial in trials),
        unsure=sum(trial.unsure for trial in trials),
        wrong_while_sure=sum(trial.wrong_while_sure for trial in trials),
        median_ms=round(median(trial.ms for trial in trials), 2),
        slowest_ms=max(trial.ms for trial in trials),
    )


def _folded(label: str) -> str:
    return normalize("NFC", label).casefold()
