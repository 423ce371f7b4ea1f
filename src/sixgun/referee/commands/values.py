"""Setting any value on a fighter."""

import re
from typing import Annotated, Literal

import pydantic
from pydantic.config import JsonDict

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Field, Values, read_fields, write_fields
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.fighters import with_known_target
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.amendments import amending, number_as_met
from sixgun.referee.commands.arguments import Keys, Name, Remark
from sixgun.referee.naming import on_known_side
from sixgun.referee.party import never_let_go, party_in, party_side
from sixgun.referee.recaps import recapped
from sixgun.referee.repeating import make_peace
from sixgun.referee.rulings import Ruled, ValuesSet, changes_in_words
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game
from sixgun.referee.step import PLAYERS, Command, Step
from sixgun.rules import RULE_SETS
from sixgun.rules.common.events import Event, Noted
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.place_changes import placed
from sixgun.rules.common.ruleset import Rules

NO_RULE_READS = {"pronouns", "gear", "note", "keep", "player"}
COUNTED = ("hp", "max_hp", "dollars")  # these take a change, such as "+3", as well as a figure
CHANGE = re.compile(r"(?P<sign>[-+−–]?) ?\$?(?P<amount>\d{1,12}|\d{1,3}(,\d{3}){1,3})")


def _name_the_keys(schema: JsonDict) -> None:
    """Lists both games' keys in OpenAPI, so that a client's types can catch a wrong one."""
    keys: JsonDict = {}
    for rules in RULE_SETS.values():
        house = house_of(rules, {}).played
        fields = settable(rules, rules.new_fighter({"name": "?"}, house), house)
        keys |= {field.key: {"title": field.label} for field in fields}
    schema["properties"] = keys
    schema.pop("additionalProperties", None)


class SetValues(Command):
    """Set any value, wound or status: a key of the sheet, or one of the fighter's `rulings`.

    For `hp` and `dollars`, a text such as "+3" or "-3" is a change.
    """

    do: Literal["set_values"] = "set_values"
    fighter: Name
    values: Annotated[Keys, pydantic.Field(json_schema_extra=_name_the_keys)]
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        fighter = step.anyone(self.fighter)
        with blame(f"fighter {quoted(fighter.name)}"):
            given = {key: _counted(step, fighter, key, raw) for key, raw in self.values.items()}
            values = read_fields(settable(step.rules, fighter, step.house), given)
        return set_values(step, fighter, values, self.reason)


def _counted(step: Step, fighter: Fighter, written_key: str, raw: object) -> object:
    """The figure that a text such as "+3" or "-$1,200" comes to. Anything else is left as it is."""
    key = next((each for each in COUNTED if fold(each) == fold(written_key)), None)
    typed = key and isinstance(raw, str) and CHANGE.fullmatch(raw.strip())
    if not (key and typed):
        return raw
    amount, now = int(typed["amount"].replace(",", "")), getattr(fighter, key)
    if not typed["sign"]:
        return amount
    wanted = now + amount if typed["sign"] == "+" else now - amount
    if key == "dollars" and wanted < 0:
        raise SixgunError(f"has only ${now:,}, and cannot pay ${amount:,}.")
    if key == "hp" and not 0 <= wanted <= fighter.max_hp:
        wanted = min(max(0, wanted), fighter.max_hp)
        step.notify(f"{fighter.name}'s hp stop at {wanted}.", secret=True)
    return wanted


def settable(rules: Rules, fighter: Fighter, house: object) -> list[Field]:
    """The rulings, and the sheet but for the name. A ruling may widen a key's range."""
    rulings = rules.rulings(fighter)
    taken = {"name", *(field.key for field in rulings)}
    return [*rulings, *(field for field in sheet_fields(rules, house) if field.key not in taken)]


def values_by_name(game: Game, fighter: Fighter) -> Keys:
    """His values as the referee would write them, with a name for his target."""
    target = game.find(fighter.target or "")
    return game.rule_set.values(fighter) | {"target": target.name if target else None}


