"""What every fighter has, in either game."""

import sys
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self, TypeVar

from sixgun.core.notation import Damage
from sixgun.rules.common.choices import FLEE, Choice
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.places import ARMS_REACH, Point, Spot
from sixgun.rules.common.weapon_kinds import tags_like


class Status(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    DEAD = "dead"
    YIELDED = "yielded"


_STANDING = Status.STANDING  # it is asked for at every turn, and an enum is slow to give it


class Record:
    """A frozen dataclass that is often copied."""

    def but(self, **changes: object) -> Self:
        """The same, with some things changed. `dataclasses.replace` takes far longer."""
        changed = object.__new__(type(self))
        _set_fields(changed, self.__dict__ | changes)
        return changed


_set_fields = vars(Record)["__dict__"].__set__  # all at once, frozen or not

R = TypeVar("R", bound=type[Record])


def quick_to_read(kind: R) -> R:
    """Take a dataclass's defaults off the class. Python is slow to read a field that has both."""
    for name in vars(kind).keys() & vars(kind)["__dataclass_fields__"].keys():
        if not name.isupper():
            delattr(kind, name)
    return kind


@quick_to_read
@dataclass(frozen=True)
class Weapon(Record):
    name: str
    damage: Damage
    _: KW_ONLY
    blast: bool = False
    kind: str = ""  # the chart's row that it follows

    @property
    def hand_to_hand(self) -> bool:
        return "melee" in tags_like(self.name, self.kind)

    @property
    def natural(self) -> bool:
        """Fists, teeth and claws cannot be taken away."""
        return not {"fist", "teeth", "claws"}.isdisjoint(tags_like(self.name, self.kind))

    @property
    def thrown(self) -> bool:
        return "blast" in tags_like(self.name, self.kind)

    @property
    def two_handed(self) -> bool:
        return not {"long", "buckshot", "bow"}.isdisjoint(tags_like(self.name, self.kind))


def weapon_tags(weapon: Weapon | None) -> tuple[str, ...]:
    """Its sort, for the phrases. A club in `odd` follows the knife's row, and is still a club."""
    if weapon is None:
        return ()
    melee = weapon.hand_to_hand
    usual = ("melee", "club") if melee else ("blast",) if weapon.blast else ("gun", "bullet")
    return tags_like(weapon.name, weapon.kind, melee) or usual


@quick_to_read
@dataclass(frozen=True, kw_only=True)
class Fighter(Record):
    id: str = ""  # lasts through any change of name; the rules and the dice know him by it
    name: str
    side: str
    hp: int
    max_hp: int
    weapon: Weapon | None  # None only if he has no backup either
    backup: tuple[Weapon, ...] = ()
    dex: int = 10
    status: Status = Status.STANDING
    fled: bool = False  # how he yielded
    target: str | None = None
    player: bool = False
    hidden: bool = False
    keep: bool = False
    hold_fire: bool = False
    gear: str | None = None  # what else he carries; no rule reads it
    face: str | None = None  # the parts that were chosen for his drawn face
    dollars: int = 0
    note: str | None = None  # the referee's own
    pronouns: str | None = None  # for the story, which otherwise does without
    conditions: tuple[Condition, ...] = ()
    shots: int = 0
    tended: bool = False
    days_rested: int = 0

    place: str | None = None
    at: Point | None = None  # only on open ground
    heading: str | None = None  # the place that he is on his way to

    bystander: bool = False
    waits: bool = False  # until his side is attacked
    arrives: int | None = None  # until that round begins
    stays: bool = False
    tactics: str | None = None  # his own, in place of the scene's
    flees_at: int | None = None
    acts: bool = False  # a bystander takes a turn, for one round
    surprised: bool = False  # for one round
    mount: bool = False  # a horse, which can be ridden
    concealed: bool = False  # he is `hidden` only for being at a hidden place

    # What he is in the middle of. Those whom he holds and rides go where he goes.
    fleeing: bool = False
    watching: Choice | None = None
    captive: str | None = None
    rides: str | None = None
    fired_out_of_turn: bool = False  # on watch, which was his turn for this round

    # These last until the end of the present resolution.
    plan: Choice | None = None  # what he does though left to himself: the odds' way to choose
    late: bool = False
    aimed_at: tuple[str, ...] = ()  # where the referee has put his shot

    # What is reset when any resolution ends, and when a round does. Each game adds its own.
    AFTER_ANY: ClassVar[dict[str, object]] = {"plan": None, "late": False, "aimed_at": ()}
    AFTER_A_ROUND: ClassVar[dict[str, object]] = AFTER_ANY | {
        "acts": False,
        "surprised": False,
        "fired_out_of_turn": False,
    }

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", self.name)

    # His part in the fight

    @property
    def standing(self) -> bool:
        return self.status == _STANDING

    @property
    def kept(self) -> bool:
        """Whether he goes from scene to scene."""
        return self.player or self.keep

    @property
    def unseen(self) -> bool:
        """Whether players know nothing of him."""
        return self.hidden or self.arrives is not None

    @property
    def present(self) -> bool:
        """Whether he has come, and has neither fled nor been carried clear."""
        return self.arrives is None and not self.fled

    @property
    def exposed(self) -> bool:
        """Whether he is there and alive, standing or not, so that harm can still come to him."""
        return self.present and self.status != Status.DEAD

    @property
    def counts(self) -> bool:
        """Whether he is one of his side's number, standing or fallen."""
        return not (self.bystander or self.waits) and self.arrives is None

    @property
    def in_fight(self) -> bool:
        return self.status == _STANDING and self.counts

    @property
    def takes_turn(self) -> bool:
        """A bystander who was sent somewhere keeps going until he is there."""
        if self.status != _STANDING or self.arrives is not None or self.fired_out_of_turn:
            return False
        return not (self.bystander or self.waits) or self.acts or self.heading is not None

    @property
    def on_his_feet(self) -> bool:
        return self.standing or self.state == "surrendered"

    @property
    def being_tended(self) -> bool:
        return self.tended and self.status == Status.DOWN

    @property
    def mindless(self) -> bool:
        return False

    # In a card's words

    @property
    def state(self) -> str:
        """Nothing, while he stands."""
        if self.status == Status.YIELDED:
            return "fled" if self.fled else "surrendered"
        return "" if self.standing else self.status.value

    @property
    def part(self) -> str:
        if self.arrives is not None:
            return "arrives"
        return "bystander" if self.bystander else "waits" if self.waits else "fights"

    @property
    def orders(self) -> list[str]:
        flees = [] if self.flees_at is None else [f"flees at {self.flees_at}"]
        return ["stays", *flees] if self.stays else flees

    # What each game may add to

    @property
    def weapons(self) -> Sequence[Weapon]:
        """A choice names one by its slot: its index here."""
        return (self.weapon, *self.backup) if self.weapon else ()

    @property
    def reach(self) -> float:
        """The yards at which he can attack. With no weapon, it is less than any range."""
        return sys.maxsize if self.weapon else -1

    @property
    def weapon_names(self) -> list[str]:
        return [weapon.name for weapon in self.weapons]

    def slot_now(self, before: "Fighter", slot: int) -> int | None:
        """Where the weapon that he had in this slot is now, if he still has it."""
        was, now = before.weapon_names, self.weapon_names
        if was == now or slot >= len(was):
            return slot
        same = [n for n, name in enumerate(now) if name == was[slot]]
        return same[min(was[:slot].count(was[slot]), len(same) - 1)] if same else None

    def ready_slots(self) -> Sequence[int]:
        """The weapons that he could attack with now."""
        return [n for n, each in enumerate(self.weapons) if not (self.captive and each.two_handed)]

    def reach_of(self, slot: int) -> float:
        """The yards at which he can use this weapon without moving."""
        return ARMS_REACH if self.weapons[slot].hand_to_hand else sys.maxsize

    @property
    def in_use(self) -> int | None:
        """The slot of the weapon in his hand."""
        return 0 if self.weapon else None

    @property
    def has_a_hand(self) -> bool:
        """Whether he has a sound arm to take hold of anything with."""
        return True

    def with_weapon(self, weapon: Weapon) -> Self:
        """With this one first, and in his hand."""
        return self.but(weapon=weapon, backup=tuple(self.weapons), watching=None)

    def without_weapon(self, slot: int) -> Self:
        left = [each for n, each in enumerate(self.weapons) if n != slot]
        watch = self.watching
        if watch and watch.weapon is not None and watch.weapon > slot:
            watch = replace(watch, weapon=watch.weapon - 1)
        return self.but(weapon=left[0] if left else None, backup=tuple(left[1:]), watching=watch)

    def with_captive(self, captive: str | None) -> Self:
        return self.but(captive=captive)

    def run(self, yards: float) -> float:
        """How many of so many yards to an exit he covers in a turn: it takes him two."""
        return yards if self.fleeing else yards / 2

    def beside(self, leader: Self) -> Self:
        return self.but(place=leader.place, at=leader.at, heading=None)

    def having_chosen(self, choice: Choice) -> Self:
        """He goes on fleeing or watching only if that is what he has chosen."""
        fleeing = self.fleeing and choice.action == FLEE
        return self.but(fleeing=fleeing, watching=choice if choice == self.watching else None)

    def holding(self, slot: int) -> Self:
        return self

    def score(self, ability: str) -> int:
        return self.dex

    def modifier_notes(self) -> Sequence[Condition]:
        """What else bears on him by name, to be shown beside his conditions."""
        return ()

    def without_condition(self, name: str) -> Self:
        return self.but(conditions=tuple(each for each in self.conditions if each.name != name))

    def healed(self) -> Self:
        return self.but(hp=self.max_hp)

    def moved_to(self, spot: Spot) -> Self:
        if spot.place:
            return self.but(place=spot.place.name, at=None)
        return self.but(place=None, at=spot.at)

    def after_the_opening(self) -> Self:
        """Without what was ruled for one resolution only."""
        return self._reset(self.AFTER_ANY)

    def after_the_round(self) -> Self:
        """Without what lasts for one round."""
        return self._reset(self.AFTER_A_ROUND)

    def _reset(self, usual: dict[str, object]) -> Self:
        return self if usual.items() <= self.__dict__.items() else self.but(**usual)
