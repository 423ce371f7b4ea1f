"""Sheets and charts in words, as a preview shows them and as they are printed."""

from sixgun.core.charts import Chart, Rows
from sixgun.core.fields import Field, Values
from sixgun.reading.scene_writing import short_sheet
from sixgun.referee.rulings import value_in_words
from sixgun.referee.views.faces import face_of
from sixgun.referee.views.shape import Shape
from sixgun.rules.common.fighter import Fighter, Weapon
from sixgun.rules.common.ruleset import Rules

APART = (
    *("name", "side", "face", "weapon", "backup", "gear", "note"),
    *("player", "keep", "place", "crippled", "pronouns"),
)


class FigureShown(Shape):
    key: str
    label: str
    words: str


class ChartShown(Shape):
    title: str
    about: str
    source: str
    """Whose it is: `post`, `base`, `ours`, or `yours` once it has been changed."""
    headers: list[str]
    rows: list[list[str]]


class SheetShown(Shape):
    name: str
    side: str
    face: str
    player: bool
    keep: bool
    place: str | None
    figures: list[FigureShown]
    """Those that every fighter has."""
    traits: list[str]
    """Whatever else sets this one apart: wounds, orders, conditions."""
    weapons: list[str]
    weapon_headers: list[str]
    weapon_rows: list[list[str]]
    gear: str | None
    note: str | None


def sheet_shown(rules: Rules, house: object, fighter: Fighter) -> SheetShown:
    values, unusual = rules.values(fighter), short_sheet(rules, house, fighter)
    fields = [f for f in rules.sheet(house) if f.key not in APART and not f.key.startswith("max_")]
    unusual_fields = [f for f in fields if f.key in unusual and f.key not in rules.stat_keys]
    limbs = [f"{limb} crippled" for limb in rules.condition(fighter).get("crippled", ())]
    chart = next(rule.kind for rule in rules.house_rules if rule.key == "weapons")
    assert isinstance(chart, Rows)
    grids = [chart.grid({each.name: vars(each)}) for each in fighter.weapons]
    return {
        "name": fighter.name,
        "side": fighter.side,
        "face": face_of(fighter),
        "player": fighter.player,
        "keep": fighter.keep,
        "place": fighter.place,
        "figures": [
            {"key": f.key, "label": f.label.partition(",")[0], "words": _score(values, f.key)}
            for f in fields
            if f.key in rules.stat_keys
        ],
        "traits": [
            *filter(None, [fighter.state]),
            *limbs,
            *(_trait(f, values[f.key]) for f in unusual_fields),
        ],
        "weapons": [_weapon(each) for each in fighter.weapons],
        "weapon_headers": chart.grid({})[0],
        "weapon_rows": [rows[0] for _, rows in grids],
        "gear": fighter.gear,
        "note": fighter.note,
    }


def _weapon(weapon: Weapon) -> str:
    return f"{weapon.name} ({weapon.damage}{', blast' if weapon.blast else ''})"


def _score(values: Values, key: str) -> str:
    now, full = values[key], values.get(f"max_{key}", values[key])
    return f"{now:g}" if now == full else f"{now}/{full}"


def _trait(field: Field, value: object) -> str:
    if isinstance(value, tuple):
        return field.kind.show(value)
    label = field.label[0].lower() + field.label[1:]
    return label if value is True else f"{label} {value_in_words(value)}"


def charts_shown(rules: Rules, values: Values, defaults: Values) -> list[ChartShown]:
    """Every chart in force, and then the switches as one more."""
    charts: list[ChartShown] = []
    switches = []
    for rule in rules.house_rules:
        value = values[rule.key]
        source = rule.source if value == defaults[rule.key] else "yours"
        if isinstance(rule.kind, Chart):
            headers, rows = rule.kind.grid(value)
            charts.append(
                {
                    "title": rule.title,
                    "about": rule.about,
                    "source": source,
                    "headers": headers,
                    "rows": rows,
                }
            )
        else:
            switches.append([rule.title, value_in_words(rule.kind.write(value)), source])
    return [
        *charts,
        {"title": "Switches", "about": "", "source": "", "headers": ["", "", ""], "rows": switches},
    ]
