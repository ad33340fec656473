from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from gridwright.journal.journal import Journal
from gridwright.journal.records import PaperGame, Player, Session, Tweak
from gridwright.journal.tweaked_rules import with_tweaks
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions.results import settled
from gridwright_api.replies import ComparisonSchema

PLAIN, COIN = "shape-wars", "shape-wars,coin-toss"


def log(bench, rules, *seats, times=1, **details):
    """Each seat is a dict of a player's fields."""
    snapshot = bench.snapshot(rules) if isinstance(rules, str) else rules
    players = [Player(**{"name": f"P{at}"} | seat) for at, seat in enumerate(seats)]
    details.setdefault("winner_recorded", any(it.winner for it in players))
    for _ in range(times):
        bench.journal.add(settled(Session(snapshot, players, "paper", "finished", **details)))


def figures(comparison, arm=0):
    return {name: (it.value, it.n) for name, it in comparison.arms[arm].metrics.items() if it.n}


def difference(comparison, name):
    return next(it for it in comparison.differences if it.metric == name)


def test_a_role_in_two_seats_is_one_game_and_a_draw_is_split(bench):
    digger, guard = {"role": "Digger"}, {"role": "Guard"}
    log(bench, PLAIN, digger | {"winner": True}, {"role": " digger"}, guard)
    log(bench, PLAIN, digger | {"winner": True}, digger | {"winner": True}, guard)
    log(bench, PLAIN, digger | {"winner": True}, digger, guard | {"winner": True})
    log(bench, PLAIN, digger, digger, guard | {"winner": True})
    log(bench, PLAIN, digger, digger, guard)  # No result.
    log(bench, PLAIN, digger | {"winner": True}, digger, digger)  # Digger could not lose.
    found = figures(compare_sessions(bench, [PLAIN, COIN]))
    assert (found["role:digger"], found["role:guard"]) == ((2.5 / 4, 4), (1.5 / 4, 4))


def test_wins_by_role_get_a_verdict_that_a_rare_role_does_not_weaken(bench):
    log(bench, PLAIN, {"role": "Digger", "winner": True}, {}, times=12)
    log(bench, COIN, {"role": "DIGGER"}, {"winner": True}, times=11)
    before = compare_sessions(bench, [PLAIN, COIN])
    assert before.summary == "These rules clearly differ in: wins as Digger."
    log(bench, COIN, {"role": "Cook"}, {"winner": True})
    assert difference(compare_sessions(bench, [PLAIN, COIN]), "role:digger") == difference(before, "role:digger")


def test_a_teams_win_is_no_draw_and_a_fair_start_is_one_in_two(bench):
    north, south = {"team": "North", "role": "Spy"}, {"team": "South"}
    log(bench, PLAIN, north | {"winner": True}, south, north, south | {"first_time": True}, first=2, times=3)
    comparison = compare_sessions(bench, [PLAIN, COIN])
    assert figures(comparison) == {
        "first_mover": (1, 3),
        "draws": (0, 3),
        "role:spy": (1, 3),
        "team:north": (1, 3),
        "team:south": (0, 3),
    }
    assert (comparison.arms[0].sides, comparison.arms[0].first_timer_games) == (2, 3)


@pytest.mark.parametrize("others", [[], [{}, {}]])
def test_solo_and_co_operative_games_show_how_often_they_are_won(bench, others):
    log(bench, PLAIN, {"winner": True, "role": "Medic"}, *others, together=bool(others))
    log(bench, PLAIN, {"role": "Medic"}, *others, together=bool(others), winner_recorded=True, times=3)
    log(bench, PLAIN, {"role": "Medic"}, *others, together=bool(others))  # No result.
    comparison = compare_sessions(bench, [PLAIN, COIN])
    assert figures(comparison) == {"players_win": (0.25, 4), "role:medic": (0.25, 4)}
    assert [it.name for it in comparison.metrics] == ["players_win", "role:medic"]


def test_one_person_in_several_seats_is_counted_apart(bench):
    log(bench, PLAIN, {"name": "Red", "winner": True, "role": "Spy"}, {"name": " red"}, numbers={"Rounds": 3})
    comparison = compare_sessions(bench, [PLAIN, COIN])
    assert (comparison.arms[0].left_out, figures(comparison)) == ({"with one person in several seats": 1}, {})
    assert list(bench.journal.people().values()) == [1]


