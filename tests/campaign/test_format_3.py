"""Campaigns saved in format 3, while a deed waits and a man watches a door. Never make them again.

Beside each is what it held when it was saved, and how it ends if the deed works.
"""

from hashlib import sha256
from pathlib import Path

from sixgun.referee import commands as c
from tests.campaign import test_format_2
from tests.campaign.builders import finish_as_refereed

FOLDER = Path(__file__).parent / "format-3"


def holdings(desk):
    view, game = desk.view(), desk.game
    pictures = {**game.pictures, "the ground": game.scene.ground["picture"]}
    return test_format_2.holdings(desk) | {
        "stop": [view["scene"]["stop"][key] for key in ("kind", "fighters", "words")],
        "ties": [[f[key] for key in ("watching", "holds", "rides")] for f in view["fighters"]],
        "pictures": {who: sha256(desk.picture(key)).hexdigest() for who, key in pictures.items()},
        "ground": game.scene.ground,
        "hidden places": [name for name, each in game.scene.fight.places.items() if each.hidden],
        "party": [
            [m["name"], m["here"], m["dollars"]] for m in view["referee"]["party"]["members"]
        ],
        "recaps": [recap.lines for recap in game.recaps.values()],
    }


def ending(desk):
    desk.do(c.Rule(text="The lamp goes out."))
    finish_as_refereed(desk)
    return {name: [f.status, f.hp, f.shots, f.place] for name, f in desk.game.everyone().items()}


def test_it_opens_whole_at_the_deed_and_can_be_finished(saved):
    desk, held = saved
    at_the_end = held.pop("at the end")
    assert holdings(desk) == held
    assert ending(desk) == at_the_end


def test_every_step_and_every_edit_of_a_prepared_scene_can_be_undone(saved):
    desk, _ = saved
    while desk.history.head:
        assert desk.view()["fighters"]
        desk.undo()
    desk.do(c.UndoShelved(name="Jail"), c.OpenShelved(name="Jail"))
    assert desk.game.scene.ground is None
    assert desk.picture(desk.game.pictures["Pruitt"])
