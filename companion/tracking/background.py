"""The table as it was before a roll: what is print on it, and whether a die lies on it or in a hand."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.table import Zone
from companion.tracking.change import Mask, beyond, gain, grown
from companion.tracking.frame import StraightenedFrame
from companion.tracking.straightening import Matrix
from companion.vision.die_nets import Spot
from companion.vision.readings import Picture

Flags = NDArray[np.bool_]

_KEPT = 5  # A hand may have rested in some.
_FACE, _SIDE = 8, 40  # Pixels of a die's face, and of the patch round it.
_AWAY = np.hypot(*np.meshgrid(*[(np.arange(_SIDE) - (_SIDE - 1) / 2) / _FACE] * 2))  # In the die's widths.
_MIDDLE, _NEAR, _ROUND = _AWAY < 0.5, (_AWAY > 1) & (_AWAY < 1.7), (_AWAY > 1.3) & (_AWAY < 2.4)
_REACH = 2  # A patch this many times as wide ends 5 of a die's widths away, beyond any palm's middle.
_OTHER_HUE = 0.04  # Of a channel's share of the light. Skin on wood differs by about twice this.
_SHADE_TINT = 0.6  # A shadow shifts a hue further, the deeper it is and the stronger the colour. Set on green card.
_IN_SHADOW, _IN_LIGHT = -1.2, 0.35  # Logarithms of the brightness, between which a shadow may have come or gone.
_UNCHANGED = 0.15  # The same where there is no such excuse.
_FAINT = 0.008  # Grain, as a share of the brightness, that noise alone does not reach.
_SAME_PRINT = 0.85  # Correlation.


@dataclass(frozen=True)
class WholeView:
    """The whole straightened picture at one time, at a medium size."""

    picture: Picture
    scale: float  # Its pixels for one of the frame's.
    unknown: Picture  # 255 where something moved, or where a die lay that has gone since.

    @classmethod
    def of(cls, view: StraightenedFrame, zone: Zone, moving: Mask | None = None) -> "WholeView":
        """`moving` has the zone's cells."""
        cells, picture = np.zeros(view.raw_downscaled.shape[:2], np.uint8), view.medium
        if moving is not None:
            cells[zone.slices(cells.shape)] = 255 * moving
        unknown = np.asarray(cv2.resize(cells, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST), np.uint8)
        return cls(picture, picture.shape[1] / view.frame.shape[1], unknown)

    @cached_property
    def sample(self) -> Picture:
        return np.ascontiguousarray(self.picture[::4, ::4])

    def moved(self, jump: Matrix) -> "WholeView":
        scale = np.diag([self.scale, self.scale, 1])
        warp, size = scale @ jump @ np.linalg.inv(scale), self.picture.shape[1::-1]
        picture = cv2.warpPerspective(self.picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
        unknown = cv2.warpPerspective(self.unknown, warp, size, flags=cv2.INTER_NEAREST)
        return WholeView(np.asarray(picture, np.uint8), self.scale, np.asarray(unknown, np.uint8))

    def patch(self, spot: Spot, of: Picture | None = None) -> Picture:
        side = max(2, round(spot.width * self.scale * _SIDE / _FACE))
        centre = spot.scaled(self.scale).centre
        cut = cv2.getRectSubPix(self.picture if of is None else of, (side, side), (centre.real, centre.imag))
        return np.asarray(cv2.resize(cut, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), np.uint8)

    def differs(self, now: "WholeView", spot: Spot, darker: float = _IN_SHADOW, lighter: float = _IN_LIGHT) -> Flags:
        """Where the patch round a spot shows something else now."""
        before = self.patch(spot) * gain(now.sample, self.sample)
        return _differs(now.patch(spot), before, darker, lighter) | (self.patch(spot, self.unknown) > 127)


class Background:
    """A few earlier scenes. What any of them shows is a part of the table."""

    def __init__(self) -> None:
        self._scenes: deque[WholeView] = deque(maxlen=_KEPT)

    def __bool__(self) -> bool:
        return bool(self._scenes)

    def keep(self, scene: WholeView) -> None:
        if self._scenes and _share_unlike(scene, self._scenes[-1]) < 0.01:
            self._scenes.pop()  # So that a few quiet seconds do not push out all that came before.
        self._scenes.append(scene)

    def clear(self) -> None:
        self._scenes.clear()

    def move(self, jump: Matrix) -> None:
        """The straightened picture's pixels have gone elsewhere."""
        self._scenes = deque((scene.moved(jump) for scene in self._scenes), _KEPT)

    def forget(self, spot: Spot) -> None:
        """A die has left this spot, so one that comes to look just like it is new."""
        for scene in self._scenes:
            there = spot.scaled(scene.scale)
            cv2.circle(
                scene.unknown, (round(there.centre.real), round(there.centre.imag)), round(there.width / 2), 255, -1
            )

    def under(self, now: WholeView, spot: Spot) -> tuple[WholeView | None, float]:
        """The scene that best explains what is round a spot, and the share of that which is something else."""
        shares = [(scene, float(scene.differs(now, spot)[_NEAR].mean())) for scene in reversed(self._scenes)]
        return min(shares, key=lambda one: one[1], default=(None, 0))

    def reaches(self, now: WholeView, spot: Spot) -> bool:
        """Whether what is new round a spot goes on far from it, as a hand does and a card or a dice tray does not."""
        wide = replace(spot, width=_REACH * spot.width)
        new = np.all([scene.differs(now, wide) for scene in self._scenes], 0)
        parts = np.asarray(cv2.connectedComponents(grown(new.view(np.uint8), 1))[1])
        return bool(np.isin(parts[new & (_AWAY > 2.3)], parts[new & (_AWAY < 1.7 / _REACH)]).any())

    def shows(self, now: WholeView, spot: Spot) -> bool:
        """Whether the thing at this spot was there before."""
        rim = (_SIDE - _FACE) // 2 - 1
        thing = now.patch(spot)[rim:-rim, rim:-rim]
        for scene in self._scenes:
            if not scene.patch(spot, scene.unknown)[_MIDDLE].any():
                near = scene.patch(spot)[rim - 2 : 2 - rim, rim - 2 : 2 - rim]
                if cv2.matchTemplate(near, thing, cv2.TM_CCOEFF_NORMED).max() > _SAME_PRINT:
                    return True
        return False

    def is_another_table(self, now: WholeView) -> bool:
        return all(_share_unlike(now, scene) > 0.5 for scene in self._scenes)


def is_bare(now: WholeView, spot: Spot, before: WholeView, with_the_die: bool) -> bool:
    """Whether the die has left its spot. A hand that hid it would have to cross the table round it."""
    differs = before.differs(now, spot, -_UNCHANGED, _UNCHANGED)
    if with_the_die:
        return bool(differs[_MIDDLE].mean() > 0.3 and differs[_ROUND].mean() < 0.04)
    grain, there = (_grain(scene.patch(spot)) for scene in (before, now))
    # A hand of the table's own colour has not its grain.
    has_its_grain = grain.std() < _FAINT or float((grain * there).mean()) > 0.4 * grain.var()
    return bool(has_its_grain and max(differs[_MIDDLE].mean(), differs[_NEAR].mean(), differs[_ROUND].mean() / 2) < 0.1)


def _grain(patch: Picture) -> NDArray[np.float32]:
    shades = np.log(patch.sum(2, dtype=np.float32) + 36)
    return np.asarray((cv2.blur(shades, (2, 2)) - cv2.blur(shades, (8, 8)))[_AWAY < 1])


def _share_unlike(now: WholeView, before: WholeView) -> float:
    return float(_differs(now.sample, before.sample * gain(now.sample, before.sample), -0.3, 0.3).mean())


def _differs(now: Picture, before: NDArray[np.floating], darker: float, lighter: float) -> Flags:
    was = _colours(np.minimum(before, 255))
    excess = beyond(_colours(now), was)
    hue, light = np.abs(excess[..., :3]).max(2), excess[..., 3]
    leeway = _SHADE_TINT * np.abs(light) * np.abs(was[..., :3] - 1 / 3).max(2)
    return np.asarray((hue > _OTHER_HUE + leeway) | (light < darker) | (light > lighter))


def _colours(picture: NDArray[np.generic]) -> NDArray[np.float32]:
    """Each channel's share of the light, and the logarithm of the light. The offset quietens noise in the dark."""
    levels = picture.astype(np.float32) + 12
    light = levels.sum(2, keepdims=True)
    return np.concatenate([levels / light, np.log(light)], 2)
