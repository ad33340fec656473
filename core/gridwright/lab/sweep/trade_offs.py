"""What a suggested rule cures, what it costs, and whether it wrecks the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...bots import DEFAULT_BOT
from ...engine import Metric
from ..comparison import Comparison
from ..expectation import Expectation
from ..formatting import amount, with_unit
from ..metrics import METRICS
from ..sample import WINS, Sample
from ..statistics import difference, verdict

CHARACTER = (METRICS["turns"], METRICS["coverage"])
"""What must stay near the original's, unless it is a target."""
SKILL = Metric(WINS.name, "Skill wins", f"How often the {DEFAULT_BOT} bot beats random play.", "rate")
MOST_DRIFT = 0.25
"""Of the original's length or coverage."""
_LEAST_EDGE_KEPT = 0.7
"""Of the skilled bot's wins beyond its fair share."""
_ALPHA_FOR_LOST_SKILL = 0.2
"""A rule is turned down on less evidence than a verdict needs."""


@dataclass(frozen=True)
class Measured:
    games: Sample
    skill: Sample | None
    """The default bot against random play. None where nobody has an opponent."""


def drifts(base: Sample, other: Sample, targets: Sequence[Expectation], most: float = MOST_DRIFT) -> bool:
    """Whether games have become much longer, shorter, fuller or emptier, or have stopped ending."""
    aimed_at = {target.metric.name for target in targets}
    if not other.n or other.n / other.played < (1 - most / 10) * base.n / base.played:
        return True
    pairs = [(base.tally(metric.name), other.tally(metric.name)) for metric in CHARACTER if metric.name not in aimed_at]
    return any(not new.n or abs(new.mean - old.mean) > most * old.mean for old, new in pairs if old.n)


def wrecks(base: Measured, other: Measured, targets: Sequence[Expectation]) -> bool:
    if drifts(base.games, other.games, targets):
        return True
    if not (base.skill and other.skill and base.skill.n):
        return False
    if not other.skill.n:
        return True
    edge, kept = (skill.tally(WINS.name).mean - skill.fair_share for skill in (base.skill, other.skill))
    fall = difference(SKILL, base.skill.tally(WINS.name), other.skill.tally(WINS.name), _ALPHA_FOR_LOST_SKILL)
    return kept < _LEAST_EDGE_KEPT * edge and (fall.high or 0) < 0


def cures(comparison: Comparison, arm: int, targets: Sequence[Expectation]) -> list[str]:
    """The targets to which an arm is clearly nearer than the first."""
    base, other = comparison.samples[0], comparison.samples[arm]
    clear = {found.metric for found in comparison.differences if found.arm == arm and found.verdict == "differs"}
    return [
        _change(target.metric, base, other)
        for target in targets
        if target.metric.name in clear and _gain(target, base, other) > 0
    ]


def costs(base: Measured, other: Measured, targets: Sequence[Expectation]) -> Iterator[str]:
    """Each change for the worse. It takes less evidence than a cure does, so that a cost is not left unsaid."""
    aimed_at = {target.metric.name for target in targets}
    for target in targets:
        if _differs(target.metric, base.games, other.games) and _gain(target, base.games, other.games) < 0:
            yield _change(target.metric, base.games, other.games)
    for metric in CHARACTER:
        if metric.name not in aimed_at and _differs(metric, base.games, other.games):
            yield _change(metric, base.games, other.games)
    if base.skill and other.skill and _differs(SKILL, base.skill, other.skill):
        is_lower = other.skill.tally(SKILL.name).mean < base.skill.tally(SKILL.name).mean
        yield from [_change(SKILL, base.skill, other.skill)] * is_lower


def _gain(target: Expectation, base: Sample, other: Sample) -> float:
    before, after = (target.miss(sample.tally(target.metric.name).mean) for sample in (base, other))
    return before - after


def _differs(metric: Metric, base: Sample, other: Sample) -> bool:
    before, after = base.tally(metric.name), other.tally(metric.name)
    return verdict(metric, difference(metric, before, after), min(before.n, after.n)) == "differs"


def _change(metric: Metric, base: Sample, other: Sample) -> str:
    """`shut-outs from 12% to 2%`."""
    before, after = (amount(metric, sample.tally(metric.name).mean) for sample in (base, other))
    return f"{metric.title.lower()} from {before} to {with_unit(after, metric.unit)}"
