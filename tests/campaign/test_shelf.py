"""Prepared scenes: kept apart from play, edited by its commands, and cast on the night."""

import random
import shutil
import sqlite3
import tomllib
from pathlib import Path

import pytest

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.reading.examples import examples
from sixgun.reading.scene_writing import scene_file
from sixgun.reading.scenes import scene_keys
from sixgun.referee import commands as c
from sixgun.referee.commands import shelf
from sixgun.referee.desk import Desk
from sixgun.referee.prep import views
from sixgun.referee.prep.added_rows import standing_alone
from sixgun.referee.step import THE_TABLE, NotAllowed, Viewer
from tests.campaign.builders import all_seen_by, fighter, posse, scene, who
from tests.rules.any_scene import any_scene

BART = fighter("Black Bart", "Gang", hp=12, keep=True)
PLACES = [{"name": "Street"}, {"name": "Roof", "at": [20, 0], "cover": 3}]


def shelve(desk, name, *fighters, rules="arizona", **keys):
    return desk.do(c.ShelveScene(name=name, scene=scene(rules, *fighters, **keys)))


def edit(desk, name, *commands):
    return desk.do(c.EditShelved(name=name, commands=list(commands)))


def names(desk):
    return [each["name"] for each in desk.prep.shelf]


def cast(desk):
    return {each.name: each for each in desk.game.cast.values()}


def written(desk, name):
    return {each["name"]: each for each in desk.prep.shelved(name)["scene"].get("fighter", [])}


@pytest.fixture
def desk(new_desk):
    """Ada and Boone are the party, between scenes."""
    desk = new_desk(posse("arizona"))
    desk.do(c.EndScene())
    return desk


@pytest.mark.parametrize("example", examples())
def test_a_scene_goes_to_the_shelf_and_back_to_a_file_and_plays_the_same(new_desk, example):
    desk, keys = new_desk(), dict(scene_keys(example))
    desk.do(c.ShelveScene(name="One", scene=keys))
    edit(desk, "One", c.SetScene(values={"note": 'Two lines,\nand "quotes".'}))
    again = tomllib.loads(scene_file(desk.prep.shelved("One")["scene"]))
    assert again["note"] == 'Two lines,\nand "quotes".'
    runs = [sixgun.run(sixgun.load_scene(each), seed=3).to_dict() for each in (keys, again)]
    assert runs[0] == runs[1]


@pytest.mark.parametrize("game", ["odd", "arizona"])
def test_any_scene_is_the_same_after_the_shelf_and_an_edit(new_desk, game):
    desk = new_desk()
    for seed in range(25):
        keys = any_scene(random.Random(seed), game)
        desk.do(c.ShelveScene(name="One", scene=keys))
        edit(desk, "One", c.SetScene(values={"about": "Edited."}))
        again = tomllib.loads(scene_file(desk.prep.shelved("One")["scene"]))
        assert sixgun.load_scene(again).start == sixgun.load_scene(keys).start, seed


def test_it_opens_with_the_party_as_it_stands_and_the_villain_as_he_now_is(desk):
    shelve(desk, "Saloon", BART, fighter("Thug", "Gang"))
    shelve(desk, "Mine", BART | {"place": "Roof"}, fighter("Thug", "Gang"), place=PLACES)
    desk.do(c.OpenShelved(name="saloon"))
    assert [*cast(desk)] == ["Black Bart", "Thug", "Ada", "Boone"]
    for name, values in {"Black Bart": {"hp": 5}, "Thug": {"hp": 1}, "Ada": {"hp": 7}}.items():
        desk.do(c.SetValues(fighter=name, values=values))
    desk.do(c.SetValues(fighter="Boone", values={"status": "dead"}), c.EndScene())
    desk.do(c.OpenShelved(name="Mine"))
    assert {name: each.hp for name, each in cast(desk).items()} == {
        "Black Bart": 5,
        "Thug": 4,
        "Ada": 7,
    }
    assert (who(desk, "Black Bart").place, who(desk, "Ada").place) == ("Roof", "Street")


