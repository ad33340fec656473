"""Solving a position: exact search first, and then games for as long as the time lasts."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count, tee
from math import inf

from ...bots import DEFAULT_BOT
from ...bots.expert import Expert
from ...engine import IllegalAction, Replay, Rules, Seat, quoted
from ..bot_strength import has_stronger_play
from ..sample import WINS
from ..simulation.plan import Plan
from ..simulation.simulator import Progress
from ..simulation.workers import T, Task, Workers
from ..statistics import FEWEST_GAMES, Figure, Tally, figure
from . import summary
from .openings import Candidate, OpeningSearch
from .tasks import Solved, SolvePosition, TrialGame, TrialResult

SECONDS = 60
_ESTIMATING_STRENGTH = 2
_SHARE_FOR_SEARCH = 0.85
_SHARE_FOR_FRESH_GAMES = 0.35
_MOST_GAMES = 2000
_ROUGH_GAMES = 40
_FEWEST_GOOD_GAMES = 3


@dataclass(frozen=True)
class MeasuredOpening:
    seat: Seat
    actions: list[str]
    wins: Figure


@dataclass(frozen=True)
class SolveResult:
    rules: str
    label: str
    players: int
    exact: bool
    wins: list[float]
    summary: list[str]
    best: str | None = None
    line: list[str] | None = None
    """From the start of the game, with best play from the position on."""
    figures: list[Figure] = field(default_factory=list)
    """For an estimate, `wins` with their intervals."""
    opening: MeasuredOpening | None = None


class _Games:
    """Each seat's wins over some games."""

    def __init__(self, players: int) -> None:
        self.wins, self.exact, self.draws = [Tally() for _ in range(players)], 0, 0
        self.first_mover, self.starters = Tally(), set[Seat]()

    def add(self, outcome: TrialResult) -> None:
        self.exact += outcome.is_exact
        self.draws += 0 < max(outcome.wins) < 1
        if outcome.first is not None:
            self.first_mover.add(outcome.wins[outcome.first])
            self.starters.add(outcome.first)
        for tally, share in zip(self.wins, outcome.wins, strict=True):
            tally.add(share)

    @property
    def n(self) -> int:
        return self.wins[0].n

    def how(self, bot: str) -> str:
        return summary.how_played(self.n, self.exact, bot)


