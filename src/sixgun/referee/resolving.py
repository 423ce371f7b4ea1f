"""Running a resolution again from its frozen inputs, as far as the referee and the dice allow."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from sixgun.core.dice import DiceWanted, TableDice, Typed
from sixgun.referee.game import (
    Amendment,
    Resolution,
    Rolling,
    ToldBeat,
    dump_fighter,
    load_fighter,
)
from sixgun.referee.luck import PatientDice
from sixgun.referee.step import TABLE, Step
from sixgun.rules.common.events import Announced, Beat, Noted, Shot
from sixgun.rules.common.fight import Fight


def dice_for(step: Step, rolling: Rolling) -> TableDice:
    scene, kind = step.scene, TableDice if step.strict else PatientDice
    seed = step.luck.seed(scene, rolling.moment, scene.clock)
    return kind(seed, rolling.known(), deepcopy(scene.queued), set(step.game.by_hand))


def keep_dice(step: Step, rolling: Rolling, dice: TableDice, *, told: bool) -> None:
    """The program's dice are kept only once told, so that until then they can be rolled anew."""
    kept = {
        slot: face
        for slot, face in dice.known.items()
        if told or isinstance(face, Typed) or slot in rolling.faces
    }
    rolling.remember(kept)
    for name, why in _set_aside(dice).items():
        if name in step.scene.queued:
            step.tell([Noted(f"The rolls written for {name} are set aside: {why}")])
    step.scene.queued = {name: [*faces] for name, faces in dice.queued.items() if faces}


def _set_aside(dice: TableDice) -> dict[str, str]:
    return dict(dice.set_aside) if isinstance(dice, PatientDice) else {}


class Replay:
    """A resolution brought back, in silence, to just after one of its told beats."""

    def __init__(self, step: Step, resolution: Resolution, beats: int) -> None:
        self.step, self.resolution = step, resolution
        self.fight = resolution.start.copy()
        self.dice = dice_for(step, resolution)
        self.count = 0
        self._beats = step.rules.resolve(self.fight, resolution.choices, self.dice)
        self._amend(0)
        by_hand, self.dice.by_hand = self.dice.by_hand, ()
        while self.count < beats and self.next_beat() is not None:
            pass
        self.dice.by_hand = by_hand

    def next_beat(self) -> Beat | None:
        scene = self.step.scene
        clock = (*scene.clock[:2], self.count)
        self.dice.seed = self.step.luck.seed(scene, self.resolution.moment, clock)
        beat = next(self._beats, None)
        if beat is not None:
            self.count += 1
            self._amend(self.count)
            return beat
        # A moved shot can leave fewer beats than an amendment was anchored after.
        for amendment in self.resolution.amendments:
            if amendment.after is not None and amendment.after > self.count:
                self._apply(amendment)
                for name in amendment.fighters:
                    self.fight.put(self.fight[name].after_the_round())
        self._amend(None)
        return None

    def _amend(self, after: int | None) -> None:
        for amendment in self.resolution.amendments:
            if amendment.after == after:
                self._apply(amendment)

    def _apply(self, amendment: Amendment) -> None:
        fight = self.fight
        for name, values in amendment.fighters.items():
            before = dump_fighter(fight[name]) if name in fight.fighters else {}
            fight.put(load_fighter(self.step.rules, before | values))
        if amendment.favoured is not None:
            fight.favoured = amendment.favoured


