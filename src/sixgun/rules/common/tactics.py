"""Whom a fighter aims at when nobody chooses for him."""

from collections.abc import Sequence
from typing import Any

from sixgun.core.dice import Dice
from sixgun.rules.common.fight import Fight
from sixgun.rules.common.fighter import Fighter

TACTICS = ("random", "first")


def likely_targets(fight: Fight[Any, Any], fighter: Fighter) -> Sequence[str]:
    """Those at whom he may aim, each as likely as the next."""
    if fighter.target and fight.stands(fighter.target):
        return [fighter.target]
    return by_tactics(fight, fight.enemies(fighter.side))


def by_tactics(fight: Fight[Any, Any], enemies: Sequence[str]) -> Sequence[str]:
    return enemies[:1] if fight.tactics == "first" else enemies


def pick(dice: Dice, fighter: Fighter, among: Sequence[str], purpose: str = "target") -> str | None:
    if len(among) <= 1:
        return among[0] if among else None
    return among[dice.pick(fighter.name, purpose, len(among))]


def pick_target(fight: Fight[Any, Any], fighter: Fighter, dice: Dice) -> str | None:
    return pick(dice, fighter, likely_targets(fight, fighter))
