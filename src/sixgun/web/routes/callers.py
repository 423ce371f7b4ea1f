"""Who is calling, by the token in `Authorization: Bearer`."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from sixgun.hosting.table import Table
from sixgun.hosting.tokens import Role
from sixgun.web.listeners import Listeners

Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


# Routes and dependencies are all async, so that one thread alone touches the campaign.
async def _table(connection: HTTPConnection) -> Table:
    table: Table = connection.app.state.table
    return table


async def _listeners(connection: HTTPConnection) -> Listeners:
    listeners: Listeners = connection.app.state.listeners
    return listeners


TheTable = Annotated[Table, Depends(_table)]
TheListeners = Annotated[Listeners, Depends(_listeners)]


def token_of(*roles: Role) -> Callable[..., Awaitable[str]]:
    async def check(table: TheTable, credentials: Credentials) -> str:
        token = credentials.credentials if credentials else ""
        role = table.role_of(token)
        if role is None:
            raise HTTPException(401, "This link no longer works. Ask the referee for a new one.")
        if role not in roles:
            raise HTTPException(403, "This link does not allow that.")
        return token

    return check


REFEREE_ONLY = [Depends(token_of("referee"))]
AnyToken = Annotated[str, Depends(token_of("referee", "seat", "invitation", "screen"))]
SeatToken = Annotated[str, Depends(token_of("seat"))]
InvitationToken = Annotated[str, Depends(token_of("invitation"))]
