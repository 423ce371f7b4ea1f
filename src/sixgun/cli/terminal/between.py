"""The words that set scenes, and bring people into them and out."""

import os.path
from pathlib import Path

from sixgun.cli.printing import say
from sixgun.cli.saved import open_or_resume
from sixgun.cli.terminal.last_word import allowed_words
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words, numbered
from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import listed
from sixgun.reading.examples import examples
from sixgun.reading.files import read_bytes, read_toml
from sixgun.reading.house import load_house, written_house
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
from sixgun.referee.commands.arguments import Keys
from sixgun.rules import RULE_SETS

STREET = "an empty street"
PARTS = {"an NPC": None, "a player's": "player", "a kept NPC": "keep", "hidden": "hidden"}


def scenes_offered(session: TerminalSession) -> list[str]:
    game = session.view["rules"]
    fitting = [
        name for name, path in examples().items() if game in (None, read_toml(path)["rules"])
    ]
    shelf = [each["name"] for each in session.desk.prep.shelf]
    return list(dict.fromkeys([*shelf, *fitting, STREET]))


def play(session: TerminalSession, words: Words) -> None:
    game, offered = session.view["rules"], scenes_offered(session)
    typed = words.text("Which scene? Type a number or a file's name.", numbered(offered), offered)
    name = _unquoted(typed)
    if not _is_file(name):
        name = words.known_or_new(name, offered, "scene")
    if name == STREET:
        titles = {rules.title: key for key, rules in RULE_SETS.items()}
        session.open([OpenStreet(rules=game or titles[words.pick([*titles], "Which game?")])])
    else:
        session.open(open_or_resume(session.desk, name, None))


def _unquoted(typed: str) -> str:
    """A path without the quotes that dragging a file in adds, and with `~` expanded."""
    return os.path.expanduser(typed.strip("\"'"))  # noqa: PTH111 - Path's raises on a bad ~user


def _is_file(name: str) -> bool:
    return os.path.isfile(name)  # noqa: PTH113 - Path.is_file raises on an impossible name


def scene(session: TerminalSession, words: Words) -> None:
    fields = {field["key"]: field for field in session.referee["setting_fields"]}
    key = words.one_of(fields, "What is to change?", "setting")
    allowed = allowed_words(fields[key])
    value: object
    if key == "duelists":
        value = words.some_of(session.names(), "Which two?")
    else:
        value = words.text(f"{fields[key]['label']}?", ", ".join(allowed), allowed)
    session.do(SetScene(values={key: value}))


def add(session: TerminalSession, words: Words) -> None:
    sample, read = RULE_SETS[session.view["rules"] or ""].sample_line, session.desk.people_reader()
    text = words.text("Paste a stat line, or name a file.", f"Such as: {sample}")
    if _is_file(file := _unquoted(text)):
        with blame(file):
            reading = read(read_bytes(Path(file)), "")
    else:
        reading = read(text, "What you typed")
    if guesses := reading.summary():
        say(f"In reading it: {guesses}.", "yellow")
    _enlist(session, words, [person.without_defaults() for person in reading.people])


def recruit(session: TerminalSession, words: Words) -> None:
    count = words.number("") if words else 1
    _enlist(session, words, session.desk.recruits(count))


def _enlist(session: TerminalSession, words: Words, sheets: list[Keys]) -> None:
    roster = session.desk.roster()["fighters"]
    kept = [name for name, each in roster.items() if each["player"] or each["keep"]]
    if again := [str(sheet["name"]) for sheet in sheets if sheet["name"] in kept]:
        question = f"The campaign keeps {listed(again)} already. Update, with these figures?"
        if words.pick(["yes", "no"], question, "answer", "yes") == "yes":
            updates = [sheet for sheet in sheets if sheet["name"] in again]
            session.do(AddFighters(fighters=updates, update=True))
            if not (sheets := [sheet for sheet in sheets if sheet not in updates]):
                return
    who = str(sheets[0]["name"]) + (f" and {len(sheets) - 1} more" if len(sheets) > 1 else "")
    sides = session.sides()
    usual = sheets[0].get("side", sheets[0]["name"])
    enter = "a side alone" if usual == sheets[0]["name"] else usual
    above = [f"{who}: on which side? Enter for {enter}, or type a new name.", numbered(sides)]
    typed = session.keys.ask("", list(filter(None, above)), sides)
    given: Keys = {"side": words.known_or_new(typed, sides)} if typed else {}
    if part := PARTS[words.pick([*PARTS], "And in what part?", "part", "an NPC")]:
        given[part] = True
    before = session.names(offstage=True)
    session.do(
        AddFighters(fighters=[sheet | given for sheet in sheets], new_places=True), quiet=True
    )
    for name in session.names(offstage=True):
        if name not in before:
            card = session.desk.fighter(name)
            say(f"Added {name}: {', '.join([card['condition'], *card['weapons']])}.", "dim")


def player(session: TerminalSession, words: Words) -> None:
    names = words.some_of(session.names(offstage=True), "Who are the player characters?")
    session.do(*(SetValues(fighter=name, values={"player": True}) for name in names), quiet=True)
    say(f"Chosen for by a player, and kept from scene to scene: {listed(names)}.", "dim")


def bring(session: TerminalSession, words: Words) -> None:
    away = [card["name"] for card in session.referee["offstage"]]
    if not away:
        raise SixgunError("Everyone whom the campaign keeps is already here.")
    session.do(BringIn(fighters=words.some_of(away, "Who comes in?")))


def retire(session: TerminalSession, words: Words) -> None:
    session.do(Retire(fighter=words.one_of(session.names(offstage=True), "Who goes?")))


def rename(session: TerminalSession, words: Words) -> None:
    name = words.one_of(session.names(offstage=True), "Who?")
    words.left = words.left.removeprefix("to ")
    session.do(Rename(fighter=name, to=words.text("What is the new name?")))


def rest(session: TerminalSession, words: Words) -> None:
    asked, doctor = not words, words.has("doctor")
    words.has("days?")
    if asked:
        words.left = session.keys.ask("", ["How many days? Enter for a short rest."])
    days = words.number("") if words else 0
    if asked and session.referee["has_doctor"]:
        doctor = words.pick(["no", "yes"], "Does a Doctor see to them?", "answer", "no") == "yes"
    untended: list[str] = []
    if down := [card["name"] for card in session.view["fighters"] if card["status"] == "down"]:
        above = ["Was anyone who is down left untended? Enter for nobody.", numbered(down)]
        if typed := session.keys.ask("", above, down):
            untended = words.listed_in(typed, down)
    session.do(Rest(days=days, doctor=doctor, untended=untended))


def house(session: TerminalSession, words: Words) -> None:
    rules = RULE_SETS[session.view["rules"] or ""]
    name = _unquoted(words.text("Which file of house rules?"))
    session.do(SetHouse(house=written_house(rules, load_house(rules, name))))
