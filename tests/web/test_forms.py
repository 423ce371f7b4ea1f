"""Each box shows what is stored, or is marked as unsaved, whatever is done to the page."""

import random
import tomllib

import pytest
from playwright.sync_api import expect

from tests.campaign.builders import fighter, posse, scene
from tests.web.hosting import soon
from tests.web.pages import tap

COMMANDS = "**/api/referee/commands"
BOXES = {"HP": "hp", "Flees at HP": "flees_at", "Referee's note": "note"}


def shelved(host, name="Guard"):
    keys = tomllib.loads(host.referee("shelf/file", params={"name": "Bank"}).text)
    return next(each for each in keys["fighter"] if each["name"] == name)


def box(page, label):
    return page.locator(".field", has=page.get_by_text(label, exact=True)).locator("input,textarea")


def mark(page, label):
    return box(page, label).locator("..")


def pick(page, name):
    page.locator(".chips-of-people").get_by_role("button", name=name).click()
    expect(page.get_by_role("heading", name=name, exact=True).last).to_be_visible()


def edit_guard(page):
    tap(page, "Open the shelf")
    tap(page, "Edit: Bank")
    pick(page, "Guard")


@pytest.fixture
def editor(host, pages):
    pages.excused += ["400", "ERR_FAILED"]
    guard = fighter("Guard", "Law", hp=6, note="Has the key.")
    host.do("shelve_scene", name="Bank", scene=scene("arizona", guard, fighter("Cole", "Law")))
    page = pages.referee(odds=False)
    edit_guard(page)
    return page


class Mix:
    """Does things to the editor, and remembers what was typed and not thrown away."""

    def __init__(self, host, page, seed):
        self.host, self.page, self.dice = host, page, random.Random(seed)
        self.typed, self.down = {}, False

    def type(self):
        label = self.dice.choice(list(BOXES))
        self.typed[label] = self.dice.choice([str(self.dice.randint(1, 99))] * 2 + ["4d6"])
        box(self.page, label).fill(self.typed[label])

    def tab(self):
        self.page.keyboard.press("Tab")

    def look_at_another(self):
        pick(self.page, "Cole")
        pick(self.page, "Guard")

    def lose_or_find_the_table(self):
        self.down = not self.down

    def reload(self):
        self.page.reload()
        edit_guard(self.page)

    def escape(self):
        self.page.keyboard.press("Escape")
        self.answer()

    def close(self):
        tap(self.page, "Close", exact=True)
        self.answer()

    def answer(self):
        if self.page.locator(".question").count():
            if self.dice.random() < 0.5:
                return tap(self.page, "Keep editing")
            tap(self.page, "Throw it away")
            self.typed = {}
        return edit_guard(self.page)

    def holds(self):
        stored = shelved(self.host)
        for label, key in BOXES.items():
            shown = box(self.page, label).input_value()
            marked = mark(self.page, label).get_attribute("data-mark")
            saved = shown == str(stored.get(key, ""))
            if shown != self.typed.get(label, shown) or saved == (marked is not None):
                return False
            if marked == "saving":
                return False
        return True


def test_after_any_mix_each_box_is_saved_or_marked_and_nothing_typed_is_lost(host, editor):
    mix = Mix(host, editor, seed=3)
    editor.route(COMMANDS, lambda route: route.abort() if mix.down else route.continue_())
    others = [mix.tab, mix.escape, mix.close, mix.reload, mix.look_at_another]
    for step in mix.dice.sample([*others, mix.lose_or_find_the_table] * 2, 12):
        for each in (mix.type, step):
            each()
            soon(mix.holds)


def test_what_is_thrown_away_or_refused_is_not_stored_and_a_refusal_stays_marked(host, editor):
    box(editor, "Referee's note").fill("x")
    editor.keyboard.press("Escape")
    tap(editor, "Throw it away")
    edit_guard(editor)
    expect(box(editor, "Referee's note")).to_have_value("Has the key.")
    assert shelved(host)["note"] == "Has the key."

    box(editor, "HP").fill("4d6")
    editor.keyboard.press("Tab")
    expect(mark(editor, "HP")).to_have_attribute("data-mark", "refused")
    box(editor, "Flees at HP").fill("2")
    editor.keyboard.press("Tab")
    expect(editor.locator(".left-over")).to_contain_text("4d6")
    expect(mark(editor, "HP")).to_have_attribute("data-mark", "refused")
    assert (shelved(host)["hp"], shelved(host)["flees_at"]) == (6, 2)


