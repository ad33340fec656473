import pytest

from gridwright.bots.blocking import is_mostly_unplayed
from gridwright.engine import Replay
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.study.claims import read_study
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.questions import study, sweep
from tests.support.few_games import UPHILL, play_few_games, with_sharp_bot


@pytest.fixture(scope="module")
def plugins():
    return with_sharp_bot()


@pytest.fixture
def run(bench, monkeypatch):
    play_few_games(monkeypatch, "sharp")
    return lambda prepared: prepared.run(simulate.simulator(bench, Workers(bench.plugins)), lambda *_: None)


def test_a_study_asked_for_stronger_play_finds_what_steady_misses(bench, run):
    claims = read_study(f"[[claim]]\nrules = '{UPHILL}'\nmetric = 'first_mover'\nabove = 0.55\ngames = 45")
    (alone,), (both,) = (run(study(bench, claims, stronger=it)) for it in (False, True))
    assert (alone.verdict, alone.notes) == ("refuted", ["This verdict rests on steady alone."])
    assert (both.verdict, [it.figure.n for it in both.checks]) == ("depends-on-skill", [45, 40])
    assert (alone.can_check_stronger, both.can_check_stronger) == (True, False)


def test_a_sweep_says_when_its_winner_depends_on_skill(bench, run):
    swept = run(sweep(bench, UPHILL, ranges=["size=4,5"], targets=["first_mover=0"], games=100))
    best, other = swept.winners
    assert (best.stronger.n, best.stronger.depends_on_skill, other.stronger) == (10, ["first_mover"], None)
    assert best.stronger.sentence in swept.summary
    assert "0% (0% to 4%) for steady, and 100% (72% to 100%) for sharp" in best.stronger.sentence


def test_a_sweeps_winner_is_hunted_however_few_the_games(bench, run):
    swept = run(sweep(bench, "shape-wars:session-2", ranges=["size=7,8"], games=1))
    best = swept.winners[0]
    game = Replay(rules := bench.rules(best.rules), 2, best.hunt.actions)
    assert any(rules.is_blocked(game.state, it) and is_mostly_unplayed(rules, game.state, it) for it in (0, 1))
    assert any(it.endswith("a shut-out in 2 turns, even against steady, if luck helps.") for it in swept.summary)
