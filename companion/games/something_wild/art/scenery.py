"""The bright toy box."""

from itertools import cycle
from random import Random

from PIL import Image, ImageOps

from companion.art.palette import BLUE, GREEN, PINK, PURPLE, RED, WHITE, YELLOW, darker, mix, paler
from companion.art.pen import Pen, picture

SKY, HAZE = (112, 204, 250), (190, 236, 255)
_TOY_COLOURS = (RED, YELLOW, GREEN, PURPLE, BLUE, PINK)


def toy_room(width: int, height: int) -> Image.Image:
    wall = ImageOps.colorize(Image.linear_gradient("L").resize((width, height)), SKY, HAZE).convert("RGBA")
    chance, half = Random(3), round(240 * width / height)

    def draw(pen: Pen) -> None:
        for row, y in enumerate(range(-225, 150, 50)):
            for x in range(-half + row % 2 * 30, half + 30, 60):
                pen.fill(f"O {x} {y} 7", paler(mix(SKY, HAZE, (y + 240) / 480), 0.25))
        pen.fill(f"R {-half} 132 {half} 240 0", (255, 220, 130))
        for x, colour in zip(range(-half - 10, half, 38), cycle(_TOY_COLOURS), strict=False):
            for level in range(chance.choice((0, 1, 1)) + (abs(x + 19) > half - 70)):
                brick, paint = pen.at(x, 132 - 18 * level), paler(mix(colour, YELLOW, level / 2), 0.45)
                brick.fill("R 5 -22 15 -14 2 R 22 -22 32 -14 2", darker(paint, 0.06))
                brick.fill("R 0 -18 37 0 3", paint)
        pen.line(f"M {-half} 133 L {half} 133", WHITE, 3)

    wall.alpha_composite(picture(draw, width, height, 480))
    return wall
