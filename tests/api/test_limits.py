"""Each limit in docs/limits.md is met by a clear refusal, under a cap on memory and processor time."""

import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from random import Random
from unittest.mock import Mock, call
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from gridwright import Board, Bot, GridwrightError, PluginError, Registry, Variant, load_rules
from gridwright.bots import exact
from gridwright.engine import PluginStuck, bot_action, run_with_limits
from gridwright.engine.loading import watching
from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal import database
from gridwright.lab.review import run as review_run
from gridwright.lab.review import tasks as review_tasks
from gridwright.lab.simulation import cluster
from gridwright.lab.simulation.plan import plan_for, record_of
from gridwright.playtest.answers.jobs import MOST_RUNNING, Asked, Jobs
from gridwright.playtest.bench.errors import Busy, NotFound
from gridwright.playtest.table import links
from tests.support.everything import every_module, plugin, variant, with_variants
from tests.support.laptops import a_belief, an_exploit, exported, opening, send
from tests.support.large_workbooks import TOO_LARGE
from tests.support.paths import ROOT
from tests.support.stuck import trap
from tests.support.waiting import until

PAPER = {"rules": "shape-wars", "source": "paper", "players": [{"name": "Red"}, {"name": "Blue"}]}


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (lambda: {"json": PAPER | {"notes": "x" * 1_000_000}}, 413, "the limit here is 1 MB"),
        (lambda: {"json": PAPER | {"notes": "x" * 20_001}}, 422, "notes: Use at most 20,000 characters"),
        (lambda: {"json": PAPER | {"players": [{"name": "x"}] * 17}}, 422, "Give from 1 to 16"),
        (lambda: {"json": PAPER | {"rules": "shape-wars,size=17"}}, 422, "from 4 to 16"),
        (lambda: {"data": "[" * 22 + "]" * 22, "content_type": "application/json"}, 400, "more than 20 deep"),
        (lambda: {"data": "[" * 900_000, "content_type": "application/json"}, 400, "more than 20 deep"),
    ],
)
def test_a_request_past_a_limit_is_refused(client, body, status, message):
    reply = client.post("/api/sessions", **body())
    assert (reply.status_code, message in reply.json["message"]) == (status, True)


SCREEN = PAPER | {"source": "screen"}
TWEAKED = {"name": "v2", "rules": "shape-wars"}


@pytest.mark.parametrize(
    ("route", "body", "field", "limit"),
    [
        ("sessions", SCREEN | {"actions": ["x" * 4001]}, "actions", 4000),
        ("sessions", PAPER | {"players": [{"name": "Red", "team": "x" * 81}]}, "players", 80),
        ("sessions", PAPER | {"players": [{"name": "Red", "role": "x" * 81}]}, "players", 80),
        ("sessions", PAPER | {"numbers": {f"n{it}": it for it in range(21)}}, "numbers", 20),
        ("sessions", PAPER | {"numbers": {"x" * 81: 1}}, "numbers", 80),
        ("sessions", PAPER | {"numbers": {"rounds": 2e9}}, "numbers", 1000000000),
        ("games", {"title": "x" * 81}, "title", 80),
        ("rule-sets", TWEAKED | {"tweaks": ["x" * 2001]}, "tweaks", 2000),
        ("rule-sets", TWEAKED | {"tweaks": [f"Rule {it}" for it in range(21)]}, "tweaks", 20),
    ],
)
def test_a_field_past_its_limit_is_named_with_the_limit(client, route, body, field, limit):
    reply = client.post(f"/api/{route}", json=body)
    assert (reply.status_code, list(reply.json["errors"]["json"])) == (422, [field])
    assert f"{limit:,}" in reply.json["message"]


