"""A small language for outlines. x runs right, y down, and angles are in degrees, clockwise from the right.

M x y   start here          O x y r              circle
L x y … lines               E x y rx ry          ellipse
Q … / C …  Bézier curves    R x0 y0 x1 y1 r      rounded rectangle
Z       close               S x y r inner points star; a regular polygon if inner is cos(180° / points)
A x y r from to  arc, joined to the line before it if there is one; `M` alone breaks that line
"""

import cmath
import math
import re
from collections.abc import Iterator
from functools import lru_cache

Outline = tuple[complex, ...]

_STEPS = [step / 12 for step in range(1, 13)]


def _arc(centre: complex, radius: float, start: float, end: float) -> list[complex]:
    steps = max(2, round(abs(end - start) / 9))
    return [centre + cmath.rect(radius, math.radians(start + (end - start) * n / steps)) for n in range(steps + 1)]


def _closed_shape(command: str, numbers: list[float]) -> list[complex]:
    x, y, *rest = numbers
    centre = complex(x, y)
    if command in "OE":
        return [centre + complex(point.real * rest[0], point.imag * rest[-1]) for point in _arc(0, 1, 0, 360)]
    if command == "S":
        radius, inner, tips = rest
        return [
            centre + cmath.rect(radius * (inner if n % 2 else 1), math.pi * (n / tips - 0.5))
            for n in range(2 * int(tips) + 1)
        ]
    right, bottom, r = rest
    corners = ((right - r, bottom - r), (x + r, bottom - r), (x + r, y + r), (right - r, y + r))
    points = [point for n, corner in enumerate(corners) for point in _arc(complex(*corner), r, n * 90, n * 90 + 90)]
    return [*points, points[0]]


def _curve(start: complex, controls: list[complex]) -> Iterator[complex]:
    for t in _STEPS:
        points = [start, *controls]
        while len(points) > 1:
            points = [point + (points[n + 1] - point) * t for n, point in enumerate(points[:-1])]
        yield points[0]


@lru_cache(maxsize=256)
def outlines(path: str) -> tuple[Outline, ...]:
    found: list[list[complex]] = [[]]
    for command, written in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [float(number) for number in written.split()]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        line = found[-1]
        if command == "M":
            found.append(points)
        elif command == "L":
            line += points
        elif command in "QC":
            each = 2 if command == "Q" else 3
            for first in range(0, len(points), each):
                line += list(_curve(line[-1], points[first : first + each]))
        elif command == "A":
            line += _arc(points[0], *numbers[2:])
        elif command == "Z":
            line.append(line[0])
        else:
            found += [_closed_shape(command, numbers), []]
    return tuple(tuple(line) for line in found if line)
