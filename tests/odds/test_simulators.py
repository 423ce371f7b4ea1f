"""The NumPy simulators, held to the played rules fight by fight.

Random scenes find what nobody thought of. The set pieces each hang on one rule.
"""

from collections import Counter

import numpy as np
import pytest

import sixgun
from sixgun.core.notation import Damage
from sixgun.odds.batch import Batch
from sixgun.odds.dice import BatchDice, DamageDice, damage_chances
from sixgun.odds.ground import BareGround
from sixgun.odds.tactics import Tactics
from sixgun.reading.examples import examples
from sixgun.rules.arizona.fighter import Modifier
from sixgun.rules.common.fighter import Status
from tests.odds.same_dice import assert_same_fights
from tests.odds.scenes import arizona, changed, disagreements, name_of, odd, played, random_scene


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_random_scene(rules, seed):
    assert_same_fights(random_scene(rules, seed, most=5), rounds=14)


@pytest.mark.parametrize("seed", range(100, 170))
@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_random_encounter(rules, seed):
    assert_same_fights(random_scene(rules, seed, encounter=True), rounds=14)


@pytest.mark.parametrize("name", examples())
def test_a_built_in_example(name):
    assert_same_fights(sixgun.load_scene(name), fights=30)


@pytest.mark.parametrize("name", ["ok-corral", "three-sides"])
def test_with_their_own_dice_the_two_agree_but_for_luck(name):
    scene = sixgun.load_scene(name)
    gaps = disagreements(sixgun.chances(scene, trials=4000, seed=1), played(scene, None, 300))
    assert max(gaps.values()) < 4.2  # standard errors


def gun(damage, **keys):
    return {"weapon": {"damage": damage, **keys}}


US, THEM = {"side": "us"}, {"side": "them"}
GLASS = {"hp": 0, "str": 1}  # any hit kills
STRAW = {"weapon": {"damage": "d1-1"}}  # hurts nobody
ODD = {
    "the fight stops when one side is left": odd(
        US | GLASS, US | {"target": "A"}, THEM | GLASS, tactics="first"
    ),
    "only the highest roll counts": odd(
        US, US, US, THEM | {"hp": 5}, THEM | {"hp": 5}, house={"gang_up": "highest"}
    ),
    "the best DRAW goes first": odd(
        *[side | GLASS | {"hold_fire": True, "dex": dex} for side, dex in ((US, 6), (THEM, 12))]
        * 2,
        opening="standoff",
        house={"gang_up": "highest"},
    ),
    "all the hits at one DRAW land": odd(
        *[US | gun("d1") | {"dex": 20}] * 30,
        THEM | STRAW | {"hp": 20},
        opening="standoff",
        fight_on=False,
    ),
    "one who is shot first loses the shot": odd(
        STRAW | {"dex": 20, "target": "B"},
        {"target": "C"},
        GLASS | {"hold_fire": True},
        opening="standoff",
        fight_on=False,
    ),
    "an enhanced attack is spent": odd(
        US | gun("d1") | {"attack": "enhanced"}, US | STRAW, THEM | STRAW | {"hp": 10, "str": 4}
    ),
    "the referee's word lasts one round": changed(
        odd(US | gun("d1"), US | STRAW, THEM | STRAW | {"hp": 10, "str": 4}),
        "A",
        this_attack="enhanced",
    ),
    "nobody picks one who is hidden": odd(US, US | {"hidden": True}, THEM | {"hp": 9}),
    "the first who stands checks morale, once": odd(
        US | {"player": True} | gun("d1"),
        THEM | GLASS | STRAW | {"wil": 1},
        THEM | STRAW | {"wil": 12, "hp": 9},
        tactics="first",
        house={"morale": True},
    ),
    "others join in after a duel": odd(
        {}, {"dex": 18}, {"dex": 14}, opening="duel", duelists=["C", "B"], fight_on=True
    ),
    "more than eight on three sides": odd(
        *[{"side": "xyz"[n % 3], "hp": n % 4} for n in range(18)]
    ),
}

