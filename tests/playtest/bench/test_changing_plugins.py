"""What happens to sessions when a plugin fails, changes or goes."""

import pytest

from gridwright import PluginError, Registry
from gridwright.journal.records import Filter, Player
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play, views

TWO = [Player("Red"), Player("Blue")]
SPEC = "shape-wars:bare,pieces=1,mine"


@pytest.fixture
def with_mine(bench, tmp_path):
    def with_mine(hooks="", declared=""):
        source = f'from gridwright import *\nVARIANT = Variant("mine", rule="Mine.", {declared})\n@hookimpl\n{hooks}'
        (tmp_path / "mine.py").write_text(source)
        return Bench(bench.journal, Registry.installed(tmp_path))

    return with_mine


def finished(bench):
    session = play.start(bench, SPEC, TWO)
    return play.act(bench, play.act(bench, session.id, "place a1", 0).id, "place h8", 1)


@pytest.mark.parametrize(
    ("hook", "message"),
    [
        ("def score(state): return 1 // (1 - len(state.placed))", r"ZeroDivisionError.*\(mine.py, line 4\)"),
        ("def score(state): return 'one' if state.placed else 0", "a finite number, not 'one'"),
        ("def score(state): return float('nan') if state.placed else 0", "a finite number, not nan"),
        ("def after_action(seat): return [] if seat is None else __import__('sys').exit()", "SystemExit"),
        ("def after_action(seat): return [] if seat is None else ['roll']", "given as a step"),
        (
            "def placement_rules(state): return [Avoid(state.grid.named('z99'), '')] if state.placed else []",
            "off the board",
        ),
        ("def describe(state): return [Holding(0, 'Odd', object())] if state.placed else []", "TypeError"),
    ],
)
def test_a_plugin_that_fails_in_mid_game_is_named_and_the_session_is_kept(with_mine, hook, message):
    bench = with_mine(hook)
    session = play.start(bench, SPEC, TWO)
    with pytest.raises(PluginError, match=f"the plugin mine failed: .*{message}"):
        play.act(bench, session.id, "place a1", 0)
    assert bench.session(session.id) == session
    assert views.view(bench, session.id)["decision"]["verb"] == "place"


@pytest.mark.parametrize("change", ["uninstalled", "revised"])
def test_old_sessions_still_list_compare_and_show_their_last_board(with_mine, bench, change):
    old_bench = with_mine("def score(seat): return 5 * seat")
    rule_sets.save(old_bench, "Mine", SPEC)
    old = finished(old_bench)
    now = bench if change == "uninstalled" else with_mine("def score(seat): return 9", "revision=2")

    assert sessions.find(now, Filter(), old.snapshot.rules_id, 9) == (1, [old])
    seen = views.view(now, old.id)
    assert (seen["scores"], seen["board"]["pieces"]) == ([1, 6], [[[0, 0, 1, 1]], [[7, 7, 1, 1]]])
    assert "mine" in seen["frozen"]
    with pytest.raises(Invalid, match=r"revision 1 of mine, and 2 is|install mine .* again"):
        play.undo(now, old.id, old.version)
    assert [it.playable for it in rule_sets.known(now) if it.rules_id == old.snapshot.rules_id] == [False]

    if change == "revised":
        finished(now)
    arms = compare_sessions(now, [old.snapshot.rules_id, SPEC, "@mine"]).arms
    margins = [5, 0, 0] if change == "revised" else [5, 5, 5]
    assert [(arm.n, arm.metrics["margin"].value) for arm in arms] == [(1, margin) for margin in margins]
    assert arms[0].label == ("Mine (mine revision 1)" if change == "revised" else "Mine")
    assert now.session(old.id) == old
