import json
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from random import Random

import pytest

from gridwright.journal.journal import Journal
from tests.support.running import COMMAND, ask, server
from tests.support.waiting import until

PLAYERS = [{"name": "Red"}, {"name": "Blue"}]
OPENING = ["roll 2", "place a1 a2", "roll 1", "place h8", "roll 1", "place b3"]


def write(port, acknowledged):
    """Log a game and play the start of another, noting in `acknowledged` what the server says that it has."""

    def post(path, body):
        status, session = ask(port, f"/api/sessions{path}", body)
        assert status in (200, 201), session
        acknowledged[session["id"]] = session["actions"]
        return session

    post("", {"rules": "shape-wars", "source": "paper", "players": PLAYERS})
    session = post("", {"rules": "shape-wars", "players": PLAYERS, "chance": "manual"})
    for action in OPENING:
        session = post(f"/{session['id']}/actions", {"action": action, "version": session["version"]})


def assert_holds(path, acknowledged):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with closing(Journal(path)) as journal:
        stored = {it.id: list(it.actions) for it in journal.every_session() if len(it.players) == 2}
    assert {key: stored[key][: len(actions)] for key, actions in acknowledged.items()} == acknowledged
    return stored


@pytest.mark.slow
def test_fifty_kills_lose_nothing_that_was_acknowledged(tmp_path):
    def write_until_killed(port, acknowledged):
        with suppress(OSError, HTTPException, ValueError):
            for _ in count():
                write(port, acknowledged)

    rng, everything = Random(0), {}
    with ThreadPoolExecutor(3) as threads:
        for _ in range(50):
            acknowledged = {}
            with server() as (_, port):
                clients = [threads.submit(write_until_killed, port, acknowledged) for _ in range(3)]
                until(acknowledged.__len__)
                time.sleep(rng.random() / 10)
            assert [client.exception() for client in clients] == [None] * 3
            assert not acknowledged.keys() & everything.keys()
            everything |= acknowledged
    assert_holds(tmp_path / "journal.db", everything)


@pytest.mark.slow
def test_eight_clients_the_command_line_and_a_backup_all_work_at_once(tmp_path):
    def by_command():
        for arguments in (["log", "shape-wars", "Red=1", "Blue=2"], ["backup", tmp_path / "copy.db", "--force"]):
            before = dict(acknowledged)
            subprocess.run([*COMMAND, *arguments], check=True, capture_output=True)
        return before

    def keep_writing():
        while not command.done():
            write(port, acknowledged)

    acknowledged = {}
    with server() as (_, port), ThreadPoolExecutor(9) as threads:
        command = threads.submit(by_command)
        assert [it.exception() for it in [threads.submit(keep_writing) for _ in range(8)]] == [None] * 8
    assert len(assert_holds(tmp_path / "journal.db", acknowledged)) == len(acknowledged) + 1
    assert assert_holds(tmp_path / "copy.db", command.result())


def test_of_two_racing_moves_one_is_taken_and_the_other_is_told():
    with server() as (_, port), ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            _, session = ask(port, "/api/sessions", {"rules": "shape-wars", "players": PLAYERS, "chance": "manual"})
            path = f"/api/sessions/{session['id']}"
            racing = [
                threads.submit(ask, port, f"{path}/actions", {"action": f"roll {n}", "version": 0}) for n in (1, 2)
            ]
            (won, taken), (lost, told) = sorted((it.result() for it in racing), key=lambda it: it[0])
            assert (won, lost, "changed elsewhere" in told["message"]) == (200, 409, True)
            assert ask(port, path)[1]["actions"] == taken["actions"]


def test_twelve_open_pages_do_not_stall_the_server():
    with server() as (_, port), ExitStack() as stack:
        ask(port, "/api/sessions", {"rules": "shape-wars", "players": PLAYERS, "chance": "manual"})
        held = [stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=30))) for _ in range(12 * 6)]
        for version, action in enumerate(OPENING[:2]):
            for connection in held:
                connection.request("GET", "/_/sessions/1/pulse")
            assert {json.load(connection.getresponse())["version"] for connection in held} == {version}
            assert ask(port, "/api/sessions/1/actions", {"action": action, "version": version})[0] == 200


def test_many_can_open_a_new_journal_at_once(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        for number in range(10):
            opened = list(threads.map(Journal, [tmp_path / f"{number}.db"] * 8))
            assert [journal.rule_sets() for journal in opened] == [[]] * 8
            for journal in opened:
                journal.close()
