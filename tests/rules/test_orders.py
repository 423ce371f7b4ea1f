"""Bystanders, standing orders and conditions."""

import sixgun
from sixgun.rules.common.choices import ATTACK, TEND, Choice
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.conditions import shown
from sixgun.rules.common.events import Audience
from sixgun.rules.common.fighter import Status
from tests.rules.table import CHEST, MISS, arizona, odd, scene

LAW, GANG = {"side": "Law"}, {"side": "Gang"}
BYSTANDER = {"bystander": True}


def test_a_bystander_rolls_nothing_is_never_picked_and_does_not_keep_a_fight_going():
    table = arizona({}, BYSTANDER, {}).play(Ada=[6, 15, CHEST, 4], Cole=[1])
    assert (table.statuses, table.fight.winner) == (["standing", "standing", "dead"], "Ada")


def test_a_bystander_takes_no_part_in_a_standoff_but_can_be_shot_in_one():
    table = odd({"target": "Boone"}, BYSTANDER, {}, opening="standoff")
    assert table.play(Ada=[1, 2], Cole=[20])["Boone"].hp == 1


def test_a_fallen_bystander_is_no_loss_for_morale():
    table = odd({"target": "Cole"}, LAW, LAW | BYSTANDER | {"str": 1}, house={"morale": True})
    assert "Morale" not in table.play(Ada=[6], Boone=[1]).story


def test_a_bystander_can_be_made_to_act_for_one_round():
    table = odd({"hp": 9}, BYSTANDER).set("Boone", acts=True)
    assert table.play(Boone=[2]).play()["Ada"].hp == 7


def test_one_with_no_weapon_has_no_attack_to_choose():
    for table in (odd({"weapon": "none"}, {}), arizona({"weapon": "none"}, {})):
        actions = [each.action for each in table.rules.options(table.fight, table["Ada"])]
        assert (ATTACK in actions, table.rules.gun(table["Ada"])) == (False, None)


def test_in_arizona_a_miss_rouses_the_one_who_waits_and_he_acts_from_the_next_round():
    table = arizona({}, LAW, LAW | {"waits": True}).play(Ada=[6, MISS], Boone=[1, MISS])
    assert "Cole joins the fight." in table.story
    assert table.play(Ada=[6, MISS], Boone=[1, MISS], Cole=[2, MISS]).shots == [2, 2, 1]


def test_killing_the_last_fighter_of_a_side_rouses_his_friend_and_the_fight_goes_on():
    table = odd({"hp": 9}, LAW | {"str": 1}, LAW | {"waits": True}).play(Ada=[6], Cole=[2])
    assert (table["Ada"].hp, table.fight.decided) == (7, False)


def test_one_who_arrives_later_is_unseen_and_no_target_until_his_round():
    table = odd({"target": "Cole", "hp": 9}, LAW | {"hp": 9}, LAW | {"arrives": 2})
    assert table.rules.options(table.fight, table["Cole"]) == []
    assert "Cole" not in table.play(to=Audience(), Ada=[1], Boone=[1]).story
    assert table.rules.options(table.fight, table["Cole"])
    assert "Cole arrives." in table.play(to=Audience(), Ada=[1], Boone=[1], Cole=[1]).story
    assert table["Cole"].hp == 2


def test_a_fight_that_is_over_before_he_arrives_stays_over():
    played = scene("odd", {"rolls": [6]}, LAW | {"str": 1}, LAW | {"arrives": 2})
    outcome = sixgun.run(played, seed=1)
    assert (outcome.rounds, outcome.winner) == (1, "Ada")


def test_a_scene_that_is_over_before_it_begins_gets_a_warning():
    assert "over before it begins" in scene("odd", {}, {"arrives": 2}).warnings[0]


def test_one_who_stays_and_can_attack_nobody_rolls_nothing():
    table = arizona({"stays": True}, {"weapon": "rifle"}, distance=100).play(Boone=[3, MISS])
    assert table["Ada"].closed == 0


def test_one_who_stays_leaves_his_own_target_for_one_in_reach():
    table = arizona({"stays": True, "target": "Boone"}, LAW, LAW, distance=100)
    table.set("Cole", closed=50)
    assert table.rules.foreseen(table.fight, table["Ada"]).target == "Cole"


def test_with_nobody_able_to_do_anything_it_is_a_stalemate_once_all_have_arrived():
    still = {"stays": True}
    outcome = sixgun.run(scene("arizona", still, still, still | {"arrives": 3}, distance=99))
    assert (outcome.rounds, outcome.winner) == (3, None)
    assert any(line.startswith("A stalemate") for line in outcome.log)


