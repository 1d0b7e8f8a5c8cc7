"""Whose pawn has moved. Each is known by its colour and by where it last landed, from its owner's first turn on."""

import math

from companion.core.playing_order import Order
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.sightings import PieceObservation, distance
from companion.games.magicians.rules.events import Land
from companion.games.magicians.rules.game import Magicians, TurnStep

# Likelihoods, beside the 1 of a pawn that has its usual colour and comes from its last place. Set on filmed games.
_UNKNOWN = 0.03  # Any piece may be that of a player who has not been seen to move.
_NO_PAWN = 0.002  # A token, a snack or a second die.
_OTHER_COLOUR, _OTHER_PLACE, _NO_PLACE = 0.004, 0.03, 0.3
_AFTER_A_ROLL = 0.008  # Whatever moves then is the roller's pawn, unless it is plainly another's.
_OUT_OF_TURN = 0.15
_COLOUR_SPREAD = 26  # Levels, between two looks at one pawn.
_SAME_PLACE = 1.2  # Of a pawn's width.
_SURE = 0.9  # The probability at which a pawn is said to be someone else's than the player's in turn.
_LOOKS, _RECENT = 4, 300  # Landings of each pawn, and the events in which they are sought.


def owner(position: Position[Magicians], moved: PieceObservation, expected: tuple[Seat, ...]) -> Seat | None:
    """One of those who are `expected` to move, unless it is plainly another's, or nobody's."""
    lands, likelihoods = _lands(position), dict[Seat, float]()
    for seat in position.game.playing:
        likelihoods[seat] = _likelihood(moved, lands.get(seat, [])) * (1 if seat in expected else _OUT_OF_TURN)
    if position.game.step is TurnStep.ROLLED:  # What was learnt of that pawn may be wrong, and must not stay so.
        likelihoods[position.game.player] = max(likelihoods[position.game.player], _AFTER_A_ROLL)
    best = max(likelihoods, key=lambda seat: likelihoods[seat])
    if likelihoods[best] > _SURE * (sum(likelihoods.values()) + _NO_PAWN) and is_known(position, best):
        return best
    due = max((seat for seat in expected if seat in likelihoods), key=lambda seat: likelihoods[seat], default=None)
    return due if due is not None and likelihoods[due] > max(_NO_PAWN, likelihoods[best] / 4) else None


def is_known(position: Position[Magicians], seat: Seat) -> bool:
    return any(land.sight for land in _lands(position).get(seat, ()))


def _lands(position: Position[Magicians]) -> dict[Seat, list[Land]]:
    lands: dict[Seat, list[Land]] = {}
    for event in position.events[-_RECENT:]:
        if isinstance(event, Land):
            lands.setdefault(event.player, []).append(event)
        elif isinstance(event, Order):  # Turns may have gone to the wrong names.
            lands.clear()
    return lands


def _likelihood(moved: PieceObservation, lands: list[Land]) -> float:
    if not (sights := [land.sight for land in lands if land.sight][-_LOOKS:]):
        return _UNKNOWN
    unlike = min(math.dist(moved.colour, sight.pawn) for sight in sights) / _COLOUR_SPREAD
    place = _NO_PLACE
    if moved.came_from is not None and (last := lands[-1].sight) is not None:
        place = 1 if distance(moved.came_from, last.at) < _SAME_PLACE * moved.width else _OTHER_PLACE
    return max(math.exp(-0.5 * unlike**2), _OTHER_COLOUR) * place
