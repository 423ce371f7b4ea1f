"""Places, orders and `arizona`'s openings in the simulators. Each piece hangs on one rule."""

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.odds import estimator
from sixgun.odds.advice import Adviser
from sixgun.reading.house import default_house
from sixgun.reading.scenes import build_scene
from sixgun.rules import RULE_SETS
from tests.odds.same_dice import assert_same_fights
from tests.odds.scenes import arizona, changed, odd, unarmed
from tests.odds.test_simulators import GLASS, POST, STRAW, SURE, THEM, US, gun


def apart(yards, **there):
    """Two places, `Here` and `There`."""
    return [{"name": "Here", "at": [0, 0]}, {"name": "There", "at": [0, yards], **there}]


THERE = {"place": "There"}
KNIFE = SURE | {"weapon": "knife"}
TIES = {"first_shot_die": 1}
FRAIL = {"hp": 1}
QUICK = {"dex": 20}

PIECES = {
    "odd: cover impairs": odd(gun("d1+9"), STRAW | THERE, place=apart(9, cover=1)),
    "odd: cover takes an enhanced attack down to the weapon": odd(
        gun("d1") | {"attack": "enhanced"}, STRAW | THERE, place=apart(9, cover=1)
    ),
    "odd: he goes to one whom he cannot see": odd(
        gun("d1+9"), STRAW | THERE, place=apart(9, cover=1, sees=[])
    ),
    "odd: one who stays takes whom he sees": odd(
        US | {"stays": True, "target": "B"},
        THEM | STRAW | THERE | {"stays": True},
        THEM | STRAW,
        place=apart(9, sees=[]),
    ),
    "odd: one who is heading somewhere goes, and does not attack": changed(
        odd(gun("d1+99"), GLASS | THERE | gun("d2-1"), place=apart(9)), "A", heading="There"
    ),
    "odd: a stalemate checks no morale": odd(
        {"stays": True, "hold_fire": True, "hp": 0, "wil": 1},
        THERE | {"stays": True, "hold_fire": True},
        place=apart(9, sees=[]),
        opening="standoff",
        house={"morale": True},
    ),
    "odd: one who waits acts when his turn next comes": odd(
        GLASS | STRAW, THEM | STRAW, THEM | gun("d2-1") | {"waits": True}
    ),
    "odd: a fight that is over stays over": odd(
        GLASS | gun("d2-1"), THEM | GLASS | STRAW, THEM | {"arrives": 2}
    ),
    "odd: the mindless do not yield": odd(
        {"player": True, "target": "B"},
        *[THEM | GLASS | STRAW] * 2,
        *[THEM | STRAW | {"wil": wil, "hp": 99} for wil in (0, 10)],
        tactics="first",
        house={"morale": True},
    ),
    "odd: the shooting stops when one side is left in sight": odd(
        US | {"target": "C"},
        US | {"target": "E"},
        THEM | GLASS,
        THEM | STRAW | {"hidden": True},
        {"bystander": True, "hp": 9},
    ),
    "odd: a hidden DRAW gives no order": odd(
        THEM | GLASS | {"dex": 4, "hold_fire": True},
        US | GLASS | {"dex": 4, "hold_fire": True},
        US | STRAW | QUICK | {"hidden": True, "hold_fire": True},
        opening="standoff",
    ),
    "two who close in at once meet halfway": arizona(
        KNIFE | {"hp": 6}, KNIFE | THERE | {"hp": 6}, place=apart(50, sees=[]), house=TIES
    ),
    "those who move at once head for where the others stood": arizona(
        KNIFE | {"target": "B"},
        KNIFE | THERE | FRAIL | {"target": "C", "side": "C"},
        POST | {"hp": 9},
        place=apart(20),
        house=TIES,
    ),
    "nobody is shot out of sight": arizona(
        SURE | {"stays": True, "hp": 2}, KNIFE | THERE | {"move": 6}, place=apart(20, sees=[])
    ),
    "the better cover counts": arizona(
        gun("d1", to_hit=-9), POST | THERE | FRAIL | {"cover": 1}, place=apart(5, cover=4)
    ),
    "a rider has his mount's move": arizona(
        KNIFE | {"modifiers": ["mounted"]}, POST | THERE, place=apart(140)
    ),
    "he keeps going until he arrives": changed(
        arizona(SURE, POST | {"hp": 3}, place=apart(40)), "A", heading="There"
    ),
    "the nearest is picked": arizona(
        SURE, THEM | POST | THERE, THEM | POST | {"hp": 9}, place=apart(9), tactics="nearest"
    ),
    "one who flees can be shot as he goes": arizona(
        SURE | gun("d6", speed=-3), {"flees_at": 4, "hp": 4}
    ),
    "a bystander has his own AC": arizona(
        {"target": "C"}, POST, {"bystander": True, "ac": 2, "stance": "evade", "hp": 1}
    ),
    "a miss rouses one who waits": arizona(
        POST | FRAIL | {"weapon": {"to_hit": -99}}, THEM | POST, THEM | {"waits": True}
    ),
    "those who arrive count for morale": arizona(
        SURE | {"player": True, "target": "B"},
        THEM | POST | FRAIL,
        THEM | POST | {"hp": 99},
        *[THEM | POST | {"hp": 99, "arrives": 1}] * 2,
        house={"morale": True},
    ),
    "a punch and a bullet, as the one or the other comes last": arizona(
        US | SURE | gun("d2", speed=2),
        US | SURE | {"weapon": "fists"},
        POST | {"hp": 2},
        distance=2,
        house=TIES,
    ),
    "a punch cripples nothing": arizona(SURE | {"weapon": "fists"}, POST | {"hp": 2}, distance=2),
    "a condition's figures end with it": arizona(
        gun("d1") | {"conditions": [{"name": "blind", "rounds": 2}]},
        POST | FRAIL,
        house={"modifiers": {"blind": {"to_hit": -50}}},
    ),
    "the best DRAW gives the edge": arizona(
        SURE | FRAIL | QUICK | {"hold_fire": True},
        SURE | FRAIL | {"dex": 13, "hold_fire": True},
        opening="standoff",
        house={"standoff_edge": 9},
    ),
    "the edge lasts one round": arizona(
        SURE | QUICK | gun("d1") | {"hp": 2, "hold_fire": True},
        SURE | gun("d1") | {"dex": 13, "hp": 2, "hold_fire": True},
        opening="standoff",
        house={"standoff_edge": 9, "wounds": False},
    ),
    "a standoff spends a cartridge": arizona(
        SURE | gun("d1", holds=1) | {"dex": 25}, POST | {"hp": 3}, opening="standoff"
    ),
    "a duel cripples, and the helpless yield": arizona(
        {"dex": 18},
        {"dex": 14, "hp": 20, "weapon": "rifle"},
        opening="duel",
        house={"location_die": 1, "locations": {"1": "left arm"}},
    ),
    "one with no weapon earns no dice": unarmed(arizona({}, QUICK, opening="duel"), "B"),
}


