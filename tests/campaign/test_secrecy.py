"""Two games that differ only in a secret look the same, byte for byte, to every other player."""

import random

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import THE_REFEREE, THE_TABLE, NotAllowed, Viewer
from tests.campaign.builders import all_seen_by, asked, fighter, posse, scene, story, type_in

ADA, BOONE = Viewer(seat=("Ada",)), Viewer(seat=("Boone",))
PRYING = [
    *(c.Choose(fighter="Boone", target=name) for name in ("Sniper", "Snipe", "s", "", "zzz")),
    c.Choose(fighter="Boone"),
    c.Choose(fighter="Boone", action="snipe"),
    c.Choose(fighter="Sniper", target="Ada"),
    c.Choose(fighter="Ada", action="pass"),
    c.SetDice(fighters=["Sniper"], real=True),
    c.EnterDice(answers={"guess": "3"}),
    c.Hurt(fighter="Sniper", damage=1),
]


def outcome(desk, command, by):
    try:
        return desk.do(command, by=by)
    except SixgunError as error:
        return type(error), str(error)


class Twins:
    """Two campaigns, given the same commands and compared after each."""

    def __init__(self, *desks):
        self.desks = desks
        self.compare()

    def compare(self):
        for viewer in (THE_TABLE, BOONE):
            assert len({all_seen_by(desk, viewer) for desk in self.desks}) == 1
        for command in PRYING:
            one, other = (outcome(desk, command, BOONE) for desk in self.desks)
            assert one == other

    def do(self, command):
        for desk in self.desks:
            desk.do(command)
        self.compare()

    def play_the_round(self):
        self.do(c.Resolve(pace="beat"))
        while (view := self.desks[0].view(BOONE))["scene"]["phase"] == "resolving":
            if view["asks"]:
                one, other = (type_in(desk, "3 99", BOONE) for desk in self.desks)
                assert one == other
                self.compare()
            else:
                self.do(c.Resolve(pace="beat"))


def standoff(adas_roll, **keys):
    return scene(
        "odd",
        fighter("Ada", player=True, dex=10, hp=20, rolls=[adas_roll]),
        fighter("Boone", player=True, dex=12, hp=20),
        fighter("Cole", dex=18, hp=20, target="Ada", rolls=[1]),
        opening="standoff",
        **keys,
    )


@pytest.mark.parametrize("adas_roll", [20, 5], ids=["she hesitates", "she is shot first"])
@pytest.mark.parametrize("other_choice", [{"target": "Cole"}, {"action": "hold fire"}])
def test_a_target_that_is_never_fired_at_is_never_given_away(adas_roll, other_choice, new_desk):
    one, other = new_desk(standoff(adas_roll)), new_desk(standoff(adas_roll))
    one.do(c.Choose(fighter="Ada", target="Boone"), by=ADA)
    other.do(c.Choose(fighter="Ada", **other_choice), by=ADA)
    assert all_seen_by(one, ADA) != all_seen_by(other, ADA)
    twins = Twins(one, other)
    twins.do(c.SetDice(fighters=["Boone"], real=True))
    twins.play_the_round()
    twins.do(c.RepeatChoices())
    twins.play_the_round()
    twins.do(c.EndScene())
    assert "Round 1" in story(one, BOONE)


def test_a_target_is_secret_until_the_very_shot(new_desk):
    keys = scene(
        "odd",
        fighter("Ada", player=True, rolls=[5, 6]),
        fighter("Boone", player=True, hp=1, rolls=[20]),
        fighter("Cole", hp=1, dex=18, hold_fire=True, rolls=[1]),
        opening="standoff",
    )
    one, other = new_desk(keys), new_desk(keys)
    one.do(c.Choose(fighter="Ada", target="Boone"))
    other.do(c.Choose(fighter="Ada", target="Cole"))
    twins = Twins(one, other)
    twins.do(c.SetDice(fighters=["Boone"], real=True))
    twins.do(c.Resolve(pace="beat"))
    twins.do(c.Resolve(pace="beat"))
    assert "Cole holds fire" in story(one, BOONE)
    assert not asked(one)
    one.do(c.Resolve(pace="beat"))
    assert "Ada fires at Boone" in story(one, BOONE)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_hidden_fighter_who_has_done_nothing_is_nowhere_to_be_seen(rules, seed, new_desk):
    keys = posse(rules, tactics="random", house={"morale": True})
    cast = list(keys["fighter"])
    side = ("Law", "Gang", "Hills")[seed]
    cast.insert((0, 2, 5)[seed], fighter("Sniper", side, hidden=True, keep=True, hp=9, dex=18))
    plain, haunted = new_desk(keys, seed), new_desk(keys | {"fighter": cast}, seed)
    twins = Twins(plain, haunted)
    twins.do(c.SetSecrecy(npc_numbers=seed == 1))
    twins.do(c.SetDice(fighters=["Boone"], real=True))
    haunted.do(c.Choose(fighter="Sniper", action="pass"))
    twins.play_the_round()
    save = haunted.view()["referee"]["saves"][0]
    for behind_the_screen in (
        c.CallSave(fighter="Sniper", save=save),
        c.Hurt(fighter="Sniper", damage=1, reason="a rattler"),
        c.SetValues(fighter="Sniper", values={"dex": 17}, reason="Sniper is tired"),
        c.AddFighters(fighters=[fighter("Spotter", "Gang", hidden=True)]),
        c.Retire(fighter="Spotter"),
    ):
        haunted.do(behind_the_screen)
        twins.compare()
    twins.do(c.CallSave(fighter="Ada", save=save))
    twins.play_the_round()
    twins.do(c.EndScene())
    twins.do(c.Rest(days=8))
    twins.do(c.OpenStreet(rules=rules))
    assert "Sniper" in story(haunted)


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_fighter_who_holds_fire_in_a_standoff_makes_no_pause(seed, new_desk):
    keys = standoff(5, fight_on=False)
    dex = random.Random(seed).randint(1, 20)
    sniper = fighter("Sniper", hidden=True, hold_fire=True, dex=dex, rolls=[1])
    twins = Twins(new_desk(keys), new_desk(keys | {"fighter": [sniper, *keys["fighter"]]}))
    twins.play_the_round()
    assert twins.desks[1].view(THE_TABLE)["scene"]["seems_over"]


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_hidden_riflemans_shots_come_from_somewhere_until_he_is_revealed(rules, new_desk):
    keys = posse(rules)
    keys["fighter"].insert(0, fighter("Sniper", "Hills", hidden=True, hp=30, weapon="rifle"))
    desk = new_desk(keys)
    desk.do(c.Resolve())
    assert "from somewhere" in story(desk, ADA)
    for word in (b"Sniper", b"Hills"):
        assert word not in all_seen_by(desk, ADA)
    desk.do(c.SetValues(fighter="Sniper", values={"hidden": False}))
    assert "Sniper is revealed." in story(desk, ADA)
    assert "Sniper" in desk.view(ADA)["seat"][0]["options"][0]["targets"]


