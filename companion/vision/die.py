"""Reads the top face of each die in a picture of any size."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.die_nets import DieFinder, Glance, PipCounter, Spot
from companion.vision.network import MODELS
from companion.vision.readings import DieReading, Picture

_MOST_PIXELS = 2_400_000  # A larger picture is halved before the search; 1080p is not.
_MOST_SPOTS = 64
_MOST_GLANCES = 5
_LEAST_SIDE = 20  # Of the smallest halving, in which a die may fill the picture.
_PADDED_SIDE = 40
_ASIDE = 0.2  # Of a die's width. A sighting nearer than this shows nothing new.
_WIDEST = 44  # A wider face is cropped from the next halving, or its pips would alias.


@dataclass(frozen=True, slots=True)
class Limits:
    """Odds from 0 to 1, chosen on rendered pictures with `python -m training.die.validate`."""

    worth_a_glance: float = 0.2
    maybe_a_die: float = 0.03  # Anything likelier leaves it in doubt that there is none.
    likely_alone: float = 0.1  # What it takes to be listed, if nothing else was sighted.
    second_die: float = 0.5  # What it takes to cast doubt on a clear die.
    surely_a_die: float = 0.96
    sure_of_face: float = 0.93
    at_a_glance: float = 0.998  # A first glance as certain as this of everything needs no second.
    most_askew: float = 0.15
    cocked_aside: float = 0.7  # What it takes for a second sighting to call a clear die cocked.


@dataclass(frozen=True, slots=True)
class DieSighting:
    """One thing in a picture that may be a die."""

    spot: Spot
    presence: float  # The probability that it is a die.
    faces: tuple[float, ...]  # The probability of one to six.
    clear: bool  # It is a die, lies flat, and its face is plain.

    @property
    def pips(self) -> int:
        return self.faces.index(max(self.faces)) + 1


class DieReader:
    """Reads dice, with no teaching."""

    def __init__(self, models: Path = MODELS, limits: Limits | None = None) -> None:
        self._finder, self._counter = DieFinder(models), PipCounter(models)
        self._limits = limits or Limits()

    def read(self, picture: Picture) -> DieReading:
        """Sure of one die that lies flat, whole and alone, or of there being none."""
        (spots, seen), limits = self._search(picture), self._limits
        if best := next((die for die in seen if die.clear), None):
            seen = [die for die in seen if die.clear or self._rivals(die, best)]
        # A faint die is likelier to be one where little else was sighted than on a busy board.
        likely = min(0.5, limits.likely_alone * max(1, len(spots)))
        dice = [die for die in seen if die.presence > (likely if die is seen[0] else 0.5)]
        dice.sort(key=lambda die: die.spot.centre.real)
        sure = len(seen) <= 1 and all(die.clear and _is_whole(die.spot, picture) for die in seen)
        if not seen:  # Both networks must agree that there is none.
            sure = all(probability < 0.5 for probability, _ in spots)
        centres = tuple((die.spot.centre.real, die.spot.centre.imag) for die in dice)
        return DieReading(tuple(die.pips for die in dice), sure, centres)

    def sight(self, picture: Picture) -> list[DieSighting]:
        """All that may be a die, each judged by itself, for a caller who knows what lay there before."""
        return [replace(die, clear=die.clear and _is_whole(die.spot, picture)) for die in self._search(picture)[1]]

    def _search(self, picture: Picture) -> tuple[list[tuple[float, Spot]], list[DieSighting]]:
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8 or not picture.size:
            raise BadInput(f"A die is read from an 8-bit colour picture, not {picture.dtype} of shape {picture.shape}.")
        halvings = _halvings(picture)
        spots = self._spots(halvings)
        seen = self._sightings(halvings, spots)
        return spots, _distinct([die for die in seen if die.presence > self._limits.maybe_a_die])

    def _sightings(self, halvings: list[Picture], spots: list[tuple[float, Spot]]) -> list[DieSighting]:
        seen: list[DieSighting] = []
        for _, spot in spots:
            known = next((die for die in seen if die.presence > 0.5 and _same(spot, die.spot)), None)
            if known is None:
                seen.append(self._examine(halvings, spot))
            elif known.clear and self._shows_cocked(halvings, spot, known):
                seen[seen.index(known)] = replace(self._examine(halvings, spot), clear=False)
        return seen

    def _shows_cocked(self, halvings: list[Picture], spot: Spot, die: DieSighting) -> bool:
        """One face of a cocked die can pass for a flat die. The finder then sights the whole die too, off to a side."""
        if abs(spot.centre - die.spot.centre) < _ASIDE * die.spot.width:
            return False
        glance = self._glance(halvings, spot)
        return min(glance.presence, glance.askew) > self._limits.cocked_aside

    def _rivals(self, die: DieSighting, best: DieSighting) -> bool:
        """Dice on one table are much of a size, which print that resembles a die seldom is."""
        return die.presence > self._limits.second_die and 0.55 < die.spot.width / best.spot.width < 1 / 0.55

    def _spots(self, halvings: list[Picture]) -> list[tuple[float, Spot]]:
        found = []
        for level, picture in enumerate(halvings):
            height, width = picture.shape[:2]
            if height * width > _MOST_PIXELS:
                continue
            down, across = (max(0, _PADDED_SIDE - side) // 2 for side in (height, width))
            padded = picture
            if down or across:
                padded = np.asarray(cv2.copyMakeBorder(picture, down, down, across, across, cv2.BORDER_REPLICATE))
            for probability, spot in self._finder.find(padded, self._limits.worth_a_glance):
                found.append((probability, replace(spot, centre=spot.centre - complex(across, down)).scaled(2**level)))
        return sorted(found, key=lambda each: -each[0])[:_MOST_SPOTS]

    def _examine(self, halvings: list[Picture], spot: Spot) -> DieSighting:
        """Each glance is aimed by the one before, a quarter turn on. A die in doubt gets more of them."""
        glances: list[Glance] = []
        while True:
            glances.append(self._glance(halvings, spot))
            spot = glances[-1].spot
            die = _judge(glances, self._limits)
            first = glances[0]
            plain = min(first.presence, 1 - first.askew, max(first.faces)) > self._limits.at_a_glance
            settled = die.presence < self._limits.maybe_a_die / 2 or (die.clear and (plain or len(glances) > 1))
            if settled or len(glances) == _MOST_GLANCES:
                return die
            # Of a cocked die's three faces, the one to offer is the uppermost in the picture.
            spot = replace(spot, turn=0 if glances[-1].askew > 0.5 else spot.turn + math.pi / 2)

    def _glance(self, halvings: list[Picture], spot: Spot) -> Glance:
        level = min(max(0, math.ceil(math.log2(spot.width / _WIDEST))), len(halvings) - 1)
        if level == 0:
            return self._counter.glance(halvings[0], spot)
        glance = self._counter.glance(halvings[level], spot.scaled(0.5**level))
        return replace(glance, spot=glance.spot.scaled(2**level))


def _halvings(picture: Picture) -> list[Picture]:
    halvings = [np.ascontiguousarray(picture)]
    while min(halvings[-1].shape[:2]) >= 2 * _LEAST_SIDE:
        halvings.append(np.asarray(cv2.resize(halvings[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)))
    return halvings


def _judge(glances: list[Glance], limits: Limits) -> DieSighting:
    """The first glance is aimed roughly, so two better ones take its place in the count."""
    heard = glances[1:] if len(glances) > 2 else glances
    presence = sum(glance.presence for glance in heard) / len(heard)
    askew = max(glance.askew for glance in glances)  # Aimed at one face alone, a cocked die can look flat.
    faces = [sum(probability) / len(heard) for probability in zip(*(glance.faces for glance in heard), strict=True)]
    clear = presence > limits.surely_a_die and askew < limits.most_askew and max(faces) > limits.sure_of_face
    return DieSighting(glances[-1].spot, presence, tuple(faces), clear)


def _overlap(a: Spot, b: Spot) -> bool:
    return abs(a.centre - b.centre) < max(a.width, b.width) * 0.75


def _same(a: Spot, b: Spot) -> bool:
    return _overlap(a, b) and 0.45 < a.width / b.width < 1 / 0.45


def _distinct(seen: list[DieSighting]) -> list[DieSighting]:
    """Drops second sightings, a die's own pips and sides, and a square mat whose "pips" are dice."""
    kept: list[DieSighting] = []
    for die in sorted(seen, key=lambda die: -die.presence):
        is_mat = die.pips <= 2 and any(
            other.clear and other.spot.width < die.spot.width * 0.45 and _overlap(die.spot, other.spot)
            for other in seen
        )
        if not is_mat and not any(_overlap(die.spot, other.spot) for other in kept):
            kept.append(die)
    return kept


def _is_whole(spot: Spot, picture: Picture) -> bool:
    height, width = picture.shape[:2]
    reach = spot.width * 0.4 * (abs(math.cos(spot.turn)) + abs(math.sin(spot.turn)))
    return reach <= spot.centre.real <= width - reach and reach <= spot.centre.imag <= height - reach
