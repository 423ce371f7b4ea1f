"""Make it fairer: the small changes that bring the party's odds nearest to an aim."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import NamedTuple

from sixgun.core.errors import SixgunError
from sixgun.odds.changes import Tweak, small_changes
from sixgun.odds.estimator import Estimator
from sixgun.odds.figures import Chance, Chances, party_death
from sixgun.odds.tally import contenders, party
from sixgun.rules.common.scene import Scene

AIMS = {"easy": 0.85, "even": 0.5, "deadly": 0.25}  # the party's chance of winning
NEAR_ENOUGH = 0.08
WORTH_OFFERING = 0.015  # nearer than the scene is now
MOST_WEIGHED, MOST_OFFERED = 10, 3
HASTE = 16  # 2,500 fights for each change, and a margin of two points


class Proposal(NamedTuple):
    """A change with its odds; or, with none, the scene as it is."""

    change: Tweak | None
    wins: Chance
    death: Chance  # of anyone in the party

    @property
    def words(self) -> str:
        return self.change.words if self.change else "As it is"

    def to_dict(self) -> dict[str, object]:
        return {"words": self.words, "wins": asdict(self.wins), "death": asdict(self.death)}


@dataclass(frozen=True)
class Offers:
    aim: str
    side: str
    now: Proposal
    offers: list[Proposal]  # the nearest first
    method: str
    seed: int | None

    @property
    def summary(self) -> str:
        goal = AIMS[self.aim]
        aim = f"{self.aim.capitalize()} means about {goal:.0%} for {self.side}"
        if abs(self.now.wins.p - goal) <= NEAR_ENOUGH:
            return f"{aim}, and it is that already."
        if self.offers and abs(self.offers[0].wins.p - goal) <= NEAR_ENOUGH:
            return f"{aim}. One small change will do it."
        more = " These come nearest: make one, and look again." if self.offers else ""
        return f"{aim}. No one small change will do it.{more}"

    def to_dict(self) -> dict[str, object]:
        told = {"summary": self.summary, "method": self.method, "seed": self.seed}
        offers = [each.to_dict() for each in self.offers]
        return {
            **told,
            "aim": self.aim,
            "side": self.side,
            "now": self.now.to_dict(),
            "offers": offers,
        }


class Balancer:
    def __init__(
        self,
        scene: Scene,
        aim: str,
        rounds: int | None = None,
        trials: int | None = None,
        seed: int | None = None,
    ) -> None:
        if len(contenders(scene.start)) < 2:
            raise SixgunError("It takes two sides before a scene can be made fairer.")
        self.scene, self.aim, self.side = scene, aim, party(scene.start)[0].side
        self.changes = {
            way: small_changes(scene, easier=way)[:MOST_WEIGHED] for way in (True, False)
        }
        variants = 1 + max(map(len, self.changes.values()))
        self.estimator = Estimator(scene, rounds, trials, seed, variants=variants, haste=HASTE)

    def offers(self) -> Iterator[Offers]:
        """The best so far, as each change is weighed."""
        *_, chances = self.estimator.figures()
        now, weighed = self._offer(None, chances), list[Proposal]()
        yield self._best(now, weighed, chances)
        if self._gap(now) > NEAR_ENOUGH:
            for change in self.changes[now.wins.p < AIMS[self.aim]]:
                *_, changed = self.estimator.figures(change.made_to(self.scene))
                weighed.append(self._offer(change, changed))
                yield self._best(now, weighed, chances)

    def _offer(self, change: Tweak | None, chances: Chances) -> Proposal:
        return Proposal(change, chances.sides[self.side], party_death(chances))

    def _gap(self, offer: Proposal) -> float:
        return abs(offer.wins.p - AIMS[self.aim])

    def _best(self, now: Proposal, weighed: list[Proposal], chances: Chances) -> Offers:
        best: dict[object, Proposal] = {}
        for offer in sorted(weighed, key=self._gap):
            if self._gap(offer) <= self._gap(now) - WORTH_OFFERING:
                best.setdefault(offer.change and offer.change.kind, offer)
        offers = list(best.values())[:MOST_OFFERED]
        return Offers(self.aim, self.side, now, offers, chances.method, chances.seed)
