"""Output that has nowhere to go."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices")


def in_shell(words, **streams):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    ran = subprocess.run(
        ["sh", "-c", f'"$0" -m sixgun {words}', sys.executable],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        env=env,
        text=True,
        check=False,
    )
    return ran.returncode, ran.stdout or "", ran.stderr


@pytest.mark.parametrize("words", ["run duel", "rules odd"], ids=["short", "long"])
def test_a_full_disk_is_told_plainly(words):
    told = "error: the output could not be written: No space left on device.\n"
    assert in_shell(f"{words} >/dev/full") == (1, "", told)


@pytest.mark.parametrize("words", ["run duel", "rules odd"], ids=["short", "long"])
def test_a_reader_that_has_gone_ends_it_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert in_shell(words, stdout=pipe) == (1, "", "")


def test_closed_output_is_no_fault():
    assert in_shell("run duel >&-") == (0, "", "")


def test_an_error_stays_off_standard_output_when_standard_error_is_closed():
    assert in_shell("run nowhere 2>&-") == (2, "", "")
