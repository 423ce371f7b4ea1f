"""The bank job on each screen: all of it in sight, little to read, and few taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.hosting import soon
from tests.web.pages import (
    LAPTOP,
    broken_words,
    card,
    cut_off,
    look_over,
    overlapping,
    pick,
    press,
    select,
    status,
    story,
    tap,
)
from tests.web.scenes import bank_job, scene

SMALL_TABLET, SMALL_PHONE, TV = (1024, 768), (360, 640), (1280, 720)
LAWMEN = ["Bank Guard", "Roof Rifleman", "Marshal Coldiron", "Deputy Ames", "Deputy Ruiz"]
LABELS = ".token, .plot .title, .crowd"


@pytest.fixture
def bank(host):
    host.do("open_scene", scene=bank_job(), seed=5)


def counting_taps(page):
    expect(status(page)).to_be_visible()
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++)")
    return page


def fighters(host):
    return {each["name"]: each for each in host.view()["fighters"]}


@pytest.mark.parametrize("size", [LAPTOP, SMALL_TABLET])
def test_the_referee_sees_everyone_the_map_the_button_and_the_last_shots(host, pages, bank, size):
    referee = pages.referee(size)
    host.do("set_condition", fighters=["Big Tom", "Teller"], text="holding the teller", rounds=9)
    for number in range(2, 7):
        host.do("resolve")
        expect(status(referee)).not_to_contain_text(f"Round {number - 1}")
        expect(referee.locator(".people .card")).to_have_count(14)
        assert cut_off(referee, ".people .card, .map, .bar .primary") == []
        last_four = [f".story :is(.hit, .miss, .fall) >> nth={n}" for n in range(-4, 0)]
        for line in (*last_four, ".story > :last-child"):
            expect(referee.locator(line)).to_be_visible()
            assert cut_off(referee, line) == []
        assert overlapping(referee, LABELS) == broken_words(referee) == []
    select(referee, "Marshal Coldiron")
    expect(referee.locator(".yards").first).to_be_visible()
    assert cut_off(referee, ".people .card, .map, .bar button:visible") == []
    assert overlapping(referee, LABELS) == []
    look_over(referee)


def test_the_shared_screen_cuts_nobody_off_and_shows_the_shot_large(host, pages, bank):
    screen = pages.screen(TV)
    expect(screen.locator(".card")).to_have_count(11)
    assert "Coldiron" not in screen.content()
    host.do("resolve")
    host.do("resolve")
    expect(screen.locator(".card")).to_have_count(14)
    assert cut_off(screen, ".card, .map, .spotlight p") == broken_words(screen) == []
    assert overlapping(screen, LABELS) == []
    hits = [line["text"] for line in host.view(host.keys.screen)["tale"] if line["hit"]]
    expect(screen.locator(".spotlight")).to_contain_text(hits[-1])
    look_over(screen)

    host.do("add_fighters", fighters=[{"name": f"Drover {n}", "side": "Herd"} for n in range(40)])
    expect(screen.locator(".card")).to_have_count(54)
    assert cut_off(screen, ".card") == overlapping(screen, LABELS) == []


@pytest.mark.parametrize("size", [SMALL_TABLET, SMALL_PHONE])
def test_long_names_are_whole_in_rows_that_stay_put_and_on_the_map(host, pages, bank, size):
    host.do("rename", fighter="Preacher", to="The Reverend Obadiah Thistlewood")
    host.do("set_values", fighter="Bank Guard", values={"status": "yielded"})
    referee = pages.referee(size, odds=False)
    expect(card(referee, "Bank Guard")).to_contain_text("Behind the counter")
    parts = referee.locator(".people .who, .people .who *:not(.unseen)")
    clipped = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
    heights = "(all) => all.map((each) => each.offsetHeight)"
    before = referee.locator(".people .card").evaluate_all(heights)
    assert parts.evaluate_all(clipped) == 0
    select(referee, "Marshal Coldiron")
    expect(card(referee, "Kid Alvarez").get_by_text("80 yd · cover 2")).to_be_visible()
    assert referee.locator(".people .card").evaluate_all(heights) == before
    assert parts.evaluate_all(clipped) == 0
    whole = {word for name in fighters(host) for word in name.split()}
    labels = referee.locator(".token .label").all_inner_texts()
    assert {word for label in labels for word in re.split("[ …]", label) if len(word) > 2} <= whole


def test_the_referee_gets_a_whole_round_at_once_and_the_shared_screen_shot_by_shot(
    host, pages, bank
):
    both = pages.referee(motion="no-preference", odds=False), pages.screen(motion="no-preference")
    for page in both:
        expect(status(page)).to_be_visible()
        page.evaluate("""() => {
            window.delays = [];
            Element.prototype.animate = (_, { delay }) => delays.push(delay);
        }""")
    host.do("resolve")
    referee, screen = (soon(lambda page=page: page.evaluate("delays")) for page in both)
    assert max(referee) == 0 < max(screen)


def test_a_round_adds_at_most_90_words(host, pages):
    referee = pages.referee(odds=False)
    words = rounds = 0
    for seed in range(6):
        host.do("open_scene", scene=bank_job(), seed=seed)
        host.do("play_out", rounds=6)
        tale = host.view()["tale"]
        expect(story(referee).locator("p.line, summary").last).to_contain_text(tale[-1]["text"])
        _, *shown = re.split(r"(?m)^Round \d+", story(referee).inner_text())
        words += sum(len(each.split()) for each in shown)
        rounds += len(shown)
        host.referee("undo", {"steps": 2})
        expect(story(referee)).to_be_hidden()
    assert rounds >= 18
    assert 20 < words / rounds <= 90


def test_each_sum_is_one_tap_away_or_always_shown(host, pages, bank):
    host.do("resolve")
    referee = pages.referee(odds=False)
    shot = story(referee).locator(".hit").last
    expect(shot.locator(".sums")).to_be_hidden()
    shot.locator("summary").click()
    expect(shot.get_by_text("Hit!")).to_be_visible()
    tap(referee, "More")
    referee.get_by_label("Always show the sums").check()
    referee.reload()
    expect(story(referee).locator(".miss .sums").first).to_be_visible()


def test_five_lawmen_are_put_at_a_place_in_three_taps_or_one_by_one_in_seven(host, pages, bank):
    referee = counting_taps(pages.referee(SMALL_TABLET, odds=False))
    tap(referee, "Select The Law")
    press(referee, referee.locator(".plot .title", has_text="Street"))
    tap(referee, "Put there now")
    soon(lambda: {fighters(host)[name]["place"] for name in LAWMEN} == {"Street"})
    assert referee.evaluate("taps") == 3

    expect(referee.locator(".selected")).to_have_count(0)
    for name in LAWMEN:
        press(referee, card(referee, name).locator(".who"))
    press(referee, referee.locator(".plot .title", has_text="Jail"))
    tap(referee, "Put there now")
    soon(lambda: {fighters(host)[name]["place"] for name in LAWMEN} == {"Jail"})
    assert referee.evaluate("taps") == 3 + 7


def test_five_people_of_three_sides_become_bystanders_in_six_taps(host, pages, bank):
    referee = counting_taps(pages.referee(odds=False))
    five = ["Preacher", "Kid Alvarez", "Bank Guard", "Roof Rifleman", "Widow Marsh"]
    for name in five:
        select(referee, name)
    tap(referee, "Bystander", exact=True)
    soon(lambda: {fighters(host)[name]["part"] for name in five} == {"bystander"})
    assert referee.evaluate("taps") == 6


def test_a_side_or_a_fighter_is_sent_against_a_target_in_two_taps(host, pages, bank):
    referee = counting_taps(pages.referee(odds=False))
    tap(referee, "Select The Gang")
    tap(referee, "Roof Rifleman, on the map")
    for name in ("Josie Vane", "Big Tom", "Preacher", "Kid Alvarez"):
        expect(card(referee, name).locator(".chosen")).to_contain_text("Roof Rifleman")
    expect(card(referee, "Getaway Horse").locator(".chosen")).to_be_hidden()
    assert referee.evaluate("taps") == 2

    card(referee, "Bank Guard").locator(".who").click()
    expect(card(referee, "Preacher")).to_contain_text("6 yd")
    expect(card(referee, "Kid Alvarez")).to_contain_text("out of sight")
    card(referee, "Preacher").locator(".who").click()
    expect(card(referee, "Bank Guard").locator(".chosen")).to_have_text("attack Preacher")
    assert referee.evaluate("taps") == 4


def test_a_player_goes_to_a_place_in_three_taps_and_nothing_covers_her_list(host, pages, bank):
    host.do("set_secrecy", npc_numbers=True)
    phone = counting_taps(pages.phone("Josie Vane", size=SMALL_PHONE))
    targets = phone.get_by_role("group", name="Target", exact=True)
    expect(targets).to_contain_text(re.compile(r"Bank Guard\d+%6 yards, short range · cover 3"))
    host.do("set_secrecy", npc_numbers=False)
    expect(targets).not_to_contain_text("%")
    look_over(phone)
    pick(phone, "Action", "Go")
    pick(phone, "Place", "Street")
    assert cut_off(phone, ".rows .option, .confirm") == overlapping(phone, "main, .confirm") == []
    tap(phone, "Ready: go to Street")
    expect(card(phone, "Josie Vane")).to_contain_text("Ready: go to Street")
    assert phone.evaluate("taps") == 3
    assert overlapping(phone, LABELS) == broken_words(phone) == []


def test_the_referee_runs_a_round_from_a_phone(host, pages, bank):
    referee = counting_taps(pages.referee(SMALL_PHONE, odds=False))
    tap(referee, "Play round 1")
    expect(status(referee)).to_contain_text("Round 2")
    assert referee.evaluate("taps") == 1
    soon(lambda: not cut_off(referee, ".story > :last-child"))
    tap(referee, "Marshal Coldiron, on the map")
    look_over(referee)
    tap(referee, "Josie Vane, on the map")
    expect(card(referee, "Marshal Coldiron").locator(".chosen")).to_contain_text("Josie Vane")
    tap(referee, "Play round 2")
    expect(status(referee)).to_contain_text("Round 3")
    assert broken_words(referee) == []


def test_the_odds_are_a_sentence_until_opened_and_are_never_old(host, pages):
    host.do("open_scene", scene=scene("arizona", {"name": "Ada", "hp": 9}, {"name": "Cole"}))
    referee = pages.referee()
    expect(referee.locator(".odds .summary")).to_contain_text("Ada", timeout=90_000)
    tap(referee, "Odds")
    sides = referee.get_by_role("table", name="Last side standing")
    expect(sides).to_have_text(re.compile(r"Ada\d+%Cole\d+%No winner"))
    referee.get_by_role("radio", name="1 round").check()
    expect(sides).to_have_text(re.compile(r"Not decided[3-9]\d%"), timeout=90_000)
    look_over(referee)
    tap(referee, "Close", exact=True)
    tap(referee, "A beat at a time")
    expect(referee.locator(".odds")).to_contain_text("They come again")
