"""How the readers do on labelled pictures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median
from unicodedata import normalize

from companion.vision.readings import CardReading, DieReading


@dataclass(frozen=True, slots=True)
class Trial:
    right: bool  # The best guess is the label, sure or not.
    sure: bool
    wrong_while_sure: bool
    ms: float
    untaught: bool = False  # No guess can be right, and none may be sure.


@dataclass(frozen=True, slots=True)
class Counts:
    pictures: int
    untaught: int
    right: int  # This and `unsure` leave out the untaught.
    unsure: int
    wrong_while_sure: int
    median_ms: float
    slowest_ms: float

    def lines(self) -> list[str]:
        known = self.pictures - self.untaught
        return [
            f"right: {self.right} of {known}",
            f"unsure: {self.unsure} of {known}",
            f"wrong while sure: {self.wrong_while_sure} of {self.pictures}",
            *([f"never taught: {self.untaught} of {self.pictures}"] if self.untaught else []),
            f"time: median {self.median_ms:.1f} ms, slowest {self.slowest_ms:.1f} ms",
        ]


def die_trial(pips: Sequence[int], seen: DieReading, ms: float) -> Trial:
    right = sorted(seen.pips) == sorted(pips)
    return Trial(right, bool(seen.sure), seen.sure and not right, ms)


def card_trial(label: str, taught: Collection[str], seen: Sequence[CardReading], ms: float) -> Trial:
    """`label` is the one card in the picture, or empty if there is none."""
    if label not in taught:
        label = next((known for known in sorted(taught) if _folded(known) == _folded(label)), label)
    guesses = [card.label for card in seen if card.label is not None]
    acted_on = [card.label for card in seen if card.sure]
    right = guesses == [label] if label else not seen
    sure = bool(acted_on) if label else len(acted_on) == len(seen)
    return Trial(right, sure, acted_on not in ([], [label]), ms, untaught=bool(label) and label not in taught)


def counted(trials: Sequence[Trial]) -> Counts:
    known = [trial for trial in trials if not trial.untaught]
    return Counts(
        pictures=len(trials),
        untaught=len(trials) - len(known),
        right=sum(trial.right for trial in known),
        unsure=sum(not trial.sure for trial in known),
        wrong_while_sure=sum(trial.wrong_while_sure for trial in trials),
        median_ms=round(median(trial.ms for trial in trials), 2),
        slowest_ms=max(trial.ms for trial in trials),
    )


def _folded(label: str) -> str:
    return normalize("NFC", label).casefold()
