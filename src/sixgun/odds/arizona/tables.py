"""A gunfighter's round as tables: what he declares, what he does, and what a hit does to him.

A *state* is a fighter without his name, side, hp or place: his sheet, limbs, weapon in hand and
cartridges. Those who are alike share their states. Each rule is played on a stand-in.
"""

from bisect import bisect_left
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from sixgun.core.dice import TableDice
from sixgun.odds.dice import DamageDice
from sixgun.odds.lookup import Column, Floats, Lookup, Numbering, Numbers
from sixgun.odds.morale import SideMorale, shakable_sides
from sixgun.rules.arizona.attack import (
    ATTACK_DIE,
    HITS_AC_ZERO,
    Attack,
    attack_terms,
    defence_terms,
)
from sixgun.rules.arizona.declare import CLOSE_IN, Declared, declare, left_to_itself
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import MELEE_REACH, ArizonaFighter, Modifier
from sixgun.rules.arizona.first_shot import Timed, speed_terms
from sixgun.rules.arizona.gunfight import morale_triggers, nerve
from sixgun.rules.arizona.hits import damage_of, location_of
from sixgun.rules.arizona.house import Stance
from sixgun.rules.arizona.limbs import LIMBS, limb_at
from sixgun.rules.arizona.sums import added
from sixgun.rules.arizona.turn import Turn
from sixgun.rules.arizona.wounds import cripple, cripples
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fighter import Status

STAND_IN, TARGET = "stand-in", "target"
NO_ATTACK = NO_LIMB = 0
IN_TIME, TOO_SLOW = 1, 0  # First Shot totals: a turn asks no more of one than which it is


class Plan(NamedTuple):
    choice: Choice
    arms: tuple[str, ...]


class Guard(NamedTuple):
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


class Aim(NamedTuple):
    level: int
    bonuses: tuple[int, ...]  # what he adds to the die, against each cover in the scene


class TurnResult(NamedTuple):
    state: int
    aim: int = NO_ATTACK
    damage: int = 0


