"""Recaps, dollars, levels and reinforcements."""

from pathlib import Path

import pytest

from sixgun.core.errors import SixgunError
from sixgun.core.story import plain_lines
from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE, Stale
from tests.campaign.builders import all_seen_by, copy_of, fighter, posse, scene, who
from tests.cli.command import sixgun


def rule(name, **values):
    return c.SetValues(fighter=name, values=values)


def dollars(desk):
    return {name: f["dollars"] for name, f in desk.roster()["fighters"].items() if f["dollars"]}


def recap(desk):
    return desk.view(THE_TABLE)["recaps"][-1]["lines"]


@pytest.fixture
def desk(new_desk):
    return new_desk(posse("arizona", title="The bank"))


def test_a_recap_has_who_fell_fled_or_was_maimed_and_what_she_said_and_no_secret(desk):
    desk.do(c.AddFighters(fighters=[fighter("Sniper", "Gang", hidden=True)]), c.Resolve())
    desk.do(*(c.Say(text=f"Word {n}.") for n in range(6)), c.Say(text="Poison.", secret=True))
    desk.do(rule("Bandit 1", status="dead"), rule("Bandit 2", status="yielded"))
    desk.do(rule("Ada", crippled=["left leg"]), rule("Sniper", status="dead"), c.EndScene())
    _, dead, yielded, maimed, said = recap(desk)
    assert ("Bandit 1" in dead, "Bandit 2" in yielded, said) == (True, True, "Word 5.")
    assert "Ada (left leg)" in maimed
    assert "Sniper" not in str(recap(desk))
    desk.do(c.OpenStreet(rules="arizona"), c.Say(text="A quiet night."), c.EndScene())
    assert recap(desk) == ["A quiet night."]


def test_she_rewords_a_recap_and_the_terminal_prints_it(desk):
    desk.do(c.PlayOut(), c.EndScene())
    made = recap(desk)
    with pytest.raises(SixgunError, match="5 lines"):
        desk.do(c.SetRecap(scene=1, text="a\n" * 6))
    desk.do(c.SetRecap(scene=1, text="They got *away*.\n\nFor now."))
    printed = sixgun("log", "--recap", "--campaign", desk.path).out
    assert printed == "# The bank\n\nThey got \\*away\\*.\n\nFor now.\n"
    desk.undo()
    assert recap(desk) == made


@pytest.mark.parametrize("rules", ["arizona", "odd"])
def test_whoever_is_ruled_down_again_needs_tending_again(new_desk, rules):
    desk = new_desk(posse(rules, opening="calm"))
    for _ in range(2):
        desk.do(rule("Ada", status="down"))
        assert not who(desk, "Ada").tended
        desk.do(c.Choose(fighter="Boone", action="tend", target="Ada"), rule("Ada", dex=9))
        assert who(desk, "Ada").tended
        desk.do(rule("Ada", status="standing"))


def test_a_late_ruling_on_a_death_corrects_the_recap_but_never_her_own_words(desk):
    desk.do(c.Resolve(), rule("Ada", status="down"), c.EndScene())
    had_she_fallen = recap(desk)
    desk.undo()
    desk.do(c.Resolve(), rule("Ada", status="dead"), c.EndScene())
    assert recap(desk) != had_she_fallen
    desk.do(rule("Ada", status="down"))
    assert recap(desk) == had_she_fallen
    desk.do(rule("Ada", status="standing"))
    assert recap(desk) == had_she_fallen
    desk.do(c.SetRecap(scene=1, text="Ada lives."))
    assert any("recap" in notice for notice in desk.do(rule("Ada", status="dead")))
    assert recap(desk) == ["Ada lives."]


def test_she_is_reminded_of_an_older_recap_and_not_of_one_that_leaves_out_the_hidden(desk):
    desk.do(c.AddFighters(fighters=[fighter("Sniper", "Gang", hidden=True)]), c.Resolve())
    desk.do(rule("Ada", status="dead"), c.EndScene(), c.SetRecap(scene=1, text="Ada is no more."))
    assert not desk.do(rule("Sniper", status="dead"))
    desk.do(c.OpenStreet(rules="arizona"), rule("Boone", status="dead"))
    assert not desk.do(rule("Boone", status="down"))
    assert any("recap" in notice for notice in desk.do(rule("Ada", status="down")))


def test_the_recaps_are_shown_until_play_goes_on(desk):
    desk.do(c.PlayOut(), c.EndScene(), c.OpenScene(scene=posse("arizona")), c.ShowRecaps())
    desk.do(c.SetHere(fighters=["Ada"], here=False))
    assert desk.view(THE_TABLE)["recaps_shown"]
    desk.do(c.Resolve(pace="beat"))
    assert not desk.view(THE_TABLE)["recaps_shown"]


