"""An `arizona` fight: its setting, and how far each fighter is from the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.house import House
from sixgun.rules.common.fight import ORDINARY, Fight
from sixgun.rules.common.places import OUT_OF_SIGHT


@dataclass
class ArizonaFight(Fight[ArizonaFighter, House]):
    game = "arizona"

    distance: float = 10  # in a scene without places
    edge: tuple[str, ...] = ()  # the sides with a standoff's best DRAW

    def rename_side(self, old: str, new: str) -> None:
        super().rename_side(old, new)
        self.edge = tuple(new if side == old else side for side in self.edge)

    def gap(self, one: ArizonaFighter, other: ArizonaFighter) -> float:
        """Without places: the distance, less what both have closed. It may be less than 0."""
        return self.distance - one.closed - other.closed

    def yards(self, one: ArizonaFighter, other: ArizonaFighter) -> float:
        return self.bearing(one, other).yards if self.places else max(0, self.gap(one, other))

    def cover(self, shooter: ArizonaFighter, target: ArizonaFighter) -> int:
        """The better of the place's cover and his own."""
        return (
            max(self.bearing(shooter, target).cover, target.cover) if self.stage == ORDINARY else 0
        )

    def shot_range(self, shooter: ArizonaFighter, target: ArizonaFighter) -> float:
        """No weapon reaches someone who is out of sight."""
        yards = (
            self.bearing(shooter, target).range
            if self.ground_counts
            else self.yards(shooter, target)
        )
        return yards if shooter.range is None or yards == OUT_OF_SIGHT else shooter.range

    def within(self, fighter: ArizonaFighter, among: Sequence[str], reach: float) -> Sequence[str]:
        if self.places and fighter.range is None:
            return super().within(fighter, among, reach)
        return [who for who in among if self.shot_range(fighter, self[who]) <= reach]
