"""Taking a gun, a hostage or a horse; a punch; and flight under fire."""

import pytest

import sixgun
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fighter import Status
from tests.rules.table import arizona, odd

PLACES = [{"name": "Bar"}, {"name": "Street", "at": [0, 20]}, {"name": "Ford", "at": [0, -40]}]
WITH_EXIT = [*PLACES[:2], PLACES[2] | {"exit": True}]
WAIT, CHEST = Choice("pass"), 15
ONLOOKER, HORSE = {"bystander": True, "hp": 9}, {"bystander": True, "mount": True, "hp": 9}
FAR = {"place": "Street", "hp": 20}


def offered(table, name, action):
    options = table.rules.options(table.fight, table[name])
    return [who for each in options if each.action == action for who in each.targets]


def having(action, third, **ada):
    """Ada has spent a round on Cole, while Boone looked on from the street."""
    table = arizona({"hp": 20, **ada}, FAR, third, place=PLACES)
    return table.play({"Ada": Choice(action, target="Cole"), "Boone": WAIT}, Ada=[1], Boone=[1])


def test_a_dead_mans_gun_comes_into_his_hand_with_the_cartridges_that_it_has():
    table = arizona({}, FAR, {"weapon": "rifle"}, place=PLACES)
    table.fight.put(table["Cole"].with_spent(0, 4).but(status=Status.DEAD))
    table.play({"Ada": Choice("take", target="Cole"), "Boone": WAIT}, Ada=[1], Boone=[1])
    assert (table["Ada"].held.name, table["Ada"].held.loaded) == ("rifle", 11)
    assert (table["Ada"].weapon_names, table["Cole"].weapons) == (["rifle", "revolver"], ())


def test_only_those_at_hand_who_are_out_of_it_or_a_friends_spare_can_be_taken_from():
    friend = {"side": "Law", "backup": ["derringer"]}
    table = arizona({"side": "Law"}, {}, friend, FAR, {"side": "Law"}, place=PLACES)
    assert offered(table.set("Dell", status=Status.DEAD), "Ada", "take") == ["Cole"]


def test_a_friend_who_is_robbed_of_his_first_weapon_fires_the_one_that_he_declared():
    table = arizona({"side": "Law"}, {"side": "Law", "backup": ["rifle"]}, {"hp": 20})
    choices = {"Ada": Choice("take", target="Boone"), "Boone": Choice("attack", 1, "Cole")}
    table.set("Boone", in_hand=1).play(choices | {"Cole": WAIT}, Ada=[6], Boone=[1, 1], Cole=[1])
    assert [(each.name, each.spent) for each in table["Boone"].weapons] == [("rifle", 1)]


def test_the_second_to_reach_for_a_weapon_is_told_that_this_one_has_gone():
    table = arizona({}, {}, {"weapon": "rifle", "backup": ["knife"]}, place=PLACES)
    take = Choice("take", target="Cole", item="rifle")
    table.set("Cole", status=Status.DEAD).play({"Ada": take, "Boone": take}, Ada=[6], Boone=[1])
    assert table["Cole"].weapon_names == ["knife"]
    assert "rifle" in table.story.rpartition("Boone")[2]


def test_a_hostage_goes_where_he_goes_at_half_his_move_and_leaves_him_one_hand():
    table = having("grab", ONLOOKER, weapon="rifle", backup=["revolver"])
    assert table["Ada"].usable() == [1]
    table.play({"Ada": Choice("go", place="Street"), "Boone": WAIT}, Ada=[1], Boone=[1])
    assert table["Ada"].at == table["Cole"].at == (0, 12)


@pytest.mark.parametrize(
    ("face", "hurt"), [(12, [16, 9]), (11, [20, 5]), (9, [20, 5]), (8, [20, 9])]
)
def test_a_shot_that_misses_only_for_the_hostages_cover_hits_the_hostage(face, hurt):
    """At 20 yards a 9 would hit, and with cover 3 it takes a 12."""
    rolls = [6, face] + ([CHEST, 4] if face >= 9 else [])
    table = having("grab", ONLOOKER).play({"Ada": WAIT}, Ada=[1], Boone=rolls)
    assert [table["Ada"].hp, table["Cole"].hp] == hurt


def test_a_dragged_friend_is_no_shield_and_one_who_falls_lets_go():
    table = having("grab", ONLOOKER, hp=4)
    assert table.fight.cover(table["Boone"], table["Ada"]) == 3
    table.set("Cole", status=Status.DOWN).play({"Ada": WAIT}, Ada=[1], Boone=[6, 9, CHEST, 4])
    assert (table["Ada"].status, table["Ada"].captive) == ("dead", None)


@pytest.mark.parametrize(("face", "hurt"), [(1, [9, 8]), (4, [5, 9])])
def test_in_odd_an_attack_on_him_is_impaired_and_on_a_1_the_hostage_takes_it(face, hurt):
    table = odd({"hp": 9}, {}, ONLOOKER).play({"Ada": Choice("grab", target="Cole")}, Boone=[face])
    assert [table["Ada"].hp, table["Cole"].hp] == hurt
    assert "d4" in table.story


