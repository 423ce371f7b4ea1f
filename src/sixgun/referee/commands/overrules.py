"""The referee's last word."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Field as SheetField
from sixgun.core.fields import Text, read_fields, write_fields
from sixgun.core.naming import which
from sixgun.core.text import listed, quoted
from sixgun.reading.fighters import with_known_target
from sixgun.referee.commands.cast import is_kept
from sixgun.referee.commands.words import Name, Names, Remark
from sixgun.referee.game import Resolution
from sixgun.referee.resolving import amended_since, amending, rewind
from sixgun.referee.rulings import Ruled, ValuesSet, value_in_words
from sixgun.referee.step import Command, Step
from sixgun.rules.common.events import Event, Noted
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.ruleset import RuleSet

Bonus = Annotated[int, Field(ge=-99, le=99)]


class SetValues(Command):
    """Set any value, wound or status: a key of the sheet, or one of the fighter's `rulings`."""

    do: Literal["set_values"] = "set_values"
    fighter: Name
    values: dict[str, Any]
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        game, rules = step.game, step.rules
        before = game.everyone()[which(self.fighter, game.everyone())]
        fields = settable(rules, before, step.house)
        with blame(f"fighter {quoted(before.name)}"):
            values = read_fields(fields, self.values)
            after = rules.amend(before, values, step.house)
        if "target" in values:
            after = with_known_target(after, game.everyone())
        self._check(step, before, after)
        with amending(step):
            game.put(after)
        old, new = (write_fields(fields, rules.values(each)) for each in (before, after))
        changes = {f.key: (f.label, new[f.key]) for f in fields if new[f.key] != old[f.key]}
        scene = game.open_scene
        if scene and len(after.weapons) < len(before.weapons):
            scene.settle()
        if after.hp > before.hp and after.status == before.status and not after.standing:
            step.notices.append(f"{after.name} is still {after.status}. Set the status too.")
        if changes and (scene is None or scene.begun or self.reason):
            events: list[Event] = [ValuesSet(after, changes, self.reason)]
            if before.hidden and not after.hidden:
                events.append(Ruled(f"{after.name} is revealed.", [after]))
            in_play = scene and after.name in scene.fight.fighters
            step.tell(events, private=not (in_play or after.player))
        what = "; ".join(f"{label}: {value_in_words(new)}" for label, new in changes.values())
        return f"a ruling on {before.name}" + (f" ({what})" if 0 < len(changes) <= 2 else "")

    def _check(self, step: Step, before: Any, after: Any) -> None:
        if len(after.weapons) < len(before.weapons):
            step.between_rounds("Taking a weapon away")
        if is_kept(after) and not is_kept(before) and after.name in step.game.offstage:
            raise SixgunError(f"The roster already keeps another {after.name}. Retire that one.")
        if not is_kept(after) and step.game.offstage.get(after.name) is before:
            raise SixgunError(f"Everyone on the roster is kept. To let {after.name} go, retire.")


def settable(rules: RuleSet[Any, Any], fighter: Any, house: Any) -> list[SheetField]:
    """The rulings, and the sheet but for the name. A ruling may widen a key's range."""
    rulings = rules.rulings(fighter, house)
    taken = {"name", *(field.key for field in rulings)}
    return [*rulings, *(field for field in rules.sheet(house) if field.key not in taken)]


