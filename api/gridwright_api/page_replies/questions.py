"""The answers to a hunt, a solve, a study and a sweep."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gridwright.engine import listed
from gridwright.lab import formatting
from gridwright.lab.expectation import Expectation
from gridwright.lab.hunt.run import Hunt
from gridwright.lab.sample import WINS
from gridwright.lab.solving.run import SolveResult
from gridwright.lab.study.answers import CheckResult
from gridwright.lab.study.findings import Finding
from gridwright.lab.sweep.run import Ranked, SweepResult
from gridwright.lab.sweep.suggestions import Suggestions

from .. import replies
from ..charts import in_play_cards
from ..drawing.intervals import IntervalRow, Panel, draw_intervals
from ..drawing.versions import arm_tag, draw_versions


def hunt_reply(hunt: Hunt) -> dict[str, Any]:
    charts = [asdict(card) for card in in_play_cards(hunt.in_play, arm=0)]
    return {**replies.HuntSchema().dump(hunt), "in_play": charts}


def solve_reply(solved: SolveResult) -> dict[str, Any]:
    rows = [IntervalRow(f"Player {seat + 1}", figure, figure.n) for seat, figure in enumerate(solved.figures)]
    if opening := solved.opening:
        rows.append(IntervalRow(f"Player {opening.seat + 1}, with that opening", opening.wins, opening.wins.n))
    return {**replies.SolveSchema().dump(solved), "chart": draw_intervals(WINS, Panel(rows)) if rows else None}


def study_reply(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    reply: list[dict[str, Any]] = replies.FindingSchema(many=True).dump(findings)
    for finding, entry in zip(findings, reply, strict=True):
        entry["can_check_stronger"] = finding.can_check_stronger
        for result, shown in zip(finding.checks, entry["checks"], strict=True):
            shown["played"] = result.played
            shown["chart"] = None if result.check.is_hunt else _result_chart(result)
    return reply


def _result_chart(result: CheckResult) -> str:
    expected = result.check.expected
    return draw_intervals(expected.metric, panel_for(expected, [IntervalRow("", result.figure, result.figure.n)]))


def panel_for(expected: Expectation, rows: Sequence[IntervalRow]) -> Panel:
    """A chart's panel with the expected range shaded or, for a comparison, with differences around zero."""
    return Panel(rows, signed=True) if expected.direction else Panel(rows, band=(expected.above, expected.below))


def sweep_reply(swept: SweepResult) -> dict[str, Any]:
    reply: dict[str, Any] = replies.SweptSchema().dump(swept)
    metrics = [target.metric for target in swept.targets]

    def against_targets(ranked: Ranked) -> dict[str, Any]:
        charts = []
        for target in swept.targets:
            name, stronger = target.metric.name, ranked.stronger
            rows = [IntervalRow(listed(dict.fromkeys(swept.bots)) if stronger else "", ranked.metrics[name])]
            if stronger:
                rows.append(IntervalRow(stronger.bot, stronger.metrics[name], arm=2))
            panel = panel_for(target, rows)
            charts.append({"title": target.metric.title, "chart": draw_intervals(target.metric, panel, axis=False)})
        miss = None if ranked.miss is None else formatting.miss_text(ranked.miss)
        return {"metrics": charts, "miss": miss, "changes": ranked.changes, "reference": ranked.reference}

    for ranked, entry in zip([*swept.winners, swept.start], [*reply["winners"], reply["start"]], strict=True):
        entry.update(against_targets(ranked))
    for place, entry in enumerate(reply["winners"], 1):
        entry["origin"] = swept.origin_of(place)
    for ranked, entry in zip(swept.ranking, reply["ranking"], strict=True):
        entry["changes"] = ranked.changes
        entry["metrics"] = [formatting.amount(metric, ranked.metrics[metric.name].value) for metric in metrics]
    reply["effects"] = []
    for metric in metrics:
        own = [it for it in swept.effects if it.metric == metric.name]
        rows = [IntervalRow(it.title, it, arm=1 if it.verdict == "differs" else 0) for it in own]
        reply["effects"].append({"title": metric.title, "chart": draw_intervals(metric, Panel(rows, signed=True))})
    return reply | {"players": swept.players, "aim": swept.aim}


def suggestions_reply(found: Suggestions) -> dict[str, Any]:
    winners = replies.SweptSchema().dump(found)["winners"]
    for place, (fix, entry) in enumerate(zip(found.winners, winners, strict=True), 1):
        entry.update(
            changes=fix.changes,
            reference=fix.reference,
            origin=found.origin_of(place),
            tag=arm_tag(place, found.table.letters),
        )
    table = draw_versions(found.table)
    return {
        "summary": found.summary,
        "method": found.method,
        "winners": winners,
        "table": table,
        "players": found.players,
    }
