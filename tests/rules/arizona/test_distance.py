from sixgun.rules.common.choices import PASS, Choice
from tests.rules.table import CHEST, LEFT_LEG, MISS, arizona

WAITS = {"Boone": Choice(PASS)}
KNIFE = {"weapon": "knife"}


def test_one_out_of_reach_runs_in_2_yards_for_each_inch_of_move():
    table = arizona({}, {}, distance=100).play(WAITS, Ada=[6], Boone=[1])
    assert "close in, run" in table.story
    assert "Ada closes to 76 yards from Boone." in table.story


def test_the_yards_that_both_have_closed_add_up():
    table = arizona({}, {"move": 6}, distance=100).play(Ada=[6], Boone=[1])
    assert "Boone closes to 64 yards from Ada." in table.story


def test_closing_in_stops_at_2_yards_where_a_knife_strikes_at_once_on_the_run():
    table = arizona(KNIFE, {}).play(WAITS, Ada=[6, MISS], Boone=[1])
    assert table["Ada"].closed == 8
    assert "Ada strikes on the run at Boone: 1 -4 run" in table.story


def test_range_is_measured_at_the_shot():
    table = arizona(KNIFE, {}).play(Ada=[6, MISS], Boone=[1, MISS])
    assert "Boone fires at Ada: 1 +2 short range" in table.story


def test_he_closes_with_the_move_that_he_has_on_his_turn():
    table = arizona(KNIFE, {}, distance=40).play(Ada=[1], Boone=[6, 20, LEFT_LEG, 2])
    assert table["Ada"].closed == 12


def test_he_closes_even_if_the_target_has_fallen():
    table = arizona(KNIFE | {"side": "Law"}, {}, {"side": "Law"})
    table.play(Ada=[1], Boone=[2], Cole=[6, 20, CHEST, 6])
    assert (table["Ada"].closed, table["Ada"].shots) == (8, 0)


def test_backing_away_can_take_one_out_of_a_declared_shots_reach():
    table = arizona({"weapon": "derringer"}, {})
    table.play({"Boone": Choice("back away")}, Ada=[1], Boone=[6])
    assert "Ada does not attack: Boone is out of reach." in table.story


def test_the_referee_can_set_a_shots_range():
    table = arizona({}, {}).set("Ada", range=70).play(WAITS, Ada=[6, MISS], Boone=[1])
    assert "-2 extreme range" in table.story
