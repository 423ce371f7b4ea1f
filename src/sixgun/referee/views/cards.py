"""One fighter as a viewer knows him, and a player character's sheet."""

from functools import cache

from sixgun.core.fields import Field
from sixgun.referee.rulings import value_in_words
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game
from sixgun.referee.step import Viewer
from sixgun.referee.views.progress import has_to_choose
from sixgun.referee.views.shapes import FighterView
from sixgun.rules.common.events import Audience
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

ON_THE_CARD = ("name", "hp", "weapon", "backup", "player", "keep")


def card(game: Game, viewer: Viewer, fighter: Fighter) -> FighterView:
    rules, scene, own = game.rule_set, game.open_scene, viewer.acts_for(fighter.id)
    known = Audience(own, game.npc_numbers).knows(fighter)
    shown: FighterView = {
        "name": fighter.name,
        "side": fighter.side,
        "status": fighter.status.value,
        "player": fighter.player,
        "condition": rules.numbers(fighter) if known else rules.looks(fighter),
        "crippled": list(getattr(fighter, "crippled", ())),
    }
    if known:
        shown["hp"], shown["max_hp"] = fighter.hp, fighter.max_hp
    if scene and fighter.player and fighter.id in scene.fight.fighters:
        shown["waiting"] = has_to_choose(rules, scene, fighter)
    if own:
        shown["hidden"] = fighter.hidden
        shown["real_dice"] = fighter.id in game.by_hand
        shown["weapons"] = rules.weapon_labels(fighter)
    return shown


def own_sheet(rules: Rules, fighter: Fighter) -> dict[str, str]:
    values = rules.values(fighter)
    return {
        field.label: value_in_words(values[field.key])
        for field in _sheet_fields(rules)
        if values[field.key] is not None
    }


@cache
def _sheet_fields(rules: Rules) -> list[Field]:
    """His part in the scene is left out: whom he aims at may be the referee's secret."""
    left_out = (*ON_THE_CARD, *rules.for_one_scene)
    fields = rules.sheet(house_of(rules, {}).played)
    return [each for each in fields if each.key not in left_out and not each.key.startswith("max_")]
