"""Nothing that is done about a hidden place names it to players."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, fighter, lines, posse, scene, story, who

PLACES = [{"name": "Yard"}, {"name": "Cellar", "at": [0, 9], "hidden": True}]


def test_its_conditions_come_and_go_unseen(new_desk):
    desk = new_desk(posse("odd", place=PLACES))
    desk.do(c.Resolve(), c.SetCondition(place="Cellar", text="smoke", rounds=1), c.Resolve())
    assert story(desk).count("smoke") >= 2
    assert b"Cellar" not in all_seen_by(desk, THE_TABLE)


def test_only_the_hidden_watch_it(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", player=True), fighter("Cole"), place=PLACES))
    watch = {"action": "watch", "place": "Cellar"}
    with pytest.raises(SixgunError):
        desk.do(c.Choose(fighter="Cole", **watch))
    desk.do(c.SetValues(fighter="Cole", values={"hidden": True}))
    desk.do(c.Choose(fighter="Cole", **watch), c.Resolve())
    desk.do(c.SetValues(fighter="Cole", values={"hidden": False}))
    assert b"Cellar" not in all_seen_by(desk, THE_TABLE)


def rats(rules, **keys):
    """Rat 1 is in sight, Rat 2 is hidden, and Rat 3 is in the cellar."""
    cast = [
        fighter("Ada", player=True, hp=40),
        fighter("Teller", bystander=True),
        fighter("Rat 1", "Rats", hp=40),
        fighter("Rat 2", "Rats", hidden=True),
        fighter("Rat 3", "Rats", place="Cellar", hp=17),
    ]
    return scene(rules, *cast, place=PLACES, **keys)


@pytest.mark.parametrize("rules", ["odd", "arizona"])
@pytest.mark.parametrize("opening", ["calm", "fight"])
@pytest.mark.parametrize(("mover", "place"), [("Rat 3", "Yard"), ("Rat 1", "Cellar")])
def test_one_whom_the_rules_reveal_takes_the_next_number(new_desk, rules, opening, mover, place):
    desk = new_desk(rats(rules, opening=opening))
    desk.do(c.Choose(fighter=mover, action="go", place=place))
    while (opening == "fight" and desk.game.scene.fight.round == 0) or desk.game.scene.under_way:
        desk.do(c.Resolve(pace="beat"))
    assert b"Rat 3" not in all_seen_by(desk, THE_TABLE)
    assert (who(desk, "Rat 2").max_hp, who(desk, "Rat 2").hidden) == (17, False)


def test_one_who_comes_out_to_grab_someone_is_told_to_have_him(new_desk):
    desk = new_desk(rats("odd", opening="calm"))
    desk.do(c.Choose(fighter="Ada", action="grab", target="Teller"))
    desk.do(c.Choose(fighter="Ada", action="let go"))
    desk.do(c.Choose(fighter="Rat 3", action="grab", target="Teller"))
    assert {"Rat", "2", "Teller."} <= {*lines(desk, THE_TABLE)[-1].split()}


def test_a_knife_man_who_only_passes_through_does_not_name_it(new_desk):
    desk = new_desk(scene("odd", fighter("Cole", weapon="knife"), fighter("Ada"), place=PLACES))
    desk.do(c.Choose(fighter="Cole", target="Ada", place="Cellar"), c.Resolve())
    assert who(desk, "Cole").shots == 1
    assert b"Cellar" not in all_seen_by(desk, THE_TABLE)
