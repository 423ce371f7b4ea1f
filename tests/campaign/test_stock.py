"""Stock NPCs."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.commands import stock
from sixgun.referee.prep import views
from tests.campaign.builders import posse, who


def of_kind(desk, kind):
    return [each for each in desk.game.cast.values() if each.name.startswith(kind)]


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_each_game_comes_with_a_dozen_who_can_all_be_played(new_desk, rules):
    desk = new_desk(posse(rules))
    kinds = [each["shown"]["name"] for each in views.stock(desk)]
    assert len(kinds) == 12
    desk.do(*(c.AddStock(name=name, roll_hp=True) for name in kinds), c.Resolve())
    assert len(desk.game.cast) == 17
    assert (who(desk, "Horse").bystander, who(desk, "Horse").weapons) == (True, ())


def test_a_line_is_kept_once_and_gives_any_number_of_allies(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.KeepStock(stats="3 Miners: AC 8, HD 2+1, club. They sing at work."))
    desk.do(c.AddStock(name="miner", count=3), c.AddStock(name="Miner", count="2"))
    miners = of_kind(desk, "Miner")
    assert [each.name for each in miners] == [f"Miner {n}" for n in range(1, 6)]
    assert {(f.side, f.ac, f.hp, f.weapon.name) for f in miners} == {("Miners", 8, 8, "club")}
    assert "They sing at work" in miners[0].note


def test_dice_say_how_many_and_their_hp_and_undo_does_not_reroll(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.KeepStock(stats="Miner: HD 2+1, club"))
    command = c.AddStock(name="Miner", count="20d4", roll_hp=True, values={"hidden": True})
    notices = desk.do(command)
    first = of_kind(desk, "Miner")
    assert notices[0] == f"20d4 came up {len(first)}."
    assert {f.hp for f in first} <= set(range(3, 14))
    assert len({f.hp for f in first}) > 1
    assert all(f.hidden and f.hp == f.max_hp for f in first)
    desk.undo()
    desk.do(command)
    assert of_kind(desk, "Miner") == first
    assert desk.do(command)[1] != notices[1]


def test_her_own_deputy_takes_the_place_of_ours_until_he_is_dropped(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(
        c.KeepStock(fighters=[{"name": "Deputy", "hp": 9}], update=True), c.AddStock(name="Deputy")
    )
    desk.do(c.DropStock(name="deputy"), c.AddStock(name="Deputy"))
    assert [(f.hp, f.side) for f in of_kind(desk, "Deputy")] == [(9, "The Law"), (5, "The Law")]


def test_a_kind_that_no_longer_fits_the_house_rules_is_still_listed(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetHouse(house={"stances": {"prone": {"speed": -2}}}))
    desk.do(c.KeepStock(fighters=[{"name": "Scout", "stance": "prone"}]), c.SetHouse(house={}))
    assert 'unknown value "prone"' in views.stock(desk)[0]["shown"]["note"]


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (c.AddStock(name="Deputy", count=0), "from 1 to 200"),
        (c.AddStock(name="Deputy", count="a few"), "from 1 to 200"),
        (c.AddStock(name="Deputy", count="3d100"), "could be too many"),
        (c.AddStock(name="Deputee"), 'Did you mean "Deputy"'),
        (c.DropStock(name="Horse"), "comes with Sixgun"),
        (c.KeepStock(fighters=[{"name": "A", "hit_dice": "two"}]), "is not dice"),
        (c.KeepStock(fighters=[{"name": "A"}, {"name": "B"}]), "the most is 1 "),
    ],
)
def test_refusals(new_desk, monkeypatch, command, refusal):
    monkeypatch.setattr(stock, "MOST_STOCK", 1)
    with pytest.raises(SixgunError, match=refusal):
        new_desk(posse("arizona")).do(command)


def test_a_kind_that_is_kept_again_is_unhurt_and_does_not_lose_the_earlier_one(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.KeepStock(stats="Miner: hp 9, club"))
    assert len(desk.do(c.KeepStock(stats="Miner: hp 9, club"))) == 1
    assert "Miner (earlier)" in desk.do(c.KeepStock(stats="Miner: hp 2/5"))[1]
    own = {each["sheet"]["name"]: each["sheet"]["hp"] for each in views.stock(desk) if each["own"]}
    assert own == {"Miner": 5, "Miner (earlier)": 9}
    assert "Miner (earlier 2)" in desk.do(c.KeepStock(stats="Miner: hp 7"))[1]
    own = {each["sheet"]["name"]: each["sheet"]["hp"] for each in views.stock(desk) if each["own"]}
    assert own == {"Miner": 7, "Miner (earlier)": 9, "Miner (earlier 2)": 5}
