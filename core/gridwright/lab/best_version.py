"""Which of a comparison's rule sets is clearly better or worse than the baseline, and so which one to keep."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import hypot
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from ..engine import Metric, counted, listed
from .character import clear_drifts
from .comparison import Comparison, Difference
from .formatting import amount
from .people.pairs import paired_changes
from .people.seen import LIKING
from .sample import Arm

Mark: TypeAlias = Literal["better", "worse", "higher", "lower"]
"""How a figure clearly differs from the baseline's. It is higher or lower where neither can be called better."""

_PEOPLE_TO_GO_BY = 3
_LEAD_TO_GO_BY = 0.5
"""A favourite is recommended only if that many people rated it and each other version, and it leads by that much."""
_MOST_GROUPS = 3
_LONGEST_NAME = 24
"""A version with a longer name goes by its letter in a sentence."""


class BetterEnd(NamedTuple):
    """Which way a metric is better, and what a version "has" when it is better or worse."""

    end: Literal["high", "low", "fair"]
    better: str
    worse: str


BETTER_ENDS = {
    "fun": BetterEnd("high", "higher fun ratings", "lower fun ratings"),
    "play_again": BetterEnd("high", "more who would play again", "fewer who would play again"),
    "shut_out": BetterEnd("low", "fewer shut-outs", "more shut-outs"),
    "first_mover": BetterEnd("fair", "a fairer start", "a less fair start"),
    "dead_turns": BetterEnd("low", "fewer dead turns", "more dead turns"),
    "clarity": BetterEnd("high", "clearer rules", "less clear rules"),
    "fairness": BetterEnd("high", "a fairer feel", "a less fair feel"),
    "too_long": BetterEnd("low", "fewer who find it too long", "more who find it too long"),
    "too_short": BetterEnd("low", "fewer who find it too short", "more who find it too short"),
}


def marks_of(comparison: Comparison) -> dict[tuple[int, str], Mark]:
    """A mark for each difference whose verdict is `differs`, by its arm and metric. Games with no moves get none."""
    samples = comparison.samples
    differing = [
        found
        for found in comparison.differences
        if found.verdict == "differs" and not (samples[0].never_starts or samples[found.arm].never_starts)
    ]
    return {(found.arm, found.metric): _mark(found, comparison.arms) for found in differing}


def _mark(found: Difference, arms: Sequence[Arm]) -> Mark:
    is_higher, better = (found.value or 0) > 0, BETTER_ENDS.get(found.metric)
    end = better and (_fairer_end(arms[0], arms[found.arm]) if better.end == "fair" else better.end)
    if not end:
        return "higher" if is_higher else "lower"
    return "better" if is_higher == (end == "high") else "worse"


def _fairer_end(one: Arm, other: Arm) -> Literal["high", "low"] | None:
    """Whether the higher or the lower of two first movers' shares is nearer to fair.

    The lower is nearer exactly when their midpoint is above fair, so that must be clear: 70% and 30% are as unfair.
    """
    if not one.sides or one.sides != other.sides:
        return None
    figures = [arm.metrics["first_mover"] for arm in (one, other)]
    lean = sum(figure.value or 0 for figure in figures) - 2 / one.sides
    doubt = hypot(*(((figure.high or 0) - (figure.low or 0)) / 2 for figure in figures))
    return None if abs(lean) <= doubt else "low" if lean > 0 else "high"


def with_best(comparison: Comparison) -> Comparison:
    """A finished comparison whose summary names the best version, the trade-off or the favourite, if it has one."""
    samples, favourite = comparison.samples, comparison.favourite
    best, sentence = _choice(comparison)
    if stuck := [_called(comparison, arm) for arm, sample in enumerate(samples) if sample.never_starts]:
        no_move = f"nobody can make a first move under {listed(stuck, 'or')}"
        if len(samples) == 2 and samples[0].n and not samples[0].never_starts:
            best, sentence = 0, f"keep {_named(comparison, 0)}: {no_move}"
        else:
            sentence = f"{sentence}; {no_move}" if sentence else no_move
    if not sentence:
        return comparison
    if favourite is not None and best is not None and best != favourite:
        name, liked = _called(comparison, best), _called(comparison, favourite)
        best, sentence = None, f"the figures point to {name}, but {liked} is people's favourite"
    if bots := samples[0].played_by:
        sentence = f"going by {bots}'s games, {sentence}"
    return replace(comparison, summary=f"{sentence[0].upper()}{sentence[1:]}.", best=best)


