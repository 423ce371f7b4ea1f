"""Scene files."""

import os
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike

from sixgun.core.errors import SixgunError, blame, naming_keys, unknown
from sixgun.core.fields import (
    Field,
    Flag,
    Kind,
    Maybe,
    Several,
    Text,
    Values,
    Word,
    entries,
    read_fields,
)
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.examples import examples, file_or_built_in
from sixgun.reading.fighters import id_of, read_cast, with_known_target
from sixgun.reading.files import read_toml
from sixgun.reading.house import HouseSource, changed_house, load_house, rule_set
from sixgun.reading.places import made_up, missing_places, read_places
from sixgun.rules import RULE_SETS
from sixgun.rules.common.consequences import follow_through
from sixgun.rules.common.fight import CALM, DUEL, ORDINARY, AnyFight
from sixgun.rules.common.place_changes import laid_out, placed
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import Scene
from sixgun.rules.common.sheet import NOTE
from sixgun.rules.common.tactics import TACTICS

SceneSource = str | PathLike[str] | Values


class Later(Kind[object]):
    """A value that cannot be checked until the others are known."""

    def read(self, raw: object) -> object:
        return raw


def load_scene(source: SceneSource, *, house: HouseSource | None = None) -> Scene:
    """Read a scene from a file, a built-in example's name, or a dict of the same keys.

    `house` gives house rules, as a file or a dict; the scene's own `[house]` goes over them.
    """
    name = "scene" if isinstance(source, Mapping) else os.fspath(source)
    with naming_keys(), blame(name):
        raw = scene_keys(source)
        rules = rules_of(raw)
    under = load_house(rules, house)
    with naming_keys(), blame(name):
        return replace(build_scene(rules, raw, under), source=name)


def scene_keys(source: SceneSource) -> Values:
    if isinstance(source, Mapping):
        return source
    return read_toml(file_or_built_in(os.fspath(source), examples(), "example"))


def rules_of(raw: Values) -> Rules:
    for key, value in entries(raw).items():
        if fold(str(key)) == "rules":
            return rule_set(value)
    choices = listed((f'rules = "{name}"' for name in RULE_SETS), "or")
    near = [key for key in raw if fold(str(key)).startswith("rul")]
    raise SixgunError(
        f"{unknown('key', near[0], ['rules'])}" if near else f"a scene needs {choices} at its top."
    )


def setting_fields(rules: Rules) -> list[Field]:
    """The keys that say how a scene is played."""
    return [
        Field("title", Maybe(Text()), "Title"),
        Field("about", Maybe(Text(2000)), "About"),
        Field("opening", Word(*rules.stages, CALM), "Opening"),
        Field("tactics", Word(*TACTICS), "Tactics"),
        Field("fight_on", Flag(), "A fight follows the opening"),
        Field("duelists", Several(Text(), 2, least=2), "Duellists", ("duellists",)),
        *rules.scene_fields,
        NOTE,
    ]


def table_settings(rules: Rules) -> list[Field]:
    """The `setting_fields`, and morale: the one house rule switched from scene to scene."""
    *first, note = setting_fields(rules)
    return [*first, Field("morale", Flag(), "Morale: a beaten side with no player gives up"), note]


def build_scene(
    rules: Rules, raw: Values, under: Values, *, fewest: int = 2, party_to_come: bool = False
) -> Scene:
    """A scene from its keys, over the house rules `under`. A prepared one has `fewest=0`."""
    fields = [
        Field("rules", Later(), "Rules"),
        *setting_fields(rules),
        Field("house", Later(), "House rules"),
        Field("place", Later(), "Places", ("places",)),
        Field("fighter", Later(), "Fighters", ("fighters",)),
    ]
    given = read_fields(fields, raw)
    with blame("house"):
        house_values = changed_house(rules, under, given.get("house", {}))
    house = rules.house(house_values)
    cast = read_cast(rules, house, given.get("fighter", []))
    if len(cast.fighters) < fewest:
        raise SixgunError(
            f"a scene needs two or more fighters, and this has {len(cast.fighters)}. "
            'Start each with [[fighter]], and then name = "Slim".'
        )
    fighters = {key: with_known_target(f, cast.fighters) for key, f in cast.fighters.items()}
    places, doubts = read_places(given.get("place", []))
    if (new := missing_places(cast.places, places.values())) and "distance" in given:
        fighters = {key: each.but(place=None) for key, each in fighters.items()}
        doubts.append("The scene has a distance, so the places in its stat lines are left out.")
    elif new:
        places, doubts = laid_out([*places.values(), *new]), [*doubts, made_up(new)]
    fight = set_up(rules, rules.fight_type(house, fighters, places=places), given)
    for fighter in list(fight.fighters.values()):
        fight.put(placed(fight, fighter))
    follow_through(fight)  # a place that a player character starts in is no secret
    return Scene(
        rules,
        fight,
        house_values,
        cast.rolls,
        title=given.get("title") or "",
        about=given.get("about") or "",
        warnings=(
            *cast.warnings,
            *doubts,
            *(() if party_to_come and len(fight.sides()) == 1 else _doubtful_sides(fight)),
            *_idle_duelists(fight),
            *rules.cautions(fight),
        ),
    )


def set_up(rules: Rules, fight: AnyFight, given: Values) -> AnyFight:
    """The fight with checked settings applied to it."""
    opening = given.get("opening", fight.opening)
    stage = ORDINARY if opening == CALM else opening
    fight_on = fight.fight_on if stage == fight.stage else stage not in rules.final_openings
    with blame("duelists", "Duellists"):
        duelists = tuple(id_of(name, fight.fighters.values()) for name in given.get("duelists", ()))
        if len(set(duelists)) != len(duelists):
            raise SixgunError("must be two different fighters.")
    if "distance" in given and fight.places:
        raise SixgunError("a scene has a distance or places, not both. Take one of them out.")
    own = {f.key: given[f.key] for f in (*rules.scene_fields, NOTE) if f.key in given}
    own["duelists"] = duelists or fight.duelists
    return replace(
        fight,
        **own,
        stage=stage,
        calm=opening == CALM,
        fight_on=given.get("fight_on", fight_on) or stage == ORDINARY,
        tactics=given.get("tactics", fight.tactics),
    )


def _idle_duelists(fight: AnyFight) -> list[str]:
    idle = fight.duelists and fight.stage != DUEL
    return ['duelists are named, but there is no duel. Write opening = "duel".'] if idle else []


def _doubtful_sides(fight: AnyFight) -> list[str]:
    sides = list(fight.sides())
    if len(sides) == 1 and not fight.calm:
        return [f"Everyone is on the side {quoted(sides[0])}, so no fight can follow."]
    if sides and fight.decided and fight.opening == ORDINARY:
        return [
            "Fewer than two sides are in the fight as it opens, so it is over before it begins. "
            "Bystanders, and those who wait or arrive later, do not count."
        ]
    first: dict[str, str] = {}
    return [
        f"{quoted(first[fold(side)])} and {quoted(side)} are two sides. Spell them alike for one."
        for side in sides
        if first.setdefault(fold(side), side) != side
    ]
