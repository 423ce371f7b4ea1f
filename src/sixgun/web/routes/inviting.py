"""For the referee: who can reach the table. Only the pages rely on these routes."""

import asyncio
from typing import Annotated

import segno
from fastapi import APIRouter, Body

from sixgun.core.errors import SixgunError
from sixgun.hosting.codes import as_shown
from sixgun.referee.commands.arguments import Name
from sixgun.web.routes.callers import REFEREE_ONLY, SharedTable, TheServer, TheTable
from sixgun.web.shapes import Answer, Asking, Done

router = APIRouter(prefix="/api/referee", tags=["pages only"], dependencies=REFEREE_ONLY)

NewKey = Annotated[str | None, Body(embed=True, pattern=r"^[0-9A-Za-z_-]{24,64}$")]


class Links(Answer):
    address: str
    players: str
    screen: str


class PhoneLinks(Links):
    qr: str


class Invitation(Answer):
    code: str
    here: Links
    phones: list[PhoneLinks]
    lan: bool | None  # whether phones are let in; a club's server has no such switch


class Phones(Asking):
    let_in: bool


class Seat(Asking):
    name: Name


class SeatLink(Answer):
    link: str
    qr: str


class NewLink(Answer):
    token: str


def _qr(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=6, light="#fff")


@router.get("/invitation")
async def invitation(table: SharedTable, server: TheServer) -> Invitation:
    """The links for players and for a shared screen, at each address that reaches the table."""
    listeners, tokens = server.listeners, table.tokens
    if server.lan:
        server.lan.keep_up()

    def links(origin: str) -> dict[str, str]:
        return {
            "address": origin,
            "players": f"{origin}/play#{tokens.invitation}",
            "screen": f"{origin}/screen#{tokens.screen}",
        }

    def with_qr(at: dict[str, str]) -> PhoneLinks:
        return PhoneLinks(**at, qr=_qr(at["players"]))

    origins = listeners.for_phones() if server.lan else [server.listeners.address]
    return Invitation(
        code=as_shown(tokens.code),
        here=Links(**links(listeners.home if server.lan else server.listeners.address)),
        phones=[await asyncio.to_thread(with_qr, links(origin)) for origin in origins],
        lan=server.lan.let_in if server.lan else None,
    )


@router.post("/invitation/new")
def invite_afresh(table: TheTable) -> Done:
    table.tokens.invite_afresh()
    table.push()
    return Done(notices=["The old code and links no longer work. Seated players keep their seats."])


@router.post("/phones")
async def phones(asked: Phones, table: SharedTable, server: TheServer) -> Done:
    if server.lan is None:
        raise SixgunError("On this server, phones can always join. Give the players the code.")
    if asked.let_in:
        server.lan.let_phones_in()
    else:
        server.lan.shut_phones_out()
    await table.run(table.push)
    return Done(notices=[])


@router.post("/seats/free")
def free_seat(fighter: Seat, table: TheTable) -> Done:
    table.free_seat(table.desk.seat(fighter.name).seat)
    return Done(notices=[])


@router.post("/seats/give")
def give_seat(fighter: Seat, table: TheTable, server: TheServer) -> SeatLink:
    link = f"{server.listeners.address}/play#{table.give_seat(fighter.name)}"
    return SeatLink(link=link, qr=_qr(link))


@router.post("/link/new")
async def replace_link(table: TheTable, key: NewKey = None) -> NewLink:
    """The old link stops working at once, on every screen."""
    return NewLink(token=table.replace_referee_token(key))