class _Version(NamedTuple):
    arm: int
    gains: tuple[str, ...]
    losses: tuple[str, ...]
    """The metrics on which it is clearly better than the baseline, and clearly worse."""
    drifts: tuple[str, ...]
    """How it is clearly another kind of game. With any, its gains are at most a trade-off."""


def _choice(comparison: Comparison) -> tuple[int | None, str]:
    """The arm to keep, if any, and why. The sentence is empty if there is nothing to go by."""
    marks, samples, favourite = marks_of(comparison), comparison.samples, comparison.favourite

    def version_at(arm: int) -> _Version:
        gains, losses = (
            tuple(name for name in BETTER_ENDS if marks.get((arm, name)) == mark) for mark in ("better", "worse")
        )
        return _Version(arm, gains, losses, tuple(drift.text for drift in clear_drifts(samples[0], samples[arm])))

    versions = [version_at(arm) for arm in range(len(samples))]
    if improved := [version for version in versions if version.gains]:
        best, sentence = _among_all_improvements(comparison, improved)
    elif favourite is not None and not versions[favourite].losses:
        drifts = versions[favourite].drifts
        best, sentence = _favourite(comparison, favourite, may_keep=not drifts)
        return best, f"{sentence}; it has {listed(drifts)}" if drifts else sentence
    elif any(version.losses for version in versions):
        others = [version for version in versions[1:] if not samples[version.arm].never_starts]
        best, sentence = _with_no_improvement(comparison, others)
    else:
        return None, ""
    if best is None and favourite is not None:
        sentence += f"; {_called(comparison, favourite)} is people's favourite"
    return best, sentence


def _among_all_improvements(comparison: Comparison, versions: Sequence[_Version]) -> tuple[int | None, str]:
    """One that has drifted is named with its price, and never puts another out of the running."""
    alike = [version for version in versions if not version.drifts]
    drifted = [version for version in versions if version.drifts]
    if not alike:
        return None, _trade_off(comparison, drifted)
    best, sentence = _among_improvements(comparison, alike)
    return best, f"{sentence}; {_changes(comparison, drifted)}" if drifted else sentence


def _trade_off(comparison: Comparison, versions: Sequence[_Version]) -> str:
    return f"it is a trade-off: against {_called(comparison, 0)}, {_changes(comparison, versions)}"


def _among_improvements(comparison: Comparison, versions: Sequence[_Version]) -> tuple[int | None, str]:
    beats = {(one, other) for one, other in permutations(versions, 2) if _beats(comparison.arms, one, other)}
    beaten = {other for one, other in beats if (other, one) not in beats}
    leaders = [version for version in versions if version not in beaten] or versions
    base = _called(comparison, 0)
    if any(version.losses for version in leaders) or beats & set(permutations(leaders, 2)):
        return None, _trade_off(comparison, leaders)
    if len(leaders) > 1:
        names = listed(_called(comparison, version.arm) for version in leaders)
        shared = [name for name in leaders[0].gains if all(name in version.gains for version in leaders)]
        why = f"each has {_gains(shared)} than {base}" if shared else f"against {base}, {_changes(comparison, leaders)}"
        return None, f"the best are {names}, which cannot be told apart: {why}"
    arm, gains, *_ = leaders[0]
    return arm, f"keep {_named(comparison, arm)}: it has {_gains(gains)} than {base}, and nothing is clearly worse"


def _beats(arms: Sequence[Arm], one: _Version, other: _Version) -> bool:
    """Whether one is clearly the better of the two on something that either has changed.

    Only the baseline has verdicts, so the two 95% intervals must not overlap. That is a stricter test than a verdict's.
    """

    def is_better(name: str) -> bool:
        ours, theirs = (arms[version.arm].metrics.get(name) for version in (one, other))
        if not ours or not theirs or ours.low is None or ours.high is None or theirs.low is None or theirs.high is None:
            return False
        usual = BETTER_ENDS[name].end
        end = _fairer_end(arms[one.arm], arms[other.arm]) if usual == "fair" else usual
        return (end == "high" and ours.low > theirs.high) or (end == "low" and ours.high < theirs.low)

    return any(map(is_better, (*one.gains, *other.losses)))


def _with_no_improvement(comparison: Comparison, others: Sequence[_Version]) -> tuple[int | None, str]:
    worse = [version for version in others if version.losses]
    # The baseline may itself look better only because there is much less of a game.
    base, *rivals = (comparison.samples[arm] for arm in (0, *(version.arm for version in worse)))
    is_cut_short = any(drift.is_less_play for rival in rivals for drift in clear_drifts(rival, base))
    if len(worse) == len(others) and not is_cut_short:
        return 0, f"keep {_named(comparison, 0)}: nothing is clearly better, and {_changes(comparison, worse)}"
    return None, f"nothing is clearly better than {_called(comparison, 0)}, and {_changes(comparison, worse)}"


