"""Laying out places and moving people: by dragging, by tapping, and by keyboard."""

import random

import pytest
from playwright.sync_api import expect

from tests.web.hosting import soon
from tests.web.pages import (
    LAPTOP,
    PHONE,
    TABLET,
    card,
    cut_off,
    middle,
    overlapping,
    place,
    select,
    tap,
    title,
)
from tests.web.scenes import bank_job, four_against_four, scene, standoff


def fighter(host, name):
    return next(each for each in host.view()["fighters"] if each["name"] == name)


def between(page, one, other):
    ends = zip(middle(title(page, one)), middle(title(page, other)), strict=True)
    return [(a + b) / 2 for a, b in ends]


def test_places_are_added_and_given_sight_lines_by_tapping(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee(TABLET, odds=False)
    for name in ("Street", "Saloon", "Alley"):
        tap(referee, "Add a place")
        referee.get_by_role("dialog").get_by_label("Names of places").fill(name)
        tap(referee, "Add the place")
        expect(title(referee, name)).to_be_visible()
    title(referee, "Saloon").tap()
    referee.get_by_label("Enclosed", exact=True).tap()
    referee.get_by_label("Cover", exact=True).select_option("2")
    expect(referee.locator(".selection")).to_contain_text("Sees no other place")
    tap(referee, "Sight lines")
    title(referee, "Street").tap()
    soon(lambda: place(host, "Saloon")["in_sight"] == ["Street"])
    assert place(host, "Saloon")["cover"] == 2

    tap(referee, "Move", exact=True)
    x, y = middle(title(referee, "Saloon"))
    referee.touchscreen.tap(x + 200, y)
    soon(lambda: place(host, "Saloon")["at"][0] > 10)

    expect(referee.locator(".selection")).to_be_hidden()
    title(referee, "Alley").tap()
    tap(referee, "Edit Alley")
    referee.get_by_role("dialog").get_by_label("Name").fill("Back alley")
    referee.get_by_label("Yards north").fill("-9")
    referee.keyboard.press("Tab")
    soon(lambda: place(host, "Back alley").get("at") == [0, -9])


def test_the_keyboard_alone_moves_a_place_and_sends_someone_there(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    referee = pages.referee(odds=False)
    jail = referee.get_by_role("button", name="Place: Jail")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp"):
        jail.press(key)
    soon(lambda: place(host, "Jail")["at"] == [66, 2])
    referee.get_by_label("Select Preacher").press("Space")
    jail.press("Enter")
    expect(referee.get_by_role("button", name="Send there")).to_be_focused()
    referee.keyboard.press("Enter")
    expect(card(referee, "Preacher").locator(".chosen")).to_have_text("go to Jail")
    host.do("resolve")
    expect(referee.locator(".lines .way")).to_have_count(1)


def test_the_keyboard_alone_puts_someone_on_open_ground(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    referee = pages.referee(odds=False)
    referee.get_by_label("Select Preacher").press("Space")
    referee.get_by_role("button", name="Orders").press("Enter")
    referee.get_by_text("Put on open ground").press("Enter")
    referee.keyboard.press("Tab")
    referee.keyboard.type("-25\n")
    expect(card(referee, "Preacher")).to_contain_text("in the open")
    assert fighter(host, "Preacher")["at"] == [-25, 12]


def test_a_note_shows_with_what_is_selected_and_only_to_the_referee(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    host.do("set_values", fighter="Teller", values={"note": "Knows the <b>combination"})
    referee, screen = pages.referee(odds=False), pages.screen()
    select(referee, "Teller")
    expect(referee.get_by_label("Your notes")).to_have_text("Teller Knows the <b>combination")
    expect(card(screen, "Teller")).to_be_visible()
    assert "combination" not in screen.content()


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_labels_never_overlap(host, pages, size):
    referee, dice = pages.referee(size, odds=False), random.Random(1)
    for places, people, spread in ((2, 30, 0), (7, 20, 3), (12, 24, 60), (50, 60, 400)):
        names = [f"{'Long ' * dice.randrange(4)}place {n}" for n in range(places)]
        points = [[dice.randint(0, spread), dice.randint(0, spread)] for _ in names]
        cast = [
            {"name": f"{'Wilhelmina' * dice.randrange(3)} Q{n}", "side": "AB"[n % 2]}
            | {"place": dice.choice(names), "hp": 50}
            for n in range(people)
        ]
        spots = [{"name": n, "at": at, "cover": 2} for n, at in zip(names, points, strict=True)]
        host.do("open_scene", scene=scene("arizona", *cast, place=spots), seed=1)
        host.do("resolve")
        expect(referee.locator(".story")).to_be_visible()
        crowds = [int(n) for n in referee.locator(".crowd").all_inner_texts() if n.isdigit()]
        assert referee.locator(".token").count() + sum(crowds) == people
        assert overlapping(referee, ".token, .plot, .crowd, .map-tools, .scale-bar") == []
        assert cut_off(referee, ".map") == []
        host.referee("undo", {"steps": 2})
        expect(referee.locator(".story")).to_be_hidden()

    for more in (1, 5, 10, 19):
        gang = [{"name": f"Wilhelmina Longname {n}", "side": "Gang"} for n in range(more)]
        host.do("open_scene", scene=standoff(*gang))
        expect(referee.locator(".stand")).to_have_count(4 + more)
        assert overlapping(referee, ".nameplate, .rim") == []
        host.referee("undo", {})
