"""Dice that people roll, and the program's own dice under undo."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.reading.scenes import scene_keys
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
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


@pytest.fixture
def a_tie(new_desk):
    """Ada and Ed have tied for First Shot, and both their attack dice are wanted."""
    keys = scene("arizona", fighter("Ada", hp=20, rolls=[4]), fighter("Ed", hp=20, rolls=[4]))
    desk = new_desk(keys)
    desk.do(c.SetDice(fighters=["Ada", "Ed"], real=True), c.Resolve())
    return desk


@pytest.mark.parametrize("together", [True, False])
def test_a_row_serves_its_own_fighter_only(together, a_tie):
    rows = dict(zip((ask["id"] for ask in a_tie.view()["asks"]), ("15 7 3", "18 1 4"), strict=True))
    for answers in [rows] if together else ({ask: row} for ask, row in rows.items()):
        with Desk(a_tie.path) as reopened:
            assert reopened.do(c.EnterDice(answers=answers)) == []
    assert "Right arm (7*), 3 damage" in story(a_tie)
    assert "Left leg (1*), 4 damage" in story(a_tie)
    assert (who(a_tie, "Ada").hp, who(a_tie, "Ed").hp) == (16, 17)


def test_the_rest_of_a_row_that_missed_goes_to_no_later_roll(a_tie):
    type_in(a_tie, "2 7 3")
    assert type_in(a_tie, "1") == ["Not used, since no more dice were wanted then: 7, 3."]
    a_tie.do(c.Resolve())
    assert asked(a_tie) == [("Ada", 6, "First Shot"), ("Ed", 6, "First Shot")]


def test_a_spare_face_does_not_become_a_save_that_nobody_foresaw(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", hp=1), fighter("Cole", hp=9, rolls=[4])))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve())
    assert "Not used" in type_in(desk, "5 2")[0]
    assert asked(desk) == [("Ada", 20, "STR save")]


@pytest.mark.parametrize("row", ["2d6", "1d20+2", "2d20", "d6: 4", "d12"])
def test_other_dice_than_the_one_wanted_are_refused(row, a_tie):
    with pytest.raises(SixgunError, match=r"one d20, for attack|only what the die shows"):
        type_in(a_tie, row)
    assert len(asked(a_tie)) == 2


@pytest.mark.parametrize("row", ["d6 + 1", "1D6", "d6: 4"])
def test_the_weapons_own_dice_are_taken(row, new_desk):
    ada = fighter("Ada", weapon={"name": "hogleg", "damage": "d6+1"})
    desk = new_desk(scene("odd", ada, fighter("Cole", hp=9)))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve())
    assert type_in(desk, row) == []
    assert who(desk, "Cole").hp < 9


def test_a_prompt_names_the_target_to_whoever_rolls(a_tie):
    a_tie.do(c.SetSecrecy(npc_numbers=True))
    assert [ask["label"] for ask in a_tie.view(a_tie.seat("Ada"))["asks"]] == [
        "d20 for attack on Ed",
        "d20 for attack",
    ]


def test_real_dice_for_the_npcs_is_a_standing_setting(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetDice(group="npcs", real=True), c.AddFighters(fighters=[fighter("Deputy")]))
    assert desk.fighter("Deputy")["real_dice"]
    desk.do(c.EndScene(), c.OpenScene(scene=posse("odd")))
    assert [each["real_dice"] for each in desk.view()["fighters"]] == [False] * 2 + [True] * 3
    assert desk.view()["referee"]["real_dice"] == {"players": False, "npcs": True}


def test_a_player_may_roll_her_own_dice_in_place_of_those_written(new_desk):
    desk = new_desk(dict(scene_keys("duel")))
    name = desk.view()["fighters"][0]["name"]
    desk.do(c.SetDice(fighters=[name], real=True, written_dice=False), c.Resolve())
    assert asked(desk) == [(name, 20, "DEX save")]


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_saves_typed_ahead_do_not_become_the_pool_when_a_duel_ends_early(rules, new_desk):
    cast = fighter("Ada", dex=15), fighter("Cole", hp=30, rolls=[2, 20])
    desk = new_desk(scene(rules, *cast, opening="duel"))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve())
    assert type_in(desk, "5 7 3 4") == ["Not used, since no more dice were wanted then: 3, 4."]
    assert asked(desk) == [("Ada", 10, "duel pool"), ("Ada", 8, "duel pool")]
