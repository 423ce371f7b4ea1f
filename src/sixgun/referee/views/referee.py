"""Builds the part of a view that only the referee gets."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import get_args

from sixgun.core.fields import Values, write_fields
from sixgun.core.naming import which
from sixgun.core.text import fold
from sixgun.reading.scenes import table_settings
from sixgun.referee.commands.values import settable, values_by_name
from sixgun.referee.deeds import waiting_words
from sixgun.referee.moving import SETTLED, ToldShot, rulings_since
from sixgun.referee.plans import Planner
from sixgun.referee.state import Game, Group, SavedScene
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Step, Viewer
from sixgun.referee.views.cards import card
from sixgun.referee.views.choice_words import in_brief, in_words
from sixgun.referee.views.choosing import choosing, is_sealed
from sixgun.referee.views.fighter_shapes import FighterInFull
from sixgun.referee.views.progress import Progress
from sixgun.referee.views.shapes import MovableShot, Plan, RefereeView
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, Choice
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.orders import takes_part_next

MOST_TRIED = 40  # each target tried is a replay; in a larger crowd `move_shot` does the refusing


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
        "real_dice": {group: group in game.groups_by_hand for group in get_args(Group)},
        "rolls_to_hit": rules.rolls_to_hit,
        "has_doctor": rules.has_doctor,
        "modifiers": {name: dict(row) for name, row in modifiers.items()},
        "conditions": _conditions_offered(game, modifiers),
        "offstage": [card(game, THE_REFEREE, kept) for kept in game.offstage.values()],
        **(_open_scene(game, scene, seated) if scene else RefereeView()),
    }


def _conditions_offered(game: Game, modifiers: Mapping[str, Values]) -> dict[str, int | str | None]:
    """The conditions to suggest, with their damage. Trick shots are choices, so not these."""
    ready = (name for name, row in modifiers.items() if not row.keys() & {"guns", "called"})
    usual = {"darkness": None, "on fire": "d6", **dict.fromkeys(ready)}
    offered = dict(reversed(game.conditions_used.items()))
    return offered | {name: each for name, each in usual.items() if name not in map(fold, offered)}


def _open_scene(game: Game, scene: SavedScene, seated: Collection[str]) -> RefereeView:
    rules, fight = game.rule_set, scene.fight
    progress, players = Progress(rules, scene, THE_REFEREE), Progress(rules, scene, THE_TABLE)
    beats = scene.amendable.beats if scene.amendable else []
    settings = vars(fight) | {"opening": fight.opening, "title": scene.title, "about": scene.about}
    settings["morale"] = (scene.next_house or scene.house).get("morale", False)
    settings["duelists"] = [fight[key].name for key in fight.duelists]
    acting = [
        f
        for f in fight.fighters.values()
        if scene.open_to(f.id)
        and (takes_part_next(fight, f) or (f.arrives and scene.choices.get(f.id)))
    ]
    fields = [f for f in table_settings(rules) if not (f.key == "distance" and fight.places)]
    anyone = list(fight.fighters.values())[:1]
    doer = scene.under_way.deed_just_ruled if scene.under_way and not scene.stop else None
    return {
        "at": scene.at_beat,
        "source": scene.source,
        "street": not scene.source,
        "settings": write_fields(fields, settings),
        "setting_fields": [field.describe() for field in fields],
        "settable": [field.key for f in anyone for field in settable(rules, f, fight.house)],
        "order": fight.turn_order() if rules.sides_take_turns else None,
        "over": progress.why_over,
        "hint": progress.hint(players, seated),
        "steps": progress.steps(seated),
        "cautions": [] if scene.begun else rules.cautions(fight),
        "said": {fight[key].name: words for key, words in waiting_words(scene).items()},
        "ruled_on": fight[doer].name if doer else None,
        "to_reveal": [
            f.name for f in fight.fighters.values() if f.hidden and f.shots and f.standing
        ],
        "plans": {f.name: _plan(game, scene, f) for f in acting},
        "shots": [(fight[by].name, fight[hit].name) for beat in beats for by, hit in beat.shots],
        "movable": _movable(scene),
        "unmovable": SETTLED if scene.resolution and scene.resolution.settled else None,
    }


def _movable(scene: SavedScene) -> list[MovableShot]:
    resolution = scene.amendable
    if resolution is None:
        return []
    shots: dict[str, MovableShot] = {}
    for nth, beat in enumerate(resolution.beats):
        for by, hit in beat.shots:
            shooter, target = scene.fight[by].name, scene.fight[hit].name
            if shooter not in shots:
                later = rulings_since(resolution, nth)
                shots[shooter] = {"shooter": shooter, "targets": [], "later": later}
            if target not in shots[shooter]["targets"]:
                shots[shooter]["targets"].append(target)
    return list(shots.values())


def movable_shot(step: Step, typed: str) -> MovableShot:
    shooter = step.fighter(typed)
    shot = ToldShot.by(step, shooter)
    others = shot.others
    if len(others) <= MOST_TRIED:
        others = [each for each in others if shot.could_find(each)]
    return {
        "shooter": shooter.name,
        "targets": [each.name for each in shot.struck],
        "later": rulings_since(shot.resolution, shot.beat),
        "others": [each.name for each in others],
    }


def _plan(game: Game, scene: SavedScene, fighter: Fighter) -> Plan:
    rules, fight = game.rule_set, scene.fight
    planner, can_choose = Planner(rules, scene, fighter), rules.has_a_choice(fight, fighter)
    chosen = fighter.id in scene.choices and not planner.lapsed
    foreseen = can_choose and not fight.calm
    if is_sealed(game, THE_REFEREE, fighter):
        likely, words = None, "sealed" if chosen else None
        brief = words or ""
    else:
        plan = planner.plan
        likely = plan or (rules.foreseen(fight, fighter) if foreseen else None)
        if fighter.aimed_at and can_choose and (likely is None or action_of(fight, likely).attacks):
            likely = replace(likely or Choice(ATTACK), target=fighter.aimed_at[0])
        words = in_words(plan, fighter, fight) if plan else None
        unsettled = "picks a target" if foreseen else ""
        brief = in_brief(likely, fighter, fight) if likely else unsettled
    return {
        "chosen": chosen,
        "can_choose": can_choose,
        "words": words,
        "brief": brief,
        "target": fight[likely.target].name if likely and likely.target else None,
        "place": likely.place if likely else None,
    }


def fighter_in_full(game: Game, typed: str, *, as_player: bool = False) -> FighterInFull:
    """All that the referee can see and set of him. `as_player` offers choices as his phone does."""
    everyone = game.everyone()
    fighter = everyone[which(typed, everyone)]
    rules, house = game.rule_set, game.house_in_force.played
    fields = settable(rules, fighter, house)
    viewer = Viewer(seat=(fighter.id,)) if as_player else THE_REFEREE
    return {
        **card(game, THE_REFEREE, fighter),
        **choosing(game, viewer, fighter, afresh=as_player),
        "fields": [field.describe() for field in fields],
        "rulings": [field.key for field in rules.rulings(fighter)],
        "values": write_fields(fields, values_by_name(game, fighter)),
        "modifiers": [modifier.name for modifier in fighter.modifier_notes()],
        "aimed_at": [each.name for each in filter(None, map(game.find, fighter.aimed_at))],
        "tended": fighter.tended,
    }
