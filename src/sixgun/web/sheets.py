"""What a page shows to the one who plays a fighter: his sheet, and how far off each target is."""

from functools import cache
from typing import Any

from sixgun.core.fields import Field
from sixgun.referee.game import Game, house_of
from sixgun.referee.rulings import value_in_words
from sixgun.rules import RULE_SETS

ON_THE_CARD = ("name", "hp", "weapon", "backup", "player", "keep")


@cache
def _fields(game_name: str) -> list[Field]:
    """His part in the scene is left out: whom he aims at may be the referee's secret."""
    rules = RULE_SETS[game_name]
    left_out = (*ON_THE_CARD, *rules.for_one_scene)
    fields = rules.sheet(house_of(rules, {})[1])
    return [each for each in fields if each.key not in left_out and not each.key.startswith("max_")]


def with_sheet(game: Game, shown: dict[str, Any]) -> dict[str, Any]:
    values = RULE_SETS[game.rules].values(game.everyone()[shown["name"]])
    sheet = {
        field.label: value_in_words(values[field.key])
        for field in _fields(game.rules)
        if values[field.key] is not None
    }
    return shown | {"sheet": sheet}


def with_distances(game: Game, shown: dict[str, Any]) -> dict[str, Any]:
    """Only an option's own targets are measured, and they are all in sight."""
    if game.open_scene is None:
        return shown
    rules, fight = RULE_SETS[game.rules], game.open_scene.fight

    def measured(option: dict[str, Any]) -> dict[str, Any]:
        distances = {
            target: rules.how_far(fight, fight[shown["name"]], fight[target], option["weapon"])
            for target in option["targets"]
        }
        return option | {"distances": distances}

    return shown | {"options": [measured(option) for option in shown["options"]]}
