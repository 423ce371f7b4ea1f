"""What goes wrong with other trackers' screens, and the referee's dialogs, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from sixgun.referee.desk import Desk
from tests.web.hosting import NEXT_DOOR, soon
from tests.web.pages import PHONE, TABLET, card, look_over, pick, roll, select, status, story, tap
from tests.web.scenes import four_against_four, scene, standoff


def test_two_of_four_targets_outlast_a_reload_and_a_restart_and_stay_secret(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    ada, boone, cole = (pages.phone(name) for name in ("Ada", "Boone", "Cole"))
    for phone in (ada, boone):
        pick(phone, "Target", "Dutch")
        tap(phone, "Seal it")
        expect(phone.get_by_text("Sealed:")).to_be_visible()
    ada.reload()
    expect(card(ada, "Ada")).to_contain_text("Sealed: attack Dutch")
    pick(cole, "Target", "Ada")

    pages.excused += ["WebSocket connection", "ERR_"]
    host.stop()
    expect(cole.locator(".banner")).to_contain_text("out of reach")
    host.start()
    for phone in (boone, cole):
        expect(phone.locator(".banner")).to_be_empty()
    expect(card(boone, "Boone")).to_contain_text("Sealed: attack Dutch")
    expect(cole.locator("body")).not_to_contain_text("attack Dutch")
    tap(cole, "Seal it: attack Ada")  # what he had half chosen is still there
    expect(status(ada)).to_contain_text("waiting for the referee")


def test_a_second_screen_keeps_up_through_fifty_steps_and_a_dropped_line(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("set_secrecy", npc_numbers=True)
    referee, screen = pages.referee(), pages.screen(motion="no-preference")
    expect(status(screen)).to_be_visible()
    screen.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.entered = [];
        Element.prototype.animate = function (...how) {
            if (this.matches(".story .line")) entered.push(this);
            return animate.apply(this, how);
        };
    }""")
    pages.excused += ["WebSocket connection", "ERR_", "429"]
    for step in range(50):
        if step == 25:
            host.stop()
            expect(screen.locator(".banner")).not_to_be_empty()
            host.start()
        host.do("resolve", pace="beat")
    told = [line["text"] for line in host.view()["tale"]]
    for page, token in ((referee, host.keys.referee), (screen, host.keys.screen)):
        recent = len(host.call(token, "view?recent=1").json()["tale"])
        assert recent >= 20
        shown = [
            re.compile(rf"^{re.escape(text)}( \S+)?$") for text in told[-recent:]
        ]  # and a figure
        expect(page.locator(".story p.line, .story summary")).to_have_text(shown)
    entered, different = screen.evaluate("[entered.length, new Set(entered).size]")
    assert len(told) >= entered == different >= 20
    screen.reload()
    expect(story(screen)).to_be_visible()
    assert screen.evaluate("document.getAnimations().length") == 0