def test_the_renamed_are_found_and_the_dead_and_retired_are_left_out(desk):
    named = [fighter("Ada", "Law", player=True), fighter("Boone", "Law", player=True)]
    keys = {"opening": "duel", "duelists": ["Boone", "Black Bart"]}
    shelve(desk, "Noon", BART | {"target": "Ada"}, *named, **keys)
    desk.do(c.AddFighters(fighters=[BART]), c.Rename(fighter="Black Bart", to="Judge Lyle"))
    desk.do(c.Rename(fighter="Ada", to="Ada Quick"), c.Retire(fighter="Boone"))
    assert desk.do(c.OpenShelved(name="Noon")) == ["Boone has left the campaign, and is left out."]
    assert [*cast(desk)] == ["Judge Lyle", "Ada Quick"]
    assert who(desk, "Judge Lyle").target == who(desk, "Ada Quick").id


def test_a_newcomer_to_the_party_stands_with_it_and_on_its_side(desk):
    shelve(desk, "Bank", fighter("Ada", "Robbers", player=True, place="Roof"), place=PLACES)
    desk.do(c.OpenShelved(name="Bank"))
    assert (who(desk, "Boone").side, who(desk, "Boone").place) == ("Robbers", "Roof")


@pytest.mark.parametrize("side", ["The Party", "Law"])
def test_a_prepared_friend_is_still_one_after_the_party_takes_a_new_name(new_desk, side):
    desk = new_desk(scene("arizona", fighter("Ada", side, player=True), fighter("Thug")))
    shelve(desk, "Bank", BART)
    edit(desk, "Bank", c.AddFighters(fighters=[fighter("Deputy", side)]))
    desk.do(c.RenameSide(side=side, to="Regulators"), c.EndScene(), c.OpenShelved(name="Bank"))
    assert who(desk, "Deputy").side == who(desk, "Ada").side != who(desk, "Black Bart").side


def test_a_campaign_with_no_scene_has_a_shelf_and_takes_its_game_from_it(new_desk):
    desk = new_desk()
    unseen = all_seen_by(desk, THE_TABLE)
    shelve(desk, "Empty")
    assert all_seen_by(desk, THE_TABLE) == unseen
    assert desk.view()["rules"] == "arizona"
    with pytest.raises(SixgunError, match="nothing to undo"):
        desk.undo()
    with pytest.raises(SixgunError, match="keeps to one game"):
        shelve(desk, "Other", rules="odd")
    desk.do(c.AddFighters(fighters=[fighter("Ada", player=True)]), c.OpenShelved(name="Empty"))
    assert [*cast(desk)] == ["Ada"]


def test_preparing_in_a_fight_is_unseen_and_no_undo_takes_it_back(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Resolve(pace="beat"))
    viewers = (THE_TABLE, desk.seat("Ada"))
    before = [all_seen_by(desk, viewer) for viewer in viewers], desk.view()["referee"]["undo"]
    shelve(desk, "Bart betrays them", BART, note="secret")
    edit(desk, "Bart betrays them", c.AddStock(name="Deputy", count="2d4"), c.SetPlace(name="Jail"))
    desk.do(c.ShelveScene(name="This one"), c.KeepStock(stats="Miner: HD 1, club"))
    assert ([all_seen_by(desk, each) for each in viewers], desk.view()["referee"]["undo"]) == before
    prepared = desk.history.prep
    desk.undo(2)
    with Desk(desk.path) as restarted:
        assert restarted.history.prep == desk.history.prep == prepared


def test_players_never_learn_its_name_on_the_shelf_or_its_notes(new_desk):
    seen = []
    for secret in ("Bart betrays them", "Something else"):
        desk = new_desk(posse("arizona"))
        places = [PLACES[0] | {"note": secret}]
        ada = fighter("Ada", "Law", player=True, note=secret)
        shelve(desk, secret, BART | {"note": secret}, ada, note=secret, place=places)
        desk.do(c.OpenShelved(name=secret, seed=4), c.SetSecrecy(npc_numbers=True), c.Resolve())
        assert who(desk, "Ada").note == secret
        seen.append([all_seen_by(desk, viewer) for viewer in (THE_TABLE, desk.seat("Ada"))])
    assert seen[0] == seen[1]


