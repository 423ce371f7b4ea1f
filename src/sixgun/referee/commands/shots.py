"""Whom a shot finds: naming its targets beforehand, or moving it afterwards."""

from typing import Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names
from sixgun.referee.replay import Replay
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Amendment, Resolution
from sixgun.referee.step import Command, Step
from sixgun.rules.common.fighter import Fighter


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
        told = step.scene.under_way.beats if step.scene.under_way else []
        if any(fighter.id in dict(beat.shots) for beat in told):
            raise SixgunError(f"{fighter.name} has already fired. Move the shot instead.")
        if len(targets) > 1 and not any(each.blast for each in fighter.weapons):
            raise SixgunError(f"{fighter.name} has no blast weapon, so name one target.")
        with amending(step):
            step.scene.fight.put(fighter.but(aimed_at=targets))
        return f"naming {fighter.name}'s targets"


class MoveShot(Command):
    """Move a shot of the latest resolution to another target, with the same dice."""

    do: Literal["move_shot"] = "move_shot"
    shooter: Name
    target: Name
    instead_of: Name | None = Field(default=None, description="Which of a blast's targets to move.")

    def apply(self, step: Step) -> str:
        scene = step.scene
        shooter, target = step.fighter(self.shooter), step.fighter(self.target)
        resolution, beat = _when_fired(step, shooter)
        struck = [scene.fight[hit] for by, hit in resolution.beats[beat].shots if by == shooter.id]
        wrong = step.one_of(self.instead_of, struck) if self.instead_of else struck[0]
        if target in (shooter, *struck):
            raise SixgunError(f"Name someone other than {listed(step.known([shooter, *struck]))}.")
        _mind_later_wounds(step, _since(resolution, beat), (wrong.id, target.id))
        _rewind(step, resolution, beat)
        aimed_at = tuple(target.id if each == wrong else each.id for each in struck)
        with amending(step):
            scene.fight.put(scene.fight[shooter.id].but(aimed_at=aimed_at))
        text = f"The referee moves {shooter.name}'s shot from {wrong.name} to {target.name}."
        step.tell([Ruled(text, [shooter, target, wrong])])
        return f"moving {shooter.name}'s shot"


def _when_fired(step: Step, shooter: Fighter) -> tuple[Resolution, int]:
    resolution = step.scene.resolution
    beats = resolution.beats if resolution else []
    fired = [nth for nth, beat in enumerate(beats) if shooter.id in dict(beat.shots)]
    if resolution is None or not fired:
        raise SixgunError(f"{shooter.name} has no shot in the latest round to move.")
    if resolution.settled:
        raise SixgunError("The cast or the setting has changed since that shot. Undo that first.")
    if step.scene.call:
        raise SixgunError("The dice for your last call are still wanted. Enter them first.")
    return resolution, fired[0]


def _since(resolution: Resolution, beat: int) -> list[Amendment]:
    return [each for each in resolution.amendments if each.after is None or each.after > beat]


def _mind_later_wounds(step: Step, since: list[Amendment], struck: tuple[str, str]) -> None:
    """A ruling holds final values, which would wipe out what the moved shot does or undoes."""
    for key in dict.fromkeys(key for each in since if each.wounds for key in each.fighters):
        fighter = step.scene.fight[key]
        if key in struck:
            name = fighter.name if step.by.sees(fighter) else "someone"
            raise SixgunError(
                f"You have changed {name}'s condition since that shot. "
                "Undo that, move the shot, and then rule again."
            )
        stands = f"Your later ruling on {fighter.name}'s condition stands as you made it."
        step.notify(stands, about=fighter)


def _rewind(step: Step, resolution: Resolution, beat: int) -> None:
    """Void this beat and those after it. The dice stay, and so does whoever has arrived since."""
    step.tellings.append({"void": [told.passage for told in resolution.beats[beat:]]})
    to_the_end = resolution.done or resolution.until is None
    resolution.until = None if to_the_end else len(resolution.beats)
    resolution.beats, resolution.done = resolution.beats[:beat], False
    for amendment in _since(resolution, beat):
        for values in amendment.fighters.values():
            if "id" in values:
                amendment.after, values["late"] = beat, True
            elif amendment.after is not None and list(values) == ["aimed_at"]:
                amendment.after = beat  # a later shot stays moved, even if it now comes sooner
    step.scene.fight = Replay(step, resolution, beat).fight.copy()
