"""What one table may ask of a club's server. The limits are lowered here, to be reached quickly."""

import gc
import socket
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress

import pytest

from sixgun.campaign import sizes
from sixgun.core.budget import checkpoint
from sixgun.hosting import turns
from sixgun.hosting.limits import Busy
from sixgun.hosting.workers import Workers
from sixgun.referee.commands import OpenScene, PlayOut
from sixgun.referee.desk import Desk
from tests.web.hosting import soon
from tests.web.scenes import bank_job, four_against_four

ENDLESS = four_against_four(hp=9000)
AGAIN = [{"do": "open_shelved", "name": "It"}, {"do": "play_out"}, {"do": "end_scene"}]
RULING = {"do": "set_values", "fighter": "Bandit 1", "values": {"dex": 9}}


@pytest.fixture
def table(club):
    table = club.new_table()
    table.do("shelve_scene", name="It", scene=ENDLESS)
    table.do("open_shelved", name="It")
    return table


def refusal(table, *commands):
    """Its words, once it is sure that nothing was changed."""
    before = table.view(), table.table.campaign.read_bytes()
    answer = table.referee("commands", {"commands": commands})
    assert answer.status_code in (400, 413)
    assert (table.view(), table.table.campaign.read_bytes()) == before
    return answer.json()["detail"]


def lower(monkeypatch, limit, megabytes):
    monkeypatch.setattr(sizes, limit, getattr(sizes, limit)._replace(megabytes=megabytes))


@pytest.mark.parametrize(
    "commands",
    [AGAIN * 66, AGAIN[1:2], [{"do": "edit_shelved", "name": "It", "commands": [RULING] * 200}]],
    ids=["many scenes", "one long scene", "many edits"],
)
def test_work_past_the_budget_is_refused_with_nothing_changed(table, monkeypatch, commands):
    with monkeypatch.context() as patch:
        patch.setattr(turns, "SECONDS_ALLOWED", 0.01)
        assert "seconds of work" in refusal(table, *commands)
    table.do("resolve")


def test_a_laptop_has_no_budget(host, monkeypatch):
    monkeypatch.setattr(turns, "SECONDS_ALLOWED", 0)
    lower(monkeypatch, "STORY", 0)
    host.do("open_scene", scene=ENDLESS)
    host.do("play_out", rounds=2)


def test_the_bank_job_takes_a_small_part_of_what_is_allowed(club, monkeypatch):
    lower(monkeypatch, "STORY", sizes.STORY.megabytes / 10)
    lower(monkeypatch, "STATE", sizes.STATE.megabytes / 10)
    table = club.new_table()
    table.do("open_scene", scene=bank_job(), seed=1)
    table.do("play_out")


def test_a_story_cannot_be_grown_past_its_limit_by_degrees_and_can_be_ended(table, monkeypatch):
    lower(monkeypatch, "STORY", 0.05)
    for _ in range(20):
        table.referee("commands", {"commands": [{"do": "resolve"}]})
    assert "story" in refusal(table, {"do": "resolve"})
    table.do("end_scene")
    table.do("open_shelved", name="It")
    table.do("resolve")


def test_the_shelf_the_roster_and_the_seats_have_limits(table, monkeypatch):
    lower(monkeypatch, "PREP", 0.02)
    lower(monkeypatch, "STATE", 0.05)
    monkeypatch.setattr("sixgun.hosting.table.MOST_SEATS_AT_A_CLUB", 1)
    assert "shelf" in refusal(table, *[{"do": "copy_shelved", "name": "It"}] * 50)
    assert "roster" in refusal(table, {"do": "add_fighters", "fighters": [{"name": "Gun"}] * 100})
    given = [table.referee("seats/give", {"name": f"Deputy {n}"}).status_code for n in (1, 2)]
    assert given == [200, 400]


