"""A gunfighter's round as tables: what he declares, what he does, and what a hit does to him.

A *state* is a fighter without his name, side, hp, place or orders: his sheet, limbs, weapon in
hand and cartridges. Those who are alike share their states. Each rule is played on a stand-in.
"""

from bisect import bisect_left
from dataclasses import replace
from enum import IntEnum
from math import inf
from typing import NamedTuple

import numpy as np

from sixgun.core.dice import TableDice
from sixgun.odds.dice import DamageDice
from sixgun.odds.lookup import Column, Floats, Lookup, Numbering, Numbers
from sixgun.odds.sense import SenseTables
from sixgun.rules.arizona.attack import (
    ATTACK_DIE,
    HITS_AC_ZERO,
    Attack,
    attack_terms,
    defence_terms,
)
from sixgun.rules.arizona.declare import CLOSE_IN, Declared, declare, left_to_itself, standing_order
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon, Modifier
from sixgun.rules.arizona.first_shot import Timed, speed_terms, too_slow
from sixgun.rules.arizona.hits import damage_of, location_of
from sixgun.rules.arizona.house import Stance
from sixgun.rules.arizona.limbs import LIMBS, limb_at
from sixgun.rules.arizona.sense import WITS, as_choice
from sixgun.rules.arizona.sums import added
from sixgun.rules.arizona.turn import Turn, can_act
from sixgun.rules.arizona.wounds import Hit, cripple, cripples, land
from sixgun.rules.common.choices import FLEE, GO, SURRENDER, Choice
from sixgun.rules.common.conditions import count_down
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.places import ARMS_REACH
from sixgun.rules.common.sense import Deed, Intent, Prospect

STAND_IN, TARGET = "stand-in", "target"
NO_ATTACK = NO_LIMB = 0
NO_DICE = TableDice("")
IN_TIME, TOO_SLOW = 1, 0  # First Shot totals: a turn asks no more of one than which it is


# What a state leaves out. The batch keeps those of them that matter.
UNNAMED = {
    **dict.fromkeys(("id", "name", "side"), STAND_IN),
    "dollars": 0,
    **dict.fromkeys(("target", "gear", "note", "place", "at", "heading", "arrives", "flees_at")),
    **dict.fromkeys(("face", "pronouns", "tactics", "plan")),
    **dict.fromkeys(("player", "hidden", "bystander", "waits", "stays", "fleeing"), False),
    "hp": 1,
    "max_hp": 1,
    "status": Status.STANDING,
    "cover": 0,
    "shots": 0,
    "closed": 0,
    "range": None,
}


class Situation(IntEnum):
    """What one declares upon. The numbers after these are the bands of range."""

    NO_TARGET, FLEEING, HEADING = range(3)


class Motion(IntEnum):
    NONE, CLOSES, GOES, FLEES, YIELDS = range(5)


class Commitment(NamedTuple):
    choice: Choice
    arms: tuple[str, ...]


class Defence(NamedTuple):
    """What makes one hard to hit, for a round."""

    ac: int
    modifiers: tuple[Modifier, ...]
    stance: Stance


class Declaration(NamedTuple):
    plan: int
    speed: int
    guard: int


class Ready(NamedTuple):
    """One whose turn has come, perhaps wounded since he declared."""

    fighter: ArizonaFighter
    declared: Declared
    total: int


class ToHit(NamedTuple):
    level: int
    bonuses: tuple[int, ...]  # what he adds to the die, against each cover from 0 up


class TurnResult(NamedTuple):
    state: int
    aim: int = NO_ATTACK
    weapon: int = 0


