"""Long work that callers start, watch and cancel, while the server goes on answering.

A job that someone asked for is listed under Ask, and runs until it ends or is cancelled. Any other belongs to a
screen, and runs only while that screen keeps reading it.
"""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias

from ...engine import GridwrightError, run_with_limits
from ...lab.simulation.workers import Priority, current_priority, local_workers
from ..bench.bench import Bench
from ..bench.errors import Busy, NotFound
from .simulate import simulator

MOST_RUNNING = 8
"""Of the jobs that people asked for, and as many again of the screens' own."""
SECONDS_UNWATCHED = 5
"""A screen that has not read its job for this long is taken to have gone."""
_MOST_REMEMBERED = 100
"""Of each sort of job that has ended, so that a hundred flips never push out a sweep."""
_SECONDS_BETWEEN_REPORTS = 0.25

Status: TypeAlias = Literal["running", "done", "cancelled", "failed"]


class Cancelled(Exception):
    pass


@dataclass(frozen=True)
class Asked:
    """What someone asked for, so that they can find the job again."""

    kind: str
    rules: Mapping[str, str]
    """The label of each rule set, by the reference that was given."""
    request: object
    outcome: Callable[[Any], str] | None = None
    """Puts the result in one line. Without it, the job is listed only while it runs."""
    at: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(eq=False)
class Job:
    id: str
    what: object
    """Equal for jobs that would give the same result."""
    work: Callable[[Job], object]
    asked: Asked | None
    """None for a screen's own job."""
    priority: Priority
    status: Status = "running"
    done: float = 0
    planned: float = 1
    result: object = None
    """What is known so far, ready for JSON."""
    error: str | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)
    is_dropped: bool = False
    """It was cancelled because it seemed to be unwanted. A screen that still wants it should start it again."""
    read_at: float = field(default_factory=time.monotonic)
    _reported_at: float = 0

    @property
    def is_question(self) -> bool:
        """Whether its answer stays on the list."""
        return bool(self.asked and self.asked.outcome)

    def report(self, done: float, planned: float, result: Callable[[], object] = lambda: None) -> None:
        """Called by the work, often. Raises `Cancelled` if the work should stop."""
        self.end_if_cancelled()
        self.done, self.planned = done, planned
        if time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self.result, self._reported_at = result(), time.monotonic()

    def end_if_cancelled(self) -> None:
        if not self.asked and time.monotonic() - self.read_at > SECONDS_UNWATCHED:
            self.stop(dropped=True)
        if self.cancelled.is_set():
            raise Cancelled

    def stop(self, *, dropped: bool = False) -> None:
        if self.status == "running":
            self.is_dropped, self.status = dropped, "cancelled"
            self.cancelled.set()


class Jobs:
    def __init__(self, bench: Bench) -> None:
        self._plugins = bench.plugins
        self.simulator = simulator(bench, local_workers(bench.plugins))
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}
        self._threads: list[threading.Thread] = []
        self._id_prefix = secrets.token_hex(4)
        """Tells this server's jobs from those of one that has stopped."""
        bench.closing.callback(self._close)

    def start(
        self,
        what: object,
        work: Callable[[Job], object],
        asked: Asked | None = None,
        priority: Priority = Priority.NORMAL,
        *,
        share: bool = True,
    ) -> Job:
        """A new job or, with `share`, one that is running for the same `what`. Raises `Busy` if too many are asked."""
        with self._lock:
            for job in self._jobs.values():
                if share and job.status == "running" and job.what == what:
                    job.read_at = time.monotonic()
                    return job
            job = Job(self._id_prefix + secrets.token_hex(6), what, work, asked, priority)
            self._make_room_for(job)
            self._jobs[job.id] = job
            thread = threading.Thread(target=self._run, args=[job], daemon=True)
            thread.start()
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            return job

    def _make_room_for(self, new: Job) -> None:
        """People's jobs and screens' jobs are counted apart, so neither can crowd out the other."""
        alike = [job for job in self._jobs.values() if bool(job.asked) == bool(new.asked)]
        running = [job for job in alike if job.status == "running"]
        if len(running) >= MOST_RUNNING:
            if new.asked:
                raise Busy(f"{MOST_RUNNING} simulations are running already; wait for one, or cancel it under Ask")
            min(running, key=lambda job: job.read_at).stop(dropped=True)
        ended = [job for job in alike if job not in running and job.is_question == new.is_question]
        for job in ended[:-_MOST_REMEMBERED]:
            del self._jobs[job.id]

    def listed(self) -> list[Job]:
        """Each question, and each other job that someone asked for and that runs. The newest first."""
        with self._lock:
            jobs = reversed(self._jobs.values())
            return [job for job in jobs if job.is_question or (job.asked and job.status == "running")]

    def get(self, job_id: str) -> Job:
        """Raises `NotFound`. Reading a screen's job keeps it running."""
        if job := self._jobs.get(job_id):
            job.read_at = time.monotonic()
            return job
        if job_id.startswith(self._id_prefix):
            raise NotFound(f"that is forgotten, since only the latest {_MOST_REMEMBERED} answers are kept")
        raise NotFound("Gridwright has been restarted since that was asked, and has forgotten it")

    def cancel(self, job_id: str, *, dropped: bool = False) -> Job:
        job = self.get(job_id)
        with self._lock:
            job.stop(dropped=dropped)
        return job

    def _run(self, job: Job) -> None:
        current_priority.set(job.priority)
        try:
            # Some plugin code runs here too, and not in a worker.
            result = run_with_limits(lambda: job.work(job), self._plugins, on_delay=lambda _: job.end_if_cancelled())
            with self._lock:
                if job.status == "running":  # A caller who was told "cancelled" is never told anything else.
                    job.result, job.done, job.status = result, job.planned, "done"
        except Cancelled:
            pass
        except Exception as error:
            with self._lock:
                if job.status == "running":
                    job.error, job.status = str(error), "failed"
            if not isinstance(error, GridwrightError):
                raise

    def _close(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.stop()
        for thread in self._threads:
            thread.join(timeout=2)