LINE = {"title": "Corner", "rules": "shape-wars:bare", "players": 2, "actions": ["roll 2"], "source": "link"}
BELIEF = {"rules": "shape-wars", "metric": "first_mover", "above": 0.5}
RULES, SEVERAL = {"rules": "shape-wars"}, {"rules": ["shape-wars"]}
STUDY = 'rules = "shape-wars"\nmetric = "turns"\nabove = 1\n'
TOO_MUCH = {
    "a pin's title": ("/_/exploits", LINE | {"title": "x" * 81}, "80"),
    "a pin's actions": ("/_/exploits", LINE | {"actions": ["pass"] * 10_001}, "10,000"),
    "a belief's note": ("/_/beliefs", BELIEF | {"note": "x" * 501}, "500"),
    "a whole game": ("/api/sessions", SCREEN | {"actions": ["pass"] * 10_001}, "10,000"),
    "rule sets": ("/api/simulations", {"rules": ["shape-wars"] * 9}, "8"),
    "games": ("/api/simulations", SEVERAL | {"games": 10_000_001}, "10,000,000"),
    "a hunt": ("/_/jobs/hunt", RULES | {"seconds": 3601}, "3,600"),
    "a solve": ("/_/jobs/solve", RULES | {"seconds": 3601}, "3,600"),
    "the game before a solve": ("/_/jobs/solve", RULES | {"after": "x" * 20_001}, "20,000"),
    "a report's searches": ("/_/jobs/report", {"rules": ["shape-wars", "shape-wars:bare"], "seconds": 3601}, "3,600"),
    "a study": ("/_/jobs/study", {"text": "#" * 100_001}, "100,000"),
    "claims": ("/_/jobs/study", {"text": STUDY + "[[claim]]\n" * 201}, "200"),
    "checks": ("/_/jobs/study", {"text": STUDY + "[[claim]]\n" + "[[claim.check]]\n" * 21}, "20"),
    "variants to sweep": ("/_/jobs/sweep", RULES | {"toggles": ["coin-toss"] * 101}, "100"),
    "targets": ("/_/jobs/sweep", RULES | {"targets": ["turns=9"] * 21}, "20"),
    "combinations": ("/_/jobs/sweep", {"rules": "tape-worm", "ranges": ["width=20..88", "height=20..88"]}, "4,096"),
}


def assert_refused(reply, limit):
    assert reply.status_code == 422, reply.text
    assert re.search(rf"\b{limit}\b", reply.json["message"]), reply.text


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_too_much_is_refused_with_its_limit_and_nothing_is_stored_or_started(limit, client, bench):
    route, body, figure = TOO_MUCH[limit]
    assert_refused(client.post(route, json=body), figure)
    assert (bench.journal.is_empty(), client.get("/_/jobs").json) == (True, [])


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["hunt", "shape-wars", "--seconds", 3601], "3,600"),
        (["hunt", "shape-wars", "--seconds", 3600, "--pin", "x" * 81], "80"),
        (["solve", "shape-wars", "--seconds", 3601], "3,600"),
        (["rules", "shape-wars", "--save", "v2", "--tweak", "x" * 2001], "2,000"),
        (["rules", "shape-wars", "--save", "v2", *(f"--tweak=Rule {it}" for it in range(21))], "20"),
        (["new-game", "x" * 81], "80"),
    ],
)
def test_a_command_is_refused_before_it_does_any_work(run, arguments, limit):
    assert re.search(rf"\b{limit}\b", run(*arguments, ok=False).stderr)


def with_pins(bench, count, action="roll 1"):
    """Each is under other rules, since a line is pinned only once."""
    exploit = an_exploit(bench, actions=(action,))
    rule_sets = [bench.snapshot(f"shape-wars:bare,pieces={10 + it}") for it in range(count)]
    with bench.journal.writing():
        for rules in rule_sets:
            bench.journal.put_exploit(replace(exploit, snapshot=rules))


def test_a_game_takes_50_pins(client, bench):
    with_pins(bench, 49)
    assert client.post("/_/exploits", json=LINE).status_code == 200
    assert_refused(client.post("/_/exploits", json=LINE | {"actions": ["roll 3"]}), "50")


