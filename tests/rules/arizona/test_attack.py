import re

import pytest

from sixgun.rules.common.choices import PASS, Choice
from tests.rules.table import CHEST, MISS, arizona

WAITS = {"Boone": Choice(PASS)}


def bonus_and_need(ada=(), boone=(), **keys):
    table = arizona({"level": 1, **dict(ada)}, {"ac": 0, **dict(boone)}, **keys)
    table.play({"Boone": Choice(PASS, stance=table["Boone"].stance)}, Ada=[6, MISS], Boone=[1])
    rolled, needs = re.search(r"(-?\d+), needs (\d+)", table.story).groups()
    return int(rolled) - MISS, int(needs)


@pytest.mark.parametrize(
    ("yards", "bonus"), [(0, 2), (8, 2), (8.5, 1), (20, 1), (21, 0), (40, 0), (41, -2), (80, -2)]
)
def test_a_range_band_includes_its_upper_limit(yards, bonus):
    assert bonus_and_need(distance=yards) == (bonus, 19)


@pytest.mark.parametrize(
    ("level", "better"), [(0, 0), (3, 0), (4, 2), (7, 5), (10, 7), (13, 9), (16, 12), (40, 12)]
)
def test_it_takes_19_less_ac_less_the_levels_bonus(level, better):
    assert bonus_and_need({"level": level}, {"ac": 2})[1] == 19 - 2 - better


@pytest.mark.parametrize(
    ("stance", "to_hit"),
    {"careful": 2, "aim": 1, "rush": -1, "hip": -2, "run": -4, "evade": -6}.items(),
)
def test_a_stance_adds_to_the_roll(stance, to_hit):
    assert bonus_and_need({"stance": stance}, distance=30)[0] == to_hit


@pytest.mark.parametrize(("stance", "needs"), [("run", 21), ("evade", 23)])
def test_running_and_evading_better_the_ac_even_before_ones_turn(stance, needs):
    assert bonus_and_need({}, {"stance": stance})[1] == needs


def test_dex_the_weapon_range_and_cover_all_count():
    assert bonus_and_need({"dex": 13, "weapon": "shotgun"}, {"cover": 3})[0] == 1 + 2 + 2 - 3


def test_in_melee_dex_range_and_cover_do_not_count():
    assert bonus_and_need({"dex": 18, "weapon": "knife"}, {"cover": 4}, distance=2)[0] == 0


def test_a_total_that_meets_the_number_hits():
    assert "Miss." in arizona({}, {}).play(WAITS, Ada=[6, 8], Boone=[1]).story
    assert "Hit!" in arizona({}, {}).play(WAITS, Ada=[6, 9, CHEST, 1], Boone=[1]).story


def test_no_face_hits_or_misses_by_itself():
    assert "Miss." in arizona({}, {"ac": -5}).play(WAITS, Ada=[6, 20], Boone=[1]).story
    assert "Hit!" in arizona({"level": 16}, {}).play(WAITS, Ada=[6, 1, CHEST, 1], Boone=[1]).story


def test_the_sum_behind_an_unusual_number_is_shown():
    table = arizona({"level": 4}, {"stance": "run"}).play(Ada=[6, MISS], Boone=[1, MISS])
    assert "needs 10 (19 -9 AC +2 run -2 level)" in table.story


def test_a_hit_does_at_least_1():
    table = arizona({"weapon": {"damage": "d4-3"}}, {})
    assert table.play(WAITS, Ada=[6, 20, CHEST, 1], Boone=[1])["Boone"].hp == 3


@pytest.mark.parametrize("zero_hp", ["dead", "down"])
def test_hp_stop_at_0_where_one_is_dead_or_down(zero_hp):
    table = arizona({}, {}, house={"zero_hp": zero_hp})
    boone = table.play(WAITS, Ada=[6, 20, CHEST, 6], Boone=[1])["Boone"]
    assert (boone.hp, boone.status) == (0, zero_hp)


def test_a_modifier_lasts_one_round_unless_it_is_lasting():
    table = arizona({}, {})
    ada = table.rules.modify(table["Ada"], "darkness", {"to_hit": -4}, lasting=True)
    table.fight.put(table.rules.modify(ada, "dust", {"to_hit": -1}, lasting=False))
    assert "-4 darkness -1 dust =" in table.play(WAITS, Ada=[6, MISS], Boone=[1]).story
    assert "-4 darkness =" in table.play(WAITS, Ada=[6, MISS], Boone=[1]).story
