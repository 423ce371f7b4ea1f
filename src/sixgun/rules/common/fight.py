"""A fight as it stands between two beats."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.headcount import Headcount, footing
from sixgun.rules.common.places import OUT_OF_SIGHT, SHIELD_COVER, Bearing, Place, Spot, Survey

F = TypeVar("F", bound=Fighter)
H = TypeVar("H")

ORDINARY, STANDOFF, DUEL, CALM = "fight", "standoff", "duel", "calm"
MOST_ROUNDS = 100


@dataclass
class Fight(Generic[F, H]):
    """What both games keep. Each adds its own setting, and all fields but `house` are saved."""

    game: ClassVar[str] = ""  # its name, by which it finds its own actions

    house: H
    fighters: dict[str, F] = field(default_factory=dict)  # by id, in scene order; see `put`
    stage: str = ORDINARY  # what is resolved next: an opening, or a round of ordinary fighting
    calm: bool = False  # nobody is fighting yet, or any more; played with no referee, they begin
    openings: int = 0  # how many the referee has called, each of which has dice of its own
    facing: tuple[str, ...] = ()  # those in a called standoff or duel, if not all in the fight
    fight_on: bool = True
    tactics: str = "random"
    duelists: tuple[str, ...] = ()
    duel_winners: tuple[str, ...] | None = None  # once a duel is fought: none, one or both
    round: int = 0  # rounds of ordinary fighting begun
    favoured: tuple[str, ...] = ()  # sides that go first, by their DRAW or the referee's word
    tested: tuple[tuple[str, str], ...] = ()  # each side and trigger whose morale was checked
    acted: tuple[str, ...] = ()  # those who have had their turn in the round under way
    places: dict[str, Place] = field(default_factory=dict)  # see place_changes.py
    note: str | None = None  # the referee's own

    _headcount: Headcount | None = field(default=None, init=False, compare=False, repr=False)
    _survey: Survey | None = field(default=None, init=False, compare=False, repr=False)

    def __getitem__(self, who: str) -> F:
        return self.fighters[who]

    def put(self, fighter: F) -> F:
        old = self.fighters.get(fighter.id)
        self.fighters[fighter.id] = fighter
        if old is fighter or self._headcount is None:
            return fighter
        if old is None or footing(old) != footing(fighter):
            if old is not None and old.in_fight and not (fighter.standing or fighter.waits):
                self._headcount.strike_off(old)
            else:
                self._headcount = None
        return fighter

    def copy(self) -> Self:
        twin = copy(self)
        twin.fighters, twin._headcount, twin._survey = dict(self.fighters), None, self.survey
        return twin

    # Who is in it

    @property
    def headcount(self) -> Headcount:
        if self._headcount is None:
            self._headcount = Headcount(self.fighters.values())
        return self._headcount

    def stands(self, who: str | None) -> bool:
        """Whether he is there and on his feet, in the fight or not."""
        fighter = self.fighters.get(who or "")
        return fighter is not None and fighter.standing and fighter.arrives is None

    def standing(self) -> list[F]:
        """Those who are still in the fight."""
        return [self.fighters[who] for who in self.headcount.fighting]

    def takes_part(self, fighter: F) -> bool:
        """Whether he is in the coming standoff."""
        return fighter.id in self.facing and fighter.standing if self.facing else fighter.in_fight

    def taking_part(self) -> list[F]:
        return list(filter(self.takes_part, self.fighters.values()))

    def leader_of(self, fighter: F) -> F | None:
        """Whoever holds him, or rides him."""
        leaders = (self[who] for who in self.headcount.leaders)
        return next((each for each in leaders if fighter.id in (each.captive, each.rides)), None)

    def shield_of(self, fighter: F) -> F | None:
        """The hostage who is on his feet in front of him. It is no help in a standoff or duel."""
        captive = self.fighters.get(fighter.captive or "")
        return captive if captive and captive.on_his_feet and self.stage == ORDINARY else None

    def seat(self, rider: F, horse: str | None) -> F:
        """Put him on a horse, or with None on foot."""
        return self.put(rider.but(rides=horse))

    def enemies(self, side: str) -> list[str]:
        """Those whom tactics may pick, in scene order."""
        count = self.headcount
        if self.facing:
            return [who for who, its in count.targets.items() if its != side and who in self.facing]
        if side not in count.enemies:
            count.enemies[side] = [who for who, its in count.targets.items() if its != side]
        return count.enemies[side]

    def sides(self) -> dict[str, list[F]]:
        """Each side's members. Sides come in the order of their first fighters, hidden aside."""
        everyone = self.fighters.values()
        shown = {each.side for each in everyone if not each.hidden}
        sides: dict[str, list[F]] = {
            each.side: [] for each in everyone if not (each.hidden and each.side in shown)
        }
        for fighter in everyone:
            sides[fighter.side].append(fighter)
        return sides

    def turn_order(self) -> list[str]:
        sides = self.sides()
        return list(dict.fromkeys([*(side for side in self.favoured if side in sides), *sides]))

    def rename_side(self, old: str, new: str) -> None:
        """It keeps its members, its place in the order, and the morale checks that it has made."""
        for member in self.sides()[old]:
            self.put(member.but(side=new))
        self.favoured = tuple(new if side == old else side for side in self.favoured)
        self.tested = tuple((new if side == old else side, why) for side, why in self.tested)

    # How it stands

    @property
    def decided(self) -> bool:
        return len(self.headcount.sides) <= 1

    @property
    def decided_in_sight(self) -> bool:
        """As it looks to players. Whatever they are told of must hang on this, and not on more."""
        return len(self.headcount.sides_in_sight) <= 1

    @property
    def under_unseen_fire(self) -> bool:
        """Whether the fight is open, to players, for a hidden man whom they have heard fire."""
        heard = {each.side for each in self.standing() if each.hidden and each.shots}
        return bool(heard) and len(heard.union(self.headcount.sides_in_sight)) > 1

    @property
    def winner(self) -> str | None:
        sides = list(self.headcount.sides)
        return sides[0] if len(sides) == 1 else None

    def goes_on(self, rounds: int | None = None) -> bool:
        """Whether there is more to resolve. An opening is played whatever the limit."""
        if self.stage != ORDINARY:
            return True
        limit = MOST_ROUNDS if rounds is None else min(rounds, MOST_ROUNDS)
        return self.fight_on and self.round < limit and not self.decided

    @property
    def moment(self) -> str:
        """The name of the next resolution, which keys its dice."""
        if self.stage == ORDINARY:
            return f"round {self.round + 1}"
        return f"{self.stage} {self.openings + 1}" if self.openings else self.stage

    @property
    def opening(self) -> str:
        """What comes next, as a scene file and a screen call it."""
        return CALM if self.calm else self.stage

    def start_afresh(self) -> None:
        """Forget any standoff or duel, whether it was called or fought."""
        self.stage, self.facing, self.duel_winners = ORDINARY, (), None

    # Where everyone is

    @property
    def survey(self) -> Survey:
        if self._survey is None or self._survey.places is not self.places:
            self._survey = Survey(self.places)
        return self._survey

    @property
    def ground_counts(self) -> bool:
        """In a standoff or a duel, everyone sees and reaches everyone, and has no cover."""
        return bool(self.places) and self.stage == ORDINARY

    def spot(self, fighter: F) -> Spot:
        return self.survey.spot(fighter.place or fighter.at)

    def bearing(self, one: F, other: F) -> Bearing:
        return self.survey[one.place or one.at][other.place or other.at]

    def yards(self, one: F, other: F) -> float:
        return self.bearing(one, other).yards

    def sees(self, one: F, other: F) -> bool:
        return not self.ground_counts or self.bearing(one, other).range != OUT_OF_SIGHT

    def shot_range(self, shooter: F, target: F) -> float:
        """No weapon reaches someone who is out of sight."""
        return self.yards(shooter, target) if self.sees(shooter, target) else OUT_OF_SIGHT

    def cover(self, shooter: F, target: F) -> int:
        if target.captive and self.shield_of(target):
            return max(SHIELD_COVER, self.shelter(shooter, target))
        return self.shelter(shooter, target)

    def shelter(self, shooter: F, target: F) -> int:
        """His cover, apart from any hostage."""
        return self.bearing(shooter, target).cover if self.ground_counts else 0

    @property
    def measures(self) -> bool:
        """Whether its yards mean anything."""
        return bool(self.places)

    def at_hand(self, fighter: F, other: F) -> bool:
        """Whether he can lay hands on the other this turn. Where going is free, sight will do."""
        return self.calm or self.sees(fighter, other)

    def nearest(self, fighter: F, among: Sequence[str]) -> Sequence[str]:
        """The nearest, seen or not, and the first among equals; or nobody, of nobody."""
        return [min(among, key=lambda who: self.yards(fighter, self[who]))] if among else ()

    def attackable(self, fighter: F, among: Sequence[str]) -> Sequence[str]:
        """Those whom he could attack from where he stands."""
        return self.within(fighter, among, fighter.reach)

    def within(self, fighter: F, among: Sequence[str], reach: float) -> Sequence[str]:
        """Those whom he sees within so many yards."""
        outlook, fighters = self.survey[fighter.place or fighter.at], self.fighters
        return [
            who for who in among if outlook[fighters[who].place or fighters[who].at].range <= reach
        ]


AnyFight = Fight[Any, Any]
