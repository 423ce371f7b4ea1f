"""A prepared scene, opened in a scratch copy of the campaign: to look at, to edit, or for its odds.

It is edited by the commands that edit an open scene, and then written back as a scene file's keys.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, Literal, cast

from sixgun.core.budget import checkpoint
from sixgun.core.errors import SixgunError
from sixgun.core.fields import read_fields, write_fields
from sixgun.core.text import listed
from sixgun.reading.house import written_house
from sixgun.reading.scene_writing import scene_keys_of
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.amendments import number_as_met
from sixgun.referee.commands.cast import leave_out
from sixgun.referee.commands.pictures import set_picture
from sixgun.referee.commands.scenes import OpenScene
from sixgun.referee.commands.values import settable, values_by_name
from sixgun.referee.outlook import as_it_stands
from sixgun.referee.party import kept_in, note_guests, party_in, party_side
from sixgun.referee.prep.added_rows import rows_used, with_rows
from sixgun.referee.prep.casting import Casting, cast_tonight
from sixgun.referee.prep.pictures import put_up_pictures, with_pictures, without_pictures
from sixgun.referee.prep.state import Keys, Prep, Shelved, sheets_in
from sixgun.referee.saving import house_of
from sixgun.referee.seed import DiceSeed
from sixgun.referee.state import Game
from sixgun.referee.step import THE_REFEREE, Command, Step
from sixgun.rules.common.fight import DUEL
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene import Scene
from sixgun.rules.common.sheet import PARTY


class OpenPrepared(OpenScene):
    fewest: ClassVar[int] = 0


# As it would open tonight; as its editor shows it; and with all that an edit must write back.
Purpose = Literal["playing", "showing", "editing"]


def open_prepared(
    step: Step,
    shelved: Shelved,
    seed: int | None = None,
    house: Keys | None = None,
    *,
    absent_too: bool = False,
) -> Casting:
    """Open a prepared scene in this step, with those of the party who are here."""
    game = step.game
    casting = cast_tonight(game, shelved, absent_too=absent_too)
    party, away = party_in(game), list(game.away)
    if rows := shelved.get("rows"):
        under = house_of(step.rules, house or step.game.house).values
        house = written_house(step.rules, with_rows(step.rules, under, rows))
    keys, kept = without_pictures(casting.keys), kept_in(game)
    OpenPrepared(scene=keys, source=shelved["name"], seed=seed, house=house).apply(step)
    put_up_pictures(step, casting.keys, kept)
    step.notify(*casting.notices, secret=True)
    note_guests(step, party, casting.joined)
    # They come on and go off again, so that each has her part if she turns up after all.
    game.away, absent = (
        away,
        [each for each in game.cast.values() if each.player and each.id in away],
    )
    for fighter in absent:
        leave_out(step, fighter)
    if absent:
        step.notify(f"Not here: {listed(each.name for each in absent)}.", secret=True)
    return casting


class Rehearsal:
    """A prepared scene, opened in a copy of the campaign that is never saved.

    For the editor, kept fighters come without their own notes and conditions, so that only the
    scene's are shown. For an edit, the dead and retired come too and everyone is healed, so that
    writing the scene back loses nobody's part in it.
    """

    def __init__(
        self,
        campaign: Game,
        prep: Prep,
        shelved: Shelved,
        purpose: Purpose = "playing",
        house: Keys | None = None,
    ) -> None:
        self.campaign, self.shelved, self.kept = campaign, shelved, kept_in(campaign)
        editing = purpose == "editing"
        bare = {} if purpose == "playing" else {"note": None, "conditions": ()}
        roster = {key: (f.healed() if editing else f).but(**bare) for key, f in self.kept.items()}
        self.game = Game(rules=campaign.rules, house=campaign.house, retired=campaign.retired)
        self.game.offstage, self.game.party_side = roster, party_side(campaign)
        self.game.guests, self.game.pictures = list(campaign.guests), dict(campaign.pictures)
        self.game.away = list(campaign.away) if purpose == "playing" else []
        self.step = Step(self.game, THE_REFEREE, DiceSeed(), prep)
        self.joined = open_prepared(self.step, shelved, house=house, absent_too=editing).joined
        if purpose == "playing":
            number_as_met(self.step)
        else:
            self._borrow_the_kept()
        self.remarks, self.step.notices = self.step.notices, []

    def _borrow_the_kept(self) -> None:
        """Put other scenes' kept NPCs on the roster, to be added here before they are played."""
        rules, house = self.step.rules, self.step.house
        taken = {*self.game.everyone(), *self.game.cast, *self.game.offstage}
        for sheet in (sheet for each in self.step.prep.shelf for sheet in sheets_in(each["scene"])):
            if sheet.get("keep") and sheet["name"] not in taken:
                own = {key: value for key, value in sheet.items() if key not in ("rolls", "target")}
                picture = own.pop("picture", None)
                with suppress(SixgunError):  # his weapon may be of that scene's own house rules
                    fighter = rules.new_fighter(read_fields(sheet_fields(rules, house), own), house)
                    self.game.put(fighter)
                    set_picture(self.game, fighter.id, cast(str | None, picture))
                    taken.add(fighter.name)

    def scene(self) -> Scene:
        """The scene as it would open, for the odds."""
        return as_it_stands(self.game, self.step.scene, blind=False)

    def edited(self, commands: Iterable[Command]) -> tuple[Shelved, str]:
        """The scene after these commands, and what they did. What it cannot hold is refused."""
        before, parts = self._values(), self._parts()
        labels = []
        for command in commands:
            checkpoint()
            labels.append(command.apply(self.step))
        fight = self.step.scene.fight
        for fighter in [each for each in fight.fighters.values() if each.at]:
            fight.put(fighter.but(at=None, place=next(iter(fight.places))))
            self.step.notify(f"{fighter.name} must start at a place, and is at the first.")
        # Those whom it does not name would follow one whom it does, wherever she was put.
        named = any(f.player and f.name not in self.joined for f in fight.fighters.values())
        # Unless their side is written, a new name for it would make foes of the friends on it.
        theirs = {f.side for f in fight.fighters.values() if f.player} - {PARTY}
        friends = any(f.side in theirs and not f.player for f in fight.fighters.values())
        shelved = self._written(with_party=named or friends or self._parts() != parts)
        again = Rehearsal(self.campaign, self.step.prep, shelved, "editing")
        again._check_against(self, before)
        return shelved, labels[0] + (" and all that went with it" if labels[1:] else "")

    def _parts(self) -> object:
        """What the scene gives those of the party whom it does not name, to compare across an edit.

        They are written into the scene only once an edit has changed this.
        """
        fight, rules = self.step.scene.fight, self.step.rules
        usual_place = next(iter(fight.places), None)
        joined = [each for each in fight.fighters.values() if each.name in self.joined]
        named = {*fight.duelists, *(each.target for each in fight.fighters.values())}
        keys = [key for key in (*rules.for_one_scene, "note", "conditions") if key != "place"]
        return [
            (f.id in named, f.place == usual_place or f.place, *map(rules.values(f).get, keys))
            for f in joined
        ]

    def _written(self, *, with_party: bool) -> Shelved:
        """The rehearsed scene as the shelf keeps it."""
        saved, fight = self.step.scene, self.step.scene.fight.copy()
        cast_ = [f for f in fight.fighters.values() if with_party or f.name not in self.joined]
        fight.fighters = {f.id: f for f in cast_}
        fight.duelists = fight.duelists if fight.stage == DUEL else ()
        rolls = {key: tuple(faces) for key, faces in saved.queued.items()}
        scene = Scene(self.step.rules, fight, {}, rolls, saved.title, saved.about)
        under = house_of(scene.rules, self.campaign.house).values
        house = cast(Keys, self.shelved["scene"].get("house", {}))
        if fight.house.morale != house.get("morale", under["morale"]):
            house = house | {"morale": fight.house.morale}
        written = scene_keys_of(scene, house)
        under = with_rows(scene.rules, under, self.shelved.get("rows", {}))
        was_kept = self.shelved["kept"]  # Undo may yet bring back one who has left the campaign
        ids = {f.name: f.id if f.id in self.kept else was_kept.get(f.name) for f in cast_ if f.kept}
        return {
            "name": self.shelved["name"],
            "scene": with_pictures(self.step, written, fight),
            "rows": rows_used(scene.rules, under, sheets_in(written)),
            "kept": {name: key for name, key in ids.items() if key},
        }

    def _values(self) -> dict[str, Keys]:
        return {each.id: self._values_of(each) for each in self.game.fighters}

    def _values_of(self, fighter: Fighter) -> Keys:
        fields = settable(self.step.rules, fighter, self.step.house)
        values = write_fields(fields, values_by_name(self.game, fighter))
        return values | {"picture": self.game.pictures.get(fighter.id)}

    def _check_against(self, edited: "Rehearsal", before: dict[str, Keys]) -> None:
        """Refuse an edit if any value that it changed is missing here, in the scene reopened."""
        cast_ = {each.name: each for each in self.game.cast.values()}
        for key, wanted in edited.game.cast.items():
            got = cast_.pop(wanted.name, None)
            values, kept = edited._values_of(wanted), self._values_of(got) if got else {}
            changed = [each for each in values if values[each] != before.get(key, values)[each]]
            if got and all(values[each] == kept[each] for each in changed):
                continue
            if key in self.kept:
                raise SixgunError(
                    f"{self.kept[key].name} comes as the campaign keeps them. A prepared scene "
                    "gives only a side, a place, orders and a note: change the rest in the roster."
                )
            raise SixgunError(f"That can be set on {wanted.name} only once the scene is open.")
        if cast_:
            name = next(iter(cast_))
            raise SixgunError(
                f"The party comes to every scene. To leave {name} out, use Who is here?"
            )
