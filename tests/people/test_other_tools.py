"""Characters from Foundry VTT and Kettlewright, and data that is hostile or holds nobody."""

import json

import pytest

from sixgun import SixgunError
from tests.people.reader import arms, fighters, names, one, read


def score(now, most=None):
    return {"value": now, "max": most or now}


def item(name, kind="item", **system):
    return {"_id": "x", "name": name, "type": kind, "img": "x.svg", "system": system}


def actor(name, kind, *items, **system):
    return item(name, kind, **system) | {"items": items, "prototypeToken": {"name": "Token"}}


def figures(fighter, keys):
    return [fighter[key] for key in keys.split()]


TESS = actor(
    "Tess",
    "character",
    item("Spare vest", equipped=False, subType="armour", armour=2, damageFormula=None),
    item("Stove lid", equipped=True, subType="armour", armour=1, damageFormula=None),
    item("Derringer", equipped=False, subType="weapon", damageFormula="d4"),
    item("Carbine, short", equipped=True, subType="weapon", damageFormula="1d10"),
    hp=score(2, 5),
    abilities={"str": score(7, 9), "dex": score(15), "wil": score(12)},
    biography="<p>Owes <b>Faro</b>.</p>",
)


def test_an_into_the_odd_character():
    tess = one(json.dumps(TESS, indent=2))
    assert figures(tess, "name hp max_hp str max_str dex wil armour") == [
        "Tess",
        2,
        5,
        7,
        9,
        15,
        12,
        1,
    ]
    assert arms(tess) == ["Carbine, short d10", "derringer d4"]
    assert (tess["gear"], tess["note"]) == ("Stove lid, Spare vest", "biography: Owes Faro.")
    assert tess["assumed"] == []


def test_a_cairn_pack_has_an_actor_on_each_line():
    scores = {"STR": score(14), "DEX": score(8), "CHA": score(6)}
    claws = item("Claws*", "weapon", equipped=True, damageFormula="2d8k", blast=True)
    hide = item("Hide", "armor", equipped=True, armor=2)
    pack = [actor("Bear", "npc", claws, hide, hp=score(9), abilities=scores, armor=0), hide, TESS]
    bear, tess = fighters("".join(json.dumps(each) + "\n" for each in pack))
    assert figures(bear, "name hp str wil armour") == ["Bear", 9, 14, 6, 2]
    assert (arms(bear), bear["weapon"]["blast"], tess["name"]) == (["Claws d8+d8"], True, "Tess")


def test_old_school_essentials_actors():
    shared = {"ac": {"value": 6, "mod": 0}, "aac": {"value": 13}, "movement": {"base": 90}}
    bite, howl = item("Bite", "weapon", damage="1d8"), item("Howl", "ability", roll="1d6")
    wolf = actor("Wolf", "monster", howl, bite, hp={"hd": "2d8+2", **score(11)}, **shared)
    wolf["system"]["details"] = {"morale": 6, "xp": 25}
    josie = actor("Josie", "character", hp={"hd": "1d8", **score(9, 14)}, **shared)
    josie["system"] |= {"scores": {"dex": {"value": 16, "bonus": 0}}, "details": {"level": 3}}
    wolf, josie = fighters(json.dumps([wolf, josie]), "arizona")
    assert figures(wolf, "hp level ac move morale") == [11, 2, 6, 9, 6]
    assert arms(wolf) == ["Bite d8"]
    assert figures(josie, "hp max_hp level dex") == [9, 14, 3, 16]


@pytest.mark.parametrize("armour", ["1", 1])
def test_a_kettlewright_character(armour):
    scores = {"strength": 8, "strength_max": 11, "dexterity": 13, "dexterity_max": 13}
    scores |= {"willpower": 9, "willpower_max": 10, "hp": 0, "hp_max": 4, "armor": armour}
    items = [{"name": "Rope", "tags": []}, {"name": "Twin Colts", "tags": ["bulky", "d6+d6"]}]
    ada = one(json.dumps({"name": "Ada", **scores, "deprived": False, "items": items}))
    assert figures(ada, "hp max_hp str max_str dex wil max_wil armour") == [
        0,
        4,
        8,
        11,
        13,
        9,
        10,
        1,
    ]
    assert (arms(ada), ada["gear"]) == (["Twin Colts d6+d6"], "Rope")


def test_a_pack_of_items_is_nobody():
    pack = [item("Vest", "armor", ac={"value": 7}, aac={"value": 12}), item("Colt", damage="d6")]
    with pytest.raises(SixgunError, match="has nobody with a name and stats"):
        read("\n".join(map(json.dumps, pack)), "arizona")


def test_yaml_whose_aliases_multiply_is_not_expanded():
    rows = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)]
    bomb = "\n".join(["name: Slim", "hp: 4", "dex: 9", "l0: &l0 [ha]", "me: &me [*me]", *rows])
    assert names(bomb) == ["Slim"]


def test_yaml_makes_no_objects():
    assert names("name: !!python/object/apply:str Slim\nhp: 4\ndex: 9") == ["Slim"]


def test_json_that_goes_too_deep_is_refused():
    with pytest.raises(SixgunError, match="not valid JSON"):
        read('{"a":' * 5000 + "1" + "}" * 5000)
