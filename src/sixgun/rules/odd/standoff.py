"""The Mexican standoff: secret targets, a DEX save each, and shots from the highest DRAW down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sixgun.core.dice import Dice
from sixgun.core.story import Told, line, mark, table
from sixgun.core.text import listed
from sixgun.rules.common.choices import ATTACK, HOLD, Choice, Choices
from sixgun.rules.common.events import ActedTogether, Announced, Audience, Beat, Did, Event
from sixgun.rules.common.tactics import pick_target
from sixgun.rules.odd.attack import attack_together
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.harm import land
from sixgun.rules.odd.saves import Drawn, draw_together

STANDOFF = "standoff"


def usual_aim(fighter: OddFighter, target: str | None) -> Choice:
    return Choice(HOLD) if fighter.hold_fire or not target else Choice(ATTACK, 0, target)


def standoff(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    present = fight.standing()
    aims = {
        each.id: choices.get(each.id) or usual_aim(each, pick_target(fight, each, dice))
        for each in present
    }
    draws = sorted(draw_together(present, dice), key=_quickest_first)
    fight.favoured = sides_by_draw(fight, draws)
    yield [Announced("The standoff"), DrawsRolled(draws)]

    shot: set[str] = set()
    fired: set[str] = set()
    for draw, tied in groupby((d for d in draws if d.draw is not None), lambda d: d.draw):
        told: list[Event] = []
        firing = []
        for name in (drawn.fighter.id for drawn in tied):
            if name in shot:
                told.append(LostShot(fight[name], draw, "was shot first, and loses the shot"))
            elif not fight.stands(name):
                told.append(LostShot(fight[name], draw, "is out of the fight"))
            elif aims[name].action == HOLD:
                told.append(LostShot(fight[name], draw, "holds fire"))
            else:
                firing.append((name, aims[name]))
        told.append(ActedTogether([fight[name] for name, _ in firing]))
        attacks = attack_together(fight, firing, dice, draw)
        fired.update(name for name, _ in firing)
        shot.update(attack.target.id for attack in attacks)
        yield from land(fight, [*told, *attacks], [attack.hit for attack in attacks], dice)

    closing: list[Event] = []
    if fight.house.reveal_unfired:
        unfired = [(name, aim.target) for name, aim in aims.items() if name not in fired]
        closing += [Did(fight[n], "was aiming at {}.", fight[t]) for n, t in unfired if t]
    if fight.fight_on:
        closing.append(OrderSet(fight.copy(), draws))
    if closing:
        yield closing


def sides_by_draw(fight: OddFight, draws: Sequence[Drawn]) -> tuple[str, ...]:
    """Sides in the order of their best DRAW, fired or not. Ties keep scene order."""
    best = dict.fromkeys(fight.sides(), -1)
    for drawn in draws:
        if drawn.draw is not None and drawn.fighter.side in best:
            best[drawn.fighter.side] = max(best[drawn.fighter.side], drawn.draw)
    return tuple(sorted(best, key=lambda side: -best[side]))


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
        yield table("Hands go for guns", ("Name", "DEX save", "DRAW"), rows)
        if slow := [drawn.fighter.name for drawn in seen if drawn.draw is None]:
            yield line(
                f"No shot from {listed(slow)}: whoever fails the save does not fire.", "quiet"
            )
        yield mark("draws", draws=[{"name": d.fighter.name, "draw": d.draw} for d in seen])


@dataclass
class LostShot(Event):
    fighter: OddFighter
    draw: int | None
    why: str

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.fighter):
            yield line(f"DRAW {self.draw}: {self.fighter.name} {self.why}.")
            yield mark("unfired", name=self.fighter.name)


@dataclass
class OrderSet(Event):
    fight: OddFight
    draws: Sequence[Drawn]

    def tell(self, to: Audience) -> Iterator[Told]:
        # Worked out again from those in sight, so that a hidden fighter's DRAW does not show.
        seen = OddFight(
            self.fight.house, {n: f for n, f in self.fight.fighters.items() if to.sees(f)}
        )
        draws = [drawn for drawn in self.draws if to.sees(drawn.fighter)]
        sides = [side for side in sides_by_draw(seen, draws) if side in seen.standing_sides()]
        if len(sides) > 1:
            yield line(f"The fight goes on, by best DRAW: {', then '.join(sides)}.", "quiet")
