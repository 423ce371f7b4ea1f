"""A few words on a fighter or a place: for some rounds, for the scene, or until removed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.text import fold, quoted
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names, NumberOrDice, some_names
from sixgun.referee.commands.places import place_named
from sixgun.referee.rulings import ConditionsChanged, PlaceConditionsChanged
from sixgun.referee.step import Command, Step
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.conditions import ConditionKind, adding, shown, without
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.rules.common.fighter import Fighter

MOST_OFFERED = 12


class SetCondition(Command):
    """Give fighters or a place a condition such as "on fire", or take one away."""

    do: Literal["set_condition"] = "set_condition"
    fighters: Names = Field(default=[])
    place: Name | None = Field(default=None, description="It is borne by whoever is there.")
    text: Name
    rounds: Annotated[int | None, Field(ge=1, le=MOST_ROUNDS)] = None
    damage: NumberOrDice | None = Field(default=None, description="Dealt as each round ends.")
    lasting: bool | None = Field(
        default=None,
        description="Whether it outlasts the scene. By default, all but a ready-made modifier do.",
    )
    secret: bool = False
    remove: bool = False

    def apply(self, step: Step) -> str:
        if bool(self.fighters) == bool(self.place):
            raise SixgunError("Name either fighters or a place for the condition.")
        ruling = self._on_place(step, self.place) if self.place else self._on_fighters(step)
        if not self.remove:
            given, used = self._condition(step), step.game.conditions_used.items()
            others = [each for each in used if fold(each[0]) != fold(given.name)]
            step.game.conditions_used = dict([*others, (given.name, given.damage)][-MOST_OFFERED:])
        return ruling

    def _ruling(self, bearer: str) -> str:
        return f"{'ending ' if self.remove else ''}{quoted(self.text)} for {bearer}"

    def _on_place(self, step: Step, typed: str) -> str:
        fight = step.scene.fight
        before = fight.places[place_named(step, typed)]
        if self.remove:
            known = [e for e in before.conditions if not (e.secret and step.by.in_public)]
            if len(without(known, self.text)) == len(known):
                raise SixgunError(f"{before.name} has no condition {quoted(self.text)}.")
            conditions = without(before.conditions, self.text)
        else:
            there = [f for f in fight.fighters.values() if f.place == before.name and not f.unseen]
            conditions = adding(before.conditions, self._in_time(step, there), before.name)
        with amending(step, ruling := self._ruling(before.name)):
            fight.places = {**fight.places, before.name: replace(before, conditions=conditions)}
            step.tell([PlaceConditionsChanged(before, fight.places[before.name])])
        return ruling

    def _on_fighters(self, step: Step) -> str:
        game, scene = step.game, step.game.open_scene
        who = [step.anyone(name) for name in self.fighters]
        if self.remove and not (who := [each for each in who if self._is_on(step, each)]):
            raise SixgunError(f"Nobody named has the condition {quoted(self.text)}.")
        ruling = self._ruling(some_names(who))
        in_play = [each.id for each in who if scene and each.id in game.cast]
        with amending(step, ruling if in_play else None):
            changes = [ConditionsChanged(each, self._changed(step, each)) for each in who]
            for change in changes:
                game.put(change.after)
            step.tell(e for e in changes if e.after.id in in_play or e.after.player)
        return ruling

    def _is_on(self, step: Step, fighter: Fighter) -> bool:
        known = shown(fighter, referee=not step.by.in_public)
        return any(fold(each.name) == fold(self.text) for each in known)

    def _changed(self, step: Step, fighter: Fighter) -> Fighter:
        changed: Fighter = (
            step.rules.end_condition(fighter, self.text)
            if self.remove
            else step.rules.set_condition(fighter, self._in_time(step, [fighter]), step.house)
        )
        return changed

    def _condition(self, step: Step) -> Condition:
        ready_made = fold(self.text) in map(fold, step.rules.ready_modifiers(step.house))
        lasting = not ready_made if self.lasting is None else self.lasting
        keys = self.model_dump(include={"rounds", "damage", "secret"})
        for_scene = not (lasting or self.rounds or self.place)
        return ConditionKind().read({"name": self.text, "for_scene": for_scene, **keys})

    def _in_time(self, step: Step, bearers: Sequence[Fighter]) -> Condition:
        """For one whose turn is past, the rounds begin with the next. Damage is never late."""
        condition, scene = self._condition(step), step.game.open_scene
        if not (scene and all(each.id in step.game.cast for each in bearers)):
            return replace(condition, for_scene=False)  # he is in no scene for it to end with
        if not (scene.under_way and condition.rounds) or condition.damage:
            return condition
        if past := [each for each in bearers if each.id in scene.fight.acted or each.late]:
            why = f"This round is over for {some_names(past)}"
            step.notify(f"{why}, so {quoted(condition.name)} counts from the next.", about=past[0])
            return replace(condition, rounds=min(condition.rounds + 1, MOST_ROUNDS))
        return condition
