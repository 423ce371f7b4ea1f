"""The quick-draw duel: DEX saves build two pools of dice, and the higher sum is the damage.

Both games play it alike. Each says what the damage does.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from sixgun.core.charts import HouseRule
from sixgun.core.dice import Dice, handful, roll_handfuls, shown
from sixgun.core.fields import Number, Several
from sixgun.core.notation import MOST_SIDES
from sixgun.core.story import Told, line, mark
from sixgun.rules.common.events import ActedTogether, Announced, Audience, Beat, Event, Shot
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Weapon, weapon_tags
from sixgun.rules.common.orders import joining, rouse
from sixgun.rules.common.saves import Drawn, draw, draw_together
from sixgun.rules.common.standoff import G, take_in_hand

HIGH_DIE = 8  # the story makes much of one who earns this, or more

DUEL_DICE = HouseRule(
    "duel_dice",
    Several(Number(1, MOST_SIDES), 20, least=1, rising=True),
    "post",
    "In a duel, each DRAW earns the largest of these dice that it meets or exceeds.",
)


class DuelRules(Protocol):
    @property
    def duel_dice(self) -> tuple[int, ...]: ...


def die_earned(drawn: int | None, house: DuelRules) -> int | None:
    """The largest die that a DRAW meets or exceeds."""
    return max((die for die in house.duel_dice if die <= (drawn or 0)), default=None)


def duelists(fight: AnyFight) -> tuple[str, ...]:
    """The two who were named; or else the first in sight, and the first of another side."""
    if fight.duelists and all(who in fight.fighters for who in fight.duelists):
        return fight.duelists
    able = [each for each in fight.fighters.values() if each.counts and not each.hidden]
    rivals = [each for each in able if each.side != able[0].side] or able[1:]
    return tuple(each.id for each in (*able[:1], *rivals[:1]))


def cautions(fight: AnyFight, in_the_back: str) -> list[str]:
    """`in_the_back` says how this game plays the post's advice to the slow."""
    pair = [fight[who] for who in duelists(fight)]
    if len(pair) < 2 or not all(fight.stands(each.id) for each in pair):
        return ["A duel takes two who are there and standing. Name them, if either is hidden."]
    return [
        f"{each.name} (DEX {each.dex}) can never earn a die in a duel. The post's advice is a "
        f"shot in the back: open with a fight, and {in_the_back}."
        for each in pair
        if not die_earned(draw(1, each.dex), fight.house)
    ]


def duel(
    fight: G, dice: Dice, shoot: Callable[[G, Beat, Sequence["DuelWon"], Dice], Iterator[Beat]]
) -> Iterator[Beat]:
    """`shoot` plays the winner's shot, or both on a tie, after what is told first."""
    pair = duelists(fight)
    for who in filter(fight.stands, pair):
        take_in_hand(fight, who)
    pools: list[list[int]] = [[], []]
    told: list[Event] = [Announced("The duel")]
    for nth in count(1):
        if len(pair) < 2 or not all(map(fight.stands, pair)):
            yield [*told, Announced("The duel is off: it takes two who are standing.", "plain")]
            return
        fight.duelists = pair
        draws = draw_together([fight[who] for who in pair], dice, nth)
        earned = [
            die_earned(d.draw, fight.house) if d.fighter.ready_slots() else None for d in draws
        ]
        pools = [[*pool, die] if die else pool for pool, die in zip(pools, earned, strict=True)]
        yield [*told, Stared(nth, draws, earned)]
        told = []
        if any(drawn.draw is None for drawn in draws):
            break

    rolled = roll_handfuls(
        dice, [handful(who, pool, "duel pool") for who, pool in zip(pair, pools, strict=True)]
    )
    sums = [sum(faces) for faces in rolled]
    told = [PoolRolled(fight[who], p, f) for who, p, f in zip(pair, pools, rolled, strict=True)]
    wins = [
        DuelWon(fight[who], _victim(fight, who, other), total, tied=sums[0] == sums[1])
        for who, other, total in zip(pair, reversed(pair), sums, strict=True)
        if total == max(sums) > 0
    ]
    if not wins:
        told.append(Announced("Both fumble, or fire into the air. Nobody is hurt.", "plain"))
    if len(wins) > 1:
        told.append(ActedTogether([win.shooter for win in wins]))
    fight.duel_winners = tuple(win.shooter.id for win in wins)
    roused = rouse(fight, (win.target for win in wins))
    yield from shoot(fight, told, wins, dice)
    if joined := joining(fight, roused):
        yield joined


