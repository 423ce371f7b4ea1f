"""Preparing on Tuesday and playing on Friday, in a real browser."""

import re
import tomllib

from playwright.sync_api import expect

from tests.campaign.builders import fighter, posse, scene
from tests.web.pages import PHONE, card, look_over, status, story, tap

PLACES = [{"name": "Street"}, {"name": "Roof", "at": [30, 0], "cover": 3, "note": "Rotten."}]


def dialog(page):
    return page.get_by_role("dialog")


def values(host, name):
    return host.referee("fighter", params={"name": name}).json()["values"]


def on_the_shelf(host, name):
    return tomllib.loads(host.referee("shelf/file", params={"name": name}).text)


def start_preparing(referee, name):
    referee.get_by_label("Name of a new scene").fill(name)
    tap(referee, "Prepare it")
    expect(dialog(referee)).to_contain_text("Each change is saved")


def paste(referee, text, *ticks):
    tap(referee, "Paste")
    referee.get_by_label("Stat lines").fill(text)
    for label in ticks:
        referee.get_by_label(label).check()
    referee.locator(".people-in").get_by_role("button", name=re.compile(r"^Add\b")).click()
    expect(referee.get_by_label("Stat lines")).to_be_empty()


def chip(referee, name):
    return referee.locator(".chips-of-people").get_by_role("button", name=name)


def test_three_scenes_are_prepared_and_after_a_restart_played_with_one_party_and_villain(
    host, pages
):
    pages.excused += ["WebSocket", "ERR_CONNECTION"]
    referee = pages.referee()
    tap(referee, re.compile("Prepare a scene: .*Arizona"))
    start_preparing(referee, "The saloon")
    paste(referee, "Black Bart: level 4, hp 60, DEX 14, revolver", "Keep for later scenes")
    tap(referee, "Back to the shelf")

    start_preparing(referee, "The mine")
    tap(referee, "Add places")
    referee.get_by_label("Names of places").fill("Track, Shaft")
    referee.get_by_label("Names of places").press("Enter")
    tap(referee, "Place: Shaft")
    dialog(referee).get_by_role("combobox", name="Cover").select_option("2")
    tap(referee, "Add people here")
    tap(referee, "+ Black Bart")
    tap(referee, "Stock", exact=True)
    referee.get_by_role("radio", name="Bandit").check()
    referee.get_by_label("How many").fill("3")
    tap(referee, "Add", exact=True)
    chip(referee, "Bandit 3").click()
    referee.get_by_label("Referee's note").fill("Has the <key>.")
    look_over(referee)
    tap(referee, "Back to the shelf")

    start_preparing(referee, "The jail")
    tap(referee, "+ Black Bart")
    expect(chip(referee, "Black Bart")).to_be_visible()
    tap(referee, "Back to the shelf")
    tap(referee, "Roster")
    paste(referee, "Ada: hp 70, DEX 13, rifle\nBoone: hp 80, DEX 11, shotgun", "Player characters")
    tap(referee, "Shelf", exact=True)
    tap(referee, "More: The mine")
    expect(referee.locator(".prepared-odds")).to_contain_text("The Party", timeout=60_000)
    look_over(referee)

    host.stop()
    host.start()
    referee.reload()
    hp = {"Black Bart": 60, "Ada": 70, "Boone": 80}
    for name in ("The saloon", "The mine", "The jail"):
        tap(referee, re.compile(f"^{name}"))
        expect(referee.get_by_role("heading", level=1)).to_have_text(name)
        for who, left in hp.items():
            expect(card(referee, who).locator(".hp")).to_contain_text(f"{left}/")
        if name == "The mine":
            bandit = values(host, "Bandit 3")
            assert (bandit["place"], bandit["note"]) == ("Shaft", "Has the <key>.")
        tap(referee, "Guns come out")
        tap(referee, "Play round 1")
        expect(story(referee)).to_contain_text("Round 1")
        host.do("hurt", fighters=["Black Bart", "Ada"], damage=3)
        hp = {who: values(host, who)["hp"] for who in hp}
        host.do("end_scene")
    assert hp["Black Bart"] <= 51


