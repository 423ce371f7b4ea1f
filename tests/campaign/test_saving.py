"""What is saved follows from what is played, and a fighter keeps his id."""

from dataclasses import dataclass

import pytest

from sixgun.core.fields import Field, Number
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.rules import RULE_SETS
from sixgun.rules.arizona.fight import ArizonaFight
from tests.campaign.builders import all_seen_by, fighter, lines, posse, scene, who


@dataclass
class WindyFight(ArizonaFight):
    wind: int = 0


def test_a_new_field_on_a_games_setting_is_saved_and_comes_back(new_desk, monkeypatch):
    rules = RULE_SETS["arizona"]
    wind = Field("wind", Number(0, 12), "Wind")
    monkeypatch.setattr(rules, "fight_type", WindyFight)
    monkeypatch.setattr(rules, "scene_fields", (*rules.scene_fields, wind))
    with new_desk(posse("arizona", wind=3)) as desk:
        desk.do(c.Resolve())
        desk.do(c.SetScene(values={"wind": 9}))
    with Desk(desk.path) as reopened:
        assert reopened.game.scene.fight.wind == 9
        assert reopened.game.scene.resolution.start.wind == 3
        reopened.undo()
        assert reopened.view()["referee"]["settings"]["wind"] == 3


def test_a_seat_follows_its_fighter_through_a_new_name_and_never_learns_the_old_one(new_desk):
    desk = new_desk(posse("odd"))
    seat = desk.seat("Ada")
    desk.do(
        c.Rename(fighter="Ada", to="Ann"),
        c.SetValues(fighter="Ann", values={"dex": 3, "target": "Bandit 2"}),
        c.Rename(fighter="Bandit 2", to="A Stranger"),
        c.Resolve(),
    )
    assert [each["name"] for each in desk.view(seat)["seat"]] == ["Ann"]
    assert desk.fighter("Ann")["values"]["target"] == "A Stranger"
    assert b"Ann attacks A Stranger" in all_seen_by(desk, seat)
    assert b"Bandit 2" not in all_seen_by(desk, seat)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_name_that_another_once_had_rolls_the_dice_of_that_name(rules, new_desk):
    keys = scene(rules, fighter("Ada", hp=2, target="Cole"), fighter("Cole", hp=2, target="Ada"))
    fresh, old = new_desk(keys, 5), new_desk(posse(rules))
    old.do(c.Rename(fighter="Ada", to="Ann"), c.OpenScene(scene=keys, seed=5))
    for desk in (fresh, old):
        desk.do(c.PlayOut())
    assert lines(old) == lines(fresh)
    assert who(old, "Ada").id != who(old, "Ann").id
