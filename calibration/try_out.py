"""What the camera makes of the table while it is being set up. All of it is slow, and for a worker."""

from dataclasses import dataclass, field

import numpy as np

from calibration.advice import Advice, advice_on, cards_however_small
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


@dataclass(frozen=True, slots=True)
class TryOutResult:
    """What one picture shows in the zones."""

    advice: list[Advice]
    die: DieReading | None  # None with no die in its zone.
    face: Picture | None = field(compare=False)  # Of a card in one of the zones for cards.


def check_aim(frame: Picture, spec: TableSpec) -> AimResult:
    cards = cards_however_small(frame)
    return AimResult(_advice(frame, cards, spec), slant_of(frame, cards) if cards else None)


def try_out(frame: Picture, spec: TableSpec, layout: Layout) -> TryOutResult:
    """Each zone is read by itself, as in a game."""
    table, cards, die = straightened(frame, layout), list[Outline](), None
    for zone in layout.zones:
        part = np.ascontiguousarray(table[zone.slices(table.shape)])
        if zone.kind is not ZoneKind.DIE and not cards:
            cards = find_cards(part)
        if zone.kind in (ZoneKind.DIE, ZoneKind.SPOT) and spec.die and (reading := DieReader().read(part)).pips:
            die = reading
    return TryOutResult(_advice(frame, cards, spec), die, cards[0].face if cards else None)


def _advice(frame: Picture, cards: list[Outline], spec: TableSpec) -> list[Advice]:
    return advice_on(frame, cards, die=spec.die, words=spec.printed_words)
