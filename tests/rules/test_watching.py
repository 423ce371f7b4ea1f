"""Watching a door or a man: one shot, out of turn."""

import pytest

from sixgun.rules.common.choices import Choice
from tests.rules.table import arizona, odd

PLACES = [{"name": "Bar"}, {"name": "Door", "at": [0, 10]}, {"name": "Yard", "at": [0, 20]}]
DOOR, GO_IN = Choice("watch", 0, place="Door"), Choice("go", place="Door")
WAIT, MISS, CHEST = Choice("pass"), 1, 15


def covering_the_door(*more, **boone):
    """Ada has watched since the round before."""
    ada = {"side": "Law", "place": "Bar"}
    table = arizona(ada, {"place": "Yard", "hp": 9, **boone}, *more, place=PLACES)
    others = {each: [1] for each in table.fight.fighters if each != "Ada"}
    return table.play(dict.fromkeys(others, WAIT) | {"Ada": DOOR}, Ada=[6], **others)


def test_he_fires_at_an_enemy_who_enters_after_the_move_and_has_no_other_turn():
    table = covering_the_door().play({"Boone": GO_IN}, Ada=[1, 20, CHEST, 4], Boone=[6])
    assert (table["Boone"].place, table["Boone"].hp) == ("Door", 5)
    assert (table["Ada"].shots, table["Ada"].watching) == (1, None)


def test_he_holds_his_shot_from_round_to_round_while_nobody_comes():
    table = covering_the_door().play({"Boone": WAIT}, Ada=[6], Boone=[1])
    assert (table["Ada"].shots, table["Ada"].watching) == (0, DOOR)


def test_he_fires_before_an_enemy_attacks_from_the_place():
    table = covering_the_door(place="Door", hp=4).play(Ada=[1, 20, CHEST, 4], Boone=[6])
    assert (table["Boone"].status, table["Boone"].shots) == ("dead", 0)


def test_a_watch_begins_only_with_his_turn():
    table = arizona({"place": "Bar"}, {"place": "Yard"}, place=PLACES)
    assert table.play({"Ada": DOOR, "Boone": GO_IN}, Ada=[1], Boone=[6])["Ada"].shots == 0


def test_choosing_again_ends_it():
    table = covering_the_door().play({"Ada": WAIT, "Boone": GO_IN}, Ada=[1], Boone=[6])
    assert (table["Ada"].shots, table["Ada"].watching) == (0, None)


@pytest.mark.parametrize("who", [{"hidden": True}, {"side": "Law"}])
def test_the_hidden_and_friends_set_off_nobody(who):
    table = covering_the_door(**who).play({"Boone": GO_IN}, Ada=[1], Boone=[6])
    assert table["Ada"].shots == 0


def test_the_shot_comes_before_a_whole_tied_group():
    table = covering_the_door({"place": "Yard"}, place="Door", hp=4)
    at_ada = Choice("attack", 0, "Ada")
    table.play({"Boone": at_ada, "Cole": at_ada}, Ada=[1, 20, CHEST, 4], Boone=[6], Cole=[6, MISS])
    assert table.shots == [1, 0, 1]


def test_several_watchers_fire_together_and_set_off_no_other():
    table = arizona({"side": "Law"}, {"side": "Law"}, {"hp": 4}, {})
    watches = {"Ada": "Cole", "Boone": "Cole", "Dell": "Ada"}
    choices = {who: Choice("watch", 0, at) for who, at in watches.items()}
    hit = [6, 20, CHEST, 4]
    table.play(choices | {"Cole": Choice("flee")}, Ada=hit, Boone=hit, Cole=[1], Dell=[6])
    assert table.shots == [1, 1, 0, 0]
    assert table["Cole"].status == "dead"


def test_in_odd_he_fires_between_an_enemys_step_and_his_attack():
    table = odd({"place": "Bar"}, {"place": "Yard", "hp": 0, "str": 3}, place=PLACES)
    table.play({"Ada": DOOR, "Boone": Choice("attack", 0, "Ada", place="Door")}, Ada=[3])
    assert (table["Boone"].status, table["Boone"].place, table.shots) == ("dead", "Door", [1, 0])


def test_in_odd_a_watcher_who_has_fired_has_no_turn_left_in_that_round():
    table = odd({"hp": 20}, {"hp": 20})
    table.play({"Ada": WAIT, "Boone": Choice("watch", 0, "Ada")})
    assert table.play(Ada=[1], Boone=[2]).shots == [1, 1]


@pytest.mark.parametrize("hostage", [True, False])
def test_in_odd_a_sensible_man_who_dares_not_fire_sets_off_nobody(hostage):
    ada, boone = {"place": "Bar", "hp": 9}, {"place": "Door", "hp": 9, "tactics": "sensible"}
    table = odd(ada, boone, {"place": "Bar", "bystander": True}, place=PLACES)
    table.play({"Ada": Choice("grab", target="Cole") if hostage else WAIT, "Boone": WAIT})
    table.play({"Ada": DOOR}, **({} if hostage else {"Ada": [1], "Boone": [1]}))
    assert table.shots == ([0, 0, 0] if hostage else [1, 1, 0])
