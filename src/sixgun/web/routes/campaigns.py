"""For the referee: her campaigns. Only the pages rely on these routes."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse

from sixgun.campaign.folder import file_name, name_of
from sixgun.campaign.store import Store
from sixgun.core.errors import SixgunError
from sixgun.core.text import counted
from sixgun.hosting.campaigns import size_of
from sixgun.hosting.file_jobs import check_upload
from sixgun.hosting.table import Table
from sixgun.referee.commands.arguments import Name
from sixgun.referee.desk import Desk
from sixgun.web.routes.callers import REFEREE_ONLY, SharedTable, TheTable
from sixgun.web.routes.preparing import A_FILE, FileName
from sixgun.web.shapes import Answer, Asking, Done

router = APIRouter(prefix="/api/referee/campaigns", tags=["pages only"], dependencies=REFEREE_ONLY)

SQLITE = "application/vnd.sqlite3"


class NewCampaign(Asking):
    name: Name


class OldCampaign(Asking):
    name: str  # as it is listed, which may be longer than a new name can be


class Renaming(OldCampaign):
    to: Name


class SavedCampaign(Answer):
    name: str
    open: bool
    size: int
    file: str | None  # a club's server shows no path
    download_as: str


async def _one_at_a_time(table: SharedTable) -> AsyncIterator[None]:
    """Allow one job on campaigns' files at once, since some run outside the table's turn."""
    with table.file_work:
        yield


ALONE = [Depends(_one_at_a_time, scope="function")]


@router.get("")
def campaigns(table: TheTable) -> list[SavedCampaign]:
    return [
        SavedCampaign(
            name=name,
            open=path.resolve() == table.campaign.resolve(),
            size=size_of(path),
            file=None if table.campaigns.quota else str(path),
            download_as=file_name(name_of(path)),
        )
        for name, path in table.campaigns.by_name().items()
    ]


@router.post("")
def create_campaign(new: NewCampaign, table: TheTable) -> Done:
    table.switch(Desk(table.campaigns.add(new.name)))
    return Done(notices=[])


@router.post("/switch", dependencies=ALONE)
async def switch_campaign(old: OldCampaign, table: SharedTable) -> Done:
    await _open(table, table.campaigns.find(old.name))
    return Done(notices=[])


async def _open(table: Table, campaign: Path) -> None:
    """Switch to a campaign. Its file is read first, so that play need not wait for that."""
    desk = await asyncio.to_thread(Desk, campaign)
    await asyncio.to_thread(desk.chapter)
    await table.run(table.switch, desk)


@router.post("/rename", dependencies=ALONE)
def rename_campaign(asked: Renaming, table: TheTable) -> Done:
    table.rename(table.campaigns.find(asked.name), asked.to)
    return Done(notices=[])


@router.post("/delete", dependencies=ALONE)
def delete_campaign(old: OldCampaign, table: TheTable) -> Done:
    campaign = table.campaigns.find(old.name)
    if campaign.resolve() == table.campaign.resolve():
        raise SixgunError("That campaign is open. Open or start another, and then delete it.")
    table.campaigns.delete(campaign)
    return Done(notices=[f"Deleted {old.name}."])


@router.post("/clear-pictures", dependencies=ALONE)
def clear_pictures(table: TheTable) -> Done:
    """Make room, by deleting the open campaign's pictures that nothing uses any more."""
    return Done(notices=[f"Cleared out {counted(table.desk.clear_pictures(), 'old picture')}."])


async def _until_sent(table: SharedTable) -> AsyncIterator[Path]:
    with table.downloads, TemporaryDirectory() as folder:
        yield Path(folder, "copy")


@router.get(
    "/download",
    response_class=FileResponse,
    responses={200: {"content": {SQLITE: {}}}},
    dependencies=ALONE,
)
async def download_campaign(
    table: SharedTable, copy: Annotated[Path, Depends(_until_sent)], name: str | None = None
) -> FileResponse:
    """The open campaign, or the one named, as it is between two steps."""
    campaign = table.campaign if name is None else table.campaigns.find(name)
    await table.run(table.put_back)
    if not size_of(campaign):
        raise SixgunError("This campaign is still empty, so there is nothing to download.")
    with Store(campaign) as store:
        await asyncio.to_thread(store.copy_to, copy)
    return FileResponse(copy, media_type=SQLITE)


@router.post("/upload", openapi_extra=A_FILE, dependencies=ALONE)
async def upload_campaign(request: Request, table: SharedTable, name: FileName = "") -> Done:
    """Keep a downloaded campaign beside the others, under a name of its own, and open it."""
    with table.campaigns.receiving() as part:
        await table.campaigns.write(part, request.stream())
        try:
            await table.file_jobs.run(check_upload, part, table.at_a_club)
        except SixgunError as error:
            raise type(error)(str(error).replace(str(part), name or "The file")) from None
        campaign = await table.run(table.campaigns.add, name_of(Path(name)), part)
    await _open(table, campaign)
    return Done(notices=[])
