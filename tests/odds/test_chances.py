"""`sixgun.chances`: what it promises, whichever way it takes."""

import json
import subprocess
import sys
import tracemalloc
from unittest.mock import patch

import pytest

import sixgun
from sixgun import Chance, SixgunError
from sixgun.odds import estimator, lookup, played
from sixgun.odds.wording import how_often, percent
from sixgun.rules.common.fighter import Status
from tests.odds.scenes import arizona, changed, figures, odd

TWO_A_SIDE = [{"side": side} for side in ("Earps", "Earps", "Law", "Law")]


@pytest.fixture
def short_fallback(monkeypatch):
    monkeypatch.setattr(estimator, "USUAL_TRIALS", 200)


def test_the_result_has_the_documented_shape():
    found = sixgun.chances(sixgun.load_scene("duel")).to_dict()
    assert json.loads(json.dumps(found)) == found
    assert set(found) == {
        *("summary", "method", "trials", "seed", "sides", "no_winner", "fighters", "duel")
    }
    assert set(found["duel"]) == {"wins", "both", "fumble", "damage"}
    assert set(found["no_winner"]) == {"p", "margin"}
    assert found["duel"]["damage"]["Loose McGoose"]["1"] > 0


@pytest.mark.parametrize(
    ("name", "fates"),
    [
        ("duel", {"out", "dead"}),
        ("standoff", {"shot", "out", "dead"}),
        ("ambush", {"out", "dead", "crippled"}),
    ],
)
def test_each_game_and_opening_has_its_fates(name, fates):
    chances = sixgun.chances(sixgun.load_scene(name), trials=10)
    assert all(set(each) == fates for each in chances.fighters.values())
    assert sum(each.p for each in [*chances.sides.values(), chances.no_winner]) == pytest.approx(1)


def test_the_usual_margin_is_half_a_point_and_never_0():
    margins = [chance.margin for chance in figures(sixgun.chances(odd(*TWO_A_SIDE))).values()]
    assert 0 < min(margins) < max(margins) <= 0.005


def test_the_margin_covers_the_truth_19_times_in_20():
    fighters = [{"hp": 4}, {"hp": 5}]
    truth = sixgun.chances(odd(*fighters)).sides["A"].p
    # A bystander changes nothing, but keeps the figures from being exact.
    scene = odd(*fighters, {"bystander": True})
    outs = [sixgun.chances(scene, 12, 200, seed).fighters["B"]["out"] for seed in range(100)]
    assert 90 <= sum(abs(out.p - truth) <= out.margin for out in outs) < 100


@pytest.mark.parametrize("seed", [0, -7, 10**30])
def test_one_seed_gives_one_result(seed):
    scene = arizona(*TWO_A_SIDE)
    first, again, other = (sixgun.chances(scene, 2, 500, n) for n in (seed, seed, seed + 1))
    assert first == again
    assert first.fighters != other.fighters


def test_the_seed_that_is_reported_gives_the_same_figures():
    scene = odd(*TWO_A_SIDE)
    first = sixgun.chances(scene, trials=500)
    assert sixgun.chances(scene, trials=500, seed=first.seed) == first


def test_the_scene_is_left_as_it_was():
    scene = sixgun.load_scene("three-sides")
    sixgun.chances(scene, trials=50)
    assert scene.start == sixgun.load_scene("three-sides").start


def test_rounds_count_on_from_the_present_one():
    scene = arizona(*TWO_A_SIDE)
    later = sixgun.chances(changed(scene, round=40), 1, 500, seed=1)
    assert later == sixgun.chances(scene, 1, 500, seed=1)
    assert later == sixgun.chances(changed(scene, round=99), None, 500, seed=1)


@pytest.mark.parametrize("game", [odd, arizona])
def test_a_fight_that_is_decided_needs_no_trials(game):
    chances = sixgun.chances(changed(game({}, {}), "B", status=Status.DEAD))
    assert (chances.trials, chances.summary) == (0, "The fight is over: A wins.")
    assert chances.sides == {"A": Chance(1, 0), "B": Chance(0, 0)}


def test_no_rounds_of_a_fight_change_nothing():
    chances = sixgun.chances(arizona({}, {}), rounds=0)
    assert (chances.trials, chances.no_winner) == (0, Chance(1, 0))


@pytest.mark.usefixtures("short_fallback")
def test_a_shot_that_the_referee_moved_falls_back_to_the_played_rules():
    scene = odd({"weapon": {"damage": "d1+99"}}, {}, {})
    scene = changed(scene, "A", aimed_at=("B", "C"))
    chances = sixgun.chances(scene, seed=1)
    assert chances.sides["A"].p == 1
    assert chances.trials == 200
    assert "200 played fights" in chances.method
    assert "fell back" in chances.method


MOVED = changed(odd(*[{"hp": 0, "str": 2}] * 3), "A", aimed_at=("B",))


def test_the_played_rules_go_on_until_the_margin_is_two_and_a_half_points(monkeypatch):
    monkeypatch.setattr(played, "MOST_SECONDS", 1000)
    steps = estimator.Estimator(MOVED, seed=1).figures()
    *rough, last = (max(each.margin for each in figures(step).values()) for step in steps)
    assert rough[0] > 0.05
    assert 0.023 < last <= 0.025


def test_the_played_rules_stop_when_time_is_up_unless_trials_are_named(monkeypatch):
    quick = sixgun.chances(MOVED, trials=150, seed=1)
    monkeypatch.setattr(played, "MOST_SECONDS", 1e-9)
    monkeypatch.setattr(played, "SECONDS_AT_ONCE", 0)
    assert sixgun.chances(MOVED, seed=1).trials == 1
    assert sixgun.chances(MOVED, trials=150, seed=1) == quick
    with pytest.raises(SixgunError, match="would take hours"):
        sixgun.chances(MOVED, trials=10**9)


