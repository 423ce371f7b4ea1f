"""What the referee sees beyond what everyone does."""

from collections.abc import Collection

from sixgun.core.fields import write_fields
from sixgun.core.naming import which
from sixgun.reading.scenes import setting_fields
from sixgun.referee.commands.overrules import settable, values_by_name
from sixgun.referee.plans import in_words, planned
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import THE_REFEREE, THE_TABLE
from sixgun.referee.views.cards import card
from sixgun.referee.views.choosing import choosing, is_sealed
from sixgun.referee.views.progress import Progress
from sixgun.referee.views.shapes import FighterInFull, Plan, RefereeView
from sixgun.rules.common.fighter import Fighter


def behind_the_screen(game: Game, seated: Collection[str]) -> RefereeView:
    shown: RefereeView = {"npc_numbers": game.npc_numbers, "blind": game.blind}
    if not game.rules:
        return shown
    rules, scene = game.rule_set, game.open_scene
    modifiers = rules.ready_modifiers(game.house_in_force.played)
    return {
        **shown,
        "game": rules.title,
        "saves": list(rules.saves),
        "has_doctor": rules.has_doctor,
        "modifiers": {name: dict(figures) for name, figures in modifiers.items()},
        "offstage": [card(game, THE_REFEREE, kept) for kept in game.offstage.values()],
        **(_open_scene(game, scene, seated) if scene else RefereeView()),
    }


def _open_scene(game: Game, scene: SavedScene, seated: Collection[str]) -> RefereeView:
    rules, fight = game.rule_set, scene.fight
    progress, players = Progress(rules, scene, THE_REFEREE), Progress(rules, scene, THE_TABLE)
    beats = scene.amendable.beats if scene.amendable else []
    settings = vars(fight) | {"opening": fight.stage, "title": scene.title, "about": scene.about}
    settings["duelists"] = [fight[key].name for key in fight.duelists]
    anyone = list(fight.fighters.values())[:1]
    return {
        "at": scene.at_beat,
        "source": scene.source,
        "street": not scene.source,
        "settings": write_fields(setting_fields(rules), settings),
        "setting_fields": [field.describe() for field in setting_fields(rules)],
        "settable": [field.key for f in anyone for field in settable(rules, f, fight.house)],
        "openings": list(rules.stages),
        "order": fight.turn_order() if rules.sides_take_turns else None,
        "over": progress.why_over,
        "over_to_players": players.seems_over and any(f.hidden for f in fight.standing()),
        "hint": progress.hint(players, seated),
        "steps": progress.steps,
        "cautions": [] if scene.begun else rules.cautions(fight),
        "plans": {f.name: _plan(game, scene, f) for f in fight.standing() if not scene.under_way},
        "shots": [(fight[by].name, fight[hit].name) for beat in beats for by, hit in beat.shots],
    }


def _plan(game: Game, scene: SavedScene, fighter: Fighter) -> Plan:
    rules, chosen = game.rule_set, fighter.id in scene.choices
    if is_sealed(game, THE_REFEREE, fighter):
        words = "sealed" if chosen else None
    else:
        plan = planned(rules, scene, fighter)
        words = in_words(plan, fighter, scene.fight) if plan else None
    can_choose = bool(rules.options(scene.fight, fighter))
    return {"chosen": chosen, "words": words, "can_choose": can_choose}


def fighter_in_full(game: Game, typed: str) -> FighterInFull:
    everyone = game.everyone()
    fighter = everyone[which(typed, everyone)]
    rules, house = game.rule_set, game.house_in_force.played
    fields = settable(rules, fighter, house)
    return {
        **card(game, THE_REFEREE, fighter),
        **choosing(game, THE_REFEREE, fighter),
        "fields": [field.describe() for field in fields],
        "rulings": [field.key for field in rules.rulings(fighter, house)],
        "values": write_fields(fields, values_by_name(game, fighter)),
        "modifiers": [modifier.name for modifier in getattr(fighter, "modifiers", ())],
        "aimed_at": [each.name for each in filter(None, map(game.find, fighter.aimed_at))],
        "tended": fighter.tended,
    }
