"""What every request passes first: whether it is meant for us, its rate, and its key."""

import ipaddress
import logging
import secrets
from collections.abc import Callable, Set

from aiohttp import web
from aiohttp.typedefs import Handler
from cachetools import LRUCache

from ui.phones.limits import REQUESTS, TokenBuckets
from ui.phones.link import Role, with_port

log = logging.getLogger(__name__)

_KEY_BYTES = 32
_KEY_SECONDS = 400 * 24 * 3600  # The longest that browsers keep a cookie. Each visit renews it.
_REMEMBERED = 1024  # Keys that are not let in yet.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "table-companion",
    "X-Content-Type-Options": "nosniff",
}


def cookie_name(role: Role) -> str:
    return f"table-companion-{role}"


class RequestFilter:
    """Refuses foreign and hasty requests, and hands out and recognises keys."""

    def __init__(self, host: str, clock: Callable[[], float], earn: Callable[[], None]) -> None:
        """`host` is what the owner calls the kiosk, which may be a name. `earn` gives the server a little more time."""
        self._host, self.earn = host.lower(), earn
        self.let_in: Set[str] = frozenset()  # Hashes, like all the keys that are kept.
        self._handed_out = LRUCache[str, str](_REMEMBERED)  # Each with the key that its device had before.
        self._allowances = TokenBuckets(REQUESTS, clock)

    def key_of(self, request: web.Request, role: Role) -> str | None:
        """None unless it is one that we made."""
        key = role.hashed(request.cookies.get(cookie_name(role), ""))
        return key if key in self.let_in or self._handed_out.get(key) is not None else None

    def admit(self, keys: Set[str]) -> Set[str]:
        """These are let in from now on. Gives those that were and are not, which never work again."""
        revoked, self.let_in = self.let_in - keys, keys
        for key in revoked:
            self._handed_out.pop(key, None)
        return revoked

    def hand_out(self, request: web.Request, response: web.Response) -> tuple[str, str]:
        """Gives the device a key, or renews the one that it has. Returns it, with the dead one that it replaces."""
        role = Role(request.match_info["role"])
        cookie = request.cookies.get(cookie_name(role), "")
        if (key := self.key_of(request, role)) is None:
            former, cookie = cookie and role.hashed(cookie), secrets.token_urlsafe(_KEY_BYTES)
            self._handed_out[key := role.hashed(cookie)] = former
        response.set_cookie(cookie_name(role), cookie, max_age=_KEY_SECONDS, httponly=True, samesite="Strict")
        return key, self._handed_out.get(key, "")

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if host not in self._own_names(request) or request.headers.get("Origin") not in (None, f"http://{host}"):
            return _refusal(403)
        keys = (self.key_of(request, role) for role in Role)
        known = next((key for key in keys if key in self.let_in), None)
        if not self._allowances.allow(known or request.remote):
            return _refusal(429)
        if known:
            self.earn()
        try:
            return await handler(request)
        except web.HTTPException as refused:
            return _refusal(refused.status)
        except (ConnectionError, TimeoutError, web.RequestPayloadError):
            return _refusal(400)
        except Exception:
            log.exception("A phone's request failed")
            return _refusal(500)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")

    def _own_names(self, request: web.Request) -> list[str]:
        """Any other name may be a stranger's that has been pointed at the kiosk."""
        if (reached := request.get_extra_info("sockname")) is None:
            return []
        names = {reached[0], self._host} | ({"localhost"} if ipaddress.ip_address(reached[0]).is_loopback else set())
        return [with_port(name, reached[1]) for name in names]


def _refusal(status: int) -> web.Response:
    response = web.Response(status=status)
    response.text = f"{status} {response.reason}"
    response.force_close()
    return response
