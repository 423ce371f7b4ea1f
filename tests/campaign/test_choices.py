"""Gathering choices."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE, Viewer
from tests.campaign.builders import all_seen_by, fighter, posse, scene, story, who


def waiting(desk):
    return [card["name"] for card in desk.view(THE_TABLE)["fighters"] if card.get("waiting")]


def test_a_restart_with_two_of_four_targets_chosen_keeps_both_still_secret(new_desk):
    names = ["Ada", "Boone", "Cole", "Dutch"]
    keys = scene("odd", *(fighter(name, player=True) for name in names), opening="standoff")
    paths = []
    for target in ("Cole", "Dutch"):
        with new_desk(keys) as desk:
            desk.do(c.Choose(fighter="Ada", target=target))
            desk.do(c.Choose(fighter="Boone", target=target))
        paths.append(desk.path)
    with Desk(paths[0]) as one, Desk(paths[1]) as other:
        assert waiting(one) == ["Cole", "Dutch"]
        assert [one.fighter(name)["chosen"] for name in names[:2]] == ["attack Cole, revolver"] * 2
        cole = Viewer(seat=("Cole",))
        assert all_seen_by(one, cole) == all_seen_by(other, cole)


def test_bob_asks_which():
    names = ["Lil Bob", "Big Bob", "Bobbina", "Ike", "Spike Jones"]
    with pytest.raises(SixgunError, match='by "bob": Lil Bob, Big Bob or Bobbina'):
        which("bob", names)
    assert [which(typed, names) for typed in ("BIG", "ik", "bina")] == ["Big Bob", "Ike", "Bobbina"]


def test_only_what_is_possible_is_offered_or_accepted(new_desk):
    desk = new_desk(posse("arizona", distance=100))
    desk.do(c.SetValues(fighter="Ada", values={"crippled": ["left leg", "right leg"]}))
    options = desk.fighter("Ada")["options"]
    assert {"attack", "reload", "tend"}.isdisjoint(option["action"] for option in options)
    assert "run" not in options[0]["stances"]
    for choice in ({"target": "Bandit 1"}, {"action": "pass", "stance": "evade"}):
        with pytest.raises(SixgunError, match=r"cannot|impossible"):
            desk.do(c.Choose(fighter="Ada", **choice))
    desk.do(c.Choose(fighter="Boone", target="Bandit 1"))
    assert desk.fighter("Boone")["chosen"] == "attack Bandit 1, rifle, ordinary"


def test_what_is_offered_first_is_always_possible(new_desk):
    desk = new_desk(posse("arizona", distance=100))
    desk.do(c.SetValues(fighter="Ada", values={"move": 0}))
    desk.do(c.Choose(fighter="Ada", **desk.fighter("Ada")["suggested"]))
    assert waiting(desk) == ["Boone"]


def test_same_as_last_round_is_one_action_and_says_who_cannot(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(
        c.Choose(fighter="Ada", target="Bandit 2", stance="evade"),
        c.Choose(fighter="Boone", target="Bandit 3", stance="hip", weapon=1),
        c.Resolve(),
        c.SetValues(fighter="Bandit 3", values={"status": "yielded"}),
    )
    assert desk.do(c.RepeatChoices()) == ["Boone cannot do the same again."]
    assert waiting(desk) == ["Boone"]
    assert desk.fighter("Ada")["chosen"] == "attack Bandit 2, revolver, evade"
    assert desk.fighter("Boone")["usual"] == "attack Bandit 1, rifle, hip"


def test_leaving_the_npcs_to_themselves_is_one_action(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Choose(fighter="Bandit 3", action="pass"), c.Resolve(), c.Resolve())
    assert who(desk, "Bandit 3").shots == 0
    desk.do(c.LeaveToThemselves())
    assert waiting(desk) == ["Ada", "Boone"]
    desk.do(c.Resolve())
    assert who(desk, "Bandit 3").shots == 1


def test_a_choice_can_change_until_the_dice_roll_and_follows_a_new_name(new_desk):
    desk = new_desk(posse("odd", opening="standoff"))
    desk.do(c.Choose(fighter="Ada", action="hold fire"), c.Choose(fighter="Ada", target="Bandit 2"))
    desk.do(c.Rename(fighter="Bandit 2", to="Slim"), c.Rename(fighter="Ada", to="Adah"))
    assert desk.fighter("Adah")["chosen"] == "attack Slim, revolver"
    desk.do(c.Resolve(pace="beat"))
    with pytest.raises(SixgunError, match="already rolling"):
        desk.do(c.Choose(fighter="Adah", action="hold fire"))


def test_a_choice_that_has_become_impossible_is_reported(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Choose(fighter="Ada", target="Bandit 2"), c.Retire(fighter="Bandit 2"))
    assert "Ada's choice was no longer possible" in desk.do(c.Resolve())[0]


def test_a_duel_flows_into_a_fight_on_the_referees_word(new_desk):
    desk = new_desk(posse("odd", opening="duel", duelists=["Ada", "Bandit 1"]))
    assert waiting(desk) == []
    desk.do(c.Resolve())
    assert "less honourable" in desk.view()["referee"]["over"]
    desk.do(c.Choose(fighter="Boone", action="other", note="kicks the lamp over"), c.Resolve())
    assert "Boone does something else: kicks the lamp over" in story(desk)
    assert desk.view()["referee"]["over"] is None


def test_one_with_no_shot_is_offered_the_place_that_she_would_go_to_by_herself(new_desk):
    places = [
        {"name": "Barn", "at": [0, 0], "sees": ["Trough"]},
        {"name": "Trough", "at": [8, 0], "cover": 2},
        {"name": "Road", "at": [25, 0]},
    ]
    pair = fighter("Ada", player=True, place="Barn"), fighter("Cole", place="Road")
    desk = new_desk(scene("arizona", *pair, place=places, tactics="sensible"))
    (ada,) = desk.view(desk.seat("Ada"))["seat"]
    assert (ada["suggested"]["action"], ada["suggested"]["place"]) == ("go", "Trough")


def test_a_choice_to_take_a_weapon_says_which(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetValues(fighter="Bandit 1", values={"backup": ["knife"], "status": "dead"}))
    desk.do(c.Choose(fighter="Ada", action="take", target="Bandit 1", item="knife"))
    assert "knife" in desk.fighter("Ada")["chosen"]
