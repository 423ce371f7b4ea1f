"""`sixgun host`: starting tables, its limits, and looking after it while it runs."""

import asyncio
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from sixgun.hosting.club_folder import ClubFolder
from sixgun.hosting.jobs import JobQueue
from sixgun.referee.desk import Desk
from tests.cli.command import sixgun
from tests.web.club import PASSWORD, ClubTable
from tests.web.hosting import pushed, soon
from tests.web.scenes import four_against_four, standoff


@pytest.fixture
def table(club):
    table = club.new_table()
    table.do("open_scene", scene=standoff(), seed=1)
    return table


def detail(answer):
    assert not answer.is_success
    return answer.json()["detail"]


def test_with_neither_a_password_nor_open_it_does_not_start(tmp_path, monkeypatch):
    monkeypatch.delenv("SIXGUN_HOST_PASSWORD", raising=False)
    ran = sixgun("host", "--data", tmp_path / "club")
    assert (ran.status, ran.out) == (2, "")
    assert re.search("SIXGUN_HOST_PASSWORD.*--open", ran.err)
    assert not (tmp_path / "club").exists()


def test_a_table_needs_the_password_and_guesses_are_soon_barred(club):
    link = club.start_table().json()["referee_link"]
    assert link.startswith(f"{club.url}/referee#")
    assert club.view(link.partition("#")[2])["role"] == "referee"
    claimed = ({"X-Forwarded-For": f"10.0.0.{n}"} for n in range(6))  # no proxy was named
    assert [club.start_table("", headers=each).status_code for each in claimed] == [403] * 5 + [429]
    assert "wrong passwords" in detail(club.start_table())


def test_an_open_club_asks_for_nothing_but_does_not_let_one_caller_fill_it(new_club):
    club = new_club(password=None, tables=50)
    assert [club.http.post("/api/tables").status_code for _ in range(11)] == [200] * 10 + [429]


def test_one_table_cannot_start_tables(host):
    assert host.http.post("/api/tables", json={}).status_code == 404


def test_tables_campaigns_and_bytes_are_limited_and_nothing_is_lost(new_club):
    club = new_club(tables=1, campaigns=2, megabytes=1)
    table = club.new_table()
    assert "keeps 1 table" in detail(club.start_table())
    table.do("open_scene", scene=four_against_four(hp=900), seed=1)
    while (step := table.referee("commands", {"commands": [{"do": "resolve"}] * 10})).is_success:
        round_saved = table.view()["scene"]["round"]
    assert "all its room" in detail(step)
    assert table.view()["scene"]["round"] == round_saved
    whole = table.referee("campaigns/download").content
    assert "may keep 1 MB" in detail(table.referee("campaigns/upload", content=whole))
    table.referee("campaigns", {"name": "Second"})
    assert "2 campaigns" in detail(table.referee("campaigns", {"name": "Third"}))
    table.referee("campaigns/delete", {"name": "My campaign"})
    assert table.referee("campaigns/upload", content=whole).is_success
    assert table.view()["scene"]["round"] == round_saved


def test_sockets_are_limited_in_words_and_nobody_crowds_the_referee_out(table, monkeypatch):
    monkeypatch.setattr("sixgun.hosting.screens.MOST_SCREENS_A_TABLE", 2)
    with ExitStack() as stack:

        def watch(token):
            return stack.enter_context(table.socket(token)).recv(timeout=10)

        watch(table.keys.screen), watch(table.keys.invitation)
        with pytest.raises(ConnectionClosed, match=r"1013.*A table can have at most 2"):
            watch(table.keys.screen)
        watch(table.keys.referee)
        table.host.server.sockets.most = 3
        with pytest.raises(ConnectionClosed, match=r"1013.*This server"):
            watch(table.keys.referee)


def test_a_campaign_comes_from_serve_and_goes_back(host, club):
    host.do("open_scene", scene=standoff(), seed=1)
    table = club.new_table()
    table.referee("campaigns/upload", content=host.referee("campaigns/download").content)
    table.do("resolve")
    host.referee("campaigns/upload", content=table.referee("campaigns/download").content)
    assert host.view()["fighters"] == table.view()["fighters"]
    assert host.view()["scene"]["begun"]


