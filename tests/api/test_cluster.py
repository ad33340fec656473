"""A real dask scheduler and its workers, each a process that these tests start on loopback."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from gridwright import GridwrightError, Registry, load_rules
from gridwright.lab.sample import arm_of
from gridwright.lab.simulation.cluster import Cluster
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Workers
from tests.lab.test_simulation import BONUS
from tests.support.waiting import until

distributed = pytest.importorskip("distributed")
pytestmark = [pytest.mark.xdist_group("cluster"), pytest.mark.filterwarnings("ignore::ResourceWarning")]

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """Gives a function that starts workers, one for each environment given, and returns the address and them."""
    with ExitStack() as stack:

        def start(module, *arguments, **environment):
            command = [sys.executable, "-m", f"distributed.cli.{module}", *ON_LOOPBACK, *arguments]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        def with_workers(*environments):
            start("dask_scheduler", "--port", "0", "--scheduler-file", file := tmp_path / "scheduler.json")
            address = json.loads(until(lambda: file.exists() and (text := file.read_text()).endswith("}") and text))[
                "address"
            ]
            alone = [address, "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
            workers = [start("dask_worker", *alone, **environment) for environment in environments]
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(len(workers), timeout=90)
            return address, workers

        yield with_workers


@pytest.mark.slow
def test_a_cluster_gives_the_same_figures_even_if_a_worker_is_killed(cluster, run, tmp_path):
    address, (doomed, _) = cluster({}, {})
    plugins = Registry.installed()
    plans = [plan_for(load_rules("shape-wars", plugins), ["greedy"], 200)]

    def kill_midway(done, planned):
        if done > planned / 4:
            doomed.kill()

    with closing(Cluster(plugins, address)) as workers:
        (sample,) = Simulator(workers, Results()).run_with(plans, kill_midway)
    assert (workers.count, doomed.wait() != 0) == (2, True)
    assert arm_of(sample) == arm_of(Simulator(Workers(plugins), Results()).run(plans)[0])

    for command in ["simulate tape-worm", "study tape-worm --claim T6", "sweep tape-worm --toggle pennies"]:
        asked = [*command.split(), "--games", 4, "--json"]
        assert run(*asked, "--scheduler", address) == run(*asked, "--jobs", 1, "--db", tmp_path / "other.db")


def test_a_plugin_prints_to_standard_error_and_losing_the_last_worker_is_said(cluster, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("gridwright.lab.simulation.cluster._SECONDS_WITHOUT_WORKERS", 0.5)
    (tmp_path / "bonus.py").write_text(BONUS.format("len([print('Scoring', flush=True)])"))
    address, (last,) = cluster({})
    plugins = Registry.installed(tmp_path)
    plans = [plan_for(load_rules("shape-wars,size=4,bonus", plugins), ["random"], 100_000)]
    with closing(Cluster(plugins, address)) as workers, pytest.raises(GridwrightError, match="lost its last worker"):
        Simulator(workers, Results()).run_with(plans, lambda done, _: done and last.kill())
    assert "Scoring" not in capfd.readouterr().out


@pytest.mark.parametrize(("theirs", "message"), [(None, "lacks a plugin"), (BONUS.format(2), "other code")])
def test_a_worker_with_missing_or_other_plugins_is_named(theirs, message, cluster, tmp_path):
    for name, source in [("ours", BONUS.format(1)), ("theirs", theirs)]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "bonus.py").write_text(source or "")
    address, _ = cluster({}, {"GRIDWRIGHT_PLUGINS_DIR": str(tmp_path / "theirs")})
    plugins = Registry.installed(tmp_path / "ours")
    with closing(Cluster(plugins, address)) as workers, pytest.raises(GridwrightError, match=rf"tcp://127.*{message}"):
        Simulator(workers, Results()).run([plan_for(load_rules("shape-wars,bonus", plugins), ["random"], 1)])
