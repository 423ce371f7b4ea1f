"""For the referee: campaigns, and letting phones in. Only the pages rely on these routes."""

from pathlib import Path

import segno
from fastapi import APIRouter, Request, Response

from sixgun.campaign.folder import new_campaign, saved_campaigns
from sixgun.core.errors import SixgunError, unknown
from sixgun.hosting.table import Table
from sixgun.referee.commands.arguments import Name
from sixgun.referee.desk import Desk
from sixgun.web.routes.callers import REFEREE_ONLY, TheListeners, TheTable
from sixgun.web.routes.preparing import A_FILE, FileName
from sixgun.web.shapes import Asking, Done

router = APIRouter(prefix="/api/referee", tags=["pages only"], dependencies=REFEREE_ONLY)

SQLITE = "application/vnd.sqlite3"


class Named(Asking):
    name: Name


class Phones(Asking):
    let_in: bool


def _campaigns(table: Table) -> dict[str, Path]:
    """A page names one of these, and never a path of its own."""
    known = {path.stem: path for path in saved_campaigns()}
    for path in (table.first_campaign, table.desk.path):
        if path.resolve() not in [each.resolve() for each in known.values()]:
            known[f"{path.stem} ({path.name})" if path.stem in known else path.stem] = path
    return known


@router.get("/campaigns")
async def campaigns(table: TheTable) -> list[dict[str, object]]:
    return [
        {"name": name, "file": str(path), "open": path.resolve() == table.desk.path.resolve()}
        for name, path in _campaigns(table).items()
    ]


@router.post("/campaigns")
async def create_campaign(named: Named, table: TheTable) -> Done:
    table.switch(_written(new_campaign(named.name), b""))
    return Done(notices=[])


@router.post("/campaigns/switch")
async def switch_campaign(named: Named, table: TheTable) -> Done:
    known = _campaigns(table)
    if named.name not in known:
        raise unknown("campaign", named.name, known)
    table.switch(known[named.name])
    return Done(notices=[])


@router.get(
    "/campaigns/download", response_class=Response, responses={200: {"content": {SQLITE: {}}}}
)
async def download_campaign(table: TheTable) -> Response:
    if not table.desk.version:
        raise SixgunError("This campaign is still empty, so there is nothing to download.")
    return Response(table.desk.history.store.copy(), media_type=SQLITE)


@router.post("/campaigns/upload", openapi_extra=A_FILE)
async def upload_campaign(request: Request, table: TheTable, name: FileName = "") -> Done:
    """Keep a downloaded campaign beside the others, under a name of its own, and open it."""
    data = await request.body()
    path = _written(new_campaign(name.rpartition(".")[0] or name), data)
    try:
        with Desk(path) as desk:
            if not desk.story() and not desk.game.rules:
                raise SixgunError(f"{path}: is empty.")
    except SixgunError as error:
        path.unlink()
        raise SixgunError(str(error).replace(str(path), name or "The file")) from None
    table.switch(path)
    return Done(notices=[])


def _written(path: Path, data: bytes) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise SixgunError(f"{path}: cannot be saved: {error.strerror}.") from None
    return path


@router.get("/invitation")
async def invitation(table: TheTable, listeners: TheListeners) -> dict[str, object]:
    """The links for players and for a shared screen, at each address that reaches the table."""

    def links(origin: str) -> dict[str, str]:
        return {
            "players": f"{origin}/play#{table.tokens.invitation}",
            "screen": f"{origin}/screen#{table.tokens.screen}",
        }

    def with_code(at: dict[str, str]) -> dict[str, str]:
        return at | {"qr": segno.make(at["players"]).svg_data_uri(scale=6, light="#fff")}

    return {
        "here": links(listeners.home),
        "phones": [with_code(links(origin)) for origin in listeners.for_phones()],
        "lan": bool(listeners.lan),
    }


@router.post("/phones")
async def phones(asked: Phones, table: TheTable, listeners: TheListeners) -> Done:
    if asked.let_in:
        listeners.let_phones_in()
    else:
        listeners.shut_phones_out()
    table.push()
    return Done(notices=[])


@router.post("/seats/free")
async def free_seat(fighter: Named, table: TheTable) -> Done:
    table.free_seat(table.desk.seat(fighter.name).seat)
    return Done(notices=[])
