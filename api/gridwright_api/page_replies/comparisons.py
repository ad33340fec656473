"""What Compare shows: the answer, the charts and, while the games are few, the games themselves."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gridwright.lab.comparison import Comparison
from gridwright.lab.distributions import distributions_of
from gridwright.lab.letters import letters_for
from gridwright.lab.sample import WINS
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.lab.versions import Column
from gridwright.playtest.answers.simulate import Rung
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.reports.report import first_games

from .. import replies
from ..charts import answer, distribution_cards, metric_card
from ..drawing.games import draw_games
from ..drawing.intervals import IntervalRow, Panel, draw_intervals
from ..drawing.versions import draw_cell, draw_heading
from ..wording import games_shown


def comparison_reply(comparison: Comparison, *, final: bool = True) -> dict[str, Any]:
    """For Compare. Until the games are `final`, it has no examples and no distributions."""
    reply: dict[str, Any] = replies.ComparisonSchema().dump(comparison)
    for metric, entry in zip(comparison.metrics, reply["metrics"], strict=True):
        entry.update(asdict(metric_card(metric, comparison)))
    reply["answer"], reply["letters"] = answer(comparison), comparison.letters
    if final:
        arms = [distributions_of(sample.counts) for sample in comparison.samples]
        reply["examples"] = [arm.examples for arm in arms]
        reply["distributions"] = [asdict(card) for card in distribution_cards(arms, comparison.letters)]
    return reply


def columns_reply(columns: Sequence[Column]) -> list[dict[str, object]]:
    """Columns to add to a table of versions that is on the screen already."""
    return [
        {"heading": draw_heading(column), "cells": [draw_cell(column, cell) for cell in column.cells]}
        for column in columns
    ]


def stronger_reply(stronger: StrongerPlay, *, final: bool) -> dict[str, Any]:
    reply: dict[str, Any] = replies.StrongerPlaySchema(exclude=["comparison"]).dump(stronger)
    bots = stronger.comparison.samples[0].bots
    return reply | {"comparison": comparison_reply(stronger.comparison, final=final), "bots": bots}


def skill_reply(bench: Bench, rules: Sequence[str], rungs: Sequence[Rung]) -> list[dict[str, str]]:
    """A chart for each pair of bots, with a row for each rule set."""
    snapshots = [bench.snapshot(reference) for reference in rules]
    letters, ids = letters_for(Labels(bench).side_by_side(snapshots)[1]), [each.rules_id for each in snapshots]
    matches: dict[str, list[IntervalRow]] = {}
    for rung in rungs:
        rows = matches.setdefault(f"{rung.stronger} beats {rung.weaker}", [])
        # A rule set may have no row for this pair of bots, and may be compared with itself.
        arm = ids.index(bench.snapshot(rung.rules).rules_id, rows[-1].arm + 1 if rows else 0)
        rows.append(IntervalRow(letters[arm], rung.wins, rung.wins.n, arm))
    return [
        {"match": match, "chart": draw_intervals(WINS, Panel(rows, mark=rungs[0].fair_share))}
        for match, rows in matches.items()
    ]


def games_reply(bench: Bench, comparison: Comparison) -> dict[str, Any]:
    """`games` has an entry for each rule set, or none once there are verdicts to show."""
    return {
        "player_counts": comparison.player_counts,
        "games": [
            {"about": games_shown(arm, len(games)), "chart": draw_games(games, linked=True)}
            for arm, games in zip(comparison.arms, first_games(bench, comparison), strict=False)
        ],
    }
