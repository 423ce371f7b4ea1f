"""The attack roll: what is added to it, what it needs, and how it is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from sixgun.core.charts import look_up
from sixgun.core.dice import Dice, same_roll
from sixgun.core.story import Told, line
from sixgun.rules.arizona.declare import GUN_ARM, Declared
from sixgun.rules.arizona.distance import range_band
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.hits import caught_in_blast, roll_hits
from sixgun.rules.arizona.house import House, Stance
from sixgun.rules.arizona.modifiers import of_the_place
from sixgun.rules.arizona.sums import Terms, added, dex_modifier, worked_out, written
from sixgun.rules.arizona.wounds import Hit
from sixgun.rules.common.events import Audience, Did, Shot

ATTACK_DIE = 20
HITS_AC_ZERO = 19
BLAST_AC = 9
NEAR_MISS, WIDE_MISS = 3, 7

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
    if shooter.modifiers:
        terms += [(modifier.term, modifier.to_hit) for modifier in declared.in_effect(shooter)]
    return terms


def defence_terms(
    shooter: ArizonaFighter, target: ArizonaFighter, stance: Stance, house: House
) -> Terms:
    terms = [("AC", -target.ac), (stance.name, stance.ac)]
    for modifier in target.modifiers:
        terms.append((modifier.term, modifier.ac))
    terms.append(level_term(shooter, house))
    return terms


def level_term(shooter: ArizonaFighter, house: House) -> tuple[str, int]:
    return "level", -look_up(house.level_bonus, max(1, shooter.level))


def after_attacking(shooter: ArizonaFighter, slot: int | None, house: House) -> ArizonaFighter:
    shots = shooter.shots + 1
    if slot is not None and house.ammunition and (weapon := shooter.weapons[slot]).needs_loading:
        return shooter.with_spent(slot, weapon.spent + 1, shots=shots)
    return shooter.but(shots=shots)


@dataclass
class Attack(Shot):
    """Aimed first, and then filled in by `roll_attacks`."""

    shooter: ArizonaFighter
    target: ArizonaFighter
    weapon: ArizonaWeapon
    stance: Stance
    terms: Terms
    defence: Terms
    called: str | None = None
    second: bool = False  # of two guns
    caught: Sequence[ArizonaFighter] = ()  # in a blast, besides the target
    hostage: ArizonaFighter | None = None
    shielding: int = 0  # what the hostage adds to the target's cover
    face: int = 0
    wounds: list[Hit] = field(default_factory=list)  # the target's first

    @property
    def needs(self) -> int:
        """The total that hits. No face hits or misses by itself."""
        return HITS_AC_ZERO + added(self.defence)

    @property
    def hits(self) -> bool:
        return self.face + added(self.terms) >= self.needs

    @property
    def strays(self) -> bool:
        """A shot that misses only for the hostage's cover hits the hostage."""
        return 0 < self.needs - self.face - added(self.terms) <= self.shielding

    @property
    def chance(self) -> float:
        least_face = self.needs - added(self.terms)
        return min(1, max(0, (ATTACK_DIE + 1 - least_face) / ATTACK_DIE))

    def tell(self, to: Audience) -> Iterator[Told]:
        shooter, target = self.shooter, self.target
        if to.sees(shooter):
            text = f"{shooter.name} {self._does()} at {to.name(target)}"
            if to.knows(shooter) and to.sees(target):
                text += f": {worked_out(self.face, self.terms)}"
                text += f", needs {self.needs}{self._why()}" if to.knows(target) else ""
        elif to.sees(target) or any(to.sees(hit.target) for hit in self.wounds):
            text = f"A shot comes from somewhere at {to.name(target)}"
        else:
            return
        hit = self.wounds[0] if self.hits else None
        damage = hit.damage if hit else None
        tags = [self.stance.name, "second" if self.second else "", "" if hit else self._how_near()]
        cues = [self.cue(to, self.weapon, damage, tags)]
        if self.wounds and not hit:
            taken = to.cue("shot", (), self.hostage, ["stray"], figure=self.wounds[0].damage)
            cues = [to.cue("strays", [shooter], target), taken]
        text += ". Hit!" if hit else ". Miss."
        yield line(text, "plain", *cues, part="hit" if self.wounds else "miss")
        yield self.mark(to, damage, hit.location if hit else None)
        if self.hostage and self.wounds and not hit:
            yield from Did(self.hostage, "is in the way, and takes it instead.", tone="quiet").tell(
                to
            )

    def _how_near(self) -> str:
        """What the story makes of a miss. No word fits one margin only, which would tell the AC."""
        short, cover = self.needs - self.face - added(self.terms), -dict(self.terms).get("cover", 0)
        if short <= (cover if cover > 1 else NEAR_MISS):
            return "cover" if cover > 1 else "near"
        return "wide" if short >= WIDE_MISS else ""

    def _does(self) -> str:
        if self.second:
            return "fires the other gun"
        weapon = self.weapon
        if weapon.melee:
            verb = "strikes"
        else:
            verb = f"throws the {weapon.name}" if weapon.blast else "fires"
        manner = _MANNERS.get(self.stance.name)
        return manner.format(verb) if manner else f"{verb} ({self.stance.name})"

    def _why(self) -> str:
        """The sum behind the number needed, when there is more to it than the target's AC."""
        plain = not any(amount for _, amount in self.defence[1:])
        return "" if plain else f" ({written(HITS_AC_ZERO, self.defence)})"


