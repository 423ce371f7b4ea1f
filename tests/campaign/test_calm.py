"""The calm, guns coming out at any time, and a cease-fire."""

import pytest

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.reading.scenes import scene_keys
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, bank_job, fighter, posse, scene, story, who
from tests.campaign.walk import GAMES

FOUR = ["Cass Bonner", "Jailer Pruitt", "Deputy Lyle", "Martha Tate"]


@pytest.fixture
def jail(new_desk):
    return new_desk(dict(scene_keys("jailbreak")))


def test_in_the_calm_nobody_is_awaited_and_no_round_is_played(jail):
    now = jail.view(THE_TABLE)["scene"]
    assert (now["stage"], now["next"], now["awaited"], now["seems_over"]) == (
        "calm",
        "calm",
        [],
        False,
    )
    with pytest.raises(SixgunError, match="calm"):
        jail.do(c.Resolve())


def test_the_gold_button_leads_from_the_calm_through_a_won_fight_to_the_end(new_desk):
    cast = fighter("Ada", hp=99), fighter("Cole", hp=1), fighter("Widow", waits=True)
    desk = new_desk(scene("arizona", *cast, opening="calm"))

    def gold():
        return desk.view()["referee"]["steps"][0]["command"]["do"]

    assert gold() == "call_opening"
    desk.do(c.CallOpening(), c.Hurt(fighter="Cole", damage=9))
    assert gold() == "cease_fire"
    desk.do(c.CeaseFire())
    assert gold() == "end_scene"


@pytest.mark.parametrize("rules", GAMES)
def test_run_takes_the_calm_as_a_fight(rules):
    calm, fight = (sixgun.load_scene(posse(rules, opening=each)) for each in ("calm", "fight"))
    assert sixgun.run(calm, 3).fighters == sixgun.run(fight, 3).fighters


def test_a_phone_goes_grabs_and_mounts_at_once_and_the_referee_can_undo_it(jail):
    phone = jail.seat("Cass Bonner")
    for action, target in (("grab", "Martha Tate"), ("mount", "Bay Mare")):
        jail.do(c.Choose(fighter="Cass Bonner", action=action, target=target), by=phone)
    jail.do(c.Choose(fighter="Cass Bonner", action="go", place="North road"), by=phone)
    assert {who(jail, name).place for name in ("Martha Tate", "Bay Mare")} == {"North road"}
    jail.undo()
    with Desk(jail.path) as restarted:
        assert who(restarted, "Martha Tate").place == "Hitching rail"
        assert restarted.view(phone)["seat"][0]["holds"] == "Martha Tate"


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("status", ["down", "yielded"])
def test_in_the_calm_one_who_is_out_of_the_fight_can_only_speak(rules, status, new_desk):
    cast = fighter("Ada", player=True), fighter("Cole"), fighter("Dutch")
    desk = new_desk(scene(rules, *cast, opening="calm"))
    desk.do(c.SetValues(fighter="Ada", values={"status": status}))
    phone, plea = desk.seat("Ada"), c.Choose(fighter="Ada", action="other", note="Spare me")
    assert [each["action"] for each in desk.view(phone)["seat"][0]["options"]] == ["other"]
    desk.do(plea, by=phone)
    desk.do(c.Rule())
    assert "Spare me" in story(desk)
    desk.do(plea, by=phone)
    assert "Spare me" in str(desk.do(c.CallOpening()))
    assert desk.view(phone)["seat"][0]["options"] == []


def test_a_roll_for_the_first_words_is_told_after_the_scene_is_set(jail):
    jail.do(c.Choose(fighter="Cass", action="other", note="I knock"), c.RollForDeed(in_6=3))
    assert story(jail).index("hangs at dawn") < story(jail).index("3 in 6")


def test_a_hostage_whom_the_referee_puts_elsewhere_is_free(jail):
    jail.do(c.Choose(fighter="Cass", action="grab", target="Martha"))
    jail.do(c.PutAt(fighters=["Cass"], place="Street"))
    assert who(jail, "Martha Tate").place == "Street"
    jail.do(c.PutAt(fighters=["Martha"], place="Cells"))
    assert (who(jail, "Martha Tate").place, who(jail, "Cass Bonner").captive) == ("Cells", None)


