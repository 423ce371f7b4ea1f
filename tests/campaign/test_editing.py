"""The editor's Undo, and a new name for a side."""

import pytest

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.prep.edits import MOST_UNDONE
from tests.campaign.builders import fighter, posse, scene


def edit(desk, *commands, name="Bank"):
    desk.do(c.EditShelved(name=name, commands=list(commands)))


def sides(desk):
    return {each["name"]: each["side"] for each in desk.view()["fighters"]}


@pytest.fixture
def bank(tmp_path):
    with Desk(tmp_path / "west.sixgun") as desk:
        keys = scene("arizona", fighter("Guard", "Law"), fighter("Cole", "Gang"))
        desk.do(c.ShelveScene(name="Bank", scene=keys))
        yield desk


def test_edits_are_undone_in_turn_after_a_restart_and_a_new_name(bank):
    before = []
    for command in (
        c.SetPlace(name="Vault"),
        c.SetValues(fighter="Guard", values={"hp": 3, "note": "Asleep."}),
        c.RenameSide(side="law", to="Pinkertons"),
        c.Retire(fighter="Cole"),
    ):
        before.append(bank.prep.shelved("Bank"))
        edit(bank, command)
    edit(bank, c.SetValues(fighter="Guard", values={"hp": 3}))  # no change, so nothing to undo
    bank.do(c.RenameShelved(name="Bank", to="Heist"))
    with Desk(bank.path) as again:
        for earlier in reversed(before):
            again.do(c.UndoShelved(name="Heist"))
            assert again.prep.shelved("Heist") == earlier | {"name": "Heist"}
        with pytest.raises(SixgunError):
            again.do(c.UndoShelved(name="Heist"))


def test_only_the_latest_edits_are_kept_and_a_copy_has_none(bank):
    for n in range(MOST_UNDONE + 2):
        edit(bank, c.SetScene(values={"title": f"Take {n}"}))
    bank.do(c.CopyShelved(name="Bank"), *[c.UndoShelved(name="Bank")] * MOST_UNDONE)
    assert bank.prep.shelved("Bank")["scene"]["title"] == "Take 1"
    for name in ("Bank", "Bank (2)"):
        with pytest.raises(SixgunError):
            bank.do(c.UndoShelved(name=name))


def test_the_partys_new_name_goes_on_to_the_next_scene_and_no_two_sides_merge(bank):
    bank.do(c.OpenScene(scene=posse("arizona"), seed=1))
    with pytest.raises(SixgunError):
        bank.do(c.RenameSide(side="Law", to="gang"))
    bank.do(c.RenameSide(side="Law", to="Earps"))
    assert set(sides(bank).values()) == {"Earps", "Gang"}
    bank.do(c.EndScene(), c.OpenShelved(name="Bank"))
    assert (sides(bank)["Ada"], sides(bank)["Guard"]) == ("Earps", "Law")
