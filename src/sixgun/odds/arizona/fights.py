"""Many gunfights at once.

Everyone who stands, in every fight, is sorted by First Shot total. Those with one total then act
together whichever fight they are in, so a round costs a dozen passes however many take part.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixgun.odds import openings
from sixgun.odds.arizona.casualties import Casualties
from sixgun.odds.arizona.tables import ArizonaTables, Motion, Situation
from sixgun.odds.batch import Batch
from sixgun.odds.ground import BareGround, Map
from sixgun.odds.lookup import Flags, Floats, Numbers
from sixgun.odds.morale import Morale
from sixgun.odds.sense import Senses
from sixgun.odds.tactics import Tactics
from sixgun.odds.tally import TURNS_A_PASS, Tally
from sixgun.rules.arizona.attack import ATTACK_DIE, after_attacking
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.first_shot import too_slow
from sixgun.rules.arizona.gunfight import morale_triggers, nerve
from sixgun.rules.common.choices import FLEE
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.common.places import ARMS_REACH
from sixgun.rules.common.sense import Deed
from sixgun.rules.common.standoff import take_in_hand

SLOTS_A_PART = 30_000


class Tie(NamedTuple):
    """Those who act together: their slots, their targets' slots, and their readied turns."""

    slots: Numbers
    targets: Numbers
    turns: Numbers


