"""How phones find the table, and find it again. 127.0.0.2 and its like stand for networks."""

import asyncio
import os
import socket
import sys
import time

import httpx
import pytest

from sixgun.campaign.folder import data_folder
from sixgun.web.addresses import likeliest_first
from sixgun.web.listeners import LOOPBACK, listen
from sixgun.web.server import Server
from tests.web.hosting import NEXT_DOOR, pushed, soon
from tests.web.scenes import standoff

HOTSPOT = "127.0.0.3"
many_loopbacks = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one")


def answers(host, address=NEXT_DOOR):
    try:
        return httpx.get(f"http://{address}:{host.port}/play", trust_env=False).is_success
    except httpx.TransportError:
        return False


def join(host, code, **more):
    return host.http.post("/api/join", json={"code": code, **more})


@pytest.mark.parametrize(
    "adapters",
    [
        [("wlan0", "192.168.178.20"), ("vboxnet0", "192.168.56.1")],
        [("wlp3s0", "172.20.10.2"), ("virbr0", "192.168.122.1")],
        [("eth0", "172.20.4.9"), ("docker0", "172.17.0.1")],
        [("en0", "10.9.0.7"), ("utun3", "10.10.0.2")],
        [("Intel(R) Wi-Fi 6", "10.0.0.8"), ("VMware Virtual Ethernet Adapter", "192.168.10.2")],
        [("Realtek PCIe GbE", "192.168.2.30"), ("Unnamed", "192.168.137.1")],
        [("eth0", "172.16.0.5"), ("Unnamed", "100.101.102.103")],
        [("eth0", "192.168.1.9"), ("eth1", "192.168.1.10")],
    ],
    ids=lambda adapters: adapters[1][0],
)
def test_the_address_that_phones_can_reach_comes_first(adapters):
    useless = [("lo", "127.0.0.1"), ("eth9", "169.254.3.4"), ("eth8", "8.8.8.8")]
    assert likeliest_first([*useless, *reversed(adapters)]) == [ip for _, ip in adapters]


@many_loopbacks
def test_the_code_to_scan_follows_the_computer_to_a_hotspot(host):
    host.referee("phones", {"let_in": True})
    host.addresses = [HOTSPOT]
    offered = host.referee("invitation").json()["phones"]
    assert [each["address"] for each in offered] == [f"http://{HOTSPOT}:{host.port}"]
    assert answers(host, HOTSPOT)
    soon(lambda: not answers(host))


@many_loopbacks
def test_phones_can_be_shut_out_and_let_in_again_at_once(host):
    for let_in in (True, False, True):
        assert host.referee("phones", {"let_in": let_in}).is_success
    time.sleep(0.3)  # the first listener has gone by now
    soon(lambda: answers(host))


def next_day(host):
    (note,) = data_folder().glob("keys/phones*")
    os.utime(note, (time.time() - 12 * 3600,) * 2)


def elsewhere(host):
    host.addresses = [HOTSPOT]


@many_loopbacks
@pytest.mark.parametrize("meanwhile", [None, next_day, elsewhere])
def test_phones_are_let_back_in_after_a_restart_that_evening_on_that_network(host, meanwhile):
    host.referee("phones", {"let_in": True})
    host.stop()
    if meanwhile:
        meanwhile(host)
    host.start()
    assert answers(host, host.addresses[0]) == (meanwhile is None)


@many_loopbacks
def test_phones_that_were_shut_out_stay_out(host):
    host.referee("phones", {"let_in": True})
    host.referee("phones", {"let_in": False})
    host.stop()
    host.start()
    assert not answers(host)


@pytest.mark.parametrize("url", ["https://table.test:8443", "https://table.test"])
def test_a_proxy_may_leave_the_port_out_of_the_host_or_put_it_in(url, new_host):
    host = new_host(public_url=url)
    for name in ("table.test", "table.test:8443", "table.test:443", f"127.0.0.1:{host.port}"):
        headers = {"Host": name, "Origin": url}
        assert host.call(host.keys.screen, "view", headers=headers).is_success
        policy = host.http.get("/play", headers={"Host": name}).headers["content-security-policy"]
        assert url.replace("https", "wss") in policy.partition("connect-src")[2].split()


def test_a_page_is_told_its_sockets_origin(host):
    policy = host.http.get("/screen").headers["content-security-policy"]
    assert policy.endswith(f"connect-src 'self' ws://127.0.0.1:{host.port}")


def test_the_server_runs_on_the_selector_loop_whatever_the_systems_own_is(monkeypatch):
    loops = []

    async def serve(self, app):
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr(Server, "serve", serve)
    monkeypatch.setattr("asyncio.events.new_event_loop", lambda: pytest.fail("the usual loop"))
    for setting in ("signal.signal", "sys.setswitchinterval", "gc.set_threshold"):
        monkeypatch.setattr(setting, lambda *_: None)
    Server(None, None, None).run(None)
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_a_connection_holds_no_answer_back_for_an_acknowledgement():
    with listen(LOOPBACK, 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_code_however_it_is_typed_gives_only_a_free_seat_or_the_shared_screen(host):
    code = host.referee("invitation").json()["code"]
    assert len(code) == 7
    assert join(host, f" {code.lower().replace('-', ' ')}").json() == {
        "link": f"/play#{host.keys.invitation}"
    }
    assert join(host, code, **{"as": "screen"}).json() == {"link": f"/screen#{host.keys.screen}"}
    assert join(host, code, **{"as": "referee"}).status_code == 422
    assert host.call(code, "view").status_code == 401
    assert code.replace("-", "") not in str(host.view(host.keys.screen))


def test_guesses_are_soon_barred_and_those_with_a_link_play_on(host):
    assert [join(host, "BBB-BBB").status_code for _ in range(11)] == [403] * 10 + [429]
    assert join(host, host.keys.code).status_code == 429
    assert host.call(host.keys.invitation, "view").is_success


def test_a_new_code_ends_the_old_invitation_and_keeps_the_seats(host):
    host.do("open_scene", scene=standoff(), seed=1)
    seat, code, invitation = host.sit("Ada"), host.keys.code, host.keys.invitation
    host.referee("invitation/new", {})
    assert (join(host, code).status_code, host.call(invitation, "view").status_code) == (403, 401)
    assert join(host, host.keys.code).is_success
    assert host.call(seat, "view").is_success


def test_a_replaced_link_never_works_again_whichever_campaign_is_started(host):
    host.do("open_scene", scene=standoff(), seed=1)
    host.referee("campaigns", {"name": "Another"})
    old = host.keys.referee
    new = host.referee("link/new", {}).json()["token"]
    assert host.call(old, "view").status_code == 401
    host.stop()
    host.start()
    assert host.view(new)["referee"]["campaign"] == "campaign 1"
    assert host.call(old, "view").status_code == 401


def test_the_referee_hands_a_hidden_player_characters_seat_to_one_phone(host):
    host.do("open_scene", scene=standoff({"name": "Zeke", "player": True, "hidden": True}), seed=1)
    with host.socket(host.keys.invitation) as line:
        assert "Zeke" not in line.recv(timeout=10)
        seat = host.referee("seats/give", {"name": "Zeke"}).json()["link"].partition("/play#")[2]
        assert pushed(line) == []
    assert [own["name"] for own in host.view(seat)["seat"]] == ["Zeke"]
    for name in ("Zeke", "Dutch", "Nobody"):
        assert host.referee("seats/give", {"name": name}).status_code == 409
