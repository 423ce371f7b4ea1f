import pytest

from sixgun.rules.common.choices import ATTACK, FLEE, PASS, TEND, Choice
from sixgun.rules.common.fighter import Status
from tests.rules.table import odd

TOUGH = {"hp": 50}
FRAIL = {"hp": 0, "str": 1}
LAW = {"side": "Law"}
WAITS = {"Boone": Choice(PASS)}


def test_a_whole_side_acts_before_the_next():
    table = odd(LAW | TOUGH, {"hp": 3, "str": 1}, LAW).play(Ada=[2], Cole=[2])
    assert (table.shots, table.fight.winner) == ([1, 0, 1], "Law")


def test_the_fight_stops_the_moment_one_side_is_left():
    assert odd(LAW, LAW, FRAIL).play(Ada=[1]).shots == [1, 0, 0]


def test_when_his_target_has_fallen_he_picks_another():
    table = odd(LAW, LAW | {"target": "Cole"}, FRAIL, FRAIL).play(Ada=[1], Boone=[1])
    assert table.statuses[2:] == ["dead", "dead"]


@pytest.mark.parametrize(
    ("dice", "faces", "damage"),
    [("2d6", [3, 5], 8), ("d6+d6", [3, 5], 5), ("d4+1", [4], 5), ("d4-2", [1], 0)],
)
def test_2d6_adds_and_d6_plus_d6_keeps_the_higher(dice, faces, damage):
    table = odd({"weapon": {"damage": dice}}, TOUGH).play(WAITS, Ada=faces)
    assert table["Boone"].hp == 50 - damage


def test_every_impaired_attack_rolls_a_d4():
    table = odd({"attack": "impaired", "weapon": "rifle"}, TOUGH)
    assert "impaired, d4" in table.play(WAITS, Ada=[4]).play(WAITS, Ada=[4]).story


def test_only_the_first_attack_is_enhanced():
    table = odd({"attack": "enhanced"}, TOUGH)
    assert "enhanced, d12: 12" in table.play(WAITS, Ada=[12]).story
    assert "(revolver, d6: 6)" in table.play(WAITS, Ada=[6]).story


def test_a_backup_can_be_chosen():
    table = odd({"backup": ["buffalo rifle"]}, TOUGH)
    assert table.play(WAITS | {"Ada": Choice(ATTACK, 1, "Boone")}, Ada=[10])["Boone"].hp == 40


def test_a_blast_rolls_apart_for_each_target():
    table = odd({"weapon": "dynamite"}, TOUGH, TOUGH).set("Ada", aimed_at=("Boone", "Cole"))
    table.play(WAITS | {"Cole": Choice(PASS)}, Ada=[12, 2])
    assert (table["Boone"].hp, table["Cole"].hp, table["Ada"].shots) == (38, 48, 1)


@pytest.mark.parametrize(("gang_up", "hp"), [("each", 43), ("highest", 45)])
def test_ganging_up_counts_each_attack_or_only_the_highest(gang_up, hp):
    table = odd(LAW, TOUGH, LAW, house={"gang_up": gang_up})
    assert table.play(WAITS, Ada=[2], Cole=[5])["Boone"].hp == hp


def test_one_who_flees_has_yielded():
    table = odd({}, {}).play({"Ada": Choice(FLEE)})
    assert (table.statuses, table.fight.winner) == (["yielded", "standing"], "Boone")


def test_tending_the_fallen_takes_the_turn():
    table = odd(LAW, {}, LAW).set("Cole", status=Status.DOWN)
    table.play(WAITS | {"Ada": Choice(TEND, target="Cole")})
    assert (table["Cole"].tended, table["Ada"].shots) == (True, 0)
