"""Sending a picture to the campaign, and fetching one. Only the pages rely on these routes."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response

from sixgun.hosting.limits import saving
from sixgun.hosting.table import Table
from sixgun.hosting.uploads import save_upload
from sixgun.referee.commands import SetPicture
from sixgun.referee.commands.arguments import Name
from sixgun.referee.pictures import PictureId
from sixgun.referee.views.shapes import GameView
from sixgun.web.routes.callers import REFEREE_ONLY, AnyToken, SeatToken, SharedTable, TheTable
from sixgun.web.routes.preparing import A_FILE
from sixgun.web.shapes import Answer, Done

router = APIRouter(prefix="/api", tags=["pages only"])

WEBP = "image/webp"


class Uploaded(Answer):
    picture: str
    pixels: tuple[int, int]


async def _keep(request: Request, table: Table, use: Literal["face", "ground"]) -> Uploaded:
    from sixgun.hosting.pictures import redrawn  # the table starts sooner without Pillow

    with table.uploads, saving("The picture"), TemporaryDirectory() as folder:
        upload = Path(folder, "picture")
        await save_upload(upload, request.stream())
        webp, pixels = await table.file_jobs.run(redrawn, upload, use, table.at_a_club)
    return Uploaded(picture=await table.run(lambda: table.desk.add_picture(webp)), pixels=pixels)


@router.post("/referee/picture", openapi_extra=A_FILE, dependencies=REFEREE_ONLY)
async def upload_picture(
    request: Request, table: SharedTable, use: Literal["face", "ground"]
) -> Uploaded:
    """Keep a picture in the campaign. Its id is for `set_picture` or `set_ground`."""
    return await _keep(request, table, use)


@router.post("/seat/picture", openapi_extra=A_FILE)
async def send_own_picture(
    request: Request, table: SharedTable, token: SeatToken, fighter: Name
) -> Done:
    """A player sends the picture itself and never an id, which could be someone else's."""

    def give(picture: str) -> Done:
        command = SetPicture(fighter=fighter, picture=picture)
        return Done(notices=table.do(command, by=table.viewer(token)))

    return await table.run(give, (await _keep(request, table, "face")).picture)


@router.post("/seat/picture/remove")
def remove_own_picture(table: TheTable, token: SeatToken, fighter: Name) -> Done:
    return Done(notices=table.do(SetPicture(fighter=fighter, picture=None), by=table.viewer(token)))


@router.get("/picture", response_class=Response, responses={200: {"content": {WEBP: {}}}})
async def fetch_picture(table: SharedTable, token: AnyToken, picture: PictureId) -> Response:
    """Anyone but the referee can fetch only those that are in her own view now."""
    view = await table.latest_view(token)
    allowed = view and ("referee" in view or picture in _pictures_in(view))
    if allowed and (webp := await table.run(lambda: table.desk.picture(picture))):
        return Response(webp, media_type=WEBP)
    raise HTTPException(404, "There is no such picture.")


def _pictures_in(view: GameView) -> list[str | None]:
    ground = view["scene"]["ground"] if view["scene"] else None
    faces = [each.get("picture") for each in (*view["fighters"], *view["seat"])]
    return [*faces, ground["picture"] if ground else None]
