"""What the page shows is what is stored, and nothing that was typed is lost in silence."""

import re

import pytest
from playwright.sync_api import expect

from tests.campaign.builders import fighter, posse
from tests.web.hosting import soon
from tests.web.pages import card, tap


def values(host, name):
    return host.referee("fighter", params={"name": name}).json()["values"]


def house(host):
    return host.referee("house").json()["values"]


def upload(referee, text):
    tap(referee, "File", exact=True)
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": text.encode()}
    referee.get_by_label("Choose a file").set_input_files(file)


def open_house(pages, chart=None):
    referee = pages.referee()
    tap(referee, "House rules")
    if chart:
        referee.locator("summary", has_text=chart).first.click()
    return referee


def save_house(referee):
    tap(referee, "Save the house rules")
    expect(referee.get_by_role("dialog")).to_be_hidden()


@pytest.fixture
def adding(host, pages):
    """The dialog for a latecomer, in a fight that Ada and Boone are in and Bart is not."""
    keys = posse("arizona")
    host.do("open_scene", scene=keys | {"fighter": [*keys["fighter"], fighter("Bart", keep=True)]})
    host.do("open_scene", scene=keys, seed=1)
    host.do("resolve")
    referee = pages.referee()
    tap(referee, "Add a latecomer")
    return referee


def test_a_hidden_latecomer_from_the_roster_is_not_announced(host, adding):
    unseen = host.view(host.keys.screen)
    adding.get_by_role("dialog").get_by_label("Hidden").check()
    tap(adding, "+ Bart")
    expect(card(adding, "Bart")).to_contain_text("hidden")
    assert host.view(host.keys.screen) == unseen


def test_the_preview_has_the_names_and_sides_that_will_be_stored(host, adding):
    adding.get_by_label("Stat lines").fill("2 Bandits: hp 6, Bowie knife (d4). Иван's cousins.")
    adding.locator(".batch").get_by_label("Side").fill("gang")
    row = adding.locator(".preview li").last
    expect(row).to_contain_text("Bandit 5")
    for label, text in (("HP", "6"), ("Weapon", "Bowie knife (d4)"), ("as a note", "Иван's")):
        expect(row.get_by_label(label)).to_have_value(re.compile(re.escape(text)))
    tap(adding, "File", exact=True)
    adding.keyboard.press("Escape")
    tap(adding, "Add a latecomer")
    tap(adding, "Paste")
    tap(adding, "Add these 2")
    expect(card(adding, "Bandit 5")).to_be_visible()
    stored = values(host, "Bandit 5")
    assert (stored["hp"], stored["side"], stored["weapon"]["name"]) == (6, "Gang", "Bowie knife")


def test_a_levelled_up_row_offers_to_update_the_kept_character(host, adding):
    upload(adding, "Name,Level,HP\nAda,2,26\n")
    expect(adding.locator(".preview")).to_contain_text("Ada 2")
    adding.get_by_label("Update Ada with these figures").check()
    expect(adding.locator(".preview")).to_contain_text("Level 2, DEX 14")
    tap(adding, "Update", exact=True)
    expect(adding.get_by_role("dialog")).to_be_hidden()
    assert [values(host, "Ada")[key] for key in ("level", "max_hp", "dex")] == [2, 26, 14]
    assert len(host.view()["fighters"]) == 5


@pytest.mark.parametrize(
    ("sheet", "ticked", "sides"),
    [
        ("Name,HP,Side\nCy,5,Earps\nDee,6,\n", True, ["Earps", "Law"]),
        ("Name,HP,Player\nCy,5,yes\nDee,6,Samantha\n", False, ["Law", "Law"]),
    ],
)
def test_player_characters_keep_their_own_side_or_join_the_party(
    host, adding, sheet, ticked, sides
):
    upload(adding, sheet)
    adding.get_by_label("Player characters").set_checked(ticked)
    tap(adding, "Add these 2")
    expect(card(adding, "Dee")).to_be_visible()
    stored = [values(host, name) for name in ("Cy", "Dee")]
    assert [(each["side"], each["player"]) for each in stored] == [(side, True) for side in sides]


def test_house_rules_outlast_enter_tab_and_esc_in_mid_round(host, pages):
    host.do("open_scene", scene=posse("arizona"), seed=1)
    host.do("resolve", pace="beat")
    referee = open_house(pages, "Weapons")
    new = referee.get_by_label("New weapon")
    new.fill("pepperbox")
    new.press("Enter")
    referee.keyboard.type("3")
    referee.keyboard.press("Escape")
    tap(referee, "Keep editing")
    damage = referee.get_by_role("group", name="pepperbox").get_by_label("Damage")
    damage.fill("d3")
    damage.press("Enter")
    damage.press("Tab")
    new.fill("Shotgun")
    new.press("Enter")
    expect(referee.get_by_role("dialog")).to_contain_text("called “shotgun” already")
    new.fill("harpoon")
    save_house(referee)
    weapons = house(host)["weapons"]
    assert (weapons["pepperbox"]["speed"], weapons["pepperbox"]["damage"]) == (3, "d3")
    assert (weapons["shotgun"]["damage"], "harpoon" in weapons) == ("d10", True)


