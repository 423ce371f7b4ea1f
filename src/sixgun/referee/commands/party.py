"""What happens to the party between fights: who is here, money, and levels."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import Roll, TableDice, Typed, roll_one, shown
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number, read_fields
from sixgun.core.text import listed
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names, some_names
from sixgun.referee.commands.arrivals import BringIn
from sixgun.referee.commands.cast import leave_out
from sixgun.referee.commands.values import settable
from sixgun.referee.party import why_not_searched
from sixgun.referee.rulings import Ruled
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.sheet import MOST_DOLLARS

Some = Annotated[Names, Field(min_length=1)]


def _set(step: Step, fighter: Fighter, values: dict[str, object]) -> None:
    """Set values on a fighter, within the sheet's limits, and tell nobody."""
    with blame(fighter.name, fighter.name):
        checked = read_fields(settable(step.rules, fighter, step.house), values)
    step.game.put(step.rules.amend(fighter, checked, step.house))


class SetHere(Command):
    """Say whether player characters are with the party: in the open scene, and those to come.

    One who is away keeps her wounds and her seat. A scene's guest who is here joins the party.
    """

    do: Literal["set_here"] = "set_here"
    fighters: Some
    here: bool

    def apply(self, step: Step) -> str:
        game, scene = step.game, step.game.open_scene
        named = step.fighters(self.fighters, roster_too=True)
        for fighter in named:
            if not fighter.player:
                raise SixgunError(f"{fighter.name} is not a player character.")
            in_scene = scene is not None and fighter.id in game.cast
            game.away = [key for key in game.away if key != fighter.id]
            if not self.here:
                game.away.append(fighter.id)
                if in_scene:
                    leave_out(step, fighter)
                continue
            game.guests = [key for key in game.guests if key != fighter.id]
            if scene and not in_scene:
                BringIn(fighters=[fighter.name]).apply(step)
        return f"{some_names(named)} being {'here' if self.here else 'away'}"


class ShareDollars(Command):
    """Share money out evenly. The first who are named get any odd dollars."""

    do: Literal["share_dollars"] = "share_dollars"
    fighters: Some
    dollars: int = Field(default=0, ge=0, le=MOST_DOLLARS)
    taken_from: Names = Field(
        default=[], description="The fallen and the surrendered, all of whose dollars are added."
    )

    def apply(self, step: Step) -> str:
        takers = step.fighters(self.fighters, roster_too=True)
        robbed = step.fighters(self.taken_from, roster_too=True)
        for fighter in robbed:
            if why := why_not_searched(step.game, fighter):
                raise SixgunError(why)
        if both := [each.name for each in takers if each in robbed]:
            raise SixgunError(f"{listed(both)} cannot both be searched and take a share.")
        total = self.dollars + sum(each.dollars for each in robbed)
        if not total:
            raise SixgunError("There is nothing to share out.")
        share, odd = divmod(total, len(takers))
        shares = [(each, share + (nth < odd)) for nth, each in enumerate(takers)]
        ruling = f"sharing out ${total:,}"
        with amending(step, ruling):
            for fighter in robbed:
                _set(step, fighter, {"dollars": 0})
            for fighter, dollars in shares:
                _set(step, fighter, {"dollars": fighter.dollars + dollars})
            found = [Ruled(f"${f.dollars:,} is found on {f.name}.", [f]) for f in robbed]
            step.tell([*found, *(Ruled(f"{f.name} gets ${n:,}.", [f]) for f, n in shares)])
        return ruling


class GainLevel(Command):
    """Raise a fighter a level, and add a Hit Die to both his hp and his full hp."""

    between_rounds = "Gaining a level"
    do: Literal["gain_level"] = "gain_level"
    fighter: Name
    roll: int | Name | None = Field(default=None, description="A real die. Or else Sixgun rolls.")
    level: int | None = Field(
        default=None, description="The level to be reached, so that a second tap is refused."
    )

    def apply(self, step: Step) -> str:
        rules, fighter = step.rules, step.anyone(self.fighter)
        if rules.hit_die is None:
            raise SixgunError(f"{rules.title} has no levels. Raise the figures by a ruling.")
        if fighter.status == Status.DEAD:
            raise SixgunError(f"{fighter.name} is dead, and cannot gain a level.")
        level = rules.values(fighter)["level"] + 1
        if self.level not in (None, level):
            raise Stale(f"{fighter.name} is of level {level - 1} now. Have another look.")
        face, ruling = self._face(step, fighter, level, rules.hit_die), f"{fighter.name}'s level"
        hp, full = fighter.hp + face, fighter.max_hp + face
        news = (
            f"{fighter.name} reaches level {level} (d{rules.hit_die}: {shown(face)}), "
            f"and has {hp} of {full} hp."
        )
        with amending(step, ruling):
            _set(step, fighter, {"level": level, "hp": hp, "max_hp": full})
            unseen = not (fighter.player or fighter.id in step.game.cast)
            step.tell([Ruled(news, [fighter], has_numbers=True)], private=unseen)
        step.notify(news, about=fighter)
        return ruling

    def _face(self, step: Step, fighter: Fighter, level: int, sides: int) -> int:
        """The face typed, or else one that comes again after an undo."""
        if self.roll not in (None, ""):
            with blame("roll", f"The Hit Die (d{sides})"):
                return Typed(Number(1, sides).read(self.roll))
        dice = TableDice(f"{step.seed.secret}|level {level}|{len(step.seed.rerolls)}")
        return roll_one(dice, Roll(fighter.id, sides, "Hit Die"))
