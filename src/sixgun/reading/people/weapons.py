"""Weapons as stat lines give them: `carbine (d8)`, `d6 sleeve gun`, `2 claws` with `D 1-4`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sixgun.reading.people.entry import LOOSE, PROSE, Said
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
class Arm:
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


def read_arm(clause: str, key: str = LOOSE) -> Arm:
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
    return Arm(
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


def _is_weapon(arm: Arm, key: str, table: Collection[str]) -> bool:
    words = arm.name.count(" ") + 1
    if words > MOST_WORDS or len(arm.name) > 60 or ":" in arm.name:
        return False
    if key == LOOSE and _HOW_MANY.search(arm.written) and not is_weapon_word(arm.name, table):
        return False
    if arm.dice:
        return key != "gear" or is_weapon_word(arm.name, table) or "(" in arm.written
    if key in ("weapon", "attacks"):
        return bool(arm.name)
    return arm.written.count(" ") < 2 * MOST_WORDS and is_weapon_word(arm.name, table)


def opens_with_weapon(text: str, *, whole: bool = False) -> bool:
    """Whether the words begin as a list of weapons does, and not as a sentence about one."""
    clause = next(clauses(text[:LONGEST_CLAUSE].lstrip(" ,;:.-")))
    arm = read_arm(clause)
    bare = _BRACKETS.sub("", clause)
    if whole and not arm.dice and not (bare.islower() or len(bare.split()) == 1):
        return False  # "Johnny Colt" is the next man's name
    return _is_weapon(arm, LOOSE, ()) and len(bare.split()) <= MOST_WORDS and ":" not in arm.name


@dataclass
class Armed:
    arms: list[Arm] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)  # clauses that are no weapon


def read_weapons(said: Sequence[Said], table: Collection[str]) -> Armed:
    """All of one person's weapons, with a separate line of damage matched to their names."""
    armed, damage, unproven = Armed(), list[Arm](), set[Arm]()
    for each in (each for each in said if each.key in WEAPON_KEYS):
        listed = _TALLIED.sub(_untallied, each.value) if each.key == "attacks" else each.value
        for clause in filter(None, clauses(_ROUTINE.sub(r"\1", listed))):
            arm = read_arm(clause, each.key) if len(clause) <= LONGEST_CLAUSE else Arm("")
            if not _is_weapon(arm, each.key, table):
                if each.key == "gear":
                    armed.gear.append(clause)
                elif each.key == LOOSE or clause != "1":  # one attack is what everyone has
                    armed.spare.append(clause if clause != each.value else each.text)
            elif each.key == "damage":
                damage.append(arm)
            else:
                armed.arms.append(arm)
                if each.key == "attacks" and not arm.dice and not is_weapon_word(arm.name, table):
                    unproven.add(arm)
    arms = _with_damage(armed.arms, damage)
    armed.spare += [arm.written for arm in arms if arm in unproven]
    armed.arms = [arm for arm in dict.fromkeys(arms) if arm not in unproven]
    return armed


def _untallied(tally: re.Match[str]) -> str:
    """The brackets of "3 (2 claws, bite)" hold the attacks, and those of "1 (see below)" do not."""
    armed = _DICE.search(tally[1]) or any(map(is_weapon_word, clauses(tally[1])))
    return tally[1] if armed else tally[0]


def _with_damage(arms: Sequence[Arm], damage: Sequence[Arm]) -> list[Arm]:
    """Dice go to the attack of the same name, or else to the next that has none."""
    paired = list(arms)
    waiting = [nth for nth, arm in enumerate(arms) if not arm.dice][:20]
    # "Claw/claw/bite" may be "2 claws, 1 bite" against "1-3/1-3/1-6".
    one_each = sum(arms[nth].attacks for nth in waiting) == len(damage)
    repeats = 0
    for dealt in damage:
        if repeats:
            repeats -= 1
            continue
        alike = [nth for nth in waiting if dealt.name and _alike(arms[nth].name, dealt.name)]
        if alike or (waiting and dealt.dice and not is_weapon_word(dealt.name)):
            nth = (alike or waiting)[0]
            waiting.remove(nth)
            remark = f"{arms[nth].remark} {'' if alike else dealt.name} {dealt.remark}".strip()
            blast = dealt.blast or arms[nth].blast
            paired[nth] = replace(arms[nth], dice=dealt.dice, blast=blast, remark=remark)
            repeats = arms[nth].attacks - 1 if one_each else 0
        elif dealt.dice or not any(_alike(arm.name, dealt.name) for arm in arms[:20]):
            paired.append(dealt)
    return sorted(paired, key=lambda arm: bool(damage) and not arm.dice)


def _alike(one: str, other: str) -> bool:
    return any(word[:3] in one.lower() for word in other.lower().split() if len(word) > 2)


def arms_in_prose(said: Sequence[Said]) -> list[Arm]:
    """For one whose stats name no weapon: the first `name (dice)` in the sentences under them."""
    for each in (each for each in said if each.key == PROSE):
        for clause in clauses(each.value[: 10 * LONGEST_CLAUSE]):
            arm = read_arm(clause[:LONGEST_CLAUSE])
            if arm.dice and not arm.remark and "(" in clause and _is_weapon(arm, LOOSE, ()):
                return [arm]
    return []
