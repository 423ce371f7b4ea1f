"""Putting the weapons and gear that an entry lists on its sheet."""

import re
from dataclasses import replace

from sixgun.core.errors import SixgunError
from sixgun.reading.people.bystanders import MOUNT, bystander_for
from sixgun.reading.people.draft import SheetDraft
from sixgun.reading.people.entry import NEARBY, Entry, Sheet
from sixgun.reading.people.labels import ARMED
from sixgun.reading.people.loadout import attacks_in_prose, read_loadout
from sixgun.reading.weapons.phrases import Arming, damage_in
from sixgun.rules.common.sheet import MOST_BACKUPS, MOST_GEAR, USUAL_WEAPON
from sixgun.rules.common.weapon_kinds import most_like
from sixgun.rules.common.weapons import NO_WEAPON

_NO_ATTACK = re.compile(r"(?i)NA\b|no\.? ?(?:app|enc)|number|treasure|TT\b|\W*\(\d*d[-+ \d]+\)")
_BEAST = re.compile(
    r"(?i)\b(?:wol(?:f|ves)|coyote|dog|hound|bear|grizzly|cougar|puma|lion|panther|jaguar|\w*cat"
    r"|\w*snake|rattler|viper|boar|javelina|\w*gator|crocodile|lizard|rat|bat|spider|badger)s?\b"
)


def arm(draft: SheetDraft, entry: Entry, *, two_guns: bool) -> list[str]:
    """Fill in the weapons and gear, and return the clauses that were neither."""
    loadout, chart = read_loadout(entry, draft.schema.chart.rows), draft.schema.chart
    none = [t.text for t in entry.tokens if t.key in ARMED and t.value.lower() in ("none", "nil")]
    if word := bystander_for(entry, loadout, chart.row_like("fists") or "fists"):
        draft.given["bystander"] = True
        draft.given |= {"mount": True} if MOUNT.search(entry.called) or MOUNT.search(word) else {}
        if all(token.key != "bystander" for token in entry.tokens):
            draft.mark("bystander", word, used=True)
    elif not loadout.attacks and none and not none[0].lower().startswith("backup"):
        draft.given["weapon"] = NO_WEAPON
    elif not loadout.attacks:
        loadout.attacks = attacks_in_prose(entry.tokens) or [Arming(USUAL_WEAPON)] * two_guns
        draft.doubts |= {"weapon": "it is not among the stats"} if loadout.attacks else {}
    attacks, spare = loadout.attacks, [each for each in loadout.spare if each not in none]
    if two_guns and attacks and not any(map(_is_pistol, attacks[1:])):
        attacks[0] = replace(attacks[0], times=2)
    _list_weapons(draft, attacks, is_beast=bool(_BEAST.search(entry.called)))
    if gear := ", ".join(loadout.gear):
        draft.given["gear"] = gear[:MOST_GEAR].strip()
        draft.ignored.append(gear[MOST_GEAR:])
    # Dice that no rule used may be the true weapon's, or those of one that was missed.
    has_dice = bool(attacks and attacks[0].dice)
    nearby = [each.text for each in entry.tokens if each.key == NEARBY and not has_dice]
    texts = (each for each in (*draft.ignored, *spare, *nearby) if not _NO_ATTACK.match(each))
    if unused := next(filter(None, map(damage_in, texts)), ""):
        draft.mark("backup" if has_dice else "weapon", unused)
    return spare


def _list_weapons(draft: SheetDraft, attacks: list[Arming], *, is_beast: bool) -> None:
    weapons = list[Sheet]()
    draft.ignored += [attack.written for attack in attacks[MOST_BACKUPS + 1 :]]
    for attack in attacks[: MOST_BACKUPS + 1]:
        named = replace(attack, name="bite") if is_beast and not attack.name else attack
        try:
            weapon, guess = draft.schema.weapon(named)
        except SixgunError as error:
            draft.refuse_or_note(error, attack.written)
            continue
        # "2 x revolver" is two shots, and "2 pistols (d6+d6)" is one attack.
        is_pair = attack.times == 2 and " x " not in attack.written and attack.dice.count("d") < 2
        copies = 2 if is_pair and _is_pistol(attack) else 1
        if weapon not in weapons:
            if guess and not draft.schema.chart.row_like(attack.name):
                draft.doubts.setdefault("backup" if weapons else "weapon", guess)
            elif guess:
                draft.notes.append(guess)
            weapons += [dict(weapon) for _ in range(copies)]
        unused = [attack.remark, "blast" if attack.blast and "blast" not in weapon else ""]
        unused += [f"{attack.times} attacks" if attack.times > copies else ""]
        draft.ignored += [f"{weapon['name']}: {words}" for words in unused if words]
    if weapons:
        draft.given |= {"weapon": weapons[0], "backup": weapons[1 : MOST_BACKUPS + 1]}


def _is_pistol(attack: Arming) -> bool:
    return most_like(attack.name, ("derringer", "revolver")) is not None
