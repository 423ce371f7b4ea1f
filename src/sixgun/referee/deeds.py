"""What a player tries in her own words: rolling for it, and telling how it came out."""

from collections.abc import Iterator
from dataclasses import dataclass

from sixgun.core.dice import Dice, Roll, shown
from sixgun.core.story import Told, line
from sixgun.referee.state import Call, SavedScene
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules


def waiting_words(scene: SavedScene) -> dict[str, str]:
    """In the calm, what each has said that the referee has yet to answer, by id."""
    chosen = scene.choices.items() if scene.fight.calm else ()
    return {key: choice.note for key, choice in chosen if choice and choice.note}


def roll_for(rules: Rules, scene: SavedScene, call: Call, fight: AnyFight, dice: Dice) -> Event:
    """Roll what the referee called for, and keep the result for her panel."""
    came_off: bool | None
    if call.what == "shot":
        choice = scene.under_way.choices.get(call.who) if scene.under_way else None
        came_off, event = rules.shoot_at(fight, call.who, choice, call.needs, dice)
    elif call.what == "chance":
        (face,) = dice.roll([Roll(call.who, 6, "chance")])
        came_off, event = face <= call.needs, ChanceRolled(fight[call.who], face, call.needs)
    else:
        event = rules.call_save(fight, call.who, call.what, dice)
        came_off = getattr(event, "passed", None)  # a check has only a total, for her to judge
    if scene.stop:
        scene.stop.rolled = came_off
    return event


@dataclass
class ChanceRolled(Event):
    fighter: Fighter
    face: int
    chances: int

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.fighter):
            luck = "Luck holds" if self.face <= self.chances else "No luck"
            rolled = f"{self.fighter.name} has {self.chances} in 6, and rolls {shown(self.face)}"
            cue = to.cue("luck", [self.fighter], tags=["good"] * (self.face <= self.chances))
            yield line(f"{rolled}. {luck}.", "plain", cue)


@dataclass
class DeedRuled(Event):
    fighter: Fighter
    works: bool
    text: str
    words: str = ""  # the player's own, if the story does not have them yet

    def tell(self, to: Audience) -> Iterator[Told]:
        if not to.sees(self.fighter):
            return
        if self.words:
            yield line(f"{self.fighter.name}: {self.words}")
        if self.text or not self.words:
            verdict = "It works." if self.works else "It does not come off."
            yield line(f"{verdict} {self.text}".strip(), aloud=self.text or verdict)
