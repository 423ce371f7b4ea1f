"""Where a hit lands, how hard, and whom a blast catches."""

from collections.abc import Sequence
from itertools import islice

from sixgun.core.charts import look_up
from sixgun.core.dice import Dice, Roll, handful, same_roll
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import House
from sixgun.rules.arizona.wounds import Hit


def location_of(face: int, house: House) -> str:
    return look_up(house.locations, face)


def damage_of(weapon: ArizonaWeapon, faces: Sequence[int]) -> int:
    return max(1, weapon.damage.total(faces))


def caught_in_blast(
    fight: ArizonaFight, shooter: ArizonaFighter, target: ArizonaFighter
) -> list[ArizonaFighter]:
    """Everyone else at the target's place, friend or foe, and whomever the referee names."""
    place = fight.spot(target).place
    others = [each for each in fight.fighters.values() if each.id != target.id]
    there = {
        each.id for each in others if place and each.exposed and fight.spot(each).place is place
    }
    return [each for each in others if each.id in shooter.aimed_at or each.id in there]


def roll_hits(
    hits: Sequence[Hit], house: House, dice: Dice, gun: str = "", located: Sequence[bool] = ()
) -> None:
    """Fill in hits made at one moment: the location, and then the damage if none is known."""
    asked: list[Roll] = []
    counts = []
    for nth, hit in enumerate(hits):
        assert hit.shooter and hit.weapon
        who, at = hit.shooter.id, hit.target.id
        rolls_location = house.wounds and (not located or located[nth])
        if rolls_location:
            asked.append(same_roll(who, house.location_die, f"hit location{gun}", 0, at))
        damage = () if hit.damage else hit.weapon.damage.dice
        asked += handful(who, damage, f"damage{gun}", 0, at)
        counts.append((hit, hit.weapon, rolls_location, len(damage)))
    faces = iter(dice.roll(asked))
    for hit, weapon, rolls_location, count in counts:
        if rolls_location:
            hit.location_face = face = next(faces)
            hit.location = location_of(face, house)
        if count:
            hit.damage_faces = list(islice(faces, count))
            hit.damage = damage_of(weapon, hit.damage_faces)
