"""The kiosk's own screens for phones: the code to scan, who has a phone, and the question whether to let one in."""

from collections import Counter
from functools import lru_cache, partial

import segno
from PIL import Image
from segno.helpers import make_wifi_data

from companion.core.seats import Seat
from companion.words import N_, _
from ui.phones.admission import JoinRequest
from ui.phones.devices import Reason
from ui.phones.limits import MOST_JOIN_REQUESTS
from ui.phones.link import Role
from ui.phones.pages import ROLE_PICTURES, seat_picture
from ui.phones.phones import HOTSPOT, OFF, WIFI, Phones
from ui.screens.dialogs import Confirm, closing_first
from ui.screens.navigator import Navigator, Screen
from ui.screens.private import PrivateScreen
from ui.toolkit.buttons import BAR, bar, button, header, labelled
from ui.toolkit.lists import Pager
from ui.toolkit.page import Page, Rect
from ui.toolkit.pictures import Drawn
from ui.toolkit.theme import AMBER, MUTED, YES

READING = 1.0  # Seconds in which a join request takes no Yes. It comes unasked, so a Yes may be on its way to the game.
# Join requests that may come over other screens without one being let in.
_INTERRUPTIONS_OF_ONE = 3  # A child may pick wrongly twice.
_INTERRUPTIONS = 2 * MOST_JOIN_REQUESTS
_NETWORKS = {OFF: (N_("Off"), "close"), WIFI: (N_("Home Wi-Fi"), "home"), HOTSPOT: (N_("Hotspot"), "wifi")}
_HOW = {
    Role.SEAT: N_("Scan with the Camera app, and pick your seat."),
    Role.TV: N_("Open this address on a TV or a tablet."),
    Role.BOXES: N_("Scan with the Camera app, to send photos and boxes."),
}


