"""A reconciler is a pure function from a game so far and its inbox to what should be entered, asked or said."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.core.box import Box
from companion.core.card_print import Printing
from companion.core.inbox import Inbox, Observation
from companion.core.prompt import Move, Position, Prompt


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a reconciler makes of the inbox. After a move it is asked again, so a move is one human act."""

    inbox: Inbox  # As it is once the move is made.
    move: Move | None = None
    cause: Observation | None = None  # What the move comes from.
    question: Prompt | None = None  # It takes the place of the game's own prompt.
    inboxes: Mapping[str, Inbox] = field(default_factory=dict)  # What answers to the question make of the inbox.
    at_rest: bool = False  # It is first said once the table rests, since it may be about half a move.
    notice: str = ""  # What waits for the prompt, or differs and needs no answer.
    doubting: bool = False  # The game's own prompt asks about something that was seen.
    about: Observation | None = None  # What is asked or said about, if that is not the inbox's `asking`.
    without: Move | None = None  # What takes that out of the game, should it be no card.
    reminding: bool = False  # The notice tells of no difference, but of something that a player may do.


Reconciler = Callable[[Position[Any], Inbox], Verdict]


@dataclass(frozen=True, slots=True)
class ReferenceFaces:
    """All that the card reader should know."""

    demos: tuple[Box, ...] = ()
    pictures: tuple[tuple[str, str, bytes], ...] = ()  # Box, label and stored picture.
    secret: frozenset[str] = frozenset()  # The labels of faces that must go no further than the reader.
    printing: Printing | None = None  # How to read a card that is none of these.
    figures: tuple[tuple[str, bytes], ...] = ()  # Each box with its stored photo of its figure.
