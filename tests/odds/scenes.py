"""Scenes for the tests of the odds, and the played rules as their judge."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from math import sqrt
from random import Random

import sixgun
from sixgun import SixgunError
from sixgun.odds.batch import Batch
from sixgun.odds.dice import BatchDice
from sixgun.odds.estimator import GAMES
from sixgun.odds.lookup import every_outcome
from sixgun.odds.played import UnkeyedDice, play
from sixgun.odds.support import Unsupported
from sixgun.odds.tally import Tally, fates
from sixgun.rules import RULE_SETS
from sixgun.rules.arizona.fighter import Modifier
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.tactics import TACTICS
from tests.odds.registries import entries
from tests.rules.any_scene import any_choices


def odd(*fighters, **keys):
    return _scene("odd", fighters, keys)


def arizona(*fighters, **keys):
    return _scene("arizona", fighters, keys)


def _scene(rules, fighters, keys):
    named = [{"name": name_of(nth), **fighter} for nth, fighter in enumerate(fighters)]
    return sixgun.load_scene({"rules": rules, "fighter": named, **keys})


def name_of(nth):
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[nth] if nth < 26 else f"Extra {nth}"


def changed(scene, who=None, **changes):
    """The scene with a fighter's present state changed; or, with nobody named, the fight's."""
    fight = scene.fight()
    if who is None:
        return replace(scene, start=replace(fight, **changes))
    fight.put(fight[who].but(**changes))
    return replace(scene, start=fight)


def unarmed(scene, who):
    held = {"in_hand": None} if scene.rules.name == "arizona" else {}
    return changed(scene, who, weapon=None, backup=(), **held)


def figures(chances):
    """Every chance, under the key by which a played fight is counted."""
    found = {("wins", side): chance for side, chance in chances.sides.items()}
    for name, each in chances.fighters.items():
        found |= {(fate, name): chance for fate, chance in each.items()}
        found["lives and wins", name] = chances._lives_and_wins[name]
    return found | {("wins", None): chances.no_winner}


def played(scene, rounds, fights, seed=0):
    tally, dice = Tally(), UnkeyedDice(seed)
    last_round = 100 if rounds is None else scene.start.round + rounds
    for _ in range(fights):
        tally.add(play(scene.rules, scene.start, last_round, dice))
    return tally


def disagreements(chances, tally):
    """How many standard errors lie between each figure and the played fights' share."""
    gaps = {}
    for fate, chance in figures(chances).items():
        share = tally.counts[fate] / tally.fights
        looseness = 1 / tally.fights + (1 / chances.trials if chance.margin else 0)
        p = (chance.p + share) / 2
        gaps[fate] = abs(chance.p - share) / sqrt((p * (1 - p) + looseness) * looseness)
    return gaps


def brute_force(scene, rounds):
    """The chance of each fate, from playing the real rules for every fall of the dice."""

    def played_out(dice):
        fight = scene.fight()
        while scene.rules.goes_on(fight, fight_ends):
            list(scene.rules.resolve(fight, {}, dice))
        return list(fates(fight))

    fight_ends, chances = scene.start.round + rounds, Counter()
    for happened, p in every_outcome(played_out):
        chances.update(dict.fromkeys(happened, p))
    return chances


def scene_with(rules, entry):
    """Two against one, with one key set."""
    fighters, keys = [{"side": side, "hp": 2} for side in ("us", "us", "them")], {}
    _set(entry, fighters[0], keys)
    return _scene(rules, fighters, keys)


def _set(entry, fighter, keys):
    parts = {"fighter": fighter, "setting": keys, "house": keys.setdefault("house", {})}
    entry.set_in(parts[entry.part])


