import pytest

from sixgun import SixgunError
from sixgun.core.fields import read_fields
from sixgun.reading.weapons import sheet_fields
from sixgun.rules.common.choices import Choice
from tests.rules.table import MISS, arizona, scene

KNIFE = {"weapon": "knife"}


def ruled(table, **raw):
    rules, house = table.rules, table.fight.house
    return rules.amend(table["Ada"], read_fields(sheet_fields(rules, house), raw), house)


def yards(table):
    return table.rules.sight(table.fight, table["Ada"], table["Boone"]).yards


@pytest.mark.parametrize(("boone", "apart"), [("pass", 26), ("back away", 50)])
def test_two_knives_that_closed_in_a_tie_back_away_from_arms_reach(boone, apart):
    table = arizona(KNIFE, KNIFE, distance=20).play(Ada=[3, MISS], Boone=[3, MISS])
    assert yards(table) == 2
    table.play({"Ada": Choice("back away"), "Boone": Choice(boone)}, Ada=[3], Boone=[3])
    assert yards(table) == apart


def test_a_changed_backup_list_keeps_the_weapon_in_hand_and_its_load():
    table = arizona({"backup": ["derringer"]}, {})
    table.fight.put(table["Ada"].holding(1).with_spent(1, 1))
    ada = ruled(table, backup="knife, derringer")
    assert (ada.held.name, ada.held.spent) == ("derringer", 1)


def test_a_weapon_that_is_taken_away_leaves_his_hand():
    table = arizona({"backup": ["derringer"]}, {})
    assert ruled(table.set("Ada", in_hand=1), backup="knife").held is None


@pytest.mark.parametrize(
    ("raw", "in_a_file", "in_a_form"),
    [
        ({"hp": 9}, "Raise max_hp too", "HP is 9, but Full HP is only 4. Raise Full HP too"),
        ({"side": ""}, "side: must be some text in quotes", "Side: needs a word or two."),
        ({"weapon": {"to_hit": "x"}}, "weapon: to_hit: must", "Weapon: To hit: must"),
        ({"flees_at": -1}, "flees_at: must", "Flees at HP: must"),
    ],
)
def test_a_form_is_refused_in_its_labels_and_a_file_by_its_keys(raw, in_a_file, in_a_form):
    with pytest.raises(SixgunError) as form:
        ruled(arizona({}, {}), **raw)
    with pytest.raises(SixgunError) as file:
        scene("arizona", {"max_hp": 4} | raw, {})
    assert in_a_form in form.value.plain
    assert in_a_file in str(file.value) == file.value.plain
