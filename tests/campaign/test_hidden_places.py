"""Nothing that is done about a hidden place names it to players."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, fighter, posse, scene, story

PLACES = [{"name": "Yard"}, {"name": "Cellar", "at": [0, 9], "hidden": True}]


def test_its_conditions_come_and_go_unseen(new_desk):
    desk = new_desk(posse("odd", place=PLACES))
    desk.do(c.Resolve(), c.SetCondition(place="Cellar", text="smoke", rounds=1), c.Resolve())
    assert story(desk).count("smoke") >= 2
    assert b"Cellar" not in all_seen_by(desk, THE_TABLE)


def test_only_the_hidden_watch_it(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", player=True), fighter("Cole"), place=PLACES))
    watch = {"action": "watch", "place": "Cellar"}
    with pytest.raises(SixgunError):
        desk.do(c.Choose(fighter="Cole", **watch))
    desk.do(c.SetValues(fighter="Cole", values={"hidden": True}))
    desk.do(c.Choose(fighter="Cole", **watch), c.Resolve())
    desk.do(c.SetValues(fighter="Cole", values={"hidden": False}))
    assert b"Cellar" not in all_seen_by(desk, THE_TABLE)
