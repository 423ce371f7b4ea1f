"""How the cost of one round, played and told, grows from 20 fighters to 200.

The first round is the dearest, since everyone still stands. Sizes are interleaved, and the least
CPU time of each is kept. Growth is the cost for each fighter at 200 over that at 20: 1 is linear,
and 10 would be quadratic.
"""

import sys
import time

import sixgun

SIZES = (20, 50, 100, 200)
MOST_GROWTH = 1.5
REPEATS = 15
MORALE = {"morale": True}

# Fifty places, seven yards apart; every fifth is enclosed, and sees only the one before it.
TOWN = [
    {"name": f"Lot {n}", "at": [7 * (n % 10), 7 * (n // 10)], "cover": n % 4}
    | ({"sees": [f"Lot {n - 1}"]} if n % 5 == 4 else {})
    for n in range(50)
]

# The game, the number of sides (None: everyone is a side alone), the house rules, and any tactics
# for a scene among places.
CASES = {
    "odd, two sides": ("odd", 2, {}),
    "odd, all against all": ("odd", None, MORALE),
    "odd, highest roll counts": ("odd", 2, {"gang_up": "highest"}),
    "arizona, two sides": ("arizona", 2, {}),
    "arizona, all against all": ("arizona", None, MORALE),
    "arizona, retargeting": ("arizona", 2, {"retarget": True}),
    "odd, 50 places": ("odd", 2, {}, "random"),
    "odd, 50 places, nearest": ("odd", 2, {}, "nearest"),
    "arizona, 50 places": ("arizona", 2, {}, "random"),
    "arizona, places, nearest": ("arizona", 2, {"retarget": True}, "nearest"),
}


def crowd(size, rules, sides, house, tactics=None):
    fighters = [{"name": f"Gun {n}", "side": f"Side {n % (sides or size)}"} for n in range(size)]
    scene = {"rules": rules, "house": house, "fighter": fighters}
    if tactics:
        for n, fighter in enumerate(fighters):
            fighter["place"] = TOWN[(7 * n + n // len(TOWN)) % len(TOWN)]["name"]
        scene |= {"place": TOWN, "tactics": tactics}
    return sixgun.load_scene(scene)


def seconds_a_round(scene, size):
    # As many fighters' turns at each size, so that luck evens out as well in a small crowd.
    seeds = range(3 * max(SIZES) // size)
    start = time.process_time()
    for seed in seeds:
        sixgun.run(scene, seed=seed, rounds=1)
    return (time.process_time() - start) / len(seeds)


def main():
    print(f"{'ms a round':26}{''.join(f'{size:8}' for size in SIZES)}  growth")
    growths = []
    for name, case in CASES.items():
        scenes = {size: crowd(size, *case) for size in SIZES}
        best = dict.fromkeys(SIZES, float("inf"))
        for _ in range(REPEATS):
            for size, scene in scenes.items():
                best[size] = min(best[size], seconds_a_round(scene, size))
        each = [best[size] / size for size in SIZES]
        growths.append(each[-1] / each[0])
        print(f"{name:26}{''.join(f'{s * 1000:8.2f}' for s in best.values())}{growths[-1]:8.2f}")
    holds = max(growths) <= MOST_GROWTH
    print(f"Growth of at most {MOST_GROWTH}: {'holds' if holds else 'MISSED'}")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
