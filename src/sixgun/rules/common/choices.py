"""What a fighter may choose, and the actions that are the same in both games."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status

ATTACK, HOLD, PASS, TEND, FLEE, SURRENDER, OTHER = (
    "attack",
    "hold fire",
    "pass",
    "tend",
    "flee",
    "surrender",
    "other",
)


@dataclass(frozen=True)
class Choice:
    action: str
    weapon: int | None = None  # its place among the fighter's weapons
    target: str | None = None
    stance: str | None = None
    note: str = ""  # what the "other" action is


# By id. A fighter who is not among the choices is left to itself.
Choices = Mapping[str, Choice]


@dataclass(frozen=True)
class Option:
    """An action that is possible now, with all that can go with it."""

    action: str
    weapon: int | None = None
    targets: tuple[str, ...] = ()
    stances: tuple[str, ...] = ()

    def allows(self, choice: Choice) -> bool:
        return (
            (choice.action, choice.weapon) == (self.action, self.weapon)
            and choice.target in (self.targets or (None,))
            and choice.stance in (self.stances or (None,))
        )


def others(fight: AnyFight, fighter: Fighter, status: Status = Status.STANDING) -> tuple[str, ...]:
    """Those in sight who have the status: enemies first, since they are the likelier choice."""
    found = [
        other
        for other in fight.fighters.values()
        if other.status == status and other.id != fighter.id and not other.hidden
    ]
    return tuple(other.id for other in sorted(found, key=lambda o: o.side == fighter.side))


def peaceful_options(
    fight: AnyFight, fighter: Fighter, stances: tuple[str, ...] = ()
) -> Iterator[Option]:
    yield Option(PASS, stances=stances)
    if fallen := others(fight, fighter, Status.DOWN):
        yield Option(TEND, targets=fallen)
    yield Option(FLEE, stances=stances)
    yield Option(SURRENDER)
    yield Option(OTHER, stances=stances)


def act_peacefully(fight: AnyFight, fighter: Fighter, choice: Choice) -> Event:
    """Take a turn that is no attack."""
    if choice.action in (FLEE, SURRENDER):
        fight.put(fight[fighter.id].but(status=Status.YIELDED))
        return Did(fighter, "flees." if choice.action == FLEE else "surrenders.")
    if choice.action == TEND and choice.target:
        patient = fight[choice.target]
        if patient.status == Status.DEAD:
            return Did(fighter, "reaches {} too late.", patient)
        return Did(fighter, "tends {}.", fight.put(patient.but(tended=True)))
    if choice.action == OTHER:
        return Did(fighter, f"does something else: {choice.note or 'the referee says what.'}")
    return Did(fighter, "waits.", tone="quiet")