def random_scene(rules, seed, most=6, encounter=False):
    """Varied fighters, and a dozen keys from the registries. It is often caught in mid-fight.

    An `encounter` has standing orders too, and most often places.
    """
    luck = Random(f"{rules} {seed}")
    count = luck.randint(2, most)
    fighter, setting, state = RANDOM[rules]
    fighters = [fighter(luck) for _ in range(count)]
    for nth, each in enumerate(fighters):
        each["side"] = f"Side {nth if nth < 2 else luck.randrange(4)}"
        each["hidden"], each["player"] = luck.random() < 0.12, luck.random() < 0.08
        if luck.random() < 0.35:
            each["target"] = name_of((nth + luck.randrange(1, count)) % count)
    keys = setting(luck) | _how_it_opens(rules, luck)
    if encounter:
        _add_places_and_orders(rules, luck, fighters, keys)
    scene = _scene(rules, fighters, keys)
    for entry in luck.sample(entries(rules), 12):
        trial = deepcopy((fighters, keys))
        _set(entry, luck.choice(trial[0]), trial[1])
        with suppress(SixgunError, Unsupported):
            drawn = _scene(rules, *trial)
            refuse_what_falls_back(drawn)
            scene, (fighters, keys) = drawn, trial
    for who in list(scene.start.fighters)[2:]:
        if encounter and luck.random() < 0.15:
            scene = unarmed(scene, who)
    if luck.random() < 0.5 or "Loft" in scene.start.places:
        return scene
    for nth, each in enumerate(scene.start.fighters.values()):
        scene = changed(scene, each.name, **state(luck, each))
        if scene.start.places and luck.random() < 0.4:
            at = (luck.uniform(-20, 20), luck.uniform(-20, 20))
            heading = luck.choice([None, *scene.start.places])
            heading = None if each.bystander or each.waits else heading  # it would fall back
            scene = changed(scene, each.name, place=None, at=at, heading=heading)
        if nth >= 2 and luck.random() < 0.25:
            scene = changed(scene, each.name, status=luck.choice(list(Status)[1:]))
    if scene.start.stage != "fight":
        return scene
    tested = (("Side 0", luck.choice(["half lost", "first loss", "alone at 0 HP"])),)
    scene = changed(scene, round=luck.choice([1, 3, 9, 98]), favoured=("Side 1",), tested=tested)
    for who, plan in any_choices(luck, scene.rules, scene.start).items():
        with suppress(Unsupported):
            refuse_what_falls_back(planned := changed(scene, who, plan=plan))
            scene = planned
    return scene


def refuse_what_falls_back(scene):
    game, fight = GAMES[scene.rules.name], scene.start
    game.known.check(fight)
    game.rounds(game.tables(fight), Batch(fight, 1, BatchDice(1)), fight)


def _add_places_and_orders(rules, luck, fighters, keys):
    names = [f"Place {nth}" for nth in range(luck.choice([0, 2, 3, 4]))]
    spread = luck.choice([4, 15, 50])
    for name in names:
        at = [luck.randint(-spread, spread) for _ in "xy"]
        place = {"name": name, "at": at, "cover": luck.choice([0, 0, 2, 4])}
        if luck.random() < 0.4:
            place["sees"] = [each for each in names if each != name and luck.random() < 0.3]
        keys.setdefault("place", []).append(place | {"exit": luck.random() < 0.15})
        keys.pop("distance", None)
    if luck.random() < 0.5:
        keys["opening"] = "fight"
    orders = [
        {"tactics": "sensible"},
        {"surprised": True},
        {"stays": True},
        {"flees_at": luck.randint(0, 4)},
    ]
    if rules == "arizona":
        dark = {"name": "darkness", "rounds": luck.randint(1, 3)}
        orders += [{"modifiers": ["mounted"]}, {"conditions": [dark, "on fire"]}]
    absences = [{"bystander": True}, {"waits": True}, {"arrives": luck.randint(1, 3)}]
    if names and len(fighters) > 3 and luck.random() < 0.3:
        for fighter in fighters:
            fighter.pop("target", None)
        keys["place"].append({"name": "Loft", "at": [3, spread], "cover": 2, "hidden": True})
        for fighter in fighters[-2:]:
            fighter |= {"place": "Loft", "stays": True, "player": False, "backup": []}
            fighter |= {"hidden": False, "weapon": "revolver"}
    for nth, fighter in enumerate(fighters):
        if "place" in fighter:
            continue
        fighter |= {"place": luck.choice(names)} if names else {}
        for order in orders + absences * (nth >= 2):
            fighter |= order if luck.random() < 0.22 else {}


def _how_it_opens(rules, luck):
    known = GAMES[rules].known.checked
    tactics = luck.choice([each for each in TACTICS if each in known["tactics"].known])
    openings = [each for each in RULE_SETS[rules].stages if each in known["stage"].known]
    return {"tactics": tactics, "opening": luck.choice(openings), "fight_on": luck.random() < 0.8}


