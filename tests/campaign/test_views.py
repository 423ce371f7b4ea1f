"""A view has the shape that OpenAPI is made from, and says what comes next."""

import random

import pytest
from pydantic import TypeAdapter

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import THE_REFEREE, THE_REFEREE_IN_PUBLIC, THE_TABLE
from sixgun.referee.views.fighter_shapes import FighterInFull
from sixgun.referee.views.shapes import GameView
from tests.campaign.builders import bank_job, fighter, posse, type_in
from tests.campaign.walk import GAMES, stumble


@pytest.mark.parametrize("rules", GAMES)
def test_every_key_of_every_view_is_described(rules, new_desk, seeded_secret):
    desk, dice = new_desk(), random.Random(2)
    views, sheets = TypeAdapter(GameView), TypeAdapter(FighterInFull)
    for _ in range(80):
        stumble(dice, desk, rules)
        for viewer in (THE_REFEREE, THE_TABLE, desk.seat("Ada")):
            view = desk.view(viewer)
            assert views.validate_python(view, strict=True) == view
        for name in list(desk.game.everyone())[:1]:
            assert sheets.validate_python(desk.fighter(name), strict=True) == desk.fighter(name)


def test_a_two_gun_mans_card_counts_the_cartridges_of_both(new_desk):
    keys = posse("arizona")
    keys["fighter"][0]["backup"] = ["derringer"]
    desk = new_desk(keys)
    assert "second" not in desk.fighter("Ada")["gun"]
    desk.do(c.Choose(fighter="Ada", target="Bandit 1", modifiers=["two guns"]), c.Resolve())
    gun = desk.fighter("Ada")["gun"]
    assert (gun["loaded"], gun["second"]) == (5, (1, 2))


def test_the_view_says_who_is_awaited_and_what_comes_next(new_desk):
    def progress():
        scene = desk.view(THE_TABLE)["scene"]
        return scene["next"], scene["awaited"]

    desk = new_desk()
    desk.do(c.OpenStreet(rules="odd"))
    assert progress() == ("add people", [])
    desk.do(c.OpenScene(scene=posse("odd", opening="standoff")))
    assert progress() == ("choose", ["Ada", "Boone"])
    hint = desk.view(seated=desk.seat("Boone").seat)["referee"]["hint"]
    assert hint == "Waiting for Boone. Draw now, and Sixgun picks."
    desk.do(*(c.Choose(fighter=name, action="hold fire") for name in ("Ada", "Boone")))
    assert progress() == ("resolve", [])
    draw, _ = desk.view()["referee"]["steps"]
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve(**draw["command"]))
    assert progress() == ("roll", ["Ada"])
    type_in(desk, "20")
    assert progress() == ("go on", [])
    desk.do(c.PlayOut())
    assert progress() == ("end", [])
    desk.do(c.EndScene())
    assert progress() == ("set a scene", [])


def test_a_notice_of_someone_hidden_is_secret_and_no_error_in_public_names_him(new_desk):
    keys = posse("odd")
    keys["fighter"].append(fighter("Sniper", "Hills", hidden=True))
    desk = new_desk(keys)
    desk.do(c.Choose(fighter="Sniper", target="Ada"), c.Choose(fighter="Boone", target="Ada"))
    notices = desk.do(c.Retire(fighter="Ada"), c.Resolve(), by=THE_REFEREE_IN_PUBLIC)
    assert {each.split("'")[0]: each.secret for each in notices} == {"Boone": False, "Sniper": True}
    for slip in (
        c.Hurt(fighter="Snper", damage=1),
        c.CallMorale(side="Hils"),
        c.SetValues(fighter="Boone", values={"target": "Snper"}),
    ):
        with pytest.raises(SixgunError) as refusal:
            desk.do(slip, by=THE_REFEREE_IN_PUBLIC)
        assert "Sniper" not in str(refusal.value)
        assert "Hills" not in str(refusal.value)


def test_a_players_sheet_names_her_crippled_limbs_in_words(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetValues(fighter="Ada", values={"crippled": ["left arm", "left leg"]}))
    sheets = [each["sheet"] for each in desk.view(desk.seat("Ada", "Boone"))["seat"]]
    assert [each["Crippled"] for each in sheets] == ["left arm, left leg", "none"]


def test_a_rest_leaves_everyone_where_the_map_showed_him(new_desk):
    desk = new_desk(bank_job())
    desk.do(c.Resolve(), c.EndScene())
    before = [(each["place"], each["at"]) for each in desk.view()["fighters"]]
    desk.do(c.Rest())
    assert [(each["place"], each["at"]) for each in desk.view()["fighters"]] == before
    desk.do(c.OpenStreet(rules="arizona"))
    assert {each["place"] for each in desk.view()["fighters"]} == {None}