def test_a_rider_is_mounted_and_his_horse_goes_with_him_until_it_falls():
    table = having("mount", HORSE)
    table.play({"Ada": Choice("go", place="Ford"), "Boone": WAIT}, Ada=[1], Boone=[1])
    assert (table["Ada"].move_now, table["Ada"].place, table["Cole"].place) == (24, "Ford", "Ford")
    at_the_horse = {"Ada": WAIT, "Boone": Choice("attack", 0, "Cole")}
    table.set("Cole", hp=1).play(at_the_horse, Ada=[1], Boone=[6, 20, CHEST, 4])
    assert (table["Ada"].move_now, table["Ada"].rides) == (12, None)


def test_in_odd_he_steps_over_to_a_horse_and_it_gives_1_armour():
    table = odd({"hp": 9}, {}, HORSE | {"place": "Street"}, place=PLACES)
    table.play({"Ada": Choice("mount", target="Cole")}, Boone=[4])
    assert (table["Ada"].place, table["Ada"].hp) == ("Street", 6)


def test_anyone_with_a_sound_arm_can_throw_a_punch_and_does_not_yield_while_he_does():
    table = arizona({"weapon": "none"}, {"hp": 9}, distance=2)
    punch = {"Ada": Choice("punch", target="Boone"), "Boone": WAIT}
    table.play(punch, Ada=[6, 20, CHEST, 2], Boone=[1])
    assert (table["Boone"].hp, table["Ada"].status) == (7, "standing")
    assert table.play({"Boone": WAIT}, Ada=[6], Boone=[1])["Ada"].status == "yielded"
    assert not offered(
        arizona({"crippled": ["left arm", "right arm"]}, {}, distance=2), "Ada", "punch"
    )


def test_one_who_flees_runs_for_the_nearest_exit_and_has_fled_once_he_is_there():
    table = arizona({}, FAR, place=WITH_EXIT)
    table.play({"Ada": Choice("flee"), "Boone": WAIT}, Ada=[6], Boone=[1])
    assert (table["Ada"].status, table["Ada"].at) == ("standing", (0, -24))
    table.play({"Boone": WAIT}, Ada=[6], Boone=[1])
    assert (table["Ada"].state, table["Ada"].place) == ("fled", "Ford")


def test_in_odd_flight_gives_the_enemy_one_turn():
    table = odd({"hp": 9}, FAR, place=WITH_EXIT).play({"Ada": Choice("flee")}, Boone=[4])
    assert (table["Ada"].status, table["Ada"].hp) == ("standing", 5)
    assert table.play()["Ada"].state == "fled"


def test_a_watcher_gets_his_shot_at_one_who_reaches_the_exit():
    table = arizona({"hp": 4}, {"place": "Ford"}, place=WITH_EXIT)
    table.play(
        {"Ada": Choice("flee"), "Boone": Choice("watch", 0, place="Ford")}, Ada=[1], Boone=[6]
    )
    assert table.play(Ada=[6], Boone=[1, 20, CHEST, 4])["Ada"].status == "dead"


@pytest.mark.parametrize("weapon", ["knife", "club (d6)", "teeth (d6)"])
def test_in_odd_a_knife_a_club_or_teeth_step_over_to_their_target(weapon):
    covered = [PLACES[0], PLACES[1] | {"cover": 2}]
    table = odd({"weapon": weapon}, FAR, place=covered).play({"Boone": WAIT}, Ada=[6])
    assert (table["Ada"].place, table["Boone"].hp) == ("Street", 14)


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_with_no_referee_a_hidden_man_is_seen_once_he_has_attacked(rules):
    party = [{"name": name, "side": "Law", "hp": 30} for name in ("Ada", "Boone")]
    sniper = {"name": "Sniper", "hp": 1, "hidden": True}
    scene = sixgun.load_scene({"rules": rules, "fighter": [*party, sniper]})
    assert sixgun.run(scene, seed=1, rounds=1).fighters["Ada"]["shots"] == 0
    assert sixgun.run(scene, seed=1).winner == "Law"


@pytest.mark.parametrize(
    ("keys", "steps_over"),
    [({"name": "Iron Mike", "kind": "rifle"}, False), ({"name": "club"}, True)],
)
def test_a_weapons_kind_counts_for_more_than_its_nickname(keys, steps_over):
    assert odd({"weapon": keys}, {})["Ada"].weapon.hand_to_hand == steps_over


def test_a_horse_has_no_arm_to_be_hit_in_and_no_hat_to_lose():
    shot, left_arm = {"Ada": Choice("attack", 0, "Cole"), "Boone": WAIT}, 5
    table = arizona({}, {}, HORSE).play(shot, Ada=[6, 20, left_arm, 5], Boone=[1])
    assert table["Cole"].crippled == ("left leg",)
    table = odd({}, {}, HORSE).play(shot, Ada=[2])
    assert table["Cole"].hp < 9
    assert "hat " not in table.story
