from sixgun.rules.common.choices import ATTACK, Choice
from tests.rules.table import CHEST, LEFT_ARM, MISS, RIGHT_ARM, arizona

HOLSTERED = {"drawn": False}


def standoff(*fighters, **keys):
    return arizona(*fighters, opening="standoff", **keys)


def test_all_start_with_a_weapon_in_hand_and_a_shot_needs_no_attack_roll():
    table = standoff(HOLSTERED, HOLSTERED | {"cover": 4}, distance=500)
    table.play(Ada=[1, CHEST, 3], Boone=[20])
    assert (table["Boone"].hp, table["Boone"].held.name) == (1, "revolver")
    assert table["Ada"].held.spent == 1


def test_he_takes_the_weapon_that_he_chose_or_else_the_first_that_is_not_empty():
    table = standoff({"backup": ["knife", "rifle"]}, {"backup": ["derringer"]})
    table.fight.put(table["Boone"].with_spent(0, 6))
    table.play({"Ada": Choice(ATTACK, 2, "Boone")}, Ada=[20], Boone=[20])
    assert (table["Ada"].held.name, table["Boone"].held.name) == ("rifle", "derringer")


def test_with_no_weapon_ready_he_holds_fire():
    table = standoff({}, {})
    table.fight.put(table["Ada"].with_spent(0, 6))
    assert "Ada holds fire" in table.play(Ada=[1], Boone=[20]).story


def test_shots_fired_together_are_judged_against_the_hp_before_them():
    gang = {"side": "Gang"}
    table = standoff(gang, gang, {"hp": 7}).play(
        Ada=[5, CHEST, 3], Boone=[5, LEFT_ARM, 3], Cole=[20]
    )
    assert (table["Cole"].hp, table["Cole"].crippled) == (1, ())


def test_one_left_with_no_weapon_that_he_can_use_yields_after_the_opening():
    table = standoff({}, {"weapon": "rifle"}).play(Ada=[1, RIGHT_ARM, 2], Boone=[20])
    assert table.fight.winner == "Ada"


def test_every_side_with_the_best_draw_has_the_edge_in_round_1_only():
    holding = {"hold_fire": True}
    table = standoff(holding, holding, holding).play(Ada=[4], Boone=[4], Cole=[5])
    dice = {name: [3, MISS] for name in ("Ada", "Boone", "Cole")}
    assert table.play(**dice).story.count("+2 best DRAW") == 2
    assert "best DRAW" not in table.play(**dice).story


def test_surprise_lasts_through_the_opening_into_the_first_round():
    table = standoff({"surprised": True}, {}).play(Ada=[20], Boone=[20])
    assert "-4 surprised" in table.play(Ada=[3, MISS], Boone=[3, MISS]).story


def test_a_tied_duel_hits_both_each_at_a_location_of_the_others_rolling():
    table = arizona({"dex": 14}, {"dex": 14}, opening="duel")
    table.play(Ada=[10, 20, 2, LEFT_ARM], Boone=[10, 20, 2, CHEST])
    assert (table["Ada"].hp, table["Boone"].crippled, table.shots) == (2, ("left arm",), [1, 1])


def test_without_wounds_a_duel_rolls_no_location():
    table = arizona({}, {}, opening="duel", house={"wounds": False})
    assert table.play(Ada=[6, 3], Boone=[20])["Boone"].hp == 1
