from contextlib import closing

import pytest

from gridwright import Registry
from gridwright.journal.journal import Journal
from gridwright.lab.looks import Schedule
from gridwright.lab.simulation import simulator as simulating
from gridwright.lab.simulation.plan import play
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Processes, Workers
from gridwright.playtest.answers import simulate
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Invalid
from tests.lab.test_simulation import Counting
from tests.support.few_games import UPHILL, play_few_games, with_sharp_bot

PLAIN, HOPELESS = "shape-wars:session-3", "shape-wars:session-3,handicap.points=50"


@pytest.fixture(scope="module")
def plugins():
    return with_sharp_bot()


@pytest.fixture
def simulator(bench):
    return simulate.simulator(bench, Counting(bench.plugins))


def unreported(*_):
    pass


def auto(bench, simulator, *rules, bot="random", report=unreported):
    return simulate.run(bench, simulator, simulate.simulation(bench, "auto", rules=rules, bots=[bot]), report)


def verdicts(comparison):
    return {it.metric: it.verdict for it in comparison.differences}


def test_play_stops_once_both_watched_metrics_are_settled_and_shows_each_as_it_is(bench, simulator):
    seen = []
    comparison = auto(bench, simulator, PLAIN, HOPELESS, report=lambda done, most, known: seen.append(known()))
    assert (verdicts(comparison)["first_mover"], verdicts(comparison)["shut_out"]) == ("differs", "same")
    assert tuple(arm.n for arm in comparison.arms) in simulate.AUTO.games[1:5]
    assert comparison.summary.endswith("nothing is clearly better, and B has a less fair start.")
    before_any_look = [known for known in seen if not known.look]
    assert any(known.arms[0].n for known in before_any_look)
    assert {verdict for known in before_any_look for verdict in verdicts(known).values()} == {None}
    first_look = verdicts(seen[len(before_any_look)])
    assert (first_look["first_mover"], first_look["shut_out"]) == ("differs", None)


def test_play_that_reaches_the_cap_says_so(bench, simulator, monkeypatch):
    play_few_games(monkeypatch)
    summary = auto(bench, simulator, PLAIN, PLAIN).summary
    assert summary.endswith("Play stopped at the cap of 20 games, with first mover wins and shut-outs unclear.")


def test_a_baseline_that_was_got_ready_serves_every_flip(bench, simulator, monkeypatch):
    play_few_games(monkeypatch)
    auto(bench, simulator, PLAIN)
    assert simulator.workers.played == 40
    for flip in ("coin-toss", "handicap"):
        auto(bench, simulator, PLAIN, f"{PLAIN},{flip}")
    assert simulator.workers.played == 40 + 20 + 20


def test_where_play_stops_does_not_depend_on_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(simulate, "AUTO", Schedule(((20, 10), (40, 20), (80, 40))))
    plugins, rules = Registry.installed(), (PLAIN, f"{PLAIN},size=4")
    with closing(Bench(Journal(tmp_path / "own.db"), plugins)) as bench, closing(Processes(plugins, 2)) as two:
        alone, shared = (auto(bench, Simulator(it, Results()), *rules) for it in (Workers(plugins), two))
    assert (alone.arms, alone.differences) == (shared.arms, shared.differences)


def checked(bench, simulator, *rules, bots=("greedy",)):
    asked = simulate.simulation(bench, 40, rules=rules, bots=bots)
    return simulate.check_stronger(
        bench, simulator, asked, simulate.run(bench, simulator, asked, unreported), unreported
    )


def test_a_check_stops_when_it_is_clear_and_gives_both_figures(bench, simulator, monkeypatch):
    play_few_games(monkeypatch, "sharp")
    found = checked(bench, simulator, UPHILL)
    sentences = {it.kind: it.sentence for it in found.findings if it.metric == "first_mover"}
    assert found.summary == "The answer depends on skill: greedy and sharp clearly disagree."
    assert sentences["edge"].startswith("With good play, going first is an edge: it wins ")
    assert " for greedy, and " in sentences["depends on skill"]
    assert found.comparison.arms[0].n < simulate.STRONGER.cap


def test_a_check_that_finds_nothing_does_not_claim_agreement(bench, simulator, monkeypatch):
    play_few_games(monkeypatch, "greedy")
    found = checked(bench, simulator, PLAIN, bots=["mcts:1"])
    assert found.summary == "In 40 games, greedy does not clearly disagree with mcts:1. A small gap would not show."


def test_the_strong_bot_keeps_a_seats_restriction_and_cannot_check_itself(bench, monkeypatch):
    play_few_games(monkeypatch, "sharp")
    asked = simulate.simulation(bench, rules=[PLAIN], bots=["greedy,no-respin", "greedy"])
    stronger = simulate.with_stronger_bot(bench, asked)
    assert stronger.plans[0].bots == ("sharp,no-respin", "sharp")
    with pytest.raises(Invalid, match="no bot is stronger than sharp"):
        simulate.with_stronger_bot(bench, stronger)


def test_a_slow_game_is_watched_without_being_played_again(bench, simulator, monkeypatch):
    monkeypatch.setattr(simulating, "_SLOW_GAME_SECONDS", -1)
    (plan,) = simulate.plans(bench, [PLAIN], games=3)
    simulator.run([plan])
    monkeypatch.setattr(simulating, "play", None)
    assert simulator.replay(plan, 2).actions == play(plan, bench.rules(PLAIN), 2).actions
