"""The front page, and the referee's dialogs for her campaigns, players and link, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.club import PASSWORD
from tests.web.pages import PHONE, Pages, look_over, status, tap
from tests.web.scenes import standoff


@pytest.fixture
def club_pages(browser, club):
    opened = Pages(browser, club)
    yield opened
    opened.close()
    assert opened.errors == []


def test_a_tv_joins_by_the_address_and_code_on_the_referees_screen(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    referee = pages.referee()
    tap(referee, "Players")
    tap(referee, "Let phones in")
    address, code = (
        referee.locator(f".joining .{each}").inner_text() for each in ("address", "code")
    )
    look_over(referee)
    tv = pages.open("/")
    tv.goto(f"http://{address}")
    pages.excused.append("403")
    tv.get_by_label("The table's code").fill("BBB-BBB")
    tap(tv, "Be the shared screen")
    expect(tv.get_by_role("alert")).to_contain_text("No table has that code")
    look_over(tv)
    tv.get_by_label("The table's code").fill(code)
    tap(tv, "Be the shared screen")
    expect(status(tv)).to_contain_text("The standoff")
    host.addresses = ["127.0.0.3"]
    tv.close()
    expect(referee.locator(".joining .address")).to_have_text(f"127.0.0.3:{host.port}")


def test_a_new_link_is_not_lost_with_the_answer_that_held_it(club, club_pages):
    table = club.new_table()
    old = table.keys.referee
    page = club_pages.open(f"/referee#{old}")
    club_pages.excused += ["401", "ERR_FAILED"]
    page.route("**/link/new", lambda route: route.fetch() and route.abort())
    tap(page, "Campaigns")
    page.get_by_text("Your link", exact=True).click()
    tap(page, "Replace the link")
    page.get_by_role("link", name="Use the new link").click()
    expect(status(page)).to_contain_text("My campaign")
    assert table.call(old, "view").status_code == 401
    page.wait_for_function("!JSON.stringify(localStorage).includes('new key')")


def test_a_browser_remembers_each_table_follows_a_new_link_and_asks_before_forgetting(
    club, club_pages
):
    first, second = club.new_table(), club.new_table()
    second.referee("campaigns", {"name": "<b>Red River"})
    page = club_pages.open(f"/referee#{first.keys.referee}")
    tap(page, "Campaigns")
    page.get_by_text("Your link", exact=True).click()
    old = first.keys.referee
    club_pages.excused.append("401")
    tap(page, "Replace the link")
    box = page.get_by_role("textbox", name="The referee's link")
    expect(box).not_to_have_value(re.compile(re.escape(old)))
    expect(box).to_be_visible()
    assert box.input_value() == f"{club.url}/referee#{first.keys.referee}"
    page.reload()
    expect(status(page)).to_contain_text("My campaign")
    page.goto(f"{club.url}/referee#{second.keys.referee}")
    expect(status(page)).to_contain_text("Red River")

    page.goto(club.url)
    expect(page.get_by_role("link")).to_have_text(["<b>Red River", "My campaign"])
    look_over(page)
    tap(page, "Forget <b>Red River")
    tap(page, "Forget it")
    assert second.keys.referee not in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_role("link").click()
    expect(status(page)).to_contain_text("My campaign")


def test_a_kept_address_opens_its_own_table_and_the_key_can_be_saved(club, club_pages):
    page, second = club_pages.open("/"), club.new_table()
    second.referee("campaigns", {"name": "Red River"})
    page.get_by_label("password").fill(PASSWORD)
    tap(page, "Start a table")
    with page.expect_download() as saved:
        tap(page, "Save it as a file")
    link = saved.value.path().read_text(encoding="utf-8").split()[-1]
    page.goto(link)
    expect(status(page)).to_contain_text("My campaign")
    kept = page.url
    assert link.rpartition(".")[2] not in kept
    page.goto(f"{club.url}/referee#{second.keys.referee}")
    expect(status(page)).to_contain_text("Red River")
    page.goto(kept)
    expect(status(page)).to_contain_text("My campaign")
    club_pages.excused.append("401")
    page.goto(f"{club.url}/referee?table=AAA")
    expect(page.get_by_role("link", name="The front page")).to_be_visible()


def test_a_wrong_password_is_told_on_a_phone(club_pages):
    page = club_pages.open("/", PHONE)
    club_pages.excused.append("403")
    tap(page, "Start a table")
    expect(page.get_by_text("not this server's password")).to_be_visible()
    look_over(page)


def test_a_campaign_is_renamed_and_deleted_only_after_a_question(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    host.referee("campaigns", {"name": "Spare"})
    referee = pages.referee()
    tap(referee, "Campaigns")
    tap(referee, "Rename Spare")
    referee.keyboard.type("Who shot Doc? Part 2")
    referee.keyboard.press("Enter")
    expect(status(referee)).to_contain_text("Who shot Doc? Part 2")
    tap(referee, "Delete campaign 1")
    look_over(referee)
    assert host.campaign.exists()
    tap(referee, "Delete it")
    expect(referee.locator(".campaigns li")).to_have_count(1)
    assert not host.campaign.exists()


def test_a_hidden_player_character_is_given_his_seat_by_a_link(host, pages):
    host.do("open_scene", scene=standoff({"name": "Zeke", "player": True, "hidden": True}), seed=1)
    referee = pages.referee()
    tap(referee, "Players")
    tap(referee, "Give the seat of Zeke")
    link = referee.get_by_role("textbox", name="The seat of Zeke").input_value()
    phone = pages.open(link.removeprefix(host.url), PHONE)
    expect(phone.get_by_text("Zeke").first).to_be_visible()
