"""The map's scale: drags that land where they are dropped, looking about, and crowds."""

import math
import random
import re

import pytest
from playwright.sync_api import expect

from tests.web.hosting import soon
from tests.web.pages import card, cut_off, drag, middle, overlapping, place, tap, title
from tests.web.scenes import bank_job, scene


def scale_of(page):
    """Pixels to a yard, by the scale bar."""
    yards = float(page.locator(".scale-bar").inner_text().split()[0])
    return page.locator(".scale-bar i").bounding_box()["width"] / yards


def touch(page, *steps):
    """Each step is where the fingers are. They are lifted at the end."""
    fingers = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
    for kind, step in zip(kinds, [*steps, []], strict=True):
        points = [{"x": x, "y": y} for x, y in step]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_tokens_and_places_land_where_they_are_dropped(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    referee = pages.referee(odds=False)
    josie = referee.locator('[data-token="Josie Vane"]')
    drag(referee, middle(josie), middle(title(referee, "Hotel roof")))
    expect(card(referee, "Josie Vane")).to_contain_text("Hotel roof")
    expect(referee.locator(".dragged, .selected")).to_have_count(0)

    box, scale = referee.locator(".map").bounding_box(), scale_of(referee)
    spot = box["x"] + 70, box["y"] + box["height"] - 110
    drag(referee, middle(josie), spot)
    expect(card(referee, "Josie Vane")).to_contain_text("in the open")
    expect(referee.locator(".dragged")).to_have_count(0)
    assert math.dist(middle(josie.locator(".face")), spot) < scale

    x, y = middle(title(referee, "Hotel roof"))
    referee.mouse.move(x, y)
    referee.mouse.down()
    referee.mouse.move(x - 14 * scale, y + 2 * scale, steps=3)
    expect(referee.locator(".reading")).to_contain_text("18 yd")
    referee.mouse.up()
    soon(lambda: math.dist(place(host, "Hotel roof")["at"], [0, -18]) < 0.3)
    expect(referee.locator(".dragged")).to_have_count(0)
    assert scale_of(referee) == scale

    step = host.view()["referee"]["step"]
    drag(referee, middle(josie), (5, 300))
    expect(referee.locator(".dragged")).to_have_count(0)
    assert host.view()["referee"]["step"] == step


def test_fingers_drag_a_token_and_look_about_and_one_tap_frames_the_fight(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    referee = pages.referee((1024, 768), odds=False)
    expect(title(referee, "Jail")).to_contain_text(re.compile(r"7\d yd"))
    framed, (x, y) = scale_of(referee), middle(referee.locator(".map"))
    touch(referee, [(x - 240, y), (x - 200, y)], [(x - 260, y), (x - 180, y)])
    soon(lambda: scale_of(referee) == pytest.approx(2 * framed, rel=0.02))
    tap(referee, "Frame the fight")
    soon(lambda: scale_of(referee) == framed)

    before = middle(referee.locator('[data-token="Stable Boy"]'))
    touch(referee, [(x - 240, y)], [(x - 200, y)])
    after = referee.locator('[data-token="Stable Boy"]')
    soon(lambda: middle(after)[0] == pytest.approx(before[0] + 40, abs=2))
    touch(referee, [middle(after)], [middle(title(referee, "Jail"))])
    expect(card(referee, "Stable Boy")).to_contain_text("Jail")
    step, start = host.view()["referee"]["step"], middle(title(referee, "Hotel roof"))
    touch(referee, [start], [(x - 240, y)], [(x - 240, y), (x, 10)])  # a palm comes down
    expect(referee.locator(".dragged")).to_have_count(0)
    assert host.view()["referee"]["step"] == step

    referee.locator(".map").press("-")
    soon(lambda: scale_of(referee) < framed)
    referee.mouse.move(x, y)
    referee.mouse.wheel(0, -400)
    soon(lambda: scale_of(referee) > 0.9 * framed)


def test_any_of_200_figures_among_50_places_is_two_taps_away(host, pages):
    dice = random.Random(2)
    spots = [{"name": f"Lot {n}", "at": [dice.randint(0, 300) for _ in "xy"]} for n in range(50)]
    cast = [{"name": f"Hand {n}", "side": "Herd", "place": f"Lot {n % 50}"} for n in range(200)]
    cast[0]["side"] = "Law"
    host.do("open_scene", scene=scene("arizona", *cast, place=spots), seed=1)
    referee = pages.referee(odds=False)
    expect(referee.locator(".crowd").first).to_be_visible()
    assert overlapping(referee, ".token, .plot, .crowd") == cut_off(referee, ".token, .plot") == []
    gathered = sum(int(text) for text in referee.locator(".crowd").all_inner_texts())
    assert gathered + referee.locator(".token").count() == 200
    crowd = referee.locator(".crowd").first
    size = int(crowd.inner_text())
    crowd.click()
    listed = referee.locator(".roll button:not(.heading)")
    expect(listed).to_have_count(size)
    name = listed.last.inner_text()
    listed.last.click()
    expect(card(referee, name)).to_have_class(re.compile("selected"))
