import re
from datetime import date

import pytest

from gridwright.journal.records import PaperGame, Tweak
from tests.playtest.answers.test_recorded import COIN, PLAIN, log

TWEAKED = "moles,tweak=0123456789ab"


def play_moles(bench, times):
    bench.journal.put_paper_game(PaperGame("moles", "Moles"))
    bench.journal.put_tweak(Tweak("0123456789ab", "No digging twice."))
    digger, details = {"role": "<b>Digger", "first_time": True}, {"numbers": {"Rounds": -2.5}, "times": times}
    log(bench, "moles", digger | {"score": 9}, {"score": 4}, notes="Too [bold]dark.", **details)
    log(bench, TWEAKED, digger | {"score": 4}, {"score": 9}, **details)


def everywhere(client, run, *rules):
    """The terminal's text, and the report's."""
    report = client.get("/_/report", query_string={"rules": rules})
    return run("compare", *rules, "--all").stdout, report.text.partition("<main>")[2]


def test_few_games_are_shown_themselves_and_a_verdict_is_put_off_once(bench, client, run):
    play_moles(bench, 3)
    for text in everywhere(client, run, "moles", TWEAKED):
        words = ["No digging twice.", "3 with a first-timer", "P0 wins", "Too [bold]dark.", "3 of 3", "-2.5, -2.5"]
        assert [it for it in words if it not in text] == []
        assert text.index("Too early") < text.index("Too [bold]dark.") < text.index("Winning margin", text.index("P0"))
        assert len(re.findall("Too early|Too few|Unclear", text)) == 1
        assert "--bot" not in text
    assert "<b>Digger" not in text


def test_the_table_has_a_column_for_a_role_that_differs_and_the_rest_waits(bench, client, run):
    play_moles(bench, 12)
    report = everywhere(client, run, "moles", TWEAKED)[1]
    for opening in (run("compare", "moles", TWEAKED).stdout, report.partition("<details")[0]):
        assert ("Digger" in opening, "↓" in opening, "Winning margin" in opening) == (True, True, False)
    assert "Winning margin" in report
    assert client.get("/_/compare", query_string={"rules": ["moles", TWEAKED]}).json["games"] == []


def test_a_report_folds_older_remarks_away_and_explains_its_bot(bench, client):
    play_moles(bench, 12)
    assert "6 older ones" in client.get(f"/_/report?rules=moles&rules={TWEAKED}").text
    report = client.get("/_/report?rules=hex,size=2&rules=hex,size=3&bot=random&games=2").text
    assert "Plays any legal move." in report


@pytest.mark.parametrize(
    ("rules", "winners", "is_shown"),
    [("hex", [True, False], False), ("hex", [True, True], True), (PLAIN, [True, False], True)],
)
def test_draws_are_shown_where_scores_can_tie_or_once_there_has_been_one(bench, client, rules, winners, is_shown):
    log(bench, rules, *({"winner": it} for it in winners))
    query = {"rules": [rules, f"{rules},size=5"]}
    (draws,) = (it for it in client.get("/_/compare", query_string=query).json["metrics"] if it["name"] == "draws")
    assert (bool(draws["chart"]), "Draws" in client.get("/_/report", query_string=query).text) == (is_shown, is_shown)
    assert client.get("/api/compare", query_string=query).json["arms"][0]["metrics"]["draws"]["n"] == 1


def test_a_third_rule_set_with_few_games_hides_no_verdict(bench, run):
    play_moles(bench, 12)
    assert "clearly differ in: wins as <b>Digger." in run("compare", "moles", TWEAKED, PLAIN).stdout


def test_a_report_has_the_rules_outside_any_fold(bench, client, run):
    play_moles(bench, 12)
    _, report = everywhere(client, run, "moles", TWEAKED)
    assert "<li>No digging twice.</li>" in report.rpartition("</details>")[2]


