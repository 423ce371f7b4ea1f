"""What every request must pass before it reaches a route."""

from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sixgun.hosting.limits import RateLimiter
from sixgun.reading.files import MOST_BYTES

MOST_PLAYER_BYTES = 64 * 1024
MOST_CAMPAIGN_BYTES = 64 * MOST_BYTES
CAMPAIGN_UPLOAD = "/api/referee/campaigns/upload"

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}


def bearer(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        origins: Callable[[], list[str]],
        role_of: Callable[[str], str | None],
    ) -> None:
        self.app, self.origins, self.role_of = app, origins, role_of
        self.limiter = RateLimiter(burst=300, each_second=50)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        role = self.role_of(bearer(headers))
        most = _most_bytes(scope["path"], role)
        refusal = self._refusal(scope, headers, role, most)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code)
            await response(scope, receive, send_with_headers)
        else:
            await self.app(scope, _bounded(receive, most), send_with_headers)

    def _refusal(
        self, scope: Scope, headers: Headers, role: str | None, most: int
    ) -> HTTPException | None:
        origins = self.origins()
        # A page elsewhere must not reach the table, even by pointing its own name at it.
        if headers.get("host", "").lower() not in [o.partition("//")[2] for o in origins]:
            return HTTPException(403, "Unknown host. For a tunnel or proxy, give --public-url.")
        if headers.get("origin", origins[0]).lower() not in origins:
            return HTTPException(403, "Only the table's own pages may call it from a browser.")
        if scope["path"].startswith("/api/"):
            # Callers with a token are counted apart, so that no stranger can use up their share.
            caller = bearer(headers) if role else (scope.get("client") or ("",))[0]
            if not self.limiter.allows(caller):
                return HTTPException(429, "Too many requests. Wait a moment.")
        if scope["path"].startswith("/api/referee/") and role != "referee":
            return HTTPException(403 if role else 401, "This needs the referee's link.")
        length = headers.get("content-length", "")
        return _too_large(most) if length.isdecimal() and int(length[:20]) > most else None


def _most_bytes(path: str, role: str | None) -> int:
    if role != "referee":
        return MOST_PLAYER_BYTES
    return MOST_CAMPAIGN_BYTES if path == CAMPAIGN_UPLOAD else MOST_BYTES


def _too_large(most: int) -> HTTPException:
    size = f"{most // MOST_BYTES} MB" if most >= MOST_BYTES else f"{most // 1024} KB"
    return HTTPException(413, f"That is too large: the most is {size}.")


def _bounded(receive: Receive, most: int) -> Receive:
    """For a body that does not say its length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > most:
            raise _too_large(most)
        return message

    return counting
