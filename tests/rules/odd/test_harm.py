from sixgun.rules.common.choices import PASS, Choice
from tests.rules.table import odd


def shot(damage, *saves, **victim):
    table = odd({"weapon": {"damage": "d20"}}, victim)
    return table.play({"Boone": Choice(PASS)}, Ada=[damage], Boone=saves)


def condition(table):
    return table["Boone"].hp, table["Boone"].strength, table["Boone"].status


def test_a_hit_that_leaves_some_hp_shoots_the_hat_off():
    table = shot(2)
    assert condition(table) == (1, 10, "standing")
    assert "Boone's hat is shot off" in table.story


def test_exactly_0_hp_costs_no_str_and_no_save():
    assert condition(shot(3)) == (0, 10, "standing")


def test_what_hp_cannot_take_comes_off_str_and_the_save_is_against_what_is_left():
    assert condition(shot(5, 8)) == (0, 8, "standing")
    assert condition(shot(5, 9)) == (0, 8, "down")


def test_str_0_is_death_with_no_save():
    assert condition(shot(20)) == (0, 0, "dead")


def test_armour_comes_off_the_damage_and_never_heals():
    assert condition(shot(3, armour=2)) == (2, 10, "standing")
    assert condition(shot(1, armour=2)) == (3, 10, "standing")


def test_one_already_down_loses_str_without_a_save():
    table = odd({"target": "Cole"}, {"target": "Cole"}, {}, opening="standoff")
    table.play(Ada=[1, 5], Boone=[2, 4], Cole=[20, 20])
    assert (table["Cole"].strength, table["Cole"].status) == (4, "down")
