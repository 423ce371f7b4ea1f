"""Chances in plain words."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from sixgun.core.text import counted, listed
from sixgun.odds.figures import Chance, DuelChances
from sixgun.odds.tally import DEAD, OUT, SHOT, combatants, contenders
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.ruleset import Rules

RARE = (Fraction(1, n) for n in (3, 4, 5, 6, 7, 8, 12, 15, 20, 30, 50, 100, 200, 300))
ROUND_ODDS = sorted(
    {*(Fraction(n, 10) for n in range(1, 10)), *(odds for r in RARE for odds in (r, 1 - r))}
)
HARDLY = 0.002
WORTH_TELLING = 0.05
NEAR_ENOUGH = 0.92  # of the favourite's chance, to be called level with him
MOST_NAMED = 3
ROUGH = 0.1
FEW_ROUNDS = 20
# Worst first. A slight chance of death must not hide a great one of going down.
DANGERS = (
    (DEAD, "dying", 2 * WORTH_TELLING),
    (OUT, "being put out of the fight", WORTH_TELLING),
    (SHOT, "being shot", WORTH_TELLING),
)


def round_odds(p: float) -> tuple[int, int]:
    """The nearest odds that people say: 7 in 10, 1 in 4."""
    return min(ROUND_ODDS, key=lambda odds: abs(float(odds) - p)).as_integer_ratio()


def how_often(chance: Chance) -> str:
    if min(chance.p, 1 - chance.p) < HARDLY:
        nearly = "" if chance.p in (0, 1) and not chance.margin else "almost "
        return nearly + ("every time" if chance.p > HARDLY else "never")
    times, among = round_odds(chance.p)
    return "half the time" if among == 2 else f"{counted(times, 'time')} in {among}"


def risk_of(chance: Chance, what: str) -> str:
    if 1 - chance.p < HARDLY:
        return f"is {'sure' if chance == Chance(1) else 'all but sure'} of {what}"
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


def settled(fight: AnyFight, rules: Rules) -> str:
    """Why there is nothing to work out, if that is so."""
    if rules.goes_on(fight) and len(fight.fighters) > 1 and contenders(fight):
        return ""
    if fight.decided and not fight.round and all(each.standing for each in fight.fighters.values()):
        return "There is no fight yet: it takes two sides that are there and taking part."
    if fight.goes_on():
        return "It is a stalemate: nobody can attack anybody."
    won = _wins(fight, fight.winner) if fight.winner else "there is no winner"
    return f"The fight is over: {won}."


def supposing(provoked: Sequence[str]) -> str:
    return f"With {listed(provoked)} provoked at the start: " if provoked else ""


def summary(
    fight: AnyFight,
    last_round: int,
    sides: Mapping[str, Chance],
    no_winner: Chance,
    fighters: Mapping[str, Mapping[str, Chance]],
    duel: DuelChances | None,
) -> str:
    """Who is likely to win, and who has most to fear. Bystanders are left out."""
    best = max(chance.p for chance in sides.values())
    favourites = [side for side, chance in sides.items() if chance.p >= NEAR_ENOUGH * best]
    often = how_often(max(sides.values(), key=lambda chance: chance.p))
    involved = combatants(fight)
    watched = [each.name for each in involved]
    if duel and not fight.fight_on:
        verdict = _duel_verdict(duel)
    elif no_winner.p > best:
        verdict = f"{how_often(no_winner).capitalize()}, no side wins"
    elif len(favourites) == 1:
        verdict = f"{_wins(fight, favourites[0])} {often}"
        watched = [each.name for each in involved if each.side in favourites]
    else:
        who = listed(favourites) if len(favourites) <= MOST_NAMED else f"{len(favourites)} sides"
        verdict = f"It is close: {who} each win about {often}"
    players = [each.name for each in involved if each.player]
    rough = any(chance.margin > ROUGH for chance in sides.values())
    told = "; ".join([verdict, *_danger(fighters, players or watched)]) + "."
    if fight.fight_on and 0 < (rounds := last_round - fight.round) <= FEW_ROUNDS:
        told = f"After {counted(rounds, 'round')}: {told}"
    return f"{told} That is a rough guess, from few fights." if rough else told


def _wins(fight: AnyFight, side: str) -> str:
    alone = any(each.name == side for each in fight.fighters.values())
    many = not alone and side.lower().endswith(("s", "men"))
    return f"{side} {'win' if many else 'wins'}"


def _duel_verdict(duel: DuelChances) -> str:
    quick, slow = sorted(duel.wins, key=lambda name: -duel.wins[name].p)
    if not duel.wins[quick].p:
        return "Neither can win the duel"
    often, other_often = how_often(duel.wins[quick]), how_often(duel.wins[slow])
    if often == other_often:
        verdict = f"{quick} and {slow} each win the duel {often}"
    else:
        verdict = f"{quick} wins the duel {often}, and {slow} {other_often}"
    if duel.fumble.p >= WORTH_TELLING:
        verdict += f"; both fumble {how_often(duel.fumble)}"
    return verdict


def _danger(fighters: Mapping[str, Mapping[str, Chance]], watched: Sequence[str]) -> list[str]:
    """The worst thing that is at all likely, for whoever is likeliest to meet it."""
    for fate, what, worth_telling in DANGERS:
        risks = {name: fighters[name][fate] for name in watched if fate in fighters[name]}
        name = max(risks, key=lambda name: risks[name].p, default=None)
        if name and risks[name].p >= worth_telling:
            return [f"{name} {risk_of(risks[name], what)}"]
    return []
