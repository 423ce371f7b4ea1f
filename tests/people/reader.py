"""Reading people in a test, in as few words as may be."""

import tomllib
from pathlib import Path

from sixgun.reading.house import load_house, rule_set
from sixgun.reading.people import read_people


def lines_in(name):
    return tomllib.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))["line"]


def game(name, house=None):
    rules = rule_set(name)
    return rules, rules.house(load_house(rules, house))


def read(data, rules="odd", house=None):
    return read_people(data, *game(rules, house)).to_dict()


def fighters(data, rules="odd", house=None):
    return read(data, rules, house)["fighters"]


def one(data, rules="odd", house=None):
    (fighter,) = fighters(data, rules, house)
    return fighter


def names(data, rules="odd"):
    return [fighter["name"] for fighter in fighters(data, rules)]


def arms(fighter):
    return [f"{each['name']} {each['damage']}" for each in (fighter["weapon"], *fighter["backup"])]


def sheet_of(fighter):
    return {key: value for key, value in fighter.items() if key != "assumed"}
