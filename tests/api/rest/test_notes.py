"""Notes and feedback."""

from contextlib import closing

import pytest

from gridwright import Registry
from gridwright.journal.journal import Journal
from gridwright.journal.records import LONGEST_TEXT
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.table import notes
from gridwright_api.rest import create_app

TWO = [{"name": "Red"}, {"name": "Blue"}]
SCREEN = {"rules": "shape-wars", "players": TWO, "chance": "manual", "actions": ["roll 2", "place a1 a2"]}
PAPER = {"rules": "shape-wars", "source": "paper", "players": TWO}


def test_a_note_is_pinned_to_its_step_or_the_latest_and_makes_no_version(client):
    client.post("/api/sessions", json=SCREEN)
    client.post("/api/sessions/1/notes", json={"step": 0, "tag": "slow"})
    session = client.post("/api/sessions/1/notes", json={"text": "Bold.", "author": "Blue"}).json
    found = [(it["step"], it["turn"], it["text"], it["tag"], it["author"]) for it in session["turn_notes"]]
    assert (found, session["version"]) == ([(0, 0, "", "slow", None), (2, 1, "Bold.", None, "Blue")], 0)


def test_a_game_whose_plugins_have_gone_still_shows_its_board_and_takes_notes(client, bench):
    client.post("/api/sessions", json=SCREEN)
    board = client.get("/api/sessions/1/view").json["board"]
    with closing(Bench(Journal(bench.journal.path), Registry([]))) as bare:
        without = create_app(bare).test_client()
        assert without.get("/api/sessions/1/view").json["board"] == board
        assert without.post("/api/sessions/1/notes", json={"tag": "fun"}).json["turn_notes"][0]["turn"] == 1


def test_a_note_on_an_undone_move_does_not_pass_to_the_move_made_instead(client):
    client.post("/api/sessions", json=SCREEN)
    for step in (1, 2):
        client.post("/api/sessions/1/notes", json={"step": step, "text": "Bold."})
    client.post("/api/sessions/1/undo", json={"version": 0})
    session = client.post("/api/sessions/1/actions", json={"action": "place a1 b1", "version": 1}).json
    undone = "Bold. (About a move that was undone.)"
    assert [(it["step"], it["text"]) for it in session["turn_notes"]] == [(1, "Bold."), (1, undone)]
    for version in (2, 3):
        session = client.post("/api/sessions/1/undo", json={"version": version}).json
    assert [(it["step"], it["turn"], it["text"]) for it in session["turn_notes"]] == [(0, 0, undone)] * 2


def test_answers_that_are_left_out_are_kept_and_null_takes_one_back(client):
    client.post("/api/sessions", json=PAPER)
    for answers in ({"fun": 4, "again": "yes", "worst": "Waiting"}, {"clarity": 2}, {"again": None}, {}):
        session = client.post("/api/sessions/1/feedback", json={"seat": 1, "answers": answers}).json
    assert [it["feedback"] for it in session["players"]] == [{}, {"fun": 4, "worst": "Waiting", "clarity": 2}]


@pytest.fixture(params=["plain rules", "rules in words", "a paper game"])
def rules(request, client):
    if request.param == "a paper game":
        return client.post("/api/games", json={"title": "Moon Mine"}).json["name"]
    tweaks = ["Ties go to the youngest."] if request.param == "rules in words" else []
    return (
        "@" + client.post("/api/rule-sets", json={"name": "v2", "rules": "shape-wars", "tweaks": tweaks}).json["slug"]
    )


def test_all_that_was_said_of_a_game_on_paper_is_found(client, rules):
    client.post("/api/sessions", json=PAPER | {"rules": rules, "notes": "The market dragged."})
    client.post("/api/sessions/1/notes", json={"step": 0, "text": "Market too dear"})
    client.post("/api/sessions/1/feedback", json={"seat": 1, "answers": {"change": "No market", "worst": "Rain"}})
    for query in ({"words": "MARKET"}, {"words": "market", "rules": rules}):
        found = client.get("/_/notes", query_string=query).json["items"]
        said = [("Market too dear", None), ("No market", "Blue"), ("The market dragged.", None)]
        assert [(it["text"], it["author"]) for it in found] == said
    assert client.get("/_/notes?words=market&rules=tape-worm").json["total"] == 0


@pytest.mark.parametrize(
    ("session", "route", "body", "field"),
    [
        (SCREEN, "notes", {"step": 3, "text": "Late"}, "step"),
        (PAPER, "notes", {"step": 1, "text": "Late"}, "step"),
        (PAPER, "notes", {"text": " "}, "text"),
        (PAPER, "notes", {"text": "x" * (LONGEST_TEXT + 1)}, "text"),
        (PAPER, "notes", {"tag": "dull"}, "tag"),
        (PAPER, "feedback", {"seat": 2, "answers": {}}, "seat"),
        (PAPER, "feedback", {"seat": 0, "answers": {"clarity": 3, "fun": 6}}, "answers"),
        (PAPER, "feedback", {"seat": 0, "answers": {"fun": 2.5}}, "answers"),
        (PAPER, "feedback", {"seat": 0, "answers": {"fnu": 3}}, "answers"),
        (SCREEN, "feedback", {"seat": 0, "answers": {"fun": 3}}, "answers"),
    ],
)
def test_a_bad_note_or_answer_is_refused_by_field_and_changes_nothing(client, session, route, body, field):
    before = client.post("/api/sessions", json=session).json
    reply = client.post(f"/api/sessions/1/{route}", json=body)
    assert (reply.status_code, list(reply.json["errors"]["json"])) == (422, [field])
    assert client.get("/api/sessions/1").json == before


def test_a_session_holds_only_so_many_notes(client, monkeypatch):
    monkeypatch.setattr(notes, "MOST_IN_A_SESSION", 1)
    client.post("/api/sessions", json=PAPER)
    assert [client.post("/api/sessions/1/notes", json={"tag": "fun"}).status_code for _ in range(2)] == [200, 422]
