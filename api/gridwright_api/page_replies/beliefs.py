"""A belief as the page gets it, with the bots' figures and people's on one chart."""

from typing import Any

from gridwright.engine import counted, listed
from gridwright.journal.records import BeliefFigure, BeliefTest
from gridwright.lab.formatting import gap_unit
from gridwright.lab.study.claims import MOST_GAMES
from gridwright.lab.study.skill import is_by_default_bot
from gridwright.playtest.answers.belief_standings import BeliefStanding

from ..drawing.intervals import IntervalRow, Panel, draw_intervals


def standing_reply(it: BeliefStanding) -> dict[str, Any]:
    belief, (own, *others) = it.belief, it.rules
    return {
        "uid": belief.uid,
        "rules_id": own.rules_id,
        "than_rules_id": others[0].rules_id if others else None,
        **{name: getattr(belief, name) for name in ("metric", "players", "above", "below", "expect", "note")},
        "statement": it.statement,
        "why_untestable": it.why_untestable,
        "test": belief.test and _test_reply(it, belief.test),
        "people": it.people and {"verdict": it.people.verdict, "sentence": it.people.sentence},
        "chart": _chart(it),
        "key": _key(it),
    }


def _test_reply(it: BeliefStanding, test: BeliefTest) -> dict[str, Any]:
    unfinished = sum(figure.unfinished for figure in test.figures)
    left_out = [f"Left out, since they never finished: {counted(unfinished, 'game')}."] if unfinished else []
    return {
        "verdict": test.verdict,
        "tested_at": test.tested_at,
        "played": listed([_played(figure, is_comparison=len(it.rules) > 1) for figure in test.figures]),
        "notes": [*test.notes, *left_out],
        "is_stale": it.is_stale,
        "more_games": min(4 * test.figures[0].games, MOST_GAMES) if test.verdict == "unclear" else None,
        "can_check_stronger": len(test.figures) == 1 and is_by_default_bot(it.check),
    }


def _played(figure: BeliefFigure, *, is_comparison: bool) -> str:
    return f"{counted(figure.games, 'game')}{' of each' if is_comparison else ''} by {figure.bot}"


def _chart(it: BeliefStanding) -> str | None:
    belief = it.belief
    rows = [IntervalRow(figure.bot, figure, figure.n) for figure in (belief.test.figures if belief.test else ())]
    counted_off: list[IntervalRow] = []
    if it.people and it.people.figure:
        # Games that are each a yes or a no would be misread as points on the bots' scale.
        among = counted_off if it.metric.kind == "rate" and it.people.values else rows
        among.append(IntervalRow("People", it.people.figure, it.people.figure.n, arm=2, values=it.people.values))
    panel = Panel(rows, signed=True) if belief.than else Panel(rows, band=(belief.above, belief.below))
    return draw_intervals(it.metric, panel, Panel(counted_off)) if rows or counted_off else None


def _key(it: BeliefStanding) -> str | None:
    """How to read the chart of a comparison."""
    unit = f", in {unit}" if (unit := gap_unit(it.metric)) else ""
    return f"The first rules less the second{unit}." if it.belief.than else None
