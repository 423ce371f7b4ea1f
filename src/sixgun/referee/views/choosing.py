"""What a fighter can choose now, what he has chosen, and what to offer first."""

from sixgun.referee.plans import in_words, possible, suggested, usual_stance
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import Viewer
from sixgun.referee.views.shapes import ChoiceView, Choosing, OptionView
from sixgun.rules.common.choices import Choice, Option
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules


def is_sealed(game: Game, viewer: Viewer, fighter: Fighter) -> bool:
    """A referee who has asked not to see players' targets is not sent them."""
    scene = game.open_scene
    return bool(viewer.referee and game.blind and fighter.player and scene and scene.sealed)


def choosing(game: Game, viewer: Viewer, fighter: Fighter) -> Choosing:
    rules, scene = game.rule_set, game.open_scene
    if scene is None or scene.under_way or fighter.id not in scene.fight.fighters:
        return {"options": [], "chosen": None, "suggested": None, "usual": None, "trades": {}}
    if is_sealed(game, viewer, fighter):
        scene = scene.model_copy(update={"choices": {}})
    options = rules.options(scene.fight, fighter)
    chosen = possible(rules, scene, fighter, scene.choices.get(fighter.id))
    usual = suggested(rules, scene, fighter) if options else None
    return {
        "options": [_offered(rules, scene, fighter, option) for option in options],
        "chosen": in_words(chosen, fighter, scene.fight) if chosen else None,
        "suggested": _as_command(scene, usual) if usual else None,
        "usual": in_words(usual, fighter, scene.fight) if usual else None,
        "trades": rules.stance_trades(scene.fight.house),
    }


def _as_command(scene: SavedScene, choice: Choice) -> ChoiceView:
    return {
        "action": choice.action,
        "weapon": choice.weapon,
        "target": scene.fight[choice.target].name if choice.target else None,
        "stance": choice.stance,
        "note": choice.note,
    }


def _offered(rules: Rules, scene: SavedScene, fighter: Fighter, option: Option) -> OptionView:
    fight = scene.fight
    targets = [fight[key] for key in option.targets]
    return {
        "action": option.action,
        "weapon": option.weapon,
        "targets": [each.name for each in targets],
        "stances": list(option.stances),
        "usual_stance": usual_stance(rules, scene, fighter, option),
        "distances": {t.name: rules.how_far(fight, fighter, t, option.weapon) for t in targets},
    }
