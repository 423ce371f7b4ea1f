"""Moments in an evening when a page could leave its user in doubt, in Chromium."""

import re

from playwright.sync_api import expect

from tests.web.pages import PHONE, card, look_over, pick, status, story, tap
from tests.web.scenes import four_against_four, scene, standoff

LINES_OF_TEXT = """(elements) => elements.map((element) => {
    const range = document.createRange();
    range.selectNodeContents(element.firstChild);
    return range.getClientRects().length;
})"""


def test_with_no_enemy_in_sight_a_player_is_not_asked_but_may_act(host, pages):
    ada = {"name": "Ada", "player": True, "hp": 50, "ac": 7, "gear": "rope"}
    zeke = {"name": "Zeke", "hidden": True}
    host.do("open_scene", scene=scene("arizona", ada, {"name": "Cole"}, zeke), seed=1)
    referee, phone = pages.referee(), pages.phone("Ada")
    expect(phone.get_by_role("group", name="Target")).to_contain_text("10 yards, medium range")
    phone.get_by_text("Sheet").tap()
    expect(phone.locator("dialog dl")).to_contain_text(re.compile("AC7.*Gearrope"))
    look_over(phone)
    tap(phone, "Close", exact=True)

    host.do("set_values", fighter="Cole", values={"status": "dead"})
    host.do("choose", fighter="Zeke", action="pass")  # once he fires, the fight is open
    host.do("resolve")
    expect(status(phone)).to_have_text("The fight seems over")
    expect(phone.locator(".chooser")).to_be_hidden()
    expect(referee.locator(".hint")).to_contain_text("The players see no enemy")
    tap(phone, "Act anyway")
    pick(phone, "Action", "Flee")
    tap(phone, "Ready: flee")
    expect(card(referee, "Ada")).to_contain_text("flee")


def test_the_odds_are_asked_for_again_and_count_a_hidden_fighter(host, pages):
    host.do("open_scene", scene=standoff({"name": "Zeke", "hidden": True}), seed=1)
    referee = pages.referee()
    expect(referee.locator(".odds .summary")).to_be_visible(timeout=90_000)
    pages.excused.append("ERR_FAILED")
    referee.route("**/odds?*", lambda route: route.abort(), times=1)
    with referee.expect_event("requestfailed"):
        host.do("set_scene", values={"fight_on": False})
    with referee.expect_response("**/odds?*"):
        pass
    tap(referee, "Odds")
    expect(referee.get_by_role("table").last).to_contain_text(
        re.compile("Shot in the standoff.*Ada")
    )
    expect(referee.get_by_role("dialog")).to_contain_text("Zeke")
    expect(referee.locator(".side", has=card(referee, "Zeke"))).to_contain_text("On their own")


def test_one_click_can_leave_a_box_and_press_a_button(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee()
    referee.get_by_label("Title").fill("Noon")
    tap(referee, "Play round 1")
    expect(story(referee)).to_contain_text(re.compile("Noon.*Round 1"))


def test_the_keyboard_alone_plays_a_round_with_real_dice(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    host.do("set_dice", fighters=["Ada"], real=True)
    referee = pages.referee()
    expect(status(referee)).to_be_visible()
    for key in ("Tab", "Enter", "Enter"):
        referee.keyboard.press(key)
    expect(referee.get_by_label("Ada: d20")).to_be_focused()
    referee.keyboard.type("20\n")
    expect(referee.locator(".next .primary")).to_be_focused()


def test_a_dialog_closes_when_its_scene_is_taken_back_elsewhere(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    referee = pages.referee()
    tap(referee, "Rule on Ada")
    expect(referee.get_by_role("dialog")).to_contain_text("Set any value")
    host.referee("undo", {})
    expect(referee.get_by_text("Pick a scene to play now")).to_be_visible()
    expect(referee.get_by_role("dialog")).to_be_hidden()


def test_a_phone_finds_its_seat_when_its_campaign_is_opened_again(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    host.referee("campaigns", {"name": "Another"})
    expect(phone.get_by_text("opened another campaign")).to_be_visible()
    host.referee("campaigns/switch", {"name": "campaign 1"})
    expect(status(phone)).to_have_text("The standoff · your choice")


def test_a_party_is_typed_in_without_naming_its_side_each_time(host, pages):
    host.do("open_street", rules="odd")
    referee = pages.referee()
    tap(referee, "Form")
    referee.get_by_label("Player characters").check()
    for name in ("Ada", "Boone"):
        referee.get_by_label("Name", exact=True).fill(name)
        tap(referee, "Add", exact=True)
        expect(referee.locator(".side", has=card(referee, name))).to_contain_text("The Party")
        expect(referee.get_by_label("Name", exact=True)).to_be_empty()
    expect(status(referee)).to_contain_text("Setting the scene")
    tap(referee, "Paste")
    expect(referee.get_by_label("Player characters")).not_to_be_checked()


def test_short_words_are_not_broken_on_a_phone(host, pages):
    long_name = {"name": "Wilhelmina the Extraordinarily Long of Name", "side": "Bandits"}
    host.do("open_scene", scene=standoff(long_name), seed=1)
    host.sit("Ada")
    host.do("resolve")
    host.do("end_scene")
    referee = pages.referee(PHONE)
    expect(story(referee)).to_contain_text("The smoke clears")
    words = referee.locator(".menu, .bar button, .name").filter(has_text=re.compile(r"^\w+$"))
    assert set(words.evaluate_all(LINES_OF_TEXT)) == {1}
    look_over(referee)


def test_odds_from_the_played_rules_sharpen_on_the_page(host, pages):
    keys = four_against_four()
    keys["fighter"][0]["backup"] = ["dynamite"]
    host.do("open_scene", scene=keys, seed=1)
    note = pages.referee().locator(".odds small")
    expect(note).to_contain_text("±", timeout=90_000)
    expect(note).not_to_have_text(note.inner_text(), timeout=90_000)
    # Fights this long cannot be played often enough in two answers, however quick the machine.
    first, later = (host.referee("odds?rough=true&rounds=90").json() for _ in range(2))
    assert first["unfinished"]
    assert first["trials"] < later["trials"]
