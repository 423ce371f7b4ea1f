"""Each one's exact chance of being shot in a standoff whose targets are known.

Everyone aims at one other at most, so the aims form trees that feed cycles. The branches of a
tree are independent. A cycle can be cut: someone is never shot exactly when nobody fires at him
in the same standoff with him made immune, so that he never loses his own shot.
"""

from collections import Counter
from functools import cache

import numpy as np

from sixgun.odds.lookup import Floats
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.saves import SAVE_DIE, draw
from sixgun.rules.common.standoff import usual_aim
from sixgun.rules.common.tactics import likely_targets

DRAWS = 25  # from 0 to DEX 25 less a roll of 1


def known_aims(fight: AnyFight) -> dict[str, str] | None:
    """The target of each who means to fire; None if chance has a say in any."""
    aims = {}
    for fighter in fight.standing():
        likely = likely_targets(fight, fighter)
        if target := usual_aim(fighter, likely[0] if likely else None).target:
            if len(likely) > 1:
                return None
            aims[fighter.id] = target
    return aims


def shot_chances(fight: AnyFight, aims: dict[str, str]) -> dict[str, float]:
    """The aims are by id, and the chances by name."""
    # For each DRAW d, the chance that no branch fires at him at d or over. The last is always 1.
    spared = {who: np.ones(DRAWS + 1) for who in fight.fighters}

    def keeps_shot(who: str) -> Floats:
        return _draw_chances(fight[who].dex) * spared[who][1:]

    aims, aimed_at_by = dict(aims), Counter(aims.values())
    leaves = [who for who in aims if not aimed_at_by[who]]
    for who in leaves:  # it grows as the trees are stripped
        target = aims.pop(who)
        spared[target] *= _not_from(keeps_shot(who))
        aimed_at_by[target] -= 1
        if not aimed_at_by[target] and target in aims:
            leaves.append(target)

    unshot = {who: float(chances[0]) for who, chances in spared.items()}
    while aims:
        cycle = [next(iter(aims))]
        while (target := aims.pop(cycle[-1])) != cycle[0]:
            cycle.append(target)
        immune = np.array([_draw_chances(fight[who].dex) for who in cycle])
        passed_on = _round_the_cycle(immune, np.array([keeps_shot(who) for who in cycle]))
        for who, chance in zip(cycle, passed_on.tolist(), strict=True):
            unshot[who] *= chance
    return {fight[who].name: 1 - chance for who, chance in unshot.items()}


def _round_the_cycle(immune: Floats, keeps_shot: Floats) -> Floats:
    """The chance that the one before each does not fire, with the cycle cut at each in turn.

    All the cuts travel round together. A shot is only lost to a higher DRAW, so nothing is felt
    from more than `DRAWS` places back, and the time is linear in the length of the cycle.
    """
    before = np.arange(len(immune)) - 1
    fires = immune
    for _ in range(min(len(immune) - 1, DRAWS)):
        fires = keeps_shot * _not_from(fires)[before, 1:]
    holds: Floats = 1 - fires.sum(1)[before]
    return holds


def _not_from(fires: Floats) -> Floats:
    """From the chance of firing at each DRAW, that of not firing at it or over."""
    holds = np.ones((*fires.shape[:-1], DRAWS + 1))
    holds[..., :-1] -= fires[..., ::-1].cumsum(-1)[..., ::-1]
    return holds


@cache
def _draw_chances(dex: int) -> Floats:
    draws = [draw(face, dex) for face in range(1, SAVE_DIE + 1)]
    return np.bincount([drawn for drawn in draws if drawn is not None], minlength=DRAWS) / SAVE_DIE
