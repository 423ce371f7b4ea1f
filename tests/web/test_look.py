"""Faces, ready maps, drawings of places, and the referee's own picture as the ground."""

import io
import json
import math
import re
from importlib.resources import files

import pytest
from PIL import Image
from playwright.sync_api import expect

import sixgun
from sixgun.rules.common.place_kinds import KINDS
from tests.web.hosting import soon
from tests.web.pages import card, look_over, press, tap
from tests.web.scenes import bank_job, scene

ART = files("sixgun") / "web/static/art"
SETS = json.loads((ART / "place-sets.json").read_text(encoding="utf-8"))


def parts(target):
    return target.locator(".face use").evaluate_all("(all) => all.map((use) => use.href.baseVal)")


def places(host):
    return {each["name"]: each for each in host.view()["scene"]["places"]}


def test_every_kind_of_place_has_a_drawing():
    drawn = re.findall(r'id="place-([\w-]+)"', (ART / "places.svg").read_text(encoding="utf-8"))
    assert drawn == [kind.replace(" ", "-") for kind in KINDS]


@pytest.mark.parametrize("ready", SETS, ids=lambda each: each["name"])
def test_a_fight_on_each_ready_map_comes_to_shots(ready):
    cast = [{"name": f"Hand {n}", "place": place} for n, place in enumerate(ready["sides"])]
    played = sixgun.run(sixgun.load_scene(scene("arizona", *cast, place=ready["places"])), 1, 6)
    assert sum(each["shots"] for each in played.to_dict()["fighters"].values()) > 0
    assert ready["sides"][0] == ready["places"][0]["name"]


def test_a_face_is_the_same_everywhere_outlasts_a_new_name_and_changes_with_a_tap(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    host.do("resolve")
    referee, screen = pages.referee(odds=False), pages.screen()
    first = soon(lambda: parts(card(referee, "Big Tom")))
    assert soon(lambda: parts(screen.locator('[data-token="Big Tom"]'))) == first
    assert parts(card(referee, "Getaway Horse")) == ["#beast-horse"]
    assert "#badge-star" in parts(card(referee, "Deputy Ames"))
    host.do("rename", fighter="Big Tom", to="Big Thomas")
    assert soon(lambda: parts(card(screen, "Big Thomas"))) == first

    told = host.view()["story"]
    tap(referee, "Rule on Big Thomas")
    referee.get_by_text("Change the face").click()
    tap(referee, "Hat", exact=True)
    changed = soon(lambda: set(parts(card(screen, "Big Thomas"))) - set(first))
    assert [part.split("-")[0] for part in changed] == ["#hat"]
    assert host.view()["story"] == told
    at_once = "(all) => all.forEach((each) => each.click())"  # neither has been answered yet
    referee.locator("button:text-is('Coat'), button:text-is('Star')").evaluate_all(at_once)
    tom = soon(lambda: [f["face"] for f in host.view()["fighters"] if "badge-" in f["face"]])
    assert "coat-" in tom[0] and "hat-" in tom[0]
    look_over(referee)


def test_a_player_changes_her_own_face_and_no_other(host):
    host.do("open_scene", scene=bank_job(), seed=1)
    seat = host.sit("Josie Vane")
    assert host.play(seat, "edit_own", fighter="Josie Vane", face="hat-peak").status_code == 200
    assert host.play(seat, "edit_own", fighter="Big Tom", face="hat-peak").status_code == 403
    peaked = [each["name"] for each in host.view()["fighters"] if "hat-peak" in each["face"]]
    assert peaked == ["Josie Vane"]


def test_two_taps_and_a_number_scale_her_picture_and_a_place_is_drawn_anew(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    referee, sketch = pages.referee(odds=False), io.BytesIO()
    referee.get_by_role("button", name="Place: Street").click()
    tap(referee, "Edit Street")
    referee.get_by_text("Drawn as: street").click()
    tap(referee, "water")
    soon(lambda: places(host)["Street"]["kind"] == "water")
    tap(referee, "Close", exact=True)

    Image.new("RGB", (400, 200), "tan").save(sketch, "PNG")
    tap(referee, "Add a place")
    expect(referee.get_by_role("dialog")).to_contain_text("Players see all")
    upload = {"name": "town.png", "mimeType": "image/png", "buffer": sketch.getvalue()}
    referee.get_by_label("Use your own map").set_input_files(upload)
    picture = referee.get_by_alt_text("Your map")
    soon(lambda: picture.evaluate("(img) => img.naturalWidth"))
    width = picture.bounding_box()["width"]
    for part in (0.25, 0.5):
        picture.click(position={"x": part * width, "y": 40})
    referee.get_by_label("Yards between the two").fill("30")
    tap(referee, "Set the scale")
    soon(lambda: math.dist(host.view()["scene"]["ground"]["size"], (120, 60)) < 2)
    assert places(host)["Jail"]["at"] == [70, 0]
    drawn = pages.screen().locator(".terrain image")
    expect(drawn).to_have_attribute("href", re.compile("^blob:"))

    scaled, redrawn = host.view()["scene"]["ground"], io.BytesIO()
    Image.new("RGB", (800, 400), "wheat").save(redrawn, "PNG")
    referee.get_by_label("Another picture").set_input_files(upload | {"buffer": redrawn.getvalue()})
    soon(lambda: host.view()["scene"]["ground"]["picture"] != scaled["picture"])
    assert host.view()["scene"]["ground"] | {"picture": scaled["picture"]} == scaled


def test_from_the_three_men_at_the_bar_to_the_first_shot_in_at_most_10_taps(host, pages):
    party = [{"name": name, "side": "The Party", "player": True} for name in ("Ada", "Boone")]
    host.do("open_scene", scene=scene("odd", *party, {"name": "Cole"}), seed=1)
    host.do("end_scene")
    referee = pages.referee((1024, 768), odds=False)
    referee.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++)")
    tap(referee, "An empty street")
    tap(referee, "Stock", exact=True)
    press(referee, referee.get_by_role("radio", name="Drover"))
    press(referee, referee.get_by_label("How many"))
    referee.get_by_label("How many").fill("3")
    press(referee, referee.locator(".people-in .primary"))
    expect(card(referee, "Drover 3")).to_be_visible()
    tap(referee, "Saloon")
    expect(card(referee, "Drover 3")).to_contain_text("Bar")
    expect(card(referee, "Ada")).to_contain_text("Card table")
    tap(referee, "Select The Party")
    tap(referee, "Select Drover")
    tap(referee, "Standoff")
    expect(referee.locator(".stand")).to_have_count(5)
    tap(referee, "All at once")
    soon(lambda: host.view()["scene"]["stage"] == "fight")
    assert "draws" in {mark["shape"] for mark in host.view()["scene"]["picture"]["marks"]}
    assert referee.evaluate("taps") <= 10


def test_a_duel_among_places_is_seen_to_its_shot_before_the_map_comes_back(host, pages):
    two = [{"name": name, "hp": 99, "dex": 18} for name in ("Ada", "Cole")]
    ground = {"opening": "duel", "fight_on": True, "place": [{"name": "Street"}]}
    host.do("open_scene", scene=scene("odd", *two, **ground), seed=1)
    referee, screen = pages.referee(odds=False), pages.screen()
    expect(screen.locator(".duellist")).to_have_count(2)
    host.do("resolve")
    expect(screen.locator(".duellist.won").first).to_be_visible()
    tap(referee, "The duel", exact=True)
    expect(referee.locator(".duellist.won").first).to_be_visible()
    tap(referee, "The map")
    expect(referee.locator(".token")).to_have_count(2)
