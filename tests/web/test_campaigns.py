"""A referee's campaigns: naming, renaming, deleting, downloading and restoring."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from sixgun.campaign.folder import data_folder, file_name, name_of
from sixgun.campaign.schema import checksum
from sixgun.referee.desk import Desk
from tests.campaign.test_store import no_room_beyond
from tests.web.hosting import latest, soon
from tests.web.scenes import four_against_four, standoff

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and deleting")


def names(host):
    return [each["name"] for each in host.referee("campaigns").json()]


def restore(host, data, name):
    return host.referee("campaigns/upload", content=data, params={"name": name})


@pytest.fixture
def download(host):
    host.do("open_scene", scene=standoff(), seed=1)
    return host.referee("campaigns/download").content


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Smith & Wesson, Inc. (1881)!", "Smith & Wesson, Inc. (1881)!"),
        ('Who shot "Doc"? 50/50', "Who shot %22Doc%22%3F 50%2F50"),
        ("100%41", "100%2541"),
        ("...and justice", "%2E..and justice"),
        ("NUL", "%4EUL"),
        ("con.fidence", "%63on.fidence"),
        ("Conchita", "Conchita"),
    ],
)
def test_a_name_keeps_its_punctuation_in_a_file_that_every_system_allows(name, file):
    assert file_name(name) == f"{file}.sixgun"
    assert name_of(data_folder() / file_name(name)) == name


def test_a_campaign_that_is_only_prepared_travels_with_its_shelf(host):
    host.do("shelve_scene", name="Saloon", scene=standoff())
    assert restore(host, host.referee("campaigns/download").content, "Copy.sixgun").is_success
    assert host.view()["referee"]["campaign"] == "Copy"
    host.do("open_shelved", name="Saloon")


def test_no_two_campaigns_show_one_name(host, download):
    for name in ("campaign 1.sixgun", "CAMPAIGN 1.sixgun", file_name("Part 2: why?")):
        assert restore(host, download, name).is_success
    assert host.view()["referee"]["campaign"] == "Part 2: why?"
    host.referee("campaigns", {"name": " "})
    assert sorted(names(host)) == [
        "CAMPAIGN 1 3",
        "My campaign",
        "Part 2: why?",
        "campaign 1",
        "campaign 1 2",
    ]


def test_a_renamed_campaign_keeps_its_steps_and_its_seats(host, download):
    restore(host, download, "Old.sixgun")
    seat = host.sit("Ada")
    assert host.referee("campaigns/rename", {"name": "Old", "to": "Red River: II"}).is_success
    assert host.play(seat, "choose", fighter="Ada", target="Cole").is_success
    assert host.view()["referee"]["campaign"] == "Red River: II"
    taken = host.referee("campaigns/rename", {"name": "Red River: II", "to": "Campaign 1"})
    assert "already" in taken.json()["detail"]


@pytest.mark.parametrize("name", ["New", "old"], ids=["another name", "other capitals"])
def test_a_closed_campaign_is_renamed_with_its_steps_and_its_seats(host, download, name):
    restore(host, download, "Old.sixgun")
    seat = host.sit("Ada")
    host.play(seat, "choose", fighter="Ada", target="Cole")
    host.referee("campaigns/switch", {"name": "campaign 1"})
    host.referee("campaigns/rename", {"name": "Old", "to": name})
    assert host.referee("campaigns/switch", {"name": name}).is_success
    assert "Cole" in host.view(seat)["seat"][0]["chosen"]


def test_a_deleted_campaign_is_gone_and_its_namesake_owes_nobody_a_seat(host, download):
    restore(host, download, "Old.sixgun")
    seat = host.sit("Ada")
    assert "is open" in host.referee("campaigns/delete", {"name": "Old"}).json()["detail"]
    host.referee("campaigns/switch", {"name": "campaign 1"})
    assert host.referee("campaigns/download", params={"name": "Old"}).content[:6] == b"SQLite"
    assert host.referee("campaigns/delete", {"name": "Old"}).is_success
    assert names(host) == ["campaign 1"]
    restore(host, download, "Old.sixgun")
    assert host.call(seat, "view").status_code == 401


def test_a_campaign_does_not_move_while_another_tab_opens_it(host, download, monkeypatch):
    restore(host, download, "Other")
    meanwhile = []

    def slowly(path):
        meanwhile.append(host.referee("campaigns/rename", {"name": "campaign 1", "to": "Gone"}))
        meanwhile.append(host.referee("campaigns/delete", {"name": "campaign 1"}))
        return Desk(path)

    monkeypatch.setattr("sixgun.web.routes.campaigns.Desk", slowly)
    assert host.referee("campaigns/switch", {"name": "campaign 1"}).is_success
    assert [each.status_code for each in meanwhile] == [429, 429]
    assert len(host.view()["fighters"]) == 4


def test_a_download_larger_than_any_other_body_is_restored(host, download):
    padded = download + bytes(70 * 1024 * 1024)  # SQLite goes by the length in its header
    assert restore(host, padded, "Large.sixgun").is_success
    assert len(host.view()["fighters"]) == 4


@posix_only
def test_restoring_on_a_full_disk_leaves_nothing_behind(host, download):
    with no_room_beyond(len(download) // 2):
        refusal = restore(host, download, "Backup.sixgun")
    assert "could not be saved" in refusal.json()["detail"]
    assert names(host) == ["campaign 1"]
    assert [path.name for path in data_folder().iterdir()] == ["keys"]


@pytest.mark.parametrize("events", ["[", "7", '[{"told": 7}]', '[{"set": ["scene"], "to": 7}]'])
def test_nonsense_with_right_checksums_is_refused(events, host, download, tmp_path):
    (tmp_path / "odd").write_bytes(download)
    with closing(sqlite3.connect(tmp_path / "odd")) as connection, connection:
        row = (2, 1, 0, None, "nonsense", "{}", events)
        connection.execute("INSERT INTO steps VALUES (?,?,?,?,?,?,?,?)", (*row, checksum(row)))
    refusal = restore(host, (tmp_path / "odd").read_bytes(), "Backup.sixgun")
    assert refusal.json()["detail"].startswith("Backup.sixgun: is damaged")
    assert names(host) == ["campaign 1"]


def test_the_screens_follow_a_file_that_is_copied_over_the_open_one(host, download, new_host):
    other = new_host()
    other.do("open_scene", scene=four_against_four(), seed=1)
    with host.socket(host.keys.screen) as line:
        assert latest(line)["rules"] == "odd"
        shutil.copy(other.campaign, host.campaign)
        soon(lambda: '"rules":"arizona"' in line.recv(timeout=10))


@posix_only
def test_a_campaign_that_was_deleted_while_open_can_still_be_downloaded(host, download):
    host.campaign.unlink()
    assert restore(host, host.referee("campaigns/download").content, "Rescued").is_success
    assert len(host.view()["fighters"]) == 4


def test_a_long_campaigns_log_is_the_same_though_another_process_writes_it(host, monkeypatch):
    host.do("open_scene", scene=four_against_four({"name": "Zeke", "hidden": True}), seed=1)
    host.do("resolve")
    tokens = (host.keys.referee, host.sit("Deputy 1"))
    here = [host.call(token, "log").text for token in tokens]
    monkeypatch.setattr("sixgun.hosting.table.MEGABYTE", 0)
    assert [host.call(token, "log").text for token in tokens] == here
    assert ["Zeke" in log for log in here] == [True, False]
