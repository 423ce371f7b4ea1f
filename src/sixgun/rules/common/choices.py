"""What a fighter has chosen to do, and what he could choose. actions.py says what each means."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

ATTACK, HOLD, GO, PASS = "attack", "hold fire", "go", "pass"
TEND, FLEE, SURRENDER, OTHER = "tend", "flee", "surrender", "other"


@dataclass(frozen=True)
class Choice:
    action: str
    weapon: int | None = None  # its slot among the fighter's weapons
    target: str | None = None
    stance: str | None = None
    note: str = ""  # what the "other" action is
    place: str | None = None
    modifiers: tuple[str, ...] = ()  # rows of the chart, for this round
    location: str | None = None  # of a called shot
    item: str | None = None  # which of the target's weapons he takes


# By id. A fighter who is not among the choices is left to itself.
Choices = Mapping[str, Choice]


@dataclass(frozen=True)
class Option:
    """An action that is possible now, with all that can go with it."""

    action: str
    weapon: int | None = None
    targets: tuple[str, ...] = ()
    stances: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()  # any of them, or none
    locations: tuple[str, ...] = ()
    items: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by target
    # Whether the parts fit each other, where not all of them do.
    check: Callable[[Choice], bool] | None = field(default=None, compare=False, repr=False)

    @property
    def needs_place(self) -> bool:
        """Beside a target, a place is only somewhere to go first."""
        return bool(self.places) and not self.targets

    def allows(self, choice: Choice) -> bool:
        return (
            (choice.action, choice.weapon) == (self.action, self.weapon)
            and choice.target in (self.targets or (None,))
            and choice.stance in (self.stances or (None,))
            and choice.place in (self.places if self.needs_place else (None, *self.places))
            and all(name in self.modifiers for name in choice.modifiers)
            and choice.location in (None, *self.locations)
            and choice.item in (None, *self.items.get(choice.target or "", ()))
            and (self.check is None or self.check(choice))
        )
