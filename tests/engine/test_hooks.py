from dataclasses import dataclass

import pytest

from gridwright import Avoid, Decision, PluginError, Registry, RulesError, Touch, Variant, hookimpl, load_rules
from tests.everything import every_module, legal, played, plugin


def with_variants(*modules):
    return Registry([*every_module(), *modules])


def variant(name, replaces=(), **hooks):
    return plugin(Variant(name, rule="For a test.", replaces=replaces), **hooks)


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


def test_replacing_an_unknown_key_is_refused_with_a_suggestion():
    with pytest.raises(RulesError, match='no such rule; did you mean "contact"'):
        load_rules("shape-wars:bare,typo", with_variants(variant("typo", replaces={"contacts"})))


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
