"""Whatever the way in, one text gives one fighter; and what is typed is what is stored."""

import json
import re
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sixgun import SixgunError
from sixgun.reading.listing import as_scene
from sixgun.reading.people.schema import SheetSchema
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.prep.views import arrivals
from sixgun.referee.saving import house_of
from sixgun.rules import RULE_SETS
from tests.campaign.builders import all_seen_by, fighter, posse, scene, story, who
from tests.campaign.walk import GAMES

OTHER_NAMES = ["Winchester", "Colt .45", "Bowie knife", "bite", "pepperbox"]


@st.composite
def stat_lines(draw, rules):
    """From the game's own keys and its own chart of weapons."""
    game = RULE_SETS[rules]
    house = house_of(game, {})
    specs = [field.describe() for field in game.sheet(house.played) if field.key in game.stat_keys]
    stats = [
        f"{spec['key'].upper()} {draw(st.integers(max(1, spec['least']), 9))}"
        for spec in specs
        if spec["kind"] == "number" and (spec["key"] == "hp" or draw(st.booleans()))
    ]
    names = draw(st.lists(st.sampled_from([*house.values["weapons"], *OTHER_NAMES]), max_size=2))
    weapons = [f"{name} ({draw(st.sampled_from(['d4', 'd8', '2d4']))})" for name in names]
    name = draw(st.sampled_from(["José", "Doc Holliday", "3 Bandits", "Mule"]))
    return f"{name}: {', '.join(draw(st.permutations(stats)) + weapons)}"


def ways_in(desk, text):
    """The `fighters` that each face would send."""
    rules, house, read = desk.game.rule_set, desk.game.house_in_force.played, desk.people_reader()
    printed = as_scene(read(text, ""), SheetSchema(rules, house))
    return {
        "stats": [{"stats": text}],
        "the terminal": [person.without_defaults() for person in read(text, "").people],
        "a paste": json.loads(json.dumps([person.sheet for person in read(text, "").people])),
        "a file": [person.sheet for person in read(f"{text}\r\n".encode("utf-16"), "").people],
        "sixgun read": tomllib.loads(printed)["fighter"],
    }


def added(desk, fighters):
    step = desk.new_step()
    c.AddFighters(fighters=fighters).apply(step)
    return list(step.game.cast.values())


@pytest.mark.parametrize("rules", GAMES)
@settings(max_examples=30)
@given(data=st.data())
def test_one_text_gives_one_fighter_and_the_preview_is_that_fighter(rules, data):
    text = data.draw(stat_lines(rules))
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder, "street")) as desk:
        desk.do(c.OpenStreet(rules=rules))
        ways = ways_in(desk, text)
        first = added(desk, ways["stats"])
        for way, fighters in ways.items():
            assert added(desk, fighters) == first, way
        form = [desk.game.rule_set.write_fighter(each, desk.new_step().house) for each in first]
        assert added(desk, form) == first
        preview = arrivals(desk.new_step(), c.AddFighters(fighters=ways["a paste"]))["people"]
        assert [each["name"] for each in preview] == [each.name for each in first]
        desk.do(c.AddFighters(fighters=ways["a paste"]))
        assert list(desk.game.cast.values()) == first


def test_a_weapon_follows_the_row_that_it_is_a_kind_of(new_desk):
    desk = new_desk(posse("arizona"))
    line = "Slim: hp 4, Colt (d6), Winchester (d8), Bowie knife (d4), bite (d6)"
    desk.do(c.AddFighters(fighters=[{"stats": line}]))
    desk.do(c.SetHouse(house={"weapons": {"revolver": {"speed": 7}, "rifle": {"speed": 5}}}))
    assert [each.speed for each in who(desk, "Slim").weapons] == [7, 5, 1, 1]


