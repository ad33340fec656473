"""What people's games show about one metric under two rule sets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import ceil, expm1, fsum, log, sqrt
from statistics import NormalDist, fmean, linear_regression
from typing import Literal, NamedTuple, TypeAlias

from ...engine import Metric
from ..metrics import Rating
from ..sample import Sample
from ..statistics import (
    FEWEST_GAMES,
    Interval,
    ListedTally,
    NumberField,
    Verdict,
    difference,
    limits,
    student,
    verdict,
)
from .pairs import paired_changes, sign_flip_chance
from .tables import Tables

Caution: TypeAlias = Literal["people", "order"]

_FEWEST_TABLES = 3
_MOST_MORE_GAMES = 40
"""Of each rule set. More is beyond a team."""

_CHANGED_BY_PRACTICE = ("minutes", "clarity")
_UNEVEN_ORDER = 1 / 3
_LEARNING_CURVES = (float, log)
"""Steady, and steep at first."""
_LOG_OF_TIME = NumberField("log", "Logarithm of the time", margin=0, step=0.1)
"""Times vary by a share of their length, and that share is never taken to be under a tenth."""
_TABLE_MEAN = NumberField("table", "Mean of a table", margin=0, step=1e-6)
_LEAST_SPREAD_FOR_SAME = 3
"""In margins, as for games."""

_SHARED_MOOD = 0.25
"""The correlation that is allowed for between the ratings of people who sat at one table."""

_LOOKS_AT_GAMES, _LOOKS_AT_PEOPLE = 8, 3
_LOOKS_AT_FEW_PEOPLE = 1.5
"""Under ten people pass the exact test only if nearly all agree, which is so rare that looking often costs little."""
_GAMES_COVERED = 100

_FEWEST_TO_FORECAST = 4
_ALPHA_OF_A_LEAD = 0.005
_CHANCE_TO_SETTLE = 0.975
"""It is set above the 80% that is wanted, because a difference that stands out among many is partly luck."""


def level_of_each_look(alpha: float, games: int, looks: float = _LOOKS_AT_GAMES) -> float:
    """The level at which looking after every game errs with a chance of about `alpha` in all.

    Each look shares most of its games with the last, so a hundred cost as much as a few separate `looks`. Later looks
    get less and less, which keeps the total bounded.
    """
    return alpha / looks / max(1, games / _GAMES_COVERED)


class Finding(NamedTuple):
    interval: Interval
    verdict: Verdict
    caution: Caution | None = None


class Evidence:
    """`other` less `base`. `alpha` is the chance of a false `differs` that it may take, over all looks."""

    def __init__(self, metric: Metric, base: Sample, other: Sample, alpha: float) -> None:
        self.metric, self.base, self.other = metric, base, other
        self.changes = paired_changes(metric, base, other)
        """Each person's change of rating, if people are compared with themselves."""
        self.n = len(self.changes) or min(base.tally(metric.name).n, other.tally(metric.name).n)
        looks_at_people = _LOOKS_AT_PEOPLE if self.n >= FEWEST_GAMES else _LOOKS_AT_FEW_PEOPLE
        self.level = level_of_each_look(alpha, self.n, looks_at_people if self.changes else _LOOKS_AT_GAMES)
        self.tables = Tables(metric.name, base, other)

    @cached_property
    def finding(self) -> Finding:
        interval = self._paired() if self.changes else self._unpaired(self.level)
        if caution := self._caution():
            return Finding(interval, "unclear", caution)
        found = self._verdict(interval)
        if found == "unclear" or not self._may_be_practice:
            return Finding(interval, found)
        for trend in _LEARNING_CURVES:
            interval = _covering(interval, self._beside_a_trend(trend))
        return Finding(interval, found) if self._verdict(interval) == found else Finding(interval, "unclear", "order")

    @property
    def earlier(self) -> Sample:
        """The rule set that people played first."""
        return self.base if self.tables.practice > 0 else self.other

    @property
    def doubt(self) -> str:
        """The caution as a sentence."""
        if self.finding.caution == "people":
            both = f"{self.base.label} and {self.other.label}"
            who = f"Different people played {both}"
            if self.tables.are_one_group:
                who = f"People had unequal shares of the games of {both} that give this figure"
            return f"{who}, so a difference may come from them and not from the rules."
        return f"{self.earlier.label} was played first, so a difference may come from practice and not from the rules."

    @property
    def covers_most_games(self) -> bool:
        return 2 * sum(map(len, self.tables.arms)) >= self.base.n + self.other.n

    @property
    def fewest_people(self) -> int:
        """How many people must all agree before the exact test can pass."""
        return ceil(log(2 / self.level, 2))

    def more_games(self) -> int | None:
        """How many more games of each would very likely show a difference that these games already point to.

        It allows both for the doubt about the true difference and for the luck of the games to come.
        """
        _, found, caution = self.finding
        if found != "unclear" or caution or isinstance(self.metric, Rating) or self.n < _FEWEST_TO_FORECAST:
            return None
        if (
            self._has_few_tables
            or self._tables_repeat
            or not _distance_from_zero(lead := self._unpaired(_ALPHA_OF_A_LEAD))
        ):
            return None
        ours, theirs = (len(arm) for arm in self.tables.arms)
        size, z = abs(lead.value or 0), NormalDist().inv_cdf(_CHANCE_TO_SETTLE)
        error_now = (size - _distance_from_zero(lead)) / student(ours + theirs - 2, _ALPHA_OF_A_LEAD)
        for more in range(5, _MOST_MORE_GAMES + 1, 5):
            error_then = error_now * sqrt((1 / (ours + more) + 1 / (theirs + more)) / (1 / ours + 1 / theirs))
            needed = student(ours + theirs + 2 * more - 2, self.level) * error_then
            if self.n + more >= FEWEST_GAMES and size - z * sqrt(error_now**2 - error_then**2) > needed:
                return more
        return None

    def _caution(self) -> Caution | None:
        # What one group lacks at first is games, and with so few there is no verdict to hold back.
        if self._has_few_tables and not (self.tables.are_one_group and self.n < FEWEST_GAMES):
            return "people"
        return "order" if self._may_be_practice and abs(self.tables.practice) == 1 else None

    def _verdict(self, interval: Interval) -> Verdict:
        """The exact test behind a paired interval needs no least number of people."""
        is_exact = self.changes and _distance_from_zero(interval)
        return verdict(self.metric, interval, FEWEST_GAMES if is_exact else self.n)

    @property
    def _is_by_table(self) -> bool:
        return not self.changes and self.tables.have_different_people

    @property
    def _has_few_tables(self) -> bool:
        return self._is_by_table and min(map(len, self.tables.groups)) < _FEWEST_TABLES

    @property
    def _tables_repeat(self) -> bool:
        """Whether the tables are so much fewer than the games that more games by them would add little."""
        return self._is_by_table and 2 * sum(map(len, self.tables.groups)) < sum(map(len, self.tables.arms))

    @property
    def _may_be_practice(self) -> bool:
        return self.metric.name in _CHANGED_BY_PRACTICE and abs(self.tables.practice) >= _UNEVEN_ORDER

    def _paired(self) -> Interval:
        """Student's interval of the changes. It leaves out zero only if the exact test agrees."""
        tally, (least, most) = ListedTally.of(self.changes), limits(self.metric)
        if tally.n < 2:
            return Interval(tally.mean)

        independent = tally.n / (1 + _SHARED_MOOD * (min(self.base.players, tally.n) - 1))

        def interval(least_spread: float) -> Interval:
            half = student(tally.n - 1, self.level) * sqrt(max(tally.variance, least_spread**2) / independent)
            return Interval(tally.mean, max(tally.mean - half, least - most), min(tally.mean + half, most - least))

        narrow = interval(self.metric.margin)
        if _distance_from_zero(narrow) and sign_flip_chance(self.changes) <= self.level:
            return narrow
        return _covering(interval(_LEAST_SPREAD_FOR_SAME * self.metric.margin), Interval(0, 0, 0))

    def _unpaired(self, level: float) -> Interval:
        """The interval over games, or over raters. Where different people played, it covers that over tables too."""
        name = self.metric.name
        interval = difference(self.metric, self.base.tally(name), self.other.tally(name), level)
        if self._is_time and interval.low is not None:
            ours, theirs = (ListedTally.of(values.values()) for values in self._values)
            by_game = self._in_units(difference(_LOG_OF_TIME, ours, theirs, level))
            interval = _covering(Interval(interval.value, interval.value, interval.value), by_game)
        if self._is_by_table and min(map(len, self.tables.groups)) >= _FEWEST_TABLES:
            ours, theirs = (
                ListedTally.of(fmean([values[session] for session in table]) for table in tables)
                for values, tables in zip(self._values, self.tables.groups, strict=True)
            )
            interval = _covering(interval, self._in_units(difference(_TABLE_MEAN, ours, theirs, level)))
        return interval

    def _beside_a_trend(self, trend: Callable[[float], float]) -> Interval:
        """The difference that is left after fitting a learning curve of this shape, by least squares."""
        ours, theirs = self._values
        practice = [trend(place) for place in self.tables.places()]
        is_other = _residuals([0] * len(ours) + [1] * len(theirs), practice)
        values = _residuals([*ours.values(), *theirs.values()], practice)
        gap, _ = linear_regression(is_other, values, proportional=True)
        least, freedom = _LOG_OF_TIME.step if self._is_time else self.metric.margin, max(len(values) - 3, 1)
        variance = fsum((value - gap * arm) ** 2 for value, arm in zip(values, is_other, strict=True)) / freedom
        half = student(freedom, self.level) * sqrt(max(variance, least**2) / fsum(arm**2 for arm in is_other))
        return self._in_units(Interval(gap, gap - half, gap + half))

    @property
    def _is_time(self) -> bool:
        return self.metric.name == "minutes"

    @cached_property
    def _values(self) -> Sequence[dict[int, float]]:
        """Each rule set's values by session, on the scale on which they are tested."""
        arms = [sample.by_session.get(self.metric.name, {}) for sample in (self.base, self.other)]
        return [{session: log(value) for session, value in arm.items()} for arm in arms] if self._is_time else arms

    def _in_units(self, tested: Interval) -> Interval:
        """From the scale on which it was tested to the metric's own, and within what the metric can be."""
        least, most = limits(self.metric)
        ends: Iterable[float] = (end or 0.0 for end in tested)
        if self._is_time:
            ends = (self.base.tally("minutes").mean * expm1(min(end, 10)) for end in ends)
        return Interval(*(min(max(end, least - most), most - least) for end in ends))


def _covering(interval: Interval, other: Interval) -> Interval:
    """The interval, widened to hold the other."""
    if interval.low is None or interval.high is None or other.low is None or other.high is None:
        return interval
    return Interval(interval.value, min(interval.low, other.low), max(interval.high, other.high))


def _distance_from_zero(interval: Interval) -> float:
    return max(interval.low or 0, -(interval.high or 0), 0)


def _residuals(values: Sequence[float], explained_by: Sequence[float]) -> list[float]:
    slope, intercept = linear_regression(explained_by, values)
    return [value - intercept - slope * cause for value, cause in zip(values, explained_by, strict=True)]
