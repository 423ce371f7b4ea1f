"""Who is in a fight, kept up to date as they fall."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from sixgun.rules.common.fighter import Fighter


class Headcount:
    """It is asked at every turn, and must not cost a pass over everyone."""

    def __init__(self, fighters: Iterable[Fighter]) -> None:
        everyone = list(fighters)
        fighting = [each for each in everyone if each.in_fight]
        in_sight = [each for each in fighting if not each.hidden]
        self.fighting = [each.id for each in fighting]
        self.sides = Counter(each.side for each in fighting)
        self.sides_in_sight = Counter(each.side for each in in_sight)
        self.targets = {each.id: each.side for each in in_sight if not each.late}
        self.waiting = [each.id for each in everyone if each.waits]
        self.watchers = [each.id for each in everyone if each.watching]
        self.leaders = [each.id for each in everyone if each.captive or each.rides]
        self.enemies: dict[str, list[str]] = {}

    def strike_off(self, fallen: Fighter) -> None:
        self.enemies = {}
        self.fighting.remove(fallen.id)
        self.targets.pop(fallen.id, None)
        for sides in (self.sides,) if fallen.hidden else (self.sides, self.sides_in_sight):
            sides[fallen.side] -= 1
            if not sides[fallen.side]:
                del sides[fallen.side]


# All that a headcount hangs on.
footing = attrgetter(
    "status",
    "side",
    "hidden",
    "late",
    "bystander",
    "waits",
    "arrives",
    "watching",
    "captive",
    "rides",
)
