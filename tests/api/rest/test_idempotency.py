"""Sending a request again with its `Idempotency-Key`."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from gridwright import Registry
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright_api.rest import create_app

SCREEN = {"rules": "shape-wars", "players": [{"name": "Red"}, {"name": "Blue"}]}
PAPER = SCREEN | {"source": "paper"}
each_source = pytest.mark.parametrize("game", [PAPER, SCREEN], ids=["paper", "screen"])


def send(client, body, key="one", path="/api/sessions"):
    return client.post(path, json=body, headers={"Idempotency-Key": key})


@each_source
def test_one_key_gives_one_session_even_after_a_restart_without_its_plugins(game, client, bench):
    first = send(client, game)
    with closing(Bench(Journal(bench.journal.path), Registry([]))) as restarted:
        again = send(create_app(restarted).test_client(), dict(reversed(game.items())))
    assert (first.status_code, again.status_code, again.json["id"], bench.journal.last_id()) == (201, 201, 1, 1)


@each_source
def test_two_requests_at_once_make_one_session(game, client, bench, monkeypatch):
    both_have_looked = Barrier(2, timeout=20)

    def find_nothing(journal, key):
        both_have_looked.wait()

    monkeypatch.setattr("gridwright_api.rest.sessions.already_stored", find_nothing)
    with ThreadPoolExecutor(2) as pool:
        ids = list(pool.map(lambda _: send(client.application.test_client(), game).json["id"], range(2)))
    assert (ids, bench.journal.last_id()) == ([1, 1], 1)


def test_identical_games_with_other_keys_or_none_are_all_stored(client):
    replies = [send(client, PAPER), send(client, PAPER, "two")]
    replies += [client.post("/api/sessions", json=PAPER) for _ in range(2)]
    assert [reply.json["id"] for reply in replies] == [1, 2, 3, 4]


def test_another_request_with_the_key_is_refused_and_names_the_session(client, bench):
    send(client, PAPER)
    refusal = send(client, PAPER | {"notes": "Changed."}).json
    assert (refusal["code"], refusal["kind"], refusal["session"]) == (422, "key", 1)
    assert (bench.journal.last_id(), bench.session(1).notes) == (1, "")


def test_a_refused_request_does_not_use_up_its_key(client):
    assert send(client, PAPER | {"rules": "nothing"}).status_code == 422
    assert send(client, PAPER).status_code == 201


def test_a_retry_does_not_bring_back_a_deleted_session(client):
    send(client, PAPER)
    client.delete("/api/sessions/1")
    assert send(client, PAPER).json["id"] == 1
    assert client.get("/api/sessions").json["total"] == 0


@pytest.mark.parametrize("key", ["", "k" * 256])
def test_an_empty_or_long_key_is_refused(key, client, bench):
    assert (send(client, PAPER, key).status_code, bench.journal.last_id()) == (400, 0)


def test_a_note_and_a_branch_are_stored_once(client, bench):
    send(client, SCREEN)
    for _ in range(2):
        assert len(send(client, {"tag": "fun"}, "note", "/api/sessions/1/notes").json["turn_notes"]) == 1
        assert send(client, {"step": 0}, "branch", "/_/sessions/1/branch").json["id"] == 2


@pytest.mark.parametrize("path", ["/api/sessions", "/api/sessions/{id}/notes"])
def test_the_header_is_in_the_openapi_document(path, client):
    operation = client.get("/api/openapi.json").json["paths"][path]["post"]
    assert [(header["in"], header["name"]) for header in operation["parameters"]] == [("header", "Idempotency-Key")]