def test_only_the_referee_prepares(desk):
    with pytest.raises(NotAllowed):
        desk.do(c.ShelveScene(name="Mine", scene=scene("arizona")), by=Viewer(seat=("Ada",)))


def test_the_open_scene_is_kept_as_it_stood_before_the_first_shot(new_desk):
    keys = posse(
        "odd", opening="standoff", place=PLACES, house={"weapons": {"rifle": {"damage": "d10"}}}
    )
    keys["fighter"] += [fighter("Hurt", "Gang", hp=2, max_hp=6, waits=True)]
    desk = new_desk(keys)
    desk.do(c.ShelveScene(name="Before"))
    for _ in range(3):
        desk.do(c.Resolve())
    desk.do(
        c.AddFighters(fighters=[fighter("Late", "Gang", hp=9)]), c.Hurt(fighter="Late", damage=3)
    )
    desk.do(c.ShelveScene(name="After"))
    before, after = (dict(desk.prep.shelved(name)["scene"]) for name in ("Before", "After"))
    assert after["fighter"][-1]["hp"] == 9
    assert after | {"fighter": after["fighter"][:-1]} == before
    assert (before["opening"], before["house"]) == ("standoff", keys["house"])
    assert written(desk, "After")["Hurt"]["hp"] == 2


def test_copy_rename_order_delete_and_bring_back(desk):
    for name in ("Bank", "Mine"):
        shelve(desk, name, BART)
    desk.do(c.CopyShelved(name="Bank"))
    assert names(desk) == ["Bank", "Bank (2)", "Mine"]
    desk.do(c.RenameShelved(name="Bank (2)", to="Train"), c.MoveShelved(name="Mine", to=1))
    assert names(desk) == ["Mine", "Bank", "Train"]
    with pytest.raises(SixgunError, match='already called "bank"'):
        desk.do(c.RenameShelved(name="Train", to="bank"))
    desk.do(c.DeleteShelved(name="Mine"))
    assert "deleted scenes" in shelve(desk, "Bank", fighter("Teller"))[0]
    desk.do(c.RestoreShelved(name="Mine"), c.RestoreShelved(name="Bank"))
    assert names(desk) == ["Bank", "Train", "Mine", "Bank (2)"]
    assert ([*written(desk, "Bank")], [*written(desk, "Bank (2)")]) == (["Teller"], ["Black Bart"])
    with pytest.raises(SixgunError, match='unknown prepared scene "Tra"'):
        desk.do(c.DeleteShelved(name="Tra"))


def test_the_party_is_written_into_a_scene_only_when_it_is_given_a_part(desk):
    shelve(desk, "Bank", BART)
    edit(desk, "Bank", c.SetPlace(name="Street"), c.SetPlace(name="Roof", at=(9, 9)))
    assert [*written(desk, "Bank")] == ["Black Bart"]
    edit(desk, "Bank", c.PutAt(fighters=["Ada"], place="Roof"))
    desk.do(c.SetValues(fighter="Ada", values={"hp": 3}), c.OpenShelved(name="Bank"))
    assert [(f.place, f.hp) for f in cast(desk).values()] == [
        ("Street", 12),
        ("Roof", 3),
        ("Street", 20),
    ]


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (c.SetValues(fighter="Ada", values={"dex": 18}), "comes as the campaign keeps"),
        (c.Rename(fighter="Ada", to="Ida"), "comes as the campaign keeps"),
        (c.Retire(fighter="Ada"), "The party comes to every scene"),
        (c.SetValues(fighter="Black Bart", values={"loaded": 1}), "only once the scene is open"),
        (
            c.SetValues(fighter="Black Bart", values={"status": "down"}),
            "only once the scene is open",
        ),
        (c.SetValues(fighter="Black Bart", values={"note": "x" * 4001}), "the most is 4,?000"),
    ],
)
def test_an_edit_that_the_scene_could_not_hold_is_refused_and_not_lost(desk, command, refusal):
    shelve(desk, "Bank", BART)
    before = desk.history.prep
    with pytest.raises(SixgunError, match=refusal):
        edit(desk, "Bank", command)
    assert desk.history.prep == before


