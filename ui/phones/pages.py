"""The pages outside a game, and the parts that all pages share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from urllib.parse import urlencode

from calibration.box_file import MOST_BYTES, SUFFIX
from companion.core.seats import Seat, colour_word
from companion.core.views import LineView
from companion.games.catalog import GAMES
from companion.host.views import TableView
from companion.words import N_, _, capital
from ui.phones.admission import Admission, JoinRequest
from ui.phones.box_desk import BoxDesk
from ui.phones.client import LANGUAGES, Guard, PageState
from ui.phones.devices import Reason
from ui.phones.limits import MOST_PHOTO_BYTES
from ui.phones.link import Link, Role, Tap
from ui.phones.markup import CARD, Child, Node, TapAction, WebPage, element, seat_style
from ui.screens.settings import LANGUAGES as LANGUAGE_NAMES

ROLE_PICTURES = {Role.SEAT: "phone", Role.TV: "tv", Role.BOXES: "box"}
_REASONS = {
    Reason.TAKEN_BACK: N_("The table has taken your place back."),
    Reason.REPLACED: N_("Another device has been let in instead."),
    Reason.LEFT: N_("You have left your seat."),
    Reason.WRONG_GUARD: N_("Those were not the three pictures. If they are forgotten, peek at the kiosk."),
    Reason.UNKNOWN: N_("The kiosk does not know this device any more."),
    Reason.TURNED_AWAY: N_("The table said No."),
    Reason.EMPTY_SEAT: N_("Nobody has that seat in this game."),
    Reason.UNANSWERED: N_("Nobody answered at the kiosk."),
    Reason.BUSY: N_("Too many are asking. Try again soon."),
    Reason.ABSENT: N_("You have no seat in this game yet."),
    Reason.BOXES_CLOSED: N_("Our boxes has been closed on the kiosk."),
}


def seat_picture(seat: Seat) -> object:
    """What the seat goes by, in whichever game."""
    return f"avatar:{seat}", f"shape:{seat}"


def language_button(page: WebPage, state: PageState) -> Node:
    label = _("Language and seat") if page.leave else _("Language")
    return page.button("languages", "", "language", state.opening(LANGUAGES), aria_label=label)


def opened(
    page: WebPage, state: PageState, draw: Callable[[str], list[Child] | None] = lambda what: None
) -> Node | None:
    """In place of the page's middle, if something is open. The question stays in sight below it."""
    what = state.opened
    parts = None if what is None else _languages(page, state) if what == LANGUAGES else draw(what)
    if parts is None:
        state.opened = None
        return None
    back = page.button("close", _("Back"), "back", state.opening(None), "close")
    card = element("div", "panel", *parts, back, tabindex="-1", autofocus="")
    return element("main", "opened", card, data_id=f"opened:{what}")


def _languages(page: WebPage, state: PageState) -> list[Child]:
    def pick(language: str, _tap: Tap) -> None:
        state.language, state.opened = language, None

    languages = (
        page.button(f"language:{code}", name, None, partial(pick, code), "lit" * (code == state.language), lang=code)
        for code, name in LANGUAGE_NAMES.items()
    )
    return [*languages, _leave_button(page)]


def _leave_button(page: WebPage) -> Node | None:
    return page.button("leave-seat", _("Leave this seat"), "leave", page.leave) if page.leave else None


def told_lines(
    page: WebPage, view: TableView, lines: Iterable[LineView], choose: Callable[[str], TapAction | None] | None = None
) -> Node:
    def told(line: LineView) -> Node:
        badge = page.image(view.players[line.who].badge) if line.who in view.players else None
        action = choose and choose(line.key)
        return element("li", "", page.touchable(line.key, action, "line", badge, element("span", "", line.text)))

    return element("ul", "told", *map(told, lines))


def _plain(page: WebPage, state: PageState, name: str, title: str, *parts: Child) -> bytes:
    header = element("header", "", element("h1", "turn", "Table Companion"), language_button(page, state))
    heading = element("h2", "", title, tabindex="-1", autofocus="" if name != "role" else None)
    main = opened(page, state) or element("main", "plain", heading, *parts, data_id=name)
    return page.encoded(name, header, main)


