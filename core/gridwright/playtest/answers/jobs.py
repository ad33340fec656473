"""Long work that callers start, watch and cancel, while the server goes on answering."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias

from ...engine import GridwrightError, patiently
from ...lab.simulation.simulator import Simulator
from ...lab.simulation.workers import local_workers
from ..bench.bench import Bench
from ..bench.errors import Busy, NotFound
from .simulate import simulator

MOST_RUNNING = 8
_MOST_IN_BACKGROUND = 4
_MOST_REMEMBERED = 100
"""Of each sort of job that has ended, so that a hundred flips never push out a sweep."""
_SECONDS_BETWEEN_REPORTS = 0.25
_SECONDS_BETWEEN_TURNS = 0.1

Status: TypeAlias = Literal["running", "done", "cancelled", "failed"]
Lane: TypeAlias = Literal["usual", "urgent", "background"]
"""Each has workers of its own, so that an urgent job never waits behind a slow bot's game."""


class Cancelled(Exception):
    pass


class _GiveWay(Exception):
    pass


@dataclass(eq=False)
class Job:
    what: object
    """Equal for jobs that would give the same result."""
    work: Callable[[Job], object]
    lane: Lane
    status: Status = "running"
    done: float = 0
    planned: float = 1
    result: object = None
    """What is known so far."""
    error: str | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)
    checkpoint: Callable[[], None] = lambda: None
    """Called at each report. It may raise, to interrupt the work."""
    _reported_at: float = 0

    def report(self, done: float, planned: float, result: Callable[[], object] = lambda: None) -> None:
        """Called by the work, often. This is where it stops if it has been cancelled."""
        self.checkpoint()
        self.end_if_cancelled()
        self.done, self.planned = done, planned
        if time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self.result, self._reported_at = result(), time.monotonic()

    def end_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled

    def stop(self) -> None:
        self.status = "cancelled"
        self.cancelled.set()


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


@dataclass
class Ticket:
    """One caller's claim on a job, which others who asked for the same may share."""

    id: str
    job: Job
    asked: Asked | None = None
    is_interrupted: bool = False
    """Someone else stopped the job. It starts again when this caller next asks, which a closed window never does."""

    @property
    def status(self) -> Status:
        return "running" if self.is_interrupted else self.job.status

    @property
    def is_question(self) -> bool:
        """Whether its answer stays on the list."""
        return bool(self.asked and self.asked.outcome)