def test_letting_go_takes_no_turn(jail):
    jail.do(c.Choose(fighter="Cass", action="grab", target="Martha"), c.CallOpening())
    jail.do(c.Choose(fighter="Cass", action="let go"))
    assert who(jail, "Cass Bonner").captive is None
    assert "Cass Bonner" in jail.view()["scene"]["awaited"]


def test_a_players_words_go_to_the_referee_who_may_put_them_in_the_story(jail):
    say = c.Choose(fighter="Cass Bonner", action="other", note="offers Pruitt the pie")
    jail.do(say, by=jail.seat("Cass Bonner"))
    assert jail.view()["referee"]["said"] == {"Cass Bonner": "offers Pruitt the pie"}
    assert b"the pie" not in all_seen_by(jail, THE_TABLE)
    jail.do(c.Rule(text="He unlocks the door."))
    assert "offers Pruitt the pie" in story(jail, THE_TABLE)
    assert jail.view()["referee"]["said"] == {}


def test_only_those_named_take_part_in_a_standoff_and_can_be_aimed_at(jail):
    jail.do(c.CallOpening(), c.Resolve(), c.CeaseFire())
    jail.do(*(c.SetValues(fighter=name, values={"status": "standing"}) for name in FOUR))
    jail.do(c.CallOpening(opening="standoff", fighters=FOUR))
    assert jail.view()["scene"]["awaited"] == ["Cass Bonner"]
    assert jail.fighter("Cass")["options"][0]["targets"] == FOUR[1:]
    assert jail.fighter("Dutch")["options"] == []
    jail.do(c.Resolve())
    (draws,) = (m for m in jail.view()["scene"]["picture"]["marks"] if m["shape"] == "draws")
    assert {each["name"] for each in draws["draws"]} == set(FOUR)
    assert (jail.view()["scene"]["moment"], who(jail, "Martha Tate").shots) == ("round 2", 0)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("opening", ["standoff", "duel"])
def test_each_opening_has_new_dice_and_undo_gives_the_same_again(rules, opening, new_desk):
    desk = new_desk(scene(rules, fighter("Ada", hp=900), fighter("Cole", hp=900), house={}))

    def faces():
        desk.do(c.CallOpening(opening=opening), c.Resolve())
        return tuple(desk.game.scene.resolution.faces.values())

    seen = [faces() for _ in range(4)]
    assert len(set(seen)) == 4
    desk.undo()
    assert faces() == seen[-1]


def test_a_standoffs_edge_outlasts_a_call_that_brings_others_into_the_fight(new_desk):
    cast = (
        fighter("Ada", dex=25, hp=900),
        fighter("Cole", dex=1, hp=900),
        fighter("Eli", waits=True),
    )
    desk = new_desk(scene("arizona", *cast, opening="standoff"))
    desk.do(c.Resolve(), c.CallOpening(fighters=["Eli"]), c.Resolve())
    assert "best DRAW" in story(desk).split("Round 1")[1]


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_duel_settles_things_only_if_no_fight_was_going_on(new_desk, rules):
    cast = fighter("Ada", dex=19, hp=900), fighter("Cole", dex=18, hp=900)
    desk = new_desk(scene(rules, *cast, opening="standoff"))
    desk.do(c.Resolve(), c.CallOpening(opening="duel"), c.Resolve())
    assert not desk.view(THE_TABLE)["scene"]["seems_over"]
    desk.do(c.Resolve(), c.CeaseFire())
    for _ in range(2):
        desk.do(c.CallOpening(opening="duel"), c.Resolve())
        assert desk.view(THE_TABLE)["scene"]["seems_over"]


def test_a_standoffs_edge_and_a_surprise_go_to_the_round_that_follows_and_no_further(new_desk):
    quick, slow = fighter("Ada", dex=25, hp=900), fighter("Cole", dex=1, hp=900)
    desk = new_desk(scene("arizona", quick, slow, house={"ammunition": False}))
    desk.do(c.Resolve(), c.Resolve(), c.CallOpening(opening="standoff", surprised=["Cole"]))
    desk.do(c.Resolve(), c.Resolve(), c.Resolve())
    third, fourth = story(desk).split("Round 3")[1].split("Round 4")
    assert "best DRAW" in third and "surprised" in third
    assert "best DRAW" not in fourth and "surprised" not in fourth


