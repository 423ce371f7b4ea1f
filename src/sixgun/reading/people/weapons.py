"""Weapons as stat lines give them: `carbine (d8)`, `d6 sleeve gun`, `2 claws` with `D 1-4`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sixgun.reading.people.entry import LOOSE, PROSE, Token
from sixgun.reading.people.kinds import is_weapon_word

WEAPON_KEYS = ("weapon", "attacks", "damage", "gear", LOOSE)
LONGEST_CLAUSE = 300
MOST_WORDS = 5
USUAL_DICE = (4, 6, 8, 10, 12, 20)

_BONUS = r"(?: ?[-+] ?\d{1,4}(?![\w/%]| to hit| hit))?"
_DIE = r"\d{0,4}d\d{1,4}"
_OR_DIE = rf" ?\+ ?d\d{{1,4}}|\+{_DIE}"  # "d6 + d6", but not "1d6 + 2d8 hug"
_DICE = re.compile(rf"(?i)(?<![a-z\d]){_DIE}(?:{_OR_DIE}){{0,9}}(?!\d){_BONUS}")
_SPREAD = re.compile(rf"(?<![\w-])([1-9]\d?) ?- ?(\d{{1,3}})(?![\d'\"]| ?(?:ft|yards))({_BONUS})")
_NOT_DAMAGE = re.compile(
    r"(?i) ?(?:(?:rounds?|turns?|days?|hours?|minutes?|uses|dollars|coins|[gsc]p|hp|hit points?)\b"
    r"|(?:gold|silver|copper)(?: pieces| coins)?\W*$|x ?\d\d)"
)
_BREAK = re.compile(r"(?i)[()\[\]]|[,;]|\.(?= |$)|(?<=[\w)])/(?!round)| / | (?:or|and|&|plus) ")
_ROUTINE = re.compile(r"\[(\d[^\[\]]{0,200}\))\]")  # "[2 x claw (1d4), 1 x bite (1d8)] or breath"
_TALLIED = re.compile(  # "3 (2 claws, bite)"
    r"(?i)^\d\d?(?: ?(?:-|or|to) ?\d\d?)? ?\((?!\d+ ?- ?\d)([^()]{1,200})\)"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_COUNT = re.compile(r"(?i)(?:(\d\d?)(?: ?(?:-|to) ?\d\d?)?(?: ?x\b)?|two|three|four)(?: |$)")
_COUNT_AFTER = re.compile(r"(?i) x ?(\d\d?)$")
_CALIBRE = re.compile(r"(?<!\S)\.(\d\d)")
_TO_HIT = re.compile(r"\s*(\+\d\d?) ")
_HOW_MANY = re.compile(  # "packs of 2d6", "summons d4 crows"
    rf"(?i:\b(?:of|in|to) ){_DIE}|[a-z]s {_DIE} [a-z]{{1,20}}s$"
)
_FILLER = re.compile(
    r"(?i).*\b(?:with|wields?|wielding|carries|carrying|has|uses?|using|packs?|by|or|an?|the|his"
    r"|her|its|their|(?:attacks?|can|may|will)(?= \w))(?: |$)|(?:and|plus) "
)
_VAGUE = re.compile(r"(?i)(?:as |per )?(?:weapons?(?: type)?|type|damage|dmg|each|points?|none)?")
_NOTHING_MORE = re.compile(r"(?i)\b(?:blast|damage|dmg|each)\b")
_EDGES = " ,;:.-+=/()[]|"


@dataclass(frozen=True)
class Attack:
    """A weapon as the text names it, before it is looked up in a game's chart."""

    name: str  # "" if only its dice were given
    dice: str = ""
    blast: bool = False
    attacks: int = 1
    remark: str = ""
    written: str = field(default="", compare=False)


def clauses(text: str) -> Iterator[str]:
    """The items of a list. "Cap and ball revolver" is one, and "knife (d6) and rifle" two."""
    start = depth = 0
    for mark in _BREAK.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]" and depth:
            depth -= 1
        elif not depth and (mark[0].lower() not in (" and ", " & ") or _parts(text, start, mark)):
            yield text[start : mark.start()].strip()
            start = mark.end()
    yield text[start:].strip()


