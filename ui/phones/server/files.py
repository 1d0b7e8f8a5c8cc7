"""What a page fetches: its script, styles and fonts, which are the same for all, and its own pictures."""

import asyncio
import html
import io
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from string import Template

from aiohttp import web
from cachetools import LRUCache

from companion.words import _, in_language
from ui.phones.link import Role, Sized, language_from
from ui.phones.server.links import Links
from ui.phones.server.request_filter import RequestFilter
from ui.toolkit.fonts import font_file
from ui.toolkit.pictures import Crop, Pictures

STATIC = Path(__file__).parent.with_name("static")
_KEEP = {"Cache-Control": "private, max-age=86400"}
_DRAWN = 400  # Pictures that are kept: both games', at about 10 kB each, and a set's photos at 100 kB.


class Files:
    """Serves the fixed files from memory, and draws each picture once."""

    def __init__(
        self, gate: RequestFilter, links: Links, pictures: Pictures, styles: Sequence[Path], worker: Executor
    ) -> None:
        self._gate, self._links, self._pictures, self._worker = gate, links, pictures, worker
        self._drawn = LRUCache[str, asyncio.Future[bytes]](_DRAWN)
        self._start, style = Template((STATIC / "index.html").read_text("utf-8")), (STATIC / "phone.css", *styles)
        self.fixed = {
            "/phone.js": ((STATIC / "phone.js").read_bytes(), "text/javascript"),
            "/phone.css": (b"\n".join(file.read_bytes() for file in style), "text/css"),
            "/regular.ttf": (font_file(bold=False).read_bytes(), "font/ttf"),
            "/bold.ttf": (font_file(bold=True).read_bytes(), "font/ttf"),
            "/icon.png": (self._draw(Sized("trophy", 96)), "image/png"),
        }

    async def serve_start(self, request: web.Request) -> web.Response:
        """The empty page, with the words that it needs while it cannot get a real one."""
        typed = request.match_info["role"].lower().rstrip("/")
        with in_language(language := language_from(request.headers.get("Accept-Language", ""))):
            words = {
                "lost": _("Looking for the kiosk… Is the Wi-Fi on?"),
                "cookies": _("This browser keeps no cookies, and the kiosk needs one to know it."),
                "script": _("This page needs JavaScript."),
            }
        escaped = {name: html.escape(text) for name, text in words.items()}
        page = self._start.substitute(escaped, role=typed or Role.SEAT, language=language)
        return web.Response(text=page, content_type="text/html")

    async def serve_fixed(self, request: web.Request) -> web.Response:
        body, kind = self.fixed[request.path]
        if kind.startswith("text/"):
            return web.Response(body=body, content_type=kind, charset="utf-8")
        return web.Response(body=body, content_type=kind, headers=_KEEP)

    async def serve_picture(self, request: web.Request) -> web.Response:
        """Only one that has been on this device's own page, so that it cannot learn what is on another's."""
        key, name = self._gate.key_of(request, Role(request.match_info["role"])), request.match_info["name"]
        link = self._links.open.get(key or "")
        if link is None or (picture := link.pictures.get(name)) is None:
            raise web.HTTPNotFound
        if isinstance(picture.picture, Crop):  # Neither the server nor the browser's cache keeps it.
            body = await asyncio.wrap_future(self._worker.submit(self._draw, picture))
            return web.Response(body=body, content_type="image/png")
        if name not in self._drawn:
            self._drawn[name] = asyncio.wrap_future(self._worker.submit(self._draw, picture))
        return web.Response(body=await asyncio.shield(self._drawn[name]), content_type="image/png", headers=_KEEP)

    def _draw(self, sized: Sized) -> bytes:
        file = io.BytesIO()
        self._pictures.draw(sized.picture, sized.side, sized.side).save(file, "PNG", compress_level=3)
        return file.getvalue()