def test_bots_are_offered_only_for_rules_with_code_and_otherwise_name_the_rule(bench, run, tmp_path):
    play_moles(bench, 1)
    assert "add --bot steady" in run("compare", PLAIN, COIN).stdout
    asked = ("report", PLAIN, f"{PLAIN},tweak=0123456789ab", "--bot", "greedy", "-o", tmp_path / "r.html")
    assert '"No digging twice." exists only in words' in run(*asked, ok=False).stderr


def test_dates_limit_the_games_and_the_remarks_and_include_both_ends(bench, client, run, tmp_path):
    for day in (1, 2, 3, 4):
        log(bench, PLAIN, {"score": 2}, {"score": 1}, played_on=date(2026, 3, day), notes=f"Note of day {day}.")
    days = {"since": "2026-03-02", "until": "2026-03-03"}
    flags, query = ("--since", days["since"], "--until", days["until"]), {"rules": [PLAIN, COIN], **days}
    assert run("compare", PLAIN, COIN, *flags, "--json")["arms"][0]["n"] == 2
    assert run("compare", PLAIN, COIN, *flags[:2], "--json")["arms"][0]["n"] == 3
    assert client.get("/api/compare", query_string=query).json["arms"][0]["n"] == 2
    run("report", PLAIN, COIN, *flags, "-o", tmp_path / "r.html")
    shown = [client.get(path, query_string=query).text for path in ("/_/compare", "/_/report")]
    for text in [*shown, (tmp_path / "r.html").read_text("utf-8")]:
        assert re.findall(r"Note of day (\d)", text) == ["3", "2"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--since", "March"], "Not a date like"),
        (["--since", "2026-03-02", "--until", "2026-03-01"], "on or after 2026-03-02"),
        (["--until", "2026-03-01", "--bot", "random"], "are for people's games"),
    ],
)
def test_dates_that_cannot_be_used_are_refused(run, flags, said):
    assert said in run("compare", PLAIN, COIN, *flags, ok=False).stderr


def test_the_list_of_players_counts_wins_alone_and_shared(bench, client, run):
    log(bench, PLAIN, {"name": "Red", "score": 2}, {"name": "Blue", "score": 1}, times=2)
    log(bench, PLAIN, {"name": "red", "score": 1}, {"name": "Blue", "score": 1}, {"name": "Green", "score": 0})
    for people in (run("players", "--json"), client.get("/_/data").json["people"]):
        wins = {person["name"].lower(): (person["wins"], person["sessions"]) for person in people}
        assert wins == {"red": (3, 3), "blue": (1, 3), "green": (0, 1)}


def test_solo_games_are_compared_by_their_player_count(bench, client, run, tmp_path):
    log(bench, PLAIN, {"winner": True})
    log(bench, PLAIN, {"score": 1}, {"score": 2}, times=2)
    arm = client.get("/api/compare", query_string={"rules": [PLAIN, COIN], "players": 1}).json["arms"][0]
    assert (arm["metrics"]["players_win"]["value"], arm["left_out"]) == (1, {"other player counts": 2})
    run("report", PLAIN, "--players", 1, "-o", tmp_path / "r.html")
    assert "Players win" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("values", [(0, 0), (-3, -3), (1e-9, 2e-9), (-1e9, 1e9), (1 / 3, 1 / 3)])
@pytest.mark.parametrize("games", [1, 10])
def test_a_number_field_of_any_size_is_drawn_and_never_certain(bench, client, values, games):
    for rules, value in zip((PLAIN, COIN), values, strict=True):
        log(bench, rules, {}, {}, numbers={"Odd": value}, times=games)
    reply = client.get("/_/compare", query_string={"rules": [PLAIN, COIN]}).json
    assert reply["metrics"][-1]["chart"].count('class="dot') == (2 if games == 1 else 3)
    found = reply["differences"][-1]
    assert found["low"] is None if games == 1 else found["low"] < found["value"] < found["high"]
