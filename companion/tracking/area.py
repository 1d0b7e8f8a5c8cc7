"""The part of the picture that one tracker answers for."""

from dataclasses import dataclass

import numpy as np

from companion.core.table import Point, Zone
from companion.tracking.change import Mask


@dataclass(frozen=True, slots=True)
class Area:
    """A zone, less the zones within it that others follow."""

    zone: Zone
    holes: tuple[Zone, ...] = ()

    def holds(self, point: Point) -> bool:
        return self.zone.holds(point) and not any(hole.holds(point) for hole in self.holes)

    def cells(self, size: tuple[int, ...]) -> Mask:
        """The zone's rectangle of a picture of that size, with 0 in the holes."""
        mask = np.ones(size[:2], np.uint8)
        for hole in self.holes:
            mask[hole.slices(size)] = 0
        return mask[self.zone.slices(size)]