def aim_attack(
    fight: ArizonaFight,
    shooter: ArizonaFighter,
    weapon: ArizonaWeapon,
    declared: Declared,
    target: ArizonaFighter,
    guard: Stance,
    secrets: bool = True,
) -> Attack:
    """An attack on a target in reach, whose stance is `guard`; with or without places' secrets."""
    house, yards = fight.house, fight.shot_range(shooter, target)
    cover = 0 if weapon.blast else fight.cover(shooter, target)
    terms = attack_terms(shooter, weapon, declared, cover, yards, house)
    if conditions := fight.survey.has_conditions:
        here = of_the_place(fight, shooter, shooter.modifiers, secrets)
        places = here + of_the_place(fight, target, (*shooter.modifiers, *here), secrets)
        terms = [*terms, *((each.term, each.to_hit) for each in places)]
    if weapon.blast:
        defence = [("AC", -BLAST_AC), level_term(shooter, house)]
        caught = caught_in_blast(fight, shooter, target)
        return Attack(shooter, target, weapon, declared.stance, terms, defence, caught=caught)
    called = target.gun_arm if declared.called == GUN_ARM else declared.called
    defence_of = defence_terms(shooter, target, guard, house)
    if conditions:
        there = of_the_place(fight, target, target.modifiers, secrets)
        defence_of = [*defence_of, *((each.term, each.ac) for each in there)]
    attack = Attack(shooter, target, weapon, declared.stance, terms, defence_of, called)
    if target.captive and not weapon.melee:
        attack.hostage = fight.shield_of(target)
        attack.shielding = cover - fight.shelter(shooter, target)
    return attack


def roll_attacks(attacks: Sequence[Attack], house: House, dice: Dice) -> None:
    """Roll attacks made at one moment: the d20s, the hits, and then the same for second guns."""
    if seconds := [attack for attack in attacks if attack.second]:
        _roll_volley([attack for attack in attacks if not attack.second], house, dice, "")
        _roll_volley(seconds, house, dice, ", second gun")
    else:
        _roll_volley(attacks, house, dice, "")


def _roll_volley(attacks: Sequence[Attack], house: House, dice: Dice, gun: str) -> None:
    rolls = [same_roll(a.shooter.id, ATTACK_DIE, f"attack{gun}", 0, a.target.id) for a in attacks]
    hits, located = [], []
    for attack, face in zip(attacks, dice.roll(rolls), strict=True):
        attack.face = face
        if attack.hits:
            attack.wounds = [Hit(attack.target, 0, attack.called, attack.shooter, attack.weapon)]
            hits += attack.wounds
            located.append(not (attack.called or attack.weapon.blast))
        elif attack.hostage and attack.strays:
            attack.wounds = [Hit(attack.hostage, 0, None, attack.shooter, attack.weapon)]
            hits += attack.wounds
            located.append(True)
    if hits:
        roll_hits(hits, house, dice, gun, located)
    for attack in attacks:
        if attack.caught and attack.wounds:
            attack.wounds += [replace(attack.wounds[0], target=each) for each in attack.caught]
