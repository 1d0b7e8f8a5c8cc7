"""What the trays show, to the table and to one player alone, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec import Struct

from companion.core.notes import GUARD, ON_EVENT, START, NoteKey, Notes, guard_of
from companion.core.prompt import Line, Position
from companion.core.seats import Seat
from companion.games.magicians.prompts import corrections, wording
from companion.games.magicians.prompts.drafts import Asking, Hearing
from companion.games.magicians.rules.box import Question
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.games.magicians.rules.proofs import proof_against
from companion.games.magicians.rules.trays import ALL, Clue, ClueKind
from companion.games.magicians.views import advice
from companion.words import N_, _, capital

Trays = Mapping[Seat, Mapping[str, float]]
OWN, MARKS = "own", "marks"  # Kinds of note: one's own board card, and the magicians that one has crossed out.
FORGET = "forget"  # The spot that erases a seat's notes, one for each touch.


class Level(StrEnum):
    """How much help a player gets, the least first."""

    MARKS = "marks"
    MARKERS = "markers"
    ODDS = "odds"
    ADVICE = "advice"


LEVELS = {
    Level.MARKS: (N_("Own marks"), "pencil"),
    Level.MARKERS: (N_("Markers"), "marker"),
    Level.ODDS: (N_("Odds"), "odds"),
    Level.ADVICE: (N_("Advice"), "bulb"),
}
RESTING = {
    Level.MARKS: (N_("No markers"), "place:eye-shut"),
    Level.MARKERS: (N_("Markers"), "level:markers"),
    Level.ODDS: (N_("Odds"), "level:odds"),
}


def level_of(position: Position[Magicians], seat: Seat) -> Level:
    return next((level for level in Level if level == position.options.levels.get(seat)), Level.MARKERS)


def resting_level(position: Position[Magicians]) -> Level:
    """MARKS means that the resting screen shows no deductions."""
    level = next((level for level in Level if level == position.options.resting), Level.MARKERS)
    return Level.ODDS if level is Level.ADVICE else level


@dataclass(frozen=True, slots=True)
class Why:
    """Why a marker is in or out, with the events that show it."""

    text: str
    lines: Sequence[Line]


def why(position: Position[Magicians], seat: Seat, magician: str) -> Why:
    """The public events that rule a magician out or in, or else those that it has survived."""
    game = position.game
    tray, card = game.players[seat].tray, game.mask([magician])
    odds = game.trays()[seat]
    if magician not in odds:
        text, clues = N_("If all answers were right, {name} does not have {magician}"), proof_against(tray, card)
    elif len(odds) == 1:
        text, clues = N_("If all answers were right, {name} has {magician}"), proof_against(tray, ALL ^ card)
    else:
        text = N_("{name} may have {magician}: nothing rules it out")
        clues = [clue for clue in tray.clues if clue.at >= tray.laid_at and clue.kind is not ClueKind.TAKEN]
    text = _(text, name=game.name(seat), magician=wording.magician_name(position, magician))
    return Why(capital(text), [_cited(position, seat, clue) for clue in clues])


def _cited(position: Position[Magicians], seat: Seat, clue: Clue) -> Line:
    if clue.kind is ClueKind.LAID:
        return Line(clue.at, seat, _("{name} lays a new one.", name=position.game.name(seat)))
    return corrections.line(position, clue.at)


class Peek(Struct, frozen=True):
    """The secrets of one seat's view: its own trays, notes and advice."""

    seat: Seat
    level: Level
    trays: Trays  # At the level of own marks, what the player has not crossed out.
    own: str | None
    taken: Mapping[Seat, Sequence[str]]
    impossible: Mapping[Seat, Sequence[str]]  # Noted as taken, which they cannot have been.
    answer: bool | None  # The true answer to the question that this player is being asked.
    text: str
    lines: Sequence[str]  # The advice, or else what the last touch did, or else what a touch can do.
    advice: Sequence[str]
    guard: str  # The spot of the pictures that open this peek at the kiosk, if any.
    public: Trays  # What everyone could have deduced.


