"""All that happens between the shots, with the taps counted, on the bank job with two phones."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHONE, card, cut_off, look_over, pick, select, status, story, tap, title
from tests.web.scenes import bank_job

JOSIE, KID, HORSE = "Josie Vane", "Kid Alvarez", "Getaway Horse"
COUNT_TAPS = """window.taps = 0;
window.counting ??= !addEventListener("pointerdown", () => window.taps++, true);"""


@contextmanager
def at_most(page, taps):
    page.evaluate(COUNT_TAPS)
    yield
    assert 0 < page.evaluate("taps") <= taps


@pytest.fixture
def table(host, pages):
    """Nobody has an exit, or falls by chance."""
    keys = bank_job() | {"opening": "calm"}
    keys["place"] = [place for place in keys["place"] if not place.get("exit")]
    for sheet in keys["fighter"]:
        sheet |= {"hp": 200, "mount": sheet["name"] == HORSE}
    host.do("open_scene", scene=keys, seed=1)
    return pages.referee(odds=False), pages.phone(JOSIE), pages.phone(KID)


def fighter(host, name):
    return next(each for each in host.view()["fighters"] if each["name"] == name)


def choose(phone, action, *picks):
    with at_most(phone, 3):
        pick(phone, "Action", action)
        for group, name in picks:
            pick(phone, group, name)
        tap(phone, re.compile("^(Ready|Now): "))


def test_the_calm_a_secret_roll_morale_and_a_standoff(host, table):
    referee, josie, kid = table
    expect(status(josie)).to_contain_text("calm")
    choose(kid, "Mount")
    expect(card(referee, KID)).to_contain_text(f"rides {HORSE}")

    pick(josie, "Action", "Other")
    expect(josie.get_by_role("group", name="Stance")).to_have_count(0)
    josie.get_by_label("What do you do?").fill("I ask to see the manager")
    josie.keyboard.press("Enter")
    words = referee.get_by_role("group", name=f"What {JOSIE} tries")
    words.get_by_label("What comes of it").fill("He is at lunch.")
    expect(kid.locator("main")).not_to_contain_text("manager")
    tap(referee, "Into the story")
    expect(story(kid)).to_contain_text(re.compile("see the manager.*at lunch"))
    tap(referee, re.compile("^Undo"))
    expect(words.get_by_label("What comes of it")).to_have_value("He is at lunch.")
    host.do("choose", fighter=JOSIE, action="other", note="I wait")
    expect(words.get_by_label("What comes of it")).to_have_value("")
    host.do("rule")

    with at_most(referee, 3):
        tap(referee, "Dice box")
        referee.get_by_label("Secret").click()
        tap(referee, "2d6")
    expect(story(referee)).to_contain_text("2d6")
    assert "2d6" not in host.call(host.keys.screen, "view").text

    with at_most(referee, 6):
        for name in ("Teller", "Drummer", "Widow Marsh"):
            select(referee, name)
        tap(referee, "Call for")
        look_over(referee)
        tap(referee, "−2")
    expect(referee.get_by_role("dialog")).to_have_count(0)
    assert "against 5" in host.call(host.keys.referee, "log").text

    four = [JOSIE, "Big Tom", "Bank Guard", "Stable Boy"]
    with at_most(referee, 6):
        for name in four:
            select(referee, name)
        tap(referee, "Standoff", exact=True)
    expect(josie.get_by_role("button", name="Pick a target")).to_be_visible()
    assert sorted(host.view()["scene"]["facing"]) == sorted(four)
    expect(josie.get_by_role("group", name="Target").get_by_role("radio")).to_have_count(3)
    expect(kid.locator(".chooser")).to_have_count(0)


def test_the_lamp_and_a_pursuit(host, pages, table):
    referee, josie, kid = table
    screen = pages.screen()
    host.do("choose", fighter=JOSIE, action="other", note="I ask for the manager")
    referee.get_by_label("What comes of it").fill("He is at lunch.")
    expect(referee.locator(".odds")).to_be_visible()
    tap(referee, "Guns come out")
    expect(
        josie.get_by_role("group", name="Stance", exact=True).get_by_role("radio")
    ).to_have_count(3)
    pick(josie, "Action", "Other")
    josie.get_by_label("What do you do?").fill("I shoot out the lamp")
    josie.keyboard.press("Enter")
    expect(card(referee, JOSIE)).to_contain_text("the lamp")
    tap(referee, "Play round 1")
    for page in (kid, screen):
        expect(page.locator(".stopped")).to_contain_text("I shoot out the lamp")
    narrow = pages.referee(PHONE, odds=False)
    expect(narrow.get_by_role("button", name="Roll for it")).to_be_visible()
    assert cut_off(narrow, ".bar button") == []
    tap(narrow, "Roll for it")
    look_over(referee)
    expect(referee.get_by_label("What comes of it")).to_have_value("")

    with at_most(referee, 6):
        tap(referee, "Roll for it")
        tap(referee, "AC 5")
        expect(referee.locator(".verdict")).to_be_visible()
        tap(referee, "It works")
        expect(narrow.get_by_role("dialog")).to_have_count(0)
        tap(referee, "Condition")
        tap(referee, "darkness")
        expect(card(screen, "Big Tom")).to_contain_text("darkness")
        tap(referee, "Play on")
    expect(status(referee)).to_contain_text("Round 2")
    assert fighter(host, JOSIE)["gun"]["loaded"] == 5

    choose(josie, "Flee")
    expect(card(referee, JOSIE)).to_contain_text("flee")
    tap(referee, "Play round 2")
    with at_most(referee, 1):
        tap(referee, "Pursue")
    expect(card(kid, JOSIE)).to_contain_text("running for it")


def test_four_actions_from_a_phone_and_a_cease_fire(host, table):
    referee, josie, kid = table
    host.do("put", fighters=["Bank Guard"], place="Lobby")
    host.do("set_values", fighter="Bank Guard", values={"status": "dead"})
    host.do("set_values", fighter="Roof Rifleman", values={"hidden": True, "target": "Stable Boy"})
    host.do("call_opening", fighters=["Stable Boy"])

    def play(round_number, *choices):
        for phone, name, *how in choices:
            expect(status(phone)).to_contain_text(f"Round {round_number}")
            choose(phone, *how)
            expect(card(referee, name).locator(".chosen")).to_be_visible()
        with at_most(referee, 1):
            tap(referee, f"Play round {round_number}")

    play(1, (josie, JOSIE, "Take", ("Target", "Bank Guard")), (kid, KID, "Mount"))
    expect(card(josie, JOSIE)).to_contain_text("shotgun")
    tap(referee, "Reveal Roof Rifleman")
    expect(card(kid, "Roof Rifleman")).to_be_visible()
    pick(kid, "Action", "Watch")
    kid.get_by_role("group", name="Target").get_by_role("radio").first.tap()
    title(kid, "Jail").tap()
    expect(kid.get_by_role("button", name="Ready: watch Jail")).to_be_visible()
    play(2, (josie, JOSIE, "Grab", ("Target", "Drummer")), (kid, KID, "Watch"))
    expect(card(kid, JOSIE)).to_contain_text("holds Drummer")
    assert "Jail" in host.call(host.keys.referee, "log").text.split("Round 2")[1].split(KID, 2)[2]
    look_over(josie)

    tap(referee, "More")
    referee.get_by_role("dialog").get_by_role("button", name="Cease fire").click()
    choose(josie, "Let go")
    expect(card(referee, JOSIE)).not_to_contain_text("holds")
