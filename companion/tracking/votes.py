"""What several looks at one card say together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.core.snapshots import TrackedCard
from companion.vision.readings import CardReading

MOST_LOOKS = 5  # The latest ones vote.
_MAJORITY = 2  # A label is sure with this many times the probability of any other.
_LEAST_PROBABILITY = 0.01
_GUESS = 0.5  # The probability of an unsure label that comes with none, and the most for one that is partly covered.
_UNCOVERED = 0.9  # Of a card.


def probabilities_of(reading: CardReading) -> tuple[tuple[str, float], ...]:
    """One look's vote."""
    probabilities = {one.label: one.odds for one in reversed(reading.candidates)}
    if not reading.sure and reading.shown < _UNCOVERED:  # What tells it from its twins may be hidden.
        probabilities = {label: min(one, _GUESS) for label, one in probabilities.items()}
    if reading.label is not None:
        probabilities.setdefault(reading.label, 1 if reading.sure else _GUESS)
    return tuple(sorted(probabilities.items(), key=lambda one: -one[1]))


def voted(card: TrackedCard, looks: Sequence[TrackedCard]) -> TrackedCard:
    """The card as these looks at it have it, the latest last.

    It is sure if one of them was, and the others do not say otherwise. Doubtful looks never add up to a sure one, since
    they share their cause.
    """
    totals: Counter[str] = Counter()
    for look in looks:
        totals.update(dict(look.probabilities))
    ranked = [
        (label, total / len(looks)) for label, total in totals.most_common() if total / len(looks) >= _LEAST_PROBABILITY
    ]
    probabilities = dict(ranked)
    best = max(
        reversed(looks), key=lambda look: (look.label is not None, probabilities.get(look.label or "", 0), look.sure)
    )
    rival = max((one for label, one in ranked if label != best.label), default=0)
    sure = best.sure and probabilities.get(best.label or "", 0) >= 0.95 * _MAJORITY * rival
    worded = best if best.text else max(looks, key=lambda look: len(look.text))
    card = replace(card, label=best.label, sure=sure, box=best.box, printed=best.printed, probabilities=tuple(ranked))
    card = replace(card, is_face=any(look.is_face for look in looks))
    return replace(card, text=worded.text, colour=best.colour or worded.colour)
