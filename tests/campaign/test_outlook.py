"""The odds of an open scene are those of what has been chosen."""

import pytest

import sixgun
from sixgun.referee.commands import Choose, EditShelved, Resolve, SetScene, ShelveScene
from tests.campaign.builders import fighter, posse, scene

GAMES = ["odd", "arizona"]


def odds(desk, rounds=None, trials=300):
    return sixgun.chances(desk.present_scene(), rounds, trials, seed=1)


@pytest.mark.parametrize("opening", ["fight", "standoff"])
@pytest.mark.parametrize("rules", GAMES)
def test_she_keeps_to_the_weapon_that_she_chose(new_desk, rules, opening):
    small, large = {"name": "pop gun", "damage": "d4"}, {"name": "cannon", "damage": "d12"}

    def armed(first, second):
        ada = fighter("Ada", player=True, weapon=first, backup=[second])
        return new_desk(scene(rules, ada, fighter("Cole", hp=12), opening=opening))

    desk = armed(small, large)
    before = odds(desk)
    desk.do(Choose(fighter="Ada", action="attack", weapon=1, target="Cole"))
    assert odds(desk) == odds(armed(large, small))
    assert odds(desk).sides["Ada"].p > before.sides["Ada"].p


@pytest.mark.parametrize("action", ["surrender", "flee"])
@pytest.mark.parametrize("rules", GAMES)
def test_one_who_gives_up_is_out(new_desk, rules, action):
    desk = new_desk(posse(rules))
    desk.do(Choose(fighter="Ada", action=action))
    chances = odds(desk, rounds=1)
    assert chances.fighters["Ada"]["out"].p == 1
    assert "fell back" not in chances.method


def test_a_plan_that_the_fast_odds_do_not_know_is_played(new_desk):
    knives = (fighter(name, weapon="knife", move=move) for name, move in (("Ada", 12), ("Cole", 0)))
    desk = new_desk(scene("arizona", *knives, distance=2, house={"first_shot_die": 1}))
    desk.do(Choose(fighter="Ada", action="back away"))
    chances = odds(desk, rounds=1, trials=40)
    assert "fell back" in chances.method
    assert chances.fighters["Cole"]["out"].p == 0


@pytest.mark.parametrize("rules", GAMES)
def test_a_side_that_all_waits_has_odds(new_desk, rules):
    desk = new_desk(scene(rules, fighter("Ada", player=True), fighter("Cole", waits=True)))
    assert 0 < odds(desk).sides["Cole"].p < 1


@pytest.mark.parametrize("rules", GAMES)
def test_morale_is_switched_for_one_scene_open_or_prepared(new_desk, rules):
    desk, on = new_desk(posse(rules)), SetScene(values={"morale": True})
    desk.do(ShelveScene(name="Creek", scene=posse(rules)), on)
    assert desk.present_scene().start.house.morale
    assert desk.view()["referee"]["settings"]["morale"]
    assert not desk.rehearsal("Creek").scene().start.house.morale
    for wanted in (True, False):
        desk.do(EditShelved(name="Creek", commands=[SetScene(values={"morale": wanted})]))
        assert desk.rehearsal("Creek").scene().start.house.morale == wanted


@pytest.mark.parametrize("rules", GAMES)
def test_a_sensible_man_s_row_says_what_he_will_do(new_desk, rules):
    places = [{"name": "Street"}, {"name": "Wall", "at": [5, 0], "cover": 4}]
    places.append({"name": "Yard", "at": [0, 30]})
    cast = fighter("Cole", weapon="rifle"), fighter("Ada", player=True, place="Yard")
    desk = new_desk(scene(rules, *cast, place=places, tactics="sensible"))
    assert "Wall" in desk.view()["referee"]["plans"]["Cole"]["brief"]
    desk.do(Choose(fighter="Ada", action="pass"), Resolve())
    assert desk.game.everyone()["Cole"].place == "Wall"
