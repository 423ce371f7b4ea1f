"""A fight written back as a scene file: first as its keys, and those as TOML."""

from collections.abc import Collection, Mapping

from sixgun.core.charts import Figures, Rows
from sixgun.core.fields import ValueDict, Values, write_fields
from sixgun.reading.house import written_house
from sixgun.reading.scenes import set_up, setting_fields
from sixgun.reading.writing import toml_keys
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.place_changes import write_place
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import Scene


def scene_keys_of(scene: Scene, own_house: Values) -> ValueDict:
    """Keys that `build_scene` reads back as this scene. What is as usual is left out."""
    rules, fight = scene.rules, scene.start
    names = {key: each.name for key, each in fight.fighters.items()}
    fighters = [
        _without_blanks(
            short_sheet(rules, fight.house, each)
            | {"target": names.get(each.target or ""), "rolls": list(scene.rolls.get(key, ()))}
        )
        for key, each in fight.fighters.items()
    ]
    return _without_blanks(
        {
            "rules": rules.name,
            "title": scene.title,
            "about": scene.about,
            **_settings(rules, fight),
            "duelists": [names[key] for key in fight.duelists],
            "house": _without_nulls(own_house),
            "place": [write_place(each) for each in fight.places.values()],
            "fighter": fighters,
        }
    )


def _without_blanks(keys: Values) -> ValueDict:
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}


def _without_nulls(keys: Values) -> ValueDict:
    """The keys without any that are None, at any depth, since TOML has no null."""
    given = {key: value for key, value in keys.items() if value is not None}
    return {
        key: _without_nulls(value) if isinstance(value, dict) else value
        for key, value in given.items()
    }


def _settings(rules: Rules, fight: AnyFight) -> ValueDict:
    plain = rules.fight_type(fight.house)
    usual = vars(set_up(rules, plain, {"opening": fight.opening})) | {"opening": plain.stage}
    given = vars(fight) | {"opening": fight.opening}
    left_out = ("duelists", "distance") if fight.places else ("duelists",)
    unusual = {
        key: value
        for key, value in given.items()
        if key not in left_out and value != usual.get(key)
    }
    return write_fields(setting_fields(rules), unusual)


def short_sheet(
    rules: Rules, house: object, fighter: Fighter, also: Collection[str] = ()
) -> ValueDict:
    """His figures, and whatever else sets him apart from anyone who is given only a name."""
    sheet = rules.write_fighter(fighter, house)
    usual = rules.write_fighter(rules.new_fighter({"name": fighter.name}, house), house)
    usual |= {f"max_{key}": value for key, value in sheet.items()}
    always = ("name", *rules.stat_keys, *also)
    return {key: value for key, value in sheet.items() if key in always or value != usual[key]}


def house_changes(rules: Rules, under: Values, values: Values) -> ValueDict:
    """What must be laid over the house rules `under` to give these, and no more than that."""
    old, new = written_house(rules, under), written_house(rules, values)
    changes = {}
    for rule in rules.house_rules:
        was, now = old[rule.key], new[rule.key]
        if now != was:
            changes[rule.key] = _changed(was, now) if isinstance(rule.kind, Figures | Rows) else now
    return changes


def _changed(old: object, new: object) -> object:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return {
            key: _changed(old.get(key), value)
            for key, value in new.items()
            if value != old.get(key)
        }
    return new


def scene_file(keys: Values) -> str:
    """The text of a scene file, from the keys that `scene_keys_of` gives."""
    tables = ("house", "place", "fighter")
    parts = [toml_keys({key: value for key, value in keys.items() if key not in tables})]
    if "house" in keys:
        parts.append(f"[house]\n{toml_keys(keys['house'])}")
    for name in tables[1:]:
        parts += [f"[[{name}]]\n{toml_keys(each)}" for each in keys.get(name, ())]
    return "\n".join(parts)
