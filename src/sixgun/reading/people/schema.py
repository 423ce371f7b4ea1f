"""A game's sheet and weapon table, as the readers need them."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from sixgun.core.errors import SixgunError
from sixgun.core.fields import write_fields
from sixgun.core.text import fold
from sixgun.reading.people.entry import Sheet
from sixgun.reading.people.kinds import most_like
from sixgun.reading.people.tables import columns_for
from sixgun.reading.people.weapons import Attack
from sixgun.rules.common.ruleset import RuleSet
from sixgun.rules.common.sheet import USUAL_WEAPON
from sixgun.rules.common.weapons import WeaponKind


class SheetSchema:
    """One game's sheet keys, weapon chart and usual values, under given house rules."""

    def __init__(self, rules: RuleSet[Any, Any], house: object) -> None:
        self.rules, self.house = rules, house
        self.fields = {field.key: field for field in rules.sheet(house)}
        kind = self.fields["weapon"].kind
        assert isinstance(kind, WeaponKind)
        self._kind = kind
        self.weapons = {fold(name): self.in_full(kind.read(name)) for name in kind.table}
        self.columns = columns_for(list(self.fields.values()))
        self.weapon = cache(self._weapon)  # a bestiary has the same few, over and over
        self.usual = self.sheet_of(rules.new_fighter({"name": "Nobody"}, house))

    def nobody(self, what: str) -> SixgunError:
        return SixgunError(f"{what} A line such as this would work:\n  {self.rules.sample_line}")

    def in_full(self, weapon: object) -> Sheet:
        return write_fields(self._kind.fields, vars(weapon))

    def in_brief(self, weapon: Mapping[str, object]) -> object:
        """The name alone, or with only the keys that a scene could not work out."""
        return self._kind.write(self._kind.read(weapon))

    def sheet_of(self, fighter: Any) -> Sheet:
        return self.rules.write_fighter(fighter, self.house) | {
            "weapon": self.in_full(fighter.weapon),
            "backup": [self.in_full(weapon) for weapon in fighter.backup],
        }

    def in_order(self, sheet: Mapping[str, object]) -> Sheet:
        return {key: sheet[key] for key in self.fields if key in sheet}

    def _weapon(self, attack: Attack) -> tuple[Sheet, str]:
        """The whole weapon, and what was guessed about it, if anything."""
        like = most_like(attack.name, self.weapons)
        model = self.weapons[like or USUAL_WEAPON]
        is_model = not attack.name or fold(model["name"]) in (
            fold(attack.name),
            fold(attack.name)[:-1],
        )
        weapon = model | {"name": model["name"] if is_model else attack.name}
        if attack.dice:
            weapon["damage"] = attack.dice
        if "blast" in model and (attack.blast or (attack.dice and not is_model)):
            weapon["blast"] = attack.blast
        weapon = self.in_full(self._kind.read(weapon))
        if not attack.name:
            return weapon, f"the {weapon['damage']} weapon has no name, and is taken as a revolver"
        borrows = not attack.dice or bool(model.keys() - {"name", "damage", "blast"})
        return (
            weapon,
            f"{attack.name} is handled as {model['name']}" if borrows and not is_model else "",
        )
