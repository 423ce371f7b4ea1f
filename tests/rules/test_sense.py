"""What a sensible man never does, over random maps and arms."""

from functools import cache
from random import Random

import pytest

import sixgun
from sixgun.core.dice import TableDice
from sixgun.rules.arizona.attack import Attack, aim_attack
from sixgun.rules.arizona.declare import declare
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.events import Shot
from sixgun.rules.common.places import ARMS_REACH, yards

ARMS = {
    "odd": ["revolver", "knife", "carbine", "scattergun", "buffalo rifle", "dynamite", "unarmed"],
    "arizona": [
        *("revolver", "derringer", "scattergun", "shotgun", "rifle", "buffalo rifle", "bow"),
        *("dynamite", "dynamite", "knife", "sabre", "thrown knife"),
    ],
}
SCENES = 70
games = pytest.mark.parametrize("game", ARMS)


def any_town(game, seed):
    luck = Random(seed)
    names, spread = [f"Place {n}" for n in range(luck.randint(2, 7))], luck.choice([8, 25, 60])
    places = [
        {"name": name, "at": [luck.randint(-spread, spread) for _ in "xy"]}
        | {"cover": luck.choice([0, 0, 2, 4])}
        | ({"sees": list({luck.choice(names)} - {name})} if luck.random() < 0.45 else {})
        for name in names
    ]
    fighters = []
    for nth in range(luck.randint(2, 7)):
        first, *others = luck.sample(ARMS[game], luck.randint(1, 3))
        sheet = {"name": f"Man {nth}", "side": f"Side {nth % 2}", "place": luck.choice(names)}
        fighters.append(sheet | {"weapon": first, "backup": others, "hp": luck.randint(3, 10)})
    teller = {"name": "Teller", "bystander": True, "place": luck.choice(names)}
    keys = {"rules": game, "tactics": "sensible", "place": places, "fighter": [*fighters, teller]}
    return sixgun.load_scene(keys)


@cache
def played(game):
    """For each scene: its rules, how it ended, and each round's start and events."""
    fights = []
    for seed in range(SCENES):
        scene, rounds = any_town(game, seed), []
        fight = scene.fight()
        while scene.rules.goes_on(fight):
            before, dice = fight.copy(), TableDice(f"{seed} {fight.moment}")
            rounds.append((before, [e for b in scene.rules.resolve(fight, {}, dice) for e in b]))
        fights.append((scene.rules, fight, rounds))
    return fights


@cache
def decisions(game):
    """Each fight as a round begins, a man in it, his enemies, and what he will do."""
    return [
        (fight, man, [fight[who] for who in fight.enemies(man.side)], rules.foreseen(fight, man))
        for rules, _, rounds in played(game)
        for fight, _ in rounds
        for man in fight.standing()
    ]


def chance(fight, man, slot, target):
    """Of a hit from where he stands, by the rules' own sums. Dynamite has its own property."""
    weapon = man.weapons[slot]
    if weapon.thrown or slot not in man.ready_slots():
        return 0
    if fight.shot_range(man, target) > man.reach_of(slot):
        return 0
    if fight.game == "odd":
        return 1
    declared = declare(man, Choice("attack", slot), fight.house)
    return aim_attack(fight, man, weapon, declared, target, declared.stance).chance


def can_attack(fight, man, target):
    return any(chance(fight, man, slot, target) for slot in range(len(man.weapons)))


def moves(fight, man, choice):
    if choice.action == "attack" and man.weapons[choice.weapon].hand_to_hand:
        return fight.yards(man, fight[choice.target]) > ARMS_REACH
    return choice.action in ("go", "close in") or choice.place is not None


@games
def test_he_never_fires_out_of_a_window_with_an_enemy_beside_him(game):
    met = 0
    for fight, man, enemies, choice in decisions(game):
        beside = [each.id for each in enemies if fight.shot_range(man, each) <= ARMS_REACH]
        if beside and choice.target:
            met += len(beside) < len(enemies)
            assert choice.target in beside
    assert met > 20


@games
def test_he_never_uses_a_worse_weapon_than_he_has(game):
    met = 0
    for fight, man, _, choice in decisions(game):
        if choice.action == "attack" and not man.weapons[choice.weapon].thrown:
            if choice.place:
                man = man.moved_to(fight.places[choice.place].spot)
            target = fight[choice.target]
            harm = [
                chance(fight, man, n, target) * w.damage.mean for n, w in enumerate(man.weapons)
            ]
            if harm[choice.weapon]:  # or else he has yet to step over to someone on open ground
                met += choice.weapon > 0
                assert harm[choice.weapon] >= 0.75 * max(harm)  # careful aim shifts it a little
                damages = [w.damage.mean for w, its in zip(man.weapons, harm, strict=True) if its]
                assert harm[choice.weapon] == max(harm) or len(set(damages)) > 1
    assert met > 50