def test_in_odd_the_surprised_lose_that_rounds_turn(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", hp=90), fighter("Cole", hp=90), opening="calm"))
    desk.do(c.CallOpening(surprised=["Cole"]), c.Resolve(), c.Resolve())
    assert (who(desk, "Ada").shots, who(desk, "Cole").shots) == (2, 1)


def test_one_who_has_surrendered_cannot_be_surprised(jail):
    jail.do(c.SetValues(fighter="Pruitt", values={"status": "yielded"}))
    with pytest.raises(SixgunError, match="Pruitt"):
        jail.do(c.CallOpening(surprised=["Pruitt"]))


def test_a_second_tap_on_guns_come_out_is_refused(jail):
    tap = c.CallOpening(opening="duel", fighters=FOUR[:2], at=jail.view()["scene"]["at"])
    jail.do(tap)
    with pytest.raises(SixgunError, match="moved on"):
        jail.do(tap)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("then", [c.EndScene(), c.CeaseFire()])
def test_tending_that_was_chosen_is_done_though_no_round_follows(rules, then, new_desk):
    desk = new_desk(posse(rules))
    desk.do(c.Resolve(), c.Hurt(fighters=["Bandit 1", "Bandit 2", "Bandit 3"], damage=99))
    desk.do(c.SetValues(fighter="Boone", values={"status": "down"}))
    desk.do(c.Choose(fighter="Ada", action="tend", target="Boone"), then)
    assert who(desk, "Boone").tended


def test_the_fight_is_not_said_to_be_over_while_an_enemy_waits_or_is_to_come(new_desk):
    desk = new_desk(bank_job())
    desk.do(c.Resolve(), c.Hurt(fighters=["Bank Guard", "Roof Rifleman"], damage=99))
    view = desk.view()
    assert "over" not in view["scene"]["heading"]
    assert view["referee"]["steps"][0]["command"]["do"] == "resolve"


def test_players_know_nothing_of_a_hidden_place_until_someone_goes_there(jail):
    phone = jail.seat("Cass Bonner")
    jail.do(c.CallOpening(), c.CeaseFire())
    for viewer in (THE_TABLE, phone):
        assert b"loft" not in all_seen_by(jail, viewer)
        assert b"Watchman" not in all_seen_by(jail, viewer)
    with pytest.raises(SixgunError) as refusal:
        jail.do(c.Choose(fighter="Cass Bonner", action="go", place="Livery"), by=phone)
    assert "loft" not in str(refusal.value)
    jail.do(c.Order(fighters=["Cass"], place="Livery loft"))
    assert b"Watchman" in all_seen_by(jail, THE_TABLE)


def test_revealing_a_place_shows_those_in_it_and_hiding_one_hides_them(jail):
    jail.do(
        c.SetPlace(name="Livery loft", hidden=False), c.SetPlace(name="Cafe porch", hidden=True)
    )
    seen = [card["name"] for card in jail.view(THE_TABLE)["fighters"]]
    assert "Night Watchman" in seen and "Sheriff Tate" not in seen


def test_the_referee_is_offered_to_reveal_a_hidden_man_once_he_has_fired(jail):
    jail.do(c.CallOpening(), c.Resolve())
    assert jail.view()["referee"]["to_reveal"] == ["Night Watchman"]
    assert b"Watchman" not in all_seen_by(jail, THE_TABLE)


def test_a_prepared_scene_stays_calm_and_its_hidden_place_hides_its_man(jail):
    jail.do(c.ShelveScene(name="Jail"), c.EndScene(), c.OpenShelved(name="Jail"))
    assert jail.view()["scene"]["stage"] == "calm"
    jail.do(c.SetPlace(name="Livery loft", hidden=False))
    assert not who(jail, "Night Watchman").hidden


def test_nothing_that_he_was_in_the_middle_of_follows_him_to_the_next_scene(jail):
    jail.do(c.Choose(fighter="Cass", action="grab", target="Martha"))
    jail.do(c.Choose(fighter="Cass", action="mount", target="Bay"))
    jail.do(c.EndScene(), c.OpenStreet(rules="arizona"))
    cass = who(jail, "Cass Bonner")
    assert (cass.captive, cass.rides, cass.move_now) == (None, None, 12)


def test_a_place_where_a_player_character_stands_cannot_be_hidden(jail):
    with pytest.raises(SixgunError, match="Lupe Ortega"):
        jail.do(c.SetPlace(name="Hitching rail", hidden=True))


def test_a_surprise_ends_with_a_cease_fire(jail):
    jail.do(c.CallOpening(surprised=["Pruitt"]), c.CeaseFire())
    assert not who(jail, "Jailer Pruitt").surprised


def test_after_a_duel_the_fight_is_not_said_to_be_over_while_an_enemy_is_to_come(jail):
    jail.do(c.CallOpening(opening="duel", fighters=FOUR[:2]), c.Resolve())
    assert "over" not in jail.view()["scene"]["heading"]


def test_a_friend_who_is_dragged_to_an_exit_is_carried_clear(jail):
    jail.do(c.SetValues(fighter="Dutch", values={"status": "down"}))
    jail.do(c.Choose(fighter="Cass", action="grab", target="Dutch"))
    jail.do(c.SetValues(fighter="Cass", values={"max_hp": 99, "hp": 99}))
    jail.do(c.PutAt(fighters=["Cass", "Lupe"], place="Creek ford"), c.CallOpening())
    jail.do(c.Choose(fighter="Cass", action="flee"), c.Resolve())
    assert (who(jail, "Dutch Mabry").fled, who(jail, "Dutch Mabry").status) == (True, "down")
    assert "grab" not in [option["action"] for option in jail.fighter("Lupe")["options"]]


def test_a_deed_with_no_words_is_not_left_with_the_referee(jail):
    with pytest.raises(SixgunError, match="Say what"):
        jail.do(c.Choose(fighter="Cass Bonner", action="other", note=" "))


@pytest.mark.parametrize(
    "call",
    [
        c.CallOpening(opening="standoff"),
        c.CallOpening(opening="duel", fighters=["Ada", "Cole"]),
        c.CeaseFire(),
    ],
)
@pytest.mark.parametrize("opening", ["fight", "standoff"])
def test_the_referee_hears_whose_choices_a_call_has_cleared(opening, call, new_desk):
    cast = fighter("Ada", player=True), fighter("Cole"), fighter("Eli", hidden=True)
    desk = new_desk(scene("arizona", *cast, opening=opening))
    desk.do(c.Choose(fighter="Ada", target="Cole"), by=desk.seat("Ada"))
    desk.do(c.Choose(fighter="Eli", target="Cole"))
    aloud, secret = desk.do(call)
    assert "Ada" in aloud and "Eli" not in aloud and not aloud.secret
    assert "Eli" in secret and secret.secret
    assert "Cole" not in aloud + secret


def test_no_choice_is_asked_for_again_when_it_stands_or_the_scene_ends(new_desk):
    desk = new_desk(scene("arizona", fighter("Ada"), fighter("Cole")))
    desk.do(c.Choose(fighter="Ada", target="Cole"))
    assert desk.do(c.CallOpening(surprised=["Cole"])) == desk.do(c.EndScene()) == []


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("opening", ["standoff", "duel"])
def test_a_watch_ends_for_those_who_draw_and_for_nobody_else(rules, opening, new_desk):
    desk = new_desk(scene(rules, *(fighter(name, hp=90) for name in ("Ada", "Boone", "Cole"))))
    desk.do(*(c.Choose(fighter=name, action="watch", target="Cole") for name in ("Ada", "Boone")))
    desk.do(c.Choose(fighter="Cole", action="pass"), c.Resolve())
    desk.do(c.CallOpening(opening=opening, fighters=["Ada", "Cole"]))
    assert [name for name in ("Ada", "Boone") if who(desk, name).watching] == ["Boone"]
