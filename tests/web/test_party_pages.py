"""Characters, seats and the time between scenes, in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.campaign.builders import fighter, posse, scene
from tests.web.pages import PHONE, TABLET, look_over, pick, select, tap


@pytest.fixture
def host(host):
    host.do("open_scene", scene=posse("arizona", title="The bank"))
    return host


def values(host, name):
    return host.referee("fighter", params={"name": name}).json()["values"]


def offer(host, ticket, **sheet):
    host.call(host.keys.invitation, "seat/offer", {"ticket": ticket, "sheet": sheet})


def type_the_code(phone, host):
    phone.goto(f"{host.url}/")
    phone.get_by_label("code").fill(host.keys.code)
    tap(phone, "Take a seat")


def gold(page):
    return page.locator("dialog .primary")


def test_a_phone_keeps_its_character_and_seat_through_new_codes(pages, host):
    referee, phone = pages.referee(odds=False), pages.open(f"/play#{host.keys.invitation}", PHONE)
    tap(phone, "Roll one up")
    phone.get_by_label("Name").fill("Kid")
    tap(phone, "Send to the referee")
    expect(phone.get_by_text("is with the referee")).to_be_visible()
    code = host.keys.code
    tap(referee, "Players")
    tap(referee, "Let phones in")
    tap(referee, "Change the code")
    assert host.keys.code == code
    pages.excused.append("401")
    tap(referee, "Change it")
    expect(phone.get_by_text("This code no longer")).to_be_visible()
    type_the_code(phone, host)
    expect(phone.get_by_text("is with the referee")).to_be_visible()
    host.do("accept_character", ticket=host.referee("offers").json()[0]["ticket"])
    expect(phone.get_by_role("button", name="Leave this seat")).to_be_visible()

    host.do("gain_level", fighter="Kid")
    host.referee("invitation/new", {})
    type_the_code(phone, host)
    expect(phone.get_by_role("button", name="Back to your seat: Kid")).to_be_visible()
    expect(phone.get_by_role("button", name="Send to the referee")).to_have_count(0)
    phone.get_by_label("Ada", exact=True).check()
    phone.get_by_label("Kid", exact=True).uncheck()
    tap(phone, "Sit down")
    expect(phone.get_by_role("button", name="Sheet: Ada")).to_be_visible()
    assert host.view(host.keys.invitation)["free_seats"] == ["Boone", "Kid"]


def test_the_gold_button_overwrites_nobody_and_long_names_fit_a_phone(pages, host):
    host.sit("Ada")
    for nth in (1, 2):
        offer(host, f"a long ticket {nth}", name=f"Bartholomew Fitzwilliam-Montgomery the {nth}th")
    referee = pages.referee(PHONE, odds=False)
    expect(referee.get_by_role("button", name="wait to join")).to_be_visible()
    look_over(referee)
    for nth in (1, 2):
        host.do("refuse_character", ticket=f"a long ticket {nth}")
    offer(host, "a second phone", name="Ada", hp=3)
    tap(referee, "Ada waits to join")
    expect(gold(referee)).to_be_disabled()
    referee.get_by_text("a new sheet for Ada").tap()
    expect(
        referee.get_by_role("listitem").filter(has_text=re.compile("^HP: 20.* 3$"))
    ).to_be_visible()
    referee.get_by_label("Another name").fill("Ada Two")
    tap(referee, "Accept Ada Two")
    expect(referee.get_by_role("dialog")).to_have_count(0)
    assert [values(host, name)["max_hp"] for name in ("Ada", "Ada Two")] == [20, 3]


def test_nobody_dies_of_a_tick_that_was_left_over(pages, host):
    keys = scene("odd", fighter("Ada", "Law", player=True), fighter("Ben", "Law", player=True))
    host.referee("campaigns", {"name": "Odd"})
    host.do("open_scene", scene=keys)
    host.do("set_values", fighter="Ben", values={"status": "down"})
    host.do("end_scene")
    referee = pages.referee(odds=False)
    referee.get_by_label("Nobody tended Ben").check()
    tap(referee, "A short rest")
    expect(referee.get_by_label("Nobody tended Ben")).to_have_count(0)
    assert values(host, "Ben")["status"] == "dead"
    tap(referee, "Undo")
    expect(referee.get_by_label("Nobody tended Ben")).not_to_be_checked()
    tap(referee, "A short rest")
    expect(referee.get_by_label("Nobody tended Ben")).to_have_count(0)
    assert values(host, "Ben")["status"] == "standing"


def test_a_passed_tablet_gives_no_target_away(pages, host):
    host.do("set_scene", values={"opening": "standoff"})
    host.sit("Boone")
    tablet = pages.referee(TABLET, odds=False)
    back = tablet.get_by_role("button", name="I am the referee")
    tap(tablet, "Pass it round")
    tap(tablet, "I am Ada")
    pick(tablet, re.compile("Target|Whom"), "Bandit 2")
    tap(tablet, "Stop passing it round")
    expect(back).to_be_disabled()
    tap(tablet, "I am the referee")
    select(tablet, "Ada")
    tap(tablet, "Choose for Ada")
    expect(tablet.get_by_role("radio", name="Bandit 2")).not_to_be_checked()


def test_from_the_end_of_one_evening_to_the_start_of_the_next(pages, host):
    host.do("shelve_scene", name="Bar", scene=scene("arizona", fighter("Bart"), title="The bar"))
    host.do("shelve_scene", name="Posse", scene=scene("arizona", fighter("Deputy")))
    host.do("resolve")
    host.do("set_values", fighter="Bandit 1", values={"status": "dead", "dollars": 31})
    unfound = {"status": "dead", "dollars": 500, "hidden": True}
    host.do("set_values", fighter="Bandit 2", values=unfound)
    host.do("set_values", fighter="Boone", values={"status": "yielded"})
    host.do("end_scene")
    referee, screen, boone = pages.referee(odds=False), pages.screen(), pages.phone("Boone")
    tap(referee, "Leave them behind")
    expect(referee.get_by_label("Here: Boone")).not_to_be_checked()

    referee.get_by_label("The Doctor comes").check()  # and it is left so
    tap(referee, "Search the fallen")
    referee.get_by_label("And more dollars").fill("$1,000")
    tap(referee, "Share it out")
    purse = referee.get_by_label("Dollars of Ada")
    expect(purse).to_have_value("1031")
    purse.fill("+300")
    purse.press("Tab")
    expect(purse).to_have_value("1331")
    shares = referee.get_by_role("group", name="Share among").get_by_label("Ada")
    shares.uncheck()  # and it is left so
    referee.get_by_label("Hit Die of Ada").fill("4")
    tap(referee, "Gain a level: Ada")
    expect(referee.get_by_role("dialog")).to_contain_text("level 2")
    assert values(host, "Ada")["max_hp"] == 24
    look_over(referee)
    tap(referee, "Close", exact=True)

    tap(referee, "Last time")
    recap = referee.get_by_role("dialog").get_by_label("The bank")
    expect(recap).to_have_value(re.compile("Bandit 1 died"))
    recap.fill("Boone is in <b>jail</b>.")
    referee.get_by_role("dialog").get_by_role("button", name="Save the recap").click()
    tap(referee, "Show it to the table")
    for page in (screen, boone):
        expect(page.get_by_text("Boone is in <b>jail</b>.")).to_be_visible()
    tap(referee, "Close", exact=True)

    tap(referee, re.compile("^Bar"))
    expect(screen.get_by_role("heading", name="The bar")).to_be_visible()
    expect(boone.get_by_text("Not in this scene")).to_be_visible()
    referee.get_by_label("Here: Boone").click()
    expect(boone.get_by_text("Not in this scene")).to_have_count(0)
    tap(referee, "Prepare")
    tap(referee, "Send in: Posse")
    expect(screen.get_by_text("Deputy").first).to_be_visible()
    referee.reload()
    tap(referee, "Party", exact=True)
    expect(shares).to_be_checked()
    host.do("end_scene")
    expect(referee.get_by_label("The Doctor comes")).not_to_be_checked()


def test_a_box_for_hp_takes_a_change_and_the_paper_says_who_duels(pages, host):
    keys = {"opening": "duel", "duelists": ["Boone", "Bandit 2"], "tactics": "nearest"}
    host.do("set_scene", values=keys)
    referee = pages.referee(odds=False)
    tap(referee, "Prepare", exact=True)
    tap(referee, "Print", exact=True)
    expect(referee.locator(".paper").first).to_contain_text(
        re.compile("Boone and Bandit 2.*nearest")
    )
    tap(referee, "Close", exact=True)
    tap(referee, "Prepare", exact=True)
    tap(referee, "Roster")
    tap(referee, "Edit: Ada")
    box = referee.get_by_role("dialog").get_by_label("HP", exact=True)
    for typed, now in [("-5", "15"), ("-5", "10"), ("+3", "13")]:
        box.fill(typed)
        box.press("Tab")
        expect(box).to_have_value(now)
