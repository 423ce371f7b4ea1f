from collections import Counter

import pytest

import sixgun
from sixgun.core.dice import TableDice
from sixgun.rules.common.events import Audience
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.tactics import likely_targets, pick_target
from tests.rules.table import MISS, arizona, odd, scene

LAW = {"side": "Law"}


def targets(table):
    return list(likely_targets(table.fight, table["Ada"]))


def test_a_fighter_aims_at_his_target_while_it_stands_and_then_by_tactics():
    table = odd(LAW | {"target": "Dell"}, LAW, {}, {})
    assert targets(table) == ["Dell"]
    assert targets(table.set("Dell", status=Status.DOWN)) == ["Cole"]


def test_tactics_pass_over_the_hidden_until_they_are_revealed():
    table = odd({}, {"hidden": True}, {})
    assert targets(table) == ["Cole"]
    assert targets(table.set("Boone", hidden=False)) == ["Boone"]


def test_one_who_falls_and_is_raised_is_a_target_and_an_enemy_again():
    table = odd({}, {})
    assert (targets(table), table.fight.decided) == (["Boone"], False)
    assert (targets(table.set("Boone", status=Status.DOWN)), table.fight.decided) == ([], True)
    table.set("Boone", status=Status.STANDING)
    assert (targets(table), table.fight.decided) == (["Boone"], False)


def test_random_tactics_pick_evenly_and_use_none_of_a_fighters_dice():
    table = odd(LAW, LAW, {}, {}, {}, tactics="random")
    dice = [TableDice(str(seed), by_hand=["Ada"]) for seed in range(3000)]
    picked = Counter(pick_target(table.fight, table["Ada"], each) for each in dice)
    assert picked == pytest.approx({"Cole": 1000, "Dell": 1000, "Eli": 1000}, abs=80)
    assert not any(each.rolled for each in dice)


def test_players_hear_a_hidden_fighters_shot_come_from_somewhere():
    table = arizona({"hidden": True}, {}).play(to=Audience(), Ada=[6, MISS], Boone=[1])
    assert "from somewhere" in table.story
    assert "Ada" not in table.story


def test_after_100_rounds_it_is_a_stalemate():
    outcome = sixgun.run(scene("odd", {"armour": 6}, {"armour": 6}), seed=1)
    assert (outcome.rounds, outcome.winner) == (100, None)
    assert "A stalemate after 100 rounds." in outcome.log


def test_between_scenes_the_yielded_stand_again_and_wounds_stay():
    table = odd({}, {}).set("Ada", status=Status.YIELDED, hp=1)
    ada = table.rules.holster(table["Ada"])
    assert (ada.status, ada.hp) == ("standing", 1)
