"""Carries pictures between an open scene and the shelf, where they are among the scene's keys."""

from collections.abc import Collection
from typing import cast

from sixgun.reading.scene_writing import scene_file
from sixgun.referee.pictures import Ground
from sixgun.referee.prep.added_rows import standing_alone
from sixgun.referee.prep.state import Keys, Shelved, sheets_in
from sixgun.referee.step import Step
from sixgun.rules.common.fight import AnyFight

LEFT_OUT = "# This scene's pictures are left out. They stay in its campaign.\n\n"


def with_pictures(step: Step, keys: Keys, fight: AnyFight) -> Keys:
    """The keys written from `fight`, with the open scene's `ground` and each one's `picture`."""
    for sheet, key in zip(sheets_in(keys), fight.fighters, strict=True):
        if key in step.game.pictures:
            sheet["picture"] = step.game.pictures[key]
    return keys | {"ground": step.scene.ground} if step.scene.ground else keys


def put_up_pictures(step: Step, keys: Keys, kept: Collection[str]) -> None:
    """Give a scene just opened from these keys its pictures. The `kept` have their own."""
    step.scene.ground = cast(Ground | None, keys.get("ground"))
    ids = {each.name: key for key, each in step.game.cast.items() if key not in kept}
    for sheet in cast(list[dict[str, str]], keys["fighter"]):
        if "picture" in sheet and sheet["name"] in ids:
            step.game.pictures[ids[sheet["name"]]] = sheet["picture"]


def without_pictures(keys: Keys) -> Keys:
    """The keys as a scene file may have them."""
    bare = {key: value for key, value in keys.items() if key != "ground"}
    if sheets := sheets_in(keys):
        bare["fighter"] = [{key: s[key] for key in s if key != "picture"} for s in sheets]
    return bare


def as_a_file(shelved: Shelved) -> str:
    """A prepared scene as a scene file, which says so if it has had to leave pictures out."""
    keys = standing_alone(shelved)
    bare = without_pictures(keys)
    return ("" if bare == keys else LEFT_OUT) + scene_file(bare)
