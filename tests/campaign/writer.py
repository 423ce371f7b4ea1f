"""Processes that write to a campaign, for tests to race and to kill.

They are forked from one that has Sixgun loaded, since loading it fifty times would take a minute.
Run as: python writer.py kill|race CAMPAIGN
"""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from sixgun.referee.commands import SetValues
from sixgun.referee.desk import Desk

PAIR = ("Ada", "Boone")
KILLS = 50
RACED_STEPS = 40


def mark(desk, words, tap=None):
    """One step in two parts, so that half of one would show."""
    rulings = (SetValues(fighter=name, values={"gear": words}, reason=words) for name in PAIR)
    desk.do(*rulings, tap=tap)


def forked(work):
    if child := os.fork():
        return child
    status = 1
    try:
        work()
        status = 0
    finally:
        os._exit(status)


def write_until_killed(path, acknowledgements):
    with Desk(path) as desk:
        while True:
            step = desk.history.last + 1
            mark(desk, f"step {step}")
            os.write(acknowledgements, f"{step}\n".encode())


def kill(path):
    dice = random.Random(50)
    for _ in range(KILLS):
        reading, writing = os.pipe()
        child = forked(lambda pipe=writing: write_until_killed(path, pipe))
        os.close(writing)
        with os.fdopen(reading) as pipe:
            first = pipe.readline()
            time.sleep(dice.uniform(0, 0.015))
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
            acknowledged = int((first + pipe.read()).split()[-1])
        with Desk(path) as desk:
            gear = [desk.game.everyone()[name].gear for name in PAIR]
            found = {"saved": desk.history.last, "gear": gear, "told": len(desk.story())}
        print(json.dumps({"signal": os.WTERMSIG(status), "acknowledged": acknowledged, **found}))


def race(path):
    def write(writer):
        with Desk(path) as desk:
            for nth in range(RACED_STEPS):
                mark(desk, f"{writer} {nth}")
                mark(desk, f"both {nth}", tap=f"tap {nth}")

    children = [forked(lambda writer=writer: write(writer)) for writer in ("left", "right")]
    sys.exit(any([os.waitpid(child, 0)[1] for child in children]))  # noqa: C419 - wait for both


if __name__ == "__main__":
    {"kill": kill, "race": race}[sys.argv[1]](Path(sys.argv[2]))
