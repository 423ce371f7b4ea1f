"""The referee's last word."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Field as SheetField
from sixgun.core.fields import Text, read_fields, write_fields
from sixgun.core.naming import which
from sixgun.core.text import quoted
from sixgun.reading.fighters import with_known_target
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Keys, Name, Names, Remark
from sixgun.referee.commands.arrivals import is_kept
from sixgun.referee.rulings import Ruled, ValuesSet, value_in_words
from sixgun.referee.state import Game
from sixgun.referee.step import Command, Step
from sixgun.rules.common.events import Event, Noted
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

Bonus = Annotated[int, Field(ge=-99, le=99)]


class SetValues(Command):
    """Set any value, wound or status: a key of the sheet, or one of the fighter's `rulings`."""

    do: Literal["set_values"] = "set_values"
    fighter: Name
    values: Keys
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        game, rules = step.game, step.rules
        before = step.anyone(self.fighter)
        fields = settable(rules, before, step.house)
        with blame(f"fighter {quoted(before.name)}"):
            values = read_fields(fields, self.values)
            after = rules.amend(before, values, step.house)
        if "target" in values:
            known = step.known(game.everyone().values())
            after = with_known_target(after, {each.id: each for each in known.values()})
        self._check(step, before, after)
        with amending(step):
            game.put(after)
        old, new = (write_fields(fields, values_by_name(game, each)) for each in (before, after))
        changes = {f.key: (f.label, new[f.key]) for f in fields if new[f.key] != old[f.key]}
        scene = game.open_scene
        if scene and len(after.weapons) < len(before.weapons):
            scene.settle()
        if after.hp > before.hp and after.status == before.status and not after.standing:
            step.notify(f"{after.name} is still {after.status}. Set the status too.", about=after)
        if changes and (scene is None or scene.begun or self.reason):
            events: list[Event] = [ValuesSet(after, changes, self.reason)]
            if before.hidden and not after.hidden:
                events.append(Ruled(f"{after.name} is revealed.", [after]))
            in_play = scene and after.id in game.cast
            step.tell(events, private=not (in_play or after.player))
        what = "; ".join(f"{label}: {value_in_words(new)}" for label, new in changes.values())
        return f"a ruling on {before.name}" + (f" ({what})" if 0 < len(changes) <= 2 else "")

    def _check(self, step: Step, before: Fighter, after: Fighter) -> None:
        if len(after.weapons) < len(before.weapons):
            step.between_rounds("Taking a weapon away")
        roster = step.game.offstage
        if is_kept(after) and not is_kept(before) and after.name in step.known(roster.values()):
            raise SixgunError(f"The roster already keeps another {after.name}. Retire that one.")
        if not is_kept(after) and after.id in roster:
            raise SixgunError(f"Everyone on the roster is kept. To let {after.name} go, retire.")


def settable(rules: Rules, fighter: Fighter, house: object) -> list[SheetField]:
    """The rulings, and the sheet but for the name. A ruling may widen a key's range."""
    rulings = rules.rulings(fighter, house)
    taken = {"name", *(field.key for field in rulings)}
    return [*rulings, *(field for field in rules.sheet(house) if field.key not in taken)]


def values_by_name(game: Game, fighter: Fighter) -> Keys:
    """His values as the referee would write them, with a name for his target."""
    target = game.find(fighter.target or "")
    return game.rule_set.values(fighter) | {"target": target.name if target else None}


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
        first = [step.side(side) for side in self.sides]
        with amending(step):
            fight.favoured = tuple(dict.fromkeys([*first, *fight.turn_order()]))
        step.tell([Noted(f"The sides go in this order: {', then '.join(fight.turn_order())}.")])
        return "a new order of sides"
