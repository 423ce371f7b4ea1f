"""The referee's last word, where it meets places, sides, openings and trick shots."""

from dataclasses import replace

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from tests.campaign.builders import asked, bank_job, fighter, posse, scene, story, type_in, who
from tests.campaign.walk import GAMES, PLACES

BEAT = c.Resolve(pace="beat")


def plan(desk, name):
    return desk.view()["referee"]["plans"][name]["brief"]


@pytest.mark.parametrize("rules", GAMES)
def test_a_shot_goes_only_to_someone_who_was_there_and_in_sight(rules, new_desk):
    keys = posse(rules, place=[*PLACES, {"name": "Vault", "at": [0, 20], "sees": []}])
    keys["fighter"] += [
        fighter("Marshal", "Gang", arrives=4),
        fighter("Cashier", "Town", place="Vault", bystander=True),
        fighter("Corpse", "Town"),
        fighter("Coward", "Town"),
    ]
    desk = new_desk(keys)
    desk.do(c.Hurt(fighter="Corpse", damage=99), c.Choose(fighter="Coward", action="flee"))
    desk.do(c.Resolve(), c.Choose(fighter="Ada", target="Bandit 3"), c.Resolve())
    assert desk.shot("Ada")["others"] == ["Boone", "Bandit 1", "Bandit 2"]
    for name in ("Marshal", "Cashier"):
        with pytest.raises(SixgunError, match="out of sight or reach"):
            desk.do(c.MoveShot(shooter="Ada", target=name))


def test_moved_dynamite_still_catches_the_others_who_were_named(new_desk):
    keys = posse("arizona", distance=8)
    keys["fighter"][0] |= {"weapon": "dynamite", "rolls": [6, 20, 2, 3]}
    desk = new_desk(keys)
    desk.do(c.NameTargets(fighter="Ada", targets=["Bandit 2", "Bandit 3"]))
    assert plan(desk, "Ada") == "attack Bandit 2"
    desk.do(
        *(c.Choose(fighter=n, action="pass") for n in desk.game.cast if n != "Ada"), c.Resolve()
    )
    desk.do(c.MoveShot(shooter="Ada", target="Bandit 1"))
    assert [who(desk, f"Bandit {n}").hp for n in (1, 2, 3)] == [9, 14, 9]


@pytest.mark.parametrize("rules", GAMES)
def test_a_stray_bullet_in_a_friend_is_not_repeated(rules, new_desk):
    desk = new_desk(posse(rules))
    desk.do(c.Choose(fighter="Ada", target="Bandit 2"), c.Resolve())
    desk.do(c.MoveShot(shooter="Ada", target="Boone"))
    assert plan(desk, "Ada") == "attack Bandit 2"


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("values", [{"side": "Law"}, {"bystander": True}])
def test_nobody_goes_on_attacking_one_who_is_no_longer_his_enemy(rules, values, new_desk):
    desk = new_desk(posse(rules))
    desk.do(c.Choose(fighter="Ada", target="Bandit 2"), c.Choose(fighter="Bandit 2", target="Ada"))
    desk.do(c.Resolve(), c.SetValues(fighter="Bandit 2", values=values))
    assert plan(desk, "Ada") == "attack Bandit 1"
    if "side" in values:
        assert plan(desk, "Bandit 2") == "attack Bandit 1"


@pytest.mark.parametrize("action", ["flee", "surrender"])
def test_one_who_is_ruled_back_into_the_fight_does_not_give_up_again(action, new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Choose(fighter="Bandit 3", action=action), c.Resolve())
    desk.do(c.SetValues(fighter="Bandit 3", values={"status": "standing"}))
    assert plan(desk, "Bandit 3") == "attack Ada"


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("pace", ["beat", "all"])
def test_an_unmasked_man_keeps_his_men_and_what_his_draw_won(rules, pace, new_desk):
    cast = (
        fighter("Ada", hp=30, rolls=[20]),
        fighter("Mask", hp=30, dex=18, rolls=[2]),
        fighter("Hand", "Mask", hp=30, rolls=[20]),
    )
    desk = new_desk(scene(rules, *cast, opening="standoff", fight_on=True))
    desk.do(c.Resolve(pace=pace), c.Rename(fighter="Mask", to="Jesse"))
    if pace == "beat":
        desk.do(c.Resolve())
    fight = desk.game.scene.fight
    assert [each.side for each in fight.fighters.values()] == ["Ada", "Jesse", "Jesse"]
    assert (fight.favoured if rules == "odd" else fight.edge) == ("Jesse",)


def test_a_side_can_be_renamed_while_its_morale_dice_are_wanted(new_desk):
    desk = new_desk(scene("odd", fighter("Ada"), fighter("Mask")))
    desk.do(c.SetDice(fighters=["Mask"], real=True), c.CallMorale(side="Mask"))
    desk.do(c.Rename(fighter="Mask", to="Jesse"))
    type_in(desk, "20")
    assert who(desk, "Jesse").state == "surrendered"


def test_a_latecomer_is_not_left_at_a_place_that_was_taken_back(new_desk):
    desk = new_desk(posse("odd", place=PLACES))
    desk.do(c.Choose(fighter="Ada", target="Bandit 1"), c.Resolve())
    desk.do(c.SetPlace(name="Loft", at=[5, 5]))
    desk.do(c.AddFighters(fighters=[fighter("Kid", "Gang", place="Loft")]))
    desk.do(c.MoveShot(shooter="Ada", target="Bandit 2", take_back=True))
    assert who(desk, "Kid").place == "Street"


