"""For every token: the view, the log, and a socket that pushes each new view."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import PlainTextResponse
from pydantic_core import to_json

from sixgun.core.errors import SixgunError
from sixgun.hosting.limits import Busy, RateLimiter
from sixgun.hosting.recent import recent
from sixgun.hosting.screens import Screen
from sixgun.hosting.table import View
from sixgun.hosting.tables import Tables
from sixgun.web.routes.callers import AnyToken, SharedTable, TheServer, dead_link

router = APIRouter(prefix="/api", tags=["everyone"])

SECONDS_FOR_TOKEN = 5
TOKEN_REFUSED, TRY_LATER = 4401, 1013

OnlyRecent = Annotated[
    bool, Query(alias="recent", description="For the pages: no `story`, and the latest `tale`.")
]


@router.get("/view", response_model=View)
async def view(table: SharedTable, token: AnyToken, only_recent: OnlyRecent = False) -> Response:
    """All that this token's holder may see."""
    latest = await table.latest_view(token)
    if latest is None:
        raise dead_link()
    return Response(
        to_json(recent(latest) if only_recent else latest), media_type="application/json"
    )


@router.get("/log", response_class=PlainTextResponse)
async def log(table: SharedTable, token: AnyToken, players: bool = False) -> str:
    """The story as Markdown: as this token's holder knows it, or as all players do."""
    return await table.log(token, for_players=players)


@router.websocket("/live")
async def live(socket: WebSocket, server: TheServer, changes: bool = False) -> None:
    """The first message is the token. From then on each message is answered with `pong`."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
        first = await asyncio.wait_for(socket.receive(), SECONDS_FOR_TOKEN)
        token = first.get("text") or ""
        try:
            with server.sockets:
                await _watch(socket, server.tables, token, only_changes=changes)
        except Busy as refusal:
            await socket.close(TRY_LATER, str(refusal))
        else:
            await socket.close(TRY_LATER if server.tables.find(token) else TOKEN_REFUSED)


async def _watch(socket: WebSocket, tables: Tables, token: str, *, only_changes: bool) -> None:
    found = tables.find(token)
    if found is None:
        return
    table, role = found
    with table.in_use():
        with suppress(SixgunError):  # the last good view will do: a command will say what is wrong
            await table.latest_view(token)
        watching = table.screens.watching(
            token, only_changes=only_changes, referee=role == "referee"
        )
        with watching as screen:
            listening = asyncio.create_task(_answer_pings(socket, screen))
            try:
                while (message := await screen.outbox.get()) is not None:
                    await socket.send_text(message)
            finally:
                listening.cancel()


async def _answer_pings(socket: WebSocket, screen: Screen) -> None:
    limiter = RateLimiter(burst=10, each_second=1)
    while (await socket.receive())["type"] == "websocket.receive" and limiter.allows(""):
        screen.send("pong")
    screen.send(None)
