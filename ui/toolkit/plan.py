"""A drawn plan of the table, which shows where a thing lies without showing what else the camera sees."""

from PIL import Image, ImageDraw

from companion.art.icons import IconSet
from companion.art.palette import BUTTER, INK, WHITE, darker, paler
from companion.host.views import Plan

_ASPECT = 16 / 9  # The camera's.
_SMOOTH = 3
_WOOD = (140, 96, 62)
_MARK = (255, 40, 140)  # No card, seat or zone has this colour.


def draw_plan(plan: Plan, icons: IconSet, width: int, height: int) -> Image.Image:
    width = max(min(width, round(height * _ASPECT)), 2)
    image = Image.new("RGBA", (width * _SMOOTH, round(width / _ASPECT) * _SMOOTH))
    pen, (across, down), line = ImageDraw.Draw(image), image.size, max(width * _SMOOTH // 100, 1)
    pen.rounded_rectangle((0, 0, across - 1, down - 1), 5 * line, _WOOD, darker(_WOOD, 0.4), line)
    for zone in plan.zones:
        left, right = sorted(x * across for x in zone.rect[::2])
        top, bottom = sorted(y * down for y in zone.rect[1::2])
        if (side := round(min(right - left, bottom - top) - 4 * line)) < 1:
            continue
        inner = (left + 2 * line, top + 2 * line, right - 2 * line, bottom - 2 * line)
        pen.rounded_rectangle(inner, min(3 * line, side // 3), paler(_WOOD, 0.22), BUTTER, max(line // 2, 1))
        icon = icons.draw(zone.picture, max(round(min(side * 0.85, down / 4)), 1))
        image.alpha_composite(icon, (max(round(inner[0]) + line, 0), max(round(inner[1]) + line, 0)))
    _mark(pen, [(x * across, y * down) for x, y in plan.outline], down / 7, line)
    return image.reduce(_SMOOTH)


def _mark(pen: ImageDraw.ImageDraw, corners: list[tuple[float, float]], least: float, line: int) -> None:
    """The thing's own outline, in a ring that can be found from afar however small the thing is."""
    x, y = (sum(values) / len(corners) for values in zip(*corners, strict=True))
    radius = max(least, *(abs(complex(*corner) - complex(x, y)) + 4 * line for corner in corners))
    pen.circle((x, y), radius + line, None, WHITE, 4 * line)
    pen.circle((x, y), radius, None, _MARK, 2 * line)
    if len(corners) > 2:
        pen.polygon(corners, WHITE, INK, line)
