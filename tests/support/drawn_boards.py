"""Boards for the magician game, each of its own shape and art, with pawns and cards on them, as a camera sees them.

They are invented here, and share nothing with the product's drawings or with what its networks are trained on.
"""

import cmath
import colorsys
import math

import cv2
import numpy as np

SIZE = 640, 360
STONES = "yellow", "green", "pink", "blue"
_FINE = 2  # All is drawn this much larger than it is filmed.
_HUES = {"yellow": (42, 58), "green": (85, 150), "pink": (310, 350), "blue": (190, 228)}
_PAWNS = (52, 0.85, 0.95), (125, 0.7, 0.62), (215, 0.8, 0.75), (2, 0.8, 0.8), (280, 0.6, 0.6), (26, 0.85, 0.95)
_OTHER_PAWNS = (0, 0.03, 0.93), (0, 0, 0.13), (330, 0.45, 0.95)
_GROUNDS = (230, 0.6, 0.22), (275, 0.55, 0.35), (40, 0.2, 0.88), (110, 0.55, 0.3), (25, 0.5, 0.4), (200, 0.08, 0.9)


def _bgr(hue, saturation, value):
    return tuple(255 * level for level in colorsys.hsv_to_rgb(hue % 360 / 360, saturation, min(value, 1)))[::-1]


def _shaded(colour, factor):
    return tuple(min(255, level * factor) for level in colour)


def _fill(picture, points, colour):
    corners = np.array([(one.real, one.imag) for one in points]) * _FINE * 16
    cv2.fillPoly(picture, [corners.round().astype(np.int32)], colour, cv2.LINE_AA, 4)


def _ring(centre, radius, corners=20, turn=0.0, inner=1.0):
    return [centre + cmath.rect(radius * inner ** (at % 2), turn + math.tau * at / corners) for at in range(corners)]


