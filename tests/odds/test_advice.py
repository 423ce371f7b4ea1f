"""A fighter's choices, ranked."""

import re

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.odds.advice import Adviser, Strategy
from sixgun.rules.common.fighter import Status
from tests.odds.scenes import arizona, changed, odd

THEM = {"side": "them"}
KILLER = THEM | {"hp": 1, "str": 1, "weapon": {"damage": "d12"}}
HARMLESS = THEM | {"weapon": {"damage": "d1-1"}}


def advice(scene, name="A", by="both", rounds=None, trials=1000):
    *_, last = Adviser(scene, name, rounds, trials, 1).advice(by)
    return last


def strategies(found):
    return [each.strategy for each in found.ranked]


def test_the_dangerous_enemy_is_the_one_to_shoot():
    found = advice(odd({"target": "B"}, HARMLESS, KILLER))
    assert strategies(found) == [Strategy("C"), Strategy("B")]
    assert [each.present for each in found.ranked] == [False, True]
    assert found.summary.startswith("A does best to attack C: ")
    assert "margin" not in found.summary


def test_a_difference_within_the_margin_is_said_to_be():
    found = advice(odd({"target": "B"}, THEM, THEM))
    assert found.summary.startswith("No choice is clearly better")
    assert [each["within_margin"] for each in found.to_dict()["choices"]] == [True, True]


def test_a_choice_gets_the_odds_of_the_scene_with_that_choice_made():
    scene = arizona({"hp": 8}, THEM, THEM | {"weapon": "knife"})
    weighed = {each.strategy: each for each in advice(scene, rounds=4, trials=300).ranked}
    assert len(weighed) == 7 * 3
    direct = sixgun.chances(changed(scene, "A", target="C", stance="hip"), 4, 300, 1)
    assert weighed[Strategy("C", "hip")].chances["wins"] == direct.sides["A"]


def test_advice_and_odds_give_names_and_never_ids():
    scene = odd({"target": "B", "player": True}, HARMLESS, KILLER, opening="standoff")
    for who, name in zip("ABC", ["Ann", "Bob", "Cy"], strict=True):
        scene = changed(scene, who, name=name, side=name)
    found = advice(scene, "Ann")
    assert set(strategies(found)) == {Strategy("Bob"), Strategy("Cy"), Strategy(hold_fire=True)}
    assert [each.strategy for each in found.ranked if each.present] == [Strategy("Bob")]
    for opening in ("standoff", "duel", "fight"):
        chances = sixgun.chances(changed(scene, stage=opening, tactics="first"), trials=50)
        assert not re.search(r"\b[ABC]\b", str(chances.to_dict()))
        assert chances.fighters["Cy"]["out"].p + chances.fighters["Bob"]["out"].p > 0


def test_secret_targets_make_no_difference():
    def standoff(second, third, **keys):
        return odd({}, second, third, opening="standoff", **keys)

    found = advice(standoff({"target": "A"}, {"target": "A"}))
    assert found == advice(standoff({"target": "C"}, {"hold_fire": True}, tactics="first"))
    assert Strategy(hold_fire=True) in strategies(found)
    assert "unknown" in found.method


def test_advice_for_one_against_one_is_exact():
    found = advice(odd({}, {}, opening="standoff"))
    assert strategies(found) == [Strategy("B"), Strategy(hold_fire=True)]
    assert found.ranked[0].chances["both"].margin == 0


def test_only_what_is_possible_is_weighed():
    scene = arizona({}, THEM, THEM | {"hidden": True}, {"side": "A"})
    scene = changed(scene, "A", crippled=("left leg", "right leg"))
    stances = ["careful", "aim", "ordinary", "rush", "hip"]
    found = advice(scene, rounds=1, trials=50)
    assert set(strategies(found)) == {Strategy("B", s) for s in stances}


def test_the_safest_choice_is_named_when_it_is_not_the_best():
    scene = arizona({"hp": 1}, {"hp": 1}, house={"stances": {"evade": {"ac": 20}}})
    found = advice(scene, by="wins", rounds=1)
    assert found.ranked[0].strategy.stance != "evade"
    assert "To be safest, attack B in stance evade" in found.summary


def test_staying_up_is_ranked_when_nobody_can_win():
    assert advice(odd({}, {}, {}, {"hp": 99}, opening="standoff"), rounds=0).by == "stands"


def test_a_crowd_is_weighed_by_its_kinds():
    found = advice(odd({"target": "B"}, *[HARMLESS] * 20, KILLER), rounds=1, trials=20)
    assert set(strategies(found)) == {Strategy("B"), Strategy("V")}
    assert "alike" in found.method


@pytest.mark.parametrize(
    ("scene", "name", "message"),
    [
        (odd({}, {}, opening="duel"), "A", "in a duel the dice decide"),
        (changed(odd({}, {}, {}), "A", status=Status.DOWN), "A", "they are down"),
        (changed(odd({}, {}), "B", status=Status.DEAD), "A", "the fight is over"),
        (odd({"name": "Wyatt"}, {}), "Wyott", 'Did you mean "Wyatt"'),
    ],
)
def test_one_with_nothing_to_choose_is_told_why(scene, name, message):
    with pytest.raises(SixgunError, match=message):
        advice(scene, name)
