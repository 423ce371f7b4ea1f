"""Scenes and choices drawn from the rules' own registries, so that new keys come in unasked."""

from sixgun.core.charts import Chart
from sixgun.core.fields import Flag, Maybe, Number, Several, Word
from sixgun.reading.house import default_house
from sixgun.reading.scenes import setting_fields
from sixgun.rules import RULE_SETS
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.conditions import ConditionKind
from tests.rules.table import NAMES

PLACES = ("Street", "Roof", "Lobby", "Vault")
SIDES = ("Law", "Gang", "Town")

# These must agree with other keys, or are set by the test.
LEFT_OUT = ("hidden", "location_die", "max_hp", "max_str", "max_dex", "max_wil")


def value(rng, kind):
    """Something that the kind reads, or None if it is free text or a chart."""
    match kind:
        case Flag():
            return rng.random() < 0.5
        case Word():
            return rng.choice(kind.words)
        case Number():
            return rng.randint(max(kind.least, 0), min(kind.most, rng.choice((3, 16))))
        case ConditionKind():
            name = rng.choice(("on fire", "darkness"))
            return {"name": name, "rounds": rng.randint(1, 3), "secret": rng.random() < 0.5}
        case Maybe():
            return value(rng, kind.kind)
        case Several() if not (kind.least or kind.rising):
            items = [value(rng, kind.kind) for _ in range(rng.randint(0, 2))]
            return None if None in items else items
        case Chart() | Several():
            return None
    words = kind.describe().get("words")
    return words and rng.choice(words)


def some_of(rng, fields, share):
    drawn = {f.key: value(rng, f.kind) for f in fields if rng.random() < share}
    return {key: each for key, each in drawn.items() if each is not None and key not in LEFT_OUT}


def any_fighter(rng, game, name, places):
    rules = RULE_SETS[game]
    sheet = some_of(rng, rules.sheet(rules.house(default_house(rules))), 0.3)
    sheet |= {"name": name, "side": rng.choice(SIDES)}
    return sheet | ({"place": rng.choice(places)["name"]} if places else {})


def any_place(rng, name):
    place = {"name": name, "at": [rng.randint(-30, 30) for _ in "xy"], "cover": rng.randint(0, 4)}
    return place | ({"sees": rng.sample(PLACES, 1)} if rng.random() < 0.4 else {})


def any_scene(rng, game):
    rules = RULE_SETS[game]
    places = [any_place(rng, name) for name in PLACES] if rng.random() < 0.6 else []
    setting = some_of(rng, setting_fields(rules), 0.8)
    if places:
        setting.pop("distance", None)
    names = NAMES[: rng.randint(2, len(NAMES))]
    cast = [any_fighter(rng, game, name, places) for name in names]
    for sheet in cast:
        if rng.random() < 0.2:
            sheet["target"] = rng.choice([name for name in names if name != sheet["name"]])
    house = some_of(rng, [rule.field for rule in rules.house_rules], 0.7)
    return {"rules": game, **setting, "house": house, "place": places, "fighter": cast}


def any_choices(rng, rules, fight):
    """About half choose something that is allowed. The rest are left to themselves."""
    choices = {}
    for who, fighter in fight.fighters.items():
        if (options := rules.options(fight, fighter)) and rng.random() < 0.5:
            option = rng.choice(options[: rng.choice((2, None))])
            choice = Choice(
                option.action,
                option.weapon,
                target=rng.choice(option.targets or [None]),
                stance=rng.choice(option.stances or [None]),
                place=rng.choice([*option.places, None]),
                modifiers=tuple(name for name in option.modifiers if rng.random() < 0.3),
                location=rng.choice([*option.locations[:1], None, None]),
            )
            if option.allows(choice):
                choices[who] = choice
    return choices