SURE = {"level": 16, "drawn": True}  # never misses
POST = {"weapon": {"name": "club", "to_hit": -99}, "move": 0}  # never hits
ARMS = {"location_die": 2, "locations": {"1": "left arm", "2": "right arm"}}
ARIZONA = {
    "ties act together": arizona(SURE | {"hp": 1}, SURE | {"hp": 1}, house={"first_shot_die": 2}),
    "the very number that is needed hits": arizona(
        gun("d1", to_hit=8) | {"hp": 1}, gun("d1", to_hit=-12) | {"hp": 3}
    ),
    "an arm crippled before the turn loses it": arizona(
        SURE | gun("d1+4", speed=9) | {"hp": 1},
        SURE | {"hp": 10},
        house={"location_die": 1, "locations": {"1": "right arm"}},
    ),
    "one with no arms yields": arizona(
        SURE | gun("d1+4"), {"hp": 10, "weapon": {"name": "rifle", "to_hit": -99}}, house=ARMS
    ),
    "an empty gun costs a round": arizona(SURE | gun("d2", holds=1), POST | {"hp": 5}),
    "a backup is drawn": arizona(
        SURE | gun("d1", holds=1) | {"backup": ["buffalo rifle"]}, {"hp": 8, "drawn": True}
    ),
    "a knife strikes as it closes": arizona(
        SURE | {"weapon": "knife"}, {"weapon": "derringer"}, distance=40
    ),
    "a fallen target wastes the shot": arizona(
        *[US | SURE] * 3, *[THEM | POST | {"hp": 1}] * 5, tactics="first"
    ),
    "another target must be in reach": changed(
        arizona(
            *[US | SURE] * 3,
            *[THEM | POST | {"hp": 1}] * 5,
            tactics="first",
            house={"retarget": True},
        ),
        "E",
        closed=-200,
    ),
    "one still on the way to a fallen target strikes no other": changed(
        arizona(
            US | SURE | gun("d1", name="rifle", speed=9) | {"target": "C"},
            US | SURE | {"weapon": "knife", "target": "C"},
            THEM | POST | {"hp": 1},
            THEM | gun("d9", speed=-9) | SURE | {"hp": 1},
            house={"retarget": True},
        ),
        "C",
        closed=-200,
    ),
    "a low total only draws": arizona(
        SURE | {"stance": "evade"}, POST | {"hp": 6}, house={"low_totals": "hold"}
    ),
    "cover and a stance protect": arizona({"level": 7}, {"cover": 4, "stance": "evade", "hp": 2}),
    "a modifier lasts one round": changed(
        arizona(SURE, POST | {"hp": 5}), "B", modifiers=(Modifier("smoke", ac=50),)
    ),
    "morale is checked at each trigger": arizona(
        US | SURE, *[THEM | POST | {"hp": 1}] * 4, house={"morale": True, "zero_hp": "down"}
    ),
}


@pytest.mark.parametrize("piece", [*ODD, *ARIZONA])
def test_a_set_piece(piece):
    assert_same_fights((ODD | ARIZONA)[piece], rounds=3, fights=30)


def test_a_target_is_picked_evenly_from_a_crowd():
    scene = odd(*[{"side": "xyz"[n % 3], "hidden": n == 20} for n in range(30)])
    batch = Batch(changed(scene, name_of(10), status=Status.DOWN).start, 18_000, BatchDice(1))
    fighters, fights = np.zeros(1, int), np.arange(batch.size)
    tactics = Tactics(batch, BareGround(batch, 0, [0] * 30), None)
    picks = Counter(tactics.aim(fighters, fights, batch.foes(fighters, fights)).tolist())
    assert sorted(picks) == [n for n in range(30) if n % 3 and n not in (10, 20)]
    assert all(870 < times < 1130 for times in picks.values())


@pytest.mark.parametrize("text", ["d6", "2d6+d10", "9d1000"])
def test_damage_falls_as_often_as_it_should(text):
    dice, damage, count = DamageDice(9999), Damage.parse(text), 200_000
    dice.kind(Damage.parse("d3"), 0)
    rolled = dice.roll(np.full(count, dice.kind(damage, 0)), np.arange(count), BatchDice(1))
    expected = damage_chances(damage, 0, 9999)
    shares = np.bincount(rolled, minlength=len(expected)) / count
    assert abs(shares.cumsum() - expected.cumsum()).max() < 2 / count**0.5