def _parts(text: str, start: int, conjunction: re.Match[str]) -> bool:
    left = text[max(start, conjunction.start() - 60) : conjunction.start()]
    return left.endswith(")") or bool(_DICE.search(left)) or is_weapon_word(left)


def dice_for(low: int, high: int) -> str:
    """`2-8` is 2d4, and `2-7` is d6+1."""
    spread = high - low
    count = next((n for n in range(low, 0, -1) if spread / n + 1 in USUAL_DICE), 1)
    return f"{count}d{spread // count + 1}" + (f"+{low - count}" if low > count else "")


def _dice_in(clause: str, *, labelled: bool) -> tuple[str, int, int] | None:
    if (dice := _DICE.search(clause)) and not _NOT_DAMAGE.match(clause, dice.end()):
        return dice[0], *dice.span()
    spread = _SPREAD.search(clause)
    if not spread or int(spread[1]) >= int(spread[2]) or _NOT_DAMAGE.match(clause, spread.end()):
        return None
    if labelled or clause[: spread.start()].endswith("("):
        return dice_for(int(spread[1]), int(spread[2])) + spread[3], *spread.span()
    return None


def read_attack(clause: str, key: str = LOOSE) -> Attack:
    """The name and the dice in one clause, either of which may be missing."""
    dice, start, end = _dice_in(clause, labelled=key == "damage") or ("", 0, 0)
    before, after = (clause[:start], clause[end:]) if dice else (clause, "")
    name, bracket, inside = before.replace("[", "(").partition("(")
    remark = f"{inside} {after}"
    if dice and not name.strip(_EDGES + "0123456789x"):  # the dice come first: "d6 sleeve gun"
        name, remark = _name_after(inside + after if bracket else after)
    if to_hit := _TO_HIT.match(name):
        name, remark = name[to_hit.end() :], f"{to_hit[1]} {remark}"
    name = name.strip(_EDGES)
    name = name[filler.end() :] if (filler := _FILLER.match(name)) else name
    calibre = _CALIBRE.search(clause)
    if calibre and name.startswith(calibre[1]):  # ".45 Colt" is not 45 of them
        name = f".{name}"
    count = _COUNT.match(name) or _COUNT_AFTER.search(name)
    name = re.sub(r"(?i)(?: [-+]\d+| damage| dmg| blast| for| deals?| doing)+$", "", name)
    if count:
        name = (name[: count.start()] + name[count.end() :]).strip(_EDGES)
    return Attack(
        "" if _VAGUE.fullmatch(name) else name,
        dice,
        blast=bool(re.search(r"(?i)\bblast\b", remark or clause[len(name) :])),
        attacks=int(count[1]) if count and count[1] else 1,
        remark=" ".join(_NOTHING_MORE.sub("", remark).split()).strip(" ,;:.()[]"),
        written=clause.strip(" ,;:."),
    )


def _name_after(words: str) -> tuple[str, str]:
    if words.lstrip().startswith("+"):  # "1d6 + poison"
        return "", words
    name, *remarks = re.split(r"[(+]", _NOTHING_MORE.sub("", words).strip(" ,)]"), maxsplit=1)
    if not name.strip() and remarks and is_weapon_word(remarks[0]):  # "1-4 (dagger)"
        return remarks[0], ""
    return name, " ".join([*remarks, "blast" if "blast" in words.lower() else ""])


def _is_weapon(attack: Attack, key: str, table: Collection[str]) -> bool:
    words = attack.name.count(" ") + 1
    if words > MOST_WORDS or len(attack.name) > 60 or ":" in attack.name:
        return False
    if key == LOOSE and _HOW_MANY.search(attack.written) and not is_weapon_word(attack.name, table):
        return False
    if attack.dice:
        return key != "gear" or is_weapon_word(attack.name, table) or "(" in attack.written
    if key in ("weapon", "attacks"):
        return bool(attack.name)
    return attack.written.count(" ") < 2 * MOST_WORDS and is_weapon_word(attack.name, table)


