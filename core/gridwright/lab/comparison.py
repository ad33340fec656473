"""Setting samples of games side by side, with a verdict on each difference."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..engine import Metric, counted, listed
from .formatting import Estimate, exact_gap, gap, gap_unit, with_unit
from .looks import WATCHED, WATCHED_BETWEEN_SIDES, WATCHED_ON_ONE_SIDE, Look
from .metrics import Rating
from .sample import Arm, Sample, arm_of
from .statistics import ALPHA, FEWEST_GAMES, Interval, Levels, NumberField, Verdict, games_to_settle, judge


@dataclass(frozen=True)
class Difference:
    """One arm less the first, on one metric."""

    metric: str
    arm: int
    value: float | None
    low: float | None
    high: float | None
    verdict: Verdict | None
    """None while games are still being played: a verdict taken at a lucky moment would mislead."""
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
    """The metrics that have figures, in the order to show them."""
    summary: str
    samples: Sequence[Sample]
    rule_differences: Sequence[RuleDifference] = ()
    warnings: Sequence[str] = ()
    player_counts: Sequence[int] = ()
    """Every count at which people have played any of the rule sets."""
    game: str | None = None
    """The title of the game that the rule sets share. With none, each label names its own."""
    look: Look | None = None
    """The look at which the samples were taken, if they follow a schedule."""

    @property
    def too_early(self) -> bool:
        return _too_early(self.samples)

    def verdicts(self, metric: Metric) -> list[Difference]:
        """The differences in a metric that have a verdict, and enough games behind it to be worth reading."""
        return [
            it
            for it in self.differences
            if it.metric == metric.name and it.verdict and _has_enough(metric, self.samples[0], self.samples[it.arm])
        ]


def is_recorded(metric: Metric) -> bool:
    """Whether it comes from a team's own words: a role, a team or a number field."""
    return metric.name.startswith(("role:", "team:", "number:"))


def compare(samples: Sequence[Sample], *, final: bool = True, look: Look | None = None) -> Comparison:
    """Each later sample against the first.

    Until the samples are `final` there are no verdicts, but for those that are settled at a `look`.
    """
    base = samples[0]
    known = {name: metric for sample in samples for name, metric in sample.metrics.items()}
    measured = {name for sample in samples for name in sample.tallies}
    # Where games are won or lost as a whole, nobody gains by starting.
    if not measured & {"players_win", "players_score"}:
        measured.add("first_mover")
    shown = [it for it in known.values() if it.name in measured]
    # A variant's own metric has nothing to differ from where that variant is off.
    pairs = [
        (metric, arm)
        for metric in shown
        for arm, other in enumerate(samples[1:], 1)
        if metric.name in base.metrics and metric.name in other.metrics
    ]
    # A role that was played once can get no verdict, so it must not make every other verdict harder to get.
    tested = sum(not is_recorded(metric) or _has_enough(metric, base, samples[arm]) for metric, arm in pairs)

    def levels(metric: Metric) -> Levels:
        if look:
            return look.levels(metric.name, len(samples) - 1, sum(it.name not in WATCHED for it, _ in pairs))
        # Bonferroni: of all the intervals shown, the chance that any misleads stays within ALPHA.
        return Levels(ALPHA / max(tested, 1), ALPHA / max(tested, 1))

    differences = [_difference(metric, base, samples[arm], arm, levels(metric)) for metric, arm in pairs]
    arms = [arm_of(sample) for sample in samples]
    if final:
        warnings = [text for sample in samples for text in warnings_about(sample)]
        summary = _summary(samples, differences, known) + (_cap_note(differences, known, look) if look else "")
        return Comparison(arms, differences, shown, summary, samples, warnings=warnings, look=look)
    pending = [
        it if look and it.verdict != "unclear" else replace(it, verdict=None, more_games=None, sentence="")
        for it in differences
    ]
    when = f"it is clear, or after {counted(look.schedule.cap, 'game')}" if look else "every game has been played"
    return Comparison(arms, pending, shown, f"The verdict comes when {when}.", samples, look=look)


def _watched(samples: Sequence[Sample]) -> list[str]:
    """The watched metrics that mean something in every arm."""
    between_sides, on_one_side = (
        [name for name in names if not any(name in it.inapplicable for it in samples)]
        for names in (WATCHED_BETWEEN_SIDES, WATCHED_ON_ONE_SIDE)
    )
    return between_sides or on_one_side


def is_settled(samples: Sequence[Sample], look: Look) -> bool:
    """Whether every watched metric is `same` or `differs` in every arm."""
    base, *others = samples
    return all(
        judge(base.metrics[name], base.tally(name), other.tally(name), look.levels(name, len(others)))[1] != "unclear"
        for name in _watched(samples)
        for other in others
    )


def warnings_about(sample: Sample) -> list[str]:
    """That bots' games never end, or else which rules never came into play, and what could not be measured."""
    games = counted(sample.played, "game")
    if sample.never_ends:
        return [f"None of the first {games} of {sample.label} ended, so the bots gave up. `gridwright check` says why."]
    idle = [f"{title} never came into play in {games} of {sample.label}." for title in sample.idle.values()]
    return [*idle, *unmeasured(sample, sample.own)]