def test_he_flees_at_a_run_with_no_weapon_and_is_said_to_have_fled():
    table = arizona({"flees_at": 4, "drawn": False}, {}).play(Ada=[6], Boone=[1])
    assert "3 | Ada | flee, run | 6 -3 run" in table.story
    assert (table["Ada"].status, table["Ada"].state, table["Ada"].held) == ("yielded", "fled", None)


def test_in_arizona_one_hurt_after_declaring_flees_only_in_the_next_round():
    table = arizona({}, {"flees_at": 3}).play(Ada=[6, 15, CHEST, 1], Boone=[1, MISS])
    assert table.play(Ada=[1], Boone=[6])["Boone"].state == "fled"


def test_a_chosen_tend_is_not_lost_when_the_last_enemy_falls_first():
    table = odd(GANG, GANG, GANG, {"str": 1}).set("Cole", status=Status.DOWN)
    assert table.play({"Boone": Choice(TEND, target="Cole")}, Ada=[6])["Cole"].tended


def test_nobody_flees_from_a_fight_that_is_won():
    table = odd(GANG, GANG, {"str": 1}).play({"Boone": Choice("flee")}, Ada=[6])
    assert table["Boone"].standing
    assert "Boone has no need to give up" in table.story


def test_tend_offers_friends_first_and_not_those_who_are_tended():
    table = odd(GANG, LAW, GANG, GANG, LAW)
    for name in ("Boone", "Cole", "Dell"):
        table.set(name, status=Status.DOWN, strength=4, tended=name == "Cole")
    (tend,) = (o for o in table.rules.options(table.fight, table["Ada"]) if o.action == TEND)
    assert tend.targets == ("Dell", "Boone")
    assert table.rules.looks(table["Cole"]) == "badly hurt, tended"


def test_the_mindless_never_check_morale_nor_yield_with_their_side():
    mindless, doomed = LAW | {"wil": 0}, LAW | {"str": 1}
    table = odd({}, doomed, mindless, house={"morale": True}).play(Ada=[6], Cole=[1])
    assert "Morale" not in table.story
    table = odd({"hp": 9}, doomed, mindless, LAW, LAW, house={"morale": True})
    table.set("Eli", status=Status.DEAD).play(Ada=[6], Cole=[1], Dell=[1, 20])
    assert table.statuses[2:4] == ["standing", "yielded"]


def test_the_default_duellists_are_the_first_two_in_sight_of_different_sides():
    table = odd(LAW, {"hidden": True}, LAW, GANG, opening="duel").play(Ada=[20], Dell=[20])
    assert table.fight.duelists == ("Ada", "Dell")


def test_the_winner_of_a_duel_between_two_of_one_side_is_named():
    duel = scene("odd", GANG | {"rolls": [20]}, GANG | {"rolls": [1, 2]}, opening="duel")
    assert "The winner: Boone." in sixgun.run(duel, seed=1).log


def test_a_condition_counts_down_at_each_rounds_end_and_the_story_says_when_it_ends():
    conditions = [{"name": "on fire", "rounds": 2}, "drunk"]
    table = odd({"conditions": conditions}, BYSTANDER, opening="standoff").play(Ada=[20])
    assert shown(table.play()["Ada"], referee=False)[0] == Condition("on fire", 1)
    assert 'Ada: "on fire" ends.' in table.play(to=Audience()).story
    assert table["Ada"].conditions == (Condition("drunk"),)


def test_a_condition_that_is_a_modifier_has_its_figures_while_it_lasts():
    table = arizona({"conditions": [{"name": "Darkness", "rounds": 1}]}, {})
    assert "-4 Darkness" in table.play(Ada=[6, MISS], Boone=[1, MISS]).story
    assert table["Ada"].modifiers == ()


def test_players_never_learn_the_name_of_a_secret_condition():
    secret = {"name": "darkness", "rounds": 1, "secret": True}
    table = arizona({"player": True, "conditions": [secret]}, {})
    assert shown(table["Ada"], referee=False) == []
    assert "darkness" not in table.rules.numbers(table["Ada"])
    assert "darkness" not in table.play(to=Audience(), Ada=[6, MISS], Boone=[1, MISS]).story


def test_between_scenes_only_conditions_without_a_count_stay():
    conditions = [{"name": "darkness", "rounds": 3}, "wanted"]
    table = arizona({"conditions": conditions, "modifiers": ["mounted"]}, {})
    ada = table.rules.holster(table["Ada"])
    assert (ada.conditions, ada.modifiers) == ((Condition("wanted"),), ())
