"""The round stops for a deed, for a flight, and in `odd` for the players' choices."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, asked, fighter, lines, scene, story, type_in, who
from tests.campaign.walk import GAMES

PLAY = c.Resolve(stops=True)
LAMP = c.Choose(fighter="Ada", action="other", note="shoots out the lamp")


def ada_first(rules, *more, **keys):
    """Ada acts before Cole, in either game."""
    ada = fighter("Ada", "Law", hp=50, dex=18, player=True)
    cole = fighter(
        "Cole", "Gang", hp=50, **({"surprised": True, "dex": 3} if rules == "arizona" else {})
    )
    return scene(rules, ada, cole, *more, **keys)


def stop(desk, viewer=THE_TABLE):
    return desk.view(viewer)["scene"]["stop"]


@pytest.mark.parametrize("rules", GAMES)
def test_the_round_stops_for_a_deed_and_what_she_changes_counts_for_the_rest(rules, new_desk):
    desk = new_desk(ada_first(rules))
    desk.do(LAMP, PLAY)
    assert (desk.view()["scene"]["next"], stop(desk)["words"]) == ("rule", "shoots out the lamp")
    with Desk(desk.path) as restarted:
        restarted.do(c.Rule(text="The lamp goes out."))
        restarted.do(c.SetValues(fighter="Cole", values={"status": "yielded"}), PLAY)
    assert who(desk, "Cole").shots == 0
    assert "The lamp goes out." in story(desk, THE_TABLE)
    assert desk.view()["referee"]["plans"]["Ada"]["words"] is None


@pytest.mark.parametrize("rules", GAMES)
def test_a_client_that_never_asks_for_stops_meets_none_and_can_pass_one(rules, new_desk):
    plain, stopped = new_desk(ada_first(rules)), new_desk(ada_first(rules))
    plain.do(LAMP, c.Resolve())
    stopped.do(LAMP, PLAY, c.Resolve())
    assert stop(plain) is None
    assert lines(plain) == lines(stopped)


def test_a_second_tap_neither_plays_on_nor_rules_twice(new_desk):
    desk = new_desk(ada_first("odd"))
    desk.do(LAMP, PLAY)
    with pytest.raises(SixgunError, match="waiting for your ruling"):
        desk.do(PLAY)
    desk.do(c.Rule())
    with pytest.raises(SixgunError, match="no longer waiting"):
        desk.do(c.Rule())
    desk.undo()
    assert stop(desk)["kind"] == "deed"


def test_two_deeds_in_a_tie_are_ruled_on_in_turn(new_desk):
    ada, boone = (fighter(name, "Law", player=True, rolls=[6]) for name in ("Ada", "Boone"))
    desk = new_desk(scene("arizona", ada, boone, fighter("Cole", rolls=[1])))
    desk.do(LAMP, c.Choose(fighter="Boone", action="other", note="yells"), PLAY, c.Rule())
    assert stop(desk)["fighters"] == ["Boone"]


@pytest.mark.parametrize(("face", "hits"), [(12, True), (11, False)])
def test_a_shot_at_an_ac_has_his_own_sums_and_spends_a_cartridge(face, hits, new_desk):
    desk = new_desk(ada_first("arizona"))
    desk.do(LAMP, PLAY, c.SetDice(fighters=["Ada"], real=True), c.RollForDeed(ac=6))
    assert asked(desk) == [("Ada", 20, "attack on a thing")]
    type_in(desk, str(face))
    assert (stop(desk)["rolled"], who(desk, "Ada").weapon.loaded) == (hits, 5)
    assert desk.view()["referee"]["steps"][0]["command"]["works"] == hits


@pytest.mark.parametrize(
    ("how", "face", "holds"), [({"in_6": 2}, 3, False), ({"save": "DEX"}, 18, True)]
)
def test_a_save_or_so_many_in_6(how, face, holds, new_desk):
    desk = new_desk(ada_first("odd"))
    desk.do(LAMP, PLAY, c.SetDice(fighters=["Ada"], real=True), c.RollForDeed(**how))
    type_in(desk, str(face))
    assert stop(desk)["rolled"] == holds


@pytest.mark.parametrize("rules", GAMES)
def test_a_hidden_mans_deed_makes_no_pause(rules, new_desk):
    def seen(*choices):
        desk = new_desk(ada_first(rules, fighter("Sniper", "Gang", hidden=True)))
        desk.do(*choices, PLAY)
        return all_seen_by(desk, THE_TABLE)

    idle, busy = (c.Choose(fighter="Sniper", action=each, note="x") for each in ("pass", "other"))
    assert seen(busy) == seen(idle)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("places", [[], [{"name": "Bar"}]])
def test_one_who_flees_is_let_go_or_pursued_in_one_step(rules, places, new_desk):
    desk = new_desk(ada_first(rules, place=places))
    desk.do(c.Choose(fighter="Ada", action="flee"), PLAY)
    assert (stop(desk)["kind"], who(desk, "Ada").status) == ("flight", "standing")
    desk.do(c.Rule(works=True))
    assert who(desk, "Ada").state == "fled"
    desk.undo()
    desk.do(c.Rule(works=False))
    assert (who(desk, "Ada").fleeing, who(desk, "Cole").shots) == (True, 1)
    desk.do(PLAY)
    if rules == "arizona":
        desk.do(PLAY)
    assert who(desk, "Ada").state == "fled"


@pytest.mark.parametrize(("boones_die", "tied"), [(3, True), (1, False)])
def test_she_is_told_if_a_pursuit_catches_up_one_whom_she_let_go(boones_die, tied, new_desk):
    ada = fighter("Ada", "Law", hp=50, player=True, rolls=[3])
    boone = fighter("Boone", "Law", hp=50, player=True, rolls=[boones_die])
    desk = new_desk(scene("arizona", ada, boone, fighter("Cole", "Gang")))
    desk.do(*(c.Choose(fighter=name, action="flee") for name in ("Ada", "Boone")), PLAY)
    desk.do(c.Rule(fighter="Ada", works=True))
    notices = desk.do(c.Rule(fighter="Boone", works=False))
    assert ("Ada" in str(notices), who(desk, "Ada").fleeing) == (tied, tied)


def test_moving_an_earlier_shot_asks_for_the_ruling_again(new_desk):
    keys = ada_first("odd")
    keys["fighter"][:0] = [fighter("Boone", "Law")]
    keys["fighter"] += [fighter("Dutch", "Gang", hp=50)]
    desk = new_desk(keys)
    desk.do(LAMP, PLAY, c.Rule(text="The lamp goes out."))
    desk.do(c.MoveShot(shooter="Boone", target="Dutch", take_back=True))
    assert stop(desk)["kind"] == "deed"
    assert "The lamp goes out." not in story(desk)


def players_second():
    gang = [fighter(name, "Gang", hp=50) for name in ("Cole", "Dutch")]
    return scene("odd", *gang, *(fighter(n, "Law", hp=50, player=True) for n in ("Ada", "Boone")))


@pytest.mark.parametrize("played_on", [False, True])
def test_what_was_chosen_at_the_stop_outlasts_moving_an_earlier_shot(played_on, new_desk):
    desk = new_desk(players_second())
    desk.do(c.Choose(fighter="Cole", target="Ada"), c.Choose(fighter="Boone", action="pass"), PLAY)
    desk.do(*(c.Choose(fighter=name, action="flee") for name in ("Ada", "Boone")))
    if played_on:
        desk.do(PLAY)
    desk.do(c.MoveShot(shooter="Cole", target="Boone"))
    assert stop(desk)["kind"] == "choose"
    plans = desk.view()["referee"]["plans"]
    assert [(plans[n]["chosen"], plans[n]["words"]) for n in ("Ada", "Boone")] == [
        (True, "flee")
    ] * 2


def test_in_odd_the_players_choose_knowing_what_has_happened(new_desk):
    desk = new_desk(players_second())
    assert desk.view(THE_TABLE)["scene"]["asked_later"] == ["Ada", "Boone"]
    assert desk.view(seated=desk.seat("Ada").seat)["referee"]["hint"] is None
    desk.do(c.Choose(fighter="Boone", action="pass"), PLAY)
    now = desk.view(THE_TABLE)["scene"]
    assert (now["stop"]["kind"], now["awaited"], who(desk, "Cole").shots) == ("choose", ["Ada"], 1)
    with pytest.raises(SixgunError, match="when this round is over"):
        desk.do(c.Choose(fighter="Cole", action="flee"))
    desk.do(c.Choose(fighter="Ada", target="Dutch"), by=desk.seat("Ada"))
    desk.do(PLAY)
    assert [who(desk, name).hp < 50 for name in ("Cole", "Dutch")] == [False, True]
    assert desk.view()["referee"]["plans"]["Ada"]["target"] == "Dutch"


def test_in_odd_a_round_that_the_players_open_is_one_step(new_desk):
    desk = new_desk(ada_first("odd", fighter("Sniper", "Hills", hidden=True)))
    desk.do(PLAY)
    assert (stop(desk), who(desk, "Cole").shots) == (None, 1)


def test_hiding_the_doer_leaves_the_deed_waiting_for_its_ruling(new_desk):
    desk = new_desk(ada_first("odd"))
    desk.do(LAMP, PLAY, c.SetValues(fighter="Ada", values={"hidden": True}))
    assert desk.view()["scene"]["stop"]["fighters"] == ["Ada"]
