"""What the camera makes of the table while it is being set up. All of it is slow, and for a worker."""

from dataclasses import dataclass, field

import numpy as np

from calibration.advice import Advice, advice_on, cards_however_small
from calibration.mirror_check import is_mirrored
from calibration.slant import Slant, slant_of
from companion.core.table import Layout, TableSpec, ZoneKind
from companion.tracking.straightening import straightened
from companion.vision.cards.outlines import Outline, find_cards
from companion.vision.die import DieReader
from companion.vision.readings import DieReading, Picture


@dataclass(frozen=True, slots=True)
class AimResult:
    """What one picture says about the camera's aim."""

    advice: list[Advice]
    slant: Slant | None  # None with no card in view.
    mirrored: bool | None = None  # None until a card has shown it.


@dataclass(frozen=True, slots=True)
class TryOutResult:
    """What one picture shows in the zones."""

    advice: list[Advice]
    die: DieReading | None  # None with no die in its zone.
    face: Picture | None = field(compare=False)  # Of a card in one of the zones for cards.


def check_aim(frame: Picture, spec: TableSpec, was_mirrored: bool | None = None) -> AimResult:
    """Reading print is slow, so a picture that was found not to be mirrored is not tested again."""
    cards, mirrored = cards_however_small(frame), None
    if cards and spec.printing and was_mirrored is not False:
        mirrored = is_mirrored(cards[0].face, spec.printing)
    mirrored = was_mirrored if mirrored is None else mirrored
    other_words = spec.printing is not None and not spec.printed_words
    advice = advice_on(frame, cards, die=spec.die, words=spec.printed_words, other_words=other_words)
    advice = [Advice.MIRRORED, *advice] if mirrored else advice
    return AimResult(advice, slant_of(frame, cards) if cards else None, mirrored)


def try_out(frame: Picture, spec: TableSpec, layout: Layout) -> TryOutResult:
    """Each zone is read by itself, as in a game."""
    table, cards, die = straightened(frame, layout), list[Outline](), None
    for zone in layout.zones:
        part = np.ascontiguousarray(table[zone.slices(table.shape)])
        if zone.kind is not ZoneKind.DIE and not cards:
            cards = find_cards(part)
        if zone.kind in (ZoneKind.DIE, ZoneKind.SPOT) and spec.die and (reading := DieReader().read(part)).pips:
            die = reading
    advice = advice_on(frame, cards, die=spec.die, words=spec.printed_words)
    return TryOutResult(advice, die, cards[0].face if cards else None)
