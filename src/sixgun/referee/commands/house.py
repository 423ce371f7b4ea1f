"""Changing the house rules."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import Field

from sixgun.core.charts import Figures, Rows
from sixgun.core.errors import SixgunError
from sixgun.core.fields import read_fields
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.house import load_house, written_house
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.commands.arguments import Keys
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import Command, Step
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules


class SetHouse(Command):
    """Put these house rules over the defaults, for the open scene and those to come.

    While dice are rolling, the scene takes them when its round is over.
    """

    do: Literal["set_house"] = "set_house"
    house: Keys
    was: Keys | None = Field(
        default=None,
        description="The rules that `house` was edited from. Only the edits are then made, so "
        "that a scene's own rules do not become the campaign's, and nobody else's edit is lost.",
    )

    def apply(self, step: Step) -> str:
        game, scene, old = step.game, step.game.open_scene, step.house
        game.house = self._over(step.rules, game.house)
        step.notify(*self._left_out(step.rules), *self._filled_in(step.rules))
        if scene is None:
            _rearm(game, old)
        else:
            scene.next_house = self._over(step.rules, scene.next_house or scene.house)
            if scene.rolling:
                step.notify("Saved. This scene takes the new rules when these dice are resolved.")
        return "a change of house rules"

    def _left_out(self, rules: Rules) -> Iterator[str]:
        """Names the cells that mean nothing in their row, such as a knife's ranges."""
        house = load_house(rules, self.house)
        for key, given in read_fields([r.field for r in rules.house_rules], self.house).items():
            chart = next(rule.kind for rule in rules.house_rules if rule.key == key)
            if isinstance(chart, Rows):
                rows = {fold(name): row for name, row in house[key].items()}
                for name, cells in given.items():
                    moot = cells.keys() & chart.moot(rows[fold(name)])
                    if labels := [field.label for field in chart.fields if field.key in moot]:
                        yield f"Left out, as the {name} has no use for them: {listed(labels)}."

    def _filled_in(self, rules: Rules) -> Iterator[str]:
        """Names the cells that were emptied, perhaps to mean none, and have a figure again."""
        fields, house = [r.field for r in rules.house_rules], load_house(rules, self.house)
        given, was = read_fields(fields, self.house), read_fields(fields, self.was or {})
        for rule in (r for r in rules.house_rules if r.key in given and r.key in was):
            chart, versions = rule.kind, [each[rule.key] for each in (was, given, house)]
            if not isinstance(chart, Rows | Figures):
                continue
            old, typed, new = (v if isinstance(chart, Rows) else {rule.title: v} for v in versions)
            for name in (name for name in typed if name in old and name in new):
                moot = chart.moot(new[name]) if isinstance(chart, Rows) else ()
                back = (old[name].keys() & new[name].keys()) - {*typed[name], *moot}
                cells = [f for f in chart.fields if f.key in back]
                if said := listed(f"{f.label} {f.kind.show(new[name][f.key])}" for f in cells):
                    yield f"An empty box takes its default, so {quoted(name)} has {said}."

    def _over(self, rules: Rules, present: Keys) -> Keys:
        new = _in_full(rules, self.house)
        if self.was is None:
            return new
        was, merged = _in_full(rules, self.was), _in_full(rules, present)
        for rule in rules.house_rules:
            key, by_row = rule.key, isinstance(rule.kind, Rows | Figures)
            if new[key] != was[key]:
                merged[key] = _edited(merged[key], was[key], new[key]) if by_row else new[key]
        return _in_full(rules, merged)


def _in_full(rules: Rules, written: Keys) -> Keys:
    return written_house(rules, load_house(rules, written))


def _edited(present: object, was: object, new: object) -> object:
    """The present value, with the edits that made `new` from `was`."""
    if not (isinstance(present, Mapping) and isinstance(was, Mapping) and isinstance(new, Mapping)):
        return new
    kept = {key: value for key, value in present.items() if key in new or key not in was}
    edits = [key for key in new if key not in was or new[key] != was[key]]
    return kept | {key: _edited(present.get(key), was.get(key), new[key]) for key in edits}


def take_up_new_rules(game: Game, scene: SavedScene) -> None:
    """Put the scene's waiting house rules in force, unless dice are rolling.

    A round is replayed under the rules that it began with, so a change waits for its end.
    """
    if scene.next_house is not None and not scene.rolling:
        old, new = scene.fight.house, house_of(game.rule_set, scene.next_house).played
        if scene.next_house != scene.house:
            scene.settle()
        scene.house, scene.next_house = scene.next_house, None
        scene.fight = replace(scene.fight, house=new)
        _rearm(game, old)


def _rearm(game: Game, old: object) -> None:
    for fighter in game.fighters:
        game.put(_rearmed(game.rule_set, fighter, old, game.house_in_force.played))


def _rearmed(rules: Rules, fighter: Fighter, old: object, new: object) -> Fighter:
    """The fighter with his weapons' figures from the new chart, where it still has their rows."""
    was, now = rules.write_fighter(fighter, old), rules.write_fighter(fighter, new)
    changed = {key: was[key] for key in was if was[key] != now[key]}
    with suppress(SixgunError):
        fighter = rules.amend(fighter, read_fields(sheet_fields(rules, new), changed), new)
    return fighter
