"""The bank job in saved play: places, orders and conditions, where they meet everything else."""

import pytest

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import (
    all_seen_by,
    asked,
    bank_job,
    fighter,
    lines,
    posse,
    story,
    type_in,
    who,
)

LAWMEN = ["Bank Guard", "Roof Rifleman"]


@pytest.fixture
def bank(new_desk):
    return new_desk(bank_job())


def plan(desk, name):
    return desk.view()["referee"]["plans"][name]["brief"]


def card(desk, name, viewer=THE_TABLE):
    return next(each for each in desk.view(viewer)["fighters"] if each["name"] == name)


def test_a_beat_at_a_time_on_real_dice_with_restarts_gives_the_fight_that_run_gives(bank):
    outcome = sixgun.run(sixgun.load_scene("bank-job"), 1, rounds=3)
    faces = {name: list(report["rolls"]) for name, report in outcome.fighters.items()}
    bank.do(c.SetDice(group="npcs", real=True), c.SetDice(group="players", real=True))
    while bank.game.scene.fight.round < 3 or bank.game.scene.under_way:
        with Desk(bank.path) as desk:
            if asks := desk.view()["asks"]:
                type_in(desk, str(faces[asks[0]["fighter"]].pop(0)))
            else:
                desk.do(c.Resolve(pace="beat"))
    bank.do(c.EndScene())
    assert [line.replace("*", "") for line in lines(bank)] == outcome.log
    assert not any(faces.values())


def test_players_are_not_shown_who_is_coming_who_waits_or_any_note(bank):
    bank.do(
        c.SetPlace(name="Lobby", note="a trapdoor"),
        c.SetValues(fighter="Josie", values={"note": "a trapdoor spider"}),
        c.SetScene(values={"note": "the trapdoor is greased"}),
        c.Resolve(),
        c.SetCondition(fighters=["Josie"], text="over the trapdoor", rounds=1, secret=True),
    )
    for viewer in (THE_TABLE, bank.seat("Josie Vane")):
        for secret in (b"trapdoor", b"Coldiron", b"flees_at", b"derringer"):
            assert secret not in all_seen_by(bank, viewer)
    assert card(bank, "Widow Marsh")["part"] == "bystander"
    bank.do(c.Resolve())
    assert b"trapdoor" not in all_seen_by(bank, bank.seat("Josie Vane"))
    assert '"over the trapdoor" ends' in story(bank)
    assert card(bank, "Marshal Coldiron")["part"] == "fights"


def test_one_order_sends_a_side_and_one_who_stays_keeps_his_roof(bank):
    notices = bank.do(c.Order(fighters=LAWMEN, target="Big Tom"))
    assert notices == ["Roof Rifleman stays put, and cannot attack Big Tom."]
    assert plan(bank, "Bank Guard") == "attack Big Tom"
    bank.do(c.Order(fighters=["Roof Rifleman"], target="Big Tom"))
    assert plan(bank, "Roof Rifleman") == "close in on Big Tom"


def test_a_bystander_who_is_given_an_order_acts_for_one_round(bank):
    bank.do(c.Order(fighters=["Drummer"], place="Street"), c.Resolve())
    assert (who(bank, "Drummer").place, who(bank, "Drummer").bystander) == ("Street", True)
    assert "Drummer" not in bank.view()["referee"]["plans"]


def test_one_left_on_the_way_keeps_going_unless_he_is_put_somewhere(bank):
    bank.do(c.Choose(fighter="Preacher", action="go", place="Jail"), c.Resolve())
    assert (card(bank, "Preacher")["place"], card(bank, "Preacher")["going_to"]) == (None, "Jail")
    bank.do(c.SetPlace(name="Jail", to="Calaboose"))
    assert plan(bank, "Preacher") == "go to Calaboose"
    bank.do(c.PutAt(fighters=["Preacher"], place="Lobby"))
    assert lines(bank, THE_TABLE)[-1] == "Preacher is now at Lobby."
    assert plan(bank, "Preacher") == "attack Bank Guard, careful"


