"""Whom a fighter aims at when nobody chooses for him."""

from collections.abc import Callable, Sequence

from sixgun.core.dice import Dice
from sixgun.rules.common.fight import ORDINARY, AnyFight
from sixgun.rules.common.fighter import Fighter

# Given the ids of the enemies, in scene order: those whom he may pick, each as likely as the next.
Tactic = Callable[[AnyFight, Fighter, Sequence[str]], Sequence[str]]

SENSIBLE = "sensible"


def _without_time_to_think(
    fight: AnyFight, fighter: Fighter, enemies: Sequence[str]
) -> Sequence[str]:
    """In a standoff, or when his target has just fallen. As a round begins, sense.py chooses."""
    return fight.nearest(fighter, enemies) if fight.stage == ORDINARY else enemies


TACTICS: dict[str, Tactic] = {
    "random": lambda fight, fighter, enemies: enemies,
    "first": lambda fight, fighter, enemies: enemies[:1],
    "nearest": lambda fight, fighter, enemies: fight.nearest(fighter, enemies),
    SENSIBLE: _without_time_to_think,
}


def tactics_of(fight: AnyFight, fighter: Fighter) -> str:
    return fighter.tactics or fight.tactics


def is_sensible(fight: AnyFight, fighter: Fighter) -> bool:
    return tactics_of(fight, fighter) == SENSIBLE


def likely_targets(fight: AnyFight, fighter: Fighter) -> Sequence[str]:
    """Those at whom he may aim, each as likely as the next."""
    own = [fighter.target] if fighter.target and fight.stands(fighter.target) else []
    if fight.facing:  # a bystander who is caught up in a standoff picks no target
        own = [who for who in own if who in fight.facing]
        if fighter.bystander:
            return own
    if own and not (fighter.stays and fight.stage == ORDINARY):
        return own
    enemies = fight.enemies(fighter.side)
    if fight.stage != ORDINARY or not (fight.places or fighter.stays):
        return by_tactics(fight, fighter, enemies)
    if own and fight.attackable(fighter, own):
        return own
    if at_hand := fight.attackable(fighter, enemies):
        return by_tactics(fight, fighter, at_hand)
    return () if fighter.stays else fight.nearest(fighter, enemies)


def by_tactics(fight: AnyFight, fighter: Fighter, enemies: Sequence[str]) -> Sequence[str]:
    return TACTICS[tactics_of(fight, fighter)](fight, fighter, enemies) if enemies else ()


def pick(dice: Dice, fighter: Fighter, among: Sequence[str], purpose: str = "target") -> str | None:
    if len(among) <= 1:
        return among[0] if among else None
    return among[dice.pick(fighter.id, purpose, len(among))]


def pick_target(fight: AnyFight, fighter: Fighter, dice: Dice) -> str | None:
    return pick(dice, fighter, likely_targets(fight, fighter))
