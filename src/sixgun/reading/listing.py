"""A reading as a scene file, with each guess in a comment beside it."""

from collections.abc import Iterator

from sixgun.reading.people.result import Person, Reading
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.places import missing_places
from sixgun.reading.writing import Listed, scene_toml, toml_keys

HEAD = 'Play this with `sixgun run`. Allies need the same side = "..."; without one, all fight all.'


def as_scene(reading: Reading, schema: SheetSchema) -> str:
    fighters = (_listed(person, schema) for person in reading.people)
    return scene_toml(schema.rules, fighters, HEAD, _ignored(reading)) + "".join(_places(reading))


def _places(reading: Reading) -> Iterator[str]:
    for place in missing_places([person.sheet.get("place") for person in reading.people]):
        keys = toml_keys({"name": place.name, "at": list(place.at)})
        yield f"\n[[place]]\n{keys.rstrip()}  # assumed\n"


def _listed(person: Person, schema: SheetSchema) -> Listed:
    sheet = dict(person.sheet)
    for field in (schema.fields["weapon"], schema.fields["backup"]):
        sheet[field.key] = field.kind.write(field.kind.read(sheet[field.key]))
    if not sheet["backup"] and "backup" not in person.marked:
        del sheet["backup"]
    if sheet["max_hp"] == sheet["hp"]:
        del sheet["max_hp"]
    beside = {key: f"assumed: {why}" if why else "assumed" for key, why in person.marked.items()}
    return Listed(sheet, beside, person.notes)


def _ignored(reading: Reading) -> Iterator[str]:
    if reading.ignored:
        yield "Ignored:"
    for text in reading.ignored:
        yield f"- {text}" if len(text) <= 95 else f"- {text[:92]}..."
