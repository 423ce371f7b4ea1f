"""Saves, and the DRAW that a DEX save gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice, Roll, roll_one, shown
from sixgun.core.story import Told, line
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fighter import Fighter

SAVE_DIE = 20


def passes(face: int, score: int) -> bool:
    """A 1 passes, a 20 fails, and anything else passes at or under the score."""
    return face == 1 or (face != SAVE_DIE and face <= score)


def draw(face: int, dex: int) -> int | None:
    """DEX minus the roll of a passed save. A failed save has no DRAW; 0 is still a pass."""
    return max(0, dex - face) if passes(face, dex) else None


@dataclass
class SaveRolled(Event):
    fighter: Fighter
    ability: str
    face: int

    @property
    def passed(self) -> bool:
        return passes(self.face, self.fighter.score(self.ability))

    @property
    def sum(self) -> str:
        return f"{shown(self.face)} against {self.ability} {self.fighter.score(self.ability)}"

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.fighter):
            rolled = f": {self.sum}" if to.knows(self.fighter) else ""
            verb = "passes" if self.passed else "fails"
            result = f"{self.fighter.name} {verb} a {self.ability} save"
            yield line(f"{result}{rolled}.", aloud=f"{result}.")


def save(fighter: Fighter, ability: str, dice: Dice, cause: str = "") -> SaveRolled:
    face = roll_one(dice, Roll(fighter.id, SAVE_DIE, f"{ability} save", cause))
    return SaveRolled(fighter, ability, face)


@dataclass
class Drawn:
    fighter: Fighter
    face: int
    draw: int | None

    def sum(self, to: Audience) -> str:
        """Left out for those who could work out the fighter's DEX from it."""
        if not to.knows(self.fighter):
            return ""
        if self.draw is None:
            return f"{shown(self.face)} against DEX {self.fighter.dex}"
        return f"DEX {self.fighter.dex} - {shown(self.face)}"


def draw_together(fighters: Sequence[Fighter], dice: Dice, nth: int = 0) -> list[Drawn]:
    faces = dice.roll([Roll(each.id, SAVE_DIE, "DEX save", nth) for each in fighters])
    return [
        Drawn(fighter, face, draw(face, fighter.dex))
        for fighter, face in zip(fighters, faces, strict=True)
    ]
