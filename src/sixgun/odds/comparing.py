"""The same scene under other house rules."""

from dataclasses import replace

from sixgun.core.errors import blame
from sixgun.core.text import fold
from sixgun.reading.examples import file_or_built_in
from sixgun.reading.files import read_toml
from sixgun.reading.house import changed_house, ready_made
from sixgun.reading.scenes import build_scene, scene_keys
from sixgun.rules.common.scene import Scene


def under_house_rules(scene: Scene, house: str, source: str | None) -> Scene:
    """Unlike `--house`, these go over the scene's own, or there might be nothing to compare.

    A scene is read again from its `source`, so that its weapons come from the changed table.
    """
    rules = scene.rules
    with blame(house):
        written = read_toml(file_or_built_in(house, ready_made(rules), "ready-made house rule"))
        values = changed_house(rules, scene.house_values, written)
    notes = [f"{house} changes nothing in the rules in force."] * (values == scene.house_values)
    if source is None:
        changed = replace(scene, house_values=values, start=scene.fight())
        changed.start.house = rules.house(values)
        if values["weapons"] != scene.house_values["weapons"]:
            notes.append("Weapons that are already in the fight keep their figures.")
    else:
        with blame(f"{source}, with {house}"):
            keys = {key: each for key, each in scene_keys(source).items() if fold(key) != "house"}
            changed = build_scene(rules, keys, values)
    return replace(changed, warnings=(*changed.warnings, *notes))
