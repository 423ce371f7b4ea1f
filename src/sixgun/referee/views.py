"""What one viewer may see. A view is built up from that, never cut down from the whole."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from sixgun.campaign.history import Passage
from sixgun.referee.commands.real_dice import asks
from sixgun.referee.game import Game, SavedScene
from sixgun.referee.log import version
from sixgun.referee.plans import in_words, possible, suggested, usual_stance
from sixgun.referee.sheets import own_sheet
from sixgun.referee.step import Viewer
from sixgun.rules.common.choices import Option
from sixgun.rules.common.events import Audience
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import RuleSet

MOST_PASSAGES = 300  # a screen shows this many; the log has them all


def view(game: Game, chapter: Sequence[Passage], viewer: Viewer) -> dict[str, Any]:
    scene = game.scene
    if scene is None:
        return {"rules": None, "scene": None, "fighters": [], "asks": [], "story": [], "seat": []}
    cast = {name: f for name, f in scene.fight.fighters.items() if _sees(game, viewer, f)}
    everyone = game.everyone()
    return {
        "rules": game.rules,
        "scene": _scene(scene, cast) | {"picture": _picture(game, scene, chapter, viewer)},
        "fighters": [card(game, viewer, fighter) for fighter in cast.values()],
        "asks": [
            {"id": ask, "fighter": roll.roller, "sides": roll.sides, "purpose": roll.purpose}
            for ask, roll in asks(scene).items()
            if roll.roller in cast
        ],
        "story": _story(game, chapter, viewer),
        "seat": [
            card(game, viewer, everyone[name])
            | choosing(game, viewer, everyone[name])
            | {"sheet": own_sheet(game, everyone[name])}
            for name in viewer.seat
            if name in everyone
        ],
    }


def _audience(game: Game, viewer: Viewer, fighter: Fighter) -> Audience:
    return Audience(viewer.acts_for(fighter.name), game.npc_numbers)


def _sees(game: Game, viewer: Viewer, fighter: Fighter) -> bool:
    return _audience(game, viewer, fighter).sees(fighter)


def _scene(scene: SavedScene, cast: dict[str, Any]) -> dict[str, Any]:
    phase = "ended" if scene.ended else "resolving" if scene.under_way else "choosing"
    duelists = [name for name in scene.fight.duelists or scene.fight.fighters if name in cast]
    return {
        "number": scene.number,
        "title": scene.title or "A gunfight",
        "phase": phase,
        "begun": scene.begun,
        "stage": scene.fight.stage,
        "moment": scene.moment,
        "round": scene.fight.round,
        "at": scene.at,
        "duelists": duelists[:2],
        "sealed": scene.sealed,
        "seems_over": seems_over(scene, cast),
    }


def seems_over(scene: SavedScene, in_sight: dict[str, Any]) -> bool:
    """Judged from those in sight, so that a fight's going on gives nobody away."""
    choosing_now = scene.begun and not scene.ended and not scene.under_way
    return choosing_now and not replace(scene.fight, fighters=in_sight).goes_on()


def card(game: Game, viewer: Viewer, fighter: Fighter) -> dict[str, Any]:
    """A fighter as the viewer knows him: by his numbers, or only by his looks."""
    rules, scene = game.rule_set, game.open_scene
    known = _audience(game, viewer, fighter).knows(fighter)
    shown = {
        "name": fighter.name,
        "side": fighter.side,
        "status": fighter.status.value,
        "player": fighter.player,
        "condition": rules.numbers(fighter) if known else rules.looks(fighter),
        "crippled": rules.condition(fighter).get("crippled", []),
    }
    if known:
        shown |= {"hp": fighter.hp, "max_hp": fighter.max_hp}
    if scene and fighter.player and fighter.name in scene.fight.fighters:
        choosing_now = not scene.under_way and rules.options(scene.fight, fighter)
        shown["waiting"] = bool(choosing_now) and fighter.name not in scene.choices
    if viewer.acts_for(fighter.name):
        shown |= {
            "hidden": fighter.hidden,
            "real_dice": fighter.name in game.by_hand,
            "weapons": rules.weapon_labels(fighter),
        }
    return shown


def is_sealed(game: Game, viewer: Viewer, fighter: Fighter) -> bool:
    """A referee who has asked not to see players' targets is not sent them."""
    scene = game.open_scene
    return bool(viewer.referee and game.blind and fighter.player and scene and scene.sealed)


def choosing(game: Game, viewer: Viewer, fighter: Fighter) -> dict[str, Any]:
    """What the fighter can choose now, what he has chosen, and what to offer first."""
    rules, scene = game.rule_set, game.open_scene
    if scene is None or scene.under_way or fighter.name not in scene.fight.fighters:
        return {"options": [], "chosen": None, "suggested": None, "usual": None, "trades": {}}
    if is_sealed(game, viewer, fighter):
        scene = scene.model_copy(update={"choices": {}})
    options = rules.options(scene.fight, fighter)
    chosen = possible(rules, scene, fighter, scene.choices.get(fighter.name))
    usual = suggested(rules, scene, fighter) if options else None
    return {
        "options": [_offered(rules, scene, fighter, option) for option in options],
        "chosen": chosen and in_words(chosen, fighter),
        "suggested": usual and asdict(usual),
        "usual": usual and in_words(usual, fighter),
        "trades": rules.stance_trades(game.house_in_force),
    }


def _offered(
    rules: RuleSet[Any, Any], scene: SavedScene, fighter: Fighter, option: Option
) -> dict[str, Any]:
    fight = scene.fight
    return vars(option) | {
        "usual_stance": usual_stance(rules, scene, fighter, option),
        "distances": {
            target: rules.how_far(fight, fighter, fight[target], option.weapon)
            for target in option.targets
        },
    }


def _story(game: Game, chapter: Sequence[Passage], viewer: Viewer) -> list[dict[str, Any]]:
    """Numbered for this viewer, so that no gap shows where something was kept from him."""
    heard = [told for passage in chapter if (told := version(passage, game, viewer))]
    first = max(0, len(heard) - MOST_PASSAGES)
    return [{"n": n, "told": told} for n, told in enumerate(heard[first:], first + 1)]


def _picture(
    game: Game, scene: SavedScene, chapter: Sequence[Passage], viewer: Viewer
) -> dict[str, Any]:
    """The marks of the latest resolution, for a screen to draw."""
    resolution = scene.resolution
    if resolution is None:
        return {"stage": scene.fight.stage, "moment": scene.moment, "marks": []}
    beats = {beat.passage for beat in resolution.beats}
    marks = [
        {"shape": told["shape"], **told["facts"]}
        for passage in chapter
        if passage["id"] in beats
        for told in version(passage, game, viewer)
        if told["kind"] == "mark"
    ]
    return {"stage": resolution.start.stage, "moment": resolution.moment, "marks": marks}
