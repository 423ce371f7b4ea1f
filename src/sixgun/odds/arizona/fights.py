"""Many gunfights at once.

Everyone who stands, in every fight, is sorted by First Shot total. Those with one total then act
together whichever fight they are in, so a round costs a dozen passes however many take part.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sixgun.odds.arizona.tables import NO_LIMB, RoundTables
from sixgun.odds.batch import Batch, as_sets
from sixgun.odds.dice import BatchDice
from sixgun.odds.lookup import Flags, Floats, Numbers, unique
from sixgun.odds.morale import Morale
from sixgun.odds.tally import CRIPPLED, TURNS_A_PASS, Tally
from sixgun.rules.arizona.attack import ATTACK_DIE
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import MELEE_REACH
from sixgun.rules.arizona.first_shot import too_slow
from sixgun.rules.arizona.wounds import with_hp
from sixgun.rules.common.fighter import Status


class ArizonaSimulator:
    """Holds the tables, which serve every batch of fights."""

    def __init__(self, fight: ArizonaFight) -> None:
        self.tables = RoundTables(fight)

    def simulate(self, fight: ArizonaFight, size: int, last_round: int, dice: BatchDice) -> Tally:
        return Gunfights(self.tables, fight, Batch(fight, size, dice)).play(last_round)


class Group(NamedTuple):
    """Those who act together: their slots, their targets' slots, and their plans."""

    slots: Numbers
    targets: Numbers
    plans: Numbers


