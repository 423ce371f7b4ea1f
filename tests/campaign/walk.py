"""A referee who does anything at all, at any moment, sensible or not.

Commands, switches, openings, tactics and keys are drawn from the registries, so a new one is
walked over by itself. A command with a new kind of argument needs a row in `Referee.arguments`.
"""

from typing import get_args

from hypothesis import Phase, settings

from sixgun.core.errors import SixgunError
from sixgun.reading.scenes import setting_fields
from sixgun.referee import commands as c
from sixgun.referee.saving import house_of
from sixgun.rules import RULE_SETS
from sixgun.rules.common.tactics import TACTICS
from tests.campaign.builders import fighter, scene

# A walk follows from one seed, and a smaller seed is no shorter a walk.
A_FEW_WALKS = settings(max_examples=5, phases=[Phase.generate])

GAMES = tuple(RULE_SETS)
COMMANDS = {each.model_fields["do"].default: each for each in get_args(get_args(c.AnyCommand)[0])}
PREP_MODULES = ("shelf", "stock", "characters")
PREPARING = [do for do, each in COMMANDS.items() if each.__module__.endswith(PREP_MODULES)]
NAMES = ["Ada", "Boone", "Cole", "Bandit 1", "Bandit 2"]
SIDES = ["Law", "Gang"]
PLACES = [
    {"name": "Street", "at": [0, 0]},
    {"name": "Roof", "at": [14, -16], "cover": 3},
    {"name": "Lobby", "at": [0, 12], "sees": ["Street"]},
]
SPECIAL_PLACES = [{}, {}, {"exit": True}, {"hidden": True}]
PLACE_NAMES = [place["name"] for place in PLACES]
WEAPONS = ["revolver", "revolver", "revolver", "scattergun", "knife", "rifle", "dynamite"]


def any_value(dice, spec, names=NAMES):
    """A value of the kind that a field describes."""
    key, kind = spec.get("key"), spec["kind"]
    if spec.get("optional") and dice.random() < 0.2:
        return None
    if key == "duelists":
        return dice.sample(names, min(2, len(names)))
    if texts := {"side": [*SIDES, "Drifters"], "target": names, "place": PLACE_NAMES}.get(key):
        return dice.choice(texts)
    if kind == "number":
        least = max(spec["least"], -2)
        return dice.randint(least, min(spec["most"], least + dice.choice([3, 9, 30])))
    if kind == "several":
        return [any_value(dice, spec["of"], names) for _ in range(dice.randint(0, 2))]
    if kind == "condition":
        return {"name": "on fire", "rounds": dice.choice([1, 2]), "secret": dice.random() < 0.5}
    if kind == "flag":
        return dice.random() < 0.5
    return dice.choice(WEAPONS if kind == "weapon" else spec.get("words") or ["a few words"])


def any_house(dice, rules):
    specs = [rule.field.describe() for rule in RULE_SETS[rules].house_rules]
    switches = [spec for spec in specs if spec["kind"] in ("flag", "word")]
    return {spec["key"]: any_value(dice, spec) for spec in switches if dice.random() < 0.5}


def any_scene(dice, rules):
    game, names = RULE_SETS[rules], NAMES[: dice.randint(2, 5)]
    specs = [field.describe() for field in game.sheet(house_of(game, {}).played)]
    places = PLACES if dice.random() < 0.5 else []
    places = [*places[:2], places[2] | dice.choice(SPECIAL_PLACES)] if places else []
    fighters = []
    for nth, name in enumerate(names):
        sheet = fighter(
            name,
            SIDES[nth % 2],
            hp=dice.randint(3, 9),
            dex=dice.randint(8, 18),
            player=nth == 0,
            keep=nth == 1,
            hidden=dice.random() < 0.15,
            weapon=dice.choice(WEAPONS),
            backup=dice.choice([[], ["derringer"]]),
            rolls=dice.choice([[], [], [], [2, 17, 9]]),
            place=dice.choice(PLACE_NAMES) if places else None,
        )
        others = [other for other in names if other != name]
        for spec in dice.sample(specs, 5 if nth > 1 else 0):
            if spec["key"] not in sheet and not spec["key"].startswith("max_"):
                sheet[spec["key"]] = any_value(dice, spec, others)
        fighters.append(sheet)
    if len(names) > 3 and dice.random() < 0.4:
        fighters[-1] |= {
            "bystander": True,
            "mount": dice.random() < 0.5,
            "place": fighters[0]["place"],
        }
    opening = dice.choice(["fight", "calm", *game.stages])
    keys = {"opening": opening, "house": any_house(dice, rules), "place": places}
    return scene(rules, *fighters, tactics=dice.choice([*TACTICS]), **keys)


