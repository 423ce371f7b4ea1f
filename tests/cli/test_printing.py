"""What reaches a real terminal, and a pipe."""

import os
import re
import sys

import pytest

from sixgun.cli.layout import column_widths, row_lines
from tests.cli.command import sixgun

STYLE = re.compile("\x1b\\[[0-9;]*m")
ODD_NAMES = r"""
rules = "arizona"
[[fighter]]
name = "[bold]Slim :gun: {}"
[[fighter]]
name = "Eli\u001b[2J\nFaro"
"""


def on_terminal(*arguments, **variables):
    pexpect = pytest.importorskip("pexpect", reason="needs a POSIX terminal")
    env = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
    return pexpect.spawn(
        sys.executable,
        ["-m", "sixgun", *map(str, arguments)],
        env=env | {"TERM": "xterm", **variables},
        dimensions=(24, 80),
        encoding="utf-8",
    ).read()


@pytest.fixture
def odd_names(tmp_path):
    path = tmp_path / "names.toml"
    path.write_text(ODD_NAMES)
    return path


def test_a_terminal_gets_colour_and_no_color_takes_only_that_away():
    coloured = on_terminal("run", "ok-corral", "--seed", 1)
    plain = on_terminal("run", "ok-corral", "--seed", 1, NO_COLOR="1")
    assert "\x1b[31m" in coloured
    assert STYLE.sub("", coloured) == plain
    assert max(map(len, plain.splitlines())) <= 80


def test_the_charts_fit_80_columns_with_no_word_broken():
    shown = on_terminal("rules", "arizona", NO_COLOR="1")
    assert max(map(len, shown.splitlines())) <= 80
    piped = sixgun("rules", "arizona").out
    assert {word for word in piped.split() if word.strip("-")} <= set(shown.split())


def test_a_pipe_gets_plain_unwrapped_lines():
    piped = sixgun("run", "ok-corral", "--seed", 1).out
    assert "\x1b" not in piped
    assert max(map(len, piped.splitlines())) > 80


@pytest.mark.parametrize("show", [on_terminal, lambda *arguments: sixgun(*arguments).out])
def test_a_name_prints_as_text(show, odd_names):
    shown = STYLE.sub("", show("run", odd_names, "--seed", 1, "--sums"))
    assert "[bold]Slim :gun: {}" in shown.splitlines()[1]
    assert r"Eli\x1b[2J\nFaro" in shown.splitlines()[1]
    assert "\x1b" not in shown


def test_a_name_in_an_error_prints_as_text(odd_names):
    odd_names.write_text(ODD_NAMES + "rolls = [7]\n")
    assert r'fighter "Eli\x1b[2J\nFaro": rolls' in sixgun("run", odd_names).err


def test_columns_line_up_under_wide_characters():
    rows = [("阿文", "a"), ("Jubal", "b")]
    widths = column_widths(rows, 80)
    assert [row_lines(row, widths) for row in rows] == [["阿文   a"], ["Jubal  b"]]
