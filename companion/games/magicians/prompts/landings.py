"""Where a game's latest roll and landing stand among its events, and whether the camera has been seeing the board."""

from dataclasses import replace

from companion.core.prompt import Lesson, Move, Position
from companion.core.table import ZoneKind
from companion.games.magicians.rules.events import Heard, Land, Roll, Skip, Turn
from companion.games.magicians.rules.game import Magicians, TurnStep

_LATELY, _RECENT = 3, 60  # Landings of which the camera must have seen one, and the events in which they are sought.


def roll_at(position: Position[Magicians]) -> int | None:
    """Where a roll goes now: at the end, or in place of this turn's, if nothing but a stone has followed it."""
    if not position.game.header.has_turns:
        return None
    for at in range(len(position.events), -1, -1):
        if position.games[at].step is TurnStep.START:
            return at
        if not isinstance(position.events[at - 1], Roll | Land | Heard):
            break
    return None


def last_at(position: Position[Magicians]) -> int | None:
    """Where the last landing is, until the next turn has begun."""
    for at in range(len(position.events) - 1, -1, -1):
        if isinstance(event := position.events[at], Land):
            return at
        if position.games[at].step is TurnStep.START and not isinstance(event, Heard):
            break
        if isinstance(event, Skip | Turn):
            break
    return None


def sees_board(position: Position[Magicians], surely: bool = False) -> bool:
    """A frame may have been laid where there is no board. Until the first landings, it is believed unless `surely`."""
    lands = [event for event in position.events[-_RECENT:] if isinstance(event, Land)][-_LATELY:]
    is_early = len(lands) < _LATELY - 1 and not surely
    return position.camera and ZoneKind.BOARD in position.zones and (is_early or any(one.sight for one in lands))


def stays_on_blue(position: Position[Magicians]) -> bool:
    """Whether the player is on blue, and the camera has known that for long enough to have seen a swap."""
    at = last_at(position) if position.game.step is TurnStep.BLUE and position.draft is None else None
    return at is not None and sees_board(position) and getattr(position.events[at], "sight", None) is not None


def teaching(position: Position[Magicians], move: Move) -> Move:
    """The table has named the stone that the camera saw, so the box learns that colour."""
    land, boxes = move.events[0], position.game.header.boxes
    if not isinstance(land, Land) or land.sight is None or not boxes:
        return move
    return replace(move, lesson=Lesson(boxes[0], land.stone.value, "stones", land.sight.stone))
