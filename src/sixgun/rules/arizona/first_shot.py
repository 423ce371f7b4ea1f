"""First Shot: who acts when, rolled anew each round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice, same_roll
from sixgun.core.story import Told, mark, table
from sixgun.rules.arizona.declare import Declared
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.house import ORDINARY_STANCE, House
from sixgun.rules.arizona.modifiers import of_the_place
from sixgun.rules.arizona.sums import Terms, added, dex_modifier, written
from sixgun.rules.common.events import Audience, Event


def speed_terms(fighter: ArizonaFighter, declared: Declared, house: House) -> Terms:
    weapon, stance = declared.weapon, declared.stance
    terms = [("DEX", dex_modifier(fighter, house, agile=stance.agile))]
    if weapon:
        terms.append((weapon.name, weapon.speed))
    terms += (stance.name, stance.speed), *worst_situation(fighter, declared, house)
    if fighter.modifiers:
        terms += [(modifier.term, modifier.speed) for modifier in declared.in_effect(fighter)]
    return terms


def worst_situation(fighter: ArizonaFighter, declared: Declared, house: House) -> Terms:
    """The post gives one penalty for surprise and for having to draw, so only the worst counts."""
    situations = ["surprised"] if fighter.surprised else []
    weapon = declared.weapon
    if weapon and fighter.in_hand != declared.choice.weapon and not weapon.always_in_hand:
        situations.append("holstered" if weapon.hands == 1 else "slung")
    if not situations:
        return ()
    worst = min(situations, key=house.situations.__getitem__)
    return [("to draw" if worst == "holstered" else worst, house.situations[worst])]


def too_slow(total: int, house: House) -> bool:
    return total <= 0 and house.low_totals == "hold"


@dataclass
class Timed:
    """A fighter's declaration, with his First Shot."""

    fighter: ArizonaFighter
    declared: Declared
    face: int
    terms: Terms
    total: int


def first_shot(
    fight: ArizonaFight, declared: Mapping[str, Declared], dice: Dice
) -> list[list[Timed]]:
    """The groups that act together, from the highest total down."""
    die = fight.house.first_shot_die
    faces = dice.roll([same_roll(who, die, "First Shot") for who in declared])
    conditions = fight.survey.has_conditions
    by_total: dict[int, list[Timed]] = {}
    for (who, plan), face in zip(declared.items(), faces, strict=True):
        terms = speed_terms(fighter := fight[who], plan, fight.house)
        if conditions and (here := of_the_place(fight, fighter, fighter.modifiers)):
            terms = [*terms, *((each.term, each.speed) for each in here)]
        if fight.round == fight.edge_round and fighter.side in fight.edge:
            terms = [*terms, ("best DRAW", fight.house.standoff_edge)]
        total = face + added(terms)
        by_total.setdefault(total, []).append(Timed(fighter, plan, face, terms, total))
    return [by_total[total] for total in sorted(by_total, reverse=True)]


@dataclass
class FirstShotRolled(Event):
    groups: Sequence[Sequence[Timed]]

    def tell(self, to: Audience) -> Iterator[Told]:
        rows, strip = [], []
        for group in self.groups:
            seen = [each for each in group if to.sees(each.fighter)]
            sums = [written(p.face, p.terms) if to.knows(p.fighter) else "" for p in seen]
            tied = []
            for each, rolled in zip(seen, sums, strict=True):
                total = f"{each.total} (tie)" if len(seen) > 1 else str(each.total)
                rows.append((total, each.fighter.name, _plan(each.declared), rolled))
                tied.append({"name": each.fighter.name, "sum": rolled})
            if seen:
                strip.append({"total": seen[0].total, "fighters": tied})
        yield table("First Shot", ("Total", "Name", "Declares", "Sum"), rows, aloud="")
        yield mark("order", groups=strip)


def _plan(declared: Declared) -> str:
    choice, stance = declared.choice, declared.stance.name
    action = declared.action.words(choice)
    return action if stance == ORDINARY_STANCE else f"{action}, {stance}"
