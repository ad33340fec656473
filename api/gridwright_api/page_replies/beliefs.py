"""A belief as the page gets it, with a chart of the bots' figures and one of people's."""

from typing import Any

from gridwright.engine import counted, listed
from gridwright.journal.records import BeliefFigure, BeliefTest
from gridwright.lab.formatting import gap_unit
from gridwright.lab.study.claims import MOST_GAMES
from gridwright.lab.study.skill import is_short_repeat
from gridwright.playtest.answers.belief_standings import BeliefStanding, PeoplesAnswer

from ..drawing.intervals import IntervalRow, Panel, draw_intervals
from .questions import panel_for


def standing_reply(standing: BeliefStanding) -> dict[str, Any]:
    belief, (own, *others) = standing.belief, standing.rules
    return {
        "uid": belief.uid,
        "rules_id": own.rules_id,
        "than_rules_id": others[0].rules_id if others else None,
        **{name: getattr(belief, name) for name in ("metric", "players", "above", "below", "expect", "note")},
        "statement": standing.statement,
        "why_untestable": standing.why_untestable,
        "test": belief.test and _test_reply(standing, belief.test),
        "people": standing.people and _people_reply(standing, standing.people),
        "key": _key(standing),
    }


def _test_reply(standing: BeliefStanding, test: BeliefTest) -> dict[str, Any]:
    expected, (own, *repeats) = standing.check.expected, test.figures
    rows = [IntervalRow(figure.bot, figure, figure.n) for figure in test.figures]
    unfinished = sum(figure.unfinished for figure in test.figures)
    left_out = [f"Left out, since they never finished: {counted(unfinished, 'game')}."] if unfinished else []
    return {
        "verdict": test.verdict,
        "tested_at": test.tested_at,
        "played": listed([_played(figure, is_comparison=len(standing.rules) > 1) for figure in test.figures]),
        "notes": [*test.notes, *left_out],
        "chart": draw_intervals(expected.metric, panel_for(expected, rows)),
        "is_stale": standing.is_stale,
        "more_games": min(4 * own.games, MOST_GAMES) if test.verdict == "unclear" else None,
        "can_check_stronger": standing.has_stronger_play
        and all(is_short_repeat(repeat.verdict, repeat.games, own.games) for repeat in repeats),
    }


def _played(figure: BeliefFigure, *, is_comparison: bool) -> str:
    return f"{counted(figure.games, 'game')}{' of each' if is_comparison else ''} by {figure.bot}"


def _people_reply(standing: BeliefStanding, people: PeoplesAnswer) -> dict[str, Any]:
    expected, chart = standing.check.expected, None
    if people.figure:
        rows = [IntervalRow("People", people.figure, people.figure.n, arm=2, values=people.values)]
        # Games that are each a yes or a no would be misread as points on the scale of the expected range.
        is_yes_or_no = expected.metric.kind == "rate" and people.values
        chart = draw_intervals(expected.metric, Panel(rows) if is_yes_or_no else panel_for(expected, rows))
    return {"verdict": people.verdict, "sentence": people.sentence, "chart": chart}


def _key(standing: BeliefStanding) -> str | None:
    """How to read the chart of a comparison."""
    has_chart = standing.belief.test or (standing.people and standing.people.figure)
    unit = f", in {unit}" if (unit := gap_unit(standing.check.expected.metric)) else ""
    return f"The first rules less the second{unit}." if standing.belief.than and has_chart else None
