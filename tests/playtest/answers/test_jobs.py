from contextlib import closing
from threading import Event

import pytest

from gridwright import load_rules
from gridwright.journal.journal import Journal
from gridwright.playtest.answers.jobs import MOST_RUNNING, Asked, Jobs
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import NotFound
from tests.support.careless import with_careless_plugin
from tests.support.waiting import until


class Endless:
    """Work that reports until it is let go, and notes whether it is running."""

    def __init__(self):
        self.starts, self.is_running, self.let_go = 0, False, Event()

    def __call__(self, job, simulator):
        self.starts, self.is_running, self.simulator = self.starts + 1, True, simulator
        try:
            while not self.let_go.wait(0.01):
                job.report(0, 1)
        finally:
            self.is_running = False


def test_a_background_job_gives_way_to_an_urgent_one_and_then_carries_on(bench):
    jobs, check, flip = Jobs(bench), Endless(), Endless()
    checking = jobs.start_in_background("check", check)
    until(lambda: check.is_running)
    jobs.start_urgent("flip", flip)
    until(lambda: flip.is_running and not check.is_running)
    assert len({id(it.workers) for it in (check.simulator, flip.simulator, jobs.simulator)}) == 3
    flip.let_go.set()
    until(lambda: check.starts == 2)
    check.let_go.set()
    until(lambda: checking.status == "done")


def test_checks_left_behind_by_closed_windows_never_crowd_out_a_flip(bench):
    jobs, checks = Jobs(bench), [Endless() for _ in range(MOST_RUNNING + 1)]
    started = [jobs.start_in_background(number, check) for number, check in enumerate(checks)]
    until(lambda: [it.is_running for it in checks] == [False] * MOST_RUNNING + [True])
    assert started[0].status == "cancelled"
    assert jobs.start_urgent("flip", Endless()).status == "running"


def test_a_shared_job_that_one_caller_cancels_goes_on_only_if_the_other_still_asks(bench):
    jobs, work = Jobs(bench), Endless()
    ours, theirs = (jobs.start_urgent("same", work) for _ in range(2))
    until(lambda: work.is_running)
    assert (jobs.cancel(ours.id).status, theirs.status) == ("cancelled", "running")
    until(lambda: not work.is_running)
    assert work.starts == 1
    work.let_go.set()
    until(lambda: jobs.get(theirs.id).status == "done")
    assert (work.starts, jobs.get(ours.id).status) == (2, "cancelled")


def test_a_job_that_ends_just_after_it_is_cancelled_stays_cancelled(bench):
    jobs, let_go = Jobs(bench), Event()
    ticket = jobs.cancel(jobs.start("deaf", lambda job: let_go.wait()).id)
    let_go.set()
    bench.close()
    assert (ticket.status, ticket.job.result) == ("cancelled", None)


def finished(jobs, what, **how):
    ticket = jobs.start(what, lambda job: what, **how)
    until(lambda: ticket.status == "done")
    return ticket


def test_flips_and_simulations_never_push_out_an_answer_but_other_answers_do(bench, monkeypatch):
    monkeypatch.setattr("gridwright.playtest.answers.jobs._MOST_REMEMBERED", 2)
    jobs, question = Jobs(bench), Asked("sweep", {}, {}, str)
    sweep, simulation = finished(jobs, "sweep", asked=question), finished(jobs, "simulation")
    for flip in range(5):
        finished(jobs, flip, lane="urgent")
    assert jobs.get(simulation.id).job.result == "simulation"
    for number in range(5):
        finished(jobs, number, asked=Asked("compare", {}, {}))
    assert jobs.listed() == [sweep]
    for number in range(3):
        finished(jobs, number, asked=question)
    with pytest.raises(NotFound, match="only the latest 2"):
        jobs.get(sweep.id)
    with pytest.raises(NotFound, match="restarted"):
        Jobs(bench).get(sweep.id)


def test_a_job_is_listed_once_and_listing_starts_nothing_again(bench):
    jobs, work = Jobs(bench), Endless()

    def twice(asked):
        return [jobs.start(asked.kind, lambda job: work(job, None), asked=asked) for _ in range(2)]

    (hunt, same), (_, compare) = twice(Asked("hunt", {}, {}, str)), twice(Asked("compare", {}, {}))
    assert (same, jobs.listed()) == (hunt, [compare, hunt])
    until(lambda: work.starts == 2)
    for ticket in jobs.listed():
        jobs.cancel(ticket.id)
    assert [(it, it.status) for it in jobs.listed()] == [(hunt, "cancelled")]
    bench.close()
    assert work.starts == 2


def test_a_hook_that_never_returns_in_a_jobs_own_thread_fails_it_by_name(tmp_path, monkeypatch):
    rules = load_rules("shape-wars,careless.way=2", plugins := with_careless_plugin(tmp_path, monkeypatch))
    with closing(Bench(Journal(tmp_path / "journal.db"), plugins)) as bench:
        ticket = Jobs(bench).start("scores", lambda job: rules.scores(rules.start()))
        assert "careless is not answering in its score hook" in until(lambda: ticket.job.error)