@pytest.mark.parametrize("piece", PIECES)
def test_a_set_piece(piece):
    for rounds in (1, 3):
        assert_same_fights(PIECES[piece], rounds, fights=30)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"weapon": "dynamite"}, "someone has a weapon that blasts"),
        ({"modifiers": ["two guns"], "backup": ["revolver"]}, "someone fires two guns"),
        ({"modifiers": ["called shot"]}, "someone calls a shot"),
    ],
)
def test_what_players_try_may_fall_back(monkeypatch, keys, why):
    monkeypatch.setattr(estimator, "USUAL_TRIALS", 10)
    assert sixgun.chances(arizona(keys, {})).method.endswith(f"because {why}.")


@pytest.mark.parametrize("part", ["bystander", "waits"])
def test_a_bystander_on_his_way_falls_back(monkeypatch, part):
    monkeypatch.setattr(estimator, "USUAL_TRIALS", 10)
    scene = odd(
        STRAW, {"target": "C", "stays": True}, GLASS | {part: True}, place=apart(9, sees=[])
    )
    scene = changed(scene, favoured=("C",))
    chances = sixgun.chances(changed(scene, "C", heading="There"), rounds=1)
    assert "a bystander is on his way" in chances.method
    assert chances.fighters["C"]["dead"].p == 0


@pytest.mark.parametrize("opening", ["standoff", "duel"])
def test_an_opening_is_as_exact_in_arizona_as_in_odd(opening):
    cast = {"dex": 14}, {"dex": 12}
    ours, theirs = (sixgun.chances(game(*cast, opening=opening), 0, 50) for game in (arizona, odd))
    assert ours.duel == theirs.duel
    assert ours.fighters["A"].get("shot") == theirs.fighters["A"].get("shot")
    assert "is exact; the rest" in ours.method


def test_the_headline_ignores_bystanders():
    teller = {"name": "Teller", "side": "us", "bystander": True, "player": True}
    scene = arizona(US | SURE, POST | {"target": "Teller"}, teller, {"bystander": True})
    chances = sixgun.chances(changed(scene, "B", weapon=scene.start["A"].weapon), trials=500)
    assert list(chances.sides) == ["us", "B"]
    assert chances.fighters["Teller"]["dead"].p > 0.05
    assert "Teller" not in chances.summary
    with pytest.raises(SixgunError, match="they are not in the fight"):
        Adviser(scene, "Teller", None, None, 1)


def test_the_headline_says_after_how_many_rounds():
    summary = sixgun.chances(arizona({}, {}), 2, 500, seed=1).summary
    assert summary.startswith("After 2 rounds")


@pytest.mark.parametrize("opening", ["fight", "standoff", "duel"])
@pytest.mark.parametrize("fighters", [[], [{"name": "Slim"}]])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_scene_that_is_half_prepared_has_no_odds_yet(rules, fighters, opening):
    keys = {"fighter": fighters, "opening": opening}
    scene = build_scene(rules, keys, default_house(rules), fewest=0)
    assert sixgun.chances(scene, trials=9).summary.startswith("There is no fight yet")


def test_a_stalemate_is_called_one():
    chances = sixgun.chances(arizona(*[{"stays": True}] * 2, distance=900))
    assert (chances.trials, chances.no_winner.p) == (0, 1)
    assert chances.summary == "It is a stalemate: nobody can attack anybody."
