"""Records the referee's changes during a round, so that a replay makes them again."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sixgun.referee.naming import new_numbers, renumber
from sixgun.referee.saving import Saved, dump_fighter, dump_setting, load_fighter, load_setting
from sixgun.referee.state import Amendment
from sixgun.referee.step import Step
from sixgun.rules.common.consequences import follow_through
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.ruleset import Rules


@contextmanager
def amending(step: Step, ruling: str | None) -> Iterator[None]:
    """Record what this block changes in the fight, to be made again at this beat of a replay.

    Give a `ruling` (its name, for the referee) if the change could depend on what the shots did.
    Moving an earlier shot must then take back the change, and whatever the block told.
    """
    scene = step.game.open_scene
    if scene is None:
        yield
        return
    resolution, before, told_before = scene.amendable, scene.fight.copy(), step.game.passages
    yield
    if any(each.concealed for each in scene.fight.fighters.values()):
        follow_through(foreseen := scene.fight.copy(), before)
        found = coming_into_sight(scene.fight, foreseen)
        if found and (changes := new_numbers(step, found)):
            renumber(step, changes)
    if (events := follow_through(scene.fight, before)) and scene.begun:
        step.tell(events)
    if resolution is None:
        return
    amendment = Amendment(
        after=None if resolution.done else len(resolution.beats),
        ruling=ruling,
        setting=_changed(dump_setting(before), dump_setting(scene.fight)),
        passages=list(range(told_before + 1, step.game.passages + 1)),
    )
    for key, fighter in scene.fight.fighters.items():
        if fighter != (old := before.fighters.get(key)):
            values = _changed(dump_fighter(old) if old else {}, dump_fighter(fighter))
            amendment.fighters[key] = values
    # Who acts is settled in the first beat, and a latecomer must not be among them.
    late = [key for key in amendment.fighters if key not in resolution.start.fighters]
    if amendment.after == 0 and late:
        theirs = {key: amendment.fighters.pop(key) for key in late}
        resolution.amendments.append(Amendment(after=1, fighters=theirs, ruling=ruling))
    if amendment.fighters or amendment.setting or amendment.passages:
        resolution.amendments.append(amendment)


def coming_into_sight(now: AnyFight, next_: AnyFight) -> list[str]:
    hidden = {key for key, each in now.fighters.items() if each.hidden}
    return [key for key, each in next_.fighters.items() if key in hidden and not each.unseen]


def number_as_met(step: Step, revealing: Collection[str] = ()) -> bool:
    """Close any gap in the numbers that players see, and say whether there was one."""
    if changes := new_numbers(step, revealing):
        with amending(step, ruling=None):
            renumber(step, changes)
    return bool(changes)


def _changed(old: Saved, new: Saved) -> Saved:
    return {key: value for key, value in new.items() if key not in old or value != old[key]}


def amend(rules: Rules, fight: AnyFight, amendment: Amendment) -> None:
    for key, values in amendment.fighters.items():
        before = dump_fighter(fight[key]) if key in fight.fighters else {}
        fight.put(load_fighter(rules, before | values))
    vars(fight).update(load_setting(rules, amendment.setting))
