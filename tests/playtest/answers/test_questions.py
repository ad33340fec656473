import pytest

from gridwright import GridwrightError
from gridwright.lab.simulation.plan import play
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.study.claims import read_study
from gridwright.lab.study.run import bundled
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.questions import hunt, study, sweep
from gridwright.playtest.rules import rule_sets
from tests.lab.test_simulation import Counting


def quietly(*_):
    pass


@pytest.fixture
def simulator(bench):
    return simulate.simulator(bench, Workers(bench.plugins))


def games(bench, spec, *bots):
    (plan,) = simulate.plans(bench, [spec], bots)
    return [play(plan, bench.rules(spec), game).moves for game in (0, 2, 4, 6)]


@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:5"])
def test_a_bot_can_be_told_never_to_use_a_verb(bot, bench):
    moves = [
        move for game in games(bench, "shape-wars:session-1", f"{bot},no-toss,no-respin", "random") for move in game
    ]
    assert {(move.seat, move.action.verb) for move in moves if move.action.verb in ("toss", "respin")} == {
        (1, "toss"),
        (1, "respin"),
    }


def test_a_bot_can_be_given_a_fixed_opening(bench):
    for game in games(bench, "tape-worm:bare,segments=2", "greedy,opening=tear 14 9; tape a4 E 14", "random"):
        assert [str(move.action) for move in game if move.seat == 0][:2] == ["tear 9 14", "tape a4 E 14"]


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("greedy,no-toss", "no optional action.*have stop"),
        ("greedy,opening=tear 4 5", "never legal.*give 5 lengths"),
        ("greedy,x", "no-VERB"),
    ],
)
def test_a_restriction_that_would_bind_nothing_is_refused(bot, message, bench):
    with pytest.raises(GridwrightError, match=message):
        simulate.plans(bench, ["tape-worm"], [bot])


def test_a_hunt_that_finds_nothing_does_not_call_it_impossible(bench, simulator):
    found = hunt(bench, simulator, quietly, "shape-wars:bare,size=4,die=2,pieces=2", games=4)
    assert (found.turns, found.actions, found.summary[0], found.in_play["shuts_out"].value) == (
        None,
        None,
        "None found.",
        0,
    )


def test_a_hunt_never_reports_less_than_its_own_games_show(bench, simulator):
    found = hunt(bench, simulator, quietly, "shape-wars:session-3", seconds=1e-9, games=30)
    assert 2 <= found.turns == found.defended_turns <= found.in_play["turns_to_shut_out"].value


def test_the_bundled_claims_are_all_there_and_can_be_measured(bench):
    claims = [claim for text in bundled(bench.plugins).values() for claim in read_study(text)]
    assert [claim.name for claim in study(bench, claims).claims] == [f"{game}{n}" for game in "WT" for n in range(1, 7)]


def test_a_bots_wins_against_itself_are_refused(bench):
    with pytest.raises(GridwrightError, match="two different bots"):
        study(
            bench,
            read_study('claim = [{rules = "shape-wars", bots = "greedy,no-respin", metric = "wins", below = "45%"}]'),
        )


def test_a_study_finds_a_planted_edge(bench, simulator):
    text = """
        rules = "shape-wars,handicap.points=50"
        bots = ["random"]
        metric = "first_mover"
        games = 60
        claim = [{ below = 0.2 }, { above = 0.4 }, { expect = "lower", than = { rules = "shape-wars" } },
            { below = 0.001 }]
    """
    assert [it.verdict for it in study(bench, read_study(text)).run(simulator, quietly)] == [
        "supported",
        "refuted",
        "supported",
        "unclear",
    ]


SWEEP = {
    "rules": "shape-wars:bare,size=5",
    "toggles": ["corner-contact", "diagonal-contact", "handicap"],
    "ranges": ["handicap.points=40,50", "die=3..4"],
    "targets": ["first_mover=0"],
    "bots": ["random"],
    "games": 64,
}


