"""What each fighter is going to do, as far as anyone has said."""

from dataclasses import replace

from sixgun.referee.state import SavedScene
from sixgun.rules.common.choices import ATTACK, OTHER, Choice, Option
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules


def possible(
    rules: Rules, scene: SavedScene, fighter: Fighter, choice: Choice | None
) -> Choice | None:
    """The choice, if it can be made now. The one check behind both "may I?" and "do it"."""
    options = rules.options(scene.fight, fighter) if choice else []
    return choice if choice and any(option.allows(choice) for option in options) else None


def planned(
    rules: Rules, scene: SavedScene, fighter: Fighter, *, repeat: bool = True
) -> Choice | None:
    """His choice, or else last round's. Without one that is possible, he is left to himself."""
    last = scene.last_choices.get(fighter.id) if repeat else None
    return possible(rules, scene, fighter, scene.choices.get(fighter.id, last))


def suggested(rules: Rules, scene: SavedScene, fighter: Fighter) -> Choice:
    """What to offer as already chosen. It depends on nobody who is hidden."""
    fight = scene.fight
    if plan := planned(rules, scene, fighter):
        return plan
    in_sight = fighter.target and fight.stands(fighter.target) and not fight[fighter.target].hidden
    target = fighter.target if in_sight else next(iter(fight.enemies(fighter.side)), None)
    last = scene.last_choices.get(fighter.id)
    offers = (
        replace(last, target=target) if last and last.action == ATTACK else None,
        rules.usual_choice(fight, fighter, target),
    )
    allowed = (offer for offer in offers if possible(rules, scene, fighter, offer))
    return next(allowed, None) or rules.usual_choice(fight, fighter, None)


def usual_stance(rules: Rules, scene: SavedScene, fighter: Fighter, option: Option) -> str | None:
    """The stance that he would take for this action, or else the one he takes to do nothing."""
    if not option.stances:
        return None
    usual = (rules.usual_choice(scene.fight, fighter, each) for each in option.targets[:1])
    idle = rules.usual_choice(scene.fight, fighter, None)
    return next((each for each in usual if each.action == option.action), idle).stance


def in_words(choice: Choice, fighter: Fighter, fight: AnyFight) -> str:
    """`attack Cole, revolver, hip`."""
    what = choice.note if choice.action == OTHER and choice.note else choice.action
    weapon = None if choice.weapon is None else fighter.weapons[choice.weapon].name
    parts = (
        f"{what} {fight[choice.target].name}" if choice.target else what,
        weapon,
        choice.stance,
    )
    return ", ".join(filter(None, parts))
