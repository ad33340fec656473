"""Whether a bot's figure holds when a stronger bot plays the same rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..engine import counted
from .comparison import Comparison
from .formatting import estimate_text, percent
from .looks import Look, watched_in
from .metrics import METRICS
from .sample import Sample
from .statistics import ALPHA, FEWEST_GAMES, Interval, clearly_differs, figure, verdict

_FIRST_MOVER = "first_mover"


@dataclass(frozen=True)
class StrongerFinding:
    """Something that the stronger bot's games of one rule set have made clear."""

    arm: int
    metric: str
    kind: Literal["edge", "handicap", "depends on skill"]
    sentence: str = ""
    """Filled in by `stronger_play`, since the figures go on changing between looks."""


@dataclass(frozen=True)
class StrongerPlay:
    """The stronger bot's own figures, and what they show beside the usual bot's."""

    bot: str
    comparison: Comparison
    findings: list[StrongerFinding]
    summary: str
    can_play_more: bool
    """Whether the check has stopped before it was clear, and before its cap."""


def watched_figures_disagree(weaker: Sequence[Sample], usual: Sequence[Sample]) -> bool:
    """Whether two bots clearly disagree on a watched metric under any of the rule sets."""
    figures = [
        (metric, theirs.tally(name), ours.tally(name))
        for theirs, ours in zip(weaker, usual, strict=True)
        for name, metric in ours.metrics.items()
        if name in watched_in(usual)
    ]
    return any(clearly_differs(*compared, ALPHA / len(figures)) for compared in figures)


def has_first_mover_edge(usual: Comparison) -> bool:
    """Whether at this look, under the last rule set, going first wins clearly more than its share, by enough to matter.

    There is no such test for a handicap, since quick bots often waste the first move.
    """
    if not usual.look:
        return False
    sample, metric = usual.samples[-1], METRICS[_FIRST_MOVER]
    first = figure(metric, sample.tally(_FIRST_MOVER), usual.look.level_alone(len(usual.samples) - 1))
    if first.value is None or first.low is None or first.high is None:
        return False
    from_fair = Interval(*(share - sample.fair_share for share in (first.value, first.low, first.high)))
    return _is_above_fair(sample) and verdict(metric, from_fair, first.n) == "differs"


def going_first_sentence(comparison: Comparison, arm: int, kind: str, where: str = "") -> str:
    """`going first is an edge: it wins 58% (53% to 63%) of steady's games, where fair is 50%.`"""
    sample = comparison.samples[arm]
    wins = estimate_text(METRICS[_FIRST_MOVER], comparison.arms[arm].metrics[_FIRST_MOVER])
    return (
        f"going first is {'an edge' if kind == 'edge' else 'a handicap'}{where}: "
        f"it wins {wins} of {sample.played_by}'s games, where fair is {percent(sample.fair_share)}."
    )


def findings_at(look: Look, usual: Sequence[Sample], stronger: Sequence[Sample]) -> list[StrongerFinding]:
    """Where going first is clearly off its fair share with stronger play, and where the bots clearly disagree."""
    findings, watched = [], watched_in(usual)
    unwatched = sum(name not in watched for sample in stronger for name in sample.tallies)
    for arm, (ours, theirs) in enumerate(zip(usual, stronger, strict=True)):
        alpha = look.levels(_FIRST_MOVER, len(usual)).differs
        first = figure(METRICS[_FIRST_MOVER], theirs.tally(_FIRST_MOVER), alpha)
        if first.n >= FEWEST_GAMES and not (first.low or 0) <= theirs.fair_share <= (first.high or 0):
            findings.append(StrongerFinding(arm, _FIRST_MOVER, "edge" if _is_above_fair(theirs) else "handicap"))
        for name, metric in theirs.metrics.items():
            alpha = look.levels(name, len(usual), max(unwatched, 1), watched).differs
            if clearly_differs(metric, ours.tally(name), theirs.tally(name), alpha):
                findings.append(StrongerFinding(arm, name, "depends on skill"))
    return findings


def is_clear(findings: Sequence[StrongerFinding], usual: Sequence[Sample]) -> bool:
    """Whether, in every arm, going first clearly matters, and the usual bot leans the same way or clearly disagrees."""

    def is_clear_in(arm: int) -> bool:
        kinds = {found.kind for found in findings if found.arm == arm and found.metric == _FIRST_MOVER}
        leaning = "edge" if _is_above_fair(usual[arm]) else "handicap"
        return leaning in kinds or len(kinds) > 1

    return all(map(is_clear_in, range(len(usual))))


def stronger_play(
    usual: Comparison, stronger: Comparison, findings: Sequence[StrongerFinding], cap: int, *, final: bool
) -> StrongerPlay:
    """The `findings` of the latest look, worded with the figures as they now stand."""
    ours, theirs = usual.samples[0].played_by, stronger.samples[0].played_by

    def sentence(arm: int, name: str, kind: str) -> str:
        sample = stronger.samples[arm]
        metric, where = sample.metrics[name], f" under {sample.label}" if len(usual.arms) > 1 else ""
        if kind != "depends on skill":
            return f"With good play, {going_first_sentence(stronger, arm, kind, where)}"
        before, after = (estimate_text(metric, bot.arms[arm].metrics[name]) for bot in (usual, stronger))
        return f"{metric.title}{where}: it depends on skill. It is {before} for {ours}, and {after} for {theirs}."

    fewest = min(stronger.samples, key=lambda sample: sample.played)
    if any(found.kind == "depends on skill" for found in findings):
        summary = f"The answer depends on skill: {ours} and {theirs} clearly disagree."
    elif not final:
        summary = f"Too early to say whether {theirs} agrees. It plays until that is clear, or {counted(cap, 'game')}."
    elif fewest.played < FEWEST_GAMES:
        summary = f"The {theirs} bot has played too few games of {fewest.label} to say whether it agrees there."
    else:
        games = counted(fewest.played, "game")
        summary = f"In {games}, {theirs} does not clearly disagree with {ours}. A small gap would not show."
    worded = [replace(found, sentence=sentence(found.arm, found.metric, found.kind)) for found in findings]
    can_play_more = final and fewest.played < cap and not fewest.never_ends and not is_clear(findings, usual.samples)
    return StrongerPlay(theirs, stronger, worded, summary, can_play_more)


def _is_above_fair(sample: Sample) -> bool:
    tally = sample.tally(_FIRST_MOVER)
    return tally.total > tally.n * sample.fair_share
