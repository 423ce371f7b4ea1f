"""The dice box, the referee's own line, healing, and morale for a few."""

import re

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE, NotAllowed
from tests.campaign.builders import all_seen_by, asked, fighter, lines, posse, story, type_in, who
from tests.campaign.walk import GAMES

BANDITS = ["Bandit 1", "Bandit 2", "Bandit 3"]
MANY = c.RollDice(dice="20d100")


def with_more(rules, *more):
    keys = posse(rules)
    keys["fighter"] += more
    return keys


def test_a_roll_adds_up_and_is_the_same_after_an_undo(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.RollDice(dice="2d6+1", label="reaction"))
    total, _, _, _, *faces = map(int, re.findall(r"\d+", told := lines(desk, THE_TABLE)[-1]))
    assert total == sum(faces)
    assert "reaction" in told

    def rolled():
        desk.do(MANY)
        return lines(desk)[-1]

    first = rolled()
    desk.undo()
    assert rolled() == first
    desk.undo(new_dice=True)
    assert len({first, rolled(), rolled()}) == 3


def test_secrets_change_nothing_that_players_are_sent(new_desk):
    plain, secretive = new_desk(posse("odd")), new_desk(posse("odd"))
    secretive.do(c.RollDice(dice="20d100", secret=True), c.Say(text="It is a trap.", secret=True))
    for desk in (plain, secretive):
        desk.do(MANY, c.Say(text="A dog barks."), c.Resolve())
    assert all_seen_by(secretive, THE_TABLE) == all_seen_by(plain, THE_TABLE)
    assert "It is a trap." in story(secretive)
    assert "A dog barks." in lines(plain, THE_TABLE)


def test_a_seat_rolls_only_in_the_open(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(MANY, by=desk.seat("Boone"))
    assert lines(desk, THE_TABLE)[-1].startswith("Boone")
    for command in (c.RollDice(dice="d6", secret=True), c.Say(text="I win.")):
        with pytest.raises(NotAllowed):
            desk.do(command, by=desk.seat("Boone"))


def test_dice_need_no_scene_and_move_none_of_a_rounds(new_desk):
    assert new_desk().do(MANY)
    plain, rolling = new_desk(posse("arizona")), new_desk(posse("arizona"))
    plain.do(c.Resolve(), c.EndScene())
    rolling.do(c.Resolve(pace="beat"), MANY, c.Resolve(), c.EndScene(), MANY)
    assert rolling.roster() == plain.roster()


@pytest.mark.parametrize("rules", GAMES)
def test_healing_stops_at_full_and_passes_over_the_dead(new_desk, rules):
    desk = new_desk(posse(rules))
    desk.do(c.Hurt(fighter="Ada", damage=2), c.Hurt(fighter="Boone", damage=9))
    desk.do(c.Hurt(fighter="Bandit 1", damage=99))
    assert len(desk.do(c.Heal(fighters=["Ada", "Boone", "Bandit 1"], amount=3))) == 1
    assert [who(desk, name).hp for name in ("Ada", "Boone", "Bandit 1")] == [20, 14, 0]
    desk.do(c.Heal(fighters=["Ada"], amount=3))
    assert [each.get("figure") for each in desk.view()["tale"][-3:]] == ["+2", "+3", None]
    desk.do(c.SetDice(fighters=["Boone"], real=True), c.Heal(fighters=["Boone"], amount="d6+1"))
    assert asked(desk) == [("Boone", 6, "healing")]
    type_in(desk, "4")
    assert who(desk, "Boone").hp == 19


@pytest.mark.parametrize(("rules", "row"), [("odd", "9"), ("arizona", "3 3")])
@pytest.mark.parametrize(("modifier", "status"), [(-1, "standing"), (-2, "yielded")])
def test_morale_for_a_few_is_one_roll_even_if_they_wait(new_desk, rules, row, modifier, status):
    desk = new_desk(with_more(rules, fighter("Cook", "Hands", waits=True)))
    few = ["Bandit 2", "Cook"]
    desk.do(c.SetDice(group="npcs", real=True), c.CallMorale(fighters=few, modifier=modifier))
    type_in(desk, row)
    assert [who(desk, name).status for name in few] == [status] * 2
    assert who(desk, "Bandit 1").standing
    assert not asked(desk)


@pytest.mark.parametrize("rules", GAMES)
def test_a_hidden_man_in_a_morale_check_is_not_told_of(new_desk, rules):
    plain = new_desk(posse(rules))
    haunted = new_desk(with_more(rules, fighter("Sniper", "Gang", hidden=True)))
    plain.do(c.CallMorale(fighters=BANDITS, modifier=-20))
    haunted.do(c.CallMorale(fighters=["Sniper", *BANDITS], modifier=-20))
    assert all_seen_by(haunted, THE_TABLE) == all_seen_by(plain, THE_TABLE)


@pytest.mark.parametrize("rules", GAMES)
def test_damage_to_several_reaches_nobody_who_is_not_there(new_desk, rules):
    desk = new_desk(with_more(rules, fighter("Boss", "Gang", arrives=3, hp=9)))
    desk.do(c.Choose(fighter="Bandit 3", action="flee"), c.Resolve())
    hp = {name: who(desk, name).hp for name in ("Bandit 2", "Bandit 3", "Boss")}
    assert len(desk.do(c.Hurt(fighters=list(hp), damage=2))) == 2
    assert [hp[name] - who(desk, name).hp for name in hp] == [2, 0, 0]
    with pytest.raises(SixgunError, match="yet to arrive"):
        desk.do(c.Hurt(fighters=["Boss"], damage=2))
    desk.do(c.Hurt(fighter="Boss", damage=2))
    assert who(desk, "Boss").hp == 7
