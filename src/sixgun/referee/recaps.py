"""Each scene in at most five lines, made only from what all the players could see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from sixgun.campaign.history import Passage
from sixgun.core.story import Told, line
from sixgun.core.text import listed
from sixgun.referee.log import Chapter, chapters
from sixgun.referee.state import Game, Recap, SavedScene
from sixgun.referee.step import THE_TABLE, Step
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

MOST_LINES = 5
MOST_NAMED = 6
FATES = {"dead": "died", "down": "fell", "fled": "fled", "surrendered": "surrendered"}


def harms(rules: Rules, fighter: Fighter) -> list[str]:
    """What a recap tells of him: that he is dead, down or has yielded, and each crippled limb."""
    limbs = rules.condition(fighter).get("crippled", ())
    return [*filter(None, [fighter.state]), *limbs]


def recap_of(rules: Rules, scene: SavedScene) -> Recap:
    """The scene as it stands. There are no lines if nothing has happened in it."""
    seen = [each for each in scene.fight.fighters.values() if not each.unseen]
    seen.sort(key=lambda each: not each.player)
    fates, maimed = defaultdict[str, list[str]](list), []
    for fighter in seen:
        new = [h for h in harms(rules, fighter) if h not in scene.came_with.get(fighter.id, ())]
        if fighter.state in new:
            fates[fighter.state].append(fighter.name)
        if fighter.state != "dead" and (limbs := [each for each in new if each not in FATES]):
            maimed.append(f"{fighter.name} ({', '.join(limbs)})")
    told = {state: f"{_some(names)} {FATES[state]}." for state, names in fates.items()}
    lines = [
        *_outcome(scene, seen),
        " ".join(told[state] for state in ("dead", "down") if state in told),
        " ".join(told[state] for state in ("fled", "surrendered") if state in told),
        f"Maimed: {_some(maimed)}." if maimed else "",
    ]
    lines = list(filter(None, lines))
    # Her last words are likeliest to be where the story stands.
    lines += scene.said[len(lines) - MOST_LINES :]
    return Recap(title=scene.title or "A gunfight", lines=lines)


def _outcome(scene: SavedScene, seen: Sequence[Fighter]) -> Iterator[str]:
    """Who won, if there was a fight."""
    if not (scene.fight.round or any(each.shots for each in seen)):
        return
    sides = list(dict.fromkeys(each.side for each in seen if each.counts))
    left = [side for side in sides if any(f.side == side and f.in_fight for f in seen)]
    if not left:
        yield "Nobody was left standing."
    elif len(left) > 1:
        yield f"Nothing was settled between {_some(left)}."
    elif beaten := [side for side in sides if side not in left]:
        yield f"{left[0]} beat {_some(beaten)}."


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED + 1
    return listed(names if more < 2 else [*names[: MOST_NAMED - 1], f"{more} others"])


@contextmanager
def recapped(step: Step, before: Fighter, after: Fighter) -> Iterator[None]:
    """Correct an ended scene's recap if someone dies, or lived after all. Healing leaves it."""
    game, scene = step.game, step.game.scene
    if not scene or (before.state == "dead") == (after.state == "dead"):
        yield
        return
    was = recap_of(step.rules, scene)
    yield
    if after.id not in game.cast or "dead" in scene.came_with.get(after.id, ()):
        # His death was in an earlier scene, of which only the words are kept.
        told = (text for recap in game.recaps.values() for text in recap.lines)
        outdated = before.state == "dead" and any(after.name in text for text in told)
    elif game.recaps.get(scene.number) == was:
        game.recaps[scene.number], outdated = recap_of(step.rules, scene), False
    else:  # she may have reworded it, or the fallen have got up since
        outdated = scene.number in game.recaps and not after.unseen
    if outdated:
        step.notify(f"The recap is unchanged. See what it says of {after.name}.", secret=True)


def recaps_in(game: Game) -> dict[int, Recap]:
    """The recaps of the scenes that have ended, by number. Those with no lines are left out."""
    recaps, scene = dict(game.recaps), game.scene
    # The scene may have been ended by a Sixgun that kept no recaps.
    if scene and scene.ended and scene.number not in recaps:
        recaps[scene.number] = recap_of(game.rule_set, scene)
    return {number: recap for number, recap in recaps.items() if recap.lines}


def recap_story(game: Game, backwards: Iterable[Passage]) -> list[Told]:
    """Every scene's recap, and the open one's so far, as a story to print."""
    recaps, story = game.recaps | recaps_in(game), list[Told]()
    if scene := game.open_scene:
        recaps[scene.number] = recap_of(game.rule_set, scene)
    for number, chapter in enumerate(chapters(backwards, game, THE_TABLE)):
        recap = recaps.get(number) or _from_its_story(chapter)
        if recap.lines:
            story += [line(recap.title, "title"), *map(line, recap.lines)]
    return story


def _from_its_story(chapter: Chapter) -> Recap:
    """For a scene from before recaps were kept: the last falls that the players were told of."""
    falls = [t["text"] for t in chapter.told if t["kind"] == "line" and t["tone"] == "fall"]
    return Recap(title=chapter.title["text"] if chapter.title else "", lines=falls[-MOST_LINES:])
