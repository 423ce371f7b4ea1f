"""Flesh wounds, crippled limbs and dropped guns, and how they mend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sixgun.core.dice import shown
from sixgun.core.story import Cue, Told, Tone, line, mark
from sixgun.core.text import fold
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import House
from sixgun.rules.arizona.limbs import LEGS, limb_at
from sixgun.rules.common.events import Audience, Event, damage_sum
from sixgun.rules.common.fighter import Status, weapon_tags
from sixgun.rules.common.ruleset import RestTaken

LIGHT_HIT = 2  # the most damage that the story calls a graze


def cripples(damage: int, current_hp: int) -> bool:
    """A limb hit that costs half or more of the current hit points is no flesh wound."""
    return 2 * damage >= current_hp


def cripple(fighter: ArizonaFighter, limb: str) -> ArizonaFighter:
    """A crippled arm drops the weapon that it holds."""
    drops = fighter.held is not None and limb in fighter.arms_for(fighter.held)
    return fighter.but(
        crippled=tuple(sorted({*fighter.crippled, limb})),
        in_hand=None if drops else fighter.in_hand,
        doctored=False,
    )


def take_hit(
    fighter: ArizonaFighter, location: str | None, damage: int, hp_before: int, house: House
) -> ArizonaFighter:
    """Hits that land together are each judged against `hp_before` their group."""
    if (limb := limb_at(location)) and cripples(damage, hp_before):
        fighter = cripple(fighter, limb)
    return with_hp(fighter, fighter.hp - damage, house)


def take_punch(fighter: ArizonaFighter, damage: int) -> ArizonaFighter:
    """A weapon that subdues cripples nothing, and at 0 hp the target is down, never dead."""
    if damage < fighter.hp or fighter.status == Status.DEAD:
        return fighter.but(hp=max(0, fighter.hp - damage))
    return fighter.but(hp=0, status=Status.DOWN, tended=False)


def with_hp(fighter: ArizonaFighter, hp: int, house: House) -> ArizonaFighter:
    if hp > 0 or fighter.status == Status.DEAD:
        return fighter.but(hp=max(0, hp))
    return fighter.but(hp=0, status=Status(house.zero_hp), tended=False)


def rest(fighter: ArizonaFighter, taken: RestTaken, house: House) -> ArizonaFighter:
    """Days of rest add up. At full hp an arm mends, and so does a leg that a Doctor has seen."""
    if fighter.status == Status.DOWN and not taken.tended:
        return fighter
    days = fighter.days_rested + taken.days
    healed = days // house.days_per_hp - fighter.days_rested // house.days_per_hp
    hp = min(fighter.max_hp, max(1, fighter.hp) + healed)
    doctored = fighter.doctored or taken.doctor
    crippled = tuple(
        limb
        for limb in fighter.crippled
        if hp < fighter.max_hp or (needs_doctor(limb, house) and not doctored)
    )
    return fighter.but(
        hp=hp,
        status=Status.STANDING,
        days_rested=days,
        crippled=crippled,
        doctored=doctored and bool(crippled),
    )


def needs_doctor(limb: str, house: House) -> bool:
    return limb in LEGS or house.doctor_for_arms


@dataclass
class Hit:
    """Damage on its way to someone, with the dice that it came from."""

    target: ArizonaFighter  # as he was before the hits that land together
    damage: int = 0
    location: str | None = None
    shooter: ArizonaFighter | None = None
    weapon: ArizonaWeapon | None = None
    location_face: int | None = None
    damage_faces: Sequence[int] = ()


def land(fight: ArizonaFight, hit: Hit) -> Event:
    before = fight[hit.target.id]
    if before.mount and before.bystander and (limb := limb_at(hit.location)):
        hit = replace(hit, location=limb.replace("arm", "leg"))  # a horse has only legs
    if hit.weapon and hit.weapon.subdues:
        after = take_punch(before, hit.damage)
    else:
        after = take_hit(before, hit.location, hit.damage, hit.target.hp, fight.house)
    return Wounded(before, fight.put(after), hit)


@dataclass
class Wounded(Event):
    before: ArizonaFighter
    after: ArizonaFighter
    hit: Hit

    def tell(self, to: Audience) -> Iterator[Told]:
        before, after, hit = self.before, self.after, self.hit
        if not to.sees(after):
            return
        location = hit.location or ""
        where, damage = location.capitalize(), f"{hit.damage} damage"
        if hit.shooter and hit.weapon and to.knows(hit.shooter):
            where += f" ({shown(hit.location_face)})" if hit.location_face else ""
            if hit.damage_faces:
                damage += f" ({damage_sum(hit.weapon.damage, hit.damage_faces)})"
        if hit.weapon and hit.weapon.blast and not where:
            where = after.name
        text = f"{where}, {damage}" if where else damage
        if to.knows(after):
            text += f", {before.hp} hp -> {after.hp}"
        words, effect, tone = self._words()
        cues = [self._cue(to)]
        if effect:
            tags = ["crawls"] * (after.legs_crippled == 2)
            cues.append(to.cue(effect, whom=after, tags=tags, dropped=self._dropped))
        yield line(f"{text}. {words}".strip(), tone, *cues, part="more")
        yield mark("harm", name=after.name, location=limb_at(location) or fold(location))

    def _cue(self, to: Audience) -> Cue:
        """How bad it looks hangs on the damage and on what his card shows, and never on his hp."""
        before, after, hit = self.before, self.after, self.hit
        kind = "hit" if after.status != Status.DEAD else "kill"
        tags = ["lands", "limb" if limb_at(hit.location) else fold(hit.location or "")]
        if hit.weapon and hit.weapon.blast:
            tags += weapon_tags(hit.weapon)
        if 2 * after.hp <= after.max_hp:
            tags.append("bad")
        elif hit.damage <= LIGHT_HIT and after.crippled == before.crippled:
            tags.append("light")
        kind = "corpse" if before.status == Status.DEAD else kind
        return to.cue(kind, whom=after, tags=tags, part=hit.location, figure=hit.damage)

    @property
    def _dropped(self) -> str | None:
        held = self.before.held
        return held.name if held and not (self.after.held or held.always_in_hand) else None

    def _words(self) -> tuple[str, str, Tone]:
        """What came of it: in full, and as the kind of phrase that follows the shot's."""
        before, after, name = self.before, self.after, self.after.name
        if before.status == Status.DEAD:
            return f"{name} is already dead.", "", "detail"
        if after.hp == 0:
            falls = after.status == Status.DOWN != before.status
            return f"{name} is {after.status}.", "down" if falls else "", "fall"
        limb = limb_at(self.hit.location)
        if limb is None:
            return "", "", "wound"
        if after.crippled == before.crippled:
            already = limb in before.crippled
            return "The limb is already crippled." if already else "A flesh wound.", "", "wound"
        if limb in LEGS:
            left = "can only crawl" if after.legs_crippled == 2 else "limps at half speed"
            return f"The leg is crippled, and {name} {left}.", "leg", "fall"
        if self._dropped:
            return f"The arm is crippled, and the {self._dropped} falls in the dust.", "arm", "fall"
        return "The arm is crippled.", "arm", "fall"
