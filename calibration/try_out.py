"""What the camera makes of the table while it is being set up. All of it is slow, and for a worker."""

from dataclasses import dataclass, field

import numpy as np

from calibration.advice import Advice, advice_on, cards_however_small
from calibration.slant import Slant, slant_of
from companion.vision.cards.outlines import Outline, find_cards
from companion.vision.die import DieReader
from companion.vision.readings import DieReading, Picture
from companion.zones import Kind, Layout, straightened


@dataclass(frozen=True, slots=True)
class Aimed:
    advice: list[Advice]
    slant: Slant | None  # None with no card in view.


@dataclass(frozen=True, slots=True)
class Tried:
    advice: list[Advice]
    die: DieReading | None  # None with no die in its zone.
    face: Picture | None = field(compare=False)  # Of a card in one of the zones for cards.


def aimed(frame: Picture, game_id: str) -> Aimed:
    cards = cards_however_small(frame)
    return Aimed(_advice(frame, cards, game_id), slant_of(frame, cards) if cards else None)


def tried(frame: Picture, game_id: str, layout: Layout) -> Tried:
    """Each zone is read by itself, as in a game."""
    table, cards, die = straightened(frame, layout), list[Outline](), None
    for zone in layout.zones:
        part = np.ascontiguousarray(table[zone.slices(table.shape)])
        if zone.kind is not Kind.DIE and not cards:
            cards = find_cards(part)
        if zone.kind in (Kind.DIE, Kind.SPOT) and has_die(game_id) and (reading := DieReader().read(part)).pips:
            die = reading
    return Tried(_advice(frame, cards, game_id), die, cards[0].face if cards else None)


def has_die(game_id: str) -> bool:
    return game_id == "magicians"


def _advice(frame: Picture, cards: list[Outline], game_id: str) -> list[Advice]:
    return advice_on(frame, cards, die=has_die(game_id), words=game_id == "magicians")
