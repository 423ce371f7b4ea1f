"""A fighter of Into the Odd."""

from dataclasses import dataclass
from typing import Self

from sixgun.core.notation import Damage
from sixgun.rules.common.fight import Fight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.odd.house import House

IMPAIRED, ENHANCED, NORMAL = "impaired", "enhanced", "normal"


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: Damage
    blast: bool = False


@dataclass(frozen=True, kw_only=True)
class OddFighter(Fighter):
    strength: int
    wil: int
    max_str: int
    max_dex: int
    max_wil: int
    weapon: Weapon
    backup: tuple[Weapon, ...] = ()
    armour: int = 0
    attack: str = NORMAL  # impaired lasts; enhanced is spent by the first attack
    this_attack: str | None = None  # the referee's word, for this round
    hold_fire: bool = False

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (self.weapon, *self.backup)

    def score(self, ability: str) -> int:
        return {"STR": self.strength, "DEX": self.dex, "WIL": self.wil}[ability]

    def after_the_round(self) -> Self:
        return super().after_the_round().but(this_attack=None)


OddFight = Fight[OddFighter, House]
