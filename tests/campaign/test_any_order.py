"""Whatever is done, in whatever order: the random walk, the twin, and undo."""

import json
import random
from contextlib import suppress

import pytest

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.referee.commands import EndScene, OpenScene, PlayOut, Resolve, SetDice
from sixgun.referee.desk import Desk
from sixgun.referee.replay import Replay
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Viewer
from tests.campaign.builders import all_seen_by, lines, type_in
from tests.campaign.walk import COMMANDS, GAMES, PREPARING, any_scene, stumble

pytestmark = pytest.mark.usefixtures("seeded_secret")


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr("sixgun.campaign.history.CHECKPOINT_EVERY", 15)


VIEWERS = (THE_REFEREE, THE_TABLE, Viewer(seat=("Ada", "Boone")))


def assert_nothing_was_ruled_off_the_record(desk):
    """A round that is played again from its inputs comes to where it stands."""
    scene = desk.game.open_scene
    if scene and scene.under_way and scene.amendable:
        step = desk.new_step()
        again = Replay(step, step.scene.under_way, len(scene.under_way.beats)).fight
        assert (again.fighters, again.places) == (scene.fight.fighters, scene.fight.places)


def walk(desk, rules, seed, steps):
    """Gives the names of the commands that were accepted."""
    dice, accepted = random.Random(seed), set()
    for _ in range(steps):
        last, state = desk.history.last, json.dumps(desk.history.state)
        name, refusal = stumble(dice, desk, rules)
        if refusal:
            assert "damaged" not in refusal
            assert (desk.history.store.last_id(), json.dumps(desk.history.state)) == (last, state)
            continue
        accepted.add(name)
        for viewer in VIEWERS[1:]:
            json.dumps(desk.view(viewer))
        with suppress(SixgunError):
            assert desk.present_scene().start.fighters
        assert_nothing_was_ruled_off_the_record(desk)
        assert all(0 <= each.hp <= each.max_hp for each in desk.game.everyone().values())
    if desk.game.open_scene and desk.game.open_scene.begun:
        desk.do(PlayOut(rounds=3), EndScene())  # it is never stuck
    return accepted


def test_any_command_at_any_moment_is_carried_out_or_refused_cleanly(new_desk):
    accepted = set()
    for seed in range(20):
        if seed < 6 or accepted != {"undo", *COMMANDS}:
            accepted |= walk(new_desk(), GAMES[seed % 2], seed, 180)
    assert accepted == {"undo", *COMMANDS}


@pytest.mark.parametrize("rules", GAMES)
def test_a_game_reopened_after_every_input_is_the_twin_of_one_played_through(rules, new_desk):
    straight, path = new_desk(), new_desk().path
    dice, twin_dice = random.Random(41), random.Random(41)
    while straight.history.last <= 50:
        outcome = stumble(dice, straight, rules)
        with Desk(path) as twin:
            assert stumble(twin_dice, twin, rules) == outcome
    with Desk(path) as twin:
        assert twin.roster() == straight.roster()
        for viewer in VIEWERS:
            assert all_seen_by(twin, viewer) == all_seen_by(straight, viewer)


@pytest.mark.parametrize("rules", GAMES)
def test_undo_passes_back_through_every_view_that_there_was(rules, new_desk):
    """Prep is left out of this walk, since no undo takes it back."""
    desk, dice, seen = new_desk(), random.Random(5), {}
    for _ in range(100):
        stumble(dice, desk, rules, without=PREPARING)
        seen[desk.history.head] = all_seen_by(desk, THE_REFEREE)
    while desk.history.head > 1:
        desk.undo()
        assert all_seen_by(desk, THE_REFEREE) == seen[desk.history.head]


@pytest.mark.parametrize("seed", range(12))
def test_a_beat_at_a_time_on_real_dice_gives_the_fight_that_run_gives(seed, new_desk):
    keys = any_scene(random.Random(seed), GAMES[seed % 2])
    keys["opening"] = keys["opening"].replace("calm", "fight")
    keys["place"] = [place | {"hidden": False} for place in keys["place"]]
    for sheet in keys["fighter"]:
        sheet.update(rolls=[], hidden=False)
    outcome = sixgun.run(sixgun.load_scene(keys), seed)
    faces = {name: list(report["rolls"]) for name, report in outcome.fighters.items()}
    desk = new_desk()
    desk.do(OpenScene(scene=keys, seed=seed, same_players=False))
    desk.do(SetDice(fighters=list(faces), real=True))
    while not (view := desk.view())["referee"]["over"]:
        if view["asks"]:
            type_in(desk, str(faces[view["asks"][0]["fighter"]].pop(0)))
        else:
            desk.do(Resolve(pace="beat"))
    desk.do(EndScene())
    assert [line.replace("*", "") for line in lines(desk)] == outcome.log
    assert not any(faces.values())
