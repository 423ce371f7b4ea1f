"""Characters from Foundry VTT and Kettlewright, and data that is hostile or holds nobody."""

import json

import pytest

from sixgun import SixgunError
from sixgun.reading.files import read_bytes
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


@pytest.mark.parametrize("key", ["l", "Level"])
def test_yaml_whose_aliases_multiply_is_refused_with_its_limit(key):
    rows = [f"{key}{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(SixgunError, match="4 times its own size"):
        read("\n".join([f"{key}0: &l0 [ha]", *rows]))


def test_yaml_makes_no_objects():
    assert names("name: !!python/object/apply:str Slim\nhp: 4\ndex: 9") == ["Slim"]


@pytest.mark.parametrize("depth", [31, 5000])
@pytest.mark.parametrize(
    ("start", "opens", "closes"), [("", '{"a":', "}"), ("", "[", "]"), ("a: ", "[", "]")]
)
def test_data_that_goes_too_deep_is_refused_with_its_limit(start, opens, closes, depth):
    with pytest.raises(SixgunError, match="30 levels"):
        read(start + opens * depth + "1" + closes * depth)


def worn(name, kind, ac, *, equipped=True):
    return item(name, "armor", type=kind, ac={"value": ac}, equipped=equipped)


@pytest.mark.parametrize(
    ("items", "dex", "mod", "ac"),
    [
        ([], 10, 0, 9),
        ([worn("Duster", "light", 7)], 12, 0, 7),
        ([worn("Lid", "shield", 1), worn("Plate", "heavy", 3, equipped=False)], 9, 0, 8),
        ([worn("Lid", "shield", 1), worn("Mail", "heavy", 5)], 16, 1, 1),
        ([], 8, 0, 10),
    ],
)
def test_an_old_school_characters_ac_comes_from_what_is_worn(items, dex, mod, ac):
    stored = {"ac": {"value": 0, "mod": mod}, "aac": {"value": 0}, "scores": {"dex": score(dex)}}
    josie = one(json.dumps(actor("Josie", "character", *items, hp=score(5), **stored)), "arizona")
    assert josie["ac"] == ac


def test_a_morale_of_0_is_unset_and_foundrys_own_keys_are_no_note():
    wolf = actor("Wolf", "monster", hp={"hd": "2", **score(7)}, details={"morale": 0})
    wolf = one(json.dumps(wolf | {"_stats": {"coreVersion": "12", "systemId": "ose"}}), "arizona")
    assert "morale" not in wolf
    assert "ose" not in wolf.get("note", "")


@pytest.mark.parametrize(("wil", "cha", "played"), [(10, 15, 15), (7, 10, 7), (10, 10, 10)])
def test_bastionlands_cha_stands_for_a_wil_that_was_never_set(wil, cha, played):
    mode = {"cha": score(cha), "pounds": 0, "debt": 0}
    keys = {"hp": score(4), "abilities": {"wil": score(wil)}, "electricBastionland": mode}
    tess = one(json.dumps(actor("Tess", "character", **keys)))
    assert (tess["wil"], tess.get("note")) == (played, None)


def test_what_is_on_the_mule_is_not_in_hand():
    items = [
        {"name": "Crossbow", "tags": ["d8"], "location": 1},
        {"name": "Knife", "tags": ["d6"], "location": 0},
    ]
    ada = one(json.dumps({"name": "Ada", "hp": 3, "dexterity": 9, "items": items}))
    assert arms(ada) == ["knife d6"]
    assert "Crossbow" in ada["note"]


def test_a_pack_that_is_a_database_says_to_export(tmp_path):
    (tmp_path / "CURRENT").write_text("MANIFEST-000002\n")
    with pytest.raises(SixgunError, match="Export Data"):
        read_bytes(tmp_path)
    with pytest.raises(SixgunError, match="Export Data"):
        read(b'\0\x20\x9a!actors!a1b2\x01\0{"name":"Wolf"}')
