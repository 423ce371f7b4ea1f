"""The same scene under other house rules."""

from dataclasses import replace

from sixgun.core.errors import blame
from sixgun.core.text import fold
from sixgun.reading.house import load_house
from sixgun.reading.scenes import build_scene, scene_keys
from sixgun.rules.common.scene import Scene


def under_house_rules(scene: Scene, house: str, source: str | None) -> Scene:
    """Unlike `--house`, these go over the scene's own, or there might be nothing to compare.

    A scene is read again from its `source`, so that its weapons come from the changed table.
    """
    rules = scene.rules
    values = load_house(rules, house, scene.house_values)
    notes = []
    if values == scene.house_values:
        notes.append(f"{house} changes nothing in the rules in force.")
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
