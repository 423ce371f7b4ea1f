"""Make it fairer, in a real browser."""

import re

from playwright.sync_api import expect

from tests.campaign.builders import fighter, scene
from tests.web.pages import look_over, tap


def test_one_tap_makes_a_change_and_undo_takes_it_back(host, pages):
    party = [fighter(name, "Law", player=True, hp=6) for name in ("Ada", "Boone", "Cleo")]
    band = [fighter(f"Bandit {n}", "Gang", weapon="rifle") for n in range(1, 5)]
    host.do("shelve_scene", name="Creek", scene=scene("odd", *party, *band))
    referee = pages.referee()
    tap(referee, "Open the shelf")
    tap(referee, "Edit: Creek")
    tap(referee, "Make it fairer")
    referee.get_by_role("radio", name="Easy").check()
    offer = referee.get_by_role("button", name="Take Bandit 4 out")
    expect(offer).to_be_visible(timeout=90_000)
    expect(referee.get_by_role("row", name="Take Bandit 4 out")).to_contain_text(re.compile("%.*%"))
    look_over(referee)
    offer.click()
    last = referee.locator(".chips-of-people").get_by_role("button", name="Bandit 4")
    expect(last).to_have_count(0)
    referee.locator(".fairer").get_by_role("button", name="Undo").click()
    expect(last).to_have_count(1)
