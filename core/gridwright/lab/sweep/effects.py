"""What each rule in a sweep does by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...engine import Metric
from ..sample import Sample
from ..statistics import ALPHA, Tally, Verdict, difference, verdict

Factor = Sequence[str]
"""The edits among which a sweep chooses for one variant or option. The first is what the others are set against."""


@dataclass(frozen=True)
class RuleEffect:
    edit: str
    instead_of: str
    title: str
    metric: str
    value: float | None
    low: float | None
    high: float | None
    n: int
    verdict: Verdict


def effects(
    factors: Sequence[Factor],
    samples: Mapping[tuple[str, ...], Sample],
    metrics: Sequence[Metric],
    title: Callable[[str, str], str],
) -> list[RuleEffect]:
    """Each edit against its factor's first, over the combinations that can be played both ways.

    Otherwise a variant would be credited with the absence of whatever it conflicts with.
    """

    def sides(at: int, edit: str) -> Iterator[tuple[Sample, Sample]]:
        for edits, sample in samples.items():
            base = samples.get((*edits[:at], factors[at][0], *edits[at + 1 :]))
            if edits[at] == edit and base and base is not sample:
                yield base, sample

    found, shown = [], sum(len(factor) - 1 for factor in factors) * len(metrics)
    for at, (first, *others) in enumerate(factors):
        for edit in others:
            pairs = list(sides(at, edit))
            without, with_it = ({pair[side].rules_id: pair[side] for pair in pairs}.values() for side in (0, 1))
            for metric in metrics:
                base, other = (sum((it.tally(metric.name) for it in side), Tally()) for side in (without, with_it))
                interval, games = difference(metric, base, other, ALPHA / shown), min(base.n, other.n)
                answer = verdict(metric, interval, games)
                found.append(RuleEffect(edit, first, title(edit, first), metric.name, *interval, games, answer))
    return found
