"""What those whose turn it is do, in many fights of `odd`: whom they attack, and from where."""

from typing import NamedTuple, Self

import numpy as np

from sixgun.odds.batch import Batch, Sets
from sixgun.odds.ground import BareGround, Map
from sixgun.odds.lookup import Flags, Numbers
from sixgun.odds.odd.tables import OddTables
from sixgun.odds.sense import Senses
from sixgun.odds.tactics import Tactics
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import FLEE, Choice
from sixgun.rules.common.sense import Deed


class Acting(NamedTuple):
    """Those whose turn it is: a fighter for each fight, or a single one for them all."""

    fighters: Numbers
    fights: Numbers
    foes: Sets

    def only(self, chosen: Flags) -> Self:
        fighters = np.broadcast_to(self.fighters, len(chosen))
        return type(self)(fighters[chosen], self.fights[chosen], self.foes[:, chosen])

    def slots(self, batch: Batch) -> Numbers:
        return self.fighters * batch.size + self.fights


class Turns:
    """Moves them, and leaves in `in_hand` the slot of any weapon but the first that they use."""

    def __init__(self, tables: OddTables, batch: Batch) -> None:
        self.tables, self.batch, cast = tables, batch, batch.cast
        self.armed = np.array([bool(each.weapon) for each in cast])
        self.in_hand = np.zeros(len(batch.stands), np.int8)
        self.map = Map(batch) if batch.fight.places else None
        ground = self.map or BareGround(batch, 0, [0] * len(cast))
        reach = np.array([each.reach for each in cast], float)
        self.tactics = tactics = Tactics(batch, ground, lambda slots: reach[batch.split(slots)[0]])
        self.senses = Senses(batch, tables.sense, tactics, ground) if tactics.any_sensible else None

    def take(self, acting: Acting, hp: Numbers | None) -> tuple[Acting, Numbers]:
        """Those who attack, and their victims. `hp` is theirs, if anyone has standing orders."""
        batch = self.batch
        planned = batch.moment == batch.fight.moment and len(acting.fights)
        if planned and (plan := batch.cast[acting.fighters[0]].plan):  # all have the same order
            targets = self._follow_plan(acting, plan)
        else:
            if hp is not None:
                acting = acting.only(~self._follow_orders(acting, hp))
            targets = self._with_sense(acting, self.senses) if self.senses else self._aim(acting)
        if targets.max(initial=0) == batch.nobody:
            acting, targets = acting.only(targets != batch.nobody), targets[targets != batch.nobody]
        victims = targets * batch.size + acting.fights
        if self.map:  # he goes to one whom he cannot see, or means to strike
            slots = acting.slots(batch)
            steps = self.tables.melee[acting.fighters, self.in_hand[slots]]
            steps |= ~self.map.sees(slots, victims)
            self.map.join(slots[steps], victims[steps])
        return acting, victims

    def _aim(self, acting: Acting) -> Numbers:
        batch, targets = self.batch, self.tactics.aim(*acting)
        if not self.armed.all():
            targets = np.where(self.armed[acting.fighters], targets, batch.nobody)
        if batch.may_stall:
            batch.stir(acting.fights[targets != batch.nobody])
        return targets

    def _with_sense(self, acting: Acting, senses: Senses) -> Numbers:
        batch, targets = self.batch, self._aim(acting)
        fighters = np.broadcast_to(acting.fighters, len(targets))
        thinks = self.tactics.sensible[fighters]
        slots = acting.slots(batch)[thinks]
        deeds, victims, weapons, places = senses.intents(slots, fighters[thinks])
        attacks = (deeds != Deed.WAIT) & (deeds != Deed.FLEE)
        targets[thinks] = np.where(attacks, batch.split(victims)[0], batch.nobody)
        self.in_hand[slots[attacks]] = senses.tables.slot(weapons[attacks])
        if self.map:
            self.map.goals[slots] = places
            self.map.go_at_once(slots[deeds == Deed.GO])
            self.map.join(slots[deeds == Deed.CLOSE_IN], victims[deeds == Deed.CLOSE_IN])
        self._flee(slots[deeds == Deed.FLEE])
        return targets

    def _follow_plan(self, acting: Acting, plan: Choice) -> Numbers:
        """A chosen target who has fallen costs no attack, but nobody is moved unasked."""
        batch, slots = self.batch, acting.slots(self.batch)
        action = action_of(batch.fight, plan)
        batch.stir(acting.fights)
        if plan.action == FLEE:
            self._flee(slots)
        elif action.gives_up:
            batch.put_out(slots)
        elif self.map and batch.cast[acting.fighters[0]].fleeing:
            batch.fleeing[slots] = self.map.heading[slots] = False
        if self.map and plan.place:
            self.map.head_for(slots, plan.place)
            self.map.go_at_once(slots)
        if self.map:
            others = self.tactics.aim_within(slots, self.tactics.reach(slots), "target")
        else:
            others = self.tactics.aim(*acting)
        chosen = batch.numbers.get(plan.target or "", batch.nobody)
        targets = np.where(batch.stands[chosen * batch.size + acting.fights], chosen, others)
        attacks = (targets != batch.nobody) & action.attacks
        if self.map:
            attacks &= self.map.sees(slots, targets * batch.size + acting.fights)
        self.in_hand[slots[attacks]] = plan.weapon or 0
        return np.where(attacks, targets, batch.nobody)

    def _follow_orders(self, acting: Acting, hp: Numbers) -> Flags:
        """Gives those who flee, or go where they were heading."""
        batch, slots = self.batch, acting.slots(self.batch)
        busy: Flags = (hp <= batch.flees_at[acting.fighters]) | batch.fleeing[slots]
        self._flee(slots[busy])
        if self.map:
            goes = self.map.heading[slots] & ~busy
            self.map.go_at_once(slots[goes])
            busy |= goes
        batch.stir(acting.fights[busy])
        return busy

    def _flee(self, slots: Numbers) -> None:
        """It takes him two turns to reach an exit."""
        if not (self.map and self.map.exits.any()):
            self.batch.put_out(slots)
            return
        yards = self.map.yards_to_exit(slots)
        self.map.flee(slots, np.where(self.batch.fleeing[slots], yards, yards / 2))
        self.map.settle(slots)
        self.map.get_away(slots)
