"""A weapon is a kind of some row of the chart, however it was written, and follows that row."""

from dataclasses import replace

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.core.fields import read_fields
from tests.people.reader import game

LINE = "Slim: hp 4, Colt, Winchester, Bowie knife (d4), bite, Old Betsy (d6)"


def slim(rules="arizona", **keys):
    scene = sixgun.load_scene(
        {"rules": rules, "fighter": [{"name": "Slim", **keys}, {"name": "B"}]}
    )
    return scene.start.fighters["Slim"]


def changed_by(row, fighter, rules="arizona"):
    """The weapons that differ once the row's damage is changed: written, and read again."""
    (ruleset, old), (_, new) = game(rules), game(rules, {"weapons": {row: {"damage": "d20"}}})
    again = read_fields(ruleset.sheet(new), ruleset.write_fighter(fighter, old))
    weapons = (again["weapon"], *again["backup"])
    return [weapon.name for weapon in weapons if str(weapon.damage) == "d20"]


@pytest.mark.parametrize("saved_without_kinds", [False, True])
@pytest.mark.parametrize(
    ("row", "names"),
    [
        ("revolver", ["Colt"]),
        ("rifle", ["Winchester"]),
        ("knife", ["Bowie knife"]),
        ("teeth", ["bite"]),
        ("shotgun", []),
    ],
)
def test_a_changed_row_reaches_its_own_kind_and_no_other(row, names, saved_without_kinds):
    fighter = slim(stats=LINE)
    if saved_without_kinds:
        weapon, *backup = (replace(each, kind="") for each in fighter.weapons)
        fighter = fighter.but(weapon=weapon, backup=tuple(backup))
    assert changed_by(row, fighter) == names


def test_dice_of_its_own_stay():
    assert changed_by("rifle", slim(weapon="Winchester (d10)")) == []


@pytest.mark.parametrize("rules", ["odd", "arizona"])
@pytest.mark.parametrize(
    "words",
    ["Winchester", "Bowie knife (d4)", "d6 sleeve gun", "2 pistols (d6+d6)", "keg (d10, blast)"],
)
def test_a_weapon_typed_as_a_value_is_the_one_in_a_stat_line(words, rules):
    typed = slim(rules, weapon=words, backup=f"knife, {words}")
    assert typed.weapon == typed.backup[1] == slim(rules, stats=f"hp 4, {words}").weapon


@pytest.mark.parametrize(
    ("slip", "meant"), [("revolvr", "revolver"), ("bufalo rifle", "buffalo rifle")]
)
def test_a_slip_is_shown_what_was_meant(slip, meant):
    with pytest.raises(SixgunError, match=f'Did you mean "{meant}"'):
        slim(weapon=slip)


def test_the_advice_for_a_new_weapon_works():
    with pytest.raises(SixgunError) as refusal:
        slim(weapon="Old Betsy")
    assert slim(weapon=str(refusal.value).split('"')[-2]).weapon.name == "Old Betsy"


def test_keys_with_no_kind_come_from_the_revolver():
    pepperbox = slim(weapon={"name": "pepperbox", "damage": "d4"}).weapon
    assert (pepperbox.kind, pepperbox.holds, pepperbox.ranges) == ("revolver", 6, (8, 20, 40, 80))


def test_keys_with_a_kind_come_from_its_row():
    assert slim(weapon={"name": "Old Betsy", "kind": "buffalo rifle"}).weapon.holds == 1


def test_a_gauge_is_a_shotguns_size_and_no_count():
    weapon = slim(stats="Slim: hp 4, 12 gauge (d10)").weapon
    assert (weapon.name, weapon.kind) == ("12 gauge", "shotgun")


def test_fists_are_not_drawn_and_nor_is_the_gun_that_takes_their_place():
    (rules, house), boxer = game("arizona"), slim(weapon="fists")
    assert not rules.values(boxer)["drawn"]
    assert rules.amend(boxer, {"weapon": slim().weapon}, house).in_hand is None
