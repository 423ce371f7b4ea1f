"""For the referee: what a scene is built from. Only the pages rely on these routes."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse

from sixgun.core.errors import blame, unknown
from sixgun.core.text import printable
from sixgun.hosting.table import Table
from sixgun.reading.examples import examples
from sixgun.reading.files import decode, parse_toml, read_toml
from sixgun.reading.house import default_house, load_house, ready_made, written_house
from sixgun.reading.scenes import setting_fields
from sixgun.reading.writing import MARKS, house_toml
from sixgun.referee.commands import OpenScene
from sixgun.rules import RULE_SETS
from sixgun.web.routes.callers import REFEREE_ONLY, SharedTable, TheTable, Upload
from sixgun.web.shapes import Done

router = APIRouter(prefix="/api/referee", tags=["pages only"], dependencies=REFEREE_ONLY)

FileName = Annotated[str, Query(max_length=255)]
A_FILE = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


@router.get("/games")
def games() -> list[dict[str, Any]]:
    scenes = {name: read_toml(path) for name, path in examples().items()}
    return [
        {
            "rules": name,
            "title": rules.title,
            "examples": [
                {"name": example, "title": keys["title"], "about": keys.get("about", "")}
                for example, keys in scenes.items()
                if keys["rules"] == name
            ],
        }
        for name, rules in RULE_SETS.items()
    ]


@router.post("/example")
def open_example(name: str, table: TheTable) -> Done:
    if name not in examples():
        raise unknown("example", name, examples())
    return _open(table, read_toml(examples()[name]), name)


@router.post("/scene-file", openapi_extra=A_FILE)
def open_scene_file(data: Upload, table: TheTable, name: FileName = "scene") -> Done:
    with blame(printable(name)):
        keys = parse_toml(decode(data))
    return _open(table, keys, name)


def _open(table: Table, keys: dict[str, Any], source: str) -> Done:
    notices = table.desk.do(OpenScene(scene=keys, source=source, house=None))
    table.push()
    return Done(notices=notices)


@router.get("/forms")
def forms(table: TheTable) -> dict[str, Any]:
    """The fields of a fighter's sheet and of a scene, with a new fighter's values."""
    rules, house = table.desk.game.rule_set, table.desk.game.house_in_force.played
    blank = rules.write_fighter(rules.new_fighter({"name": ""}, house), house)
    return {
        "sheet": [field.describe() for field in rules.sheet(house)],
        "blank": {key: value for key, value in blank.items() if not key.startswith("max_")},
        "settings": [field.describe() for field in setting_fields(rules)],
    }


@router.post("/read", openapi_extra=A_FILE)
async def read(data: Upload, table: SharedTable, name: FileName = "") -> dict[str, Any]:
    """People from pasted text or a file, with a group on one side. Nothing is added."""
    reader = await table.run(lambda: table.desk.people_reader())
    with table.readings:  # it can take seconds, so play goes on meanwhile
        return await asyncio.to_thread(lambda: reader(data, name).to_dict())


@router.get("/recruit")
def recruit(table: TheTable) -> dict[str, Any]:
    """Roll up one gunfighter. Nothing is added."""
    return table.desk.recruits(1)[0]


@router.get("/house")
def house(table: TheTable) -> dict[str, Any]:
    rules, values = table.desk.game.rule_set, table.desk.game.house_in_force.values
    return {
        "credit": rules.credit,
        "marks": MARKS,
        "rules": [rule.field.describe() | {"source": rule.source} for rule in rules.house_rules],
        "values": written_house(rules, values),
        "defaults": written_house(rules, default_house(rules)),
        "ready_made": {name: read_toml(path) for name, path in ready_made(rules).items()},
    }


@router.get("/house-file", response_class=PlainTextResponse)
def write_house_file(table: TheTable) -> str:
    rules, values = table.desk.game.rule_set, table.desk.game.house_in_force.values
    return house_toml(rules, values)


@router.post("/house-file", openapi_extra=A_FILE)
def read_house_file(data: Upload, table: TheTable) -> dict[str, Any]:
    """A file of house rules, checked and laid over the defaults. Nothing is changed."""
    keys = parse_toml(decode(data))
    rules = table.desk.game.rule_set
    return written_house(rules, load_house(rules, keys))