def test_a_player_makes_a_character_on_a_phone_and_fights_with_it(host, pages):
    host.do("open_scene", scene=posse("arizona"), seed=1)
    referee, phone = pages.referee(), pages.open(f"/play#{host.keys.invitation}", PHONE)
    tap(phone, "Roll one up")
    phone.get_by_label("Name", exact=True).fill("Hercules")
    tap(phone, "Send to the referee")
    tap(referee, "Hercules waits to join")
    referee.get_by_label("Or say what to change").fill("Bring your old one.")
    tap(referee, "Send back Hercules")
    expect(phone.get_by_text("Bring your old one.")).to_be_visible()

    tap(phone, "Paste one")
    phone.get_by_label("A stat line").fill("Josie Vane: level 3, hp 30, DEX 15, Winchester")
    tap(phone, "Read it")
    expect(phone.locator(".sheet-line")).to_contain_text("HP 30, Level 3, DEX 15")
    look_over(phone)
    tap(phone, "Send to the referee")
    expect(phone.get_by_text("is with the referee")).to_be_visible()
    phone.reload()
    tap(referee, "Josie Vane waits to join")
    tap(referee, "Accept Josie Vane")
    expect(status(phone)).to_contain_text("your choice")

    phone.get_by_role("radio", name="Bandit 2").check()
    phone.locator(".bar button.primary").tap()
    expect(phone.get_by_text("Ready:")).to_be_visible()
    host.do("resolve")
    assert ["Josie Vane", "Bandit 2"] in host.view()["referee"]["shots"]

    tap(phone, "Sheet: Josie Vane")
    phone.get_by_text("Gear and notes").tap()
    phone.get_by_label("Gear", exact=True).fill("rope, $12")
    phone.get_by_label("Your notes").fill("Boone owes me.")
    phone.reload()
    tap(phone, "Sheet: Josie Vane")
    phone.get_by_text("Gear and notes").tap()
    tap(phone, "Save", exact=True)
    phone.get_by_text("Take the sheet home").tap()
    expect(phone.get_by_label("Copy this")).to_have_value(
        re.compile(r"rope, \$12[\s\S]*Boone owes me")
    )
    look_over(phone)


def test_the_shelf_is_kept_in_order_while_a_fight_is_open(host, pages, tmp_path):
    host.do("open_scene", scene=posse("arizona", title="Tonight"), seed=1)
    host.do("resolve", pace="beat")
    unseen = host.view(host.keys.screen)
    pages.excused.append("status of 400")  # odds asked for a scene just before it is renamed
    referee = pages.referee(PHONE)
    tap(referee, "Menu")
    tap(referee, "Prepare", exact=True)
    tap(referee, "Shelve the open scene")
    tap(referee, "More: Tonight")
    tap(referee, "Copy: Tonight")
    tap(referee, "Later: Tonight", exact=True)
    referee.get_by_label("Name on the shelf").fill("Rematch")
    referee.get_by_label("Name on the shelf").press("Enter")
    with referee.expect_download() as download:
        tap(referee, "Download: Rematch")
    tap(referee, "Delete: Rematch")
    referee.get_by_text("Deleted scenes").tap()
    tap(referee, "Bring back: Rematch")
    download.value.save_as(tmp_path / "shared.toml")
    referee.get_by_label("Add a scene file").set_input_files(tmp_path / "shared.toml")
    expect(referee.locator("ol.shelf b")).to_have_text(
        ["Tonight (2)", "Rematch", "Odds", "Tonight"]
    )
    assert on_the_shelf(host, "Tonight") == on_the_shelf(host, "Rematch")
    look_over(referee)
    assert host.view(host.keys.screen) == unseen
    tap(referee, "Play: Rematch")
    tap(referee, "End it, and play this")
    expect(dialog(referee)).to_be_hidden()
    assert host.view()["referee"]["source"] == "Rematch"