def _victim(fight: AnyFight, winner: str, loser: str) -> Fighter:
    """The loser, unless the referee has moved the shot."""
    moved_to = fight[winner].aimed_at
    victim: Fighter = fight[moved_to[0] if moved_to else loser]
    return victim


def _in_hand(fighter: Fighter) -> Weapon | None:
    return getattr(fighter, "held", None) or fighter.weapon


@dataclass
class Stared(Event):
    nth: int
    draws: Sequence[Drawn]
    earned: Sequence[int | None]

    def tell(self, to: Audience) -> Iterator[Told]:
        stare = "They face off" if self.nth == 1 else "Neither blinks"
        cue = to.cue("stare", tags=["first"] * (self.nth == 1))
        yield line(f"{stare} (round {self.nth}).", "plain", cue)
        for drawn, die in zip(self.draws, self.earned, strict=True):
            if to.sees(drawn.fighter):
                name = drawn.fighter.name
                rolled = f" ({drawn.sum(to)})" if drawn.sum(to) else ""
                if drawn.draw is None:
                    text = f"{name} fails the save{rolled}, and goes for the gun."
                    kind = "breaks"
                else:
                    earns = f"a d{die}" if die else "no die"
                    text = f"{name} has DRAW {drawn.draw}{rolled}: {earns}."
                    kind = "steadies" if die else "wavers"
                tags = ["high"] * ((die or 0) >= HIGH_DIE)
                cue = to.cue(kind, [drawn.fighter], tags=tags, figure=die and f"d{die}")
                yield line(text, "detail", cue)
                yield mark("stare", name=name, round=self.nth, draw=drawn.draw, die=die)


@dataclass
class PoolRolled(Event):
    fighter: Fighter
    pool: Sequence[int]
    faces: Sequence[int]

    def tell(self, to: Audience) -> Iterator[Told]:
        if not to.sees(self.fighter):
            return
        name, total = self.fighter.name, sum(self.faces)
        if self.pool:
            dice = ", ".join(f"d{die}" for die in self.pool)
            added = f" = {total}" if len(self.pool) > 1 else ""
            text = f"{name} rolls {dice}: {' + '.join(map(shown, self.faces))}{added}."
            cue = to.cue(
                "draws", [self.fighter], None, weapon_tags(_in_hand(self.fighter)), figure=total
            )
            yield line(text, "plain", cue)
        else:
            yield line(
                f"{name} has no dice to roll: 0.", "plain", to.cue("fumbles", [self.fighter])
            )
        yield mark("pool", name=name, faces=[int(face) for face in self.faces], total=total)


@dataclass
class DuelWon(Shot):
    shooter: Fighter
    target: Fighter
    damage: int
    tied: bool
    location: str | None = None  # in a game that has them, the wound then tells the rest

    def tell(self, to: Audience) -> Iterator[Told]:
        shooter, weapon = self.shooter, _in_hand(self.shooter)
        how = "strikes in the same instant" if self.tied else "is quicker"
        opening = f"{shooter.name} {how}, and" if to.sees(shooter) else "Someone unseen"
        text = f"{opening} hits {to.name(self.target)}: {self.damage} damage."
        first = [] if self.tied else [to.cue("quicker", [shooter])]
        yield line(text, "plain", *first, self.cue(to, weapon, self.damage), part="hit")
        yield self.mark(to, self.damage, self.location)
