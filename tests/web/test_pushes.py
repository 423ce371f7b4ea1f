"""What a socket is sent, and that one slow request stops nobody from looking."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from sixgun.core.tale import Tale
from sixgun.hosting.view_changes import Comparer
from sixgun.referee.commands import PlayOut
from sixgun.referee.desk import Desk
from sixgun.rules.common.phrasing import phrasebook
from tests.web.hosting import latest, pushed
from tests.web.scenes import four_against_four, standoff

ONLY_CHANGES = "?changes=1"


def changes(old, new):
    return [] if old == new else Comparer().between(old, new)


def applied(view, message):
    """As a page does it."""
    root = {"": view}
    for path, *rest in json.loads(message):
        holder, last = root, ""
        for key in path:
            holder, last = holder[last], key
        match rest:
            case []:
                del holder[last]
            case [value]:
                holder[last] = value
            case [start, count, items]:
                holder[last][start : start + count] = items
    return root[""]


VALUES = st.recursive(
    st.sampled_from([None, 2, 3, "a"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=15,
)


@given(VALUES, VALUES)
def test_the_changes_turn_any_view_into_any_other(old, new):
    assert applied(json.loads(to_json(old)), to_json(changes(old, new))) == new


def test_a_window_that_slides_either_way_sends_only_what_came_into_it():
    early, late = {"story": list(range(300))}, {"story": list(range(2, 302))}
    assert changes(early, late) == [(("story",), 0, 2, []), (("story",), 298, 0, [300, 301])]
    assert changes(late, early) == [(("story",), 0, 0, [0, 1]), (("story",), 300, 2, [])]


def test_every_push_to_a_page_is_small_and_a_program_still_gets_whole_views(host):
    host.do("open_scene", scene=four_against_four(hp=900), seed=1)
    host.do("play_out", rounds=49)
    for token in (host.keys.referee, host.sit("Deputy 1"), host.keys.screen):
        with host.socket(token, ONLY_CHANGES) as page, host.socket(token) as program:
            sent = [page.recv(timeout=10)], [program.recv(timeout=10)]
            host.do("resolve")
            assert host.view()["scene"]["round"] == 50
            host.do("set_secrecy", npc_numbers=True)  # which tells every round anew
            for _ in range(2):
                host.referee("undo", {})
            view = None
            for message, text in zip(
                sent[0] + pushed(page), sent[1] + pushed(program), strict=True
            ):
                assert len(message.encode()) <= 20_000 < len(text)
                view = applied(view, message)
            whole = host.view(token)
            assert view == whole | {"story": [], "tale": whole["tale"][-len(view["tale"]) :]}
            assert view == host.call(token, "view?recent=1").json()
            headings = [line["text"] for line in view["tale"] if line["tone"] == "heading"]
            assert (view["tale"][0]["tone"], headings[-2:]) == ("heading", ["Round 48", "Round 49"])


def test_a_hidden_fighter_changes_no_byte_of_the_changes(new_host):
    def heard(*hidden):
        host = new_host()
        host.do("open_scene", scene=four_against_four(*hidden), seed=4)
        with host.socket(host.sit("Deputy 1"), ONLY_CHANGES) as line:
            first = line.recv(timeout=10)
            if hidden:
                host.do("choose", fighter="Zeke", action="pass")
                host.do("set_values", fighter="Zeke", values={"hp": 1})
            for _ in range(3):
                host.do("resolve")
            return [first, *pushed(line)]

    alone = heard()
    assert len(alone) == 4
    assert alone == heard({"name": "Zeke", "side": "Rocks", "hidden": True})


def test_sockets_are_not_compressed(host):
    with host.socket(host.keys.screen) as line:
        assert "permessage-deflate" in line.request.headers["Sec-WebSocket-Extensions"]
        assert "Sec-WebSocket-Extensions" not in line.response.headers


def test_two_seats_may_use_the_same_tap_and_each_counts_once(host):
    host.do("open_scene", scene=standoff(), seed=1)
    seats = {name: host.sit(name) for name in ("Ada", "Boone")}
    for target in ("Cole", "Dutch"):
        for name, seat in seats.items():
            choice = {"do": "choose", "fighter": name, "target": target}
            host.call(seat, "seat/commands", {"commands": [choice], "tap": "1"})
    assert all("Cole" in host.view(seat)["seat"][0]["chosen"] for seat in seats.values())
    host.referee("commands", {"commands": [{"do": "resolve"}], "tap": "1"})
    assert host.view()["scene"]["begun"]


def test_only_the_tap_that_took_a_seat_gives_it_again_and_only_while_it_is_held(host):
    def sit(tap):
        return host.call(host.keys.invitation, "seat", {"fighters": ["Ada"], "tap": tap})

    host.do("open_scene", scene=standoff(), seed=1)
    token = sit("a" * 16).json()["token"]
    host.stop()
    host.start()
    assert sit("a" * 16).json()["token"] == token
    assert [sit(tap).status_code for tap in ("b" * 16, None, "a")] == [409, 409, 422]
    host.call(token, "seat", method="DELETE")
    assert sit("a" * 16).json()["token"] != token


def test_a_seat_outlasts_a_new_name_and_new_values_in_one_step(host):
    host.do("open_scene", scene=standoff(), seed=1)
    seat = host.sit("Ada")
    rename = {"do": "rename", "fighter": "Ada", "to": "Adelaide"}
    wound = {"do": "set_values", "fighter": "Adelaide", "values": {"hp": 3}}
    host.referee("commands", {"commands": [rename, wound]})
    assert [(own["name"], own["hp"]) for own in host.view(seat)["seat"]] == [("Adelaide", 3)]


def test_screens_can_look_and_join_while_a_long_step_is_under_way(host, monkeypatch):
    begun, may_end, play_out = threading.Event(), threading.Event(), PlayOut.apply

    def slow(self, step):
        begun.set()
        assert may_end.wait(30)
        return play_out(self, step)

    monkeypatch.setattr(PlayOut, "apply", slow)
    host.do("open_scene", scene=four_against_four(hp=5), seed=1)
    with ThreadPoolExecutor() as thread:
        playing = thread.submit(host.do, "play_out")
        assert begun.wait(30)
        with host.socket(host.keys.screen) as line:
            assert latest(line) == host.view(host.keys.screen)
            assert not host.view()["scene"]["begun"]
            may_end.set()
            playing.result()
            assert latest(line)["scene"]["begun"]


def test_what_is_kept_from_step_to_step_and_shared_among_seats_is_what_each_would_be_told(host):
    host.do("open_scene", scene=four_against_four(), seed=1)
    seats = {name: host.sit(name) for name in ("Deputy 1", "Deputy 2")}
    steps = [
        {"do": "resolve"},
        {"do": "set_values", "fighter": "Deputy 1", "values": {"hidden": True}},
        {"do": "resolve"},
        {"do": "set_values", "fighter": "Deputy 1", "values": {"hidden": False}},
        {"do": "set_secrecy", "npc_numbers": True},
        {"do": "resolve", "pace": "beat"},
    ]
    for step in [*steps, *[None] * len(steps)]:
        host.do(**step) if step else host.referee("undo", {})
        for name, seat in seats.items():
            with Desk(host.campaign) as desk:
                alone, book = desk.chapter(desk.seat(name)), phrasebook(desk.game.rule_set.folder)
            assert host.view(seat)["tale"] == Tale(book).of(alone)
