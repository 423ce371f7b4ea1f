"""Conditions on places, with damage, and how long each lasts."""

import pytest

from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, asked, fighter, posse, scene, story, type_in, who
from tests.campaign.walk import GAMES

ROOMS = [{"name": "Room", "at": [0, 0]}, {"name": "Yard", "at": [0, 6]}]


def two(rules, ada="Room", cole="Room", *more):
    cast = fighter("Ada", place=ada, hp=50, player=True), fighter("Cole", place=cole, hp=50)
    return scene(rules, *cast, *more, place=ROOMS)


def chance(desk):
    desk.do(c.SetSecrecy(npc_numbers=True))
    options = desk.view(desk.seat("Ada"))["seat"][0]["options"]
    return options[0]["aims"]["Cole"]["chances"]["ordinary"]


def pass_a_round(desk, *others):
    desk.do(*(c.Choose(fighter=n, action="pass") for n in ("Ada", "Cole", *others)), c.Resolve())


def names(desk, name):
    return [each["text"] for each in desk.fighter(name)["conditions"]]


@pytest.mark.parametrize(
    ("ada", "cole", "lost"),
    [("Room", "Room", 20), ("Room", "Yard", 20), ("Yard", "Room", 20), ("Yard", "Yard", 0)],
)
def test_darkness_counts_once_from_into_or_within_a_place(new_desk, ada, cole, lost):
    desk = new_desk(two("arizona", ada, cole))
    lit = chance(desk)
    desk.do(c.SetCondition(place="room", text="Darkness"))
    assert chance(desk) == lit - lost
    assert names(desk, "Ada") == (["Darkness"] if ada == "Room" else [])
    desk.do(c.Resolve())
    assert story(desk).count("-4 Darkness") == (2 if lost else 0)
    desk.do(c.SetCondition(place="Yard", text="darkness"))
    desk.do(c.SetCondition(fighters=["Ada"], text="darkness"))
    assert chance(desk) == lit - 20


def test_a_places_secret_shows_in_nothing_that_players_are_sent(new_desk):
    desk = new_desk(two("arizona"))
    chance(desk)
    before = all_seen_by(desk, desk.seat("Ada"))
    desk.do(c.SetCondition(place="Room", text="darkness", secret=True, damage=1, rounds=1))
    assert all_seen_by(desk, desk.seat("Ada")) == before
    desk.do(c.Resolve())
    assert "darkness" not in story(desk, desk.seat("Ada"))


@pytest.mark.parametrize("rules", GAMES)
def test_a_fire_burns_whoever_is_there_for_its_rounds(new_desk, rules):
    desk = new_desk(two(rules, "Room", "Yard", fighter("Late", place="Room", arrives=9, hp=50)))
    desk.do(c.SetCondition(place="Room", text="on fire", damage=3, rounds=2))
    for _ in range(3):
        pass_a_round(desk)
    assert [who(desk, name).hp for name in ("Ada", "Cole", "Late")] == [44, 50, 50]
    assert desk.view()["scene"]["places"][0]["conditions"] == []
    assert story(desk).count("3 damage") <= 3  # as it is lit, and once a round


@pytest.mark.parametrize("rules", GAMES)
def test_burning_waits_for_real_dice_across_a_restart(new_desk, rules):
    desk = new_desk(two(rules))
    desk.do(c.SetCondition(fighters=["Ada"], text="on fire", damage="d6"))
    desk.do(c.SetDice(fighters=["Ada"], real=True))
    pass_a_round(desk)
    if rules == "arizona":
        type_in(desk, "1")
    with Desk(desk.path) as again:
        assert asked(again) == [("Ada", 6, "damage taken")]
        type_in(again, "5")
        assert who(again, "Ada").hp == 45


@pytest.mark.parametrize("rules", GAMES)
def test_a_hidden_man_burns_unseen(new_desk, rules):
    sniper = fighter("Sniper", place="Room", hidden=True, hp=1)
    plain, haunted = new_desk(two(rules)), new_desk(two(rules, "Room", "Room", sniper))
    for desk, others in ((plain, ()), (haunted, ("Sniper",))):
        desk.do(c.SetCondition(place="Room", text="on fire", damage="2d4"))
        pass_a_round(desk, *others)
    assert who(haunted, "Sniper").hp == 0
    assert all_seen_by(haunted, THE_TABLE) == all_seen_by(plain, THE_TABLE)


@pytest.mark.parametrize("rules", GAMES)
def test_a_condition_for_one_round_covers_one_turn_whenever_it_is_given(new_desk, rules):
    desk = new_desk(posse(rules))
    while not desk.view()["referee"]["shots"]:
        desk.do(c.Resolve(pace="beat"))
    fired = {shooter for shooter, _ in desk.view()["referee"]["shots"]}
    everyone = list(desk.game.everyone())
    desk.do(c.SetCondition(fighters=everyone, text="dazed", rounds=1), c.Resolve())
    assert {name for name in everyone if names(desk, name)} == fired != set(everyone)
    desk.do(c.Resolve())
    assert not any(names(desk, name) for name in everyone)


def test_only_what_is_lasting_outlasts_the_scene_and_it_can_be_ended_between_scenes(new_desk):
    desk = new_desk(posse("arizona"))
    given = {"darkness": None, "mounted": None, "drunk": False, "wanted": None, "cursed": True}
    desk.do(*(c.SetCondition(fighters=["Ada"], text=t, lasting=on) for t, on in given.items()))
    desk.do(c.Modify(fighter="Ada", name="dust", to_hit=-1, lasting=True))
    desk.do(c.Resolve(), c.EndScene(), c.Rest(days=14))
    assert names(desk, "Ada") == ["wanted", "cursed"]
    desk.do(c.SetCondition(fighters=["Ada"], text="cursed", remove=True))
    desk.do(c.SetCondition(fighters=["Ada"], text="in debt", lasting=False))
    desk.do(c.OpenStreet(rules="arizona"))
    assert names(desk, "Ada") == ["wanted", "in debt"]
    assert not who(desk, "Ada").modifiers
    assert list(desk.view()["referee"]["conditions"])[:3] == ["in debt", "cursed", "wanted"]
