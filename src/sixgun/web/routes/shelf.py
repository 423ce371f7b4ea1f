"""For the referee: looking at the shelf, and taking scenes to and from files."""

from pathlib import PurePosixPath

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from sixgun.core.errors import naming_keys
from sixgun.core.text import quoted
from sixgun.hosting.table import Table
from sixgun.odds.figures import Difficulty
from sixgun.referee.commands import ShelveScene
from sixgun.referee.commands.arguments import Keys, Name
from sixgun.referee.prep import views
from sixgun.referee.prep.fairer import Fairer, make_it_fairer
from sixgun.referee.prep.pictures import as_a_file
from sixgun.referee.prep.shelving import shelf_name
from sixgun.web.routes.callers import REFEREE_ONLY, SharedTable, TheTable, Upload
from sixgun.web.routes.preparing import A_FILE, FileName, example_keys, file_keys
from sixgun.web.routes.refereeing import Rough
from sixgun.web.shapes import Done

router = APIRouter(prefix="/api/referee/shelf", dependencies=REFEREE_ONLY)


@router.get("", tags=["referee"])
def shelf(table: TheTable) -> views.Shelf:
    """The prepared scenes in their order, and those that were deleted."""
    return views.shelf(table.desk)


@router.get("/file", response_class=PlainTextResponse, tags=["referee"])
def write_scene_file(name: Name, table: TheTable) -> str:
    """A prepared scene as a scene file, with the referee's notes."""
    return as_a_file(table.desk.prep.shelved(name))


@router.get("/odds", tags=["referee"])
async def odds(name: Name, table: SharedTable, rough: Rough = False) -> dict[str, object]:
    """The chances of a prepared scene against the present party."""
    scene = await table.run(lambda: table.desk.rehearsal(name).scene())
    return await table.odds_jobs.odds(scene, rough=rough)


@router.get("/fairer", tags=["pages only"])
async def fairer(name: Name, aim: Difficulty, table: SharedTable) -> Fairer:
    """Small changes to a prepared scene that would make it easy, even or deadly for the party."""
    scene = await table.run(lambda: table.desk.rehearsal(name).scene())
    return await table.odds_jobs.run(make_it_fairer, scene, aim)


@router.get("/scene", tags=["pages only"])
def scene(name: Name, table: TheTable) -> views.Prepared:
    return views.prepared(table.desk.rehearsal(name, "showing"))


@router.post("/file", openapi_extra=A_FILE, tags=["pages only"])
def shelve_file(data: Upload, table: TheTable, name: FileName = "scene") -> Done:
    with naming_keys():
        return _shelve(table, file_keys(data, name), PurePosixPath(name).stem)


@router.post("/example", tags=["pages only"])
def shelve_example(name: str, table: TheTable) -> Done:
    return _shelve(table, example_keys(name), name)


def _shelve(table: Table, keys: Keys, source: str) -> Done:
    name = table.desk.prep.free_name(shelf_name(keys, source))
    notices = table.do(ShelveScene(name=name, scene=keys, new=True))
    return Done(notices=[f"{quoted(name)} is on the shelf.", *notices])