def unmeasured(sample: Sample, asked: Sequence[Metric]) -> list[str]:
    """Why any of the metrics that were asked for has no figure."""
    reasons = {it.title: sample.inapplicable[it.name] for it in asked if it.name in sample.inapplicable}
    return [f"{title} cannot be measured in {sample.label}: {reason}." for title, reason in reasons.items()]


def _has_enough(metric: Metric, base: Sample, other: Sample) -> bool:
    return min(base.tally(metric.name).n, other.tally(metric.name).n) >= FEWEST_GAMES


def _too_early(samples: Sequence[Sample]) -> bool:
    """Whether no rule set has enough games to be set against the first."""
    base, *others = (sample.n for sample in samples)
    return min(base, max(others, default=base)) < FEWEST_GAMES


def _difference(metric: Metric, base: Sample, other: Sample, arm: int, levels: Levels) -> Difference:
    ours, theirs = base.tally(metric.name), other.tally(metric.name)
    (interval, found), games = judge(metric, ours, theirs, levels), min(ours.n, theirs.n)
    more = games_to_settle(metric, ours, theirs, levels) if found == "unclear" else None
    if games < FEWEST_GAMES:
        units = "people" if isinstance(metric, Rating) else "games"
        sentence = (
            f"Too few {units} to say: this needs {FEWEST_GAMES} under each rule set, and has {ours.n} and {theirs.n}."
        )
    else:
        sentence = _sentence(metric, other.label + _whose(other), interval, found, more)
    return Difference(metric.name, arm, *interval, found, more, sentence)


def _direction_and_size(metric: Metric, interval: Estimate) -> tuple[str, str]:
    """For a clear difference: `higher`, and `by about 5 points (from 2 to 8)`."""
    value = interval.value or 0.0
    least, most = (gap(metric, end) for end in sorted([interval.low or 0.0, interval.high or 0.0], key=abs))
    about = with_unit(gap(metric, value), gap_unit(metric))
    return "higher" if value > 0 else "lower", f"by about {about} (from {least} to {most})"


def _sentence(metric: Metric, label: str, interval: Interval, found: Verdict, more: int | None) -> str:
    if found == "differs":
        direction, size = _direction_and_size(metric, interval)
        return f"{direction.capitalize()} under {label}, {size}."
    if found == "same":
        margin = with_unit(exact_gap(metric, metric.margin), gap_unit(metric))
        return f"Much the same under {label}: any difference is less than {margin}."
    lower, higher = (gap(metric, end or 0.0) for end in (interval.low, interval.high))
    one, several = ("person", "people") if isinstance(metric, Rating) else ("game", "games")
    span = f"Under {label} it could be anything from {with_unit(lower, gap_unit(metric))} lower to {higher} higher."
    if more is None:
        return f"{span} Whether that much matters is for you to say."
    return f"{span} Roughly {more:,} more {one if more == 1 else several} for each might settle it."


def _summary(samples: Sequence[Sample], differences: Sequence[Difference], metrics: dict[str, Metric]) -> str:
    if len(samples) == 1:
        return "These are the figures of one rule set, with nothing to compare them with."
    if _too_early(samples):
        return f"Too early to say. A verdict needs at least {FEWEST_GAMES} games under each rule set."
    whose = _whose(samples[0])
    if differing := _titles([it for it in differences if it.verdict == "differs"], metrics):
        subject = (
            f"In {samples[0].played_by}'s games, the clear differences are" if whose else "These rules clearly differ"
        )
        return f"{subject} in: {', '.join(differing)}."
    same = [it for it in differences if it.verdict == "same"]
    if same and len(same) == len(differences):
        return f"These rules play much the same{whose}, on every measure."
    watched = [it for it in same if it.metric in _watched(samples)]
    if watched and len(watched) == len(_watched(samples)) * (len(samples) - 1):
        titles = _titles(watched, metrics)
        if len(titles) == 1:
            return f"There is much the same result for {titles[0]}{whose}. Nothing else clearly differs."
        return f"{listed(titles).capitalize()} are much the same{whose}. Nothing else clearly differs."
    return f"No clear difference yet{whose}. That does not show that the rules play the same."


def _cap_note(differences: Sequence[Difference], metrics: dict[str, Metric], look: Look) -> str:
    unsettled = _titles([it for it in differences if it.metric in WATCHED and it.verdict == "unclear"], metrics)
    if not (unsettled and look.is_last):
        return ""
    return f" Play stopped at the cap of {counted(look.schedule.cap, 'game')}, with {listed(unsettled)} unclear."


def _titles(differences: Sequence[Difference], metrics: dict[str, Metric]) -> list[str]:
    return list(dict.fromkeys(_in_a_sentence(metrics[it.metric]) for it in differences))


def _in_a_sentence(metric: Metric) -> str:
    """A team's own words keep their capitals."""
    if isinstance(metric, NumberField):
        return metric.title
    return metric.title[0].lower() + metric.title[1:] if is_recorded(metric) else metric.title.lower()


def _whose(sample: Sample) -> str:
    return f" in {sample.played_by}'s games" if sample.bots else ""
