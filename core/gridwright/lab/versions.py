"""A comparison as one table: a row for each rule set, and the few columns that matter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..engine import Metric, counted
from .best_version import BETTER_ENDS, Mark, marks_of
from .comparison import Comparison, is_recorded
from .formatting import NO_VALUE, amount, percent, range_text, values_text
from .letters import letters_for
from .looks import watched_in
from .metrics import Rating

_HEADINGS = {
    "fun": "Fun",
    "play_again": "Would play again",
    "players_win": "Players win",
    "players_score": "Score",
    "first_mover": "First mover wins",
    "shut_out": "Shut-outs",
    "dead_turns": "Dead turns",
    "minutes": "Minutes",
    "turns": "Turns",
}
"""The metrics that have a column wherever they have figures."""
_MOST_ADDED = 2
"""Of the columns that are added because they clearly differ."""
_MOST_OWN_CELLS = 20
"""In the columns of the team's own questions: all five for four rule sets, and two for eight."""


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    """Small print, such as the interval."""
    mark: Mark | None = None


@dataclass(frozen=True)
class Column:
    title: str
    about: str
    cells: Sequence[Cell]
    """One for each row."""
    note: str = ""
    """What its figures are to be read against: `fair is 50%`."""


@dataclass(frozen=True)
class Row:
    label: str
    about: str
    is_best: bool = False


@dataclass(frozen=True)
class VersionTable:
    """The first row is the baseline."""

    rows: Sequence[Row]
    columns: Sequence[Column]

    def with_columns(self, columns: Sequence[Column]) -> VersionTable:
        return replace(self, columns=[*self.columns, *columns])

    @property
    def letters(self) -> list[str]:
        return letters_for([row.label for row in self.rows])

    @property
    def marks(self) -> set[Mark]:
        return {cell.mark for column in self.columns for cell in column.cells if cell.mark}


def version_table(comparison: Comparison, also: Sequence[Metric] = ()) -> VersionTable:
    """`also` are metrics that get a column whether or not they differ."""
    marks = marks_of(comparison)
    rows = [Row(arm.label, counted(arm.n, "game"), at == comparison.best) for at, arm in enumerate(comparison.arms)]
    return VersionTable(rows, [_column(metric, comparison, marks) for metric in table_metrics(comparison, also)])


def table_metrics(comparison: Comparison, also: Sequence[Metric] = ()) -> list[Metric]:
    """Those that get a column."""
    return list({metric.name: metric for metric in [*_that_matter(comparison, marks_of(comparison)), *also]}.values())


def _that_matter(comparison: Comparison, marks: Mapping[tuple[int, str], Mark]) -> list[Metric]:
    """The usual metrics, the team's own questions, and any rated or recorded ones that clearly differ."""
    samples, differing = comparison.samples, {name for _, name in marks}
    measured = {metric.name: metric for metric in comparison.metrics if any(s.tally(metric.name).n for s in samples)}
    # Length is in minutes where every rule set that has been played was timed.
    if "minutes" in measured and "turns" in measured:
        is_timed = all(sample.tally("minutes").n for sample in samples if sample.n)
        del measured["turns" if is_timed else "minutes"]
    usual = [measured.pop(name) for name in [*_HEADINGS, *watched_in(samples)] if name in measured]
    questions = [measured.pop(name) for name in list(measured) if name.startswith("question:")]
    questions.sort(key=lambda metric: metric.name not in differing)
    added = [metric for metric in measured.values() if metric.name in differing]
    # The summary may rest on any metric that has a better end, so none of those is left out.
    judged = [metric for metric in added if metric.name in BETTER_ENDS]
    own = [metric for metric in added if metric not in judged and (is_recorded(metric) or isinstance(metric, Rating))]
    return [*usual, *judged, *questions[: _MOST_OWN_CELLS // len(samples)], *own[:_MOST_ADDED]]


def _column(metric: Metric, comparison: Comparison, marks: Mapping[tuple[int, str], Mark]) -> Column:
    cells = [
        replace(_cell(metric, comparison, arm), mark=marks.get((arm, metric.name)))
        for arm in range(len(comparison.arms))
    ]
    note = "out of 5" if isinstance(metric, Rating) and metric.kind == "mean" else ""
    if (fair := fair_share(metric, comparison)) is not None:
        note = f"fair is {percent(fair)}"
    return Column(_HEADINGS.get(metric.name, metric.title), metric.about, cells, note)


def _cell(metric: Metric, comparison: Comparison, arm: int) -> Cell:
    sample, figure = comparison.samples[arm], comparison.arms[arm].metrics.get(metric.name)
    if not figure or not figure.n:
        return Cell(NO_VALUE, "does not apply" if metric.name in sample.inapplicable else "")
    if not (values := sample.few_values(metric.name)):
        return Cell(amount(metric, figure.value), range_text(metric, figure))
    if metric.kind == "rate":
        text, _, shared = values_text(metric, values).partition(", ")
        return Cell(text, shared)
    units = ("person", "people") if isinstance(metric, Rating) else ("game", "games")
    return Cell(amount(metric, figure.value), counted(figure.n, *units))


def fair_share(metric: Metric, comparison: Comparison) -> float | None:
    """The value that a metric has if no seat is favoured, where all the rule sets that have games share one."""
    sides, *others = {arm.sides for arm in comparison.arms if arm.n} or {comparison.arms[0].sides}
    return 1 / sides if metric.name == "first_mover" and sides and not others else None
