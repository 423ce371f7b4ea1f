"""People in JSON and YAML: Foundry's actors, Kettlewright's characters, stat blocks, bestiaries.

A person is any record with a name and stats, under keys that would do as a spreadsheet's headings.
Only Foundry needs more, since it saves some figures that it does not play by.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from sixgun.core.errors import SixgunError
from sixgun.reading.formats.data import Data, PastTheLimitError, parse_json, parse_yaml
from sixgun.reading.formats.records import TEXT_KEYS, cell, flat, text_of
from sixgun.reading.formats.tidy import TidyLine, plain, tidy
from sixgun.reading.people import foundry
from sixgun.reading.people.entry import REMARK, Columns, Entry, Item, Token, words
from sixgun.reading.people.labels import VITAL, column_key
from sixgun.reading.people.text.scan import figures_in, has_stats, scan
from sixgun.reading.weapons.phrases import DICE, is_weapon_word, read_attack

NAMES = ("name", "title", "monster", "creature", "character", "monster name", "character name")
CARRIED = {"attacks", "attack", "actions", "weapons", "items", "inventory", "equipment", "gear"}
DAMAGE_KEYS = ("damage formula", "damage roll", "damage", "dmg", "damage dice", "damage die")
OF_THE_TOOL = {"id", "type", "img", "image", "sort", "folder", "layout", "tags", "slug", "parent"}
OF_THE_TOOL |= {"image url", "custom image", "containers"}

_YAML = re.compile(r"(?m)^(?:[a-z][\w-]{0,40}| {0,40}(?:- |  )[\w\"' -]{1,40}):(?: |$)|: &\w")
_BEST_OF = re.compile(r"\b([2-9])(d\d{1,3})kh?1?\b")  # Foundry's `2d6k` is our `d6+d6`


def read_json(text: str, columns: Columns) -> list[Item] | None:
    """None if it is not JSON. A Foundry pack has an actor on each line."""
    documents = parse_json(text)
    return None if documents is None else list(_items(documents, "", columns))


def read_yaml(text: str, columns: Columns, *, embedded: bool = False) -> list[Item] | None:
    """None if it is not YAML. Much plain text would pass for it, unless all of it names people."""
    try:
        documents = parse_json(text) or (parse_yaml(text) if _YAML.search(text) else [])
    except PastTheLimitError:
        raise
    except SixgunError:
        return None
    found = [list(_items(each, "", columns, top=embedded)) for each in documents if each]
    if embedded and found and isinstance(documents[0], dict) and not found[0]:
        title = cell(flat(documents[0]), *NAMES)
        return [TidyLine(title, heading=1)] if title else None
    named = (any(isinstance(each, Entry) for each in items) for items in found)
    return [item for items in found for item in items] if found and all(named) else None


def _items(data: Data, key: str, columns: Columns, *, top: bool = False) -> Iterator[Item]:
    """The people at any depth. One with no name is called by the key that he stands under."""
    if isinstance(data, list):
        for each in data:
            yield from _items(each, "", columns)
    elif isinstance(data, str):
        if len(figures_in(scan(plain(data)))) > 1:
            yield TidyLine(plain(key), heading=2)
            yield from map(tidy, data.replace("<br>", "\n").split("\n"))
    elif (entry := _entry(flat(data), key, columns)) and (entry.called or top or "items" in data):
        yield replace(entry, goes_on=top)
    else:
        name = cell(flat(data), *NAMES)
        for inner, value in data.items():
            yield from _items(value, name if name and isinstance(value, str) else inner, columns)


def _entry(record: dict[str, Data], key: str, columns: Columns) -> Entry | None:
    name_key = next((each for each in NAMES if isinstance(record.get(each), str)), "")
    entry = Entry(text_of(record.pop(name_key, "")) or plain(key), exact_name=True)
    if "items" in record and "type" in record:
        foundry.as_played(record)
    elif isinstance(hp := record.get("hp"), dict):
        record.setdefault("hd", hp.get("hd", ""))
    carried: list[dict[str, Data]] = []
    for heading, value in record.items():
        stat = column_key(heading, columns)
        if heading in CARRIED and (things := list(_things(value))):
            carried += things
        elif heading not in OF_THE_TOOL and (text := text_of(value)) not in ("", "false"):
            if stat == "stats":
                entry.tokens += scan(text) if has_stats(text) else []
            elif stat not in ("", REMARK) or not (isinstance(value, dict) or text == "0"):
                stat = REMARK if stat in ("", "name") else stat
                entry.tokens.append(Token(stat, text, f"{heading}: {text}"))
    _carry(entry, sorted(carried, key=lambda thing: thing.get("equipped") == "false"))
    known = [each for each in entry.tokens if each.key != REMARK]
    enough = len(known) + len(entry.attacks) > 1 or "stats" in record
    vital = figures_in(known) & VITAL
    # A suit of armour or a spell has an AC or Hit Dice too, but nothing more.
    return entry if enough and (vital - {"ac", "aac", "str"} or (vital and entry.attacks)) else None


def _things(value: Data) -> Iterator[dict[str, Data]]:
    """Those in a list, or in a table of names and dice."""
    for thing in (flat(each) for each in value if isinstance(each, dict)):
        name = cell(thing, "name", "weapon", "attack", "type")
        yield from [thing | {"name": name}] if name else _things(thing.get("attacks", ""))
    if isinstance(value, dict):
        dice = {name: each for name, each in value.items() if DICE.match(text_of(each))}
        listed: Data = [{"name": name, "damage": each} for name, each in dice.items()]
        yield from _things([value] if "name" in flat(value) else listed)


def _carry(entry: Entry, things: list[dict[str, Data]]) -> None:
    """Each thing is a weapon if it has dice. Armour that is worn adds up."""
    worn = 0
    for thing in things:
        name, about = cell(thing, "name"), cell(thing, *TEXT_KEYS)
        is_item = bool(thing.keys() & {"equipped", "tags", "type"})
        damage = cell(thing, *DAMAGE_KEYS, "dice", "tags") or ("" if is_item else about)
        if not damage and thing.get("type") == "weapon":  # each game has its own key for it
            damage = next(iter(DICE.findall(str(thing))), "")
        damage = _BEST_OF.sub(lambda dice: "+".join([dice[2]] * int(dice[1])), damage[:300])
        damage = damage.replace(",", "+") if damage.startswith("{") else damage
        dealt = read_attack(re.sub(r"(?i)\b1?d20\b(?=.*d\d|.*hit)", "", damage), is_damage=True)
        armour = cell(thing, "armor", "armour")
        is_worn = thing.get("equipped", "true" if thing.get("type") in ("armor", "armour") else "")
        if is_worn == "true" and thing.get("sub type", "armour") == "armour":
            worn += int(armour) if armour.isdecimal() and len(armour) < 3 else 0
        is_power = thing.get("type") in ("spell", "ability")
        if cell(thing, "location").lstrip("0").isdecimal():  # in a cart, or on a mule
            entry.tokens.append(words(f"stowed: {name}", REMARK))
        elif dealt.dice or (is_weapon_word(name) and not is_power):
            blast = "blast" in damage.lower() or thing.get("blast") == "true"
            entry.attacks.append(replace(read_attack(name[:80]), dice=dealt.dice, blast=blast))
        elif is_item and not is_power:
            entry.tokens.append(words(name, "gear"))
        else:
            entry.tokens.append(words(f"{name}: {about}".rstrip(": "), REMARK))
    own = [each for each in entry.tokens if each.key == "armour"]
    if worn and not (own and own[0].value.isdecimal() and float(own[0].value) >= worn):
        others = [each for each in entry.tokens if each.key != "armour"]
        entry.tokens = [words(str(worn), "armour"), *others]
