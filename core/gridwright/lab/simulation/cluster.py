"""Workers on other machines, through dask.distributed. It is imported only if a scheduler is named."""

from __future__ import annotations

import os
import sys
import time
from concurrent.futures import Future
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from ...engine import FOLDER_VARIABLE, GridwrightError, Registry
from .plan import Plan
from .workers import T, Task, Workers, run_elsewhere

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 1.0
_SECONDS_WITHOUT_WORKERS = 15.0
"""Long enough for dask to restart one that has died."""


def _run(folder: Path | None, plan: Plan, task: Task[T]) -> T:
    """Do a task on a dask worker. Its own plugins folder, if it names one, stands in for the caller's."""
    with redirect_stdout(sys.stderr):
        return run_elsewhere(os.environ.get(FOLDER_VARIABLE) or folder, plan, task)


class Cluster(Workers):
    """dask itself gives a dead worker's tasks to another."""

    def __init__(self, plugins: Registry, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise GridwrightError('--scheduler needs the extra "cluster": pip install ".[cluster]"') from None
        super().__init__(plugins)
        self._address, self._checked = address, set[str]()
        self._under_way: set[Any] = set()
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GridwrightError(f"cannot reach a dask scheduler at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError:
            self.close()
            raise GridwrightError(
                f"the scheduler at {address} has no workers; start one with: dask worker {address}"
            ) from None
        self.count = sum(self._client.nthreads().values())
        self._counted_at = time.monotonic()

    def submit(self, plan: Plan, task: Task[T]) -> Future[T]:
        done: Future[T] = Future()

        def finish(remote: Any) -> None:
            try:
                done.set_result(remote.result())
            except BaseException as error:
                done.set_exception(self._explained(error))
            self._under_way.discard(remote)

        try:
            self._check(plan)
            remote = self._client.submit(_run, self.plugins.folder, plan, task, pure=False)
        except Exception as error:
            raise self._explained(error) from error
        self._under_way.add(remote)  # dask drops a task that nobody holds.
        remote.add_done_callback(finish)
        return done

    def _check_workers(self) -> None:
        """dask would wait for ever once its last worker has gone."""
        if time.monotonic() - self._counted_at < _SECONDS_BETWEEN_COUNTS:
            return
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_WITHOUT_WORKERS)
        except TimeoutError:
            raise GridwrightError(
                f"the scheduler at {self._address} has lost its last worker. Start one with: dask worker "
                f"{self._address}, and ask again. The games so far are kept"
            ) from None
        except Exception as error:
            raise self._explained(error) from error
        self._counted_at = time.monotonic()

    def _check(self, plan: Plan) -> None:
        """Ask every worker, so that a wrong one is found at once and by name, and not when it happens to get a task."""
        if plan.code not in self._checked:
            for worker, reply in self._client.run(_run, self.plugins.folder, plan, repr, on_error="return").items():
                if isinstance(reply, Exception) and not isinstance(reply, OSError):  # One that has just died may go.
                    raise GridwrightError(f"{worker}: {self._explained(reply)}")
            self._checked.add(plan.code)

    def _explained(self, error: BaseException) -> GridwrightError:
        if isinstance(error, GridwrightError):
            return error
        return GridwrightError(
            f"the cluster at {self._address} failed ({type(error).__name__}: {error}). "
            "Its scheduler and workers must be running, each with the same Gridwright and plugins"
        )

    def close(self) -> None:
        self._client.close()
