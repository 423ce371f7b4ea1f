from tests.rules.table import odd

TOUGH = {"hp": 20}


def standoff(*fighters, **keys):
    return odd(*(TOUGH | each for each in fighters), opening="standoff", **keys)


def test_whoever_fails_the_save_does_not_fire():
    table = standoff({}, {}).play(Ada=[11], Boone=[11])
    assert table.shots == [0, 0]
    assert "whoever fails the save does not fire" in table.story


def test_draw_0_still_fires():
    assert standoff({}, {}).play(Ada=[10, 1], Boone=[11]).shots == [1, 0]


def test_one_shot_at_a_higher_draw_loses_the_shot_even_if_armour_stopped_it():
    table = standoff({}, {"armour": 3}).play(Ada=[1, 2], Boone=[2])
    assert (table.shots, table["Boone"].hp) == ([1, 0], 20)
    assert "Boone was shot first, and loses the shot" in table.story


def test_a_lost_shot_spares_its_target():
    table = standoff({"target": "Boone"}, {"target": "Cole"}, {"target": "Ada"})
    assert table.play(Ada=[1, 1], Boone=[2], Cole=[3, 1]).shots == [1, 0, 1]


def test_equal_draws_fire_together_and_can_kill_each_other():
    frail = {"hp": 1, "str": 1}
    table = standoff(frail, frail).play(Ada=[5, 6], Boone=[5, 6])
    assert (table.statuses, table.fight.winner) == (["dead", "dead"], None)
    assert "A tie: Ada and Boone act in the same instant." in table.story


def test_tied_hits_land_in_scene_order_each_with_its_own_save():
    table = standoff({"target": "Cole"}, {"target": "Cole"}, {"hp": 0})
    table.play(Ada=[5, 1], Boone=[5, 5], Cole=[20, 9, 5])
    assert "9 against STR 9" in table.story
    assert (table["Cole"].strength, table["Cole"].status) == (4, "down")


def test_the_target_stands_as_named_even_when_dead():
    table = standoff({"target": "Cole"}, {"target": "Cole"}, {"hp": 1, "str": 1})
    table.play(Ada=[1, 6], Boone=[2, 6], Cole=[20])
    assert table.shots == [1, 1, 0]
    assert "Cole is already dead" in table.story


def test_a_target_may_be_an_ally():
    table = standoff({"side": "Law", "target": "Boone"}, {"side": "Law"}, {})
    assert table.play(Ada=[1, 4], Boone=[20], Cole=[20])["Boone"].hp == 16


def test_one_who_holds_fire_still_saves_and_his_draw_counts_for_the_order():
    table = standoff({}, {"hold_fire": True}).play(Ada=[9, 1], Boone=[1])
    assert (table.shots, table.fight.turn_order()) == ([1, 0], ["Boone", "Ada"])


def test_tied_sides_keep_scene_order_and_those_with_no_draw_go_last():
    held = {"hold_fire": True}
    table = standoff(held, held, held, held).play(Ada=[20], Boone=[10], Cole=[3], Dell=[3])
    assert table.fight.turn_order() == ["Cole", "Dell", "Boone", "Ada"]


def test_an_unfired_target_is_told_only_under_reveal_unfired():
    def story(**house):
        return standoff({}, {}, house=house).play(Ada=[20], Boone=[20]).story

    assert "aiming" not in story()
    assert "Ada was aiming at Boone." in story(reveal_unfired=True)


def test_a_fight_follows_unless_the_scene_says_not():
    assert standoff({}, {}).play(Ada=[20], Boone=[20]).fight.goes_on()
    assert not standoff({}, {}, fight_on=False).play(Ada=[20], Boone=[20]).fight.goes_on()
