"""Each side's chances through a recorded game, and the moves on which they turned."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt

from ...engine import Rules, Seat, counted
from ..simulation.plan import Plan
from ..simulation.simulator import Progress
from ..simulation.workers import T, Task, Workers
from .other_rules import Judgement, cannot_tell
from .tasks import LEAST_SWING, EstimateChances, Judge, Recorded, Retest, Survey, Surveyed, TurningPoint

_WORK_FOR_THE_LINE = 100_000
_WORK_FOR_A_RETEST = 12_000
_FEWEST_GAMES, _MOST_GAMES = 8, 200
_MOST_RETESTED = 6
_TASKS = 12
"""The line is shared out among this many, and each replays the game once."""
_MOST_TASKS = 1 + _TASKS + _MOST_RETESTED

_NOBODY_TO_BEAT = "There is nobody to beat in this game, so it has no chances of winning to show."


@dataclass(frozen=True)
class Chances:
    """Each seat's share of the win after `step` actions. Partners have their side's."""

    step: int
    wins: list[float]
    exact: bool


@dataclass(frozen=True)
class Review:
    sides: Sequence[Sequence[Seat]]
    chances: list[Chances]
    turning_points: list[TurningPoint]
    summary: list[str]
    """Whose opinion it is, and how sure."""


class Reviewer:
    """Has the workers look at one game. `plan` stands for the rules that it was played under."""

    def __init__(self, rules: Rules, plan: Plan, actions: Sequence[str], workers: Workers, progress: Progress) -> None:
        self.rules, self.plan, self.workers, self.progress = rules, plan, workers, progress
        self.game = Recorded(plan.players, tuple(actions))
        self._done = 0

    def judgement(self, other: Rules, names: Sequence[str]) -> Judgement:
        (found,) = self._results([Judge(self.game, other.spec, tuple(names))])
        return found or cannot_tell("the game still holds a secret, and the answer could give it away")

    def review(self) -> Review:
        (survey,) = self._results([Survey(self.game)])
        if len(survey.sides) == 1 and self.rules.is_won_on_points:
            return Review(survey.sides, [], [], [_NOBODY_TO_BEAT])
        unsolved = tuple(step for step in range(survey.steps + 1) if step not in survey.solved)
        games = min(max(_WORK_FOR_THE_LINE // max(survey.work, 1), _FEWEST_GAMES), _MOST_GAMES)
        line = dict(survey.solved)
        shares = [unsolved[at::_TASKS] for at in range(_TASKS)]
        for part in self._results([EstimateChances(self.game, steps, games) for steps in shares if steps]):
            line |= part
        points = [*self._confirmed(line, survey), *survey.turning_points]
        chances = [Chances(step, line[step], step in survey.solved) for step in sorted(line)]
        return Review(survey.sides, chances, sorted(points, key=lambda point: point.step), self._summary(survey, games))

    def _confirmed(self, line: dict[int, list[float]], survey: Surveyed) -> list[TurningPoint]:
        """Test the line's largest jumps again, and mend the line with what those further games show."""
        jumps = {
            step: max(abs(line[after][seat] - line[step][seat]) for seat in self._concerned(survey.movers[step]))
            for step, after in pairwise(sorted(line))
            if step not in survey.solved
        }
        large = [step for step, jump in jumps.items() if jump >= LEAST_SWING]
        steps = sorted(large, key=lambda step: -jumps[step])[:_MOST_RETESTED]
        tasks = [Retest(self.game, step, _WORK_FOR_A_RETEST) for step in steps]
        retests = dict(zip(steps, self._results(tasks), strict=True))
        # Where two neighbours were both tested, the line takes the figures of the one that is shown.
        for step in sorted(retests, key=lambda step: retests[step].point is not None):
            line[step] = retests[step].before
            line[step + 1] = survey.solved.get(step + 1, retests[step].after)
        # The bots' games may lean one way where the exact answer, a step later, goes the other.
        return [
            point
            for retest in retests.values()
            if (point := retest.point)
            and (line[point.step + 1][point.seat] - point.before) * (point.after - point.before) > 0
        ]

    def _concerned(self, mover: Seat | None) -> Sequence[Seat]:
        return range(self.game.players) if mover is None else [mover]

    def _summary(self, survey: Surveyed, games: int) -> list[str]:
        first = min(survey.solved, default=None)
        bots = "random moves" if survey.is_random else "quick bots"
        opinion = (
            f"a bot's opinion: who won {counted(games, 'game')} played on by {bots} from each moment. "
            f"It can be {round(100 / sqrt(games))} percentage points out, and people play differently."
        )
        if first == 0:
            lines = ["This is exact: it is who wins with best play from each moment."]
        elif first is None or first == survey.steps:
            lines = [f"This is {opinion}"]
        else:
            lines = [
                f"Once move {first} is played this is exact: who wins with best play.",
                f"Before that it is {opinion}",
            ]
        if survey.steps < len(self.game.actions):
            lines.append(f"It stops before move {survey.steps + 1}, which is still a secret.")
        return lines

    def _results(self, tasks: Sequence[Task[T]]) -> Iterator[T]:
        for result in self.workers.map(self.plan, tasks, lambda: self.progress(self._done, _MOST_TASKS)):
            self._done += 1
            yield result