def advance(step: Step, resolution: Resolution) -> None:
    """Tell the beats that have been asked for, or stop at the first real die that is missing."""
    scene = step.scene
    replay = Replay(step, resolution, len(resolution.beats))
    if resolution.beats:  # what was told stands, even if a rule has been mended since
        for fighter in scene.fight.fighters.values():
            replay.fight.put(fighter)
    resolution.wanted = []
    told = _Checkpoint(replay)
    while True:
        asked_for = resolution.until is None or len(resolution.beats) < resolution.until
        try:
            beat = replay.next_beat()
        except DiceWanted as missing:
            told.save()
            if asked_for:
                resolution.wanted = list(missing.rolls)
                keep_dice(step, resolution, replay.dice, told=False)
            return
        if beat is None:
            told.save()
            scene.fight, resolution.done = replay.fight, True
            return
        # A beat that players would not see goes with the one before: a pause would betray it.
        seen = _seen_by_table(beat)
        if seen and not asked_for:
            told.save()
            return
        shots = [(e.shooter.name, e.target.name) for e in beat if isinstance(e, Shot)]
        resolution.beats.append(ToldBeat(passage=step.tell(beat), shots=shots))
        worth_a_tap = seen and not all(isinstance(event, Announced) for event in beat)
        if resolution.until is not None and not worth_a_tap:
            resolution.until += 1
        told = _Checkpoint(replay)


class _Checkpoint:
    """The fight and the dice as of the last beat told, safe from a look at the next."""

    def __init__(self, replay: Replay) -> None:
        self.step, self.resolution = replay.step, replay.resolution
        self.fight = replay.fight.copy() if replay.count else None
        queued = {name: [*faces] for name, faces in replay.dice.queued.items()}
        self.dice = PatientDice("", dict(replay.dice.known), queued)
        self.dice.set_aside = _set_aside(replay.dice)

    def save(self) -> None:
        if self.fight:
            self.step.scene.fight = self.fight
        keep_dice(self.step, self.resolution, self.dice, told=True)


def _seen_by_table(beat: Beat) -> bool:
    return any(True for event in beat for _ in event.tell(TABLE))


@contextmanager
def amending(step: Step) -> Iterator[None]:
    """Whatever is changed in the fight inside this becomes an input of the latest resolution."""
    scene = step.game.open_scene
    before = scene.fight.copy() if scene else None
    yield
    if scene is None or before is None or scene.amendable is None:
        return
    after, resolution = scene.fight, scene.amendable
    told = None if resolution.done else len(resolution.beats)
    for name, values in _changes(before, after).items():
        # Who acts is settled in the first beat, and a latecomer must not be among them.
        anchor = 1 if told == 0 and name not in resolution.start.fighters else told
        report = step.rules.report
        wounds = name in before.fighters and report(before[name]) != report(after[name])
        amendment = Amendment(after=anchor, fighters={name: values}, wounds=wounds)
        resolution.amendments.append(amendment)
    if after.favoured != before.favoured:
        resolution.amendments.append(Amendment(after=told, fighters={}, favoured=after.favoured))


def _changes(before: Fight[Any, Any], after: Fight[Any, Any]) -> Mapping[str, dict[str, Any]]:
    changes = {}
    for name, fighter in after.fighters.items():
        if fighter != before.fighters.get(name):
            old = dump_fighter(before[name]) if name in before.fighters else {}
            new = dump_fighter(fighter)
            changes[name] = {key: new[key] for key in new if key not in old or new[key] != old[key]}
    return changes


def amended_since(resolution: Resolution, beat: int) -> list[Amendment]:
    return [each for each in resolution.amendments if each.after is None or each.after > beat]


def rewind(step: Step, resolution: Resolution, beat: int) -> None:
    """Void this beat and those after it. The dice stay, and so does whoever has arrived since."""
    step.tellings.append({"void": [told.passage for told in resolution.beats[beat:]]})
    resolution.until = (
        None if resolution.done or resolution.until is None else len(resolution.beats)
    )
    resolution.beats, resolution.done = resolution.beats[:beat], False
    for amendment in amended_since(resolution, beat):
        for values in amendment.fighters.values():
            if "name" in values:
                amendment.after, values["late"] = beat, True
            elif amendment.after is not None and list(values) == ["aimed_at"]:
                amendment.after = beat  # a later shot stays moved, even if it now comes sooner
    step.scene.fight = Replay(step, resolution, beat).fight.copy()
