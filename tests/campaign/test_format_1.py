"""Campaigns saved mid-roll in format 1. The files are never made again: every Sixgun opens them.

Beside each is what it held when it was saved, and how it ends if the wanted die is a 4.
"""

import json
import shutil
from pathlib import Path

import pytest

from sixgun.referee.commands import EndScene, PlayOut
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import asked, lines, type_in

FOLDER = Path(__file__).parent / "format-1"


@pytest.fixture(params=["odd", "arizona"])
def saved(request, tmp_path):
    held = json.loads((FOLDER / f"{request.param}.json").read_text(encoding="utf-8"))
    with Desk(Path(shutil.copy(FOLDER / f"{request.param}.sixgun", tmp_path))) as desk:
        yield desk, held


def test_it_opens_at_the_die_that_was_wanted_and_can_be_finished(saved):
    desk, held = saved
    assert (lines(desk), lines(desk, THE_TABLE)) == (held["referee"], held["table"])
    assert asked(desk) == [tuple(ask) for ask in held["asked"]]
    type_in(desk, "4")
    desk.do(PlayOut(), EndScene())
    assert lines(desk)[: len(held["referee"])] == held["referee"]
    ends = {name: [f.status, f.hp, f.shots] for name, f in desk.game.everyone().items()}
    assert ends == held["at the end"]


def test_every_step_of_it_can_be_undone(saved):
    desk, _ = saved
    while desk.history.head:
        assert desk.view()["fighters"]
        desk.undo()
    assert lines(desk) == []
