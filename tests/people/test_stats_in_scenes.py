import subprocess
import sys

import pytest

import sixgun
from sixgun import SixgunError

BANDITS = "3 Bandits: 4hp, DEX 12, carbine (d8)"


def scene(*tables, rules="odd"):
    return sixgun.load_scene({"rules": rules, "fighter": [*tables, {"name": "Eli"}]})


def test_a_line_is_the_same_as_its_keys():
    keys = {"side": "Gang", "hp": 4, "dex": 12, "weapon": "carbine", "target": "Eli"}
    written = scene(*({"name": f"Bandit {nth}", **keys} for nth in (1, 2, 3)))
    pasted = scene({"stats": BANDITS, "side": "Gang", "target": "Eli"})
    assert pasted.start.fighters == written.start.fighters


def test_keys_beside_the_line_go_over_it():
    cast = scene({"stats": BANDITS, "name": "Guard", "hp": 9, "max_str": 7}).start.fighters
    assert list(cast) == ["Guard 1", "Guard 2", "Guard 3", "Eli"]
    assert (cast["Guard 3"].hp, cast["Guard 3"].max_hp, cast["Guard 3"].strength) == (9, 9, 7)


def test_a_second_group_of_one_kind_is_numbered_on():
    cast = scene({"stats": "2 Bandits: 4hp"}, {"stats": "2 Bandits: 2hp"}).start.fighters
    assert {name: each.hp for name, each in cast.items() if name != "Eli"} == {
        "Bandit 1": 4,
        "Bandit 2": 4,
        "Bandit 3": 2,
        "Bandit 4": 2,
    }


def test_one_warning_tells_what_a_line_assumed_and_ignored():
    table = {"stats": "2 Bandits: 4hp, rifle, red sashes", "side": "Gang", "dex": 9}
    assert scene(table).warnings == (
        'fighter "2 Bandits: 4hp, rifle, red sashes": assumed str 10, wil 10, armour 0; '
        'ignored "red sashes".',
    )


def test_a_whole_line_needs_no_warning():
    assert scene({"stats": "Slim: 4hp, STR 9, DEX 9, WIL 9, Armour 0, rifle"}).warnings == ()


def test_a_group_with_no_side_is_told_that_it_will_fight_itself():
    assert "each is a side alone" in scene({"stats": BANDITS}).warnings[0]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"stats": "a tall stranger"}, "stats: found nobody in it. A line such as"),
        ({"stats": "Slim DEX 50"}, "dex: must be a whole number from 1 to 20, not 50"),
        ({"stats": "Slim: 4hp, cannon (200d6)"}, "too many dice"),
        ({"stats": BANDITS, "sied": "Gang"}, 'unknown key "sied". Did you mean "side"'),
        ({"stats": BANDITS, "rolls": [3]}, "rolls are one fighter's dice"),
        ({"stats": "Eli: 4hp"}, "two fighters have this name"),
        ({"stats": "200 Bandits: 4hp"}, "201 fighters are too many"),
        ({"stats": ["Slim"]}, "must be some text"),
    ],
)
def test_a_bad_line_is_refused_with_the_cause(table, cause):
    with pytest.raises(SixgunError, match=cause):
        scene(table)


def test_a_scene_without_a_line_does_not_load_the_readers():
    code = "import sys, sixgun.cli.app; sixgun.load_scene('duel'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "sixgun.reading.fighters" in loaded.split()
    assert not {"sixgun.reading.people", "openpyxl", "yaml", "markdown_it", "tomlkit"} & set(
        loaded.split()
    )