@pytest.mark.parametrize("game", [odd, arizona])
def test_a_side_that_all_waits_is_provoked_at_the_start(game):
    cast = [{"side": "Gang"}, *[{"side": "Town", "waits": True}] * 2]
    waiting = sixgun.chances(game(*cast), trials=200, seed=1)
    fighting = sixgun.chances(game(*({"side": e["side"]} for e in cast)), trials=200, seed=1)
    assert (waiting.sides, waiting.fighters) == (fighting.sides, fighting.fighters)
    assert "Town provoked" in waiting.summary
    assert sixgun.chances(game(*cast, {"side": "Law", "arrives": 1}), trials=9).sides["Town"].p == 0


@pytest.mark.usefixtures("short_fallback")
def test_a_range_that_the_referee_set_is_obeyed():
    scene = changed(arizona({"level": 16}, {"hp": 1}), "A", range=500)
    assert sixgun.chances(scene, rounds=1).fighters["B"]["out"].p == 0


@pytest.mark.usefixtures("short_fallback")
@pytest.mark.parametrize("limit", ["MOST_STATES", "MOST_CASES", "MOST_CELLS"])
@pytest.mark.parametrize("scene", [odd({}, {}), arizona(*TWO_A_SIDE)])
def test_tables_that_grow_too_large_are_given_up(monkeypatch, scene, limit):
    monkeypatch.setattr(lookup, limit, 5)
    chances = sixgun.chances(scene, seed=1)
    assert "too many different states" in chances.method
    assert chances == sixgun.chances(scene, seed=1)


def test_what_was_simulated_is_kept_when_the_tables_overflow():
    figures_so_far = estimator.Estimator(arizona(*TWO_A_SIDE), trials=10**6, seed=1).figures()
    with patch.object(estimator, "BATCH_FIGHTS", 10):
        first = next(figures_so_far)
    with patch.object(lookup, "MOST_CASES", 0):
        assert list(figures_so_far) == []
    assert first.method.startswith("Every figure is from 10 simulated fights")


@pytest.mark.parametrize("game", [odd, arizona])
def test_a_scene_at_every_limit_is_simulated(game):
    giants = [
        {"side": str(n % 2), "hp": 9999, "weapon": {"damage": "100d1000"}} for n in range(200)
    ]
    chances = sixgun.chances(game(*giants), trials=50, seed=1)
    assert chances.method == "Every figure is from 50 simulated fights."
    assert chances.no_winner.p < 0.2


def test_more_trials_take_no_more_memory(monkeypatch):
    monkeypatch.setattr(estimator, "BATCH_FIGHTS", 5000)
    peaks = []
    for trials in (5000, 50_000):
        tracemalloc.start()
        assert sixgun.chances(odd(*TWO_A_SIDE), trials=trials).trials == trials
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


def test_a_long_scene_gets_fewer_trials_unless_they_are_asked_for(monkeypatch):
    monkeypatch.setattr(estimator, "USUAL_TURNS", 40_000)
    chances = sixgun.chances(odd(*TWO_A_SIDE), seed=1)
    assert chances.trials < 10_000
    assert "all that there was time for" in chances.method
    assert sixgun.chances(odd(*TWO_A_SIDE), trials=30_000).trials == 30_000


def test_trials_that_would_take_hours_are_refused():
    with pytest.raises(SixgunError, match=r"would take hours\. Ask for [0-9,]+ or fewer"):
        sixgun.chances(odd(*[{}] * 40), trials=10**9)


@pytest.mark.parametrize(
    "keys", [{"trials": 0}, {"trials": 10**10}, {"trials": 2.5}, {"rounds": -1}]
)
def test_a_bad_number_is_refused_by_name(keys):
    with pytest.raises(SixgunError, match=f"^{next(iter(keys))}: "):
        sixgun.chances(odd({}, {}), **keys)


def test_starting_up_loads_no_numpy():
    check = "import sys, sixgun.cli.odds; assert 'numpy' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize(
    ("chance", "words", "figure"),
    [
        (Chance(0.71, 0.01), "7 times in 10", "71.0%"),
        (Chance(0.26), "1 time in 4", "26.0%"),
        (Chance(0.49), "half the time", "49.0%"),
        (Chance(0.0), "never", "0.0%"),
        (Chance(0.0, 0.001), "almost never", "0.0%"),
        (Chance(1e-6), "almost never", "<0.1%"),
        (Chance(0.9999), "almost every time", ">99.9%"),
        (Chance(1.0), "every time", "100.0%"),
    ],
)
def test_chances_in_words(chance, words, figure):
    assert (how_often(chance), percent(chance)) == (words, figure)


@pytest.mark.parametrize(
    ("scene", "keys", "summary"),
    [
        (
            odd({"side": "The Earps", "hp": 6}, {"side": "Law", "str": 2, "player": True}),
            {},
            "The Earps win 29 times in 30; B has 7 chances in 10 of dying.",
        ),
        (
            odd({}, {}, opening="duel"),
            {},
            "A and B each win the duel 1 time in 4; both fumble half the time; "
            "A has 1 chance in 10 of being put out of the fight.",
        ),
        (
            odd({"hp": 9, "dex": 18}, {"hp": 9}, opening="standoff"),
            {"rounds": 0},
            "Every time, no side wins; B has 4 chances in 5 of being shot.",
        ),
    ],
)
def test_the_summary_names_the_favourite_and_the_one_in_danger(scene, keys, summary):
    assert sixgun.chances(scene, **keys).summary == summary


def test_the_summary_owns_up_to_few_fights():
    assert "rough guess" in sixgun.chances(odd(*TWO_A_SIDE), trials=5).summary
