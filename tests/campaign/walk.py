"""A referee who does anything at all, at any moment, sensible or not."""

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from tests.campaign.builders import fighter, scene

GAMES = ("odd", "arizona")
VALUES = {
    "both": {
        "hp": [0, 1, 3],
        "status": ["standing", "standing", "down", "dead", "yielded"],
        "side": ["Law", "Gang", "Drifters"],
        "hidden": [True, False],
        "player": [True, False],
        "keep": [True, False],
        "dex": [3, 18],
        "weapon": ["knife", "rifle", "scattergun"],
        "backup": [[], ["derringer"], ["rifle", "knife"]],
    },
    "odd": {"str": [0, 2], "this_attack": ["enhanced", "impaired"], "armour": [2]},
    "arizona": {
        "crippled": [[], ["right arm"], ["left leg", "right leg"], ["left arm", "right arm"]],
        "cover": [3],
        "range": [1, 500],
        "loaded": [0],
        "in_hand": [None, "knife"],
        "move": [0],
    },
}
HOUSES = {
    "odd": [{}, {"morale": True, "gang_up": "highest"}, {"reveal_unfired": True}],
    "arizona": [{}, {"morale": True, "retarget": True}, {"zero_hp": "down", "low_totals": "hold"}],
}


def any_scene(dice, rules):
    names = ["Ada", "Boone", "Cole", "Bandit 1", "Bandit 2"][: dice.randint(2, 5)]
    fighters = [
        fighter(
            name,
            ("Law", "Gang")[nth % 2],
            hp=dice.randint(3, 9),
            dex=dice.randint(8, 18),
            player=nth == 0,
            keep=nth == 1,
            hidden=dice.random() < 0.15,
            weapon=dice.choice(["revolver", "revolver", "scattergun", "knife"]),
            backup=dice.choice([[], ["derringer"]]),
            rolls=dice.choice([[], [], [], [2, 17, 9]]),
        )
        for nth, name in enumerate(names)
    ]
    opening = dice.choice(["fight", "standoff", "duel"]) if rules == "odd" else "fight"
    house, tactics = dice.choice(HOUSES[rules]), dice.choice(["first", "random"])
    return scene(rules, *fighters, opening=opening, house=house, tactics=tactics)


def any_command(dice, desk, rules):
    view = desk.view()
    if view["scene"] is None or (view["scene"]["phase"] == "ended" and dice.random() < 0.6):
        return c.OpenScene(scene=any_scene(dice, rules), seed=dice.randrange(1000))
    referee = view["referee"]
    names = [card["name"] for card in view["fighters"] + referee["offstage"]] or ["Nobody"]
    one, other, side = dice.choice(names), dice.choice(names), dice.choice(["Law", "Gang"])
    key, values = dice.choice([*(VALUES["both"] | VALUES[rules]).items(), ("target", names)])
    shooter = dice.choice(referee.get("shots") or [(one, other)])[0]
    row = dice.choice(["", "1", "3", "4 4 4", "19 7 2", "20"])
    ask = dice.choice(view["asks"])["id"] if view["asks"] else "stale"
    option = dice.choice((one != "Nobody" and desk.fighter(one)["options"]) or [{}])
    choice = {
        "action": option.get("action", "attack"),
        "weapon": option.get("weapon"),
        "target": dice.choice(option.get("targets") or [None]),
        "stance": dice.choice(option.get("stances") or [None]),
    }
    setting = dice.choice([{"opening": "duel"}, {"fight_on": True}, {"distance": 90}])
    weighted = [
        (0 if view["asks"] else 14, c.Resolve(pace="beat")),
        (4, c.Resolve()),
        (25 if view["asks"] else 1, c.EnterDice(answers={ask: row})),
        (7, c.Choose(fighter=one, **choice)),
        (9, c.SetValues(fighter=one, values={key: dice.choice(values)})),
        (8 if referee.get("shots") else 1, c.MoveShot(shooter=shooter, target=other)),
        (3, c.AddFighters(fighters=[fighter(dice.choice(["Bandit", "Boone"]), side)])),
        (2, c.SetDice(fighters=[one, other], real=dice.random() < 0.6)),
        (2, c.NameTargets(fighter=one, targets=dice.sample(names, min(len(names), 2))[:1])),
        (1, c.NameTargets(fighter=one, targets=dice.sample(names, min(len(names), 2)))),
        (2, c.Hurt(fighter=one, damage=dice.randint(1, 6))),
        (1, c.CallSave(fighter=one, save=referee["saves"][0])),
        (1, c.CallMorale(side=side)),
        (1, c.Modify(fighter=one, name="mounted", remove=dice.random() < 0.3)),
        (1, c.SetOrder(sides=[side])),
        (1, c.RepeatChoices()),
        (1, c.LeaveToThemselves()),
        (1, c.Retire(fighter=one)),
        (1, c.BringIn(fighters=[one])),
        (1, c.Rename(fighter=one, to=f"{one[:20]} Jr")),
        (1, c.SetScene(values=setting)),
        (1, c.SetHouse(house=dice.choice(HOUSES[rules]))),
        (1, c.SetSecrecy(npc_numbers=dice.random() < 0.5, blind=dice.random() < 0.5)),
        (
            25 if view["scene"]["phase"] == "ended" else 1,
            c.Rest(days=dice.choice([0, 9]), doctor=True),
        ),
        (0.5, c.PlayOut(rounds=dice.choice([0, 3, 6]))),
        (0.5, c.OpenStreet(rules=rules)),
        (12 if referee.get("over") else 0.5, c.EndScene()),
    ]
    weights, commands = zip(*weighted, strict=True)
    return dice.choices(commands, weights)[0]


def stumble(dice, desk, rules):
    """Try one thing. Gives its name, and the refusal if there was one."""
    command = any_command(dice, desk, rules)
    undoes = dice.random() < 0.06
    try:
        if undoes:
            desk.undo(dice.randint(1, 3), new_dice=dice.random() < 0.3)
        else:
            desk.do(command)
    except SixgunError as refusal:
        return "undo" if undoes else command.do, str(refusal)
    return "undo" if undoes else command.do, None
