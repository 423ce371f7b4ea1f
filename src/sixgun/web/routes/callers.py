"""Who is calling, by the token in `Authorization: Bearer`, and at which table.

A route that takes `TheTable` has the table to itself until it returns. Write it as a plain `def`,
so that it runs on a thread. One that must wait for something takes `SharedTable` instead, and
reaches the campaign only through `table.run`.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from sixgun.hosting.marks import check_mark
from sixgun.hosting.table import Table
from sixgun.hosting.tokens import Role
from sixgun.web.guards import bearer
from sixgun.web.server import Server


def dead_link() -> HTTPException:
    return HTTPException(401, "This link no longer works. Ask the referee for a new one.")


async def _server(connection: HTTPConnection) -> Server:
    server: Server = connection.app.state.server
    return server


class _Token(HTTPBearer):
    """Gives the caller's token, and tells OpenAPI that the route takes one."""

    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        return bearer(request.headers)


async def _upload(request: Request) -> bytes:
    return await request.body()


TheServer = Annotated[Server, Depends(_server)]
AnyToken = Annotated[str, Depends(_Token(scheme_name="HTTPBearer"))]
Upload = Annotated[bytes, Depends(_upload)]  # list it before the table, which then need not wait


# These take little from each other, since FastAPI works through each dependency at every mention.
async def _shared_table(request: Request, token: AnyToken) -> AsyncIterator[Table]:
    found = request.app.state.server.tables.find(token)
    if found is None:
        raise dead_link()
    with found[0].in_use():
        yield found[0]


SharedTable = Annotated[Table, Depends(_shared_table)]


async def _the_table(table: SharedTable, request: Request) -> AsyncIterator[Table]:
    async with table.turn():
        if table.role_of(bearer(request.headers)) is None:  # the turn before may have ended it
            raise dead_link()
        check_mark(request.headers.get("Sixgun-Campaign"), table.tokens.mark)
        yield table


TheTable = Annotated[Table, Depends(_the_table, scope="function")]


def token_of(role: Role) -> Callable[..., Awaitable[str]]:
    async def check(table: SharedTable, request: Request) -> str:
        if table.role_of(token := bearer(request.headers)) != role:
            raise HTTPException(403, "This link does not allow that.")
        return token

    return check


REFEREE_ONLY = [Depends(token_of("referee"))]
SeatToken = Annotated[str, Depends(token_of("seat"))]
InvitationToken = Annotated[str, Depends(token_of("invitation"))]
