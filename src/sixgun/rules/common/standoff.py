"""The Mexican standoff: secret targets, a DEX save each, and shots from the highest DRAW down.

Both games play it alike. Each says what a shot does, and what the best DRAW is worth afterwards.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from sixgun.core.charts import HouseRule
from sixgun.core.dice import Dice
from sixgun.core.fields import Flag
from sixgun.core.story import Told, line, mark, table
from sixgun.core.text import listed
from sixgun.rules.common.choices import ATTACK, HOLD, Choice, Choices, Option
from sixgun.rules.common.events import ActedTogether, Announced, Audience, Beat, Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.orders import joining, rouse
from sixgun.rules.common.saves import Drawn, draw_together
from sixgun.rules.common.tactics import pick_target
from sixgun.rules.common.targets import others, targets_of

G = TypeVar("G", bound=AnyFight)

# Those who fire at one DRAW, each by his id.
Firing = Sequence[tuple[str, Choice]]

LOST_SHOTS = {
    "shot_first": "was shot first, and loses the shot",
    "out_of_it": "is out of the fight",
    "holds_fire": "holds fire",
}

REVEAL_UNFIRED = HouseRule(
    "reveal_unfired",
    Flag(),
    "ours",
    "After a standoff, tell whom those who never fired were aiming at.",
)


def options(fight: AnyFight, fighter: Fighter) -> list[Option]:
    targets = others(fight, fighter)
    attacks = [Option(ATTACK, slot, targets) for slot in fighter.ready_slots() if targets]
    return [*attacks, Option(HOLD)]


def usual_aim(fighter: Fighter, target: str | None) -> Choice:
    """With the first weapon that is ready. With none, he holds fire."""
    ready = fighter.ready_slots()
    if fighter.hold_fire or not (target and ready):
        return Choice(HOLD)
    return Choice(ATTACK, ready[0], target)


def take_in_hand(fight: AnyFight, who: str, chosen: int | None = None) -> None:
    """The weapon that he chose, or else the first that is ready."""
    if ready := fight[who].ready_slots():
        fight.put(fight[who].holding(ready[0] if chosen is None else chosen))


def standoff(
    fight: G,
    choices: Choices,
    dice: Dice,
    fire: Callable[[G, Beat, Firing, int, Dice], Iterator[Beat]],
    aftermath: Callable[[G, dict[str, int]], list[Event]],
) -> Iterator[Beat]:
    """`fire` plays one DRAW's shots, after what is told first. `aftermath` has `best_draws`."""
    aims = {
        each.id: choices.get(each.id)
        or each.plan
        or usual_aim(each, pick_target(fight, each, dice))
        for each in fight.taking_part()
    }
    for who, aim in aims.items():
        take_in_hand(fight, who, aim.weapon)
    draws = sorted(draw_together([fight[who] for who in aims], dice), key=_quickest_first)
    yield [Announced("The standoff"), DrawsRolled(draws)]

    shot: set[str] = set()
    fired: set[str] = set()
    for draw, tied in groupby((d for d in draws if d.draw is not None), lambda d: d.draw or 0):
        told: list[Event] = []
        firing = []
        for who in (drawn.fighter.id for drawn in tied):
            if why := _no_shot(fight, fight[who], aims[who], who in shot):
                told.append(LostShot(fight[who], draw, why))
            else:
                firing.append((who, aims[who]))
        told.append(ActedTogether([fight[who] for who, _ in firing]))
        targets = [target for who, aim in firing for target in targets_of(fight[who], aim)]
        fired.update(who for who, _ in firing)
        shot.update(targets)
        roused = rouse(fight, (fight[who] for who in targets))
        yield from fire(fight, told, firing, draw, dice)
        if joined := joining(fight, roused):
            yield joined

    closing: list[Event] = []
    if fight.house.reveal_unfired:
        unfired = [(who, aim.target) for who, aim in aims.items() if who not in fired]
        closing += [
            Did(fight[who], "was aiming at {}.", fight[at], says="aimed")
            for who, at in unfired
            if at
        ]
    closing += aftermath(fight, best_draws(fight, draws))
    if closing:
        yield closing


def _no_shot(fight: AnyFight, fighter: Fighter, aim: Choice, was_shot: bool) -> str | None:
    if was_shot:
        return "shot_first"
    if not fight.takes_part(fighter):
        return "out_of_it"
    if aim.action == HOLD or (aim.weapon or 0) not in fighter.ready_slots():
        return "holds_fire"
    return None


def best_draws(fight: AnyFight, draws: Sequence[Drawn]) -> dict[str, int]:
    """Each side's best DRAW, fired or not, from the best down. Ties keep scene order.

    A hidden fighter's does not count, or the fight that follows would give him away.
    """
    best: dict[str, int] = {}
    for drawn in draws:
        if drawn.draw is not None and drawn.fighter.counts and not drawn.fighter.hidden:
            side = fight[drawn.fighter.id].side  # it may have been renamed since he drew
            best[side] = max(best.get(side, 0), drawn.draw)
    ranked = sorted((side for side in fight.sides() if side in best), key=lambda side: -best[side])
    return {side: best[side] for side in ranked}


def _quickest_first(drawn: Drawn) -> int:
    return 1 if drawn.draw is None else -drawn.draw


@dataclass
class DrawsRolled(Event):
    draws: Sequence[Drawn]

    def tell(self, to: Audience) -> Iterator[Told]:
        seen = [drawn for drawn in self.draws if to.sees(drawn.fighter)]
        rows = [
            (d.fighter.name, d.sum(to), "hesitates" if d.draw is None else str(d.draw))
            for d in seen
        ]
        title = "Hands go for guns"
        yield table(title, ("Name", "DEX save", "DRAW"), rows, aloud=f"{title}.")
        if slow := [drawn.fighter for drawn in seen if drawn.draw is None]:
            names = listed(each.name for each in slow)
            text = f"No shot from {names}: whoever fails the save does not fire."
            yield line(text, "quiet", to.cue("hesitates", slow), part="more")
        yield mark("draws", draws=[{"name": d.fighter.name, "draw": d.draw} for d in seen])


@dataclass
class LostShot(Event):
    fighter: Fighter
    draw: int
    why: str

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.fighter):
            text = f"DRAW {self.draw}: {self.fighter.name} {LOST_SHOTS[self.why]}."
            if self.fighter.standing:
                yield line(text, "plain", to.cue(self.why, [self.fighter]))
            else:
                yield line(text, aloud="")
            yield mark("unfired", name=self.fighter.name)
