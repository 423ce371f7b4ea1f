"""Whole fights, checked in to be read, so that a change to the story shows in a diff.

To bring one up to date: sixgun run NAME --seed N --sums > tests/playthroughs/NAME.N.txt
"""

from pathlib import Path

import pytest

from tests.cli.command import sixgun

FOLDER = Path(__file__).parent.parent / "playthroughs"


@pytest.mark.parametrize("file", ["duel.1.txt", "ok-corral.1881.txt", "three-sides.4.txt"])
def test_the_story_is_as_checked_in(file):
    name, seed, _ = file.split(".")
    assert sixgun("run", name, "--seed", seed, "--sums").out == (FOLDER / file).read_text(
        encoding="utf-8"
    )