def test_a_prepared_fighter_is_dragged_and_a_refused_box_is_not_lost(host, pages):
    pages.excused.append("400")
    host.do("shelve_scene", name="Bank", scene=scene("arizona", fighter("Guard"), place=PLACES))
    referee = pages.referee()
    tap(referee, "Open the shelf")
    tap(referee, "Edit: Bank")
    referee.locator('[data-token="Guard"]').drag_to(referee.locator('[data-place="Roof"]'))
    chip(referee, "Guard").click()
    expect(referee.get_by_role("combobox", name="Place")).to_have_value("Roof")
    referee.get_by_label("HP", exact=True).fill("9")
    referee.get_by_label("Weapon", exact=True).fill("Winchester")
    for fold in ("The rest of the sheet", "Conditions"):
        referee.get_by_text(fold, exact=True).click()
    ticks = referee.get_by_role("group", name="Modifiers").get_by_role("checkbox")
    ticks.evaluate_all("(all) => all.slice(0, 2).forEach((each) => each.click())")
    referee.get_by_label("Condition", exact=True).fill("drunk")
    tap(referee, "Add the condition")
    expect(referee.get_by_role("button", name="End: drunk")).to_be_visible()
    referee.get_by_label("DEX").fill("quick")
    referee.get_by_label("DEX").press("Enter")
    expect(dialog(referee)).to_contain_text("must be a whole number")
    referee.keyboard.press("Escape")
    expect(dialog(referee)).to_contain_text("has not been saved")
    (guard,) = on_the_shelf(host, "Bank")["fighter"]
    assert (guard["hp"], guard["place"], "max_hp" in guard) == (9, "Roof", False)
    assert "Winchester" in str(guard["weapon"])
    assert (guard["modifiers"], guard["conditions"]) == (
        ["mounted", "two guns"],
        [{"name": "drunk", "for_scene": True}],
    )


def test_a_slip_in_the_editor_is_undone(host, pages):
    host.do(
        "shelve_scene", name="Bank", scene=scene("odd", fighter("Guard", hp=4), fighter("Cole"))
    )
    before = on_the_shelf(host, "Bank")
    referee = pages.referee(odds=False)
    tap(referee, "Open the shelf")
    tap(referee, "Edit: Bank")
    chip(referee, "Guard").click()
    referee.get_by_label("HP", exact=True).fill("9")
    referee.get_by_role("button", name="Take out of the scene").dblclick()
    expect(chip(referee, "Guard")).to_have_count(0)
    assert [each["name"] for each in on_the_shelf(host, "Bank")["fighter"]] == ["Cole"]
    for hp in (9, 4):
        tap(referee, re.compile("^Undo.*Guard"))
        expect(chip(referee, "Guard")).to_contain_text(f"{hp} hp")
    expect(dialog(referee).get_by_role("button", name="Undo")).to_be_disabled()
    assert on_the_shelf(host, "Bank") == before


def test_paper_has_a_page_each_for_the_encounter_the_cards_and_the_charts(host, pages):
    keys = posse("arizona", place=PLACES, note="The vault is <b>empty</b>.")
    keys["fighter"][0] |= {"note": "Is the traitor.", "target": "Bandit 2"}
    keys["fighter"].append(fighter("Teller " * 11 + "Jr", note="x" * 300))
    host.do("open_scene", scene=keys)
    referee = pages.referee()
    tap(referee, "Prepare", exact=True)
    tap(referee, "Print", exact=True)
    encounter, cards, charts = (referee.locator(".paper").nth(n) for n in range(3))
    for text in ("The vault is <b>empty</b>.", "Rotten.", "Is the traitor.", "Roof (30)"):
        expect(encounter).to_contain_text(text)
    expect(encounter).to_contain_text("aims at Bandit 2")
    expect(encounter.locator(".heading")).to_have_text(["Law", "Gang", "On their own"])
    expect(encounter.locator('[data-token="Ada"]')).to_be_visible()
    assert encounter.evaluate("(page) => page.scrollWidth <= page.clientWidth")
    expect(cards.locator("h3")).to_have_text(["Ada", "Boone"])
    expect(cards).not_to_contain_text("traitor")
    expect(charts).to_contain_text("buffalo rifle")
    look_over(referee)
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", referee.pdf(format=size))) == 3


