"""What sync programs, backups and database tools do to a campaign's file."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee.commands import Resolve, SetValues
from sixgun.referee.desk import Desk
from tests.campaign.builders import posse, story

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows keeps an open file in place")


def played(new_desk, rules, seed=1):
    desk = new_desk(posse(rules), seed=seed)
    desk.do(Resolve())
    return desk


def replace(source, target):
    shutil.copy(source, target.with_suffix(".new")).replace(target)


WAYS = [shutil.copy, shutil.copy2, pytest.param(replace, marks=posix_only)]


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize("rules", ["arizona", "odd"])
def test_play_goes_on_from_another_file_with_as_many_steps(put, rules, new_desk):
    desk, other = played(new_desk, "arizona"), played(new_desk, rules, seed=2)
    desk.view()
    put(other.path, desk.path)
    desk.do(Resolve())
    other.do(Resolve())
    with Desk(desk.path) as reopened:
        assert desk.view() == reopened.view() == other.view()


def test_a_file_swapped_in_the_middle_of_a_step_is_not_harmed(new_desk):
    desk, other = played(new_desk, "arizona"), played(new_desk, "odd")
    swaps = [other.path]

    class Swapping(Resolve):
        def apply(self, step):
            if swaps:
                shutil.copy(swaps.pop(), desk.path)
            return super().apply(step)

    desk.do(Swapping())
    other.do(Resolve())
    with Desk(desk.path) as reopened:
        assert story(reopened) == story(other)


@posix_only
def test_a_deleted_file_is_written_again_by_the_next_step(new_desk):
    desk = played(new_desk, "arizona")
    desk.path.unlink()
    assert "Round 1" in story(desk)
    assert not desk.path.exists()
    desk.do(Resolve())
    with Desk(desk.path) as reopened:
        assert "Round 1" in story(reopened)
        assert "Round 2" in story(reopened)


def test_half_a_copy_is_refused_and_left_alone_until_the_rest_has_come(new_desk):
    desk = played(new_desk, "arizona")
    whole = desk.path.read_bytes()
    desk.path.write_bytes(whole[:9000])
    with pytest.raises(SixgunError, match="damaged"):
        desk.do(Resolve())
    assert desk.path.read_bytes() == whole[:9000]
    desk.path.write_bytes(whole)
    desk.do(Resolve())
    assert "Round 2" in story(desk)


ENDLESS = """DROP TABLE steps; CREATE VIEW steps AS WITH RECURSIVE n(id) AS
(SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, 0 parent, 0 undo, NULL tap, '' label,
'{}' luck, '[]' events, 0 checksum FROM n"""


@pytest.mark.parametrize(
    "script",
    [
        ENDLESS,
        "CREATE TRIGGER swallow BEFORE INSERT ON steps BEGIN SELECT RAISE(IGNORE); END",
        "CREATE UNIQUE INDEX once ON steps (label)",
        "ALTER TABLE steps ADD COLUMN more CHECK (id < 3)",
    ],
    ids=["view", "trigger", "index", "column"],
)
def test_a_file_whose_schema_was_changed_is_refused(script, new_desk):
    desk = played(new_desk, "odd")
    with closing(sqlite3.connect(desk.path)) as connection:
        connection.executescript(script)
    for attempt in (lambda: Desk(desk.path), lambda: desk.do(Resolve())):
        with pytest.raises(SixgunError, match="damaged"):
            attempt()


def test_a_file_that_a_database_tool_has_tidied_still_plays(new_desk):
    desk = played(new_desk, "odd")
    with closing(sqlite3.connect(desk.path)) as connection:
        connection.executescript("ANALYZE; VACUUM")
    desk.do(SetValues(fighter="Ada", values={"hp": 1}))
    assert desk.roster()["fighters"]["Ada"]["hp"] == 1
