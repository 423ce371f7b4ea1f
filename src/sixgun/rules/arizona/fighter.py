"""A fighter of the Arizona hills: his limbs, his weapons and what he can do with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sixgun.rules.arizona.house import ORDINARY_STANCE
from sixgun.rules.arizona.limbs import ARMS, LEGS
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.fighter import Fighter, Weapon, quick_to_read
from sixgun.rules.common.places import ARMS_REACH

CRAWL = 3
YARDS_AN_INCH = 2


@quick_to_read
@dataclass(frozen=True)
class ArizonaWeapon(Weapon):
    speed: int
    to_hit: int
    hands: int
    ranges: tuple[int, ...]
    holds: int
    reloads: int
    melee: bool
    bare: bool = False
    spent: int = 0
    subdues: bool = False

    @property
    def always_in_hand(self) -> bool:
        """Fists, teeth and claws are never drawn and never dropped."""
        return self.bare or self.hands == 0

    @property
    def hand_to_hand(self) -> bool:
        return self.melee

    @property
    def natural(self) -> bool:
        return self.always_in_hand

    @property
    def thrown(self) -> bool:
        return self.blast

    @property
    def reach(self) -> int:
        return ARMS_REACH if self.melee else self.ranges[-1]

    @property
    def needs_loading(self) -> bool:
        return self.holds > 0 and not self.melee

    @property
    def loaded(self) -> int:
        return self.holds - self.spent

    @property
    def empty(self) -> bool:
        return self.spent >= self.holds and self.needs_loading


@dataclass(frozen=True)
class Modifier:
    """One of the post's "other factors", named by the referee or declared with a choice."""

    name: str
    speed: int = 0
    to_hit: int = 0
    ac: int = 0
    lasting: bool = False
    move: float | None = None  # in place of his own
    guns: int = 1
    called: bool = False
    on_sheet: bool = False  # it is listed in his `modifiers`
    secret: bool = False  # it comes of a secret condition

    @property
    def term(self) -> str:
        """Its name in a sum, which players may be shown."""
        return "other" if self.secret else self.name


