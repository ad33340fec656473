"""What the Rules screen shows of bots' games: the watched metrics, any that differ, and games to watch."""

from collections.abc import Iterator
from typing import Any

from gridwright import Metric
from gridwright.engine import counted
from gridwright.lab.comparison import Comparison
from gridwright.lab.distributions import distributions_of
from gridwright.lab.formatting import amount, change, gap_unit, with_unit
from gridwright.lab.looks import watched_in
from gridwright.lab.stronger_play import StrongerFinding, StrongerPlay, going_first_sentence, has_first_mover_edge
from gridwright.lab.versions import fair_share

from ..drawing.intervals import IntervalRow, Panel, draw_intervals

_SIDES = ("before", "after")


def effect_reply(
    usual: Comparison, stronger: StrongerPlay | None = None, *, final: bool = True, has_stronger_bot: bool = True
) -> dict[str, Any]:
    """From the rules before and after a flip, or from one rule set alone. `final` is about the `usual` bot's games."""
    is_flip = len(usual.arms) > 1
    bots = [usual, *([stronger.comparison] if stronger and any(arm.n for arm in stronger.comparison.arms) else [])]
    summary = (final and (_no_first_move(usual) or _changes(usual))) or usual.summary
    can_check = stronger.can_play_more if stronger else has_stronger_bot
    return {
        "games": " ".join([*map(_games, bots), f"Before is {usual.arms[0].label}." if is_flip else ""]).strip(),
        "warnings": usual.warnings,
        "effects": [_effect(it, bots, stronger) for it in usual.metrics if it.name in watched_in(usual.samples)],
        "summary": summary if is_flip else None,
        "findings": _findings(usual, stronger),
        "check": _check(usual, stronger) if stronger else None,
        "can_check_stronger": final and not usual.samples[-1].never_starts and can_check,
        "bot": usual.samples[0].played_by,
        "games_to_watch": list(_games_to_watch(usual, stronger)) if final else [],
    }


def _games(comparison: Comparison) -> str:
    """`The greedy bot: 400 games before, 200 after.`"""
    first, *after = comparison.arms
    text = counted(first.n, "game") + "".join(f" before, {it.n:,} after" for it in after)
    unfinished = sum(it.played - it.n for it in comparison.samples)
    return f"The {comparison.samples[0].played_by} bot: {text}{f', {unfinished:,} unfinished' if unfinished else ''}."


def _effect(metric: Metric, bots: list[Comparison], stronger: StrongerPlay | None) -> dict[str, Any]:
    rows = []
    for comparison in bots:
        name, is_flip = comparison.samples[0].played_by, len(comparison.arms) > 1
        for side, arm in enumerate(comparison.arms):
            if metric.name in arm.metrics:  # A flip can make a metric apply, or stop it applying.
                rows.append(
                    IntervalRow(f"{name} {_SIDES[side]}" if is_flip else name, arm.metrics[metric.name], arm=side)
                )
    findings = stronger.findings if stronger else []
    return {
        "title": metric.title,
        "about": metric.about,
        "verdict": next((it.verdict for it in bots[0].differences if it.metric == metric.name), None),
        "depends_on_skill": any(it.metric == metric.name and it.kind == "depends on skill" for it in findings),
        "chart": draw_intervals(metric, Panel(rows, mark=fair_share(metric, bots[0])), axis=False),
    }


def _no_first_move(comparison: Comparison) -> str:
    """What to say in place of the changes, where one side has no game to measure. Otherwise empty."""
    if comparison.samples[-1].never_starts:
        return "Nobody can make a first move under these rules."
    return "Nobody could make a first move before this change." if comparison.samples[0].never_starts else ""


def _changes(comparison: Comparison) -> str:
    """`In greedy's games, the clear changes are: length -1.5 turns.` Empty if there are none."""
    metrics = {it.name: it for it in comparison.metrics}
    differing = [(metrics[it.metric], it.value) for it in comparison.differences if it.verdict == "differs"]
    sizes = [f"{it.title.lower()} {with_unit(change(it, value), gap_unit(it))}" for it, value in differing]
    return f"In {comparison.samples[0].played_by}'s games, the clear changes are: {', '.join(sizes)}." if sizes else ""


def _check(usual: Comparison, stronger: StrongerPlay) -> str:
    """How the check stands, with both bots' figures for any disagreement that has no chart."""
    metrics, sentences = {it.name: it for it in stronger.comparison.metrics}, [stronger.summary]
    for it in stronger.findings:
        if it.metric not in watched_in(usual.samples):
            metric, side = metrics[it.metric], f" {_SIDES[it.arm]}" if len(usual.arms) > 1 else ""
            ours, theirs = (
                amount(metric, bot.arms[it.arm].metrics[it.metric].value) for bot in (usual, stronger.comparison)
            )
            sentences.append(f"{metric.title}{side}: {ours} against {with_unit(theirs, metric.unit)}.")
    return " ".join([*sentences, _changes(stronger.comparison)]).strip()


def _findings(usual: Comparison, stronger: StrongerPlay | None) -> list[str]:
    """What going first is worth, by the strongest games that say. The usual bot is not quoted where it is disputed."""
    is_disputed = stronger and any(
        found.metric == "first_mover" and found.kind == "depends on skill" for found in stronger.findings
    )
    if (edges := _edges(stronger)) or is_disputed:
        return [found.sentence for found in edges]
    return [f"With ordinary play, {going_first_sentence(usual, -1, 'edge')}"] if has_first_mover_edge(usual) else []


def _edges(stronger: StrongerPlay | None) -> list[StrongerFinding]:
    """What going first is worth under the rules on the screen, which are the last. The charts show the rest."""
    if not stronger:
        return []
    last = len(stronger.comparison.arms) - 1
    return [it for it in stronger.findings if it.arm == last and it.kind != "depends on skill"]


def _games_to_watch(usual: Comparison, stronger: StrongerPlay | None) -> Iterator[dict[str, Any]]:
    """Each with the query of its address, but for the rules."""

    def entry(label: str, comparison: Comparison, game: int) -> dict[str, Any]:
        *earlier, sample = comparison.samples
        stream = sum(it.rules_id == sample.rules_id for it in earlier)
        return {
            "label": label,
            "query": {"players": sample.players, "bot": sample.bots[0], "game": game, "stream": stream},
        }

    if stronger and any(it.kind == "edge" for it in _edges(stronger)):
        game = stronger.comparison.samples[-1].counts.first_mover_win
        if game is not None:
            yield entry(f"Watch {stronger.bot} win going first", stronger.comparison, game)
    examples = distributions_of(usual.samples[-1].counts).examples
    for kind, label in [("typical", "Watch a typical game"), ("shut-out", "Watch a shut-out")]:
        if kind in examples:
            yield entry(label, usual, examples[kind])
