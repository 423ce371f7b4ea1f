"""The referee's changes to a fight, kept as inputs of its latest resolution."""

from collections.abc import Iterator
from contextlib import contextmanager

from sixgun.referee.saving import Saved, dump_fighter, dump_setting, load_fighter, load_setting
from sixgun.referee.state import Amendment
from sixgun.referee.step import Step
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.ruleset import Rules


@contextmanager
def amending(step: Step) -> Iterator[None]:
    """Whatever is changed in the fight inside this is changed again at that point of a replay."""
    scene = step.game.open_scene
    resolution = scene.amendable if scene else None
    if scene is None or resolution is None:
        yield
        return
    before = scene.fight.copy()
    yield
    told, report = None if resolution.done else len(resolution.beats), step.rules.report
    for key, fighter in scene.fight.fighters.items():
        if fighter != (old := before.fighters.get(key)):
            values = _changed(dump_fighter(old) if old else {}, dump_fighter(fighter))
            # Who acts is settled in the first beat, and a latecomer must not be among them.
            after = 1 if told == 0 and key not in resolution.start.fighters else told
            wounds = old is not None and report(old) != report(fighter)
            resolution.amendments.append(
                Amendment(after=after, fighters={key: values}, wounds=wounds)
            )
    if setting := _changed(dump_setting(before), dump_setting(scene.fight)):
        resolution.amendments.append(Amendment(after=told, setting=setting))


def _changed(old: Saved, new: Saved) -> Saved:
    return {key: value for key, value in new.items() if key not in old or value != old[key]}


def amend(rules: Rules, fight: AnyFight, amendment: Amendment) -> None:
    for key, values in amendment.fighters.items():
        before = dump_fighter(fight[key]) if key in fight.fighters else {}
        fight.put(load_fighter(rules, before | values))
    vars(fight).update(load_setting(rules, amendment.setting))
