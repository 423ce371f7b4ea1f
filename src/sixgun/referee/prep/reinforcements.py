"""A prepared scene's people, sent into the scene that is being played."""

from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.fighters import enlist
from sixgun.reading.scene_writing import short_sheet
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arrivals import Newcomer, admit
from sixgun.referee.commands.pictures import set_picture
from sixgun.referee.prep.rehearsal import Rehearsal
from sixgun.referee.prep.state import Shelved
from sixgun.referee.step import Step
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.place_changes import named


def send_in(step: Step, shelved: Shelved, place: str | None) -> None:
    """Add its NPCs to the open scene, at places of the same name or else at `place`."""
    game, fight = step.game, step.scene.fight
    with blame("place", "Place"):
        place = named(place, fight.places) if place else None
    # As in the editor, so that the kept bring only this scene's notes to add to their own.
    rehearsal = Rehearsal(game, step.prep, shelved, "showing")
    npcs = [each for each in rehearsal.game.cast.values() if not each.player]
    left_out = [
        each
        for each in npcs
        if each.id in rehearsal.kept and (each.id in game.cast or each.state in ("dead", "down"))
    ]
    if left_out:
        names = listed(each.name for each in left_out)
        step.notify(f"Here already, or in no state to come: {names}.", secret=True)
    coming = [each for each in npcs if each not in left_out]
    if not coming:
        raise SixgunError(f"{quoted(shelved['name'])} has nobody to send in.")
    coming.sort(key=lambda each: (each.hidden, each.arrives or 0))  # numbered as they are met
    come = admit(step, [_newcomer(step, each, place) for each in coming])
    if place and (elsewhere := [each.name for each in come if each.place != place]):
        step.notify(
            f"Not at {place}, but where they were prepared: {listed(elsewhere)}.", secret=True
        )
    # A target is one of their own, who may have another name here, or someone whom both keep.
    ids = {key: key for key in rehearsal.kept if key in game.cast}
    ids |= {each.id: now.id for each, now in zip(coming, come, strict=True)}
    for each in coming:
        set_picture(game, ids[each.id], rehearsal.game.pictures.get(each.id))
    with amending(step, ruling=None):
        for each in coming:
            game.put(game.cast[ids[each.id]].but(target=ids.get(each.target or "")))


def _newcomer(step: Step, fighter: Fighter, place: str | None) -> Newcomer:
    """The fighter under the open scene's house rules, with his round counted from the present."""
    fight = step.scene.fight
    own = (name for name in fight.places if fold(name) == fold(fighter.place or ""))
    arrives = fighter.arrives and min(fighter.arrives + fight.round, MOST_ROUNDS)
    fighter = fighter.but(place=next(own, place), target=None, arrives=arrives)
    with blame(f"fighter {quoted(fighter.name)}"):
        sheet = short_sheet(step.rules, step.house, fighter)
        ((fighter, given),) = enlist(step.rules, step.house, sheet, taken=()).fighters
    return Newcomer(fighter, given, ())