def test_boxes_changed_while_the_table_is_down_are_marked_and_saved_later(host, editor):
    editor.route(COMMANDS, lambda route: route.abort())
    for label in ("HP", "Flees at HP"):
        box(editor, label).fill("3")
        editor.keyboard.press("Tab")
    for label in ("HP", "Flees at HP"):
        expect(mark(editor, label)).to_have_attribute("data-mark", "not saved")
    editor.unroute(COMMANDS)
    tap(editor, "Save now")
    soon(lambda: (shelved(host)["hp"], shelved(host).get("flees_at")) == (3, 3))


def test_a_note_outlasts_a_reload_and_a_refusal(host, editor):
    tap(editor, "The scene", exact=True)
    box(editor, "Referee's note").fill("The vault is empty.")
    editor.reload()
    edit_guard(editor)
    box(editor, "Referee's note").fill("long " * 1000)
    pick(editor, "Cole")
    pick(editor, "Guard")
    expect(mark(editor, "Referee's note")).to_have_attribute("data-mark", "refused")
    expect(box(editor, "Referee's note")).to_have_value("long " * 1000)
    tap(editor, "The scene", exact=True)
    expect(box(editor, "Referee's note")).to_have_value("The vault is empty.")
    expect(mark(editor, "Referee's note")).to_have_attribute("data-mark", "not saved")


def test_a_new_name_is_followed_by_the_click_that_leaves_its_box(host, editor):
    tap(editor, "Back to the shelf")
    tap(editor, "More: Bank")
    editor.get_by_label("Name on the shelf").fill("Vault")
    editor.get_by_role("button", name="Edit: Bank").click()
    expect(editor.get_by_role("heading", name="Preparing: Vault")).to_be_visible()
    pick(editor, "Guard")


def test_house_rules_stay_with_the_campaign_that_they_were_typed_for(host, pages):
    host.do("open_scene", scene=posse("arizona"))
    first = host.view()["referee"]["campaign"]
    page = pages.referee(odds=False)
    tap(page, "House rules", exact=True)
    page.get_by_label("Morale", exact=True).check()
    host.referee("campaigns", {"name": "Other"})
    host.do("open_scene", scene=posse("arizona"))
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Another campaign")
    expect(page.get_by_label("Morale", exact=True)).not_to_be_checked()
    host.referee("campaigns/switch", {"name": first})
    expect(page.get_by_label("Morale", exact=True)).to_be_checked()


def test_a_second_tab_does_not_wipe_out_what_the_first_was_keeping(host, pages):
    host.do("open_street", rules="odd")
    first = pages.referee(odds=False)
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_label("Stat lines")).to_be_visible()
    first.get_by_label("Stat lines").fill("Ike: 4 hp")
    tap(second, "Stock", exact=True)
    first.reload()
    tap(first, "Paste", exact=True)
    expect(first.get_by_label("Stat lines")).to_have_value("Ike: 4 hp")


def test_a_note_being_typed_does_not_go_into_a_scene_that_another_tab_opens(host, pages):
    host.do("open_scene", scene=posse("odd"))
    page = pages.referee(odds=False)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    box(page, "Referee's note").fill("The bank is empty.")
    host.do("open_scene", scene=posse("odd", title="Next"))
    expect(box(page, "Referee's note")).to_be_empty()
    host.referee("undo", {})
    expect(box(page, "Referee's note")).to_have_value("The bank is empty.")
    assert sent == []


def test_a_request_made_for_another_campaign_is_refused(host):
    host.do("open_scene", scene=posse("arizona"), seed=1)
    old = host.view()
    host.referee("campaigns", {"name": "Other"})
    host.do("open_scene", scene=posse("arizona"), seed=1)
    now = host.view()

    def status(command, view=None):
        headers = {"Sixgun-Campaign": view["campaign_mark"]} if view else {}
        return host.referee("commands", {"commands": [command]}, headers=headers).status_code

    assert status({"do": "resolve", "at": old["referee"]["at"]}) == 409
    assert status(old["referee"]["steps"][0]["command"]) == 409
    assert status({"do": "leave_to_themselves", "at": old["scene"]["at"]}) == 409
    assert status({"do": "set_house", "house": {"morale": True}}, old) == 409
    assert host.view() == now
    assert status({"do": "resolve", "at": now["referee"]["at"]}, now) == 200


