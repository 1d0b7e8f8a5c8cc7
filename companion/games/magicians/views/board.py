"""The magician game as plain values: the trays that all may see, and those of one seat."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.notes import NoteKey
from companion.core.prompt import Position, Prompt
from companion.core.seats import Seat
from companion.core.views import Explanation, GameViews, LineView, ReplayStep, SeatNotes
from companion.games.magicians.prompts import wording
from companion.games.magicians.prompts.drafts import Asking, Fixing, Guessing, Hearing
from companion.games.magicians.rules.box import Magician, Stone, contents_of
from companion.games.magicians.rules.events import Land, Roll
from companion.games.magicians.rules.game import Magicians
from companion.games.magicians.views import helper
from companion.games.magicians.views.helper import Level, Peek, Secrets, Trays
from companion.games.magicians.views.highlights import STORY
from companion.games.magicians.views.moments import moments
from companion.words import _


class Row(Struct, frozen=True):
    """One player's cards, tokens and tray."""

    hand: int
    tokens: int
    out: bool
    odds: Mapping[str, float] | None  # By magician. None where no deductions are shown.


class Board(Struct, frozen=True):
    """The trays, the die and the stone."""

    magicians: dict[str, Magician]  # In the order of the tray.
    rows: dict[Seat, Row]
    level: Level
    pips: int | None
    stone: Stone | None
    fixing: bool  # The table is correcting hands and tokens.
    turns: bool  # False where just the trays are kept.
    asked: Seat | None = None  # Who is to answer a question or a guess.
    guessed: str | None = None  # The magician that they are asked about, in a guess.


def spot_of(seat: Seat, magician: str) -> str:
    """The spot of one marker."""
    return f"cell:{seat}:{magician}"


def _marker_at(game: Magicians, spot: str | None) -> tuple[Seat, str] | None:
    markers = ((seat, key) for seat in game.playing for key in game.header.magicians)
    return next((marker for marker in markers if spot_of(*marker) == spot), None)


def _board(position: Position[Magicians], game: Magicians, trays: Trays, level: Level) -> Board:
    known = contents_of(position).magicians
    rows = {seat: Row(one.hand, one.tokens, one.out, trays.get(seat)) for seat, one in game.players.items()}
    magicians = {key: known.get(key, Magician()) for key in game.header.magicians}
    fixing = isinstance(position.draft, Fixing)
    return Board(magicians, rows, level, game.pips, game.stone, fixing, game.header.has_turns)


def board(position: Position[Magicians], prompt: Prompt) -> Board:
    game, level = position.game, helper.resting_level(position)
    trays: Trays = {} if level is Level.MARKS else game.trays()
    if level is Level.MARKERS:  # The odds themselves are more help than the table has asked for.
        trays = {seat: dict.fromkeys(tray, 1.0) for seat, tray in trays.items()}
    draft, shown = position.draft, _board(position, game, trays, level)
    if isinstance(draft, Asking | Hearing | Guessing) and prompt.yes and f"row:{prompt.who}" in prompt.lit:
        return replace(shown, asked=prompt.who, guessed=draft.magician if isinstance(draft, Guessing) else None)
    return shown


def _secrets_of(position: Position[Magicians], notes: SeatNotes) -> Secrets:
    return Secrets(position, notes.ids, notes.notes, notes.seat)


def secrets(position: Position[Magicians], notes: SeatNotes, held: str | None) -> Peek:
    return _secrets_of(position, notes).peek(_marker_at(position.game, held))


def note(position: Position[Magicians], notes: SeatNotes, spot: str) -> tuple[NoteKey, Any] | None:
    marker, own = _marker_at(position.game, spot), _secrets_of(position, notes)
    return own.touched(*marker) if marker else own.guarded(spot)


def explain(position: Position[Magicians], spot: str) -> Explanation | None:
    marker = _marker_at(position.game, spot)
    if marker is None or marker[0] not in position.game.trays():
        return None
    why = helper.why(position, *marker)
    return Explanation(why.text, tuple(map(LineView.of, why.lines)))


def replay(position: Position[Magicians], step: int, notes: SeatNotes | None) -> ReplayStep:
    """Rolls and stones change no tray, so they are no steps."""
    counts = [0, *(count for count, event in enumerate(position.events, 1) if not isinstance(event, Roll | Land))]
    count = counts[min(max(step, 0), len(counts) - 1)]
    game = position.games[count]
    trays = game.trays() | (game.trays(notes.seat, _secrets_of(position, notes).took) if notes else {})
    text = wording.told(position, count - 1) if count else _("The game begins.")
    return ReplayStep(len(counts) - 1, text, _board(position, game, trays, Level.ODDS))


VIEWS = GameViews(board, wording.badge, secrets, note, explain, replay, moments, STORY)
