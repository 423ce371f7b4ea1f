"""Moves a shot that has been told to another target, by rewinding the round to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from sixgun.core.errors import SixgunError
from sixgun.referee.replay import Replay
from sixgun.referee.saving import Saved, dump_setting
from sixgun.referee.state import Amendment, Resolution
from sixgun.referee.step import Step
from sixgun.rules.common.events import Shot
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter


@dataclass
class ToldShot:
    step: Step
    shooter: Fighter
    resolution: Resolution
    beat: int

    @classmethod
    def by(cls, step: Step, shooter: Fighter) -> "ToldShot":
        resolution = step.scene.resolution
        beats = resolution.beats if resolution else []
        fired = [nth for nth, beat in enumerate(beats) if shooter.id in dict(beat.shots)]
        if resolution is None or not fired:
            raise SixgunError(f"{shooter.name} has no shot in the latest round to move.")
        if resolution.settled:
            raise SixgunError(SETTLED)
        step.between_calls()
        return cls(step, shooter, resolution, fired[0])

    @property
    def struck(self) -> list[Fighter]:
        shots = self.resolution.beats[self.beat].shots
        hit = dict.fromkeys(target for by, target in shots if by == self.shooter.id)
        return [self.step.scene.fight[key] for key in hit]

    @cached_property
    def before(self) -> AnyFight:
        """The fight as it stood when the shot was fired."""
        return Replay(self.step, self.resolution, self.beat).fight

    @property
    def others(self) -> list[Fighter]:
        """Those to whom it might be moved: whoever else was there and alive."""
        now, taken = self.step.scene.fight, {each.id for each in (self.shooter, *self.struck)}
        there = (each for each in self.before.fighters.values() if each.exposed)
        return [now[each.id] for each in there if each.id not in taken]

    def aimed_with(self, target: Fighter, instead_of: Fighter) -> tuple[str, ...]:
        """The ids of its targets once one is swapped. The others named for a blast are kept."""
        aimed = self.before[self.shooter.id].aimed_at or [each.id for each in self.struck]
        return tuple(dict.fromkeys(target.id if key == instead_of.id else key for key in aimed))

    def could_find(self, target: Fighter) -> bool:
        """Whether the rules would let the shot go there, found by playing its beat again."""
        before, pair = self.before, (self.shooter.id, target.id)
        if target.id not in before.fighters or before[target.id].arrives is not None:
            return False
        replay = Replay(self.step, self.resolution, self.beat)
        replay.dice.asking = False
        replay.fight.put(replay.fight[self.shooter.id].but(aimed_at=(target.id,)))
        shots = (event for event in replay.next_beat() or () if isinstance(event, Shot))
        fired = any(shot.shooter.id == self.shooter.id for shot in shots)
        # Either of them may have moved in that very beat.
        return fired and any(f.sees(f[pair[0]], f[pair[1]]) for f in (before, replay.fight))

    def rewind(self) -> None:
        """Take back the shot's beat and all later ones. Dice and latecomers are kept."""
        step, resolution, beat, before = self.step, self.resolution, self.beat, self.before
        since = amended_since(resolution, beat)
        staying = {passage for each in since if not each.ruling for passage in each.passages}
        struck = range(resolution.beats[beat].passage, step.game.passages + 1)
        step.tellings.append({"void": [passage for passage in struck if passage not in staying]})
        to_the_end = resolution.done or resolution.until is None
        taps = sum(not told.free for told in resolution.beats[beat:])
        resolution.until = None if to_the_end else beat + taps
        resolution.beats, resolution.done, resolution.wanted = resolution.beats[:beat], False, []
        resolution.passed = {key: n for key, n in resolution.passed.items() if n <= beat}
        resolution.stop = None
        earlier = [each for each in resolution.amendments if each not in since]
        later = [_moved_up(each, beat, before) for each in since if not each.ruling]
        resolution.amendments = earlier + later
        step.scene.fight = Replay(step, resolution, beat).fight.copy()


SETTLED = "The cast or the setting has changed since that shot. Undo that first."


def amended_since(resolution: Resolution, beat: int) -> list[Amendment]:
    return [each for each in resolution.amendments if each.after is None or each.after > beat]


def rulings_since(resolution: Resolution, beat: int) -> list[str]:
    return [each.ruling for each in amended_since(resolution, beat) if each.ruling]


def _moved_up(amendment: Amendment, beat: int, fight: AnyFight) -> Amendment:
    """The amendment, moved back to the rewound beat so that a latecomer or moved shot is kept."""
    if "places" in amendment.setting:
        amendment.setting["places"] = _notes_alone(amendment, fight)
    for values in amendment.fighters.values():
        if "id" in values:
            values["late"] = True
            if values.get("place") not in (None, *fight.places):  # it is taken back with the shot
                values["place"] = next(iter(fight.places), None)
        elif amendment.after is None and "aimed_at" in values:  # it is for the next round
            return amendment
    return amendment.model_copy(update={"after": beat})


def _notes_alone(amendment: Amendment, fight: AnyFight) -> Saved:
    """The map as it was at the shot, but with the amendment's notes, which are never undone."""
    then, now = (
        cast(dict[str, Saved], setting["places"])
        for setting in (dump_setting(fight), amendment.setting)
    )
    return {name: place | {"note": now.get(name, place)["note"]} for name, place in then.items()}