def test_a_scene_gives_way_though_a_target_is_sealed_and_undo_loses_no_character(host, pages):
    pages.excused += ["401"]
    host.do("open_scene", scene=posse("odd", opening="standoff"))
    host.do("choose", fighter="Ada", target="Bandit 1")
    host.do("shelve_scene", name="Bank", scene=scene("odd", fighter("Guard")))
    referee = pages.referee(odds=False)
    tap(referee, "Prepare", exact=True)
    tap(referee, "Play: Bank")
    tap(referee, "End it, and play this")
    expect(card(referee, "Guard")).to_be_visible()

    phone = pages.open(f"/play#{host.keys.invitation}", PHONE)
    tap(phone, "Roll one up")
    phone.get_by_label("Name", exact=True).fill("Josie")
    tap(phone, "Send to the referee")
    tap(referee, "Josie waits to join")
    tap(referee, "Accept Josie")
    expect(phone.get_by_role("button", name="Sheet: Josie")).to_be_visible()
    host.referee("undo", {})
    expect(phone.get_by_text("out of the campaign")).to_be_visible()
    tap(referee, "Josie waits to join")
    tap(referee, "Accept Josie")
    expect(phone.get_by_role("button", name="Sheet: Josie")).to_be_visible()


def test_typing_goes_on_in_the_next_box_after_a_new_name(host, pages):
    def rename(to, then):
        referee.get_by_label("Name", exact=True).fill(to)
        referee.keyboard.press("Tab")
        referee.keyboard.type(then, delay=100)
        referee.keyboard.press("Tab")

    host.do("shelve_scene", name="Bank", scene=scene("arizona", fighter("Guard"), place=PLACES))
    host.do("add_fighters", fighters=[fighter("Ada", "Law", player=True)])
    referee = pages.referee(odds=False)
    tap(referee, "Open the shelf")
    tap(referee, "Edit: Bank")
    chip(referee, "Guard").click()
    rename("Otis", "The Pinkertons")
    tap(referee, "Place: Roof")
    referee.get_by_label("Name", exact=True).fill("Belfry")
    referee.get_by_label("Yards east").select_text()
    referee.keyboard.type("12.000000\t", delay=100)
    tap(referee, "Back to the shelf")
    tap(referee, "Roster")
    tap(referee, "Edit: Ada")
    rename("Ida", "00000003")
    expect(dialog(referee)).to_contain_text("3/4")
    kept = on_the_shelf(host, "Bank")
    assert (kept["fighter"][0]["name"], kept["fighter"][0]["side"]) == ("Otis", "The Pinkertons")
    assert (kept["place"][1]["name"], kept["place"][1]["at"]) == ("Belfry", [12, 0])
    assert values(host, "Ida")["hp"] == 3


def test_on_a_phone_numbered_men_are_told_apart_and_a_tap_shows_his_form(host, pages):
    gang = [fighter(f"Railroad Detective Sergeant {n}", "Law") for n in range(1, 13)]
    gang[0]["weapon"] = "keg (d10, blast)"
    host.do("shelve_scene", name="Train", scene=scene("odd", *gang, place=PLACES))
    printed = host.referee("paper", params={"shelved": "Train"}).json()
    assert printed["cast"][0]["weapons"] == ["keg (d10, blast)"]
    referee = pages.referee(PHONE, odds=False)
    tap(referee, "Open the shelf")
    tap(referee, "Edit: Train")
    chip(referee, "Sergeant 2").tap()
    expect(referee.get_by_label("Name", exact=True)).to_be_in_viewport()
    assert len(set(referee.locator("[data-token]").all_inner_texts())) == len(gang)


def test_a_file_never_takes_the_place_of_a_scene_with_its_title(host):
    for name in ("Guard", "Teller"):
        text = f'rules = "odd"\ntitle = "Bank"\n[[fighter]]\nname = "{name}"'
        host.referee("shelf/file", content=text)
    casts = [on_the_shelf(host, name)["fighter"] for name in ("Bank", "Bank (2)")]
    assert [each["name"] for (each,) in casts] == ["Guard", "Teller"]


def test_people_for_a_prepared_scene_take_nothing_from_the_open_street(host, pages):
    host.do("shelve_scene", name="Mine", scene=scene("odd"))
    host.do("open_street", rules="odd")
    referee = pages.referee(odds=False)
    referee.get_by_label("Player characters").check()
    previews = []
    referee.on("request", lambda sent: "preview" in sent.url and previews.append(sent.url))
    tap(referee, "Prepare", exact=True)
    tap(referee, "Edit: Mine")
    paste(referee, "Miner: 4hp, pick (d6)")
    assert "player" not in on_the_shelf(host, "Mine")["fighter"][0]
    assert all("shelved=Mine" in url for url in previews)
