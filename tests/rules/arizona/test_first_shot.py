import re

import pytest

from tests.rules.table import CHEST, MISS, arizona


def total(table, name="Ada"):
    return int(re.search(rf"(-?\d+)(?: \(tie\))? \| {name}", table.story)[1])


def first_shot(**ada):
    """Ada's total on a 3."""
    return total(arizona(ada, {}).play(Ada=[3, MISS], Boone=[1, MISS]))


@pytest.mark.parametrize(("dex", "wanted"), [(1, 3), (8, 3), (9, 4), (12, 4), (13, 5), (20, 5)])
def test_dex_adds_1_from_13_and_takes_1_up_to_8(dex, wanted):
    assert first_shot(dex=dex) == wanted


@pytest.mark.parametrize(
    ("stance", "speed"),
    {"careful": -3, "aim": -1, "ordinary": 0, "rush": 1, "hip": 2, "run": -3, "evade": -4}.items(),
)
def test_a_stance_adds_its_speed(stance, speed):
    assert first_shot(stance=stance) == 4 + speed


def test_a_weapon_adds_its_speed():
    assert first_shot(weapon="buffalo rifle") == 1


def test_drawing_costs_2_and_unslinging_3():
    assert first_shot(drawn=False) == 4 - 2
    assert first_shot(drawn=False, weapon="rifle") == 2 - 3


def test_only_the_worst_of_surprise_and_drawing_counts():
    assert first_shot(drawn=False, surprised=True) == 4 - 4


def test_surprise_and_drawing_are_over_by_the_second_round():
    table = arizona({"drawn": False, "surprised": True}, {})
    for _ in range(2):
        table.play(Ada=[3, MISS], Boone=[1, MISS])
    assert total(table) == 4


@pytest.mark.parametrize(("weapon", "speed"), [("fists", 2), ("teeth", 1)])
def test_fists_and_teeth_are_never_drawn(weapon, speed):
    table = arizona({"weapon": weapon, "drawn": False}, {}, distance=1)
    assert total(table.play(Ada=[3, MISS], Boone=[1, MISS])) == 3 + speed


def test_the_higher_total_kills_before_the_lower_fires():
    table = arizona({}, {}).play(Ada=[2], Boone=[3, 20, CHEST, 6])
    assert (table.shots, table.fight.winner) == ([0, 1], "Boone")


def test_equal_totals_fire_together_and_can_kill_each_other():
    table = arizona({}, {}).play(Ada=[3, 20, CHEST, 6], Boone=[3, 20, CHEST, 6])
    assert table.statuses == ["dead", "dead"]
    assert "A tie: Ada and Boone act in the same instant." in table.story


@pytest.mark.parametrize(("low_totals", "shots"), [("last", 1), ("hold", 0)])
def test_a_total_of_0_acts_last_or_only_gets_the_gun_out(low_totals, shots):
    table = arizona({"drawn": False}, {}, house={"low_totals": low_totals})
    table.play(Ada=[1] + [MISS] * shots, Boone=[1, MISS])
    assert (table["Ada"].shots, table["Ada"].held.name) == (shots, "revolver")


def two_on_two(**house):
    law, gang = {"side": "Law"}, {"side": "Gang"}
    return arizona(law, law, gang, gang, house=house)


def test_a_shot_at_one_who_has_fallen_is_not_fired():
    table = two_on_two().play(Ada=[6, 20, CHEST, 6], Boone=[5], Cole=[1], Dell=[1, MISS])
    assert table.shots == [1, 0, 0, 1]
    assert "Boone does not attack: Cole is already out of the fight." in table.story


def test_under_retarget_it_goes_to_another():
    table = two_on_two(retarget=True)
    table.play(Ada=[6, 20, CHEST, 6], Boone=[5, 20, CHEST, 6], Cole=[1], Dell=[1])
    assert table.fight.winner == "Law"


def test_the_round_is_played_to_its_end():
    table = arizona({"side": "Law"}, {"side": "Law", "target": "Ada"}, {})
    table.play(Ada=[6, 20, CHEST, 6], Boone=[1, 20, CHEST, 6], Cole=[3])
    assert table.statuses == ["dead", "standing", "dead"]
