import json
from contextlib import ExitStack
from itertools import count

import pytest

from sixgun.referee.commands import OpenScene
from sixgun.referee.desk import Desk
from tests.campaign.builders import copy_of


@pytest.fixture
def new_desk(tmp_path):
    """Gives a desk on a new campaign, with a scene set if one is given."""
    numbers = count(1)
    with ExitStack() as desks:

        def make(scene=None, seed=1):
            desk = desks.enter_context(Desk(tmp_path / f"campaign {next(numbers)}.sixgun"))
            if scene:
                desk.do(OpenScene(scene=scene, seed=seed))
            return desk

        yield make


@pytest.fixture(params=["odd", "arizona"])
def saved(request, tmp_path):
    """Gives a desk on a copy of a campaign from the test module's FOLDER, and what it held."""
    folder = request.module.FOLDER
    held = json.loads((folder / f"{request.param}.json").read_text(encoding="utf-8"))
    with copy_of(folder, request.param, tmp_path) as desk:
        yield desk, held


@pytest.fixture
def seeded_secret(monkeypatch):
    """A campaign's dice come from a secret of its own, which would make each walk a new one."""
    monkeypatch.setattr("secrets.token_hex", lambda size: "one secret for all")
