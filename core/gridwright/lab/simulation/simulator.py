"""Playing plans. Games are added up in their own order, so the figures never depend on who played them."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ...engine.errors import GridwrightError
from ...engine.rules import load_rules
from ..metrics import own_metrics
from ..sample import Sample
from .plan import Plan
from .results import Results
from .workers import Batch, Workers

Watcher: TypeAlias = Callable[[Sequence[Sample]], None]
"""Is shown the samples several times a second as they grow. It may raise, to stop the simulation."""

_BATCH_SECONDS = 0.15
_LARGEST_BATCH = 200
_SECONDS_BETWEEN_SAVES = 10
_TRIES = 3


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
    future: Future[Batch]


@dataclass(frozen=True)
class Simulator:
    workers: Workers
    results: Results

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
            if wait([it.future for it in sent], timeout=4 * _BATCH_SECONDS).not_done:
                self.workers.close()
        return samples

    def _resumed(self, plan: Plan) -> _Run:
        rules = load_rules(plan.spec, self.workers.plugins)
        sample = Sample(rules.spec, rules.rules_id, rules.spec, len(plan.bots), "bots", own_metrics(rules), plan.bots)
        self.results.restore(plan, sample)
        return _Run(plan, sample, sample.played, sample.played)

    def _top_up(self, runs: Sequence[_Run], sent: deque[_Sent]) -> bool:
        """Keep every worker busy, with few enough batches under way that memory stays flat."""
        while len(sent) < 3 * self.workers.count - 2:
            run = min(runs, key=lambda it: it.sent / it.plan.games)
            if not (games := range(run.sent, min(run.sent + run.batch, run.plan.games))):
                break
            sent.append(_Sent(run, games, self.workers.submit(run.plan, games)))
            run.sent = games.stop
        return bool(sent)

    def _add(self, sent: _Sent, while_waiting: Callable[[], None]) -> None:
        run, games, future = sent
        for _ in range(_TRIES):
            while not wait([future], timeout=_BATCH_SECONDS).done:
                while_waiting()
            if not isinstance(future.exception(), BrokenExecutor):
                break
            future = self.workers.submit(run.plan, games)
        else:
            raise GridwrightError(f"a worker keeps dying while it plays {run.plan.spec}; try gridwright check")
        records, seconds = future.result()
        run.batch = max(1, min(int(len(games) * _BATCH_SECONDS / max(seconds, 1e-6)), _LARGEST_BATCH))
        whole, run.kept = run.kept, run.plan.games  # A sample that is interrupted halfway through a game is not kept.
        for game, record in zip(games, records, strict=True):
            if record:
                run.sample.add(record, game)
            else:
                run.sample.leave_out("unfinished")
        run.kept = whole

    def _keep(self, runs: Sequence[_Run]) -> float:
        for run in runs:
            if run.sample.played > run.kept:
                self.results.keep(run.plan, run.sample)
                run.kept = run.sample.played
        return time.monotonic()
