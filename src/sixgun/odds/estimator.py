"""Taking the best way to each figure: exact, simulated from tables, or played by the rules."""

import sys
from collections.abc import Callable, Iterator
from math import log10
from typing import Any, NamedTuple, Protocol

from sixgun.core.dice import given_or_fresh
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number
from sixgun.odds import known, played
from sixgun.odds.arizona.fights import Gunfights
from sixgun.odds.arizona.tables import ArizonaTables
from sixgun.odds.batch import Batch
from sixgun.odds.dice import BatchDice
from sixgun.odds.exact import Exact, exact_figures
from sixgun.odds.figures import Chance, Chances
from sixgun.odds.odd.fights import Fights
from sixgun.odds.odd.tables import OddTables
from sixgun.odds.played import Fallback, UnkeyedDice
from sixgun.odds.support import Known, Unsupported
from sixgun.odds.tally import (
    CRIPPLED,
    DEAD,
    DEATH_IN_THE_PARTY,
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
from sixgun.odds.wording import settled, summary, supposing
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
MOST_PLAYED_TURNS = 50_000_000  # likewise, of the played rules
FIGHTS_AT_ONCE = 100  # played between two looks at the margin


class RoundPlayer(Protocol):
    def play(self, last_round: int) -> Tally: ...


class RuleTables(Protocol):
    def serve(self, variant: Any) -> bool:
        """Whether they will do for a variant of the fight that they were made for."""


class Simulator(NamedTuple):
    """What the odds have for one rule set."""

    known: Known
    tables: Callable[..., RuleTables]  # from a fight
    rounds: Callable[..., RoundPlayer]  # from the tables, a batch and its fight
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
        haste: int = 1,
        fallback: Fallback | None = None,
    ) -> None:
        """`haste` divides the usual trials. `fallback` is an earlier one's, to be gone on with."""
        self.scene, self.simulator, self.variants = scene, GAMES[scene.rules.name], variants
        rounds = checked_rounds(rounds)
        further = MOST_ROUNDS if rounds is None else rounds
        self.last_round = min(MOST_ROUNDS, scene.start.round + further)
        # Whoever names a number of trials gets it, or is refused; others are not kept waiting.
        self._named = trials is not None
        self._turns = sys.maxsize if self._named else USUAL_TURNS // variants
        # Variants get three times as long between them, unless they are in haste.
        self._seconds = played.MOST_SECONDS / max(1, variants / (1 if haste > 1 else 3))
        with blame("trials"):
            usual = min(USUAL_TRIALS // haste, SHARED_TRIALS // variants)
            self.trials = usual if trials is None else int(Number(1, MOST_TRIALS).read(trials))
        self.seed = given_or_fresh(seed)
        self.fallback = fallback
        self.fell_back = fallback.why if fallback else ""  # why the fast methods are of no use
        self._tables: RuleTables | None = None
        self._provoked: list[str] = []
        self._asked, self._done = 0, 0.0  # how many variants, and how much of the latest

    def progress(self) -> float:
        """The share of the work that is done, from 0 to 1."""
        return (self._asked - 1 + self._done) / self.variants

    @property
    def finished(self) -> bool:
        """Whether the latest figures are the last."""
        return self._done >= 1

    def figures(self, variant: AnyFight | None = None) -> Iterator[Chances]:
        """Better and better figures. Whoever cannot wait for the last may keep any of them."""
        fight, self._provoked = provoked(variant or self.scene.start)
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
            if variant or not self.fallback:
                self.fallback = Fallback(self.fell_back, UnkeyedDice(self.seed))
            for tally in self._played(fight, self.fallback):
                yield self._chances(fight, exact, tally)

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
        if not (self._tables and self._tables.serve(fight)):
            self._tables = self.simulator.tables(fight)
        while fights < self.trials and turns < self._turns:
            batch = Batch(fight, min(size, self.trials - fights), dice)
            tally = self.simulator.rounds(self._tables, batch, fight).play(self.last_round)
            if not fights:
                self._refuse_hours(tally, MOST_TURNS)
            fights, turns = fights + tally.fights, turns + tally.turns
            yield tally

    def _refuse_hours(self, sample: Tally, most_turns: int) -> None:
        most = most_turns * sample.fights // max(1, sample.turns) // self.variants
        if self.trials > most:
            raise SixgunError(
                f"trials: {self.trials:,} fights of this scene would take hours. "
                f"Ask for {10 ** int(log10(most)):,} or fewer."
            )

    def _played(self, fight: AnyFight, fallback: Fallback) -> Iterator[Tally]:
        """The trials that were named, or else until the figures are sharp or time is up."""
        tally, self._done = fallback.tally, 0
        while not self.finished:
            next_look = (tally.fights // FIGHTS_AT_ONCE + 1) * FIGHTS_AT_ONCE
            fallback.play_on(self.scene.rules, fight, self.last_round, min(self.trials, next_look))
            self._done = tally.fights / self.trials
            if self._named:
                self._refuse_hours(tally, MOST_PLAYED_TURNS)
            elif self._sharp(fallback):
                self._done = 1
            else:
                self._done = min(1, max(self._done, fallback.seconds / self._seconds))
            yield tally

    def _sharp(self, fallback: Fallback) -> bool:
        """Whether the margin is good. It is judged at round numbers, so all machines agree."""
        due = not self._named and fallback.tally.fights % FIGHTS_AT_ONCE == 0
        return due and fallback.margin <= played.GOOD_MARGIN

    def _chances(self, fight: AnyFight, exact: Exact, tally: Tally) -> Chances:
        def chance(fate: Fate) -> Chance:
            if exact.whole or fate in exact.fates:
                return Chance.exactly(exact.fates.get(fate, 0))
            return Chance.counted(tally.counts[fate], tally.fights)

        told = (SHOT, *self.simulator.fates) if fight.stage == STANDOFF else self.simulator.fates
        sides = {side: chance((WINS, side)) for side in contenders(fight)}
        names = [each.name for each in fight.fighters.values()]
        fighters = {name: {fate: chance((fate, name)) for fate in told} for name in names}
        verdict = settled(fight, self.scene.rules) or summary(
            fight, self.last_round, sides, chance(NO_WINNER), fighters, exact.duel
        )
        return Chances(
            sides=sides,
            no_winner=chance(NO_WINNER),
            fighters=fighters,
            duel=exact.duel,
            trials=tally.fights,
            seed=None if exact.whole else self.seed,
            summary=supposing(self._provoked) + verdict,
            method=self._method(exact, tally.fights),
            _lives_and_wins={name: chance((LIVES_AND_WINS, name)) for name in names},
            _party_death=chance(DEATH_IN_THE_PARTY),
        )

    def _method(self, exact: Exact, fights: int) -> str:
        if exact.whole:
            return "Every figure is exact."
        part = "The duel itself" if exact.duel else "Who is shot" if exact.fates else ""
        rest = f"{part} is exact; the rest is" if part else "Every figure is"
        short = ", all that there was time for" if fights < self.trials else ""
        if self.fallback and short:
            short = " so far" if not self.finished else "" if self._sharp(self.fallback) else short
        many = f"{fights:,} {'played' if self.fell_back else 'simulated'} fight{'s' * (fights > 1)}"
        if self.fell_back:
            return f"{rest} from {many}{short}: it fell back to the rules because {self.fell_back}."
        return f"{rest} from {many}{short}."


def provoked(fight: AnyFight) -> tuple[AnyFight, list[str]]:
    """Where the only enemies wait, the fight as if they had been attacked; and their sides."""
    everyone = fight.fighters.values()
    counted = {each.side for each in everyone if not (each.bystander or each.waits)}
    waiting = [e for e in everyone if e.waits and e.standing and not e.bystander]
    sides = list(dict.fromkeys(each.side for each in waiting if each.side not in counted))
    if len(counted) > 1 or len(counted) + len(sides) < 2:
        return fight, []
    fight = fight.copy()
    for each in waiting:
        fight.put(each.but(waits=each.side not in sides))
    return fight, sides
