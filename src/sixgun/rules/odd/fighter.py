"""A fighter of Into the Odd."""

from dataclasses import dataclass
from typing import Self

from sixgun.rules.common.fight import Fight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.odd.house import House

IMPAIRED, ENHANCED, NORMAL = "impaired", "enhanced", "normal"


@dataclass(frozen=True, kw_only=True)
class OddFighter(Fighter):
    strength: int
    wil: int
    max_str: int
    max_dex: int
    max_wil: int
    armour: int = 0
    attack: str = NORMAL  # impaired lasts; enhanced is spent by the first attack
    this_attack: str | None = None  # the referee's word, for this round

    AFTER_ANY = Fighter.AFTER_ANY | {"this_attack": None}
    AFTER_A_ROUND = Fighter.AFTER_A_ROUND | AFTER_ANY

    def score(self, ability: str) -> int:
        return {"STR": self.strength, "DEX": self.dex, "WIL": self.wil}[ability]

    @property
    def mindless(self) -> bool:
        return self.wil == 0

    @property
    def protection(self) -> int:
        """His Armour, with the 1 that a horse gives."""
        return self.armour + bool(self.rides)

    @property
    def takes_turn(self) -> bool:
        return not self.surprised and super().takes_turn

    @property
    def reach(self) -> float:
        """One who stays does not step over to strike."""
        ready = self.ready_slots()
        return self.reach_of(ready[0]) if self.stays and ready else super().reach

    def healed(self) -> Self:
        return super().healed().but(strength=self.max_str, dex=self.max_dex, wil=self.max_wil)


@dataclass
class OddFight(Fight[OddFighter, House]):
    """It has no setting beyond what both games have."""

    game = "odd"
