"""Setting samples of games side by side, with a verdict on each difference."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .metrics import METRICS, Measures, Metric
from .statistics import (
    ALPHA,
    FEWEST_GAMES,
    Figure,
    Interval,
    Tally,
    Verdict,
    difference,
    figure,
    games_to_settle,
    verdict,
)

Population: TypeAlias = Literal["people", "bots", "mixed"]


@dataclass
class Sample:
    """The games of one rule set, player count and population."""

    rules: str
    rules_id: str
    label: str
    players: int
    population: Population = "people"
    n: int = 0
    tallies: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    left_out: dict[str, int] = field(default_factory=dict)
    """Games that are counted apart, by the reason."""

    def add(self, measures: Measures) -> None:
        self.n += 1
        for name, value in measures.items():
            self.tallies[name].add(value)

    def tally(self, name: str) -> Tally:
        return self.tallies.get(name, Tally())


@dataclass(frozen=True)
class Arm:
    rules: str
    rules_id: str
    label: str
    players: int
    population: Population
    n: int
    metrics: dict[str, Figure]
    left_out: dict[str, int]
    bots: Sequence[object] = ()


@dataclass(frozen=True)
class Difference:
    """One arm less the first, on one metric."""

    metric: str
    arm: int
    value: float | None
    low: float | None
    high: float | None
    verdict: Verdict
    more_games: int | None
    sentence: str


@dataclass(frozen=True)
class RuleDifference:
    """A rule that is not the same in every arm: its wording in each, or None where it is absent."""

    title: str
    texts: list[str | None]


@dataclass(frozen=True)
class Comparison:
    arms: list[Arm]
    differences: list[Difference]
    metrics: list[Metric]
    """The metrics that have differences, in the order to show them."""
    summary: str
    rule_differences: Sequence[RuleDifference] = ()
    warnings: Sequence[str] = ()


def arm_of(sample: Sample) -> Arm:
    figures = {name: figure(metric, sample.tally(name)) for name, metric in METRICS.items()}
    about = (sample.rules, sample.rules_id, sample.label, sample.players, sample.population, sample.n)
    return Arm(*about, figures, sample.left_out)


def compare(samples: Sequence[Sample]) -> Comparison:
    base, *others = samples
    shown = [it for it in METRICS.values() if it.name == "first_mover" or any(it.name in s.tallies for s in samples)]
    # Bonferroni: of all the intervals shown, the chance that any misleads stays within ALPHA.
    alpha = ALPHA / max(len(shown) * len(others), 1)
    differences = [
        _difference(metric, base, other, arm, alpha) for metric in shown for arm, other in enumerate(others, 1)
    ]
    return Comparison([arm_of(sample) for sample in samples], differences, shown, _summary(samples, differences))


def _difference(metric: Metric, base: Sample, other: Sample, arm: int, alpha: float) -> Difference:
    ours, theirs = base.tally(metric.name), other.tally(metric.name)
    interval, games = difference(metric, ours, theirs, alpha), min(ours.n, theirs.n)
    found = verdict(metric, interval, games)
    more = games_to_settle(metric, interval, games) if found == "unclear" else None
    if games < FEWEST_GAMES:
        sentence = (
            f"Too few games to say: this needs {FEWEST_GAMES} under each rule set, and has {ours.n} and {theirs.n}."
        )
    else:
        sentence = _sentence(metric, other.label, interval, found, more)
    return Difference(metric.name, arm, *interval, found, more, sentence)


def _sentence(metric: Metric, label: str, interval: Interval, found: Verdict, more: int | None) -> str:
    value, low, high = (part or 0.0 for part in interval)
    scale, unit = (1, metric.unit) if metric.kind == "mean" else (100, "percentage points")

    decimals = 0 if scale == 100 else 1 if metric.margin >= 1 else 2

    def amount(number: float, unit: str = "") -> str:
        return f"{abs(number) * scale:.{decimals}f} {unit}".rstrip()

    if found == "differs":
        least, most = sorted([abs(low), abs(high)])
        way = "Higher" if value > 0 else "Lower"
        return f"{way} under {label}, by about {amount(value, unit)} (from {amount(least)} to {amount(most)})."
    if found == "same":
        return (
            f"Much the same under {label}: any difference is less than {f'{metric.margin * scale:g} {unit}'.rstrip()}."
        )
    return (
        f"Under {label} it could be anything from {amount(low, unit)} lower to {amount(high)} higher. "
        f"Roughly {more:,} more game{'s' * (more != 1)} of each might settle it."
    )


def _summary(samples: Sequence[Sample], differences: Sequence[Difference]) -> str:
    if min(sample.n for sample in samples) < FEWEST_GAMES:
        return f"Too early to say. A verdict needs at least {FEWEST_GAMES} games under each rule set."
    if differing := dict.fromkeys(METRICS[it.metric].title.lower() for it in differences if it.verdict == "differs"):
        return f"These rules clearly differ in: {', '.join(differing)}."
    if all(it.verdict == "same" for it in differences):
        return "These rules play much the same, on every measure."
    return "No clear difference yet. That does not show that the rules play the same."
