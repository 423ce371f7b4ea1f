"""From the referee's notes to a scene: the table that she corrects, sides, and several at once."""

import tomllib

from playwright.sync_api import expect

from tests.campaign.builders import fighter, posse, scene
from tests.web.hosting import soon
from tests.web.pages import PHONE, card, look_over, tap

JAILBREAK = """\
Sheriff Boone: level 3, hp 14, DEX 13, shotgun, in the Office, stays
2 Deputies: HD 1, revolver. In the Office. Flee at 2 hp.
Sniper: hp 6, rifle, hidden, on the Roof, stays. Owes the sheriff money.
3 Riders: HD 1, carbine, mounted, in the Street, arrive round 3
Mrs. Pell, bystander, in the Street
"""
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"


def on_the_shelf(host, name):
    return tomllib.loads(host.referee("shelf/file", params={"name": name}).text)


def cast_of(host, name):
    return {each["name"]: each for each in on_the_shelf(host, name).get("fighter", [])}


def row(page, name):
    return page.locator(".preview").get_by_role("group", name=name, exact=True)


def write(page, box, text):
    box.click()
    box.fill(text)


def test_the_jailbreak_is_prepared_from_one_paste_and_opened_in_at_most_15_taps(host, pages):
    page = pages.referee(odds=False)
    page.evaluate(COUNT_TAPS)
    tap(page, "Prepare a scene: On The Arizona Hills")
    write(page, page.get_by_label("Name of a new scene"), "Jailbreak")
    tap(page, "Prepare it")
    write(page, page.get_by_label("Stat lines"), JAILBREAK)
    tap(page, "Put them on one side")
    write(page, page.get_by_label("One side for"), "Law")
    assert "Owes the sheriff" in row(page, "Sniper").get_by_label("only as a note").input_value()
    tap(page, "Add these 8")
    tap(page, "Place: Roof")
    page.get_by_role("combobox", name="Cover").click()
    page.get_by_role("combobox", name="Cover").select_option("3")
    tap(page, "Back to the shelf")
    tap(page, "Play: Jailbreak")
    expect(card(page, "Sniper")).to_contain_text("hidden")
    assert page.evaluate("window.taps") <= 15

    cast, places = cast_of(host, "Jailbreak"), on_the_shelf(host, "Jailbreak")["place"]
    assert {each["name"]: each.get("cover", 0) for each in places} == {
        "Office": 0,
        "Roof": 3,
        "Street": 0,
    }
    assert {name for name in cast if cast[name].get("side") != "Law"} == {"Mrs. Pell"}
    assert [cast["Sniper"][key] for key in ("place", "hidden", "stays")] == ["Roof", True, True]
    assert (cast["Rider 3"]["arrives"], cast["Deputy 2"]["flees_at"]) == (3, 2)
    assert "Sniper" not in str(host.view(host.keys.screen))


def test_cells_are_corrected_and_rows_dropped_on_a_phone_and_through_a_reload(host, pages):
    pages.excused.append("400")
    host.do("open_street", rules="odd")
    page = pages.referee(PHONE, odds=False)
    page.get_by_label("Stat lines").fill("3 Bandits: 4hp, DEX 12, carbine (d8)")
    one = row(page, "Bandit 1")
    guesses = one.locator("[data-mark=guess]")
    expect(guesses).to_have_text(["STR", "WIL", "Armour"])
    one.get_by_label("STR", exact=True).fill("strong")
    expect(page.locator(".people-in .trouble")).to_contain_text("strong")
    one.get_by_label("STR", exact=True).fill("15")
    one.get_by_label("Weapon").fill("shotgun")
    one.get_by_label("Name").fill("Ike")
    tap(page, "More of Ike")
    one.get_by_label("Hidden").check()
    tap(page, "Drop Bandit 2")
    page.reload()
    expect(guesses).to_have_text(["WIL", "Armour"])
    look_over(page)
    tap(page, "Add these 2")
    expect(card(page, "Ike")).to_contain_text("hidden")
    ike = host.referee("fighter", params={"name": "Ike"}).json()["values"]
    assert (ike["str"], ike["dex"], ike["weapon"], ike["side"]) == (15, 12, "shotgun", "Bandits")
    assert len(host.view()["fighters"]) == 2


def test_one_batchs_place_does_not_overrule_the_next_sheet(host, pages):
    places = [{"name": "Street"}, {"name": "Roof", "at": [9, 0]}, {"name": "Barn", "at": [0, 9]}]
    host.do("shelve_scene", name="Bank", scene=scene("arizona", place=places))
    page = pages.referee(odds=False)
    expect(page.get_by_role("button", name="Open the shelf")).to_be_visible()
    expect(page.locator(".example").first).to_be_hidden()  # her own scenes come first
    tap(page, "Open the shelf")
    tap(page, "Edit: Bank")
    page.get_by_label("Stat lines").fill("Ike: hp 5")
    page.locator(".batch").get_by_label("Place").select_option("Roof")
    tap(page, "Back to the shelf")
    host.do("rename_shelved", name="Bank", to="Mint")  # what she has chosen outlasts a new name
    tap(page, "Edit: Mint")
    tap(page, "Add", exact=True)
    expect(page.get_by_label("Stat lines")).to_be_empty()
    page.get_by_label("Stat lines").fill("Name,HP,Place,Hidden?,Weapon\nBo,5,Barn,x,none\n")
    tap(page, "Add", exact=True)
    soon(lambda: "Bo" in cast_of(host, "Mint"))
    ike, bo = cast_of(host, "Mint").values()
    assert (ike["place"], bo["place"], bo["hidden"], "drawn" in bo) == ("Roof", "Barn", True, False)


def test_several_are_changed_at_once_and_their_side_renamed(host, pages):
    gang = [fighter(f"Bandit {n}", "Gang", hp=n) for n in (1, 2, 3)]
    host.do("shelve_scene", name="Bank", scene=scene("arizona", *gang, fighter("Guard", "Law")))
    page = pages.referee(odds=False)
    tap(page, "Open the shelf")
    tap(page, "Edit: Bank")
    page.get_by_label("Select the side Gang").check()
    page.get_by_label("Select Bandit 3").uncheck()
    expect(page.get_by_label("HP", exact=True)).to_be_empty()
    page.get_by_label("HP", exact=True).fill("7")
    page.get_by_label("Hidden").check()
    look_over(page)
    tap(page, "The scene", exact=True)
    page.get_by_text("Rename a side").click()
    page.get_by_label("Its new name").fill("Daltons")
    tap(page, "Rename it")
    expect(page.get_by_label("Select the side Daltons")).to_be_visible()
    assert [(f["side"], f["hp"], f.get("hidden")) for f in cast_of(host, "Bank").values()] == [
        ("Daltons", 7, True),
        ("Daltons", 7, True),
        ("Daltons", 3, None),
        ("Law", 4, None),
    ]


def test_a_fighters_form_leaves_out_what_does_not_apply(host, pages):
    def labels(name):
        tap(page, f"Rule on {name}")
        expect(page.get_by_label("Surprised")).to_be_in_viewport()
        text = page.get_by_role("dialog").text_content()
        page.keyboard.press("Escape")
        return {
            label for label in ("Yards closed", "Acts this round", "Holds fire") if label in text
        }

    keys = posse("arizona")
    keys["fighter"].append(fighter("Teller", bystander=True))
    host.do("open_scene", scene=keys)
    page = pages.referee(odds=False)
    assert labels("Ada") == {"Yards closed"}
    host.do("set_place", name="Street")
    expect(page.get_by_role("button", name="Place: Street")).to_be_visible()
    assert labels("Teller") == {"Acts this round"}
