"""All of one person's weapons and gear, from lists such as `2 claws/1 bite` and `1-3/1-3/1-8`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from sixgun.reading.people.entry import LOOSE, NEARBY, PROSE, Entry, Token
from sixgun.reading.people.labels import FIGURES, SENTENCE_WORD
from sixgun.reading.weapons.phrases import (
    DICE,
    DIE,
    Arming,
    clauses,
    is_gun,
    is_weapon_word,
    read_attack,
)
from sixgun.rules.common.weapon_kinds import most_like

WEAPON_KEYS = ("weapon", "attacks", "damage", "gear", LOOSE)
LONGEST_CLAUSE = 300
MOST_WORDS = 5

_ROUTINE = re.compile(r"\[(\d[^\[\]]{0,200}\))\]")  # "[2 x claw (1d4), 1 x bite (1d8)] or breath"
_TALLIED = re.compile(  # "3 (2 claws, bite)"
    r"(?i)^\d\d?(?: ?(?:-|or|to) ?\d\d?)? ?\((?!\d+ ?- ?\d)([^()]{1,200})\)"
)
_OPENS_WITH_DICE = re.compile(rf"(?i)[(\[#]?(?:{DIE}|\d+-\d)")
_HOW_MANY = re.compile(  # "packs of 2d6", "summons d4 crows"
    rf"(?i:\b(?:of|in|to|no\.?|number|appearing):? ){DIE}|[a-z]s {DIE} [a-z]{{1,20}}s$"
)
_DICE_FIRST = re.compile(rf"\({DIE}(?: [a-z]+){{1,2}}(?<![^s]s)\)")  # "a choking fit (d8 noose)"


def attacks_in(text: str, key: str = LOOSE) -> list[Arming]:
    """Each item of a list. In `hatchet or pitchfork (d8)` the dice are for both."""
    attacks: list[Arming] = []
    shares = False  # whether the list that is being gone back through has dice for all
    for clause, joint in reversed([each for each in clauses(text) if each[0]]):
        attack = read_attack(clause[:LONGEST_CLAUSE], is_damage=key == "damage")
        attack = attack if len(clause) <= LONGEST_CLAUSE else Arming("", written=clause)
        after = attacks[-1] if attacks and key != "damage" else Arming("")
        bare = attack.name[-1:].isalpha() and not attack.dice and clause.count(" ") < 4
        bare = bare and "(" not in clause
        alike = bare and is_gun(attack.name) == is_gun(after.name)
        joined = joint in ("or", "/", "and", "&") or (shares and alike and is_weapon_word(clause))
        # "1 x gaze or 1 x bite (1d6)" and "flees or uses a knife (d6)" share nothing.
        start = after.written.lstrip("0123456789x ") if joint != "or" else after.written
        has_dice = after.dice and after.name and start.startswith(after.name)
        shares = bool(bare and joined and has_dice)
        if after.written.lower() == "blast" and attack.dice:
            attacks[-1] = replace(attack, blast=True)
        elif joint == "/" and DICE.fullmatch(clause) and DICE.match(after.written):  # "d6/d8 sword"
            attacks[-1] = replace(after, dice=attack.dice, remark=f"{after.dice} {after.remark}")
        elif shares and alike and joint in ("and", "&"):  # one attack with two names
            name = f"{attack.name} {joint} {after.name}"[:LONGEST_CLAUSE]
            attacks[-1] = replace(after, name=name, written=name)
        else:
            shared = replace(attack, dice=after.dice, blast=after.blast)
            attacks.append(shared if shares else attack)
    return attacks[::-1]


def _is_weapon(attack: Arming, key: str, table: Collection[str] = ()) -> bool:
    name = attack.name
    if name.count(" ") >= MOST_WORDS or len(name) > 60 or ":" in name:
        return False
    if key == LOOSE and _HOW_MANY.search(attack.written) and not is_weapon_word(name, table):
        return False
    if attack.dice:
        return key != "gear" or is_weapon_word(name, table) or "(" in attack.written
    if key in ("weapon", "attacks"):
        return bool(name)
    is_told = attack.written.find(name) > 10 and most_like(name, ["claws"])  # "waits for a blow"
    is_short = attack.written.count(" ") < 2 * MOST_WORDS and not SENTENCE_WORD.search(name)
    return is_short and not is_told and is_weapon_word(name, table)


def opens_with_weapon(text: str, *, whole: bool = False) -> bool:
    """Whether the words begin as a list of weapons does, and not as a sentence about one."""
    for attack in attacks_in(text[:LONGEST_CLAUSE].lstrip(" ,;:.-"))[:1]:
        bare = re.sub(r"[(\[][^()\[\]]*[)\]]?", "", attack.written)
        if whole and not attack.dice and not (bare.islower() or len(bare.split()) == 1):
            return False  # "Johnny Colt" is the next man's name
        return _is_weapon(attack, LOOSE) and len(bare.split()) <= MOST_WORDS
    return False


@dataclass
class Loadout:
    """What one person carries."""

    attacks: list[Arming] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)  # clauses that are no weapon


def read_loadout(entry: Entry, table: Collection[str]) -> Loadout:
    """Sort an entry's words into weapons, gear and the rest, pairing damage with attacks."""
    loadout, damage, doubtful, last_figure = Loadout(), list[Arming](), set[Arming](), ""
    for token in entry.tokens:
        last_figure = token.key if token.key in FIGURES else last_figure
        listed = _TALLIED.sub(_untallied, token.value) if token.key == "attacks" else token.value
        listed = _ROUTINE.sub(r"\1", listed) if token.key in WEAPON_KEYS else ""
        is_kit = token.key == "gear" and any(each.dice for each in loadout.attacks[:20])
        for attack in attacks_in(listed, token.key):
            # Dice that open a clause ahead of the stats say how many there are, or roll the hp.
            is_roll = token.key == LOOSE and bool(_OPENS_WITH_DICE.match(attack.written))
            is_roll = is_roll and not is_weapon_word(attack.name, table)
            is_hp = last_figure in ("hp", "hd") and listed.lstrip().startswith(attack.written)
            if is_roll and (not last_figure or (is_hp and attack.written[0] == "(")):
                loadout.spare.append(attack.written)
            elif _is_weapon(attack, token.key, table) and not (is_kit and not attack.dice):
                (damage if token.key == "damage" else loadout.attacks).append(attack)
                unknown = not attack.dice and not is_weapon_word(attack.name, table)
                if (token.key == "attacks" and unknown) or (is_roll and not attack.name):
                    doubtful.add(attack)
            elif token.key == "gear":
                loadout.gear.append(attack.written)
            elif token.key == LOOSE or attack.written != "1":  # one attack is what everyone has
                loadout.spare.append(token.text if attack.written == listed else attack.written)
    attacks = list(dict.fromkeys([*_with_damage(loadout.attacks, damage), *entry.attacks]))
    sure = [each for each in attacks if each not in doubtful] or [a for a in attacks if a.dice]
    kept, rolled = set(sure), {attack.name.lower() for attack in sure if attack.dice}
    loadout.spare += [attack.written for attack in attacks if attack not in kept]
    loadout.attacks = [each for each in sure if each.dice or each.name.lower() not in rolled]
    return loadout


