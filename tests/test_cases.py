"""Worked cases, the posts' own examples among them, played die for die."""

import json
from pathlib import Path

import pytest

import sixgun

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    want = CASES[name]["result"]
    rounds = int(CASES[name]["flags"][1])
    got = sixgun.run(sixgun.load_scene(FOLDER / f"{name}.toml"), rounds=rounds).to_dict()
    assert {key: got[key] for key in want} == want