def test_a_change_of_the_map_in_mid_round_counts_from_there_and_outlasts_a_restart(bank):
    bank.do(c.Resolve(pace="beat"), c.SetSight(place="Lobby", other="Behind", sees=False))
    with Desk(bank.path) as reopened:
        reopened.do(c.Resolve())
    assert who(bank, "Josie Vane").shots == 0
    bank.undo(2)
    bank.do(c.Resolve())
    assert who(bank, "Josie Vane").shots == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (c.SetPlace(name="lobby", new=True), "already"),
        (c.SetPlace(name="Lobby", to="street"), "two places have this name"),
        (c.SetPlace(name="Lobby", sees=["Vault"]), "unknown place"),
        (c.SetPlace(name="Lobby", cover=9), "from 0 to 4"),
        (c.SetScene(values={"distance": 5}), "not both"),
        (c.SetValues(fighter="Teller", values={"place": "Mars"}), "unknown place"),
        (c.Hurt(fighter="Teller", damage="lots of d"), "is not dice"),
        (c.Choose(fighter="Josie", target="Guard", location="head"), "Only a called shot"),
        (c.Choose(fighter="Josie", target="Guard", modifiers=["two guns"]), "impossible modifier"),
        (c.Choose(fighter="Teller", action="pass"), "nothing to choose now"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(command, message, bank):
    with pytest.raises(SixgunError, match=message):
        bank.do(command)


def test_the_first_place_takes_everyone_in_and_the_distance_goes(new_desk):
    desk = new_desk(posse("arizona"))
    assert card(desk, "Ada")["at"] is None
    desk.do(c.SetPlace(name="Saloon"), c.AddFighters(fighters=[fighter("Deputy")]))
    assert {each["place"] for each in desk.view()["fighters"]} == {"Saloon"}
    assert "distance" not in desk.view()["referee"]["settings"]
    desk.do(c.EndScene(), c.OpenStreet(rules="arizona"))
    assert who(desk, "Ada").place is None


def test_damage_in_dice_is_one_roll_for_all_and_takes_real_dice(bank):
    bank.do(c.SetDice(group="npcs", real=True), c.Hurt(fighters=["Tom", "Horse"], damage="2d6"))
    assert asked(bank) == [("Getaway Horse", 6, "damage taken")] * 2
    type_in(bank, "3 4")
    assert (who(bank, "Big Tom").hp, who(bank, "Getaway Horse").hp) == (11, 3)


def test_an_unmasking_in_mid_round_changes_no_die_and_keeps_his_wounds_drawn(new_desk):
    masked, plain = new_desk(posse("odd")), new_desk(posse("odd"))
    masked.do(c.Resolve(pace="beat"), c.Rename(fighter="Bandit 1", to="The Sheriff"), c.Resolve())
    plain.do(c.Resolve())
    assert "Bandit 1 is The Sheriff." in lines(masked, THE_TABLE)
    assert [f.hp for f in masked.game.cast.values()] == [f.hp for f in plain.game.cast.values()]
    assert card(masked, "The Sheriff")["hits"] == card(plain, "Bandit 1")["hits"] != []
    masked.do(c.MoveShot(shooter="Ada", target="Bandit 2"))
    assert who(masked, "The Sheriff").hp > who(plain, "Bandit 1").hp


def test_a_chance_to_hit_is_shown_only_where_it_gives_no_number_away(bank):
    def aim():
        (josie,) = bank.view(bank.seat("Josie Vane"))["seat"]
        return josie["options"][0]["aims"]["Bank Guard"]

    assert aim() == {"yards": 6, "range": "short", "cover": 3, "chances": None}
    bank.do(c.SetSecrecy(npc_numbers=True))
    assert (aim()["chances"]["ordinary"], aim()["chances"]["ordinary+called shot"]) == (55, 35)


def test_a_seated_player_presses_draw_for_the_die_that_would_have_been_rolled(new_desk):
    keys = posse("arizona", opening="standoff")
    pressed, plain = new_desk(keys), new_desk(keys)
    draw = pressed.view(seated=["Ada"])["referee"]["steps"][0]["command"]
    pressed.do(c.Resolve(**draw))
    (ask,) = pressed.view(pressed.seat("Ada"))["asks"]
    assert (ask["fighter"], ask["press"]) == ("Ada", True)
    type_in(pressed, "", pressed.seat("Ada"))
    plain.do(c.Resolve(pace="beat"))
    assert lines(pressed) == lines(plain)
