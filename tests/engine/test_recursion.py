"""A rule that calls itself without end is named as that, wherever it is played."""

import re
from contextlib import closing
from time import sleep

import pytest
from click.testing import CliRunner

from gridwright import Registry, load_rules
from gridwright.checking.conformance import check
from gridwright.engine import run_with_limits
from gridwright.engine.loading import discovery, watching
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright_api.cli import main
from gridwright_api.rest import create_app
from gridwright_shape_wars import game
from tests.support.everything import variant

HEAD = "from gridwright import *\nVARIANT = Variant({!r}, rule='A rule.', games=['shape-wars'])\n@hookimpl\n"
SCORE = "def score(state, seat, rules):\n    return {}\n"
PLACEMENT = "def placement_rules(state, seat, rules):\n    yield {}\n"
ITSELF = "the plugin faulty failed: its {} hook (faulty.py, line 5) calls itself without end, through rules.{}"

LOOPS = {
    "scores": ({"faulty": SCORE.format("rules.scores(state)[seat]")}, ITSELF.format("score", "scores")),
    "is_blocked": (
        {"faulty": PLACEMENT.format("Avoid(int(rules.is_blocked(state, 1 - seat)), 'no')")},
        ITSELF.format("placement_rules", "is_blocked"),
    ),
    "a veto that asks for its room": (
        {"faulty": PLACEMENT.format("Veto(lambda cells: rules.room(state, seat).is_open, 'no')")},
        ITSELF.format("placement_rules", "room"),
    ),
    "a veto that tries every game": (
        {"faulty": PLACEMENT.format("Veto(lambda cells: rules.is_blocked(state.give(cells, seat), 1 - seat), 'no')")},
        ITSELF.format("placement_rules", "is_blocked"),
    ),
    "apply": (
        {"faulty": "def after_action(action, before, rules):\n    rules.apply(before, action)\n"},
        ITSELF.format("after_action", "apply"),
    ),
    "a plain function": (
        {"faulty": SCORE.format("depth()") + "def depth():\n    return depth() + 1\n"},
        "the plugin faulty failed: in its score hook (faulty.py, line 7), a function calls itself without end, "
        "or more deeply than Python allows: depth()",
    ),
    "two variants": (
        {
            "faulty": PLACEMENT.format("Avoid(rules.score(state, seat), 'no')"),
            "other": SCORE.format("int(rules.is_blocked(state, seat))"),
        },
        "the plugins faulty and other clash: faulty's placement_rules hook (faulty.py, line 5) calls itself without "
        "end, through rules.score, other's score hook (other.py, line 5) and rules.is_blocked",
    ),
}


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(watching, "_SECONDS_BETWEEN_SAMPLES", 0.01)
    monkeypatch.setattr(watching, "_SECONDS_TO_NOTICE", 0.04)
    monkeypatch.setattr(watching, "_SECONDS_OF_RECURSION", 0.1)


@pytest.fixture(params=LOOPS)
def loop(request, tmp_path):
    """A folder of plugins, the rules that have them on, and what must be said of them."""
    sources, message = LOOPS[request.param]
    (folder := tmp_path / "plugins").mkdir()
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(HEAD.format(name) + source)
    return folder, ",".join(["shape-wars:bare", *sources]), message


def test_check_says_so_with_the_way_there(loop):
    folder, spec, message = loop
    report = check("faulty", with_shape_wars(folder), games=1)
    assert [(fault.kind, fault.message, fault.rules) for fault in report.faults] == [("recursion", message, spec)]
    assert re.fullmatch(r"(?s)A rule calls itself: .*To get there.*faulty failed\.", str(report))


def with_shape_wars(folder):
    return Registry([game, *(load() for _, load in discovery.in_folder(folder))])


def test_simulate_says_so(loop):
    folder, spec, message = loop
    result = CliRunner().invoke(main, ["simulate", spec, "--games=1", "--jobs=1", f"--plugins-dir={folder}"])
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (1, f"Error: {message}")


@pytest.mark.parametrize("loop", ["a veto that tries every game"], indirect=True)
def test_a_command_says_so_while_it_loads_a_pattern(loop):
    folder, spec, _ = loop
    result = CliRunner().invoke(main, ["rules", f"{spec},leave-a-move", f"--plugins-dir={folder}"])
    assert (result.exit_code, "calls itself without end" in result.stderr) == (1, True)


def test_a_game_on_the_server_says_so(loop, tmp_path):
    folder, spec, message = loop
    with closing(Bench(Journal(tmp_path / "journal.db"), with_shape_wars(folder))) as bench:
        client = create_app(bench).test_client()
        reply = client.post("/api/sessions", json={"rules": spec, "players": [{"name": "Red"}, {"name": "Blue"}]})
        assert (reply.status_code, reply.json["message"]) == (422, message)


def test_a_slow_rule_that_asks_about_one_position_more_is_left_alone():
    def score(state, seat, rules):
        if state.pieces[seat]:
            return sleep(0.3)
        return rules.score(state.give(1, seat), seat)

    rules = load_rules("shape-wars:bare,ahead", Registry([game, variant("ahead", score=score)]))
    assert run_with_limits(lambda: rules.score(rules.start(), 0), rules.registry, on_delay=lambda _: None) == 1
