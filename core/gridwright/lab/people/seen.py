"""What happened in people's games, as plain facts. None of them claims that the rules were the cause."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from ...engine import Metric
from ..formatting import amount, values_text, with_unit
from ..metrics import Rating
from ..sample import Sample
from ..statistics import Tally, fineness
from .pairs import People, paired_changes

_MOST_FACTS = 4
_LEAST_WEIGHT = 1.5
_COMPARATIVES = {"fun": "more fun", "clarity": "clearer", "fairness": "fairer"}
LIKING = ("fun", "play_again")
"""The ratings that say which rule set people liked. The first that was given for two rule sets decides."""


class _Fact(NamedTuple):
    is_about_fun: bool
    weight: float
    """About how many standard errors the gap is. It only puts the facts in order."""
    size: float
    sentence: str


def facts(samples: Sequence[Sample], metrics: Sequence[Metric]) -> list[str]:
    """The widest gap in each metric that has one: fun first, and then the most telling."""
    best = [max(found, key=lambda fact: fact[:3]) for metric in metrics if (found := list(_facts(metric, samples)))]
    best.sort(key=lambda fact: fact[:2], reverse=True)
    return [fact.sentence for fact in best if fact.is_about_fun or fact.weight >= _LEAST_WEIGHT][:_MOST_FACTS]


def favourite(samples: Sequence[Sample]) -> int | None:
    """The arm that people preferred to every other that they rated, if there is one."""
    for name in LIKING:
        rated = {arm: sample for arm, sample in enumerate(samples) if sample.tally(name).n}
        if len(rated) < 2:
            continue
        for arm, sample in rated.items():
            if all(_is_preferred(sample.metrics[name], sample, rated[rival]) for rival in rated if rival != arm):
                return arm
        break
    return None


def _is_preferred(metric: Metric, sample: Sample, rival: Sample) -> bool:
    """By most of those who rated both. Between different people, by an eighth of the scale or more."""
    if changes := paired_changes(metric, rival, sample):
        return 2 * People.of(changes).higher > len(changes) and sum(changes) > 0
    lead = sample.tally(metric.name).mean - rival.tally(metric.name).mean
    return lead >= (4 if metric.kind == "mean" else 1) / 8


def _facts(metric: Metric, samples: Sequence[Sample]) -> Iterator[_Fact]:
    for base, other in combinations([sample for sample in samples if sample.tally(metric.name).n], 2):
        changes = paired_changes(metric, base, other) if metric.kind == "mean" else []
        if fact := _preference(metric, base, other, changes) if changes else _gap(metric, base, other):
            yield fact


def _preference(metric: Metric, base: Sample, other: Sample, changes: Sequence[float]) -> _Fact | None:
    """`All 5 people found C more fun than A.`"""
    people = People.of(changes)
    liked, rival = (other, base) if people.higher > people.lower else (base, other)
    most, fewest = max(people.higher, people.lower), min(people.higher, people.lower)
    if most == fewest or 2 * most < len(changes):
        return None
    everyone = {1: "The one person", 2: "Both people"}.get(most, f"All {most} people")
    who = everyone if most == len(changes) else f"{most} of {len(changes)} people"
    if len(changes) < max(base.tally(metric.name).n, other.tally(metric.name).n):
        who += " who rated both"
    if metric.name in _COMPARATIVES:
        did = f"found {liked.label} {_COMPARATIVES[metric.name]} than {rival.label}"
    else:
        did = f"rated {liked.label} higher than {rival.label} on “{metric.title}”"
    dissent = f", and {fewest} the opposite" if fewest else ""
    weight = (most - fewest) / sqrt(most + fewest)
    return _Fact(metric.name == "fun", weight, abs(sum(changes)) / len(changes), f"{who} {did}{dissent}.")


def _gap(metric: Metric, base: Sample, other: Sample) -> _Fact | None:
    """`B's games took 20 minutes, against 41 for A.`"""
    ours, theirs = base.tally(metric.name), other.tally(metric.name)
    size = abs(theirs.mean - ours.mean)
    if not size or size < fineness(metric):
        return None
    if metric.name == "minutes":
        took = f"{'games' if theirs.n > 1 else 'game'} took {with_unit(f'{theirs.mean:.0f}', metric.unit)}"
        sentence = f"{other.label}'s {took}, against {ours.mean:.0f} for {base.label}."
    else:
        is_yes_or_no = metric.name.startswith("question:") and metric.kind == "rate"
        title = f"Yes to “{metric.title}”" if is_yes_or_no else metric.title.removesuffix("?")
        sentence = f"{title}: {', against '.join(_figures(metric, other, base))}."
    return _Fact(metric.name == "fun", size / _error(metric, ours, theirs), size, sentence)


def _error(metric: Metric, ours: Tally, theirs: Tally) -> float:
    """A rough standard error of the gap, which one game on each side already gives."""
    both = ours + theirs
    if metric.kind == "rate":
        variance = both.mean * (1 - both.mean)
    else:
        least = both.mean / 4 if metric.name == "minutes" else 3 * fineness(metric)
        within = sum(tally.variance * (tally.n - 1) for tally in (ours, theirs) if tally.n > 1)
        variance = max(within / max(both.n - 2, 1), least**2)
    return sqrt(variance * (1 / ours.n + 1 / theirs.n))


def _figures(metric: Metric, *samples: Sample) -> list[str]:
    """`4.5 points in B`. A rate is `5 of 6 in B`, unless any of the samples has a shared win or a mixed answer."""
    is_rating = isinstance(metric, Rating)
    arms = [list((each.by_person if is_rating else each.by_session)[metric.name].values()) for each in samples]
    if metric.kind == "rate" and all(set(values) <= {0, 1} for values in arms):
        texts = [values_text(metric, values) for values in arms]
    else:
        texts = [with_unit(amount(metric, fmean(values)), metric.unit) for values in arms]
    return [f"{text} {'for' if is_rating else 'in'} {each.label}" for text, each in zip(texts, samples, strict=True)]
