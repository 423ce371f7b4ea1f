"""Taking the best way to each figure: exact, simulated from tables, or played by the rules."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from math import log10
from typing import NamedTuple, Protocol

from sixgun.core.dice import given_or_fresh
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number
from sixgun.odds import known
from sixgun.odds.arizona.fights import Gunfights
from sixgun.odds.arizona.tables import ArizonaTables
from sixgun.odds.batch import Batch
from sixgun.odds.dice import BatchDice
from sixgun.odds.exact import Exact, exact_figures
from sixgun.odds.figures import Chance, Chances
from sixgun.odds.odd.fights import Fights
from sixgun.odds.odd.tables import OddTables
from sixgun.odds.played import UnkeyedDice, play
from sixgun.odds.support import Keys, Unsupported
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
    contenders,
    fates,
)
from sixgun.odds.wording import settled, summary
from sixgun.reading.house import default_house
from sixgun.rules.common.fight import MOST_ROUNDS, STANDOFF, AnyFight
from sixgun.rules.common.scene import Scene, checked_rounds

USUAL_TRIALS = 40_000  # a margin of half a point
SHARED_TRIALS = 400_000  # among all the variants of one question
MOST_TRIALS = 10**9

# A batch is large enough to hide NumPy's cost for each call, and small enough for memory.
BATCH_FIGHTS = 100_000
LONG_FIGHT = 20  # rounds; a batch of such fights must fit in the work allowed

# Work is measured in fighters' turns, not seconds, so that a seed gives one result anywhere.
USUAL_TURNS = 50_000_000  # about ten seconds of simulation
MOST_TURNS = 20_000_000_000  # about an hour
PLAYED_TURNS = 25_000  # about two seconds of the played rules
PLAYED_SECONDS = 4  # for a slow machine, or a hundred dice to a shot


class Rounds(Protocol):
    def play(self, last_round: int) -> Tally: ...


class Simulator(NamedTuple):
    """What the odds have for one rule set."""

    known: Keys
    tables: Callable[..., object]  # from a fight; they serve any that differs only in its targets
    rounds: Callable[..., Rounds]  # from the tables, a batch and its fight
    fates: tuple[str, ...]
    batch_slots: int  # fighters, in all the fights of a batch


GAMES = {
    "odd": Simulator(known.ODD, OddTables, Fights, (OUT, DEAD), 800_000),
    "arizona": Simulator(known.ARIZONA, ArizonaTables, Gunfights, (OUT, DEAD, CRIPPLED), 300_000),
}


class Estimator:
    """Works out the odds of a scene, or of several `variants` of it, which share the work."""

    def __init__(
        self,
        scene: Scene,
        rounds: int | None = None,
        trials: int | None = None,
        seed: int | None = None,
        *,
        variants: int = 1,
    ) -> None:
        self.scene, self.simulator, self.variants = scene, GAMES[scene.rules.name], variants
        rounds = checked_rounds(rounds)
        further = MOST_ROUNDS if rounds is None else rounds
        self.last_round = min(MOST_ROUNDS, scene.start.round + further)
        # Whoever names a number of trials gets it, or is refused; others are not kept waiting.
        self._turns = USUAL_TURNS // variants if trials is None else sys.maxsize
        with blame("trials"):
            usual = min(USUAL_TRIALS, SHARED_TRIALS // variants)
            self.trials = usual if trials is None else int(Number(1, MOST_TRIALS).read(trials))
        self.seed = given_or_fresh(seed)
        self.fell_back = ""  # why, once the fast methods have proved to be of no use
        self._asked, self._done = 0, 0.0  # how many variants, and how much of the latest

    @cached_property
    def _tables(self) -> object:
        return self.simulator.tables(self.scene.start)

    def progress(self) -> float:
        """The share of the work that is done, from 0 to 1."""
        return (self._asked - 1 + self._done) / self.variants

    def figures(self, variant: AnyFight | None = None) -> Iterator[Chances]:
        """Better and better figures. Whoever cannot wait for the last may keep any of them."""
        fight = variant or self.scene.start
        exact, tally = self._exact(fight), Tally()
        self._asked, self._done = self._asked + 1, 1
        if exact.whole:
            yield self._chances(fight, exact, tally)
            return
        try:
            for batch in () if self.fell_back else self._simulated(fight):
                tally.add(batch)
                self._done = min(1, max(tally.turns / self._turns, tally.fights / self.trials))
                yield self._chances(fight, exact, tally)
        except Unsupported as too_large:
            if tally.fights:  # a single batch is worth more than all that could be played
                return
            self.fell_back = str(too_large)
        if self.fell_back:
            yield self._chances(fight, exact, self._played(fight))

    def _exact(self, fight: AnyFight) -> Exact:
        if not (fight.fighters and self.scene.rules.goes_on(fight, self.last_round)):
            return Exact(dict.fromkeys(fates(fight), 1), whole=True)
        try:
            self.simulator.known.check(fight)
            # A switch that is on by default is in use too, where a scene turns it off.
            self.simulator.known.check({"house": default_house(self.scene.rules)})
        except Unsupported as unknown:
            self.fell_back = str(unknown)
            return Exact({}, whole=False)
        return exact_figures(fight, self.last_round)

    def _simulated(self, fight: AnyFight) -> Iterator[Tally]:
        dice, fights, turns = BatchDice(self.seed), 0, 0
        size = min(BATCH_FIGHTS, self.simulator.batch_slots // len(fight.fighters))
        size = min(size, self._turns // (LONG_FIGHT * len(fight.fighters)))
        while fights < self.trials and turns < self._turns:
            batch = Batch(fight, min(size, self.trials - fights), dice)
            tally = self.simulator.rounds(self._tables, batch, fight).play(self.last_round)
            if not fights:
                self._refuse_hours(tally)
            fights, turns = fights + tally.fights, turns + tally.turns
            yield tally

    def _refuse_hours(self, sample: Tally) -> None:
        most = MOST_TURNS * sample.fights // max(1, sample.turns) // self.variants
        if self.trials > most:
            raise SixgunError(
                f"trials: {self.trials:,} fights of this scene would take hours. "
                f"Ask for {10 ** int(log10(most)):,} or fewer."
            )

    def _played(self, fight: AnyFight) -> Tally:
        tally, dice = Tally(), UnkeyedDice(self.seed)
        share = min(1, 3 / self.variants)  # variants get three times the work between them
        until = time.monotonic() + PLAYED_SECONDS * share
        while tally.fights < self.trials and tally.turns < PLAYED_TURNS * share:
            tally.add(play(self.scene.rules, fight, self.last_round, dice))
            if time.monotonic() > until:
                break
        return tally

    def _chances(self, fight: AnyFight, exact: Exact, tally: Tally) -> Chances:
        def chance(fate: Fate) -> Chance:
            if exact.whole or fate in exact.fates:
                return Chance.exactly(exact.fates.get(fate, 0))
            return Chance.counted(tally.counts[fate], tally.fights)

        told = (SHOT, *self.simulator.fates) if fight.stage == STANDOFF else self.simulator.fates
        sides = {side: chance((WINS, side)) for side in contenders(fight)}
        names = [each.name for each in fight.fighters.values()]
        fighters = {name: {fate: chance((fate, name)) for fate in told} for name in names}
        return Chances(
            sides=sides,
            no_winner=chance(NO_WINNER),
            fighters=fighters,
            duel=exact.duel,
            trials=tally.fights,
            seed=None if exact.whole else self.seed,
            summary=settled(fight, self.scene.rules)
            or summary(fight, self.last_round, sides, chance(NO_WINNER), fighters, exact.duel),
            method=self._method(exact, tally.fights),
            _lives_and_wins={name: chance((LIVES_AND_WINS, name)) for name in names},
        )

    def _method(self, exact: Exact, fights: int) -> str:
        if exact.whole:
            return "Every figure is exact."
        part = "The duel itself" if exact.duel else "Who is shot" if exact.fates else ""
        rest = f"{part} is exact; the rest is" if part else "Every figure is"
        short = ", all that there was time for" if fights < self.trials else ""
        many = f"{fights:,} {'played' if self.fell_back else 'simulated'} fight{'s' * (fights > 1)}"
        if self.fell_back:
            return f"{rest} from {many}{short}: it fell back to the rules because {self.fell_back}."
        return f"{rest} from {many}{short}."