def test_one_villain_is_put_in_a_second_scene_before_the_first_is_played(desk):
    shelve(desk, "One", BART | {"note": "Limps."})
    shelve(desk, "Two")
    edit(desk, "Two", c.BringIn(fighters=["Black Bart"]))
    desk.do(c.OpenShelved(name="One"), c.Hurt(fighter="Black Bart", damage=2))
    edit(desk, "Two", c.SetValues(fighter="Black Bart", values={"note": "Has the map."}))
    desk.do(c.EndScene(), c.OpenShelved(name="Two"))
    assert (who(desk, "Black Bart").hp, who(desk, "Black Bart").note) == (
        10,
        "Limps.\nHas the map.",
    )


def test_a_prepared_scene_follows_the_campaigns_later_house_rules(desk):
    shelve(desk, "Bank", BART, house={"morale": True})
    edit(desk, "Bank", c.SetScene(values={"distance": 30}))
    desk.do(
        c.SetHouse(house={"weapons": {"revolver": {"damage": "d10"}}}), c.OpenShelved(name="Bank")
    )
    assert str(who(desk, "Black Bart").weapon.damage) == "d10"
    assert (desk.game.house_in_force.values["morale"], desk.game.house["morale"]) == (True, False)


def test_its_odds_are_those_of_the_scene_that_would_open(desk):
    shelve(desk, "Bank", BART, fighter("Thug", "Gang"))
    desk.do(c.SetValues(fighter="Ada", values={"hp": 2}))
    prepared = sixgun.chances(desk.rehearsal("Bank").scene(), trials=500, seed=1)
    desk.do(c.OpenShelved(name="Bank"))
    assert prepared.to_dict() == sixgun.chances(desk.present_scene(), trials=500, seed=1).to_dict()


def test_a_repeated_tap_counts_once_and_a_refused_request_saves_no_prep(desk):
    shelve(desk, "Bank", BART)
    for _ in range(2):
        desk.do(c.CopyShelved(name="Bank"), tap="one")
    with pytest.raises(SixgunError):
        desk.do(c.CopyShelved(name="Bank"), c.Resolve())
    assert names(desk) == ["Bank", "Bank (2)"]


def test_two_programs_share_a_shelf(desk):
    with Desk(desk.path) as other:
        for nth, each in enumerate((desk, other, desk)):
            version = other.version
            shelve(each, f"Scene {nth}")
            assert other.version > version
        assert names(other) == names(desk) == ["Scene 0", "Scene 1", "Scene 2"]


def test_a_campaign_of_format_1_takes_a_shelf_and_plays_on(tmp_path):
    old = Path(__file__).parent / "format-1" / "arizona.sixgun"
    with Desk(Path(shutil.copy(old, tmp_path))) as desk:
        desk.do(c.ShelveScene(name="This one"))
    assert (tmp_path / "arizona.sixgun.format-1").read_bytes() == old.read_bytes()
    with Desk(desk.path) as desk:
        desk.do(c.EndScene(), c.OpenShelved(name="This one"))
        assert len(cast(desk)) > 1


def test_damaged_prep_is_noticed(desk):
    shelve(desk, "Bank", BART)
    desk.close()
    connection = sqlite3.connect(desk.path, isolation_level=None)
    connection.execute("UPDATE prep SET changes = replace(changes, 'Bart', 'Bert')")
    connection.close()
    with pytest.raises(SixgunError, match="is damaged"):
        Desk(desk.path)


