"""The plain actions that both games have, and that are no attack."""

from collections.abc import Iterator

from sixgun.rules.common.actions import AnyAction, register
from sixgun.rules.common.choices import HOLD, OTHER, PASS, SURRENDER, TEND, Choice, Option
from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.targets import known_to


@register
class HoldFire(AnyAction):
    """Only a standoff offers it."""

    name = HOLD

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        return iter(())


@register
class Pass(AnyAction):
    name = PASS
    has_stance = repeats_unasked = True
    outlasts_the_fight = False

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        return [Did(fighter, "waits.", tone="quiet", says="waits" if fighter.player else "")]


@register
class Tend(AnyAction):
    name = TEND
    in_the_calm = repeats_unasked = True

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        """Those who are down and whom nobody has tended, friends first."""
        down = [e for e in known_to(fight, fighter) if e.status == Status.DOWN and not e.tended]
        down.sort(key=lambda each: each.side != fighter.side)
        if down:
            yield Option(TEND, targets=tuple(each.id for each in down))

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        patient = fight[choice.target or ""]
        if patient.status == Status.DEAD:
            return [Did(fighter, "reaches {} too late.", patient, says="too_late")]
        return [Did(fighter, "tends {}.", fight.put(patient.but(tended=True)), says="tends")]


@register
class Surrender(AnyAction):
    name = SURRENDER
    gives_up = True

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        fight.put(fighter.but(status=Status.YIELDED, fled=False))
        return [Did(fighter, "surrenders.", says="surrenders")]


@register
class Other(AnyAction):
    """Whatever a player thinks of. The referee says what comes of it."""

    name = OTHER
    has_stance = has_note = in_the_calm = repeats_unasked = True

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        what = f"does something else: {choice.note or 'the referee says what.'}"
        return [Did(fighter, what, says="tries", note=choice.note)]