class Solve:
    """`plan` gives the number of players and the seed."""

    def __init__(self, rules: Rules, label: str, plan: Plan, actions: Sequence[str], seconds: float) -> None:
        """Raises `IllegalAction` if one of the actions is."""
        self.rules, self.label, self.plan, self.seconds = rules, label, plan, seconds
        self.players, self.bot = plan.players, f"{rules.registry.name_of(Expert)}:{_ESTIMATING_STRENGTH}"
        game = Replay(rules, self.players)
        if not has_stronger_play(rules, self.players):
            self.bot = DEFAULT_BOT
        for number, action in enumerate(actions, 1):
            try:
                game.play(action)
            except IllegalAction as error:
                hint = ". Put semicolons between actions" if ", " in action else ""
                raise IllegalAction(f"action {number}, {quoted(action)}, cannot be played: {error}{hint}") from None
        self.actions, self.mover, self.sides = tuple(game.actions), rules.to_move(game.state), game.state.sides

    def run(self, workers: Workers, progress: Progress) -> SolveResult:
        self._workers, self._progress, self._seeds = workers, progress, count()
        self._ends = time.monotonic() + self.seconds
        found = self._result_of(SolvePosition(self.players, self.actions, _SHARE_FOR_SEARCH * self.seconds))
        if isinstance(found, Solved):
            best, line = next(iter(found.line), None), [*self.actions, *found.line]
            lines = summary.exact(found.wins, self.sides, best, self.mover)
            return SolveResult(self.rules.spec, self.label, self.players, True, found.wins, lines, best, line)
        if found == "alone" and self.rules.is_won_on_points:
            wins = [1.0] * self.players
            return SolveResult(self.rules.spec, self.label, self.players, False, wins, summary.NOBODY_TO_BEAT)
        games, opening, about_opening = self._play_until_time_is_up()
        if is_rough := games.n < _FEWEST_GOOD_GAMES:
            games = self._rough_games()
        figures = [figure(WINS, tally) for tally in games.wins]
        lines = summary.estimate(found, figures, self.sides, games.draws, None if is_rough else games.how(self.bot))
        if len(games.starters) > 1:
            lines.append(summary.first_mover(figure(WINS, games.first_mover)))
        lines += about_opening
        wins = [tally.mean if tally.n else 1 / len(self.sides) for tally in games.wins]
        return SolveResult(
            self.rules.spec, self.label, self.players, False, wins, lines, figures=figures, opening=opening
        )

    def _play_until_time_is_up(self) -> tuple[_Games, MeasuredOpening | None, list[str]]:
        ordinary, search = _Games(self.players), OpeningSearch()

        def play(until: float, choose: Callable[[], Candidate | None]) -> None:
            for tried, outcome in self._trials(until, choose):
                search.add(tried, outcome)
                if tried is None:
                    ordinary.add(outcome)

        if not self.actions:
            play(self._ends - _SHARE_FOR_FRESH_GAMES * self.seconds, search.next_to_try)
        if self.actions or ordinary.n < FEWEST_GAMES or (best := search.best) is None:
            play(self._ends, lambda: None)
            had_time = search.best is None and ordinary.n >= FEWEST_GAMES
            return ordinary, None, [] if self.actions else [summary.no_opening(had_time=had_time)]
        fresh = _Games(self.players)  # The games that picked this opening would overstate its wins.
        for _, outcome in self._trials(self._ends, lambda: best):
            fresh.add(outcome)
        if not fresh.n:
            return ordinary, None, [summary.no_opening(had_time=False)]
        opening = MeasuredOpening(best.seat, list(best.opening), figure(WINS, fresh.wins[best.seat]))
        return ordinary, opening, summary.opening(opening.seat, opening.actions, opening.wins, fresh.how(self.bot))

    def _trials(
        self, until: float, choose: Callable[[], Candidate | None]
    ) -> Iterator[tuple[Candidate | None, TrialResult]]:
        """Games in the order in which they began, so that the quick ones are not counted ahead of the slow."""

        def trials() -> Iterator[TrialGame]:
            for _ in range(_MOST_GAMES):
                if time.monotonic() >= until:
                    return
                candidate, trial = choose(), self._trial(self.bot, self._ends - time.monotonic())
                yield replace(trial, seat=candidate.seat, opening=candidate.opening) if candidate else trial

        to_send, sent = tee(trials())
        with closing(self._workers.map(self.plan, to_send, self._report)) as outcomes:
            for outcome, trial in zip(outcomes, sent, strict=True):
                if outcome is None:
                    return
                yield None if trial.seat is None else Candidate(trial.seat, trial.opening), outcome

    def _rough_games(self) -> _Games:
        """For when there was no time for better: a second or so of the default bot's games."""
        games, ends = _Games(self.players), time.monotonic() + 1
        for number in range(_ROUGH_GAMES):
            if number and time.monotonic() > ends:
                break
            if outcome := self._result_of(replace(self._trial(DEFAULT_BOT, inf), exactly=False)):
                games.add(outcome)
        return games

    def _report(self) -> None:
        self._progress(self.seconds - max(self._ends - time.monotonic(), 0), self.seconds)

    def _trial(self, bot: str, seconds: float) -> TrialGame:
        return TrialGame(self.players, self.actions, bot, f"{self.plan.seed} {next(self._seeds)}", seconds)

    def _result_of(self, task: Task[T]) -> T:
        (result,) = self._workers.map(self.plan, [task], self._report)
        return result
