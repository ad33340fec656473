"""Where games are played: in this process, or in others that cannot outlive it."""

from __future__ import annotations

import os
import threading
from collections import Counter, deque
from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from ...engine import GridwrightError, PluginError, Registry, Rules, load_rules, run_with_limits
from .plan import Plan, code_of
from .worker_process import WorkerDied, WorkerProcess

T = TypeVar("T")
Task: TypeAlias = Callable[[Rules], T]
"""Work on a plan's rules. It may be sent to another process, so it must pickle."""

_TRIES = 3
_MOST_BY_DEFAULT = 60
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_FINISH = 0.5

_rules = lru_cache(maxsize=1024)(load_rules)
_installed = lru_cache(maxsize=4)(Registry.installed)


class Priority(IntEnum):
    LOW = 0
    NORMAL = 1
    HIGH = 2


current_priority = ContextVar("current_priority", default=Priority.NORMAL)
"""The priority of the tasks that this thread submits."""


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
    return run_with_limits(partial(task, rules), rules.registry, on_delay=lambda _: None)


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

    def map(self, plan: Plan, tasks: Iterable[Task[T]], while_waiting: Callable[[], None]) -> Generator[T, None, None]:
        """Each task's result, in order. Closing the generator abandons the tasks that are under way.

        A task is taken only when a worker is free, so it may depend on earlier results.
        `while_waiting` is called often, and before each result. It may raise, to stop the work.
        """
        unsent = iter(tasks)
        sent: deque[tuple[Task[T], Future[T]]] = deque()
        try:
            while True:
                for task in islice(unsent, self.count - len(sent)):
                    sent.append((task, self.submit(plan, task)))
                if not sent:
                    return
                task, future = sent[0]
                result = self.result(future, plan, task, while_waiting)
                sent.popleft()
                while_waiting()
                yield result
        finally:
            self.abandon([future for _, future in sent])

    def result(self, future: Future[T], plan: Plan, task: Task[T], while_waiting: Callable[[], None]) -> T:
        """What a submitted task gives. It is done again if its worker dies."""
        again: list[Future[T]] = []
        try:
            for attempt in range(_TRIES):
                if attempt:
                    again.append(future := self.submit(plan, task))
                while not wait([future], timeout=_SECONDS_BETWEEN_LOOKS).done:
                    while_waiting()
                    self._check_workers()
                if not isinstance(future.exception(), WorkerDied):
                    return future.result()
        finally:
            self.abandon(again)  # The caller knows only of the first.
        raise GridwrightError(f"a worker keeps dying while it plays {plan.spec}; try gridwright check")

    def _check_workers(self) -> None:
        """Called again and again while someone waits. Raises if no worker is left to do the task."""

    def abandon(self, futures: Collection[Future[Any]]) -> None:
        """Give up on some tasks. Nobody else's are disturbed."""

    def close(self) -> None:
        """Stop whatever is being played."""


@dataclass(eq=False)
class _Order:
    work: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    caller: threading.Thread = field(default_factory=threading.current_thread)
    """Each job has a thread of its own."""
    priority: Priority = field(default_factory=current_priority.get)


class Processes(Workers):
    """A pool of processes, which are started as they are needed.

    A task waits while `count` tasks of its priority or higher are running, and never waits for a lower one.
    Each caller may always run one task, so that another's slow or stuck tasks cannot hold it up.
    """

    def __init__(self, plugins: Registry, count: int) -> None:
        super().__init__(plugins)
        self.count = count
        self._lock = threading.Lock()
        self._waiting: list[_Order] = []
        self._busy: dict[_Order, WorkerProcess] = {}
        self._idle: list[WorkerProcess] = []
        self._reserve: list[WorkerProcess] = []
        """Idle too, but kept for high-priority tasks, which should not wait for a process to start."""

    def submit(self, plan: Plan, task: Task[T]) -> Future[T]:
        order = _Order(partial(run_elsewhere, self.plugins.folder, plan, task))
        with self._lock:
            self._waiting.append(order)
            self._dispatch()
        return order.future

    def _dispatch(self) -> None:
        while order := self._next_order():
            self._waiting.remove(order)
            worker = self._busy[order] = self._worker_for(order)
            threading.Thread(target=self._carry_out, args=[order, worker], daemon=True).start()
        while not self._busy and len(self._idle) > self.count:
            self._idle.pop(0).stop()

    def _next_order(self) -> _Order | None:
        """Of those that may start: the highest priority, then the caller with the fewest running, then the oldest."""
        by_caller = Counter(order.caller for order in self._busy)
        at_or_above = {level: sum(order.priority >= level for order in self._busy) for level in Priority}
        may_start = (
            order for order in self._waiting if at_or_above[order.priority] < self.count or not by_caller[order.caller]
        )
        return min(may_start, key=lambda order: (-order.priority, by_caller[order.caller]), default=None)

    def _worker_for(self, order: _Order) -> WorkerProcess:
        while free := (order.priority is Priority.HIGH and self._reserve) or self._idle:
            if (worker := free.pop()).is_alive():
                return worker
        return WorkerProcess()

    def _carry_out(self, order: _Order, worker: WorkerProcess) -> None:
        result, failure = None, None
        try:
            worker.get_ready()
            if order.future.set_running_or_notify_cancel():
                result = worker.run(order.work)
        except Exception as error:
            worker.stop()  # A stuck plugin may still be running in it.
            failure = error
        with self._lock:
            del self._busy[order]
            # The reserve holds one over `count`, for a caller who comes while the last one's tasks are ending.
            is_reserved = order.priority is Priority.HIGH and len(self._reserve) <= self.count
            if worker.is_alive():
                (self._reserve if is_reserved else self._idle).append(worker)
            with suppress(InvalidStateError):  # It was given up while its worker started.
                if failure:
                    order.future.set_exception(failure)
                else:
                    order.future.set_result(result)
            self._dispatch()

    def abandon(self, futures: Collection[Future[Any]]) -> None:
        """A task that is under way stops only with its process, so it is given a moment to finish."""
        with self._lock:
            under_way = [future for future in futures if not future.cancel()]
            self._waiting = [order for order in self._waiting if not order.future.cancelled()]
        slow = wait(under_way, timeout=_SECONDS_TO_FINISH).not_done
        with self._lock:
            for order, worker in self._busy.items():
                if order.future in slow:
                    worker.stop()

    def close(self) -> None:
        with self._lock:
            for order in self._waiting:
                order.future.set_exception(WorkerDied())
            for worker in [*self._busy.values(), *self._idle, *self._reserve]:
                worker.stop()
            self._waiting.clear()


def local_workers(plugins: Registry, count: int | None = None) -> Workers:
    """By default, a process for each core."""
    if count == 1 or not plugins.is_installed:
        return Workers(plugins)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Processes(plugins, count or min(cores, _MOST_BY_DEFAULT))
