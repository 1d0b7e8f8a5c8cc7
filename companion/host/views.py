"""Views: all that a screen may show of a game, as plain values in one language."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec import Struct

from companion.core.moments import Moment
from companion.core.prompt import Choice, Options, Position, Prompt
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.core.table import Point, ZoneRect
from companion.core.views import LineView
from companion.host.authority import Rights


class ChoiceView(Struct, frozen=True):
    """A button of the prompt."""

    key: str
    label: str
    picture: Any  # An icon's name, or a value of the game's own, such as a card.
    short: str


class PromptView(Struct, frozen=True):
    """What the table is asked, without what the answers do. `Prompt` says where each part is shown."""

    id: int  # For the command that answers it.
    who: Seat | None
    text: str
    why: str
    picture: Any
    yes: ChoiceView | None
    no: ChoiceView | None
    choices: tuple[ChoiceView, ...]
    sheet: tuple[ChoiceView, ...]
    lines: tuple[LineView, ...]
    menu: tuple[ChoiceView, ...]
    keys: tuple[str, ...]  # All that answer it, the spots of the board too.
    typed: dict[str, str]  # The keys that take text, each with its question.
    lit: tuple[str, ...]

    @classmethod
    def of(cls, prompt: Prompt, id: int) -> Self:
        moves = prompt.moves
        return cls(
            id=id,
            who=prompt.who,
            text=prompt.text,
            why=prompt.why,
            picture=prompt.picture,
            yes=_choice(prompt.yes) if prompt.yes else None,
            no=_choice(prompt.no) if prompt.no else None,
            choices=_choices(prompt.choices),
            sheet=_choices(prompt.sheet),
            lines=tuple(map(LineView.of, prompt.lines)),
            menu=_choices(prompt.menu),
            keys=tuple(moves),
            typed={key: move.typed for key, move in moves.items() if move.typed},
            lit=tuple(sorted(prompt.lit)),
        )


class PlanZone(Struct, frozen=True):
    """A zone on the plan of the table."""

    rect: ZoneRect
    picture: str  # The icon of what lies there, or the badge of the player whose cards do.


class Plan(Struct, frozen=True):
    """Where on the table a thing lies. It is drawn, since the camera's own picture may hold secrets."""

    zones: tuple[PlanZone, ...]
    outline: tuple[Point, ...]


class SubjectView(Struct, frozen=True):
    """The thing on the table that the prompt or the remark is about. It has a crop, a plan or both."""

    crop: bytes | None  # A JPEG. It is never stored or logged.
    plan: Plan | None
    asked: bool  # The prompt is about it, and not only the remark.


class PlayerView(Struct, frozen=True):
    """A player, as all know them."""

    name: str
    colour: str
    badge: str
    out: bool


class TableView(Struct, frozen=True):
    """What everyone may see. It is made without the private notes."""

    game: str
    language: str
    players: dict[Seat, PlayerView]  # In playing order.
    boxes: tuple[str, ...]
    demo: bool  # One of the boxes is a demo box.
    turn: Seat | None
    winner: Seat | None
    board: Any  # The game's own.
    prompt: PromptView
    refusal: str  # Why the last input was refused, if it was.
    waiting: str  # What the camera has seen that waits for the prompt, or differs from the screen.
    subject: SubjectView | None
    news: str
    moments: tuple[Moment, ...]  # Of the last act, unless Undo has gone back to it.
    rules: tuple[str, ...]  # The pages of the guide that fit this moment, the best first.
    options: Options
    drafting: bool  # An entry has been begun.
    can_undo: bool
    can_redo: bool


class SeatView(Struct, frozen=True):
    """What one seat may see: the table, and its own secrets."""

    seat: Seat
    table: TableView
    secrets: Any  # The game's own, or None in a game that has none.
    rights: Rights  # Of its phone.


def players_of(ruleset: Ruleset, position: Position[Any]) -> dict[Seat, PlayerView]:
    game, header = position.game, position.game.header
    return {
        seat: PlayerView(header.name(seat), header.colour(seat), ruleset.views.badge(header, seat), game.is_out(seat))
        for seat in header.players
    }


def _choice(choice: Choice) -> ChoiceView:
    return ChoiceView(choice.key, choice.label, choice.picture, choice.short)


def _choices(choices: Iterable[Choice]) -> tuple[ChoiceView, ...]:
    return tuple(map(_choice, choices))