def role_page(page: WebPage, state: PageState, link: Link, admission: Admission) -> bytes:
    """The same for every stranger, whatever is being played and by whom."""

    def ask_to_join(seat: Seat | None) -> TapAction:
        return lambda _tap: admission.ask_to_join(link.key, link.role, seat)

    reason = admission.why_out(link.key, link.former)
    why = element("p", "panel why", _(_REASONS[reason]), role="status") if reason else None
    if link.role is not Role.SEAT:
        title = _("Show the game on this screen") if link.role is Role.TV else _("Send photos and boxes to the kiosk")
        ask = page.button("join", _("Ask the table"), "yes", ask_to_join(None), "yes", autofocus="")
        return _plain(page, state, "role", title, why, page.image(ROLE_PICTURES[link.role], "hero", side=CARD), ask)
    seats = (
        page.touchable(
            f"seat:{seat}",
            ask_to_join(seat),
            "button seat",
            element("span", "disc", page.image(seat_picture(seat), side=CARD)),
            element("span", "", capital(colour_word(seat))),
            style=seat_style(seat),
        )
        for seat in Seat
    )
    more = element("p", "", _("The kiosk shows which one is yours."))
    return _plain(page, state, "role", _("Which seat is yours?"), why or more, element("div", "seats", *seats))


def waiting_page(page: WebPage, state: PageState, request: JoinRequest, admission: Admission) -> bytes:
    picture = ROLE_PICTURES[request.role] if request.seat is None else seat_picture(request.seat)
    return _plain(
        page,
        state,
        "joining",
        _("Ask the table to press Yes"),
        page.image(picture, "hero hop", side=CARD),
        element("p", "number", str(request.number)),
        element("p", "", _("The kiosk shows this number too. If it does not, open Phones on it.")),
        page.button("withdraw", _("Back"), "back", lambda _tap: admission.turn_away(request.key)),
    )


def idle_page(page: WebPage, state: PageState, seat: Seat | None, name: str | None) -> bytes:
    picture = tuple(f"game:{game}" for game in GAMES) if seat is None else seat_picture(seat)
    whose = element("p", "", _("This is {name}’s phone.", name=name)) if name else None
    more = element("p", "", _("The game shows here when it begins on the kiosk."))
    hero = page.image(picture, "hero hop", side=CARD)
    return _plain(page, state, "idle", _("You are in!"), hero, whose, more, _leave_button(page))


def guard_page(page: WebPage, state: PageState, guard: Guard, unlock: Callable[[Sequence[str]], bool]) -> bytes:
    """In place of the game, until the phone has given its player's guard."""
    picked = state.guard = state.guard or []

    def pick(name: str, _tap: Tap) -> None:
        state.guard, state.mistaken = [*picked, name], False
        if len(state.guard) == guard.length:
            state.guard, state.mistaken = [], not unlock([*picked, name])

    slots = (element("i", "disc", page.image("lock" if at < len(picked) else None)) for at in range(guard.length))
    pad = (
        page.button(f"guard:{name}", "", icon, partial(pick, name), aria_label=_(word))
        for name, (icon, word) in guard.pictures.items()
    )
    return _plain(
        page,
        state,
        "guard",
        _("Not those. Try again") if state.mistaken else _("Touch your three pictures"),
        element("div", "slots", *slots),
        element("div", "pad", *pad),
    )


def boxes_page(page: WebPage, state: PageState, desk: BoxDesk) -> bytes:
    def sender(label: str, picture: str, to: str, most: int, classes: str = "", **more: str) -> Node:
        field = element("input", "unseen", type="file", data_send=to, data_most=most, **more)
        return element("label", f"button {classes}", page.image(picture), element("span", "", label), field)

    def fetcher(name: str, picture: str) -> Node:
        address = "/boxes/file?" + urlencode({"name": name, "language": state.language})
        link = element("a", "line", page.image(picture), element("span", "", name + SUFFIX), href=address, download="")
        return element("li", "", link)

    photo = "/boxes/photo", MOST_PHOTO_BYTES
    own = [fetcher(name, f"game:{game}" if game in GAMES else "box") for name, game in desk.boxes.items()]
    return _plain(
        page,
        state,
        "boxes",
        _("Our boxes"),
        element("p", "", _("Open a step of a box on the kiosk. Lay out its cards, and photograph them from above.")),
        # Android offers the camera only with `capture`, and then nothing else.
        sender(_("Take a photo"), "camera", *photo, "yes", accept="image/*", capture="environment"),
        sender(_("Send a photo"), "phone", *photo, accept="image/*"),
        # With no kinds named: an iPhone would grey out a kind that it does not know.
        sender(_("Send a box file"), "box", "/boxes/file", MOST_BYTES),
        element("p", "sending", _("Sending…")),
        element("p", "failed warning", _("It did not arrive. Try again.")),
        element("p", "news warning", desk.news, role="status"),
        element("h3", "", _("Fetch a box file")) if own else None,
        element("ul", "told", *own),
        element("p", "", _("The browser may warn that the file is not secure. Choose to keep it.")) if own else None,
    )
