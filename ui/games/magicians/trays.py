"""The magician game's trays: eight portraits, and under them a row of markers for each player."""

from collections.abc import Collection, Mapping, Sequence

from companion.core.box import PORTRAIT
from companion.core.seats import Seat
from companion.games.magicians.rules.trays import MAGICIANS
from companion.games.magicians.views.advice import percent
from companion.games.magicians.views.board import Board
from companion.games.magicians.views.helper import Level
from companion.host.views import PlayerView
from companion.store.boxes import Boxes
from companion.words import _
from ui.games.magicians.pictures import Portrait, portraits_in
from ui.toolkit.page import Page, Rect
from ui.toolkit.pictures import Photo
from ui.toolkit.theme import AMBER, MUTED, RAISED, TARGET, TEXT, lettering_on, paint

HEAD = 200


def portraits_of(board: Board, boxes: Sequence[str], stored: Boxes) -> dict[str, Portrait]:
    """With the owner's photos, where there are any."""

    def photo(key: str) -> Photo | None:
        photos = [photo for box in boxes for photo in stored.pictures(box, PORTRAIT + key)]
        return Photo(photos[-1].data) if photos else None

    return portraits_in(board.magicians, photo)


class Trays:
    """The layout of the trays in a rectangle, and their drawing."""

    def __init__(self, rect: Rect, board: Board, players: Mapping[Seat, PlayerView]) -> None:
        self.board, self._players = board, players
        seats = list(players)
        top, rows = rect.cut_top(min(rect.h - len(seats) * TARGET, 92))
        rows = rows._replace(h=min(rows.h, len(seats) * 124))
        self.corner, self.above_cells = top.cut_left(HEAD)
        self.portraits = dict(zip(board.magicians, self.above_cells.grid(MAGICIANS), strict=True))
        self.rows = dict(zip(seats, rows.grid(1, len(seats)), strict=True))
        self.beside_heads = rect.cut_left(HEAD)[1]
        self.cells_area = rect.cut_top(top.h)[1].cut_left(HEAD)[1]

    def head(self, seat: Seat) -> Rect:
        return self.rows[seat].cut_left(HEAD)[0]

    def eye(self, seat: Seat) -> Rect:
        return self.head(seat).cut_right(TARGET)[0]

    def cells(self, seat: Seat) -> dict[str, Rect]:
        return dict(zip(self.board.magicians, self.rows[seat].cut_left(HEAD)[1].grid(MAGICIANS), strict=True))

    def draw_portraits(self, page: Page, portraits: Mapping[str, object], lit: Collection[str] = ()) -> None:
        for key, cell in self.portraits.items():
            height = min(cell.h - 6, (cell.w - 6) * 1.2)
            face = cell.centred(height / 1.2, height)
            page.image(face, portraits[key], faded=bool(lit) and key not in lit)
            if key in lit:
                page.rim(face.inset(-3), paint("green"), 11)

    def draw_head(self, page: Page, seat: Seat, lit: bool, whole: bool = True) -> None:
        """The row's ground, and who it is. Only the head of it, unless `whole`."""
        who, player = self._players[seat], self.board.rows[seat]
        ground = (self.rows[seat] if whole else self.head(seat)).inset(3, 2)
        colour = paint(who.colour)
        page.panel(ground)
        if lit:
            page.rim(ground, TEXT if who.colour in ("black", "brown") else colour)
        side, rest = self.head(seat).cut_right(TARGET - 12)[1].centred(HEAD - TARGET - 6, 42).cut_left(26, 5)
        page.image(side, who.badge, faded=player.out)
        name, below = rest.cut_top(24)
        page.text(name, who.name, 20, MUTED if player.out else TEXT, bold=True, align="left", least=11)
        if player.out:
            page.text(below, _("Out"), 14, MUTED, align="left")
            return
        hand, tokens = below.cut_left(56)
        for index, card in enumerate(hand.centred(56, 12).grid(MAGICIANS - 1)):
            page.panel(card.cut_left(6)[0], colour if index < player.hand else RAISED, 2)
        count, tokens = tokens.cut_left(14, 4)
        page.text(count, str(player.hand), 14, MUTED)
        if player.tokens:
            token, count = tokens.cut_left(17, 1)
            page.image(token, "token", f"token:{seat}:{player.tokens}")
            page.text(count, str(player.tokens), 14, MUTED, align="left")

    def draw_markers(self, page: Page, seat: Seat, tray: Mapping[str, float] | None, level: Level) -> None:
        """With no tray, the cells show no deductions at all."""
        shape = self._players[seat].badge
        for key, cell in self.cells(seat).items():
            name, marker = f"marker:{seat}:{key}", cell.centred(min(cell.h - 18, 38 if cell.h < 80 else 50))
            if tray is None:
                page.image(marker.inset(6), shape, faded=True)
            elif key not in tray:
                page.panel(cell.centred(8), RAISED, 4)
            elif level in (Level.ODDS, Level.ADVICE) and len(tray) > 1:
                side, number = cell.centred(66, 30).cut_left(22, 2)
                best = percent(tray[key]) == percent(max(tray.values())) != percent(min(tray.values()))
                page.image(side.centred(round(8 + 14 * min(tray[key] * 3, 1))), shape, name)
                page.text(number, f"{percent(tray[key])}%", 17, TEXT if best else MUTED, bold=best, align="left")
            else:
                page.image(marker.inset(3 if len(tray) == 1 else 0), shape, name)
                if len(tray) == 1:
                    page.rim(marker.inset(-6), TEXT, 40)

    def draw_asked(self, page: Page, seat: Seat, rect: Rect | None = None) -> None:
        """Their name, larger than anything else: in the place of their markers, unless a `rect` is given."""
        rect, who = (rect or self.rows[seat].cut_left(HEAD)[1]).inset(3, 1), self._players[seat]
        page.panel(rect, paint(who.colour))
        size = round(min(rect.h * 0.82, 76))
        page.text(rect.inset(10, 0), who.name, size, lettering_on(paint(who.colour)), bold=True, least=32)

    def draw_taken(self, page: Page, seat: Seat, cards: Sequence[str]) -> None:
        for key in cards:
            cell = self.cells(seat)[key]
            page.panel(cell.centred(34))
            page.image(cell.centred(30), "hand")

    def draw_choice(self, page: Page, seat: Seat, key: str) -> None:
        page.rim(self.cells(seat)[key].inset(2), AMBER, 12)
