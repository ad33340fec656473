from dataclasses import replace

from gridwright.journal.records import Player
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play


def log(bench, rules, *scores, times=1, **details):
    players = [Player(f"P{seat}", score=score) for seat, score in enumerate(scores)]
    return [sessions.log(bench, rules, players, **details) for _ in range(times)][-1]


def test_a_large_effect_is_found_and_worded(bench):
    log(bench, "shape-wars", 20, 10, times=15, first=0, minutes=10)
    log(bench, "shape-wars,coin-toss", 20, 10, times=15, first=1)
    comparison = compare_sessions(bench, ["shape-wars", "shape-wars,coin-toss"])
    found = {it.metric: it for it in comparison.differences}
    assert (found["first_mover"].value, found["first_mover"].verdict) == (-1, "differs")
    assert found["first_mover"].sentence.startswith("Lower under Shape Wars session-3 + coin-toss, by about 100 ")
    assert (found["minutes"].verdict, found["minutes"].value) == ("unclear", None)
    assert [(rule.title, rule.texts[0]) for rule in comparison.rule_differences] == [("Coin toss", None)]


def test_only_peoples_finished_games_at_one_player_count_are_pooled(bench):
    log(bench, "tape-worm", 1, 2, 3, times=2)
    log(bench, "tape-worm:bare", 1, 2, 3, first=2)
    log(bench, "tape-worm", 1, 2, times=4)
    log(bench, "tape-worm", 1, 2, 3, practice=True)
    sessions.delete(bench, log(bench, "tape-worm", 1, 2, 3).id)
    play.start(bench, "tape-worm", [Player("A"), Player("B")])
    sessions.edit(bench, play.start(bench, "tape-worm", [Player("A"), Player("B")]).id, status="abandoned")
    published, bare = compare_sessions(bench, ["tape-worm", "tape-worm:bare"]).arms
    assert (published.players, published.n, bare.n) == (3, 2, 1)
    assert published.left_out == {"other player counts": 4, "practice": 1, "unfinished": 1, "abandoned": 1}
    assert (published.metrics["first_mover"].n, bare.metrics["first_mover"].n) == (0, 1)
    assert compare_sessions(bench, ["tape-worm", "tape-worm:bare"], players=2).arms[0].n == 4


def test_an_option_that_differs_is_shown_in_each_wording(bench):
    (rule,) = compare_sessions(bench, ["shape-wars", "shape-wars,size=10"]).rule_differences
    assert ["10 × 10" in text for text in rule.texts] == [False, True]


def test_metrics_of_an_older_revision_are_measured_again(bench):
    session = play.start(bench, "shape-wars:bare,pieces=1", [Player("A"), Player("B")])
    session = play.act(bench, play.act(bench, session.id, "place a1", 0).id, "place h8", 1)
    bench.journal.set_metrics(replace(session, metrics={}, metrics_revision=0, trace=None))
    assert compare_sessions(bench, [session.snapshot.spec] * 2).arms[0].metrics["turns"].value == 2
    assert bench.session(session.id) == session


def test_a_likely_typo_and_a_rule_set_given_twice_are_pointed_out(bench):
    log(bench, "shape-wars", 21, 18, times=8)
    assert compare_sessions(bench, ["shape-wars", "tape-worm"]).warnings == []
    log(bench, "shape-wars", 210, 18)
    assert compare_sessions(bench, ["shape-wars", "shape-wars:session-3"]).warnings == [
        "Two of these are the same rule set, so they share their games.",
        "Session 9 has a winning margin of 192 points, far beyond the rest. Is that a typo?",
    ]
