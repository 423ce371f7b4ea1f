"""A kill or a full disk at each write of a change leaves the old state or the new."""

import errno
import os
import shutil
import stat
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from sixgun.campaign.folder import file_name, name_of, saved_campaigns
from sixgun.campaign.store import Store
from sixgun.campaign.troubles import explaining
from sixgun.hosting.club import Club
from sixgun.hosting.club_folder import ClubFolder
from tests.web.scenes import four_against_four

CHANGES = {
    "rename": lambda table, name: table.referee(
        "campaigns/rename", {"name": "My campaign", "to": "Dust"}
    ),
    "new code": lambda table, name: table.referee("invitation/new", {}),
    "freed seat": lambda table, name: table.referee("seats/free", {"name": name}),
    "new link": lambda table, name: table.referee("link/new", {}),
}


@contextmanager
def before_each_write(act):
    def preceded(write):
        return lambda *given, **named: (act(), write(*given, **named))[1]

    def append(store, *rows, real=Store.append):
        with explaining(store.path):
            act()
        real(store, *rows)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("fsync", "replace", "rename"):
            patch.setattr(os, name, preceded(getattr(os, name)))
        patch.setattr(Store, "append", append)
        yield


def disk_full_from(nth, writes):
    def act():
        if next(writes) >= nth:
            raise OSError(errno.ENOSPC, "No space left on device")

    return before_each_write(act)


def seated_table(club):
    """With a player who has chosen, so that freeing her seat takes a step too."""
    table = club.new_table()
    table.do("open_scene", scene=four_against_four(), seed=1)
    name = table.view(table.keys.invitation)["free_seats"][0]
    assert table.play(table.sit(name), "choose", fighter=name, action="flee").is_success
    return table, name


def state_of(table):
    table.catch_up()
    campaigns = [name_of(path) for path in saved_campaigns(table.campaign.parent)]
    chosen = list(table.desk.game.scene.choices)
    return campaigns, table.campaign.name, table.tokens.every_token(), table.tokens.code, chosen


def restarted(club, data, name):
    table = Club(ClubFolder(data), club.settings, club.server.executors, list).named(name)
    with table.desk:
        return state_of(table)


@pytest.mark.parametrize("change", CHANGES)
def test_a_kill_or_a_backup_at_any_write_has_the_old_state_or_the_new(club, tmp_path, change):
    table, name = seated_table(club)
    old, copies, copying = state_of(table.table), [], []

    def copy():
        if not copying:  # the backup's own writes are not of interest
            copying.append(True)
            copies.append(shutil.copytree(club.data, tmp_path / f"killed {len(copies)}"))
            copies.append(tmp_path / f"backup {len(copies)}")
            ClubFolder(club.data).back_up(copies[-1])
            copying.clear()

    with before_each_write(copy):
        assert CHANGES[change](table, name).is_success
    new = state_of(table.table)
    found = [restarted(club, data, table.name) for data in (*copies, club.data)]
    assert found[0] == old != new == found[-1]
    assert all(each in (old, new) for each in found)


@pytest.mark.parametrize("change", CHANGES)
def test_on_a_full_disk_the_answer_says_whether_it_changed(club, tmp_path, change):
    for nth in count():
        (table, name), writes = seated_table(club), count()
        old = state_of(table.table)
        with disk_full_from(nth, writes):
            answer = CHANGES[change](table, name)
        after = restarted(club, shutil.copytree(club.data, tmp_path / str(nth)), table.name)
        assert state_of(table.table) == after
        assert (answer.status_code, after == old) in ((400, True), (200, False))
        assert answer.is_success or "No space left" in answer.json()["detail"]
        if next(writes) <= nth:
            break
    assert nth and answer.is_success


def test_a_backup_begins_again_if_a_campaign_is_renamed_under_it(club, tmp_path, monkeypatch):
    table, name = seated_table(club)

    def copy_to(store, copy, real=Store.copy_to):
        real(store, copy)
        CHANGES["rename"](table, name)

    monkeypatch.setattr(Store, "copy_to", copy_to)
    ClubFolder(club.data).back_up(tmp_path / "backup")
    assert restarted(club, tmp_path / "backup", table.name) == state_of(table.table)


def test_a_refused_table_leaves_no_folder(club):
    with disk_full_from(0, count()):
        assert club.start_table().status_code == 400
    assert ClubFolder(club.data).tables() == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_their_owner_can_read_the_files_of_tokens(club):
    table, _ = seated_table(club)
    (table.folder / "keys" / "referee.part").touch(0o644)  # as a crash might leave it
    assert table.referee("link/new", {}).is_success
    files = list((table.folder / "keys").iterdir())
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600, 0o600]
    assert stat.S_IMODE(files[0].parent.stat().st_mode) == 0o700


@pytest.mark.parametrize(("refusals", "moves"), [(2, True), (99, False)])
def test_removing_waits_for_the_server_to_let_go_or_keeps_the_link(
    club, monkeypatch, refusals, moves
):
    """Windows cannot move a folder while a campaign in it is open."""
    table, tries, folder = club.new_table(), count(), ClubFolder(club.data)
    token = table.keys.referee

    def rename(path, to, real=Path.rename):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, to)

    monkeypatch.setattr(Path, "rename", rename)
    monkeypatch.setattr("sixgun.hosting.club_folder.time.sleep", lambda _: None)
    with suppress(PermissionError):
        folder.remove(folder.existing(table.name))
    assert table.folder.exists() != moves
    assert club.call(token, "view").status_code == (401 if moves else 200)


@pytest.mark.parametrize("name", ["COM¹", "lpt³.x", "CONIN$", "conout$ ", "Nul"])
def test_no_campaign_is_saved_under_the_name_of_a_device(name):
    assert file_name(name).startswith("%")
    assert name_of(Path(file_name(name))) == name
