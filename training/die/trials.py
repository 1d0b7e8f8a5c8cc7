"""Rendered pictures with known answers, for choosing the reader's limits and for the benchmark."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from companion.demo_table.dice import draw_cube, draw_die
from companion.demo_table.dice_materials import any_look, resting_pose
from companion.vision.readings import DieReading, Picture
from training.camera import photograph
from training.die.scenes import cluttered, cocked_pose
from training.grounds import ground
from training.prints import print_card, print_pip_card
from training.shapes import Rng


@dataclass(frozen=True, slots=True)
class Trial:
    picture: Picture
    pips: tuple[int, ...]
    may_be_sure: bool = True


@dataclass(slots=True)
class Tally:
    count: int = 0
    right: int = 0
    sure: int = 0
    wrong_while_sure: int = 0

    def __str__(self) -> str:
        right, sure = (f"{part:4} ({part / self.count:6.1%})" for part in (self.right, self.sure))
        return f"{self.count:4} pictures, right {right}, sure {sure}, wrong while sure {self.wrong_while_sure}"


def tally(trials: Iterable[Trial], read: Callable[[Picture], DieReading]) -> Tally:
    total = Tally()
    for trial in trials:
        reading = read(trial.picture)
        right = sorted(reading.pips) == sorted(trial.pips)
        total.count += 1
        total.right += right
        total.sure += reading.sure
        total.wrong_while_sure += reading.sure and not (right and trial.may_be_sure)
    return total


def _roll(rng: Rng) -> int:
    return int(rng.integers(1, 7))


def _ordinary(picture: Picture, width: float, rng: Rng) -> Trial:
    height, across = picture.shape[:2]
    rim, pips = min(width, height / 2), _roll(rng)
    draw_die(picture, (rng.uniform(rim, across - rim), rng.uniform(rim, height - rim)), width, pips, rng)
    return Trial(photograph(picture, rng), (pips,))


def hard_window(rng: Rng) -> Trial:
    picture, pips = ground(96, rng), _roll(rng)
    x, y = rng.uniform(32, 64, 2)
    draw_cube(picture, (x, y), rng.uniform(20, 40), pips, any_look(rng), resting_pose(rng, 30), rng)
    return Trial(photograph(picture, rng), (pips,))


def zone(rng: Rng) -> Trial:
    return _ordinary(ground(256, rng), rng.uniform(20, 60), rng)


def busy_zone(rng: Rng) -> Trial:
    return _ordinary(cluttered(ground(256, rng), 0.8, rng), rng.uniform(20, 60), rng)


def close_up(rng: Rng) -> Trial:
    return _ordinary(ground(320, rng), rng.uniform(70, 230), rng)


def whole_frame(rng: Rng) -> Trial:
    return _ordinary(cluttered(ground(1920, rng), 0.1, rng)[:1080], rng.uniform(20, 60), rng)


def two_dice(rng: Rng) -> Trial:
    picture, width, pips = ground(256, rng), rng.uniform(20, 50), (_roll(rng), _roll(rng))
    apart = width * rng.uniform(0.6, 1.5) * np.exp(2j * np.pi * rng.random())
    for side, count in zip((apart, -apart), pips, strict=True):
        draw_die(picture, (128 + side.real, 128 + side.imag), width, count, rng)
    return Trial(photograph(picture, rng), pips, may_be_sure=False)


def cocked(rng: Rng) -> Trial:
    picture, pips = ground(160, rng), _roll(rng)
    draw_cube(picture, (80, 80), rng.uniform(20, 60), pips, any_look(rng, ordinary=True), cocked_pose(rng), rng)
    return Trial(photograph(picture, rng), (pips,), may_be_sure=False)


def card(rng: Rng) -> Trial:
    picture = ground(256, rng)
    (print_card, print_pip_card)[rng.integers(2)](picture, 128 + 128j, rng)
    return Trial(photograph(picture, rng), ())


def clutter(rng: Rng) -> Trial:
    return Trial(photograph(cluttered(ground(256, rng), 0.8, rng), rng), ())


KINDS: dict[str, Callable[[Rng], Trial]] = {
    "96 px window, any die": hard_window,
    "zone, ordinary die": zone,
    "busy zone, ordinary die": busy_zone,
    "close-up": close_up,
    "two dice": two_dice,
    "cocked die": cocked,
    "one card, no die": card,
    "clutter, no die": clutter,
}
