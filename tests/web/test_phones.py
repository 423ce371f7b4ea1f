"""What a player feels and decides: the draw, being hit, tricks, and one tablet passed round."""

import re

from playwright.sync_api import expect

from tests.web.pages import (
    TABLET,
    card,
    cut_off,
    look_over,
    overlapping,
    pick,
    roll,
    status,
    story,
    tap,
)
from tests.web.scenes import four_against_four, scene, standoff

LISTEN = """
window.buzzes = window.bangs = 0;
navigator.vibrate = () => buzzes++;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) { bangs++; start.call(this, when); };
0"""


def test_in_a_standoff_a_player_presses_draw_and_the_referee_draws_for_the_slow(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    referee, ada, cole = pages.referee(odds=False), pages.phone("Ada"), pages.phone("Cole")
    pick(ada, "Target", "Cole")
    tap(ada, "Seal it")
    expect(referee.locator(".hint")).to_contain_text("Waiting for Cole. Draw now, and Sixgun picks")
    expect(referee.get_by_role("button", name="All at once")).to_contain_text("nobody presses DRAW")
    tap(referee, "Draw!")
    expect(card(cole, "Cole")).to_contain_text("Sixgun picked one")
    look_over(ada)
    tap(ada, "DRAW")
    expect(referee.locator(".hint")).to_have_text("Waiting for Cole to draw.")
    tap(referee, "Draw for them")
    expect(ada.locator(".ring .draw")).to_have_count(4)
    assert cut_off(ada, ".picture") == []
    expect(cole.get_by_role("button", name="DRAW")).to_be_hidden()


def test_a_shot_between_neighbours_in_a_full_ring_is_not_hidden_by_their_discs(host, pages):
    ring = [{"name": f"Man {n}", "hold_fire": True, "rolls": [20]} for n in range(2, 11)]
    first = {"name": "Man 1", "target": "Man 2", "rolls": [1]}
    host.do("open_scene", scene=scene("odd", first, *ring, opening="standoff"), seed=1)
    host.do("resolve")
    screen = pages.screen()
    expect(screen.locator(".arrow")).to_have_count(1)
    assert overlapping(screen, ".ring .arrow circle") == []


def test_in_a_duel_a_player_draws_at_each_stare_and_watches_her_pool_grow(host, pages):
    two = [{"name": name, "dex": 18, "hp": 30, "player": True} for name in ("Ada", "Cole")]
    host.do("open_scene", scene=scene("odd", *two, opening="duel"), seed=2)
    referee, ada = pages.referee(odds=False), pages.phone("Ada")
    for stares, call in enumerate(["Face off", "Next"], 1):
        tap(referee, call)
        tap(ada, "DRAW")
        expect(ada.get_by_label("Ada's dice").locator("li")).to_have_count(stares)
        assert cut_off(ada, ".duel") == []


def test_a_long_duel_fits_the_shared_screen(host, pages):
    two = [{"name": name, "dex": 18, "rolls": [2] * 9 + [20]} for name in ("Ada", "Cole")]
    host.do("open_scene", scene=scene("odd", *two, opening="duel"), seed=2)
    screen = pages.screen((1280, 720))
    expect(screen.locator(".duellist")).to_have_count(2)
    host.do("resolve")
    expect(screen.locator(".pool li")).to_have_count(20)
    assert cut_off(screen, ".total") == []


def test_being_hit_fills_the_phone_once_and_sounds_wait_to_be_asked_for(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    phone = pages.phone("Deputy 1")
    phone.evaluate(LISTEN)
    host.do("hurt", fighter="Deputy 2", damage=3)
    expect(card(phone, "Deputy 2")).to_contain_text("197")
    expect(phone.locator(".being-hit")).to_be_hidden()

    host.do("set_values", fighter="Bandit 1", values={"target": "Deputy 1"})
    host.do("modify", fighter="Bandit 1", name="sure", to_hit=30, lasting=True)
    host.do("resolve")
    expect(phone.locator(".being-hit")).to_contain_text(re.compile("Deputy 1 is hit.*Bandit 1"))
    assert phone.locator(".being-hit").bounding_box() == {"x": 0, "y": 0} | phone.viewport_size
    assert phone.evaluate("[buzzes, bangs, document.getAnimations().length]") == [1, 0, 0]
    expect(phone.locator(".being-hit")).to_be_hidden()

    phone.get_by_label("Sounds").tap()
    host.do("resolve")
    expect(status(phone)).to_contain_text("Round 3")
    assert phone.evaluate("bangs") > 1
    phone.reload()
    expect(story(phone)).to_be_visible()
    expect(phone.locator(".being-hit")).to_be_hidden()


def test_each_of_a_seats_fighters_is_shown_being_hit(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    phone = pages.phone("Deputy 1", "Deputy 2")
    host.do("hurt", fighters=["Deputy 1", "Deputy 2"], damage=3)
    expect(phone.locator(".being-hit")).to_contain_text("Deputy 2 is hit")


def test_luck_lost_in_odd_is_a_near_thing_and_no_hit(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    host.do("hurt", fighter="Ada", damage=1)
    expect(phone.locator(".being-hit strong")).to_contain_text("near thing")


def test_one_tablet_is_passed_round_and_nobody_sees_anothers_target(host, pages):
    zeke = {"name": "Zeke", "hidden": True, "player": True}
    host.do("open_scene", scene=standoff(zeke), seed=1)
    tablet = pages.referee(TABLET, odds=False)
    tap(tablet, "Pass it round")
    for name, target in {"Ada": "Dutch", "Boone": "Cole", "Cole": "Boone"}.items():
        expect(tablet.get_by_role("dialog")).to_contain_text(f"Pass it to {name}.")
        assert len(cut_off(tablet, ".card")) == 5
        tap(tablet, f"I am {name}")
        expect(tablet.get_by_role("button", name="Pick a target", exact=True)).to_be_disabled()
        expect(tablet.get_by_role("dialog")).not_to_contain_text("Zeke")
        pick(tablet, "Target", target)
        assert "choice" not in tablet.evaluate("JSON.stringify(localStorage)")
        tap(tablet, "Seal it")
    look_over(tablet)
    tablet.keyboard.press("Escape")
    tablet.reload()
    expect(tablet.get_by_role("dialog")).to_contain_text("Pass it to the referee.")
    assert len(cut_off(tablet, ".card")) == 5
    tap(tablet, "I am the referee")
    expect(card(tablet, "Ada").locator(".chosen")).to_have_text("sealed")
    assert host.view(host.sit("Boone"))["seat"][0]["choice"] is None
    assert not host.view()["referee"]["blind"]
    assert host.table.desk.game.scene.choices["Ada"].target == "Dutch"


def test_a_called_shot_is_declared_with_its_place_and_its_chance(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("set_secrecy", npc_numbers=True)
    phone = pages.phone("Deputy 1")
    chance = phone.locator(".rows strong").first
    plain = int(chance.inner_text().rstrip("%"))
    phone.locator(".tricks summary").tap()
    phone.get_by_label("Called shot").tap()
    expect(chance).to_have_text(f"{plain - 20}%")
    pick(phone, "Where?", "Left leg")
    tap(phone, "Ready")
    expect(card(phone, "Deputy 1")).to_contain_text(re.compile("called shot.*left leg"))


def test_a_note_is_there_to_change_and_tending_names_the_friend(host, pages):
    friends = [{"name": name, "side": "Law", "player": True} for name in ("Ada", "Boone")]
    gang = [{"name": name, "side": "Gang"} for name in ("Cole", "Dutch")]
    host.do("open_scene", scene=scene("odd", *gang, *friends), seed=1)
    for name in ("Cole", "Boone"):
        host.do("set_values", fighter=name, values={"status": "down"})
    host.do("set_order", sides=["Law"])
    phone = pages.phone("Ada")
    pick(phone, "Action", "Other")
    phone.get_by_label("What do you do?").fill("bars the door")
    for name in ("Ada", "Dutch"):
        host.do("set_values", fighter=name, values={"max_hp": 90, "hp": 90})
    host.do("resolve")  # while she is still typing
    expect(status(phone)).to_contain_text("2")
    pick(phone, "Action", "Other")
    tap(phone, "Tell the referee")
    tap(phone, "Change")
    expect(phone.get_by_label("What do you do?")).to_have_value("bars the door")
    pick(phone, "Action", "Tend")
    expect(phone.locator(".rows b")).to_have_text(["Boone", "Cole"])
    pick(phone, "Target", "Boone")
    tap(phone, "Ready: tend Boone")
    expect(card(phone, "Ada")).to_contain_text("tend Boone")
    expect(phone.get_by_role("button", name="Change")).to_be_visible()
    host.do("resolve")
    expect(card(phone, "Boone")).to_contain_text("tended")


def test_a_refusal_does_not_outstay_its_round(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    host.do("set_dice", fighters=["Ada"], real=True)
    host.do("resolve")
    phone = pages.phone("Ada")
    pages.excused.append("400")
    roll(phone, "d20 for DEX save", "21")
    expect(phone.locator(".message")).to_contain_text("21")
    phone.clock.install()
    host.do("play_out", rounds=0)
    expect(status(phone)).to_contain_text("Round 1")
    phone.clock.run_for(7000)
    expect(phone.locator(".message")).to_be_empty()


def ada_aims_at_dutch(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    pick(phone, "Target", "Dutch")
    tap(phone, "Seal it")
    expect(card(phone, "Ada")).to_contain_text("Sealed")
    return phone


def test_leaving_a_seat_asks_first_and_takes_the_sealed_target_away(host, pages):
    phone = ada_aims_at_dutch(host, pages)
    tap(phone, "Leave this seat")
    tap(phone, "Stay")
    expect(card(phone, "Ada")).to_contain_text("Sealed")
    tap(phone, "Leave this seat")
    tap(phone, "Leave it")
    expect(phone.get_by_text("Whom do you play?")).to_be_visible()
    expect(pages.phone("Ada").get_by_role("button", name="Pick a target")).to_be_disabled()


def test_a_phone_whose_seat_is_freed_comes_back_to_the_seats_with_no_dialog(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    pages.excused.append("401")
    tap(phone, "Sheet: Ada")
    host.call(next(iter(host.keys.seats)), "seat", method="DELETE")
    tap(phone, "Take a seat")
    expect(phone.get_by_text("Whom do you play?")).to_be_visible()
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_a_player_whose_target_is_hidden_is_told_why_she_is_asked_again(host, pages):
    phone = ada_aims_at_dutch(host, pages)
    host.do("set_values", fighter="Dutch", values={"hidden": True})
    expect(phone.locator(".chooser")).to_contain_text("You can no longer aim at that target")


def test_the_posts_duel_offers_its_own_dice_or_the_players(host, pages):
    host.referee("example", {}, params={"name": "duel"})
    name = host.view()["fighters"][0]["name"]
    host.do("set_values", fighter=name, values={"player": True})
    phone = pages.phone(name)
    phone.get_by_label("I roll my own dice").tap()
    tap(phone, "Roll real dice instead")
    expect(phone.locator(".offer")).to_be_hidden()
    host.do("resolve")
    roll(phone, "d20 for DEX save", "3")
    expect(phone.get_by_label(f"{name}'s dice")).to_contain_text("DRAW")