def _untallied(tally: re.Match[str]) -> str:
    """The attacks in the brackets of "3 (2 claws, bite)"; "1 (see below)" is left as it is."""
    armed = DICE.search(tally[1]) or any(is_weapon_word(each) for each, _ in clauses(tally[1]))
    return tally[1] if armed else tally[0]


def _with_damage(attacks: Sequence[Arming], damage: Sequence[Arming]) -> list[Arming]:
    """Dice go to the attack of the same name, or else to the next that has none."""
    paired = list(attacks)
    waiting = [nth for nth, attack in enumerate(attacks) if not attack.dice][:20]
    # "Claw/claw/bite" may be "2 claws, 1 bite" against "1-3/1-3/1-6".
    one_each, repeats = sum(attacks[nth].times for nth in waiting) == len(damage), 0
    for dealt in damage:
        alike = [nth for nth in waiting if dealt.name and _alike(attacks[nth].name, dealt.name)]
        if repeats and not alike:
            repeats -= 1
            continue
        if alike or (waiting and dealt.dice and not is_weapon_word(dealt.name)):
            waiting.remove(nth := (alike or waiting)[0])
            named = attacks[nth]
            remark = f"{named.remark} {'' if alike else dealt.name} {dealt.remark}".strip()
            blast = dealt.blast or named.blast
            paired[nth] = replace(named, dice=dealt.dice, blast=blast, remark=remark)
            repeats = named.times - 1 if one_each else 0
        elif dealt.dice or not any(_alike(each.name, dealt.name) for each in attacks[:20]):
            paired.append(dealt)
    return sorted(paired, key=lambda attack: bool(damage) and not attack.dice)


def _alike(one: str, other: str) -> bool:
    return any(word[:3] in one.lower() for word in other.lower().split() if len(word) > 2)


def attacks_in_prose(tokens: Sequence[Token]) -> list[Arming]:
    """For one whose stats name no weapon: the first that has dice in the sentences under them."""
    for token in (token for token in tokens if token.key in (PROSE, NEARBY)):
        label, _, rest = token.value[:LONGEST_CLAUSE].replace(". ", ":", 1).partition(":")
        if label.count(" ") < 3 and is_weapon_word(label) and (dealt := read_attack(rest)).dice:
            return [Arming(label, dealt.dice, dealt.blast)]  # "Bite: d6 damage"
        text = token.value[: 10 * LONGEST_CLAUSE]
        for attack in [*attacks_in(text), *map(read_attack, _DICE_FIRST.findall(text))]:
            known = is_weapon_word(attack.name) or f"{attack.dice} weapon" in attack.written
            known = known and attack.remark.lower() == attack.remark
            sure = known or ("(" in attack.written and not attack.remark)
            if attack.dice and sure and _is_weapon(attack, LOOSE):
                return [attack]
    return []