class MoveShot(Command):
    """Move a shot of the latest resolution to another target, with the same dice."""

    do: Literal["move_shot"] = "move_shot"
    shooter: Name
    target: Name
    instead_of: Name | None = Field(default=None, description="Which of a blast's targets to move.")

    def apply(self, step: Step) -> str:
        scene, resolution = step.scene, step.scene.resolution
        shooter, target = step.fighter(self.shooter), step.fighter(self.target)
        fired = [
            (nth, [hit for by, hit in beat.shots if by == shooter.name])
            for nth, beat in enumerate(resolution.beats if resolution else [])
            if shooter.name in dict(beat.shots)
        ]
        if resolution is None or not fired:
            raise SixgunError(f"{shooter.name} has no shot in the latest round to move.")
        if resolution.settled:
            raise SixgunError(
                "The cast or the setting has changed since that shot. Undo that first."
            )
        if scene.call:
            raise SixgunError("The dice for your last call are still wanted. Enter them first.")
        beat, targets = fired[0]
        wrong = which(self.instead_of, targets) if self.instead_of else targets[0]
        if target.name in (shooter.name, *targets):
            raise SixgunError(f"Name someone other than {listed([shooter.name, *targets])}.")
        _mind_later_wounds(step, resolution, beat, (wrong, target.name))
        rewind(step, resolution, beat)
        aimed_at = tuple(target.name if name == wrong else name for name in targets)
        with amending(step):
            scene.fight.put(scene.fight[shooter.name].but(aimed_at=aimed_at))
        text = f"The referee moves {shooter.name}'s shot from {wrong} to {target.name}."
        step.tell([Ruled(text, [shooter, target, scene.fight[wrong]])])
        return f"moving {shooter.name}'s shot"


def _mind_later_wounds(
    step: Step, resolution: Resolution, beat: int, struck: tuple[str, str]
) -> None:
    """A ruling holds final values, which would wipe out what the moved shot does or undoes."""
    since = amended_since(resolution, beat)
    for name in dict.fromkeys(name for each in since if each.wounds for name in each.fighters):
        if name in struck:
            raise SixgunError(
                f"You have changed {name}'s condition since that shot. "
                "Undo that, move the shot, and then rule again."
            )
        step.notices.append(f"Your later ruling on {name}'s condition stands as you made it.")


class NameTargets(Command):
    """Name whom a fighter's coming attack finds: several for a blast, or none to take it back."""

    do: Literal["name_targets"] = "name_targets"
    fighter: Name
    targets: Names

    def apply(self, step: Step) -> str:
        fighter = step.fighter(self.fighter)
        targets = tuple(dict.fromkeys(step.fighter(name).name for name in self.targets))
        if fighter.name in targets:
            raise SixgunError(f"{fighter.name} cannot be one of the targets.")
        told = step.scene.under_way.beats if step.scene.under_way else []
        if any(fighter.name in dict(beat.shots) for beat in told):
            raise SixgunError(f"{fighter.name} has already fired. Move the shot instead.")
        if len(targets) > 1 and not any(getattr(each, "blast", False) for each in fighter.weapons):
            raise SixgunError(f"{fighter.name} has no blast weapon, so name one target.")
        with amending(step):
            step.scene.fight.put(fighter.but(aimed_at=targets))
        return f"naming {fighter.name}'s targets"


class Modify(Command):
    """Add a named modifier, for this round or until removed. A ready-made one needs no figures."""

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
        with blame("name"):
            name = Text().read(self.name)
        given = {key: n for key in ("speed", "to_hit", "ac") if (n := getattr(self, key))}
        ready = step.rules.ready_modifiers(step.house)
        if ready and not (given or self.remove):
            name = which(name, ready, "ready-made modifier")
        figures = {} if self.remove else given or ready.get(name, {})
        with amending(step):
            step.scene.fight.put(step.rules.modify(fighter, name, figures, lasting=self.lasting))
        sums = ", ".join(f"{key.replace('_', ' ')} {n:+}" for key, n in figures.items())
        how = f" ({sums}), {'until removed' if self.lasting else 'this round'}"
        text = f"{fighter.name}: {name}{' is removed' if self.remove else how}."
        if step.scene.begun:
            step.tell([Ruled(text, [fighter], has_numbers=True)])
        return f"a modifier for {fighter.name}"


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
        first = [which(side, fight.sides(), "side") for side in self.sides]
        with amending(step):
            fight.favoured = tuple(dict.fromkeys([*first, *fight.turn_order()]))
        step.tell([Noted(f"The sides go in this order: {', then '.join(fight.turn_order())}.")])
        return "a new order of sides"
