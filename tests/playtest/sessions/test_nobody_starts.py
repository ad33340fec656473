"""Where all play at once, there is no first mover."""

import pytest
from click.testing import CliRunner

from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.answers.rota import plan_evening
from gridwright.playtest.sessions import sessions
from gridwright_api.cli import main
from tests.support.laptops import exported, opening
from tests.support.paths import ROOT

SCORED = [Player("Red", score=3), Player("Blue", score=2)]
PUZZLE = ROOT / "plugins/puzzles/gridwright_puzzles/fill_up.py"


def test_a_logged_or_corrected_game_has_no_starter(bench):
    assert sessions.log(bench, "fill-up", SCORED, first=0).first is None
    with_turns = sessions.log(bench, "shape-wars", SCORED, first=0)
    corrected = sessions.edit(bench, with_turns.id, rules="fill-up")
    assert (with_turns.first, corrected.first, "first_mover" in corrected.metrics) == (0, None, False)


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_exported_rules_still_say_so(tmp_path, plugins, kind):
    with opening(tmp_path, plugins) as laptop:
        sessions.log(mine := laptop("mine"), "fill-up", SCORED)
        imports.import_file(theirs := laptop("theirs"), f"games.{kind}", exported(mine, kind), Hints())
        assert theirs.session(1).snapshot.at_once


def test_the_rota_names_a_starter_only_in_a_game_of_turns(bench):
    games = plan_evening(bench, ["fill-up", "shape-wars"], ["Red", "Blue"], games=4).games
    assert {game.starter for game in games if game.version == 0} == {None}
    assert {game.starter for game in games if game.version == 1} == {"Red", "Blue"}


@pytest.mark.parametrize(("spec", "has_turns"), [("fill-up", False), ("shape-wars", True)])
def test_the_commands_ask_and_say_who_starts_only_in_a_game_of_turns(tmp_path, monkeypatch, spec, has_turns):
    (folder := tmp_path / "plugins").mkdir()
    (folder / PUZZLE.name).write_bytes(PUZZLE.read_bytes())
    monkeypatch.setenv("GRIDWRIGHT_PLUGINS_DIR", str(folder))
    logged = CliRunner().invoke(main, ["log", spec], input="Red, Blue\n3\n2\n\n\n\n")
    planned = CliRunner().invoke(main, ["rota", spec, "--people", "Red,Blue"])
    assert (logged.exit_code, planned.exit_code) == (0, 0), logged.output
    assert ("Who started" in logged.output, "starts" in planned.output) == (has_turns, has_turns)
