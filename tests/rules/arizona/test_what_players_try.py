"""Riding, two guns, the called shot, fists and dynamite."""

from sixgun.reading.house import default_house, load_house, written_house
from sixgun.rules import RULE_SETS
from sixgun.rules.common.choices import ATTACK, Choice
from sixgun.rules.common.fighter import Status
from tests.rules.table import CHEST, LEFT_ARM, LEFT_LEG, MISS, arizona

DUMMY = {"bystander": True, "hp": 20}
TWO_GUNS = {"backup": ["knife", "derringer"], "target": "Boone"}
YARD = [{"name": "Gate"}, {"name": "Shed", "at": [4, 0], "cover": 4}]


def attack(*modifiers, location=None):
    return Choice(ATTACK, 0, "Boone", "ordinary", modifiers=modifiers, location=location)


def allowed(table, choice):
    return any(each.allows(choice) for each in table.rules.options(table.fight, table["Ada"]))


def test_a_rider_has_his_mounts_move_whatever_his_legs():
    table = arizona({"modifiers": ["Mounted"], "target": "Boone"}, DUMMY, distance=200)
    table.set("Ada", crippled=("left leg", "right leg")).play(Ada=[3])
    assert (table["Ada"].closed, table["Ada"].move_now) == (48, 24)
    assert "-2 mounted" in table.story


def test_two_guns_fire_one_after_the_other_with_no_off_hand_penalty():
    table = arizona(TWO_GUNS, DUMMY, distance=2)
    table.play({"Ada": attack("two guns")}, Ada=[3, 14, CHEST, 6, 14, CHEST, 4])
    assert (table["Boone"].hp, table["Ada"].shots) == (10, 2)
    assert [each.spent for each in table["Ada"].weapons] == [1, 0, 1]
    assert table["Ada"].modifiers == ()


def test_two_guns_are_offered_only_with_two_loaded_one_handed_guns_and_both_arms():
    assert allowed(arizona(TWO_GUNS, DUMMY), attack("two guns"))
    assert not allowed(arizona({"backup": ["rifle"]}, DUMMY), attack("two guns"))
    one_armed = arizona(TWO_GUNS, DUMMY).set("Ada", crippled=("left arm",))
    assert not allowed(one_armed, attack("two guns"))


def test_two_guns_on_the_sheet_cost_nothing_once_the_second_is_empty():
    table = arizona(TWO_GUNS | {"modifiers": ["two guns"]}, DUMMY)
    table.play(Ada=[3, MISS, MISS]).play(Ada=[3, MISS, MISS])
    assert "two guns" not in table.play(Ada=[3, MISS]).story


def test_the_second_gun_is_not_fired_beyond_its_reach():
    table = arizona(TWO_GUNS, DUMMY, distance=30).play({"Ada": attack("two guns")}, Ada=[3, MISS])
    assert table["Ada"].shots == 1


def test_a_called_shot_names_the_location_and_rolls_no_die_for_it():
    table, shot = arizona({}, DUMMY | {"hp": 4}), attack("called shot", location="left leg")
    assert allowed(table, shot)
    assert not allowed(table, attack(location="left leg"))
    assert table.play({"Ada": shot}, Ada=[3, 13, 2])["Boone"].crippled == ("left leg",)


def test_a_called_shot_with_no_location_named_goes_for_the_gun_arm():
    table = arizona({}, DUMMY | {"hp": 4, "hand": "left"})
    table.play({"Ada": attack("called shot")}, Ada=[3, 13, 2])
    assert table["Boone"].crippled == ("left arm",)


def test_fists_cripple_nothing_and_never_kill():
    table = arizona({"weapon": "fists", "target": "Boone"}, DUMMY | {"hp": 3}, distance=2)
    assert table.play(Ada=[3, 15, LEFT_ARM, 2])["Boone"].crippled == ()
    assert table.play(Ada=[3, 15, LEFT_LEG, 2])["Boone"].status == "down"


def test_dynamite_is_thrown_against_ac_9_and_hurts_everyone_at_the_place():
    there = DUMMY | {"place": "Shed"}
    thrower = {"weapon": "dynamite", "target": "Boone"}
    table = arizona(thrower, there | {"ac": 2}, there, DUMMY, there | {"arrives": 5}, place=YARD)
    table.play(Ada=[3, 8, 3, 4])
    assert [each.hp for each in table.fight.fighters.values()] == [4, 13, 13, 20, 20]
    assert table["Ada"].weapon.empty


def test_dynamite_does_not_reach_one_who_was_carried_clear_of_the_place():
    there = DUMMY | {"place": "Shed"}
    table = arizona({"weapon": "dynamite", "target": "Boone"}, there, there, place=YARD)
    table.set("Cole", status=Status.DOWN, fled=True).play(Ada=[3, 8, 3, 4])
    assert (table["Boone"].hp, table["Cole"].hp) == (13, 20)


def test_without_places_dynamite_hurts_the_target_and_whomever_the_referee_names():
    table = arizona({"weapon": "dynamite", "target": "Boone"}, DUMMY, DUMMY, DUMMY, distance=4)
    table.set("Ada", aimed_at=("Boone", "Dell")).play(Ada=[3, 8, 1, 1])
    assert [each.hp for each in table.fight.fighters.values()] == [4, 18, 20, 18]


def test_house_rules_written_out_before_these_figures_gain_them():
    rules = RULE_SETS["arizona"]
    old = written_house(rules, default_house(rules))
    old["modifiers"] = {"mounted": {"speed": -1}, "two guns": {"speed": -2, "to_hit": -6}}
    del old["weapons"]["dynamite"], old["weapons"]["fists"]["subdues"]
    house = rules.house(load_house(rules, old))
    assert house.modifiers["mounted"] == {"speed": -1, "move": 24}
    assert house.modifiers["two guns"]["guns"] == 2
    assert house.weapons["fists"]["subdues"]
    assert house.weapons["dynamite"]["blast"]
