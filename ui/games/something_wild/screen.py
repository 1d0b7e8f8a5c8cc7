"""The screen of Something Wild."""

from functools import partial

from companion.art.palette import darker, paler
from companion.core.moments import Moment, MomentKind
from companion.core.seats import Seat, colour_word
from companion.games.something_wild.rules.cards import DECK, NUMBERS, Colour
from companion.games.something_wild.rules.game import TABLE_LIMIT
from companion.games.something_wild.views.board import Board, Phase, Pile
from companion.games.something_wild.views.moments import UNSEEN
from companion.host.views import SubjectView
from companion.words import N_, _, capital, ngettext
from ui.games.something_wild.photos import photos_of, power_picture
from ui.games.something_wild.pictures import photographed_size
from ui.games.something_wild.rule_scenes import WildGuide
from ui.games.something_wild.theme import TOY_BOX
from ui.screens.game import GameContext, GameScreen
from ui.screens.navigator import Navigator
from ui.screens.scenes.scene import TALL
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER, INK, MUTED, PANEL, RAISED, TEXT

PHASES = {
    Phase.PLAY: (N_("Play"), "card"),
    Phase.FIGURE: (N_("Figure"), "figure:0"),
    Phase.POWER: (N_("Power"), "power"),
    Phase.SCORE: (N_("Score"), "score"),
    Phase.DISCARD: (N_("Discard"), "discard"),
}
PILES = 184
HEAD = 138
CARD = 72
BANNER = 150  # Of a score's scene, over the powers that may be turned up next.
FLAT_TILE = 150, 80
TILE = 118, 106
WIDE_TILE = 170, 106  # On a sheet of several pages, whose tiles get no more room than they ask for.


