"""For those who have no token yet: joining by a code, and starting a table at a club."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import Field

from sixgun.hosting.club import Club
from sixgun.web.addresses import host_name
from sixgun.web.guards import address_of
from sixgun.web.routes.callers import TheServer
from sixgun.web.shapes import Answer, Asking

joining = APIRouter(prefix="/api", include_in_schema=False)
starting = APIRouter(prefix="/api", tags=["club"])


class Joining(Asking):
    code: Annotated[str, Field(max_length=40)]
    role: Literal["player", "screen"] = Field("player", alias="as")


class JoinLink(Answer):
    link: str


class Starting(Asking):
    password: Annotated[str, Field(max_length=1000)] = ""


class Started(Answer):
    referee_link: str = Field(description="The table's only key.")


@joining.post("/join")
async def join(asked: Joining, request: Request, server: TheServer) -> JoinLink:
    tokens = server.tables.join(asked.code, address_of(request.scope))
    if asked.role == "screen":
        return JoinLink(link=f"/screen#{tokens.screen}")
    return JoinLink(link=f"/play#{tokens.invitation}")


@starting.post("/tables")
async def start_table(
    request: Request, server: TheServer, asked: Starting | None = None
) -> Started:
    """Start a table. This takes no token, but the host's password if there is one."""
    assert isinstance(server.tables, Club)
    token = server.tables.start_table(asked.password if asked else "", address_of(request.scope))
    listeners, host = server.listeners, host_name(request.headers["host"])
    called = next((o for o in listeners.origins() if host_name(o) == host), listeners.address)
    return Started(referee_link=f"{listeners.public or called}/referee#{token}")
