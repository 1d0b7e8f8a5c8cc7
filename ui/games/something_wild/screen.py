"""The screen of Something Wild."""

from typing import cast

from companion.core.prompt import Position
from companion.core.seats import Seat, colour_word
from companion.games.something_wild import using
from companion.games.something_wild.cards import DECK, NUMBERS, Colour
from companion.games.something_wild.drafts import Collecting, Moving, Swapping, Taking
from companion.games.something_wild.playing import figure_picture
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild, Step
from companion.words import N_, _, capital, ngettext
from ui.screens.game import GameScreen
from ui.screens.trouble import trouble_chip
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER, INK, MUTED, PANEL, RAISED, TEXT

STEPS = {
    "card": N_("Play"),
    "figure:0": N_("Figure"),
    "power": N_("Power"),
    "score": N_("Score"),
    "discard": N_("Discard"),
}
PILES = 184
HEAD = 138
CARD = 56


class SomethingWildScreen(GameScreen):
    @property
    def position(self) -> Position[SomethingWild]:
        return cast(Position[SomethingWild], self.host.position)

    def draw_status(self, page: Page, rect: Rect) -> None:
        if trouble_chip(page, rect.cut_left(190)[0], self.window) or self.host.game.winner:
            return
        now, rect = self._step(), rect.inset(4, 8)
        small = min((rect.w - 104) / 4, 44)
        for picture, word in STEPS.items():
            cell, rect = rect.cut_left(104 if picture == now else small)
            page.panel(cell.inset(2, 0), TEXT if picture == now else PANEL, 18)
            if picture == now:
                side, words = cell.inset(9, 4).cut_left(22, 2)
                page.image(side, picture if ":" in picture else f"ink:{picture}")
                page.text(words, _(word), 16, INK, bold=True)
            else:
                page.image(cell.centred(22), picture, faded=True)

    def _step(self) -> str:
        game, draft, prompt = self.position.game, self.position.draft, self.host.prompt
        if isinstance(draft, Taking):
            return "figure:0"
        if game.step is Step.PLAY:
            return "card"
        if isinstance(draft, Swapping | Moving) or getattr(draft, "power", None):
            return "power"
        if prompt.picture == "discard" or game.step is Step.DISCARDED:
            return "discard"
        offered = prompt.no is not None or isinstance(draft, Collecting)
        return "power" if using.that_move_cards(game) and not offered else "score"

    def draw_table(self, page: Page, rect: Rect) -> None:
        game, prompt = using.shown(self.position), self.host.prompt
        piles, rows = rect.cut_left(PILES)
        self._draw_piles(page, piles, game)
        if len(prompt.sheet) == len(DECK) and prompt.sheet[0].picture == DECK[0]:
            self._draw_deck(page, rows, game)
        elif self.covered:
            self.draw_sheet(page, rows, (118, 106))
        else:
            seats = game.header.players
            rows = rows.centred(rows.w, min(rows.h, len(seats) * 170))
            for seat, row in zip(seats, rows.grid(1, len(seats)), strict=True):
                self._draw_row(page, row, game, seat)

    def _draw_deck(self, page: Page, rect: Rect, game: SomethingWild) -> None:
        for cell, card, choice in zip(rect.grid(len(NUMBERS), len(Colour)), DECK, self.host.prompt.sheet, strict=True):
            page.image(cell.inset(3), card, faded=not game.is_free(card))
            page.target(cell, choice.key, self.act(choice.key))

    def _draw_piles(self, page: Page, rect: Rect, game: SomethingWild) -> None:
        count = len(game.piles)
        cells = rect.grid(1, count) if count <= 3 else rect.grid(2, (count + 1) // 2)
        for pile, cell in zip(game.piles, cells, strict=False):
            page.panel(cell.inset(3, 2))
            page.target(cell, f"pile:{pile}", None if self.covered else self.act(f"pile:{pile}"))
            if game.piles[pile] in game.usable:
                page.rim(cell.inset(3, 2), AMBER)
            inner = cell.inset(9, 7)
            if count == 1:
                self._draw_only_pile(page, inner, game, pile)
            elif count <= 3:
                self._draw_wide_pile(page, inner, game, pile)
            else:
                below, card = inner.cut_bottom(28, 2)
                self._draw_power(page, card, game, pile)
                self._draw_holder(page, below, game, pile)

    def _draw_only_pile(self, page: Page, rect: Rect, game: SomethingWild, pile: str) -> None:
        left = ngettext("{count} more in the pile", "{count} more in the pile", game.face_down(pile))
        line, rect = rect.cut_bottom(20)
        page.text(line, left, 14, MUTED)
        figure, rect = rect.cut_bottom(48, 2)
        holder, takes = figure.cut_left(62, 4)
        self._draw_holder(page, holder.centred(62, 34), game, pile)
        page.text(takes, self._takes(game, pile), 15, bold=True, align="left")
        words, card = rect.cut_bottom(58, 4)
        self._draw_power(page, card, game, pile)
        page.text(words, self._effect(game, pile), 17, bold=True)

    def _draw_wide_pile(self, page: Page, rect: Rect, game: SomethingWild, pile: str) -> None:
        card, side = rect.cut_left(66, 6)
        self._draw_power(page, card, game, pile)
        holder, words = side.centred(side.w, min(side.h, 120)).cut_bottom(30, 2)
        page.text(words, self._effect(game, pile), 15, bold=True, least=11)
        self._draw_holder(page, holder.centred(70, 30), game, pile)

    def _effect(self, game: SomethingWild, pile: str) -> str:
        power = game.piles[pile]
        if power is None:
            return _("Face down") if game.face_down(pile) else _("Empty")
        return game.powers[power].effect.spoken if game.rules.powers else _("Powers are off")

    def _takes(self, game: SomethingWild, pile: str) -> str:
        power = game.piles[pile]
        if power is None:
            return ""
        takers = [colour_word(game.powers[power].colour), *map(str, game.header.figure_numbers)]
        return capital(_("{cards} takes the figure", cards=" / ".join(takers)))

    def _draw_power(self, page: Page, rect: Rect, game: SomethingWild, pile: str) -> None:
        power = game.piles[pile]
        if power is None:
            card = rect.centred(min(rect.w, rect.h * 0.75), min(rect.h, rect.w * 1.4))
            page.panel(card, RAISED, 10)
            page.image(card.centred(card.w * 0.5), "power", faded=True)
        else:
            page.image(rect, game.powers[power], f"power:{power}")

    def _draw_holder(self, page: Page, rect: Rect, game: SomethingWild, pile: str) -> None:
        """The pile's figure, and beside it whoever holds it."""
        holder = game.figures[pile]
        if holder is None:
            page.image(rect, figure_picture(game, pile), f"figure:{pile}")
        else:
            figure, avatar = rect.grid(2)
            page.image(figure, figure_picture(game, pile))
            page.image(avatar, self.badge(holder), f"holder:{pile}:{holder}")

    def _draw_row(self, page: Page, rect: Rect, game: SomethingWild, seat: Seat) -> None:
        player, lit = game.players[seat], self.host.prompt.lit
        page.panel(rect.inset(3, 2))
        if seat == game.turn or f"row:{seat}" in lit:
            page.rim(rect.inset(3, 2), self.seat_paint(seat))
        head, cards = rect.cut_left(HEAD)
        touch = self.act(f"row:{seat}")
        picking_a_row = isinstance(self.position.draft, Moving) or f"row:{seat}" in lit
        page.target(rect if picking_a_row else head, f"row:{seat}", touch)
        top, collected = head.inset(10, 0).centred(HEAD - 18, 72).cut_top(30, 2)
        side, name = top.cut_left(30, 5)
        page.image(side, self.badge(seat), faded=player.out)
        page.text(name, game.name(seat), 18, bold=True, align="left", least=11)
        if player.out:
            page.text(collected, _("Out"), 16, MUTED, align="left")
            return
        self._draw_collected(page, collected, game, seat)
        held = [pile for pile, holder in game.figures.items() if holder == seat]
        figures, cards = cards.cut_right(50)
        spots = figures.inset(2, 8).grid(1 if len(held) < 3 else 2, min(max(len(held), 1), 2 + (len(held) > 4)))
        for pile, spot in zip(held, spots, strict=False):
            page.image(spot._replace(x=spot.x - 4), figure_picture(game, pile), f"figure:{pile}")
        self._draw_cards(page, cards, game, seat)

    def _draw_collected(self, page: Page, rect: Rect, game: SomethingWild, seat: Seat) -> None:
        powers, needed = game.players[seat].powers, game.rules.powers_to_win
        width = min(rect.w / needed, 34)
        for index, cell in enumerate(rect.cut_left(width * needed)[0].grid(needed)):
            card = cell.centred(width - 3, min(cell.h - 2, (width - 3) * 1.3))
            if index >= len(powers):
                page.panel(card, RAISED, 5)
                continue
            page.image(card, game.powers[powers[index]], f"power:{powers[index]}")
            if powers[index] in game.usable:
                page.rim(card.inset(-2), AMBER, 6, 2)

    def _draw_cards(self, page: Page, rect: Rect, game: SomethingWild, seat: Seat) -> None:
        table, lit, add = game.players[seat].table, self.host.prompt.lit, self.act(f"add:{seat}")
        slots = max(len(table) + (add is not None), TABLE_LIMIT + 1)
        width = min(rect.w / slots, max(CARD, rect.h * 0.62))
        cells = rect.cut_left(width * slots)[0].grid(slots)
        elsewhere = sum((game.players[one].table for one in game.header.players[: game.header.players.index(seat)]), ())
        for index, (card, cell) in enumerate(zip(table, cells, strict=False)):
            key, face = f"card:{seat}:{index}", self._face(cell)
            if key in lit:
                face = face._replace(y=face.y - 2)
                page.panel(face.inset(-3), TEXT, 10)
            page.image(face, card, f"card:{card}:{(*elsewhere, *table[:index]).count(card)}")
            page.target(cell, key, self.act(key))
        if add is not None:
            face = self._face(cells[len(table)])
            page.rim(face, MUTED, 8, 2)
            page.image(face.centred(24), "plus")
            page.target(cells[len(table)], f"add:{seat}", add)

    @staticmethod
    def _face(cell: Rect) -> Rect:
        height = min(cell.h - 18, (cell.w - 8) * 1.4)
        return cell.centred(min(cell.w - 8, height * 0.8), height)
