"""Where a hit lands, how hard, and whom a blast catches."""

from collections.abc import Sequence

from sixgun.core.charts import look_up
from sixgun.core.dice import Dice, handful, roll_handfuls
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import House
from sixgun.rules.arizona.wounds import Hit
from sixgun.rules.common.fighter import Status


def location_of(face: int, house: House) -> str:
    return look_up(house.locations, face)


def damage_of(weapon: ArizonaWeapon, faces: Sequence[int]) -> int:
    return max(1, weapon.damage.total(faces))


def caught_in_blast(
    fight: ArizonaFight, shooter: ArizonaFighter, target: ArizonaFighter
) -> list[ArizonaFighter]:
    """Everyone else at the target's place, friend or foe, and whomever the referee names."""
    place = fight.spot(target).place

    def there(each: ArizonaFighter) -> bool:
        gone = each.arrives is not None or each.status == Status.DEAD or each.state == "fled"
        return place is not None and fight.spot(each).place is place and not gone

    others = (each for each in fight.fighters.values() if each.id != target.id)
    return [each for each in others if each.id in shooter.aimed_at or there(each)]


def roll_hits(
    hits: Sequence[Hit], house: House, dice: Dice, gun: str = "", located: Sequence[bool] = ()
) -> None:
    """Fill in hits made at one moment: the location, and then the damage if none is known."""
    asked = []
    for hit, rolls_location in zip(hits, located or [True] * len(hits), strict=True):
        assert hit.shooter and hit.weapon
        location = [house.location_die] if house.wounds and rolls_location else []
        damage = () if hit.damage else hit.weapon.damage.dice
        asked.append(handful(hit.shooter.id, location, f"hit location{gun}", target=hit.target.id))
        asked.append(handful(hit.shooter.id, damage, f"damage{gun}", target=hit.target.id))
    rolled = roll_handfuls(dice, asked)
    for hit, where, faces in zip(hits, rolled[::2], rolled[1::2], strict=True):
        if where:
            hit.location_face, hit.location = where[0], location_of(where[0], house)
        if faces and hit.weapon:
            hit.damage_faces, hit.damage = faces, damage_of(hit.weapon, faces)