def test_he_never_reloads_while_a_weapon_that_would_serve_is_loaded():
    reloading = [each for each in decisions("arizona") if each[3].action == "reload"]
    assert len(reloading) > 20
    for fight, man, enemies, _ in reloading:
        beside = [each for each in enemies if fight.shot_range(man, each) <= ARMS_REACH]
        assert not any(can_attack(fight, man, each) for each in beside or enemies)


def test_his_dynamite_catches_only_enemies():
    events = (e for _, _, rounds in played("arizona") for _, told in rounds for e in told)
    thrown = [each for each in events if isinstance(each, Attack) and each.weapon.blast]
    assert len(thrown) > 10
    for attack in thrown:
        assert all(each.side != attack.shooter.side and each.counts for each in attack.caught)


def test_in_odd_too_he_throws_no_dynamite_among_friends_or_bystanders():
    thrown = [
        (fight, man, fight[choice.target])
        for fight, man, _, choice in decisions("odd")
        if choice.action == "attack" and man.weapons[choice.weapon].thrown
    ]
    assert len(thrown) > 20
    for fight, man, target in thrown:
        there = [e for e in fight.fighters.values() if e.place == target.place and e.standing]
        assert all(each.side == target.side for each in there), man.name


@games
@pytest.mark.parametrize("seed", range(15))
def test_he_never_fires_at_a_man_who_shields_himself_with_a_bystander(game, seed):
    scene = any_town(game, seed)
    fight = scene.fight()
    fight.put(fight["Teller"].but(place=fight["Man 0"].place))
    fight.put(fight["Man 0"].with_captive("Teller").but(hp=99, max_hp=99))
    for _ in range(4):
        holding = fight["Man 0"].captive
        beats = scene.rules.resolve(fight, {"Man 0": Choice("pass")}, TableDice(fight.moment))
        targets = {e.target.id for beat in beats for e in beat if isinstance(e, Shot)}
        assert not (holding and fight["Man 0"].captive and targets & {"Man 0", "Teller"})


@games
def test_he_never_runs_at_a_man_out_of_sight_when_a_place_to_shoot_from_is_as_near(game):
    met = 0
    for fight, man, enemies, choice in decisions(game):
        target = choice.target and fight[choice.target]
        if not target or fight.sees(man, target):
            continue
        met += 1
        if choice.action == "close in" or choice.place == target.place:
            held = {each.place for each in enemies}
            for place in (each for each in fight.places.values() if each.name not in held):
                as_near = yards(fight.spot(man), place.spot) <= fight.yards(man, target)
                assert not (as_near and can_attack(fight, man.moved_to(place.spot), target))
    assert met > 20


@games
def test_he_never_leaves_cover_while_he_can_attack_from_it(game):
    met = 0
    for fight, man, enemies, choice in decisions(game):
        in_cover = man.place and fight.places[man.place].cover
        if in_cover and any(can_attack(fight, man, each) for each in enemies):
            met += 1
            assert not moves(fight, man, choice)
    assert met > 50


@games
def test_two_sensible_sides_finish_their_fight(game):
    assert all(end.decided for _, end, _ in played(game))


@games
def test_he_knows_nobody_else_s_hp_or_choice(game):
    rules = played(game)[0][0]
    for fight, man, enemies, choice in decisions(game)[::7]:
        other = fight.copy()
        for nth, each in enumerate(enemies):
            other.put(each.but(hp=1 + 5 * nth, max_hp=99, target=man.id, plan=Choice("flee")))
        assert rules.foreseen(other, man) == choice


def test_what_is_foreseen_is_what_he_declares():
    for rules, _, rounds in played("arizona"):
        for fight, events in rounds:
            for timed in (each for group in events[1].groups for each in group):
                assert timed.declared.choice == rules.foreseen(fight, fight[timed.fighter.id])


@games
def test_his_own_tactics_and_orders_come_first(game):
    def doing(usual="sensible", **keys):
        places = [{"name": "Street"}, {"name": "Wall", "at": [5, 0], "cover": 4}]
        places.append({"name": "Yard", "at": [0, 30]})
        cast = [{"name": "Ada", "side": "Law", "weapon": "derringer", "backup": ["rifle"], **keys}]
        cast += [{"name": name, "side": "Gang", "place": "Yard"} for name in ("Cole", "Dutch")]
        scene = sixgun.load_scene(
            {"rules": game, "tactics": usual, "place": places, "fighter": cast}
        )
        return scene.rules.foreseen(scene.start, scene.start["Ada"])

    assert doing().place == "Wall"
    assert (doing(stays=True).place, doing(stays=True).weapon) == (None, 1)
    assert {doing(stays=True, target=name).target for name in ("Cole", "Dutch")} == {
        "Cole",
        "Dutch",
    }
    assert doing(flees_at=99).action == "flee"
    assert doing("first").place is doing(tactics="first").place is None
    assert doing("first", tactics="sensible").place == "Wall"
