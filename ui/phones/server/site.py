"""The server as a whole, with its routes. They are not public: the pages are their only client."""

from collections.abc import Callable, Collection, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import web

from companion.settings.schema import LANGUAGES
from companion.words import _, in_language
from ui.phones.box_desk import BoxDesk
from ui.phones.limits import MOST_TAP_BYTES
from ui.phones.link import Link, Role
from ui.phones.server.files import Files
from ui.phones.server.links import Links
from ui.phones.server.listener import Listener
from ui.phones.server.request_filter import RequestFilter
from ui.phones.server.transfers import Transfers
from ui.toolkit.pictures import Pictures


class Site:
    """A running server, as the screen's thread sees it. Raises OSError if the address cannot be had."""

    def __init__(
        self,
        address: tuple[str, int],
        keys: Set[str],
        pictures: Pictures,
        styles: Sequence[Path],
        desk: BoxDesk,
        clock: Callable[[], float],
    ) -> None:
        """`keys` are those that are let in. They work from the first request, or their phones would get new ones."""
        self._drawing, self._unpacking = (ThreadPoolExecutor(1, f"phone {job}") for job in ("pictures", "files"))
        self._gate = gate = RequestFilter(address[0], clock, lambda: self._listener.earn())
        gate.admit(keys)
        self._links = links = Links(gate, lambda job: self._listener.call(job))
        self._transfers = transfers = Transfers(gate, desk, self._unpacking)
        files = Files(gate, links, pictures, styles, self._drawing)
        role = "/{role:" + "|".join(Role) + "}"
        app = web.Application(middlewares=[gate.check], client_max_size=MOST_TAP_BYTES)
        app.on_response_prepare.append(gate.add_headers)
        app.add_routes(
            [
                *(web.get(path, files.serve_fixed) for path in files.fixed),
                web.get("/{role:(?i:tv|boxes)/?|}", files.serve_start),
                web.post(f"{role}/hello", links.hello),
                web.get(f"{role}/page", links.give_page),
                web.post(f"{role}/tap", links.take_tap),
                web.get(f"{role}/pictures/{{name}}", files.serve_picture),
                web.post("/boxes/photo", transfers.take_photo),
                web.post("/boxes/file", transfers.take_box),
                web.get("/boxes/file", transfers.give_box, allow_head=False),
            ]
        )
        self._listener: Listener = Listener(*address, app, self._trusted, clock)
        self._listener.start()
        self.port = self._listener.port
        self._unpacking.submit(_load_languages)

    @property
    def links(self) -> Collection[Link]:
        return self._links.open.values()

    def admit(self, keys: Set[str]) -> None:
        """These keys are let in, and the links of those that no longer are get cut."""
        self._listener.call(lambda: self._links.cut(self._gate.admit(keys)))

    def close(self) -> None:
        self._listener.close()
        for worker in (self._drawing, self._unpacking):
            worker.shutdown(wait=False, cancel_futures=True)

    def _trusted(self) -> set[object]:
        return {self._transfers.transport, *self._links.players_transports}


def _load_languages() -> None:
    """Or the first phone to ask for a language would have the screen wait while it is compiled."""
    for language in LANGUAGES:
        with in_language(language):
            _("Yes")
