"""Pictures of the odds. This is the one module that needs Matplotlib, the `plot` extra."""

import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sixgun.core.text import printable
from sixgun.odds.figures import Chance, Chances, DuelChances
from sixgun.odds.lookup import Floats
from sixgun.odds.wording import percent

PAPER, INK = "#fbf6ec", "#2b2118"
COLOURS = ("#9c3d1e", "#d9a441", "#3f6675", "#7d8f5a")
LONGEST_NAME = 26
BAR_INCHES = 0.22
SHOWN_TAIL = 0.995  # of a duel's damage, which has no highest value

Series = Mapping[str, Sequence[Chance]]


def picture(draw: Callable[[Figure], None], kind: str) -> bytes:
    """A PNG or SVG file. Dollar signs in a name are text, not mathematics."""
    with (
        rc_context(
            {
                "text.parse_math": False,
                "text.usetex": False,
                "svg.fonttype": "none",
                "text.color": INK,
                "figure.facecolor": PAPER,
                "axes.facecolor": PAPER,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.titlelocation": "left",
                "axes.titlesize": 11,
                "figure.constrained_layout.h_pad": 0.08,
                "figure.constrained_layout.w_pad": 0.1,
            }
        ),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure, file = Figure(layout="constrained", dpi=130), BytesIO()
        draw(figure)
        figure.savefig(file, format=kind)
    return file.getvalue()


def draw_chances(figure: Figure, cases: Mapping[str, Chances]) -> None:
    """The odds of one scene; or of one scene under two sets of rules, bar beside bar."""
    first = next(iter(cases.values()))
    wins = {label: [*case.sides.values(), case.no_winner] for label, case in cases.items()}
    panels = [("Last side standing", [*first.sides, "(no winner)"], wins)]
    for fate in next(iter(first.fighters.values())):
        series = {
            label: [fates[fate] for fates in case.fighters.values()]
            for label, case in cases.items()
        }
        panels.append((fate.capitalize(), list(first.fighters), series))

    heights = [0.8 + BAR_INCHES * len(cases) * len(names) for _, names, _ in panels[:2]]
    heights += [2.4] if first.duel else []
    figure.set_size_inches(10, sum(heights) + 1.5)
    rows = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    places = [rows[0].subplots(), *rows[1].subplots(1, len(panels) - 1, sharey=True)]
    for axes, (title, names, series) in zip(places, panels, strict=True):
        _bars(axes, title, names, series)
    if len(cases) > 1:
        marks = [Patch(color=colour) for colour in COLOURS[: len(cases)]]
        places[0].legend(marks, map(_label, cases), frameon=False, loc="lower right")
    if first.duel:
        duels = {label: case.duel for label, case in cases.items() if case.duel}
        alike = all(duel == first.duel for duel in duels.values())
        _damage(rows[2].subplots(), {"": first.duel} if alike else duels)
    figure.suptitle(textwrap.fill(printable(first.summary), 95), x=0.01, ha="left", weight="bold")
    whiskers = " Whiskers show the 95% margin." if first.trials else ""
    figure.supxlabel(textwrap.fill(first.method + whiskers, 140), x=0.01, ha="left", size=8)


def draw_duel_table(figure: Figure, title: str, scores: Sequence[int], grid: Floats) -> None:
    figure.set_size_inches(8, 7.6)
    axes = figure.subplots()
    shades = LinearSegmentedColormap.from_list("dust", [PAPER, COLOURS[1], COLOURS[0], INK])
    axes.imshow(grid, cmap=shades, vmin=0)
    for (row, column), p in np.ndenumerate(grid):
        colour = PAPER if p > 0.5 * grid.max() else INK
        axes.text(column, row, f"{100 * p:.0f}", ha="center", va="center", size=9, color=colour)
    places, labels = range(len(scores)), [str(score) for score in scores]
    axes.set_xticks(places, labels)
    axes.set_yticks(places, labels)
    axes.set(xlabel="The other's DEX", ylabel="Your DEX")
    axes.set_title(title, weight="bold")


def _bars(axes: Axes, title: str, names: Sequence[str], series: Series) -> None:
    thickness = 0.8 / len(series)
    for nth, chances in enumerate(series.values()):
        bars = axes.barh(
            np.arange(len(names)) + (nth + 0.5) * thickness - 0.4,
            [chance.p for chance in chances],
            thickness,
            xerr=[chance.margin for chance in chances],
            color=COLOURS[nth],
            error_kw={"ecolor": INK, "linewidth": 0.8},
        )
        axes.bar_label(bars, [percent(chance) for chance in chances], padding=3, size=8)
    axes.set_yticks(range(len(names)), [_label(name) for name in names])
    axes.set_xticks([0, 0.5, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set(title=title, xlim=(0, 1.18), ylim=(len(names) - 0.5, -0.5))


def _damage(axes: Axes, duels: Mapping[str, DuelChances]) -> None:
    lines: list[Line2D] = []
    labels = []
    for case, duel in duels.items():
        for name, chances in duel.damage.items():
            shown = np.cumsum(list(chances.values())).searchsorted(SHOWN_TAIL * duel.wins[name].p)
            totals = list(chances)[: shown + 1]
            heights = [chances[total] for total in totals]
            lines += axes.plot(totals, heights, ".-", color=COLOURS[len(lines)])
            labels.append(_label(name) + (f", {_label(case)}" if len(duels) > 1 else ""))
    axes.legend(lines, labels, frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(lambda p, _: f"{100 * p:g}%")
    axes.set(title="Wins the duel, and deals this much damage before Armour", ylim=(0, None))


def _label(name: str) -> str:
    name = printable(name)
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
