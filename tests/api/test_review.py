import json

import pytest
from click.testing import CliRunner

from gridwright.lab.review import run
from gridwright.playtest.answers import review
from gridwright_api.cli import main

RULES = "shape-wars:session-2"
BLOCK = ["roll 2", "respin", "roll 6", "place a1 b2 c3 d4 e5 f6", "roll 1", "place h8", "roll 4", "place g6 g7 h7 g8"]
PLAYERS = [{"name": "Red"}, {"name": "Blue"}]


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(run, "_WORK_FOR_THE_LINE", 0)
    monkeypatch.setattr(run, "_MOST_RETESTED", 1)
    monkeypatch.setattr(run, "_WORK_FOR_A_RETEST", 0)


def add(client, rules=RULES, actions=BLOCK):
    body = {"rules": rules, "players": PLAYERS, "actions": actions, "chance": "manual"}
    reply = client.post("/api/sessions", json=body)
    assert reply.status_code == 201, reply.json
    return reply.json["id"]


def gridwright(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def reviewed(*arguments):
    return gridwright("review", *arguments, "--jobs", 1)


def test_the_json_has_the_chances_the_turning_points_and_the_forbidden_move(client):
    result = reviewed(add(client), "--rules", "shape-wars:session-3,no-respin", "--json")
    found = json.loads(result.stdout)
    assert list(found) == ["chances", "turning_points", "forbidden"]
    assert [it["step"] for it in found["chances"]] == list(range(9))
    assert list(found["chances"][0]) == ["step", "wins", "exact"]
    assert [list(it) for it in found["turning_points"]] == [["step", "seat", "cause", "swing", "better"]]
    reason = "the cells of a shape must be linked edge to edge"
    assert found["forbidden"] == {"step": 3, "action": BLOCK[3], "reason": reason}
    assert 'no "respin" at move 2' in result.stderr


def test_the_terminal_says_whose_opinion_it_is_and_what_the_other_rules_say(client):
    output = reviewed(add(client), "--rules", RULES).output
    assert "a bot's opinion" in output
    assert "They allow every move." in output


def test_rules_in_words_get_no_verdict_and_no_null_that_could_pass_for_one(client):
    session = add(client, actions=BLOCK[:1])
    assert gridwright("rules", RULES, "--tweak", "No walls", "--save", "Open").exit_code == 0
    assert 'Cannot tell, because there is no code for "No walls".' in reviewed(session, "--rules", "@open").output
    result = reviewed(session, "--rules", "@open", "--json")
    assert (result.exit_code, result.stdout) == (1, "")


def test_other_rules_do_not_give_away_a_secret_hand(client):
    session = add(client, "tape-worm,width=12,height=12,segments=2", ["tear 7 11"])
    output = reviewed(session, "--rules", "tape-worm,width=12,height=12,segments=3").output
    assert "still holds a secret" in output
    assert "7 11" not in output


def test_a_game_that_cannot_be_reviewed_is_refused_with_the_reason(client, monkeypatch):
    assert gridwright("log", "shape-wars", "Red=3", "Blue=2").exit_code == 0
    assert "played on paper, so it has no moves" in reviewed(1).output
    assert "install two-dice" in reviewed(add(client, "shape-wars,two-dice", ["roll 1"])).output
    assert "no session 99" in reviewed(99).output
    session = add(client)
    assert "cointoss" in reviewed(session, "--rules", "shape-wars,cointoss").output
    monkeypatch.setattr(review, "MOST_MOVES", 7)
    refusal = client.post("/_/jobs/review", json={"session": session})
    assert refusal.status_code == 422
    assert "has 8 moves; a review takes 7" in refusal.json["message"]