def test_number_fields_match_by_their_words_and_are_never_a_core_metric(bench):
    pair = {"score": 5}, {"score": 2}
    log(bench, PLAIN, *pair, numbers={"Teaching time": -1.5, "Margin": 40})
    log(bench, PLAIN, *pair, numbers={"teaching  TIME": 2.5})
    log(bench, PLAIN, *pair)
    comparison = compare_sessions(bench, [PLAIN, COIN])
    found = figures(comparison)
    assert (found["number:teaching time"], found["number:margin"], found["margin"]) == ((0.5, 2), (40, 1), (3, 3))
    assert [it.title for it in comparison.metrics][-2:] == ["Margin (own field)", "Teaching time"]
    assert bench.journal.number_titles() == {"shape-wars": ["teaching  TIME", "Margin"]}


def test_a_number_field_can_differ_but_is_never_the_same_or_certain(bench):
    log(bench, PLAIN, {}, {}, numbers={"Rounds": 4, "Snacks": 0, "Pace": 0.25}, times=40)
    log(bench, COIN, {}, {}, numbers={"Rounds": 6, "Snacks": 0, "Pace": 0.75}, times=40)
    comparison = compare_sessions(bench, [PLAIN, COIN])
    rounds, snacks, pace = (difference(comparison, f"number:{name}") for name in ("rounds", "snacks", "pace"))
    assert (rounds.verdict, pace.verdict, snacks.verdict, snacks.more_games) == ("differs", "differs", "unclear", None)
    assert rounds.low < 2 < rounds.high
    assert snacks.sentence.endswith("from 0.7 lower to 0.7 higher. Whether that much matters is for you to say.")


def test_a_mistyped_number_field_is_pointed_out(bench):
    log(bench, PLAIN, {}, {}, numbers={"Rounds": 4}, times=6)
    log(bench, PLAIN, {}, {}, numbers={"Rounds": -400})
    (warning,) = compare_sessions(bench, [PLAIN, COIN]).warnings
    assert warning.startswith("Session 7 has Rounds of -400, far beyond")


def test_rules_without_code_have_a_row_of_their_own_without_the_metrics_that_need_it(bench):
    bench.journal.put_paper_game(PaperGame("moles", "Moles"))
    tweaked = with_tweaks(bench.snapshot(PLAIN), [Tweak("0123456789ab", "No corners.")])
    for rules in (PLAIN, tweaked, tweaked, "moles"):
        log(bench, rules, {"score": 1}, {"score": 2})
    comparison = compare_sessions(bench, [PLAIN, tweaked.rules_id, "moles"])
    assert [(arm.n, "turns" in arm.metrics) for arm in comparison.arms] == [(1, True), (2, False), (1, False)]
    assert [(it.title, it.texts) for it in comparison.rule_differences] == [
        ("Game", ["Shape Wars", "Shape Wars", "Moles"]),
        ("In words", [None, "No corners.", None]),
    ]


def test_no_figure_depends_on_the_order_of_the_sessions(tmp_path, plugins):
    rng, replies = Random(0), []

    def seat(name):
        role, feedback = rng.choice(["Spy", "spy", "Cook", None]), {"fun": rng.randint(1, 5)}
        return Player(name, score=rng.choice([0.1, 0.7, 3.3]), role=role, feedback=feedback)

    games = [
        (rules, [seat(f"P{it}") for it in rng.sample(range(30), 3)], {rng.choice(["Pace", "pace"]): rng.random()})
        for rules in [PLAIN, COIN] * 40
    ]
    for name in "ab":
        with closing(Bench(Journal(tmp_path / f"{name}.db"), plugins)) as bench, bench.journal.writing():
            for rules, players, numbers in rng.sample(games, len(games)):
                session = Session(bench.snapshot(rules), players, "paper", "finished", first=0, numbers=numbers)
                bench.journal.add(settled(replace(session, minutes=sum(numbers.values()) + 5)))
            replies.append(ComparisonSchema().dumps(compare_sessions(bench, [PLAIN, COIN])))
    assert replies[0] == replies[1]
    assert "number:pace" in replies[0]
