"""Setting samples of games side by side, with a verdict on each difference."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..engine import Metric, counted, listed
from .formatting import Estimate, exact_gap, gap, gap_unit, with_unit
from .letters import letters_for
from .looks import WATCHED_BETWEEN_SIDES, WATCHED_ON_ONE_SIDE, Look, watched_in
from .metrics import Rating
from .people.advice import people_needed, remedies
from .people.evidence import Caution, Evidence
from .people.pairs import People, changes_by_person
from .people.seen import facts, favourite
from .sample import Arm, Sample, arm_of
from .statistics import ALPHA, FEWEST_GAMES, Interval, Levels, NumberField, Verdict, games_to_settle, judge

_SHARES = {"fun": 4, "minutes": 4}
"""People's games are too few to show much, so what a team most wants to know gets more of ALPHA than a plain share."""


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
    caution: Caution | None = None
    """What else than the rules could explain a difference in people's games. With one, the verdict is `unclear`."""
    people: People | None = None
    """For a rating."""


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
    seen: Sequence[str] = ()
    """Facts about people's games, the most telling first. They need no verdict."""
    favourite: int | None = None
    """The arm that the people who rated clearly liked most. It is a fact about them, not a verdict."""
    advice: Sequence[str] = ()
    """What would settle people's games."""
    best: int | None = None
    """The arm that the summary says to keep. `best_version.with_best` sets both."""

    @property
    def letters(self) -> list[str]:
        return letters_for([arm.label for arm in self.arms])

    @property
    def too_early(self) -> bool:
        return _too_early(self.samples, self.differences)

    def verdicts(self, metric: Metric) -> list[Difference]:
        """The differences in a metric that have a verdict, and enough games behind it to be worth reading."""
        return [
            found
            for found in self.differences
            if found.metric == metric.name and found.verdict
            if found.verdict != "unclear" or _has_enough(metric, self.samples[0], self.samples[found.arm])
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
    tested = [metric for metric, arm in pairs if not is_recorded(metric) or _has_enough(metric, base, samples[arm])]
    arms = [arm_of(sample) for sample in samples]
    if final and not look and all(sample.is_logged for sample in samples):
        differences, advice = _judge_people(samples, pairs, tested)
        summary, seen = _summary(samples, differences, known), facts(samples, shown)
        return Comparison(
            arms, differences, shown, summary, samples, seen=seen, favourite=favourite(samples), advice=advice
        )

    def levels(metric: Metric) -> Levels:
        if look:
            watched = watched_in(samples)
            return look.levels(metric.name, len(samples) - 1, sum(it.name not in watched for it, _ in pairs), watched)
        # Bonferroni: of all the intervals shown, the chance that any misleads stays within ALPHA.
        return Levels(ALPHA / max(len(tested), 1), ALPHA / max(len(tested), 1))

    differences = [_difference(metric, base, samples[arm], arm, levels(metric)) for metric, arm in pairs]
    if final:
        warnings = [text for sample in samples for text in warnings_about(sample)]
        summary = _summary(samples, differences, known) + (_cap_note(samples, differences, known, look) if look else "")
        return Comparison(arms, differences, shown, summary, samples, warnings=warnings, look=look)
    pending = [
        it if look and it.verdict != "unclear" else replace(it, verdict=None, more_games=None, sentence="")
        for it in differences
    ]
    when = f"it is clear, or after {counted(look.schedule.cap, 'game')}" if look else "every game has been played"
    return Comparison(arms, pending, shown, f"The verdict comes when {when}.", samples, look=look)


def _watched(samples: Sequence[Sample]) -> list[str]:
    """The watched metrics that mean something in every arm."""
    between_sides, on_one_side, any_others = (
        [name for name in names if not any(name in it.inapplicable for it in samples)]
        for names in (WATCHED_BETWEEN_SIDES, WATCHED_ON_ONE_SIDE, watched_in(samples))
    )
    return between_sides or on_one_side or any_others


def is_settled(samples: Sequence[Sample], look: Look) -> bool:
    """Whether every watched metric is `same` or `differs` in every arm that has a game to measure."""
    base, *others = samples
    levels = {name: look.levels(name, len(others), watched=watched_in(samples)) for name in _watched(samples)}
    return base.never_starts or all(
        judge(base.metrics[name], base.tally(name), other.tally(name), levels[name])[1] != "unclear"
        for name in levels
        for other in others
        if not other.never_starts
    )


def warnings_about(sample: Sample) -> list[str]:
    """That bots' games never end or start, or else which rules never came into play, and what could not be measured."""
    games = counted(sample.played, "game")
    if sample.never_ends:
        return [f"None of the first {games} of {sample.label} ended, so the bots gave up. `gridwright check` says why."]
    if sample.never_starts:
        return [f"Nobody can make a first move under {sample.label}: nothing was placed in {games}."]
    idle = [f"{title} never came into play in {games} of {sample.label}." for title in sample.idle.values()]
    return [*idle, *unmeasured(sample, sample.own)]


def unmeasured(sample: Sample, asked: Sequence[Metric]) -> list[str]:
    """Why any of the metrics that were asked for has no figure."""
    reasons = {it.title: sample.inapplicable[it.name] for it in asked if it.name in sample.inapplicable}
    return [f"{title} cannot be measured in {sample.label}: {reason}." for title, reason in reasons.items()]


def _has_enough(metric: Metric, base: Sample, other: Sample) -> bool:
    return min(base.tally(metric.name).n, other.tally(metric.name).n) >= FEWEST_GAMES


def _too_early(samples: Sequence[Sample], differences: Sequence[Difference]) -> bool:
    """Whether no rule set has enough games to be set against the first. Many people can rate a few games."""
    if any(found.verdict == "differs" for found in differences):
        return False
    base, *others = (sample.n for sample in samples)
    return min(base, max(others, default=base)) < FEWEST_GAMES


def _difference(metric: Metric, base: Sample, other: Sample, arm: int, levels: Levels) -> Difference:
    ours, theirs = base.tally(metric.name), other.tally(metric.name)
    (interval, found), games = judge(metric, ours, theirs, levels), min(ours.n, theirs.n)
    more = games_to_settle(metric, ours, theirs, levels) if found == "unclear" else None
    if games < FEWEST_GAMES:
        sentence = _too_few(metric, base, other)
    else:
        sentence = _sentence(metric, other.label + _whose(other), interval, found)
        if more:
            sentence += f" Roughly {more:,} more {'game' if more == 1 else 'games'} for each might settle it."
    return Difference(metric.name, arm, *interval, found, more, sentence)


def _judge_people(
    samples: Sequence[Sample], pairs: Sequence[tuple[Metric, int]], tested: Sequence[Metric]
) -> tuple[list[Difference], list[str]]:
    """The differences in people's games, and what would settle them."""
    share = ALPHA / max(sum(_SHARES.get(metric.name, 1) for metric in tested), max(_SHARES.values()))
    weighed = [Evidence(metric, samples[0], samples[arm], share * _SHARES.get(metric.name, 1)) for metric, arm in pairs]
    forecasts = {evidence: more for evidence in weighed if (more := evidence.more_games())}
    soonest = min(forecasts, key=lambda evidence: forecasts[evidence], default=None)
    differences = []
    for evidence, (metric, arm) in zip(weighed, pairs, strict=True):
        interval, found, caution = evidence.finding
        people = People.of(changes_by_person(metric, samples[0], samples[arm])) if isinstance(metric, Rating) else None
        more = forecasts[evidence] if evidence is soonest else None
        sentence = _peoples_sentence(evidence)
        differences.append(Difference(metric.name, arm, *interval, found, more, sentence, caution, people))
    advice = list(remedies(weighed))
    if soonest:
        both = f"{soonest.base.label} and {soonest.other.label}"
        what = _in_a_sentence(soonest.metric)
        advice.append(f"Roughly {forecasts[soonest]} more games each of {both} should settle {what}.")
    return differences, [*advice, *people_needed(weighed)]


def _peoples_sentence(evidence: Evidence) -> str:
    metric, base, other = evidence.metric, evidence.base, evidence.other
    interval, found, caution = evidence.finding
    if caution:
        return evidence.doubt
    if found == "unclear" and evidence.n < FEWEST_GAMES:
        if evidence.changes:
            return f"Too few people to say: {evidence.n} rated both."
        return _too_few(metric, base, other)
    among = f" among the {evidence.n} people who rated both" if evidence.changes else ""
    return _sentence(metric, other.label + among, interval, found)


def _too_few(metric: Metric, base: Sample, other: Sample) -> str:
    units = "people" if isinstance(metric, Rating) else "games"
    has = f"{base.tally(metric.name).n} and {other.tally(metric.name).n}"
    return f"Too few {units} to say: this needs {FEWEST_GAMES} under each rule set, and has {has}."


def _direction_and_size(metric: Metric, interval: Estimate) -> tuple[str, str]:
    """For a clear difference: `higher`, and `by about 5 points (from 2 to 8)`."""
    value = interval.value or 0.0
    least, most = (gap(metric, end) for end in sorted([interval.low or 0.0, interval.high or 0.0], key=abs))
    about = with_unit(gap(metric, value), gap_unit(metric))
    return "higher" if value > 0 else "lower", f"by about {about} (from {least} to {most})"


def _sentence(metric: Metric, label: str, interval: Interval, found: Verdict) -> str:
    if found == "differs":
        direction, size = _direction_and_size(metric, interval)
        return f"{direction.capitalize()} under {label}, {size}."
    if found == "same":
        margin = with_unit(exact_gap(metric, metric.margin), gap_unit(metric))
        return f"Much the same under {label}: any difference is less than {margin}."
    lower, higher = (gap(metric, end or 0.0) for end in (interval.low, interval.high))
    span = f"Under {label} it could be anything from {with_unit(lower, gap_unit(metric))} lower to {higher} higher."
    return span if metric.margin else f"{span} Whether that much matters is for you to say."


def _summary(samples: Sequence[Sample], differences: Sequence[Difference], metrics: dict[str, Metric]) -> str:
    if len(samples) == 1:
        return "These are the figures of one rule set, with nothing to compare them with."
    if _too_early(samples, differences):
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


def _cap_note(
    samples: Sequence[Sample], differences: Sequence[Difference], metrics: dict[str, Metric], look: Look
) -> str:
    watched = watched_in(samples)
    unsettled = _titles([it for it in differences if it.metric in watched and it.verdict == "unclear"], metrics)
    if not (unsettled and look.is_last):
        return ""
    return f" Play stopped at the cap of {counted(look.schedule.cap, 'game')}, with {listed(unsettled)} unclear."


def _titles(differences: Sequence[Difference], metrics: dict[str, Metric]) -> list[str]:
    return list(dict.fromkeys(_in_a_sentence(metrics[it.metric]) for it in differences))


def _in_a_sentence(metric: Metric) -> str:
    """A team's own words keep their capitals."""
    if isinstance(metric, NumberField):
        return metric.title
    if metric.name.startswith("question:"):
        return f"“{metric.title}”"
    return metric.title[0].lower() + metric.title[1:] if is_recorded(metric) else metric.title.lower()


def _whose(sample: Sample) -> str:
    return f" in {sample.played_by}'s games" if sample.bots else ""
