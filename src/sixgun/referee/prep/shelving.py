"""Turning a scene file's keys, or the open scene, into a prepared scene."""

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import entries
from sixgun.core.text import fold, printable, quoted
from sixgun.reading.scene_writing import house_changes, scene_keys_of
from sixgun.reading.scenes import build_scene, rules_of
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.commands.scenes import play_by
from sixgun.referee.prep.added_rows import rows_used
from sixgun.referee.prep.casting import known_in
from sixgun.referee.prep.pictures import with_pictures
from sixgun.referee.prep.state import Keys, Shelved, sheets_in
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import Step
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import Scene


def prepare_for(step: Step, rules: Rules) -> None:
    """Refuse rules that the campaign does not play, without choosing a game for it."""
    game = Game(rules=step.game.rules or step.prep.rules)
    play_by(Step(game, step.by, step.seed), rules)


def from_keys(step: Step, name: str, keys: Keys) -> Shelved:
    """A scene file's keys, checked and written as the shelf keeps them."""
    with blame(f"scene {quoted(name)}"):
        rules = rules_of(keys)
    prepare_for(step, rules)
    under = house_of(rules, step.game.house).values
    with blame(f"scene {quoted(name)}"):
        scene = build_scene(rules, keys, under, fewest=0, party_to_come=True)
    step.notify(*scene.warnings)
    own_house = next((value for key, value in keys.items() if fold(key) == "house"), {})
    written = scene_keys_of(scene, dict(entries(own_house)))
    # As in a scene that is opened at once, a player character's name means her, marked or not.
    players = {each.name: each.id for each in step.game.fighters if each.player}
    shelved: Shelved = {"name": name, "scene": written, "kept": players}
    shelved["rows"] = rows_used(rules, under, sheets_in(written))
    return {**shelved, "kept": {name: f.id for name, f in known_in(step.game, shelved).items()}}


def from_open_scene(step: Step, name: str) -> Shelved:
    """The open scene as the shelf would keep it: as it stood before the first shot."""
    now, rules = step.scene, step.rules
    earlier = step.before_play() if now.begun else None
    start = earlier.scene if earlier and earlier.scene else now
    if start.number != now.number:
        start = now
    if now.begun:
        step.notify("It is kept as it stood before the first shot, with anyone who came later.")
    fight = _as_it_was_set(start, now)
    for fighter in list(fight.fighters.values()):
        fight.put(_by_the_rules_now(step, fighter))
    rolls = {key: tuple(faces) for key, faces in start.queued.items()}
    under, values = house_of(rules, step.game.house).values, step.game.house_in_force.values
    scene = Scene(rules, fight, values, rolls, now.title, now.about)
    written = scene_keys_of(scene, house_changes(rules, under, values))
    return {
        "name": name,
        "scene": with_pictures(step, written, fight),
        "rows": rows_used(rules, under, sheets_in(written)),
        "kept": {each.name: key for key, each in fight.fighters.items() if each.kept},
    }


def _as_it_was_set(start: SavedScene, now: SavedScene) -> AnyFight:
    """The fight before any shot, with the map, the notes and the latecomers that it has now."""
    fight = start.fight.copy()
    fight.house, fight.places, fight.note = now.fight.house, now.fight.places, now.fight.note
    latest = start.fight.fighters | now.fight.fighters
    names_now = {each.at: each.name for each in fight.places.values()}
    renamed = {name: names_now.get(each.at) for name, each in start.fight.places.items()}
    for key, fighter in (now.fight.fighters | start.fight.fighters).items():
        as_set = not start.begun and key in start.fight.fighters and fighter.standing
        if fighter.kept or not as_set:
            fighter = fighter.healed().but(conditions=())
        place = fighter.place if fighter.place in fight.places else renamed.get(fighter.place)
        fight.put(fighter.but(place=place, note=latest[key].note))
    return fight


def _by_the_rules_now(step: Step, fighter: Fighter) -> Fighter:
    """The fighter without any stance or modifier whose row the house rules have since lost."""
    rules, house = step.rules, step.house
    sheet, usual = rules.write_fighter(fighter, house), rules.new_fighter({"name": "?"}, house)
    for field in sheet_fields(rules, house):
        try:
            field.kind.read(sheet[field.key])
        except SixgunError:
            fighter = rules.amend(fighter, {field.key: rules.values(usual)[field.key]}, house)
            step.notify(f"Left out, as its row is gone: {fighter.name}'s {field.key}.")
    return fighter


def shelf_name(keys: Keys, file_stem: str) -> str:
    """What a scene from a file is called on the shelf."""
    return printable(str(keys.get("title") or file_stem))[:80].strip()
