"""A reading as a scene file, with each guess in a comment beside it."""

from collections.abc import Iterator

from sixgun.core.text import fold
from sixgun.reading.people.result import Person, Reading
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.writing import Listed, scene_toml, toml_keys

HEAD = 'Play this with `sixgun run`. Allies need the same side = "..."; without one, all fight all.'
YARDS_APART = 10


def as_scene(reading: Reading, schema: SheetSchema) -> str:
    fighters = (_listed(person, schema) for person in reading.people)
    return scene_toml(schema.rules, fighters, HEAD, _ignored(reading)) + "".join(_places(reading))


def _places(reading: Reading) -> Iterator[str]:
    """A scene must have the places that its fighters name. They are put in a row."""
    named = (person.sheet["place"] for person in reading.people if person.sheet.get("place"))
    for nth, name in enumerate({fold(name): name for name in named}.values()):
        keys = toml_keys({"name": name, "at": [nth * YARDS_APART, 0]})
        yield f"\n[[place]]\n{keys.rstrip()}  # assumed\n"


def _listed(person: Person, schema: SheetSchema) -> Listed:
    sheet = dict(person.sheet)
    for field in (schema.fields["weapon"], schema.fields["backup"]):
        sheet[field.key] = field.kind.write(field.kind.read(sheet[field.key]))
    if not sheet["backup"]:
        del sheet["backup"]
    if sheet["max_hp"] == sheet["hp"]:
        del sheet["max_hp"]
    beside = {key: f"assumed: {why}" if why else "assumed" for key, why in person.assumed.items()}
    return Listed(sheet, beside, person.notes)


def _ignored(reading: Reading) -> Iterator[str]:
    if reading.ignored:
        yield "Ignored:"
    for text in reading.ignored:
        yield f"- {text}" if len(text) <= 95 else f"- {text[:92]}..."
