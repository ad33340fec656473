"""What a suggested rule cures, what it costs, and whether it wrecks the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...bots import DEFAULT_BOT
from ...engine import Metric, listed
from ..best_version import Mark, marks_of
from ..character import CHARACTER, drifts
from ..comparison import Comparison
from ..expectation import Expectation
from ..formatting import amount, with_unit
from ..sample import WINS, Sample
from ..statistics import ALPHA, clearly_differs, difference
from ..versions import table_metrics
from .targets import aimed_at

SKILL = Metric(WINS.name, "Skill wins", f"How often the {DEFAULT_BOT} bot beats random play.", "rate")
_LEAST_EDGE_KEPT = 0.7
"""Of the skilled bot's wins beyond its fair share."""
_ALPHA_FOR_LOST_SKILL = 0.2
"""A rule is turned down on less evidence than a verdict needs."""


@dataclass(frozen=True)
class Measured:
    games: Sample
    skill: Sample | None
    """The default bot against random play. None where nobody has an opponent."""


def wrecks(base: Measured, other: Measured, targets: Sequence[Expectation]) -> bool:
    if drifts(base.games, other.games, aimed_at(targets)):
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


def shown_metrics(comparison: Comparison, targets: Sequence[Expectation]) -> list[Metric]:
    """Compare's usual ones, each target, and each thing that a fix must not wreck."""
    wanted = [*(target.metric for target in targets), *CHARACTER]
    return table_metrics(comparison, [metric for metric in wanted if comparison.samples[0].tally(metric.name).n])


def skill_mark(comparison: Comparison, base: Measured, other: Measured) -> Mark | None:
    """It takes as much evidence as the comparison's own marks do."""
    if not (base.skill and other.skill):
        return None
    before, after = base.skill.tally(SKILL.name), other.skill.tally(SKILL.name)
    if not clearly_differs(SKILL, before, after, ALPHA / max(len(comparison.differences), 1)):
        return None
    return "higher" if after.mean > before.mean else "lower"


def side_effects(
    comparison: Comparison, arm: int, base: Measured, other: Measured, targets: Sequence[Expectation]
) -> str:
    """All that the table marks but for the cures, and then any cost that is too slight for a mark."""
    marks, cured = marks_of(comparison), cures(comparison, arm, targets)
    marked = [metric for metric in shown_metrics(comparison, targets) if (arm, metric.name) in marks]
    clear = [change for metric in marked if (change := _change(metric, base.games, other.games)) not in cured]
    if base.skill and other.skill and skill_mark(comparison, base, other):
        clear.append(_change(SKILL, base.skill, other.skill))
    sentences = [f"It also takes {listed(clear)}."] if clear else []
    if leans := [cost for cost in costs(base, other, targets) if cost not in clear]:
        sentences.append(f"It may take {listed(leans)}, but that is only a lean.")
    return " ".join(sentences) or "No cost showed in these games."


def costs(base: Measured, other: Measured, targets: Sequence[Expectation]) -> Iterator[str]:
    """Each change for the worse. It takes less evidence than a cure does, so that a cost is not left unsaid."""
    for target in targets:
        if _differs(target.metric, base.games, other.games) and _gain(target, base.games, other.games) < 0:
            yield _change(target.metric, base.games, other.games)
    for metric in CHARACTER:
        if metric.name not in aimed_at(targets) and _differs(metric, base.games, other.games):
            yield _change(metric, base.games, other.games)
    if base.skill and other.skill and _differs(SKILL, base.skill, other.skill):
        is_lower = other.skill.tally(SKILL.name).mean < base.skill.tally(SKILL.name).mean
        yield from [_change(SKILL, base.skill, other.skill)] * is_lower


def _gain(target: Expectation, base: Sample, other: Sample) -> float:
    before, after = (target.miss(sample.tally(target.metric.name).mean) for sample in (base, other))
    return before - after


def _differs(metric: Metric, base: Sample, other: Sample) -> bool:
    return clearly_differs(metric, base.tally(metric.name), other.tally(metric.name))


def _change(metric: Metric, base: Sample, other: Sample) -> str:
    """`shut-outs from 12% to 2%`."""
    before, after = (amount(metric, sample.tally(metric.name).mean) for sample in (base, other))
    return f"{metric.title.lower()} from {before} to {with_unit(after, metric.unit)}"
