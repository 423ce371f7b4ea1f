"""The same odds as a referee could program them without Sixgun, written to be quick.

They share no code with Sixgun, so the tests use them as judges too.
"""

from operator import itemgetter
from random import random

import dyce
import icepool
import numpy as np

# Just enough rounds for an answer to 1e-9. Sixgun goes on to 1e-13.
LEFT_OUT = 1e-9


def passing_draws(dex):
    return [max(0, dex - face) for face in range(1, 20) if face == 1 or face <= dex]


def dice_earned(dex):
    return [max((d for d in (4, 6, 8, 10, 12) if d <= n), default=0) for n in passing_draws(dex)]


def gain_weights(dex):
    """What one passed save adds to the sum, in the smallest whole weights."""
    weights = np.zeros(13, int)
    for die in dice_earned(dex):
        weights[min(die, 1) : die + 1] += 120 // max(die, 1)
    weights //= np.gcd.reduce(weights)
    return {total: weight for total, weight in enumerate(weights.tolist()) if weight}


def icepool_pools(dex, rounds):
    gain, pool = icepool.Die(gain_weights(dex)), icepool.Die([0])
    for _ in range(rounds + 1):
        yield pool.items(), pool.denominator()
        pool += gain


def dyce_pools(dex, rounds):
    gain, pool = dyce.H(gain_weights(dex)), dyce.H({0: 1})
    for _ in range(rounds + 1):
        yield pool.items(), pool.total
        pool += gain


def duels(scores, pools):
    """For each pair: the chance of winning with each sum, and of ending level with each.

    The library sums each DEX's pool once for each number of rounds, and NumPy compares them.
    """
    passes = {dex: len(passing_draws(dex)) / 20 for dex in scores}

    def rounds(one, other):
        return int(np.log(LEFT_OUT) / np.log(passes[one] * passes[other])) + 1

    best, sums = max(scores), {}
    for dex in scores:
        reached = np.zeros((rounds(dex, best) + 1, 12 * rounds(dex, best) + 1))
        for n, (counts, whole) in enumerate(pools(dex, rounds(dex, best))):
            totals, ways = zip(*counts, strict=True)
            reached[n, totals] = [each / whole for each in ways]
            reached[n] *= passes[dex] ** n
        sums[dex] = reached, reached.cumsum(1) - reached

    found = {}
    for one in scores:
        for other in scores:
            n = rounds(one, other)
            mine = sums[one][0][: n + 1, : 12 * n + 1]
            fails, other_fails = 1 - passes[one], 1 - passes[other]
            found[one, other] = [
                fails * np.einsum("rs,rs->s", mine[:-1], other_fails * his[:-1] + his[1:])
                + other_fails * np.einsum("rs,rs->s", mine[1:], his[:-1])
                for his in (each[: n + 1, : 12 * n + 1] for each in reversed(sums[other]))
            ]
    return found


class Standoff(icepool.MultisetEvaluator):
    """Goes down the DRAWs, keeping a bit for each who has been shot."""

    def __init__(self, targets):
        self.targets = targets

    def initial_state(self, order, outcomes, *sizes):
        if order > 0:
            raise icepool.UnsupportedOrder
        return 0

    def next_state(self, shot, order, draw, *counts):
        after = shot
        if draw >= 0:
            for nth, count in enumerate(counts):
                if count and not shot >> nth & 1:
                    after |= 1 << self.targets[nth]
        return after


def standoff(scores, targets):
    draws = [passing_draws(dex) for dex in scores]
    pools = [icepool.Die([*each, *[-1] * (20 - len(each))]).pool(1) for each in draws]
    shot = Standoff(targets).evaluate(*pools)
    return [
        sum(ways for bits, ways in shot.items() if bits >> nth & 1) / shot.denominator()
        for nth in range(len(scores))
    ]


def odd_fights(sides, fights):
    """How often the first side wins. A fighter is (hp, STR, Armour, damage die)."""
    wins = 0
    for _ in range(fights):
        first = ours = [list(fighter) for fighter in sides[0]]
        theirs = [list(fighter) for fighter in sides[1]]
        while ours:
            for shooter in ours:
                target = theirs[int(random() * len(theirs))]
                damage = int(random() * shooter[3]) + 1 - target[2]
                if damage > target[0]:
                    target[1] = strength = target[1] - damage + target[0]
                    target[0] = 0
                    if strength <= 0 or random() * 20 >= strength:
                        target[1] = None  # so that `remove` takes no one else who is alike
                        theirs.remove(target)
                        if not theirs:
                            break
                elif damage > 0:
                    target[0] -= damage
            ours, theirs = theirs, ours
        wins += bool(first)
    return wins / fights


class Gunman:
    """One right-handed weapon, with all that does not change in a fight added up beforehand."""

    def __init__(self, side, hp, ac, speed, bonus, die, holds, reloads):
        self.side, self.hp, self.ac, self.speed, self.bonus = side, hp, ac, speed, bonus
        self.die, self.holds, self.reloads, self.shots = die, holds, reloads, holds
        self.left = self.right = True
        self.drawn = False


def arizona_fights(sheets, fights):
    """How often the first side wins, with ordinary stances and everyone in range."""
    by_total, wins = itemgetter(0), 0
    for _ in range(fights):
        everyone = [Gunman(*sheet) for sheet in sheets]
        sides = [[man for man in everyone if man.side == side] for side in (0, 1)]
        while sides[0] and sides[1]:
            order = [
                (
                    int(random() * 6) + man.speed - (0 if man.drawn else 2),
                    man,
                    man.right,
                    foes[int(random() * len(foes))] if man.shots else None,
                )
                for side, foes in (sides, sides[::-1])
                for man in side
            ]
            order.sort(key=by_total, reverse=True)
            hits, group = [], None
            for total, man, right_hand, target in order:
                if total != group:
                    group = total
                    if hits:
                        land(hits)
                        hits = []
                if man.hp <= 0 or not (man.right if right_hand else man.left):
                    continue
                man.drawn = True
                if target is None:
                    man.shots = min(man.holds, man.reloads)
                elif target.hp > 0:
                    man.shots -= 1
                    if random() * 20 + man.bonus - (0 if right_hand else 2) >= 18 - target.ac:
                        hits.append((target, int(random() * man.die) + 1, target.hp))
            land(hits)
            sides = [[man for man in side if man.hp > 0] for side in sides]
            if sides[0] and sides[1]:
                sides = [[man for man in side if man.left or man.right] for side in sides]
        wins += bool(sides[0])
    return wins / fights


def land(hits):
    """A crippled leg changes nothing for one who stands still, so only arms are kept."""
    for man, damage, hp_before in hits:
        man.hp -= damage
        if 2 * damage >= hp_before and 4 <= (location := random() * 20) < 8:
            if location >= 6:
                man.drawn = man.drawn and not man.right
                man.right = False
            else:
                man.drawn = man.drawn and man.right
                man.left = False
