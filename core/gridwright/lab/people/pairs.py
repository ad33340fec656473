"""Comparing each person's rating of one rule set with their own rating of another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Metric
from ..sample import Sample

_DECIMALS = 9
_STEPS_IN_A_POINT = 60
"""The exact test counts in sixtieths, which holds any mean of up to six ratings exactly."""


@dataclass(frozen=True)
class People:
    """Of those who rated both rule sets, how many rated the second higher, the same and lower."""

    higher: int
    same: int
    lower: int

    @classmethod
    def of(cls, changes: Sequence[float]) -> People:
        return cls(sum(change > 0 for change in changes), changes.count(0), sum(change < 0 for change in changes))


def changes_by_person(metric: Metric, base: Sample, other: Sample) -> list[float]:
    """For each person who rated both, their rating of `other` less their rating of `base`."""
    before, after = base.by_person.get(metric.name, {}), other.by_person.get(metric.name, {})
    return [round(after[person] - rating, _DECIMALS) for person, rating in before.items() if person in after]


def paired_changes(metric: Metric, base: Sample, other: Sample) -> list[float]:
    """`changes_by_person`, or nothing if they cover under half of the smaller group of raters."""
    changes = changes_by_person(metric, base, other)
    return changes if 2 * len(changes) >= min(base.tally(metric.name).n, other.tally(metric.name).n) else []


def sign_flip_chance(changes: Sequence[float]) -> float:
    """The chance of a total this far from zero, if each change was as likely to go the other way (Fisher's test)."""
    import numpy as np

    steps = [round(change * _STEPS_IN_A_POINT) for change in changes]
    rises, falls = sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0)
    # The chance of each total of the sizes that point one way, up to the total that was seen.
    chances = np.zeros(min(rises, falls) + 1)
    chances[0] = 1
    for size in filter(None, map(abs, steps)):
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))
