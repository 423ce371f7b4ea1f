"""What a scene remembers of each round's plans, so that a fighter can do the same again."""

from dataclasses import replace

from sixgun.referee.state import SavedScene
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, Choice
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter


def is_enemy(target: Fighter, *, of: Fighter) -> bool:
    return target.counts and target.side != of.side


def change_target(scene: SavedScene, key: str, old: str, new: str) -> None:
    """In what a fighter is to repeat."""
    for repeated in (scene.last_choices, scene.last_attacks):
        if (last := repeated.get(key)) and last.target == old:
            repeated[key] = replace(last, target=new)


def make_peace(scene: SavedScene, before: AnyFight) -> None:
    """Nobody goes on attacking one who has ceased to be his enemy. He keeps weapon and stance."""
    for key, attack in scene.last_attacks.items():
        if attack.target and {key, attack.target} <= before.fighters.keys():
            was = is_enemy(before[attack.target], of=before[key])
            now = is_enemy(scene.fight[attack.target], of=scene.fight[key])
            if was and not now:
                scene.last_attacks[key] = replace(attack, target=None)


def remember(scene: SavedScene, plans: dict[str, Choice | None], *, repeat: bool) -> None:
    """Keep these plans for the next round. A target that a standoff never revealed is not kept."""
    for key, plan in plans.items():
        if plan and not scene.sealed:
            _remember_attack(scene, scene.fight[key], plan)
        elif not plan and (key in scene.choices or not repeat):
            scene.last_attacks.pop(key, None)
    earlier = scene.last_choices if scene.under_way else {}  # a stop adds to its round's plans
    scene.last_choices = {} if scene.sealed else earlier | plans
    # An order to someone who has yet to arrive keeps until he does.
    due_later = (f.id for f in scene.fight.fighters.values() if f.arrives and f.id not in plans)
    scene.choices = {key: scene.choices[key] for key in due_later if key in scene.choices}


def _remember_attack(scene: SavedScene, fighter: Fighter, plan: Choice) -> None:
    action, before = action_of(scene.fight, plan), scene.last_attacks.get(fighter.id)
    if not action.hostile:
        return
    if not action.repeats(fighter, plan):  # he keeps the target, and goes back to his usual weapon
        plan = replace(before or Choice(ATTACK), target=plan.target)
    elif not action.attacks:  # closing in is done at a run, which is no stance to shoot in
        plan = replace(plan, action=ATTACK, stance=None)
    scene.last_attacks[fighter.id] = plan


def follow_weapons(scene: SavedScene, before: AnyFight) -> None:
    """Keep each choice on the weapon that it named, when a fighter's weapons have changed."""
    for key, fighter in scene.fight.fighters.items():
        was = before.fighters.get(key)
        if was is None or was is fighter or was.weapon_names == fighter.weapon_names:
            continue
        for choices in (scene.choices, scene.last_choices, scene.last_attacks):
            if (choice := choices.get(key)) and choice.weapon is not None:
                choices[key] = replace(choice, weapon=fighter.slot_now(was, choice.weapon))
