"""Joins the open pages to the game, on the screen's thread: their taps become commands, and views become pages."""

import logging
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from companion.core.seats import Seat
from companion.host.commands import YES_NO_SETTLE
from companion.host.host import Change, Host
from companion.host.viewer import Viewer
from companion.store import Store
from companion.words import in_language
from ui.phones import pages
from ui.phones.admission import Admission
from ui.phones.board import PhoneBoard
from ui.phones.box_desk import BoxDesk
from ui.phones.client import PageState, PhoneClient
from ui.phones.devices import Reason
from ui.phones.game_page import GamePage
from ui.phones.limits import STRANGERS_PAGES, TAPS, TokenBucket, TokenBuckets
from ui.phones.link import Link, Role
from ui.phones.markup import TapAction, WebPage
from ui.toolkit.theme import GameTheme

log = logging.getLogger(__name__)


class PhoneGame(NamedTuple):
    """How a game looks on a phone."""

    board: type[PhoneBoard[Any]]
    theme: GameTheme


@dataclass(eq=False)
class _Session:
    link: Link
    state: PageState
    stale: bool = True
    actions: Mapping[str, TapAction] = field(default_factory=dict)  # A tap can do only what its own page offers.
    tapped_at: float = -math.inf


class Hub:
    """Keeps every open page up to date. A page is made from its own seat's view and nothing else."""

    def __init__(
        self,
        store: Store,
        admission: Admission,
        desk: BoxDesk,
        games: Mapping[str, PhoneGame],
        clock: Callable[[], float],
    ) -> None:
        self._store, self._admission, self._desk, self._games, self._clock = store, admission, desk, games, clock
        self._sessions: dict[Link, _Session] = {}
        self._game: tuple[Host, Viewer] | None = None
        self._pictures: dict[object, object] | None = None  # The boxes' own, for this game.
        self._box_changes = store.boxes.changes
        self._turns, self._for_strangers = 0, TokenBucket(STRANGERS_PAGES, clock)
        self._for_taps = TokenBuckets(TAPS, clock)

    def follow(self, game: tuple[Host, Viewer] | None) -> None:
        self._game, self._pictures = game, None
        if game is not None:
            game[0].listeners.append(self._changed)
        self._changed(Change.ENTERED)

    def redraw(self) -> None:
        for session in self._sessions.values():
            session.stale = True

    def tick(self, links: Collection[Link]) -> None:
        """Takes one tap from each page. Strangers share one turn, so that any number of them cost as much as one."""
        self._sessions = {link: self._sessions.get(link) or _Session(link, PageState(link.language)) for link in links}
        served = [one for one in self._sessions.values() if one.link.key in self._admission.devices]
        if served and self._box_changes != self._store.boxes.changes:
            self._box_changes, self._pictures = self._store.boxes.changes, None
            self.redraw()
        strangers = [one for one in self._sessions.values() if (one.stale or one.link.taps) and one not in served]
        if strangers and self._for_strangers.allows():
            self._turns += 1
            served.append(strangers[self._turns % len(strangers)])
        for session in served:
            if session.link.taps and self._for_taps.allow(session.link.key):
                self._guarded(self._tap, session)
        for session in served:
            if session.stale:
                self._guarded(self._draw, session)

    def _changed(self, change: Change) -> None:
        if change is Change.NOTED:  # A note is no other page's business, but the kiosk may have lifted a guard.
            for session in self._sessions.values():
                session.stale |= session.state.guard is not None
        else:
            self._admission.follow(self._game[0].journal if self._game else None)
            self.redraw()

    @staticmethod
    def _guarded(job: Callable[[_Session], None], session: _Session) -> None:
        """A page that fails takes no other with it."""
        try:
            job(session)
        except Exception:
            log.exception("A phone's page failed")

    def _tap(self, session: _Session) -> None:
        tap = session.link.taps.popleft()
        if session.stale:
            self._draw(session)
        now = self._clock()
        doubled = tap.again and now - session.tapped_at < YES_NO_SETTLE
        if doubled or (action := session.actions.get(tap.key)) is None:
            return
        session.tapped_at = now
        for one in self._sessions.values():
            one.stale |= one.link.key == session.link.key
        action(tap)

    def _draw(self, session: _Session) -> None:
        page, session.stale, session.actions = WebPage(session.link.role), False, {}
        with in_language(session.state.language):
            encoded = self._page(page, session.link, session.state)
        session.actions = page.actions
        session.link.show(encoded, page.pictures)

    def _page(self, page: WebPage, link: Link, state: PageState) -> bytes:
        admission, key = self._admission, link.key
        if request := admission.join_requests.get(key):
            return pages.waiting_page(page, state, request, admission)
        if not admission.is_in(key):
            return pages.role_page(page, state, link, admission)
        if link.role is Role.BOXES:
            return pages.boxes_page(page, state, self._desk)
        if link.role is Role.SEAT:
            page.leave = lambda _tap: admission.revoke(key, reason=Reason.LEFT)
        if self._game is None:
            return pages.idle_page(page, state, admission.devices[key].seat, admission.name_of(key))
        if admission.is_locked(key):
            board, page.theme = self._games[self._game[0].ruleset.id]
            return pages.guard_page(page, state, board.guard, partial(admission.unlock, key))
        state.guard = None
        return self._game_page(page, state, *self._game, admission.seat_of(key))

    def _game_page(self, page: WebPage, state: PageState, host: Host, viewer: Viewer, seat: Seat | None) -> bytes:
        board, page.theme = self._games[host.ruleset.id]
        client = PhoneClient(host, viewer, seat, state)
        if self._pictures is None:
            self._pictures = board.own_pictures(client.view, self._store.boxes)
        return GamePage(board(page, client, self._pictures)).encoded()
