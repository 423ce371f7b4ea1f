"""The small changes that would make a scene easier or harder for the party."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from sixgun.core.fields import Values, read_fields
from sixgun.core.text import listed
from sixgun.odds.tally import combatants, party
from sixgun.reading.scene_writing import short_sheet
from sixgun.reading.weapons import sheet_fields
from sixgun.rules.common.fight import MOST_ROUNDS, AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene import MOST_FIGHTERS, Scene

GUNS = ("derringer", "revolver", "carbine")  # from the least up
NOT_COPIED = ("face", "note", "gear", "dollars", "pronouns", "target")


class Tweak(NamedTuple):
    """One change: it `sets`, `adds` or `removes`. Fighters go by name, keys as in a scene."""

    words: str
    kind: str  # of which one offer is enough
    sets: Mapping[str, Values] = {}
    adds: Values | None = None
    removes: str | None = None

    def made_to(self, scene: Scene) -> AnyFight:
        rules, fight = scene.rules, scene.start.copy()
        fields = sheet_fields(rules, fight.house)
        for each in scene.start.fighters.values():
            if each.name in self.sets:
                fight.put(rules.amend(each, read_fields(fields, self.sets[each.name]), fight.house))
            elif each.name == self.removes:
                del fight.fighters[each.id]
        if self.adds:
            fight.put(rules.new_fighter(read_fields(fields, self.adds), fight.house))
        return fight.copy()  # counted afresh


def small_changes(scene: Scene, *, easier: bool) -> list[Tweak]:
    """The changes worth weighing, with those likely to count for most first."""
    fight, ours = scene.start, party(scene.start)
    enemies = [each for each in combatants(fight) if each.side != ours[0].side and not each.player]
    groups = sorted(_groups(enemies), key=len, reverse=True)
    return [
        *_surprise(scene, *((enemies, ours) if easier else (ours, enemies))),
        *_reinforcements(enemies, 1 if easier else -1),
        *(each for group in groups for each in _numbers(scene, group, enemies, easier=easier)),
        *(each for group in groups for each in _guns(scene, group, easier=easier)),
    ]


def _groups(enemies: Sequence[Fighter]) -> list[list[Fighter]]:
    """Enemies who are alike, such as Bandit 1 and Bandit 2. Kept fighters are left out."""
    groups: dict[object, list[Fighter]] = {}
    for each in (each for each in enemies if not each.kept):
        kind = _stem(each.name) if _stem(each.name) != each.name else each.name.split()[0]
        arms = each.weapon and each.weapon.name
        groups.setdefault((each.side, kind, arms, each.arrives), []).append(each)
    return list(groups.values())


def _stem(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _names(group: Sequence[Fighter]) -> str:
    names = [each.name for each in group]
    return listed(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"


def _numbers(
    scene: Scene, group: Sequence[Fighter], enemies: Sequence[Fighter], *, easier: bool
) -> Iterator[Tweak]:
    """Take out one of a group, or add one; but never the toughest, if he is of no group."""
    fight, last = scene.start, group[-1]
    if len(group) == 1 and last is max(enemies, key=lambda each: each.max_hp):
        return
    if easier and last.id not in fight.duelists:
        yield Tweak(f"Take {last.name} out", f"number of {last.id}", removes=last.name)
    elif not easier and len(fight.fighters) < MOST_FIGHTERS:
        alike = len(group) > 1 and _stem(last.name) == last.name
        stem = last.name.split()[0] if alike else _stem(last.name)
        taken = {each.name for each in fight.fighters.values()} | set(fight.fighters)
        name = next(each for n in count(len(group) + 1) if (each := f"{stem} {n}") not in taken)
        sheet = short_sheet(scene.rules, fight.house, last)
        copied = {key: value for key, value in sheet.items() if key not in NOT_COPIED}
        adds = copied | {"name": name, "side": last.side}
        yield Tweak(f"Add one more like {last.name}", f"number of {last.id}", adds=adds)


def _guns(scene: Scene, group: Sequence[Fighter], *, easier: bool) -> Iterator[Tweak]:
    """The next gun down, or up, by its damage. One who fights hand to hand is given none."""
    has, chart = group[0].weapon, scene.start.house.weapons
    if has is None or has.hand_to_hand:
        return
    for gun in reversed(GUNS) if easier else GUNS:
        gain = chart[gun]["damage"].mean - has.damage.mean
        if gain < 0 if easier else gain > 0:
            words = f"Give {_names(group)} a {gun}{' each' * (len(group) > 1)}, not a {has.name}"
            yield Tweak(words, "guns", {each.name: {"weapon": gun} for each in group})
            return


def _reinforcements(enemies: Sequence[Fighter], later: int) -> Iterator[Tweak]:
    for due in sorted({each.arrives for each in enemies if each.arrives}):
        group = [each for each in enemies if each.arrives == due]
        if 1 <= due + later <= MOST_ROUNDS and len(group) < len(enemies):
            when = f"a round {'later' if later > 0 else 'sooner'}, in round {due + later}"
            sets = {each.name: {"arrives": due + later} for each in group}
            yield Tweak(f"Bring on {_names(group)} {when}", "arrival", sets)


def _surprise(scene: Scene, caught: Sequence[Fighter], ready: Sequence[Fighter]) -> Iterator[Tweak]:
    """Those who were to be caught off guard no longer are; or else the others are."""
    values = scene.rules.values
    if warned := [each for each in ready if values(each).get("surprised")]:
        sets = {each.name: {"surprised": False} for each in warned}
        yield Tweak(f"Let {_names(warned)} be ready, not surprised", "surprise", sets)
    if there := [e for e in caught if not e.arrives and values(e).get("surprised") is False]:
        sides = listed(dict.fromkeys(each.side for each in there))
        sets = {each.name: {"surprised": True} for each in there}
        yield Tweak(f"Take {sides} by surprise", "surprise", sets)
