"""Dice that people roll, and the program's own dice under undo."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import Stale
from sixgun.referee.typed_dice import read_row
from tests.campaign.builders import asked, fighter, lines, posse, scene, story, type_in, who


@pytest.fixture
def first_shot(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetDice(fighters=["Ada", "Boone", "Bandit 1"], real=True), c.Resolve())
    return desk


@pytest.mark.parametrize(
    ("row", "faces"),
    [
        ("14", [14]),
        ("", [None]),
        ("1D20", [None]),
        ("2d4", [None, None]),
        ("d6 + 1", [None]),
        ("d6 + d8", [None, None]),
        ("d20: 14", [14]),
        ("1D20 14", [14]),
        ("d20=14, d6=2", [14, 2]),
        ("6 19, 7; 5", [6, 19, 7, 5]),
        ("14 nice shot, and 2 to go", [14]),
        ("14 (the 2nd try)", [14]),
        ("14!", [14]),
    ],
)
def test_a_roll_is_read_as_people_type_it(row, faces):
    assert [die.face for die in read_row(row)] == faces


@pytest.mark.parametrize("row", ["four", "3.5", "4x", "d6 + 1 = 5"])
def test_what_is_no_face_is_refused(row):
    with pytest.raises(SixgunError, match=r"not a roll|only what the die shows"):
        read_row(row)


def test_a_prompt_says_whose_die_which_and_what_for(first_shot):
    assert asked(first_shot) == [(name, 6, "First Shot") for name in ("Ada", "Boone", "Bandit 1")]


def test_a_7_on_a_d6_is_refused_and_the_other_entries_are_kept(first_shot):
    ids = [ask["id"] for ask in first_shot.view()["asks"]]
    notices = first_shot.do(c.EnterDice(answers=dict(zip(ids, "472", strict=True))))
    assert notices == ["Boone: a d6 has no 7 (First Shot). It shows 1 to 6."]
    assert asked(first_shot) == [("Boone", 6, "First Shot")]
    with pytest.raises(SixgunError, match="a d6 has no 0"):
        type_in(first_shot, "0")
    type_in(first_shot, "5")
    sums = {
        line.split(" | ")[1]: line.split(" | ")[-1] for line in lines(first_shot) if "|" in line
    }
    assert [sums[name][:2] for name in ("Ada", "Boone", "Bandit 1")] == ["4*", "5*", "2*"]
    assert "*" not in sums["Bandit 2"]


def test_a_row_runs_on_into_the_same_fighters_location_and_damage(new_desk):
    desk = new_desk(scene("arizona", fighter("Ada"), fighter("Cole", hp=9, rolls=[1])))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve())
    assert type_in(desk, "6 19 15 4 2") == ["Not used, since no more dice were wanted then: 2."]
    assert "Chest (15*), 4 damage (d6: 4*)" in story(desk)


def test_a_bonus_typed_after_a_roll_does_not_become_the_next_die(first_shot):
    assert "Not used" in type_in(first_shot, "4 + 1")[0]
    assert [name for name, *_ in asked(first_shot)] == ["Boone", "Bandit 1"]


def test_dice_can_be_answered_in_any_order(new_desk):
    stories = set()
    for order in (list, reversed):
        desk = new_desk(posse("odd", opening="standoff"))
        desk.do(c.SetDice(fighters=["Ada", "Boone"], real=True), c.Resolve())
        for ask, face in order(list(zip(desk.view()["asks"], ("3", "9"), strict=True))):
            desk.do(c.EnterDice(answers={ask["id"]: face}))
        stories.add(story(desk))
    assert len(stories) == 1
    assert "DEX 14 - 3*" in stories.pop()


def test_a_fighter_can_go_back_to_automatic_dice_at_a_prompt(first_shot, new_desk):
    first_shot.do(c.SetDice(fighters=["Ada", "Boone"], real=False))
    type_in(first_shot, "")
    first_shot.do(c.SetDice(fighters=["Bandit 1"], real=False))
    automatic = new_desk(posse("arizona"))
    automatic.do(c.Resolve())
    assert story(first_shot) == story(automatic)


def test_the_referees_calls_take_real_dice_too(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetDice(fighters=["Bandit 1"], real=True), c.CallMorale(side="gang"))
    assert [sides for _, sides, _ in asked(desk)] == [6, 6]
    type_in(desk, "6+5")
    assert "6* + 5* = 11 against 7" in story(desk)
    assert who(desk, "Bandit 3").status == "yielded"


def test_a_double_tap_counts_once(new_desk):
    desk = new_desk(posse("odd"))
    for _ in range(2):
        desk.do(c.Resolve(), tap="first")
    desk.do(c.Resolve(), tap="second")
    for _ in range(2):
        desk.undo(tap="third")
    assert desk.game.scene.fight.round == 1


def test_an_answer_to_a_prompt_that_has_gone_is_refused_kindly(first_shot):
    answer = c.EnterDice(answers={first_shot.view()["asks"][0]["id"]: "4"})
    first_shot.do(answer)
    with pytest.raises(Stale, match="no longer wanted"):
        first_shot.do(answer)
    first_shot.undo(2)
    with pytest.raises(Stale, match="taken back"):
        first_shot.do(answer)


def test_a_choice_for_a_round_that_was_undone_is_refused_kindly(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Resolve())
    view = desk.view()
    desk.undo(at=view["referee"]["step"])
    with pytest.raises(Stale, match="choose again"):
        desk.do(c.Choose(fighter="Ada", action="flee", at=view["scene"]["at"]))
    with pytest.raises(Stale):
        desk.undo(at=view["referee"]["step"])


def rounds(desk, count):
    told = []
    for _ in range(count):
        before = len(lines(desk))
        desk.do(c.Resolve())
        told.append(lines(desk)[before:])
    return told


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_undo_and_forward_again_gives_the_same_dice_even_from_an_empty_campaign(rules, new_desk):
    desk = new_desk(posse(rules, tactics="random"), seed=None)
    first = rounds(desk, 2)
    desk.undo(3)
    assert desk.view()["scene"] is None
    desk.do(c.OpenScene(scene=posse(rules, tactics="random")))
    assert rounds(desk, 2) == first
    assert rounds(new_desk(posse(rules, tactics="random"), seed=None), 2) != first


def test_new_dice_begin_where_they_were_asked_for(new_desk):
    desk = new_desk(posse("arizona"))
    first = rounds(desk, 2)
    desk.undo(new_dice=True)
    (second,) = rounds(desk, 1)
    assert second != first[1]
    desk.undo(2)
    assert rounds(desk, 2) == [first[0], second]


def test_new_dice_in_mid_round_leave_the_earlier_beats_alone(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Resolve(pace="beat"))
    order = lines(desk)
    (old,) = rounds(desk, 1)
    desk.undo(new_dice=True)
    (new,) = rounds(desk, 1)
    desk.undo(2)
    assert new != old
    assert rounds(desk, 1) == [order + new]


def test_a_whole_scene_can_be_rolled_anew_but_a_seed_always_gives_its_own_fight(new_desk):
    desk, told = new_desk(), []
    for seed in (7, None, None, 7):
        desk.do(c.OpenScene(scene=posse("arizona"), seed=seed), c.PlayOut(rounds=2))
        told.append(story(desk))
        desk.undo(new_dice=True)
    assert told[0] == told[3]
    assert told[1] != told[2]


@pytest.mark.parametrize(("steps", "message"), [(2, "only 1 step"), (0, "one step or more")])
def test_undo_goes_no_further_than_there_are_steps(steps, message, new_desk):
    with pytest.raises(SixgunError, match=message):
        new_desk(posse("odd")).undo(steps)