@quick_to_read
@dataclass(frozen=True, kw_only=True)
class ArizonaFighter(Fighter):
    weapon: ArizonaWeapon | None
    backup: tuple[ArizonaWeapon, ...] = ()
    level: int = 1
    ac: int = 9
    move: float = 12
    hand: str = "right"
    cover: int = 0
    stance: str = ORDINARY_STANCE
    morale: int = 7
    in_hand: int | None = None  # its slot among the weapons
    crippled: tuple[str, ...] = ()  # sorted
    doctored: bool = False
    closed: float = 0
    modifiers: tuple[Modifier, ...] = ()
    range: float | None = None  # the referee's word, for this round's shot

    AFTER_ANY = Fighter.AFTER_ANY | {"range": None}
    AFTER_A_ROUND = Fighter.AFTER_A_ROUND | AFTER_ANY

    @property
    def weapons(self) -> tuple[ArizonaWeapon, ...]:
        return (self.weapon, *self.backup) if self.weapon else ()

    @property
    def held(self) -> ArizonaWeapon | None:
        return None if self.in_hand is None else self.weapons[self.in_hand]

    @property
    def gun_arm(self) -> str:
        return f"{self.hand} arm"

    @property
    def legs_crippled(self) -> int:
        return sum(map(LEGS.count, self.crippled)) if self.crippled else 0

    @property
    def move_now(self) -> float:
        """In inches. One who holds someone goes at half his move."""
        return self._own_move / 2 if self.captive else self._own_move

    @property
    def stride(self) -> float:
        """The yards that he covers in a turn."""
        return YARDS_AN_INCH * self.move_now

    def run(self, yards: float) -> float:
        return self.stride

    @property
    def _own_move(self) -> float:
        """One crippled leg halves the move. Two leave a crawl. A rider has his mount's."""
        for modifier in self.modifiers:
            if modifier.move is not None:
                return modifier.move
        if self.legs_crippled == 0:
            return self.move
        return self.move / 2 if self.legs_crippled == 1 else min(CRAWL, self.move / 2)

    def arms_for(self, weapon: ArizonaWeapon) -> tuple[str, ...]:
        """The arms that the weapon takes: the gun arm for one hand, unless that is crippled."""
        if weapon.hands != 1:
            return ARMS if weapon.hands else ()
        if (gun_arm := self.gun_arm) not in self.crippled:
            return (gun_arm,)
        return tuple(arm for arm in ARMS if arm != gun_arm)

    def has_use_of(self, arms: tuple[str, ...]) -> bool:
        return not self.crippled or set(arms).isdisjoint(self.crippled)

    def can_use(self, weapon: ArizonaWeapon) -> bool:
        if self.captive and weapon.hands >= self.sound_arms > 0:  # the captive takes one
            return False
        return not self.crippled or self.has_use_of(self.arms_for(weapon))

    @property
    def sound_arms(self) -> int:
        return sum(arm not in self.crippled for arm in ARMS)

    @property
    def has_a_hand(self) -> bool:
        return self.sound_arms > 0

    def usable(self) -> Sequence[int]:
        """The slots of the weapons that he has the arms for."""
        if not (self.crippled or self.captive):
            return range(len(self.backup) + 1 if self.weapon else 0)
        return [slot for slot, weapon in enumerate(self.weapons) if self.can_use(weapon)]

    @property
    def reach(self) -> int:
        """That of his longest usable weapon, loaded or not."""
        if self.weapon and not (self.backup or self.crippled or self.captive):
            return self.weapon.reach
        longest = -1
        for weapon in self.weapons:
            if weapon.reach > longest and self.can_use(weapon):
                longest = weapon.reach
        return longest

    def ready_slots(self) -> list[int]:
        return [slot for slot in self.usable() if not self.weapons[slot].empty]

    def reach_of(self, slot: int) -> float:
        return self.weapons[slot].reach

    @property
    def in_use(self) -> int | None:
        return self.in_hand

    def with_weapon(self, weapon: Weapon) -> Self:
        armed = super().with_weapon(weapon)
        had = None if self.in_hand is None else self.in_hand + 1
        return armed.but(in_hand=0 if 0 in armed.usable() else had)

    def without_weapon(self, slot: int) -> Self:
        held = None if self.in_hand in (None, slot) else self.in_hand
        return super().without_weapon(slot).but(in_hand=held and held - (held > slot))

    def with_captive(self, captive: str | None) -> Self:
        holder = self.but(captive=captive)
        return holder if holder.in_hand in holder.usable() else holder.but(in_hand=None)

    def beside(self, leader: Self) -> Self:
        return super().beside(leader).but(closed=leader.closed)

    def holding(self, slot: int) -> Self:
        return self if slot == self.in_hand else self.but(in_hand=slot)

    def with_modifier(self, modifier: Modifier) -> Self:
        return self.but(modifiers=(*self.without_modifier(modifier.name).modifiers, modifier))

    def without_modifier(self, name: str) -> Self:
        return self.but(modifiers=tuple(each for each in self.modifiers if each.name != name))

    def without_condition(self, name: str) -> Self:
        return super().without_condition(name).without_modifier(name)

    def modifier_notes(self) -> list[Condition]:
        told = {each.name for each in self.conditions}
        others = (each for each in self.modifiers if each.name not in told)
        return [Condition(each.name, None if each.lasting else 1, each.secret) for each in others]

    def with_spent(self, slot: int, spent: int, **changes: object) -> Self:
        if slot == 0 and self.weapon:
            return self.but(weapon=self.weapon.but(spent=max(0, spent)), **changes)
        weapons = list(self.weapons)
        weapons[slot] = weapons[slot].but(spent=max(0, spent))
        return self.but(weapon=weapons[0], backup=tuple(weapons[1:]), **changes)

    def healed(self) -> Self:
        return super().healed().but(crippled=(), doctored=False)

    def after_the_round(self) -> Self:
        after = self._reset(self.AFTER_A_ROUND)
        if not self.modifiers:
            return after
        return after.but(modifiers=tuple(each for each in self.modifiers if each.lasting))