@lru_cache(maxsize=8)
def qr_code(width: int, height: int, text: str) -> Image.Image:
    code = segno.make_qr(text, error="m")
    side = int(code.symbol_size()[0])
    dots = bytes(0 if dark else 255 for row in code.matrix_iter() for dark in row)
    size = max(min(width, height) // side, 1) * side  # Whole pixels to each dot.
    return Image.frombytes("L", (side, side), dots).resize((size, size), Image.Resampling.NEAREST).convert("RGBA")


class PhonesScreen(Screen):
    """The code for one role, who has come in by it, and the choice of network."""

    def __init__(self, nav: Navigator, phones: Phones, role: Role = Role.SEAT) -> None:
        super().__init__(nav)
        self._phones, self._admission, self.role = phones, phones.admission, role
        self._pager = Pager()

    def draw(self, page: Page) -> None:
        phones = self._phones
        title = _("With a phone") if self.role is Role.BOXES else _("Phones")
        room, body = header(page, title, self.nav.back, "phone")
        bottom, body = body.cut_bottom(62, 4)
        self._draw_networks(page, bottom)
        page.target(None, "no", self.nav.back)
        if phones.network == OFF:
            more = _("No app and no internet are needed. Turn phones on below, on a network that you trust.")
            _say(page, body, _("Each player can have their tray on a phone"), more)
            return
        if self.role is not Role.BOXES:
            for cell, (role, label) in zip(room.grid(2), ((Role.SEAT, _("Players")), (Role.TV, _("TV"))), strict=True):
                show = partial(setattr, self, "role", role)
                button(page, cell, f"role:{role}", label, ROLE_PICTURES[role], show, lit=role is self.role)
        side, codes = body.cut_right(330, 4)
        self._draw_seats(page, side) if self.role is Role.SEAT else self._draw_devices(page, side)
        if url := phones.url(self.role):
            self._draw_codes(page, codes, url)
        else:
            _say(page, codes, "", phones.trouble())

    def _draw_networks(self, page: Page, rect: Rect) -> None:
        phones = self._phones
        done, rect = rect.cut_right(150, 20)
        button(page, done, "yes", _("Done"), "yes", self.nav.back, colour=YES, size=22)
        networks = [] if phones.fixed else [one for one in _NETWORKS if one != HOTSPOT or phones.hotspot]
        for cell, network in zip(rect.grid(len(_NETWORKS)), networks, strict=False):
            word, picture = _NETWORKS[network]
            use = partial(self.nav.for_grown_ups, partial(self._use, network))
            button(page, cell, f"phones:{network}", _(word), picture, use, lit=network == phones.network)

    def _use(self, network: str) -> None:
        if self._phones.network in (OFF, network) or not self._admission.devices:
            self._phones.use(network)
        else:
            text = _("Turn phones off?") if network == OFF else _("Change to another network?")
            more = _("Every phone must then be let in anew.")
            self.nav.open(Confirm(self.nav, text, partial(self._phones.use, network), "phone", more))

    def _draw_codes(self, page: Page, rect: Rect, url: str) -> None:
        hotspot = self._phones.hotspot if self._phones.network == HOTSPOT else None
        codes = [(url, _(_HOW[self.role]), [url])]
        if hotspot is not None:
            joining = make_wifi_data(hotspot.name, hotspot.password, "WPA")
            codes.insert(0, (joining, _("First join the kiosk’s Wi-Fi."), [hotspot.name, hotspot.password]))
        for cell, (text, how, written) in zip(rect.grid(len(codes)), codes, strict=True):
            top, cell = cell.inset(6, 0).cut_top(64 if hotspot else 36, 2)
            words, code = cell.cut_bottom(52 if hotspot else 32, 2)
            page.text(top, how, 20, bold=True)
            page.image(code, Drawn(qr_code, (text,)))
            for line, one in zip(words.grid(1, len(written)), written, strict=True):
                page.text(line, one, 20, AMBER, least=11)

    def _draw_seats(self, page: Page, rect: Rect) -> None:
        """The seats, and then the phones that have none, so that every key can be taken back."""
        admission, game = self._admission, self._admission.header
        seats = {seat: admission.key_at(seat) for seat in (game.players if game else Seat)}
        rows = [(str(seat), seat_picture(seat), admission.name_at(seat), key) for seat, key in seats.items()]
        for number, key in enumerate((key for key in admission.keys_of(Role.SEAT) if key not in seats.values()), 1):
            seat = admission.devices[key].seat
            rows.append((str(number), seat_picture(seat) if seat else "phone", admission.name_of(key) or "", key))
        rect, shown = self._pager.shown(page, rect, rows, len(Seat))
        for cell, (row, picture, name, phone) in zip(rect.grid(1, len(Seat)), shown, strict=False):
            self._draw_row(page, cell, f"take-back:{row}", picture, name, [phone] if phone else [])

    def _draw_devices(self, page: Page, rect: Rect) -> None:
        keys = self._admission.keys_of(self.role)
        for number, (cell, key) in enumerate(zip(rect.grid(1, len(Seat)), keys, strict=False), 1):
            name = f"{_('TV')} {number}" if self.role is Role.TV else _("A phone")
            self._draw_row(page, cell, f"take-back:{number}", ROLE_PICTURES[self.role], name, [key])
        if self.role is Role.TV:
            more = _("It shows only what everyone may see.")
        else:
            more = _("Its photos stand in for the camera, until you leave Our boxes.")
        page.text(rect.cut_top(len(keys) * rect.h / len(Seat))[1].inset(16), more, 20, MUTED)

    def _draw_row(self, page: Page, rect: Rect, key: str, picture: object, name: str, keys: list[str]) -> None:
        page.panel(rect.inset(3, 2))
        side, rest = rect.cut_right(124)
        badge, words = rest.inset(10, 8).cut_left(64, 6)
        page.image(badge, picture)
        page.text(words, name or _("Not in this game"), 20, bold=True, align="left", least=11)
        if keys:
            button(page, side, key, _("Take back"), "phone", partial(self._take_back, name, keys), size=16)

    def _take_back(self, name: str, keys: list[str]) -> None:
        if self.role is Role.SEAT:
            text = _("Take {name}’s seat back from the phone?", name=name) if name else _("Forget that phone?")
            more = _("The phone then sees nothing more. No note is lost.")
            self.nav.open(Confirm(self.nav, text, partial(self._admission.revoke, *keys), "phone", more))
        else:
            self._admission.revoke(*keys)


def _say(page: Page, rect: Rect, text: str, more: str) -> None:
    picture, words = rect.centred(rect.w - 60, 280).cut_top(100, 8)
    page.image(picture, "phone" if text else "wifi")
    title, words = words.cut_top(76 if text else 0)
    page.text(title, text, 28, bold=True)
    page.text(words, more, 20, MUTED)


class JoinRequestScreen(Screen):
    """Asks the table whether to let a device in. It closes by itself if the device stops asking."""

    def __init__(self, nav: Navigator, phones: Phones, request: JoinRequest) -> None:
        super().__init__(nav)
        self._phones, self._admission, self._request = phones, phones.admission, request

    def tick(self) -> None:
        if self._admission.join_requests.get(self._request.key) != self._request:
            self.nav.back()

    def draw(self, page: Page) -> None:
        request, nav = self._request, self.nav
        is_empty = self._admission.is_empty(request.seat)
        reason = Reason.EMPTY_SEAT if is_empty else Reason.TURNED_AWAY
        turn_away = partial(closing_first, nav, partial(self._admission.turn_away, request.key, reason))
        bottom, body = header(page, "", turn_away)[1].cut_bottom(BAR, 8)
        top, words = body.inset(50, 0).cut_top(140, 8)
        picture, number = top.centred(480, top.h).grid(2)
        page.image(
            picture.inset(8), ROLE_PICTURES[request.role] if request.seat is None else seat_picture(request.seat)
        )
        page.panel(number.inset(20, 8), radius=24)
        labelled(page, number.inset(36, 20), str(request.number), "phone", AMBER, 72, centred=True)
        title, more = words.cut_top(84, 4)
        text, why = self._words()
        page.text(title, text, 32, bold=True)
        if is_empty:
            page.text(more, why, 20, MUTED)
            bar(page, bottom, yes=(_("OK"), "yes", turn_away))
            page.target(None, "no", turn_away)
            return
        warns = request.seat is not None and self._admission.key_at(request.seat) not in (None, request.key)
        page.text(more, f"{_('Say Yes only if it shows this number.')} {why}", 20, AMBER if warns else MUTED)
        bar(page, bottom, yes=(_("Yes"), "yes", self._let_in), no=(_("No"), "no", turn_away))

    def _words(self) -> tuple[str, str]:
        seat, admission = self._request.seat, self._admission
        if self._request.role is Role.TV:
            return _("Show the game on that screen?"), _("It shows only what everyone may see.")
        if seat is None:
            return _("Let that phone send photos and box files?"), _("It can fetch your boxes too.")
        name = admission.name_at(seat)
        if admission.is_empty(seat):
            return _("{name} is not in this game.", name=name), _(
                "A phone asks for that seat. Let the player join first."
            )
        text = _("Is that {name}’s phone?", name=name)
        if admission.key_at(seat) not in (None, self._request.key):
            return text, _("{name} has a phone, which will lose the seat. This one will see their secrets.", name=name)
        return text, _("It will see that player’s secrets.")

    def _let_in(self) -> None:
        if self.nav.began - self.nav.asked_at >= READING:
            closing_first(self.nav, partial(self._admission.let_in, self._request))


class JoinNotifier:
    """Puts each join request to the table. Outside the phones' screen, strangers can interrupt only a few times."""

    def __init__(self, nav: Navigator, phones: Phones) -> None:
        self._nav, self._phones, self._admission = nav, phones, phones.admission
        self._interruptions, self._devices = Counter[str](), self._admission.devices

    def tick(self) -> None:
        admission, screen = self._admission, self._nav.screen
        invited = isinstance(screen, PhonesScreen)
        if invited or admission.devices != self._devices:
            self._interruptions.clear()
        self._devices = admission.devices
        if not admission.join_requests or isinstance(screen, JoinRequestScreen):
            return
        if request := next(
            (one for one in admission.join_requests.values() if self._may_interrupt(one, invited)), None
        ):
            if isinstance(screen, PrivateScreen):  # Or it would be back, unannounced, with all eyes on the screen.
                self._nav.back()
            self._interruptions[request.key] += 1
            self._nav.open(JoinRequestScreen(self._nav, self._phones, request))

    def _may_interrupt(self, request: JoinRequest, invited: bool) -> bool:
        if request.role is Role.BOXES and not self._phones.desk.is_open():
            return False
        takes_over = request.seat is not None and self._admission.has_phone(request.seat)  # In mid-game.
        shown = self._interruptions
        return invited or (
            not takes_over and shown[request.key] < _INTERRUPTIONS_OF_ONE and shown.total() < _INTERRUPTIONS
        )