class Gunfights:
    def __init__(self, tables: RoundTables, fight: ArizonaFight, batch: Batch) -> None:
        self.tables, self.fight, self.house, self.batch = tables, fight, fight.house, batch
        cast = batch.cast
        self.state: Numbers = batch.slots([tables.number(each) for each in cast])
        self.hp: Numbers = batch.slots([each.hp for each in cast])
        self.closed: Floats = batch.slots([float(each.closed) for each in cast])
        self.nobody_has_moved = not any(each.closed for each in cast)
        self.cover: Numbers = batch.slots([tables.covers.number(each.cover) for each in cast])
        self.helpless: Flags = batch.slots([not each.usable() for each in cast])
        self.dead: Flags = batch.slots([each.status == Status.DEAD for each in cast])
        self.guard = np.zeros_like(self.state)
        self.falls_dead = with_hp(fight.standing()[0], 0, self.house).status == Status.DEAD
        self.tally = Tally(batch.size)

    def play(self, last_round: int) -> Tally:
        batch, tables = self.batch, self.tables
        morale, going_on = Morale(batch, tables.morale), np.arange(batch.size)
        for nth in range(last_round - self.fight.round):
            if not len(going_on := np.flatnonzero(batch.undecided())):
                break
            self._round(self._standing_in(going_on))
            self._give_up_the_helpless()
            morale.check(going_on, self.hp.take)
            if nth == 0:
                self.state = tables.next_round(self.state)
        maimed = tables.maimed(self.state) & ~self.dead
        self.tally.counts.update(batch.fates(self.dead) + batch.count(CRIPPLED, batch.rows(maimed)))
        return self.tally

    def _standing_in(self, fights: Numbers) -> Numbers:
        chosen = np.zeros(self.batch.size, bool)
        chosen[fights] = True
        return np.flatnonzero(self.batch.rows(self.batch.stands) & chosen)

    def _round(self, slots: Numbers) -> None:
        batch, tables = self.batch, self.tables
        self.tally.turns += len(slots)
        fighters, fights = batch.split(slots)
        targets = batch.aim(fighters, fights, batch.foes(fighters, fights)) * batch.size + fights
        declared = tables.declare(self.state.take(slots), self._band(self._closed(slots), targets))
        self.guard[slots] = tables.guard(declared)

        totals = batch.dice.below(self.house.first_shot_die, len(slots))
        totals += tables.speed(declared) + 1
        for total, tied in _highest_first(totals):
            if len(up := tied.compress(batch.stands.take(slots.take(tied)))):
                plans = tables.plan(declared.take(up))
                self._act_together(Group(slots.take(up), targets.take(up), plans), total)

    def _closed(self, slots: Numbers) -> Floats:
        """Most fights are fought standing still, and then one figure serves for everyone."""
        return np.zeros(1) if self.nobody_has_moved else self.closed.take(slots)

    def _apart(self, closed: Floats, targets: Numbers) -> Floats:
        """Less than 0 counts as 0 wherever it is used."""
        return self.fight.distance - closed - self._closed(targets)

    def _band(self, closed: Floats, targets: Numbers) -> Numbers:
        """Band 0, if the target is nobody or has fallen."""
        return self.tables.band(self._apart(closed, targets)) * self.batch.stands.take(targets)

    def _act_together(self, group: Group, total: int) -> None:
        """All act on the state as it was before their group, and then all their hits land."""
        tables, (slots, targets, plans) = self.tables, group
        self.tally.turns += TURNS_A_PASS
        ready = tables.ready(self.state.take(slots), plans, int(too_slow(total, self.house)))
        closed = self._closed(slots)
        if anyone_moves := tables.closes(ready).any():
            room = self._apart(closed, targets) - MELEE_REACH
            closed = closed + np.clip(room, 0, tables.stride(ready))
        if self.house.retarget:
            targets = self._retarget(group, closed, ready)
        results = tables.act(ready, self._band(closed, targets))
        self.state[slots] = tables.after(results)
        if anyone_moves:
            self.closed[slots], self.nobody_has_moved = closed, False
        misses = tables.misses(
            tables.aim(results), self.guard.take(targets), self.cover.take(targets)
        )
        hits = (self.batch.dice.below(ATTACK_DIE, len(slots)) >= misses).nonzero()[0]
        self._land(targets.take(hits), tables.damage(results.take(hits)))

    def _retarget(self, group: Group, closed: Floats, ready: Numbers) -> Numbers:
        """One who closes in looks for another only if he has reached the one who fell."""
        batch, targets, reach = self.batch, group.targets.copy(), self.tables.reach(ready)
        on_the_way = self.tables.closes(ready) & (self._apart(closed, targets) > reach)
        lost = np.flatnonzero(~batch.stands.take(targets) & ~on_the_way)
        fighters, fights = batch.split(group.slots[lost])
        everyone = np.arange(batch.nobody)[:, None] * batch.size + fights
        yards = self._apart(np.broadcast_to(closed, len(reach))[lost], everyone)
        in_reach = as_sets(np.broadcast_to(yards <= reach[lost], everyone.shape))
        others = batch.by_tactics(batch.foes(fighters, fights) & in_reach)
        targets[lost] = others * batch.size + fights
        return targets

    def _land(self, victims: Numbers, dice: Numbers) -> None:
        batch, tables = self.batch, self.tables
        damage = tables.damage_dice.roll(dice, len(dice), batch.dice)
        if self.house.wounds:
            limbs = tables.limb.take(batch.dice.below(self.house.location_die, len(victims)))
            deep = damage >= tables.least_crippling(self.hp.take(victims))
            crippling = (deep & (limbs != NO_LIMB)).nonzero()[0]
            self._cripple(victims.take(crippling), limbs.take(crippling))
        np.subtract.at(self.hp, victims, damage)
        fallen = unique(victims.compress(self.hp.take(victims) <= 0))
        self.dead[fallen] = self.falls_dead
        batch.put_out(fallen)

    def _cripple(self, victims: Numbers, limbs: Numbers) -> None:
        """Two crippling hits together take all his hp, so it does no harm that one is lost."""
        after = self.tables.cripple(self.state.take(victims), limbs)
        self.state[victims], self.helpless[victims] = after, ~self.tables.armed(after)

    def _give_up_the_helpless(self) -> None:
        batch = self.batch
        slots = np.flatnonzero(self.helpless & batch.stands)
        batch.put_out(slots[batch.undecided()[batch.split(slots)[1]]])


def _highest_first(totals: Numbers) -> Iterator[tuple[int, Numbers]]:
    """Each total, with the places of those who have it."""
    top = int(totals.max())
    lags = top - totals
    # NumPy sorts a narrow type in linear time.
    order = np.argsort(lags.astype(np.min_scalar_type(lags.max())), kind="stable")
    for lag, tied in enumerate(np.split(order, np.bincount(lags).cumsum()[:-1])):
        yield top - lag, tied
