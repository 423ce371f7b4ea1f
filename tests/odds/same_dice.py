"""The simulators and the rules, given the same dice, must play the very same fights.

Each roll is a share of 32 bits, found from the fight, the moment, the roller and the purpose.
The simulator takes the share as it is. The rules get the faces that lie that far up the order
of all that their dice could show.
"""

from collections import Counter
from functools import cache
from itertools import groupby, product
from zlib import crc32

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.dice import BITS, BatchDice
from sixgun.odds.estimator import GAMES
from sixgun.odds.tally import SHOT, fates
from sixgun.rules.common.duel import DuelWon, duelists
from sixgun.rules.common.events import Shot
from sixgun.rules.common.fight import DUEL, STANDOFF


class Shares:
    def __init__(self, fighters, fights):
        self.size, self.drawn = (fighters + 1) * fights, {}

    def of(self, moment, purpose):
        """One for each slot."""
        key = f"{moment} {purpose}"
        if key not in self.drawn:
            source = np.random.default_rng(crc32(key.encode()))
            self.drawn[key] = source.integers(2**BITS, size=self.size, dtype=np.uint32)
        return self.drawn[key]


class SimulatorsDice(BatchDice):
    def __init__(self, shares, duels):
        self.shares, self.duels, self.batch = shares, duels, None

    def bits(self, rollers, purpose):
        return self.shares.of(self.batch.moment, purpose)[rollers]

    def choose(self, chances, rollers, purpose):
        """A duel ends as it was played. test_exact.py holds its chances to the rules."""
        chosen = np.array([way * len(chances) // 3 + total for way, total in self.duels])
        assert chances[chosen].all()
        return chosen


class RulesDice:
    def __init__(self, shares, fight, slots):
        self.shares, self.fight, self.slots, self.moment = shares, fight, slots, fight.moment

    def _nth(self, roller, purpose, among):
        return int(self.shares.of(self.moment, purpose)[self.slots[roller]]) * among >> BITS

    def pick(self, chooser, purpose, among):
        return self._nth(chooser, purpose, among)

    def roll(self, rolls):
        handfuls = groupby(rolls, lambda roll: (roll.roller, roll.purpose))
        return [face for _, handful in handfuls for face in self._faces(list(handful))]

    def _faces(self, rolls):
        who, purpose, ordinal = rolls[0].roller, rolls[0].purpose, rolls[0].ordinal
        if self.moment == DUEL and purpose in ("DEX save", "duel pool"):
            return [self._nth(who, f"{purpose} {r.ordinal}", r.sides) + 1 for r in rolls]
        dice, total = tuple(roll.sides for roll in rolls), sum
        if purpose == "damage":
            known = [each.damage for each in self.fight[who].weapons]
            known += getattr(self.fight.house, "attacks", {}).values()
            total = next(each for each in known if each.dice == dice).total
        ways = _in_order(dice, total)
        purpose = ordinal if purpose == "WIL save" else purpose.removeprefix("morale, ")
        return ways[self._nth(who, purpose, len(ways))]


@cache
def _in_order(dice, total):
    return sorted(product(*(range(1, sides + 1) for sides in dice)), key=total)


def assert_same_fights(scene, rounds=None, fights=12):
    start, game = scene.start, GAMES[scene.rules.name]
    game.known.check(start)
    last_round = 100 if rounds is None else min(100, start.round + rounds)
    shares, counts, duels, ends = Shares(len(start.fighters), fights), Counter(), [], []
    for nth in range(fights):
        fight = scene.fight()
        slots = {who: number * fights + nth for number, who in enumerate(start.fighters)}
        while scene.rules.goes_on(fight, last_round):
            stage, dice = fight.stage, RulesDice(shares, fight, slots)
            events = [event for beat in scene.rules.resolve(fight, {}, dice) for event in beat]
            if stage == STANDOFF:
                counts.update({(SHOT, e.target.name) for e in events if isinstance(e, Shot)})
            elif stage == DUEL:
                duels.append(_ending(start, [e for e in events if isinstance(e, DuelWon)]))
        counts.update(fates(fight))
        ends.append([(fight.stands(who), each.hp) for who, each in fight.fighters.items()])

    dice = SimulatorsDice(shares, duels)
    dice.batch = batch = Batch(start, fights, dice)
    simulator = game.rounds(game.tables(start), batch, start)
    tally = simulator.play(last_round)
    hp = batch.rows(simulator.hp(np.arange(len(batch.stands))))
    for nth, end in enumerate(ends):
        simulated = zip(batch.rows(batch.stands)[:, nth].tolist(), hp[:, nth].tolist(), strict=True)
        assert list(simulated) == end, f"fight {nth}"
    assert +tally.counts == counts


def _ending(fight, wins):
    """The first alone, the second alone, or level; and the sum."""
    if len(wins) == 1:
        return duelists(fight).index(wins[0].shooter.id), wins[0].damage
    return 2, wins[0].damage if wins else 0
