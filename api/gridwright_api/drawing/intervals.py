"""Values with their intervals: a dot and a bar for each, on a shared scale. Or, of a few games, a dot for each game."""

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

_TOUCHING = 3
"""Dots that are closer than this, in hundredths of the scale, are piled up."""


@dataclass(frozen=True)
class IntervalRow:
    label: str
    estimate: Estimate
    n: int | None = None
    arm: int = 1
    """Whose colour it has."""
    values: Sequence[float] = ()
    """Each game's own value, in order of size, to draw in place of the interval."""


@dataclass(frozen=True)
class Panel:
    """Rows that share a scale."""

    rows: Sequence[IntervalRow]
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


def _spoken(metric: Metric, row: IntervalRow, signed: bool) -> str:
    text = formatting.estimate_text(metric, row.estimate, signed=signed)
    if row.values:
        mean = "" if metric.kind == "rate" else f"{formatting.amount(metric, row.estimate.value)} from "
        text = mean + formatting.values_text(metric, row.values)
    if row.n:
        text += f", {formatting.sample_size(row.n)}"
    return f"{row.label}: {text}" if row.label else text


def _scale(metric: Metric, panel: Panel) -> Scale:
    drawn = [row.values or (row.estimate.value, row.estimate.low, row.estimate.high) for row in panel.rows]
    known = [part for parts in (*drawn, panel.band or ()) for part in parts if part is not None]
    if panel.signed:
        reach = 1.1 * max([2 * fineness(metric), *map(abs, known)])
        return Scale(-reach, reach, partial(formatting.exact_change, metric))
    label = partial(formatting.exact_amount, metric)
    if metric.kind != "mean":
        return Scale(0, 1, label, step=0.25)
    return Scale(1, 5, label) if isinstance(metric, Rating) else scale_from_zero(known, label)


def _panel(metric: Metric, panel: Panel, axis: bool) -> Iterator[Markup]:
    scale = _scale(metric, panel)
    # Games that are counted off, as yes or no, have no place on a scale.
    counted_off = metric.kind == "rate" and any(row.values for row in panel.rows)
    has_scale = not counted_off or any(row.estimate.value is not None and not row.values for row in panel.rows)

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
        it, marks = row.estimate, list(behind) if has_scale else []
        amount, detail = write(metric, it.value), formatting.range_text(metric, it, signed=panel.signed)
        if row.values and counted_off:
            amount, _, detail = formatting.values_text(metric, row.values).partition(", ")
            marks = [tag("span", "pips", (tag("span", _pip(value)) for value in reversed(row.values)))]
        elif row.values:
            marks, detail = [*marks, *_piled_dots(scale, row.values)], "on average" if len(row.values) > 1 else ""
        else:
            if it.low is not None and it.high is not None:
                marks.append(between("range", it.low, it.high))
            if it.value is not None:
                marks.append(at("dot", it.value))
        details = [detail, "" if row.n is None or row.values else formatting.sample_size(row.n)]
        yield tag(
            "div",
            f"interval arm-{row.arm}",
            tag("span", "amount", tag("span", "hint", row.label), " ", tag("b", "", amount)),
            tag("span", "detail", [(tag("span", "", text), " ") for text in details if text]),
            tag("span", "track", marks),
        )
    if axis and has_scale:
        yield tag("span", "ticks", scale.tick_labels())


def _pip(value: float) -> str:
    return "pip yes" if value == 1 else "pip partly" if value else "pip"


def _piled_dots(scale: Scale, values: Sequence[float]) -> Iterator[Markup]:
    piles: list[list[float]] = []
    for place in map(scale.at, values):
        if not piles or place - piles[-1][0] >= _TOUCHING:
            piles.append([])
        piles[-1].append(place)
    yield tag("span", "pile-room", style=f"--dots: {max(map(len, piles))}")
    for pile in piles:
        for height, place in enumerate(pile):
            yield tag("i", "dot single", style=f"left: {number(place)}%; --up: {number(height - (len(pile) - 1) / 2)}")
