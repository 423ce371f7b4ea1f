"""Works out where a scene stands, whom it waits for and what comes next, for every screen."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property, partial

from sixgun.core.text import listed
from sixgun.referee.dice import rolls_openly
from sixgun.referee.plans import Planner
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Viewer
from sixgun.referee.views.shapes import Next, Phase, StepOffered, StopView
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, MOST_ROUNDS, ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.flight import nearest_exit
from sixgun.rules.common.ruleset import Rules

MOST_NAMED = 4


class Progress:
    """How the scene stands, counting only those whom one viewer sees, to betray nobody hidden."""

    def __init__(self, rules: Rules, scene: SavedScene, viewer: Viewer) -> None:
        self.rules, self.scene, self.viewer = rules, scene, viewer
        in_sight = {key: f for key, f in scene.fight.fighters.items() if viewer.sees(f)}
        self.fight = replace(scene.fight, fighters=in_sight)
        if not viewer.behind_the_screen and any(p.hidden for p in scene.fight.places.values()):
            own = {each.place for each in in_sight.values()}
            self.fight.places = {
                n: p for n, p in scene.fight.places.items() if n in own or not p.hidden
            }

    @property
    def phase(self) -> Phase:
        resolving = self.scene.under_way and not self.scene.stopped_for_choices
        return "ended" if self.scene.ended else "resolving" if resolving else "choosing"

    @property
    def stop(self) -> StopView | None:
        resolution, stop = self.scene.under_way, self.scene.stop
        if resolution is None or stop is None:
            return None
        deed = resolution.choices.get(stop.who[0]) if stop.kind == "deed" else None
        names = [self.fight[key].name for key in stop.who if key in self.fight.fighters]
        return {
            "kind": stop.kind,
            "fighters": names,
            "words": deed.note if deed else "",
            "rolled": stop.rolled,
        }

    @property
    def facing(self) -> list[str]:
        fight = self.fight
        if fight.stage == DUEL:
            return [fight[key].name for key in duelists(self.scene.fight) if key in fight.fighters]
        return [each.name for each in fight.taking_part()] if self.scene.sealed else []

    @property
    def asked_later(self) -> list[str]:
        if self.scene.under_way or self.scene.ended or self.fight.opening != ORDINARY:
            return []
        return [self.fight[key].name for key in self.rules.asked_later(self.fight)]

    @cached_property
    def held_back(self) -> list[Fighter]:
        """The winners' enemies who wait or have yet to arrive. Only the referee knows of them."""
        fight = self.fight
        idle = (f for f in fight.fighters.values() if f.standing and not (f.counts or f.bystander))
        return [f for f in idle if f.side != fight.winner] if self.viewer.referee else []

    @cached_property
    def seems_over(self) -> bool:
        between_rounds = self.scene.begun and not (
            self.scene.ended or self.scene.under_way or self.fight.calm
        )
        heard = self.scene.fight.under_unseen_fire and self.scene.fight.goes_on()
        return between_rounds and not (
            self.rules.goes_on(self.fight) or (heard and self.fight.decided)
        )

    @property
    def lacks_an_enemy(self) -> bool:
        return not self.scene.begun and self.fight.opening == ORDINARY and self.fight.decided

    @property
    def lull(self) -> bool:
        return self.seems_over or self.lacks_an_enemy or self.fight.calm

    @property
    def heading(self) -> str:
        if self.scene.ended:
            return "Between scenes"
        if self.fight.calm:
            return "All is calm"
        if self.seems_over and self.held_back:
            return "A lull"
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
        return self.rolling or self._yet_to_choose(f for f in self.fight.taking_part() if f.player)

    @property
    def to_ask(self) -> list[Fighter]:
        no_players = not any(each.player for each in self.fight.fighters.values())
        asked = (
            f for f in self.fight.taking_part() if f.player or (self.scene.sealed and no_players)
        )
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
        if self.phase == "resolving":
            return "rule" if self.scene.stop else "go on"
        if self.seems_over:
            return "end"
        if not self.scene.begun and len(self.fight.fighters) < 2:
            return "add people"
        if self.fight.calm:
            return "calm"
        return "choose" if self.to_ask else "resolve"

    @property
    def why_over(self) -> str | None:
        fight = self.fight
        if self.scene.rolling or not self.seems_over:
            return None
        if fight.decided:
            return self._nobody_to_fight
        if fight.fight_on and self.rules.stalled(fight):
            return "Left to themselves, nobody can do anything. It is a stalemate."
        if fight.round >= MOST_ROUNDS:
            return f"After {MOST_ROUNDS} rounds it is a stalemate."
        return "That settles it, unless the less honourable go on shooting."

    @property
    def _nobody_to_fight(self) -> str:
        fight = self.fight
        late = [each.name for each in fight.fighters.values() if each.standing and each.arrives]
        against = f" against {fight.winner}" if fight.winner else ""
        to_come = f" Yet to arrive: {_some(late)}." if late else ""
        waiting = [each.name for each in self.held_back if not each.arrives]
        to_come += f" Still waiting: {_some(waiting)}." if waiting else ""
        if self.held_back:
            return f"Nobody is fighting{against} just now.{to_come}"
        return f"Nobody is left standing{against}.{to_come}"

    def hint(self, players: "Progress", seated: Collection[str]) -> str | None:
        """A line for the referee about the next step. It waits only for those with a phone."""
        if self.why_over or not self.fight.fighters:
            return self.why_over
        if self.lacks_an_enemy and self.held_back:
            return self._nobody_to_fight
        if self.lacks_an_enemy:
            return "Everyone is on one side. Add someone to fight."
        names = [each.name for each in self.awaited if each.id in seated]
        if names and players.lull:
            return "The players see no enemy, and are not asked to choose."
        if not self.rolling:  # their phones do not ask them until the round stops
            names = [name for name in names if name not in players.asked_later]
        warning = " Draw now, and Sixgun picks." if self.scene.sealed and not self.rolling else ""
        return f"Waiting for {_some(names)}.{warning}" if names else None

    def steps(self, seated: Collection[str]) -> list[StepOffered]:
        """Her buttons, the usual one first: an opening goes beat by beat, a round at once."""

        def resolve(label: str, pace: str) -> StepOffered:
            return offer(label, "resolve", pace=pace, stops=True, at=self.scene.at_beat)

        def offer(label: str, do: str, **keys: object) -> StepOffered:
            return {"label": label, "command": {"do": do, **keys}}

        end, at = offer("End the scene", "end_scene"), self.scene.at
        if self.next == "go on":
            if self.scene.under_way and self.scene.under_way.just_ruled:
                return [resolve("Play on", "all"), resolve("A beat at a time", "beat")]
            return [resolve("Next", "beat"), resolve("The rest at once", "all")]
        if self.next == "rule" and self.scene.stop:
            doer = self.scene.fight[self.scene.stop.who[0]]
            yes, no = "It works", "It fails"
            if self.scene.stop.kind == "flight":
                way_out = nearest_exit(self.fight, doer)
                yes, no = (
                    (f"Let {doer.name} run", "No way out")
                    if way_out
                    else (f"Let {doer.name} go", "Pursue")
                )
            rule = partial(offer, do="rule", fighter=doer.name, at=self.scene.at_beat)
            both = [rule(yes, works=True), rule(no, works=False)]
            return both[::-1] if self.scene.stop.rolled is False else both
        if self.next == "calm":
            guns = offer("Guns come out", "call_opening", opening=ORDINARY, at=at)
            aftermath = self.fight.decided and (self.fight.round or self.fight.openings)
            return [end, guns] if aftermath else [guns, end]
        if self.next == "end":
            more, cease = (
                resolve("Play another round", "all"),
                offer("Cease fire", "cease_fire", at=at),
            )
            if self.fight.decided and any(each.arrives for each in self.held_back):
                return [resolve(f"Play {self._moment}", "all"), end, cease]
            return [cease, end, more] if self.held_back else [end, more, cease]
        if self.next in ("roll", "set a scene", "add people"):
            return []
        if self.fight.stage == ORDINARY:
            play = "Play on" if self.scene.under_way else f"Play {self._moment}"
            return [resolve(play, "all"), resolve("A beat at a time", "beat")]
        call = "Face off" if self.fight.stage == "duel" else "Draw!"
        slowly, at_once = resolve(call, "beat"), resolve("All at once", "all")
        pressing = [each.name for each in self.fight.taking_part() if each.id in seated]
        slowly["command"]["draw"] = pressing
        if pressing:
            at_once["aside"] = "nobody presses DRAW"
        return [slowly, at_once]


def _some(names: list[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"])
