"""Who is on the scene but not in the fight: the unarmed, noncombatants, horses and mules."""

import re
from dataclasses import replace
from itertools import takewhile

from sixgun.reading.people.entry import LOOSE, NEARBY, Entry
from sixgun.reading.people.labels import FIGURES
from sixgun.reading.people.loadout import Loadout
from sixgun.reading.weapons.phrases import Arming
from sixgun.rules.common.weapon_kinds import most_like

_PEACEABLE = re.compile(
    r"(?i)(?:^ ?|[,;:.(-] ?|\b(?:is|are|an?|and|but|goes) )(unarmed|non-? ?combatant|bystander)s?\b"
    r"(?! ?\(?\d*d\d| (?:strike|attack|combat|damage|foe|opponent))"
)
MOUNT = re.compile(
    r"(?i)(?:^|[,(] ?)(?:(?!on |with |rid(?:es|ing) [ah])[\w'-]+ ){0,3}(?:war|pack)?"
    r"(horse|mule|pony|ponie|donkey|burro|mare|stallion|gelding|mustang)s?"
    r"(?: \d+| ?x ?\d+)? ?(?:$|[,(:.)-])"
)


def bystander_for(entry: Entry, loadout: Loadout, hands: str) -> str:
    """The word that makes him a bystander, if any. With no weapon, he is given fists or hooves."""
    texts = [each.text for each in entry.tokens if each.key != NEARBY and len(each.text) < 80]
    said = next(filter(None, map(_PEACEABLE.search, [entry.called, *texts])), None)
    arms = [each for each in loadout.attacks if each.dice or each.name.lower() != "unarmed"]
    if said and not (arms and said[1].lower() == "unarmed"):
        loadout.attacks = arms or [Arming(hands)]
        loadout.spare = [each for each in loadout.spare if not _PEACEABLE.fullmatch(each)]
        return said[1].lower()
    ahead = takewhile(lambda token: token.key not in FIGURES, entry.tokens)
    remarks = [each.text for each in ahead if each.key == LOOSE and len(each.text) < 80]
    mount = next(filter(None, map(MOUNT.search, [entry.called, *remarks])), None)
    # "Crazy Horse" with a rifle is no horse.
    if mount and all(not a.name or most_like(a.name, ("teeth", "claws")) for a in arms):
        loadout.attacks = [replace(a, name=a.name or "hooves") for a in arms or [Arming("")]]
        return mount[0].strip(" ,(:.)-").lower()
    return ""
