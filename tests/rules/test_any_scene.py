"""What holds under every switch, opening, order and choice."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sixgun
from sixgun.core.dice import TableDice
from sixgun.core.narrator import Narrator
from sixgun.core.tale import Tale
from sixgun.rules import RULE_SETS
from sixgun.rules.common.choices import HOLD, PASS, Choice
from sixgun.rules.common.events import REFEREE, Audience, Shot
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.headcount import Headcount
from sixgun.rules.common.phrasing import phrasebook
from sixgun.rules.common.scene_events import FightEnded, SceneOpened
from tests.rules.any_scene import any_choices, any_fighter, any_scene

both_games = pytest.mark.parametrize("game", RULE_SETS)
often = settings(max_examples=200)
seeds = st.integers(0, 10**9)
PLAYERS = (Audience(), Audience(npc_numbers=True))
RESOLUTIONS = 4


def heard(beats):
    """What players are told, beat by beat. A beat that tells them nothing makes no pause."""
    told = [[t for e in beat for t in e.tell(to)] for beat in beats for to in PLAYERS]
    return [each for each in told if each]


def play(scene, fight, choices, seed):
    return scene.rules.resolve(fight, choices, TableDice(f"{seed} {fight.moment}"))


@both_games
@often
@given(seeds)
def test_a_hidden_fighter_who_only_passes_changes_nothing_that_players_are_told(game, seed):
    rng = Random(seed)
    keys = any_scene(rng, game)
    cast = list(keys["fighter"])
    lurker = any_fighter(rng, game, "Lurker", keys["place"]) | {"hidden": True}
    cast.insert(rng.randint(0, len(cast)), lurker)
    scenes = [sixgun.load_scene(keys), sixgun.load_scene(keys | {"fighter": cast})]
    rules, (plain, twin) = scenes[0].rules, (scene.fight() for scene in scenes)
    assert heard([[SceneOpened("", "", plain)]]) == heard([[SceneOpened("", "", twin)]])
    for _ in range(RESOLUTIONS):
        for who in plain.fighters:
            assert rules.options(plain, plain[who]) == rules.options(twin, twin[who])
        choices = any_choices(rng, rules, plain)
        idle = {"Lurker": Choice(PASS if twin.stage == ORDINARY else HOLD)}
        told = heard(play(scenes[0], plain, choices, seed))
        assert heard(play(scenes[1], twin, choices | idle, seed)) == told
        assert all(twin[who] == plain[who] for who in plain.fighters)
        assert twin.decided_in_sight == plain.decided
        assert heard([[FightEnded(rules, plain)]]) == heard([[FightEnded(rules, twin)]])


@both_games
@often
@given(seeds)
def test_only_those_in_the_fight_attack_and_only_those_who_are_there_are_attacked(game, seed):
    rng = Random(seed)
    scene = sixgun.load_scene(any_scene(rng, game))
    fight = scene.fight()
    for _ in range(RESOLUTIONS):
        for beat in play(scene, fight, any_choices(rng, scene.rules, fight), seed):
            for shot in (event for event in beat if isinstance(event, Shot)):
                assert shot.shooter.counts
                assert shot.target.arrives is None
                # Where a side acts at once, a friend may step away in the same beat.
                assert (
                    fight.sees(shot.shooter, shot.target) or shot.shooter.side == shot.target.side
                )
            counted, afresh = fight.headcount, Headcount(fight.fighters.values())
            assert vars(counted) | {"enemies": {}} == vars(afresh)
            assert all(not (each.place and each.at) for each in fight.fighters.values())


@both_games
@often
@given(seeds)
def test_what_one_does_left_to_itself_is_what_was_foreseen_and_could_be_chosen(game, seed):
    scene = sixgun.load_scene(any_scene(Random(seed), game))
    rules, fight = scene.rules, scene.fight()
    for _ in range(RESOLUTIONS):
        for fighter in fight.fighters.values():
            options, choice = rules.options(fight, fighter), rules.foreseen(fight, fighter)
            if options and choice and not fight.calm and getattr(fighter, "move_now", True):
                assert any(option.allows(choice) for option in options)
        list(play(scene, fight, {}, seed))


@both_games
@settings(max_examples=60)
@given(seeds)
def test_the_tale_keeps_every_line_of_the_story_as_its_text_or_behind_it(game, seed):
    rng = Random(seed)
    scene = sixgun.load_scene(any_scene(rng, game))
    fight, beats = scene.fight(), []
    for _ in range(RESOLUTIONS):
        beats += play(scene, fight, any_choices(rng, scene.rules, fight), seed)
    passages = [[told for event in beat for told in event.tell(REFEREE)] for beat in beats]
    lines = Tale(phrasebook(scene.rules.folder)).of(passages)
    kept = "\n".join(text for each in lines for text in (each["text"], *each["sums"]))
    assert all(t["text"] in kept for passage in passages for t in passage if t["kind"] == "line")
    assert len({each["key"] for each in lines}) == len(lines)
    assert all(each["text"][-1] not in ":," and "{" not in each["text"] for each in lines)
    book = phrasebook(scene.rules.folder)
    for cue in (cue for passage in passages for t in passage for cue in t.get("cues", ())):
        assert Narrator(book).say(cue, ""), cue


@both_games
@settings(max_examples=60)
@given(seeds)
def test_a_written_sheet_reads_back_as_the_same_fighter(game, seed):
    keys = any_scene(Random(seed), game)
    scene = sixgun.load_scene(keys)
    fight = scene.fight()
    sheets = [scene.rules.write_fighter(each, fight.house) for each in fight.fighters.values()]
    again = sixgun.load_scene(keys | {"fighter": sheets}).fight()
    assert again.fighters == fight.fighters
