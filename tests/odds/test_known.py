"""The fast odds follow all that they claim to know, and leave the rest to the played rules."""

from dataclasses import dataclass, replace

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.core.charts import HouseRule
from sixgun.core.fields import Flag
from sixgun.odds import estimator
from sixgun.odds.support import Unsupported
from sixgun.reading import house as house_reading
from sixgun.rules import RULE_SETS
from sixgun.rules.common.tactics import TACTICS
from sixgun.rules.odd import attack, house
from tests.odds.registries import entries
from tests.odds.same_dice import assert_same_fights
from tests.odds.scenes import arizona, changed, disagreements, odd, played, scene_with

US, THEM = {"side": "us"}, {"side": "them"}

# All that a scene file can say, and the fast odds do not know.
LEFT_TO_THE_RULES = {
    "odd": set(),
    "arizona": {
        *("weapon=dynamite", "backup=dynamite", "weapons.revolver.blast=True"),
        *("modifiers=two guns", "modifiers=called shot"),
    },
}


@pytest.fixture(autouse=True)
def short_fallback(monkeypatch):
    monkeypatch.setattr(estimator, "USUAL_TRIALS", 300)


def assert_falls_back_and_agrees(scene, why, rounds=None):
    chances = sixgun.chances(scene, rounds, seed=1)
    assert f"fell back to the rules because the fast odds do not know {why}" in chances.method
    assert max(disagreements(chances, played(scene, rounds, 200, seed=2)).values()) < 4
    return chances


@pytest.mark.parametrize("game", RULE_SETS)
def test_each_key_in_the_registries_is_followed_or_falls_back(game):
    fell_back, followed = set(), 0
    for entry in entries(game):
        try:
            assert_same_fights(scene_with(game, entry), rounds=2, fights=8)
            followed += 1
        except SixgunError:  # the value makes no sense alone, as a location die with no rows
            continue
        except Unsupported:
            fell_back.add(str(entry))
    assert fell_back == LEFT_TO_THE_RULES[game]
    assert followed > 50


def test_a_made_up_tactic(monkeypatch):
    def weakest(fight, fighter, enemies):
        return [min(enemies, key=lambda who: fight[who].hp)]

    monkeypatch.setitem(TACTICS, "weakest", weakest)
    cast = US | {"hp": 30}, THEM | {"hp": 30}, THEM | {"hp": 0, "str": 1}
    scene = odd(*cast, tactics="weakest")
    chances = assert_falls_back_and_agrees(scene, 'tactics = "weakest"', rounds=1)
    assert chances.fighters["C"]["dead"].p == 1


@pytest.fixture(params=[False, True], ids=["off by default", "on by default"])
def blanks(request, monkeypatch):
    """A switch, added as CONTRIBUTING.md says: with `blanks`, no attack does harm."""
    rules, read_toml, dice = RULE_SETS["odd"], house_reading.read_toml, attack.damage_dice
    switch = HouseRule("blanks", Flag(), "ours", "Guns are loaded with blanks.")
    harmless = odd({"weapon": {"damage": "d1-1"}}, {}).start["A"].weapon.damage

    @dataclass(frozen=True)
    class House(house.House):
        blanks: bool

    monkeypatch.setattr(type(rules), "house_rules", (*rules.house_rules, switch))
    monkeypatch.setattr(house, "House", House)
    monkeypatch.setattr(
        house_reading, "read_toml", lambda path: read_toml(path) | {"blanks": request.param}
    )
    monkeypatch.setattr(
        attack, "damage_dice", lambda *given: harmless if given[2].blanks else dice(*given)
    )
    house_reading.default_house.cache_clear()
    yield request.param
    house_reading.default_house.cache_clear()


@pytest.mark.parametrize("cast", [({}, {}), (US, US, THEM)], ids=["exact", "simulated"])
def test_a_made_up_switch(blanks, cast):
    chances = assert_falls_back_and_agrees(odd(*cast, house={"blanks": True}), '"blanks"', 3)
    assert chances.no_winner.p == 1
    method = sixgun.chances(odd(*cast, house={"blanks": False}), 3, 100).method
    assert ("fell back" in method) == blanks


def test_a_made_up_opening(monkeypatch):
    rules = RULE_SETS["odd"]
    monkeypatch.setattr(type(rules), "stages", {**rules.stages, "brawl": rules.stages["fight"]})
    assert_falls_back_and_agrees(odd({}, {}, opening="brawl"), 'stage = "brawl"')


def test_a_key_at_0_is_in_use_if_that_is_not_its_default():
    scene = odd({"hp": 0, "str": 20, "flees_at": 0}, {})
    assert sixgun.chances(scene, trials=50).sides["B"].p == 1


def with_extra(record, **extra):
    twin = replace(record)
    vars(twin).update(extra)
    return twin


def test_a_made_up_key_falls_back_wherever_it_is(monkeypatch):
    monkeypatch.setattr(estimator, "USUAL_TRIALS", 5)
    scene = arizona({}, {})
    rules, gun = scene.start.house, scene.start["A"].weapon
    stances = {**rules.stances, "hip": with_extra(rules.stances["hip"], luck=1)}
    for lucky in (
        replace(scene, start=with_extra(scene.start, luck=1)),
        changed(scene, "A", luck=1),
        changed(scene, "A", backup=(with_extra(gun, luck=1),)),
        changed(scene, house=replace(rules, stances=stances)),
        changed(scene, house=replace(rules, to_hit={**rules.to_hit, "luck": 1})),
    ):
        assert 'do not know "luck"' in sixgun.chances(lucky).method
    assert "fell back" not in sixgun.chances(changed(scene, "A", luck=0), trials=9).method
