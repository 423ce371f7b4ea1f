"""Builds a fighter's card for one viewer, and the sheet that a player sees of her own."""

from collections.abc import Sequence
from functools import cache

from sixgun.core.fields import Field, write_fields
from sixgun.referee.plans import Planner
from sixgun.referee.remembering import once_for_each
from sixgun.referee.rulings import value_in_words
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game
from sixgun.referee.step import Viewer
from sixgun.referee.views.faces import face_of
from sixgun.referee.views.fighter_shapes import ConditionView, FighterView, GunView
from sixgun.rules.common import conditions
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.events import Audience
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.sheet import REFEREES_OWN

ON_THE_CARD = ("name", "face", "hp", "weapon", "backup")
FINE = ("", "unhurt")


def knows(game: Game, viewer: Viewer, fighter: Fighter) -> bool:
    return Audience(viewer.acts_for(fighter.id), game.npc_numbers).knows(fighter)


def card(game: Game, viewer: Viewer, fighter: Fighter, hits: Sequence[str] = ()) -> FighterView:
    rules, scene, known = game.rule_set, game.open_scene, knows(game, viewer, fighter)
    fight = game.scene.fight if game.scene and fighter.id in game.cast else None
    borne = conditions.of_his_place(fight, fighter) if fight and scene else ()
    condition, wounds, crippled = _harm(fighter, rules, known)

    def name_of(key: str | None) -> str | None:
        other = game.cast.get(key or "")
        return other.name if other and viewer.sees(other) else None

    watch = fighter.watching
    shown: FighterView = {
        "name": fighter.name,
        "side": fighter.side,
        "status": fighter.status.value,
        "state": fighter.state,
        "player": fighter.player,
        "face": face_of(fighter, game.scene.renumbered.get(fighter.id) if game.scene else None),
        # That a bystander is only biding his time is for the referee to know.
        "part": "bystander" if fighter.part == "waits" and not viewer.referee else fighter.part,
        "condition": condition,
        "wounds": wounds,
        "crippled": crippled,
        "hits": list(hits),
        "conditions": [
            *map(_condition, conditions.shown(fighter, viewer.referee, known)),
            *of_a_place(fighter.place or "", borne, viewer),
        ],
        "gun": _gun(fighter, rules, known),
        "place": fighter.place if fight else None,
        "at": list(fight.spot(fighter).at) if fight and fight.places else None,
        "going_to": fighter.heading,
        "fleeing": fighter.fleeing and fighter.standing,
        "watching": (watch.place or name_of(watch.target)) if watch else None,
        "holds": name_of(fighter.captive),
        "rides": name_of(fighter.rides),
        "mount": fighter.mount,
    }
    if picture := game.pictures.get(fighter.id):
        shown["picture"] = picture
    if known:
        shown["hp"], shown["max_hp"] = fighter.hp, fighter.max_hp
    if scene and fighter.player and fight:
        shown["waiting"] = Planner(rules, scene, fighter).has_to_choose
    if viewer.acts_for(fighter.id):
        shown["hidden"], shown["arrives"] = fighter.hidden, fighter.arrives
        shown["real_dice"] = fighter.id in game.by_hand
        shown["written_dice"] = bool(scene and scene.queued.get(fighter.id))
        shown["weapons"] = rules.weapon_labels(fighter)
    if viewer.referee:
        shown["orders"], shown["note"] = fighter.orders, fighter.note
        shown["stays"], shown["flees_at"] = fighter.stays, fighter.flees_at
    return shown


@once_for_each
def _harm(fighter: Fighter, rules: Rules, known: bool) -> tuple[str, list[str], list[str]]:
    """His condition, wounds and crippled limbs: in numbers if `known`, or else as he looks."""
    crippled = list(rules.condition(fighter).get("crippled", ()))
    if known:
        return rules.numbers(fighter), rules.wounds(fighter), crippled
    looks = rules.looks(fighter)
    return looks, [each for each in looks.split(", ") if each not in FINE], crippled


def _condition(condition: Condition) -> ConditionView:
    shown: ConditionView = {
        "text": condition.name,
        "rounds": condition.rounds,
        "secret": condition.secret,
    }
    return {**shown, "damage": condition.damage} if condition.damage else shown


def of_a_place(place: str, its: Sequence[Condition], viewer: Viewer) -> list[ConditionView]:
    known = (each for each in its if viewer.referee or not each.secret)
    return [{**_condition(each), "place": place} for each in known]


@once_for_each
def _gun(fighter: Fighter, rules: Rules, known: bool) -> GunView | None:
    """His weapon. Players see an NPC's only when it is drawn, and never its cartridges."""
    gun = rules.gun(fighter)
    if gun is None or not (known or (gun.drawn and fighter.counts)):
        return None
    loaded, holds = (gun.loaded, gun.holds) if known else (None, None)
    shown: GunView = {"name": gun.name, "drawn": gun.drawn, "loaded": loaded, "holds": holds}
    return {**shown, "second": gun.second} if known and gun.second else shown


@once_for_each
def own_sheet(fighter: Fighter, rules: Rules) -> dict[str, str]:
    fields = _sheet_fields(rules)
    values = write_fields(fields, rules.values(fighter))
    return {f.label: value_in_words(values[f.key]) for f in fields if values[f.key] is not None}


@cache
def _sheet_fields(rules: Rules) -> list[Field]:
    """The fields of a player's own sheet: all but the card's, and what the referee keeps secret."""
    left_out = (*ON_THE_CARD, *REFEREES_OWN, *rules.for_one_scene, "modifiers", "mount")
    fields = rules.sheet(house_of(rules, {}).played)
    return [each for each in fields if each.key not in left_out and not each.key.startswith("max_")]
