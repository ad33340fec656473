import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from gridwright.journal.records import Player
from gridwright.playtest.table import play
from gridwright_api.rest import create_app
from tests.support.few_games import play_few_games
from tests.support.waiting import until


def test_a_bot_answers_a_person_and_undo_goes_back_to_the_persons_move(client):
    players = [{"name": "Red"}, {"bot": "greedy"}]
    client.post("/api/sessions", json={"rules": "tape-worm:bare,segments=1", "players": players})
    client.post("/api/sessions/1/actions", json={"action": "tear 14", "version": 0})
    view = until(lambda: (it := client.get("/api/sessions/1/view").json)["steps"] == 2 and it)
    assert view["decision"]["seat"] == 0
    assert client.post("/api/sessions/1/undo", json={"version": view["version"]}).json["actions"] == []


def test_bots_take_up_their_game_after_a_restart(bench):
    play.start(bench, "shape-wars", [Player("A", "greedy"), Player("B", "random")])
    create_app(bench)
    assert until(lambda: bench.session(1).status == "finished")


def test_simulate_and_compare_name_their_bots(run):
    arm = run("simulate", "tape-worm", "--bot", "greedy", "--bot", "random", "--games", 10, "--jobs", 1, "--json")
    assert [bot["name"] for bot in arm["bots"]] == ["greedy", "random"]
    assert sum(bot["wins"]["value"] for bot in arm["bots"]) == pytest.approx(1)
    text = run("compare", "shape-wars", "shape-wars", "--bot", "random", "--games", 10, "--jobs", 1).stdout
    assert "10 games of 2 players, by the bot random" in text
    assert run("sessions", "--json")["total"] == 0


def test_skill_sets_each_bot_against_the_next_weaker(run):
    rungs = run("skill", "shape-wars,size=4", "--games", 2, "--jobs", 1, "--json")
    assert [(it["stronger"], it["weaker"], it["wins"]["n"]) for it in rungs] == [
        ("steady", "random", 2),
        ("mcts", "steady", 2),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_simulation_leaves_no_worker_behind(stop):
    def children_of(pid):
        with suppress(OSError):  # A thread may end while it is being read.
            return [child for it in Path(f"/proc/{pid}/task").glob("*/children") for child in it.read_text().split()]
        return []

    def is_alive(pid):
        try:
            return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return False

    command = "from gridwright_api.cli import main; main('simulate shape-wars --games 1000000 --jobs 2'.split())"
    with subprocess.Popen([sys.executable, "-c", command], stderr=subprocess.PIPE, text=True) as process:
        children = until(lambda: len(pids := children_of(process.pid)) >= 3 and pids)
        os.kill(process.pid, getattr(signal, stop))
        errors = process.communicate(timeout=60)[1]
    assert until(lambda: not any(map(is_alive, children)))
    assert stop == "SIGKILL" or "Traceback" not in errors


def test_auto_and_stronger_on_the_command_line(run, monkeypatch, tmp_path):
    play_few_games(monkeypatch, "greedy")
    rules, options = ["shape-wars,size=4", "shape-wars,size=5"], ["--bot", "random", "--jobs", 1, "--stronger"]
    reply = run("compare", *rules, *options, "--games", "auto", "--json")
    assert [arm["n"] for arm in reply["arms"]] == [40, 20]
    assert (reply["stronger"]["bot"], len(reply["stronger"]["comparison"]["arms"])) == ("greedy", 2)
    assert reply["stronger"]["summary"] in run("compare", *rules, *options, "--games", "auto").stdout
    run("report", *rules, *options, "--games", "auto", "-o", tmp_path / "report.html")
    assert reply["stronger"]["summary"] in (tmp_path / "report.html").read_text("utf-8")
    alone = run("simulate", rules[0], *options, "--games", 20, "--json")
    assert alone["stronger"]["summary"] in run("simulate", rules[0], *options, "--games", 20).stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--stronger"], "--stronger is for bots' games"),
        (["--games", "auto"], "--games is for bots' games"),
        (["--bot", "greedy", "--games", "lots"], 'a whole number, or "auto"'),
        (["--bot", "greedy", "--games", "0"], "games: Must be from 1 to"),
    ],
)
def test_options_for_bots_are_refused_with_the_reason(run, options, message):
    assert message in run("compare", "shape-wars", "shape-wars:bare", *options, ok=False).output
