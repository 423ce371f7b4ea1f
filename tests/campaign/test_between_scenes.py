"""From scene to scene: who comes along, and how they heal."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from tests.campaign.builders import fighter, posse, scene, story, who


@pytest.fixture
def after_a_fight(new_desk):
    def make(rules, **adas):
        desk = new_desk(posse(rules))
        desk.do(c.SetValues(fighter="Ada", values=adas), c.EndScene())
        return desk

    return make


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_the_party_and_the_kept_come_along_wounds_and_all_and_extras_come_new(rules, new_desk):
    keys = posse(rules)
    keys["fighter"][2]["keep"] = True
    desk = new_desk(keys)
    desk.do(*(c.Hurt(fighter=name, damage=3) for name in ("Ada", "Bandit 1", "Bandit 2")))
    desk.do(c.EndScene(), c.OpenScene(scene=scene(rules, fighter("Eli"), fighter("Faro"))))
    assert set(desk.roster()["fighters"]) == {"Eli", "Faro", "Ada", "Boone", "Bandit 1"}
    desk.do(c.EndScene(), c.OpenScene(scene=keys))
    assert [who(desk, name).hp for name in ("Ada", "Bandit 1", "Bandit 2")] == [17, 11, 14]


def test_the_referee_is_told_of_a_name_that_is_nearly_a_kept_ones(after_a_fight):
    desk = after_a_fight("odd", hp=1)
    keys = scene("odd", fighter("ADA", player=True), fighter("Boone", player=True))
    assert desk.do(c.OpenScene(scene=keys)) == [
        '"ADA" comes new, and is not the campaign\'s "Ada". Spell them alike for one.'
    ]


def test_guns_are_reloaded_and_put_away_and_the_yielded_stand_again(after_a_fight):
    desk = after_a_fight("arizona", status="yielded", drawn=True, loaded=1, cover=3)
    desk.do(c.OpenStreet(rules="arizona"))
    ada = who(desk, "Ada")
    assert (ada.status, ada.in_hand, ada.weapon.spent, ada.cover) == ("standing", None, 0, 0)
    assert [card["name"] for card in desk.view()["fighters"]] == ["Ada", "Boone"]


def test_one_who_is_away_is_shown_at_no_place(new_desk):
    desk = new_desk(posse("odd") | {"place": [{"name": "Street", "at": [0, 0]}]})
    desk.do(c.SetHere(fighters=["Ada"], here=False))
    assert desk.view(desk.seat("Ada"))["seat"][0]["place"] is None


def test_the_dead_stay_dead_and_the_referee_is_told(after_a_fight):
    desk = after_a_fight("odd", status="dead")
    desk.do(c.Rest(days=30))
    assert desk.do(c.OpenScene(scene=posse("odd"))) == ["Ada is dead, and takes no part."]


def test_a_short_rest_restores_hp_and_a_week_in_all_restores_the_scores(after_a_fight):
    desk = after_a_fight("odd", hp=0, str=4, status="down")
    desk.do(c.Rest())
    ada = who(desk, "Ada")
    assert (ada.status, ada.hp, ada.strength) == ("standing", 20, 4)
    desk.do(c.Rest(days=6))
    assert who(desk, "Ada").strength == 4
    desk.do(c.Rest(days=1))
    assert who(desk, "Ada").strength == 10


def test_days_of_rest_add_up_only_until_the_next_scene(after_a_fight):
    desk = after_a_fight("arizona", hp=5)
    desk.do(c.Rest(days=1), c.Rest(days=2))
    assert who(desk, "Ada").hp == 6
    desk.do(c.OpenStreet(rules="arizona"), c.EndScene(), c.Rest(days=1))
    assert who(desk, "Ada").hp == 6


def test_an_arm_mends_at_full_hp_and_a_leg_needs_the_doctor_too(after_a_fight):
    desk = after_a_fight("arizona", hp=18, crippled=["left arm", "left leg"])
    desk.do(c.Rest(days=2))
    assert who(desk, "Ada").crippled == ("left arm", "left leg")
    desk.do(c.Rest(days=2))
    assert who(desk, "Ada").crippled == ("left leg",)
    desk.do(c.Rest(doctor=True))
    assert who(desk, "Ada").crippled == ()


@pytest.mark.parametrize(("rules", "fate"), [("odd", "dead"), ("arizona", "down")])
def test_the_down_do_not_get_up_if_nobody_tended_them(rules, fate, after_a_fight):
    desk = after_a_fight(rules, status="down")
    desk.do(c.Rest(untended=["ada"]))
    assert who(desk, "Ada").status == fate
    assert f"Ada: {fate}" in story(desk).partition("rest")[2]
    assert ("Ada died." in desk.game.recaps[1].lines) == (fate == "dead")


def test_there_is_no_rest_and_no_other_scene_in_the_middle_of_one(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Resolve())
    for command in (c.Rest(), c.OpenScene(scene=posse("odd"))):
        with pytest.raises(SixgunError, match="open"):
            desk.do(command)


def test_fighters_are_added_edited_and_retired_between_scenes(after_a_fight):
    desk = after_a_fight("odd")
    desk.do(
        c.AddFighters(fighters=[fighter("Marshal", "Law", hp=6)]),
        c.SetValues(fighter="marshal", values={"dex": 9, "weapon": "rifle"}),
        c.Rename(fighter="Marshal", to="Marshal Dunn"),
        c.Retire(fighter="Boone"),
        c.OpenStreet(rules="odd"),
        c.BringIn(fighters=["dunn"]),
    )
    assert list(desk.roster()["fighters"]) == ["Ada", "Marshal Dunn"]
    marshal = who(desk, "Marshal Dunn")
    assert (marshal.hp, marshal.dex, marshal.weapon.name) == (6, 9, "rifle")


def test_nobody_is_on_the_roster_without_being_kept(after_a_fight):
    desk = after_a_fight("odd")
    desk.do(c.AddFighters(fighters=[fighter("Marshal")]))
    with pytest.raises(SixgunError, match="retire"):
        desk.do(c.SetValues(fighter="Marshal", values={"keep": False}))


@pytest.mark.parametrize("gone", ["Bandit 2", "Bandit 3"])
def test_a_label_is_never_used_twice(gone, new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Retire(fighter=gone), c.AddFighters(fighters=[fighter("Bandit"), fighter(gone)]))
    assert list(desk.roster()["fighters"])[-2:] == ["Bandit 4", "Bandit 5"]


def test_the_campaigns_house_rules_go_under_each_scenes_own(after_a_fight):
    desk = after_a_fight("odd")
    desk.do(c.SetHouse(house={"morale": True, "weapons": {"revolver": {"damage": "d10"}}}))
    desk.do(c.OpenScene(scene=posse("odd", house={"morale": False})), c.Resolve())
    assert "Ada attacks Bandit 1 (revolver, d10" in story(desk)
    assert not desk.game.scene.fight.house.morale