def _favourite(comparison: Comparison, favourite: int, *, may_keep: bool) -> tuple[int | None, str]:
    """A fact about the people who played, which needs no verdict."""
    samples, own = comparison.samples, comparison.samples[favourite]
    rated = {name: [arm for arm, sample in enumerate(samples) if sample.tally(name).n] for name in LIKING}
    metric = next(own.metrics[name] for name in LIKING if len(rated[name]) > 1)
    means = {arm: samples[arm].tally(metric.name).mean for arm in rated[metric.name]}
    rivals = sorted(means.keys() - {favourite}, key=lambda arm: (-means[arm], arm))
    changes = [paired_changes(metric, samples[arm], own) for arm in rivals]
    is_clear = may_keep and all(len(each) >= _PEOPLE_TO_GO_BY and fmean(each) >= _LEAD_TO_GO_BY for each in changes)
    ratings = {arm: samples[arm].by_person[metric.name] for arm in (favourite, *rivals[:2])}
    group = set.intersection(*map(set, ratings.values()))
    name, best = _named(comparison, favourite), favourite if is_clear else None
    if len(group) >= _PEOPLE_TO_GO_BY or all(len(each) == len(group) for each in ratings.values()):
        theirs = {arm: fmean(each[person] for person in group) for arm, each in ratings.items()}
        if all(theirs[favourite] > theirs[arm] for arm in rivals[:2]):
            is_everyone = all(len(each) == len(group) for each in ratings.values())
            people = counted(len(group), "person", "people")
            who = people if is_everyone else f"{people} who rated {'both' if len(ratings) == 2 else 'all three'}"
            why = _figures(comparison, metric, theirs, {})
            if is_clear:
                return best, f"going by {'these' if is_everyone else 'the'} {who}, keep {name}, their favourite: {why}"
            return best, f"the favourite so far is {name}, going by {who}: {why}"
    # No one group rated them all, so each figure says whose it is.
    raters = {arm: f" ({counted(len(each), 'person', 'people')})" for arm, each in ratings.items()}
    why = _figures(comparison, metric, {arm: means[arm] for arm in ratings}, raters)
    return best, f"keep {name}, the favourite: {why}" if is_clear else f"the favourite so far is {name}: {why}"


def _figures(comparison: Comparison, metric: Metric, means: Mapping[int, float], notes: Mapping[int, str]) -> str:
    """`4.8 for fun, against 2.8 for B and 2.5 for A`. The first is the favourite's."""
    favourite, *rivals = means
    what = {arm: f"for {_called(comparison, arm)}" for arm in rivals}
    what[favourite] = "for fun" if metric.name == "fun" else "would play again"
    own, *others = (f"{amount(metric, mean)} {what[arm]}{notes.get(arm, '')}" for arm, mean in means.items())
    return f"{own}, against {listed(others)}"


def _changes(comparison: Comparison, versions: Sequence[_Version]) -> str:
    """`B and C have fewer shut-outs; D has a fairer start, but more dead turns`."""
    groups: dict[str, list[str]] = {}
    for arm, gains, losses, drifts in versions:
        worse = listed([*(BETTER_ENDS[name].worse for name in losses), *drifts]) if losses or drifts else ""
        groups.setdefault(", but ".join(filter(None, [_gains(gains), worse])), []).append(_called(comparison, arm))
    clauses = [f"{listed(arms)} {'has' if len(arms) == 1 else 'have'} {what}" for what, arms in groups.items()]
    return "; ".join(clauses[:_MOST_GROUPS] + ["the table has the rest"] * (len(clauses) > _MOST_GROUPS))


def _gains(names: Sequence[str]) -> str:
    return listed(BETTER_ENDS[name].better for name in names) if names else ""


def _called(comparison: Comparison, arm: int) -> str:
    """Its name if that is short and its own, or else its letter."""
    labels = [each.label for each in comparison.arms]
    is_handy = len(labels[arm]) <= _LONGEST_NAME and labels.count(labels[arm]) == 1
    return labels[arm] if is_handy else comparison.letters[arm]


def _named(comparison: Comparison, arm: int) -> str:
    """With its name, however long."""
    called, label = _called(comparison, arm), comparison.arms[arm].label
    return label if called == label else f"{called} ({label})"