def test_a_hidden_player_character_is_seen_only_by_his_own_player(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetValues(fighter="Ada", values={"hidden": True}), c.Resolve())
    assert "Ada attacks" in story(desk, ADA)
    assert b"Ada" not in all_seen_by(desk, BOONE)


def test_a_hidden_fighters_bad_roll_is_not_a_players_error(new_desk):
    keys = posse("odd")
    keys["fighter"].append(fighter("Sniper", "Gang", hidden=True, rolls=[19]))
    desk = new_desk(keys)
    desk.do(c.SetDice(fighters=["Boone"], real=True), c.Resolve())
    assert type_in(desk, "3", BOONE) == []
    assert b"Sniper" not in all_seen_by(desk, BOONE)
    assert story(desk).count("The rolls written for Sniper are set aside: a d6 has no 19") == 1


def test_a_draw_is_shown_without_the_die_that_would_give_away_dex(new_desk):
    def coles(dex, roll):
        keys = standoff(5)
        keys["fighter"][2] |= {"dex": dex, "rolls": [roll], "wil": dex, "hp": 20 + dex}
        return new_desk(keys)

    twins = Twins(coles(18, 5), coles(15, 2))
    twins.play_the_round()
    assert "DRAW 13: Cole" in story(twins.desks[0], BOONE)
    twins.desks[0].do(c.SetSecrecy(npc_numbers=True))
    assert "DEX 18 - 5*" in story(twins.desks[0], BOONE)


def test_a_hit_is_shown_without_the_number_that_would_give_away_ac(new_desk):
    def coles(ac, hp):
        boone = fighter("Boone", player=True, hp=20, rolls=[6, 19, 15, 2])
        return new_desk(scene("arizona", boone, fighter("Cole", ac=ac, hp=hp, rolls=[1, 1])))

    twins = Twins(coles(9, 10), coles(4, 12))
    twins.play_the_round()
    assert "Hit!" in story(twins.desks[0], BOONE)
    assert twins.desks[0].view(BOONE)["fighters"][1]["condition"] == "bleeding"
    assert "needs 10" in story(twins.desks[0])


def test_a_referee_who_asks_not_to_see_targets_is_not_sent_them(new_desk):
    desks = new_desk(standoff(5)), new_desk(standoff(5))
    for desk, target in zip(desks, ("Boone", "Cole"), strict=True):
        desk.do(c.SetSecrecy(blind=True))
        desk.do(c.Choose(fighter="Ada", target=target), by=ADA)
    one, other = (
        (all_seen_by(desk, THE_REFEREE), desk.fighter("Ada"), desk.present_scene().start)
        for desk in desks
    )
    assert one == other


def test_the_referees_reasons_and_notes_are_his_own(new_desk):
    desk = new_desk(posse("odd", about="A trapdoor waits."))
    desk.do(c.Resolve(), c.SetValues(fighter="Ada", values={"hp": 2}, reason="the trapdoor"))
    assert story(desk).count("trapdoor") == 2
    assert "HP: 2" in story(desk, ADA)
    assert b"trapdoor" not in all_seen_by(desk, ADA)


def test_a_player_acts_only_for_his_own_fighters(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetDice(fighters=["Ada"], real=True))
    for command in (c.Choose(fighter="Ada", action="flee"), c.Resolve(), c.EndScene()):
        with pytest.raises(NotAllowed):
            desk.do(command, by=BOONE)
    desk.do(c.Resolve())
    with pytest.raises(NotAllowed):
        type_in(desk, "1", BOONE)
