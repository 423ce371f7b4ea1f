"""An action says all that there is to know of it, and what is chosen is what is played."""

import pytest

import sixgun
from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import bank_job, fighter, posse, scene, story, who
from tests.campaign.made_up import staring  # noqa: F401
from tests.campaign.walk import GAMES


def plan(desk, name, key="words"):
    return desk.view()["referee"]["plans"][name][key]


def against_a_post(rules="arizona", **keys):
    """Ada against one who outlasts her cartridges, and cannot hurt her."""
    post = fighter("Cole", hp=900, weapon="knife", stays=True)
    return scene(rules, fighter("Ada", hp=40, player=True, **keys), post)


@pytest.mark.usefixtures("staring")
@pytest.mark.parametrize("rules", GAMES)
def test_a_made_up_action_is_offered_worded_played_and_repeated(rules, new_desk):
    keys = posse(rules)
    keys["fighter"][0]["hp"] = 90
    desk = new_desk(keys)
    desk.do(c.Choose(fighter="Ada", target="Bandit 2"), c.Resolve())
    (offer,) = (
        o for o in desk.view(desk.seat("Ada"))["seat"][0]["options"] if o["action"] == "stare"
    )
    assert (offer["phrase"], offer["hostile"]) == ("stare {target} down", False)
    desk.do(c.Choose(fighter="Ada", action="stare", target="Bandit 3"))
    assert plan(desk, "Ada", "brief") == "stare Bandit 3 down"
    desk.do(c.Resolve(), c.Resolve())
    assert who(desk, "Bandit 3").hp == 12
    desk.do(c.Hurt(fighter="Bandit 3", damage=99))
    assert plan(desk, "Ada", "target") == "Bandit 2"  # her attack was not forgotten


@pytest.mark.usefixtures("staring")
@pytest.mark.parametrize("rules", GAMES)
def test_a_made_up_action_is_handed_to_the_odds(rules, new_desk):
    bulletproof = {"armour": 20} if rules == "odd" else {"ac": -20}
    cole = fighter("Cole", hp=1, weapon="knife", stays=True, **bulletproof)
    desk = new_desk(scene(rules, fighter("Ada"), cole))
    desk.do(c.Choose(fighter="Ada", action="stare", target="Cole"))
    odds = sixgun.chances(desk.present_scene(), rounds=1, trials=20, seed=1).to_dict()
    assert odds["sides"]["Ada"]["p"] == 1
    assert odds["trials"] == 20


def test_an_order_to_a_side_keeps_the_weapon_and_stance_just_chosen(new_desk):
    keys = posse("arizona")
    keys["fighter"][0]["backup"] = ["dynamite"]
    desk = new_desk(keys)
    desk.do(c.Choose(fighter="Ada", target="Bandit 1", weapon=1))
    assert plan(desk, "Ada", "brief") == "attack Bandit 1, dynamite"
    desk.do(c.Resolve(), c.Choose(fighter="Ada", target="Bandit 3", weapon=0, stance="aim"))
    desk.do(c.Order(fighters=["Ada", "Boone"], target="Bandit 2"))
    assert plan(desk, "Ada") == "attack Bandit 2, revolver, aim"
    assert plan(desk, "Ada", "brief") == "attack Bandit 2, aim"


@pytest.mark.parametrize("rules", GAMES)
def test_dynamite_is_thrown_once_and_he_goes_back_to_his_gun(rules, new_desk):
    desk = new_desk(against_a_post(rules, backup=["dynamite"]))
    desk.do(c.Choose(fighter="Ada", target="Cole", weapon=1), c.Resolve())
    assert plan(desk, "Ada").startswith("attack Cole, revolver")


def test_a_punch_does_not_turn_into_a_shot_when_its_target_steps_away(new_desk):
    keys = against_a_post() | {"place": [{"name": "Bar"}, {"name": "Door", "at": [9, 0]}]}
    keys["fighter"].append(fighter("Drunk", hp=40, bystander=True))
    desk = new_desk(keys)
    desk.do(c.Choose(fighter="Ada", action="punch", target="Drunk"), c.Resolve())
    desk.do(c.PutAt(fighters=["Drunk"], place="Door"))
    assert plan(desk, "Ada", "target") != "Drunk"


