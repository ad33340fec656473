from collections import Counter

import pytest

A, B = "shape-wars", "shape-wars,diagonal"


def rota(run, *arguments, people="Red,Blue,Green"):
    return run("rota", *arguments, "--people", people, "--json")


def test_a_plan_is_rounds_of_tables_and_stores_nothing(run):
    games = rota(run, A, B)
    assert [(game["round"], set(game)) for game in games] == [(n, {"round", "rules", "players"}) for n in range(1, 7)]
    assert Counter((game["rules"], game["players"][0]) for game in games) == {
        (rules, name): 1 for rules in (A, B) for name in ("Red", "Blue", "Green")
    }
    assert run("sessions", "--json")["total"] == 0
    assert run("rota", A, B, "--people", "Red, Blue, Green").stdout.count("Sitting out") == 6


def test_it_counts_finished_games_however_the_names_were_typed(run):
    for _ in range(2):
        run("log", A, "RED=2", "blue=1", "--first", "RED")
    for ignored in (["Blue=1", "--practice"], ["Blue=1", "--abandoned"], ["Red=1"]):
        run("log", B, "Red=2", *ignored)
    games = rota(run, A, B, "--games", 4, people="Red,Blue")
    assert [game["rules"] for game in games] == [B, B, games[2]["rules"], games[3]["rules"]]
    assert [game["players"] for game in games if game["rules"] == A] == [["Blue", "Red"]]


def test_saved_names_words_and_paper_games_come_as_specs_that_can_be_logged(run, client):
    run("new-game", "Moles")
    client.post("/api/rule-sets", json={"name": "Deep", "rules": "moles", "tweaks": ["Dig twice."]})
    run("log", "moles", "Red=1", "Blue=2", "Green=3")
    [game] = rota(run, "moles", "deep", "--games", 1, people="Red,Blue,Green,Gold")
    assert game["rules"].startswith("moles:on-paper,tweak=")
    assert len(game["players"]) == 3
    assert "Gold" in game["players"]
    assert run("log", game["rules"], *game["players"], "--winner", "Gold", "--json")["label"] == "Deep"
    assert {len(game["players"]) for game in rota(run, "moles", "--players", 1)} == {1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([A, "--people", "Red"], "at least 2 people, and at most 16"),
        ([A, "--people", ",".join("abcdefghijklmnopq")], "at most 16"),
        ([A, "--people", "Red,,Blue"], "name 2: May not be blank"),
        ([A, "--people", "Red,Blue, red"], "twice; give each person a name of their own"),
        ([A, A, "--people", "Red,Blue"], "twice; name each rule set once"),
        (["tape-worm", "--people", "Red,Blue", "--players", 3], "needs 3, and you have 2"),
        ([A, "--people", "Red,Blue", "--players", 9], "players, not 9"),
        ([A, "--people", "Red,Blue", "--games", 0], "games: "),
        ([A, "--people", "Red,Blue", "--games", 201], "200"),
        (["shape-war", "--people", "Red,Blue"], "shape-wars"),
    ],
)
def test_what_cannot_be_planned_is_refused_with_the_reason(run, arguments, message):
    assert message in run("rota", *arguments, ok=False).stderr