class Jobs:
    def __init__(self, bench: Bench) -> None:
        self._plugins = bench.plugins
        self.simulator = simulator(bench, local_workers(bench.plugins))
        self._urgent = simulator(bench, local_workers(bench.plugins))
        self._background = simulator(bench, local_workers(bench.plugins))
        self._background_turn = threading.Lock()
        self._lock = threading.Lock()
        self._threads: dict[Job, threading.Thread] = {}
        self._tickets: dict[str, Ticket] = {}
        self._id_prefix = secrets.token_hex(4)
        """Tells this server's tickets from those of one that has stopped."""
        bench.closing.callback(self._close)

    def start(
        self, what: object, work: Callable[[Job], object], lane: Lane = "usual", asked: Asked | None = None
    ) -> Ticket:
        """Asking for the same `what` while it is under way joins that job. A question keeps its one ticket."""
        with self._lock:
            job = self._joined_or_started(Job(what, work, lane))
            if same := next((it for it in self._tickets.values() if it.job is job and it.is_question), None):
                return same
            ticket = Ticket(self._id_prefix + secrets.token_hex(6), job, asked)
            self._forget_oldest_like(ticket)
            self._tickets[ticket.id] = ticket
        return ticket

    def _forget_oldest_like(self, new: Ticket) -> None:
        alike = [
            it for it in self._tickets.values() if (it.is_question, it.job.lane) == (new.is_question, new.job.lane)
        ]
        for ticket in [it for it in alike if it.job.status != "running"][:-_MOST_REMEMBERED]:
            del self._tickets[ticket.id]

    def listed(self) -> list[Ticket]:
        """A ticket for each question, and for each other job that someone asked for and that runs. The newest first.

        Unlike `get`, this starts nothing again.
        """
        with self._lock:
            shown = [it for it in self._tickets.values() if it.is_question or (it.asked and it.job.status == "running")]
        return list({it.job: it for it in shown}.values())[::-1]

    def _running(self) -> list[Job]:
        """The oldest first."""
        return [job for job in self._threads if job.status == "running"]

    def _joined_or_started(self, job: Job) -> Job:
        running = self._running()
        if same := next((it for it in running if it.what == job.what), None):
            return same
        in_background = [it for it in running if it.lane == "background"]
        if job.lane == "background":
            # Nobody asked for these, and a closed window leaves one behind, so the oldest makes room.
            for oldest in in_background[: 1 - _MOST_IN_BACKGROUND]:
                oldest.stop()
        elif len(running) - len(in_background) >= MOST_RUNNING:
            raise Busy(f"{MOST_RUNNING} simulations are running already; wait for one, or cancel it under Ask")
        self._threads = {it: thread for it, thread in self._threads.items() if thread.is_alive()}
        self._threads[job] = threading.Thread(target=self._run, args=[job], daemon=True)
        self._threads[job].start()
        return job

    def start_urgent(self, what: object, work: Callable[[Job, Simulator], object]) -> Ticket:
        """For quick games that someone is waiting for."""
        return self.start(what, lambda job: work(job, self._urgent), "urgent")

    def start_in_background(self, what: object, work: Callable[[Job, Simulator], object]) -> Ticket:
        """It gives way to any urgent job, and to a newer one of its own kind. Then `work` is called afresh."""

        def in_turns(job: Job) -> object:
            def give_way_if_due() -> None:
                if not self._has_turn(job):
                    self._background.workers.close()  # Nobody else's, and a slow game stops only with its process.
                    raise _GiveWay

            job.checkpoint = give_way_if_due
            while not job.cancelled.is_set():
                if self._has_turn(job):
                    with self._background_turn, suppress(_GiveWay):
                        return work(job, self._background)
                job.cancelled.wait(_SECONDS_BETWEEN_TURNS)
            raise Cancelled

        return self.start(what, in_turns, "background")

    def _has_turn(self, job: Job) -> bool:
        with self._lock:
            running = [it for it in self._running() if it.lane != "usual"]
        is_newest = bool(running) and running[-1] is job
        return is_newest and not job.cancelled.is_set() and all(it.lane == "background" for it in running)

    def get(self, ticket_id: str) -> Ticket:
        with self._lock:
            ticket = self._ticket(ticket_id)
            if ticket.is_interrupted:
                with suppress(Busy):  # It is tried again at the next asking.
                    ticket.job = self._joined_or_started(Job(ticket.job.what, ticket.job.work, ticket.job.lane))
                    ticket.is_interrupted = False
            return ticket

    def cancel(self, ticket_id: str) -> Ticket:
        """Cancel one ticket. Any other for the same job is only interrupted."""
        with self._lock:
            ticket = self._ticket(ticket_id)
            if ticket.job.status == "running":
                for other in self._tickets.values():
                    other.is_interrupted |= other.job is ticket.job
                ticket.job.stop()
            ticket.is_interrupted = False
            return ticket

    def what(self, ticket_id: str) -> object:
        with self._lock:
            return self._ticket(ticket_id).job.what

    def _ticket(self, ticket_id: str) -> Ticket:
        if ticket_id in self._tickets:
            return self._tickets[ticket_id]
        if ticket_id.startswith(self._id_prefix):
            raise NotFound(f"that is forgotten, since only the latest {_MOST_REMEMBERED} answers are kept")
        raise NotFound("Gridwright has been restarted since that was asked, and has forgotten it")

    def _run(self, job: Job) -> None:
        try:
            # Some plugin code runs here too, and not in a worker.
            result = patiently(lambda: job.work(job), self._plugins, on_delay=lambda _: job.end_if_cancelled())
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
            for job in self._running():
                job.stop()
            threads = list(self._threads.values())
        for thread in threads:
            thread.join(timeout=2)