def test_a_sweep_finds_the_rule_that_matters_and_measures_its_winners_afresh(bench, simulator):
    swept = sweep(bench, **SWEEP).run(simulator, quietly)
    assert (swept.combinations, swept.skipped, len(swept.ranking)) == (18, 8, 18)
    assert [it.edit for it in swept.effects if it.verdict == "differs"] == ["handicap"]
    assert [("handicap" in it.rules, it.n, it.miss) for it in swept.winners] == [(True, 64, 0)] * 5
    assert swept.summary == [
        "The best 5 are too close to call. More games might part them. "
        "But number 1 has much longer games (13.0 turns against 8.6).",
        "Each of numbers 2, 4 and 5 has much longer games.",
        "Number 3 has a much emptier board.",
        "The first is clearly nearer than the rules that you started from.",
        f"Bots tried to break number 1. {swept.winners[0].hunt.sentence}",
        "To have the expert bot check these results, sweep with 100 games or more.",
        "Of the others, a quick shut-out was found for number 2, 3, 4 and 5.",
    ]
    assert swept.ranking[0].n > swept.ranking[-1].n
    margins = sweep(bench, **SWEEP | {"targets": ["margin=0"], "games": 10}).run(simulator, quietly)
    searched = {it.rules: it.metrics for it in margins.ranking}
    assert all(it.n == margins.ranking[0].n for it in margins.winners)
    assert all(it.metrics != searched[it.rules] for it in margins.winners)


def test_a_sweep_names_its_results_by_how_they_differ_from_the_starting_rules(bench, simulator):
    rule_sets.save(bench, "Small", "shape-wars:bare,size=5,respin")
    varied = {"toggles": ["respin"], "ranges": ["size=4..5", "coin-toss.before_roll=no,yes"], "games": 1}
    swept = sweep(bench, **SWEEP | varied | {"rules": "@small"}).run(simulator, quietly)
    named = {it.reference: it.changes for it in swept.ranking}
    assert len(set(named.values())) == 8
    assert named["@small,coin-toss"] == "With Coin toss (Also before the roll: off)"
    assert named["@small,coin-toss.before_roll=true,size=4,no-respin"] == (
        "Board size: 4; with Coin toss (Also before the roll: on); without Re-spin"
    )
    assert all(bench.rules(it.reference).spec == bench.rules(it.rules).spec for it in swept.ranking)
    assert (swept.start.reference, swept.start.changes) == ("@small", "No change")
    titles = ["Board size: 5, not 4", "Coin toss (Also before the roll: on, not off)", "Re-spin"]
    assert [it.title for it in swept.effects] == titles


def test_a_sweeps_targets_are_given_in_words_and_in_their_units(bench):
    targets = ["first_mover=fair", "turns=12..20", "margin=..4", "coverage=62.5%..", "shut_out=..0", "draws=100%.."]
    assert [it.in_words for it in sweep(bench, **SWEEP | {"targets": targets}).targets] == [
        "about 50%",
        "between 12 and 20 turns",
        "below 4 points",
        "above 62.5%",
        "about 0%",
        "about 100%",
    ]


def test_an_interrupted_sweep_plays_no_game_twice(bench):
    def stop_halfway(done, planned):
        if done > planned / 2:
            raise KeyboardInterrupt

    workers = Counting(bench.plugins)
    simulator = simulate.simulator(bench, workers)
    whole = sweep(bench, **SWEEP).run(simulator, quietly)
    games, workers.played = workers.played, 0
    simulator.results.path.unlink()
    with pytest.raises(KeyboardInterrupt):
        sweep(bench, **SWEEP).run(simulator, stop_halfway)
    assert 0 < workers.played < games
    assert (sweep(bench, **SWEEP).run(simulator, quietly), workers.played) == (whole, games)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"toggles": ["cointoss"]}, 'did you mean "coin-toss"'),
        ({"ranges": ["size=2..5"]}, r"Board size \(size\) must be a whole number from 4 to 16"),
        ({"rules": "shape-wars", "toggles": ["diagonal-contact"], "ranges": []}, "fewer than two.*corner-contact"),
        ({"ranges": ["size"]}, "a range is like"),
        ({"ranges": ["pieces=1..128", "size=4..16", "die=4..6"]}, "4,096 combinations"),
        ({"targets": ["first_mover=50"]}, "like 50%"),
        ({"targets": ["firstmover=0"]}, 'did you mean "first_mover"'),
        ({"targets": ["turns=20..12"]}, 'in "turns=20..12", it expects a value above 20 and below 12'),
        ({"targets": ["turns=many"]}, "a target is like"),
    ],
)
def test_a_mistake_in_a_sweep_is_not_taken_for_a_conflict(changes, message, bench):
    with pytest.raises(GridwrightError, match=message):
        sweep(bench, **SWEEP | changes)
