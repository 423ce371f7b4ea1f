from sixgun.rules.arizona.wounds import cripple
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.ruleset import RestTaken
from tests.rules.table import arizona

ARM, LEG = ("right arm",), ("left leg",)
DOCTOR = RestTaken(doctor=True)


def rested(*rests, house=(), **hurt):
    """Ada is at 2 hp of 4, and so four days from full health."""
    table = arizona({"hp": 2, "max_hp": 4}, {}, house=dict(house)).set("Ada", **hurt)
    ada = table["Ada"]
    for rest in rests:
        ada = table.rules.rest(ada, rest, table.fight.house)
    return ada


def test_two_full_days_heal_1_hp_up_to_full_hp():
    assert [rested(RestTaken(days)).hp for days in (0, 1, 2, 3, 4, 30)] == [2, 2, 3, 3, 4, 4]


def test_odd_days_add_up_across_rests():
    assert rested(RestTaken(1), RestTaken(1), RestTaken(1)).hp == 3


def test_an_arm_mends_at_full_hp():
    assert rested(RestTaken(3), crippled=ARM).crippled == ARM
    assert rested(RestTaken(4), crippled=ARM).crippled == ()


def test_a_leg_needs_both_full_hp_and_a_doctor():
    assert rested(RestTaken(30), crippled=LEG).crippled == LEG
    assert rested(RestTaken(3, doctor=True), crippled=LEG).crippled == LEG
    assert rested(RestTaken(4, doctor=True), crippled=LEG).crippled == ()


def test_the_doctor_may_come_before_the_rest_or_after_it():
    assert rested(DOCTOR, RestTaken(4), crippled=LEG).crippled == ()
    assert rested(RestTaken(4), DOCTOR, crippled=LEG).crippled == ()


def test_a_limb_crippled_after_the_doctor_came_needs_him_again():
    table = arizona({"hp": 2, "max_hp": 4}, {}).set("Ada", crippled=LEG)
    rules, house = table.rules, table.fight.house
    shot_again = cripple(rules.rest(table["Ada"], DOCTOR, house), "right leg")
    assert "right leg" in rules.rest(shot_again, RestTaken(30), house).crippled


def test_the_doctor_heals_no_hp():
    assert rested(DOCTOR).hp == 2


def test_under_doctor_for_arms_an_arm_needs_him_too():
    house = {"doctor_for_arms": True}
    assert rested(RestTaken(4), crippled=ARM, house=house).crippled == ARM
    assert rested(RestTaken(4), DOCTOR, crippled=ARM, house=house).crippled == ()


def test_the_down_stand_again_at_1_hp_unless_nobody_tended_them():
    up = rested(RestTaken(), hp=0, status=Status.DOWN)
    assert (up.status, up.hp) == ("standing", 1)
    assert rested(RestTaken(tended=False), hp=0, status=Status.DOWN).status == "down"
