import socket

import pytest


def test_logged_games_are_listed_and_compared(run):
    run("rules", "shape-wars,coin-toss", "--save", "With coin", "--note", "More luck.")
    run("log", "shape-wars", "Red=21", "Blue=18", "--first", "red", "--minutes", 12, "--date", "2026-03-01")
    logged = run("log", "@with-coin", "Red", "Blue", "--winner", "Blue", "--json")
    assert run("sessions", "--limit", 1, "--json") == {"total": 2, "items": [logged]}
    assert "Red 21 (won), Blue 18" in run("sessions", "--until", "2026-03-01").stdout
    assert [arm["n"] for arm in run("compare", "shape-wars", "@with-coin", "--json")["arms"]] == [1, 1]
    text = run("compare", "shape-wars", "@with-coin", "--all").stdout
    assert all(words in text for words in ("With coin", "Coin toss", "Too early to say", "1 of 1"))


def test_a_comparison_of_many_games_points_to_what_people_said(run, client):
    players = [{"name": "Red", "score": 2}, {"name": "Blue", "score": 1}]
    for rules in ["shape-wars", "shape-wars:bare"] * 10:
        client.post("/api/sessions", json={"rules": rules, "source": "paper", "players": players})
    assert "what people said" not in run("compare", "shape-wars", "shape-wars:bare").stdout
    client.post("/api/sessions/1/notes", json={"text": "Too slow."})
    assert "what people said" in run("compare", "shape-wars", "shape-wars:bare").stdout


def test_log_offers_what_was_logged_last_and_asks_again_after_a_typo(run):
    run("log", "tape-worm:bare", "Red=1", "Blue=2", "Gold=3")
    session = run("log", "--json", input="chess\n\n\nnine\n9\n\n\nrde\nred\nglod\ngold\n20\nFun\n")
    assert (session["rules"], session["first"], session["minutes"], session["notes"]) == (
        "tape-worm:bare",
        2,
        20,
        "Fun",
    )
    assert [(it["name"], it["score"], it["winner"]) for it in session["players"]][:2] == [
        ("Red", 9, True),
        ("Blue", None, False),
    ]


def test_rules_lists_the_choices_and_words_a_rule_set(run):
    assert ",coin-toss.uses=3" in run("rules").stdout
    assert "+  Coin toss: Up to 2 times" in run("rules", "shape-wars,coin-toss.uses=2").stdout
    assert run("rules", "tape-worm", "--json")["spec"] == "tape-worm:bare,shortest-longest"


def test_plugins_lists_each_game_and_variant(run):
    bundled = [it for it in run("plugins", "--json") if it["package"] == "gridwright"]
    assert (len(bundled), {it["error"] for it in bundled}) == (24, {None})


def test_markup_and_control_codes_in_a_name_stay_text(run):
    run("log", "shape-wars", "[bold]R[/]=1", "\x1b[2JB=2")
    text = run("sessions").stdout
    assert "[bold]R[/]" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rules shape-wars,cointoss", 'did you mean "coin-toss"'),
        ("log shape-wars Red", "--winner all"),
        ("log shape-wars Red Blue", "--winner"),
        ("log shape-wars Red=x Blue=1", "not a number"),
        ("log shape-wars Red=nan Blue=1", "player 1, score"),
        ("log shape-wars Red=1 Blue=1000000001", "player 2, score: Must be from -1,000,000,000 to 1,000,000,000."),
        (f"log shape-wars {'R' * 81}=1 Blue=2", "player 1, name: Use at most 80 characters."),
        (f"rules shape-wars --save Long --tweak {'x' * 2001}", "rule in words 1: Use at most 2,000 characters."),
        ("compare" + " shape-wars" * 9, "rules: Give from 2 to 8."),
        ("log shape-wars Red=1 Blue=1 --first Gold", '"Red" or "Blue"'),
        ("log shape-wars Red=1 Blue=1 --date 1/2/26", "Not a date like"),
        ("log Red=1 Blue=2", "rules first"),
        ("log shape-wars Red 21 Blue 18 --winner Red", "like Red=21"),
        ("compare shape-wars", "at least two"),
        ("sessions --limit -1", "limit"),
        ("sessions --rules @none", "no saved rule set"),
    ],
)
def test_a_mistake_gets_a_message_on_standard_error(run, arguments, message):
    result = run(*arguments.split(), ok=False)
    assert (result.stdout, message in result.stderr) == ("", True)


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "it is in use" in run("serve", "--no-browser", "--port", taken.getsockname()[1], ok=False).stderr
