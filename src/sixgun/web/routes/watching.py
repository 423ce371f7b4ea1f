"""For every token: the view, the log, and a socket that pushes each new view."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse, PlainTextResponse

from sixgun.hosting.limits import RateLimiter
from sixgun.hosting.screens import Screen
from sixgun.hosting.table import View
from sixgun.referee.log import markdown
from sixgun.referee.step import THE_TABLE
from sixgun.web.routes.callers import AnyToken, TheTable

router = APIRouter(prefix="/api", tags=["everyone"])

SECONDS_FOR_TOKEN = 5
TOKEN_REFUSED, TRY_LATER = 4401, 1013


@router.get("/view", response_model=View)
async def view(table: TheTable, token: AnyToken) -> JSONResponse:
    """All that this token's holder may see."""
    return JSONResponse(table.view(token))


@router.get("/log", response_class=PlainTextResponse)
async def log(table: TheTable, token: AnyToken, players: bool = False) -> str:
    """The story as Markdown: as this token's holder knows it, or as all players do."""
    return markdown(table.desk.story(THE_TABLE if players else table.viewer(token)))


@router.websocket("/live")
async def live(socket: WebSocket, table: TheTable) -> None:
    """The first message is the token. From then on each message is answered with `pong`."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
        first = await asyncio.wait_for(socket.receive(), SECONDS_FOR_TOKEN)
        token = first.get("text") or ""
        if table.role_of(token) and table.screens.has_room_for(token):
            with table.screens.watching(token) as screen:
                listening = asyncio.create_task(_answer_pings(socket, screen))
                try:
                    while (message := await screen.outbox.get()) is not None:
                        await socket.send_text(message)
                finally:
                    listening.cancel()
        await socket.close(TRY_LATER if table.role_of(token) else TOKEN_REFUSED)


async def _answer_pings(socket: WebSocket, screen: Screen) -> None:
    limiter = RateLimiter(burst=10, each_second=1)
    while (await socket.receive())["type"] == "websocket.receive" and limiter.allows(""):
        screen.outbox.put_nowait("pong")
    screen.outbox.put_nowait(None)
