"""The party: who belongs to it, who comes to the next scene, and on which side."""

from collections import Counter
from collections.abc import Collection, Iterable

from sixgun.core.text import listed
from sixgun.referee.state import Game
from sixgun.referee.step import Step
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.sheet import PARTY


def kept_in(game: Game) -> dict[str, Fighter]:
    """Everyone whom the campaign keeps, by id, in the latest scene or not."""
    return {f.id: f for f in game.fighters if f.kept}


def living_players(game: Game) -> list[Fighter]:
    """The player characters who are alive, guests included."""
    return [f for f in game.fighters if f.player and f.status != Status.DEAD]


def party_in(game: Game) -> list[Fighter]:
    """The player characters who go from scene to scene together, even those who are away."""
    return [f for f in living_players(game) if f.id not in game.guests]


def party_side(game: Game) -> str:
    """The side that the party goes back to after any scene. It is empty until there is one."""
    return game.party_side or _commonest_side(game, party_in(game))


def _commonest_side(game: Game, members: Iterable[Fighter]) -> str:
    """In a tie, the side with no NPCs on it, since the other is likelier to be a turncoat's."""
    in_sight_first = sorted(members, key=lambda each: each.unseen)
    sides = Counter(each.side for each in in_sight_first if each.side != each.name)
    of_npcs = {each.side for each in game.cast.values() if not (each.player or each.unseen)}
    return max(sides, key=lambda side: (sides[side], side not in of_npcs), default="")


def side_for(game: Game, member: Fighter) -> str:
    """The side that a player character comes on with, when the scene gives her none."""
    alone = all(each.id == member.id for each in party_in(game))
    return party_side(game) or (member.side if alone else PARTY)


def beside_the_party(game: Game) -> dict[str, object]:
    """The side and place of the player characters in sight in the open scene, if there are any."""
    here = [f for f in living_players(game) if f.id in game.cast and not f.unseen]
    if not (game.open_scene and here):
        return {}
    side = _commonest_side(game, here) or here[0].side
    return {"side": side, "place": next(each.place for each in here if each.side == side)}


def note_guests(step: Step, party: Collection[Fighter], unnamed: Collection[str] = ()) -> None:
    """Make guests of a new scene's own player characters, if it names nobody of the `party`.

    So an example's hero does not join for good. Those `unnamed` came along without being in it.
    """
    game, members = step.game, {each.id for each in party}
    own = [f for f in living_players(game) if f.id in game.cast and f.name not in unnamed]
    if members and all(each.id not in members for each in own):
        guests = [each for each in own if each.id not in game.guests]
        game.guests += [each.id for each in guests]
        if guests:
            names = listed(each.name for each in guests)
            step.notify(f"With this scene only, and not of the party: {names}.", secret=True)


def never_let_go(step: Step, before: Fighter, after: Fighter) -> Fighter:
    """The fighter after a ruling, still kept if a player ever played her. Only retiring ends it."""
    former = step.game.former_players
    if before.player and not after.player and before.id not in former:
        former.append(before.id)
    if after.kept or after.id not in former:
        return after
    step.notify(f"{after.name} stays on the roster, until you retire them.", secret=True)
    return after.but(keep=True)


def why_not_searched(game: Game, fighter: Fighter) -> str | None:
    """Why his dollars cannot be taken now, or None if they can."""
    if game.open_scene and not game.open_scene.fight.calm:
        return "Nobody can be searched during a fight. Cease fire first, or end the scene."
    if fighter.id not in game.cast or fighter.state in ("", "fled"):
        return f"{fighter.name} is not here and down, dead or surrendered."
    return None
