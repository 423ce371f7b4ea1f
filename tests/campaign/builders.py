"""Scenes to play, and short ways to look at a campaign."""

import json
import shutil
from pathlib import Path

from sixgun.core.story import plain_lines
from sixgun.reading.scenes import scene_keys
from sixgun.referee.commands import EndScene, EnterDice, Resolve, SetDice
from sixgun.referee.desk import Desk
from sixgun.referee.log import markdown
from sixgun.referee.step import THE_REFEREE


def fighter(name, side=None, **keys):
    return {"name": name, "side": side or name, **keys}


def scene(rules, *fighters, **keys):
    return {"rules": rules, "tactics": "first", "fighter": list(fighters), **keys}


def posse(rules, **keys):
    """Two players against three bandits, all hard enough to last some rounds."""
    return scene(
        rules,
        fighter("Ada", "Law", hp=20, dex=14, player=True),
        fighter("Boone", "Law", hp=20, dex=12, player=True, backup=["rifle"]),
        *(fighter(f"Bandit {n}", "Gang", hp=14) for n in (1, 2, 3)),
        **keys,
    )


def bank_job():
    return dict(scene_keys("bank-job"))


def lines(desk, viewer=THE_REFEREE):
    return plain_lines(desk.story(viewer))


def story(desk, viewer=THE_REFEREE):
    return "\n".join(lines(desk, viewer))


def who(desk, name):
    return desk.game.everyone()[name]


def asked(desk, viewer=THE_REFEREE):
    return [(ask["fighter"], ask["sides"], ask["purpose"]) for ask in desk.view(viewer)["asks"]]


def type_in(desk, row, by=THE_REFEREE):
    """Answer the first die that is wanted."""
    return desk.do(EnterDice(answers={desk.view(by)["asks"][0]["id"]: row}), by=by)


def all_seen_by(desk, viewer):
    """The viewer's screen and export, as the bytes that would be sent."""
    return (json.dumps(desk.view(viewer)) + markdown(desk.story(viewer))).encode()


def copy_of(folder, name, tmp_path):
    """A checked-in campaign is only ever opened as a copy."""
    return Desk(Path(shutil.copy(folder / f"{name}.sixgun", tmp_path)))


def finish_as_refereed(desk):
    """Play to the end with everyone left to themselves, and nobody revealed."""
    desk.do(SetDice(fighters=list(desk.game.everyone()), real=False))
    while not desk.view()["referee"]["over"]:
        desk.do(Resolve(unchosen="themselves"))
    desk.do(EndScene())
