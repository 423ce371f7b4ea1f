"""The shelf from the command line."""

import json

import pytest

from sixgun.campaign.folder import usual_campaign
from tests.cli.command import sixgun

AMBUSH = 'rules = "arizona"\ntitle = "Ambush"\n[[fighter]]\nname = "Lone Wolf"\nhp = 30\n'


@pytest.fixture
def campaign(tmp_path):
    """Ada is the party, and the shelf has a scene with the name of an example."""
    path = ("--campaign", tmp_path / "c.sixgun")
    party = (
        'rules = "arizona"\n[[fighter]]\nname = "Ada"\nplayer = true\n[[fighter]]\nname = "Bo"\n'
    )
    (tmp_path / "party.toml").write_text(party)
    (tmp_path / "one.toml").write_text(AMBUSH)
    assert "Ambush" in sixgun("shelf", tmp_path / "one.toml", *path).out
    assert sixgun("play", tmp_path / "party.toml", "--auto", "--rounds", 0, *path).status == 0
    return path


def test_play_and_odds_find_a_prepared_scene_before_an_example(campaign):
    odds = json.loads(sixgun("odds", "ambush", "--json", "--trials", 200, *campaign).out)
    assert [*odds["fighters"]] == ["Lone Wolf", "Ada"]
    compared = sixgun("odds", "ambush", "--compare", "bx-dex", "--trials", 200, *campaign)
    assert "Lone Wolf" in compared.out
    assert sixgun("play", "ambush", "--auto", *campaign).status == 0
    assert [*json.loads(sixgun("roster", "--json", *campaign).out)["fighters"]] == [
        "Lone Wolf",
        "Ada",
    ]


def test_a_slip_in_the_name_says_what_is_on_the_shelf(campaign):
    ran = sixgun("play", "The ambush", "--auto", *campaign)
    assert (ran.status, ran.out) == (2, "")
    assert 'On the shelf: "Ambush"' in " ".join(ran.err.split())


def test_a_scene_comes_back_as_a_file(campaign):
    assert sixgun("shelf", "--show", "Ambush", *campaign).out.startswith(AMBUSH[:35])


def test_an_examples_odds_do_not_hang_on_the_usual_campaign():
    usual_campaign().parent.mkdir(parents=True, exist_ok=True)
    usual_campaign().write_text("not a campaign")
    assert sixgun("odds", "duel").status == 0
    assert sixgun("odds", "Ambush").status == 2