class SomethingWildScreen(GameScreen[Board]):
    """The piles at the left, and a row of cards for each player."""

    theme = TOY_BOX

    def __init__(self, nav: Navigator, context: GameContext) -> None:
        super().__init__(nav, context)
        self._photos: dict[object, object] = {}
        self._box_changes: int | None = None  # When the photos were looked up.
        self._put_away: SubjectView | None = None

    def draw(self, page: Page) -> None:
        boxes = self.context.boxes
        if self._box_changes != (changes := boxes.changes):
            self._box_changes, self._photos = changes, photos_of(self.view, boxes)
        super().draw(page)

    def picture(self, picture: object) -> object:
        """The box's photo takes the place of a figure's icon, and of the drawing of a card or a power."""
        return tuple(map(self.picture, picture)) if isinstance(picture, tuple) else self._photos.get(picture, picture)

    @property
    def director(self) -> WildGuide:
        return WildGuide(self.view, self.picture)

    def scene_room(self, moment: Moment, rect: Rect) -> Rect | None:
        """A turn that has more to decide keeps its rows, and a score shares the table with the next powers."""
        view = self.view
        if view.drafting or view.prompt.lines:
            return None
        if view.prompt.sheet:
            return rect.cut_top(BANNER)[0] if view.prompt.who is None else None
        if view.prompt.who is None or view.winner or self.board.phase is Phase.PLAY:
            return super().scene_room(moment, rect)
        return rect.cut_left(PILES)[0] if moment.kind in (MomentKind.FIGURE, MomentKind.POWER) else None

    def draw_beside_scene(self, page: Page, rect: Rect, scene: Rect) -> None:
        if scene.w < rect.w:
            self._draw_rows(page, rect.cut_left(scene.w)[1])
        elif scene.h < rect.h:
            self.draw_sheet(page, rect.cut_top(scene.h)[1], FLAT_TILE)

    def draw_status(self, page: Page, rect: Rect) -> None:
        if self.draw_trouble(page, rect.cut_left(190)[0]) or self.view.winner:
            return
        now, rect = self.board.phase, rect.inset(4, 8)
        small = min((rect.w - 104) / 4, 44)
        for phase, (word, picture) in PHASES.items():
            cell, rect = rect.cut_left(104 if phase is now else small)
            page.panel(cell.inset(2, 0), TEXT if phase is now else PANEL, 18)
            if phase is now:
                side, words = cell.inset(9, 4).cut_left(22, 2)
                page.image(side, picture if ":" in picture else f"ink:{picture}")
                page.text(words, _(word), 16, INK, bold=True)
            else:
                page.image(cell.centred(22), picture, faded=True)

    def draw_table(self, page: Page, rect: Rect) -> None:
        prompt = self.view.prompt
        piles, rows = rect.cut_left(PILES)
        if self.board.put_back is not None:
            page.panel(piles.inset(3, 2))
            self.director.figure(self.board.put_back, TALL).draw(page, piles.inset(3, 4), self.client.shown_at)
        elif self.asks_about_it:
            self.draw_subject(page, piles)
        elif self.view.subject not in (None, self._put_away) and not (self.view.drafting or self.covered):
            self._draw_remarked(page, piles)
        else:
            self._draw_piles(page, piles)
        if len(prompt.sheet) == len(DECK) and prompt.sheet[0].picture == DECK[0]:
            self._draw_deck(page, rows)
        elif self.covered:
            paged = len(prompt.sheet) > (rows.w // TILE[0]) * (rows.h // TILE[1])
            self.draw_sheet(page, rows, WIDE_TILE if paged else TILE)
        else:
            self._draw_rows(page, rows)

    def _draw_remarked(self, page: Page, rect: Rect) -> None:
        """The game goes on under a remark, so a touch brings the piles back."""
        self.draw_subject(page, rect)
        page.panel(corner := rect.inset(8).cut_top(30)[0].cut_right(30)[0], PANEL, 15)
        page.image(corner.inset(2), "close")
        page.target(rect, "subject", partial(setattr, self, "_put_away", self.view.subject))

    def _draw_rows(self, page: Page, rect: Rect) -> None:
        seats = self.view.players
        rect = rect.centred(rect.w, min(rect.h, len(seats) * 170))
        for seat, row in zip(seats, rect.grid(1, len(seats)), strict=True):
            self._draw_row(page, row, seat)

    def _draw_deck(self, page: Page, rect: Rect) -> None:
        page.panel(rect.inset(3, 1))
        names, rect = rect.inset(4, 2).cut_left(88)
        for cell, colour in zip(names.grid(1, len(Colour)), Colour, strict=True):
            word, shape = cell.inset(4, 5).cut_bottom(24)
            page.image(shape, f"shape:{colour}")
            page.text(word, capital(colour_word(colour)), 19, bold=True)
        for cell, card, choice in zip(rect.grid(len(NUMBERS), len(Colour)), DECK, self.view.prompt.sheet, strict=True):
            page.image(cell.inset(3), card, faded=card in self.board.used_up)
            page.target(cell, choice.key, self.act(choice.key))

    def _draw_piles(self, page: Page, rect: Rect) -> None:
        count = len(self.board.piles)
        cells = rect.grid(1, count) if count <= 3 else rect.grid(2, (count + 1) // 2)
        for pile, cell in zip(self.board.piles, cells, strict=False):
            page.panel(cell.inset(3, 2))
            page.target(cell, f"pile:{pile.id}", None if self.covered else self.act(f"pile:{pile.id}"))
            if pile.top and pile.top.usable:
                page.rim(cell.inset(3, 2), AMBER)
            inner = cell.inset(9, 7)
            if count == 1:
                self._draw_only_pile(page, inner, pile)
            elif count <= 3:
                self._draw_wide_pile(page, inner, pile)
            else:
                below, card = inner.cut_bottom(28, 2)
                self._draw_power(page, card, pile)
                self._draw_holder(page, below, pile)

    def _draw_only_pile(self, page: Page, rect: Rect, pile: Pile) -> None:
        left = ngettext("{count} more in the pile", "{count} more in the pile", pile.face_down)
        line, rect = rect.cut_bottom(20)
        page.text(line, left, 14, MUTED)
        figure, rect = rect.cut_bottom(48, 2)
        holder, takes = figure.cut_left(62, 4)
        self._draw_holder(page, holder.centred(62, 34), pile)
        page.text(takes, pile.takes, 15, bold=True, align="left", least=11)
        words, card = rect.cut_bottom(58, 4)
        self._draw_power(page, card, pile)
        page.text(words, pile.effect, 17, bold=True)

    def _draw_wide_pile(self, page: Page, rect: Rect, pile: Pile) -> None:
        card, side = rect.cut_left(66, 6)
        self._draw_power(page, card, pile)
        holder, words = side.centred(side.w, min(side.h, 120)).cut_bottom(30, 2)
        page.text(words, pile.effect, 15, bold=True, least=11)
        self._draw_holder(page, holder.centred(70, 30), pile)

    def _draw_power(self, page: Page, rect: Rect, pile: Pile) -> None:
        power = pile.top
        if power is None:
            card = rect.centred(min(rect.w, rect.h * 0.75), min(rect.h, rect.w * 1.4))
            page.panel(card, RAISED, 10)
            page.image(card.centred(card.w * 0.5), "power", faded=True)
        else:
            page.image(rect, power_picture(self._photos, power), f"power:{power.id}")

    def _draw_holder(self, page: Page, rect: Rect, pile: Pile) -> None:
        """The pile's figure, and beside it whoever holds it."""
        holder = pile.holder
        if holder is None:
            page.image(rect, self.picture(pile.figure), f"figure:{pile.id}")
        else:
            figure, avatar = rect.grid(2)
            page.image(figure, self.picture(pile.figure))
            page.image(avatar, self.badge(holder), f"holder:{pile.id}:{holder}")

    def _draw_row(self, page: Page, rect: Rect, seat: Seat) -> None:
        player, lit = self.view.players[seat], self.view.prompt.lit
        page.panel(rect.inset(3, 2), paler(self.seat_paint(seat), 0.66) if seat == self.view.turn else PANEL)
        if seat == self.view.turn or f"row:{seat}" in lit:
            page.rim(rect.inset(3, 2), AMBER if f"row:{seat}" in lit else darker(self.seat_paint(seat)))
        head, cards = rect.cut_left(HEAD)
        touch = self.act(f"row:{seat}")
        picking_a_row = self.board.moving or f"row:{seat}" in lit
        page.target(rect if picking_a_row else head, f"row:{seat}", touch)
        top, collected = head.inset(10, 0).centred(HEAD - 18, 72).cut_top(30, 2)
        side, name = top.cut_left(30, 5)
        page.image(side, self.badge(seat), faded=player.out)
        page.text(name, player.name, 18, bold=True, align="left", least=11)
        if player.out:
            page.text(collected, _("Out"), 16, MUTED, align="left")
            return
        self._draw_collected(page, collected, seat)
        held = [pile for pile in self.board.piles if pile.holder == seat]
        figures, cards = cards.cut_right(50)
        spots = figures.inset(2, 8).grid(1 if len(held) < 3 else 2, min(max(len(held), 1), 2 + (len(held) > 4)))
        for pile, spot in zip(held, spots, strict=False):
            page.image(spot._replace(x=spot.x - 4), self.picture(pile.figure), f"figure:{pile.id}")
        self._draw_cards(page, cards, seat)

    def _draw_collected(self, page: Page, rect: Rect, seat: Seat) -> None:
        powers, needed = self.board.rows[seat].powers, self.board.powers_to_win
        width = min(rect.w / needed, 34)
        for index, cell in enumerate(rect.cut_left(width * needed)[0].grid(needed)):
            card = cell.centred(width - 3, min(cell.h - 2, (width - 3) * 1.3))
            if index >= len(powers):
                page.panel(card, RAISED, 5)
                continue
            page.image(card, power_picture(self._photos, powers[index]), f"power:{powers[index].id}")
            if powers[index].usable:
                page.rim(card.inset(-2), AMBER, 6, 2)

    def _draw_cards(self, page: Page, rect: Rect, seat: Seat) -> None:
        table, lit, add = self.board.rows[seat].cards, self.view.prompt.lit, self.act(f"add:{seat}")
        slots = max(len(table) + (add is not None), TABLE_LIMIT + 1)
        width = min(rect.w / slots, max(CARD, rect.h * 0.62))
        cells = rect.cut_left(width * slots)[0].grid(slots)
        seats = list(self.board.rows)
        elsewhere = [card for one in seats[: seats.index(seat)] for card in self.board.rows[one].cards]
        for index, (card, cell) in enumerate(zip(table, cells, strict=False)):
            key, picture = f"card:{seat}:{index}", self.picture(card)
            face = self._face(cell) if picture is card else cell.centred(*photographed_size(cell.w - 6, cell.h - 11))
            if key in lit:
                face = face._replace(y=face.y - 2)
                page.rim(face.inset(-4), TEXT, 12, 5)
            if card in self.board.rows[seat].unseen:
                page.panel(face, RAISED, 8)
                page.image(face.centred(face.w * 0.7), UNSEEN)
            else:
                page.image(face, picture, f"card:{card}:{(*elsewhere, *table[:index]).count(card)}")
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
