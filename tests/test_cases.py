"""Worked cases, the posts' own examples among them, played die for die."""

import json
from pathlib import Path

import pytest

import sixgun

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def those_asked_for(got, want):
    """A case gives only the keys that it is about."""
    if not isinstance(want, dict):
        return got
    return {key: those_asked_for(got[key], want[key]) for key in want}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    want = CASES[name]["result"]
    rounds = int(CASES[name]["flags"][1])
    got = sixgun.run(sixgun.load_scene(FOLDER / f"{name}.toml"), rounds=rounds).to_dict()
    assert those_asked_for(got, want) == want
