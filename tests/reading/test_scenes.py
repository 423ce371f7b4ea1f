import pytest

import sixgun
from sixgun import SixgunError

SLIM = {"name": "Slim"}


def load(ada=(), rules="arizona", **keys):
    cast = [{"name": "Ada", **dict(ada)}, SLIM]
    return sixgun.load_scene({"rules": rules, "fighter": cast, **keys})


def ada(sheet, rules="arizona"):
    return load(sheet, rules).start["Ada"]


def test_an_odd_fighter_left_blank():
    blank = ada({}, "odd")
    assert (blank.side, blank.strength, blank.dex, blank.wil) == ("Ada", 10, 10, 10)
    assert (blank.hp, blank.max_hp, blank.armour, str(blank.weapon.damage)) == (3, 3, 0, "d6")


def test_an_arizona_fighter_left_blank():
    blank = ada({})
    assert (blank.level, blank.dex, blank.hp, blank.ac, blank.move) == (1, 10, 4, 9, 12)
    assert (blank.hand, blank.weapon.name, blank.held) == ("right", "revolver", None)


@pytest.mark.parametrize(
    ("rules", "loose", "strict"),
    [
        ("odd", {"Armor": 1}, {"armour": 1}),
        ("odd", {"DEX": "14", "Max-HP": 9}, {"dex": 14, "max_hp": 9}),
        ("odd", {"weapon": {"DAMAGE": "1D8"}}, {"weapon": {"damage": "d8"}}),
        ("odd", {"target": "SLIM"}, {"target": "Slim"}),
        ("arizona", {"Stance": "Hip Shooting"}, {"stance": "hip"}),
        ("arizona", {"stance": "CAREFUL AIM"}, {"stance": "careful"}),
        ("arizona", {"weapon": "Buffalo Rifle"}, {"weapon": "buffalo rifle"}),
        ("arizona", {"backup": "knife", "drawn": "yes"}, {"backup": ["knife"], "drawn": True}),
    ],
)
def test_keys_and_words_as_people_write_them(rules, loose, strict):
    assert ada(loose, rules) == ada(strict, rules) != ada({}, rules)


def test_a_weapons_missing_keys_come_from_its_namesake_or_else_the_revolver():
    assert ada({"weapon": {"name": "Rifle", "damage": "d10"}}).weapon.holds == 15
    assert ada({"weapon": {"name": "pepperbox", "damage": "d4"}}).weapon.holds == 6


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"dexx": 9}, 'unknown key "dexx". Did you mean "dex"?'),
        ({"weapon": "revolvr"}, 'weapon: unknown weapon "revolvr". Did you mean "revolver"?'),
        ({"stance": "hipp"}, 'stance: unknown value "hipp". Did you mean "hip"?'),
        ({"target": "Slym"}, 'target: unknown fighter "Slym". Did you mean "Slim"?'),
        ({"target": "Ada"}, "target: nobody can aim at themselves."),
        ({"cover": 5}, "cover: must be a whole number from 0 to 4, not 5."),
        ({"hp": True}, "hp: must be a whole number from 1 to 9,999, not true."),
        ({"hp": 5, "max_hp": 4}, "hp is 5, but max_hp is only 4."),
        ({"dex": 9, "DEX": 9}, "dex is given twice."),
        ({"rolls": [0]}, "rolls: must be a whole number from 1 to 1,000, not 0."),
        ({"weapon": {"damage": "101d6"}}, 'weapon: damage: "101d6" has too many dice'),
        ({"weapon": {"ranges": [9, 8, 7, 6]}}, "weapon: ranges: must go from least to most"),
    ],
)
def test_a_fighters_mistake_names_the_fighter_the_key_and_what_would_do(sheet, message):
    with pytest.raises(SixgunError) as refused:
        load(sheet)
    assert str(refused.value).startswith(f'scene: fighter "Ada": {message}')


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rules": "arizna"}, 'Did you mean "arizona"?'),
        ({"tactic": "first"}, 'unknown key "tactic". Did you mean "tactics"?'),
        (
            {"opening": "ambush"},
            'opening: unknown value "ambush". Try fight, standoff, duel or calm.',
        ),
        ({"fighter": [SLIM]}, "needs two or more fighters, and this has 1."),
        ({"fighter": [SLIM, SLIM]}, 'fighter "Slim": two fighters have this name.'),
        ({"fighter": [SLIM, {"hp": 3}]}, "fighter 2: needs a name"),
        ({"fighter": SLIM}, "starts with [[fighter]], in double brackets."),
        ({"rules": "odd", "duelists": ["Ada", "Zeb"]}, 'duelists: unknown fighter "Zeb"'),
        ({"rules": "odd", "duelists": ["Ada", "ada"]}, "duelists: must be two different fighters"),
        ({"house": {"retargt": True}}, 'house: unknown key "retargt". Did you mean "retarget"?'),
    ],
)
def test_a_scenes_mistake_says_what_would_do(keys, message):
    with pytest.raises(SixgunError) as refused:
        load(**keys)
    assert message in str(refused.value)


def test_a_scene_needs_its_rules():
    with pytest.raises(SixgunError, match='needs rules = "odd" or rules = "arizona"'):
        sixgun.load_scene({"fighter": [SLIM]})


def test_200_fighters_are_the_most():
    cast = [{"name": f"Gun {n}"} for n in range(201)]
    assert len(load(fighter=cast[:200]).start.fighters) == 200
    with pytest.raises(SixgunError, match="201 fighters are too many: the most is 200"):
        load(fighter=cast)


def test_a_7_on_a_d6_is_refused():
    with pytest.raises(SixgunError, match=r'"Ada": rolls: a d6 has no 7 \(First Shot\)'):
        sixgun.run(load({"rolls": [7]}))


def test_faces_left_over_get_a_warning():
    (warning,) = sixgun.run(load({"rolls": [4, 2]}), rounds=0).warnings
    assert warning == 'fighter "Ada": rolls: left over and not used: 4, 2.'


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"ada": {"side": "Slim"}}, 'Everyone is on the side "Slim"'),
        ({"ada": {"side": "slim"}}, '"slim" and "Slim" are two sides'),
        ({"rules": "odd", "duelists": ["Ada", "Slim"]}, "there is no duel"),
    ],
)
def test_a_likely_slip_gets_a_warning(keys, warning):
    assert warning in load(**keys).warnings[0]


def test_playing_a_scene_leaves_it_as_it_was():
    scene = load({"rolls": [3]})
    assert sixgun.run(scene, seed=1) == sixgun.run(scene, seed=1)
