"""Who is calling, by the token in `Authorization: Bearer`, and at which table.

A route that takes `TheTable` has the table to itself until it returns. Write it as a plain `def`,
so that it runs on a thread. One that must wait for something takes `SharedTable` instead, and
reaches the campaign only through `table.run`.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from sixgun.hosting.marks import check_mark
from sixgun.hosting.table import Table
from sixgun.hosting.tokens import Role
from sixgun.web.server import Server

Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def dead_link() -> HTTPException:
    return HTTPException(401, "This link no longer works. Ask the referee for a new one.")


async def _server(connection: HTTPConnection) -> Server:
    server: Server = connection.app.state.server
    return server


async def _token(credentials: Credentials) -> str:
    return credentials.credentials if credentials else ""


async def _upload(request: Request) -> bytes:
    return await request.body()


TheServer = Annotated[Server, Depends(_server)]
AnyToken = Annotated[str, Depends(_token)]
Upload = Annotated[bytes, Depends(_upload)]  # list it before the table, which then need not wait


async def _shared_table(server: TheServer, token: AnyToken) -> AsyncIterator[Table]:
    found = server.tables.find(token)
    if found is None:
        raise dead_link()
    with found[0].in_use():
        yield found[0]


SharedTable = Annotated[Table, Depends(_shared_table)]


async def _the_table(table: SharedTable, token: AnyToken, request: Request) -> AsyncIterator[Table]:
    async with table.turn():
        if table.role_of(token) is None:  # the turn before this one may have ended it
            raise dead_link()
        check_mark(request.headers.get("Sixgun-Campaign"), table.tokens.mark)
        yield table


TheTable = Annotated[Table, Depends(_the_table, scope="function")]


def token_of(role: Role) -> Callable[..., Awaitable[str]]:
    async def check(table: SharedTable, token: AnyToken) -> str:
        if table.role_of(token) != role:
            raise HTTPException(403, "This link does not allow that.")
        return token

    return check


REFEREE_ONLY = [Depends(token_of("referee"))]
SeatToken = Annotated[str, Depends(token_of("seat"))]
InvitationToken = Annotated[str, Depends(token_of("invitation"))]
