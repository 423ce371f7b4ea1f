"""Playing a resolution a beat at a time, across commands and restarts.

The rules' generator cannot be saved. So each time that a resolution goes on it is played again
from its start, with the same dice and amendments, in silence up to the last beat that was told.
docs/architecture.md has a worked example.
"""

from sixgun.core.dice import DiceWanted
from sixgun.core.story import spoken
from sixgun.referee.amendments import amend, coming_into_sight, number_as_met
from sixgun.referee.dice import dice_for, keep_dice, wait_for
from sixgun.referee.state import Resolution, Stop, ToldBeat
from sixgun.referee.step import PLAYERS, Step
from sixgun.rules.common.events import Announced, Beat, Shot
from sixgun.rules.common.interruptions import Pause


class Replay:
    """Plays a resolution again, silently, up to a given number of beats."""

    def __init__(self, step: Step, resolution: Resolution, beats: int) -> None:
        self.step, self.resolution = step, resolution
        self.fight = resolution.start.copy()
        self.dice = dice_for(step, resolution)
        self.played = 0
        self._beats = step.rules.resolve(
            self.fight, resolution.choices, self.dice, refereed=resolution.refereed
        )
        self._amend(after=0)
        self.dice.asking = False  # nobody is asked about the past
        while self.played < beats and self.next_beat() is not None:
            pass
        self.dice.asking = True

    def next_beat(self, *, stops: bool = False) -> Beat | None:
        """Play one more beat, or give None at the end. Raises `DiceWanted` for a real die."""
        scene = self.step.scene
        clock = (*scene.clock[:2], self.played)
        self.dice.seed = self.step.seed.at(scene, self.resolution.moment, clock)
        beat = next(self._beats, None)
        while isinstance(beat, Pause):  # it is no beat, so stops change nothing in a round
            if stops and self.resolution.passed.keys().isdisjoint(_stop_at(beat).keys):
                return beat
            beat = next(self._beats, None)
        if beat is None:
            self._amend(after=None)
        else:
            self.played += 1
            self._amend(after=self.played)
        return beat

    def _amend(self, after: int | None) -> None:
        for amendment in self.resolution.amendments:
            if amendment.after == after:
                amend(self.step.rules, self.fight, amendment)


def _resumed(step: Step, resolution: Resolution) -> Replay:
    replay = Replay(step, resolution, len(resolution.beats))
    if resolution.beats:  # what was told stands, even if a rule has been mended since
        for fighter in step.scene.fight.fighters.values():
            replay.fight.put(fighter)
    return replay


def advance(step: Step, resolution: Resolution) -> None:
    """Tell the beats that have been asked for, or stop at the first real die that is missing."""
    replay, numbered_at = _resumed(step, resolution), 0
    stood_at, resolution.stop = resolution.stop, None
    while not resolution.done:
        try:
            beat = replay.next_beat(stops=resolution.stops)
        except DiceWanted as missing:
            if resolution.more_asked_for:
                wait_for(step, resolution, replay.dice, missing)
            return
        resolution.wanted = []
        if isinstance(beat, Pause):
            _stand_still(step, resolution, _stop_at(beat), stood_at)
            return
        if beat is None:
            resolution.done = True
        elif resolution.more_asked_for or not _shows_players_anything(beat):
            found = coming_into_sight(step.scene.fight, replay.fight) if resolution.refereed else []
            if found and numbered_at != replay.played and number_as_met(step, found):
                # The beat has his old name, so it is played again. Only once: new names roll anew.
                numbered_at, replay = replay.played, _resumed(step, resolution)
                continue
            # A beat that players would not see goes with the one before: a pause would betray it.
            _tell(step, resolution, beat)
        else:
            return
        step.scene.fight = replay.fight.copy()
        keep_dice(step, resolution, replay.dice)


def _stop_at(pause: Pause) -> Stop:
    return Stop(kind=pause.kind, who=list(pause.who))


def _stand_still(step: Step, resolution: Resolution, stop: Stop, stood_at: Stop | None) -> None:
    """Every command plays the round up to its stop again, and finds it as it was left."""
    if stood_at and set(stop.keys).intersection(stood_at.keys):
        resolution.stop = stood_at.model_copy(update={"who": stop.who})
        return
    stop.at_once = resolution.until is None
    resolution.stop, resolution.until = stop, len(resolution.beats)
    for key in stop.who if stop.kind == "choose" else ():
        if key in resolution.chosen:  # it stands, unless she changes it
            step.scene.choices.setdefault(key, resolution.choices.get(key))


def _tell(step: Step, resolution: Resolution, beat: Beat) -> None:
    shots = [(event.shooter.id, event.target.id) for event in beat if isinstance(event, Shot)]
    told = ToldBeat(passage=step.tell(beat), shots=shots, free=not _worth_a_tap(beat))
    resolution.beats.append(told)
    if resolution.until is not None and told.free:
        resolution.until += 1


def _shows_players_anything(beat: Beat) -> bool:
    """Whether it has a sentence or a mark for them. Sums alone are no news."""
    return any(t["kind"] == "mark" or spoken(t) for event in beat for t in event.tell(PLAYERS))


def _worth_a_tap(beat: Beat) -> bool:
    return _shows_players_anything([event for event in beat if not isinstance(event, Announced)])