def test_untouched_house_rules_close_without_a_question(host, pages):
    host.do("open_scene", scene=posse("arizona"))
    referee = open_house(pages, "Level bonus")
    referee.keyboard.press("Escape")
    expect(referee.get_by_role("dialog")).to_be_hidden()


def test_two_tabs_keep_each_others_rules_and_a_scenes_own_stay_its_own(host, pages):
    host.do("open_scene", scene=posse("arizona", house={"wounds": False}))
    tabs = [open_house(pages) for _ in range(2)]
    for tab, switch in zip(tabs, ("Morale", "Retarget"), strict=True):
        tab.get_by_label(switch, exact=True).check()
        save_house(tab)
    switches = ("morale", "retarget", "wounds")
    assert [house(host)[key] for key in switches] == [True, True, False]
    host.do("end_scene")
    assert [house(host)[key] for key in switches] == [True, True, True]


def test_a_d100_chart_is_typed_from_the_top_with_tab(host, pages):
    host.do("open_scene", scene=posse("arizona"))
    referee = open_house(pages, "Locations")
    referee.get_by_label("Location die").fill("100")
    parts = ["left leg", "right leg", "left arm", "right arm", "shoulder", "abdomen", "chest"]
    parts += ["head", "chest", "abdomen"]
    chart = {f"{10 * n + 1}-{10 * n + 10}": part for n, part in enumerate(parts)}
    referee.locator("details[open] input").first.select_text()
    for span, part in chart.items():
        for text in (span, part):
            referee.keyboard.type(text)
            referee.keyboard.press("Tab")
    save_house(referee)
    assert house(host)["locations"] == chart

    tap(referee, "House rules", exact=True)
    referee.locator("summary", has_text="Locations").first.click()
    referee.get_by_label("Location", exact=True).nth(9).fill("neck")
    del chart["1-10"]
    chart |= {"1-5": "left leg", "6-10": "hip"}  # from another tab, above the row that she typed in
    host.do("set_house", house={"location_die": 100, "locations": chart})
    expect(referee.get_by_role("button", name="Remove 6-10")).to_be_visible()
    save_house(referee)
    assert house(host)["locations"] == chart | {"91-100": "neck"}


def test_a_double_click_is_one_rest(host, pages):
    host.do("open_scene", scene=posse("arizona"))
    host.do("end_scene")
    referee = pages.referee()
    referee.get_by_role("button", name="Rest for days").dblclick(delay=80)
    soon(lambda: "rest" in host.view()["referee"]["undo"])
    tap(referee, "A short rest")
    soon(lambda: host.view()["referee"]["undo"] == "a short rest")
    assert host.call(host.keys.referee, "log").text.count("7 days of rest") == 1


@pytest.mark.parametrize(
    ("button", "asked"), [("own dice", False), ("With new dice, or your own: duel", True)]
)
def test_the_posts_duel_is_offered_with_its_dice_or_ones_own(host, pages, button, asked):
    referee = pages.referee()
    referee.locator(".example", has=referee.get_by_label("or your own: duel")).get_by_role(
        "button", name=button
    ).click()
    soon(lambda: host.view()["scene"])
    host.do("set_dice", fighters=[each["name"] for each in host.view()["fighters"]], real=True)
    host.do("resolve")
    assert any(ask["purpose"] == "DEX save" for ask in host.view()["asks"]) == asked


def test_weapons_typed_in_a_form_are_read_as_in_a_stat_line(host, adding):
    tap(adding, "Form", exact=True)
    adding.get_by_label("Name", exact=True).fill("Jim")
    adding.get_by_label("Weapon", exact=True).fill("Bowie knife (d4)")
    adding.get_by_label("Backups").fill("Winchester (d10), dynamite (d12, blast)")
    adding.get_by_label("Backups").press("Tab")
    tap(adding, "Add", exact=True)
    expect(card(adding, "Jim")).to_be_visible()
    stored = values(host, "Jim")
    assert [stored["weapon"], *stored["backup"]] == [
        {"name": "Bowie knife", "kind": "knife"},
        {"name": "Winchester", "kind": "rifle", "damage": "d10"},
        {"name": "dynamite", "damage": "d12"},
    ]
