"""A plugin that never answers is named, and stops nothing else."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gridwright import Bot, Number, Variant
from gridwright.engine.loading import discovery, watching
from gridwright.engine.loading.registry import Registry
from gridwright.journal import database
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.table import links
from gridwright_api.rest import create_app
from tests.support.everything import plugin, variant, with_variants
from tests.support.running import COMMAND, ask, server
from tests.support.stuck import trap
from tests.support.waiting import until

GAME = "shape-wars:bare,size=4"
PEOPLE = [{"name": "Red"}, {"name": "Blue"}]
ROLL = {"action": "roll 1", "version": 0}


@pytest.fixture(params=["spins", "waits"])
def hang(request, monkeypatch):
    with trap(monkeypatch, request.param) as made:
        yield made


@pytest.fixture
def waits(monkeypatch):
    with trap(monkeypatch, "waits") as made:
        yield made


@pytest.fixture
def serve(tmp_path):
    """Gives a bench with one more plugin, and a function that makes a request of its server."""
    benches = []

    def serve(module):
        benches.append(Bench(Journal(tmp_path / "journal.db"), with_variants(module)))
        app = create_app(benches[-1])

        def send(path, method=None, **body):
            return app.test_client().open(path, method=method or ("POST" if body else "GET"), json=body or None)

        return benches[-1], send

    yield serve
    for bench in benches:
        bench.close()


def start(send, rules=f"{GAME},faulty", players=PEOPLE, chance="manual"):
    return send("/api/sessions", rules=rules, players=players, chance=chance)


def with_bot(think):
    class Slow(Bot):
        name = "slow"

        def choose(self, rules, seen, rng):
            think()
            return rules.random_action(seen, rng)

    return variant("faulty", bots=lambda: [Slow])


def bot_to_move(send):
    start(send, GAME, [PEOPLE[0], {"bot": "slow"}])
    for version, action in enumerate(["roll 1", "place a1", "roll 1"]):
        assert send("/api/sessions/1/actions", action=action, version=version).status_code == 200


def test_a_stuck_move_is_named_and_stores_nothing_while_all_else_goes_on(serve, hang):
    bench, send = serve(variant("faulty", after_action=lambda state: hang()))
    start(send)
    phone = f"/_/links/{links.links_to(bench, 1)[0].token}"
    for base in ("/api/sessions/1", "/_/sessions/1", phone):
        reply = send(f"{base}/actions", **ROLL)
        assert (reply.status_code, reply.json["kind"]) == (503, "plugin")
        assert "plugin faulty is not answering in its after_action hook (stuck.py, line" in reply.json["message"]
    if hang.manner == "spins":
        until(lambda: len(hang.inside) == 1)  # Trying again adds no more loops.
    assert [start(send, GAME).status_code, send("/api/sessions/2/actions", **ROLL).status_code] == [201, 200]
    threads = list(hang.inside)
    hang.opened.set()
    until(lambda: not any(it.is_alive() for it in threads))
    assert bench.session(1).version == 0
    assert send("/api/sessions/1/actions", **ROLL).json["actions"] == ["roll 1"]


def test_a_game_whose_view_is_stuck_shows_its_last_board_and_can_be_undone_or_abandoned(serve, hang):
    bench, send = serve(variant("faulty", describe=lambda state, rules: hang() if rules.to_move(state) == 0 else None))
    hang.is_set = False
    start(send)
    send("/api/sessions/1/actions", **ROLL)
    hang.is_set = True
    for base in (f"/_/links/{links.links_to(bench, 1)[0].token}", "/_/sessions/1"):
        view = send(f"{base}/view").json["view"]
        assert ("faulty is not answering in its describe hook" in view["frozen"], view["steps"]) == (True, 1)
    assert view["can_undo"]
    assert send("/_/sessions/1/undo", version=1).status_code == 200
    assert send("/api/sessions/1", "PATCH", status="abandoned").json["status"] == "abandoned"


def test_a_start_a_preview_and_a_rule_sheet_name_the_plugin_and_the_menus_still_open(serve, hang):
    number = Number("n", "N", 0, 0, 1)
    declared = Variant("faulty", rule=lambda options: hang() if options.n else "Fine.", options=[number])
    bench, send = serve(plugin(declared, setup=lambda: hang()))
    hang.is_set = False
    send("/api/rule-sets", name="Mine", rules=f"{GAME},faulty.n=1")
    hang.is_set = True
    bench.snapshot_of.cache_clear()
    for reply, part in [
        (start(send), "setup hook"),
        (send(f"/_/blank-board?rules={GAME},faulty"), "setup hook"),
        (send("/_/rules?spec=@mine"), "function for the rule sheet"),
        (send("/_/switchboard?spec=@mine"), "function for the rule sheet"),
    ]:
        assert f"faulty is not answering in its {part}" in reply.json["message"]
    assert (send("/_/menus").status_code, bench.journal.session(1)) == (200, None)


def test_a_loop_is_stopped_in_the_end(serve, monkeypatch):
    with trap(monkeypatch, "spins", longest=0.3) as spin:
        assert start(serve(variant("faulty", setup=lambda: spin()))[1]).status_code == 503
        until(lambda: not spin.inside)


def test_a_hook_that_is_only_slow_is_given_longer(serve, waits):
    pause = threading.Event()
    bench, send = serve(variant("faulty", after_action=lambda state: pause.wait(0.6) or None))
    start(send)
    assert send("/api/sessions/1/actions", **ROLL).status_code == 503
    until(lambda: send("/api/sessions/1/actions", **ROLL).status_code == 200)
    assert bench.session(1).actions == ("roll 1",)


def test_calls_that_wait_for_ever_cannot_take_every_thread(serve, waits, monkeypatch):
    monkeypatch.setattr(watching, "MOST_LEFT_WAITING", 2)
    _, send = serve(variant("faulty", setup=lambda: waits()))
    until(lambda: "faulty has left 2 calls unanswered" in start(send).json["message"])
    assert start(send, GAME).status_code == 201
    waits.opened.set()
    until(lambda: start(send).status_code == 201)


def test_a_bot_that_does_not_answer_is_named_and_its_move_can_be_undone(serve, hang):
    bench, send = serve(with_bot(hang))
    bot_to_move(send)
    phone = f"/_/links/{links.links_to(bench, 1)[0].token}"
    assert "faulty is not answering in its bot slow" in until(lambda: send(f"{phone}/pulse").json["stuck"])
    assert send("/_/sessions/1/undo", version=3).status_code == 200
    assert send(f"{phone}/pulse").json["stuck"] is None
    until(lambda: hang.manner == "waits" or not hang.inside)


def test_a_slow_bot_still_makes_its_move(serve, waits):
    bench, send = serve(with_bot(waits))
    bot_to_move(send)
    until(lambda: send("/_/sessions/1/pulse").json["stuck"])
    waits.opened.set()
    until(lambda: len(bench.session(1).actions) == 4)
    assert send("/api/sessions/1/view").json["bot_trouble"] is None


def test_a_hook_that_is_stuck_in_a_bots_move_holds_up_no_other_bot(serve, waits):
    bench, send = serve(variant("faulty", describe=lambda state: waits() if state.placed else None))
    bots = [{"bot": "random"}] * 2
    start(send, players=bots, chance="auto")
    assert "its describe hook" in until(lambda: send("/api/sessions/1/view").json["bot_trouble"])
    start(send, GAME, bots, "auto")
    until(lambda: bench.session(2).status == "finished")


def test_a_bot_tries_again_after_a_failure_that_passes(serve, waits):
    faults = [OSError("its book of openings is in use")]

    def think():
        if faults:
            raise faults[0]

    _, send = serve(with_bot(think))
    bot_to_move(send)
    assert "book of openings" in until(lambda: send("/_/sessions/1/pulse").json["stuck"])
    faults.clear()
    until(lambda: send("/_/sessions/1/pulse").json["version"] == 4)


def test_a_bot_moves_once_a_busy_journal_is_free(serve, waits, monkeypatch, tmp_path):
    monkeypatch.setattr(database, "_SECONDS_TO_WAIT_FOR_A_WRITER", 1)
    bench, send = serve(with_bot(waits))
    bot_to_move(send)
    with closing(Journal(tmp_path / "journal.db")) as other, other.writing():
        waits.opened.set()
        until(lambda: "another program" in (send("/_/sessions/1/pulse").json["stuck"] or ""))
    until(lambda: len(bench.session(1).actions) == 4)


def test_an_import_that_takes_long_is_named(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(discovery, "SECONDS_OF_PATIENCE", 0.05)
    (tmp_path / "dozy.py").write_text("import time\ntime.sleep(0.5)\nraise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        Registry.installed(tmp_path)
    assert "Still waiting for the plugin dozy (dozy.py) to load" in caplog.text
    assert caplog.messages[-1] == "Stopped while the plugin dozy (dozy.py) was loading."


SLEEPY = """
import sys, time
from gridwright import Variant, hookimpl
VARIANT = Variant("sleepy", rule="Never starts.")
@hookimpl
def setup():
    print("asleep", file=sys.stderr, flush=True)
    time.sleep(600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("command", ["check sleepy", "simulate shape-wars,sleepy"])
def test_ctrl_c_names_the_plugin_that_a_command_was_waiting_for(tmp_path, command):
    (tmp_path / "sleepy.py").write_text(SLEEPY)
    arguments = [*COMMAND, *command.split(), "--plugins-dir", tmp_path]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        until(lambda: "asleep" in process.stderr.readline())
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert (said.count("the plugin sleepy was in its setup hook (sleepy.py"), "Traceback" in said) == (1, False)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_a_server_in_which_a_plugin_is_stuck(tmp_path):
    (tmp_path / "sleepy.py").write_text(SLEEPY)
    with ThreadPoolExecutor() as pool, server("--plugins-dir", tmp_path) as (process, port):
        pool.submit(ask, port, "/api/sessions", {"rules": "shape-wars,sleepy", "players": PEOPLE})
        until(lambda: "asleep" in process.stderr.readline())
        assert ask(port, "/api/sessions", {"rules": GAME, "players": PEOPLE})[0] == 201
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 0


@pytest.mark.parametrize("command", ["check sleepy", "simulate shape-wars,sleepy --jobs 2"])
def test_a_hook_that_asks_for_input_fails_at_once(tmp_path, command):
    (tmp_path / "sleepy.py").write_text(SLEEPY.replace("time.sleep(600)", "input()"))
    arguments = [*COMMAND, *command.split(), "--plugins-dir", tmp_path]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        said = process.stdout.read().decode()
    assert (process.returncode, "the plugin sleepy failed: it cannot use input()" in said) == (1, True), said
