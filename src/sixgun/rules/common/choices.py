"""What a fighter may choose, and the actions that are the same in both games."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status

ATTACK, HOLD, GO, PASS = "attack", "hold fire", "go", "pass"
TEND, FLEE, SURRENDER, OTHER = "tend", "flee", "surrender", "other"
BACK_AWAY = "back away"


@dataclass(frozen=True)
class Choice:
    action: str
    weapon: int | None = None  # its slot among the fighter's weapons
    target: str | None = None
    stance: str | None = None
    note: str = ""  # what the "other" action is
    place: str | None = None  # where he goes
    modifiers: tuple[str, ...] = ()  # rows of the chart, for this round
    location: str | None = None  # of a called shot


# By id. A fighter who is not among the choices is left to itself.
Choices = Mapping[str, Choice]


@dataclass(frozen=True)
class Option:
    """An action that is possible now, with all that can go with it."""

    action: str
    weapon: int | None = None
    targets: tuple[str, ...] = ()
    stances: tuple[str, ...] = ()
    places: tuple[str, ...] = ()  # going needs one; anything else may go without
    modifiers: tuple[str, ...] = ()  # any of them, or none
    locations: tuple[str, ...] = ()
    # Whether the parts fit each other, where not all of them do.
    check: Callable[[Choice], bool] | None = field(default=None, compare=False, repr=False)

    def allows(self, choice: Choice) -> bool:
        return (
            (choice.action, choice.weapon) == (self.action, self.weapon)
            and choice.target in (self.targets or (None,))
            and choice.stance in (self.stances or (None,))
            and choice.place in (self.places if self.action == GO else (None, *self.places))
            and all(name in self.modifiers for name in choice.modifiers)
            and choice.location in (None, *self.locations)
            and (self.check is None or self.check(choice))
        )


def others(fight: AnyFight, fighter: Fighter) -> tuple[str, ...]:
    """Whom he could name as a target, the likeliest first: enemies, onlookers, and friends."""
    found = [each for each in _in_sight(fight, fighter) if each.standing]
    found.sort(key=lambda each: (each.side == fighter.side, not each.counts))
    return tuple(each.id for each in found)


def untended(fight: AnyFight, fighter: Fighter) -> tuple[str, ...]:
    """Those who are down and whom nobody has tended, friends first."""
    found = [e for e in _in_sight(fight, fighter) if e.status == Status.DOWN and not e.tended]
    return tuple(each.id for each in sorted(found, key=lambda each: each.side != fighter.side))


def _in_sight(fight: AnyFight, fighter: Fighter) -> Iterator[Fighter]:
    return (each for each in fight.fighters.values() if each.id != fighter.id and not each.unseen)


def elsewhere(fight: AnyFight, fighter: Fighter) -> tuple[str, ...]:
    """The places that he could go to."""
    here = fight.spot(fighter).place
    return tuple(name for name, place in fight.places.items() if place is not here)


def targets_of(fighter: Fighter, choice: Choice) -> tuple[str, ...]:
    """Whom an attack goes to. The referee's word comes before his own."""
    return fighter.aimed_at or ((choice.target,) if choice.target else ())


def peaceful_options(
    fight: AnyFight,
    fighter: Fighter,
    stances: tuple[str, ...] = (),
    modifiers: tuple[str, ...] = (),
) -> Iterator[Option]:
    yield Option(PASS, stances=stances, modifiers=modifiers)
    if fallen := untended(fight, fighter):
        yield Option(TEND, targets=fallen)
    yield Option(FLEE, stances=stances, modifiers=modifiers)
    yield Option(SURRENDER)
    yield Option(OTHER, stances=stances, modifiers=modifiers)


def act_peacefully(fight: AnyFight, fighter: Fighter, choice: Choice) -> Event:
    """Take a turn that is no attack."""
    if choice.action in (FLEE, SURRENDER):
        fight.put(fight[fighter.id].but(status=Status.YIELDED, fled=choice.action == FLEE))
        return Did(fighter, "flees." if choice.action == FLEE else "surrenders.")
    if choice.action == TEND and choice.target:
        patient = fight[choice.target]
        if patient.status == Status.DEAD:
            return Did(fighter, "reaches {} too late.", patient)
        return Did(fighter, "tends {}.", fight.put(patient.but(tended=True)))
    if choice.action == OTHER:
        return Did(fighter, f"does something else: {choice.note or 'the referee says what.'}")
    return Did(fighter, "waits.", tone="quiet")
