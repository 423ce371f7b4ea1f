"""The words that set scenes, and bring people into them and out."""

import os.path
from pathlib import Path
from typing import Any

from sixgun.cli.printing import say
from sixgun.cli.saved import open_or_resume
from sixgun.cli.terminal.last_word import allowed_words
from sixgun.cli.terminal.sitting import Sitting
from sixgun.cli.terminal.words import Words, meant, numbered
from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import listed
from sixgun.reading.examples import examples
from sixgun.reading.files import read_bytes, read_toml
from sixgun.reading.house import load_house, written_house
from sixgun.reading.people import read_people
from sixgun.reading.recruits import recruits
from sixgun.referee.commands import (
    AddFighters,
    BringIn,
    OpenStreet,
    Rename,
    Rest,
    Retire,
    SetHouse,
    SetScene,
    SetValues,
)
from sixgun.rules import RULE_SETS

STREET = "an empty street"
PARTS = {"an NPC": None, "a player's": "player", "a kept NPC": "keep", "hidden": "hidden"}


def scenes_offered(sitting: Sitting) -> list[str]:
    game = sitting.view["rules"]
    fitting = [
        name for name, path in examples().items() if game in (None, read_toml(path)["rules"])
    ]
    return [*fitting, STREET]


def play(sitting: Sitting, words: Words) -> None:
    game, offered = sitting.view["rules"], scenes_offered(sitting)
    typed = words.text("Which scene? Type a number or a file's name.", numbered(offered), offered)
    name = _unquoted(typed)
    if not _is_file(name) and meant(name, offered):
        name = words.settle(name, offered, "scene")
    if name == STREET:
        titles = {rules.title: key for key, rules in RULE_SETS.items()}
        sitting.open([OpenStreet(rules=game or titles[words.pick([*titles], "Which game?")])])
    else:
        sitting.open(open_or_resume(sitting.desk, name, None))


def _unquoted(typed: str) -> str:
    """A file dragged into a terminal comes in quotes."""
    return os.path.expanduser(typed.strip("\"'"))  # noqa: PTH111 - Path's raises on a bad ~user


def _is_file(name: str) -> bool:
    return os.path.isfile(name)  # noqa: PTH113 - Path.is_file raises on an impossible name


def scene(sitting: Sitting, words: Words) -> None:
    fields = {field["key"]: field for field in sitting.referee["setting_fields"]}
    key = words.one_of(fields, "What is to change?", "setting")
    allowed = allowed_words(fields[key])
    value: object
    if key == "duelists":
        value = words.some_of(sitting.names(), "Which two?")
    else:
        value = words.text(f"{fields[key]['label']}?", ", ".join(allowed), allowed)
    sitting.do(SetScene(values={key: value}))


def add(sitting: Sitting, words: Words) -> None:
    rules, house = sitting.desk.game.rule_set, sitting.desk.game.house_in_force
    text = words.text("Paste a stat line, or name a file.", f"Such as: {rules.sample_line}")
    if _is_file(file := _unquoted(text)):
        with blame(file):
            reading = read_people(read_bytes(Path(file)), rules, house)
    else:
        reading = read_people(text, rules, house, "What you typed")
    if guesses := reading.summary():
        say(f"In reading it: {guesses}.", "yellow")
    sheets = [
        ({"side": person.group} if person.group else {}) | person.without_defaults()
        for person in reading.people
    ]
    _enlist(sitting, words, sheets)


def recruit(sitting: Sitting, words: Words) -> None:
    rules, house = sitting.desk.game.rule_set, sitting.desk.game.house_in_force
    count = words.number("") if words else 1
    _enlist(sitting, words, recruits(rules, house, count, None, sitting.names(offstage=True)))


def _enlist(sitting: Sitting, words: Words, sheets: list[dict[str, Any]]) -> None:
    who = sheets[0]["name"] + (f" and {len(sheets) - 1} more" if len(sheets) > 1 else "")
    sides = sitting.sides()
    usual = sheets[0].get("side", sheets[0]["name"])
    enter = "a side alone" if usual == sheets[0]["name"] else usual
    above = [f"{who}: on which side? Enter for {enter}, or type a new name.", numbered(sides)]
    typed = sitting.keys.ask("", list(filter(None, above)), sides)
    given: dict[str, Any] = {"side": words.known_or_new(typed, sides)} if typed else {}
    if part := PARTS[words.pick([*PARTS], "And in what part?", "part", "an NPC")]:
        given[part] = True
    before = sitting.names(offstage=True)
    sitting.do(AddFighters(fighters=[sheet | given for sheet in sheets]), quiet=True)
    for name in sitting.names(offstage=True):
        if name not in before:
            card = sitting.desk.fighter(name)
            say(f"Added {name}: {', '.join([card['condition'], *card['weapons']])}.", "dim")


def player(sitting: Sitting, words: Words) -> None:
    names = words.some_of(sitting.names(offstage=True), "Who are the player characters?")
    sitting.do(*(SetValues(fighter=name, values={"player": True}) for name in names), quiet=True)
    say(f"Chosen for by a player, and kept from scene to scene: {listed(names)}.", "dim")


def bring(sitting: Sitting, words: Words) -> None:
    away = [card["name"] for card in sitting.referee["offstage"]]
    if not away:
        raise SixgunError("Everyone whom the campaign keeps is already here.")
    sitting.do(BringIn(fighters=words.some_of(away, "Who comes in?")))


def retire(sitting: Sitting, words: Words) -> None:
    sitting.do(Retire(fighter=words.one_of(sitting.names(offstage=True), "Who goes?")))


def rename(sitting: Sitting, words: Words) -> None:
    name = words.one_of(sitting.names(offstage=True), "Who?")
    words.left = words.left.removeprefix("to ")
    sitting.do(Rename(fighter=name, to=words.text("What is the new name?")))


def rest(sitting: Sitting, words: Words) -> None:
    asked, doctor = not words, words.has("doctor")
    words.has("days?")
    if asked:
        words.left = sitting.keys.ask("", ["How many days? Enter for a short rest."])
    days = words.number("") if words else 0
    if asked and sitting.referee["has_doctor"]:
        doctor = words.pick(["no", "yes"], "Does a Doctor see to them?", "answer", "no") == "yes"
    untended: list[str] = []
    if down := [card["name"] for card in sitting.view["fighters"] if card["status"] == "down"]:
        above = ["Was anyone who is down left untended? Enter for nobody.", numbered(down)]
        if typed := sitting.keys.ask("", above, down):
            untended = words.listed_in(typed, down)
    sitting.do(Rest(days=days, doctor=doctor, untended=untended))
    if len(sitting.desk.just_told(sitting.page.viewer)) == 1:
        say("Nobody's condition has changed.")


def house(sitting: Sitting, words: Words) -> None:
    rules = sitting.desk.game.rule_set
    name = _unquoted(words.text("Which file of house rules?"))
    sitting.do(SetHouse(house=written_house(rules, load_house(rules, name))))
