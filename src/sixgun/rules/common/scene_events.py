"""How a scene is introduced, and how it came out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.story import Told, line, table
from sixgun.core.text import counted, listed
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fight import MOST_ROUNDS, AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.orders import stalled
from sixgun.rules.common.ruleset import Rules


@dataclass
class SceneOpened(Event):
    title: str
    about: str
    fight: AnyFight

    def tell(self, to: Audience) -> Iterator[Told]:
        yield line(self.title or "A gunfight", "title")
        if self.about and to.referee:  # it may speak of whoever is hidden
            yield line(" ".join(self.about.split()), "quiet")
        seen = [each for each in self.fight.fighters.values() if to.sees(each)]
        here = [each for each in seen if each.arrives is None]
        sides: dict[str, list[str]] = {}
        for fighter in (each for each in here if each.counts):
            sides.setdefault(fighter.side, []).append(fighter.name)
        cast = [s if names == [s] else f"{s} ({listed(names)})" for s, names in sides.items()]
        if len(cast) > 2 and all(len(names) == 1 for names in sides.values()):
            yield line(f"All against all: {listed(cast)}.")
        elif cast:
            yield line(" against ".join(cast) + ".")
        if onlookers := [each.name for each in here if not each.counts]:
            yield line(f"Looking on: {listed(onlookers)}.")
        for place in self.fight.places.values():
            if names := [each.name for each in here if self.fight.spot(each).place is place]:
                yield line(f"{place.name}: {listed(names)}.", "detail", aloud="")
        if due := [f"{each.name} (round {each.arrives})" for each in seen if each.arrives]:
            yield line(f"Still to come: {listed(due)}.", "quiet", aloud="")


@dataclass
class FightEnded(Event):
    rules: Rules
    fight: AnyFight

    def tell(self, to: Audience) -> Iterator[Told]:
        seen = [fighter for fighter in self.fight.fighters.values() if to.sees(fighter)]
        yield line("The smoke clears", "heading")
        yield line(self._verdict(seen, to))
        rows = [
            (
                fighter.name,
                "" if fighter.side == fighter.name else fighter.side,
                fighter.state or ("never came" if fighter.arrives else "standing"),
                self.rules.numbers(fighter) if to.knows(fighter) else self.rules.looks(fighter),
            )
            for fighter in seen
        ]
        yield table("Who is left", ("Name", "Side", "Status", "Condition"), rows, aloud="")

    def _verdict(self, seen: Sequence[Fighter], to: Audience) -> str:
        fight, rounds = self.fight, self.fight.round
        after = f" after {counted(rounds, 'round')}" if rounds else ""
        pair = [fight[who] for who in fight.duelists if who in fight.fighters]
        among_friends = len(pair) == 2 and pair[0].side == pair[1].side
        if fight.duel_winners is not None and among_friends and not rounds:
            winners = [to.name(each) for each in pair if each.id in fight.duel_winners]
            return f"The winner: {winners[0]}." if len(winners) == 1 else "Neither wins the duel."
        left = [each for each in seen if each.in_fight]
        sides = list(dict.fromkeys(each.side for each in left))
        if not sides:
            onlookers = any(each.standing for each in seen)
            return f"{'No side' if onlookers else 'Nobody'} is left standing{after}."
        if len(sides) == 1:
            if any(each.side != sides[0] and each.counts for each in seen) or rounds:
                return f"The winner{after}: {sides[0]}."
            return f"Still standing: {listed(each.name for each in left)}."
        if rounds >= MOST_ROUNDS:
            return f"A stalemate{after}."
        if to.referee and fight.fight_on and stalled(fight):  # it may hang on whoever is hidden
            return f"A stalemate{after}: nobody can attack, and nobody will move."
        return f"Still standing{after}: {listed(sides)}."
