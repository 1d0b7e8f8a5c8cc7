"""What comes between a simulated table and its camera: hands, shadows, glare, drifting light and noise."""

from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from companion.vision.readings import Picture, Point

SKINS = ((150, 180, 230), (110, 150, 205), (75, 110, 160), (45, 62, 95))
NOISE = 4  # Standard deviation, in levels.
_FIELD = (48, 27)
_SLACK = 64  # Rows of noise to spare, so that each frame can take its own.


@dataclass(frozen=True, slots=True)
class Hand:
    tip: Point
    shoulder: Point  # Outside the picture.
    skin: tuple[int, int, int]

    def draw(self, picture: Picture) -> None:
        size = 0.085 * picture.shape[0]  # Half a palm.
        tip, shoulder = complex(*self.tip), complex(*self.shoulder)
        way = (tip - shoulder) / abs(tip - shoulder) * size
        palm = tip - 1.3 * way
        strokes = [(shoulder, palm, 1.3), (palm - 0.3 * way, palm, 2.0), (palm, palm + way * (0.7 + 1.5j), 0.5)]
        strokes += [(palm + way * 0.7j * at, palm + way * (2.2 + 1j * at), 0.42) for at in (-1, -0.33, 0.33, 1)]

        def paint(onto: Picture, colour: tuple[float, ...], scale: float, shift: complex, slim: float) -> None:
            for start, end, width in strokes:
                a, b = ((round(p.real), round(p.imag)) for p in ((start + shift) * scale, (end + shift) * scale))
                cv2.line(onto, a, b, colour, max(1, round(width * size * scale * slim)), cv2.LINE_AA)

        shade = np.full((picture.shape[0] // 12, picture.shape[1] // 12, 3), 255, np.uint8)
        paint(shade, (165, 165, 165), 1 / 12, size * (0.5 + 0.4j), 1.1)
        cv2.multiply(picture, cv2.resize(cv2.blur(shade, (5, 5)), picture.shape[1::-1]), picture, 1 / 255)
        paint(picture, tuple(0.82 * level for level in self.skin), 1, 0, 1)
        paint(picture, self.skin, 1, 0, 0.8)


class Light:
    """Each channel drifts between 65 and 110 %. A head's shadow and a lamp's glare come and go."""

    def __init__(self, chance: Random, size: tuple[int, int], even: bool = False) -> None:
        """`even` light has no shadow and no glare."""
        self._chance, self._size, self._even = chance, size, even
        self.gains = np.array([chance.uniform(0.75, 1.05) for _channel in range(3)])
        self._shadow = self._glare = np.zeros(_FIELD[::-1])
        self._lit: tuple[Picture, Picture] | None = None
        self.drift()

    def drift(self) -> None:
        chance = self._chance
        drift = chance.gauss(0, 0.025) + np.array([chance.gauss(0, 0.008) for _channel in range(3)])
        self.gains = np.clip(self.gains + drift, 0.65, 1.1)
        if chance.random() < 0.3 and not self._even:
            self._shadow = self._blob(chance.uniform(4, 9)) * chance.uniform(0, 0.4)
        if chance.random() < 0.15 and not self._even:
            self._glare = self._blob(chance.uniform(1.5, 4)) * chance.uniform(0, 0.4)
        gain = ((1 - self._shadow) * (1 - self._glare))[..., None] * self.gains * 200
        lift = self._glare[..., None] * np.full(3, 255)
        self._gain, self._lift = (cv2.resize(field.astype(np.uint8), self._size) for field in (gain, lift))
        self._lit = None

    def frame(self, scene: Picture, hand: Hand | None = None) -> Picture:
        if hand is not None:
            scene = scene.copy()
            hand.draw(scene)
        if self._lit is None or self._lit[0] is not scene:
            lit = cv2.multiply(cv2.GaussianBlur(scene, (3, 3), 0.7), self._gain, scale=1 / 200)
            self._lit = scene, np.asarray(cv2.add(lit, self._lift), np.uint8)
        top = self._chance.randrange(_SLACK)
        up, down = (half[top : top + self._size[1]] for half in _noise(self._size))
        frame = cv2.add(self._lit[1], up)
        return np.asarray(cv2.subtract(frame, down, frame), np.uint8)

    def _blob(self, radius: float) -> cv2.typing.MatLike:
        x, y = np.meshgrid(*(np.arange(side) - self._chance.uniform(0, side) for side in _FIELD))
        return np.asarray(np.exp(-(((x * x + y * y) / radius**2) ** 2)))


@cache
def _noise(size: tuple[int, int]) -> tuple[Picture, Picture]:
    """Its positive and its negative part."""
    noise = np.rint(NOISE * np.random.default_rng(0).standard_normal((size[1] + _SLACK, size[0], 3), np.float32))
    return np.maximum(noise, 0).astype(np.uint8), np.maximum(-noise, 0).astype(np.uint8)
