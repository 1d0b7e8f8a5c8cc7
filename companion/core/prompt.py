"""One prompt at a time: a plain value that says who is asked what, and what each possible answer does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from companion.core.box import Box
from companion.core.game import Event, Game
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.words import _

G = TypeVar("G", bound=Game, covariant=True)

Refereed = tuple[Game, Event, Game]  # A game, an event, and the game after it.

INSERT = "insert"  # The key of the menu's choice that adds a forgotten entry. The history offers it too.


class Draft(Struct, frozen=True, omit_defaults=True, tag_field="draft", tag=str.lower):
    """An entry that has been begun and is not an event yet. It is stored, so that the same prompt comes back.

    Its class's name, in lower case, is its stored tag.
    """


class Options(Struct, frozen=True, omit_defaults=True):
    """How much the kiosk helps. It may change in mid-game and is no part of the rules."""

    levels: dict[Seat, str] = {}
    resting: str | None = None  # What the resting screen shows, where the table has chosen.
    unexplained: tuple[str, ...] = ()  # In a guided game, the rules that will be shown when they first come up.
    members: dict[Seat, str] = {}  # The ids of the players who were known before this game, by name or by phone.


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a box learns from a move."""

    WHOLE_BOX: ClassVar[str] = "."  # The section of what is true of no one card: the contents themselves.

    box: str
    label: str
    section: str | None = None  # Where in the box's contents `meaning` goes.
    meaning: Any = None
    face: bool = False  # Whether the card that the camera saw last is this one.

    def meanings_in(self, contents: dict[str, Any]) -> dict[str, Any]:
        """The part of a box's contents that `meaning` goes into. It is added if it is missing."""
        meanings: dict[str, Any] = (
            contents if self.section == self.WHOLE_BOX else contents.setdefault(self.section or "", {})
        )
        return meanings


@dataclass(frozen=True, slots=True)
class Move:
    """What one answer does: it enters events, begins a draft, or both."""

    events: tuple[Event, ...] = ()
    draft: Draft | None = None
    keep: int | None = None  # `events` replace all from this position on. Events that are passed again keep their ids.
    lesson: Lesson | None = None
    typed: str = ""  # A question that the screen first asks, whose typed answer becomes the draft's `text`.
    by: Seat | None = None  # Whose move it is, where that is not for the prompt to say.
    refereed: Sequence[Refereed] = field(default=(), compare=False, repr=False)  # Spares refereeing `events` twice.


@dataclass(frozen=True, slots=True)
class Choice:
    """A button of a prompt, with the move that it makes."""

    key: str
    label: str
    move: Move
    picture: object = None  # An icon's name, or something of the game's own that its screen can draw.
    short: str = ""  # One word that will do beside the picture, on a crowded sheet.


@dataclass(frozen=True, slots=True)
class Line:
    """An event, told in words."""

    at: int
    who: Seat | None
    text: str
    move: Move | None = None  # Begins to correct it.

    @property
    def key(self) -> str:
        return f"entry:{self.at}"


@dataclass(frozen=True, slots=True)
class Prompt:
    """The one question that the table is asked now, with all its answers."""

    who: Seat | None
    text: str
    why: str = ""
    picture: object = None
    yes: Choice | None = None
    no: Choice | None = None
    choices: Sequence[Choice] = ()  # A few, beside the question.
    sheet: Sequence[Choice] = ()  # Many, laid over the table.
    lines: Sequence[Line] = ()  # Entries to read and pick from, laid over the table.
    menu: Sequence[Choice] = ()  # Corrections, in the game's menu.
    spots: Mapping[str, Move] = field(default_factory=dict)  # Things on the table that can be touched.
    lit: frozenset[str] = frozenset()  # The spots to draw the eye to.
    shown: Game | None = None  # To draw in the place of the game, where the question is about the table.

    @property
    def moves(self) -> dict[str, Move]:
        buttons = (self.yes, self.no, *self.choices, *self.sheet, *self.lines, *self.menu)
        return {**self.spots, **{button.key: button.move for button in buttons if button and button.move is not None}}


def yes(label: str, move: Move, picture: object = "yes") -> Choice:
    return Choice("yes", label, move, picture)


def no(label: str, move: Move, picture: object = "no") -> Choice:
    return Choice("no", label, move, picture)


def back(draft: Draft | None = None) -> Choice:
    """On the No button, where the prompt has no other use for it."""
    return no(_("Back"), begin(draft), "back")


def enter(*events: Event) -> Move:
    return Move(events)


def begin(draft: Draft | None) -> Move:
    return Move(draft=draft)


@dataclass(frozen=True)
class Position(Generic[G]):
    """All that a prompt may depend on. Private notes are not in it, so nothing public can."""

    games: Sequence[G]  # Before the first event, and after each.
    events: Sequence[Event]
    draft: Draft | None = None
    options: Options = field(default_factory=Options)
    boxes: Mapping[str, Box] = field(default_factory=dict)
    taught: frozenset[str] = frozenset()  # The labels that the game's boxes have a picture or a meaning of.
    pictured: Mapping[str, frozenset[str]] = field(default_factory=dict)  # Those with a picture, by box.
    camera: bool = False
    zones: frozenset[ZoneKind] = frozenset()  # What it has frames for.
    seen: bool = False  # The camera proposed the card at hand, which may be misread, and its picture can be learnt.
    seen_label: str | None = None  # What it surely is. The box may have its picture and lack its meaning.
    die_lifted: bool = False  # Since the card before the one at hand. It may have been rolled out of sight.
    fresh: Sequence[int] = ()  # Where the events lie that the last act entered anew. They are what has just happened.

    @property
    def game(self) -> G:
        return self.games[-1]

    @property
    def boxes_in_play(self) -> list[Box]:
        """Those that the game was begun with. For a record from elsewhere, all the owner's boxes of its game."""
        header = self.game.header
        named = [self.boxes[name] for name in dict.fromkeys(header.boxes) if name in self.boxes]
        return named or [box for box in self.boxes.values() if not box.demo and box.game in (header.game, None)]
