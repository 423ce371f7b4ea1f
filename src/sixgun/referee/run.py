"""Plays a whole scene with nobody choosing, for `sixgun run`. Nothing is saved."""

from collections import defaultdict
from dataclasses import dataclass, field

from sixgun.core.dice import TableDice, given_or_fresh
from sixgun.core.errors import blame
from sixgun.core.fields import ValueDict
from sixgun.core.story import Told, plain_lines
from sixgun.core.text import quoted
from sixgun.rules.common.events import REFEREE, Beat
from sixgun.rules.common.scene import Scene, checked_rounds
from sixgun.rules.common.scene_events import FightEnded, SceneOpened


@dataclass(frozen=True)
class Outcome:
    """How a scene came out. `to_dict()` is what `sixgun run --json` prints."""

    rules: str
    seed: int
    rounds: int
    winner: str | None
    order: list[str] | None  # for a game in which sides take turns
    fighters: dict[str, ValueDict]
    warnings: list[str]
    _passages: list[list[Told]] = field(repr=False)

    @property
    def log(self) -> list[str]:
        return plain_lines(story_of(self))

    def to_dict(self) -> ValueDict:
        return {
            "rules": self.rules,
            "seed": self.seed,
            "rounds": self.rounds,
            "winner": self.winner,
            **({} if self.order is None else {"order": self.order}),
            "fighters": self.fighters,
            "log": self.log,
        }


def story_of(outcome: Outcome) -> list[Told]:
    return [told for passage in outcome._passages for told in passage]


def passages_of(outcome: Outcome) -> list[list[Told]]:
    """The story, divided as saved play would divide it."""
    return outcome._passages


def dice_seed(seed: object, moment: str, rerolls: int = 0) -> str:
    """The seed of one resolution's dice. Campaigns use it too, so a seed gives the same fight."""
    return f"{seed}|{moment}|{rerolls}"


def run(scene: Scene, seed: int | None = None, rounds: int | None = None) -> Outcome:
    """Play the scene, for at most `rounds` after the opening. One seed gives one fight."""
    rounds = checked_rounds(rounds)
    seed = given_or_fresh(seed)
    rules, fight, queued = scene.rules, scene.fight(), scene.queued_rolls()
    rolled: dict[str, list[int]] = defaultdict(list)
    beats: list[Beat] = [[SceneOpened(scene.title, scene.about, scene.start)]]
    with blame(scene.source):
        while rules.goes_on(fight, rounds):
            dice = TableDice(dice_seed(seed, fight.moment), queued=queued, rolled=rolled)
            beats += rules.resolve(fight, {}, dice)
    beats.append([FightEnded(rules, fight)])
    return Outcome(
        rules=rules.name,
        seed=seed,
        rounds=fight.round,
        winner=fight.winner,
        order=fight.turn_order() if rules.sides_take_turns else None,
        fighters={
            who: {
                **rules.report(fighter),
                **({"place": fighter.place} if fight.places else {}),
                "shots": fighter.shots,
                "rolls": rolled[who],
            }
            for who, fighter in fight.fighters.items()
        },
        warnings=[*scene.warnings, *left_over(queued)],
        _passages=[[told for event in beat for told in event.tell(REFEREE)] for beat in beats],
    )


def left_over(queued: dict[str, list[int]]) -> list[str]:
    return [
        f"fighter {quoted(name)}: rolls: left over and not used: "
        + ", ".join(map(str, faces[:20]))
        + (", ..." if len(faces) > 20 else ".")
        for name, faces in queued.items()
        if faces
    ]
