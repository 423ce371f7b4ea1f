"""Many gunfights at once.

Everyone who stands, in every fight, is sorted by First Shot total. Those with one total then act
together whichever fight they are in, so a round costs a dozen passes however many take part.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sixgun.odds import openings
from sixgun.odds.arizona.casualties import Casualties
from sixgun.odds.arizona.tables import ArizonaTables, Motion, Situation
from sixgun.odds.batch import Batch
from sixgun.odds.ground import BareGround, Map
from sixgun.odds.lookup import Flags, Floats, Numbers
from sixgun.odds.morale import Morale
from sixgun.odds.tactics import Tactics
from sixgun.odds.tally import TURNS_A_PASS, Tally
from sixgun.rules.arizona.attack import ATTACK_DIE, after_attacking
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.first_shot import too_slow
from sixgun.rules.arizona.gunfight import morale_triggers, nerve
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.common.places import ARMS_REACH
from sixgun.rules.common.standoff import take_in_hand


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
        state: Numbers = batch.slots([tables.number(each) for each in cast])
        self.state, self.casualties = state, Casualties(tables, batch, cast, state)
        self.cover: Numbers = batch.slots([each.cover for each in cast])
        self.armed = np.array([bool(each.weapon) for each in cast])
        self.guard = np.zeros_like(self.state)
        self.edge: Flags = np.array([[side in fight.edge] for side in batch.sides]).repeat(
            batch.size, 1
        )
        self.map = Map(batch) if fight.places else None
        self.ground = self.map or BareGround(batch, fight.distance, [each.closed for each in cast])
        self.tactics = Tactics(batch, self.ground, lambda slots: tables.longest(state[slots]))

    def play(self, last_round: int) -> Tally:
        batch, tables, casualties = self.batch, self.tables, self.casualties
        if self.fight.stage == STANDOFF:
            best = openings.standoff(batch, self.tactics, self._fire_at_once)
            self.edge = (best == best.max(0)) & (best != openings.NO_DRAW)
        elif self.fight.stage == DUEL:
            openings.duel(batch, self._fire_at_once)
        if self.fight.stage != ORDINARY:
            casualties.give_up_the_helpless()
        morale = Morale(batch, morale_triggers, nerve)
        for nth, going_on in enumerate(batch.rounds(last_round)):
            self._round(batch.in_fight(going_on), first=self.fight.round + nth == 0)
            casualties.give_up_the_helpless()
            morale.check(going_on, self.hp)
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
        self.casualties.land(slots, victims, weapons[fighters], sums)

    def _round(self, slots: Numbers, *, first: bool) -> None:
        batch, tables = self.batch, self.tables
        batch.tally.turns += len(slots)
        fighters, fights = batch.split(slots)
        targets = self.tactics.aim(fighters, fights, batch.foes(fighters, fights))
        targets = targets * batch.size + fights
        declared = tables.declare(self.state.take(slots), self._situations(slots, targets))
        if batch.moment == self.fight.moment:
            self._follow_plans(slots, targets, declared)
        self.guard[slots] = tables.guard(declared)
        idle = np.flatnonzero(batch.aside != 0)
        self.guard[idle] = tables.guard(tables.declare(self.state[idle], Situation.NO_TARGET))

        totals = batch.dice.below(self.house.first_shot_die, slots, "First Shot")
        totals += tables.speed(declared) + 1
        if first and self.edge.any():
            totals += self.house.standoff_edge * self.edge[batch.side[fighters], fights]
        for total, tied in _highest_first(totals):
            if len(up := tied.compress(batch.stands.take(slots.take(tied)))):
                acting, plans = slots.take(up), tables.plan(declared.take(up))
                slow = int(too_slow(total, self.house))
                turns = tables.ready(self.state.take(acting), plans, slow)
                self._act_together(Tie(acting, targets.take(up), turns))

    def _follow_plans(self, slots: Numbers, targets: Numbers, declared: Numbers) -> None:
        """Put what anyone has chosen in place of what he would do if left to himself."""
        batch, (fighters, fights) = self.batch, self.batch.split(slots)
        for number, plan in ((n, each.plan) for n, each in enumerate(self.cast) if each.plan):
            his = fighters == number
            target = batch.numbers.get(plan.target or "", batch.nobody)
            targets[his] = target * batch.size + fights[his]
            declared[his] = self.tables.declare_choice(self.cast[number], plan)
            batch.stir(fights[his])
            if self.map:
                self.map.head_for(slots[his], plan.place)

    def _situations(self, slots: Numbers, targets: Numbers) -> Numbers:
        """What each one declares upon: a standing order, or else the range of his target."""
        batch = self.batch
        situations = self._bands(self.ground.shot_range(slots, targets), targets)
        if batch.has_orders or batch.may_stall:
            fighters, fights = batch.split(slots)
            situations *= self.armed[fighters]
            if self.map:
                situations[self.map.heading[slots]] = Situation.HEADING
            situations[self.casualties.hp[slots] <= batch.flees_at[fighters]] = Situation.FLEEING
            batch.stir(fights[situations != Situation.NO_TARGET])
        return situations

    def _bands(self, yards: Floats, targets: Numbers) -> Numbers:
        """0, which is no target, if he is nobody or has fallen."""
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
        results = tables.act(turns, self._bands(yards, targets))
        self.state[slots] = tables.after(results)
        aims, cover = tables.aim(results), self.cover.take(targets)
        if self.map:
            cover = np.maximum(cover, self.map.cover(slots, targets))
        misses = tables.misses(aims, self.guard.take(targets), cover)
        hits = (batch.dice.below(ATTACK_DIE, slots, "attack") >= misses).nonzero()[0]
        if anyone_moves:
            self.ground.settle(slots[motions != Motion.NONE])
            batch.put_out(slots[motions == Motion.FLEES])
        if batch.anyone_waits:
            batch.rouse(targets[aims != 0])
        weapons = tables.weapon_used(results.take(hits))
        self.casualties.land(slots.take(hits), targets.take(hits), weapons)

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
        """One who closes in looks for another only if he has reached the one who fell."""
        batch, slots, targets = self.batch, group.slots, group.targets.copy()
        reach, yards = self.tables.reach(group.turns), np.broadcast_to(yards, len(slots)).copy()
        on_the_way = (motions == Motion.CLOSES) & (yards > reach)
        lost = np.flatnonzero(~batch.stands.take(targets) & ~on_the_way)
        others = self.tactics.aim_within(slots[lost], reach[lost], "new target")
        targets[lost] = others * batch.size + batch.split(slots[lost])[1]
        yards[lost] = self.ground.shot_range(slots[lost], targets[lost])
        return targets, yards


def _with_weapons_in_hand(fight: ArizonaFight) -> ArizonaFight:
    """As an opening begins."""
    fight = fight.copy()
    taking_part = {STANDOFF: [each.id for each in fight.standing()], DUEL: duelists(fight)}
    for who in filter(fight.stands, taking_part.get(fight.stage, ())):
        take_in_hand(fight, who)
    return fight


def _highest_first(totals: Numbers) -> Iterator[tuple[int, Numbers]]:
    """Each total, with the places of those who have it, in order."""
    top = int(totals.max())
    lags = top - totals
    # NumPy sorts a narrow type in linear time.
    order = np.argsort(lags.astype(np.min_scalar_type(lags.max())), kind="stable")
    for lag, tied in enumerate(np.split(order, np.bincount(lags).cumsum()[:-1])):
        yield top - lag, tied
