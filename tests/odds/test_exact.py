"""Exact figures, held to known answers, to brute force and to two dice libraries."""

from collections import Counter
from contextlib import suppress
from itertools import product
from math import prod
from random import Random

import pytest

import sixgun
from benchmarks import odds_models as models
from sixgun.core.notation import Damage
from sixgun.odds.dice import damage_chances
from sixgun.odds.duel import duel_table
from sixgun.odds.lookup import every_outcome
from sixgun.rules.common.fighter import Status
from tests.odds.scenes import brute_force, changed, disagreements, figures, name_of, odd, played


def exactly(expected):
    return pytest.approx(expected, abs=1e-9)


def duel(one, other, **keys):
    return sixgun.chances(odd({"dex": one}, {"dex": other}, opening="duel", **keys)).duel


def standoff(scores, targets):
    fighters = [
        {"dex": dex} | ({"hold_fire": True} if target is None else {"target": name_of(target)})
        for dex, target in zip(scores, targets, strict=True)
    ]
    chances = sixgun.chances(odd(*fighters, opening="standoff"), rounds=0, trials=1)
    assert {each["shot"].margin for each in chances.fighters.values()} == {0}
    return [each["shot"].p for each in chances.fighters.values()]


def test_a_duel_of_dex_14_against_12():
    found = duel(14, 12)
    chances = [found.wins["A"], found.wins["B"], found.both, found.fumble]
    expected = [0.432518807159, 0.274438452104, 0.022209407403, 0.270833333333]
    assert [chance.p for chance in chances] == pytest.approx(expected, abs=1e-12)
    assert {chance.margin for chance in chances} == {0}


class Undecided(Exception):
    """The duel has gone on for longer than is worth following."""


class FewSaves:
    """The dice of `every_outcome`, with all the faces that fail a save taken as one."""

    def __init__(self, dice, fight):
        self.dice, self.fight = dice, fight

    def roll(self, rolls):
        return [self._save(r) if r.purpose == "DEX save" else self.dice.roll([r])[0] for r in rolls]

    def _save(self, roll):
        if roll.ordinal > 3:
            raise Undecided
        dex = self.fight[roll.roller].dex
        face = self.dice.pick(roll.roller, roll.purpose, dex + 1) + 1
        self.dice.chance *= (dex + 1) / 20 * (20 - dex if face > dex else 1)
        return face


def test_a_duel_agrees_with_the_rules_for_every_fall_of_the_dice():
    scene = odd(
        {"dex": 3, "hp": 9}, {"dex": 2, "hp": 9}, opening="duel", house={"duel_dice": [1, 2]}
    )

    def hurt(dice):
        fight = scene.fight()
        with suppress(Undecided):
            list(scene.rules.resolve(fight, {}, FewSaves(dice, fight)))
        return 9 - fight["B"].hp, 9 - fight["A"].hp

    played_out = Counter()
    for sums, p in every_outcome(hurt):
        played_out[sums] += p
    found = sixgun.chances(scene).duel
    expected = {(n, 0): p for n, p in found.damage["A"].items()} | {(0, 0): found.fumble.p}
    expected |= {(0, n): p for n, p in found.damage["B"].items()}
    both = sum(p for sums, p in played_out.items() if all(sums))
    assert [both, *(played_out[sums] for sums in expected)] == pytest.approx(
        [found.both.p, *expected.values()], abs=1e-5
    )


def test_a_duel_is_comically_awkward_or_very_deadly():
    assert round(duel(10, 10).fumble.p, 2) == 0.47
    assert round(duel(18, 18).mean_damage("A")) == 24


@pytest.mark.parametrize("pools", [models.icepool_pools, models.dyce_pools])
def test_duel_damage_agrees_with_a_dice_library(pools):
    for (one, other), (wins, level) in models.duels([1, 5, 9, 14], pools).items():
        found = duel(one, other)
        assert [found.damage["A"].get(n, 0) for n in range(len(wins))] == exactly(list(wins))
        assert (found.fumble.p, found.both.p) == exactly((level[0], level[1:].sum()))


@pytest.mark.parametrize("dice", [[4, 6, 8, 10, 12], [1, 19], [1000]])
def test_the_longest_duel_loses_no_chance(dice):
    found = duel(20, 20, house={"duel_dice": dice})
    assert 2 * found.wins["A"].p + found.both.p + found.fumble.p == exactly(1)
    assert sum(found.damage["B"].values()) == exactly(found.wins["A"].p)


@pytest.mark.parametrize("dice", [[4, 6, 8, 10, 12], [2, 17], [1000]])
def test_the_duel_table_agrees_with_single_duels(dice):
    house = {"duel_dice": dice}
    table = duel_table(range(3, 19), odd({}, {}, house=house).start.house)
    for one, other in [(3, 3), (3, 18), (18, 3), (14, 12), (17, 18), (18, 18)]:
        found = duel(one, other, house=house)
        expected = [found.wins["A"].p, found.both.p, found.fumble.p]
        assert [grid[one - 3, other - 3] for grid in table] == exactly(expected)


def test_who_is_out_after_a_duel_follows_from_its_damage():
    scene = odd({"dex": 14}, {"dex": 4, "hp": 2, "str": 5, "armour": 1}, {}, opening="duel")
    chances = sixgun.chances(scene)
    left = [(5 - (damage - 3), p) for damage, p in chances.duel.damage["A"].items() if damage > 3]
    dead = sum(p for strength, p in left if strength <= 0)
    down = sum(p * (1 - strength / 20) for strength, p in left if strength > 0)
    assert chances.fighters["B"]["dead"] == sixgun.Chance(exactly(dead), 0)
    assert chances.fighters["B"]["out"] == sixgun.Chance(exactly(dead + down), 0)
    assert (chances.trials, chances.no_winner.p) == (0, exactly(1))


