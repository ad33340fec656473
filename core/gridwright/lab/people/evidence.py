"""What people's games show about one metric under two rule sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import ceil, expm1, log, sqrt
from statistics import NormalDist, fmean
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

FEWEST_TABLES = 3
MOST_MORE_GAMES = 40
"""Of each rule set. More is beyond a team."""

_CHANGED_BY_PRACTICE = ("minutes", "clarity")
_UNEVEN_ORDER = 1 / 3
_LOG_OF_TIME = NumberField("log", "Logarithm of the time", margin=0, step=0.1)
"""Times vary by a share of their length, and that share is never taken to be under a tenth."""
_TABLE_MEAN = NumberField("table", "Mean of a table", margin=0, step=1e-6)
_LEAST_SPREAD_FOR_SAME = 3
"""In margins, as for games."""

_LOOKS_AT_GAMES, _LOOKS_AT_PEOPLE = 8, 3
_GAMES_COVERED = 100

_FEWEST_TO_FORECAST = 4
_ALPHA_OF_A_LEAD = 0.005
_ALPHA_OF_A_FORECAST = 0.2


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
        self.level = level_of_each_look(alpha, self.n, _LOOKS_AT_PEOPLE if self.changes else _LOOKS_AT_GAMES)
        self.tables = Tables(metric.name, base, other)

    @cached_property
    def finding(self) -> Finding:
        interval = self._paired() if self.changes else self._unpaired(self.level)
        if caution := self._caution():
            return Finding(interval, "unclear", caution)
        found = self._verdict(interval)
        if found == "unclear" or not self._may_be_practice:
            return Finding(interval, found)
        interval = _covering(interval, self._allowing_for_practice())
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
            return f"Different people played {both}, so a difference may come from them and not from the rules."
        return f"{self.earlier.label} was played first, so a difference may come from practice and not from the rules."

    @property
    def fewest_people(self) -> int:
        """How many people must all agree before the exact test can pass."""
        return ceil(log(2 / self.level, 2))

    def more_games(self) -> int | None:
        """How many more games of each would very likely show a difference that these games already point to.

        The difference that was seen flatters the true one, so this plans for the near end of its 80% interval.
        """
        _, found, caution = self.finding
        is_by_game = not (isinstance(self.metric, Rating) or self._tables_repeat)
        if found != "unclear" or caution or not is_by_game or self.n < _FEWEST_TO_FORECAST:
            return None
        if not _distance_from_zero(self._unpaired(_ALPHA_OF_A_LEAD)):
            return None
        likely = self._unpaired(_ALPHA_OF_A_FORECAST)
        least, z = _distance_from_zero(likely), NormalDist().inv_cdf(1 - _ALPHA_OF_A_FORECAST / 2)
        error = (abs(likely.value or 0) - least) / z
        ours, theirs = (sample.tally(self.metric.name).n for sample in (self.base, self.other))
        variance_of_a_game = error**2 / (1 / ours + 1 / theirs)
        for more in range(5, MOST_MORE_GAMES + 1, 5):
            error = sqrt(variance_of_a_game * (1 / (ours + more) + 1 / (theirs + more)))
            if (
                self.n + more >= FEWEST_GAMES
                and (student(ours + theirs + 2 * more - 2, self.level) + z) * error < least
            ):
                return more
        return None

    def _caution(self) -> Caution | None:
        if self._is_by_table and min(map(len, self.tables.groups)) < FEWEST_TABLES:
            return "people"
        return "order" if self._may_be_practice and abs(self.tables.practice) == 1 else None

    def _verdict(self, interval: Interval) -> Verdict:
        if self.changes and _distance_from_zero(interval):
            return "differs"
        return verdict(self.metric, interval, self.n)

    @property
    def _is_by_table(self) -> bool:
        return not self.changes and self.tables.have_different_people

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

        def interval(least_spread: float) -> Interval:
            half = student(tally.n - 1, self.level) * sqrt(max(tally.variance, least_spread**2) / tally.n)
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
        if self._is_by_table and min(map(len, self.tables.groups)) >= FEWEST_TABLES:
            ours, theirs = (
                ListedTally.of(fmean([values[session] for session in table]) for table in tables)
                for values, tables in zip(self._values, self.tables.groups, strict=True)
            )
            interval = _covering(interval, self._in_units(difference(_TABLE_MEAN, ours, theirs, level)))
        return interval

    def _allowing_for_practice(self) -> Interval:
        """The difference that is left beside a learning curve, by least squares."""
        import numpy as np

        ours, theirs = self._values
        rows = zip(
            self.tables.games_before(),
            [0] * len(ours) + [1] * len(theirs),
            [*ours.values(), *theirs.values()],
            strict=True,
        )
        place, is_other, values = np.array(sorted(rows)).T
        design = np.column_stack([is_other, np.ones_like(place), place / len(place), np.log(place)])
        if (freedom := len(values) - int(np.linalg.matrix_rank(design))) < 1:
            return Interval(0, 0, 0)
        inverse = np.linalg.pinv(design, rcond=1e-10)
        fit = inverse @ values
        variance = float(((values - design @ fit) ** 2).sum() / freedom * (inverse[0] ** 2).sum())
        gap, half = float(fit[0]), student(freedom, self.level) * sqrt(variance)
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
