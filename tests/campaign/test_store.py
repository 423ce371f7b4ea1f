"""The file: what is refused, and what survives."""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from sixgun.campaign.changes import changed, differences
from sixgun.core.errors import SixgunError
from sixgun.referee.commands import AddFighters, OpenScene, Resolve, SetValues
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_REFEREE
from tests.campaign.builders import all_seen_by, fighter, posse, story

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")
NOBODY = 65534


@pytest.fixture
def played(new_desk):
    """The path of a campaign of three steps."""
    with new_desk(posse("arizona")) as desk:
        desk.do(Resolve())
        desk.do(Resolve())
    return desk.path


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return run


def another_programs(path):
    path.unlink()
    sql("CREATE TABLE steps (id INTEGER)")(path)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-5000])


SPOILT = {
    "a scene file": (lambda path: path.write_text('rules = "odd"\n' * 50), "not a Sixgun campaign"),
    "one byte": (lambda path: path.write_text("\n"), "not a Sixgun campaign"),
    "another program's": (another_programs, "not a Sixgun campaign"),
    "newer": (sql("PRAGMA user_version = 4"), "newer Sixgun, in format 4"),
    "cut short": (cut_short, "damaged"),
    "no table": (sql("DROP TABLE steps"), "damaged"),
    "a step gone": (sql("DELETE FROM steps WHERE id = 2"), "damaged"),
    "a step changed": (sql("UPDATE steps SET events = replace(events, 'Ada', 'Eda')"), "damaged"),
    "a link changed": (sql("UPDATE steps SET parent = 1 WHERE id = 3"), "damaged"),
}


@pytest.mark.parametrize("kind", SPOILT)
def test_a_bad_file_is_refused_by_name_and_left_untouched(kind, played):
    spoil, message = SPOILT[kind]
    spoil(played)
    before = played.read_bytes()
    with pytest.raises(SixgunError, match=message) as refusal:
        Desk(played)
    assert played.name in str(refusal.value)
    assert played.read_bytes() == before
    assert list(played.parent.iterdir()) == [played]


def test_a_changed_byte_anywhere_is_refused_or_harmless(played):
    whole, dice, refused = played.read_bytes(), random.Random(1), 0
    with Desk(played) as desk:
        want = all_seen_by(desk, THE_REFEREE)
    for at in [*range(0, 120, 2), *dice.sample(range(len(whole)), 150)]:
        spoilt = whole[:at] + bytes([whole[at] ^ dice.randint(1, 255)]) + whole[at + 1 :]
        played.write_bytes(spoilt)
        try:
            with Desk(played) as desk:
                assert all_seen_by(desk, THE_REFEREE) == want
        except SixgunError:
            refused += 1
        assert played.read_bytes() == spoilt
    assert refused > 50


def test_a_folder_is_no_campaign(tmp_path):
    with pytest.raises(SixgunError, match="is a folder"):
        Desk(tmp_path)


def test_a_scene_of_the_other_game_is_refused(played):
    before = played.read_bytes()
    with Desk(played) as desk, pytest.raises(SixgunError, match="arizona rules, and that is odd"):
        desk.do(OpenScene(scene=posse("odd")))
    assert played.read_bytes() == before


def test_looking_and_being_refused_make_no_file(new_desk):
    desk = new_desk()
    assert desk.roster() == {"fighters": {}}
    with pytest.raises(SixgunError, match="two or more fighters"):
        desk.do(OpenScene(scene={"rules": "odd"}))
    with pytest.raises(SixgunError, match="nothing to undo"):
        desk.undo()
    assert not desk.path.exists()


@contextmanager
def no_room_beyond(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def no_more_pages(desk):
    """SQLite's own limit, which gives the very error that a full disk gives."""
    connection = desk.history.store._connect()
    connection.execute("PRAGMA max_page_count = 1")
    yield
    connection.execute("PRAGMA max_page_count = 100000")


FULL = [
    pytest.param(no_more_pages, id="no pages"),
    pytest.param(lambda desk: no_room_beyond(100), id="no journal", marks=posix_only),
    pytest.param(
        lambda desk: no_room_beyond(desk.path.stat().st_size + 10), id="half way", marks=posix_only
    ),
]


@pytest.mark.parametrize("full", FULL)
def test_a_full_disk_loses_no_earlier_step_and_play_goes_on_once_there_is_room(full, played):
    with Desk(played) as desk:
        before = all_seen_by(desk, THE_REFEREE)
        with full(desk), pytest.raises(SixgunError, match=r"full.*not saved"):
            desk.do(Resolve())
        with Desk(played) as reopened:
            assert all_seen_by(desk, THE_REFEREE) == all_seen_by(reopened, THE_REFEREE) == before
        desk.do(Resolve())
        assert "Round 3" in story(desk)


@contextmanager
def bound_by_permissions():
    """Root may write anywhere, so root becomes nobody for the while."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_campaign_can_be_read_and_says_why_it_cannot_be_played(
    file_mode, folder_mode, played
):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to nobody
        path = Path(shutil.copy(played, folder))
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with bound_by_permissions(), Desk(path) as desk:
            assert "Round 2" in story(desk)
            for attempt in (lambda: desk.do(Resolve()), desk.undo):
                with pytest.raises(SixgunError, match="read-only"):
                    attempt()
            assert "Round 2" in story(desk)
            assert "Round 3" not in story(desk)
        assert path.read_bytes() == played.read_bytes()


def test_a_name_is_only_ever_data(new_desk):
    name = "Robert'); DROP TABLE steps;--\x00\x1b[2J"
    with new_desk(posse("odd")) as desk:
        desk.do(AddFighters(fighters=[fighter(name)]))
        desk.do(SetValues(fighter=name, values={"hp": 1}))
    with Desk(desk.path) as reopened:
        assert reopened.roster()["fighters"][name]["hp"] == 1
        assert "\x1b" not in reopened.undo()[0]


def test_a_copy_of_the_file_is_a_whole_campaign(played, tmp_path):
    with Desk(played) as desk:
        desk.history.store.copy_to(tmp_path / "copy")
        with Desk(tmp_path / "copy") as copy:
            assert story(copy) == story(desk) != ""


@pytest.mark.parametrize(
    "new", [{"b": 2, "a": {"x": 1}}, {"a": {}}, {"c": 1, "a": {"x": 1}}, {"a": 3, "b": {"y": []}}]
)
def test_saved_changes_give_back_the_state_in_its_order(new):
    old = {"a": {"x": 1}, "b": 2}
    assert repr(changed(old, differences(old, new))) == repr(new)


def test_opening_a_campaign_runs_no_rules(played, monkeypatch):
    with Desk(played) as desk:
        before = all_seen_by(desk, THE_REFEREE)
    monkeypatch.delattr(sys.modules["sixgun.rules.common.ruleset"].RuleSet, "resolve")
    with Desk(played) as desk:
        assert all_seen_by(desk, THE_REFEREE) == before