def test_the_shelf_and_the_bin_have_limits(desk, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_SCENES", 2)
    monkeypatch.setattr(shelf, "MOST_IN_THE_BIN", 1)
    for name in ("One", "Two"):
        shelve(desk, name)
    with pytest.raises(SixgunError, match="The shelf is full: it holds 2 scenes"):
        desk.do(c.CopyShelved(name="One"))
    desk.do(c.DeleteShelved(name="One"), c.DeleteShelved(name="Two"))
    assert [each["name"] for each in views.shelf(desk)["bin"]] == ["Two"]


GATLING = {
    "weapons": {"Gatling": {"damage": "3d6", "holds": 40}},
    "modifiers": {"drunk": {"speed": -3}},
}


def test_a_house_rules_weapon_stays_with_its_prep_and_goes_into_the_file(desk):
    gunner = fighter("Gunner", "Army", weapon="gatling", modifiers=["drunk"])
    desk.do(c.SetHouse(house=GATLING))
    shelve(desk, "Fort", gunner, house={"weapons": {"Gatling": {"holds": 20}}})
    desk.do(c.KeepStock(fighters=[fighter("Sentry", weapon="gatling")]))
    shelve(desk, "Pass")
    desk.undo()
    assert views.stock(desk)[0]["shown"]["weapons"] == ["Gatling (3d6)"]
    for name in ("Fort", "Pass"):
        edit(desk, name, c.AddStock(name="Sentry"))
    shared = sixgun.load_scene(tomllib.loads(scene_file(standing_alone(desk.prep.shelved("Fort")))))
    desk.do(c.OpenShelved(name="Fort"))
    for each in (who(desk, "Gunner"), shared.start["Gunner"]):
        assert (str(each.weapon.damage), each.weapon.holds) == ("3d6", 20)
    desk.do(c.OpenShelved(name="Pass"))
    assert who(desk, "Sentry").weapon.holds == 40


def test_a_party_that_was_given_no_sides_comes_as_one(new_desk):
    desk = new_desk()
    shelve(desk, "Bank", BART)
    shelve(desk, "Jail", BART, {"name": "Cy", "player": True})
    desk.do(c.AddFighters(fighters=[{"name": name, "player": True} for name in ("Ada", "Cy")]))
    for name in ("Jail", "Bank"):
        assert {f.side for f in desk.rehearsal(name).game.cast.values() if f.player} == {
            "The Party"
        }


def test_a_scene_that_is_no_longer_a_duel_has_no_duellists_and_can_lose_its_title(desk):
    keys = {"opening": "duel", "duelists": ["Thug", "Black Bart"], "title": "Noon", "about": "Hot."}
    shelve(desk, "Noon", BART, fighter("Thug"), **keys)
    edit(desk, "Noon", c.SetScene(values={"opening": "standoff", "title": "", "about": ""}))
    assert not keys.keys() - {"opening"} & desk.prep.shelved("Noon")["scene"].keys()
    assert desk.do(c.OpenShelved(name="Noon")) == []


def test_the_referee_is_told_of_player_characters_who_come_with_a_scene(desk):
    shelve(desk, "Shared", BART, fighter("Zeke", "Law", player=True))
    (remark,) = desk.rehearsal("Shared").remarks
    assert "Zeke" in remark


def test_those_at_a_place_that_was_renamed_in_play_are_shelved_there(new_desk):
    keys = posse("arizona", place=PLACES)
    desk = new_desk(keys | {"fighter": [*keys["fighter"], BART | {"place": "Roof"}]})
    desk.do(c.Resolve())
    desk.do(c.SetPlace(name="Roof", to="Belfry"), c.ShelveScene(name="Again"))
    assert written(desk, "Again")["Black Bart"]["place"] == "Belfry"


def test_stock_that_is_added_one_at_a_time_is_on_one_side(desk):
    shelve(desk, "Mine")
    desk.do(c.KeepStock(stats="Miner: HD 1, club"))
    edit(desk, "Mine", c.AddStock(name="Miner"), c.AddStock(name="Miner"))
    cast_ = desk.rehearsal("Mine").game.everyone()
    assert [cast_[name].side for name in ("Miner", "Miner 2")] == ["Miner", "Miner"]


@pytest.mark.parametrize(
    "absence",
    [
        c.SetValues(fighter="Ada", values={"status": "dead"}),
        c.Retire(fighter="Ada"),
        c.SetValues(fighter="Ada", values={"crippled": ["left arm", "right arm"]}),
    ],
)
def test_a_player_characters_part_outlasts_an_edit_made_while_she_cannot_play_it(desk, absence):
    part = {"place": "Roof", "drawn": True, "rolls": [3], "note": "Lookout."}
    keys = {"opening": "duel", "duelists": ["Ada", "Black Bart"], "place": PLACES}
    shelve(desk, "Noon", BART | {"target": "Ada"}, fighter("Ada", player=True, **part), **keys)
    desk.do(absence)
    remarks = desk.rehearsal("Noon").remarks
    edit(desk, "Noon", c.SetPlace(name="Roof", to="Belfry"))
    assert desk.rehearsal("Noon").remarks == remarks
    desk.undo()
    desk.do(c.OpenShelved(name="Noon"))
    ada, opened = who(desk, "Ada"), desk.game.scene
    assert (ada.place, ada.in_hand, ada.note, opened.queued) == (
        "Belfry",
        0,
        "Lookout.",
        {"Ada": [3]},
    )
    assert (who(desk, "Black Bart").target, opened.fight.duelists) == ("Ada", ("Ada", "Black Bart"))
    assert who(desk, "Boone").place == "Belfry"


def test_the_rest_of_the_party_stays_put_when_the_one_who_is_named_is_moved(desk):
    shelve(desk, "Bank", fighter("Ada", "Law", player=True), place=PLACES)
    edit(desk, "Bank", c.SetValues(fighter="Ada", values={"place": "Roof", "side": "Gang"}))
    boone = desk.rehearsal("Bank").game.everyone()["Boone"]
    assert (boone.place, boone.side) == ("Street", "Law")


@pytest.mark.parametrize("keep", [False, True])
def test_a_later_player_character_does_not_take_the_part_of_an_npc_of_her_name(desk, keep):
    shelve(desk, "Bank", fighter("Doc", "Gang", hp=9, keep=keep), fighter("Ada", "Robbers"))
    desk.do(
        c.AddFighters(fighters=[fighter("Doc", "Law", player=True)]), c.OpenShelved(name="Bank")
    )
    assert {name: (f.side, f.player) for name, f in cast(desk).items()} == {
        "Doc 2": ("Gang", False),
        **dict.fromkeys(["Ada", "Boone", "Doc"], ("Robbers", True)),
    }


def test_new_figures_for_a_villain_on_the_roster_are_refused_and_not_lost(desk):
    desk.do(c.AddFighters(fighters=[BART]))
    shelve(desk, "Bank")
    with pytest.raises(SixgunError, match="change the rest in the roster"):
        edit(desk, "Bank", c.AddFighters(fighters=[BART | {"dex": 17}], update=True))


def test_what_only_its_file_can_set_is_told_and_outlasts_an_edit(desk):
    rider = BART | {"rolls": [4], "modifiers": ["mounted"], "conditions": ["drunk"]}
    shelve(desk, "Bank", rider, house={"morale": True, "retarget": True})
    before = desk.prep.shelved("Bank")["scene"]
    edit(desk, "Bank", c.SetScene(values={"note": "Edited."}))
    assert desk.prep.shelved("Bank")["scene"] == before | {"note": "Edited."}
    own_rules, own_dice = views.prepared(desk.rehearsal("Bank", "showing"))["remarks"]
    assert "house rules of its own: retarget." in own_rules
    assert "dice of Black Bart" in own_dice


def test_a_villain_who_lost_strength_is_shelved_whole(new_desk):
    desk = new_desk(scene("odd", BART | {"str": 4, "max_str": 12}, fighter("Thug")))
    desk.do(c.ShelveScene(name="Again"))
    assert written(desk, "Again")["Black Bart"]["str"] == 12


def test_the_open_scene_is_shelved_without_a_stance_whose_row_is_gone(desk):
    desk.do(c.SetHouse(house={"stances": {"prone": {"speed": -2}}}))
    desk.do(c.OpenScene(scene=scene("arizona", BART | {"stance": "prone"}, fighter("Thug"))))
    (notice,) = desk.do(c.SetHouse(house={}), c.ShelveScene(name="Again"))
    assert "Black Bart's stance" in notice
    assert desk.rehearsal("Again").game.everyone()["Black Bart"].stance == "ordinary"


def test_one_who_came_with_a_scene_and_was_retired_does_not_come_with_it_again(desk):
    shelve(desk, "Shared", BART, fighter("Zeke", "Law", player=True))
    desk.do(c.OpenShelved(name="Shared"), c.EndScene(), c.Retire(fighter="Zeke"))
    assert desk.rehearsal("Shared").remarks == ["Zeke has left the campaign, and is left out."]
