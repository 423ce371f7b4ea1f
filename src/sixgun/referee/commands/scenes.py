"""Setting a scene, and ending it."""

from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import read_fields
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.house import load_house, rule_set, written_house
from sixgun.reading.scenes import build_scene, rules_of, set_up, setting_fields, table_settings
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Keys, Name
from sixgun.referee.commands.arrivals import bring_back, bring_on, take_aim
from sixgun.referee.commands.calm import drop_choices, finish_chores
from sixgun.referee.commands.house import take_up_new_rules
from sixgun.referee.party import note_guests, party_in, party_side
from sixgun.referee.recaps import recap_of, recaps_in
from sixgun.referee.rulings import SceneChanged
from sixgun.referee.run import left_over
from sixgun.referee.saving import house_of
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Command, Step
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene_events import FightEnded


class OtherGame(SixgunError):
    """The scene is of the game that this campaign does not play."""


class StillOpen(SixgunError):
    """A scene is being played, so another cannot be set."""


class OpenScene(Command):
    """Set a scene, given as the keys of a scene file."""

    fewest: ClassVar[int] = 2
    do: Literal["open_scene"] = "open_scene"
    scene: Keys
    seed: int | None = None
    source: str = "scene"
    house: Keys | None = Field(
        default=None, description="House rules for this scene only, in place of the campaign's."
    )
    written_dice: bool = Field(default=True, description="Whether the fighters' `rolls` are used.")
    same_players: bool = Field(
        default=True,
        description="A name that is one of the campaign's player characters means that character, "
        "even where the scene does not mark it `player`, and groups are numbered as players meet "
        "them. If false, every name is played as it is written.",
    )

    def apply(self, step: Step) -> str:
        with blame(self.source):
            rules = rules_of(self.scene)
        play_by(step, rules)
        under = house_of(rules, step.game.house).values
        if self.house is not None:
            under = load_house(rules, self.house)
        with blame(self.source):
            scene = build_scene(rules, self.scene, under, fewest=self.fewest)
        fight = replace(scene.start, fighters={})
        house, party = written_house(rules, scene.house_values), party_in(step.game)
        saved = _set_stage(step, fight, house, self.seed, scene.title)
        saved.source, saved.about, saved.as_written = (
            self.source,
            scene.about,
            not self.same_players,
        )
        cast, roster = dict(scene.start.fighters), step.game.offstage.values()
        players = [each.name for each in roster if each.player and self.same_players]
        if unmarked := [name for name in players if name in cast and not cast[name].player]:
            cast |= {name: cast[name].but(player=True) for name in unmarked}
            step.notify(f"The campaign's own player characters: {listed(unmarked)}.", secret=True)
        step.notify(*_namesakes(scene.start, [each.name for each in roster]), secret=True)
        come = {name: bring_on(step, fighter) for name, fighter in cast.items()}
        take_aim(step, come.values())
        note_guests(step, party)
        fight.duelists = tuple(come[name].id for name in fight.duelists)
        if self.written_dice:
            saved.queued = {come[name].id: faces for name, faces in scene.queued_rolls().items()}
        step.notify(*scene.warnings, secret=True)
        return f"setting the scene {quoted(scene.title or self.source)}"


class OpenStreet(Command):
    """Set an empty scene, with only those of the party who are here."""

    do: Literal["open_street"] = "open_street"
    rules: Name

    def apply(self, step: Step) -> str:
        rules = rule_set(self.rules)
        play_by(step, rules)
        values, house = house_of(rules, step.game.house)
        _set_stage(step, rules.fight_type(house), written_house(rules, values), None)
        party = party_in(step.game)
        if absent := [each.name for each in party if each.id in step.game.away]:
            step.notify(f"Not here: {listed(absent)}.", secret=True)
        for member in (each for each in party if each.name not in absent):
            bring_back(step, member, {})
        return "setting an empty street"


