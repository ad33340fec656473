"""What Compare shows: the answer, the charts and, while the games are few, the games themselves."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gridwright.lab.comparison import Comparison
from gridwright.lab.distributions import distributions_of
from gridwright.lab.formatting import LETTERS
from gridwright.lab.sample import WINS
from gridwright.lab.stronger_play import StrongerPlay
from gridwright.lab.versions import Column
from gridwright.playtest.answers.simulate import Rung
from gridwright.playtest.bench.bench import Bench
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
    reply["answer"] = answer(comparison)
    if final:
        arms = [distributions_of(sample.counts) for sample in comparison.samples]
        reply["examples"] = [arm.examples for arm in arms]
        reply["distributions"] = [asdict(card) for card in distribution_cards(arms)]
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


def skill_reply(rungs: Sequence[Rung]) -> list[dict[str, str]]:
    """A chart for each pair of bots, with a row for each rule set."""
    matches: dict[str, list[IntervalRow]] = {}
    for rung in rungs:
        rows = matches.setdefault(f"{rung.stronger} beats {rung.weaker}", [])
        rows.append(IntervalRow(LETTERS[len(rows)], rung.wins, rung.wins.n, len(rows)))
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
