from dataclasses import dataclass

import pytest

from gridwright import Avoid, Decision, Number, PluginError, Registry, RulesError, Touch, Variant, hookimpl, load_rules
from gridwright.checking.conformance import check
from tests.support.everything import legal, played, plugin, variant, with_variants


@dataclass(frozen=True)
class Say(Decision):
    verb = "say"

    word: str


def test_added_steps_run_by_stage_and_then_by_name():
    def says(word, **stage):
        return variant(word, setup=hookimpl(**stage)(lambda: [Say(0, word)]))

    plugins = with_variants(says("late", trylast=True), says("middle"), says("another"), says("soon", tryfirst=True))
    game = played("shape-wars:bare,late,middle,soon,another", "say; say; say; say", plugins=plugins)
    assert [move.step.word for move in game.moves] == ["soon", "another", "middle", "late"]


def test_score_parts_add_up_whichever_arguments_they_take():
    plugins = with_variants(variant("one", score=lambda: 1), variant("ten", score=lambda rules, seat: 10 * seat))
    game = played("shape-wars:bare,one,ten", "roll 2; place a1 a2", plugins=plugins)
    assert game.rules.scores(game.state) == [3, 11]


def test_added_constraints_intersect():
    second_row = variant(
        "second-row", placement_rules=lambda state: [Touch(state.grid.box(0, 1, 8, 1), "must reach row 2")]
    )
    game = played("shape-wars:bare,second-row", "roll 2", plugins=with_variants(second_row))
    assert legal(game) == {"place a1 a2", "place h1 h2"}


def test_a_rule_that_reads_the_turn_is_asked_again_although_the_board_is_unchanged():
    def placement_rules(state):
        return [Avoid(state.grid.named("a1"), "may not cover a1 yet")] if state.turn < 3 else []

    plugins = with_variants(variant("later", placement_rules=placement_rules))
    game = played(
        "shape-wars:bare,respin,later", "roll 1; respin; roll 1; roll 1; respin; roll 1; roll 1", plugins=plugins
    )
    assert "place a1" in legal(game)
    game.rewind(1)
    assert "place a1" not in legal(game)


def test_a_game_that_never_asks_is_stopped():
    with pytest.raises(PluginError, match="without asking"):
        load_rules("shape-wars:bare,idle", with_variants(variant("idle", replaces={"roll"}))).start()


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"scores": lambda: 1}, 'no hook "scores"; did you mean "score"'),
        ({"score": lambda board: 1}, "board"),
        ({"score": hookimpl(wrapper=True)(lambda: (yield))}, "wrapper"),
    ],
)
def test_a_hook_that_would_be_ignored_is_refused(hooks, message):
    with pytest.raises(PluginError, match=message):
        Registry([variant("odd", **hooks)])


def test_a_keyword_only_argument_is_passed():
    def score(state, *, seat, options=None):
        return options.points * seat

    declared = Variant("odd", rule="", options=[Number("points", "Points", 7, 1, 9)])
    game = played("shape-wars:bare,odd", plugins=with_variants(plugin(declared, score=score)))
    assert game.rules.scores(game.state) == [0, 7]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("@hookimpl\n@cache\ndef score(seat): return 1", "score would never be called: .* no @cache"),
        ("@cache\n@hookimpl\ndef score(seat): return 1", "score would never be called: .* no @cache"),
        ("@cache\ndef score(seat): return 1", "put @hookimpl above it"),
        ("class Mine:\n @hookimpl\n def score(self, seat): return 1", "Mine.score would never be called"),
        ("class Mine:\n @staticmethod\n @hookimpl\n def score(seat): return 1", "Mine.score would never be called"),
        ("class A:\n @hookimpl\n def score(self): return 1\nmine = A()\ndel A", "mine.score would never be called"),
        ("@hookimpl\ndef score(): return 1\n@hookimpl\ndef score(): return 2", "score is defined twice"),
        ("@hookimpl\ndef score(*, board): return 1", 'no argument "board"'),
    ],
)
def test_a_hook_that_pluggy_would_pass_over_is_refused_by_name(tmp_path, source, message):
    head = 'from functools import cache\nfrom gridwright import *\nVARIANT = Variant("odd", rule="Odd.")\n'
    (tmp_path / "odd.py").write_text(head + source)
    plugins = Registry.installed(tmp_path)
    with pytest.raises(RulesError, match=f"odd could not be loaded: .*{message}"):
        load_rules("shape-wars,odd", plugins)
    assert [fault.kind for fault in check("odd", plugins).faults] == ["load"]


def test_an_object_can_be_a_plugin_itself():
    class Mine:
        VARIANT = Variant("mine", rule="")

        @hookimpl
        def score(self, seat):
            return seat

    game = played("shape-wars:bare,mine", plugins=with_variants(Mine()))
    assert game.rules.scores(game.state) == [0, 1]


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "3", [1]])
def test_a_score_that_is_no_number_names_its_plugin(value):
    game = played("shape-wars:bare,odd", plugins=with_variants(variant("odd", score=lambda: value)))
    with pytest.raises(PluginError, match="the plugin odd failed: score must return a finite number"):
        game.rules.scores(game.state)
