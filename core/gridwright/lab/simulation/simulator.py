"""Playing plans. Games are added up in their own order, so the figures never depend on who played them."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias

from ...engine import Replay, Rules, idle_rules, load_rules, watched_rules
from ..applicability import count_sides, inapplicable
from ..metrics import own_metrics
from ..probes import PROBES
from ..sample import Record, Sample
from .plan import Plan, play, record_from
from .results import Results
from .workers import Task, Workers

Watcher: TypeAlias = Callable[[Sequence[Sample]], None]
"""Is shown the samples several times a second as they grow. It may raise, to stop the simulation."""
GameListener: TypeAlias = Callable[[int, Record | None], None]
"""Is given each game in order: its number and its record, or None if it is unfinished."""

_BATCH_SECONDS = 0.1
_SLOW_GAME_SECONDS = 0.1
"""The actions of a game that takes longer are kept, so that it can be watched at once."""
_LARGEST_BATCH = 200
_SECONDS_BETWEEN_SAVES = 3
Progress: TypeAlias = Callable[[float, float], None]
"""Is told how much is done, and out of how much. It may raise, to stop the work."""


class Batch(NamedTuple):
    records: list[Record | None]
    idle: set[str]
    seconds: float
    slow_games: dict[int, list[str]]


def _play(plan: Plan, games: range, idle: set[str], rules: Rules) -> Batch:
    """Only the rules in `idle` are watched for, and most are seen in the first game."""
    began, records, slow_games = time.perf_counter(), [], {}
    for game in games:
        game_began, replay = time.perf_counter(), play(plan, rules, game)
        if time.perf_counter() - game_began > _SLOW_GAME_SECONDS and rules.is_over(replay.state):
            slow_games[game] = replay.actions
        records.append(record_from(plan, game, replay))
        idle = idle_rules(replay, idle)
    return Batch(records, idle, time.perf_counter() - began, slow_games)


@dataclass
class _Run:
    plan: Plan
    sample: Sample
    sent: int
    kept: int
    batch: int = 1


class _Sent(NamedTuple):
    run: _Run
    games: range
    task: Task[Batch]
    future: Future[Batch]


@dataclass(frozen=True)
class Simulator:
    workers: Workers
    results: Results
    on_game: GameListener | None = None
    """With this, every game is played afresh, since only the totals of earlier games were kept."""

    def run(self, plans: Sequence[Plan], watcher: Watcher = lambda _: None) -> list[Sample]:
        """A sample for each plan. They grow side by side, and what is played is kept even if it is stopped."""
        runs = [self._resumed(plan) for plan in plans]
        samples, saved_at = [run.sample for run in runs], time.monotonic()
        sent: deque[_Sent] = deque()
        try:
            watcher(samples)
            while self._top_up(runs, sent):
                self._add(sent[0], lambda: watcher(samples))
                sent.popleft()
                watcher(samples)
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    saved_at = self._keep(runs)
        finally:
            self._keep(runs)
            self.workers.abandon([it.future for it in sent])
        return samples

    def run_with(self, plans: Sequence[Plan], progress: Progress) -> list[Sample]:
        planned = sum(plan.games for plan in plans)
        return self.run(plans, lambda samples: progress(sum(it.played for it in samples), planned))

    def kept(self, plan: Plan) -> Sample:
        """All of a plan's games that have been played with today's code, however many it asks for. Plays none."""
        return self._resumed(replace(plan, games=sys.maxsize)).sample

    def replay(self, plan: Plan, game: int) -> Replay:
        """One of a plan's games, from its kept actions or else from its seed."""
        rules, actions = load_rules(plan.spec, self.workers.plugins), self.results.actions(plan, game)
        return play(plan, rules, game) if actions is None else Replay(rules, plan.players, actions)

    def _resumed(self, plan: Plan) -> _Run:
        rules = load_rules(plan.spec, self.workers.plugins)
        own = [*own_metrics(rules), *(PROBES[name] for name in plan.probes)]
        sample = Sample(rules.spec, rules.rules_id, rules.spec, plan.players, "bots", own, plan.bots)
        sample.idle, sample.inapplicable = watched_rules(rules), inapplicable(rules, plan.players)
        sample.sides = {count_sides(rules, plan.players)}
        if not self.on_game:
            self.results.restore(plan, sample)
        return _Run(plan, sample, sample.played, sample.played)

    def _top_up(self, runs: Sequence[_Run], sent: deque[_Sent]) -> bool:
        """Keep every worker busy, with few enough batches under way that memory stays flat."""
        going = [run for run in runs if not run.sample.never_ends]
        while going and len(sent) < 3 * self.workers.count - 2:
            run = min(going, key=lambda it: it.sent / it.plan.games)
            if not (games := range(run.sent, min(run.sent + run.batch, run.plan.games))):
                break
            task = partial(_play, run.plan, games, set(run.sample.idle))
            sent.append(_Sent(run, games, task, self.workers.submit(run.plan, task)))
            run.sent = games.stop
        return bool(sent)

    def _add(self, sent: _Sent, while_waiting: Callable[[], None]) -> None:
        run, games, task, future = sent
        records, idle, seconds, slow_games = self.workers.result(future, run.plan, task, while_waiting)
        if slow_games:
            self.results.keep_actions(run.plan, slow_games)
        run.batch = max(1, min(int(len(games) * _BATCH_SECONDS / max(seconds, 1e-6)), _LARGEST_BATCH))
        whole, run.kept = run.kept, run.plan.games  # A sample that is interrupted halfway through a game is not kept.
        for game, record in zip(games, records, strict=True):
            if run.sample.never_ends:
                break
            if record:
                run.sample.add(record, game)
            else:
                run.sample.leave_out("unfinished")
            if self.on_game:
                self.on_game(game, record)
        run.sample.idle = {key: title for key, title in run.sample.idle.items() if key in idle}
        run.kept = whole

    def _keep(self, runs: Sequence[_Run]) -> float:
        for run in runs:
            if run.sample.played > run.kept:
                self.results.keep(run.plan, run.sample)
                run.kept = run.sample.played
        return time.monotonic()
