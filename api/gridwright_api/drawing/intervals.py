"""Values with their intervals: a dot and a bar for each, on a shared scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from gridwright import Metric
from gridwright.lab import formatting
from gridwright.lab.formatting import Estimate
from gridwright.lab.metrics import Rating
from gridwright.lab.statistics import fineness

from .axes import Scale, scale_from_zero
from .markup import number, tag


@dataclass(frozen=True)
class Row:
    label: str
    estimate: Estimate
    n: int | None = None
    arm: int = 1
    """Whose colour it has."""


@dataclass(frozen=True)
class Panel:
    """Rows that share a scale."""

    rows: Sequence[Row]
    signed: bool = False
    """Whether the rows are differences, drawn about a line at zero."""
    mark: float | None = None
    """A value to rule a line at."""
    band: tuple[float | None, float | None] | None = None
    """A range to shade. None leaves that end open."""


def draw_intervals(metric: Metric, *panels: Panel, axis: bool = True) -> Markup:
    """One chart, with the panels one above another. Its label reads out every figure."""
    spoken = [metric.title, *(_spoken(metric, row, panel.signed) for panel in panels for row in panel.rows)]
    parts = (_panel(metric, panel, axis) for panel in panels if panel.rows)
    return tag("div", "intervals", tag("div", "", parts), role="img", aria_label=". ".join(spoken))


def _spoken(metric: Metric, row: Row, signed: bool) -> str:
    text = formatting.estimate_text(metric, row.estimate, signed=signed)
    if row.n:
        text += f", {formatting.sample_size(row.n)}"
    return f"{row.label}: {text}" if row.label else text


def _scale(metric: Metric, panel: Panel) -> Scale:
    estimates = [row.estimate for row in panel.rows]
    parts = [*(part for it in estimates for part in (it.value, it.low, it.high)), *(panel.band or ())]
    known = [part for part in parts if part is not None]
    if panel.signed:
        reach = 1.1 * max([2 * fineness(metric), *map(abs, known)])
        return Scale(-reach, reach, partial(formatting.exact_change, metric))
    label = partial(formatting.exact_amount, metric)
    if metric.kind != "mean":
        return Scale(0, 1, label, step=0.25)
    return Scale(1, 5, label) if isinstance(metric, Rating) else scale_from_zero(known, label)


def _panel(metric: Metric, panel: Panel, axis: bool) -> Iterator[Markup]:
    scale = _scale(metric, panel)

    def at(kind: str, value: float) -> Markup:
        return tag("i", kind, style=f"left: {number(scale.at(value))}%")

    def between(kind: str, low: float | None, high: float | None) -> Markup:
        left, right = 0 if low is None else scale.at(low), 0 if high is None else 100 - scale.at(high)
        return tag("i", kind, style=f"left: {number(left)}%; right: {number(right)}%")

    behind = [at("gridline", it) for it in scale.ticks()] if axis else [between("baseline", None, None)]
    if panel.band:
        behind.append(between("band margin" if panel.signed else "band", *panel.band))
    if (mark := 0 if panel.signed else panel.mark) is not None:
        behind.append(at("mark", mark))
    write = formatting.change if panel.signed else formatting.amount
    for row in panel.rows:
        it, marks = row.estimate, list(behind)
        if it.low is not None and it.high is not None:
            marks.append(between("range", it.low, it.high))
        if it.value is not None:
            marks.append(at("dot", it.value))
        details = [formatting.range_text(metric, it, signed=panel.signed)]
        if row.n is not None:
            details.append(formatting.sample_size(row.n))
        yield tag(
            "div",
            f"interval arm-{row.arm}",
            tag("span", "amount", tag("span", "hint", row.label), " ", tag("b", "", write(metric, it.value))),
            tag("span", "detail", [(tag("span", "", text), " ") for text in details if text]),
            tag("span", "track", marks),
        )
    if axis:
        yield tag("span", "ticks", scale.tick_labels())