def _oblong(centre, width, height, turn):
    return [
        centre + complex(x * width, y * height) / 2 * cmath.rect(1, turn)
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


class Board:
    """`path` has each stone's colour and place. Pawns and cards are moved by changing `pawns` and `cards`."""

    def __init__(self, chance, seats):
        self._chance, uniform = chance, chance.uniform
        self._half = half = uniform(150, 172)
        self._wide = wide = uniform(1, 1.3)
        self.centre, self._turn = complex(half * wide + uniform(12, 40), 180), cmath.rect(1, uniform(-0.04, 0.04))
        self.cm = cm = 2 * half / uniform(40, 46)
        self.radius, self.pawn_radius = uniform(1.6, 2.2) * cm, uniform(0.75, 1.0) * cm
        margin = uniform(4, 20)
        across, down = (half * wide + margin) / SIZE[0], (half + margin) / SIZE[1]
        middle = self.centre.real / SIZE[0]
        self.frame = max(middle - across, 0), max(0.5 - down, 0), middle + across, min(0.5 + down, 1)
        self.path = self._path()
        self._squares = [self._on_board(complex(x * 7 * cm, y * 4.9 * cm)) for y in (-1, 1) for x in (-1, 0, 1)]
        self._empty = self._drawn()
        self._shape, self._sun = (
            chance.choice(("cone", "cone", "meeple", "disc")),
            cmath.rect(uniform(0.1, 0.7), uniform(0, 7)),
        )
        self._above = complex(uniform(200, 420), uniform(100, 260))  # Tall things lean away from here.
        paints = chance.sample([*_PAWNS, *_PAWNS, *_OTHER_PAWNS], 15)
        self._paints = dict(
            zip(seats, (_bgr(h + uniform(-6, 6), s, v) for h, s, v in dict.fromkeys(paints)), strict=False)
        )
        own_backs, common = chance.random() < 0.6, _bgr(uniform(0, 360), uniform(0.4, 0.8), uniform(0.45, 0.8))
        self._backs = {seat: self._paints[seat] if own_backs else common for seat in seats}
        self.homes = dict(zip(seats, chance.sample(self._squares, len(seats)), strict=True))
        self.pawns, self.cards = {}, {}
        for seat in seats:
            self.put(seat, 0)
            self.lay(seat)

    def put(self, seat, at):
        """Somewhere on that stone, or if it is crowded, as near as there is room."""
        others = [place for other, place in self.pawns.items() if other != seat]
        for tried in range(999):
            off = cmath.rect(
                self.radius * (0.4 + tried / 90) * self._chance.random() ** 0.5, self._chance.uniform(0, 7)
            )
            self.pawns[seat] = self.path[at][1] + off
            if all(abs(self.pawns[seat] - other) > 2 * self.pawn_radius for other in others):
                return

    def lay(self, seat, face_up=False):
        gauss = self._chance.gauss
        off = complex(gauss(0, 0.3), gauss(0, 0.3)) * self.cm
        self.cards[seat] = self.homes[seat] + off, gauss(0, 0.06) + math.pi * self._chance.randrange(2), face_up

    def picture(self):
        picture = self._empty.copy()
        for seat, (centre, turn, face_up) in self.cards.items():
            colour, cm = (200, 225, 235) if face_up else self._backs[seat], self.cm
            _fill(picture, _oblong(centre, 5.8 * cm, 8.8 * cm, turn), (238, 238, 238))
            _fill(picture, _oblong(centre, 5.3 * cm, 8.3 * cm, turn), colour)
            _fill(picture, _ring(centre + cmath.rect(0.6 * cm, turn + 1.57), 1.9 * cm, 10, turn, 0.5), (90, 40, 120))
        for place in self.pawns.values():
            self._shadow(picture, place)
        for seat, place in self.pawns.items():
            self._pawn(picture, place, self._paints[seat])
        return cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)

    def _on_board(self, point):
        return self.centre + point * self._turn

    def _path(self):
        """Stones at even steps round a square, an oval or a winding loop."""
        chance, reach = self._chance, self._half - 1.5 * self.radius
        power, waves, swing = chance.choice(((30, 0, 0), (30, 0, 0), (2.6, 0, 0), (4, chance.randint(5, 8), 0.05)))
        turns = np.linspace(0, math.tau, 2000) + math.tau / 8
        radii = (abs(np.cos(turns)) ** power + abs(np.sin(turns)) ** power) ** (-1 / power)
        loop = reach * radii * (1 - swing + swing * np.cos(waves * turns)) * np.exp(1j * turns)
        loop = loop.real * self._wide + 1j * loop.imag
        along = np.cumsum(abs(np.diff(loop, prepend=loop[0])))
        count = int(along[-1] / (2 * self.radius * chance.uniform(1.02, 1.4)))
        colours = ["yellow"]
        while len(colours) < count:
            colours.append(chance.choice([one for one in STONES if one != colours[-1]]))
        places = loop[np.searchsorted(along, np.arange(count) * along[-1] / count)]
        return [(colour, self._on_board(complex(place))) for colour, place in zip(colours, places, strict=True)]

    def _drawn(self):
        chance, uniform, cm = self._chance, self._chance.uniform, self.cm
        noise = np.random.default_rng(chance.randrange(2**32))
        size = SIZE[0] * _FINE, SIZE[1] * _FINE

        def mottled(picture, cells, depth):
            field = cv2.resize(noise.normal(1, depth, cells).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
            return (picture * field[..., None]).clip(0, 255).astype(np.uint8)

        table = _bgr(uniform(20, 40), uniform(0.1, 0.6), uniform(0.3, 0.85))
        picture = mottled(np.full((*size[::-1], 3), table, np.float32), (70, 5), 0.06)
        hue, saturation, value = chance.choice(_GROUNDS)
        ground = _bgr(hue + uniform(-12, 12), saturation, value)
        _fill(
            picture, _oblong(self.centre, 2 * self._half * self._wide, 2 * self._half, cmath.phase(self._turn)), ground
        )
        for _ornament in range(chance.randint(10, 160)):
            place = self._on_board(complex(uniform(-1, 1) * self._wide, uniform(-1, 1)) * (self._half - 10))
            shape = _ring(place, uniform(0.3, 1.4) * cm, chance.choice((3, 8, 10, 20)), uniform(0, 7), uniform(0.4, 1))
            _fill(picture, shape, _bgr(uniform(0, 360), uniform(0.1, 0.9), uniform(0.3, 1)))
        if chance.random() < 0.7:
            for square in self._squares:
                _fill(picture, _oblong(square, 6.5 * cm, 9.4 * cm, 0), _bgr(45, uniform(0, 0.5), 0.85))
                _fill(picture, _oblong(square, 6.2 * cm, 9.1 * cm, 0), _shaded(ground, 1.3 if value < 0.5 else 0.85))
        strength = uniform(0.4, 0.9)
        inks = {}
        for name, hues in _HUES.items():
            value = uniform(0.88, 1) if name in ("yellow", "pink") else uniform(0.6, 0.9)
            inks[name] = uniform(*hues), strength * (0.65 if name == "pink" else 1), value
        corners, rim, mark = chance.choice((4, 6, 7, 20, 20)), chance.choice((0, 0.4, 1.5)), chance.random() < 0.35
        for name, place in self.path:
            hue, saturation, value = inks[name]
            colour, turn = _bgr(hue + uniform(-2, 2), saturation, value * uniform(0.95, 1.03)), uniform(0, 7)
            radius, turn = (
                (self.radius * 1.3, math.tau / 8) if corners == 4 else (self.radius * uniform(0.93, 1.05), turn)
            )
            _fill(picture, _ring(place, radius, corners, turn), _shaded(colour, rim or 1))
            _fill(picture, _ring(place, radius * 0.88, corners, turn), colour)
            if mark:
                _fill(
                    picture,
                    _ring(place, 0.4 * self.radius, 10, turn, 0.45),
                    (245, 245, 245) if rim < 1 else (50, 40, 40),
                )
        return mottled(picture, (90, 160), uniform(0.01, 0.05))

    def _shadow(self, picture, place):
        reach = round(5 * self.pawn_radius * _FINE)
        x, y = max(round(place.real * _FINE) - reach, 0), max(round(place.imag * _FINE) - reach, 0)
        part = picture[y : y + 2 * reach, x : x + 2 * reach]
        shade, foot = np.full(part.shape, 255, np.uint8), place - complex(x, y) / _FINE
        for along in (0.3, 1) if self._shape == "disc" else (0.3, 1, 2):
            _fill(
                shade,
                _ring(foot + along * self._sun * self.pawn_radius, self.pawn_radius * (1.1 - 0.2 * along)),
                (175,) * 3,
            )
        part[:] = cv2.multiply(part, cv2.blur(shade, (7, 7)), scale=1 / 255)

    def _pawn(self, picture, place, paint):
        radius, lean = self.pawn_radius, (place - self._above) * (0.008 if self._shape == "disc" else 0.035)
        if self._shape == "meeple":
            turn = place.real * 17
            for height, light in ((0, 0.65), (0.5, 0.75), (1, 1)):
                _fill(picture, _oblong(place + lean * height, 2.1 * radius, 1.25 * radius, turn), _shaded(paint, light))
            return
        layers = (
            ((0, 1, 0.7), (0.1, 0.88, 0.9), (0.5, 0.6, 0.75), (1, 0.55, 1))
            if self._shape == "cone"
            else ((0, 1, 0.7), (1, 0.9, 1))
        )
        for height, width, light in layers:
            _fill(picture, _ring(place + lean * height, width * radius), _shaded(paint, light))
        _fill(
            picture,
            _ring(place + lean - 0.2 * radius * self._sun / abs(self._sun), 0.16 * radius),
            _shaded([one + 90 for one in paint], 1),
        )
