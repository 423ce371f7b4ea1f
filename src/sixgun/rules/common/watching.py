"""Watching a door or a man: one held shot, fired out of turn."""

from collections.abc import Callable, Iterator, Mapping

from sixgun.rules.common.actions import AnyAction, action_of, register
from sixgun.rules.common.choices import ATTACK, Choice, Choices, Option
from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.targets import others

WATCH = "watch"

# Each watcher who fires, with the attack that he makes.
HeldShots = list[tuple[str, Choice]]


@register
class Watch(AnyAction):
    name = WATCH
    phrase = "watch {target}{place}"
    outlasts_the_fight = False

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        """Each place and each man that he sees and reaches."""
        for slot in (n for n in fighter.ready_slots() if not fighter.weapons[n].thrown):
            reach, here = fighter.reach_of(slot), fight.survey[fighter.place or fighter.at]
            if places := tuple(n for n in _watchable(fight, fighter) if here[n].range <= reach):
                yield Option(WATCH, slot, places=places)
            if targets := tuple(fight.within(fighter, others(fight, fighter), reach)):
                yield Option(WATCH, slot, targets)

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        watcher = fighter.but(watching=choice)
        if not keeps_watch(fight, watcher):
            return [Did(fighter, "has nothing left to watch.", tone="quiet")]
        fight.put(watcher.holding(choice.weapon or 0))
        if fighter.watching:
            return [Did(fighter, "keeps watch.", tone="quiet")]
        if choice.target:
            return [Did(fighter, "covers {}, and holds fire.", fight[choice.target], says="covers")]
        what = f"covers {choice.place}, and holds fire."
        return [Did(fighter, what, says="covers", place=choice.place)]

    def repeats(self, fighter: Fighter, choice: Choice) -> bool:
        return fighter.watching == choice


def keeps_watch(fight: AnyFight, watcher: Fighter) -> bool:
    """Whether he still has the means, and something to watch."""
    watch = watcher.watching
    if not (watch and watcher.standing and watch.weapon in watcher.ready_slots()):
        return False
    if watch.target:
        return fight.stands(watch.target) and not fight[watch.target].hidden
    return watch.place in _watchable(fight, watcher)


def _watchable(fight: AnyFight, watcher: Fighter) -> list[str]:
    """One who is in sight would give a hidden place away by covering it."""
    return [name for name, place in fight.places.items() if watcher.hidden or not place.hidden]


def set_off_by_plans(fight: AnyFight, about_to: Choices) -> HeldShots:
    """At someone who is about to attack or move: a watched man, or an enemy at a watched place."""
    actions = ((who, action_of(fight, choice)) for who, choice in about_to.items())
    stirring = [fight[who] for who, action in actions if action.attacks or action.moves]
    return _set_off(fight, stirring, lambda watcher, him: _named(watcher, him) or _at(watcher, him))


def set_off_by_entering(fight: AnyFight, were_at: Mapping[str, str | None]) -> HeldShots:
    """At an enemy who has just come into a watched place."""
    entered = [fight[who] for who, place in were_at.items() if fight[who].place != place]
    return _set_off(fight, entered, _at)


def _named(watcher: Fighter, him: Fighter) -> bool:
    return watcher.watching is not None and watcher.watching.target == him.id


def _at(watcher: Fighter, him: Fighter) -> bool:
    place = watcher.watching and watcher.watching.place
    return bool(place) and him.place == place and him.counts and him.side != watcher.side


def _set_off(
    fight: AnyFight, movers: list[Fighter], watches: Callable[[Fighter, Fighter], bool]
) -> HeldShots:
    """Each watcher's shot is at the first that he sees and reaches. The game then plays it."""
    shots: HeldShots = []
    for watcher in [fight[who] for who in fight.headcount.watchers]:
        if not (watcher.watching and keeps_watch(fight, watcher)):
            continue
        slot = watcher.watching.weapon or 0
        marks = [m.id for m in movers if m.standing and not m.hidden and watches(watcher, m)]
        if in_reach := fight.within(watcher, marks, watcher.reach_of(slot)):
            fight.put(watcher.but(watching=None))
            shots.append((watcher.id, Choice(ATTACK, slot, in_reach[0])))
    return shots


def were_waiting(fight: AnyFight, shots: HeldShots) -> list[Event]:
    """What is told before the shots themselves."""
    pairs = ((fight[who], fight[shot.target or ""]) for who, shot in shots)
    return [
        Did(watcher, "was waiting for {}.", mark, says="was_waiting") for watcher, mark in pairs
    ]
