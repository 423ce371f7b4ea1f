"""Each way in which the referee overrules the dice."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from tests.campaign.builders import asked, fighter, lines, posse, scene, story, type_in, who

BEAT = c.Resolve(pace="beat")


@pytest.fixture
def wrong_bandit(new_desk):
    """Ada is first, and cripples the gun arm of Bandit 1. Both bandits would miss."""
    desk = new_desk(
        scene(
            "arizona",
            fighter("Ada", hp=9, drawn=True, rolls=[6, 18, 7, 4]),
            fighter("Bandit 1", "Gang", hp=6, drawn=True, rolls=[3, 2]),
            fighter("Bandit 2", "Gang", hp=6, drawn=True, rolls=[2, 2]),
        )
    )
    desk.do(c.Resolve())
    return desk


def test_moving_a_shot_takes_back_the_wound_the_dropped_gun_and_the_lost_turn(wrong_bandit):
    hit = wrong_bandit.roster()["fighters"]["Bandit 1"]
    assert (hit["hp"], hit["crippled"], hit["in_hand"]) == (2, ["right arm"], None)
    wrong_bandit.do(c.MoveShot(shooter="ada", target="bandit 2"))
    after, told = wrong_bandit.roster()["fighters"], story(wrong_bandit)
    assert after["Bandit 2"] == hit
    assert [after["Bandit 1"][key] for key in ("hp", "crippled", "in_hand")] == [6, [], "revolver"]
    assert "Ada fires at Bandit 2: 18*" in told
    assert "Bandit 1 fires at Ada: 2*" in told
    assert "Bandit 1 loses the turn" not in told
    assert "Bandit 2 fires" not in told
    wrong_bandit.undo()
    assert wrong_bandit.roster()["fighters"]["Bandit 1"] == hit


def test_a_moved_shot_asks_only_for_the_dice_that_are_new(new_desk):
    ada, cole = fighter("Ada", target="Boone"), fighter("Cole", "Gang", hp=1)
    desk = new_desk(scene("odd", ada, fighter("Boone", "Gang", hp=9), cole))
    desk.do(c.SetDice(fighters=["Ada", "Cole"], real=True), BEAT)
    type_in(desk, "5")
    desk.do(c.MoveShot(shooter="Ada", target="Cole"))
    assert (who(desk, "Boone").hp, who(desk, "Cole").strength) == (9, 6)
    desk.do(BEAT)
    assert asked(desk) == [("Cole", 20, "STR save")]


def test_a_later_shot_stays_moved_when_an_earlier_one_is_moved_too(new_desk):
    desk = new_desk(
        scene(
            "odd",
            fighter("Ada", "Law", hp=20, rolls=[4]),
            fighter("Boone", "Law", hp=20, rolls=[1]),
            fighter("Cole", "Gang", hp=1, rolls=[1]),  # his STR save is a beat, which will go
            fighter("Dutch", "Gang", hp=9),
            fighter("Eli", "Gang", hp=9),
        )
    )
    desk.do(c.Resolve(), c.MoveShot(shooter="Boone", target="Eli"))
    desk.do(c.MoveShot(shooter="Ada", target="Dutch"))
    assert [who(desk, name).hp for name in ("Cole", "Dutch", "Eli")] == [1, 5, 8]
    assert not who(desk, "Boone").aimed_at


def test_a_shot_is_not_moved_under_a_later_ruling_that_would_wipe_out_its_wound(wrong_bandit):
    wrong_bandit.do(c.Hurt(fighter="Bandit 2", damage=1))
    with pytest.raises(SixgunError, match="ruled since that shot: damage to Bandit 2"):
        wrong_bandit.do(c.MoveShot(shooter="Ada", target="Bandit 2"))


def test_a_shot_is_not_moved_once_the_cast_has_changed(wrong_bandit):
    wrong_bandit.do(c.Retire(fighter="Bandit 1"))
    assert wrong_bandit.view()["referee"]["shots"] == []
    with pytest.raises(SixgunError, match="cast or the setting has changed"):
        wrong_bandit.do(c.MoveShot(shooter="Ada", target="Bandit 2"))


def test_later_rulings_are_taken_back_with_a_moved_shot_and_latecomers_stay(wrong_bandit):
    wrong_bandit.do(
        c.SetValues(fighter="Bandit 2", values={"cover": 4}),
        c.Hurt(fighter="Ada", damage=2),
        c.AddFighters(fighters=[fighter("Deputy", "Ada")]),
        c.SetValues(fighter="Ada", values={"note": "owes Doc $5"}),
    )
    later = ["a ruling on Bandit 2 (Cover: 4)", "damage to Ada"]
    assert wrong_bandit.shot("Ada")["later"] == later
    notices = wrong_bandit.do(c.MoveShot(shooter="Ada", target="Bandit 2", take_back=True))
    assert notices == [f"Taken back with the shot: {' and '.join(later)}."]
    assert (who(wrong_bandit, "Bandit 2").cover, who(wrong_bandit, "Ada").hp) == (0, 9)
    assert "cover" not in story(wrong_bandit).lower()
    assert "Ada takes 2" not in story(wrong_bandit)
    assert "Deputy arrives" in story(wrong_bandit)
    assert (who(wrong_bandit, "Deputy").shots, who(wrong_bandit, "Ada").note) == (0, "owes Doc $5")


@pytest.mark.parametrize(
    ("shooter", "target", "message"),
    [
        ("Bandit 1", "Ada", "has no shot"),
        ("Ada", "Ada", "other than"),
        ("Ada", "Bandit 1", "other"),
    ],
)
def test_a_shot_that_cannot_be_moved_says_so(shooter, target, message, wrong_bandit):
    with pytest.raises(SixgunError, match=message):
        wrong_bandit.do(c.MoveShot(shooter=shooter, target=target))


def test_a_ruling_in_mid_round_leaves_what_was_told_and_changes_what_follows(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(BEAT)
    told = lines(desk)
    desk.do(c.SetValues(fighter="Boone", values={"status": "down"}, reason="faints"), c.Resolve())
    assert lines(desk)[: len(told) + 1] == [
        *told,
        "The referee rules on Boone. Status: down. (faints)",
    ]
    assert [who(desk, name).shots for name in ("Ada", "Boone", "Bandit 3")] == [1, 0, 1]


def test_a_crippled_arm_can_be_ruled_and_the_gun_falls(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Resolve(), c.SetValues(fighter="Ada", values={"crippled": "Right Arm"}))
    assert (who(desk, "Ada").crippled, who(desk, "Ada").in_hand) == (("right arm",), None)


@pytest.mark.parametrize("values", [{"hp": 99}, {"hp": "lots"}, {"hpp": 1}, {"target": "Ada"}])
def test_a_value_that_cannot_be_is_refused(values, new_desk):
    with pytest.raises(SixgunError, match='fighter "Ada"'):
        new_desk(posse("odd")).do(c.SetValues(fighter="Ada", values=values))


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_damage_or_healing_that_cannot_tell_says_so(rules, new_desk):
    desk = new_desk(posse(rules))
    desk.do(c.Hurt(fighter="Ada", damage=99))
    with pytest.raises(SixgunError, match="Ada is dead, and cannot take damage"):
        desk.do(c.Hurt(fighter="Ada", damage=1))
    notices = desk.do(c.SetValues(fighter="Ada", values={"hp": 5}))
    assert notices == ["Ada is still dead. Set the status too."]


def test_damage_that_armour_stops_says_so(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", armour=3), fighter("Cole")))
    desk.do(c.Hurt(fighter="Ada", damage=2))
    assert "2 - 3 Armour" in story(desk)


def test_a_modifier_lasts_a_round_or_until_it_is_removed(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(
        c.Modify(fighter="Ada", name="mount"),
        c.Modify(fighter="Ada", name="dust", to_hit=-3, lasting=True),
        c.Resolve(),
        c.Resolve(),
        c.Modify(fighter="Ada", name="dust", remove=True),
        c.Resolve(),
    )
    assert who(desk, "Ada").shots == 3
    assert (story(desk).count("-2 mounted"), story(desk).count("-3 dust")) == (1, 2)


def test_cover_stays_and_a_range_is_for_one_round(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(
        c.SetValues(fighter="Bandit 1", values={"cover": 4}),
        c.SetValues(fighter="Ada", values={"range": 70}),
        c.Resolve(),
        c.Resolve(),
    )
    first, second = (line for line in lines(desk) if line.startswith("Ada fires"))
    assert "-2 extreme range -4 cover" in first
    assert "+1 medium range -4 cover" in second


@pytest.mark.parametrize(("manner", "die"), [("impaired", "d4"), ("enhanced", "d12")])
def test_an_attack_can_be_impaired_or_enhanced_while_its_die_is_awaited(manner, die, new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve())
    desk.do(c.SetValues(fighter="Ada", values={"this_attack": manner}))
    type_in(desk, "3")
    assert f"{manner}, {die}: 3*" in story(desk)
    desk.do(c.Resolve())
    assert asked(desk) == [("Ada", 6, "damage")]


def test_a_blast_rolls_apart_for_each_target_named_and_one_can_be_moved(new_desk):
    keys = posse("odd")
    keys["fighter"][0] |= {"weapon": "dynamite", "rolls": [3, 11]}
    desk = new_desk(keys)
    desk.do(c.NameTargets(fighter="Ada", targets=["Bandit 2", "Bandit 3"]), BEAT)
    assert [who(desk, f"Bandit {n}").hp for n in (1, 2, 3)] == [14, 11, 3]
    desk.do(c.MoveShot(shooter="Ada", target="Bandit 1", instead_of="Bandit 3"))
    assert [who(desk, f"Bandit {n}").hp for n in (1, 2, 3)] == [3, 11, 14]
    with pytest.raises(SixgunError, match="already fired"):
        desk.do(c.NameTargets(fighter="Ada", targets=["Bandit 2"]))
    with pytest.raises(SixgunError, match="no blast weapon"):
        desk.do(c.NameTargets(fighter="Boone", targets=["Bandit 2", "Bandit 3"]))


def test_a_save_is_called_for_and_each_call_has_its_own_die(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(*[c.CallSave(fighter="Ada", save="wil")] * 4)
    _title, *saves = lines(desk)
    assert ["a WIL save" in line for line in saves] == [True] * 4
    assert len(set(saves)) > 1


@pytest.mark.parametrize("rules", ["odd", "arizona"])
@pytest.mark.parametrize("real", [[], ["Ada"]], ids=["after a beat", "at a prompt"])
def test_a_deputy_added_in_round_2_changes_nobody_elses_roll_or_turn(rules, real, new_desk):
    told = []
    for arrivals in ([], [c.AddFighters(fighters=[fighter("Deputy", "Law", hp=9)])]):
        desk = new_desk(posse(rules, tactics="random"))
        desk.do(c.Resolve(), c.SetDice(fighters=real, real=True), BEAT, *arrivals)
        desk.do(c.SetDice(fighters=real, real=False), c.Resolve())
        told.append(lines(desk))
    told[1].remove("Deputy arrives, and acts from the next round.")
    assert told[0] == told[1]
    desk.do(c.Resolve())
    assert "Deputy" in story(desk).split("Round 3")[1]


def test_a_fighter_who_changes_sides_turns_his_gun(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetValues(fighter="Bandit 3", values={"side": "Law"}), c.Resolve())
    assert "Bandit 3 attacks Bandit 1" in story(desk)


def test_the_sides_can_be_put_in_another_order_but_not_before_a_standoff_sets_it(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetOrder(sides=["gang"]), BEAT)
    assert [who(desk, name).shots for name in ("Ada", "Bandit 1")] == [0, 1]
    with pytest.raises(SixgunError, match="once the standoff is over"):
        new_desk(posse("odd", opening="standoff")).do(c.SetOrder(sides=["gang"]))


def test_a_scene_ends_on_the_referees_word_whoever_is_standing(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetDice(fighters=["Ada"], real=True), c.Resolve(), c.EndScene())
    assert "Still standing: Law and Gang." in story(desk)
    assert not asked(desk)


def test_killing_someone_inside_a_tied_group_skips_nobody(new_desk):
    desk = new_desk(
        scene(
            "arizona",
            fighter("Ada", hp=9, target="Boone", rolls=[4, 19, 15, 6]),
            fighter("Boone", hp=2, target="Ada", rolls=[4, 19, 15, 1]),
            fighter("Cole", target="Ada", rolls=[4, 19, 15, 2]),
            fighter("Dutch", target="Ada", rolls=[3, 19, 15, 3]),
        )
    )
    desk.do(BEAT, BEAT)
    assert (who(desk, "Boone").status, who(desk, "Ada").hp) == ("dead", 6)
    desk.do(BEAT)
    assert who(desk, "Ada").hp == 3
