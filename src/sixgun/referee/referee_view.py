"""What the referee sees beyond what everyone does."""

from typing import Any

from sixgun.core.fields import write_fields
from sixgun.core.naming import which
from sixgun.reading.scenes import setting_fields
from sixgun.referee.commands.overrules import settable
from sixgun.referee.game import Game, SavedScene
from sixgun.referee.plans import in_words, planned
from sixgun.referee.step import THE_REFEREE
from sixgun.referee.views import card, choosing, is_sealed, seems_over
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.rules.common.fighter import Fighter


def behind_the_screen(game: Game) -> dict[str, Any]:
    shown: dict[str, Any] = {"npc_numbers": game.npc_numbers, "blind": game.blind}
    if not game.rules:
        return shown
    rules, scene = game.rule_set, game.open_scene
    house = game.house_in_force
    shown |= {
        "game": rules.title,
        "saves": list(rules.saves),
        "has_doctor": rules.has_doctor,
        "modifiers": rules.ready_modifiers(house),
        "offstage": [card(game, THE_REFEREE, kept) for kept in game.offstage.values()],
    }
    if scene is None:
        return shown
    fight, beats = scene.fight, scene.amendable.beats if scene.amendable else []
    settings = vars(fight) | {"opening": fight.stage, "title": scene.title, "about": scene.about}
    return shown | {
        "at": scene.at_beat,
        "settings": write_fields(setting_fields(rules), settings),
        "setting_fields": [field.describe() for field in setting_fields(rules)],
        "settable": [
            field.key
            for f in list(fight.fighters.values())[:1]
            for field in settable(rules, f, house)
        ],
        "openings": list(rules.stages),
        "order": fight.turn_order() if rules.sides_take_turns else None,
        "over": _why_over(scene),
        "over_to_players": _over_to_players(scene),
        "street": not scene.source,
        "cautions": [] if scene.begun else rules.cautions(fight),
        "plans": {f.name: _plan(game, scene, f) for f in fight.standing() if not scene.under_way},
        "shots": [shot for beat in beats for shot in beat.shots],
    }


def _why_over(scene: SavedScene) -> str | None:
    """The scene ends only on the referee's word. This is why he might give it."""
    fight = scene.fight
    if scene.rolling or not scene.begun or fight.goes_on():
        return None
    if fight.decided:
        return f"Nobody is left standing{f' against {fight.winner}' if fight.winner else ''}."
    if fight.round >= MOST_ROUNDS:
        return f"After {MOST_ROUNDS} rounds it is a stalemate."
    return "That settles it, unless the less honourable go on shooting."


def _over_to_players(scene: SavedScene) -> bool:
    """With only the hidden fighting on, players are no longer asked to choose."""
    in_sight = {name: each for name, each in scene.fight.fighters.items() if not each.hidden}
    return any(each.hidden for each in scene.fight.standing()) and seems_over(scene, in_sight)


def _plan(game: Game, scene: SavedScene, fighter: Fighter) -> dict[str, Any]:
    rules, chosen = game.rule_set, fighter.name in scene.choices
    if is_sealed(game, THE_REFEREE, fighter):
        words = "sealed" if chosen else None
    else:
        plan = planned(rules, scene, fighter)
        words = in_words(plan, fighter) if plan else None
    can_choose = bool(rules.options(scene.fight, fighter))
    return {"chosen": chosen, "words": words, "can_choose": can_choose}


def fighter_in_full(game: Game, typed: str) -> dict[str, Any]:
    """One fighter: what he can choose, and every field that the referee can set, with its value."""
    fighter = game.everyone()[which(typed, game.everyone())]
    rules = game.rule_set
    house = game.house_in_force
    fields = settable(rules, fighter, house)
    return {
        **card(game, THE_REFEREE, fighter),
        **choosing(game, THE_REFEREE, fighter),
        "fields": [field.describe() for field in fields],
        "rulings": [field.key for field in rules.rulings(fighter, house)],
        "values": write_fields(fields, rules.values(fighter)),
        "modifiers": [modifier.name for modifier in getattr(fighter, "modifiers", ())],
        "aimed_at": list(fighter.aimed_at),
        "tended": fighter.tended,
    }
