"""Every state that one fighter may be in, and the exact chance of each."""

from collections.abc import Callable

import numpy as np

from sixgun.odds.lookup import MOST_STATES, TOO_MANY, Floats, Numbers
from sixgun.odds.odd.tables import STATUSES, HitTables
from sixgun.odds.support import Unsupported
from sixgun.rules.common.fighter import Status
from sixgun.rules.odd.fighter import OddFighter

STANDING, YIELDED = STATUSES.index(Status.STANDING), STATUSES.index(Status.YIELDED)
UNHEARD_OF = 1e-17  # even ten thousand such totals in a hundred rounds come to less than 1e-10
MOST_AT_ONCE = 1_000_000
MOST_IN_ALL = 10_000_000


class Distribution:
    """A row for each case: the way that the opening went, his body, and his morale check."""

    def __init__(self, harms: HitTables, fighter: OddFighter, ways: int) -> None:
        self.harms, self.ways, self.work = harms, ways, 0
        self.way = np.arange(ways)
        self.body = np.full(ways, harms.number(fighter))
        self.tested = np.zeros(ways, bool)
        self.chance = np.ones(ways)
        self.yields = np.zeros(ways)  # for each way, since he was last settled

    def attacked(self, damage_chances: Floats) -> None:
        damage, cases = np.flatnonzero(damage_chances > UNHEARD_OF), len(self.body)
        self.work += cases * len(damage)
        if cases * len(damage) > MOST_AT_ONCE or self.work > MOST_IN_ALL:
            raise Unsupported(TOO_MANY)
        self._keep(np.arange(cases).repeat(len(damage)))
        damage = np.tile(damage, cases)
        self.chance *= damage_chances[damage]
        self.harmed(self.harms.hit(self.body, damage))

    def harmed(self, harm: Numbers) -> None:
        """Each case takes its harm, and splits on the STR save. Cases that end alike are merged."""
        holds = self.harms.holds(harm)
        bodies = self.harms.after(np.stack([harm, harm + 1]))
        chances = (self.chance * np.stack([holds, 1 - holds])).ravel()
        keys = ((self.way * 2 + self.tested) * MOST_STATES + bodies).ravel()
        keys, places = np.unique(keys[chances > 0], return_inverse=True)
        self.chance = np.bincount(places, chances[chances > 0]).astype(float)
        keys, self.body = np.divmod(keys, MOST_STATES)
        self.way, self.tested = keys // 2, keys % 2 == 1

    def shaken(self, is_due: Callable[[int], bool], holds: float) -> None:
        """One who stands alone has one check of morale at most."""
        hp, places = np.unique(self.harms.hp(self.body), return_inverse=True)
        due = np.array([is_due(each) for each in hp.tolist()], bool)[places] & ~self.tested
        self.yields += np.bincount(self.way[due], self.chance[due] * (1 - holds), self.ways)
        self.chance[due] *= holds
        self.tested |= due

    def settle(self) -> Floats:
        """The chance of each status, for each way. Only the standing cases are kept."""
        status = self.harms.status(self.body)
        chances = np.zeros((self.ways, len(STATUSES)))
        np.add.at(chances, (self.way, status), self.chance)
        chances[:, YIELDED], self.yields = self.yields, np.zeros(self.ways)
        self._keep(np.flatnonzero(status == STANDING))
        return chances

    def _keep(self, cases: Numbers) -> None:
        self.way, self.body = self.way[cases], self.body[cases]
        self.tested, self.chance = self.tested[cases], self.chance[cases]
