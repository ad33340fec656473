"""Where games are played: in this process, or in others that cannot outlive it."""

from __future__ import annotations

import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from ...engine import GridwrightError, PluginError, Registry, Rules, load_rules, patiently
from .plan import Plan, code_of
from .worker_process import WorkerDied, WorkerProcess

T = TypeVar("T")
Task: TypeAlias = Callable[[Rules], T]
"""Work on a plan's rules. It may be sent to another process, so it must pickle."""

_TRIES = 3
_MOST_BY_DEFAULT = 60
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_FINISH = 0.5
_SECONDS_BEFORE_AN_EXTRA = 1.0

_rules = lru_cache(maxsize=1024)(load_rules)
_installed = lru_cache(maxsize=4)(Registry.installed)


def _rules_elsewhere(folder: str | Path | None, plan: Plan) -> Rules:
    """Plugins cannot be sent to another process, so it loads its own, which must be the same."""
    advice = "Every worker needs the same Gridwright and plugins, and a restart after any change to them"
    try:
        rules = _rules(plan.spec, _installed(folder))
        code = code_of(rules, plan.bots)
    except GridwrightError as error:
        raise PluginError(f"a worker lacks a plugin that is loaded here ({error}). {advice}") from None
    if code != plan.code:
        raise PluginError(f"a worker has other code for {plan.spec} or its bots than is loaded here. {advice}")
    return rules


def _run(task: Task[T], rules: Rules) -> T:
    """Raises `PluginStuck` if a hook or a bot never returns."""
    return patiently(partial(task, rules), rules.registry, on_delay=lambda _: None)


def run_elsewhere(folder: str | Path | None, plan: Plan, task: Task[T]) -> T:
    return _run(task, _rules_elsewhere(folder, plan))


class Workers:
    """Does each task at once, in the caller's own thread."""

    count = 1

    def __init__(self, plugins: Registry) -> None:
        self.plugins = plugins

    def submit(self, plan: Plan, task: Task[T]) -> Future[T]:
        done: Future[T] = Future()
        done.set_result(_run(task, _rules(plan.spec, self.plugins)))
        return done

    def result(self, future: Future[T], plan: Plan, task: Task[T], while_waiting: Callable[[], None]) -> T:
        """What a submitted task gives. It is done again if its worker dies."""
        again: list[Future[T]] = []
        try:
            for attempt in range(_TRIES):
                if attempt:
                    again.append(future := self.submit(plan, task))
                while not wait([future], timeout=_SECONDS_BETWEEN_LOOKS).done:
                    while_waiting()
                    self._attend()
                if not isinstance(future.exception(), WorkerDied):
                    return future.result()
        finally:
            self.abandon(again)  # The caller knows only of the first.
        raise GridwrightError(f"a worker keeps dying while it plays {plan.spec}; try gridwright check")

    def _attend(self) -> None:
        """Called again and again while someone waits, to see that the work can go on."""

    def abandon(self, futures: Collection[Future[Any]]) -> None:
        """Give up on some tasks. Nobody else's are disturbed."""

    def close(self) -> None:
        """Stop whatever is being played. The workers start again if they are given more."""


@dataclass(eq=False)
class _Order:
    work: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    caller: threading.Thread = field(default_factory=threading.current_thread)
    """Each job has a thread of its own."""
    placed_at: float = field(default_factory=time.monotonic)


class Processes(Workers):
    """Callers share these evenly. One who gets none, since others' tasks are slow or stuck, is lent an extra."""

    def __init__(self, plugins: Registry, count: int) -> None:
        super().__init__(plugins)
        self.count = count
        self._lock = threading.RLock()
        self._waiting: list[_Order] = []
        self._busy: dict[_Order, WorkerProcess] = {}
        self._idle: list[WorkerProcess] = []

    def submit(self, plan: Plan, task: Task[T]) -> Future[T]:
        order = _Order(partial(run_elsewhere, self.plugins.folder, plan, task))
        with self._lock:
            self._waiting.append(order)
            self._attend()
        return order.future

    def _attend(self) -> None:
        with self._lock:
            self._idle = [it for it in self._idle if it.is_alive()]
            while order := self._next_order():
                self._waiting.remove(order)
                worker = self._busy[order] = self._idle.pop() if self._idle else WorkerProcess()
                threading.Thread(target=self._carry_out, args=[order, worker], daemon=True).start()
            while not self._busy and len(self._idle) > self.count:
                self._idle.pop(0).stop()

    def _next_order(self) -> _Order | None:
        """The oldest of whoever has the fewest workers, if there is a worker for it."""
        held = Counter(it.caller for it in self._busy)
        order = min(self._waiting, key=lambda it: held[it.caller], default=None)
        if order is None or len(self._busy) < self.count:
            return order
        is_overdue = time.monotonic() - order.placed_at > _SECONDS_BEFORE_AN_EXTRA
        return order if not held[order.caller] and (self._idle or is_overdue) else None

    def _carry_out(self, order: _Order, worker: WorkerProcess) -> None:
        result, failure = None, None
        try:
            worker.get_ready()
            if order.future.set_running_or_notify_cancel():
                result = worker.run(order.work)
        except Exception as error:
            worker.stop()  # A plugin that is stuck may still be at it.
            failure = error
        with self._lock:
            del self._busy[order]
            self._idle.append(worker)
            with suppress(InvalidStateError):  # It was given up while its worker started.
                if failure:
                    order.future.set_exception(failure)
                else:
                    order.future.set_result(result)
            self._attend()

    def abandon(self, futures: Collection[Future[Any]]) -> None:
        """A task that is under way stops only with its process, so it is given a moment to finish."""
        with self._lock:
            under_way = [it for it in futures if not it.cancel()]
            self._waiting = [it for it in self._waiting if not it.future.cancelled()]
        slow = wait(under_way, timeout=_SECONDS_TO_FINISH).not_done
        with self._lock:
            for order, worker in self._busy.items():
                if order.future in slow:
                    worker.stop()

    def close(self) -> None:
        with self._lock:
            for order in self._waiting:
                order.future.set_exception(WorkerDied())
            for worker in [*self._busy.values(), *self._idle]:
                worker.stop()
            self._waiting, self._idle = [], []


def local_workers(plugins: Registry, count: int | None = None) -> Workers:
    """By default, a process for each core."""
    if count == 1 or not plugins.is_installed:
        return Workers(plugins)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Processes(plugins, count or min(cores, _MOST_BY_DEFAULT))
