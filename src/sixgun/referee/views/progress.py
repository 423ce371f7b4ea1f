"""Where a scene stands, whom it is waiting for, and what comes next. Faces only draw this."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property

from sixgun.core.text import listed
from sixgun.referee.dice import rolls_openly
from sixgun.referee.plans import Planner
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Viewer
from sixgun.referee.views.shapes import Next, Phase, StepOffered
from sixgun.rules.common.fight import MOST_ROUNDS, ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

MOST_NAMED = 4


class Progress:
    """Judged from those whom one viewer sees, so that a fight's going on gives nobody away."""

    def __init__(self, rules: Rules, scene: SavedScene, viewer: Viewer) -> None:
        self.rules, self.scene, self.viewer = rules, scene, viewer
        in_sight = {key: f for key, f in scene.fight.fighters.items() if viewer.sees(f)}
        self.fight = replace(scene.fight, fighters=in_sight)

    @property
    def phase(self) -> Phase:
        return "ended" if self.scene.ended else "resolving" if self.scene.under_way else "choosing"

    @cached_property
    def seems_over(self) -> bool:
        between_rounds = self.scene.begun and self.phase == "choosing"
        heard = self.scene.fight.under_unseen_fire and self.scene.fight.goes_on()
        return between_rounds and not (
            self.rules.goes_on(self.fight) or (heard and self.fight.decided)
        )

    @property
    def lacks_an_enemy(self) -> bool:
        return not self.scene.begun and self.fight.stage == ORDINARY and self.fight.decided

    @property
    def lull(self) -> bool:
        return self.seems_over or self.lacks_an_enemy

    @property
    def heading(self) -> str:
        if self.scene.ended:
            return "Between scenes"
        if self.seems_over:
            return "The fight is over" if self.viewer.referee else "The fight seems over"
        if self.lacks_an_enemy:
            return "Setting the scene"
        return self._moment.capitalize()

    @property
    def _moment(self) -> str:
        return self.scene.moment if self.fight.stage == ORDINARY else f"the {self.fight.stage}"

    @cached_property
    def rolling(self) -> list[Fighter]:
        wanted = self.scene.rolling.wanted if self.scene.rolling else []
        rollers = (self.scene.fight[key] for key in dict.fromkeys(roll.roller for roll in wanted))
        return [f for f in rollers if self.viewer.sees(f) or rolls_openly(self.scene, f)]

    @cached_property
    def awaited(self) -> list[Fighter]:
        return self.rolling or self._yet_to_choose(f for f in self.fight.standing() if f.player)

    @property
    def to_ask(self) -> list[Fighter]:
        no_players = not any(each.player for each in self.fight.fighters.values())
        asked = (f for f in self.fight.standing() if f.player or (self.scene.sealed and no_players))
        return self._yet_to_choose(asked)

    def _yet_to_choose(self, fighters: Iterable[Fighter]) -> list[Fighter]:
        if self.lull:
            return []
        return [each for each in fighters if Planner(self.rules, self.scene, each).has_to_choose]

    @property
    def next(self) -> Next:
        if self.scene.ended:
            return "set a scene"
        if self.rolling:
            return "roll"
        if self.scene.under_way:
            return "go on"
        if self.seems_over:
            return "end"
        if not self.scene.begun and len(self.fight.fighters) < 2:
            return "add people"
        return "choose" if self.to_ask else "resolve"

    @property
    def why_over(self) -> str | None:
        fight = self.fight
        if self.scene.rolling or not self.seems_over:
            return None
        if fight.decided:
            late = [each.name for each in fight.fighters.values() if each.standing and each.arrives]
            against = f" against {fight.winner}" if fight.winner else ""
            to_come = f" Yet to arrive: {_some(late)}." if late else ""
            return f"Nobody is left standing{against}.{to_come}"
        if fight.fight_on and self.rules.stalled(fight):
            return "Left to themselves, nobody can do anything. It is a stalemate."
        if fight.round >= MOST_ROUNDS:
            return f"After {MOST_ROUNDS} rounds it is a stalemate."
        return "That settles it, unless the less honourable go on shooting."

    def hint(self, players: "Progress", seated: Collection[str]) -> str | None:
        """For the referee. Only those who have a phone are waited for."""
        if self.why_over or not self.fight.fighters:
            return self.why_over
        if self.lacks_an_enemy:
            return "Everyone is on one side. Add someone to fight."
        names = [each.name for each in self.awaited if each.id in seated]
        if names and players.lull:
            return "The players see no enemy, and are not asked to choose."
        warning = " Draw now, and Sixgun picks." if self.scene.sealed and not self.rolling else ""
        return f"Waiting for {_some(names)}.{warning}" if names else None

    def steps(self, seated: Collection[str]) -> list[StepOffered]:
        """A set piece is told a beat at a time, and a round at once."""

        def resolve(label: str, pace: str) -> StepOffered:
            command: dict[str, object] = {"do": "resolve", "pace": pace, "at": self.scene.at_beat}
            return {"label": label, "command": command}

        if self.next == "go on":
            return [resolve("Next", "beat"), resolve("The rest at once", "all")]
        if self.next == "end":
            end: StepOffered = {"label": "End the scene", "command": {"do": "end_scene"}}
            return [end, resolve("Play another round", "all")]
        if self.next in ("roll", "set a scene", "add people"):
            return []
        if self.fight.stage == ORDINARY:
            return [resolve(f"Play {self._moment}", "all"), resolve("A beat at a time", "beat")]
        call = "Face off" if self.fight.stage == "duel" else "Draw!"
        slowly, at_once = resolve(call, "beat"), resolve("All at once", "all")
        pressing = [each.name for each in self.fight.standing() if each.id in seated]
        slowly["command"]["draw"] = pressing
        if pressing:
            at_once["aside"] = "nobody presses DRAW"
        return [slowly, at_once]


def _some(names: list[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"])
