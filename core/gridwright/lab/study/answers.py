"""The figure and the verdict that a check's games give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...engine import Metric, counted
from ..expectation import Answer, Expectation
from ..statistics import FEWEST_GAMES, Figure, Tally, difference, figure
from .claims import Check

ClaimAnswer: TypeAlias = Literal[Answer, "depends-on-skill"]


@dataclass(frozen=True)
class CheckResult:
    check: Check
    figure: Figure
    """In a comparison, this is the difference."""
    verdict: Answer
    tally: Tally | None = None
    """The tally behind the figure. None for a comparison, a hunt, or a check with unsolved games."""
    unfinished: int = 0
    unsolved: int = 0
    """Games that exact play could not finish. The interval allows for them."""
    played: str = ""
    """The rules and the bots, in words."""

    @property
    def advice(self) -> str:
        """Why there is no verdict, or what to know about unsolved games. Empty if there is nothing to say."""
        if self.unsolved:
            games = f"{counted(self.unsolved, 'game')} could not be solved"
            if self.figure.value is None:
                return f"Exact play is out of reach here: {games}."
            if self.figure.low is None:
                return f"{games}, and the rest may not be typical, so there is no verdict."
            return f"{games}. The interval holds however they would have gone."
        if self.verdict != "unclear":
            return ""
        if self.check.is_hunt:
            return "A hunt cannot show that no quicker line exists."
        return (
            f"It takes at least {FEWEST_GAMES} games."
            if self.figure.n < FEWEST_GAMES
            else "Four times the games would halve the interval."
        )


def measure(metric: Metric, tallies: Sequence[Tally], alpha: float, unsolved: Sequence[int] = (0, 0)) -> Figure:
    """The figure of one tally or, of two, the first less the second.

    `unsolved` counts the games that each tally lacks. The interval holds however those would have gone.
    """

    def assuming(ours: float | None = None, theirs: float | None = None) -> Figure:
        first = _with_games(tallies[0], unsolved[0], ours)
        if len(tallies) == 1:
            return figure(metric, first, alpha)
        second = _with_games(tallies[1], unsolved[1], theirs)
        return Figure(*difference(metric, second, first, alpha), min(first.n, second.n))

    found = assuming()
    if not any(unsolved):
        return found
    is_bounded = metric.kind != "mean" and found.value is not None
    low, high = (assuming(0, 1).low, assuming(1, 0).high) if is_bounded else (None, None)
    return Figure(found.value, low, high, found.n)


def _with_games(tally: Tally, games: int, value: float | None) -> Tally:
    """The tally with more games that each had this value, if one is given."""
    return tally if value is None else tally + Tally(games, games * value, games * value**2)


def judge_hunt(expected: Expectation, turns: int | None) -> Answer:
    """The verdict on the quickest shut-out, given the turns of the line that a hunt found, if any.

    A line is only an upper bound, so it can refute `above` and support `below`, but never the reverse.
    """
    above, below = expected.bounds
    if turns is not None and turns <= above:
        return "refuted"
    return "supported" if turns is not None and turns < below and above < 1 else "unclear"


def overall(answers: Sequence[ClaimAnswer]) -> ClaimAnswer:
    """The worst of the answers, since a claim needs all of its checks."""
    worst_first: tuple[ClaimAnswer, ...] = ("refuted", "depends-on-skill", "unclear")
    return next((answer for answer in worst_first if answer in answers), "supported")
