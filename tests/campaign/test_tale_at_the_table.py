"""What is read aloud in saved play: the same on every screen, with the secrets marked."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_REFEREE, THE_TABLE
from tests.campaign.builders import bank_job, copy_of, fighter, posse, scene, story
from tests.campaign.walk import A_FEW_WALKS, GAMES, stumble


def aloud(desk, viewer=THE_REFEREE, *, secret=False):
    lines = (each for each in desk.view(viewer)["tale"] if each.get("secret", False) == secret)
    return [(each["text"], each.get("figure")) for each in lines]


@pytest.mark.parametrize("rules", GAMES)
@settings(A_FEW_WALKS, max_examples=3)
@given(dice=st.randoms(use_true_random=True))
def test_what_the_referee_may_read_out_is_what_the_table_is_shown(rules, dice):
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder, "walk")) as desk:
        for _ in range(70):
            stumble(dice, desk, rules)
            if desk.game.open_scene and not desk.game.npc_numbers:
                assert aloud(desk) == aloud(desk, THE_TABLE)
                assert aloud(desk, THE_TABLE, secret=True) == []


@pytest.mark.parametrize("rules", GAMES)
def test_a_hidden_mans_shot_is_there_to_read_out_and_who_fired_it_is_a_secret(rules, new_desk):
    keys = posse(rules)
    keys["fighter"].insert(0, fighter("Sniper", "Hills", hidden=True, hp=30, weapon="rifle"))
    desk = new_desk(keys)
    desk.do(c.Resolve(), c.Say(text="The sniper is out of water.", secret=True))
    assert aloud(desk) == aloud(desk, THE_TABLE)
    assert not any("niper" in text for text, _ in aloud(desk))
    assert sum("niper" in text for text, _ in aloud(desk, secret=True)) >= 2


def test_undo_and_a_restart_give_the_same_words(new_desk):
    desk = new_desk(bank_job())
    desk.do(c.Resolve())
    desk.do(c.Resolve())
    first = aloud(desk)
    desk.undo()
    assert len(aloud(desk)) < len(first)
    desk.do(c.Resolve())
    with Desk(desk.path) as again:
        assert aloud(desk) == aloud(again) == first


def test_bookkeeping_is_in_the_log_and_only_a_fall_is_read_out(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Resolve())
    before, logged = aloud(desk), story(desk)
    desk.do(
        c.SetValues(fighter="Bandit 1", values={"stays": True, "ac": 5}),
        c.Modify(fighter="Ada", name="darkness"),
        c.SetScene(values={"distance": 30}),
    )
    assert (aloud(desk), story(desk).count("\n")) == (before, logged.count("\n") + 3)
    desk.do(c.SetValues(fighter="Bandit 1", values={"status": "dead"}))
    ((text, _),) = aloud(desk)[len(before) :]
    assert "Bandit 1" in text


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("opening", ["fight", "standoff", "duel"])
def test_every_next_shows_something_new(rules, opening, new_desk):
    keys = posse(rules, opening=opening, fight_on=True)
    for each in keys["fighter"]:
        each["hp"] = 3
    desk = new_desk(keys)
    for _ in range(25):
        before = aloud(desk, THE_TABLE)
        desk.do(c.Resolve(pace="beat"))
        assert aloud(desk, THE_TABLE) != before, story(desk)
        if desk.game.scene.fight.decided:
            break


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
@pytest.mark.parametrize("rules", GAMES)
def test_an_old_campaigns_story_still_reads(folder, rules, tmp_path):
    with copy_of(Path(__file__).parent / folder, rules, tmp_path) as desk:
        lines = desk.view()["tale"]
        kept = "\n".join(text for each in lines for text in (each["text"], *each["sums"]))
        assert all(t.get("text", "") in kept for passage in desk.chapter() for t in passage)
        assert len(lines) > 2


@pytest.mark.parametrize("ada", [{"hp": 9}, {"hp": 1}, {"hp": 1, "str": 1}, {"armour": 3}])
def test_an_attack_from_hiding_is_told_as_one_whatever_it_does(new_desk, ada):
    zeke = fighter("Zeke", hidden=True, weapon="knife", rolls=[3])
    desk = new_desk(scene("odd", fighter("Ada", **ada), zeke))
    desk.do(c.Resolve())
    assert "unseen" in aloud(desk, THE_TABLE)[-1][0]


def test_a_save_is_told_with_its_wound_though_the_shooter_is_seen_between_them(new_desk):
    places = [{"name": "Yard"}, {"name": "Cellar", "hidden": True, "sees": []}]
    zeke = fighter("Zeke", place="Cellar", weapon="knife", rolls=[3])
    desk = new_desk(scene("odd", fighter("Ada", hp=1, rolls=[20]), zeke, place=places))
    desk.do(c.Choose(fighter="Zeke", target="Ada", place="Yard"), c.Resolve())
    *_, wound, seen = desk.view(THE_TABLE)["tale"]
    assert (wound["tone"], "Ada" in seen["text"]) == ("fall", False)


def test_a_nerve_that_holds_twice_running_is_not_told_as_news_twice(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(*[c.CallMorale(side="Gang", modifier=20)] * 2)
    assert ["Gang" in text for text, _ in aloud(desk)[-2:]] == [True, False]
