"""For the referee: what a scene is built from. Only the pages rely on these routes."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from sixgun.core.errors import blame, naming_keys, unknown
from sixgun.core.fields import FieldSpec
from sixgun.core.text import printable
from sixgun.hosting.pastes import PeopleRead, read_paste
from sixgun.reading.examples import examples
from sixgun.reading.files import as_text, parse_toml, read_toml
from sixgun.reading.recruits import recruits
from sixgun.referee.commands import AddFighters, OpenScene
from sixgun.referee.commands.arguments import Keys
from sixgun.referee.prep import views
from sixgun.referee.views.faces import face_words
from sixgun.referee.views.shape import Shape
from sixgun.rules import RULE_SETS
from sixgun.web.routes.callers import REFEREE_ONLY, SharedTable, TheTable, Upload
from sixgun.web.shapes import Done

router = APIRouter(prefix="/api/referee", tags=["pages only"], dependencies=REFEREE_ONLY)

FileName = Annotated[str, Query(max_length=255)]
InShelved = Annotated[
    str | None, Query(max_length=80, description="A prepared scene, in place of the open one.")
]
A_FILE = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


class Billed(Shape):
    name: str
    face: str


class Example(Shape):
    name: str
    title: str
    about: str
    has_dice: bool
    """Whether it comes with dice already rolled."""
    cast: list[Billed]
    """Its first two people, for their faces."""


class GameOffered(Shape):
    rules: str
    title: str
    examples: list[Example]


class Forms(Shape):
    sheet: list[FieldSpec]
    blank: Keys
    """The values of someone who is given only a name."""
    part: list[str]
    """The keys that belong to one scene, and do not follow a kept fighter."""
    figures: list[str]
    """The keys that a stat line should give."""
    sample: str


@router.get("/games")
def games() -> list[GameOffered]:
    scenes = {name: read_toml(path) for name, path in examples().items()}
    return [
        {
            "rules": name,
            "title": rules.title,
            "examples": [
                {
                    "name": example,
                    "title": keys["title"],
                    "about": keys.get("about", ""),
                    "has_dice": any("rolls" in sheet for sheet in keys["fighter"]),
                    "cast": [
                        {"name": each["name"], "face": face_words(each["name"], each)}
                        for each in keys["fighter"][:2]
                    ],
                }
                for example, keys in scenes.items()
                if keys["rules"] == name
            ],
        }
        for name, rules in RULE_SETS.items()
    ]


def example_keys(name: str) -> Keys:
    if name not in examples():
        raise unknown("example", name, examples())
    return dict(read_toml(examples()[name]))


def file_keys(data: bytes, name: str) -> Keys:
    with blame(printable(name)):
        return dict(parse_toml(as_text(data)))


@router.post("/example")
def open_example(name: str, table: TheTable, written_dice: bool = True) -> Done:
    command = OpenScene(scene=example_keys(name), source=name, written_dice=written_dice)
    return Done(notices=table.do(command))


@router.post("/scene-file", openapi_extra=A_FILE)
def open_scene_file(data: Upload, table: TheTable, name: FileName = "scene") -> Done:
    with naming_keys():
        return Done(notices=table.do(OpenScene(scene=file_keys(data, name), source=name)))


@router.get("/forms")
def forms(table: TheTable, shelved: InShelved = None) -> Forms:
    step = views.scratch_step(table.desk, shelved)
    rules, house = step.rules, step.house
    return {
        "sheet": [field.describe() for field in rules.sheet(house)],
        "blank": rules.write_fighter(rules.new_fighter({"name": ""}, house), house),
        "part": list(rules.for_one_scene),
        "figures": list(rules.stat_keys),
        "sample": rules.sample_line,
    }


@router.post("/read", response_model=PeopleRead, openapi_extra=A_FILE)
async def read(
    data: Upload, table: SharedTable, name: FileName = "", shelved: InShelved = None
) -> Response:
    """People from pasted text or a file. Nothing is added."""
    step = await table.run(lambda: views.scratch_step(table.desk, shelved))
    people = await read_paste(table, data, step.rules, step.house, name)
    return Response(people, media_type="application/json")


@router.post("/preview")
def preview(command: AddFighters, table: TheTable, shelved: InShelved = None) -> views.Arrivals:
    """The very fighters that this command would store. Nothing is added."""
    return views.arrivals(views.scratch_step(table.desk, shelved), command)


@router.get("/recruit")
def recruit(table: TheTable, shelved: InShelved = None) -> Keys:
    """Roll up one gunfighter. Nothing is added."""
    step = views.scratch_step(table.desk, shelved)
    return recruits(step.rules, step.house, 1, None, step.game.everyone())[0]


@router.get("/stock")
def stock(table: TheTable) -> list[views.InStock]:
    return views.stock(table.desk)


@router.get("/roster")
def roster(table: TheTable) -> list[views.OnTheRoster]:
    return views.roster(table.desk)


@router.get("/paper")
def paper(table: TheTable, shelved: InShelved = None) -> views.Paper:
    return views.paper(table.desk, shelved)
