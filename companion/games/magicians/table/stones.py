"""Which of the four colours a stone has. They start as the usual hues, and settle as pawns land on them."""

import colorsys
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.core.prompt import Position
from companion.core.sightings import Colour, PieceObservation, distance
from companion.games.magicians.rules.box import Stone, contents_of
from companion.games.magicians.rules.events import Land
from companion.games.magicians.rules.game import Magicians

# The hues that go by these names, in degrees, and how far a lamp makes them stray beyond that.
_HUES = {Stone.YELLOW: (40, 63), Stone.GREEN: (88, 155), Stone.BLUE: (188, 232), Stone.PINK: (293, 352)}
_STRAYS = 6
_NAMED = 0.5  # The weight that those keep once a colour has been seen on this board, divided by how often.
_LEAST_SATURATION, _LEAST_VALUE = 0.16, 0.33  # Below these a colour is more likely the board's ground than a stone.
_SPREAD = 6.0, 0.09, 0.14  # Of one colour's stones across a board: in hue, saturation and value.
_NO_STONE = 0.03  # The probability that a patch of colour under a pawn is a part of the board's art.
_SURE = 0.93  # The probability of a colour, from which nobody is asked.
_CLEARLY_ON = 3.6  # Times as much of one stone under a pawn as of any other.
_LEAST_SHARE = 0.17  # Of what is under a pawn. A stone may have a picture on it, and the pawn may stand on its edge.
_TOUCHES, _COMPANY = 1.55, 0.3  # A pawn within so many widths counts as that share of the ground, for its own stone.
_SAMPLES, _RECENT = 6, 300  # Landings for each colour, and the events in which they are sought.

Hsv = tuple[float, float, float]


class Reading(NamedTuple):
    """What a pawn stands on."""

    stone: Stone
    sure: bool
    shares: Mapping[Stone, float]  # How much of the ground is of each stone, weighed by probability.
    colours: Mapping[Stone, Colour]  # For each, the patch that would be it.


def read(position: Position[Magicians], moved: PieceObservation) -> Reading:
    samples = _samples(position)
    patches = [(colour, share, _probabilities(_hsv(colour), samples)) for colour, share in moved.ground]
    shares = {stone: sum(share * fits[stone] for _colour, share, fits in patches) + 1e-9 for stone in Stone}
    beside = _beside(position, moved)
    shares = {stone: share + _COMPANY * (stone in beside) for stone, share in shares.items()}
    stone, second = sorted(Stone, key=lambda one: -shares[one])[:2]
    colours = {one: max(patches, key=lambda patch: patch[1] * (patch[2][one] ** 0.5 + 0.01))[0] for one in Stone}
    plain = sum(share for _colour, share, fits in patches if fits[stone] > _SURE) + _COMPANY * (stone in beside)
    return Reading(stone, plain > max(_LEAST_SHARE, _CLEARLY_ON * shares[second]), shares, colours)


def _beside(position: Position[Magicians], moved: PieceObservation) -> set[Stone]:
    """The stones of the pawns that it touches. There may have been no room for it on theirs."""
    lands = {event.player: event for event in position.events[-_RECENT:] if isinstance(event, Land)}
    others = (land for seat, land in lands.items() if seat != position.game.turn and seat in position.game.playing)
    return {
        land.stone for land in others if land.sight and distance(land.sight.at, moved.place) < _TOUCHES * moved.width
    }


def _samples(position: Position[Magicians]) -> dict[Stone, list[Hsv]]:
    """What the table has told the box, and the latest landings. One that a second card may yet change says nothing."""
    samples = {stone: [_hsv(colour)] for stone, colour in contents_of(position).stones.items()}
    lands = [event for event in position.events[-_RECENT:] if isinstance(event, Land)]
    for land in lands:
        if land.sight is not None and not (land.implied and land is lands[-1]):
            samples.setdefault(land.stone, []).append(_hsv(land.sight.stone))
    return {stone: some[-_SAMPLES:] for stone, some in samples.items()}


def _probabilities(colour: Hsv, samples: Mapping[Stone, Sequence[Hsv]]) -> dict[Stone, float]:
    """What they leave of 1 is the probability of no stone."""
    hue, saturation, value = colour
    vivid = _step((saturation - _LEAST_SATURATION) / 0.03) * _step((value - _LEAST_VALUE) / 0.04)
    densities = {}
    for stone, (first, last) in _HUES.items():
        beyond = max(abs(_turn(hue, (first + last) / 2)) - (last - first) / 2, 0)
        named = _normal(beyond, _STRAYS) / (1 + (last - first) * _normal(0, _STRAYS))
        named *= vivid / ((1 - _LEAST_SATURATION) * (1 - _LEAST_VALUE))
        seen = [_likeness(colour, sample) for sample in samples.get(stone, ())]
        densities[stone] = (_NAMED * named + (1 - _NAMED) * sum(seen)) / len(seen) if seen else named
    whole = sum(densities.values()) + _NO_STONE * len(Stone) / 360
    return {stone: density / whole for stone, density in densities.items()}


def _likeness(one: Hsv, other: Hsv) -> float:
    return math.prod(map(_normal, (_turn(one[0], other[0]), one[1] - other[1], one[2] - other[2]), _SPREAD))


def _hsv(colour: Colour) -> Hsv:
    hue, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in colour))
    return hue * 360, saturation, value


def _turn(one: float, other: float) -> float:
    return (one - other + 180) % 360 - 180


def _normal(off: float, spread: float) -> float:
    return math.exp(-0.5 * (off / spread) ** 2) / (spread * math.sqrt(math.tau))


def _step(x: float) -> float:
    return 1 / (1 + math.exp(-x))
