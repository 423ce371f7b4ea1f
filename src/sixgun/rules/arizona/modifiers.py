"""Modifiers from the chart: riding, two guns, the called shot, and any that a house adds."""

from collections.abc import Iterable
from dataclasses import replace

from sixgun.core.fields import Values
from sixgun.core.text import fold
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon, Modifier
from sixgun.rules.arizona.house import House
from sixgun.rules.arizona.limbs import ARMS
from sixgun.rules.common.condition import Condition


def with_declared(fighter: ArizonaFighter, names: Iterable[str], house: House) -> ArizonaFighter:
    """With those that he declares for this round, unless he has them already."""
    for name in names:
        if name in house.modifiers and all(each.name != name for each in fighter.modifiers):
            fighter = fighter.with_modifier(Modifier(name, **house.modifiers[name]))
    return fighter


def with_listed(fighter: ArizonaFighter, names: Iterable[str], house: House) -> ArizonaFighter:
    """With those on his sheet, which last until they are taken off it."""
    fighter = fighter.but(modifiers=tuple(each for each in fighter.modifiers if not each.on_sheet))
    for name in names:
        listed = Modifier(name, **house.modifiers.get(name, {}), lasting=True, on_sheet=True)
        fighter = fighter.with_modifier(listed)
    return fighter


def with_conditions(
    fighter: ArizonaFighter, conditions: tuple[Condition, ...], house: House
) -> ArizonaFighter:
    """A condition that is a modifier, his own or the chart's, has its figures while it lasts."""
    figures = {fold(name): Modifier(name, **row) for name, row in house.modifiers.items()}
    figures |= {fold(each.name): each for each in fighter.modifiers}
    for old in fighter.conditions:
        fighter = fighter.without_condition(old.name)
    for each in conditions:
        if modifier := figures.get(fold(each.name)):
            linked = replace(
                modifier, name=each.name, lasting=True, on_sheet=False, secret=each.secret
            )
            fighter = fighter.without_modifier(modifier.name).with_modifier(linked)
    return fighter.but(conditions=conditions)


def other_gun(fighter: ArizonaFighter, slot: int) -> int | None:
    """His first other one-handed gun, a loaded one if he has it. It takes both arms."""
    if fighter.captive or not (fighter.has_use_of(ARMS) and _one_handed_gun(fighter.weapons[slot])):
        return None
    guns = [n for n, each in enumerate(fighter.weapons) if n != slot and _one_handed_gun(each)]
    return min(guns, key=lambda n: fighter.weapons[n].empty, default=None)


def of_the_place(
    fight: ArizonaFight, fighter: ArizonaFighter, besides: Iterable[Modifier], secrets: bool = True
) -> list[Modifier]:
    """Those that the conditions of his place bring, but for any that count already."""
    place = fight.places.get(fighter.place or "")
    if not (place and place.conditions):
        return []
    rows = {fold(name): row for name, row in fight.house.modifiers.items()}
    for counted in besides:
        rows.pop(fold(counted.name), None)
    return [
        Modifier(each.name, **rows[fold(each.name)], secret=each.secret)
        for each in place.conditions
        if fold(each.name) in rows and (secrets or not each.secret)
    ]


def second_gun(fighter: ArizonaFighter, slot: int) -> int | None:
    """The gun that he could fire along with this one."""
    other = other_gun(fighter, slot)
    loaded = other is not None and not (fighter.weapons[slot].empty or fighter.weapons[other].empty)
    return other if loaded else None


def _one_handed_gun(weapon: ArizonaWeapon) -> bool:
    return weapon.hands == 1 and not (weapon.melee or weapon.blast)


def can_call(weapon: ArizonaWeapon, house: House) -> bool:
    """A shot can be called only if it has a location."""
    return house.wounds and not weapon.blast


def offered(
    fighter: ArizonaFighter, house: House, slot: int | None, *, attacks: bool
) -> tuple[str, ...]:
    """The rows that he could declare with an action. A secret that he is under changes nothing."""
    had = {each.name for each in fighter.modifiers if not each.secret}

    def fits(row: Values) -> bool:
        if row.get("guns", 1) > 1 or row.get("called"):
            if slot is None or not attacks:
                return False
            guns = row.get("guns", 1) == 1 or second_gun(fighter, slot) is not None
            return guns and (not row.get("called") or can_call(fighter.weapons[slot], house))
        return attacks or any(row.get(key) for key in ("speed", "ac", "move"))

    return tuple(name for name, row in house.modifiers.items() if name not in had and fits(row))


def trade(row: Values) -> str:
    """What a stance or a modifier gains and gives up."""
    speed, to_hit, ac = (row.get(key, 0) for key in ("speed", "to_hit", "ac"))
    parts = [f"speed {speed:+}"] if speed else []
    parts += [f"to hit {to_hit:+}"] if to_hit else []
    parts += [f"AC {abs(ac)} {'better' if ac > 0 else 'worse'}"] if ac else []
    parts += [f'move {row["move"]:g}"'] if row.get("move") is not None else []
    parts += ["a second shot"] if row.get("guns", 1) > 1 else []
    parts += ["name the location"] if row.get("called") else []
    return ", ".join(parts) or "no change"
