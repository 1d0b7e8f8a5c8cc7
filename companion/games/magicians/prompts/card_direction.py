"""Who is asked, told by the way that the question card is turned. Where each player sits is learnt from the answers."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from companion.core.prompt import Move, Position
from companion.core.seats import Seat
from companion.core.sightings import WIDE
from companion.core.table import Point
from companion.games.magicians.prompts.drafts import Asking, Doubt
from companion.games.magicians.rules.events import Answer
from companion.games.magicians.rules.game import Magicians

AGREEMENTS = 3  # In a row, before the card is trusted.
# In degrees. Six players round a table sit 60 apart, and a card is laid to within about 15.
FACES = 30  # A card that is further than this from everyone faces nobody.
MARGIN = 20  # A second player who is less than this further off may be the one who is meant.
TURNED = 15  # A card that has turned by less was only nudged.
_RECENT = 400  # Events to learn from: more than most games have.


def facing_of(outline: Sequence[Point]) -> int | None:
    """Degrees clockwise from the picture's right, in which the card's lower edge lies."""
    if len(outline) != 4:
        return None
    (left, top), (right, bottom) = outline[0], outline[3]
    return round(math.degrees(math.atan2(bottom - top, (right - left) * WIDE))) % 360


def apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def turned(move: Move, facing: int | None) -> Move:
    """The move, with the way that the card lies which it begins to ask."""
    if not isinstance(move.draft, Asking | Doubt):
        return move
    return replace(move, draft=msgspec.structs.replace(move.draft, facing=facing))


def faced(position: Position[Magicians], facing: int | None) -> Seat | None:
    """The opponent whom the card faces, if this table's cards can be trusted to tell."""
    if facing is None:
        return None
    game = position.game
    places, trusted = _learnt([one for one in position.events[-_RECENT:] if isinstance(one, Answer)])
    # Someone whose place is not known may sit beside the one who is faced.
    if not trusted or not places.keys() >= set(game.playing):
        return None
    seats = _near({seat: places[seat] for seat in game.playing}, facing)
    return seats[0] if len(seats) == 1 and seats[0] != game.player else None


def _learnt(answers: Sequence[Answer]) -> tuple[dict[Seat, float], bool]:
    places: dict[Seat, float] = {}
    asked: dict[Seat, tuple[Seat, int]] = {}  # By asker: whom they last asked, and how the card lay.
    agreed, turns_cards = 0, False
    for answer in answers:
        if (facing := answer.facing) is None or answer.player in (seats := _near(places, facing)):
            continue
        if answer.target in seats:
            agreed += len(seats) == 1
            halfway = cmath.rect(2, math.radians(places[answer.target])) + cmath.rect(1, math.radians(facing))
            places[answer.target] = math.degrees(cmath.phase(halfway))
        else:
            agreed = 0 if seats or answer.target in places else agreed
            places[answer.target] = facing
        # Cards that face their askers agree too, for as long as each keeps asking the same player.
        target, before = asked.get(answer.player, (answer.target, facing))
        turns_cards |= target != answer.target and apart(before, facing) > FACES
        asked[answer.player] = answer.target, facing
    return places, turns_cards and agreed >= AGREEMENTS


def _near(places: Mapping[Seat, float], facing: int) -> list[Seat]:
    off = {seat: apart(place, facing) for seat, place in places.items()}
    least = min(off.values(), default=math.inf)
    return [seat for seat in off if off[seat] < least + MARGIN] if least <= FACES else []
