"""Sensible men against `nearest`: the same four, with two guns each, on a symmetrical map."""

import sys
from collections import Counter
from random import Random

import sixgun

LEAST_SHARE, GOAL = 0.57, 0.65
MAPS, FIGHTS = 200, 500
GUNS = (
    "derringer",
    "revolver",
    "long barrel revolver",
    "scattergun",
    "shotgun",
    "carbine",
    "rifle",
)
OTHER = {"West": "East", "East": "West"}


def mirrored(seed, game="arizona"):
    """Each half has three to five places, some with cover and some with walls."""
    luck = Random(seed)
    count, spread = luck.randint(3, 5), luck.choice([15, 30, 60])
    places = []
    for nth in range(count):
        x, y = luck.randint(3, spread), luck.randint(-spread // 2, spread // 2)
        cover, walled = luck.choice([0, 0, 2, 3, 4]), luck.random() < 0.3
        windows = [(luck.random() < 0.5, n) for n in luck.sample(range(count), 2) if n != nth]
        for half, sign in (("West", -1), ("East", 1)):
            place = {"name": f"{half} {nth}", "at": [sign * x, y], "cover": cover}
            sees = [f"{OTHER[half] if across else half} {n}" for across, n in windows]
            places.append(place | ({"sees": sees} if walled else {}))
    guns = [gun for gun in GUNS if game == "arizona" or "barrel" not in gun]
    men = [
        (luck.randrange(count), luck.sample(guns, 2), luck.randint(4, 12), luck.randint(8, 15))
        for _ in range(4)
    ]
    tactics = dict(zip(luck.sample(list(OTHER), 2), ("sensible", "nearest"), strict=True))
    fighters = [
        {"name": f"{half} man {nth}", "side": tactics[half], "tactics": tactics[half]}
        | {"place": f"{half} {at}", "weapon": first, "backup": [second], "hp": hp, "dex": dex}
        for half in OTHER
        for nth, (at, (first, second), hp, dex) in enumerate(men)
    ]
    return {"rules": game, "place": places, "fighter": fighters}


def share_won(game):
    wins = Counter()
    for seed in range(MAPS):
        chances = sixgun.chances(sixgun.load_scene(mirrored(seed, game)), trials=FIGHTS, seed=seed)
        wins.update({side: chance.p for side, chance in chances.sides.items()})
    share = wins["sensible"] / wins.total()
    print(f"{game}: sensible wins {share:.1%} of the decided, which are {wins.total() / MAPS:.1%}")
    return share


if __name__ == "__main__":
    holds = min(share_won("arizona"), share_won("odd")) >= LEAST_SHARE
    print("Holds" if holds else "MISSED")
    sys.exit(0 if holds else 1)
