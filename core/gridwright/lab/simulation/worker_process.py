"""One worker: a process that does a piece of work at a time, and can be stopped without disturbing another."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import current_process, get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from traceback import format_exc
from typing import TypeVar, cast

from ...engine import GridwrightError

T = TypeVar("T")

_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2


class WorkerDied(Exception):
    """Its work can be given to another."""


class WorkerProcess:
    """Any thread may stop it, at any time. Only one at a time may use it otherwise."""

    def __init__(self) -> None:
        # Spawn, as on Windows and macOS. Forking a server that has threads is unsafe anywhere.
        context = get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[self._far_end], daemon=True)
        self._lock = threading.Lock()
        self._is_stopped = False

    def get_ready(self) -> None:
        """Start it if need be, and wait for that. Call this off the main thread, which Ctrl-C would interrupt."""
        with self._lock:
            if self._is_stopped:
                raise WorkerDied
            if self._process.pid:
                return
            with self._far_end, _deaf_to_ctrl_c():
                self._process.start()
        with self._noticing_death():
            self._pipe.recv()

    def run(self, work: Callable[[], T]) -> T:
        with self._noticing_death():
            self._pipe.send(work)
            result, error = self._pipe.recv()
        if error:
            raise error
        return cast("T", result)

    @contextmanager
    def _noticing_death(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            self.stop()
            raise WorkerDied from error

    def is_alive(self) -> bool:
        return not self._is_stopped and self._process.is_alive()

    def stop(self) -> None:
        with self._lock:
            if self._process.pid and not self._is_stopped:
                self._process.kill()
                self._process.join()
            self._is_stopped = True


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process inherits this, so it cannot be interrupted into a traceback while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # The first spawn would start it, which unblocks the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    _become_a_worker()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            work = pipe.recv()
            try:
                pipe.send((work(), None))
            except Exception as error:
                # Not every exception can be pickled, and none takes its traceback along.
                pipe.send((None, error if isinstance(error, GridwrightError) else RuntimeError(format_exc())))


def _become_a_worker() -> None:
    def exit_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard output is the command's, and is for data alone. This covers C code, and programs that a plugin runs.
    with suppress(OSError):
        os.dup2(_STANDARD_ERROR, _STANDARD_OUTPUT)
    sys.stdout = sys.stderr
    current_process().daemon = False  # A daemon may start no processes, and a plugin's bot may want to.
    if hasattr(os, "nice"):
        os.nice(5)  # The page comes first.
    threading.Thread(target=exit_with_the_parent, daemon=True).start()
