"""What a scene remembers of each round's plans, so that a fighter can do the same again."""

from dataclasses import replace

from sixgun.referee.state import SavedScene
from sixgun.rules.common.choices import ATTACK, TEND, Choice
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter


def is_hostile(choice: Choice) -> bool:
    """An attack, or closing in for one."""
    return choice.target is not None and choice.action != TEND


def is_closing(choice: Choice) -> bool:
    return is_hostile(choice) and choice.action != ATTACK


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
    """Keep this round's plans for the next. A target that a standoff never revealed is not."""
    for key, plan in plans.items():
        if plan and is_hostile(plan) and not scene.sealed:
            # Closing in is done at a run, which is no stance to go on shooting in.
            stance = plan.stance if plan.action == ATTACK else None
            scene.last_attacks[key] = replace(plan, stance=stance)
        elif not plan and (key in scene.choices or not repeat):
            scene.last_attacks.pop(key, None)
    scene.last_choices = {} if scene.sealed else plans
    scene.choices = {}
