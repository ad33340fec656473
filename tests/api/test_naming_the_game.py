"""Wherever a saved rule set is shown, its game is named."""

import pytest
from click.testing import CliRunner

from gridwright.journal.records import Player
from gridwright.playtest.rules import paper_games, rule_sets
from gridwright.playtest.sessions import sessions
from gridwright_api.cli import main


@pytest.fixture(autouse=True)
def _two_games(bench):
    paper_games.add(bench, "Harbour Lights")
    for name, size in [("v1", 7), ("v2", 8)]:
        rule_sets.save(bench, name, f"shape-wars:bare,size={size}")
        saved = rule_sets.save(bench, name, "harbour-lights", tweaks=[f"Sail {size} boats"])
        sessions.log(bench, saved.slug, [Player("Red", score=1), Player("Blue", score=2)])


def run(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.output


def test_one_game_is_named_once_and_two_are_named_on_each_label(client):
    one, two = ["harbour-lights:v1", "harbour-lights:v2"], ["harbour-lights:v2", "shape-wars:v2"]
    assert run("compare", *one).startswith("Harbour Lights\nA  v1: ")
    assert run("compare", *two).startswith("A  v2 (Harbour Lights)")
    assert "<h1>Playtest report on Harbour Lights</h1>" in client.get("/_/report", query_string={"rules": one}).text
    arms = client.get("/api/compare", query_string={"rules": two}).json["arms"]
    assert [arm["label"] for arm in arms] == ["v2 (Harbour Lights)", "v2 (Shape Wars bare)"]


def test_lists_sheets_and_bots_games_name_the_game(client):
    assert "v1 (Harbour Lights)" in run("sessions")
    assert run("rules", "shape-wars:v1").startswith("v1 (Shape Wars)\n")
    assert "Shape Wars\nv1: " in run("simulate", "shape-wars:v1", "--bot", "random", "--games", "2", "--jobs", "1")
    labels = [item["label"] for item in client.get("/_/menus").json["rule_sets"]]
    assert {"v2 (Harbour Lights)", "v2 (Shape Wars bare)", "Harbour Lights", "v1 (Shape Wars)"} <= set(labels)


def test_the_command_line_retitles_removes_and_brings_back_a_game(bench):
    assert "Lantern Bay is harbour-lights in commands" in run("rules", "harbour-lights", "--rename", "Lantern Bay")
    assert "has 2 sessions" in CliRunner().invoke(main, ["rules", "harbour-lights", "--archive"]).output
    run("new-game", "Dead End")
    assert "Removed Dead End" in run("rules", "dead-end", "--archive")
    assert "dead-end" not in run("rules")
    run("rules", "dead-end:on-paper", "--unarchive")
    assert [game.title for game in bench.journal.paper_games()] == ["Lantern Bay", "Dead End"]
