"""The slow way that is always right: play the fight by the rules themselves, over and over."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from sixgun.core.dice import Roll
from sixgun.odds.figures import Chance
from sixgun.odds.tally import SHOT, Tally, fates
from sixgun.rules.common.events import Shot
from sixgun.rules.common.fight import STANDOFF, AnyFight
from sixgun.rules.common.ruleset import Rules

GOOD_MARGIN = 0.025
MOST_SECONDS = 10.0
SECONDS_AT_ONCE = 0.5


class UnkeyedDice:
    """Dice that nobody will ask to see again, and so need no keys."""

    def __init__(self, seed: int) -> None:
        self.random = Random(str(seed)).random  # as a number, -7 would be the same seed as 7

    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        if len(rolls) == 1:
            return [int(self.random() * rolls[0].sides) + 1]
        return [int(self.random() * roll.sides) + 1 for roll in rolls]

    def pick(self, chooser: str, purpose: str, among: int) -> int:
        return int(self.random() * among)


def play(rules: Rules, start: AnyFight, last_round: int, dice: UnkeyedDice) -> Tally:
    """One fight."""
    fight, tally = start.copy(), Tally(fights=1)
    while rules.goes_on(fight, last_round):
        standoff = fight.stage == STANDOFF
        tally.turns += len(fight.headcount.fighting)
        beats = list(rules.resolve(fight, {}, dice))
        if standoff:
            shots = (event for beat in beats for event in beat if isinstance(event, Shot))
            tally.counts.update({(SHOT, shot.target.name) for shot in shots})
    tally.counts.update(fates(fight))
    return tally


@dataclass
class Fallback:
    """The fights played so far. It can be sent to another process, to be gone on with there."""

    why: str
    dice: UnkeyedDice
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0

    def play_on(self, rules: Rules, start: AnyFight, last_round: int, most: int) -> None:
        """One fight or more: for a moment, or until there are `most` in all."""
        began = time.perf_counter()
        while True:
            self.tally.add(play(rules, start, last_round, self.dice))
            spent = time.perf_counter() - began
            if self.tally.fights >= most or spent >= SECONDS_AT_ONCE:
                break
        self.seconds += spent

    @property
    def margin(self) -> float:
        """That of the roughest figure."""
        counts, fights = [0, *self.tally.counts.values()], self.tally.fights
        return max(Chance.counted(times, fights).margin for times in counts)
