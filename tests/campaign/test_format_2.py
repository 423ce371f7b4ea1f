"""Campaigns saved in format 2, mid-roll among places and with a shelf. They are never made again.

Beside each is what it held when it was saved, and how it ends if the wanted die is a 4.
"""

from pathlib import Path

from sixgun.referee.commands import (
    AddFighters,
    OpenShelved,
    Resolve,
    RestoreShelved,
)
from sixgun.referee.step import THE_TABLE, Viewer
from tests.campaign.builders import asked, copy_of, finish_as_refereed, lines, type_in

FOLDER = Path(__file__).parent / "format-2"


def holdings(desk):
    view = desk.view()
    return {
        "referee": lines(desk),
        "table": lines(desk, THE_TABLE),
        "asked": [list(ask) for ask in asked(desk)],
        "places": [
            [p[key] for key in ("name", "at", "cover", "note")] for p in view["scene"]["places"]
        ],
        "fighters": [
            [f[key] for key in ("name", "hp", "at", "conditions", "note")] for f in view["fighters"]
        ],
        "shelf": [each["name"] for each in desk.prep.shelf],
        "stock": list(desk.prep.stock),
        "offers": view["referee"]["offers"],
    }


def test_it_opens_whole_at_the_die_that_was_wanted_and_can_be_finished(saved):
    desk, held = saved
    at_the_end = held.pop("at the end")
    assert holdings(desk) == held
    type_in(desk, "4")
    finish_as_refereed(desk)
    assert {
        name: [f.status, f.hp, f.shots] for name, f in desk.game.everyone().items()
    } == at_the_end


def test_every_step_of_it_can_be_undone_and_every_prepared_scene_opened(saved):
    desk, held = saved
    while desk.history.head:
        assert desk.view()["fighters"]
        desk.undo()
    desk.do(RestoreShelved(name="Scrapped"))
    for name in [*held["shelf"], "Scrapped"]:
        desk.do(OpenShelved(name=name))
    assert desk.view()["scene"]["number"] == 3


def test_a_standoff_keeps_whose_secret_each_target_is_and_who_has_retired(tmp_path):
    with copy_of(FOLDER, "sealed", tmp_path) as desk:
        phones = [Viewer(seat=("Ada",), phone=each) for each in ("0123456789ab", "another")]
        hers, theirs = (desk.view(phone)["seat"][0] for phone in phones)
        assert hers["choice"]["target"] == "Dutch"
        assert (theirs["choice"], theirs["crippled"]) == (None, ["left leg"])
        assert desk.view()["referee"]["plans"]["Ben"]["words"] == "sealed"
        desk.do(Resolve(), AddFighters(fighters=[{"name": "Wren", "player": True}]))
        assert desk.game.everyone()["Wren"].id == "Wren#2"
