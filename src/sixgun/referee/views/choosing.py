"""The part of a view that offers a fighter his choices, and shows the one that he made."""

from collections.abc import Iterator
from itertools import product

from sixgun.referee.commands.calm import is_done_now
from sixgun.referee.plans import Planner
from sixgun.referee.remembering import once_for_each
from sixgun.referee.state import PASSED_ROUND, Game
from sixgun.referee.step import Viewer
from sixgun.referee.views.cards import knows
from sixgun.referee.views.choice_words import in_words
from sixgun.referee.views.fighter_shapes import AimView, ChoiceView, Choosing, OptionView, SightView
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import Choice, Option
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

MOST_WEIGHED = 24  # the likeliest targets, whose chances are worked out
PICKED = "The draw came before you had sealed a target, so Sixgun picked one."
TARGET_GONE = "You can no longer aim at that target. Choose again."
SEALED_ELSEWHERE = "A target was sealed on another screen. It stands, unless you seal a new one."
IMPOSSIBLE = "That cannot be done. Choose again."


def is_sealed(game: Game, viewer: Viewer, fighter: Fighter) -> bool:
    """Whether his target is kept even from one who acts for him.

    No phone reads what another sealed, and a referee may ask not to see players' targets.
    """
    scene = game.open_scene
    if not (scene and scene.sealed):
        return False
    sealed_on = scene.sealed_on.get(fighter.id)
    if viewer.referee:
        return sealed_on == PASSED_ROUND or (game.blind and fighter.player)
    return sealed_on not in (None, viewer.phone)


def choosing(game: Game, viewer: Viewer, fighter: Fighter, *, afresh: bool = False) -> Choosing:
    """His options, his choice and what to suggest. `afresh` hides a choice already made."""
    rules, scene = game.rule_set, game.open_scene
    here = scene if scene and fighter.id in scene.fight.fighters else None
    shown: Choosing = {
        "options": [],
        "chosen": None,
        "choice": None,
        "suggested": None,
        "usual": None,
        "why": None,
        "trades": {},
        "sight": dict(_sight(game, viewer, fighter)) if here else {},
    }
    if here is None:
        return shown
    if here.under_way and not here.open_to(fighter.id):
        shown["why"] = PICKED if fighter.id in here.under_way.unsealed else None
        return shown
    sealed = is_sealed(game, viewer, fighter)
    if sealed and Planner(rules, here, fighter).chosen:
        shown["why"] = SEALED_ELSEWHERE
    if afresh or sealed:
        here = here.model_copy(update={"choices": {}})
    planner = Planner(rules, here, fighter, secrets=viewer.behind_the_screen)
    shown["options"] = [_offered(game, viewer, planner, option) for option in planner.options]
    shown["trades"] = rules.stance_trades(here.fight.house)
    if chosen := planner.chosen:
        shown["chosen"] = in_words(chosen, fighter, here.fight)
        shown["choice"] = _keys(planner, chosen)
    if planner.options:
        usual = planner.suggested
        shown["usual"] = in_words(usual, fighter, here.fight)
        shown["suggested"] = _keys(planner, usual)
        if lapsed := planner.lapsed:
            shown["why"] = TARGET_GONE if lapsed.target else IMPOSSIBLE
    return shown


def _keys(planner: Planner, choice: Choice) -> ChoiceView:
    return {
        "action": choice.action,
        "weapon": choice.weapon,
        "target": planner.fight[choice.target].name if choice.target else None,
        "stance": choice.stance,
        "note": choice.note,
        "place": choice.place,
        "modifiers": list(choice.modifiers),
        "location": choice.location,
        "item": choice.item,
    }


def _sight(game: Game, viewer: Viewer, fighter: Fighter) -> Iterator[tuple[str, SightView]]:
    for other in game.cast.values():
        if game.scene and other.id != fighter.id and viewer.sees(other):
            sight = game.rule_set.sight(game.scene.fight, fighter, other)
            yield other.name, {"seen": sight.seen, "yards": sight.yards, "cover": sight.cover}


def _offered(game: Game, viewer: Viewer, planner: Planner, option: Option) -> OptionView:
    rules, fight, fighter = planner.rules, planner.fight, planner.fighter
    targets = [fight[key] for key in option.targets]
    trades = _modifier_trades(fight.house, rules)
    ready = rules.ready_modifiers(fight.house)
    action = action_of(fight, option)
    return {
        "action": option.action,
        "phrase": action.phrase,
        "hostile": action.hostile,
        "has_note": action.has_note,
        "needs_place": option.needs_place,
        "at_once": is_done_now(fight, Choice(option.action)),
        "items": {fight[key].name: list(names) for key, names in option.items.items()},
        "vantages": _vantages(planner, option),
        "weapon": option.weapon,
        "targets": [each.name for each in targets],
        "stances": list(option.stances),
        "usual_stance": planner.usual_stance(option),
        "distances": {t.name: rules.how_far(fight, fighter, t, option.weapon) for t in targets},
        "aims": {
            each.name: _aim(planner, option, each, nth < MOST_WEIGHED and knows(game, viewer, each))
            for nth, each in enumerate(targets if action.attacks else ())
        },
        "places": [
            {
                "name": n,
                "words": rules.way_to(fight, fighter, n) if action.moves or action.attacks else "",
            }
            for n in option.places
        ],
        "modifiers": [
            {
                "name": name,
                "trade": trades[name],
                "locations": list(option.locations) if ready[name].get("called") else [],
            }
            for name in option.modifiers
        ],
    }


@once_for_each
def _modifier_trades(house: object, rules: Rules) -> dict[str, str]:
    return rules.modifier_trades(house)


def _vantages(planner: Planner, option: Option) -> dict[str, list[str | None]]:
    """The places from which each target can be attacked, for those where some will not do."""
    found: dict[str, list[str | None]] = {}
    for key in option.targets if option.places else ():
        tries = (Choice(option.action, option.weapon, key, place=p) for p in (None, *option.places))
        places = [each.place for each in tries if option.allows(each)]
        if len(places) <= len(option.places):
            found[planner.fight[key].name] = places
    return found


def _aim(planner: Planner, option: Option, target: Fighter, with_chances: bool) -> AimView:
    """Range and cover to one target, and `with_chances` the chance to hit, which tells his AC."""
    rules, fight, fighter = planner.rules, planner.fight, planner.fighter
    sight = rules.sight(fight, fighter, target)
    plain = rules.aim(fight, fighter, Choice(option.action, option.weapon, target.id))
    chances = {}
    if with_chances and plain.chance is not None:
        # Trick shots are many, and would be worked out for every friend on every phone.
        tricks = option.modifiers if target.side != fighter.side else ()
        for stance, extra in product(option.stances, [(), *((each,) for each in tricks)]):
            choice = Choice(option.action, option.weapon, target.id, stance, modifiers=extra)
            chance = rules.aim(fight, fighter, choice).chance or 0
            chances["+".join((stance, *extra))] = round(100 * chance)
    return {
        "yards": sight.yards,
        "range": plain.band,
        "cover": sight.cover,
        "chances": chances or None,
    }