def test_a_table_closes_when_idle_and_opens_on_demand(club, table, monkeypatch):
    seat, watched = table.sit("Ada"), club.new_table()
    with watched.socket(watched.keys.screen) as line:
        line.recv(timeout=10)
        monkeypatch.setattr("sixgun.hosting.club.SECONDS_IDLE", 0)
        soon(lambda: list(club.club.open_tables) == [watched.name])
    assert table.play(seat, "choose", fighter="Ada", target="Cole").is_success


def test_a_damaged_campaign_does_not_shut_its_referee_out_though_her_table_is_full(new_club):
    club = new_club(campaigns=1)
    table = club.new_table()
    club.stop()
    (table.folder / "My campaign.sixgun").write_text("junk" * 100)
    club.start()
    assert table.view()["referee"]["campaign"] == "Stand-in for My campaign"
    table.do("open_scene", scene=standoff(), seed=1)
    club.stop()
    club.start()
    assert len(table.view()["fighters"]) == 4
    assert "not a Sixgun" in detail(table.referee("campaigns/switch", {"name": "My campaign"}))
    assert (table.folder / "My campaign.sixgun").read_text() == "junk" * 100


def test_an_error_calls_a_campaign_by_its_name_and_not_its_files(table):
    (table.folder / "Part 2%3A Tucson.sixgun").write_text("junk" * 100)
    refusal = detail(table.referee("campaigns/switch", {"name": "Part 2: Tucson"}))
    assert refusal.startswith("Part 2: Tucson: is not a Sixgun campaign")


def test_a_key_that_cannot_be_read_shuts_only_its_own_table(club, table, caplog):
    other, token, key = club.new_table(), table.keys.referee, table.folder / "keys" / "referee"
    key.unlink()
    key.mkdir()  # root could read a file, whatever its mode
    assert table.call(token, "view").status_code == 401
    soon(lambda: table.name not in club.club.open_tables)
    assert f"table {table.name} is shut" in caplog.text
    assert other.view()["role"] == "referee"
    key.rmdir()
    key.write_text(token)
    assert table.view(token)["role"] == "referee"


@pytest.mark.skipif(os.name != "posix", reason="needs users")
@pytest.mark.parametrize("flag", ["--new-link", "--remove"])
def test_another_user_cannot_leave_files_that_the_server_could_not_read(
    flag, club, table, monkeypatch
):
    token = table.keys.referee
    monkeypatch.setattr(os, "geteuid", lambda: table.folder.stat().st_uid + 1)
    assert "another user" in sixgun("host", "--data", club.data, flag, table.name).err
    assert table.view(token)["role"] == "referee"


def test_tables_take_turns_at_the_executor():
    done, all_asked = [], threading.Event()

    def job(whose):
        all_asked.wait(30)
        done.append(whose)

    async def ask():
        with ThreadPoolExecutor(1) as executor:
            eager, patient = JobQueue(executor, "jobs"), JobQueue(executor, "jobs")
            jobs = [eager.run(job, "eager") for _ in range(3)]
            asked = asyncio.gather(*jobs, patient.run(job, "patient"))
            await asyncio.sleep(0)
            all_asked.set()
            await asked

    asyncio.run(ask())
    assert done == ["eager", "patient", "eager", "eager"]


@pytest.mark.parametrize("by", ["the referee", "the host"])
def test_a_new_link_ends_the_old_one_and_keeps_the_seats(by, club, table):
    old, seat = table.keys.referee, table.sit("Ada")
    with table.socket(old) as line:
        pushed(line)
        if by == "the host":
            ran = sixgun("host", "--data", club.data, "--new-link", table.name.lower())
            new = ran.out.strip().partition("#")[2]
        else:
            new = table.referee("link/new", {}).json()["token"]
        with pytest.raises(ConnectionClosed, match="4401"):
            line.recv(timeout=10)
    for _ in range(2):
        assert [table.call(each, "view").status_code for each in (old, new, seat)] == [
            401,
            200,
            200,
        ]
        club.stop()
        club.start()


