"""Numbers as text. The page, the report, the terminal and the lab's own sentences all use these."""

from collections.abc import Sequence
from math import ceil, log10
from typing import Protocol

from ..engine import Metric
from .metrics import Rating
from .statistics import Figure, NumberField, fineness

NO_VALUE = "–"
LETTERS = "ABCDEFGH"
"""What the arms of a comparison are called, unless their names have letters: see `letters_for`."""


class Estimate(Protocol):
    """A value and its interval, any of which may be unknown."""

    @property
    def value(self) -> float | None: ...
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


def exact(number: float) -> str:
    """A number that someone chose or typed, in full: `21`, `0.25`."""
    return f"{number:z.12g}"


def percent(share: float) -> str:
    """`62%`, `0.4%`, `99.6%`. Only none is `0%`, and only all is `100%`."""
    text = _hundredths(share)
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(text, text) + "%"


def amount(metric: Metric, value: float | None) -> str:
    """A measured value of a metric, without its unit: `62%`, `4.5`."""
    if value is None:
        return NO_VALUE
    if isinstance(metric, Rating) and metric.kind == "mean":
        return f"{value + 1e-9:z.1f}"  # A few people's mean is often a quarter, and 4.25 is 4.3 by hand.
    return _mean(metric, value) if metric.kind == "mean" else percent(value)


def exact_amount(metric: Metric, value: float) -> str:
    """A chosen value of a metric, such as a target or a tick on an axis: `12.5%`, `20`."""
    return exact(value) if metric.kind == "mean" else f"{exact(100 * value)}%"


def amount_in_one_game(metric: Metric, value: float | None) -> str:
    """`Yes`, `62%`, `1 point`. In one game a rate is yes or no, and a shared win is part of a yes."""
    if value is None or metric.kind == "share":
        return amount(metric, value)
    if metric.kind == "rate":
        return "Yes" if value == 1 else "No" if value == 0 else "Shared"
    return with_unit(exact(float(_mean(metric, value))), metric.unit)


def gap(metric: Metric, difference: float) -> str:
    """The size of a difference, in `gap_unit`: `4`, `0.4`."""
    return _mean(metric, abs(difference)) if metric.kind == "mean" else _hundredths(abs(difference))


def exact_gap(metric: Metric, difference: float) -> str:
    """The size of a chosen difference, such as a margin, in `gap_unit`."""
    return exact(abs(difference) if metric.kind == "mean" else 100 * abs(difference))


def gap_unit(metric: Metric) -> str:
    return metric.unit if metric.kind == "mean" else "percentage points"


def change(metric: Metric, difference: float | None) -> str:
    """A difference with its sign, in `gap_unit`: `+4`, `-0.4`, `0`."""
    return NO_VALUE if difference is None else _signed(gap(metric, difference), difference)


def exact_change(metric: Metric, difference: float) -> str:
    """A chosen difference with its sign, in `gap_unit`."""
    return _signed(exact_gap(metric, difference), difference)


def miss_text(miss: float) -> str:
    """How far rules are from a sweep's targets."""
    return f"{miss:.1f}"


def with_unit(number: str, unit: str) -> str:
    return f"{number} {unit.removesuffix('s') if number == '1' else unit}" if unit else number


def range_text(metric: Metric, estimate: Estimate, *, signed: bool = False) -> str:
    """`48% to 74%`, or `-1 to +9` if `signed`. Empty if there is no interval."""
    if estimate.low is None or estimate.high is None:
        return ""
    write = change if signed else amount
    return f"{write(metric, estimate.low)} to {write(metric, estimate.high)}"


def estimate_text(metric: Metric, estimate: Estimate, *, signed: bool = False) -> str:
    """`62% (48% to 74%)`, `4.5 points (3.0 to 6.0)`, or `+4 (-1 to +9)` if `signed`."""
    if estimate.value is None:
        return "no games"
    value = change(metric, estimate.value) if signed else with_unit(amount(metric, estimate.value), metric.unit)
    ends = range_text(metric, estimate, signed=signed)
    return f"{value} ({ends})" if ends else value


def sample_size(n: int) -> str:
    return f"n = {n:,}"


def figure_text(metric: Metric, figure: Figure) -> str:
    """`62% (48% to 74%), n = 50`."""
    text = estimate_text(metric, figure)
    return text if figure.value is None else f"{text}, {sample_size(figure.n)}"


def values_text(metric: Metric, values: Sequence[float]) -> str:
    """A few games' own values: `2 of 3`, `1 of 3, and 1 shared`, or `3, 5, 12 points`."""
    if metric.kind == "rate":
        text, shared = f"{values.count(1)} of {len(values)}", sum(0 < value < 1 for value in values)
        return f"{text}, and {shared} {'in part' if isinstance(metric, Rating) else 'shared'}" if shared else text
    if metric.kind == "share":
        return ", ".join(map(percent, sorted(values)))
    written = values if isinstance(metric, NumberField) else [float(_mean(metric, value)) for value in values]
    return with_unit(", ".join(map(exact, sorted(written))), metric.unit)


def _mean(metric: Metric, value: float) -> str:
    """With enough decimals to show a fifth of the metric's fineness, and at least one."""
    decimals = min(max(ceil(log10(5 / fine)), 1), 6) if 0 < (fine := fineness(metric)) < 1 else 1
    return f"{value:z.{decimals}f}"


def _hundredths(share: float) -> str:
    """A whole number, but with a decimal near none and near all, where rounding would hide the exceptions."""
    hundredths = round(100 * share, 7)
    return f"{hundredths:.1f}" if 0 < hundredths < 2 or 98 < hundredths < 100 else f"{hundredths:z.0f}"


def _signed(size: str, difference: float) -> str:
    if float(size) == 0:
        return size
    return f"+{size}" if difference > 0 else f"-{size}"
