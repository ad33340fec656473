from dataclasses import replace
from functools import cache

import pytest

from gridwright.engine import load_rules
from gridwright.lab.simulation import exact_play
from gridwright.lab.simulation.plan import plan_for, play
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.study.claims import BadStudy, read_study
from gridwright.lab.study.run import Study

TINY = "tape-worm:bare,width=12,height=12,segments=2"


def study(plugins, words):
    claims = read_study(
        f"[[claim]]\nexact = true\nabove = 0.5\n{words}\n" + "metric = 'first_mover'" * ("metric" not in words)
    )
    return Study(lambda spec: load_rules(spec, plugins), claims)


def run(plugins, prepared):
    return prepared.run(Simulator(Workers(plugins), Results()), lambda *_: None)[0]


def test_the_bots_tear_the_hands_and_no_later_action_throws_a_result_away(plugins):
    rules = load_rules(TINY, plugins)
    plan = plan_for(rules, ["greedy"], 1)
    game = play(replace(plan, exact=True), rules, 0)
    assert game.actions[:2] == play(plan, rules, 0).actions[:2]
    assert game.actions != play(plan, rules, 0).actions

    @cache
    def result(state):
        if rules.is_over(state):
            return (0 in rules.winners(state)) - (1 in rules.winners(state))
        best = max if rules.to_move(state) == 0 else min
        return best(result(rules.apply(state, action)) for action in rules.legal_actions(state))

    assert {result(move.after) for move in game.moves[2:]} == {result(game.state)}


def test_an_exact_check_has_games_of_its_own(plugins):
    fixed = f"rules = '{TINY}'\nbots = 'greedy,opening=tear 9 12'\ngames = 12"
    (result,) = run(plugins, study(plugins, fixed)).checks
    assert (result.check.setting.exact, result.figure.n, result.unsolved) == (True, 12, 0)
    assert result.figure.value in (0, 0.5, 1)
    plan = plan_for(load_rules(TINY, plugins), ["greedy"], 1)
    assert plan.key != replace(plan, exact=True).key


def test_games_that_cannot_be_solved_are_counted_and_no_bot_finishes_them(plugins, monkeypatch):
    prepared = study(plugins, f"rules = '{TINY}'")
    monkeypatch.setattr(exact_play, "WORK", 1)
    (result,) = run(plugins, prepared).checks
    assert (result.verdict, result.figure.n) == ("unclear", 0)
    assert result.advice == "Exact play is out of reach here: 4 games could not be solved."


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("rules = 'shape-wars'", "chance still lies ahead"),
        (f"rules = '{TINY}'\nplayers = 3", "for two players, not 3"),
        ("rules = 'duo'", "too large"),
        (f"rules = '{TINY}'\nbots = 'greedy,no-stop'", 'cannot keep to "no-stop"'),
        (f"rules = '{TINY}'\nmetric = 'hunt'", "a hunt is never exact"),
    ],
)
def test_exact_play_that_is_out_of_reach_is_refused_with_the_reason(words, reason, plugins):
    with pytest.raises(BadStudy, match=reason):
        study(plugins, words)
