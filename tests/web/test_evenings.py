"""A referee and three phones play whole scenes in Chromium."""

import re

from playwright.sync_api import expect

from tests.web.pages import card, look_over, pick, roll, status, story, tap
from tests.web.scenes import four_against_four, scene, standoff


def test_a_standoff_is_sealed_revealed_shot_by_shot_and_fought_on(host, pages):
    keys = standoff()
    for fighter, rolls in zip(keys["fighter"], ([2, 3], [7, 4], [4], [19]), strict=True):
        fighter["rolls"] = rolls
    host.do("open_scene", scene=keys, seed=1)
    referee, screen = pages.referee(), pages.screen()
    phones = {name: pages.phone(name) for name in ("Ada", "Boone", "Cole")}
    look_over(phones["Ada"])

    for name, target in {"Ada": "Cole", "Boone": "Dutch", "Cole": "Boone"}.items():
        expect(status(screen)).to_contain_text(name)
        pick(phones[name], "Target", target)  # a player's choice takes two taps
        tap(phones[name], "Seal it")
        expect(card(phones[name], name)).to_contain_text(f"Sealed: attack {target}")
    expect(status(screen)).to_have_text("The standoff")

    tap(referee, "Draw!")
    expect(screen.locator(".ring .draw")).to_have_text(["12", "5", "9", "–"])
    expect(screen.locator(".arrow")).to_have_count(0)
    tap(referee, "Next")
    expect(screen.locator(".ring")).to_have_accessible_name("A ring of 4. Ada hits Cole.")
    tap(referee, "The rest at once")
    expect(screen.locator(".arrow")).to_have_count(2)
    expect(story(phones["Boone"])).to_contain_text("Cole was shot first, and loses the shot")
    expect(story(phones["Boone"])).not_to_contain_text("Cole fires")
    look_over(referee)
    look_over(screen)

    expect(card(phones["Cole"], "Cole")).to_contain_text("when your turn comes")
    tap(referee, "Play round 1")  # his side acts second, so the round stops for his choice
    pick(phones["Cole"], "Action", "Surrender")
    tap(phones["Cole"], "Ready")
    expect(card(referee, "Cole")).to_contain_text("surrender")
    tap(referee, "Play on")
    expect(card(screen, "Cole")).to_contain_text("surrendered")
    tap(referee, "More")
    tap(referee, "Play it all out")
    tap(referee, "End the scene", exact=True)
    expect(story(phones["Ada"])).to_contain_text("The smoke clears")


def test_the_duel_from_the_post_with_real_dice(host, pages):
    goose = {"name": "McGoose", "dex": 13, "hp": 4, "str": 12, "player": True}
    ducky = {"name": "O'Ducky", "dex": 12, "player": True}
    host.do("open_scene", scene=scene("odd", goose, ducky, {"name": "Wen", "player": True}))
    referee = pages.referee()
    phones = [pages.phone(name) for name in ("McGoose", "O'Ducky", "Wen")]
    referee.get_by_label("Opening").select_option("duel")
    expect(status(referee)).to_contain_text("The duel")
    for phone in phones[:2]:
        phone.get_by_label("I roll my own dice").tap()
        expect(phone.get_by_label("I roll my own dice")).to_be_checked()
    expect(card(referee, "O'Ducky")).to_contain_text("real dice")

    tap(referee, "All at once")
    for stares, faces in enumerate([("9", "10"), ("4", "4"), ("17", "5")], 1):
        for phone, face in zip(phones, faces, strict=False):
            roll(phone, "d20 for DEX save", face)
        for phone in phones:
            expect(phone.locator(".pool li")).to_have_count(2 * stares)
    expect(status(phones[0])).to_have_text("The duel · your roll")
    pages.excused.append("400")
    roll(phones[0], "d4 for duel pool", "7")
    expect(phones[0].get_by_role("alert")).to_contain_text("a d4 has no 7")
    look_over(phones[0])
    roll(phones[0], "d4 for duel pool", "3 4")
    roll(referee, "O'Ducky: d8", "7, 5")  # the referee can act for anyone
    expect(phones[2].locator(".duellist .total")).to_have_text(["7", "12"])
    roll(phones[0], "d20 for STR save", "11")
    expect(card(phones[0], "McGoose")).to_contain_text("down")
    tap(phones[0], "Sheet")
    expect(phones[0].get_by_role("dialog")).to_contain_text("STR 4/12")
    expect(status(referee)).to_contain_text("The fight is over")
    expect(status(phones[1])).to_have_text("The fight seems over")
    look_over(referee)


