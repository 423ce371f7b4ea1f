"""An `arizona` fight: its setting, and how far each fighter is from the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from sixgun.rules.arizona.fighter import ArizonaFighter, Modifier
from sixgun.rules.arizona.house import House
from sixgun.rules.common.fight import ORDINARY, Fight
from sixgun.rules.common.places import ARMS_REACH, OUT_OF_SIGHT

MOUNTED = "mounted"


@dataclass
class ArizonaFight(Fight[ArizonaFighter, House]):
    game = "arizona"

    distance: float = 10  # in a scene without places
    edge: tuple[str, ...] = ()  # the sides with a standoff's best DRAW
    edge_round: int = 1  # the round that follows that standoff

    def start_afresh(self) -> None:
        super().start_afresh()
        self.edge = ()

    def rename_side(self, old: str, new: str) -> None:
        super().rename_side(old, new)
        self.edge = tuple(new if side == old else side for side in self.edge)

    def gap(self, one: ArizonaFighter, other: ArizonaFighter) -> float:
        """Without places: the distance, less what both have closed. It may be less than 0."""
        return self.distance - one.closed - other.closed

    def yards(self, one: ArizonaFighter, other: ArizonaFighter) -> float:
        return self.bearing(one, other).yards if self.places else max(0, self.gap(one, other))

    @property
    def measures(self) -> bool:
        return True

    def shelter(self, shooter: ArizonaFighter, target: ArizonaFighter) -> int:
        """The better of the place's cover and his own."""
        if self.stage != ORDINARY:
            return 0
        return max(self.bearing(shooter, target).cover, target.cover)

    def at_hand(self, fighter: ArizonaFighter, other: ArizonaFighter) -> bool:
        """At one place or within arm's reach. Without places, a side keeps together."""
        together = not self.places and fighter.side == other.side
        return self.calm or together or self.yards(fighter, other) <= ARMS_REACH

    def seat(self, rider: ArizonaFighter, horse: str | None) -> ArizonaFighter:
        """A rider has the chart's `mounted` for as long as he is up."""
        if horse or rider.rides:
            rider = rider.without_condition(MOUNTED)
        if horse:
            figures = self.house.modifiers.get(MOUNTED, {})
            rider = rider.with_modifier(Modifier(MOUNTED, **figures, lasting=True))
        return super().seat(rider, horse)

    def shot_range(self, shooter: ArizonaFighter, target: ArizonaFighter) -> float:
        """No weapon reaches someone who is out of sight."""
        if self.places and self.stage == ORDINARY:
            yards = self.survey[shooter.place or shooter.at][target.place or target.at].range
        else:
            yards = self.yards(shooter, target)
        return yards if shooter.range is None or yards == OUT_OF_SIGHT else shooter.range

    def within(self, fighter: ArizonaFighter, among: Sequence[str], reach: float) -> Sequence[str]:
        if self.places and fighter.range is None:
            return super().within(fighter, among, reach)
        return [who for who in among if self.shot_range(fighter, self[who]) <= reach]
