"""The referee's word on several at once, her second thoughts, and real dice."""

import re

from playwright.sync_api import expect

from tests.web.hosting import soon
from tests.web.pages import card, look_over, roll, select, story, tap
from tests.web.scenes import bank_job, four_against_four


def fighter(host, name):
    return next(each for each in host.view()["fighters"] if each["name"] == name)


def test_damage_by_dice_a_condition_and_standing_orders_go_to_several(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("resolve")
    referee, screen = pages.referee(odds=False), pages.screen()
    before = [fighter(host, f"Bandit {n}")["hp"] for n in (1, 4)]
    tap(referee, "Select Gang")
    tap(referee, "Damage")
    referee.keyboard.type("3d6")
    referee.get_by_label("From").fill("the roof falls in")
    tap(referee, "Deal it")
    expect(story(referee)).to_contain_text("the roof falls in")
    (lost,) = {
        hp - fighter(host, f"Bandit {n}")["hp"] for hp, n in zip(before, (1, 4), strict=True)
    }
    assert 3 <= lost <= 18

    tap(referee, "Select Gang")
    tap(referee, "Condition")
    referee.keyboard.type("on fire")
    referee.get_by_label("Rounds").fill("2")
    referee.keyboard.press("Enter")
    expect(card(screen, "Bandit 3")).to_contain_text("on fire (2)")

    tap(referee, "Select Gang")
    tap(referee, "Orders")
    look_over(referee)
    referee.get_by_label("Stays where he is").click()
    referee.get_by_label("Flees at").fill("3")
    tap(referee, "Surrender")
    expect(card(referee, "Bandit 2").locator(".chosen")).to_have_text("surrender")
    assert fighter(host, "Bandit 2")["orders"] == ["stays", "flees at 3"]

    select(referee, "Bandit 2")
    tap(referee, "Orders")
    expect(referee.get_by_label("Flees at")).to_have_value("3")
    referee.get_by_label("Flees at").fill("")
    referee.keyboard.press("Enter")
    soon(lambda: fighter(host, "Bandit 2")["orders"] == ["stays"])


def test_a_bystander_is_made_to_act_and_a_mask_comes_off(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    host.do("resolve")
    referee, screen = pages.referee(odds=False), pages.screen()
    select(referee, "Stable Boy")
    referee.locator(".plot .title", has_text="Jail").click()
    tap(referee, "Send there")
    expect(card(referee, "Stable Boy").locator(".chosen")).to_have_text("go to Jail")
    asked = []  # his sight lines and his sheet are one request, and must not take turns at it
    referee.on("request", lambda sent: "name=Drummer" in sent.url and asked.append(sent))
    select(referee, "Drummer")
    tap(referee, "Rule on Drummer")
    referee.get_by_text("The rest of the sheet").click()
    referee.get_by_label("Name", exact=True).first.fill("Pinkerton")
    assert len(asked) == 1
    tap(referee, "Set", exact=True)
    expect(card(screen, "Pinkerton")).to_contain_text("Lobby")


def test_moving_a_shot_offers_to_take_back_the_rulings_since(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("choose", fighter="Deputy 1", target="Bandit 1")
    host.do("resolve")
    host.do("set_condition", fighters=["Bandit 2"], text="on fire")
    referee = pages.referee(odds=False)
    tap(referee, "Move a shot")
    referee.get_by_role("radio", name="Deputy 1 at Bandit 1").check()
    expect(referee.get_by_role("dialog")).to_contain_text(re.compile("takes back.*on fire"))
    tap(referee, "To Bandit 3")
    expect(story(referee)).to_contain_text("moves Deputy 1's shot from Bandit 1 to Bandit 3")
    expect(card(referee, "Bandit 2")).not_to_contain_text("on fire")


def test_one_figure_of_a_ready_made_modifier_is_changed_and_the_others_stay(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("resolve")
    referee = pages.referee(odds=False)
    tap(referee, "Rule on Bandit 1")
    referee.get_by_text("Modifiers", exact=True).click()
    referee.get_by_label("Modifier", exact=True).last.fill("two guns")
    expect(referee.get_by_label("To hit", exact=True)).to_have_value("-6")
    referee.get_by_label("Speed", exact=True).fill("-1")
    tap(referee, "Add the modifier")
    expect(story(referee)).to_contain_text("two guns (speed -1, to hit -6)")
    tap(referee, "Rule on Bandit 1")
    referee.get_by_text("Conditions", exact=True).click()
    tap(referee, "End: two guns")
    expect(card(referee, "Bandit 1")).not_to_contain_text("two guns")


def test_after_an_undo_only_the_wrong_die_needs_typing_again(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee(odds=False)
    tap(referee, "More")
    for group in ("For the players", "For the NPCs"):
        referee.get_by_label(group).click()
        expect(referee.get_by_label(group)).to_be_checked()
    host.do("add_fighters", fighters=[{"name": "Bandit", "side": "Gang"}])
    soon(lambda: fighter(host, "Bandit 5")["real_dice"])
    tap(referee, "Close", exact=True)
    tap(referee, "Play round 1")
    boxes = referee.locator(".ask input")
    expect(boxes).to_have_count(9)
    for box, face in zip(boxes.all(), "612345123", strict=True):
        box.fill(face)
    tap(referee, "Enter the dice")
    expect(referee.get_by_label(re.compile("Deputy 1: d20 for attack on Bandit"))).to_be_visible()
    tap(referee, "Undo")
    expect(boxes).to_have_count(9)
    assert "".join(box.input_value() for box in boxes.all()) == "612345123"
    roll(referee, "Bandit 5: d6", "6")
    expect(referee.get_by_label("Bandit 5: d20")).to_be_visible()


def test_bystanders_are_told_to_flee(host, pages):
    host.do("open_scene", scene=bank_job(), seed=1)
    referee = pages.referee(odds=False)
    select(referee, "Teller")
    select(referee, "Drummer")
    tap(referee, "Orders")
    tap(referee, "Flee", exact=True)
    expect(card(referee, "Drummer").locator(".chosen")).to_have_text("flee")
    host.do("resolve")
    assert fighter(host, "Teller")["fleeing"]
    host.do("resolve")  # it is two rounds' run to the edge of town
    assert fighter(host, "Teller")["state"] == "fled"
