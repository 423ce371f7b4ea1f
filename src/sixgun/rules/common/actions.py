"""The registry of actions. Each says all that the referee, the faces and the odds need of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

from sixgun.rules.common.choices import ATTACK, Choice, Option
from sixgun.rules.common.events import Event
from sixgun.rules.common.fight import AnyFight, F
from sixgun.rules.common.fighter import Fighter, Weapon

G = TypeVar("G", bound=AnyFight)

BOTH_GAMES = ""


class Action(Generic[G, F]):
    """One thing that a fighter can do with a turn. Subclass it, and `register` the class."""

    name: ClassVar[str]  # saved in campaigns, so it never changes
    game: ClassVar[str] = BOTH_GAMES
    phrase: ClassVar[str] = "{action} {target}"  # `{place}` may stand in it too
    hostile: ClassVar[bool] = False  # against a target, whom he goes back to after other things
    attacks: ClassVar[bool] = False
    moves: ClassVar[bool] = False
    gives_up: ClassVar[bool] = False
    outlasts_the_fight: ClassVar[bool] = True  # it is still done once the last enemy has fallen
    repeats_unasked: ClassVar[bool] = False  # where that hangs on more, override `repeats`
    repeats_if_asked: ClassVar[bool] = False  # by "same as last round", though not by itself
    has_stance: ClassVar[bool] = False  # in a game with stances
    has_note: ClassVar[bool] = False  # the chooser's own words, which the referee rules on
    in_the_calm: ClassVar[bool] = False  # where it is done at once
    free: ClassVar[bool] = False  # in a fight too it is done at once, and takes no turn

    def offers(self, fight: G, fighter: F) -> Iterator[Option]:
        """The ways in which he could do it now: by default, the one."""
        yield Option(self.name)

    def do(self, fight: G, fighter: F, choice: Choice) -> list[Event]:
        """Change the fight by it, and give the telling."""
        raise NotImplementedError

    def repeats(self, fighter: F, choice: Choice) -> bool:
        """Whether he does it again next round unasked, for as long as it is offered."""
        return self.repeats_unasked

    def words(self, choice: Choice, target: str = "") -> str:
        """`close in on Cole`, `go to Roof, and attack Cole`; with no target's name, `close in`."""
        phrase = self.phrase if target or not choice.target else "{action}"
        words = phrase.format(action=self.name, target=target, place=choice.place or "")
        first = f"go to {choice.place}, and " if choice.place and "{place}" not in phrase else ""
        return first + " ".join(words.split())

    def waits_for_leave(self, fighter: F) -> bool:
        """Whether the round stops before it, for the referee to allow it."""
        return False

    def weapon(self, house: Any, fighter: F, choice: Choice | Option) -> Weapon | None:
        """What he does it with."""
        return None if choice.weapon is None else fighter.weapons[choice.weapon]

    def may_strike(self, weapon: Weapon | None) -> bool:
        """Whether it can end in an attack with this weapon."""
        return self.attacks

    def readying(self, fight: G, fighter: F, choice: Choice) -> Choice | None:
        """What he must do first, before he can do this again as he did."""
        return None


class Attacking(Action[G, F]):
    """What an attack is in both games, with one of his own weapons or with his fists."""

    hostile = attacks = True
    outlasts_the_fight = False

    def repeats(self, fighter: F, choice: Choice) -> bool:
        """Each stick of dynamite is thrown by a choice of its own."""
        return not (self.name == ATTACK and fighter.weapons[choice.weapon or 0].thrown)


AnyAction = Action[Any, Any]

REGISTRY: dict[str, dict[str, AnyAction]] = defaultdict(dict)

A = TypeVar("A", bound=type[AnyAction])


def register(kind: A) -> A:
    """Put an action in its game. A game's own are offered first, each in order of registering."""
    REGISTRY[kind.game][kind.name] = kind()
    return kind


def action_in(game: str, name: str) -> AnyAction:
    return REGISTRY[game].get(name) or REGISTRY[BOTH_GAMES][name]


def action_of(fight: AnyFight, choice: Choice | Option) -> AnyAction:
    return action_in(fight.game, choice.action)


def offers(fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
    """All that he could do with a turn, before his game adds any stances."""
    actions = (*REGISTRY[fight.game].values(), *REGISTRY[BOTH_GAMES].values())
    return (
        option
        for action in actions
        if action.in_the_calm or not fight.calm
        for option in action.offers(fight, fighter)
    )


def deed(fight: AnyFight, choice: Choice) -> str:
    """A choice in a few words, or in the chooser's own."""
    target = fight[choice.target].name if choice.target else ""
    return choice.note or action_of(fight, choice).words(choice, target)
