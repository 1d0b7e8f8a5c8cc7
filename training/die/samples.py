"""Rendered scenes, kept on disk, and the batches that each network learns from."""

import cmath
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.vision.die_nets import CELL, CROP, USUAL_WIDTH, DieFinder, PipCounter, Spot, crop, levelled
from companion.vision.network import Floats
from companion.vision.readings import Picture
from training.art import Art, pick
from training.cache import rendered
from training.die.scenes import Placed, lookalikes, scene

SIDE = 128
Scene = tuple[Picture, list[Placed]]
Decoy = tuple[Picture, Spot]
UNKNOWN = -1  # A label that is not learnt from.


def scenes(cache: Path, seeds: Iterable[int], art: Art) -> list[Scene]:
    return rendered(cache, "dice", seeds, lambda rng: scene(SIDE, pick((0, 2, 7, 8), rng), rng, art))


def bare_scenes(count: int, art: Art, rng: np.random.Generator) -> Iterator[Scene]:
    return ((lookalikes(SIDE, art, rng), []) if n % 3 == 0 else scene(SIDE, 0, rng, art) for n in range(count))


def decoys(among: Iterable[Scene], finder: DieFinder) -> Iterator[Decoy]:
    """What the finder takes for dice, and is not."""
    for picture, dice in among:
        for _, spot in finder.find(picture, 0.05):
            if _is_clear_of(spot, dice):
                yield picture, spot


def hard_decoys(among: Iterable[Scene], finder: DieFinder, counter: PipCounter) -> Iterator[Decoy]:
    """What the counter falls for too, once it has moved the spot to where it looks most like a die."""
    for picture, dice in among:
        for _, spot in decoys([(picture, dice)], finder):
            glance = counter.glance(picture, spot)
            if glance.presence > 0.1 and glance.spot.width < 54 and _is_clear_of(glance.spot, dice):
                yield picture, glance.spot


def _is_clear_of(spot: Spot, dice: list[Placed]) -> bool:
    return all(abs(spot.centre - die.spot.centre) > die.spot.width * 0.8 for die in dice)


def _fit(spot: Spot, origin: complex, step: complex, width: float, turn: float) -> list[float]:
    shift, angle = (spot.centre - origin) / step, cmath.rect(1, 4 * (spot.turn - turn))
    return [shift.real, shift.imag, np.log(spot.width / width), angle.real, angle.imag]


def _recoloured(picture: Picture, rng: np.random.Generator) -> Picture:
    return picture[..., rng.permutation(3)] if rng.random() < 0.3 else picture


def finder_batch(among: list[Scene], size: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Pictures, and for each cell how near it is to a die's centre (0 to 1) and the fit of that die."""
    cells = SIDE // CELL
    grid = (np.arange(cells) + 1j * np.arange(cells)[:, None]) * CELL
    pictures, labels = [], np.zeros((size, 6, cells, cells), np.float32)
    for label in labels:
        picture, dice = among[rng.integers(len(among))]
        spots = [die.spot for die in dice]
        if rng.random() < 0.5:
            picture = picture[:, ::-1]
            spots = [Spot(SIDE - 1 - s.centre.conjugate(), s.width, -s.turn) for s in spots]
        if rng.random() < 0.5:
            picture = picture.transpose(1, 0, 2)
            spots = [Spot(1j * s.centre.conjugate(), s.width, -s.turn) for s in spots]
        pictures.append(_recoloured(picture, rng))
        for spot in spots:
            nearness = np.exp(-((np.abs(grid - spot.centre) / (4 + spot.width * 0.14)) ** 2))
            nearness /= nearness.max()
            own = nearness > np.maximum(label[0], 0.02)
            x, y, *rest = _fit(spot, 0, CELL, USUAL_WIDTH, 0)
            label[0, own], label[3:, own] = nearness[own], np.array(rest)[:, None]
            label[1, own], label[2, own] = x - grid[own].real / CELL, y - grid[own].imag / CELL
    return np.stack(pictures).astype(np.float32).transpose(0, 3, 1, 2), labels


def _missed(spot: Spot, rng: np.random.Generator) -> Spot:
    """A spot as the finder or an earlier glance might give it, turned by any number of quarters."""
    x, y, growth, turn = rng.standard_normal(4) * (0.05, 0.05, 0.07, 0.08) * (2 if rng.random() < 0.3 else 0.8)
    turn += rng.integers(4) * np.pi / 2 + (rng.uniform(0, np.pi) if rng.random() < 0.12 else 0)
    return Spot(spot.centre + complex(x, y) * spot.width, spot.width * np.exp(growth), spot.turn + turn)


def _stretched(cropped: Picture, rng: np.random.Generator) -> Picture:
    """As by a wide lens near its edge, or a video whose pixels are not square."""
    along, across = rng.normal(0, 0.055, 2)
    stretch = np.array([[1 + along, across], [across, 1 - along]])
    place = np.column_stack([stretch, (np.eye(2) - stretch).sum(1) * (CROP - 1) / 2])
    return cv2.warpAffine(cropped, place, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)


def counter_batch(
    dice: list[tuple[Picture, Placed]], others: list[Decoy], size: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Crops, and for each: whether it is a die, whether it lies askew, its pips less one, and its fit."""
    crops, labels = [], np.zeros((size, 8), np.float32)
    for label in labels:
        if rng.random() < 0.45:
            picture, spot = others[rng.integers(len(others))]
            seen = _missed(spot, rng)
            label[:3] = 0, UNKNOWN, UNKNOWN
        else:
            picture, die = dice[rng.integers(len(dice))]
            seen = _missed(die.spot, rng)
            # Only an upright crop tells which of a cocked die's faces is the top one.
            upright = die.cocked and rng.random() < 0.6
            if die.cocked:
                seen = Spot(seen.centre, seen.width, 0 if upright else rng.uniform(0, 2 * np.pi))
            countable = upright or not (die.cocked or die.covered)
            label[:3] = UNKNOWN if die.covered else 1, die.cocked or die.covered, die.pips - 1 if countable else UNKNOWN
            label[3:] = _fit(die.spot, seen.centre, cmath.rect(seen.width / 4, seen.turn), seen.width, seen.turn)
            if die.cocked:
                label[6:] = 0
        cropped = _recoloured(crop(picture, seen), rng)
        cropped = _stretched(cropped, rng) if rng.random() < 0.2 else cropped
        if rng.random() < 0.5:
            cropped = cropped[:, ::-1]
            label[[3, 7]] *= -1
        crops.append(levelled(cropped))
    return np.stack(crops), labels
