"""Scenes for the table's tests."""

import tomllib
from importlib.resources import files


def scene(rules, *fighters, **keys):
    return {"rules": rules, **keys, "fighter": list(fighters)}


def standoff(*more):
    return scene(
        "odd",
        {"name": "Ada", "side": "Law", "dex": 14, "hp": 20, "player": True},
        {"name": "Boone", "side": "Law", "dex": 12, "hp": 20, "player": True},
        {"name": "Cole", "side": "Gang", "dex": 13, "hp": 20, "player": True},
        {"name": "Dutch", "side": "Gang", "dex": 11, "hp": 20},
        *more,
        opening="standoff",
    )


def four_against_four(*more, hp=200):
    law = [{"name": f"Deputy {n}", "side": "Law", "hp": hp, "player": True} for n in range(1, 5)]
    gang = [{"name": f"Bandit {n}", "side": "Gang", "hp": hp} for n in range(1, 5)]
    return scene("arizona", *more, *law, *gang)


def bank_job():
    """Fourteen people among six places."""
    """With random tactics and no morale, so that the street stays full for some rounds."""
    keys = tomllib.loads((files("sixgun") / "examples/bank-job.toml").read_text(encoding="utf-8"))
    return keys | {"tactics": "random", "house": {}}
