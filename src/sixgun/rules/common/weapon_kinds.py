"""Which of a game's weapons a name is most like: a Winchester is a rifle, and a bite is teeth."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from sixgun.core.text import fold

# The weapons that the words stand for, the nearest first, since a game may not have them all.
_KINDS = {
    "revolver": "revolver, pistol, gun, handgun, sixgun, six gun, sixshooter, six shooter, colt, "
    "peacemaker, remington, schofield, sidearm, shooting iron, colt army",
    "cap and ball revolver, revolver": "cap and ball, colt navy, navy colt, dragoon, lemat",
    "long barrel revolver, revolver": "buntline",
    "derringer": "derringer, deringer, sleeve gun, pocket pistol, pepperbox, holdout",
    "carbine": "carbine, spencer",
    "rifle": "rifle, winchester, henry, repeater, springfield, musket, long gun",
    "buffalo rifle": "sharps, sharps rifle, buffalo gun, elephant gun",
    "shotgun": "shotgun, coach gun, fowling piece, double barrel, gauge",
    "scattergun": "scatter gun, sawn off, sawed off, sawn off shotgun, sawed off shotgun, "
    "blunderbuss",
    "dynamite, thrown knife": "dynamite, bomb, grenade, explosive",
    "bow, revolver": "bow, longbow, shortbow, crossbow, arrow, sling",
    "thrown knife, knife": "throwing knife, dart, javelin, rock, boulder",
    "knife": "knife, knives, dagger, bowie, dirk, razor, stiletto, shiv, blade",
    "tomahawk, knife": "tomahawk, hatchet, axe, ax, handaxe, battleaxe, cleaver, pick, pickaxe, "
    "sickle, greataxe",
    "sabre, knife": "sabre, saber, sword, longsword, shortsword, greatsword, broadsword, cutlass, "
    "machete, rapier, scimitar",
    "club, knife": "club, cudgel, mace, hammer, warhammer, staff, quarterstaff, cane, stick, "
    "baton, spade, bottle, iron, shovel, crowbar, whip, bullwhip, flail, truncheon, morningstar, "
    "maul, chain, sledge, sledgehammer, lariat, lasso, quirt",
    "lance, knife": "lance, spear, pike, pitchfork, bayonet, halberd, polearm, trident, scythe",
    "fists, unarmed": "fist, punch, punches, knuckle, unarmed, bare hand",
    "teeth, unarmed": "teeth, tooth, bite, fang, jaw, beak, tusk, mandible, maw, peck, snakebite",
    "claws, unarmed": "claw, talon, hoof, hooves, horn, antler, gore, kick, butt, headbutt, "
    "trample, stomp, tail, sting, stinger, tentacle, pincer, pincher, paw, touch, slam, hug, "
    "constrict, constriction, crush, squeeze, ram, wing, limb, branch, vine, tendril, pseudopod, "
    "spine, quill, tongue, strike, blow, smash, bash, slap, swipe, rake, charge, swarm, buffet, "
    "grab, grapple, grasp, scratch, thrash, lash",
}
LIKE = {word: like.split(", ") for like, words in _KINDS.items() for word in words.split(", ")}
LONGEST_PHRASE = 4


def phrases_in(name: str, *, last_only: bool) -> Iterator[str]:
    """The runs of words in a name: the last and longest first, since the noun comes last."""
    words = re.findall(r"[^\W\d]+", fold(name))[-8:]
    for end in range(len(words), len(words) - 1 if last_only else 0, -1):
        for start in range(max(0, end - LONGEST_PHRASE), end):
            phrase = " ".join(words[start:end])
            yield from (phrase, phrase.removesuffix("s"), phrase.removesuffix("es"))


def most_like(name: str, table: Collection[str]) -> str | None:
    """The folded name of the weapon in the table, if any is like it."""
    for phrase in (fold(name), *phrases_in(name, last_only=False)):
        for kind in (phrase, *LIKE.get(phrase, ())):
            if kind in table:
                return kind
    return None


# The broad sorts of weapon, each with the tags that the rules and the phrases go by.
_SORTS = {
    "revolver": "gun bullet",
    "derringer": "gun bullet",
    "carbine": "gun bullet long",
    "rifle": "gun bullet long",
    "buffalo rifle": "gun bullet long",
    "shotgun": "gun buckshot",
    "scattergun": "gun buckshot",
    "dynamite": "blast",
    "bow": "bow",
    "thrown knife": "thrown",
    "knife": "melee blade",
    "club": "melee club",
    "unarmed": "melee fist",
    "teeth": "melee teeth",
    "claws": "melee claws",
}


@lru_cache(maxsize=1024)
def tags_like(name: str, kind: str, melee: bool | None = None) -> tuple[str, ...]:
    """The tags of the sort that a weapon is most like, if any. `melee` narrows the choice."""
    # A weapon that is like no other follows one of these rows, so they say less than its name.
    for word in (name, kind) if kind in ("", "revolver", "knife", "unarmed") else (kind, name):
        tags = tuple(_SORTS.get(most_like(word, _SORTS) or "", "").split())
        if tags and melee in (None, "melee" in tags):
            return tags
    return ()