def test_a_campaign_from_a_laptop_cannot_bring_in_a_longer_story(table, tmp_path, monkeypatch):
    lower(monkeypatch, "STORY", 0.01)
    table.table.file_jobs._executor = ThreadPoolExecutor(1)  # a worker would have the usual limit
    with Desk(tmp_path / "long.sixgun") as desk:
        desk.do(OpenScene(scene=ENDLESS), PlayOut(rounds=50))
    answer = table.referee("campaigns/upload", content=desk.path.read_bytes())
    assert (answer.status_code, "story" in answer.json()["detail"]) == (400, True)


def test_a_campaign_that_is_left_is_let_go_without_a_collection(table):
    history = weakref.ref(table.table.desk.history)
    gc.disable()
    try:
        table.referee("campaigns", {"name": "Another"})
        soon(lambda: history() is None)
    finally:
        gc.enable()


def test_long_work_goes_one_piece_at_a_time_and_only_so_many_wait(monkeypatch):
    monkeypatch.setattr(turns, "SECONDS_UNTIL_LONG", -1)
    monkeypatch.setattr(turns, "MOST_WAITING", 1)
    scheduler, refused, done = turns.Scheduler(), threading.Event(), []

    def work():
        with suppress(Busy), scheduler.overseeing(may_refuse=True):
            checkpoint()
            return done.append(True)
        return refused.set()

    with ThreadPoolExecutor(2) as threads, scheduler.overseeing():
        checkpoint()
        threads.submit(work), threads.submit(work)
        assert refused.wait(10) and not done
    assert done == [True]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_long_paste_is_read_in_a_worker_whose_time_and_memory_are_capped(table, monkeypatch):
    def paste(lines):
        text = "".join(f"Gun {n}: HP 5, AC 9, DEX 12, revolver\n" for n in range(lines))
        return table.referee("read", content=text)

    monkeypatch.setattr("sixgun.reading.people.read_people", None)  # in this process
    with Workers(1, most_megabytes=256) as workers:
        table.table.file_jobs._executor = workers
        assert len(paste(150).json()["people"]) == 150
        with pytest.raises(MemoryError):
            workers.submit(bytearray, 300 * 2**20).result()
        monkeypatch.setattr("sixgun.hosting.pastes.SECONDS_AT_A_CLUB", 0.05)
        assert paste(15_000).status_code == 413


def test_past_its_most_connections_the_server_hangs_up_and_goes_on(club, monkeypatch):
    monkeypatch.setattr("sixgun.web.listeners.MOST_CONNECTIONS", 3)
    monkeypatch.setattr("sixgun.web.listeners._Listener._accepted", set())  # Windows counted ours

    def answered(stack):
        line = stack.enter_context(socket.create_connection(("127.0.0.1", club.port), timeout=10))
        with suppress(ConnectionError):
            line.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            return bool(line.recv(100))
        return False

    with ExitStack() as stack:
        assert [answered(stack) for _ in range(5)] == [True] * 3 + [False] * 2
    with ExitStack() as stack:
        soon(lambda: answered(stack))


def test_behind_a_proxy_an_idle_connection_outlasts_caddys_two_minutes(new_club):
    club = new_club(public_url="https://club.test")
    (server,) = club.server.listeners._servers.values()
    assert server.config.timeout_keep_alive > 120


def test_large_requests_count_as_many_and_cannot_pile_up_behind_a_turn(table, monkeypatch):
    monkeypatch.setattr("sixgun.web.guards.MOST_UNANSWERED", 20)
    step = {"commands": [{"do": "set_scene", "values": {"note": " " * 200_000}}]}
    go_on, shared = threading.Event(), table.keys.screen
    monkeypatch.setattr(table.table.desk, "do", lambda *_, **__: go_on.wait(10) and [])
    with ThreadPoolExecutor(2) as threads:
        sent = [threads.submit(table.referee, "commands", step) for _ in range(2)]
        assert next(as_completed(sent)).result().status_code == 429
        assert table.call(shared, "view").is_success
        go_on.set()
    assert sorted(each.result().status_code for each in sent) == [200, 429]
    assert table.referee("commands", step).is_success
