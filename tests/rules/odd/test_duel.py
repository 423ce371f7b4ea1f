import pytest

from sixgun.rules.common.duel import die_earned
from tests.rules.table import odd, scene


def duel(ada=(), boone=(), *others, **keys):
    return odd({"hp": 20, **dict(ada)}, {"hp": 20, **dict(boone)}, *others, opening="duel", **keys)


@pytest.mark.parametrize(
    ("draw", "die"), [(None, None), (3, None), (4, 4), (5, 4), (8, 8), (11, 10), (12, 12), (19, 12)]
)
def test_a_draw_earns_the_largest_die_that_it_meets_or_exceeds(draw, die):
    assert die_earned(draw, duel().fight.house) == die


def test_the_dice_to_be_earned_are_a_house_rule():
    assert die_earned(3, duel(house={"duel_dice": [2, 20]}).fight.house) == 2


def test_the_last_rounds_draw_counts_and_an_empty_pool_scores_0():
    table = duel().play(Ada=[11], Boone=[2, 7])
    assert (table["Ada"].hp, table.shots) == (13, [0, 1])


def test_the_one_who_failed_can_win_and_the_weapon_does_not_matter():
    table = duel({"weapon": "unarmed"}).play(Ada=[2, 11, 8], Boone=[6, 6, 1, 2])
    assert (table["Ada"].hp, table["Boone"].hp) == (20, 12)


def test_on_equal_sums_each_takes_that_sum():
    table = duel().play(Ada=[6, 20, 3], Boone=[6, 20, 3])
    assert (table["Ada"].hp, table["Boone"].hp, table.shots) == (17, 17, [1, 1])


def test_with_both_pools_empty_they_fumble():
    table = duel().play(Ada=[7, 20], Boone=[10, 9])
    assert table.shots == [0, 0]
    assert "Both fumble" in table.story


def test_duel_damage_str_skips_hp():
    boone = duel(house={"duel_damage": "str"}).play(Ada=[2, 5], Boone=[20, 1])["Boone"]
    assert (boone.hp, boone.strength) == (20, 5)


@pytest.mark.parametrize(("counts", "hp"), [(True, 17), (False, 15)])
def test_armour_counts_unless_the_house_says_not(counts, hp):
    table = duel({}, {"armour": 2}, house={"duel_armour": counts})
    assert table.play(Ada=[2, 5], Boone=[20])["Boone"].hp == hp


def test_a_duel_ends_after_the_shot_unless_they_fight_on():
    assert not duel().play(Ada=[20], Boone=[20]).fight.goes_on()
    assert duel(fight_on=True).play(Ada=[20], Boone=[20]).fight.goes_on()


def test_only_the_named_duelists_roll():
    table = duel({}, {}, {}, duelists=["Cole", "Boone"]).play(Cole=[2, 5], Boone=[20])
    assert table.shots == [0, 0, 1]


def test_a_duel_does_not_spend_an_enhanced_attack():
    table = duel({"attack": "enhanced"}).play(Ada=[2, 5], Boone=[20])
    assert table["Ada"].attack == "enhanced"


def test_one_who_can_never_earn_a_die_is_told_to_try_a_shot_in_the_back():
    (warning,) = scene("odd", {"dex": 4}, {"dex": 5}, opening="duel").warnings
    assert warning.startswith("Ada (DEX 4)")
    assert "shot in the back" in warning
