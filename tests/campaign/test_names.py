"""A name gives nobody away, and hides nothing."""

import random

import pytest

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, fighter, lines, scene, who
from tests.campaign.walk import GAMES

ADA = fighter("Ada", "Law", player=True, hp=60)


def gang(*parts, rules="arizona"):
    bandits = (
        fighter(f"Bandit {n}", "Gang", **{"hp": n} | part) for n, part in enumerate(parts, 1)
    )
    return scene(rules, ADA, *bandits)


def in_sight(desk):
    return [card["name"] for card in desk.view(THE_TABLE)["fighters"]][1:]


def reveal(name):
    return c.SetValues(fighter=name, values={"hidden": False})


@pytest.mark.parametrize("seed", range(8))
def test_a_group_with_hidden_men_in_it_is_the_twin_of_one_without(seed, new_desk):
    """Whoever is revealed in one game walks in, in the other."""
    dice, rules = random.Random(seed), GAMES[seed % 2]
    parts = [{"hp": 30, "hidden": n > 1} for n in range(5)]
    dice.shuffle(parts)
    plain, haunted = new_desk(), new_desk()
    for desk, men in ((plain, [{"hp": 30}] * 2), (haunted, parts)):
        desk.do(c.ShelveScene(name="Pass", scene=gang(*men, rules=rules)))
        desk.do(c.OpenShelved(name="Pass", seed=seed))
    hidden = [each.name for each in haunted.game.cast.values() if each.hidden]
    haunted.do(*(c.Choose(fighter=name, action="pass") for name in hidden), c.Resolve())
    plain.do(c.Resolve())
    assert all_seen_by(haunted, THE_TABLE) == all_seen_by(plain, THE_TABLE)
    while hidden := [each.name for each in haunted.game.cast.values() if each.hidden]:
        haunted.do(reveal(dice.choice(hidden)))
        plain.do(c.AddFighters(fighters=[fighter("Bandit", "Gang")]))
        assert sorted(in_sight(haunted)) == in_sight(plain)
        assert f"Bandit {len(in_sight(plain)) + 1}" not in str(lines(haunted, THE_TABLE))


def test_names_hold_for_a_whole_step_so_that_several_are_revealed_at_once(new_desk):
    desk = new_desk(gang(*[{"hidden": True}] * 4))
    desk.do(c.Resolve(pace="beat"))
    desk.do(reveal("Bandit 4"), reveal("Bandit 1"))
    assert {name: who(desk, name).max_hp for name in in_sight(desk)} == {
        "Bandit 1": 4,
        "Bandit 2": 1,
    }
    desk.undo()
    assert who(desk, "Bandit 4").max_hp == 4


def test_latecomers_are_numbered_as_they_arrive(new_desk):
    desk = new_desk(gang({"arrives": 3}, {"arrives": 2}, {}))
    assert [who(desk, f"Bandit {n}").arrives for n in (1, 2, 3)] == [None, 2, 3]


def test_one_whom_players_have_met_keeps_his_number_when_he_hides(new_desk):
    desk = new_desk(gang(*[{"hp": 50}] * 3))
    desk.do(c.Resolve(), c.SetValues(fighter="Bandit 1", values={"hidden": True}))
    assert in_sight(desk) == ["Bandit 2", "Bandit 3"]


def test_a_scene_that_is_played_as_written_keeps_its_numbers(new_desk):
    desk = new_desk()
    desk.do(c.OpenScene(scene=gang({"hidden": True}, {}), same_players=False))
    assert in_sight(desk) == ["Bandit 2"]


@pytest.mark.parametrize("name", ["\u200b", "\u3164\u2800", "\x1b", "Ada\u200b", "A\u200dda\u202e"])
def test_a_name_that_looks_like_nothing_or_like_anothers_is_refused(name, new_desk):
    with pytest.raises(SixgunError):
        sixgun.load_scene(scene("odd", ADA, fighter(name, "Gang")))
    with pytest.raises(SixgunError):
        new_desk(gang({})).do(c.Rename(fighter="Bandit 1", to=name))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u202eKid\x1b\n Joe\ufeff", "Kid Joe"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("Doc 👩\u200d⚕\ufe0f", "Doc 👩\u200d⚕\ufe0f"),
    ],
)
def test_a_phones_name_loses_only_what_cannot_be_shown(typed, kept, new_desk):
    desk = new_desk(gang({}))
    desk.do(c.OfferCharacter(ticket="a ticket of hers", sheet={"name": typed}))
    assert desk.view()["referee"]["offers"] == [kept]


def test_hidden_reinforcements_leave_no_gap_in_the_numbers(new_desk):
    def seen(*riders):
        desk = new_desk(gang({"hp": 50}))
        desk.do(c.ShelveScene(name="Riders", scene=gang(*riders)), c.Resolve())
        desk.do(c.AddShelved(name="Riders"))
        return all_seen_by(desk, THE_TABLE)

    assert seen({"hidden": True}, {"hp": 5}) == seen({"hp": 5})
