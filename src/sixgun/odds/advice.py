"""One fighter's choices, ranked by what is likely to come of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import NamedTuple

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.text import counted, quoted
from sixgun.odds.estimator import Estimator
from sixgun.odds.figures import Chance, Chances, lives_and_wins
from sixgun.odds.tally import DEAD, OUT
from sixgun.odds.wording import percent
from sixgun.rules.common.choices import HOLD
from sixgun.rules.common.fight import STANDOFF, AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene import Scene

MOST_TARGETS = MOST_STANCES = 12
# What choices can be ranked by, and the words for it.
GOALS = {
    "both": "living and winning",
    "lives": "living",
    "stands": "staying in the fight",
    "wins": "winning",
}


class Strategy(NamedTuple):
    """What he keeps to: a target while that one stands, and a stance throughout."""

    target: str | None = None  # a name; None leaves it to the tactics
    stance: str | None = None
    hold_fire: bool = False

    def __str__(self) -> str:
        if self.hold_fire:
            return "hold fire"
        stance = f" in stance {self.stance}" if self.stance else ""
        return f"attack {self.target or 'whoever comes'}{stance}"

    def taken_by(self, fighter: Fighter, fight: AnyFight) -> Fighter:
        aiming = fighter.but(target=_ids(fight).get(self.target or ""), hold_fire=self.hold_fire)
        return aiming.but(stance=self.stance) if self.stance else aiming


@dataclass(frozen=True)
class Rated:
    strategy: Strategy
    chances: dict[str, Chance]  # one for each of the GOALS
    present: bool  # it is what he does if left to itself


@dataclass(frozen=True)
class Advice:
    name: str
    by: str
    ranked: list[Rated]
    method: str
    seed: int | None

    def as_good(self, other: Rated, goal: str | None = None) -> bool:
        """Whether it is within the margin of the best."""
        goal = goal or self.by
        return not self.ranked[0].chances[goal].differs_from(other.chances[goal])

    @property
    def summary(self) -> str:
        best, *others = self.ranked
        chance = f"{percent(best.chances[self.by])} chance of {GOALS[self.by]}"
        level = sum(map(self.as_good, others))
        text = f"{self.name} does best to {best.strategy}: {chance}."
        if others and level == len(others):
            text = f"No choice is clearly better than another for {self.name}: {chance} at best."
        elif level:
            text += f" {counted(level, 'other choice')} {'is' if level == 1 else 'are'} as good"
            text += ", within the margin." if best.chances[self.by].margin else "."
        safest = max(self.ranked, key=lambda each: each.chances["lives"].p)
        if not self.as_good(safest, "lives"):
            lives = f"{percent(safest.chances['lives'])} against {percent(best.chances['lives'])}"
            text += f" To be safest, {safest.strategy}: {lives}."
        return text

    def to_dict(self) -> dict[str, object]:
        choices = [
            {
                **each.strategy._asdict(),
                **{goal: asdict(chance) for goal, chance in each.chances.items()},
                "present": each.present,
                "within_margin": self.as_good(each),
            }
            for each in self.ranked
        ]
        told = {"name": self.name, "summary": self.summary, "method": self.method}
        return {**told, "seed": self.seed, "by": self.by, "choices": choices}


class Adviser:
    def __init__(
        self, scene: Scene, name: str, rounds: int | None, trials: int | None, seed: int | None
    ) -> None:
        ids = _ids(scene.start)
        self.fighter = scene.start[ids[which(name, ids)]]
        self.fight = _as_known_to(self.fighter, scene.start)
        self.notes = (
            ["The others' targets count as unknown."] if self.fight.stage == STANDOFF else []
        )
        known = replace(scene, start=self.fight)
        self.strategies = self._strategies(known)
        self.estimator = Estimator(known, rounds, trials, seed, variants=len(self.strategies))

    def advice(self, by: str = "both") -> Iterator[Advice]:
        """The ranking so far, as the figures for each choice come in."""
        found: dict[Strategy, Chances] = {}
        for strategy in self.strategies:
            fight = self.fight.copy()
            fight.put(strategy.taken_by(self.fighter, fight))
            for chances in self.estimator.figures(fight):
                found[strategy] = chances
                yield self._ranked(found, by)

    def _ranked(self, found: Mapping[Strategy, Chances], by: str) -> Advice:
        present = self._present()
        weighed = [Rated(c, self._goals(chances), c == present) for c, chances in found.items()]
        if not any(each.chances[by].p for each in weighed):
            by = "stands"  # when no side can win in the time, it is all that is left to hope for
        weighed.sort(key=lambda each: -each.chances[by].p)
        roughest = min(found.values(), key=lambda chances: chances.trials)
        notes = [roughest.method, *self.notes]
        if any(chances.trials > roughest.trials for chances in found.values()):
            notes.insert(1, "Some choices had more.")
        if len(found) < len(self.strategies):
            notes.append(f"Only {len(found)} of the {len(self.strategies)} choices are weighed.")
        return Advice(self.fighter.name, by, weighed, " ".join(notes), roughest.seed)

    def _goals(self, chances: Chances) -> dict[str, Chance]:
        name = self.fighter.name
        return {
            "both": lives_and_wins(chances, name),
            "lives": chances.fighters[name][DEAD].opposite(),
            "stands": chances.fighters[name][OUT].opposite(),
            "wins": chances.sides[self.fighter.side],
        }

    def _present(self) -> Strategy:
        fighter, enemies = self.fighter, self.fight.enemies(self.fighter.side)
        if self.fight.stage == STANDOFF and fighter.hold_fire:
            return Strategy(hold_fire=True)
        only = enemies[0] if len(enemies) == 1 else None
        target = fighter.target if self.fight.stands(fighter.target) else only
        stance = None if self.fight.stage == STANDOFF else getattr(fighter, "stance", None)
        return Strategy(target and self.fight[target].name, stance)

    def _strategies(self, scene: Scene) -> list[Strategy]:
        options, present = scene.rules.options(self.fight, self.fighter), self._present()
        if self.fighter.bystander or not (options and self.fight.goes_on()):
            raise SixgunError(f"{quoted(self.fighter.name)} has nothing to choose: {self._why()}.")
        stances = list(dict.fromkeys(stance for option in options for stance in option.stances))
        targets = self._some(self._targets(), MOST_TARGETS, "targets")
        aims = targets if present.hold_fire else [present.target, *targets]
        taken = self._some(stances, MOST_STANCES, "stances") or (None,)
        strategies = [Strategy(target, stance) for target, stance in product(aims, taken)]
        strategies += [Strategy(hold_fire=True) for option in options if option.action == HOLD]
        return list(dict.fromkeys(strategies))

    def _why(self) -> str:
        if not self.fighter.standing:
            return f"they are {self.fighter.status}"
        if not self.fighter.counts:
            return "they are not in the fight"
        if self.fight.goes_on():
            return "in a duel the dice decide everything. Try sixgun odds"
        return "the fight is over"

    def _targets(self) -> Sequence[str]:
        """In a crowd, one of each kind of enemy, and first those who aim at him."""
        enemies = [self.fight[who] for who in self.fight.enemies(self.fighter.side)]
        if len(enemies) > MOST_TARGETS:
            enemies.sort(key=lambda enemy: enemy.target != self.fighter.id)
            kinds: dict[Fighter, Fighter] = {}
            for enemy in enemies:
                side = "" if enemy.side == enemy.name else enemy.side
                kinds.setdefault(enemy.but(id="", name="", side=side), enemy)
            if len(kinds) < len(enemies):
                self.notes.append("Of enemies who are alike, only the first is weighed.")
            enemies = list(kinds.values())
        return [enemy.name for enemy in enemies]

    def _some(self, names: Sequence[str], most: int, what: str) -> Sequence[str]:
        if len(names) > most:
            self.notes.append(f"Only {most} of the {len(names)} {what} are weighed.")
        return names[:most]


def _ids(fight: AnyFight) -> dict[str, str]:
    return {each.name: each.id for each in fight.fighters.values()}


def _as_known_to(fighter: Fighter, fight: AnyFight) -> AnyFight:
    """In a standoff, each of the others is as likely to aim at one enemy as at another."""
    known = fight.copy()
    if fight.stage == STANDOFF:
        known.tactics = "random"
        for other in fight.fighters.values():
            if other is not fighter:
                known.put(other.but(target=None, hold_fire=False, aimed_at=()))
    return known
