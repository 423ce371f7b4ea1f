"""What hits do in a batch of gunfights."""

from collections.abc import Sequence

import numpy as np

from sixgun.odds.arizona.tables import NO_LIMB, ArizonaTables
from sixgun.odds.batch import Batch, in_turn
from sixgun.odds.lookup import Flags, Numbers, unique
from sixgun.odds.tally import CRIPPLED, Tally
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.common.fighter import Status


class Casualties:
    """Keeps each one's hp, and cripples him in `state`, which it shares with the rounds."""

    def __init__(
        self, tables: ArizonaTables, batch: Batch, cast: Sequence[ArizonaFighter], state: Numbers
    ) -> None:
        self.tables, self.batch, self.state = tables, batch, state
        self.hp: Numbers = batch.slots(np.array([each.hp for each in cast], np.int32))
        self.dead: Flags = batch.slots([each.status == Status.DEAD for each in cast])
        self.helpless: Flags = batch.slots([not each.usable() for each in cast])
        self._anyone_subdues = any(weapon.subdues for each in cast for weapon in each.weapons)

    def land(
        self, shooters: Numbers, victims: Numbers, weapons: Numbers, damage: Numbers | None = None
    ) -> None:
        """Hits that land together, each judged against the hp before them all."""
        batch, tables = self.batch, self.tables
        if damage is None:
            damage = tables.damage_dice.roll(tables.dice(weapons), shooters, batch.dice)
        if tables.house.wounds:
            limbs = tables.limb.take(batch.dice.below(len(tables.limb), shooters, "hit location"))
            deep = damage >= tables.least_crippling(self.hp.take(victims))
            crippling = (deep & (limbs != NO_LIMB)).nonzero()[0]
            crippling = crippling[~tables.subdues(weapons[crippling])]
            self._cripple(victims.take(crippling), limbs.take(crippling))
        # A punch and a bullet leave him dead or down, as the one or the other comes last.
        for hits in in_turn(victims) if self._anyone_subdues else [slice(None)]:
            self._lose_hp(victims[hits], weapons[hits], damage[hits])

    def _cripple(self, victims: Numbers, limbs: Numbers) -> None:
        """Two crippling hits together take all his hp, so it does no harm that one is lost."""
        after = self.tables.cripple(self.state.take(victims), limbs)
        self.state[victims], self.helpless[victims] = after, self.tables.longest(after) < 0

    def _lose_hp(self, victims: Numbers, weapons: Numbers, damage: Numbers) -> None:
        np.subtract.at(self.hp, victims, damage.astype(self.hp.dtype))
        felling = (self.hp.take(victims) <= 0).nonzero()[0]
        fallen = victims.take(felling)
        self.hp[fallen] = 0
        self.dead[fallen] |= self.tables.kills(weapons.take(felling))
        self.batch.put_out(unique(fallen))

    def give_up_the_helpless(self) -> None:
        batch, slots = self.batch, np.flatnonzero(self.helpless & self.batch.stands)
        if len(slots := slots[(batch.aside[slots] == 0) & ~batch.fleeing[slots]]):
            fights = batch.split(slots)[1]
            undecided = batch.undecided()[fights], batch.undecided(in_sight=True)[fights]
            yields = np.where(batch.hidden[slots], *undecided) & ~batch.stalled[fights]
            batch.put_out(slots[yields])

    def finish(self) -> Tally:
        self.batch.count(CRIPPLED, self.tables.maimed(self.state) & ~self.dead)
        return self.batch.finish(self.dead)