class Referee:
    """Looks at the referee's view, and thinks of something to do."""

    def __init__(self, dice, desk, rules):
        self.dice, self.desk, self.rules, self.view = dice, desk, rules, desk.view()
        self.behind = self.view["referee"]
        cards = self.view["fighters"] + self.behind.get("offstage", [])
        self.names = [card["name"] for card in cards] or ["Nobody"]

    def weight(self, do):
        view, behind = self.view, self.behind
        if view["scene"] is None:
            return do == "open_scene"
        if view["scene"]["phase"] == "ended":
            return {"open_scene": 60, "rest": 25, "open_shelved": 40, "open_street": 3}.get(do, 1)
        waiting = view["scene"]["next"] == "rule" or behind["said"]
        return {
            "resolve": 2 if view["asks"] or view["scene"]["next"] in ("calm", "rule") else 26,
            "call_opening": 15 if view["scene"]["next"] == "calm" else 1.5,
            **dict.fromkeys(["rule", "roll_for_deed"], 25 if waiting else 0.2),
            "enter_dice": 35 if view["asks"] else 1,
            "choose": 10,
            "order": 3,
            "set_values": 9,
            "move_shot": 12 if behind["shots"] else 1,
            "add_fighters": 3,
            "end_scene": 14 if behind["over"] else 0.5,
            "play_out": 0.6,
            **dict.fromkeys(["shelve_scene", "delete_shelved", "restore_shelved"], 2.5),
            "add_shelved": 2.5,
            "accept_character": 6 if behind["offers"] else 0.2,
        }.get(do, 1.2)

    def command(self, without=()):
        names = [do for do in COMMANDS if do not in without]
        (do,) = self.dice.choices(names, [self.weight(do) for do in names])
        given = self.arguments(do)
        keys = {key: self._argument(key, f, given) for key, f in COMMANDS[do].model_fields.items()}
        return COMMANDS[do](**keys)

    def _argument(self, key, field, given):
        if key in given:
            return given[key]
        if field.annotation is bool:
            return self.dice.random() < 0.5
        assert not field.is_required(), f"the walk cannot think of a value for {key}"
        return field.default

    def arguments(self, do):
        """By name: those that mean the same in every command, and then this command's own."""
        dice, names, rules = self.dice, self.names, self.rules
        one, other, side = dice.choice(names), dice.choice(names), dice.choice(SIDES)
        some, place = dice.sample(names, min(len(names), 2)), dice.choice(PLACE_NAMES)
        point = [dice.randint(-40, 40), dice.randint(-40, 40)]
        asks = [ask["id"] for ask in self.view["asks"]] or ["stale"]
        rows = ["", "", "1", "3", "4 4 4", "19 7 2", "20"]
        common = {
            "fighter": one,
            "fighters": some[: dice.randint(1, 2)],
            "target": other,
            "side": side,
            "sides": [side],
            "rules": rules,
            "place": place,
            "to": dice.choice([f"{one[:20]} Jr", "Bandit"]),
            "shooter": dice.choice(self.behind.get("shots") or [(one, other)])[0],
            "targets": some[: dice.randint(0, 2)],
            "answers": {ask: dice.choice(rows) for ask in dice.sample(asks, len(asks))[:2]},
            "save": dice.choice(RULE_SETS[rules].saves),
            "damage": dice.choice([1, 2, 5, "2d4"]),
            "amount": dice.choice([2, "d6"]),
            "dice": dice.choice(["2d6+1", "d20"]),
            "modifier": dice.choice([0, -2, 3]),
            "pace": dice.choice(["beat", "beat", "all"]),
            "days": dice.choice([0, 9]),
            "rounds": dice.choice([1, 3]),
            "name": dice.choice(["Saloon", "Saloon", "Bank"]),
            "picture": dice.choice([None, "a" * 20, "b" * 20]),
            "ground": dice.choice([None, {"picture": "c" * 20, "at": point, "size": [40, 30]}]),
            "ticket": "a-ticket-for-one-phone",
            "text": dice.choice(["on fire", "darkness"]),
            "remove": dice.random() < 0.25,
        }
        own = {
            "open_scene": lambda: {"scene": any_scene(dice, rules), "seed": dice.randrange(1000)},
            "set_recap": lambda: {"scene": 1, "text": "They rode out.\nIt rained."},
            "share_dollars": lambda: {"dollars": dice.choice([0, 100])},
            "gain_level": lambda: {"roll": dice.choice([None, 4])},
            "set_scene": lambda: {"values": self._some_of(self._settings())},
            "set_house": lambda: {"house": any_house(dice, rules)},
            "set_values": lambda: {"values": self._some_of(self._sheet(one).get("fields", []))},
            "set_secrecy": lambda: {"npc_numbers": dice.random() < 0.5, "blind": one < other},
            "set_dice": lambda: {"group": dice.choice([None, None, "players", "npcs"])},
            "add_fighters": lambda: {"fighters": [fighter(dice.choice(["Bandit", "Boone"]), side)]},
            "bring_in": lambda: {"fighters": names[-1:], "values": {"hidden": one < other}},
            "set_condition": lambda: {
                **dice.choice([{"fighters": []}, {"place": None}, {"place": None}]),
                "damage": dice.choice([None, 1, "d4"]),
                "lasting": dice.choice([None, False]),
            },
            "call_morale": lambda: dice.choice([{"fighters": []}, {"side": None}]),
            "resolve": lambda: {"draw": dice.choice([[], [], names[:1]])},
            "call_opening": lambda: {
                "opening": dice.choice(["fight", *RULE_SETS[rules].stages]),
                "fighters": dice.choice([[], some]),
                "surprised": dice.choice([[], [other]]),
            },
            "rule": lambda: {"fighter": None},
            "roll_for_deed": lambda: (
                {"fighter": None, "save": None}
                | dice.choice([{"ac": 5}, {"in_6": 3}, {"save": "DEX"}])
            ),
            "choose": lambda: self._choice(one),
            "order": lambda: dice.choice([{"place": None}, {"target": None}]),
            "modify": lambda: {"name": dice.choice([*self.behind.get("modifiers", ()), "dust"])},
            "set_place": lambda: {"name": place, "at": point, "cover": 2, "new": False, "to": None},
            "remove_place": lambda: {"name": place},
            "set_sight": lambda: {"other": dice.choice(PLACE_NAMES)},
            "put": lambda: dice.choice([{}, {"place": None, "at": point}]),
        }
        return common | (own | self._preparing()).get(do, dict)()

    def _preparing(self):
        dice, rules = self.dice, self.rules
        sheet, kind = {"name": dice.choice(["Josie", "Kid"]), "hp": 5}, {"name": "Rustler", "hp": 4}
        return {
            "shelve_scene": lambda: {"scene": dice.choice([None, any_scene(dice, rules)])},
            "open_shelved": lambda: {"seed": dice.randrange(1000)},
            "edit_shelved": lambda: {"commands": [c.SetPlace(name="Loft", at=[3, 4], note="Hay")]},
            "rename_shelved": lambda: {"to": "Bank"},
            "move_shelved": lambda: {"to": 1},
            "keep_stock": lambda: {"fighters": [kind]},
            "drop_stock": lambda: {"name": kind["name"]},
            "add_stock": lambda: {"name": "Deputy", "count": dice.choice([1, "d2"])},
            "offer_character": lambda: {"sheet": sheet},
            "edit_own": lambda: {"gear": "a harmonica", "notes": "Trust nobody."},
        }

    def _sheet(self, name):
        return {} if name == "Nobody" else self.desk.fighter(name)

    def _settings(self):
        return [field.describe() for field in setting_fields(RULE_SETS[self.rules])]

    def _some_of(self, specs):
        """Harm and status are what referees rule on most."""
        specs = specs + [spec for spec in specs if spec["key"] in ("hp", "status")] * 5
        chosen = self.dice.sample(specs, min(1, len(specs)))
        return {spec["key"]: any_value(self.dice, spec, self.names) for spec in chosen}

    def _choice(self, name):
        dice = self.dice
        option = dice.choice(self._sheet(name).get("options") or [{}])
        extras = dice.sample(option.get("modifiers", []), len(option.get("modifiers", [])))[:1]
        return {
            "action": option.get("action", "attack"),
            "weapon": option.get("weapon"),
            "note": "kicks the table over",
            "target": dice.choice(option.get("targets") or [None]),
            "stance": dice.choice(option.get("stances") or [None]),
            "place": dice.choice([each["name"] for each in option.get("places", [])] or [None]),
            "modifiers": [each["name"] for each in extras],
            "location": dice.choice((extras and extras[0]["locations"]) or [None]),
        }


def stumble(dice, desk, rules, without=()):
    """Try one thing. Gives its name, and the refusal if there was one."""
    command = Referee(dice, desk, rules).command(without)
    undoes = dice.random() < 0.06
    try:
        if undoes:
            desk.undo(dice.randint(1, 3), new_dice=dice.random() < 0.3)
        else:
            desk.do(command)
    except SixgunError as refusal:
        return "undo" if undoes else command.do, str(refusal)
    return "undo" if undoes else command.do, None
