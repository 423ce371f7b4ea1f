"""The exact end of a scene in which only two can be hurt: a duel, or one against one.

Every attack hits, and a wound does not spoil anyone's aim. So once the opening has gone a given
way, what becomes of each is independent of the other, until the first of them falls.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from sixgun.core.dice import TableDice
from sixgun.odds import known
from sixgun.odds.dice import damage_chances
from sixgun.odds.duel import NEGLIGIBLE, DuelSums, is_on
from sixgun.odds.lookup import Floats
from sixgun.odds.morale import chance_of_holding
from sixgun.odds.odd.distribution import STANDING, Distribution
from sixgun.odds.odd.tables import STATUSES, HitTables
from sixgun.odds.support import Unsupported
from sixgun.odds.tally import Fate, fates
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.common.morale import can_break
from sixgun.rules.common.saves import SAVE_DIE
from sixgun.rules.common.tactics import is_sensible, likely_targets
from sixgun.rules.odd.attack import after_attacking, damage_dice
from sixgun.rules.odd.fight import morale_triggers, nerve, turns
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.openings import play_standoff


def pair_of(fight: OddFight, last_round: int) -> Sequence[str]:
    """The only two who can come to harm. It is `Unsupported` if there may be more."""
    duel = fight.stage == DUEL and is_on(fight)
    if duel and not (fight.fight_on and fight.round < last_round):
        known.ODD_DUEL.check(fight)
        return duelists(fight)
    known.ODD_PAIR.check(fight)
    standing = fight.standing()
    if len(standing) != 2 or not all(each.weapon for each in standing):
        raise Unsupported("it is not one armed fighter against another")
    for each in standing:
        has_a_say = is_sensible(fight, each) and (each.backup or each.weapons[0].thrown)
        if each.hidden or has_a_say:
            raise Unsupported("what he does changes as the fight goes on")
    return duelists(fight) if duel else [each.id for each in standing]


def pair_fates(fight: OddFight, sums: DuelSums | None, last_round: int) -> dict[Fate, float]:
    """`sums` are those of the duel, if the scene opens with one."""
    pair, tables = pair_of(fight, last_round), HitTables(fight)
    if fight.stage == STANDOFF:
        shootouts = _after_a_standoff(fight, pair, tables)
    elif sums and is_on(fight):
        shootouts = _after_a_duel(fight, sums, tables)
    else:
        shootouts = _with_no_opening(fight, pair, tables)
    endings = sum(each.finish(last_round) for each in shootouts)
    chances: dict[Fate, float] = defaultdict(float)
    for statuses, chance in np.ndenumerate(endings):
        ended = fight.copy()
        for who, status in zip(pair, statuses, strict=True):
            ended.put(fight[who].but(status=STATUSES[status]))
        for fate in fates(ended):
            chances[fate] += float(chance)
    return chances


class Shootout:
    """Two fighters, after ways for the opening to go that differ only in the damage done."""

    def __init__(
        self, fight: OddFight, pair: Sequence[str], tables: HitTables, ways: Floats
    ) -> None:
        self.fight, self.tables, self.ways = fight.copy(), tables, ways
        self.bodies = {who: Distribution(tables, fight[who], len(ways)) for who in pair}
        self.other = dict(zip(pair, reversed(pair), strict=True))
        self.endings = np.zeros((len(STATUSES), len(STATUSES)))

    def attack(self, shooter: OddFighter) -> None:
        dice = damage_dice(shooter, shooter.weapons[0], self.fight.house)
        self.bodies[self.other[shooter.id]].attacked(damage_chances(dice, 0, self.tables.most))
        self.fight.put(after_attacking(shooter))

    def close_resolution(self) -> None:
        self.fight.stage = ORDINARY
        for who in self.bodies:
            self.fight.put(self.fight[who].after_the_round())

    def finish(self, last_round: int) -> Floats:
        """The chance of each pair of statuses at the end."""
        fight = self.fight
        while (both_stand := self._settle()) > NEGLIGIBLE and fight.goes_on(last_round):
            fight.round += 1
            for who in (who for turn in turns(fight) for who in turn if who in self.other):
                if likely_targets(fight, fight[who]):
                    self.attack(fight[who])
                    self._settle()
            for side in fight.sides().values() if fight.house.morale else ():
                self._check_morale([each for each in side if not each.hidden])
                self._settle()
            self.close_resolution()
        self.endings[STANDING, STANDING] = both_stand
        return self.endings

    def _settle(self) -> float:
        """End the fight wherever one has fallen, and give the chance that it goes on."""
        first, second = (each.settle() for each in self.bodies.values())
        statuses = np.einsum("w,ws,wt->st", self.ways, first, second)
        self.endings += statuses
        return float(statuses[STANDING, STANDING])

    def _check_morale(self, members: Sequence[OddFighter]) -> None:
        leader = next((member for member in members if can_break(member)), None)
        if not leader or self.fight.decided_in_sight or any(each.player for each in members):
            return

        def is_due(hp: int) -> bool:
            side = [each.but(hp=hp) if each is leader else each for each in members]
            return any((leader.side, t) not in self.fight.tested for t in morale_triggers(side))

        self.bodies[leader.id].shaken(is_due, chance_of_holding(leader, nerve))


def _with_no_opening(fight: OddFight, pair: Sequence[str], tables: HitTables) -> Iterator[Shootout]:
    shootout = Shootout(fight, pair, tables, np.ones(1))
    if fight.stage == DUEL:  # it is off, since one of the duellists has fallen
        shootout.close_resolution()
    yield shootout


def _after_a_standoff(
    fight: OddFight, pair: Sequence[str], tables: HitTables
) -> Iterator[Shootout]:
    """Who fires, and whose side goes first, hang on the two DEX saves alone."""
    ways: dict[tuple[tuple[str, ...], tuple[str, ...]], float] = defaultdict(float)
    for faces in product(range(1, SAVE_DIE + 1), repeat=2):
        played = fight.copy()
        saves = {who: [face] for who, face in zip(pair, faces, strict=True)}
        list(play_standoff(played, {}, TableDice("", queued=saves)))
        fired = tuple(who for who in pair if played[who].shots > fight[who].shots)
        ways[fired, played.favoured] += 1 / SAVE_DIE**2
    for (fired, favoured), chance in ways.items():
        shootout = Shootout(fight, pair, tables, np.array([chance]))
        shootout.fight.favoured = favoured
        for who in fired:
            shootout.attack(fight[who])
        shootout.close_resolution()
        yield shootout


def _after_a_duel(fight: OddFight, sums: DuelSums, tables: HitTables) -> Iterator[Shootout]:
    pair = duelists(fight)
    for winner, hurt in ((sums.first, pair[1:]), (sums.second, pair[:1]), (sums.level, pair)):
        ways = np.bincount(np.minimum(np.arange(len(winner)), tables.lethal), winner)
        totals = np.flatnonzero(ways > NEGLIGIBLE)
        shootout = Shootout(fight, pair, tables, ways[totals].astype(float))
        for who in hurt:
            victim = np.full(len(totals), list(fight.fighters).index(who))
            shootout.bodies[who].harmed(tables.duel_hit(victim, totals))
        shootout.close_resolution()
        yield shootout
