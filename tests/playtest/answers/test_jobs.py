from contextlib import closing
from threading import Event

import pytest

from gridwright import load_rules
from gridwright.journal.journal import Journal
from gridwright.lab.simulation.workers import Priority, current_priority
from gridwright.playtest.answers.jobs import MOST_RUNNING, SECONDS_UNWATCHED, Asked, Jobs
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Busy, NotFound
from tests.support.careless import with_careless_plugin
from tests.support.waiting import until

COMPARE = Asked("compare", {}, {})


def endless(job):
    while True:
        job.report(0, 1)
        job.cancelled.wait(0.01)


def test_a_jobs_tasks_have_its_priority(bench):
    job = Jobs(bench).start("flip", lambda job: [current_priority.get()], priority=Priority.HIGH)
    assert until(lambda: job.result) == [Priority.HIGH]


def test_screens_jobs_and_peoples_jobs_never_crowd_each_other_out(bench):
    jobs = Jobs(bench)
    flips = [jobs.start(("flip", number), endless) for number in range(MOST_RUNNING)]
    asked = [jobs.start(number, endless, COMPARE) for number in range(MOST_RUNNING)]
    with pytest.raises(Busy):
        jobs.start("one more", endless, COMPARE)
    flips[1].read_at -= 1
    flips.append(jobs.start("one more flip", endless))
    assert [(job, job.is_dropped) for job in flips + asked if job.status != "running"] == [(flips[1], True)]


def test_only_a_screens_job_is_dropped_when_nobody_reads_it(bench):
    jobs = Jobs(bench)
    asked, read, unread = jobs.start("asked", endless, COMPARE), jobs.start(1, endless), jobs.start(2, endless)
    for job in (asked, read, unread):
        job.read_at -= SECONDS_UNWATCHED - 1
    until(lambda: jobs.get(read.id) and unread.is_dropped)
    assert [job.status for job in (asked, read, unread)] == ["running", "running", "cancelled"]


def test_a_job_that_ends_just_after_it_is_cancelled_stays_cancelled(bench):
    jobs, let_go = Jobs(bench), Event()
    job = jobs.cancel(jobs.start("deaf", lambda job: let_go.wait()).id)
    let_go.set()
    bench.close()
    assert (job.status, job.result) == ("cancelled", None)


def finished(jobs, what, **how):
    job = jobs.start(what, lambda job: what, **how)
    until(lambda: job.status == "done")
    return job


def test_flips_and_simulations_never_push_out_an_answer_but_other_answers_do(bench, monkeypatch):
    monkeypatch.setattr("gridwright.playtest.answers.jobs._MOST_REMEMBERED", 2)
    jobs, question = Jobs(bench), Asked("sweep", {}, {}, str)
    sweep, simulation = finished(jobs, "sweep", asked=question), finished(jobs, "simulation", asked=COMPARE)
    for flip in range(5):
        finished(jobs, flip)
    assert jobs.get(simulation.id).result == "simulation"
    for number in range(5):
        finished(jobs, number, asked=COMPARE)
    assert jobs.listed() == [sweep]
    for number in range(3):
        finished(jobs, number, asked=question)
    with pytest.raises(NotFound, match="only the latest 2"):
        jobs.get(sweep.id)
    with pytest.raises(NotFound, match="restarted"):
        Jobs(bench).get(sweep.id)


def test_a_job_that_is_asked_for_twice_runs_once_and_is_listed_once(bench):
    jobs, starts = Jobs(bench), []

    def twice(asked):
        return [jobs.start(asked.kind, lambda job: starts.append(job) or endless(job), asked) for _ in range(2)]

    (hunt, same), (_, compare) = twice(Asked("hunt", {}, {}, str)), twice(COMPARE)
    assert (same, jobs.listed()) == (hunt, [compare, hunt])
    until(lambda: len(starts) == 2)
    for job in jobs.listed():
        jobs.cancel(job.id)
    assert [(job, job.status) for job in jobs.listed()] == [(hunt, "cancelled")]
    bench.close()
    assert len(starts) == 2


def test_a_hook_that_never_returns_in_a_jobs_own_thread_fails_it_by_name(tmp_path, monkeypatch):
    rules = load_rules("shape-wars,careless.way=2", plugins := with_careless_plugin(tmp_path, monkeypatch))
    with closing(Bench(Journal(tmp_path / "journal.db"), plugins)) as bench:
        job = Jobs(bench).start("scores", lambda job: rules.scores(rules.start()))
        assert "careless is not answering in its score hook" in until(lambda: job.error)
