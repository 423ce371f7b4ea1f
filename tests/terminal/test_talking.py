"""The calm, a deed and the four actions, at the keyboard."""

import pytest

from sixgun.reading.scenes import scene_keys
from tests.campaign.builders import posse, story, who
from tests.campaign.made_up import staring  # noqa: F401
from tests.campaign.test_stops import ada_first, players_second
from tests.campaign.walk import GAMES
from tests.terminal.test_words import desk, play  # noqa: F401

# ruff: noqa: F811


@pytest.mark.usefixtures("staring")
@pytest.mark.parametrize("rules", GAMES)
def test_a_made_up_action_is_offered_worded_and_played(rules, play, desk):
    screen = play(posse(rules), "", "stare bandit 3", "pass", "go")
    assert "Ada: stare Bandit 3 down." in screen
    assert who(desk, "Bandit 3").hp == 13


def test_from_the_calm_to_a_standoff_with_a_hostage(play, desk):
    lines = ["choose cass grab martha", "choose lupe mount bay", "standoff cass pruitt lyle"]
    screen = play(dict(scene_keys("jailbreak")), *lines[:2], "look", lines[2])
    assert "holds Martha Tate" in screen and "rides Bay Mare" in screen
    assert (who(desk, "Cass Bonner").captive, who(desk, "Lupe Ortega").rides) == (
        "Martha Tate",
        "Bay Mare",
    )
    assert desk.view()["scene"]["facing"] == ["Cass Bonner", "Jailer Pruitt", "Deputy Lyle"]


def test_a_place_or_a_man_can_be_watched(play, desk):
    lines = ["fight", "choose lupe watch street", "choose cass watch pruitt", "back"]
    play(dict(scene_keys("jailbreak")), *lines)
    plans = desk.view()["referee"]["plans"]
    assert (plans["Lupe Ortega"]["place"], plans["Cass Bonner"]["target"]) == (
        "Street",
        "Jailer Pruitt",
    )


def test_a_deed_is_rolled_for_and_ruled_on(play, desk):
    play(ada_first("arizona"), "", "other shoots the lamp", "go", "try ac 5", "works It is dark.")
    assert who(desk, "Ada").weapon.loaded == 5
    assert "It is dark." in story(desk)


def test_a_chance_that_is_no_chance_is_refused_in_plain_words(play):
    shown = play(ada_first("arizona"), "", "other shoots the lamp", "go", "try 9 in 6", "try ac 40")
    assert shown.count("1 to 5 in 6") == 2 and "in_6" not in shown


def test_in_odd_players_are_asked_once_when_their_turn_comes(play, desk):
    play(players_second(), "", "dutch", "dutch", "")
    assert [who(desk, name).hp < 50 for name in ("Cole", "Dutch")] == [False, True]


def test_one_who_flees_can_be_pursued(play, desk):
    play(ada_first("odd"), "", "flee", "go", "pursue")
    assert who(desk, "Ada").fleeing


def test_part_of_a_name_will_do_for_the_place_or_the_man_that_bears_a_condition(play, desk):
    lines = ["condition office is darkness", "condition jail is drunk", "pruitt"]
    play(dict(scene_keys("jailbreak")), *lines)
    cards = {card["name"]: card["conditions"] for card in desk.view()["fighters"]}
    borne = {(each["text"], each.get("place")) for each in cards["Jailer Pruitt"]}
    assert borne == {("darkness", "Jail office"), ("drunk", None)}
