"""Chances in plain words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sixgun.core.text import counted
from sixgun.odds.figures import Chance, DuelChances
from sixgun.odds.tally import DEAD, OUT
from sixgun.rules.common.fight import Fight

RARE = (Fraction(1, n) for n in (3, 4, 5, 6, 7, 8, 12, 15, 20, 30, 50, 100))
ROUND_ODDS = sorted(
    {*(Fraction(n, 10) for n in range(1, 10)), *(odds for r in RARE for odds in (r, 1 - r))}
)
HARDLY = 0.005
WORTH_TELLING = 0.05


def round_odds(p: float) -> tuple[int, int]:
    """The nearest odds that people say: 7 in 10, 1 in 4."""
    return min(ROUND_ODDS, key=lambda odds: abs(odds - p)).as_integer_ratio()


def how_often(chance: Chance) -> str:
    if min(chance.p, 1 - chance.p) < HARDLY:
        nearly = "" if chance.p in (0, 1) and not chance.margin else "almost "
        return nearly + ("every time" if chance.p > HARDLY else "never")
    times, among = round_odds(chance.p)
    return "half the time" if among == 2 else f"{counted(times, 'time')} in {among}"


def risk_of(chance: Chance, what: str) -> str:
    if min(chance.p, 1 - chance.p) < HARDLY:
        return f"is {'all but sure' if chance.p > HARDLY else 'in next to no danger'} of {what}"
    times, among = round_odds(chance.p)
    odds = "an even chance" if among == 2 else f"{counted(times, 'chance')} in {among}"
    return f"has {odds} of {what}"


def percent(chance: Chance) -> str:
    """A figure that is not quite 0 or 100 is never shown as one."""
    if 0 < chance.p < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance.p < 1 else f"{chance.p:.1%}"


def precision(chance: Chance) -> str:
    """`exact`, or the margin in points."""
    return f"±{max(0.1, 100 * chance.margin):.1f}" if chance.margin else "exact"


def summary(
    fight: Fight[Any, Any],
    sides: Mapping[str, Chance],
    no_winner: Chance,
    fighters: Mapping[str, Mapping[str, Chance]],
    duel: DuelChances | None,
) -> str:
    """Who is likely to win, and who has most to fear."""
    if not fight.goes_on():
        won = f"{_wins(fight, fight.winner)}" if fight.winner else "there is no winner"
        return f"The fight is over: {won}."
    favourite = max(sides, key=lambda side: sides[side].p)
    if duel and not fight.fight_on:
        clauses, friends = _duel_clauses(duel), list(duel.wins)
    elif no_winner.p > sides[favourite].p:
        often = how_often(no_winner)
        clauses, friends = [f"{often[0].upper()}{often[1:]}, no side wins"], list(fighters)
    else:
        clauses = [f"{_wins(fight, favourite)} {how_often(sides[favourite])}"]
        friends = [fighter.name for fighter in fight.sides()[favourite]]
    return "; ".join(clauses + _danger(fight, fighters, friends)) + "."


def _wins(fight: Fight[Any, Any], side: str) -> str:
    many = side not in fight.fighters and side.lower().endswith(("s", "men"))
    return f"{side} {'win' if many else 'wins'}"


def _duel_clauses(duel: DuelChances) -> list[str]:
    quick, slow = sorted(duel.wins, key=lambda name: -duel.wins[name].p)
    if not duel.wins[quick].p:
        return ["Neither can win the duel"]
    if not duel.wins[quick].differs_from(duel.wins[slow]):
        wins = f"{quick} and {slow} each win the duel {how_often(duel.wins[quick])}"
    else:
        wins = f"{quick} wins the duel {how_often(duel.wins[quick])}"
        wins += f", and {slow} {how_often(duel.wins[slow])}"
    awkward = duel.fumble.p >= WORTH_TELLING
    return [wins, f"both fumble {how_often(duel.fumble)}"] if awkward else [wins]


def _danger(
    fight: Fight[Any, Any], fighters: Mapping[str, Mapping[str, Chance]], friends: list[str]
) -> list[str]:
    """The player in most danger; or, with no players, whichever of `friends` is."""
    players = [fighter.name for fighter in fight.standing() if fighter.player]
    watched = players or [name for name in friends if fight.stands(name)]
    if not watched:
        return []
    for fate, what in ((DEAD, "dying"), (OUT, "being put out of the fight")):
        name = max(watched, key=lambda name: fighters[name][fate].p)
        if fighters[name][fate].p >= WORTH_TELLING:
            return [f"{name} {risk_of(fighters[name][fate], what)}"]
    return []
