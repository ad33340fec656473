import shlex

import pytest

TEAMS = "--team Red,Blue --team Cats=Green,Gold"


def log(run, text, **options):
    return run("log", "tape-worm", *shlex.split(text), **options)


def column(session, field):
    return [player[field] for player in session["players"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Red=21 Blue Green Gold=18 {TEAMS}", "Red 21 + Blue (won together), Cats: Green + Gold 18"),
        *(
            (f"Red Blue Green Gold {TEAMS} --winner {it}", "Red + Blue, Cats: Green + Gold (won together)")
            for it in ("cats", "Gold", "Green,Gold")
        ),
        ("Red Blue --winner all", "Red + Blue (won together)"),
        ("Red=2 Blue=1 --winner none", "Red 2, Blue 1; nobody won"),
        ("None Blue --winner none", "None (won), Blue"),
        ("Red=5", "Red 5"),
        ("Red Blue --place Red=2 --place blue=1", "2nd Red, 1st Blue (won)"),
        ("Red=5 Blue=2 --abandoned", "Red 5, Blue 2; abandoned"),
        ("Red Blue --abandoned", "Red, Blue; abandoned"),
        ("Red --winner none", "Red (lost)"),
        ("Red Red --winner 2 --role 1=Digger", "Red as Digger, Red (won)"),
    ],
)
def test_a_result_is_logged_as_it_was(run, text, expected):
    said = log(run, text).stderr
    assert said.splitlines()[0].endswith(f": {expected}")
    assert "No winner" not in said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Red=21 Blue Green Gold {TEAMS}", "name the winner"),
        ("Red Red --winner Red", "seat's number: 1 or 2"),
        ("Red Blue --winner none --winner Red", "cannot go with another"),
        ("Red=1 Blue=2 --team Red,Blue --team Blue", "only one team"),
        ("Red=1 Blue=2 --team A=Red --team a=Blue", "two teams are called"),
        ("Red=1 Blue=2 --team Red,Bleu", 'not "Bleu"'),
        ("Red Blue Gold --team Red=Blue,Gold --winner Red", "both a player and another team"),
        ("Red=1 Blue=2 --role Digger", "like Red=Digger"),
        ("Red=1 Blue=2 --number Rounds=many", "is not a number"),
        ("Red=1 Blue=2 --number Rounds=nan", "numbers, Rounds"),
    ],
)
def test_what_cannot_be_understood_is_refused(run, text, expected):
    assert expected in log(run, text, ok=False).stderr
    assert run("sessions", "--json")["total"] == 0


def test_log_asks_about_the_teams_roles_and_numbers_that_a_game_has_had(run):
    first = log(run, f"Red=2 Blue Green=1 Gold {TEAMS} --role Red=Digger --first-time Gold --number Rounds=7 --json")
    assert (column(first, "team"), first["numbers"]) == (["Blue & Red"] * 2 + ["Cats"] * 2, {"Rounds": 7})
    assert column(first, "first_time") == [False, False, False, True]
    answers = [
        "",
        "",
        "Red,Grey",
        "Red,Green; Blue,Gold",
        "",
        "Digger",
        "",
        "",
        "3",
        "9",
        "",
        "",
        "",
        "0",
        "x",
        "8",
        "",
    ]
    second = run("log", "--json", input="\n".join([*answers, ""]))
    assert (column(second, "winner"), second["numbers"]) == ([False, True, False, True], {"Rounds": 8})
    assert column(second, "role") == [None, "Digger", None, None]


@pytest.mark.parametrize(("answer", "won", "lost"), [("won", True, False), ("lost", False, True), ("", False, False)])
def test_log_asks_whether_a_co_operative_game_was_won(run, answer, won, lost):
    run("new-game", "Lifeboat", "--wins", "together")
    session = run("log", "lifeboat", "--json", input=f"Red, Blue\n12\nmaybe\n{answer}\n\n\n\n")
    said = [] if won or lost else ["It is not said whether this game was won or lost, so only its score counts."]
    assert (column(session, "winner"), session["nobody_won"], session["warnings"]) == ([won, won], lost, said)


def test_a_program_says_that_nobody_won_and_sends_a_session_back_unchanged(client):
    players = [
        {"name": "Red", "score": 2, "winner": False, "role": "Digger"},
        {"name": "Blue", "score": 1, "winner": False},
    ]
    body = {"rules": "shape-wars", "source": "paper", "players": players}
    assert column(client.post("/api/sessions", json=body).json, "winner") == [True, False]
    lost = client.post("/api/sessions", json=body | {"nobody_won": True, "numbers": {"Rounds": 7}}).json
    assert (column(lost, "winner"), lost["nobody_won"], lost["warnings"]) == ([False, False], True, [])
    sent = {name: lost[name] for name in ("players", "nobody_won", "together", "numbers", "winner_recorded")}
    assert client.patch(f"/api/sessions/{lost['id']}", json=sent).json == lost | {"version": 1}
    refused = client.post(
        "/api/sessions", json={"rules": "shape-wars", "players": [{"name": "Red"}] * 2, "together": True}
    )
    assert list(refused.json["errors"]["json"]) == ["together"]


def test_a_traitor_wins_a_co_operative_game_alone(run):
    run("new-game", "Lifeboat", "--wins", "together")
    game = ["log", "lifeboat", "Red", "Blue", "Green", "--winner", "Red", "--json"]
    assert column(run(*game, "--team", "Blue,Green"), "winner") == [True, False, False]
    assert column(run(*game), "winner") == [True, True, True]


def test_a_program_gives_places_and_abandons_a_game(client):
    body = {"rules": "shape-wars", "players": [{"name": "Red", "place": 2}, {"name": "Blue", "place": 1}]}
    assert client.post("/api/sessions", json=body).status_code == 422
    placed = client.post("/api/sessions", json=body | {"source": "paper"}).json
    assert (column(placed, "place"), placed["outcome"], placed["undated"]) == ([2, 1], "Blue wins", False)
    abandoned = client.post("/api/sessions", json=body | {"source": "paper", "status": "abandoned"}).json
    assert (column(abandoned, "winner"), abandoned["metrics"]) == ([False, False], {})
    assert client.patch("/api/sessions/1", json={"players": [{"place": 0}, {}]}).status_code == 422


def test_one_named_winner_of_a_cooperative_game_is_said_to_win_for_all(run):
    run("new-game", "Flood", "--wins", "together")
    assert "put the others in a --team" in run("log", "flood", "Red", "Blue", "Green", "--winner", "Red").output
    assert "--team" not in run("log", "flood", "Red", "Blue", "Green", "--winner", "all").output
