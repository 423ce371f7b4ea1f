"""A player character's sheet, as his own player sees it."""

from functools import cache

from sixgun.core.fields import Field
from sixgun.referee.game import Game, house_of
from sixgun.referee.rulings import value_in_words
from sixgun.rules import RULE_SETS
from sixgun.rules.common.fighter import Fighter

ON_THE_CARD = ("name", "hp", "weapon", "backup", "player", "keep")


@cache
def _fields(game_name: str) -> list[Field]:
    """His part in the scene is left out: whom he aims at may be the referee's secret."""
    rules = RULE_SETS[game_name]
    left_out = (*ON_THE_CARD, *rules.for_one_scene)
    fields = rules.sheet(house_of(rules, {})[1])
    return [each for each in fields if each.key not in left_out and not each.key.startswith("max_")]


def own_sheet(game: Game, fighter: Fighter) -> dict[str, str]:
    values = game.rule_set.values(fighter)
    return {
        field.label: value_in_words(values[field.key])
        for field in _fields(game.rules)
        if values[field.key] is not None
    }
