"""What every request must pass before it reaches a route."""

import asyncio
from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Network

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sixgun.hosting.limits import RateLimiter
from sixgun.hosting.tables import Tables
from sixgun.reading.files import MOST_BYTES
from sixgun.web.addresses import host_name
from sixgun.web.listeners import Listeners

MOST_PLAYER_BYTES = 64 * 1024
MOST_PICTURE_BYTES = 20 * 1024 * 1024
BYTES_A_REQUEST = 16 * 1024  # a larger body counts as several requests
SECONDS_BETWEEN_LARGE = 0.1
MOST_UNANSWERED = 300  # requests from one table's referee, or from all its players
CAMPAIGN_UPLOAD = "/api/referee/campaigns/upload"  # it goes straight to disk, as far as it fits
PICTURE_UPLOADS = {("/api/referee/picture", "referee"), ("/api/seat/picture", "seat")}
NEW_TABLE = "/api/tables"  # it has limits of its own
HEALTH = "/health"

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}
KEPT = {"cache-control": "max-age=604800"}  # fonts are large, and the same for everyone


def bearer(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address_of(scope: Scope) -> str:
    """The caller's address, for the limits. A block of IPv6 addresses counts as one household."""
    address: str = (scope.get("client") or ("",))[0].removeprefix("::ffff:")
    with suppress(ValueError):
        return str(IPv6Network((address, 64), strict=False))
    return address


class RequestGuard:
    def __init__(self, app: ASGIApp, listeners: Listeners, tables: Tables) -> None:
        self.app, self.listeners, self.tables = app, listeners, tables
        self.limiter = RateLimiter(burst=300, each_second=50)
        self.socket_limiter = RateLimiter(burst=1000, each_second=100)  # a club may share a Wi-Fi
        self.unanswered = Counter[object]()  # each is held in memory until its table's turn comes
        self.large_bodies = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == HEALTH:
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {"content-security-policy": self._policy(scope["path"], headers)}
                kept = KEPT if scope["path"].startswith("/static/fonts/") else {}
                MutableHeaders(scope=message).update(HEADERS | policy | kept)
            await send(message)

        headers = Headers(scope=scope)
        table, role = self.tables.find(bearer(headers)) or (None, None)
        most = _most_bytes(scope["path"], role)
        refusal = self._refusal(scope, headers, role, most)
        callers, cost = (table, role == "referee"), _cost(headers, most) if table else 0
        if not refusal and self.unanswered[callers] + cost > MOST_UNANSWERED:
            refusal = HTTPException(429, "Too many requests are waiting. Try again in a moment.")
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code)
            await response(scope, receive, send_with_headers)
        else:
            receive = _bounded(receive, most, self.large_bodies) if most else receive
            self.unanswered[callers] += cost
            try:
                await self.app(scope, receive, send_with_headers)
            finally:
                self.unanswered -= Counter({callers: cost})  # which forgets those left with none

    def _policy(self, path: str, headers: Headers) -> str:
        """The Content-Security-Policy. A page's names its socket, which Safari 15 needs."""
        if path.startswith(("/api/", "/static/")):
            return POLICY
        asked, public = host_name(headers.get("host", "")), self.listeners.public
        # A proxy may have put its own name for the server in place of the public one.
        own = [o for o in self.listeners.origins() if host_name(o) == asked or o == public]
        sockets = " ".join(origin.replace("http", "ws", 1) for origin in own)
        return f"{POLICY}; connect-src 'self' {sockets}".rstrip()

    def _refusal(
        self, scope: Scope, headers: Headers, role: str | None, most: int | None
    ) -> HTTPException | None:
        origins = self.listeners.origins()
        # A page elsewhere must not reach the table, even by pointing its own name at it.
        if host_name(headers.get("host", "")) not in map(host_name, origins):
            return HTTPException(403, "Unknown host. For a tunnel or proxy, give --public-url.")
        if headers.get("origin", origins[0]).lower() not in origins:
            return HTTPException(403, "Only the table's own pages may call it from a browser.")
        # Callers with a token are counted apart, so that no stranger can use up their share.
        caller = bearer(headers) if role else address_of(scope)
        limiter = self.socket_limiter if scope["type"] == "websocket" else self.limiter
        counted = scope["path"].startswith("/api/") and scope["path"] != NEW_TABLE
        if counted and not limiter.allows(caller, _cost(headers, most)):
            return HTTPException(429, "Too many requests. Wait a moment.")
        if scope["path"].startswith("/api/referee/") and role != "referee":
            return HTTPException(403 if role else 401, "This needs the referee's link.")
        length = headers.get("content-length", "")
        return _too_large(most) if most and length.isdecimal() and int(length[:20]) > most else None


def _most_bytes(path: str, role: str | None) -> int | None:
    if (path, role) in PICTURE_UPLOADS:
        return MOST_PICTURE_BYTES
    if role != "referee":
        return MOST_PLAYER_BYTES
    return None if path == CAMPAIGN_UPLOAD else MOST_BYTES


def _cost(headers: Headers, most: int | None) -> int:
    """How many requests this one counts as. An upload that goes straight to disk is one."""
    if most is None or most > MOST_BYTES:
        return 1
    length = headers.get("content-length", "0")
    known = length.isdecimal() and "transfer-encoding" not in headers
    return 1 + min(most, int(length[:20]) if known else most) // BYTES_A_REQUEST


def _too_large(most: int) -> HTTPException:
    size = f"{most // MOST_BYTES} MB" if most >= MOST_BYTES else f"{most // 1024} KB"
    return HTTPException(413, f"That is too large: the most is {size}.")


def _bounded(receive: Receive, most: int, large_bodies: asyncio.Lock) -> Receive:
    """Refuse a body as it passes `most` bytes, since it may not have said its length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > most:
            raise _too_large(most)
        if size > MOST_PLAYER_BYTES and not message.get("more_body"):
            # Parsing one holds up every table, so taps are let through between one and the next.
            async with large_bodies:
                await asyncio.sleep(SECONDS_BETWEEN_LARGE)
        return message

    return counting
