import re

import pytest

from sixgun.reading.house import default_house, load_house
from sixgun.rules import RULE_SETS
from tests.cli.command import sixgun

both_games = pytest.mark.parametrize("game", RULE_SETS)


@pytest.fixture
def house(tmp_path):
    return tmp_path / "house.toml"


@both_games
def test_every_switch_and_chart_is_shown_with_whose_it_is(game):
    shown = sixgun("rules", game).out
    for rule in RULE_SETS[game].house_rules:
        assert re.search(rf"^{rule.key} .*\[{rule.source}\]", shown, re.MULTILINE)


def test_the_reconstructed_charts_say_so():
    shown = sixgun("rules", "arizona").out
    for chart in ("stances", "situations", "locations", "weapons"):
        assert re.search(rf"^{chart} \[ours\]\n.*Our reconstruction", shown, re.MULTILINE)


def test_a_knife_has_no_ranges_and_holds_no_rounds():
    assert re.search(r"^knife \(melee\) +\+1 +d4 +0 +1$", sixgun("rules", "arizona").out, re.M)


def test_what_the_house_changed_is_marked():
    assert "dex_modifier [house]" in sixgun("rules", "arizona", "--house", "bx-dex").out


@both_games
def test_the_printed_toml_reads_back_as_the_defaults(game, house):
    house.write_text(sixgun("rules", game, "--toml").out, encoding="utf-8")
    assert load_house(RULE_SETS[game], house) == default_house(RULE_SETS[game])


def test_ones_own_rules_survive_being_printed_and_read_again(house):
    house.write_text('retarget = true\n[weapons]\n"Sam\'s \\"No. 3\\"" = { damage = "2D4" }\n')
    mine = load_house(RULE_SETS["arizona"], house)
    house.write_text(sixgun("rules", "arizona", "--house", house, "--toml").out, encoding="utf-8")
    assert load_house(RULE_SETS["arizona"], house) == mine
    assert 'Sam\'s "No. 3"' in mine["weapons"]
