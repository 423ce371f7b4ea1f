"""`sixgun rules`."""

from typing import Annotated

import typer

from sixgun.cli.options import HouseFile
from sixgun.cli.printing import print_table, say
from sixgun.core.charts import Chart
from sixgun.reading.house import default_house, load_house, ready_made, rule_set


def rules(
    game: Annotated[str, typer.Argument(metavar="odd|arizona", help="The rule set.")],
    house: HouseFile = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print a commented file to edit.")] = False,
) -> None:
    """Show the switches and charts in force, and whose each one is."""
    from sixgun.reading.writing import MARKS, house_toml

    played = rule_set(game)
    values = load_house(played, house)
    if toml:
        print(house_toml(played, values), end="")
        return
    say(f"{played.name}: {played.credit}", "bold")
    for source, meaning in MARKS.items():
        say(f"  [{source}] {meaning}")
    say("  [house] changed by your house rules")
    say()
    changed = [key for key, usual in default_house(played).items() if values[key] != usual]
    marks = {r.key: "[house]" if r.key in changed else f"[{r.source}]" for r in played.house_rules}
    switches = [
        (rule.key, str(rule.kind.write(values[rule.key])).lower(), marks[rule.key], rule.about)
        for rule in played.house_rules
        if not isinstance(rule.kind, Chart)
    ]
    print_table(("Switch", "Is", "Whose", "Meaning"), switches)
    for rule in played.house_rules:
        if isinstance(rule.kind, Chart):
            headers, rows = rule.kind.grid(values[rule.key])
            say()
            say(f"{rule.key} {marks[rule.key]}", "bold yellow")
            if rule.key in changed:
                say(f"Changed by your house rules. Of the default [{rule.source}]:", "dim")
            say(rule.about, "dim")
            print_table(headers, rows)
    say()
    say(f"To change any of it: sixgun rules {played.name} --toml > house.toml")
    for name in ready_made(played):
        say(f"Ready-made: --house {name}")


COMMANDS = (rules,)
