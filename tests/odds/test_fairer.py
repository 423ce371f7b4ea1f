"""Make it fairer: what is offered, and that one tap gives the scene whose odds were shown."""

import json

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.odds.changes import small_changes
from sixgun.odds.fairer import AIMS, Balancer
from sixgun.odds.figures import party_death
from sixgun.referee.commands import EditShelved, ShelveScene
from sixgun.referee.desk import Desk
from sixgun.referee.prep.fairer import edits_for
from tests.campaign.builders import bank_job, fighter, scene
from tests.cli.command import sixgun as command
from tests.odds.scenes import arizona, odd


def gang(rules, bandits):
    party = [fighter(name, "Law", player=True, hp=6) for name in ("Ada", "Boone", "Cleo")]
    band = [fighter(f"Bandit {n + 1}", "Gang", weapon="rifle") for n in range(bandits)]
    return scene(rules, *party, *band, fighter("Lookout", "Gang", arrives=2), tactics="random")


def offers(keys, aim):
    *_, found = Balancer(sixgun.load_scene(keys), aim, trials=400, seed=1).offers()
    return found


@pytest.mark.parametrize(("bandits", "aim"), [(4, "easy"), (2, "deadly")])
@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_the_offers_come_nearer_to_the_aim_the_nearest_first(rules, bandits, aim):
    found = offers(gang(rules, bandits), aim)
    gaps = [abs(each.wins.p - AIMS[aim]) for each in (*found.offers, found.now)]
    assert 2 <= len(gaps) <= 4
    assert gaps == sorted(gaps)


@pytest.mark.parametrize("easier", [True, False])
@pytest.mark.parametrize("keys", [bank_job(), gang("odd", 2)], ids=["bank job", "odd"])
def test_each_change_makes_the_scene_that_was_weighed(tmp_path, keys, easier):
    with Desk(tmp_path / "campaign.sixgun") as desk:
        desk.do(ShelveScene(name="Job", scene=keys))
        before = desk.rehearsal("Job").scene()
        changes = small_changes(before, easier=easier)
        assert len(changes) >= 3
        for nth, change in enumerate(changes):
            desk.do(ShelveScene(name=f"Job {nth}", scene=keys))
            desk.do(EditShelved(name=f"Job {nth}", commands=edits_for(change)))
            assert desk.rehearsal(f"Job {nth}").scene().start == change.made_to(before)


@pytest.mark.parametrize("easier", [True, False])
@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_nobody_who_fights_hand_to_hand_is_offered_a_gun(rules, easier):
    pack = [fighter(f"Wolf {n}", "Pack", weapon="bite (d6+1)") for n in (1, 2)]
    wolves = sixgun.load_scene(scene(rules, fighter("Ada", player=True), *pack))
    assert "guns" not in [each.kind for each in small_changes(wolves, easier=easier)]


def test_nothing_is_offered_when_nothing_small_will_do_or_is_needed():
    hopeless = scene("odd", fighter("Ada", player=True), fighter("Bear", hp=500, keep=True))
    assert offers(hopeless, "even").offers == []
    level = offers(scene("arizona", fighter("Ada", player=True), fighter("Cole")), "even")
    assert level.offers == []
    assert level.summary != offers(hopeless, "even").summary
    with pytest.raises(SixgunError, match="two sides"):
        offers(scene("odd", fighter("Ada", "Law"), fighter("Cole", "Law")), "even")


@pytest.mark.parametrize("game", [odd, arizona])
def test_a_death_in_the_party_is_that_of_any_player(game):
    cast = [{"side": "us", "player": True}] * 2 + [{"side": "us"}] + [{"side": "them"}] * 3
    chances = sixgun.chances(game(*cast), trials=500, seed=1)
    one, other = (chances.fighters[name]["dead"].p for name in "AB")
    assert max(one, other) < party_death(chances).p <= one + other


def test_the_command_prints_the_offers():
    done = command("odds", "saloon", "--aim", "deadly", "--trials", "100", "--seed", "1", "--json")
    found = json.loads(done.out)
    assert found["offers"][0]["wins"]["p"] < found["now"]["wins"]["p"]
    assert 0 <= found["offers"][0]["death"]["p"] <= 1