@dataclass(frozen=True)
class Secrets:
    """One player's private notes, beside the game."""

    position: Position[Magicians]
    ids: Sequence[int]
    notes: Notes
    seat: Seat

    @property
    def took(self) -> dict[int, Any]:
        """The noted cards, by the position of their take."""
        notes = ((take.at, self.notes.get(self._on_take(seat, take))) for seat, take in self._takes())
        return {at: card for at, card in notes if card is not None}

    def peek(self, over: tuple[Seat, str] | None = None) -> Peek:
        """`over` is the cell that was touched last."""
        game, level, took = self.position.game, level_of(self.position, self.seat), self.took
        private, aside = game.trays(self.seat, took), game.set_aside(took)
        public = game.trays()
        trays: Trays = public | private
        if level is Level.MARKS:
            trays = {
                seat: {key: 1.0 for key in game.header.magicians if key not in self._marks(seat)} for seat in trays
            }
        taken: dict[Seat, list[str]] = {}
        impossible: dict[Seat, list[str]] = {}
        for seat, take in self._takes():
            if took.get(take.at) in game.header.magicians:
                (impossible if take.at in aside else taken).setdefault(seat, []).append(took[take.at])
        own, answer = self.notes.get(self._own_note()), None
        own = own if own in game.header.magicians else None
        text = _("{name}’s own tray", name=game.name(self.seat))
        if own is not None:
            text = _("You have {magician}", magician=wording.magician_name(self.position, own))
            if (question := self._question()) is not None:
                answer = own in question.yes_for
                text = _("Your answer is Yes") if answer else _("Your answer is No")
        advised = advice.advise(self.position, self.seat, private) if level is Level.ADVICE else []
        if aside and level is not Level.MARKS:
            advised.append(_("A card that you noted cannot be right. Touch it to take it back."))
        if own is not None and self._on_blue() is None and own not in public.get(self.seat, (own,)):
            advised.append(_("The magician that you noted as yours does not fit your answers. Look at your card."))
        lines = (over and self._about(*over, trays, level)) or advised or [self._hint(level, own)]
        guard = str(self.notes.get(self._guard, ""))
        return Peek(self.seat, level, trays, own, taken, impossible, answer, text, lines, advised, guard, public)

    def guarded(self, spot: str) -> tuple[NoteKey, Any] | None:
        """The note that sets the guard or, set again, lifts it. Forgotten, it goes only after all that it guards."""
        if spot == FORGET:
            return next(((about, None) for about in sorted(self.notes, key=self._guard.__eq__)), None)
        if spot.partition(":")[0] == GUARD:
            return self._guard, None if self.notes.get(self._guard) == spot else spot
        return None

    @property
    def _guard(self) -> NoteKey:
        return guard_of(self.seat)

    def _question(self) -> Question | None:
        """What this player may be being asked about the card that lies on the board now."""
        draft = self.position.draft
        if isinstance(draft, Hearing):
            return None if draft.earlier else draft.question
        asked = isinstance(draft, Asking) and self.seat != self.position.game.turn and not draft.question.take
        return draft.question if asked and isinstance(draft, Asking) else None

    def _about(self, target: Seat, magician: str, trays: Trays, level: Level) -> list[str]:
        """What has been noted on a cell, or else why it is empty. Nothing tells one's own magician."""
        position, note = self.position, self.touched(target, magician)
        noted = note is not None and note[1] is None
        if target == self.seat and note is None:
            return [_("That one was won in everyone’s sight.")]
        if target == self.seat:
            return [_("Noted. Hold the card to see it.") if noted else _("Your note is taken back.")]
        if level is Level.MARKS or (magician in trays.get(target, (magician,)) and not noted):
            return []
        if noted:
            return [_("You took this card. Touch it again to take that back.")]
        if magician in position.game.trays()[target]:
            return [_("The cards that you took rule this one out.")]
        return [line.text for line in why(position, target, magician).lines]

    def touched(self, target: Seat, magician: str) -> tuple[NoteKey, Any] | None:
        """The note that a touch on a cell sets, or removes with None."""
        if target == self.seat:
            return self._touched_own(magician)
        if level_of(self.position, self.seat) is Level.MARKS:
            marks = self._marks(target)
            marks = [key for key in marks if key != magician] if magician in marks else [*marks, magician]
            return self._on_board_card(MARKS, target), marks or None
        takes = [self._on_take(target, take) for seat, take in reversed(self._takes()) if seat == target]
        if noted := [about for about in takes if self.notes.get(about) == magician]:
            return noted[0], None
        blank = [about for about in takes if about not in self.notes]
        # The latest take, unless the card can only have been an earlier one.
        return min(((about, magician) for about in blank), key=self._set_aside_with, default=None)

    def _touched_own(self, magician: str) -> tuple[NoteKey, Any] | None:
        game, latest, blue = self.position.game, self._own_note(), self._on_blue()
        if self.notes.get(latest) == magician and blue in (None, latest):
            return latest, None
        if game.mask([magician]) & game.players[self.seat].tray.shown and magician not in game.trays().get(
            self.seat, ()
        ):
            return None
        laid = self._on_board_card(OWN, self.seat)
        return blue or max(latest, laid, key=self._position_of), magician

    def _own_note(self) -> NoteKey:
        """The latest since the card was laid, or since the blue stone of its swap: players lay first, then say Yes."""
        since = self._landed_on_blue(self.position.game.players[self.seat].tray.laid_at)
        notes = [about for about in self.notes if about.owner == self.seat and about.kind == OWN]
        current = [about for about in notes if self._position_of(about) >= since]
        return max(current, key=self._position_of, default=self._on_board_card(OWN, self.seat))

    def _on_blue(self) -> NoteKey | None:
        """Where a note of one's own card goes while a swap may be under way."""
        if self.position.game.turn != self.seat or self.position.game.step is not TurnStep.BLUE:
            return None
        return NoteKey(self.seat, OWN, self.ids[self._landed_on_blue(len(self.ids))], self.seat)

    def _landed_on_blue(self, at: int) -> int:
        """Back from that position to the landing, if it is on blue."""
        while at > 0 and self.position.games[at].step is TurnStep.BLUE:
            at -= 1
        return at

    def _position_of(self, about: NoteKey) -> int:
        """Of its event: -1 for the start, and less for one that has been undone."""
        return self.ids.index(about.event) if about.event in self.ids else -1 if about.event == START else -2

    def _set_aside_with(self, note: tuple[NoteKey, str]) -> int:
        tried = Secrets(self.position, self.ids, {**self.notes, note[0]: note[1]}, self.seat)
        return len(self.position.game.set_aside(tried.took))

    def _hint(self, level: Level, own: str | None) -> str:
        game, took = self.position.game, self.took
        if level is Level.MARKS:
            return _("Touch a marker to take it away, or to put it back.")
        blank = [seat for seat, take in self._takes() if take.at not in took and not game.is_out(seat)]
        if blank:
            return _("If you like, touch the last card that you took from {name}.", name=game.name(blank[0]))
        return _("If all answers were right.") if own else _("If you like, touch your own magician in your row.")

    def _takes(self) -> list[tuple[Seat, Clue]]:
        players = self.position.game.players
        return [
            (seat, take) for seat, player in players.items() for take in player.tray.takes if take.taker == self.seat
        ]

    def _marks(self, target: Seat) -> list[Any]:
        marks = self.notes.get(self._on_board_card(MARKS, target))
        return marks if isinstance(marks, list) else []

    def _on_take(self, target: Seat, take: Clue) -> NoteKey:
        return NoteKey(self.seat, ON_EVENT, self.ids[take.at], target)

    def _on_board_card(self, kind: str, target: Seat) -> NoteKey:
        laid_at = self.position.game.players[target].tray.laid_at
        return NoteKey(self.seat, kind, START if laid_at < 0 else self.ids[laid_at], target)