def test_a_note_on_a_place_stays_and_brings_back_no_map_change_that_was_taken_back(new_desk):
    desk = new_desk(posse("odd", place=PLACES))
    desk.do(c.Choose(fighter="Ada", target="Bandit 1"), c.Resolve())
    before = desk.game.scene.fight.places
    desk.do(c.SetPlace(name="Loft", at=[5, 5]), c.SetPlace(name="Street", cover=4))
    desk.do(c.SetPlace(name="Roof", note="Loose tiles"))
    desk.do(c.MoveShot(shooter="Ada", target="Bandit 2", take_back=True))
    noted = replace(before["Roof"], note="Loose tiles")
    assert desk.game.scene.fight.places == before | {"Roof": noted}


@pytest.mark.parametrize(("name", "side"), [("Hand", "Ada"), ("Drifter", "Mask")])
def test_a_leaders_new_name_brings_back_no_change_of_side_that_was_taken_back(name, side, new_desk):
    sides = {"Ada": "Ada", "Mask": "Mask", "Hand": "Mask", "Drifter": "Drifter"}
    desk = new_desk(scene("odd", *(fighter(*each, hp=30) for each in sides.items())))
    desk.do(c.Choose(fighter="Ada", target="Mask"), c.Resolve())
    desk.do(c.SetValues(fighter=name, values={"side": side}), c.Rename(fighter="Mask", to="Jesse"))
    (notice,) = desk.do(c.MoveShot(shooter="Ada", target="Hand", take_back=True))
    assert "renaming Mask" in notice
    assert {each.name: each.side for each in desk.game.cast.values()} == sides


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("opening", ["fight", "standoff"])
@pytest.mark.parametrize("values", [{"bystander": True}, {"arrives": 5}])
def test_one_who_is_taken_out_of_the_fight_before_his_turn_does_not_fire(
    rules, opening, values, new_desk
):
    keys = posse(rules, opening=opening)
    keys["fighter"][3] |= {"rolls": [1]}
    desk = new_desk(keys)
    desk.do(BEAT, c.SetValues(fighter="Bandit 2", values=values), c.Resolve())
    assert who(desk, "Bandit 2").shots == 0


def test_a_latecomer_who_is_due_later_is_said_to_arrive_only_when_he_does(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Resolve(), c.AddFighters(fighters=[fighter("Kid", "Gang", arrives=3)]), c.Resolve())
    assert "Kid is due in round 3." in story(desk)
    desk.do(c.Resolve())
    assert story(desk).count("Kid arrives") == 1


def test_a_form_that_leaves_a_places_name_as_it_is_works_in_mid_round(new_desk):
    desk = new_desk(posse("arizona", place=PLACES))
    desk.do(BEAT, c.SetPlace(name="Roof", to="Roof", cover=1))
    assert desk.game.scene.fight.places["Roof"].cover == 1


def test_a_ruling_in_mid_standoff_is_in_time_for_round_1(new_desk):
    cast = fighter("Ada", hp=30, dex=18, rolls=[2]), fighter("Cole", hp=30, rolls=[9])
    desk = new_desk(scene("arizona", *cast, opening="standoff"))
    desk.do(BEAT, BEAT)
    assert desk.game.scene.has_fired("Ada")
    assert not desk.do(c.Modify(fighter="Ada", name="dust", speed=-2, to_hit=-1))
    desk.do(c.SetValues(fighter="Ada", values={"surprised": True}), c.Resolve(), c.Resolve())
    assert "2 dust" in story(desk)


@pytest.mark.parametrize(
    "late",
    [
        c.Modify(fighter="Ada", name="called shot"),
        c.Modify(fighter="Ada", name="two guns"),
        c.SetValues(fighter="Ada", values={"surprised": True}),
        c.SetValues(fighter="Ada", values={"acts": True}),
    ],
)
def test_what_counts_only_as_a_round_begins_is_refused_after_first_shot(late, new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(BEAT)
    with pytest.raises(SixgunError, match="Too late for this round"):
        desk.do(late)


def test_what_is_left_of_a_missed_shots_row_is_not_the_second_guns_attack(new_desk):
    keys = posse("arizona")
    keys["fighter"][0] |= {"backup": ["revolver"], "rolls": [6]}
    desk = new_desk(keys)
    desk.do(c.Choose(fighter="Ada", target="Bandit 1", modifiers=["two guns"]))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve())
    assert "Not used" in type_in(desk, "2 19 4")[0]
    assert asked(desk) == [("Ada", 20, "attack, second gun")]


def test_a_bystander_who_is_sent_somewhere_keeps_going_and_then_stops(new_desk):
    desk = new_desk(bank_job())
    desk.do(c.Order(fighters=["Teller"], place="Jail"), c.Resolve())
    assert plan(desk, "Teller") == "go to Jail"
    desk.do(c.Resolve(), c.Resolve(), c.Resolve())
    assert who(desk, "Teller").place == "Jail"
    assert "Teller" not in desk.view()["referee"]["plans"]


def test_rulings_keep_their_order_around_one_who_comes_before_the_first_dice_are_in(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetDice(fighters=["Ada"], real=True), BEAT)
    desk.do(c.AddFighters(fighters=[fighter("Kid", "Law", hp=9)]))
    desk.do(c.Hurt(fighters=["Kid", "Ada"], damage=2), c.Hurt(fighter="Ada", damage=5))
    type_in(desk, "3")
    assert (who(desk, "Ada").hp, who(desk, "Kid").hp) == (13, 7)


def test_one_who_is_mounted_in_mid_round_has_the_move_though_not_the_speed(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(BEAT)
    (notice,) = desk.do(c.Modify(fighter="Ada", name="mounted"))
    assert "The rest of the modifier counts" in notice
    assert who(desk, "Ada").move_now == 24
