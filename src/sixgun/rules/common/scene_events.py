"""How a scene is introduced, and how it came out."""

from collections.abc import Iterator
from dataclasses import dataclass

from sixgun.core.story import Told, line, table
from sixgun.core.text import counted, listed
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fight import MOST_ROUNDS, AnyFight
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
        sides: dict[str, list[str]] = {}
        for fighter in filter(to.sees, self.fight.fighters.values()):
            sides.setdefault(fighter.side, []).append(fighter.name)
        cast = [s if names == [s] else f"{s} ({listed(names)})" for s, names in sides.items()]
        if len(cast) > 2 and all(len(names) == 1 for names in sides.values()):
            yield line(f"All against all: {listed(cast)}.")
        elif cast:
            yield line(" against ".join(cast) + ".")


@dataclass
class FightEnded(Event):
    rules: Rules
    fight: AnyFight

    def tell(self, to: Audience) -> Iterator[Told]:
        seen = [fighter for fighter in self.fight.fighters.values() if to.sees(fighter)]
        yield line("The smoke clears", "heading")
        yield line(self._verdict(list(dict.fromkeys(f.side for f in seen if f.standing))))
        rows = [
            (
                fighter.name,
                "" if fighter.side == fighter.name else fighter.side,
                fighter.status.value,
                self.rules.numbers(fighter) if to.knows(fighter) else self.rules.looks(fighter),
            )
            for fighter in seen
        ]
        yield table("Who is left", ("Name", "Side", "Status", "Condition"), rows)

    def _verdict(self, sides: list[str]) -> str:
        rounds = self.fight.round
        after = f" after {counted(rounds, 'round')}" if rounds else ""
        if not sides:
            return f"Nobody is left standing{after}."
        if len(sides) == 1:
            return f"The winner{after}: {sides[0]}."
        if rounds >= MOST_ROUNDS:
            return f"A stalemate{after}."
        return f"Still standing{after}: {listed(sides)}."
