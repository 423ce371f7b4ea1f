"""What holds in every scene, whatever the dice."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sixgun
from sixgun.core.dice import DiceWanted, TableDice
from sixgun.core.story import plain_lines
from sixgun.reading.house import default_house
from sixgun.rules import RULE_SETS
from sixgun.rules.common.events import REFEREE, Shot
from sixgun.rules.common.saves import draw
from tests.rules.table import NAMES

both_games = pytest.mark.parametrize("game", RULE_SETS)
quick = settings(max_examples=50)
seeds = st.integers(0, 10**6)
flag = st.booleans()


def any_of(*values):
    return st.sampled_from(values)


def any_row(game, chart):
    return any_of(*default_house(RULE_SETS[game])[chart])


SHEETS = {
    "odd": {
        "str": st.integers(1, 20),
        "armour": st.integers(0, 3),
        "attack": any_of("impaired", "enhanced"),
        "hold_fire": flag,
    },
    "arizona": {
        "backup": st.lists(any_row("arizona", "weapons"), max_size=2),
        "stance": any_row("arizona", "stances"),
        "level": st.integers(0, 16),
        "cover": st.integers(0, 4),
        "surprised": flag,
        "drawn": flag,
    },
}
SWITCHES = {
    "odd": {"gang_up": any_of("each", "highest"), "duel_damage": any_of("hp", "str")},
    "arizona": {
        "low_totals": any_of("last", "hold"),
        "zero_hp": any_of("dead", "down"),
        "retarget": flag,
        "ammunition": flag,
        "wounds": flag,
    },
}
SETTINGS = {
    "odd": {"opening": any_of("fight", "standoff", "duel"), "fight_on": flag},
    "arizona": {"distance": any_of(0, 2, 10, 50, 200)},
}


@st.composite
def scenes(take, game):
    names = NAMES[: take(st.integers(2, len(NAMES)))]
    fighters = []
    for name in names:
        sheet = {
            "side": any_of("Law", "Gang"),
            "hp": st.integers(1, 12),
            "weapon": any_row(game, "weapons"),
            "target": any_of(*(other for other in names if other != name)),
            **SHEETS[game],
        }
        needed = {"name": st.just(name), "dex": st.integers(1, 20)}
        fighters.append(take(st.fixed_dictionaries(needed, optional=sheet)))
    house = take(st.fixed_dictionaries({"morale": flag, **SWITCHES[game]}))
    setting = take(st.fixed_dictionaries({"tactics": any_of("random", "first"), **SETTINGS[game]}))
    return {"rules": game, "house": house, "fighter": fighters, **setting}


def told(beats):
    story = [each for beat in beats for event in beat for each in event.tell(REFEREE)]
    return "\n".join(plain_lines(story))


@both_games
@quick
@given(st.data(), seeds)
def test_hp_are_never_negative_and_never_come_back(game, data, seed):
    scene = sixgun.load_scene(data.draw(scenes(game)))
    fight = scene.fight()
    before = fight.copy()
    while fight.goes_on(10):
        for _ in scene.rules.resolve(fight, {}, TableDice(f"{seed} {fight.moment}")):
            assert all(0 <= fight[name].hp <= before[name].hp for name in fight.fighters)
            before = fight.copy()


@both_games
@quick
@given(st.data(), seeds)
def test_every_fight_ends_with_one_side_or_none_or_at_100_rounds(game, data, seed):
    keys = data.draw(scenes(game)) | {"fight_on": True}
    outcome = sixgun.run(sixgun.load_scene(keys), seed)
    standing = {
        each.get("side", each["name"])
        for each in keys["fighter"]
        if outcome.fighters[each["name"]]["status"] == "standing"
    }
    assert outcome.rounds == 100 or (outcome.rounds < 100 and len(standing) <= 1)
    assert outcome.winner == (standing.pop() if len(standing) == 1 else None)


@settings(max_examples=100)
@given(scenes("odd"), seeds)
def test_nobody_shot_at_a_higher_draw_fires(keys, seed):
    scene = sixgun.load_scene(keys | {"opening": "standoff"})
    fight, dice = scene.fight(), TableDice(str(seed))
    events = [event for beat in scene.rules.resolve(fight, {}, dice) for event in beat]
    draws = {name: draw(faces[0], fight[name].dex) for name, faces in dice.rolled.items()}
    shots = {each.shooter.name: each.target.name for each in events if isinstance(each, Shot)}
    for shooter, target in shots.items():
        assert draws[shooter] is not None
        assert target not in shots or draws[target] >= draws[shooter]


@both_games
@quick
@given(st.data(), seeds)
def test_the_order_in_which_typed_dice_arrive_does_not_matter(game, data, seed):
    scene = sixgun.load_scene(data.draw(scenes(game)))
    at_once, rolled = scene.fight(), TableDice(str(seed))
    story = told(list(scene.rules.resolve(at_once, {}, rolled)))

    typed = {}
    while True:
        fight = scene.fight()
        dice = TableDice(str(seed), known=dict(typed), by_hand=fight.fighters)
        try:
            beats = list(scene.rules.resolve(fight, {}, dice))
            break
        except DiceWanted as wanted:
            slot = TableDice.slot(data.draw(st.sampled_from(wanted.rolls)))
            typed[slot] = rolled.known[slot]
    assert (fight, told(beats), dice.rolled) == (at_once, story, rolled.rolled)


@both_games
@quick
@given(st.data(), seeds)
def test_new_names_change_nothing_but_the_words(game, data, seed):
    scene = sixgun.load_scene(data.draw(scenes(game)))
    masked = scene.fight()
    for fighter in scene.start.fighters.values():
        masked.put(fighter.but(name=f"Masked {fighter.name}"))
    plain, renamed = (sixgun.run(replace(scene, start=s), seed, 5) for s in (scene.start, masked))
    assert (renamed.fighters, renamed.winner) == (plain.fighters, plain.winner)
    rounds = slice(2, plain.log.index("Who is left:"))  # the cast lists say who is a side alone
    assert [line.replace("Masked ", "") for line in renamed.log[rounds]] == plain.log[rounds]


@both_games
@quick
@given(st.data(), seeds)
def test_a_fights_own_rolls_play_it_again_under_any_seed(game, data, seed):
    keys = data.draw(scenes(game)) | {"tactics": "first"}
    first = sixgun.run(sixgun.load_scene(keys), seed, rounds=10)
    cast = [each | {"rolls": first.fighters[each["name"]]["rolls"]} for each in keys["fighter"]]
    again = sixgun.run(sixgun.load_scene(keys | {"fighter": cast}), seed + 1, rounds=10)
    assert (again.fighters, again.warnings) == (first.fighters, first.warnings)
