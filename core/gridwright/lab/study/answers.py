"""Whether a measured figure bears a check out."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from ...engine import Metric
from ..statistics import FEWEST_GAMES, Figure, Interval, Tally, difference, figure, verdict
from .claims import Check

Answer: TypeAlias = Literal["supported", "refuted", "unclear"]
ClaimAnswer: TypeAlias = Literal[Answer, "depends-on-skill"]


def judged(
    check: Check, metric: Metric, tally: Tally, other: Tally | None, alpha: float, unsolved: Sequence[int] = (0, 0)
) -> tuple[Figure, Answer]:
    """The figure, or its difference from the other, and whether its whole interval is where it was expected.

    `unsolved` counts the games that each tally lacks. The interval holds however those would have gone.
    """

    def measured(ours: float | None = None, theirs: float | None = None) -> Figure:
        first = _filled(tally, unsolved[0], ours)
        if other is None:
            return figure(metric, first, alpha)
        second = _filled(other, unsolved[1], theirs)
        return Figure(*difference(metric, second, first, alpha), min(first.n, second.n))

    found = measured()
    if any(unsolved):
        is_bounded = metric.kind != "mean" and found.value is not None
        low, high = (measured(0, 1).low, measured(1, 0).high) if is_bounded else (None, None)
        found = Figure(found.value, low, high, found.n)
    if found.n < FEWEST_GAMES or found.low is None or found.high is None:
        return found, "unclear"
    if other is None:
        if check.above < found.low and found.high < check.below:
            return found, "supported"
        return found, "refuted" if found.high <= check.above or found.low >= check.below else "unclear"
    way = {"same": "same", "differs": "higher" if (found.value or 0) > 0 else "lower"}.get(
        verdict(metric, Interval(found.value, found.low, found.high), found.n)
    )
    return found, "unclear" if way is None else "supported" if way == check.expect else "refuted"


def _filled(tally: Tally, games: int, value: float | None) -> Tally:
    return tally if value is None else tally + Tally(games, games * value, games * value**2)


def judged_hunt(check: Check, turns: int | None) -> Answer:
    """The answer to a check on the quickest shut-out, given the turns of the line that a hunt found, if any.

    A line is only an upper bound, so it can refute `above` and support `below`, but never the reverse.
    """
    if turns is not None and turns <= check.above:
        return "refuted"
    return "supported" if turns is not None and turns < check.below and check.above < 1 else "unclear"


def overall(answers: Sequence[ClaimAnswer]) -> ClaimAnswer:
    """A claim needs all of its checks, so it gets the worst of their answers."""
    worst_first: tuple[ClaimAnswer, ...] = ("refuted", "depends-on-skill", "unclear")
    return next((answer for answer in worst_first if answer in answers), "supported")
