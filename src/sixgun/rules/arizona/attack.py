"""The attack roll, and on a hit the location and the damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.charts import look_up
from sixgun.core.dice import Dice, Roll, handful, roll_handfuls
from sixgun.core.story import Told, line, mark
from sixgun.rules.arizona.declare import Declared
from sixgun.rules.arizona.distance import range_band
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import House, Stance
from sixgun.rules.arizona.sums import Terms, added, dex_modifier, worked_out, written
from sixgun.rules.common.events import Audience, Shot

ATTACK_DIE = 20
HITS_AC_ZERO = 19

_MANNERS = {
    "careful": "takes careful aim and {}",
    "aim": "takes aim and {}",
    "ordinary": "{}",
    "rush": "{} in a rush",
    "hip": "{} from the hip",
    "run": "{} on the run",
    "evade": "dodges and {}",
}


def attack_terms(
    shooter: ArizonaFighter,
    weapon: ArizonaWeapon,
    declared: Declared,
    cover: int,
    yards: float,
    house: House,
) -> Terms:
    """In melee, DEX, range and cover do not count."""
    stance = declared.stance
    terms = [(stance.name, stance.to_hit), (weapon.name, weapon.to_hit)]
    if not weapon.melee:
        band = range_band(weapon, yards)
        dex = dex_modifier(shooter, house, agile=stance.agile)
        terms = [("DEX", dex), *terms, (f"{band} range", house.to_hit[band]), ("cover", -cover)]
    if weapon.hands == 1 and shooter.gun_arm not in declared.arms:
        terms.append(("off hand", house.to_hit["off_hand"]))
    return terms + [(modifier.name, modifier.to_hit) for modifier in shooter.modifiers]


def needed(shooter: ArizonaFighter, target: ArizonaFighter, stance: Stance, house: House) -> int:
    """The total that hits a target in this stance. No face hits or misses by itself."""
    return HITS_AC_ZERO + added(defence_terms(shooter, target, stance, house))


def defence_terms(
    shooter: ArizonaFighter, target: ArizonaFighter, stance: Stance, house: House
) -> Terms:
    return [
        ("AC", -target.ac),
        (stance.name, stance.ac),
        *((modifier.name, modifier.ac) for modifier in target.modifiers),
        ("level", -look_up(house.level_bonus, max(1, shooter.level))),
    ]


def location_of(face: int, house: House) -> str:
    return look_up(house.locations, face)


def damage_of(weapon: ArizonaWeapon, faces: Sequence[int]) -> int:
    return max(1, weapon.damage.total(faces))


def after_attacking(shooter: ArizonaFighter, place: int, house: House) -> ArizonaFighter:
    weapon = shooter.weapons[place]
    if house.ammunition and weapon.needs_loading:
        shooter = shooter.with_spent(place, weapon.spent + 1)
    return shooter.but(shots=shooter.shots + 1)


@dataclass
class Attack(Shot):
    """Aimed first, and then filled in by `roll_attacks`."""

    shooter: ArizonaFighter
    target: ArizonaFighter
    weapon: ArizonaWeapon
    stance: Stance
    terms: Terms
    needs: int
    face: int = 0
    location_face: int | None = None
    damage_faces: Sequence[int] = ()
    defence: Terms = ()

    @property
    def hits(self) -> bool:
        return self.face + added(self.terms) >= self.needs

    def tell(self, to: Audience) -> Iterator[Told]:
        shooter, target = self.shooter, self.target
        if to.sees(shooter):
            verb = "strikes" if self.weapon.melee else "fires"
            manner = _MANNERS.get(self.stance.name)
            does = manner.format(verb) if manner else f"{verb} ({self.stance.name})"
            text = f"{shooter.name} {does} at {to.name(target)}"
            if to.knows(shooter) and to.sees(target):
                text += f": {worked_out(self.face, self.terms)}"
                text += f", needs {self.needs}{self._why()}" if to.knows(target) else ""
        elif to.sees(target):
            text = f"A shot comes from somewhere at {target.name}"
        else:
            return
        yield line(f"{text}. {'Hit!' if self.hits else 'Miss.'}")
        yield mark("shot", shooter=to.label(shooter), target=to.label(target), hit=self.hits)

    def _why(self) -> str:
        """The sum behind the number needed, when there is more to it than the target's AC."""
        plain = not any(amount for _, amount in self.defence[1:])
        return "" if plain else f" ({written(HITS_AC_ZERO, self.defence)})"


def roll_attacks(attacks: Sequence[Attack], house: House, dice: Dice) -> None:
    """Roll attacks made at one moment: all the d20s, then location and damage for the hits."""
    faces = dice.roll([Roll(attack.shooter.id, ATTACK_DIE, "attack") for attack in attacks])
    for attack, face in zip(attacks, faces, strict=True):
        attack.face = face
    hits = [attack for attack in attacks if attack.hits]
    location = [house.location_die] if house.wounds else []
    handfuls = [
        handful(hit.shooter.id, location, "hit location")
        + handful(hit.shooter.id, hit.weapon.damage.dice, "damage")
        for hit in hits
    ]
    for hit, rolled in zip(hits, roll_handfuls(dice, handfuls), strict=True):
        hit.location_face = rolled[0] if house.wounds else None
        hit.damage_faces = rolled[len(location) :]
