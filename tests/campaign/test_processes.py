"""A process that is killed, and two at once."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from sixgun.referee.commands import Choose, Resolve
from sixgun.referee.desk import Desk
from sixgun.referee.step import Stale
from tests.campaign import writer
from tests.campaign.builders import posse, story

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")


def run_writer(job, path):
    command = [sys.executable, writer.__file__, job, path]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300).stdout


@forks
def test_killed_at_any_moment_it_keeps_every_acknowledged_step_and_no_half_step(new_desk):
    kills = [
        json.loads(row) for row in run_writer("kill", new_desk(posse("odd")).path).splitlines()
    ]
    assert len(kills) == 50
    for found in kills:
        assert found["signal"] == signal.SIGKILL
        assert found["saved"] - found["acknowledged"] in (0, 1)
        assert found["gear"] == [f"step {found['saved']}"] * 2
        title = found["saved"] > 1
        assert found["told"] == title + 2 * (found["saved"] - 1)


@forks
def test_two_processes_lose_no_step_and_count_a_shared_tap_once(new_desk):
    desk = new_desk(posse("odd"))
    run_writer("race", desk.path)
    marks = re.findall(r"\((\w+) (\d+)\)", story(desk))
    assert marks[::2] == marks[1::2]
    for name in ("left", "right", "both"):
        assert [int(nth) for by, nth in marks[::2] if by == name] == [*range(writer.RACED_STEPS)]


def test_a_step_that_is_overtaken_is_played_again_on_the_new_state(new_desk):
    desk = new_desk(posse("odd"))
    with Desk(desk.path) as other:

        class Slow(Choose):
            def apply(self, step):
                if other.history.last == 1:
                    other.do(Choose(fighter="Boone", target="Bandit 2"))
                return super().apply(step)

        desk.do(Slow(fighter="Ada", target="Bandit 1"))
        assert list(other.game.scene.choices) == ["Boone", "Ada"]


def test_two_referees_who_both_play_the_round_play_it_once(new_desk):
    desk = new_desk(posse("odd"))
    with Desk(desk.path) as other:
        at = other.view()["referee"]["at"]
        desk.do(Resolve(at=at))
        with pytest.raises(Stale, match="played already"):
            other.do(Resolve(at=at))
        assert other.game.scene.fight.round == 1
