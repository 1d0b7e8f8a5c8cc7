"""Phones as one part of the kiosk: off until the owner turns them on, and then a server on the right network."""

import math
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from companion.core.seats import Seat
from companion.errors import BadInput
from companion.host.host import Change, Host
from companion.host.viewer import Viewer
from companion.settings.schema import NETWORKS
from companion.store import Store
from companion.words import _
from hardware import wifi
from ui.parts.phone_photos import PhonePhotos
from ui.parts.preferences import Preferences
from ui.phones.admission import Admission
from ui.phones.box_desk import BoxDesk
from ui.phones.hub import Hub, PhoneGame
from ui.phones.link import Role, with_port
from ui.toolkit.mailbox import Mailbox
from ui.toolkit.pictures import Pictures

if TYPE_CHECKING:
    from ui.phones.server.site import Site

Address = tuple[str, int]

PORT = 8642  # The unit allows no other.
OFF, WIFI, HOTSPOT = NETWORKS
_LOOK = 2.0  # Seconds between looks at the network.
_RETRY = 30.0  # Seconds before a hotspot that failed is tried again.
_EVERYWHERE = ("0.0.0.0", "::")


class Phones:
    """Opens and closes the server as the setting and the network change, and has the pages follow the game."""

    def __init__(
        self,
        store: Store,
        preferences: Preferences,
        photos: PhonePhotos,
        games: Mapping[str, PhoneGame],
        pictures: Pictures,
        mailbox: Mailbox,
        clock: Callable[[], float],
        address: Address | None = None,
    ) -> None:
        """With an `address` it serves there, whatever the setting says."""
        self._preferences, self._games, self._pictures = preferences, games, pictures
        self._mailbox, self._clock, self.fixed = mailbox, clock, address
        self.listeners: list[Callable[[], object]] = []  # Told when the kiosk's screen may have more to show.
        self.announce: Callable[[], None] = lambda: None  # Puts the join requests to the table.
        self.admission = Admission(store, clock)
        self.admission.listeners.append(self._changed)
        self.desk = BoxDesk(store, self.admission, photos, mailbox, self._changed)
        self._hub = Hub(store, self.admission, self.desk, games, clock)
        self.hotspot = wifi.installed_hotspot()
        self.trouble: Callable[[], str] = str  # Why there is no address, worded when it is shown.
        self.used_at = -math.inf  # A game that is played from phones keeps the screen awake. A note does not.
        self._site: Site | None = None
        self._address: Address | None = None  # What `_site` was asked for.
        self._looked_at = -_LOOK
        self._radio = ThreadPoolExecutor(1, "hotspot")
        self._switching = False
        self._hotspot_error = ""

    @property
    def network(self) -> str:
        return WIFI if self.fixed else self._preferences.settings.phones

    def has_phone(self, seat: Seat) -> bool:
        return self.network != OFF and self.admission.has_phone(seat)

    def url(self, role: Role) -> str | None:
        """None while nothing is served."""
        if self._site is None or self._address is None:
            return None
        host = self._address[0]
        host = next(iter(wifi.own_addresses()), "localhost") if host in _EVERYWHERE else host
        return f"http://{with_port(host, self._site.port)}{role.path}"

    def use(self, network: str) -> None:
        """The devices are forgotten with the network that they were let in on."""
        if network != self.network:
            self.admission.forget_all()
        self._preferences.set("phones", network)
        self._hotspot_error, self._looked_at = "", -_LOOK

    def follow(self, game: tuple[Host, Viewer] | None) -> None:
        self._hub.follow(game)
        if game is not None:
            game[0].listeners.append(self._moved)

    def start(self) -> None:
        """Raises `BadInput` if the address that it was given cannot be had."""
        if self.fixed:
            self._serve(self.fixed)
            if self._site is None:
                raise BadInput(self.trouble())

    def tick(self) -> None:
        if not self.fixed and self._clock() >= self._looked_at + _LOOK:
            self._looked_at = self._clock()
            self._look_at_the_network()
        self.desk.tick()
        self.announce()
        if self._site is not None:
            self.admission.tick()
            self._hub.tick(self._site.links)

    def close(self) -> None:
        """The hotspot stays up, so that phones keep their Wi-Fi while the kiosk restarts."""
        self._serve(None)
        self._radio.shutdown(wait=False, cancel_futures=True)

    def _look_at_the_network(self) -> None:
        network, hotspot, before = self.network, self.hotspot, (self._address, self.trouble())
        addresses = wifi.own_addresses() if network != OFF or hotspot else []
        if hotspot is not None:
            is_up = hotspot.address in addresses
            if is_up != (network == HOTSPOT):
                self._switch(hotspot.stop if is_up else hotspot.start)
            addresses = [one for one in addresses if (one == hotspot.address) == (network == HOTSPOT)]
        if network == OFF or (network == HOTSPOT and hotspot is None):
            addresses = []
        if self._address is None or self._address[0] not in addresses:  # Phones know the one that is in use.
            self.trouble = self._why_no_network
            self._serve((addresses[0], PORT) if addresses else None)
        if before != (self._address, self.trouble()):
            self._changed()

    def _why_no_network(self) -> str:
        if self.network != HOTSPOT:
            return _("The kiosk is on no home network.")
        if self.hotspot is None:
            return _("There is no hotspot on this computer. The installer sets one up.")
        if self._hotspot_error:
            return _("The hotspot did not start: {cause} Is the Wi-Fi country set?", cause=self._hotspot_error)
        return _("The hotspot is starting…")

    def _switch(self, job: Callable[[], None]) -> None:
        def done(future: Future[None]) -> None:
            self._switching = False
            if error := future.exception():
                self._hotspot_error, self._looked_at = str(error), self._clock() + _RETRY
            else:
                self._hotspot_error = ""
            self._changed()

        if not self._switching:
            self._switching = True
            self._radio.submit(job).add_done_callback(lambda future: self._mailbox.post(partial(done, future)))

    def _serve(self, address: Address | None) -> None:
        if self._site is not None:
            self._site.close()
        self._site = self._address = None
        if address is None:
            return
        from ui.phones.server.site import Site  # A kiosk without phones is spared aiohttp's time and memory.

        styles = [game.board.style for game in self._games.values() if game.board.style]
        keys = frozenset(self.admission.devices)
        try:
            self._site = Site(address, keys, self._pictures, styles, self.desk, self._clock)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            self.trouble = lambda: _("Phones cannot use {address}: {cause}.", address=with_port(*address), cause=cause)
        else:
            self._address, self.trouble = address, str

    def _moved(self, change: Change) -> None:
        if self._site is not None and change.moves_the_game:
            self.used_at = self._clock()

    def _changed(self) -> None:
        if self._site is not None:
            self._site.admit(frozenset(self.admission.devices))
        self._hub.redraw()
        self.used_at = self._clock() if self.admission.join_requests else self.used_at
        for listener in self.listeners:
            listener()
