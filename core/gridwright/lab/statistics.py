"""Intervals and verdicts. scipy is slow to load, so it is imported when first needed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from math import ceil, floor, fsum, hypot, inf, log10, sqrt
from typing import Literal, NamedTuple, TypeAlias

from ..engine import Metric
from .metrics import MOST_CHOICES, RESERVED_NAMES, Rating

ALPHA = 0.05
FEWEST_GAMES = 10

_LEAST_SPREAD = 3
"""In margins. A few games may have missed a rare outcome, so their spread is never taken to be less than this."""
_GAMES_TO_TRUST_SPREAD = 100
"""Past this many games a missed outcome must be ever rarer, so the least spread shrinks."""
_MUCH_SMALLER = 3
_MOST_ADVISED = 10**9
_MOST_ADVISED_WITHOUT_MARGIN = 1000

Verdict: TypeAlias = Literal["same", "differs", "unclear"]


@dataclass
class Tally:
    """All that the statistics need of a metric's values, in constant space."""

    n: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.n += 1
        self.total += value
        self.squares += value * value

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.n + other.n, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float:
        return self.total / self.n

    @property
    def variance(self) -> float:
        # Equal values can leave a speck of rounding error here, of either sign.
        return max(self.squares - self.total * self.mean, 0.0) / (self.n - 1)

    def extended(self, games: int) -> Tally:
        """As it would be after that many more games, with the same mean and variance."""
        n = self.n + games
        return Tally(n, n * self.mean, (n - 1) * self.variance + n * self.mean**2)


@dataclass
class ListedTally(Tally):
    """A tally that keeps its values. People's games are few enough for that, and may be shown one by one."""

    values: list[float] = field(default_factory=list)

    @classmethod
    def of(cls, values: Iterable[float]) -> ListedTally:
        """Its sums are exact, so they are the same in whatever order the values come."""
        kept = list(values)
        return cls(len(kept), fsum(kept), fsum([value * value for value in kept]), kept)

    def add(self, value: float) -> None:
        super().add(value)
        self.values.append(value)


@dataclass(frozen=True)
class NumberField(Metric):
    """A number that a team writes down. Nobody has said what difference matters, so its margin is 0: never `same`."""

    step: float = 1
    """How finely it is written. Its spread is never taken to be less than this."""


def fineness(metric: Metric) -> float:
    """About the smallest amount of a metric that is worth showing."""
    return metric.step if isinstance(metric, NumberField) else metric.margin


def step_of(values: Collection[float]) -> float:
    """The last decimal place that any value uses, but no finer than the third digit of the largest."""
    places = next((it for it in range(6) if all(round(value, it) == value for value in values)), 6)
    largest = max(map(abs, values))
    return 10.0 ** max(-places, floor(log10(largest)) - 2) if largest else 1.0


class Levels(NamedTuple):
    """The two-sided alpha of the interval behind each verdict."""

    differs: float
    same: float


class Interval(NamedTuple):
    """A value and its interval. Each is None where there are too few games to give it."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Figure:
    value: float | None
    low: float | None
    high: float | None
    n: int


def limits(metric: Metric) -> tuple[float, float]:
    """The least and the most that a metric can be. Of a plugin's own mean, only its `least` is known."""
    if metric.kind != "mean":
        return 0.0, 1.0
    if isinstance(metric, Rating):
        return 1.0, 5.0
    if metric.name in ("choices", "later_choices"):
        return 0.0, MOST_CHOICES
    may_be_negative = metric.name in ("choices_change", "mean_score", "players_score")
    return (0.0, inf) if metric.name in RESERVED_NAMES and not may_be_negative else (metric.least, inf)


def figure(metric: Metric, tally: Tally, alpha: float = ALPHA) -> Figure:
    """A metric's value with its 95% interval: Wilson's for a rate, Student's for a mean."""
    if tally.n == 0:
        return Figure(None, None, None, 0)
    if metric.kind == "rate":
        return Figure(tally.mean, *wilson(tally, alpha), tally.n)
    if tally.n == 1:
        return Figure(tally.mean, None, None, 1)
    half, (least, most) = student(tally.n - 1, alpha) * sqrt(_variance(metric, tally) / tally.n), limits(metric)
    return Figure(tally.mean, max(tally.mean - half, least), min(tally.mean + half, most), tally.n)


def wilson(tally: Tally, alpha: float) -> tuple[float, float]:
    from scipy.special import ndtri

    z, n, rate = float(ndtri(1 - alpha / 2)), tally.n, tally.mean
    centre = (rate + z * z / (2 * n)) / (1 + z * z / n)
    half = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return max(0.0, min(centre - half, rate)), min(1.0, max(centre + half, rate))


