"""A game's sheet and weapon chart, as the readers need them."""

from collections.abc import Mapping
from functools import cache

from sixgun.core.errors import SixgunError
from sixgun.reading.people.entry import Sheet
from sixgun.reading.people.labels import columns_for
from sixgun.reading.weapons import sheet_fields, weapon_for
from sixgun.reading.weapons.phrases import Arming
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.weapons import NO_WEAPON, weapon_chart


class SheetSchema:
    """One game's sheet keys, weapon chart and usual values, under given house rules."""

    def __init__(self, rules: Rules, house: object) -> None:
        self.rules, self.house = rules, house
        self.fields = {field.key: field for field in sheet_fields(rules, house)}
        self.chart = weapon_chart(self.fields.values())
        self.columns = columns_for(list(self.fields.values()))
        self.weapon = cache(self._weapon)  # a bestiary has the same few, over and over
        self.usual = self.sheet_of(rules.new_fighter({"name": "Nobody"}, house))

    def nobody(self, what: str) -> SixgunError:
        return SixgunError(f"{what} A line such as this would work:\n  {self.rules.sample_line}")

    def sheet_of(self, fighter: Fighter) -> Sheet:
        return self.rules.write_fighter(fighter, self.house) | {
            "weapon": self.chart.in_full(fighter.weapon) if fighter.weapon else NO_WEAPON,
            "backup": [self.chart.in_full(weapon) for weapon in fighter.backup],
        }

    def in_order(self, sheet: Mapping[str, object]) -> Sheet:
        return {key: sheet[key] for key in self.fields if key in sheet}

    def _weapon(self, attack: Arming) -> tuple[Sheet, str]:
        """The whole weapon, and what was guessed about it, if anything."""
        weapon = self.chart.in_full(weapon_for(attack, self.chart))
        if not attack.name:
            return weapon, f"the {weapon['damage']} weapon has no name, and is taken as a revolver"
        borrows = "kind" in weapon and (not attack.dice or "ranges" in weapon)
        return weapon, f"{attack.name} is handled as {weapon['kind']}" if borrows else ""
