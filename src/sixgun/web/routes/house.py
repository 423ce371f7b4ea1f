"""For the referee: the house rules, as the pages edit them and as a file."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from sixgun.core.errors import blame, naming_keys
from sixgun.core.fields import FieldSpec
from sixgun.reading.files import as_text, parse_toml, read_toml
from sixgun.reading.house import default_house, load_house, ready_made, written_house
from sixgun.reading.scene_writing import house_changes
from sixgun.reading.writing import MARKS, house_toml
from sixgun.referee.commands.arguments import Keys
from sixgun.referee.views.shape import Shape
from sixgun.web.routes.callers import REFEREE_ONLY, TheTable, Upload
from sixgun.web.routes.preparing import A_FILE

router = APIRouter(prefix="/api/referee", tags=["pages only"], dependencies=REFEREE_ONLY)


class RuleSpec(Shape):
    field: FieldSpec
    title: str
    source: str


class HouseShown(Shape):
    credit: str
    marks: dict[str, str]
    rules: list[RuleSpec]
    values: Keys
    defaults: Keys
    ready_made: dict[str, Keys]
    scenes_own: list[str]
    """The rules in which the open scene differs from the campaign."""


@router.get("/house")
def house(table: TheTable) -> HouseShown:
    rules, values, campaigns = table.desk.house_rules()
    return {
        "credit": rules.credit,
        "marks": MARKS,
        "rules": [
            {"field": rule.field.describe(), "title": rule.title, "source": rule.source}
            for rule in rules.house_rules
        ],
        "values": written_house(rules, values),
        "defaults": written_house(rules, default_house(rules)),
        "ready_made": {name: dict(read_toml(path)) for name, path in ready_made(rules).items()},
        "scenes_own": list(house_changes(rules, campaigns, values)),
    }


@router.get("/house-file", response_class=PlainTextResponse)
def write_house_file(table: TheTable) -> str:
    rules, values, _ = table.desk.house_rules()
    return house_toml(rules, values)


@router.post("/house-file", openapi_extra=A_FILE)
def read_house_file(data: Upload, table: TheTable) -> Keys:
    """A file of house rules, checked and laid over the defaults. Nothing is changed."""
    rules, _, _ = table.desk.house_rules()
    with naming_keys(), blame("That file"):
        return written_house(rules, load_house(rules, parse_toml(as_text(data))))
