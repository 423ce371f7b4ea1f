"""A kept NPC who is in several prepared scenes has the same name and figures in all of them."""

from collections.abc import Iterator
from typing import cast

from sixgun.core.errors import SixgunError
from sixgun.core.fields import read_fields
from sixgun.core.text import listed, quoted
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.party import kept_in
from sixgun.referee.prep.added_rows import with_rows
from sixgun.referee.prep.state import Keys, Shelved, sheets_in
from sixgun.referee.saving import house_of
from sixgun.referee.step import Step
from sixgun.rules import RULE_SETS
from sixgun.rules.common.ruleset import Rules

HIS_OR_THE_SCENES = ("note", "conditions")  # these follow only where they were copied unchanged


def share_edits(step: Step, before: Shelved, after: Shelved) -> None:
    """Make the changes to one scene's kept NPCs in every other scene on the shelf that has them.

    Once the campaign keeps one, the roster has his figures, and the scenes' copies do not count.
    """
    prep, rules = step.prep, RULE_SETS[str(after["scene"]["rules"])]
    on_the_roster = {each.name for each in kept_in(step.game).values()}
    for old, new in _edited_sheets(before, after):
        if old["name"] in on_the_roster or _his_own(rules, old) == _his_own(rules, new):
            continue
        changed = []
        for key in prep.listed("shelf"):
            other = prep.scenes[key]
            copy = _kept_sheets(other).get(str(old["name"]))
            if other["name"] in (before["name"], after["name"]) or copy is None:
                continue
            if (sheet := _following(rules, copy, old, new)) == copy:
                continue
            edited = _with_sheet(other, copy, sheet, after)
            if _is_sound(step, rules, edited, sheet):
                prep.put("scenes", key, edited)
                changed.append(quoted(other["name"]))
            else:
                step.notify(f"{quoted(other['name'])} cannot take this change to {old['name']}.")
        if changed:
            step.notify(f"{new['name']} is changed in {listed(changed)} too.")


def _kept_sheets(shelved: Shelved) -> dict[str, Keys]:
    return {
        str(s["name"]): s
        for s in sheets_in(shelved["scene"])
        if s.get("keep") and not s.get("player")
    }


def _edited_sheets(before: Shelved, after: Shelved) -> Iterator[tuple[Keys, Keys]]:
    """Each kept NPC's old sheet and new. A new name in the place of an old one is a renaming."""
    old, new = _kept_sheets(before), _kept_sheets(after)
    yield from ((old[name], new[name]) for name in old if name in new)
    names = [[sheet["name"] for sheet in sheets_in(each["scene"])] for each in (before, after)]
    if len(names[0]) == len(names[1]):
        for was, now in zip(*names, strict=True):
            if was in old and now in new and was not in names[1] and now not in names[0]:
                yield old[str(was)], new[str(now)]


def _his_own(rules: Rules, sheet: Keys) -> Keys:
    """The keys that are not his part in one scene."""
    return {key: sheet[key] for key in sheet if key not in (*rules.for_one_scene, "rolls")}


def _following(rules: Rules, copy: Keys, old: Keys, new: Keys) -> Keys:
    """The other scene's copy of him, with the new name and figures and its own part."""
    differing = [key for key in HIS_OR_THE_SCENES if copy.get(key) != old.get(key)]
    shared = {key: value for key, value in _his_own(rules, new).items() if key not in differing}
    his = _his_own(rules, copy)
    return shared | {key: copy[key] for key in copy if key not in his or key in differing}


def _with_sheet(other: Shelved, copy: Keys, sheet: Keys, source: Shelved) -> Shelved:
    """The other scene with this sheet for its copy, and any added chart rows that it may need."""
    was, now, keys = copy["name"], sheet["name"], dict(other["scene"])
    sheets = [sheet if each is copy else each for each in sheets_in(other["scene"])]
    keys["fighter"] = [s | {"target": now} if s.get("target") == was else s for s in sheets]
    if duelists := cast(list[str], keys.get("duelists")):
        keys["duelists"] = [now if name == was else name for name in duelists]
    rows = dict(other.get("rows", {}))
    rows |= {key: chart | rows.get(key, {}) for key, chart in source.get("rows", {}).items()}
    return {**other, "scene": keys, "rows": rows}


def _is_sound(step: Step, rules: Rules, shelved: Shelved, sheet: Keys) -> bool:
    """Whether the scene would still open: the name may be taken, or the weapon another scene's."""
    house = rules.house(with_rows(rules, house_of(rules, step.game.house).values, shelved["rows"]))
    figures = {key: value for key, value in _his_own(rules, sheet).items() if key != "picture"}
    try:
        read_fields(sheet_fields(rules, house), figures)
    except SixgunError:
        return False
    return sum(each["name"] == sheet["name"] for each in sheets_in(shelved["scene"])) == 1
