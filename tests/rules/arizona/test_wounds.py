import pytest

from sixgun.rules.arizona.hits import location_of
from sixgun.rules.arizona.wounds import cripples
from sixgun.rules.common.choices import PASS, Choice
from tests.rules.table import CHEST, LEFT_ARM, LEFT_LEG, MISS, RIGHT_ARM, SHOULDER, arizona

BOTH_LEGS = ("left leg", "right leg")


def shot_in(location, damage, house=(), **boone):
    table = arizona({}, {"hp": 6, **boone}, house=dict(house))
    return table.play({"Boone": Choice(PASS)}, Ada=[6, 20, location, damage], Boone=[1])


def test_the_location_chart():
    house = arizona({}, {}).fight.house
    pairs = ["left leg", "right leg", "left arm", "right arm", "shoulder"]
    pairs += ["abdomen", "abdomen", "chest", "chest", "head"]
    for first in (1, 2):
        assert [location_of(face, house) for face in range(first, 21, 2)] == pairs


@pytest.mark.parametrize(("hp", "least"), [(3, 2), (4, 2), (5, 3), (2, 1)])
def test_half_or_more_of_current_hp_cripples(hp, least):
    assert cripples(least, hp)
    assert not cripples(least - 1, hp)


def test_less_is_a_flesh_wound():
    table = shot_in(RIGHT_ARM, 2)
    assert (table["Boone"].hp, table["Boone"].crippled) == (4, ())
    assert "A flesh wound." in table.story


def test_it_is_current_hp_that_count_and_not_full_hp():
    assert shot_in(LEFT_LEG, 2, hp=3, max_hp=20)["Boone"].crippled == ("left leg",)


def test_a_shoulder_is_no_limb():
    assert shot_in(SHOULDER, 5)["Boone"].crippled == ()


def test_a_chart_may_name_a_limb_in_its_own_words():
    boone = shot_in(1, 3, {"locations": {"1-20": "Right Arm/Hand"}})["Boone"]
    assert (boone.crippled, boone.held) == (("right arm",), None)


@pytest.mark.parametrize(
    ("arm", "boone", "drops"),
    [
        (RIGHT_ARM, {}, True),
        (LEFT_ARM, {}, False),
        (LEFT_ARM, {"hand": "left"}, True),
        (LEFT_ARM, {"weapon": "rifle"}, True),
        (RIGHT_ARM, {"weapon": "teeth"}, False),
    ],
)
def test_a_crippled_arm_drops_what_it_holds(arm, boone, drops):
    table = shot_in(arm, 3, **boone)
    assert (table["Boone"].held is None) == ("falls in the dust" in table.story) == drops


def test_a_fist_does_not_fall_in_the_dust():
    assert "The arm is crippled." in shot_in(RIGHT_ARM, 3, weapon="fists").story


def test_a_fatal_hit_cripples_and_drops_too():
    boone = shot_in(RIGHT_ARM, 6)["Boone"]
    assert (boone.status, boone.crippled, boone.held) == ("dead", ("right arm",), None)


def test_hits_that_land_together_are_each_judged_against_the_hp_before_them():
    table = arizona({"side": "Law"}, {"side": "Law"}, {"hp": 8})
    table.play(Ada=[6, 20, CHEST, 4], Boone=[6, 20, LEFT_LEG, 3], Cole=[1, MISS])
    assert (table["Cole"].hp, table["Cole"].crippled) == (1, ())


def test_a_crippled_gun_arm_loses_the_turn_and_then_the_off_hand_takes_over():
    table = arizona({}, {"hp": 6}).play(Ada=[6, 20, RIGHT_ARM, 3], Boone=[1])
    assert "Boone loses the turn" in table.story
    table.play(Ada=[6, MISS], Boone=[1, MISS])
    assert "1 +1 revolver -2 to draw" in table.story
    assert "-2 off hand" in table.story


def test_one_with_no_weapon_that_he_can_use_yields():
    assert shot_in(LEFT_ARM, 3, weapon="rifle")["Boone"].status == "yielded"
    assert shot_in(LEFT_ARM, 3, weapon="rifle", backup=["knife"])["Boone"].standing


@pytest.mark.parametrize(("move", "legs", "left"), [(12, 1, 6), (9, 1, 4.5), (12, 2, 3), (4, 2, 2)])
def test_one_leg_halves_the_move_and_two_leave_a_crawl(move, legs, left):
    table = arizona({"move": move}, {}).set("Ada", crippled=BOTH_LEGS[:legs])
    assert table["Ada"].move_now == left


@pytest.mark.parametrize(
    ("dex", "stance", "counts"), [(13, "run", False), (13, "aim", True), (8, "run", True)]
)
def test_a_crippled_leg_takes_only_the_dex_bonus_and_only_for_agility(dex, stance, counts):
    table = arizona({"dex": dex, "stance": stance}, {}).set("Ada", crippled=("left leg",))
    assert table.play(Ada=[6, MISS], Boone=[1, MISS]).story.count("1 DEX") == 2 * counts


def test_with_both_legs_crippled_there_is_no_running_or_evading():
    table = arizona({"stance": "evade"}, {}).set("Ada", crippled=BOTH_LEGS)
    offered = {s for each in table.rules.options(table.fight, table["Ada"]) for s in each.stances}
    assert offered == {"careful", "aim", "ordinary", "rush", "hip"}
    assert table.rules.usual_choice(table.fight, table["Ada"], "Boone").stance == "ordinary"


def test_with_wounds_off_no_location_is_rolled():
    table = arizona({}, {}, house={"wounds": False}).play(Ada=[6, 20, 3], Boone=[1, MISS])
    assert (table["Boone"].hp, table["Boone"].crippled) == (1, ())
