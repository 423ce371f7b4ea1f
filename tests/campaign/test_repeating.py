"""A repeated choice stays sensible, and nothing is chosen in silence."""

import pytest

from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import fighter, posse, scene, story, who


def plan(desk, name):
    return desk.view()["referee"]["plans"][name]["words"]


def test_closing_in_is_followed_by_the_attack(new_desk):
    desk = new_desk(posse("arizona", distance=40))
    desk.do(
        c.Choose(fighter="Ada", action="close in", target="Bandit 2", stance="run"), c.Resolve()
    )
    assert plan(desk, "Ada") == "attack Bandit 2, revolver, ordinary"


def test_a_knife_goes_on_closing_until_it_reaches(new_desk):
    ada = fighter("Ada", hp=40, weapon="rifle", backup=["knife"])
    desk = new_desk(scene("arizona", ada, fighter("Cole", hp=40, stays=True), distance=60))
    desk.do(c.Choose(fighter="Ada", action="close in", weapon=1, target="Cole"), c.Resolve())
    assert plan(desk, "Ada").startswith("close in on Cole, knife")
    desk.do(c.Resolve(), c.Resolve())
    assert plan(desk, "Ada") == "attack Cole, knife, ordinary"


def test_backing_away_is_one_move_unless_the_same_is_asked_for(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Choose(fighter="Boone", target="Bandit 2", weapon=1, stance="aim"), c.Resolve())
    desk.do(c.Choose(fighter="Boone", action="back away", stance="evade"), c.Resolve())
    assert plan(desk, "Boone") == "attack Bandit 2, rifle, aim"
    desk.do(c.RepeatChoices())
    assert plan(desk, "Boone") == "back away, evade"


def test_a_trick_shot_that_will_be_repeated_shows_in_his_row(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Choose(fighter="Ada", target="Bandit 2", modifiers=["called shot"]), c.Resolve())
    assert desk.view()["referee"]["plans"]["Ada"]["brief"] == "attack Bandit 2, called shot"


def test_a_weapon_and_a_stance_outlast_their_target(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Choose(fighter="Boone", target="Bandit 1", weapon=1, stance="hip"), c.Resolve())
    desk.do(c.Hurt(fighter="Bandit 1", damage=99))
    assert plan(desk, "Boone") == "attack Bandit 2, rifle, hip"
    desk.do(c.Resolve())
    assert "Boone fires from the hip at Bandit 2" in story(desk)


def test_an_empty_gun_is_reloaded_and_the_attack_taken_up_again(new_desk):
    ada = fighter("Ada", hp=40, backup=["buffalo rifle"])
    desk = new_desk(scene("arizona", ada, fighter("Cole", hp=40)))
    desk.do(c.Choose(fighter="Ada", target="Cole", weapon=1, stance="careful"), c.Resolve())
    assert plan(desk, "Ada") == "reload, buffalo rifle, ordinary"
    desk.do(c.Resolve())
    assert plan(desk, "Ada") == "attack Cole, buffalo rifle, careful"


def test_an_order_to_attack_does_not_keep_a_man_from_fleeing_when_he_should(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Order(fighters=["Bandit 3"], target="Boone"), c.Resolve())
    desk.do(c.SetValues(fighter="Bandit 3", values={"flees_at": 14}), c.Resolve())
    assert who(desk, "Bandit 3").state == "fled"


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_tending_offers_a_friend_first_shows_on_his_card_and_is_not_repeated(rules, new_desk):
    keys = posse(rules)
    keys["fighter"].reverse()
    desk = new_desk(keys)
    desk.do(*(c.SetValues(fighter=n, values={"status": "down"}) for n in ("Bandit 3", "Boone")))
    (tend,) = (each for each in desk.fighter("Ada")["options"] if each["action"] == "tend")
    assert tend["targets"] == ["Boone", "Bandit 3"]
    desk.do(c.Choose(fighter="Ada", action="tend", target="Boone"), c.Resolve(), c.Resolve())
    assert story(desk).count("Ada tends") == 1
    (boone,) = (each for each in desk.view(THE_TABLE)["fighters"] if each["name"] == "Boone")
    assert "tended" in boone["wounds"]


def test_a_target_picked_for_a_player_who_had_not_sealed_is_said_to_both(new_desk):
    desk = new_desk(posse("odd", opening="standoff"))
    (notice,) = desk.do(c.Choose(fighter="Ada", target="Bandit 1"), c.Resolve(pace="beat"))
    assert notice.startswith("No target was sealed for Boone, so Sixgun picks.")
    ada, boone = desk.view(desk.seat("Ada", "Boone"))["seat"]
    assert ada["why"] is None
    assert "before you had sealed a target" in boone["why"]


def test_when_a_sealed_target_is_hidden_every_screen_says_that_she_must_choose_again(new_desk):
    desk = new_desk(posse("odd", opening="standoff"))
    desk.do(
        c.Choose(fighter="Ada", target="Bandit 1"), c.Choose(fighter="Boone", target="Bandit 2")
    )
    desk.do(c.SetValues(fighter="Bandit 1", values={"hidden": True}))
    (ada,) = desk.view(desk.seat("Ada"))["seat"]
    assert ada["why"] == "You can no longer aim at that target. Choose again."
    assert desk.view(THE_TABLE)["scene"]["awaited"] == ["Ada"]
    assert not desk.view()["referee"]["plans"]["Ada"]["chosen"]


def test_the_dead_have_no_free_seat(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Hurt(fighter="Ada", damage=99))
    assert [each.name for each in desk.playable()] == ["Boone"]