def set_values(step: Step, before: Fighter, values: Values, reason: str = "") -> str:
    """Set checked values, tell the ruling, and say what undo would take back."""
    game, scene = step.game, step.game.open_scene
    if before.unseen and scene and scene.begun and not _amended(step, before, values).unseen:
        number_as_met(step, revealing=[before.id])
        before = game.find(before.id) or before
    after = never_let_go(step, before, _amended(step, before, values))
    _check(step, before, after)
    _mind_the_time(step, before, after)
    fields = settable(step.rules, before, step.house)
    old, new = (write_fields(fields, values_by_name(game, each)) for each in (before, after))
    changes = {f.key: (f.label, new[f.key]) for f in fields if new[f.key] != old[f.key]}
    what = changes_in_words(changes.values())
    ruling = f"a ruling on {before.name}" + (f" ({what})" if changes and len(what) < 60 else "")
    in_play = scene is not None and after.id in game.cast
    fight = scene.fight.copy() if scene else None
    with amending(step, ruling if in_play and changes.keys() - NO_RULE_READS else None):
        after = on_known_side(game, after) if "side" in values else after
        with recapped(step, before, after):
            game.put(after)
        if scene and fight:
            make_peace(scene, fight)
        if changes and (scene is None or scene.has_a_story(after) or reason):
            told = {key: change for key, change in changes.items() if key != "dollars"}
            events: list[Event] = [ValuesSet(before, after, told, reason)]
            if "dollars" in changes:  # what someone has is not for the other players to know
                events.append(
                    Noted(f"{after.name}: ${before.dollars:,} -> ${after.dollars:,}.", aloud="")
                )
            if PLAYERS.sees(after) and not PLAYERS.sees(before):
                events.append(
                    Ruled(f"{after.name} {'is revealed' if before.hidden else 'arrives'}.", [after])
                )
            step.tell(events, private=not (in_play or after.player))
    _remind(step, before, after)
    if "side" in changes and not in_play and after in party_in(game):
        _side_with_the_party(step, after)
    return ruling


def _amended(step: Step, before: Fighter, values: Values) -> Fighter:
    with blame(f"fighter {quoted(before.name)}"):
        after: Fighter = step.rules.amend(before, values, step.house)
    if after.status == Status.DOWN != before.status:
        after = after.but(tended=False)  # that was for an earlier fall
    if "place" in values and step.game.scene and after.id in step.game.cast:
        after = placed(step.game.scene.fight, after)
    if "target" in values:
        known = step.known(step.game.everyone().values())
        after = with_known_target(after, {each.id: each for each in known.values()})
    return after


def _check(step: Step, before: Fighter, after: Fighter) -> None:
    if len(after.weapons) < len(before.weapons):
        step.between_rounds("Taking a weapon away")
    roster = step.game.offstage
    if after.kept and not before.kept and after.name in step.known(roster.values()):
        raise SixgunError(f"The roster already keeps another {after.name}. Retire that one.")
    if not after.kept and after.id in roster:
        raise SixgunError(f"Everyone on the roster is kept. To let {after.name} go, retire.")


def _mind_the_time(step: Step, before: Fighter, after: Fighter) -> None:
    """Refuse a ruling that is only for this round, if the roll that it bears on has been made."""
    scene = step.game.open_scene
    if not (scene and scene.under_way and scene.under_way.beats) or after == before:
        return
    was, now = (
        each.after_the_opening() if scene.sealed else each.after_the_round()
        for each in (before, after)
    )
    if was != now:
        return
    if scene.has_fired(before.id):
        why = f"{before.name} has fired already. Undo the shot"
    elif any(getattr(before, key) != getattr(after, key) for key in step.rules.read_first):
        why = "the order of acting is settled. Undo that"
    else:
        return
    raise SixgunError(
        f"Too late for this round: {why} first, or rule again when the round is over."
    )


def _remind(step: Step, before: Fighter, after: Fighter) -> None:
    """After hp are raised, remind the referee of a status or a crippled limb that remains."""
    if after.hp <= before.hp:
        return
    if after.status == before.status and not after.standing:
        step.notify(f"{after.name} is still {after.status}. Set the status too.", about=after)
    if after.hp == after.max_hp and (limbs := step.rules.condition(after).get("crippled")):
        still = f"Still crippled: {after.name}'s {listed(limbs)}. Limbs mend in a rest."
        step.notify(f"{still} To mend them now, clear Crippled too.", about=after)


def _side_with_the_party(step: Step, member: Fighter) -> None:
    """Between scenes the party's side becomes that of most of it. Say so if this one's is not."""
    step.game.party_side = ""
    if (side := party_side(step.game)) not in ("", member.side):
        step.notify(f"The party comes to a scene together, as {side}. Change sides there.")