class ArizonaTables:
    """Every lookup that a round needs, shared by all the batches of one scene."""

    def __init__(self, fight: ArizonaFight) -> None:
        self.house = house = fight.house
        cast = list(fight.fighters.values())
        self._model = cast[0]
        self.states = states = Numbering[ArizonaFighter]()
        self.next_round = Lookup(self._next_round, states)
        self.passing_rounds = max([1, *(c.rounds or 0 for each in cast for c in each.conditions)])
        self.longest = Column(states, lambda each: each.reach, float)
        self.maimed = Column(states, lambda each: bool(each.crippled), bool)

        self._limits = limits = _range_limits(fight)
        bands = [*Situation, *map(float, limits), inf]
        self._bands = len(Situation) + np.searchsorted(limits, np.arange(limits[-1] + 2))

        self._plans, self._guards = Numbering[Commitment](), Numbering[Defence]()
        self._declarations = declarations = Numbering[Declaration]()
        self.declare = Lookup(self._declare, states, bands)
        self.plan = Column(declarations, lambda each: each.plan, np.uint16)
        self.speed = Column(declarations, lambda each: each.speed, np.int32)
        self.guard = Column(declarations, lambda each: each.guard, np.uint16)

        self._readies: list[Ready] = []
        self.ready = Lookup(self._ready, states, self._plans, (IN_TIME, TOO_SLOW))
        self.motion = Column(self._readies, self._motion, np.uint8)
        self.stride = Column(self._readies, lambda ready: ready.fighter.stride, float)
        self.aims_at_anyone = Column(self._readies, lambda each: each.declared.action.hostile, bool)
        self.reach = Column(self._readies, _reach, float)

        self._results = results = Numbering[TurnResult]()
        self.act = Lookup(self._act, self._readies, bands)
        self.after = Column(results, lambda result: result.state, np.uint16)
        self.aim = Column(results, lambda result: result.aim)
        self.weapon_used = Column(results, lambda result: result.weapon)

        self._aims = Numbering[ToHit | None](None)
        covers = [each.cover for each in cast] + [each.cover for each in fight.places.values()]
        self._covers = range(1 + max(covers))
        self.misses = Lookup(self._misses, self._aims, self._guards, self._covers)

        arms, handlings = Numbering[ArizonaFighter](), Numbering[Prospect]()
        self.arms = Column(states, lambda each: arms.number(_as_sense_sees(each)))
        self.sense = SenseTables(WITS, house, arms, bands, self._covers, self.band)
        self.handling = Column(self.sense.prospects, lambda p: handlings.number(p._replace(harm=0)))
        self.intend = Lookup(self._intend, states, list(Deed), handlings)

        self._weapons = Numbering[ArizonaWeapon]()
        self.dice = Column(self._weapons, self._dice)
        self.subdues = Column(self._weapons, lambda weapon: weapon.subdues, bool)
        self.kills = Column(self._weapons, self._kills, bool)
        most_hp = max(1, *(each.hp for each in cast))
        self.damage_dice = DamageDice(most_hp)
        self.least_crippling = Column(range(most_hp + 1), _least_crippling)
        limbs = (None, *LIMBS)
        locations = (location_of(face + 1, house) for face in range(house.location_die))
        self.limb: Numbers = np.array([limbs.index(limb_at(each)) for each in locations])
        self.cripple = Lookup(lambda each, limb: states.number(cripple(each, limb)), states, limbs)

    def serve(self, variant: ArizonaFight) -> bool:
        return set(_range_limits(variant)) <= set(self._limits)

    def number(self, fighter: ArizonaFighter) -> int:
        """The number of his state. A condition is part of it only if a modifier ends with it."""
        names = {each.name for each in fighter.modifiers}
        conditions = tuple(each for each in fighter.conditions if each.name in names)
        return self.states.number(fighter.but(conditions=conditions, **UNNAMED))

    def weapon(self, weapon: ArizonaWeapon) -> int:
        return self._weapons.number(weapon)

    def band(self, yards: Floats) -> Numbers:
        """The band that each distance is in. Within one, no weapon's range changes."""
        return self._bands.take(np.minimum(np.ceil(yards), len(self._bands) - 1).astype(np.intp))

    def _alone(self, *fighters: ArizonaFighter) -> ArizonaFight:
        return ArizonaFight(self.house, {each.id: each for each in fighters}, distance=1e9)

    def _next_round(self, fighter: ArizonaFighter) -> int:
        count_down(fight := self._alone(fighter))
        return self.number(fight[STAND_IN].after_the_round())

    def _declare(self, fighter: ArizonaFighter, upon: Situation | float) -> int:
        ordered = fighter.but(
            flees_at=fighter.hp if upon is Situation.FLEEING else None,
            heading=TARGET if upon is Situation.HEADING else None,
        )
        target = None if isinstance(upon, Situation) else TARGET
        choice = standing_order(ordered, self.house)
        choice = choice or left_to_itself(fighter, target, upon, self.house)
        return self.declare_choice(fighter, choice)

    def _intend(self, fighter: ArizonaFighter, deed: Deed, weapon: Prospect) -> int:
        intent = Intent(deed, TARGET, weapon, TARGET)
        return self.declare_choice(fighter, as_choice(fighter, intent, self.house))

    def declare_choice(self, fighter: ArizonaFighter, choice: Choice) -> int:
        """The number of this declaration, less its target and place, which the batch keeps."""
        choice = replace(choice, target=choice.target and TARGET, place=choice.place and TARGET)
        declared = declare(fighter, choice, self.house)
        return self._declarations.number(
            Declaration(
                plan=self._plans.number(Commitment(choice, declared.arms)),
                speed=added(speed_terms(fighter, declared, self.house)),
                guard=self._guards.number(Defence(fighter.ac, fighter.modifiers, declared.stance)),
            )
        )

    def _ready(self, fighter: ArizonaFighter, plan: Commitment, total: int) -> int:
        declared = replace(declare(fighter, plan.choice, self.house), arms=plan.arms)
        self._readies.append(Ready(fighter, declared, total))
        return len(self._readies) - 1

    def _motion(self, ready: Ready) -> Motion:
        if too_slow(ready.total, self.house) or not can_act(ready.fighter, ready.declared):
            return Motion.NONE
        motions = {
            CLOSE_IN: Motion.CLOSES,
            GO: Motion.GOES,
            FLEE: Motion.FLEES,
            SURRENDER: Motion.YIELDS,
        }
        return motions.get(ready.declared.choice.action, Motion.NONE)

    def _act(self, ready: Ready, upon: Situation | float) -> int:
        """His turn, with any shot at these yards. Where it takes him is the batch's affair."""
        yards = inf if isinstance(upon, Situation) else upon
        fighter = ready.fighter.but(range=yards)
        fight = self._alone(fighter, fighter.but(id=TARGET, side=TARGET))
        turn = Turn(fight, Timed(fighter, ready.declared, 0, (), ready.total), {}, {}, NO_DICE)
        state = self.number(turn.fighter)
        for attack in (event for event in turn.events if isinstance(event, Attack)):
            shot = (attack.shooter, attack.weapon, ready.declared)
            terms = (attack_terms(*shot, cover, yards, self.house) for cover in self._covers)
            aim = self._aims.number(ToHit(fighter.level, tuple(map(added, terms))))
            return self._results.number(TurnResult(state, aim, self.weapon(attack.weapon)))
        return self._results.number(TurnResult(state))

    def _dice(self, weapon: ArizonaWeapon) -> int:
        return self.damage_dice.kind(
            weapon.damage, damage_of(weapon, [1] * len(weapon.damage.dice))
        )

    def _kills(self, weapon: ArizonaWeapon) -> bool:
        """Whether one who loses his last hp to it is dead."""
        victim = self._model.but(**UNNAMED)
        land(fight := self._alone(victim), Hit(victim, victim.hp, weapon=weapon))
        return fight[STAND_IN].status == Status.DEAD

    def _misses(self, aim: ToHit | None, guard: Defence, cover: int) -> int:
        """How many faces of the die miss."""
        if aim is None:
            return ATTACK_DIE
        bonus = aim.bonuses[cover]
        target = self._model.but(ac=guard.ac, modifiers=guard.modifiers)
        defence = defence_terms(self._model.but(level=aim.level), target, guard.stance, self.house)
        return HITS_AC_ZERO + added(defence) - bonus - 1


def _range_limits(fight: ArizonaFight) -> list[int]:
    """The yards at which some weapon's range changes, as far as any two fighters can be apart."""
    cast = fight.fighters.values()
    limits = sorted({ARMS_REACH, *(y for f in cast for each in f.weapons for y in each.ranges)})
    farthest = inf if fight.places else fight.distance - 2 * min(each.closed for each in cast)
    return limits[: bisect_left(limits, max(farthest, ARMS_REACH)) + 1]


def _as_sense_sees(fighter: ArizonaFighter) -> ArizonaFighter:
    """The fighter without what the tactics ignore, such as the count in a loaded gun."""
    for slot, weapon in enumerate(fighter.weapons):
        if weapon.spent and not weapon.empty:
            fighter = fighter.with_spent(slot, 0)
    return fighter.but(in_hand=None, surprised=False)


def _reach(ready: Ready) -> float:
    return ready.declared.weapon.reach if ready.declared.weapon else -inf


def _least_crippling(hp: int) -> int:
    return bisect_left(range(hp + 1), True, key=lambda damage: cripples(damage, hp))
