"""The slow way that is always right: play the fight by the rules themselves, over and over."""

from collections.abc import Sequence
from random import Random

from sixgun.core.dice import Roll
from sixgun.odds.tally import SHOT, Tally, fates
from sixgun.rules.common.events import Shot
from sixgun.rules.common.fight import STANDOFF, AnyFight
from sixgun.rules.common.ruleset import Rules


class UnkeyedDice:
    """Dice that nobody will ask to see again, and so need no keys."""

    def __init__(self, seed: int) -> None:
        self.random = Random(str(seed)).random  # as a number, -7 would be the same seed as 7

    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        return [int(self.random() * roll.sides) + 1 for roll in rolls]

    def pick(self, chooser: str, purpose: str, among: int) -> int:
        return int(self.random() * among)


def play(rules: Rules, start: AnyFight, last_round: int, dice: UnkeyedDice) -> Tally:
    """One fight."""
    fight, tally = start.copy(), Tally(fights=1)
    while rules.goes_on(fight, last_round):
        stage = fight.stage
        tally.turns += len(fight.standing())
        events = [event for beat in rules.resolve(fight, {}, dice) for event in beat]
        if stage == STANDOFF:
            tally.counts.update({(SHOT, e.target.name) for e in events if isinstance(e, Shot)})
    tally.counts.update(fates(fight))
    return tally
