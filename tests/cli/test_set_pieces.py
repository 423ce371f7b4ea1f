import json

import pytest

from tests.cli.command import sixgun

LINES = ("Eli DEX 18 hp 9 AC 7", "Faro DEX 3 hp 30")


@pytest.mark.parametrize("opening", ["duel", "standoff"])
def test_a_set_piece_is_played_by_the_rules_asked_for(opening):
    def played(*flags):
        return json.loads(sixgun(opening, *LINES, "--seed", 1, "--json", *flags).out)

    assert played()["rules"] == "odd"
    outcome = played("--rules", "arizona", "--rounds", 0)
    eli, faro = outcome["fighters"].values()
    assert (outcome["rules"], eli["in_hand"], eli["shots"]) == ("arizona", "revolver", 1)
    assert faro["hp"] < 30