class Gunfights:
    """The rounds of a batch. Shooters and victims are given by their slots."""

    def __init__(self, tables: ArizonaTables, batch: Batch, fight: ArizonaFight) -> None:
        self.tables, self.batch, self.house = tables, batch, fight.house
        self.fight = fight = _with_weapons_in_hand(fight)
        self.cast = cast = list(fight.fighters.values())
        # What is kept for every slot is narrow, so that it stays in the processor's cache.
        state: Numbers = batch.slots(np.array([*map(tables.number, cast)], np.uint16))
        self.state, self.casualties = state, Casualties(tables, batch, cast, state)
        self.cover: Numbers = batch.slots(np.array([each.cover for each in cast], np.uint8))
        self.armed = np.array([bool(each.weapon) for each in cast])
        self.guard = np.zeros_like(self.state)
        self.edge: Flags = np.array([[side in fight.edge] for side in batch.sides]).repeat(
            batch.size, 1
        )
        self.edge_round = fight.edge_round
        self.map = Map(batch) if fight.places else None
        self.ground = self.map or BareGround(batch, fight.distance, [each.closed for each in cast])
        self.tactics = Tactics(batch, self.ground, lambda slots: tables.longest(state[slots]))
        sensible = self.tactics.any_sensible
        self.senses = Senses(batch, tables.sense, self.tactics, self.ground) if sensible else None

    def play(self, last_round: int) -> Tally:
        batch, tables, casualties = self.batch, self.tables, self.casualties
        if self.fight.stage == STANDOFF:
            best = openings.standoff(batch, self.tactics, self._fire_at_once)
            self.edge = (best == best.max(0)) & (best != openings.NO_DRAW)
            self.edge_round = batch.round + 1
        elif self.fight.stage == DUEL:
            openings.duel(batch, self._fire_at_once)
        if self.fight.stage != ORDINARY:
            casualties.give_up_the_helpless()
            batch.reveal()
        morale = Morale(batch, morale_triggers, nerve)
        for nth, going_on in enumerate(batch.rounds(last_round)):
            self._round(batch.in_fight(going_on))
            casualties.give_up_the_helpless()
            morale.check(going_on, self.hp)
            batch.reveal()
            if nth < tables.passing_rounds:
                self.state[:] = tables.next_round(self.state)
        return casualties.finish()

    def hp(self, slots: Numbers) -> Numbers:
        return self.casualties.hp.take(slots)

    def _fire_at_once(self, slots: Numbers, victims: Numbers, sums: Numbers | None = None) -> None:
        """A shot in an opening needs no attack roll. Whoever fires it is as yet unhurt."""
        tables, fighters = self.tables, self.batch.split(slots)[0]
        states, weapons = np.zeros((2, len(self.cast)), np.intp)
        for number in np.flatnonzero(np.bincount(fighters)):
            shooter = self.cast[number]
            states[number] = tables.number(
                after_attacking(shooter, shooter.in_hand or 0, self.house)
            )
            weapons[number] = tables.weapon(shooter.weapons[shooter.in_hand or 0])
        self.state[slots] = states[fighters]
        self.batch.fired(slots)
        self.casualties.land(slots, victims, weapons[fighters], sums)

    def _round(self, slots: Numbers) -> None:
        batch, tables = self.batch, self.tables
        batch.tally.turns += len(slots)
        targets, declared = (
            self._with_sense(slots, self.senses) if self.senses else self._in_parts(slots)
        )
        if batch.moment == self.fight.moment:
            self._follow_plans(slots, targets, declared)
        self.guard[slots] = tables.guard(declared)
        if batch.anyone_aside:
            idle = np.flatnonzero(batch.aside)
            self.guard[idle] = tables.guard(tables.declare(self.state[idle], Situation.NO_TARGET))

        totals = batch.dice.below(self.house.first_shot_die, slots, "First Shot").astype(np.int32)
        totals += tables.speed(declared)
        if batch.round == self.edge_round and self.edge.any():
            fighters, fights = batch.split(slots)
            totals += self.house.standoff_edge * self.edge[batch.side[fighters], fights]
        plans = tables.plan(declared)
        for total, tied in _highest_first(totals):
            acting = slots.take(tied)
            if len(up := batch.stands.take(acting).nonzero()[0]):
                acting, tied = acting.take(up), tied.take(up)
                slow = int(too_slow(total + 1, self.house))  # these dice count from 0
                turns = tables.ready(self.state.take(acting), plans.take(tied), slow)
                self._act_together(Tie(acting, targets.take(tied), turns))

    def _follow_plans(self, slots: Numbers, targets: Numbers, declared: Numbers) -> None:
        """Put what anyone has chosen in place of what he would do if left to himself."""
        batch = self.batch
        for number, plan in ((n, each.plan) for n, each in enumerate(self.cast) if each.plan):
            fighters, fights = batch.split(slots)
            his = fighters == number
            target = batch.numbers.get(plan.target or "", batch.nobody)
            targets[his] = target * batch.size + fights[his]
            declared[his] = self.tables.declare_choice(self.cast[number], plan)
            batch.stir(fights[his])
            batch.fleeing[slots[his]] &= plan.action == FLEE
            if self.map:
                self.map.head_for(slots[his], plan.place)

    def _in_parts(self, slots: Numbers) -> tuple[Numbers, Numbers]:
        """`_as_usual` for a part at a time, each in the memory that the last one freed."""
        targets, declared = np.empty((2, len(slots)), np.intp)
        for start in range(0, len(slots), SLOTS_A_PART):
            some = slice(start, start + SLOTS_A_PART)
            targets[some], declared[some] = self._as_usual(slots[some])
        return targets, declared

    def _as_usual(self, slots: Numbers) -> tuple[Numbers, Numbers]:
        """Each one's target, and what he declares: upon an order, or else upon the range."""
        batch, (fighters, fights) = self.batch, self.batch.split(slots)
        targets = self.tactics.aim(fighters, fights, batch.foes(fighters, fights))
        targets *= batch.size
        targets += fights
        situations = self._bands(self.ground.shot_range(slots, targets), targets)
        if batch.has_orders or batch.may_stall:
            orders = self._orders(slots)
            situations = np.where(orders, orders, situations * self.armed[fighters])
            batch.stir(fights[situations != Situation.NO_TARGET])
        return targets, self.tables.declare(self.state.take(slots), situations)

    def _orders(self, slots: Numbers) -> Numbers:
        batch, orders = self.batch, np.zeros_like(slots)
        if self.map:
            orders[self.map.heading[slots]] = Situation.HEADING
        hurt = self.hp(slots) <= batch.flees_at[batch.split(slots)[0]]
        orders[hurt | batch.fleeing[slots]] = Situation.FLEEING
        return orders

    def _with_sense(self, slots: Numbers, senses: Senses) -> tuple[Numbers, Numbers]:
        batch, tables = self.batch, self.tables
        usual = ~self.tactics.sensible[batch.split(slots)[0]] | (self._orders(slots) != 0)
        thinks = np.flatnonzero(~usual)
        states = self.state.take(its := slots.take(thinks))
        intents = senses.intents(its, tables.arms(states))
        waits = intents.deeds == Deed.WAIT
        batch.stir(batch.split(its[~waits])[1])
        usual[thinks[waits]] = batch.may_stall  # whether he is idle is judged as for anyone
        targets, declared = np.empty((2, len(slots)), np.intp)
        targets[usual], declared[usual] = self._as_usual(slots[usual])
        targets[thinks] = intents.targets
        declared[thinks] = tables.intend(states, intents.deeds, tables.handling(intents.weapons))
        if self.map:
            self.map.goals[its] = intents.places
        return targets, declared

    def _bands(self, yards: Floats, targets: Numbers) -> Numbers:
        """Each target's band of range; 0, which is no target, if he is nobody or has fallen."""
        return self.tables.band(yards) * self.batch.stands.take(targets)

    def _act_together(self, group: Tie) -> None:
        """All act on the state as it was before their group, and then all their hits land."""
        batch, tables, (slots, targets, turns) = self.batch, self.tables, group
        batch.tally.turns += TURNS_A_PASS
        motions = tables.motion(turns)
        if anyone_moves := motions.any():
            yards = self._move(group, motions)
        else:
            yards = self.ground.shot_range(slots, targets)
        if self.house.retarget:
            targets, yards = self._retarget(group, motions, yards)
        results = tables.act(turns, self._bands(yards, targets) * tables.aims_at_anyone(turns))
        self.state[slots] = tables.after(results)
        aims, cover = tables.aim(results), self.cover.take(targets)
        if self.map:
            cover = np.maximum(cover, self.map.cover(slots, targets))
        misses = tables.misses(aims, self.guard.take(targets), cover)
        hits = (batch.dice.below(ATTACK_DIE, slots, "attack") >= misses).nonzero()[0]
        way_out = self.map if self.map and self.map.exits.any() else None
        if anyone_moves:
            flees = motions == Motion.FLEES
            if way_out:
                way_out.flee(slots[flees], tables.stride(turns[flees]))
            self.ground.settle(slots[motions != Motion.NONE])
            batch.put_out(slots[(motions == Motion.YIELDS) | (flees & (way_out is None))])
        if batch.anyone_hides:
            batch.fired(slots[aims != 0])
        if batch.anyone_waits:
            batch.rouse(targets[aims != 0])
        if len(hits):
            weapons = tables.weapon_used(results.take(hits))
            self.casualties.land(slots.take(hits), targets.take(hits), weapons)
        if anyone_moves and way_out:
            way_out.get_away(slots[flees])

    def _move(self, group: Tie, motions: Numbers) -> Floats:
        """Gives each one's range to his target, once he has moved."""
        (slots, targets, turns), closes = group, np.flatnonzero(motions == Motion.CLOSES)
        met = self.ground.close_in(
            slots[closes], targets[closes], self.tables.stride(turns[closes])
        )
        if self.map:
            goes = motions == Motion.GOES
            self.map.keep_going(slots[goes], self.tables.stride(turns[goes]))
        yards = self.ground.shot_range(slots, targets)
        yards[closes[met]] = ARMS_REACH
        return yards

    def _retarget(self, group: Tie, motions: Numbers, yards: Floats) -> tuple[Numbers, Floats]:
        """New targets for the fallen. One who closes in looks only once he has got there."""
        batch, slots, targets = self.batch, group.slots, group.targets.copy()
        reach, yards = self.tables.reach(group.turns), np.broadcast_to(yards, len(slots)).copy()
        on_the_way = (motions == Motion.CLOSES) & (yards > reach)
        lost = np.flatnonzero(~batch.stands.take(targets) & ~on_the_way)
        others = self.tactics.aim_within(slots[lost], reach[lost], "new target")
        targets[lost] = others * batch.size + batch.split(slots[lost])[1]
        yards[lost] = self.ground.shot_range(slots[lost], targets[lost])
        return targets, yards


def _with_weapons_in_hand(fight: ArizonaFight) -> ArizonaFight:
    """A copy in which those in a standoff or duel have drawn, as they do when it begins."""
    fight = fight.copy()
    taking_part = {STANDOFF: [each.id for each in fight.standing()], DUEL: duelists(fight)}
    for who in filter(fight.stands, taking_part.get(fight.stage, ())):
        take_in_hand(fight, who)
    return fight


def _highest_first(totals: NDArray[np.int32]) -> Iterator[tuple[int, Numbers]]:
    """Each total, with the places of those who have it, in order."""
    top = int(totals.max())
    # NumPy sorts a narrow type in linear time.
    lags = (top - totals).astype(np.min_scalar_type(top - totals.min()))
    order = lags.argsort(kind="stable")
    starts = lags.searchsorted(np.arange(lags.max(), dtype=lags.dtype), "right", order)
    for lag, tied in enumerate(np.split(order, starts)):
        yield top - lag, tied
