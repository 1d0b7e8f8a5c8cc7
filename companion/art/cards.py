"""Printed demo cards, 63 by 88, for the simulated table and for teaching the camera."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from PIL import Image

from companion.art.palette import CREAM, INK, PANEL, WHITE, Rgb, mix
from companion.art.pen import Drawing, Pen, picture

Face = Callable[[Pen, Random], None]

GROUND = "R -28.5 -41 28.5 41 3"
STARS = ("S 0 0 55 0.3 4", "M 16 -46 C -62 -40 -56 62 40 30 C -10 30 -14 -16 16 -46")


class CardArt(NamedTuple):
    """The drawings of one box's cards, by label."""

    public: Mapping[str, Face]
    hidden: Mapping[str, Face]  # The back, and the faces that are secret.


def scenery(pen: Pen, chance: Random, motifs: Sequence[str], ground: Rgb) -> None:
    """The ground, strewn with motifs that lie differently on each card."""
    pen.fill(GROUND, ground)
    for y in range(-35, 36, 10):
        for x in range(-22, 23, 11):
            spot = pen.at(x + chance.uniform(-2.5, 2.5), y + chance.uniform(-2, 2), chance.uniform(0.03, 0.055))
            colour = mix(ground, chance.choice((WHITE, WHITE, INK)), 0.24)
            spot.at(turn=chance.uniform(-60, 60)).fill(chance.choice(motifs), colour)


def back(pen: Pen, chance: Random, motifs: Sequence[str], emblem: Drawing) -> None:
    scenery(pen, chance, motifs, PANEL)
    pen.fill("O 0 0 22", INK)
    pen.line("O 0 0 22", CREAM, 1)
    emblem(pen.at(scale=0.33))


def printed_card(face: Face, seed: str, height: int) -> Image.Image:
    """The face inside a white border that is marked as a demo."""

    def draw(pen: Pen) -> None:
        pen.fill("R -31.5 -44 31.5 44 4.5", WHITE)
        face(pen, Random(seed))
        pen.fill("R -7.5 37.4 7.5 43 2", WHITE)
        pen.at(0, 40.2).write("demo", INK, 4.2, 13)

    return picture(draw, round(height * 63 / 88), height, span=63)
