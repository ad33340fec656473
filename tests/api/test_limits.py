"""Each limit in docs/limits.md is met by a clear refusal, under a cap on memory and processor time."""

import io
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from gridwright import Board, PluginError, Registry, Variant, load_rules
from gridwright.lab.simulation.plan import plan_for, record_of
from gridwright.playtest.errors import Busy
from gridwright.playtest.jobs import MOST_RUNNING, Jobs
from tests.everything import every_module, plugin

PAPER = {"rules": "shape-wars", "source": "paper", "players": [{"name": "Red"}, {"name": "Blue"}]}


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (lambda: {"json": PAPER | {"notes": "x" * 1_000_000}}, 413, "the limit here is 1 MB"),
        (lambda: {"json": PAPER | {"notes": "x" * 20_001}}, 422, "notes: Longer than maximum length 20000"),
        (lambda: {"json": PAPER | {"players": [{"name": "x"}] * 17}}, 422, "between 1 and 16"),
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
    assert str(limit) in reply.json["message"]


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
}
CAPPED = (
    "import resource as r; r.setrlimit(r.RLIMIT_AS, (600 << 20,) * 2); r.setrlimit(r.RLIMIT_CPU, (20, 20));"
    "from gridwright_api.cli import main; main()"
)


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
    jobs = Jobs(bench)
    started = [jobs.start(number, lambda job: job.cancelled.wait()) for number in range(MOST_RUNNING)]
    with pytest.raises(Busy, match="8 simulations are running"):
        jobs.start("one more", repr)
    jobs.cancel(started[0].id)
    assert jobs.start("one more", repr)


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
