"""Where games are played: in this process, or in others that cannot outlive it."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from ...engine.errors import GridwrightError, PluginError
from ...engine.registry import Registry
from ...engine.rules import load_rules
from ..sample import Record
from .plan import Plan, code_of, record_of

_rules = lru_cache(maxsize=64)(load_rules)
_installed = lru_cache(maxsize=4)(Registry.installed)


class Batch(NamedTuple):
    records: list[Record | None]
    seconds: float


def play_batch(plugins: Registry, plan: Plan, games: range) -> Batch:
    began, rules = time.perf_counter(), _rules(plan.spec, plugins)
    return Batch([record_of(plan, rules, game) for game in games], time.perf_counter() - began)


def play_elsewhere(folder: Path | None, plan: Plan, games: range) -> Batch:
    """Plugins cannot be sent to another process, so it loads its own, which must be the same."""
    advice = "If a plugin has just been changed, start Gridwright again"
    try:
        plugins = _installed(folder)
        code = code_of(_rules(plan.spec, plugins), plan.bots)
    except GridwrightError as error:
        raise PluginError(f"a worker lacks a plugin that is loaded here: {error}. {advice}") from None
    if code != plan.code:
        raise PluginError(f"a worker has other code for {plan.spec} or its bots than is loaded here. {advice}")
    return play_batch(plugins, plan, games)


class Workers:
    """Plays each batch at once, in the caller's own thread."""

    count = 1

    def __init__(self, plugins: Registry) -> None:
        self.plugins = plugins

    def submit(self, plan: Plan, games: range) -> Future[Batch]:
        done: Future[Batch] = Future()
        done.set_result(play_batch(self.plugins, plan, games))
        return done

    def close(self) -> None:
        """Stop whatever is being played. The workers start again if they are given more."""


class Processes(Workers):
    def __init__(self, plugins: Registry, count: int) -> None:
        super().__init__(plugins)
        self.count = count
        self._lock = threading.RLock()
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()

    def submit(self, plan: Plan, games: range) -> Future[Batch]:
        task: Callable[[], Batch] = partial(play_elsewhere, self.plugins._folder, plan, games)
        with self._lock:
            try:
                return self._started(task)
            except BrokenExecutor:
                self.close()
                return self._started(task)

    def _started(self, task: Callable[[], Batch]) -> Future[Batch]:
        if self._pool is None:
            # Spawn, as on Windows and macOS. Forking a server that has threads is unsafe anywhere.
            context = get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(self.count, context, _become_a_worker, self._lifeline[:1])
        with _deaf_to_ctrl_c():
            return self._pool.submit(task)

    def close(self) -> None:
        with self._lock:
            for end in self._lifeline:
                end.close()
            if self._pool:
                self._pool.shutdown()
            self._pool, self._lifeline = None, ()


def local_workers(plugins: Registry, count: int | None = None) -> Workers:
    """By default, a process for each core."""
    if count == 1 or not plugins._is_installed:
        return Workers(plugins)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Processes(plugins, count or min(cores, 60))  # Windows can wait on no more.


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process inherits this, so it cannot be interrupted into a traceback while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_a_worker(lifeline: Connection) -> None:
    """Nothing is ever sent down the lifeline. It closes when the parent has done, or has died."""

    def exit_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # The page comes first.
    threading.Thread(target=exit_when_cut, daemon=True).start()