def test_a_crippled_arm_is_undone_moved_and_mended(host, pages):
    law = [{"name": n, "side": "Law", "hp": 6, "player": True} for n in ("Ada", "Boone", "Wen")]
    law[0]["drawn"] = law[1]["drawn"] = True
    law[1]["rolls"], law[2]["rolls"] = [1, 1], [1, 1]
    cole = {"name": "Cole", "side": "Gang", "drawn": True, "target": "Ada", "dex": 13}
    host.do("open_scene", scene=scene("arizona", *law, cole), seed=1)
    host.do("set_house", house={"doctor_for_arms": True})
    host.do("set_dice", fighters=["Ada", "Cole"], real=True)
    referee = pages.referee()
    ada, boone, _ = (pages.phone(name) for name in ("Ada", "Boone", "Wen"))

    ada.locator(".stances summary").tap()
    expect(ada.get_by_role("group", name="Another stance")).to_contain_text("speed -3, to hit +2")
    pick(ada, "Another stance", "Careful")
    tap(ada, "Ready: attack Cole")
    expect(card(ada, "Ada")).to_contain_text("attack Cole, revolver, careful")
    expect(card(referee, "Ada").locator(".chosen")).to_contain_text("attack Cole")
    tap(referee, "Play round 1")
    roll(ada, "d6 for First Shot", "1")
    expect(referee.get_by_label("Ada: d6")).to_be_hidden()
    roll(referee, "Cole: d6 for First Shot", "6")
    roll(referee, "Cole: d20 for attack", "15 7 3")
    expect(card(ada, "Ada")).to_contain_text(re.compile("hp 3/6.*right arm crippled"))
    expect(card(ada, "Ada").locator(".face .hit")).to_have_count(1)
    story(boone).get_by_text("Round 1", exact=True).tap()
    expect(story(boone).get_by_text("1* +1 revolver -3 careful")).to_be_visible()
    look_over(boone)

    tap(referee, "Undo")
    expect(card(ada, "Ada")).to_contain_text("hp 6/6")
    roll(referee, "Cole: d20 for attack", "15 7 3")
    expect(card(referee, "Ada")).to_contain_text("crippled")
    tap(referee, "Move a shot")
    referee.get_by_role("radio", name="Cole at Ada").check()
    tap(referee, "To Boone")
    expect(card(boone, "Boone")).to_contain_text("right arm crippled")
    roll(ada, "d20 for attack", "18 19 6")  # her lost turn is back
    tap(referee, "End the scene", exact=True)

    tap(referee, "Rest for days")
    expect(card(boone, "Boone")).to_contain_text(re.compile("hp 6/6.*right arm crippled"))
    referee.get_by_label("The Doctor comes").check()
    tap(referee, "A short rest")
    expect(card(boone, "Boone")).not_to_contain_text("crippled")
    look_over(referee)


def test_a_new_campaign_is_playing_in_two_clicks(pages):
    referee = pages.referee()
    expect(referee.get_by_text("The O.K. Corral")).to_be_visible()
    look_over(referee)
    tap(referee, "The O.K. Corral")
    expect(referee.locator(".odds .summary")).to_contain_text("The Earps", timeout=90_000)
    tap(referee, "Play round 1")
    expect(story(referee)).to_contain_text("fires")


def test_a_round_with_unchanged_choices_takes_one_tap(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("choose", fighter="Deputy 1", target="Bandit 3", stance="hip")
    referee = pages.referee()
    for number in (1, 2, 3):
        tap(referee, f"Play round {number}")
        expect(story(referee)).to_contain_text(f"Round {number}")
        sums = [each for line in host.view()["tale"] for each in line["sums"]]
        assert sum("Deputy 1 fires from the hip at Bandit 3" in each for each in sums) == number


def test_from_a_pasted_line_to_the_first_shot_takes_three_taps(pages):
    referee = pages.referee()
    tap(referee, "An empty street: Into the Odd")
    referee.get_by_label("Stat lines").fill(
        "They wait by the well.\n\n3 Bandits: 4hp, DEX 12, carbine (d8)\nMarshal Reyes: 6hp, DEX 15"
    )
    reyes = referee.get_by_role("group", name="Marshal Reyes")
    expect(reyes.locator("[data-mark=guess]").get_by_label("STR")).to_have_value("10")
    expect(referee.locator(".people-in")).to_contain_text("Ignored: They wait by the well")
    look_over(referee)
    tap(referee, "Add these 4")
    tap(referee, "Guns come out")
    tap(referee, "Play round 1")
    expect(story(referee)).to_contain_text("Bandit 1 attacks Marshal Reyes")
