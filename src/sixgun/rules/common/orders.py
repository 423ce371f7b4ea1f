"""Standing orders: arriving, waiting, staying put and running away."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.story import Told, line
from sixgun.core.text import listed
from sixgun.rules.common.choices import FLEE, GO, Choice
from sixgun.rules.common.events import Announced, Audience, Event
from sixgun.rules.common.fight import ORDINARY, AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.tactics import likely_targets


def begin_round(fight: AnyFight) -> list[Event]:
    """Bring on whoever is due."""
    due = [each for each in fight.fighters.values() if each.arrives and each.arrives <= fight.round]
    due.sort(key=lambda each: each.hidden)  # so that the hidden do not order what is told
    by_place: dict[str | None, list[Fighter]] = {}
    for fighter in due:
        by_place.setdefault(fighter.place, []).append(fight.put(fighter.but(arrives=None)))
    arrivals = [Arrived(fighters, place) for place, fighters in by_place.items()]
    return [Announced(f"Round {fight.round}"), *arrivals]


def takes_part_next(fight: AnyFight, fighter: Fighter) -> bool:
    """Whether he acts in the coming resolution, as things stand."""
    if fight.stage != ORDINARY:
        return fight.takes_part(fighter)
    if fight.calm:
        return fight.stands(fighter.id) and not fighter.mount
    due = fighter.arrives is not None and fighter.arrives <= fight.round + 1
    return (fighter.but(arrives=None) if due else fighter).takes_turn


def rouse(fight: AnyFight, attacked: Iterable[Fighter]) -> list[str]:
    """Those who wait are in the fight once they or their side are attacked, hit or miss."""
    if not (waiting := fight.headcount.waiting):
        return []
    sides = {each.side for each in attacked}
    roused = [who for who in waiting if fight[who].side in sides]
    for who in roused:
        fight.put(fight[who].but(waits=False))
    return roused


def joining(fight: AnyFight, roused: Iterable[str]) -> list[Event]:
    """Told once the hits have landed, of those who are left to join in."""
    fighters = [fight[who] for who in roused if fight[who].in_fight]
    return [Joined(fighters)] if fighters else []


def standing_order(fighter: Fighter) -> Choice | None:
    """What he does, left to himself, before he thinks of any target."""
    if fighter.plan:
        return fighter.plan
    if fighter.fleeing or (fighter.flees_at is not None and fighter.hp <= fighter.flees_at):
        return Choice(FLEE)
    return Choice(GO, place=fighter.heading) if fighter.heading else fighter.watching


def stalled(fight: AnyFight) -> bool:
    """Whether a round would begin with nobody able to do anything, now or once he can."""
    if fight.stage != ORDINARY:
        return False
    # Most often the first man asked has an enemy and is free to go after him.
    for each in map(fight.fighters.__getitem__, fight.headcount.fighting):
        if not each.takes_turn or (each.weapon and not each.stays and fight.enemies(each.side)):
            return False
    everyone = fight.fighters.values()
    if not any(each.stays or not each.weapon for each in everyone):
        return False
    if any(each.standing and each.arrives for each in everyone):
        return False
    return all(_idle(fight, each) for each in everyone if each.takes_turn)


def _idle(fight: AnyFight, fighter: Fighter) -> bool:
    return not (standing_order(fighter) or (fighter.weapon and likely_targets(fight, fighter)))


@dataclass
class Arrived(Event):
    fighters: Sequence[Fighter]
    place: str | None

    def tell(self, to: Audience) -> Iterator[Told]:
        if names := [each.name for each in self.fighters if each.standing and to.sees(each)]:
            verb = "arrives" if len(names) == 1 else "arrive"
            where = f" at {self.place}" if self.place else ""
            cue = to.cue("arrives", [f for f in self.fighters if f.standing], place=self.place)
            yield line(f"{listed(names)} {verb}{where}.", "plain", cue)


@dataclass
class Joined(Event):
    fighters: Sequence[Fighter]

    def tell(self, to: Audience) -> Iterator[Told]:
        if names := [each.name for each in self.fighters if to.sees(each)]:
            text = f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the fight."
            yield line(text, "plain", to.cue("joins", self.fighters))