def test_a_merge_keeps_pins_past_the_limit_and_says_that_they_are_not_tried(client, bench, tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        with_pins(bench, 50)
        with_pins(other := laptop("other"), 1, "roll 2")
        send(other, bench)
    *tried, last = client.get("/_/exploits?rules=shape-wars:bare").json
    assert ([it["status"] for it in tried], "first 50" in last["text"]) == (["allowed"] * 50, True)


@pytest.mark.parametrize(
    ("field", "value", "limit"), [("title", "x" * 81, 80), ("actions", ["x"] * 10_001, 10000)], ids=["title", "actions"]
)
def test_an_export_with_too_large_a_pin_is_refused_whole(field, value, limit, bench, tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        with_pins(other := laptop("other"), 2)
        content = json.loads(exported(other))
    content["exploits"][1][field] = value
    report = imports.import_file(bench, "theirs.json", json.dumps(content).encode(), Hints())
    assert (str(limit) in str(report.error), bench.journal.is_empty()) == (True, True)


def test_a_game_takes_200_beliefs(client, bench):
    with bench.journal.writing():
        for number in range(199):
            bench.journal.put_belief(a_belief(bench, above=number / 1000))
    assert client.post("/_/beliefs", json=BELIEF).status_code == 200
    assert_refused(client.post("/_/beliefs", json=BELIEF | {"above": 0.6}), "200")


def test_a_review_takes_1000_moves(client, bench):
    client.post("/api/sessions", json=SCREEN)
    bench.journal.overwrite(replace(bench.session(1), actions=("pass",) * 1001))
    assert_refused(client.post("/_/jobs/review", json={"session": 1}), "1,000")
    assert_refused(client.post("/_/jobs/other-rules", json={"session": 1} | RULES), "1,000")


def test_a_phone_has_the_limits_of_the_host(client, bench):
    client.post("/api/sessions", json=SCREEN)
    phone, note = f"/_/links/{links.links_to(bench, 1)[0].token}", {"step": 0, "text": "Tight"}
    assert client.post(f"{phone}/notes", json=note | {"text": "x" * 1_000_000}).status_code == 413
    assert_refused(client.post(f"{phone}/notes", json=note | {"text": "x" * 20_001}), "20,000")
    assert_refused(client.post(f"{phone}/actions", json={"action": "x" * 4001, "version": 0}), "4,000")
    assert client.post(f"{phone}/notes", json=note).status_code == 200
    bench.journal.overwrite(replace(bench.session(1), turn_notes=bench.session(1).turn_notes * 1000))
    assert_refused(client.post(f"{phone}/notes", json=note), "1,000")


@pytest.mark.parametrize("asked", [Asked("sweep", {}, {}, str), Asked("compare", {}, {})], ids=lambda it: it.kind)
def test_the_latest_100_questions_and_simulations_are_kept(asked, bench):
    jobs, started = Jobs(bench), []
    for number in range(102):
        started.append(jobs.start(number, repr, asked=asked))
        until(lambda: started[-1].status == "done")
    assert [jobs.get(it.id) for it in started[-100:]] == started[-100:]
    with pytest.raises(NotFound, match="only the latest 100"):
        jobs.get(started[0].id)


@pytest.mark.parametrize("limit", ["LONGEST_CALL_IN_SECONDS", "LONGEST_THOUGHT_IN_SECONDS"])
def test_a_hook_and_a_bot_are_each_stopped_by_name_at_their_own_limit(limit, monkeypatch):
    class Slow(Bot):
        name = "slow"

        def choose(self, rules, seen, rng):
            spin()

    def work():
        if limit == "LONGEST_CALL_IN_SECONDS":
            load_rules("shape-wars,faulty", plugins).start()
        rules = load_rules("tape-worm:bare", plugins)
        bot_action(Slow(), rules, rules.start(), Random(0))

    plugins = with_variants(variant("faulty", setup=lambda: spin(), bots=lambda: [Slow]))
    with trap(monkeypatch, "spins", longest=3600) as spin:
        monkeypatch.setattr(watching, limit, 0.1)
        with pytest.raises(PluginStuck, match=r"faulty is not answering.*It was stopped after"):
            run_with_limits(work, plugins, on_delay=lambda _: None)


def test_a_scheduler_without_workers_is_given_up(plugins, monkeypatch):
    """dask's client is a mock here, so nothing is waited for. `test_cluster.py` has a real one lose its last worker."""
    client = Mock(**{"wait_for_workers.side_effect": TimeoutError})
    monkeypatch.setitem(sys.modules, "distributed", Mock(**{"Client.return_value": client}))
    with pytest.raises(GridwrightError, match="has no workers; start one with"):
        cluster.Cluster(plugins, "tcp://127.0.0.1:8786")
    assert client.mock_calls == [call.wait_for_workers(1, timeout=10), call.close()]


def test_the_manual_gives_the_codes_figures_for_limits_that_take_long_to_reach():
    table = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = [
        ("{} seconds", watching, "LONGEST_CALL_IN_SECONDS"),
        ("{} seconds", watching, "LONGEST_THOUGHT_IN_SECONDS"),
        ("{} seconds", cluster, "_SECONDS_TO_CONNECT"),
        ("{} seconds", cluster, "_SECONDS_WITHOUT_WORKERS"),
        ("{} seconds", database, "_SECONDS_TO_WAIT_FOR_A_WRITER"),
        ("{} positions", exact, "MOST_REMEMBERED"),
        ("{} actions at one step", exact, "MOST_ACTIONS_AT_A_STEP"),
        ("{} positions", review_tasks, "_POSITIONS_IN_A_SHORT_GAME"),
        ("up to {} moves", review_tasks, "_SHORT_GAME"),
        ("{} in a longer", review_tasks, "_POSITIONS_SOLVED"),
        ("{} to 200 games", review_run, "_FEWEST_GAMES"),
        ("8 to {} games", review_run, "_MOST_GAMES"),
    ]
    phrases = [words.format(f"{getattr(module, name):,.0f}") for words, module, name in stated]
    assert [it for it in phrases if f" {it}" not in table] == []


def test_too_large_an_upload_is_refused_unread(client):
    reply = client.post(
        "/_/import", content_type="multipart/form-data; boundary=x", environ_overrides={"CONTENT_LENGTH": "50000001"}
    )
    assert (reply.status_code, "50 MB" in reply.json["message"]) == (413, True)


def unpacking_to(size):
    with (
        ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as parts,
        parts.open("sheet.xml", "w") as part,
    ):
        part.writelines([b" " * 10**6] * size)
    return packed.getvalue()


def with_a_cell_at(row, column):
    book = Workbook()
    book.active.append(["Player 1", "Player 2"])
    book.active.cell(row, column, "x")
    book.save(out := io.BytesIO())
    return out.getvalue()


FILES = {
    "size": (lambda: b"a,b\n" * 6_300_000, "larger than 25 MB"),
    "unpacked": (lambda: unpacking_to(101), "unpacked, it is larger than 100 MB"),
    "rows": (lambda: b"Red,Blue\n" + b"1,2\n" * 200_000, "200,000 rows"),
    "columns": (lambda: b"Red,Blue\n" + b"1," * 201, "200 columns"),
    "cells": (lambda: b"," * 24_000_000, "4,000,000 cells"),
    "a far cell": (lambda: with_a_cell_at(1_000_000, 16_000), "200,000 rows"),
    "text": (lambda: b"Red,Blue,Notes\n11,22," + b"x" * 20_001, "longer than 20,000"),
    "one huge cell": (lambda: b"Red,Blue\n1," + b"x" * 20_000_000, "too long a cell"),
    "JSON entries": (lambda: b"[" + b"[]," * 8_000_000 + b"[]]", "500,000 entries"),
    "JSON nesting": (lambda: b"[" * 400_000, "too deep"),
    "XML entries": (lambda: b"<plays>" + b"<a>" * 8_000_000, "500,000 entries"),
    **{name: (make, "; split it") for name, make in TOO_LARGE.items()},
}
CAPPED = (
    "import resource as r; r.setrlimit(r.RLIMIT_AS, (600 << 20,) * 2); r.setrlimit(r.RLIMIT_CPU, (20, 20));"
    "from gridwright_api.cli import main; main()"
)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
@pytest.mark.parametrize("limit", FILES)
def test_a_file_past_a_limit_is_refused_under_a_cap(limit, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Each thread of it would count against the cap.
    content, message = FILES[limit]
    (file := tmp_path / "log").write_bytes(content())
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, "import", file, "--rules", "shape-wars"], capture_output=True, text=True
    )
    assert (result.returncode, message in result.stderr) == (1, True), result.stderr


def test_only_so_many_simulations_run_at_once(bench):
    jobs, asked = Jobs(bench), Asked("compare", {}, {})
    started = [jobs.start(number, lambda job: job.cancelled.wait(), asked) for number in range(MOST_RUNNING)]
    with pytest.raises(Busy, match="8 simulations are running"):
        jobs.start("one more", repr, asked)
    jobs.cancel(started[0].id)
    assert jobs.start("one more", repr, asked)


def test_a_plugin_cannot_lay_out_a_vast_board():
    plugins = Registry([*every_module(), plugin(Variant("vast", rule=""), setup=lambda: [Board(10**5, 10**5)])])
    with pytest.raises(PluginError, match="from 1 to 256"):
        load_rules("shape-wars,vast", plugins).start()


@pytest.mark.parametrize("bot", ["greedy", "blocker", "mcts:10"])
@pytest.mark.parametrize(
    ("spec", "players"),
    [
        ("shape-wars:session-1,size=16,die=8,pieces=128,diagonal", 2),
        ("tape-worm,width=88,height=88,segments=10,tape=1,spacing=2", 4),
    ],
)
def test_bots_finish_a_game_at_the_largest_options(spec, players, bot, plugins):
    rules = load_rules(spec, plugins)
    assert record_of(plan_for(rules, [bot, "random"], 1, players), rules, 0).measures["turns"] > 8
