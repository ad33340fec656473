"""Real worker processes, with plugins that are careless."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import active_children
from multiprocessing.process import BaseProcess

import pytest

from gridwright import GridwrightError, load_rules
from gridwright.engine import PluginStuck
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Priority, Processes, Workers, current_priority
from tests.support.careless import with_careless_plugin
from tests.support.waiting import until


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    return with_careless_plugin(tmp_path, monkeypatch)


def plan(plugins, way=0, bot="random"):
    return plan_for(load_rules(f"shape-wars,size=4,careless.way={way}", plugins), [bot], 1)


def play(workers, *how):
    return Simulator(workers, Results()).run([plan(workers.plugins, *how)])[0]


def wait_for(path, rules):
    return until(path.exists)


def test_what_a_plugin_prints_in_a_worker_goes_to_standard_error(plugins, capfd):
    with closing(Processes(plugins, 1)) as workers:
        assert play(workers, 1).n == 1
    printed = capfd.readouterr()
    assert (printed.out, "By print" in printed.err, "By file number" in printed.err) == ("", True, True)


def test_a_hook_or_a_bot_that_never_returns_is_named_and_its_process_is_ended(plugins):
    with pytest.raises(PluginStuck, match="careless is not answering in its score hook"):
        play(Workers(plugins), 2)
    others = set(active_children())
    with closing(Processes(plugins, 1)) as workers:
        with pytest.raises(PluginStuck, match="careless is not answering in its bot dreamer"):
            play(workers, 0, "dreamer")
        assert set(active_children()) <= others


def test_a_task_that_kills_its_worker_is_given_up_after_a_few_tries(plugins, monkeypatch):
    monkeypatch.setattr("gridwright.lab.simulation.workers._TRIES", 2)
    with closing(Processes(plugins, 1)) as workers, pytest.raises(GridwrightError, match="keeps dying"):
        play(workers, 3)


def test_a_stuck_task_starves_nobody_and_giving_it_up_ends_its_process_alone(plugins, tmp_path):
    asked, others = plan(plugins), set(active_children())
    with ThreadPoolExecutor(1) as another_job, closing(Processes(plugins, 1)) as workers:
        stuck, behind = (workers.submit(asked, partial(wait_for, tmp_path / "never")) for _ in range(2))
        assert another_job.submit(play, workers).result(timeout=60).n == 1
        theirs = another_job.submit(workers.submit, asked, partial(wait_for, tmp_path / "soon")).result()
        until(lambda: stuck.running() and theirs.running())
        workers.abandon([stuck, behind])
        assert (len(set(active_children()) - others), behind.cancelled()) == (1, True)
        (tmp_path / "soon").touch()
        assert theirs.result() is True


def test_mapped_tasks_are_taken_only_as_workers_come_free_and_closing_abandons_those_under_way(plugins, monkeypatch):
    workers, abandoned, tasks = Workers(plugins), [], (lambda _, number=number: number for number in range(6))
    monkeypatch.setattr(workers, "count", 3)
    monkeypatch.setattr(workers, "abandon", abandoned.extend)
    with closing(workers.map(plan(plugins), tasks, lambda: None)) as results:
        assert [next(results), next(results)] == [0, 1]
    assert ([future.result() for future in abandoned], len(list(tasks))) == ([2, 3], 2)


def process_id(rules):
    return os.getpid()


def submit_at(priority, workers, *tasks):
    """Submit tasks from a thread of their own, as a job does."""

    def submit():
        current_priority.set(priority)
        return [workers.submit(plan(workers.plugins), task) for task in tasks]

    with ThreadPoolExecutor(1) as job:
        return job.submit(submit).result()


def test_a_task_never_waits_for_a_lower_priority_and_a_lower_one_keeps_a_single_process(plugins, tmp_path):
    held, never = partial(wait_for, tmp_path / "go"), partial(wait_for, tmp_path / "never")
    with closing(Processes(plugins, 2)) as workers:
        check = submit_at(Priority.LOW, workers, held, held, never, never)
        flip = submit_at(Priority.HIGH, workers, never, never, never)
        until(lambda: all(future.running() for future in check[:2] + flip[:2]))
        (tmp_path / "go").touch()
        until(lambda: check[0].done() and check[1].done() and check[2].running())
        assert (check[3].cancel(), flip[2].cancel()) == (True, True)  # Neither has begun.
        workers.abandon(check + flip)


def test_a_process_that_did_high_priority_work_is_kept_warm_for_more(plugins):
    with closing(Processes(plugins, 1)) as workers:
        priorities = (Priority.HIGH, Priority.NORMAL, Priority.LOW, Priority.HIGH)
        flip, usual, check, next_flip = (submit_at(level, workers, process_id)[0].result() for level in priorities)
    assert flip == next_flip != usual == check


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="Windows has no such signals")
def test_ctrl_c_can_interrupt_neither_the_starting_of_a_worker_nor_the_worker(plugins, monkeypatch):
    start, starters = BaseProcess.start, []

    def start_and_interrupt(process):
        starters.append(threading.current_thread())
        start(process)
        os.kill(process.pid, signal.SIGINT)

    monkeypatch.setattr(BaseProcess, "start", start_and_interrupt)
    with closing(Processes(plugins, 1)) as workers:
        assert play(workers).n == 1
    assert [it is threading.main_thread() for it in starters] == [False]
