"""On any walk, all that a view offers is accepted, and a fighter does what his row says."""

import random

import pytest
from pydantic import TypeAdapter

from sixgun.referee import commands as c
from sixgun.referee.commands.playing import carry_out
from sixgun.rules.common.actions import action_of, deed
from sixgun.rules.common.events import Shot
from tests.campaign.walk import GAMES, PREPARING, stumble

pytestmark = pytest.mark.usefixtures("seeded_secret")

COMMAND = TypeAdapter(c.AnyCommand)


def moments(new_desk, seed):
    """The desk after each accepted step that leaves a scene open."""
    desk, dice = new_desk(), random.Random(seed)
    for _ in range(70):
        _, refusal = stumble(dice, desk, GAMES[seed % 2], without=PREPARING)
        if not refusal and desk.game.open_scene:
            yield desk, dice


def one_way_to(dice, name, option):
    """Any of the choices that the option holds."""
    target = dice.choice(option["targets"] or [None])
    places = [way["name"] for way in option["places"]]
    usual = places if option["needs_place"] else [None, *places]
    trick = dice.choice([None, *option["modifiers"]])
    return c.Choose(
        fighter=name,
        action=option["action"],
        weapon=option["weapon"],
        target=target,
        place=dice.choice(option["vantages"].get(target, usual)),
        stance=dice.choice(option["stances"] or [None]),
        modifiers=[trick["name"]] if trick else [],
        location=dice.choice(trick["locations"]) if trick and trick["locations"] else None,
        note="whistles",
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_option_and_step_that_is_offered_is_accepted(seed, new_desk):
    tried = 0
    for desk, dice in moments(new_desk, seed):
        view = desk.view()
        commands = [COMMAND.validate_python(each["command"]) for each in view["referee"]["steps"]]
        for card in dice.sample(view["fighters"], min(1, len(view["fighters"]))):
            options = desk.fighter(card["name"])["options"]
            commands += [one_way_to(dice, card["name"], option) for option in options]
        for command in commands:
            carry_out(desk.new_step(), command)
            tried += 1
    assert tried > 20


def first_acts(step):
    """Play the round that the step begins. Gives each one's choice, and his first shot if any."""
    acts, shots = {}, {}
    rules = step.rules

    def watched(fight, choices, dice, **how):
        acts.update(choices)
        for beat in resolve(fight, choices, dice, **how):
            for shot in (event for event in beat if isinstance(event, Shot)):
                shots.setdefault(shot.shooter.id, shot)
            yield beat

    resolve = rules.resolve
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "resolve", watched)
        step.game.by_hand = []
        carry_out(step, c.Resolve())
    return acts, shots


@pytest.mark.parametrize("seeds", [range(6, 30, 2), range(7, 30, 2)])
def test_a_fighter_does_what_his_row_says_unless_the_round_prevents_it(seeds, new_desk):
    checked = 0
    for desk, _ in (moment for seed in seeds for moment in moments(new_desk, seed)):
        if checked > 60:
            break
        view, before = desk.view(), desk.game.scene.fight
        if view["scene"]["next"] not in ("choose", "resolve") or desk.game.scene.under_way:
            continue
        step = desk.new_step()
        acts, shots = first_acts(step)
        after = step.scene.fight
        # A round that brings someone on or down, or moves him, may change whom tactics can pick.
        undisturbed = all(
            (each.part, each.status, each.place, each.at)
            == (now.part, now.status, now.place, now.at)
            for each, now in ((each, after[each.id]) for each in before.fighters.values())
        )
        for fighter in before.fighters.values():
            row = view["referee"]["plans"].get(fighter.name)
            if not row or row["words"] == "sealed" or fighter.aimed_at:
                continue
            if choice := acts.get(fighter.id):
                assert row["brief"].startswith(deed(before, choice)) or not row["brief"]
                checked += 1
            shot = shots.get(fighter.id)
            if shot and row["target"] and undisturbed and not before[shot.target.id].bystander:
                assert shot.target.name == row["target"]
                checked += 1
            if shot and choice and choice.weapon is not None and action_of(before, choice).attacks:
                weapon = getattr(shot, "weapon", None) or shot.hit.weapon
                assert weapon.name == fighter.weapons[choice.weapon].name
    assert checked > 20