def test_a_group_is_one_side_and_keeps_its_numbers_and_a_side_has_one_spelling(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", "The Party"), fighter("Cole")))
    desk.do(c.AddFighters(fighters=[{"stats": "2 Rustlers: 4hp"}]))
    desk.do(c.AddFighters(fighters=[fighter(f"Bandit {n}", "the party") for n in (3, 1, 2)]))
    desk.do(c.SetValues(fighter="Cole", values={"side": "RUSTLERS"}))
    assert {each.name: each.side for each in desk.game.cast.values()} == {
        **dict.fromkeys(["Ada", "Bandit 3", "Bandit 1", "Bandit 2"], "The Party"),
        **dict.fromkeys(["Cole", "Rustler 1", "Rustler 2"], "Rustlers"),
    }


@pytest.mark.parametrize("where", ["in the scene", "on the roster", "between scenes"])
def test_a_levelled_up_sheet_updates_the_kept_character_and_leaves_her_wounds(where, new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Hurt(fighter="Ada", damage=3))
    desk.do(
        *{"on the roster": [c.Retire(fighter="Ada")], "between scenes": [c.EndScene()]}.get(
            where, []
        )
    )
    sheet = {"name": "Ada", "hp": 26, "level": 4}
    (notice,) = desk.do(c.AddFighters(fighters=[sheet]))
    assert "is kept already" in notice
    desk.undo()
    desk.do(c.AddFighters(fighters=[sheet], update=True))
    ada = who(desk, "Ada")
    assert (ada.hp, ada.max_hp, ada.level, ada.dex, ada.side, ada.player) == (
        23,
        26,
        4,
        14,
        "Law",
        True,
    )
    assert len(desk.game.everyone()) == 5


def test_an_example_played_again_has_the_same_player_characters(new_desk):
    keys = scene("odd", fighter("Eli", hp=6), fighter("Faro"))
    desk = new_desk(keys)
    seat = desk.seat("Eli")
    desk.do(c.SetValues(fighter="Eli", values={"player": True, "hp": 2}), c.EndScene())
    desk.do(c.OpenScene(scene=keys))
    assert [(each["name"], each["hp"]) for each in desk.view(seat)["seat"]] == [("Eli", 2)]
    assert list(desk.game.cast) == ["Eli", "Faro"]


def test_one_figure_of_a_ready_made_modifier_leaves_the_others(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Modify(fighter="Ada", name="mounted", to_hit=-1))
    (mounted,) = who(desk, "Ada").modifiers
    assert (mounted.speed, mounted.to_hit, mounted.move) == (-2, -1, 24)


def test_an_edit_of_the_house_rules_changes_only_what_was_edited(new_desk):
    desk = new_desk(posse("odd", house={"morale": True, "weapons": {"rifle": {"damage": "d12"}}}))
    shown = desk.game.scene.house
    knives = shown["weapons"] | {"knife": {"damage": "d4"}}
    desk.do(c.SetHouse(house=shown | {"gang_up": "highest"}, was=shown))
    desk.do(c.SetHouse(house=shown | {"weapons": knives}, was=shown))  # from a second tab
    for house, its_own in (
        (desk.game.house, (False, "d8")),
        (desk.game.scene.house, (True, "d12")),
    ):
        assert (house["gang_up"], house["weapons"]["knife"]["damage"]) == ("highest", "d4")
        assert (house["morale"], house["weapons"]["rifle"]["damage"]) == its_own


def test_an_emptied_box_of_a_chart_does_not_take_its_default_in_silence(new_desk):
    desk = new_desk(posse("arizona"))
    shown = desk.game.scene.house
    edits = {
        "modifiers": shown["modifiers"] | {"mounted": {"move": 24}},
        "situations": {"holstered": -2, "slung": -3},
        "weapons": shown["weapons"] | {"bow": shown["weapons"]["club"]},  # it needs no ranges now
    }
    surprise, riders = desk.do(c.SetHouse(house=shown | edits, was=shown))
    assert "mounted" in riders and "Speed -2" in riders and "Move" not in riders
    assert "Surprised" in surprise and "-4" in surprise


def test_house_rules_saved_in_mid_round_wait_for_its_end(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.Resolve(pace="beat"))
    (notice,) = desk.do(c.SetHouse(house={"weapons": {"revolver": {"damage": "d2"}}}))
    assert "when these dice are resolved" in notice
    desk.do(c.Resolve(), c.Resolve())
    first, second = story(desk).split("Round 2")
    assert ("d2" in first, "d6" in second) == (False, False)


NOTES = "Ike: hp 6, side: Law, hidden on the Roof\n2 Riders: hp 4, arrive round 3 at the Bridge"


def places_of(desk):
    return {each.name: each.place for each in desk.game.cast.values()}


@pytest.mark.parametrize("way", ["stats", "the terminal", "a paste"])
def test_a_paste_makes_its_places_in_one_step_and_shows_nobody_hidden(way, new_desk):
    desk = new_desk(scene("arizona", fighter("Ada", player=True), fighter("Cole")))
    desk.do(c.AddFighters(fighters=ways_in(desk, NOTES)[way], new_places=way != "stats"))
    assert places_of(desk) == {
        **dict.fromkeys(["Ada", "Cole"], "Street"),
        "Ike": "Roof",
        "Rider 1": "Bridge",
        "Rider 2": "Bridge",
    }
    assert not re.search(rb"Ike|Rider", all_seen_by(desk, desk.seat("Ada")))
    desk.undo()
    assert places_of(desk) == dict.fromkeys(["Ada", "Cole"])


def test_a_place_key_that_is_mistyped_is_still_refused(new_desk):
    desk = new_desk(posse("odd", place=[{"name": "Bank"}]))
    with pytest.raises(SixgunError, match="Bank"):
        desk.do(c.AddFighters(fighters=[fighter("Ike", place="Bnak")]))


@pytest.mark.parametrize(("places", "place"), [([], None), ([{"name": "Bank"}], "Roof")])
def test_in_mid_round_only_a_fight_with_a_map_gains_places(places, place, new_desk):
    desk = new_desk(posse("arizona", place=places))
    desk.do(c.Resolve(pace="beat"))
    notices = desk.do(c.AddFighters(fighters=[{"stats": NOTES}]))
    desk.do(c.Resolve())
    assert places_of(desk)["Ike"] == place
    assert any("Bridge" in notice for notice in notices)


def test_a_prepared_scene_keeps_the_places_of_a_paste(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.EndScene(), c.ShelveScene(name="Jail", scene={"rules": "arizona"}))
    desk.do(c.EditShelved(name="Jail", commands=[c.AddFighters(fighters=[{"stats": NOTES}])]))
    desk.do(c.OpenShelved(name="Jail"))
    assert (places_of(desk)["Ada"], places_of(desk)["Ike"]) == ("Street", "Roof")