def _odd_fighter(luck):
    return {
        "hp": luck.randint(0, 6),
        "str": luck.randint(1, 18),
        "dex": luck.randint(1, 20),
        "wil": luck.randint(0, 20),
        "armour": luck.choice([0, 0, 1, 2]),
        "weapon": {
            "name": luck.choice(["revolver", "revolver", "revolver", "knife"]),
            "damage": luck.choice(["d6", "d8", "2d6", "d6+d6", "d4+2", "d10-2"]),
        },
        "backup": luck.sample(["knife", "rifle", "buffalo rifle"], luck.choice([0, 0, 1, 2])),
        "attack": luck.choice(["normal", "normal", "impaired", "enhanced"]),
        "hold_fire": luck.random() < 0.15,
    }


def _odd_setting(luck):
    house = {
        "duel_dice": luck.choice([[4, 6, 8, 10, 12], [1, 3, 19]]),
        "duel_damage": luck.choice(["hp", "str"]),
        "duel_armour": luck.random() < 0.5,
        "gang_up": luck.choice(["each", "highest"]),
        "morale": luck.random() < 0.5,
        "attacks": {"enhanced": luck.choice(["d12", "3d8"])},
    }
    return {"house": house}


def _odd_state(luck, fighter):
    return {"this_attack": luck.choice([None, "impaired", "enhanced"])}


def _arizona_fighter(luck):
    weapons = ["revolver", "derringer", "scattergun", "buffalo rifle", "knife", "lance", "fists"]
    weapons += ["teeth", "bow", "cap and ball revolver"]
    return {
        "hp": luck.randint(1, 10),
        "dex": luck.randint(3, 18),
        "level": luck.choice([1, 1, 4, 9]),
        "ac": luck.randint(6, 9),
        "move": luck.choice([12, 12, 9, 3.5]),
        "hand": luck.choice(["left", "right"]),
        "weapon": luck.choice(weapons),
        "backup": luck.sample(weapons, luck.choice([0, 0, 1, 2])),
        "stance": luck.choice(["careful", "aim", "ordinary", "rush", "hip", "run", "evade"]),
        "cover": luck.choice([0, 0, 2, 4]),
        "drawn": luck.random() < 0.4,
        "surprised": luck.random() < 0.3,
        "morale": luck.randint(4, 10),
    }


def _arizona_setting(luck):
    house = {
        "low_totals": luck.choice(["last", "hold"]),
        "retarget": luck.random() < 0.4,
        "ammunition": luck.random() < 0.8,
        "wounds": luck.random() < 0.8,
        "zero_hp": luck.choice(["dead", "down"]),
        "morale": luck.random() < 0.4,
        "first_shot_die": luck.choice([6, 6, 2, 20]),
        "stances": {"evade": {"ac": luck.choice([4, 1])}, "run": {"to_hit": luck.choice([-4, 0])}},
        "weapons": {
            "revolver": {"holds": luck.choice([6, 1]), "damage": luck.choice(["d6", "d4-2"])}
        },
    }
    if luck.random() < 0.4:
        limbs = {"1": "left arm", "2": "right arm", "3": "left leg", "4": "right leg"}
        house |= {"location_die": 4, "locations": limbs, "dex_modifier": {"3-9": -2, "10-18": 3}}
    return {"distance": luck.choice([0, 2, 6.5, 10, 30, 90]), "house": house}


def _arizona_state(luck, fighter):
    gun = fighter.weapon
    dark = Modifier("dust", speed=luck.randint(-3, 3), to_hit=3, ac=3, lasting=luck.random() < 0.5)
    return {
        "crippled": tuple(
            sorted(luck.sample(["left arm", "left leg", "right leg"], luck.randint(0, 2)))
        ),
        "in_hand": None,
        "weapon": gun and replace(gun, spent=luck.randint(0, gun.holds)),
        "closed": luck.choice([0, 0, 3, -12]),
        "modifiers": fighter.modifiers + luck.choice([(), (dark,)]),
    }


RANDOM = {
    "odd": (_odd_fighter, _odd_setting, _odd_state),
    "arizona": (_arizona_fighter, _arizona_setting, _arizona_state),
}