class SetScene(Command):
    """Change the open scene's title, opening, tactics, morale, duelists, distance or note."""

    do: Literal["set_scene"] = "set_scene"
    values: Keys

    def apply(self, step: Step) -> str:
        scene = step.scene
        given = read_fields(table_settings(step.rules), self.values)
        if given.get("opening", scene.fight.opening) != scene.fight.opening:
            if scene.begun:
                raise SixgunError(
                    "The scene has begun. Call a fight, a standoff, a duel or a cease-fire instead."
                )
            scene.choices = {}
        scene.title = given.get("title", scene.title) or ""
        scene.about = given.get("about", scene.about) or ""
        before, after = scene.fight, set_up(step.rules, scene.fight, given)
        if scene.under_way and after.duelists != before.duelists:
            step.between_rounds("A change of duellists")
        fields = [f for f in setting_fields(step.rules) if f.key in given and f.key in vars(after)]
        changes = {
            field.key: (field.label, given[field.key])
            for field in fields
            if getattr(after, field.key) != getattr(before, field.key)
        }
        ruling = "a change to the scene"
        with amending(step, ruling if changes.keys() - {"note"} else None):
            scene.fight = after
            if scene.begun and changes.keys() - {"note"}:
                step.tell([SceneChanged(changes)])
        if "morale" in given:
            scene.next_house = (scene.next_house or scene.house) | {"morale": given["morale"]}
            take_up_new_rules(step.game, scene)
        return ruling


class EndScene(Command):
    """End the scene, whoever is still standing."""

    do: Literal["end_scene"] = "end_scene"

    def apply(self, step: Step) -> str:
        scene = step.scene
        if not scene.under_way:
            finish_chores(step)
            drop_choices(step)
        if scene.begun:
            step.tell([FightEnded(step.rules, scene.fight)])
        unused = {scene.fight[key].name: faces for key, faces in scene.queued.items()}
        step.notify(*left_over(unused), secret=True)
        scene.call, scene.resolution = None, None
        take_up_new_rules(step.game, scene)
        scene.choices, scene.last_choices, scene.last_attacks, scene.queued = {}, {}, {}, {}
        scene.ended = True
        step.game.recaps[scene.number] = recap_of(step.rules, scene)
        return "ending the scene"


def play_by(step: Step, rules: Rules) -> None:
    """Set the campaign's game if it has none yet, and refuse any other."""
    game = step.game
    game.rules = game.rules or rules.name
    if game.rules != rules.name:
        raise OtherGame(
            f"This campaign is played by the {game.rules} rules, and that is {rules.name}. "
            "A campaign keeps to one game: start another for it."
        )


def _namesakes(fight: AnyFight, kept: Collection[str]) -> list[str]:
    """A warning for each kept fighter in the scene whose name is almost one on the roster."""
    absent = {fold(name): name for name in kept if name not in fight.fighters}
    return [
        f"{quoted(name)} comes new, and is not the campaign's {quoted(absent[fold(name)])}. "
        "Spell them alike for one."
        for name, fighter in fight.fighters.items()
        if fighter.kept and name not in kept and fold(name) in absent
    ]


def _set_stage(
    step: Step, fight: AnyFight, house: Keys, seed: int | None, title: str = ""
) -> SavedScene:
    """Send the last scene's kept fighters to the roster, and start a new scene and its story."""
    game, last = step.game, step.game.scene
    if last and not last.ended and (last.begun or last.choices or last.calls):
        raise StillOpen(
            f"The scene {quoted(last.title or last.source or 'A gunfight')} is still open. "
            "Finish it or end it first."
        )
    game.party_side = party_side(game)
    if last:
        game.recaps = recaps_in(game) | game.recaps
        game.offstage |= {key: f for key, f in last.fight.fighters.items() if f.kept}
    game.offstage = {key: kept.but(days_rested=0) for key, kept in game.offstage.items()}
    game.by_hand = [key for key in game.by_hand if key in game.offstage]
    number = last.number + 1 if last else 1
    dice = f"{step.seed.secret}/{number}" if seed is None else str(seed)
    game.scene = SavedScene(number=number, seed=dice, house=house, fight=fight, title=title)
    if seed is not None:
        game.scene.old_rerolls = len(step.seed.rerolls)
    step.tell([], opens=True)
    step.tellings[-1]["told"]["title"] = title
    return game.scene
