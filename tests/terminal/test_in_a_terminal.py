"""`sixgun play` in a real pseudo-terminal, read off the screen as a person would see it."""

import os
import sys
import time
from contextlib import ExitStack

import pytest

from sixgun.referee.desk import Desk
from tests.campaign.builders import story, who

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

ROWS, COLUMNS = 50, 100
CTRL_C, CTRL_D = "\x03", "\x04"


class Terminal:
    def __init__(self, arguments, term):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream, self.sent_to_it = pyte.Stream(self.screen), ""
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "sixgun", "play", *map(str, arguments)],
            env=os.environ | {"TERM": term, "PROMPT_TOOLKIT_NO_CPR": "1"},
            dimensions=(ROWS, COLUMNS),
            encoding="utf-8",
            timeout=60,
        )

    @property
    def text(self):
        rows = (row.rstrip() for row in self.screen.display)
        return "\n".join(rows).replace("\N{NO-BREAK SPACE}", " ").strip()

    def until(self, words):
        """Wait until the words are on the screen, and a prompt is the last thing on it."""
        deadline = time.monotonic() + 45
        while not (words in (text := self.text) and ">" in text.splitlines()[-1]):
            assert time.monotonic() < deadline, f"{words!r} never came:\n{text}"
            self.read()
        return text

    def read(self):
        if self.child.expect([pexpect.TIMEOUT, "(?s).+"], timeout=0.5):
            self.sent_to_it += self.child.after
            self.stream.feed(self.child.after)

    def type(self, keys, until):
        self.child.send(keys)
        return self.until(until)

    def enter(self, line, until):
        return self.type(f"{line}\r", until)

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.sent_to_it += self.child.before
        self.child.close()
        assert self.child.exitstatus == 0
        assert "Every step is saved" in self.sent_to_it


@pytest.fixture
def campaign(tmp_path):
    return tmp_path / "evening.sixgun"


@pytest.fixture
def play(campaign):
    with ExitStack() as children:

        def start(*arguments, until, term="xterm"):
            terminal = Terminal([*arguments, "--campaign", campaign], term)
            children.callback(terminal.child.close)
            terminal.until(until)
            return terminal

        yield start


def test_a_standoff_is_chosen_in_secret_broken_off_and_played_into_a_fight(play, campaign):
    terminal = play("standoff", "--seed", 1, until="Enter asks each in turn")
    blank = terminal.enter("", "Lil Bob>")
    assert "DEX" not in blank
    terminal.child.send("ORSEM\t\t")
    terminal.read()
    assert terminal.text == blank
    terminal.enter("", "Big Bob>")
    terminal.enter("BOB", "Which?")
    terminal.enter("QUUX", "fits none")
    assert terminal.enter("BINA", "Bobbina>").splitlines()[1:4] == [
        "Lil Bob has chosen.",
        "Big Bob has chosen.",
        "",
    ]
    terminal.child.send("\x1b[A")  # the up arrow must not bring a secret back
    terminal.leave(CTRL_C)
    assert not any(word in terminal.sent_to_it for word in ("ORSEM", "BOB", "QUUX", "BINA"))
    with Desk(campaign) as desk:
        targets = {name: choice.target for name, choice in desk.game.scene.choices.items()}
    assert targets == {"Lil Bob": "Dog Horseman", "Big Bob": "Bobbina"}

    terminal = play("standoff", until="Bobbina>", term="dumb")
    terminal.enter("LIL\rOLD FI", "All are in")  # both typed before the second is asked for
    terminal.enter("", "Hands go for guns")
    terminal.enter("", "Dog Horseman holds fire")
    terminal.enter("", "Bobbina fires at Lil Bob")
    terminal.enter("go", "Enter plays round 1")
    terminal.enter("finish", "Enter ends the scene")
    terminal.enter("", "Who is left")
    terminal.leave("quit\r")
    assert not any(word in terminal.sent_to_it for word in ("LIL", "OLD FI"))


def test_a_gunfight_on_real_dice_is_broken_off_mid_roll_and_overruled(play, campaign):
    terminal = play("ok-corral", "--seed", 1, until="Enter plays round 1")
    terminal.type("player holl\t", "player Doc Holliday")
    terminal.enter(" wyatt", "Enter asks Wyatt and Doc Holliday")
    terminal.enter("real players", "real dice for")
    terminal.enter("", "Wyatt, round 1>")
    assert "1. Billy Clanton  2. Ike Clanton" in terminal.enter("clanton hip", "Which do you mean?")
    terminal.enter("2", "Doc Holliday, round 1>")
    terminal.enter("", "Enter plays round 1")
    terminal.enter("", "Wyatt's d6 for First Shot>")
    terminal.enter("6", "Doc Holliday's d6 for First Shot>")
    terminal.enter("7", "a d6 has no 7")
    terminal.leave(CTRL_D)

    terminal = play(until="Doc Holliday's d6 for First Shot>")
    terminal.enter("auto", "Wyatt's d20 for attack on Ike Clanton>")
    terminal.enter("19 15 5", "Wyatt fires from the hip at Ike Clanton: 19*")
    terminal.enter("move wyatt to billy", "Wyatt fires from the hip at Billy Clanton: 19*")
    terminal.enter("undo", "Took back moving Wyatt's shot.")
    paste = "add \x1b[200~Deputy Ames: AC 8, hp 5\nDeputy Bly: AC 7, hp 6\x1b[201~"
    terminal.enter(paste, "on which side?")
    terminal.enter("earps", "in what part?")
    terminal.enter("", "Deputy Bly arrives")
    terminal.leave(CTRL_C)
    with Desk(campaign) as desk:
        assert "fires from the hip at Ike Clanton: 19*" in story(desk)
        assert (who(desk, "Deputy Ames").side, who(desk, "Deputy Bly").hp) == ("The Earps", 6)
