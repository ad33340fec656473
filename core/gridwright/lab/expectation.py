"""What a team expects of a metric. A study's check, a belief and a sweep's target all use this."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, TypeAlias

from ..engine import GridwrightError, Metric
from .formatting import exact_amount, with_unit
from .statistics import FEWEST_GAMES, Figure, Interval, verdict

Answer: TypeAlias = Literal["supported", "refuted", "unclear"]
Direction: TypeAlias = Literal["higher", "lower", "same"]

_COMPARISONS = {"higher": ("higher", "than"), "lower": ("lower", "than"), "same": ("about the same", "as")}


class BadExpectation(GridwrightError):
    """`field` is the key at fault, as a study file spells it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Expectation:
    """A metric and its expected range. An end that is None is open, and equal ends mean "about this value".

    In a comparison with other games, `direction` takes the place of the range.
    """

    metric: Metric
    above: float | None = None
    below: float | None = None
    direction: Direction | None = None

    @property
    def bounds(self) -> tuple[float, float]:
        """The range's ends, with infinity for an open one."""
        return -inf if self.above is None else self.above, inf if self.below is None else self.below

    def validate(self, *, is_comparison: bool = False, allow_one_value: bool = False) -> None:
        """Raise `BadExpectation` unless it makes sense.

        No interval fits inside a single value, so allow that only where no verdict is wanted.
        """
        ends = [end for end in (self.above, self.below) if end is not None]
        if bool(ends) == is_comparison or bool(self.direction) != is_comparison:
            raise BadExpectation(
                "expect", "it needs either `above`, `below` or `between`, or else both `expect` and `than`"
            )
        if self.metric.kind != "mean" and not all(0 <= end <= 1 for end in ends):
            raise BadExpectation("above", f"{self.metric.name} is a share from 0 to 1, so write it like 50% or 0.5")
        above, below = self.bounds
        if above > below or (above == below and not allow_one_value):
            lower, upper = (exact_amount(self.metric, end) for end in ends)
            raise BadExpectation("below", f"it expects a value above {lower} and below {upper}, which none is")

    @property
    def in_words(self) -> str:
        """`between 12 and 20 turns`, `above 55%`, `about 33.3%` or `higher`."""
        if self.direction:
            return self.direction
        above, below = self.bounds
        if above == below:
            return f"about {self._with_unit(round(above, 3))}"
        if self.below is None:
            return f"above {self._with_unit(above)}"
        if self.above is None:
            return f"below {self._with_unit(below)}"
        return f"between {exact_amount(self.metric, above)} and {self._with_unit(below)}"

    def _with_unit(self, value: float) -> str:
        return with_unit(exact_amount(self.metric, value), self.metric.unit)

    def statement(self, labels: Sequence[str]) -> str:
        """`Length: below 20 turns in A`, or `Length: lower in A than in B`, where A and B are the labels."""
        if self.direction:
            comparative, than = _COMPARISONS[self.direction]
            return f"{self.metric.title}: {comparative} in {labels[0]} {than} in {labels[1]}"
        return f"{self.metric.title}: {self.in_words} in {labels[0]}"

    def is_met_by(self, value: float) -> bool:
        """Whether a value is as expected. In a comparison, the value is the difference."""
        if self.direction:
            return {"higher": value > 0, "lower": value < 0, "same": abs(value) < self.metric.margin}[self.direction]
        above, below = self.bounds
        return above < value < below

    def judge(self, figure: Figure) -> Answer:
        """Supported if the figure's whole interval is as expected, refuted if none of it is, and otherwise unclear."""
        low, high = _trusted_interval(figure)
        if self.direction:
            compared = verdict(self.metric, Interval(figure.value, low, high), figure.n)
            if compared == "unclear":
                return "unclear"
            found = "same" if compared == "same" else "higher" if low > 0 else "lower"
            return "supported" if found == self.direction else "refuted"
        if self.is_met_by(low) and self.is_met_by(high):
            return "supported"
        above, below = self.bounds
        return "refuted" if high <= above or low >= below else "unclear"

    def miss(self, value: float) -> float:
        """How far a value is outside the range. It is in the metric's margins, so that misses can be added up."""
        above, below = self.bounds
        return max(above - value, value - below, 0) / self.metric.margin

    def miss_interval(self, figure: Figure) -> tuple[float, float]:
        """The least and the greatest miss of any value in the figure's interval."""
        low, high = _trusted_interval(figure)
        if high == inf:
            return 0, inf
        above, below = self.bounds
        misses = self.miss(low), self.miss(high)
        return 0 if low <= below and above <= high else min(misses), max(misses)


def _trusted_interval(figure: Figure) -> tuple[float, float]:
    """A figure's interval, or an endless one if it has none or rests on too few games."""
    if figure.n < FEWEST_GAMES or figure.low is None or figure.high is None:
        return -inf, inf
    return figure.low, figure.high
