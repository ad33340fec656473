from dataclasses import replace

import pytest

from gridwright import load_rules
from gridwright.lab.best_version import marks_of, with_best
from gridwright.lab.comparison import compare, is_settled
from gridwright.lab.sample import Record, Sample
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.schedules import AUTO
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.sweep.run import Sweep
from gridwright_api.page_replies.effect import effect_reply

SMALL = "shape-wars:session-3,size=5"
STUCK = f"{SMALL},keep-out.where=corners"


def games(label, shut_outs, turns=20, coverage=0.8, unfinished=0):
    sample = Sample(label, label, label, 2, "bots", bots=["steady"], left_out={"unfinished": unfinished})
    for game in range(400):
        measures = {"first_mover": game % 2, "shut_out": float(game < 4 * shut_outs)}
        sample.add(Record(measures | {"turns": turns, "coverage": coverage}), game)
    return sample


def answer(*samples, **known):
    found = with_best(replace(compare(samples), **known))
    return found.best, found.summary.removeprefix("Going by steady's games, ")


@pytest.mark.parametrize(
    ("change", "price"),
    [
        ({"turns": 3}, "much shorter games (3.0 turns against 20.0)"),
        ({"turns": 30}, "much longer games (30.0 turns against 20.0)"),
        ({"coverage": 0.3}, "a much emptier board (30% against 80%)"),
        ({"unfinished": 400}, "more unfinished games (50% against 0%)"),
    ],
)
def test_a_gain_that_comes_with_another_kind_of_game_is_a_trade_off(change, price):
    said = f"it is a trade-off: against A, B has fewer shut-outs, but {price}."
    assert answer(games("A", 30), games("B", 0, **change)) == (None, said)


def test_a_modest_change_of_length_or_a_fuller_board_is_no_price():
    assert answer(games("A", 30, coverage=0.6), games("B", 0, turns=24, coverage=0.9))[0] == 1


def test_a_version_that_is_cut_short_does_not_displace_a_sound_one():
    assert answer(games("A", 30), games("B", 0, turns=3), games("C", 15)) == (
        2,
        "keep C: it has fewer shut-outs than A, and nothing is clearly worse; "
        "B has fewer shut-outs, but much shorter games (3.0 turns against 20.0).",
    )


def test_a_baseline_that_is_cut_short_is_not_recommended():
    said = "nothing is clearly better than A, and B has more shut-outs and much longer games (20.0 turns against 3.0)."
    assert answer(games("A", 0, turns=3), games("B", 30)) == (None, said)
    assert answer(games("A", 0), games("B", 30, turns=3))[0] == 0


def test_a_trade_off_still_names_the_favourite():
    assert answer(games("A", 30), games("B", 0, turns=30), favourite=1)[1].endswith("; B is people's favourite.")


def test_rules_with_no_first_move_are_never_kept_wherever_they_stand():
    stuck, no_move = games("X", 0, turns=0, coverage=0), "nobody can make a first move under X."
    assert answer(games("A", 30), stuck) == (0, f"keep A: {no_move}")
    assert answer(stuck, games("A", 30)) == answer(stuck) == (None, no_move)
    assert answer(games("A", 30), stuck, games("C", 30)) == (None, no_move)
    assert answer(games("A", 30), stuck, games("C", 5))[0] == 2
    assert marks_of(compare([games("A", 30), stuck])) == {}


def test_bots_games_with_no_first_move_say_so_and_nothing_else():
    rules = [load_rules(spec) for spec in (SMALL, STUCK)]
    simulator = Simulator(Workers(rules[0].registry), Results())
    sound, stuck = simulator.run([plan_for(each, ["random"], 10) for each in rules])
    assert compare([replace(stuck, label="X")]).warnings == [
        "Nobody can make a first move under X: nothing was placed in 10 games."
    ]
    first_look, *_ = AUTO
    assert [is_settled([sound, other], first_look) for other in (stuck, sound)] == [True, False]
    assert effect_reply(compare([sound, stuck]))["summary"] == "Nobody can make a first move under these rules."
    assert not effect_reply(compare([sound, stuck]))["can_check_stronger"]
    assert effect_reply(compare([stuck, sound]))["summary"] == "Nobody could make a first move before this change."


def swept(spec, **asked):
    rules = load_rules(spec)
    sweep = Sweep(rules, spec, plan_for(rules, ["random"], 12), lambda each: each.spec, **asked)
    return sweep.run(Simulator(Workers(rules.registry), Results()), lambda *_: None)


def test_a_sweep_puts_rules_with_no_first_move_last():
    found = swept(STUCK, toggles=["keep-out"], targets=["shut_out=0"])
    assert found.summary[:2] == [
        "The nearest is number 1: Without Keep out.",
        "Number 2 lets nobody make a first move.",
    ]


def test_a_sweeps_headline_says_when_its_winner_is_much_shorter_unless_that_was_asked_for():
    asked = {"spec": "shape-wars:bare,size=6,die=2", "ranges": ["size=4,6"]}
    assert "But number 1 has much shorter games (" in swept(**asked, targets=["mean_score=0"]).summary[0]
    assert "shorter" not in " ".join(swept(**asked, targets=["turns=..2"]).summary)
