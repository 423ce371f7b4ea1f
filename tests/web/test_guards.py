"""Safe by default: tokens, hosts, origins, sizes and rates. All on loopback."""

import re
import socket
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sixgun.core.errors import SixgunError
from sixgun.web.listeners import Listeners
from tests.web.hosting import NEXT_DOOR, pushed, soon
from tests.web.scenes import standoff


@pytest.fixture
def seat(host):
    host.do("open_scene", scene=standoff(), seed=1)
    return host.sit("Ada")


def routes(host):
    paths = host.http.get("/openapi.json").json()["paths"]
    return [
        (method.upper(), path.removeprefix("/api/")) for path in paths for method in paths[path]
    ]


def test_only_the_referees_token_opens_the_referees_routes(host, seat):
    referees = [route for route in routes(host) if route[1].startswith("referee/")]
    assert len(referees) > 15
    step = host.view()["referee"]["step"]
    for method, path in referees:
        for token in (seat, host.keys.invitation, host.keys.screen):
            assert host.call(token, path, {}, method).status_code == 403, path
    assert host.view()["referee"]["step"] == step


def test_no_route_opens_without_a_token(host, seat):
    for method, path in routes(host):
        assert host.call("guess", path, {}, method).status_code == 401, path
    with host.socket("guess") as line, pytest.raises(ConnectionClosed, match="4401"):
        line.recv(timeout=10)


def test_a_player_acts_only_for_the_fighters_of_the_seat(host, seat):
    assert host.play(seat, "choose", fighter="Ada", target="Cole").status_code == 200
    refusals = [host.play(seat, "choose", fighter=n, target="Cole") for n in ("Boone", "Nobody")]
    assert [each.status_code for each in refusals] == [403, 403]
    assert refusals[0].text == refusals[1].text
    assert host.play(seat, "end_scene").status_code == 422
    host.do("set_dice", fighters=["Boone"], real=True)
    host.do("resolve")
    ask = host.view(seat)["asks"][0]
    assert host.play(seat, "enter_dice", answers={ask["id"]: "1"}).status_code == 403


def test_a_seat_is_for_free_player_characters_only(host, seat):
    for name in ("Ada", "Dutch"):
        assert host.call(host.keys.invitation, "seat", {"fighters": [name]}).status_code == 409
    assert host.call(host.keys.screen, "seat", {"fighters": ["Cole"]}).status_code == 403
    host.do("set_values", fighter="Ada", values={"player": False})
    assert host.view(seat)["seat"] == []


def test_a_freed_seat_is_hung_up_on(host, seat):
    with host.socket(seat) as line:
        pushed(line)
        host.referee("seats/free", {"name": "Ada"})
        with pytest.raises(ConnectionClosed, match="4401"):
            line.recv(timeout=10)
    assert host.call(seat, "view").status_code == 401


def test_tokens_are_long_and_stay_out_of_the_campaign_file(host, seat, new_host):
    tokens = {seat, host.keys.referee, host.keys.invitation, host.keys.screen}
    assert len(tokens | {new_host().keys.referee}) == 5
    saved = host.referee("campaigns/download").content
    assert all(len(token) >= 32 and token.encode() not in saved for token in tokens)


def test_another_host_or_origin_is_refused(host):
    for header in (
        {"Host": "elsewhere.test"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
    ):
        assert host.call(host.keys.referee, "view", headers=header).status_code == 403
    with (
        pytest.raises(InvalidStatus),
        host.socket(host.keys.referee, origin="http://elsewhere.test"),
    ):
        pass


def test_a_public_url_is_let_in_and_offered_to_players(new_host):
    host = new_host(public_url="https://Table.test/")
    through_a_proxy = {"Host": "table.test", "Origin": "https://table.test"}
    links = host.referee("invitation", headers=through_a_proxy).json()["phones"]
    assert links[0]["players"] == f"https://table.test/play#{host.keys.invitation}"
    with pytest.raises(SixgunError, match="with no path"):
        Listeners(0, "table.test/play")


def test_a_public_name_in_any_alphabet_is_taken_as_browsers_send_it(new_host):
    host = new_host(public_url="https://Салун.test:8443")
    assert host.http.get("/", headers={"Host": "xn--80awgnm.test:8443"}).is_success


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_it_listens_on_loopback_until_phones_are_let_in(host):
    def answers():
        try:
            return httpx.get(f"http://{NEXT_DOOR}:{host.port}/play", trust_env=False).is_success
        except httpx.TransportError:
            return False

    assert not answers()
    host.referee("phones", {"let_in": True})
    assert answers()
    host.referee("phones", {"let_in": False})
    soon(lambda: not answers())


def test_bodies_are_bounded_whether_or_not_they_say_their_length(host, seat):
    assert host.call(seat, "seat/commands", content=b" " * 70_000).status_code == 413
    chunks = (b" " * 10_000 for _ in range(7))
    assert host.call(seat, "seat/commands", content=chunks).status_code == 413
    assert "1 MB" in host.referee("read", content=b"x" * 1_100_000).json()["detail"]


@pytest.mark.usefixtures("no_refills")
def test_a_flood_from_one_seat_is_slowed_and_the_referee_is_not(host, seat):
    assert any(host.call(seat, "nowhere").status_code == 429 for _ in range(301))
    assert host.referee("games").status_code == 200


def test_a_socket_that_floods_or_sends_too_much_is_hung_up_on(host, seat):
    for messages in (["ping"] * 30, ["x" * 2000]):
        with host.socket(seat) as line, pytest.raises(ConnectionClosed):
            for message in messages:
                line.send(message)
            for _ in range(40):
                line.recv(timeout=10)


def test_a_page_names_a_campaign_and_never_a_path(host, tmp_path):
    assert host.referee("campaigns/switch", {"name": str(tmp_path / "x")}).status_code == 400
    host.referee("campaigns", {"name": "../../up"})
    assert host.view()["referee"]["campaign"] == "up"
    refused = host.referee("campaigns/upload", content=b"not one", params={"name": "notes.txt"})
    assert refused.json()["detail"].startswith("notes.txt: is not a Sixgun campaign")
    assert [each["name"] for each in host.referee("campaigns").json()] == ["up", "campaign 1"]


def serve(*arguments):
    command = [sys.executable, "-m", "sixgun", "serve", "--no-browser", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_busy_port_gets_a_clear_message_and_changes_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server = serve("duel", "--port", taken.getsockname()[1], "--campaign", tmp_path / "c")
        out, err = server.communicate(timeout=60)
    assert (server.returncode, out) == (2, "")
    assert "is busy" in err
    assert not (tmp_path / "c").exists()


def test_the_first_url_printed_is_the_referees_link_and_it_outlives_a_restart(tmp_path):
    seen = []
    for _ in range(2):
        with serve("standoff", "--port", 0, "--campaign", tmp_path / "c") as server:
            try:
                line = next(line for line in server.stdout if "http" in line)
                origin, token = re.search(r"(http://127.0.0.1:\d+)/referee#(\S+)", line).groups()
                headers = {"Authorization": f"Bearer {token}"}
                view = httpx.get(f"{origin}/api/view", headers=headers, trust_env=False, timeout=60)
                seen.append((token, view.json()["scene"]["number"], view.json()["role"]))
            finally:
                server.kill()
    assert seen[0] == seen[1]
    assert seen[0][1:] == (1, "referee")
