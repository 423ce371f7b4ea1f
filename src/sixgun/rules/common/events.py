"""Events, and how much of one each audience is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sixgun.core.dice import shown
from sixgun.core.notation import Damage
from sixgun.core.story import Mark, Told, Tone, line, mark
from sixgun.core.text import listed
from sixgun.rules.common.fighter import Fighter


class Audience(NamedTuple):
    """An event is told afresh for each audience, from what that audience may know."""

    referee: bool = False
    npc_numbers: bool = False
    own: tuple[str, ...] = ()  # the ids of hidden player characters, seen by their own player

    def sees(self, fighter: Fighter) -> bool:
        return self.referee or not fighter.unseen or fighter.id in self.own

    def knows(self, fighter: Fighter) -> bool:
        """Whether this audience may learn the fighter's numbers."""
        return self.referee or (self.sees(fighter) and (fighter.player or self.npc_numbers))

    def name(self, fighter: Fighter) -> str:
        return fighter.name if self.sees(fighter) else "someone unseen"

    def label(self, fighter: Fighter) -> str | None:
        """The name for a screen to draw by."""
        return fighter.name if self.sees(fighter) else None


REFEREE = Audience(referee=True)


class Event:
    def tell(self, to: Audience) -> Iterator[Told]:
        raise NotImplementedError


class Shot(Event):
    """An event that the referee can move to another target."""

    shooter: Fighter
    target: Fighter

    def mark(self, to: Audience, damage: int | None, location: str | None = None) -> Mark:
        """For a screen to draw. A miss has no damage."""
        seen = to.sees(self.target)
        return mark(
            "shot",
            shooter=to.label(self.shooter),
            target=to.label(self.target),
            hit=damage is not None,
            location=location if seen else None,
            damage=damage if seen else None,
        )


# What is revealed at one go: a shot, a tied group, a round of a duel.
Beat = Sequence[Event]


@dataclass
class Announced(Event):
    """Something that everyone hears."""

    text: str
    tone: Tone = "heading"

    def tell(self, to: Audience) -> Iterator[Told]:
        yield line(self.text, self.tone)


@dataclass
class Did(Event):
    """Something that a fighter did without dice. `{}` in it stands for the other's name.

    Read aloud it is the same, or nothing if it is quiet, unless `aloud` gives other words.
    """

    fighter: Fighter
    what: str
    other: Fighter | None = None
    tone: Tone = "plain"
    aloud: str | None = None

    def tell(self, to: Audience) -> Iterator[Told]:
        def worded(what: str) -> str:
            named = what.replace("{}", to.name(self.other), 1) if self.other else what
            return f"{self.fighter.name} {named}"

        if to.sees(self.fighter):
            usual = "" if self.tone == "quiet" else None
            aloud = worded(self.aloud) if self.aloud else usual
            yield line(worded(self.what), self.tone, aloud=aloud)


@dataclass
class ActedTogether(Event):
    """A tie, told so that nobody wonders why one who has just been shot still fires."""

    fighters: Sequence[Fighter]

    def tell(self, to: Audience) -> Iterator[Told]:
        names = [fighter.name for fighter in self.fighters if to.sees(fighter)]
        if len(names) > 1:
            yield line(f"A tie: {listed(names)} act in the same instant.", "quiet", aloud="")


@dataclass
class Noted(Event):
    """For the referee alone."""

    text: str
    aloud: str | None = None

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.referee:
            yield line(self.text, "quiet", aloud=self.aloud)


def found_nobody(fighter: Fighter) -> Event:
    # Players are not told: the fight's going on would give away whoever is hidden.
    return Noted(f"{fighter.name} sees nobody to attack.", aloud="")


def came_to_nothing(fighter: Fighter, why: str, other: Fighter | None = None) -> Event:
    """A turn that was lost. Read aloud, only a player is owed the reason."""
    return Did(fighter, why, other, "quiet", aloud=why if fighter.player else None)


def damage_sum(damage: Damage, faces: Sequence[int]) -> str:
    """`d6: 4`, `2d4: 3+1`, `d6+d6: higher of 2 and 5`."""
    if len(damage.handfuls) > 1:
        rolled = "best of " + ", ".join(map(shown, faces))
    else:
        rolled = "+".join(map(shown, faces))
    return f"{damage}: {rolled}" + (f" {damage.bonus:+}" if damage.bonus else "")