class RoundTables:
    """Every lookup that a round needs, shared by all the batches of one scene."""

    def __init__(self, fight: ArizonaFight) -> None:
        self.house = house = fight.house
        cast = list(fight.fighters.values())
        self._model = cast[0]
        self.states = states = Numbering[ArizonaFighter]()
        self.next_round = Lookup(lambda each: states.number(each.after_the_round()), states)
        self.armed = Column(states, lambda each: bool(each.usable()), bool)
        self.maimed = Column(states, lambda each: bool(each.crippled), bool)

        limits = _range_limits(fight)
        bands = [None, *limits, inf]  # the first is for no target
        self._bands = 1 + np.searchsorted(limits, np.arange(limits[-1] + 2))

        self._plans, self._guards = Numbering[Plan](), Numbering[Guard]()
        self._declarations = declarations = Numbering[Declaration]()
        self.declare = Lookup(self._declare, states, bands)
        self.plan = Column(declarations, lambda each: each.plan)
        self.speed = Column(declarations, lambda each: each.speed)
        self.guard = Column(declarations, lambda each: each.guard)

        self._readies: list[Ready] = []
        self.ready = Lookup(self._ready, states, self._plans, (IN_TIME, TOO_SLOW))
        self.closes = Column(self._readies, _closes, bool)
        self.stride = Column(self._readies, self._stride, float)
        self.reach = Column(self._readies, _reach, float)

        self._results = results = Numbering[TurnResult]()
        self.act = Lookup(self._act, self._readies, bands)
        self.after = Column(results, lambda result: result.state)
        self.aim = Column(results, lambda result: result.aim)
        self.damage = Column(results, lambda result: result.damage)

        self._aims = Numbering[Aim | None](None)
        self.covers = Numbering(*dict.fromkeys(each.cover for each in cast))
        self.misses = Lookup(self._misses, self._aims, self._guards, self.covers)
        most_hp = max(1, *(each.hp for each in cast))
        self.damage_dice = DamageDice(most_hp)
        self.least_crippling = Lookup(_least_crippling, range(most_hp + 1))
        limbs = (None, *LIMBS)
        locations = (location_of(face + 1, house) for face in range(house.location_die))
        self.limb: Numbers = np.array([limbs.index(limb_at(each)) for each in locations])
        self.cripple = Lookup(lambda each, limb: states.number(cripple(each, limb)), states, limbs)

        self.morale = [
            SideMorale(fight, members, morale_triggers, nerve) for members in shakable_sides(fight)
        ]

    def number(self, fighter: ArizonaFighter) -> int:
        unnamed = fighter.but(
            id=STAND_IN, name=STAND_IN, side=STAND_IN, target=None, hp=1, max_hp=1, cover=0
        )
        return self.states.number(unnamed.but(shots=0, closed=0, range=None, gear=None))

    def band(self, yards: Floats) -> Numbers:
        """Within a band, every weapon in the scene is at one range."""
        return self._bands.take(np.ceil(yards).astype(np.intp), mode="clip")

    def _declare(self, fighter: ArizonaFighter, yards: float | None) -> int:
        choice = left_to_itself(fighter, None if yards is None else TARGET, yards or 0, self.house)
        declared = declare(fighter, choice, self.house)
        return self._declarations.number(
            Declaration(
                plan=self._plans.number(Plan(choice, declared.arms)),
                speed=added(speed_terms(fighter, declared, self.house)),
                guard=self._guards.number(Guard(fighter.ac, fighter.modifiers, declared.stance)),
            )
        )

    def _ready(self, fighter: ArizonaFighter, plan: Plan, total: int) -> int:
        declared = replace(declare(fighter, plan.choice, self.house), arms=plan.arms)
        self._readies.append(Ready(fighter, declared, total))
        return len(self._readies) - 1

    def _turn(self, ready: Ready, yards: float | None) -> Turn:
        """His turn, with all the room in the world to close in, and any shot at these yards."""
        fighter = ready.fighter.but(range=inf if yards is None else yards)
        target = fighter.but(id=TARGET, name=TARGET, side=TARGET, status=Status.STANDING)
        fight = ArizonaFight(self.house, {STAND_IN: fighter, TARGET: target}, distance=inf)
        return Turn(
            fight, Timed(fighter, ready.declared, 0, (), ready.total), {}, {}, TableDice("")
        )

    def _stride(self, ready: Ready) -> float:
        return self._turn(ready, None).fighter.closed if _closes(ready) else 0

    def _act(self, ready: Ready, yards: float | None) -> int:
        turn = self._turn(ready, yards)
        result = TurnResult(self.number(turn.fighter))
        for attack in (event for event in turn.events if isinstance(event, Attack)):
            shot = (attack.shooter, attack.weapon, ready.declared)
            terms = (attack_terms(*shot, cover, yards or 0, self.house) for cover in self.covers)
            dice = attack.weapon.damage
            result = result._replace(
                aim=self._aims.number(Aim(attack.shooter.level, tuple(map(added, terms)))),
                damage=self.damage_dice.kind(dice, damage_of(attack.weapon, [1] * len(dice.dice))),
            )
        return self._results.number(result)

    def _misses(self, aim: Aim | None, guard: Guard, cover: int) -> int:
        """How many faces of the die miss."""
        if aim is None:
            return ATTACK_DIE
        bonus = aim.bonuses[self.covers.index(cover)]
        target = self._model.but(ac=guard.ac, modifiers=guard.modifiers)
        defence = defence_terms(self._model.but(level=aim.level), target, guard.stance, self.house)
        return HITS_AC_ZERO + added(defence) - bonus - 1


def _range_limits(fight: ArizonaFight) -> list[int]:
    """The yards at which some weapon's range changes, as far as any two fighters can be apart."""
    cast = fight.fighters.values()
    limits = sorted({MELEE_REACH, *(y for f in cast for each in f.weapons for y in each.ranges)})
    farthest = fight.distance - 2 * min(each.closed for each in cast)
    return limits[: bisect_left(limits, farthest) + 1]


def _closes(ready: Ready) -> bool:
    return ready.declared.choice.action == CLOSE_IN


def _reach(ready: Ready) -> float:
    return ready.declared.weapon.reach if ready.declared.weapon else -inf


def _least_crippling(hp: int) -> int:
    return bisect_left(range(hp + 1), True, key=lambda damage: cripples(damage, hp))
