"""Converts fighters and fights to JSON and back, by the fields of the rules' dataclasses."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache, lru_cache
from typing import Annotated, NamedTuple, cast, get_type_hints
from weakref import WeakValueDictionary

from pydantic import PlainSerializer, PlainValidator, TypeAdapter, ValidationInfo
from typing_extensions import TypedDict

from sixgun.campaign.encoding import to_json
from sixgun.reading.house import load_house
from sixgun.referee.remembering import once_for_each
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

Saved = dict[str, object]
Context = tuple[Rules, object]  # what Pydantic is given to load with: the game and its house rules


class HouseRules(NamedTuple):
    """One set of house rules, both as checked values and as the object that the rules read."""

    values: Mapping[str, object]  # checked, by key
    played: object  # as the game's rules use them


def house_of(rules: Rules, written: Mapping[str, object]) -> HouseRules:
    if not isinstance(written, Mapping):  # text in a campaign from elsewhere would name a file
        raise TypeError("saved house rules are a mapping")
    return _house(rules, to_json(written))


@lru_cache(maxsize=256)  # at a club, each table in play may have its own
def _house(rules: Rules, written: bytes) -> HouseRules:
    values = load_house(rules, json.loads(written))
    return HouseRules(values, rules.house(values))


_fighter_adapter: Callable[[type], TypeAdapter[Fighter]] = cache(TypeAdapter)


@once_for_each
def dump_fighter(fighter: Fighter) -> Saved:
    return dict(_fighter_adapter(type(fighter)).dump_python(fighter, mode="json"))


def load_fighter(rules: Rules, saved: object) -> Fighter:
    return _fighter_adapter(rules.fighter_type).validate_python(saved)


_in_use = WeakValueDictionary[tuple[Rules, bytes], Fighter]()


def _shared_fighter(rules: Rules, saved: object) -> Fighter:
    """Load a fighter, unless one just like him is in use: a step leaves most as they were."""
    key = rules, to_json(saved)
    return _in_use.get(key) or _in_use.setdefault(key, load_fighter(rules, saved))


def _describe_setting(kind: type) -> tuple[list[str], TypeAdapter[Saved]]:
    """The names and the validator of a fight's setting: its fields but the house and the cast."""
    hints = get_type_hints(kind)
    keys = [f.name for f in fields(kind) if f.init and f.name not in ("house", "fighters")]
    setting = TypedDict("setting", {key: hints[key] for key in keys}, total=False)  # type: ignore[misc]
    return keys, TypeAdapter(cast(type, setting))


_setting_adapter: Callable[[type], tuple[list[str], TypeAdapter[Saved]]] = cache(_describe_setting)


def dump_setting(fight: AnyFight) -> Saved:
    keys, adapter = _setting_adapter(type(fight))
    return dict(adapter.dump_python({key: getattr(fight, key) for key in keys}, mode="json"))


def load_setting(rules: Rules, saved: Mapping[str, object]) -> Saved:
    return _setting_adapter(rules.fight_type)[1].validate_python(saved)


def dump_fight(fight: AnyFight) -> Saved:
    fighters = {key: dump_fighter(fighter) for key, fighter in fight.fighters.items()}
    return {"fighters": fighters, **dump_setting(fight)}


def _fight(saved: AnyFight | Mapping[str, Mapping[str, object]], info: ValidationInfo) -> AnyFight:
    if not isinstance(saved, Mapping):
        return saved
    rules, house = cast(Context, info.context)
    fighters = {key: _shared_fighter(rules, each) for key, each in saved["fighters"].items()}
    fight: AnyFight = rules.fight_type(house, fighters, **load_setting(rules, saved))
    return fight


def _fighter(saved: object, info: ValidationInfo) -> Fighter:
    rules, _ = cast(Context, info.context)
    return load_fighter(rules, saved)


SavedFighter = Annotated[Fighter, PlainValidator(_fighter), PlainSerializer(dump_fighter)]
# `Game.dump` puts each fight in its place. Pydantic would copy what `dump_fighter` shares.
SavedFight = Annotated[AnyFight, PlainValidator(_fight), PlainSerializer(lambda _: None)]