def test_a_duel_with_a_fallen_duellist_is_off():
    scene = changed(odd({}, {}, {}, opening="duel"), "A", status=Status.DOWN)
    chances = sixgun.chances(scene)
    assert chances.duel.wins["B"].p == chances.duel.fumble.p == chances.fighters["B"]["out"].p == 0


def test_a_ring_of_four():
    expected = [0.6776875, 0.25915625, 0.63315625, 0.3841875]
    assert standoff([10, 14, 12, 16], [1, 2, 3, 0]) == exactly(expected)


def every_standoff(scores, targets):
    """Goes through every combination of DRAWs, with -1 for a failed save."""
    draws = [Counter((models.passing_draws(dex) + [-1] * 20)[:20]) for dex in scores]
    chances = [0] * len(scores)
    for drawn in product(*draws):
        shot = set()
        for level in sorted({*drawn} - {-1}, reverse=True):
            shot |= {targets[n] for n, each in enumerate(drawn) if each == level and n not in shot}
        for victim in shot - {None}:
            chances[victim] += prod(ways[n] / 20 for ways, n in zip(draws, drawn, strict=True))
    return chances


@pytest.mark.parametrize("seed", range(20))
def test_any_standoff_agrees_with_brute_force(seed):
    luck = Random(seed)
    count = luck.randint(2, 6)
    scores = [luck.randint(1, {2: 20, 3: 20, 4: 9}.get(count, 4)) for _ in range(count)]
    others = [[*(t for t in range(count) if t != n)] * 3 + [None] for n in range(count)]
    targets = [luck.choice(each) for each in others]
    assert standoff(scores, targets) == exactly(every_standoff(scores, targets))


def test_a_cycle_with_branches_agrees_with_icepool():
    scores, targets = [20, 14, 12, 16, 18, 7], [1, 2, 0, 1, 3, 3]
    assert standoff(scores, targets) == exactly(models.standoff(scores, targets))


def test_a_ring_of_200_is_like_the_end_of_a_long_line():
    scores = [20 - n % 3 for n in range(200)]
    ring = standoff(scores, [(n + 1) % 200 for n in range(200)])
    line = standoff(scores, [*range(1, 200), 198])
    assert ring[30:190] == exactly(line[30:190])
    assert min(ring) > 0.5


def test_a_standoff_with_an_unknown_target_is_simulated():
    chances = sixgun.chances(odd({"target": "B"}, {}, {}, opening="standoff"), trials=100)
    assert chances.fighters["A"]["shot"].margin > 0


FRAIL = {"hp": 1, "str": 2, "weapon": {"damage": "d2"}}


@pytest.mark.parametrize(
    ("scene", "rounds"),
    [
        (odd(FRAIL, FRAIL), 100),
        (odd(FRAIL, FRAIL | {"armour": 1}), 2),
        (odd(FRAIL | {"hp": 2}, FRAIL | {"wil": 4}, house={"morale": True}), 1),
        (odd(FRAIL, FRAIL | {"hp": 3}, tactics="sensible"), 2),
        (odd(FRAIL | {"attack": "enhanced"}, FRAIL | {"hp": 11}), 2),
        (changed(odd(FRAIL, FRAIL), round=99, favoured=("B",)), 5),
        (changed(odd(FRAIL, FRAIL | {"hp": 4}), "A", this_attack="impaired"), 2),
        (odd(*[FRAIL | {"str": 1, "dex": dex} for dex in (3, 15)], opening="standoff"), 3),
    ],
)
def test_one_against_one_agrees_with_brute_force(scene, rounds):
    found, expected = figures(sixgun.chances(scene, rounds)), brute_force(scene, rounds)
    for fate in (fate for fate in found if fate[0] != "shot"):
        assert found[fate] == sixgun.Chance(exactly(expected[fate]), 0), fate


@pytest.mark.parametrize("opening", ["fight", "standoff", "duel"])
def test_one_against_one_to_the_finish_agrees_with_the_played_rules(opening):
    one = {"hp": 6, "str": 12, "dex": 15, "attack": "enhanced", "wil": 15}
    other = {"hp": 4, "armour": 1, "dex": 13, "weapon": {"damage": "d6+d6"}}
    scene = odd(one, other, opening=opening, fight_on=True, house={"morale": True})
    chances = sixgun.chances(scene)
    assert (chances.trials, chances.method) == (0, "Every figure is exact.")
    assert max(disagreements(chances, played(scene, None, 1500)).values()) < 4


def test_two_who_cannot_hurt_each_other_reach_a_stalemate():
    chances = sixgun.chances(odd({"armour": 6}, {"armour": 6}))
    assert chances.no_winner == sixgun.Chance(exactly(1), 0)


@pytest.mark.parametrize("text", ["d6", "3d4", "d6+d6", "2d3+d8", "d4+3", "d8-3", "d2-9", "d1"])
@pytest.mark.parametrize(("least", "most"), [(0, 99), (1, 5), (1, 2)])
def test_the_chances_of_damage_agree_with_every_roll(text, least, most):
    damage = Damage.parse(text)
    rolls = list(product(*(range(1, sides + 1) for sides in damage.dice)))
    ways = Counter(min(most, max(least, damage.total(faces))) for faces in rolls)
    expected = [ways[total] / len(rolls) for total in range(max(ways) + 1)]
    assert list(damage_chances(damage, least, most)) == exactly(expected)
