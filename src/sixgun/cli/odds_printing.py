"""Odds as sentences, tables and bars."""

from collections.abc import Iterator, Mapping, Sequence

from sixgun.cli.printing import print_table, say
from sixgun.odds.advice import Advice
from sixgun.odds.duel import DuelTable
from sixgun.odds.fairer import Offers
from sixgun.odds.figures import Chance, Chances, DuelChances
from sixgun.odds.lookup import Floats
from sixgun.odds.tally import DEAD, OUT
from sixgun.odds.wording import percent, precision

BAR = 20
GOAL_HEADINGS = {
    "both": "Lives and wins",
    "lives": "Lives",
    "stands": "Stands",
    "wins": "Side wins",
}
DUEL_TITLES = {
    "wins": "Your chance of winning a duel, in percent (exact)",
    "both": "The chance that both are hit in a duel, in percent (exact)",
    "fumble": "The chance that both fumble a duel, in percent (exact)",
}


def print_chances(chances: Chances) -> None:
    say(chances.summary, "bold")
    if not chances.fighters:
        return
    if duel := chances.duel:
        dealt = [f"{duel.mean_damage(name):.1f}" if duel.damage[name] else "" for name in duel.wins]
        rows = [
            (what, _figure(chance), _bar(chance), damage)
            for (what, chance), damage in zip(_duel_endings(duel), [*dealt, "", ""], strict=True)
        ]
        _section(("The duel", "Chance", "", "Mean damage"), rows)
    _section(
        ("Last side standing", "Chance", ""),
        [(side, _figure(chance), _bar(chance)) for side, chance in _winners(chances)],
    )
    fates = [fate.capitalize() for fate in next(iter(chances.fighters.values()))]
    rows_of_fates = [
        (name, *map(_figure, each.values()), _bar(each[DEAD], each[OUT]))
        for name, each in chances.fighters.items()
    ]
    _section(("Name", *fates, "█ dead ░ out"), rows_of_fates)
    say()
    _footnote(chances.method, chances.seed)


def print_comparison(cases: Mapping[str, Chances]) -> None:
    for label, chances in cases.items():
        say(f"{label}: {chances.summary}", "bold")
    before, after = cases.values()
    rows = [
        (what, _figure(old), _figure(new), _change(old, new))
        for (what, old), (_, new) in zip(_everything(before), _everything(after), strict=True)
    ]
    _section(("", *cases, "Change, in points"), rows)
    say()
    methods = [f"{label}: {each.method}" for label, each in cases.items()]
    same = before.method == after.method
    _footnote(
        before.method if same else " ".join(methods),
        after.seed if before.seed is None else before.seed,
    )


def print_advice(advice: Advice) -> None:
    say(advice.summary, "bold")
    goals = dict.fromkeys([advice.by, "lives", "wins"])
    rows = [
        (
            ("=" if nth and advice.as_good(each) else str(nth + 1)),
            "(holds fire)" if each.strategy.hold_fire else each.strategy.target or "(anyone)",
            each.strategy.stance or "",
            *(_figure(each.chances[goal]) for goal in goals),
            "as now" if each.present else "",
        )
        for nth, each in enumerate(advice.ranked)
    ]
    _section(("", "Target", "Stance", *(GOAL_HEADINGS[goal] for goal in goals), ""), rows)
    say()
    if any(map(advice.as_good, advice.ranked[1:])):
        say("= is as good as the best, for all that these figures can tell.", "dim")
    _footnote(advice.method, advice.seed)


def print_offers(offers: Offers) -> None:
    say(offers.summary, "bold")
    rows = [(e.words, _figure(e.wins), _figure(e.death)) for e in (offers.now, *offers.offers)]
    _section(("Change", "They win", "One of them dies"), rows)
    say()
    _footnote(offers.method, offers.seed)


def print_duel_table(title: str, scores: Sequence[int], grid: Floats) -> None:
    rows = [
        (f"{dex:3}", *(f"{100 * p:2.0f}" for p in row))
        for dex, row in zip(scores, grid, strict=True)
    ]
    print_table(("DEX", *(f"{dex:2}" for dex in scores)), rows, title)
    say("Your DEX is down the side, and the other's along the top.", "dim")


def print_duel_csv(scores: Sequence[int], table: DuelTable) -> None:
    print("dex,against,wins,loses,both,fumble")
    for row, dex in enumerate(scores):
        for column, against in enumerate(scores):
            grids = (table.wins, table.wins.T, table.both, table.fumble)
            print(dex, against, *(f"{grid[row, column]:.12f}" for grid in grids), sep=",")


def _section(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    say()
    print_table(headers, rows)


def _footnote(method: str, seed: int | None) -> None:
    say(method, "dim")
    if seed is not None:
        say(f"± is the 95% margin, in points. For the same figures again, add --seed {seed}", "dim")


def _duel_endings(duel: DuelChances) -> list[tuple[str, Chance]]:
    wins = [(f"{name} wins", chance) for name, chance in duel.wins.items()]
    return [*wins, ("Both are hit", duel.both), ("Both fumble", duel.fumble)]


def _winners(chances: Chances) -> list[tuple[str, Chance]]:
    return [*chances.sides.items(), ("(no winner)", chances.no_winner)]


def _everything(chances: Chances) -> Iterator[tuple[str, Chance]]:
    if chances.duel:
        yield from ((f"Duel: {what}", chance) for what, chance in _duel_endings(chances.duel))
    yield from ((f"Winner: {side}", chance) for side, chance in _winners(chances))
    for fate in next(iter(chances.fighters.values())):
        for name, fates in chances.fighters.items():
            yield f"{fate.capitalize()}: {name}", fates[fate]


def _figure(chance: Chance) -> str:
    return f"{percent(chance):>6} {precision(chance)}"


def _change(old: Chance, new: Chance) -> str:
    if old.differs_from(new):
        return f"{100 * (new.p - old.p):+5.1f}"
    return "within the margin" if old.margin or new.margin else "none"


def _bar(chance: Chance, wider: Chance | None = None) -> str:
    return ("█" * round(BAR * chance.p)).ljust(round(BAR * (wider or chance).p), "░")