def test_a_campaign_from_before_recaps_has_one(tmp_path):
    with copy_of(Path(__file__).parent / "format-2", "arizona", tmp_path) as desk:
        desk.do(c.PlayOut(), c.EndScene())
        assert set(recap(desk)) < set(plain_lines(desk.recaps()))


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_signed_figure_is_a_change(rules, new_desk):
    desk = new_desk(posse(rules))
    for typed, hp in [("-13", 7), ("+3", 10), ("3", 3), (" + 99", 20), ("−2", 18)]:
        desk.do(rule("Ada", hp=typed))
        assert who(desk, "Ada").hp == hp
    for typed, sum_ in [("+300", 300), ("+$1,200", 1500), ("-20", 1480), (40, 40), ("$7", 7)]:
        desk.do(rule("Ada", dollars=typed))
        assert dollars(desk) == {"Ada": sum_}
    for typed in ("-8", "+2.50", "+", "+99999999"):
        with pytest.raises(SixgunError):
            desk.do(rule("Ada", dollars=typed))


def test_a_player_sees_only_her_own_dollars_and_they_follow_her(desk):
    desk.do(c.Resolve(), c.SetSecrecy(npc_numbers=True))
    before = all_seen_by(desk, desk.seat("Boone"))
    desk.do(rule("Ada", dollars="+300"), rule("Bandit 1", dollars=12))
    assert all_seen_by(desk, desk.seat("Boone")) == before
    desk.do(c.EndScene(), c.OpenScene(scene=posse("arizona")))
    assert desk.view(desk.seat("Ada"))["seat"][0]["sheet"]["Dollars"] == "300"


@pytest.mark.parametrize("over", [c.CeaseFire(), c.EndScene()])
def test_the_fallen_are_searched_once_the_fight_is_over_and_no_dollar_is_lost(desk, over):
    desk.do(c.Resolve(), rule("Bandit 1", dollars=31, status="dead"), rule("Bandit 2", dollars=9))
    share = c.ShareDollars(fighters=["Ada", "Boone", "Ada"], dollars=100, taken_from=["Bandit 1"])
    with pytest.raises(SixgunError, match="during a fight"):
        desk.do(share)
    desk.do(over)
    assert desk.view()["referee"]["party"]["purses"] == {"Bandit 1": 31}
    with pytest.raises(SixgunError, match="Bandit 2"):
        desk.do(c.ShareDollars(fighters=["Ada"], taken_from=["Bandit 2"]))
    desk.do(share)
    assert dollars(desk) == {"Ada": 66, "Boone": 65, "Bandit 2": 9}


def test_a_level_adds_the_hit_die_to_both_figures(desk):
    desk.do(rule("Ada", hp=5), c.EndScene())
    second = c.GainLevel(fighter="Ada", roll="4", level=2)
    desk.do(second)
    ada = who(desk, "Ada")
    assert (ada.level, ada.hp, ada.max_hp) == (2, 9, 24)
    with pytest.raises(Stale):
        desk.do(second)
    with pytest.raises(SixgunError, match="1 to 6"):
        desk.do(c.GainLevel(fighter="Ada", roll=7))
    rolled = set()
    for _ in range(3):
        desk.do(c.GainLevel(fighter="Ada"))
        rolled.add((who(desk, "Ada").hp - 9, who(desk, "Ada").max_hp - 24))
        desk.undo()
    assert rolled in [{(face, face)} for face in range(1, 7)]


def test_odd_has_no_levels(new_desk):
    with pytest.raises(SixgunError, match="no levels"):
        new_desk(posse("odd")).do(c.GainLevel(fighter="Ada"))


def test_reinforcements_come_at_places_of_the_same_name_or_else_the_one_given(new_desk):
    places = [{"name": name, "at": [9 * n, 0]} for n, name in enumerate(["Bank", "Roof", "Street"])]
    desk = new_desk(posse("arizona", place=places))
    riders = scene(
        "arizona",
        fighter("Bandit 1", "gang", place="ROOF", hp=3, weapon="gatling", target="Ada"),
        fighter("Bart", "Gang", place="Camp", keep=True, arrives=2, target="Bandit 1"),
        fighter("Ada", "Gang", player=True),
        place=[{"name": "Camp"}, {"name": "ROOF"}],
        house={"weapons": {"gatling": {"damage": "3d6"}}},
    )
    send = c.AddShelved(name="Riders", place="street")
    desk.do(c.ShelveScene(name="Riders", scene=riders), c.Resolve(), c.Resolve(pace="beat"), send)
    new, bart = who(desk, "Bandit 4"), who(desk, "Bart")
    assert (new.place, new.side, new.target, str(new.weapon.damage)) == (
        "Roof",
        "Gang",
        "Ada",
        "3d6",
    )
    assert (bart.place, bart.arrives, bart.target) == ("Street", 4, new.id)
    assert (who(desk, "Ada").side, len(desk.game.cast)) == ("Law", 7)
    assert any("Street" in each and "Bandit 5" in each for each in desk.do(c.Resolve(), send))
    assert [each.name for each in desk.game.cast.values()][7:] == ["Bandit 5"]