def test_the_host_lists_tables_and_removes_one(club, table):
    other, seat = club.new_table(), table.sit("Ada")
    listed = sixgun("host", "--data", club.data, "--list").out
    assert re.search(rf"{table.name} +\d+-\d+-\d+ +0.0 +My campaign", listed)
    with table.socket(seat) as line:
        pushed(line)
        assert sixgun("host", "--data", club.data, "--remove", table.name).status == 0
        with pytest.raises(ConnectionClosed, match="4401"):
            line.recv(timeout=10)
    assert other.view()["role"] == "referee"
    assert table.name not in sixgun("host", "--data", club.data, "--list").out
    with Desk(next(club.data.glob("removed/*/*/*.sixgun"))) as desk:
        assert "Ada" in desk.roster()["fighters"]
    assert "unknown table" in sixgun("host", "--data", club.data, "--remove", "../x").err


def test_a_backup_taken_during_play_is_a_club_where_every_link_works(club, new_club, tmp_path):
    table = club.new_table()
    table.referee("campaigns", {"name": "Red River"})
    table.do("open_scene", scene=four_against_four(hp=900), seed=1)
    seat, backups = table.sit("Deputy 1"), []
    with ThreadPoolExecutor() as thread:
        playing = thread.submit(lambda: [table.do("resolve") for _ in range(15)])
        while not (playing.done() and backups):
            backups.append(tmp_path / f"backup {len(backups)}")
            assert sixgun("host", "--data", club.data, "--backup", backups[-1]).status == 0
    for backup in backups:
        Desk(backup / table.folder.name / "Red River.sixgun").close()
    restored = ClubTable(new_club(backups[len(backups) // 2]), seat)
    assert restored.view(table.keys.referee)["referee"]["campaign"] == "Red River"
    assert restored.play(seat, "choose", fighter="Deputy 1", action="pass").is_success
    assert "exists already" in sixgun("host", "--data", club.data, "--backup", backups[0]).err


def test_a_backup_keeps_each_tables_last_day_of_play(tmp_path):
    table, _ = ClubFolder(tmp_path / "club").add_table()
    os.utime(*table.path.glob("*.sixgun"), (1e9, 1e9))
    sixgun("host", "--data", tmp_path / "club", "--backup", tmp_path / "copy")
    assert "2001-09-0" in sixgun("host", "--data", tmp_path / "copy", "--list").out


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_it_believes_a_named_proxy_logs_no_secret_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "sixgun", "host", "--data", tmp_path, "--port", "0"]
    command += ["--public-url", "https://club.test", "--proxy", "127.0.0.1"]
    env = os.environ | {"SIXGUN_HOST_PASSWORD": PASSWORD}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as server:
        try:
            address = server.stdout.readline().split()[-1]
            http = httpx.Client(base_url=address, trust_env=False, timeout=60)

            def start(password, caller):
                headers = {"X-Forwarded-For": caller}
                return http.post("/api/tables", json={"password": password}, headers=headers)

            assert address.startswith("http://127.0.0.1:")
            assert http.get("/health", headers={"Host": "any"}).json() == {"status": "ok"}
            assert [start("hunter2", f"fd00::{n}").status_code for n in range(6)][-1] == 429
            origin, token = start(PASSWORD, "10.0.0.2").json()["referee_link"].split("#")
            assert origin == "https://club.test/referee"
            http.post("/api/referee/link/new", headers={"Authorization": f"Bearer {token}"})
        finally:
            server.terminate()
        said = "".join(server.communicate(timeout=30))
    assert server.returncode == 0
    assert re.search(r"(?s)was started from 10.0.0.2.*new link.*stopped\n$", said)
    assert not re.search(rf"{PASSWORD}|hunter2|Traceback|[\w-]{{32}}", said)