def test_an_enemy_who_waits_from_the_start_is_named_to_the_referee(new_desk):
    desk = new_desk(scene("odd", fighter("Ada"), fighter("Widow", waits=True)))
    assert "Widow" in desk.view()["referee"]["hint"]


def test_an_empty_revolver_is_reloaded_for_one_round(new_desk):
    desk = new_desk(against_a_post())
    desk.do(c.Choose(fighter="Ada", target="Cole"), *[c.Resolve()] * 8)
    assert (who(desk, "Ada").shots, who(desk, "Ada").weapon.loaded) == (7, 2)


def test_two_guns_are_both_reloaded_and_both_fired_again(new_desk):
    desk = new_desk(against_a_post(weapon="derringer", backup=["derringer"]))
    desk.do(c.Choose(fighter="Ada", target="Cole", modifiers=["two guns"]), *[c.Resolve()] * 4)
    assert [each.loaded for each in who(desk, "Ada").weapons] == [2, 2]
    assert plan(desk, "Ada", "brief") == "attack Cole, two guns"


def test_a_trick_that_lapses_is_announced(new_desk):
    desk = new_desk(against_a_post(backup=["revolver"]))
    desk.do(c.Choose(fighter="Ada", target="Cole", modifiers=["two guns"]), c.Resolve())
    desk.do(c.SetValues(fighter="Ada", values={"crippled": ["left arm"]}))
    (notice,) = desk.do(c.Resolve())
    assert "two guns" in notice


def test_a_rifleman_whose_arm_is_crippled_keeps_his_target(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Choose(fighter="Boone", target="Bandit 3", weapon=1), c.Resolve())
    desk.do(c.SetValues(fighter="Boone", values={"crippled": ["left arm"]}))
    assert plan(desk, "Boone") == "attack Bandit 3, revolver, ordinary"


def test_a_choice_stays_on_its_weapon_when_the_list_of_weapons_changes(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Choose(fighter="Boone", target="Bandit 3", weapon=1))
    desk.do(c.SetValues(fighter="Boone", values={"backup": ["dynamite", "rifle"]}))
    assert plan(desk, "Boone") == "attack Bandit 3, rifle, ordinary"


def test_she_may_flee_from_a_hidden_man_who_has_fired_and_her_phone_still_asks(new_desk):
    desk = new_desk(
        scene(
            "odd",
            fighter("Ada", "Law", hp=40, player=True),
            fighter("Cleo", "Law", hp=40, player=True),
            fighter("Ike", "Gang", hp=0, str=1, weapon="none"),
            fighter("Sniper", "Gang", hidden=True, target="Cleo"),
        )
    )
    desk.do(*(c.Choose(fighter=name, action="pass") for name in ("Ada", "Cleo")), c.Resolve())
    desk.do(c.Choose(fighter="Ada", target="Ike"), c.Choose(fighter="Cleo", action="flee"))
    desk.do(c.Resolve())
    assert who(desk, "Cleo").state == "fled"
    seen = desk.view(THE_TABLE)["scene"]
    assert (seen["seems_over"], seen["awaited"]) == (False, ["Ada"])


def test_latecomers_keep_an_order_until_they_arrive(new_desk):
    desk = new_desk(bank_job())
    desk.do(c.Order(fighters=["Deputy Ames"], place="Horse trough"))
    assert plan(desk, "Deputy Ames", "place") == "Horse trough"
    desk.do(c.Resolve(), c.Resolve())
    assert who(desk, "Deputy Ames").heading == "Horse trough"
    assert "Deputy Ames" in story(desk)


def test_a_target_is_offered_only_from_where_he_can_be_seen(new_desk):
    places = [
        {"name": "Street"},
        {"name": "Bar", "at": [0, 9], "sees": ["Street"]},
        {"name": "Back room", "at": [0, 15], "sees": ["Bar"]},
    ]
    ada, lookout = fighter("Ada", place="Bar"), fighter("Lookout", place="Street")
    attack = new_desk(scene("odd", ada, lookout, place=places)).fighter("Ada")["options"][0]
    assert attack["vantages"] == {"Lookout": [None, "Street"]}


def test_no_round_is_offered_to_one_fighter_alone(new_desk):
    desk = new_desk()
    desk.do(c.OpenStreet(rules="odd"), c.AddFighters(fighters=[fighter("Ada")]))
    assert desk.view()["referee"]["steps"] == []