def test_a_half_filled_form_does_not_follow_her_into_the_other_game(host, pages):
    host.do("open_street", rules="arizona")
    page = pages.referee(odds=False)
    tap(page, "Form", exact=True)
    page.get_by_label("Level").fill("3")
    host.referee("undo", {})
    host.do("open_street", rules="odd")
    expect(page.get_by_label("Level")).to_have_count(0)
    tap(page, "Form", exact=True)
    page.get_by_label("Name", exact=True).fill("Jim")
    tap(page, "Add", exact=True)
    soon(lambda: [each["name"] for each in host.view()["fighters"]] == ["Jim"])


def test_a_file_of_house_rules_names_those_that_it_replaces_and_clears_an_old_error(host, pages):
    pages.excused.append("400")
    host.do("open_scene", scene=posse("arizona"))
    host.do("set_house", house={"morale": True})
    page = pages.referee(odds=False)
    tap(page, "House rules", exact=True)
    picker, alert = (
        page.get_by_label("Load a file"),
        page.get_by_role("dialog").get_by_role("alert"),
    )
    assert picker.get_attribute("accept") is None  # or an iPhone would grey the file out
    for text, said in (("retarget = 7", "7"), ("retarget = true", "Morale")):
        picker.set_input_files({"name": "a.toml", "mimeType": "", "buffer": text.encode()})
        expect(alert).to_contain_text(said)
    expect(page.locator(".tick[data-mark]")).to_have_count(2)


def test_an_old_error_does_not_stay_above_a_success(host, pages):
    pages.excused.append("400")
    host.do("open_scene", scene=posse("arizona"))
    phone = pages.open(f"/play#{host.keys.invitation}")
    tap(phone, "Paste one")
    phone.get_by_label("A stat line").fill("...")
    tap(phone, "Read it")
    expect(phone.locator(".message.error")).to_be_visible()
    phone.get_by_label("A stat line").fill("Josie: level 3, hp 30")
    tap(phone, "Read it")
    expect(phone.locator(".sheet-line")).to_be_visible()
    expect(phone.locator(".message.error")).to_have_count(0)


def test_ranges_given_to_a_melee_weapon_are_not_dropped_in_silence(host):
    host.do("open_scene", scene=posse("arizona"))
    done = host.do("set_house", house={"weapons": {"knife": {"ranges": [1, 2, 3, 4]}}})
    assert any("knife" in each and "Ranges" in each for each in done["notices"])
    whole = host.referee("house").json()["values"]
    assert host.do("set_house", house=whole, was=whole)["notices"] == []


def test_stock_is_edited_dropped_and_brought_back_and_duellists_are_picked(host, pages):
    def rustler():
        stock = host.referee("stock").json()
        return next((each["sheet"] for each in stock if each["sheet"]["name"] == "Rustler"), {})

    host.do("open_scene", scene=posse("odd", opening="duel"))
    host.do("keep_stock", stats="Rustler: 4hp, carbine (d8)")
    page = pages.referee(odds=False)
    page.get_by_label("Second duellist").select_option("Bandit 2")
    soon(lambda: host.view()["scene"]["duelists"] == ["Ada", "Bandit 2"])
    tap(page, "Prepare", exact=True)
    tap(page, "Stock", exact=True)
    tap(page, "Edit: Rustler")
    box(page, "HP").fill("7")
    page.keyboard.press("Enter")
    kept = soon(lambda: rustler()["hp"] == 7 and rustler())
    expect(mark(page, "HP")).not_to_have_attribute("data-mark", "saving")
    box(page, "DEX").fill("13")
    tap(page, "Drop from stock")
    soon(lambda: not rustler())
    tap(page, "Bring back Rustler")
    soon(lambda: rustler() == {**kept, "dex": 13})
