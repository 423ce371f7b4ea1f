"""Many gunfights at once.

Everyone who stands, in every fight, is sorted by First Shot total. Those with one total then act
together whichever fight they are in, so a round costs a dozen passes however many take part.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sixgun.odds.arizona.states import NO_LIMB, States
from sixgun.odds.crowd import Crowd, as_sets
from sixgun.odds.dice import Cup
from sixgun.odds.morale import Morale
from sixgun.odds.tables import Flags, Floats, Numbers, once_each
from sixgun.odds.tally import CRIPPLED, TURNS_A_PASS, Tally
from sixgun.rules.arizona.attack import ATTACK_DIE
from sixgun.rules.arizona.fighter import MELEE_REACH, ArizonaFight
from sixgun.rules.arizona.first_shot import too_slow
from sixgun.rules.arizona.wounds import with_hp
from sixgun.rules.common.fighter import Status


class ArizonaSimulator:
    """Holds the tables, which serve every batch of fights."""

    def __init__(self, fight: ArizonaFight) -> None:
        self.tables = States(fight)

    def simulate(self, fight: ArizonaFight, size: int, last_round: int, cup: Cup) -> Tally:
        return Gunfights(self.tables, fight, Crowd(fight, size, cup)).play(last_round)


class Group(NamedTuple):
    """Those who act together: their slots, their targets' slots, and their plans."""

    slots: Numbers
    targets: Numbers
    plans: Numbers


class Gunfights:
    def __init__(self, tables: States, fight: ArizonaFight, crowd: Crowd) -> None:
        self.tables, self.fight, self.house, self.crowd = tables, fight, fight.house, crowd
        cast = crowd.cast
        self.state: Numbers = crowd.slots([tables.number(each) for each in cast])
        self.hp: Numbers = crowd.slots([each.hp for each in cast])
        self.closed: Floats = crowd.slots([float(each.closed) for each in cast])
        self.nobody_has_moved = not any(each.closed for each in cast)
        self.cover: Numbers = crowd.slots([tables.covers.number(each.cover) for each in cast])
        self.helpless: Flags = crowd.slots([not each.usable() for each in cast])
        self.guard = np.zeros_like(self.state)
        self.falls_dead = with_hp(fight.standing()[0], 0, self.house).status == Status.DEAD
        self.tally = Tally(crowd.size)

    def play(self, last_round: int) -> Tally:
        crowd, tables = self.crowd, self.tables
        morale, going_on = Morale(crowd, tables.morale), np.arange(crowd.size)
        for nth in range(last_round - self.fight.round):
            if not len(going_on := crowd.undecided(going_on)):
                break
            self._round(self._standing_in(going_on))
            self._give_up_the_helpless()
            morale.check(going_on, self.hp.take)
            if nth == 0:
                self.state = tables.next_round(self.state)
        maimed = tables.maimed(self.state) & ~crowd.dead
        self.tally.counts.update(crowd.fates() + crowd.count(CRIPPLED, crowd.rows(maimed)))
        return self.tally

    def _standing_in(self, fights: Numbers) -> Numbers:
        chosen = np.zeros(self.crowd.size, bool)
        chosen[fights] = True
        return np.flatnonzero(self.crowd.rows(self.crowd.stands) & chosen)

    def _round(self, slots: Numbers) -> None:
        crowd, tables = self.crowd, self.tables
        self.tally.turns += len(slots)
        fighters, fights = crowd.split(slots)
        targets = crowd.aim(fighters, fights, crowd.foes(fighters, fights)) * crowd.size + fights
        declared = tables.declare(self.state.take(slots), self._band(self._closed(slots), targets))
        self.guard[slots] = tables.guard(declared)

        totals = crowd.cup.below(self.house.first_shot_die, len(slots))
        totals += tables.speed(declared) + 1
        for total, tied in _highest_first(totals):
            if len(up := tied.compress(crowd.stands.take(slots.take(tied)))):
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
        return self.tables.band(self._apart(closed, targets)) * self.crowd.stands.take(targets)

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
        deeds = tables.act(ready, self._band(closed, targets))
        self.state[slots] = tables.after(deeds)
        if anyone_moves:
            self.closed[slots], self.nobody_has_moved = closed, False
        misses = tables.misses(
            tables.aim(deeds), self.guard.take(targets), self.cover.take(targets)
        )
        hits = (self.crowd.cup.below(ATTACK_DIE, len(slots)) >= misses).nonzero()[0]
        self._land(targets.take(hits), tables.damage(deeds.take(hits)))

    def _retarget(self, group: Group, closed: Floats, ready: Numbers) -> Numbers:
        """One who closes in looks for another only if he has reached the one who fell."""
        crowd, targets, reach = self.crowd, group.targets.copy(), self.tables.reach(ready)
        on_the_way = self.tables.closes(ready) & (self._apart(closed, targets) > reach)
        lost = np.flatnonzero(~crowd.stands.take(targets) & ~on_the_way)
        fighters, fights = crowd.split(group.slots[lost])
        everyone = np.arange(crowd.nobody)[:, None] * crowd.size + fights
        yards = self._apart(np.broadcast_to(closed, len(reach))[lost], everyone)
        in_reach = as_sets(np.broadcast_to(yards <= reach[lost], everyone.shape))
        others = crowd.by_tactics(crowd.foes(fighters, fights) & in_reach)
        targets[lost] = others * crowd.size + fights
        return targets

    def _land(self, victims: Numbers, dice: Numbers) -> None:
        crowd, tables = self.crowd, self.tables
        damage = tables.damage_dice.roll(dice, len(dice), crowd.cup)
        if self.house.wounds:
            limbs = tables.limb.take(crowd.cup.below(self.house.location_die, len(victims)))
            deep = damage >= tables.least_crippling(self.hp.take(victims))
            crippling = (deep & (limbs != NO_LIMB)).nonzero()[0]
            self._cripple(victims.take(crippling), limbs.take(crippling))
        np.subtract.at(self.hp, victims, damage)
        fallen = once_each(victims.compress(self.hp.take(victims) <= 0))
        crowd.dead[fallen] = self.falls_dead
        crowd.put_out(fallen)

    def _cripple(self, victims: Numbers, limbs: Numbers) -> None:
        """Two crippling hits together take all his hp, so it does no harm that one is lost."""
        after = self.tables.cripple(self.state.take(victims), limbs)
        self.state[victims], self.helpless[victims] = after, ~self.tables.armed(after)

    def _give_up_the_helpless(self) -> None:
        crowd = self.crowd
        slots = np.flatnonzero(self.helpless & crowd.stands)
        crowd.put_out(slots[crowd.is_undecided(crowd.split(slots)[1])])


def _highest_first(totals: Numbers) -> Iterator[tuple[int, Numbers]]:
    """Each total, with the places of those who have it."""
    top = int(totals.max())
    lags = top - totals
    # NumPy sorts a narrow type in linear time.
    order = np.argsort(lags.astype(np.min_scalar_type(lags.max())), kind="stable")
    for lag, tied in enumerate(np.split(order, np.bincount(lags).cumsum()[:-1])):
        yield top - lag, tied
