"""Choosing the best way to each figure: exact, simulated, or played."""

import secrets
import time
from collections.abc import Iterator

from sixgun.core.errors import blame
from sixgun.core.fields import Number
from sixgun.odds.figures import Chance, Chances
from sixgun.odds.played import LooseDice, play
from sixgun.odds.tally import (
    CRIPPLED,
    DEAD,
    LIVES_AND_WINS,
    NO_WINNER,
    OUT,
    SHOT,
    WINS,
    Fate,
    Tally,
)
from sixgun.odds.wording import summary
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.rules.common.scene import Scene, checked_rounds


def reckon(
    scene: Scene, rounds: int | None, trials: int | None, seed: int | None
) -> Iterator[Chances]:
    rounds = checked_rounds(rounds)
    with blame("trials"):
        trials = 40_000 if trials is None else int(Number(1, 10**9).read(trials))
    seed = secrets.randbelow(10**6) if seed is None else seed
    fight = scene.start
    last_round = MOST_ROUNDS if rounds is None else fight.round + rounds
    tally, dice, until = Tally(), LooseDice(seed), time.monotonic() + 3
    while tally.fights < trials and (not tally.fights or time.monotonic() < until):
        tally.add(play(scene, last_round, dice))

    def chance(fate: Fate) -> Chance:
        return Chance.counted(tally.counts[fate], tally.fights)

    told = [SHOT] * (fight.stage == "standoff") + [OUT, DEAD]
    told += [CRIPPLED] * (scene.rules.name == "arizona")
    sides = {side: chance((WINS, side)) for side in fight.sides()}
    fighters = {name: {fate: chance((fate, name)) for fate in told} for name in fight.fighters}
    yield Chances(
        sides,
        chance(NO_WINNER),
        fighters,
        None,
        tally.fights,
        seed,
        summary(fight, sides, chance(NO_WINNER), fighters, None),
        f"From {tally.fights:,} fights played by the rules.",
        {name: chance((LIVES_AND_WINS, name)) for name in fight.fighters},
    )
