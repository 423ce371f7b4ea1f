import pytest

import sixgun
from sixgun import SixgunError
from sixgun.core.charts import look_up
from sixgun.reading.house import load_house
from sixgun.rules import RULE_SETS

ARIZONA = RULE_SETS["arizona"]


def scene(ada=(), file=None, **house):
    cast = [{"name": "Ada", **dict(ada)}, {"name": "Slim"}]
    return sixgun.load_scene({"rules": "arizona", "fighter": cast, "house": house}, house=file)


def test_a_scenes_house_rules_go_over_a_files_and_those_over_the_defaults():
    house = scene(file={"retarget": True, "wounds": False}, wounds=True).start.house
    assert (house.retarget, house.wounds, house.morale) == (True, True, False)


def test_changing_one_figure_keeps_the_rest_of_the_row_and_of_the_chart():
    weapons = load_house(ARIZONA, {"weapons": {"Rifle": {"speed": 3}}})["weapons"]
    assert (weapons["rifle"]["speed"], weapons["rifle"]["holds"]) == (3, 15)
    assert weapons["carbine"] == load_house(ARIZONA)["weapons"]["carbine"]


def test_a_new_weapon_a_new_stance_and_a_new_location_chart_are_played():
    played = scene(
        {"weapon": "LeMat", "stance": "fanning", "drawn": True, "rolls": [6, 20, 100, 8]},
        weapons={"LeMat": {"damage": "d8", "speed": -1}},
        stances={"fanning": {"speed": 4, "to_hit": -3}},
        location_die=100,
        locations={"1-99": "chest", "100": "heart"},
    )
    story = "\n".join(sixgun.run(played, seed=1).log)
    assert "6* -1 LeMat +4 fanning" in story
    assert "20* -3 fanning" in story
    assert "Heart (100*), 8 damage" in story


def test_the_bx_dex_table_is_ready_made():
    bands = load_house(ARIZONA, "bx-dex")["dex_modifier"]
    assert [look_up(bands, dex) for dex in (3, 5, 8, 12, 13, 16, 18)] == [-3, -2, -1, 0, 1, 2, 3]


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"locations": {"1-9": "chest", "12-20": "head"}}, "gap: no row covers 10-11"),
        ({"locations": {"1-19": "chest"}}, "gap: the rows cover 1 to 19, but a d20 shows 1 to 20"),
        ({"locations": {"2-20": "chest"}}, "gap: the rows cover 2 to 20"),
        ({"locations": {"1-21": "chest"}}, "a row too many"),
        ({"locations": {"1-10": "chest", "10-20": "head"}}, "1-10 and 10-20 overlap"),
        ({"locations": {"1-20": "arm"}}, '"arm" must say which limb'),
        ({"locations": {"low": "chest"}}, "must be a number or a run of numbers"),
        ({"locations": {}}, "is empty"),
        ({"stances": {"hip": {"sped": 1}}}, '"hip": unknown key "sped". Did you mean "speed"?'),
        ({"weapons": {"rifle": "d8"}}, '"rifle": must be a table'),
        ({"zero_hp": "alive"}, "Try dead or down."),
        ({"rules": "odd"}, "these house rules are for odd, not for arizona"),
        ("bx-dx", 'no such file or ready-made house rule. Did you mean "bx-dex"?'),
    ],
)
def test_a_mistake_in_house_rules_says_what_would_do(house, message):
    with pytest.raises(SixgunError) as refused:
        load_house(ARIZONA, house)
    assert message in str(refused.value)
