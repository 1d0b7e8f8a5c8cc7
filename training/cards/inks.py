"""Inks as players name them. Two cards of one design differ in colour only if the names differ."""

import numpy as np

from companion.demo_table.dice_materials import Floats, hsv
from training.art import pick
from training.shapes import Rng

# The range of hue in degrees, of saturation and of value.
_INKS = {
    "red": ((-8, 8), (0.6, 0.95), (0.6, 0.95)),
    "orange": ((22, 30), (0.75, 0.95), (0.85, 1)),
    "yellow": ((44, 56), (0.6, 0.95), (0.85, 1)),
    "green": ((90, 155), (0.55, 0.95), (0.4, 0.8)),
    "blue": ((195, 222), (0.55, 0.98), (0.5, 0.98)),
    "purple": ((262, 300), (0.45, 0.85), (0.4, 0.92)),
    "pink": ((318, 335), (0.35, 0.6), (0.9, 1)),
    "black": ((0, 360), (0, 0.25), (0.04, 0.18)),
}
# The hues that still go by each name, whoever printed the card and whatever camera saw it.
_ONE_NAME = {"red": (-13, 11), "yellow": (43, 58), "green": (82, 155), "blue": (198, 224), "purple": (265, 298)}
_USUAL = ("red", "yellow", "green", "blue", "purple") * 3 + ("orange", "pink", "black", "black")
# One camera's yellow is another's orange, so no box can rest on these differences.
_TOO_NEAR = ({"orange", "yellow"}, {"orange", "red"}, {"pink", "purple"}, {"pink", "red"})


def ink(name: str, rng: Rng) -> Floats:
    hue, saturation, value = (rng.uniform(*span) for span in _INKS[name])
    return hsv(hue / 360, saturation, value)


def ink_names(count: int, rng: Rng) -> list[str]:
    """Names that can all be told apart."""
    names: list[str] = []
    while len(names) < count:
        name = pick(_USUAL, rng)
        if name not in names and all({name, other} not in _TOO_NEAR for other in names):
            names.append(name)
    return names


def reprinted(rng: Rng) -> Floats:
    """For each of 256 hues, in degrees: the hue that another printing has, which goes by the same name."""
    hues, others = [], []
    for name, widest in _ONE_NAME.items():
        (low, high), hue = _INKS[name][0], rng.choice([*widest, rng.uniform(*widest)])
        hues += [low, high]
        others += [hue - 2, hue + 2]
    every = np.arange(256) * (360 / 256)
    return every + np.interp(every, hues, np.subtract(others, hues), period=360)


def paper(rng: Rng) -> Floats:
    return hsv(rng.normal(0.11, 0.03), 0.2 * rng.random() ** 3, rng.uniform(0.92, 1))


def pale(rng: Rng) -> Floats:
    return hsv(
        rng.normal(0.1, 0.03) if rng.random() < 0.5 else rng.random(), rng.uniform(0.05, 0.35), rng.uniform(0.7, 1)
    )


def dark(rng: Rng) -> Floats:
    return hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.03, 0.28))
