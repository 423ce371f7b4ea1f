"""What every fighter has, in either game."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Self

from sixgun.core.notation import Damage


class Status(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    DEAD = "dead"
    YIELDED = "yielded"


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: Damage
    _: KW_ONLY
    blast: bool = False
    kind: str = ""  # the chart's row that it follows


@dataclass(frozen=True, kw_only=True)
class Fighter:
    id: str = ""  # lasts through any change of name; the rules and the dice know him by it
    name: str
    side: str
    hp: int
    max_hp: int
    weapon: Weapon
    backup: tuple[Weapon, ...] = ()
    dex: int = 10
    status: Status = Status.STANDING
    target: str | None = None
    player: bool = False
    hidden: bool = False
    keep: bool = False
    gear: str | None = None  # what else he carries; no rule reads it
    shots: int = 0
    tended: bool = False
    days_rested: int = 0
    # These two last until the end of the present resolution.
    late: bool = False
    aimed_at: tuple[str, ...] = ()  # where the referee has put his shot

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", self.name)

    @property
    def weapons(self) -> Sequence[Weapon]:
        return (self.weapon, *self.backup)

    @property
    def standing(self) -> bool:
        return self.status == Status.STANDING

    def but(self, **changes: object) -> Self:
        """The same fighter with some things changed. `dataclasses.replace` takes far longer."""
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **changes)
        return changed

    def after_the_round(self) -> Self:
        """Without what was ruled for one round only."""
        return self.but(late=False, aimed_at=())
