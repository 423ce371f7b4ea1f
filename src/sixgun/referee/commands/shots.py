"""Whom a shot finds: naming its targets beforehand, or moving it afterwards."""

from typing import Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names
from sixgun.referee.moving import ToldShot, rulings_since
from sixgun.referee.repeating import change_target, is_enemy
from sixgun.referee.rulings import Ruled
from sixgun.referee.step import Command, Step


class NameTargets(Command):
    """Name whom a fighter's coming attack finds: several for a blast, or none to take it back."""

    do: Literal["name_targets"] = "name_targets"
    fighter: Name
    targets: Names

    def apply(self, step: Step) -> str:
        fighter = step.fighter(self.fighter)
        targets = tuple(dict.fromkeys(step.fighter(name).id for name in self.targets))
        if fighter.id in targets:
            raise SixgunError(f"{fighter.name} cannot be one of the targets.")
        if step.scene.has_fired(fighter.id):
            raise SixgunError(f"{fighter.name} has already fired. Move the shot instead.")
        if len(targets) > 1 and not any(each.blast for each in fighter.weapons):
            raise SixgunError(f"{fighter.name} has no blast weapon, so name one target.")
        with amending(step, ruling=None):
            step.scene.fight.put(fighter.but(aimed_at=targets))
        return f"naming {fighter.name}'s targets"


class MoveShot(Command):
    """Move a shot of the latest resolution to another target, with the same dice."""

    do: Literal["move_shot"] = "move_shot"
    shooter: Name
    target: Name
    instead_of: Name | None = Field(default=None, description="Which of a blast's targets to move.")
    take_back: bool = Field(
        default=False, description="Take back the rulings made since, which otherwise forbid it."
    )

    def apply(self, step: Step) -> str:
        scene = step.scene
        shooter, target = step.fighter(self.shooter), step.fighter(self.target)
        shot = ToldShot.by(step, shooter)
        struck = shot.struck
        wrong = step.one_of(self.instead_of, struck) if self.instead_of else struck[0]
        if target in (shooter, *struck):
            raise SixgunError(f"Name someone other than {listed(step.known([shooter, *struck]))}.")
        if not shot.could_find(target):
            raise SixgunError(f"{target.name} was out of sight or reach when {shooter.name} fired.")
        self._mind_later_rulings(step, rulings_since(shot.resolution, shot.beat))
        aimed_at = shot.aimed_with(target, instead_of=wrong)
        shot.rewind()
        text = f"The referee moves {shooter.name}'s shot from {wrong.name} to {target.name}."
        with amending(step, ruling=None):
            scene.fight.put(scene.fight[shooter.id].but(aimed_at=aimed_at))
            step.tell([Ruled(text, [shooter, target, wrong], aloud="")])
        if is_enemy(target, of=shooter):  # a stray bullet in a friend is no plan for next round
            change_target(scene, shooter.id, wrong.id, target.id)
        return f"moving {shooter.name}'s shot"

    def _mind_later_rulings(self, step: Step, rulings: list[str]) -> None:
        """They were made on what the shot did, so they cannot stand once it does otherwise."""
        if not rulings:
            return
        if not self.take_back:
            what = "" if step.by.in_public else f": {listed(rulings)}"
            raise SixgunError(
                f"You have ruled since that shot{what}. To move it, take that back too, "
                "and then rule again."
            )
        step.notify(f"Taken back with the shot: {listed(rulings)}.", secret=True)