def opens_with_weapon(text: str, *, whole: bool = False) -> bool:
    """Whether the words begin as a list of weapons does, and not as a sentence about one."""
    clause = next(clauses(text[:LONGEST_CLAUSE].lstrip(" ,;:.-")))
    attack = read_attack(clause)
    bare = _BRACKETS.sub("", clause)
    if whole and not attack.dice and not (bare.islower() or len(bare.split()) == 1):
        return False  # "Johnny Colt" is the next man's name
    return (
        _is_weapon(attack, LOOSE, ()) and len(bare.split()) <= MOST_WORDS and ":" not in attack.name
    )


@dataclass
class Loadout:
    """What one person carries."""

    attacks: list[Attack] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)  # clauses that are no weapon


def read_weapons(tokens: Sequence[Token], table: Collection[str]) -> Loadout:
    """All of one person's weapons, with a separate line of damage matched to their names."""
    loadout, damage, unproven = Loadout(), list[Attack](), set[Attack]()
    for each in (each for each in tokens if each.key in WEAPON_KEYS):
        listed = _TALLIED.sub(_untallied, each.value) if each.key == "attacks" else each.value
        for clause in filter(None, clauses(_ROUTINE.sub(r"\1", listed))):
            attack = read_attack(clause, each.key) if len(clause) <= LONGEST_CLAUSE else Attack("")
            if not _is_weapon(attack, each.key, table):
                if each.key == "gear":
                    loadout.gear.append(clause)
                elif each.key == LOOSE or clause != "1":  # one attack is what everyone has
                    loadout.spare.append(clause if clause != each.value else each.text)
            elif each.key == "damage":
                damage.append(attack)
            else:
                loadout.attacks.append(attack)
                if (
                    each.key == "attacks"
                    and not attack.dice
                    and not is_weapon_word(attack.name, table)
                ):
                    unproven.add(attack)
    attacks = _with_damage(loadout.attacks, damage)
    loadout.spare += [attack.written for attack in attacks if attack in unproven]
    loadout.attacks = [attack for attack in dict.fromkeys(attacks) if attack not in unproven]
    return loadout


def _untallied(tally: re.Match[str]) -> str:
    """The brackets of "3 (2 claws, bite)" hold the attacks, and those of "1 (see below)" do not."""
    loadout = _DICE.search(tally[1]) or any(map(is_weapon_word, clauses(tally[1])))
    return tally[1] if loadout else tally[0]


def _with_damage(attacks: Sequence[Attack], damage: Sequence[Attack]) -> list[Attack]:
    """Dice go to the attack of the same name, or else to the next that has none."""
    paired = list(attacks)
    waiting = [nth for nth, attack in enumerate(attacks) if not attack.dice][:20]
    # "Claw/claw/bite" may be "2 claws, 1 bite" against "1-3/1-3/1-6".
    one_each = sum(attacks[nth].attacks for nth in waiting) == len(damage)
    repeats = 0
    for dealt in damage:
        if repeats:
            repeats -= 1
            continue
        alike = [nth for nth in waiting if dealt.name and _alike(attacks[nth].name, dealt.name)]
        if alike or (waiting and dealt.dice and not is_weapon_word(dealt.name)):
            nth = (alike or waiting)[0]
            waiting.remove(nth)
            remark = f"{attacks[nth].remark} {'' if alike else dealt.name} {dealt.remark}".strip()
            blast = dealt.blast or attacks[nth].blast
            paired[nth] = replace(attacks[nth], dice=dealt.dice, blast=blast, remark=remark)
            repeats = attacks[nth].attacks - 1 if one_each else 0
        elif dealt.dice or not any(_alike(attack.name, dealt.name) for attack in attacks[:20]):
            paired.append(dealt)
    return sorted(paired, key=lambda attack: bool(damage) and not attack.dice)


def _alike(one: str, other: str) -> bool:
    return any(word[:3] in one.lower() for word in other.lower().split() if len(word) > 2)


def attacks_in_prose(tokens: Sequence[Token]) -> list[Attack]:
    """For one whose stats name no weapon: the first `name (dice)` in the sentences under them."""
    for each in (each for each in tokens if each.key == PROSE):
        for clause in clauses(each.value[: 10 * LONGEST_CLAUSE]):
            attack = read_attack(clause[:LONGEST_CLAUSE])
            if (
                attack.dice
                and not attack.remark
                and "(" in clause
                and _is_weapon(attack, LOOSE, ())
            ):
                return [attack]
    return []