def test_reduced_motion_is_honoured(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    screen = pages.screen()
    expect(status(screen)).to_be_visible()
    host.do("resolve")
    expect(story(screen)).to_contain_text("fires")
    assert screen.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_every_menu_opens_by_touch_without_sideways_scrolling(host, pages, size):
    long_name = {"name": "Wilhelmina" * 8, "side": "Gang"}
    host.do("open_scene", scene=four_against_four(long_name), seed=1)
    host.do("resolve")
    referee = pages.referee(size)
    expect(story(referee)).to_be_visible()
    look_over(referee)
    menus = {
        "Players": "Whom do the players play?",
        "House rules": "Save the house rules",
        "Log": "As Markdown",
        "Campaigns": "Start it",
        "More": "Undo further",
        "Add a latecomer": "Stat lines",
        "Choose for Deputy 1": "Stance",
        "Rule on Bandit 1": "Set any value",
    }
    for menu, words in menus.items():
        if menu.startswith("Choose"):
            select(referee, "Deputy 1")
        elif not referee.get_by_role("button", name=menu, exact=True).is_visible():
            tap(referee, "Menu")
        tap(referee, menu, exact=True)
        expect(referee.get_by_role("dialog")).to_contain_text(words)
        for fold in referee.locator("dialog summary").all()[:6]:
            fold.tap()
        look_over(referee)
        tap(referee, "Close", exact=True)
    look_over(pages.phone("Deputy 1", size=size))


def test_a_hidden_rifleman_is_on_no_players_page(host, pages):
    rifleman = {"name": "Zeke", "side": "Rocks", "hidden": True, "dex": 18, "weapon": "rifle"}
    host.do("open_scene", scene=four_against_four(rifleman), seed=1)
    referee, phone, screen = pages.referee(), pages.phone("Deputy 1"), pages.screen()
    tap(referee, "Play round 1")
    for page in (phone, screen):
        expect(story(page)).to_contain_text("from somewhere")
        assert "Zeke" not in page.content()
        assert "Rocks" not in page.content()
    tap(referee, "Rule on Zeke")
    referee.get_by_label("Hidden").click()
    expect(story(screen)).to_contain_text("Zeke is revealed")


def test_names_and_notes_stay_text(host, pages):
    name = "<img src=x onerror=alert(1)> & <b>Slim"
    host.do("open_scene", scene=scene("odd", {"name": name, "player": True}, {"name": "Ada"}))
    referee, phone = pages.referee(), pages.phone(name)
    pick(phone, "Action", "Other")
    phone.get_by_label("What do you do?").fill("<i>whistles</i>")
    tap(phone, "Tell the referee")
    expect(phone.get_by_text("Ready:")).to_have_count(1)
    expect(referee.get_by_text("<i>whistles</i>")).to_be_visible()
    tap(referee, "Play round 1")
    expect(story(referee)).to_contain_text(f"{name} does something else: <i>whistles</i>")
    assert referee.locator("img, i").count() == phone.locator("img, i").count() == 0


def test_a_double_click_counts_once_and_a_bad_die_keeps_the_others(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee()
    referee.get_by_role("button", name="Play round 1").dblclick(delay=100)
    expect(status(referee)).to_contain_text("Round 2")
    host.do("set_dice", fighters=["Deputy 1", "Deputy 2"], real=True)
    tap(referee, "Play round 2")
    referee.get_by_label("Deputy 1: d6").fill("7")
    roll(referee, "Deputy 2: d6", "4 lucky me")
    expect(referee.get_by_role("alert")).to_contain_text("a d6 has no 7")
    assert [ask["fighter"] for ask in host.view()["asks"]] == ["Deputy 1"]


def test_the_referees_last_word(host, pages):
    host.do("open_scene", scene=four_against_four(hp=9), seed=1)
    host.do("resolve", pace="beat")
    referee = pages.referee()
    tap(referee, "Rule on Bandit 1")
    referee.get_by_label("Status").select_option("dead")
    referee.get_by_label("Reason").fill("a falling sign")
    tap(referee, "Set", exact=True)
    expect(story(referee)).to_contain_text("a falling sign")

    pages.excused.append("400")
    tap(referee, "Rule on Bandit 1")
    referee.get_by_label("Damage").fill("3")
    tap(referee, "Deal it")
    expect(referee.get_by_role("dialog")).to_contain_text(
        "Bandit 1 is dead, and cannot take damage"
    )
    referee.keyboard.press("Escape")

    tap(referee, "Rule on Bandit 2")
    referee.get_by_text("Modifiers", exact=True).click()
    referee.get_by_label("Modifier", exact=True).fill("darkness")
    tap(referee, "Add the modifier")
    expect(card(referee, "Bandit 2")).to_contain_text("darkness")

    tap(referee, "Add a latecomer")
    tap(referee, "Form")
    referee.get_by_label("Name", exact=True).fill("Bandit")
    referee.get_by_label("Weapon", exact=True).fill("pepperbox (1D4 + 1)")
    tap(referee, "Add", exact=True)
    expect(story(referee)).to_contain_text("Bandit 5 arrives, and acts from the next round")
    weapons = host.referee("fighter", params={"name": "Bandit 5"}).json()["weapons"]
    assert weapons == ["pepperbox (d4+1, 2 of 2)"]  # a kind of derringer, as in a stat line


def test_charts_are_edited_on_the_page_and_a_gap_is_refused(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee()
    tap(referee, "House rules")
    referee.locator("summary", has_text="Weapons").click()
    expect(referee.get_by_role("dialog")).to_contain_text("Our reconstruction")
    referee.get_by_role("group", name="revolver", exact=True).get_by_label("Damage").fill("d8")
    referee.locator("summary", has_text="Locations").click()
    tap(referee, "Remove 9-10")
    pages.excused.append("400")
    tap(referee, "Save the house rules")
    expect(referee.get_by_role("dialog")).to_contain_text("no row covers 9-10")
    referee.get_by_label("Roll", exact=True).nth(4).fill("9-14")
    referee.keyboard.press("Tab")
    tap(referee, "Save the house rules")
    expect(referee.get_by_role("dialog")).to_be_hidden()
    assert host.view()["fighters"][0]["weapons"] == ["revolver (d8, 6 of 6)"]
    assert host.referee("house").json()["values"]["locations"]["9-14"] == "abdomen"


def test_phones_are_let_in_and_a_seat_is_freed(host, pages):
    pages.excused.append("401")  # the phone asks whether its old seat still works
    host.do("open_scene", scene=standoff(), seed=1)
    referee, phone = pages.referee(), pages.phone("Ada", "Boone")
    tap(referee, "Players")
    tap(referee, "Let phones in")
    expect(referee.get_by_role("img", name="QR code")).to_be_visible()
    link = referee.get_by_role("textbox", name="A link to send to players")
    expect(link).to_have_value(f"http://{NEXT_DOOR}:{host.port}/play#{host.keys.invitation}")
    tap(referee, "Free the seat of Ada")
    expect(phone.locator(".mine .card")).to_have_count(1)
    tap(referee, "Free the seat of Boone")
    tap(phone, "Take a seat")
    expect(phone.get_by_role("checkbox")).to_have_count(3)


def test_campaigns_are_created_switched_downloaded_and_brought_back(host, pages, tmp_path):
    host.do("open_scene", scene=standoff(), seed=1)
    referee = pages.referee()
    tap(referee, "Campaigns")
    with referee.expect_download() as download:
        tap(referee, "Download", exact=True)
    download.value.save_as(tmp_path / "Backup.sixgun")
    with Desk(tmp_path / "Backup.sixgun") as desk:
        assert list(desk.roster()["fighters"]) == ["Ada", "Boone", "Cole", "Dutch"]
    referee.get_by_label("A new campaign's name").fill("Red River")
    tap(referee, "Start it")
    tap(referee, "An empty street: On The Arizona Hills")
    referee.get_by_role("button", name="File").click()
    (tmp_path / "gang.csv").write_bytes("Name;HP;AC\nJosé;5;8\nZoë;6;7\n".encode("cp1252"))
    referee.get_by_label("Choose a file").set_input_files(tmp_path / "gang.csv")
    tap(referee, "Add these 2")
    expect(card(referee, "José")).to_contain_text("hp 5/5")
    tap(referee, "Campaigns")
    referee.get_by_label("Open a downloaded campaign").set_input_files(tmp_path / "Backup.sixgun")
    expect(status(referee)).to_have_text("The standoff · Backup")
    tap(referee, "Campaigns")
    assert host.referee("campaigns/rename", {"name": "Backup", "to": "Spare"}).is_success
    expect(referee.get_by_role("button", name="Rename Spare")).to_be_visible()
    tap(referee, "Open Red River")
    soon(lambda: host.view()["rules"] == "arizona")
    expect(card(referee, "Zoë")).to_be_visible()
