"""What a game must tell the layers above it, so that they need not know which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from sixgun.core.charts import HouseRule
from sixgun.core.dice import Dice
from sixgun.core.errors import SixgunError, unknown
from sixgun.core.fields import Field, ValueDict, Values, write_fields
from sixgun.core.text import fold
from sixgun.rules.common import duel, orders, standoff
from sixgun.rules.common.burning import burn
from sixgun.rules.common.choices import Choice, Choices, Option
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.conditions import adding, count_down
from sixgun.rules.common.consequences import follow_through, has_ties, reveal_those_who_fired
from sixgun.rules.common.events import Beat, Event
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF, AnyFight, F, H
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.glance import Aim, Gun, Sight
from sixgun.rules.common.interruptions import Pause
from sixgun.rules.common.morale import MoraleCall
from sixgun.rules.common.sheet import with_consequences
from sixgun.rules.common.tactics import is_sensible, likely_targets

MOST_DAYS = 36_500

G = TypeVar("G", bound=AnyFight, default=AnyFight)  # the game's own kind of fight

PlayStage = Callable[[Any, Choices, Dice], Iterator[Beat]]


class RestTaken(NamedTuple):
    days: int = 0
    doctor: bool = False
    tended: bool = True


class RuleSet(ABC, Generic[F, H, G]):
    name: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    folder: ClassVar[Path]  # holds tables.toml, and ready-made house rules in houses/
    house_rules: ClassVar[Sequence[HouseRule]]
    stages: ClassVar[Mapping[str, PlayStage]]  # the openings, and the ordinary round
    final_openings: ClassVar[Sequence[str]] = (DUEL,)  # no fight follows these, unless asked for
    scene_fields: ClassVar[Sequence[Field]] = ()  # a scene's keys that only this game has
    for_one_scene: ClassVar[Sequence[str]]  # a sheet's keys that do not follow a kept fighter
    stat_keys: ClassVar[Sequence[str]]  # those that a stat line should give, or they are assumed
    sample_line: ClassVar[str]  # a stat line to show someone whose own was not understood
    saves: ClassVar[Sequence[str]]  # what the referee can call for
    in_the_back: ClassVar[str]  # how to set up the shot that the post advises to the slow
    sides_take_turns: ClassVar[bool] = False
    rolls_to_hit: ClassVar[bool] = False
    has_doctor: ClassVar[bool] = False
    hit_die: ClassVar[int | None] = None  # its sides, in a game with levels
    read_first: ClassVar[Sequence[str]] = ()  # a fighter's keys that count only as a round begins
    fighter_type: type[F]
    fight_type: type[G]

    # House rules and sheets

    @abstractmethod
    def house(self, values: Values) -> H:
        """The house rules in the form that the rules use, checked against each other."""

    @abstractmethod
    def sheet(self, house: H) -> Sequence[Field]:
        """A fighter's keys in a scene file."""

    @abstractmethod
    def rulings(self, fighter: F) -> Sequence[Field]:
        """What else the referee can set on this fighter."""

    @abstractmethod
    def enlist(self, values: Values, house: H) -> F:
        """A new fighter from a checked sheet, with the defaults filled in."""

    @abstractmethod
    def values(self, fighter: F) -> ValueDict:
        """The fighter's value for each key of the sheet and the rulings."""

    @abstractmethod
    def amend(self, fighter: F, values: Values, house: H) -> F:
        """The fighter with checked values set, and whatever must follow from them."""

    @abstractmethod
    def roll_up(self, name: str, house: H, dice: Dice) -> ValueDict:
        """A new gunfighter's sheet, as a scene file would have it."""

    def new_fighter(self, values: Values, house: H) -> F:
        """A fighter with no side is a side alone, under his own name."""
        if "name" not in values:
            raise SixgunError('needs a name, such as name = "Slim".').plainly("needs a name.")
        return self.enlist({"side": values["name"], **with_consequences(values, {})}, house)

    def write_fighter(self, fighter: F, house: H) -> ValueDict:
        """The whole sheet, as a scene file would have it."""
        own = {"hidden": fighter.hidden and not fighter.concealed}  # and not his place's doing
        return write_fields(self.sheet(house), self.values(fighter) | own)

    # How a fighter is doing

    @abstractmethod
    def condition(self, fighter: F) -> ValueDict:
        """The keys that `sixgun run --json` gives, beyond status and hp."""

    def report(self, fighter: F) -> ValueDict:
        return {"status": fighter.status.value, "hp": fighter.hp, **self.condition(fighter)}

    @abstractmethod
    def numbers(self, fighter: F) -> str:
        """His state in figures, for those who may know them."""

    @abstractmethod
    def looks(self, fighter: F) -> str:
        """His state as anyone can see it."""

    @abstractmethod
    def wounds(self, fighter: F) -> list[str]:
        """What ails him, in a few words each and without his hp, for those who know his numbers."""

    @abstractmethod
    def weapon_labels(self, fighter: F) -> list[str]: ...

    def gun(self, fighter: F) -> Gun | None:
        return Gun(fighter.weapon.name) if fighter.weapon else None

    def sight(self, fight: G, fighter: F, other: F) -> Sight:
        yards = fight.yards(fighter, other) if fight.places else None
        return Sight(fight.sees(fighter, other), yards, fight.cover(fighter, other))

    @abstractmethod
    def aim(self, fight: G, fighter: F, choice: Choice) -> Aim:
        """How an attack on the choice's target would stand, if it were made now."""

    @abstractmethod
    def way_to(self, fight: G, fighter: F, place: str) -> str:
        """What going there takes and gives: `12 yards, 1 round, cover 3`."""

    def how_far(self, fight: G, fighter: F, target: F, weapon: int | None) -> str:
        """The distance in words, for one of his weapons; nothing, in a game without distances."""
        return ""

    def stance_trades(self, house: H) -> dict[str, str]:
        """What each stance gains and gives up."""
        return {}

    def modifier_trades(self, house: H) -> dict[str, str]:
        """What each ready-made modifier gains and gives up."""
        return {}

    def ready_modifiers(self, house: H) -> Mapping[str, Values]:
        return {}

    # Playing

    def has_a_choice(self, fight: G, fighter: F) -> bool:
        return fight.stage != DUEL and orders.takes_part_next(fight, fighter)

    def options(self, fight: G, fighter: F) -> list[Option]:
        """All that he can choose for the next resolution; nothing, if it takes no choice."""
        if not self.has_a_choice(fight, fighter):
            return []
        if fight.stage == STANDOFF:
            return standoff.options(fight, fighter)
        return list(self.round_options(fight, fighter))

    @abstractmethod
    def round_options(self, fight: G, fighter: F) -> Iterator[Option]: ...

    def usual_choice(self, fight: G, fighter: F, target: str | None) -> Choice:
        """What he does, left to itself, about this target."""
        if fight.stage == ORDINARY:
            return self.round_choice(fight, fighter, target)
        return standoff.usual_aim(fighter, target)

    @abstractmethod
    def round_choice(self, fight: G, fighter: F, target: str | None) -> Choice: ...

    def standing_order(self, fight: G, fighter: F) -> Choice | None:
        """What he does in a round, left to itself, before he thinks of any target."""
        return orders.standing_order(fighter)

    @abstractmethod
    def sensible_choice(self, fight: G, fighter: F) -> Choice:
        """What the `sensible` tactics have him do in the coming round."""

    def foreseen(self, fight: G, fighter: F) -> Choice | None:
        """What he will do if left to itself, as things stand; None if chance picks his target."""
        if fight.stage == ORDINARY and (order := self.standing_order(fight, fighter)):
            return order
        if fight.stage == ORDINARY and is_sensible(fight, fighter):
            return self.sensible_choice(fight, fighter)
        targets = likely_targets(fight, fighter)
        if len(targets) > 1:
            return None
        return self.usual_choice(fight, fighter, targets[0] if targets else None)

    def asked_later(self, fight: G) -> list[str]:
        """The player characters for whose choices a round with stops would stop."""
        return []

    def cautions(self, fight: G) -> list[str]:
        """What the referee should hear before the opening."""
        return duel.cautions(fight, self.in_the_back) if fight.stage == DUEL else []

    def stalled(self, fight: G) -> bool:
        return orders.stalled(fight)

    def goes_on(self, fight: G, rounds: int | None = None) -> bool:
        """Whether a fight in which everyone is left to itself has more to resolve."""
        return fight.goes_on(rounds) and not self.stalled(fight)

    def resolve(
        self, fight: G, choices: Choices, dice: Dice, *, refereed: bool = False
    ) -> Iterator[Beat]:
        """Play the opening or the next round. The fight may be amended between beats.

        If it is `refereed`, a `Pause` comes wherever the table may have something to say.
        """
        may_follow = refereed or choices or has_ties(fight)
        for beat in self._beats(fight, choices, dice):
            if not isinstance(beat, Pause):
                yield [*beat, *follow_through(fight)] if may_follow else beat
            elif refereed:
                yield beat
        if not refereed and (seen := reveal_those_who_fired(fight)):
            yield [*seen, *follow_through(fight)]

    def _beats(self, fight: G, choices: Choices, dice: Dice) -> Iterator[Beat]:
        a_round, fight.calm = fight.stage == ORDINARY, False
        if a_round:
            fight.round += 1
        yield from self.stages[fight.stage](fight, choices, dice)
        if a_round:
            yield from burn(fight, self.hurt, dice)
            if ended := count_down(fight):
                yield ended
        fight.stage, fight.acted, fight.facing = ORDINARY, (), ()
        for fighter in list(fight.fighters.values()):
            after = fighter.after_the_round() if a_round else fighter.after_the_opening()
            if after is not fighter:
                fight.put(after)

    # The referee's calls

    @abstractmethod
    def call_save(self, fight: G, who: str, score: str, dice: Dice) -> Event: ...

    @abstractmethod
    def call_morale(self, fight: G, call: MoraleCall, dice: Dice) -> Event: ...

    def shoot_at(
        self, fight: G, who: str, choice: Choice | None, ac: int, dice: Dice
    ) -> tuple[bool, Event]:
        """Fire at a thing, with his own sums. Gives whether it hits, and the telling."""
        raise SixgunError(f"{self.title} has no roll to hit. Call for a save, or so many in 6.")

    @abstractmethod
    def hurt(self, fight: G, who: str, damage: int, dice: Dice) -> Iterator[Beat]:
        """Damage from outside the fight: a fall, a fire, a kick from a mule."""

    def modify(self, fighter: F, name: str, figures: Values, *, lasting: bool) -> F:
        """Add a named modifier; with no figures, take it away."""
        raise SixgunError(f"{self.title} has no modifiers. Make the attack impaired or enhanced.")

    def set_condition(self, fighter: F, condition: Condition, house: H) -> F:
        """Give him a condition, in place of any of that name."""
        conditions = adding(fighter.conditions, condition, fighter.name)
        return self.amend(fighter, {"conditions": conditions}, house)

    def end_condition(self, fighter: F, name: str) -> F:
        """Take away a condition, or a modifier, by its name in any letter case."""
        names = [each.name for each in (*fighter.conditions, *fighter.modifier_notes())]
        for each in names:
            if fold(each) == fold(name):
                return fighter.without_condition(each)
        raise unknown("condition", name, names)

    # Between scenes

    def holster(self, fighter: F) -> F:
        """Guns are reloaded and put away, the yielded stand again, and all leave their places."""
        status = Status.STANDING if fighter.status == Status.YIELDED else fighter.status
        for passing in [each for each in fighter.conditions if each.rounds or each.for_scene]:
            fighter = fighter.without_condition(passing.name)
        nowhere: dict[str, object] = dict.fromkeys(
            ("place", "at", "heading", "arrives", "watching", "captive", "rides")
        )
        nowhere |= {"fleeing": False, "concealed": False}
        return fighter.after_the_round().but(status=status, fled=False, shots=0, **nowhere)

    @abstractmethod
    def rest(self, fighter: F, taken: RestTaken, house: H) -> F:
        """A living fighter after a rest."""


Rules = RuleSet[Any, Any, Any]
