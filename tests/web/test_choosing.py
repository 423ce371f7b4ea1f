"""A choice that is half made is not lost, and real dice fit a phone."""

import pytest
from playwright.sync_api import expect

from tests.campaign.made_up import staring  # noqa: F401
from tests.web.pages import PHONE, card, cut_off, pick, story, tap
from tests.web.scenes import scene, standoff


def test_a_picked_target_outlasts_a_reload_and_a_change_can_be_dropped(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    pick(phone, "Target", "Dutch")
    phone.reload()
    tap(phone, "Seal it: attack Dutch")
    tap(phone, "Change Ada's choice")
    pick(phone, "Target", "Cole")
    phone.reload()
    expect(phone.get_by_role("radio", name="Cole")).to_be_checked()
    tap(phone, "No change")
    expect(phone.locator(".decided")).to_contain_text("Dutch")
    tap(phone, "Change Ada's choice")
    expect(phone.get_by_role("radio", name="Dutch")).to_be_checked()

    # A die that was typed, and has no box now, is not what a later DRAW rolls.
    host.do("set_dice", fighters=["Ada"], real=True)
    host.do("resolve", pace="beat", draw=["Ada"])
    phone.locator(".ask input").fill("1")
    expect(phone.get_by_role("button", name="Roll it for me")).to_be_disabled()
    host.do("set_dice", fighters=["Ada"], real=False)
    with phone.expect_request("**/seat/commands") as sent:
        tap(phone, "DRAW")
    assert [*sent.value.post_data_json["commands"][0]["answers"].values()] == [""]


@pytest.mark.usefixtures("staring")
def test_a_made_up_action_is_offered_worded_and_played(host, pages):
    ada = {"name": "Ada", "hp": 90, "player": True, "backup": ["rifle"]}
    host.do("open_scene", scene=scene("arizona", ada, {"name": "Cole", "hp": 90}), seed=1)
    referee, phone = pages.referee(odds=False), pages.phone("Ada")
    pick(phone, "Weapon", "Rifle")
    pick(phone, "Stance", "Aim")
    tap(phone, "Ready: attack Cole")
    expect(card(referee, "Ada").locator(".plan")).to_have_text("attack Cole, rifle, aim")
    tap(phone, "Change Ada's choice")
    pick(phone, "Action", "Stare")
    tap(phone, "Ready: stare Cole down")
    expect(card(referee, "Ada").locator(".plan")).to_have_text("stare Cole down")
    tap(referee, "Play round 1")
    expect(story(phone)).to_contain_text("Ada stares at Cole")

    # A weapon that has gone since she picked it is not swapped for another.
    host.do("set_values", fighter="Cole", values={"backup": ["knife"], "status": "dead"})
    host.do("cease_fire")
    pick(phone, "Action", "Take")
    pick(phone, "Which", "Knife")
    host.do("set_values", fighter="Cole", values={"backup": []})
    expect(phone.get_by_role("button", name="Pick a weapon")).to_be_disabled()


def test_six_dice_fit_a_phone_and_those_that_were_typed_are_kept(host, pages):
    pair = {"name": "Ada", "hp": 9, "player": True}, {"name": "Cole", "hp": 90}
    host.do("open_scene", scene=scene("arizona", *pair), seed=1)
    host.do("set_dice", fighters=["Ada"], real=True)
    host.do("heal", fighters=["Ada"], amount="6d100")
    referee, phone = pages.referee(PHONE, odds=False), pages.phone("Ada")
    for page in (referee, phone):
        expect(page.locator(".ask input")).to_have_count(6)
        assert cut_off(page, ".ask") == []
    boxes = phone.locator(".ask input")
    expect(boxes.first).to_have_attribute("inputmode", "decimal")  # a keypad with a point
    boxes.first.fill("11.12.13")
    phone.reload()
    boxes.nth(3).fill("14")
    tap(phone, "Roll them for me")
    expect(phone.locator(".ask")).to_have_count(0)
    assert "11*+12*+13*+14*+" in host.call(host.keys.referee, "log").text.replace("\\", "")

    assert not host.view()["scene"]["begun"]  # what is rolled or said by then is shown too
    tap(phone, "Dice box")
    tap(phone, "d20")
    for page in (referee, phone):
        expect(story(page)).to_contain_text("Ada rolls")
