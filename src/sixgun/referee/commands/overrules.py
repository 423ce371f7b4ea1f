"""The referee's word on how a round goes: named modifiers, and the order of sides."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Text
from sixgun.core.naming import which
from sixgun.core.text import fold, listed
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names
from sixgun.referee.rulings import Ruled
from sixgun.referee.step import Command, Step
from sixgun.rules.common.events import Noted
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Fighter

Bonus = Annotated[int, Field(ge=-99, le=99)]
FIGURES = {"speed": "speed", "to_hit": "to hit", "ac": "ac"}


class Modify(Command):
    """Add a named modifier, for this round or until removed.

    A ready-made one has its own figures, but for any that are given.
    """

    do: Literal["modify"] = "modify"
    fighter: Name
    name: Name
    speed: Bonus = 0
    to_hit: Bonus = 0
    ac: Bonus = Field(default=0, description="How much better the fighter's AC becomes.")
    lasting: bool = False
    remove: bool = False

    def apply(self, step: Step) -> str:
        fighter = step.fighter(self.fighter)
        name, figures = self._looked_up(step)
        modified = step.rules.modify(fighter, name, figures, lasting=self.lasting)
        sums = {key: figures[key] for key in FIGURES if figures.get(key)}
        if not (self.lasting or self.remove):
            _mind_the_time(step, fighter, {key: n for key, n in figures.items() if n})
        text = f"{fighter.name}: {self._in_words(name, sums)}."
        with amending(step, ruling := f"a modifier for {fighter.name}"):
            step.scene.fight.put(modified)
            if step.scene.begun:
                step.tell([Ruled(text, [fighter], has_numbers=True)])
        return ruling

    def _in_words(self, name: str, sums: dict[str, int]) -> str:
        if self.remove:
            return f"{name} is removed"
        figures = ", ".join(f"{FIGURES[key]} {n:+}" for key, n in sums.items())
        what = f"{name} ({figures})" if figures else name
        return f"{what}, {'until removed' if self.lasting else 'this round'}"

    def _looked_up(self, step: Step) -> tuple[str, dict[str, int]]:
        with blame("name"):
            name = Text().read(self.name)
        if self.remove:
            return name, {}
        given = {key: getattr(self, key) for key in FIGURES if key in self.model_fields_set}
        given = given if any(given.values()) else {}
        ready = step.rules.ready_modifiers(step.house)
        if ready and (not given or fold(name) in map(fold, ready)):
            name = which(name, ready, "ready-made modifier")
        return name, {**ready.get(name, {}), **given}


def _mind_the_time(step: Step, fighter: Fighter, figures: dict[str, int]) -> None:
    """A figure for this round that comes after its roll would be logged, and never count."""
    under_way = step.scene.under_way
    if step.scene.sealed or not (under_way and under_way.beats):  # an opening's are for round 1
        return
    if figures.pop("guns", 1) > 1 or "called" in figures:
        raise SixgunError(
            "Too late for this round: that is declared before First Shot is rolled. "
            "Undo that, or add it when the round is over."
        )
    past = {"speed": "First Shot has been rolled"}
    past |= {"to_hit": f"{fighter.name} has fired"} if step.scene.has_fired(fighter.id) else {}
    if late := [key for key in past if key in figures]:
        why = f"Too late for {listed(FIGURES[key] for key in late)} this round: "
        why += listed(past[key] for key in late)
        if set(late) == figures.keys():
            raise SixgunError(f"{why}. Undo that, or add it when the round is over.")
        step.notify(f"{why}. The rest of the modifier counts.", about=fighter)


class SetOrder(Command):
    """Put these sides first, in this order, from the next round on."""

    do: Literal["set_order"] = "set_order"
    sides: Names

    def apply(self, step: Step) -> str:
        fight = step.scene.fight
        if not step.rules.sides_take_turns:
            raise SixgunError(f"Sides do not take turns in {step.rules.title}.")
        if fight.stage != ORDINARY:
            raise SixgunError(f"The order of sides can be set once the {fight.stage} is over.")
        first = [step.side(side) for side in self.sides]
        with amending(step, ruling := "a new order of sides"):
            fight.favoured = tuple(dict.fromkeys([*first, *fight.turn_order()]))
            order = ", then ".join(fight.turn_order())
            step.tell([Noted(f"The sides go in this order: {order}.", aloud="")])
        return ruling
