"""The quick-draw duel: DEX saves build two pools of dice, and the higher sum is the damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from sixgun.core.dice import Dice, handful, roll_handfuls, shown
from sixgun.core.story import Told, line, mark
from sixgun.rules.common.choices import Choices
from sixgun.rules.common.events import Announced, Audience, Beat, Event, Shot
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.harm import Hit, land
from sixgun.rules.odd.house import House
from sixgun.rules.odd.saves import Drawn, draw, draw_together

DUEL = "duel"


def die_earned(drawn: int | None, house: House) -> int | None:
    """The largest die that a DRAW meets or exceeds."""
    return max((die for die in house.duel_dice if die <= (drawn or 0)), default=None)


def duel_hit(target: str, damage: int, shooter: str, house: House) -> Hit:
    return Hit(target, damage, shooter, house.duel_armour, skips_hp=house.duel_damage == "str")


def duelists(fight: OddFight) -> tuple[str, ...]:
    """The two who were named, or else the first two fighters."""
    named = fight.duelists and all(name in fight.fighters for name in fight.duelists)
    return fight.duelists if named else tuple(fight.fighters)[:2]


def cautions(fight: OddFight) -> list[str]:
    return [
        f"{fight[name].name} (DEX {fight[name].dex}) can never earn a die in a duel. "
        "The post's advice is a shot in the back: "
        'open with a fight, and give attack = "enhanced".'
        for name in duelists(fight)
        if not die_earned(draw(1, fight[name].dex), fight.house)
    ]


def duel(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    names = duelists(fight)
    pools: list[list[int]] = [[], []]
    told: list[Event] = [Announced("The duel")]
    for nth in count(1):
        if not all(map(fight.stands, names)):
            yield [*told, Announced("The duel is off: it takes two who are standing.", "plain")]
            return
        draws = draw_together([fight[name] for name in names], dice, nth)
        earned = [die_earned(drawn.draw, fight.house) for drawn in draws]
        pools = [[*pool, die] if die else pool for pool, die in zip(pools, earned, strict=True)]
        yield [*told, Stared(nth, draws, earned)]
        told = []
        if any(drawn.draw is None for drawn in draws):
            break

    rolled = roll_handfuls(
        dice, [handful(name, pool, "duel pool") for name, pool in zip(names, pools, strict=True)]
    )
    sums = [sum(faces) for faces in rolled]
    told = [PoolRolled(fight[n], p, f) for n, p, f in zip(names, pools, rolled, strict=True)]
    hits = []
    for name, other, total in zip(names, reversed(names), sums, strict=True):
        if total == max(sums) > 0:
            shooter = fight.put(fight[name].but(shots=fight[name].shots + 1))
            target = fight[shooter.aimed_at[0] if shooter.aimed_at else other]
            told.append(DuelWon(shooter, target, total, tied=sums[0] == sums[1]))
            hits.append(duel_hit(target.id, total, name, fight.house))
    if not hits:
        told.append(Announced("Both fumble, or fire into the air. Nobody is hurt.", "plain"))
    yield from land(fight, told, hits, dice)


@dataclass
class Stared(Event):
    nth: int
    draws: Sequence[Drawn]
    earned: Sequence[int | None]

    def tell(self, to: Audience) -> Iterator[Told]:
        yield line(f"{'They face off' if self.nth == 1 else 'Neither blinks'} (round {self.nth}).")
        for drawn, die in zip(self.draws, self.earned, strict=True):
            if to.sees(drawn.fighter):
                name = drawn.fighter.name
                rolled = f" ({drawn.sum(to)})" if drawn.sum(to) else ""
                if drawn.draw is None:
                    yield line(f"{name} fails the save{rolled}, and goes for the gun.", "detail")
                else:
                    gain = f"a d{die}" if die else "no die"
                    yield line(f"{name} has DRAW {drawn.draw}{rolled}: {gain}.", "detail")
                yield mark("stare", name=name, round=self.nth, draw=drawn.draw, die=die)


@dataclass
class PoolRolled(Event):
    fighter: OddFighter
    pool: Sequence[int]
    faces: Sequence[int]

    def tell(self, to: Audience) -> Iterator[Told]:
        if not to.sees(self.fighter):
            return
        name, total = self.fighter.name, sum(self.faces)
        if self.pool:
            dice = ", ".join(f"d{die}" for die in self.pool)
            added = f" = {total}" if len(self.pool) > 1 else ""
            yield line(f"{name} rolls {dice}: {' + '.join(map(shown, self.faces))}{added}.")
        else:
            yield line(f"{name} has no dice to roll: 0.")
        yield mark("pool", name=name, faces=[int(face) for face in self.faces], total=total)


@dataclass
class DuelWon(Shot):
    shooter: OddFighter
    target: OddFighter
    damage: int
    tied: bool

    def tell(self, to: Audience) -> Iterator[Told]:
        how = "fires in the same instant, and hits" if self.tied else "is quicker, and shoots"
        who = (
            f"{self.shooter.name} {how}" if to.sees(self.shooter) else "A shot from somewhere hits"
        )
        yield line(f"{who} {to.name(self.target)}: {self.damage} damage.")
        yield mark("shot", shooter=to.label(self.shooter), target=to.label(self.target), hit=True)
