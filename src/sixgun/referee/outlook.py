"""The open scene in the form that the odds take."""

from dataclasses import replace

from sixgun.core.errors import SixgunError
from sixgun.odds.tally import contenders
from sixgun.referee.plans import Planner
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import THE_REFEREE
from sixgun.referee.views.choosing import is_sealed
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import HOLD, Choice
from sixgun.rules.common.fight import ORDINARY, AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import Scene
from sixgun.rules.common.tactics import is_sensible


def as_it_stands(game: Game, scene: SavedScene, *, blind: bool) -> Scene:
    """A round under way is taken as over. With `blind`, no sealed target counts."""
    if len(scene.fight.fighters) < 2:
        raise SixgunError("A scene needs two or more fighters before it has odds.")
    if not scene.begun and scene.fight.stage == ORDINARY and len(contenders(scene.fight)) < 2:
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
    for fighter in [each for each in fight.fighters.values() if rules.has_a_choice(fight, each)]:
        secret = (blind and scene.sealed) or is_sealed(game, THE_REFEREE, fighter)
        if plan := None if secret or scene.under_way else Planner(rules, scene, fighter).plan:
            fight.put(_with_plan(rules, fight, fighter, plan))
    return Scene(rules, fight, game.house_in_force.values, {}, title=scene.title)


def _with_plan(rules: Rules, fight: AnyFight, fighter: Fighter, plan: Choice) -> Fighter:
    """He does it in the coming round. Of an attack, he then keeps to target, weapon and stance."""
    action = action_of(fight, plan)
    if action.hostile and (fight.stage != ORDINARY or action.repeats(fighter, plan)):
        stance = {"stance": plan.stance} if plan.stance and action.attacks else {}
        fighter = fighter.but(target=plan.target, **stance)
        fighter = _favouring(fighter, plan.weapon or 0)
        if fight.stage == ORDINARY and is_sensible(fight, fighter):  # he now does as he is told
            fighter = fighter.but(tactics="nearest")
        plan = replace(plan, weapon=plan.weapon and 0)
    if fight.stage != ORDINARY:
        fighter = fighter.but(hold_fire=plan.action == HOLD)
    # Some figures are exact only for those who are left to themselves.
    as_usual = fight.stage != ORDINARY or not fight.places
    return (
        fighter if as_usual and rules.foreseen(fight, fighter) == plan else fighter.but(plan=plan)
    )


def _favouring(fighter: Fighter, slot: int) -> Fighter:
    """With this weapon first, which is the one that he uses when left to himself."""
    if not slot:
        return fighter
    order = [slot, *(each for each in range(len(fighter.weapons)) if each != slot)]
    first, *others = (fighter.weapons[each] for each in order)
    held = getattr(fighter, "in_hand", None)
    fighter = fighter.but(weapon=first, backup=tuple(others))
    return fighter if held is None else fighter.holding(order.index(held))
