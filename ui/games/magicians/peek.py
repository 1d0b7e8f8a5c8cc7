"""A peek: one player's own tray on the shared screen, while the others look away."""

import math
from collections.abc import Mapping
from enum import Enum, auto
from functools import partial

from companion.core.seats import Seat
from companion.games.magicians.views.board import Board, spot_of
from companion.games.magicians.views.helper import FORGET, Peek
from companion.host.commands import Note
from companion.words import _
from ui.games.magicians.guard import GuardPad
from ui.games.magicians.trays import Trays
from ui.screens.dialogs import Confirm
from ui.screens.game import GameScreen
from ui.screens.private import PrivateScreen
from ui.toolkit.buttons import bar, button, labelled, question
from ui.toolkit.page import Action, Drag, Page, Rect
from ui.toolkit.theme import AMBER, INK, MUTED, YES

LOOK_AWAY = 1.5  # Seconds between the announcement and the tray.
QUIET = 8  # Seconds without a touch before it closes: time to read the longest advice.
_COUNTDOWN = 3  # The last seconds are shown.


class _Step(Enum):
    ANNOUNCED = auto()
    LOCKED = auto()
    OPEN = auto()
    GUARDING = auto()  # The player chooses their three pictures.


class PeekScreen(PrivateScreen):
    """Announces a peek, asks for its guard, and then stays open for any number of touches."""

    theme = None

    def __init__(self, game: GameScreen[Board], seat: Seat, portraits: Mapping[str, object]) -> None:
        super().__init__(game.nav)
        self._game, self._client, self._seat, self._portraits = game, game.client, seat, portraits
        self._last: tuple[Seat, str] | None = None  # The cell that was touched last.
        self._holding = self._mistaken = False
        self._pad, self._left = GuardPad(self._try_guard, shown=False), QUIET
        self._go(_Step.LOCKED if self._peek.guard else _Step.ANNOUNCED)
        game.context.voice.chime("peek")
        game.context.voice.say(f"{self._announcement}. {_('Everyone else: look away!')}")

    @property
    def _peek(self) -> Peek:
        peek: Peek = self._client.viewer.seat(self._seat, held=self._last and spot_of(*self._last)).secrets
        return peek

    @property
    def _announcement(self) -> str:
        return _("{name} is peeking", name=self._client.view.players[self._seat].name)

    @property
    def _may_peek(self) -> bool:
        view = self._client.view
        playing = self._seat in view.players and not view.players[self._seat].out and view.winner is None
        return playing and not self._client.has_phone(self._seat)

    def _go(self, step: _Step) -> None:
        self._step, self._touched_at = step, self.nav.clock()
        self.nav.redraw()

    def tick(self) -> None:
        quiet = self.nav.clock() - self._touched_at
        if not self._may_peek or quiet >= QUIET:
            self.nav.back()
        elif self._step is _Step.ANNOUNCED and quiet >= LOOK_AWAY:
            self._go(_Step.OPEN)
        elif self._left != (left := min(math.ceil(QUIET - quiet), _COUNTDOWN + 1)):
            self._left = left
            self.nav.redraw()

    def draw(self, page: Page) -> None:
        page.secret = True
        if not self._may_peek:
            return
        top, middle, bottom = self._game.layout(page)
        self._draw_banner(page, top)
        if self._step is _Step.OPEN:
            peek = self._peek
            self._draw_trays(page, middle, peek)
            self._draw_own(page, bar(page, bottom), peek)
        elif self._step is _Step.ANNOUNCED:
            self._draw_announcement(page, middle)
            bar(page, bottom, _("Everyone else: look away!"))
        else:
            self._pad.draw(page, middle.inset(0, 4))
            self._draw_guard_bar(page, bottom)
        self._take_buttons(page)

    def _take_buttons(self, page: Page) -> None:
        """The real buttons close the peek. A Yes or a No also answers the question, if one is open."""
        for key in ("undo", "yes", "no", *(self._game.button_keys if self._game.asks else ())):
            if key not in page.targets:
                answer = self._game.act(key) if self._game.asks and key != "undo" else None
                page.target(None, key, partial(self._close, answer))

    def _close(self, then: Action | None = None) -> None:
        self.nav.back()
        if then is not None:
            then()

    def _draw_banner(self, page: Page, rect: Rect) -> None:
        done, rect = rect.cut_right(150)
        label = _("Done") if self._left > _COUNTDOWN else f"{_('Done')} {self._left}"
        button(page, done, "done", label, "yes", self._close, colour=YES, size=22)
        if self._step is _Step.OPEN:
            cell, rect = rect.cut_right(150)
            guarded = bool(self._peek.guard)
            button(page, cell, "guard", _("No guard") if guarded else _("Guard"), "lock", self._guard, lit=guarded)
        page.panel(rect.inset(3), AMBER, 23)
        labelled(page, rect.inset(14, 7), self._announcement, "eye", INK, 26, centred=True)

    def _draw_announcement(self, page: Page, rect: Rect) -> None:
        director, players = self._game.director, self._client.view.players
        others = [seat for seat in players if seat != self._seat]
        me, rest = rect.inset(30, 20).cut_left(260, 20)
        page.image(me.centred(230), director.character(self._seat, "calm"))
        columns = min(len(others), 3)
        for seat, cell in zip(others, rest.grid(columns, math.ceil(len(others) / columns)), strict=False):
            page.image(cell.centred(min(cell.w, cell.h, 170)), director.character(seat, "blind"))

    def _draw_trays(self, page: Page, rect: Rect, peek: Peek) -> None:
        trays = Trays(rect, self._game.board, self._client.view.players)
        trays.draw_portraits(page, self._portraits)
        labelled(page, trays.corner.centred(160, 44), _("Everyone else: look away!"), "eye-shut", MUTED, 15)
        for seat in trays.rows:
            trays.draw_head(page, seat, seat == self._seat)
            if seat in peek.trays:
                trays.draw_markers(page, seat, peek.trays[seat], peek.level)
                trays.draw_taken(page, seat, peek.taken.get(seat, ()))
                for key, cell in trays.cells(seat).items():
                    if key in peek.impossible.get(seat, ()):
                        page.image(cell.centred(34), "warning")
                    page.target(cell, spot_of(seat, key), partial(self._touch, seat, key))
        if self._last is not None and self._last[0] != self._seat and self._last[0] in peek.trays:
            trays.draw_choice(page, *self._last)

    def _touch(self, seat: Seat, magician: str) -> None:
        self._last = seat, magician
        self._note(spot_of(seat, magician))

    def _note(self, spot: str) -> bool:
        self._touched_at = self.nav.clock()
        return self._client.send(Note(spot, seat=self._seat, prompt=self._client.view.prompt.id))

    def _draw_own(self, page: Page, rect: Rect, peek: Peek) -> None:
        """One's own magician, and the true answer, show only beside a finger that holds the card."""
        view = self._client.view
        cell, rect = rect.cut_left(176, 4)
        back = f"back:{self._seat}:{view.players[self._seat].colour}"
        if peek.own is None:
            labelled(page, cell.inset(8), _("My magician"), "card:unknown", MUTED, 17)
        else:
            button(page, cell, "own", _("Hold to see yours"), back, lambda: None, lit=self._holding, size=17)
            page.target(cell, "own", None, partial(self._hold, cell))
        if not self._holding or peek.own is None:
            text = view.prompt.text if self._game.asks else _("{name}’s own tray", name=view.players[self._seat].name)
            question(page, rect, text, " ".join(peek.lines), AMBER)
            return
        side, rect = rect.cut_left(90)
        page.image(side.inset(2), self._portraits[peek.own])
        if peek.answer is not None:
            side, rect = rect.cut_right(90)
            page.image(side.inset(4), "prop:right" if peek.answer else "prop:wrong")
        question(page, rect, peek.text)

    def _hold(self, rect: Rect, drag: Drag) -> bool:
        self._touched_at = self.nav.clock()
        if self._holding != (holding := not drag.done and rect.holds(drag.point)):
            self._holding = holding
            self.nav.redraw()
        return True

    # The guard.

    def _guard(self) -> None:
        if guard := self._peek.guard:
            self._note(guard)
        else:
            self._pad = GuardPad(partial(self._go, _Step.GUARDING), shown=True)
            self._go(_Step.GUARDING)

    def _keep_guard(self, spot: str) -> None:
        self._note(spot)
        self._go(_Step.OPEN)

    def _try_guard(self) -> None:
        spot = self._pad.spot
        self._go(_Step.OPEN if spot == self._peek.guard else _Step.LOCKED)
        self._mistaken = spot is not None and self._step is _Step.LOCKED
        if self._mistaken:
            self._pad.picked = []
            self._game.context.voice.chime("refusal")

    def _draw_guard_bar(self, page: Page, rect: Rect) -> None:
        if self._step is _Step.GUARDING:
            spot = self._pad.spot
            keep = (_("Keep"), "lock", partial(self._keep_guard, spot) if spot else None)
            back = (_("Back"), "back", partial(self._go, _Step.OPEN))
            bar(page, rect, _("Choose three pictures"), _("They open your peek in this game."), yes=keep, no=back)
            return
        cell, rect = bar(page, rect).cut_left(150)
        button(page, cell, "forgot", _("I forgot"), "unsure", self._forgot)
        text = _("Not those. Try again") if self._mistaken else _("Touch your three pictures")
        question(page, rect, text, _("Everyone else: look away!"), AMBER)

    def _forgot(self) -> None:
        def erase() -> None:
            while self._note(FORGET):
                pass

        name = self._client.view.players[self._seat].name
        more = _("All of {name}’s own notes are erased with it, so that nobody else can read them.", name=name)
        self.nav.replace(Confirm(self.nav, _("Take {name}’s guard away?", name=name), erase, "lock", more))