def difference(metric: Metric, base: Tally, other: Tally, alpha: float = ALPHA) -> Interval:
    """`other` less `base`: Newcombe's interval for rates, Welch's for means."""
    if not (base.n and other.n):
        return Interval()
    value = other.mean - base.mean
    if metric.kind == "rate":
        (base_low, base_high), (low, high) = _rate_ends(base, other, alpha), _rate_ends(other, base, alpha)
        below = hypot(other.mean - low, base_high - base.mean)
        above = hypot(high - other.mean, base.mean - base_low)
        return Interval(value, value - below, value + above)
    if min(base.n, other.n) < 2:
        return Interval(value)
    half, (least, most) = _half_width(metric, base, other, alpha), limits(metric)
    return Interval(value, max(value - half, least - most), min(value + half, most - least))


def verdict(metric: Metric, interval: Interval, games: int) -> Verdict:
    """The first verdict that applies, with `games` in the smaller arm."""
    if games < FEWEST_GAMES or interval.low is None or interval.high is None:
        return "unclear"
    if -metric.margin < interval.low and interval.high < metric.margin:
        return "same"
    return "differs" if interval.low > 0 or interval.high < 0 else "unclear"


def clearly_differs(metric: Metric, base: Tally, other: Tally, alpha: float = ALPHA) -> bool:
    """Whether two tallies of one metric get the verdict `differs`. False does not mean that they are the same.

    Divide `alpha` by the number of figures that are checked together.
    """
    return verdict(metric, difference(metric, base, other, alpha), min(base.n, other.n)) == "differs"


def judge(metric: Metric, base: Tally, other: Tally, levels: Levels) -> tuple[Interval, Verdict]:
    """A verdict on `other` less `base`, with the interval that it rests on."""
    games, narrow = min(base.n, other.n), difference(metric, base, other, levels.same)
    if verdict(metric, narrow, games) == "same":
        return narrow, "same"
    wide = difference(metric, base, other, levels.differs)
    return wide, verdict(metric, wide, games)


def games_to_settle(metric: Metric, base: Tally, other: Tally, levels: Levels) -> int | None:
    """How many more games each arm needs for `judge` to settle, if they go as these did. Rounded up to two digits.

    With no margin, games that are much alike never settle, and that gives None.
    """
    if (games := min(base.n, other.n)) < FEWEST_GAMES:
        return FEWEST_GAMES - games

    def settles(more: int) -> bool:
        return judge(metric, base.extended(more), other.extended(more), levels)[1] != "unclear"

    if not metric.margin and not settles(_MOST_ADVISED_WITHOUT_MARGIN):
        return None
    more = bisect_left(range(_MOST_ADVISED), True, lo=1, key=settles)
    rounding: int = 10 ** max(len(str(more)) - 2, 0)
    return ceil(more / rounding) * rounding


def _rate_ends(tally: Tally, beside: Tally, alpha: float) -> tuple[float, float]:
    """Wilson's, but Clopper and Pearson's for much the smaller arm, where Wilson's makes too much of one rare game."""
    from scipy.special import betaincinv

    if _MUCH_SMALLER * tally.n >= beside.n:
        return wilson(tally, alpha)
    yes, no = tally.total, tally.n - tally.total
    low = float(betaincinv(yes, no + 1, alpha / 2)) if yes > 0 else 0.0
    return low, float(betaincinv(yes + 1, no, 1 - alpha / 2)) if no > 0 else 1.0


def _variance(metric: Metric, tally: Tally) -> float:
    least = metric.step if isinstance(metric, NumberField) else _LEAST_SPREAD * metric.margin
    return max(tally.variance, least**2 * min(1, _GAMES_TO_TRUST_SPREAD / tally.n))


def _half_width(metric: Metric, base: Tally, other: Tally, alpha: float) -> float:
    """Welch's, or the pooled one if that is wider: a small arm of skewed values often understates its own spread."""
    ours, theirs = _variance(metric, base), _variance(metric, other)
    squared_error = ours / base.n + theirs / other.n
    freedom = squared_error**2 / ((ours / base.n) ** 2 / (base.n - 1) + (theirs / other.n) ** 2 / (other.n - 1))
    pooled_freedom = base.n + other.n - 2
    pooled = ((base.n - 1) * ours + (other.n - 1) * theirs) / pooled_freedom * (1 / base.n + 1 / other.n)
    return max(student(freedom, alpha) * sqrt(squared_error), student(pooled_freedom, alpha) * sqrt(pooled))


def student(freedom: float, alpha: float) -> float:
    """How many standard errors a two-sided t interval reaches."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - alpha / 2))
