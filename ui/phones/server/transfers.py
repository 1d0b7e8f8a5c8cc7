"""Photos and box files, to and from the phone that the owner has let in for that."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from contextvars import copy_context
from functools import partial
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from calibration.box_file import MEGABYTE, MOST_BYTES, SUFFIX
from calibration.teaching.stick_files import free_file
from companion.errors import BadInput
from companion.words import _, in_language
from ui.phones import limits
from ui.phones.box_desk import BoxDesk
from ui.phones.link import Role, language_from
from ui.phones.server.request_filter import RequestFilter

_PART = 2**16


class Transfers:
    """One transfer at a time, through a temporary file. The desk is told how it went, and the page shows that."""

    def __init__(self, gate: RequestFilter, desk: BoxDesk, worker: Executor) -> None:
        self._gate, self._desk, self._worker = gate, desk, worker
        self.transport: asyncio.Transport | None = None  # Of the one that is going on.

    async def take_photo(self, request: web.Request) -> web.Response:
        return await self._take(request, limits.MOST_PHOTO_BYTES, self._desk.take_photo)

    async def take_box(self, request: web.Request) -> web.Response:
        return await self._take(request, MOST_BYTES, self._desk.take_box)

    async def give_box(self, request: web.Request) -> web.StreamResponse:
        async with self._transfer(request) as folder:
            name = request.query.get("name", "")
            file = free_file(folder, name, SUFFIX)
            await self._work(request, partial(self._desk.give_box, name, file))
            saved_as = f"attachment; filename*=UTF-8''{quote(file.name)}"
            response = web.StreamResponse(headers={"Content-Disposition": saved_as})
            response.content_length = file.stat().st_size
            await response.prepare(request)
            with file.open("rb") as stream:
                while part := stream.read(_PART):
                    await asyncio.wait_for(response.write(part), limits.SILENT_SECONDS)
                    self._gate.earn()
        return response

    async def _take(self, request: web.Request, most: int, take: Callable[[Path], None]) -> web.Response:
        async with self._transfer(request) as folder:
            await self._work(request, partial(take, await _received(request, folder, most, self._gate.earn)))
        return web.Response(status=204)

    @asynccontextmanager
    async def _transfer(self, request: web.Request) -> AsyncIterator[Path]:
        self._check_key(request)
        if self.transport is not None:
            raise web.HTTPTooManyRequests
        self.transport, folder = request.transport, ""
        try:
            with tempfile.TemporaryDirectory() as folder, in_language(language_from(request.query.get("language", ""))):
                async with asyncio.timeout(limits.TRANSFER_SECONDS):
                    yield Path(folder)
        except BadInput as error:
            self._desk.tell(str(error).replace(f"{folder}/", ""))
            raise web.HTTPUnprocessableEntity from None
        finally:
            self.transport = None

    async def _work(self, request: web.Request, job: Callable[[], None]) -> None:
        self._check_key(request)  # Again, since the owner may have left while the file was on its way.
        await asyncio.wrap_future(self._worker.submit(copy_context().run, job))

    def _check_key(self, request: web.Request) -> None:
        if self._gate.key_of(request, Role.BOXES) not in self._gate.let_in:
            raise web.HTTPForbidden


async def _received(request: web.Request, folder: Path, most: int, earn: Callable[[], None]) -> Path:
    """The body, in a file with about the name that it had on the phone, which messages then speak of."""
    file = free_file(folder, Path(request.query.get("name", "")).stem or "file", "")
    if request.content_length is None:
        raise web.HTTPLengthRequired
    if request.content_length > most:
        raise BadInput(_("{file} is too large: the limit is {count} MB.", file=file, count=most // MEGABYTE))
    try:
        with file.open("wb") as stream:
            while part := await asyncio.wait_for(request.content.read(_PART), limits.SILENT_SECONDS):
                stream.write(part)
                earn()
    except (ConnectionError, TimeoutError):
        raise
    except OSError:
        raise BadInput(_("The kiosk could not store that file. Is its card full?")) from None
    return file
