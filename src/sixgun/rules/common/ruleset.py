"""What a game must tell the layers above it, so that they need not know which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from sixgun.core.charts import HouseRule
from sixgun.core.dice import Dice
from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, ValueDict, Values, write_fields
from sixgun.rules.common.choices import Choice, Choices, Option
from sixgun.rules.common.events import Beat, Event
from sixgun.rules.common.fight import ORDINARY, AnyFight, F, H
from sixgun.rules.common.fighter import Status

MOST_DAYS = 36_500

G = TypeVar("G", bound=AnyFight, default=AnyFight)  # the game's own kind of fight

Resolution = Callable[[Any, Choices, Dice], Iterator[Beat]]


class Rest(NamedTuple):
    days: int = 0
    doctor: bool = False
    tended: bool = True


class RuleSet(ABC, Generic[F, H, G]):
    name: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    folder: ClassVar[Path]  # holds tables.toml, and ready-made house rules in houses/
    house_rules: ClassVar[Sequence[HouseRule]]
    stages: ClassVar[Mapping[str, Resolution]]  # the openings, and the ordinary round
    final_openings: ClassVar[Sequence[str]] = ()  # no fight follows these, unless asked for
    scene_fields: ClassVar[Sequence[Field]] = ()  # a scene's keys that only this game has
    for_one_scene: ClassVar[Sequence[str]]  # a sheet's keys that do not follow a kept fighter
    stat_keys: ClassVar[Sequence[str]]  # those that a stat line should give, or they are assumed
    sample_line: ClassVar[str]  # a stat line to show someone whose own was not understood
    saves: ClassVar[Sequence[str]]  # what the referee can call for
    sides_take_turns: ClassVar[bool] = False
    has_doctor: ClassVar[bool] = False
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
    def rulings(self, fighter: F, house: H) -> Sequence[Field]:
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
            raise SixgunError('needs a name, such as name = "Slim".')
        return self.enlist({"side": values["name"], **values}, house)

    def write_fighter(self, fighter: F, house: H) -> ValueDict:
        """The whole sheet, as a scene file would have it."""
        return write_fields(self.sheet(house), self.values(fighter))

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
    def weapon_labels(self, fighter: F) -> list[str]: ...

    def how_far(self, fight: G, fighter: F, target: F, weapon: int | None) -> str:
        """The distance in words, for one of his weapons; nothing, in a game without distances."""
        return ""

    def stance_trades(self, house: H) -> dict[str, str]:
        """What each stance gains and gives up."""
        return {}

    def ready_modifiers(self, house: H) -> Mapping[str, Mapping[str, int]]:
        return {}

    # Playing

    @abstractmethod
    def options(self, fight: G, fighter: F) -> list[Option]:
        """All that he can choose for the next resolution; nothing, if it takes no choice."""

    @abstractmethod
    def usual_choice(self, fight: G, fighter: F, target: str | None) -> Choice:
        """What he does, left to itself, about this target."""

    def cautions(self, fight: G) -> list[str]:
        """What the referee should hear before the opening."""
        return []

    def resolve(self, fight: G, choices: Choices, dice: Dice) -> Iterator[Beat]:
        """Play the opening or the next round. The fight may be amended between beats."""
        if fight.stage == ORDINARY:
            fight.round += 1
        yield from self.stages[fight.stage](fight, choices, dice)
        fight.stage = ORDINARY
        for fighter in list(fight.fighters.values()):
            fight.put(fighter.after_the_round())

    # The referee's calls

    @abstractmethod
    def call_save(self, fight: G, who: str, score: str, dice: Dice) -> Event: ...

    @abstractmethod
    def call_morale(self, fight: G, side: str, dice: Dice) -> Event: ...

    @abstractmethod
    def hurt(self, fight: G, who: str, damage: int, dice: Dice) -> Iterator[Beat]:
        """Damage from outside the fight: a fall, a fire, a kick from a mule."""

    def modify(self, fighter: F, name: str, figures: Mapping[str, int], *, lasting: bool) -> F:
        """Add a named modifier; with no figures, take it away."""
        raise SixgunError(f"{self.title} has no modifiers. Make the attack impaired or enhanced.")

    # Between scenes

    def holster(self, fighter: F) -> F:
        """Guns are reloaded and put away, and the yielded stand again."""
        status = Status.STANDING if fighter.status == Status.YIELDED else fighter.status
        return fighter.after_the_round().but(status=status, shots=0)

    @abstractmethod
    def rest(self, fighter: F, rest: Rest, house: H) -> F:
        """A living fighter after a rest."""


Rules = RuleSet[Any, Any, Any]
