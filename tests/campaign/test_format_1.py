"""Campaigns saved mid-roll in format 1. The files are never made again: every Sixgun opens them.

Beside each is what it held when it was saved, and how it ends if the wanted die is a 4.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sixgun.campaign.migrations import migrated
from sixgun.referee.commands import PlayOut, SetSecrecy
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import asked, finish_as_refereed, lines, type_in

FOLDER = Path(__file__).parent / "format-1"


def test_it_opens_at_the_die_that_was_wanted_and_can_be_finished(saved):
    desk, held = saved
    assert (lines(desk), lines(desk, THE_TABLE)) == (held["referee"], held["table"])
    assert asked(desk) == [tuple(ask) for ask in held["asked"]]
    type_in(desk, "4")
    finish_as_refereed(desk)
    assert lines(desk)[: len(held["referee"])] == held["referee"]
    ends = {name: [f.status, f.hp, f.shots] for name, f in desk.game.everyone().items()}
    assert ends == held["at the end"]


def test_every_step_of_it_can_be_undone(saved):
    desk, _ = saved
    while desk.history.head:
        assert desk.view()["fighters"]
        desk.undo()
    assert lines(desk) == []


def test_reading_it_or_changing_nothing_never_writes_to_it(saved):
    desk, _ = saved
    desk.view(), desk.roster(), desk.present_scene()
    desk.do(SetSecrecy())
    assert desk.path.read_bytes() == (FOLDER / desk.path.name).read_bytes()
    assert list(desk.path.parent.iterdir()) == [desk.path]


@pytest.mark.parametrize("first", [lambda desk: type_in(desk, "4"), Desk.undo])
def test_a_copy_of_the_old_file_is_kept_before_the_first_new_step(first, saved):
    desk, _ = saved
    first(desk)
    desk.do(PlayOut())
    (copy,) = set(desk.path.parent.iterdir()) - {desk.path}
    assert copy.name == f"{desk.path.name}.format-1"
    assert copy.read_bytes() == (FOLDER / desk.path.name).read_bytes()
    with closing(sqlite3.connect(desk.path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (3,)


def test_an_earlier_copy_of_another_campaign_is_not_written_over(saved):
    desk, _ = saved
    earlier = desk.path.with_name(f"{desk.path.name}.format-1")
    earlier.write_text("last year's")
    type_in(desk, "4")
    assert earlier.read_text() == "last year's"
    assert earlier.with_name(f"{earlier.name}.2").exists()


def test_undo_reaches_back_across_the_change_and_play_goes_on_from_any_old_step(saved):
    desk, held = saved
    type_in(desk, "4")
    desk.undo()
    assert lines(desk) == held["referee"]
    while desk.history.head:
        desk.do(SetSecrecy(blind=not desk.game.blind))
        with Desk(desk.path) as reopened:
            assert reopened.view() == desk.view()
        desk.undo(2)
    assert lines(desk) == []


def test_a_repeated_choice_a_punch_and_a_duel_under_way_are_carried_over():
    fists = {"weapon": {"name": "fists", "melee": True}, "backup": [], "hidden": False}
    fight = {"fighters": dict.fromkeys("ABC", fists), "stage": "duel", "duelists": []}
    attack = {"action": "attack", "weapon": 1, "target": "B", "stance": "hip"}
    scene = {"fight": fight, "labels": [], "last_choices": {"A": attack, "B": None}}
    scene["resolution"] = {"start": fight, "amendments": []}
    after = migrated(json.loads(json.dumps({"offstage": {}, "scene": scene})))["scene"]
    assert after["last_attacks"] == {"A": attack}
    assert after["fight"]["fighters"]["C"]["weapon"]["subdues"]
    assert after["resolution"]["start"]["duelists"] == after["fight"]["duelists"] == ["A", "B"]
    scene["fight"] = fight | {"fighters": dict.fromkeys("BC", fists)}
    after = migrated(json.loads(json.dumps({"offstage": {}, "scene": scene})))["scene"]
    assert after["fight"]["duelists"] == []
