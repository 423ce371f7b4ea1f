"""The API as a bot uses it."""

import json
from concurrent.futures import ThreadPoolExecutor

from pydantic import TypeAdapter

from sixgun.hosting.table import View
from sixgun.referee.desk import Desk
from tests.web.hosting import latest, pushed
from tests.web.scenes import four_against_four, scene, standoff


def test_every_view_has_the_shape_that_openapi_describes(host):
    TypeAdapter(View).validate_python(host.view())
    host.do("open_scene", scene=four_against_four(), seed=1)
    tokens = [host.keys.referee, host.sit("Deputy 1"), host.keys.invitation, host.keys.screen]
    for command in ("resolve", "end_scene"):
        roles = [TypeAdapter(View).validate_python(host.view(token))["role"] for token in tokens]
        assert roles == ["referee", "seat", "invitation", "screen"]
        host.do(command)


def test_half_a_character_is_refused_before_it_is_saved(host):
    command = {"do": "open_scene", "scene": standoff(), "source": "a\ud800"}
    body, as_json = json.dumps({"commands": [command]}), {"Content-Type": "application/json"}
    assert host.referee("commands", content=body, headers=as_json).status_code == 422
    assert host.view()["scene"] is None


def test_every_step_is_pushed_in_order(host):
    host.do("open_scene", scene=four_against_four(), seed=1)
    with host.socket(host.keys.screen) as line:
        pushed(line)
        for _ in range(10):
            host.do("resolve")
        moments = [json.loads(message)["scene"]["moment"] for message in pushed(line)]
    assert moments == [f"round {n}" for n in range(2, 12)]


def test_a_step_made_in_a_terminal_reaches_the_screens(host):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("resolve")
    with host.socket(host.keys.screen) as line:
        assert latest(line)["scene"]["moment"] == "round 2"
        with Desk(host.campaign) as desk:
            desk.undo()
        assert json.loads(line.recv(timeout=20))["scene"]["moment"] == "round 1"


def test_a_repeated_tap_counts_once_and_a_stale_one_is_refused_kindly(host):
    host.do("open_scene", scene=four_against_four(), seed=1)
    seat, at = host.sit("Deputy 1"), host.view()["scene"]["at"]
    for _ in range(2):
        assert host.referee("commands", {"commands": [{"do": "resolve"}], "tap": "a"}).is_success
    assert host.view()["scene"]["moment"] == "round 2"
    stale = host.play(seat, "choose", fighter="Deputy 1", action="pass", at=at)
    assert stale.status_code == 409
    assert "Have another look" in stale.json()["detail"]


def test_odds_follow_the_scene_and_a_crowd_of_requests_is_bounded(host):
    host.do("open_scene", scene=standoff(), seed=1)
    with ThreadPoolExecutor(12) as crowd:
        answers = list(crowd.map(lambda _: host.referee("odds"), range(12)))
    assert {answer.status_code for answer in answers} == {200, 429}
    before = host.referee("odds").json()["sides"]["Law"]["p"]
    host.do("set_values", fighter="Dutch", values={"status": "dead"})
    assert host.referee("odds").json()["sides"]["Law"]["p"] > before + 0.2


def test_a_misshapen_body_is_refused_in_words(host):
    for body in (b"{", b'{"commands": [{"do": "\\ud800"}]}', b"[" * 50_000, b"\xff"):
        answer = host.referee(
            "commands", content=body, headers={"content-type": "application/json"}
        )
        assert answer.status_code in (400, 422)
        assert isinstance(answer.json()["detail"], str)


def test_a_scene_file_is_opened_however_it_was_saved(host):
    text = 'rules = "odd"\r\n[[fighter]]\r\nname = "José"\r\n[[fighter]]\r\nname = "Ada"\r\n'
    assert host.referee("scene-file", content=text.encode("utf-16")).is_success
    assert [each["name"] for each in host.view()["fighters"]] == ["José", "Ada"]


def test_house_rules_go_out_as_a_file_and_come_back(host):
    host.do("open_street", rules="odd")
    host.do("set_house", house={"duel_damage": "str"})
    back = host.referee("house-file", content=host.referee("house-file").content).json()
    assert back == host.referee("house").json()["values"]
    assert back["duel_damage"] == "str"


def test_a_slip_in_a_box_is_refused_in_plain_words(host):
    refusals = [host.referee("undo", {"steps": steps}).json()["detail"] for steps in ("x", 0)]
    assert refusals == ["steps: type a whole number.", "steps: the least is 1."]


def test_every_route_describes_its_refusals_as_the_json_that_they_are(host):
    for path, methods in host.http.get("/openapi.json").json()["paths"].items():
        for described in methods.values():
            assert list(described["responses"]["401"]["content"]) == ["application/json"], path


def test_a_seat_follows_a_new_name_and_its_undoing_but_not_a_newcomer(host):
    def seated():
        return [own["name"] for own in host.view(seat)["seat"]]

    host.do("open_scene", scene=standoff(), seed=1)
    seat = host.sit("Ada", "Boone")
    host.do("rename", fighter="Ada", to="Adelaide")
    assert seated() == ["Adelaide", "Boone"]
    host.referee("undo", {})
    assert seated() == ["Ada", "Boone"]
    host.do("retire", fighter="Ada")  # out of the scene, and next out of the campaign
    newcomer = {"do": "add_fighters", "fighters": [{"name": "Wen", "player": True}]}
    step = {"commands": [{"do": "retire", "fighter": "Ada"}, newcomer]}
    assert host.referee("commands", step).is_success
    assert seated() == ["Boone"]


def test_each_target_comes_with_its_distance_for_the_weapon(host):
    ada = {"name": "Ada", "player": True, "weapon": "rifle", "backup": ["knife"]}
    host.do("open_scene", scene=scene("arizona", ada, {"name": "Cole"}, distance=100))
    options = host.view(host.sit("Ada"))["seat"][0]["options"]
    distances = {(each["action"], each["weapon"]): each["distances"] for each in options}
    assert distances["attack", 0] == {"Cole": "100 yards, long range"}
    assert distances["close in", 1] == {"Cole": "100 yards, out of reach"}


def test_a_slip_in_a_box_for_yards_is_refused_in_plain_words(host):
    put = {"do": "put", "fighters": ["Ada"], "at": ["", "3"]}
    assert "at: type a number." in host.referee("commands", {"commands": [put]}).text
