"""The open scene in the form that the odds take."""

from dataclasses import replace

from sixgun.core.errors import SixgunError
from sixgun.referee.plans import Planner
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import THE_REFEREE
from sixgun.referee.views.choosing import is_sealed
from sixgun.referee.views.progress import Progress
from sixgun.rules.common.choices import ATTACK, GO, HOLD
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.scene import Scene


def as_it_stands(game: Game, scene: SavedScene, *, blind: bool) -> Scene:
    """A round under way is taken as over. With `blind`, no sealed target counts."""
    if len(scene.fight.fighters) < 2:
        raise SixgunError("A scene needs two or more fighters before it has odds.")
    if Progress(game.rule_set, scene, THE_REFEREE).lacks_an_enemy:
        raise SixgunError("Everyone is on one side. Add someone to fight, and there will be odds.")
    rules, fight = game.rule_set, scene.fight.copy()
    if scene.under_way and scene.under_way.beats:
        fighters = {
            key: each.after_the_opening() if scene.sealed else each.after_the_round()
            for key, each in fight.fighters.items()
        }
        fight = replace(fight, stage=ORDINARY, fighters=fighters)
    if fight.stage == ORDINARY:
        fight.fight_on = True
    for fighter in fight.standing():
        secret = (blind and scene.sealed) or is_sealed(game, THE_REFEREE, fighter)
        plan = None if secret or scene.under_way else Planner(rules, scene, fighter).plan
        if plan and plan.action == ATTACK:
            stance = {"stance": plan.stance} if plan.stance else {}
            fight.put(fighter.but(target=plan.target, **stance))
        elif plan and plan.action == HOLD:
            fight.put(fighter.but(hold_fire=True))
        elif plan and plan.action == GO:
            fight.put(fighter.but(heading=plan.place))
    return Scene(rules, fight, game.house_in_force.values, {}, title=scene.title)
