from datetime import date
from itertools import product
from random import Random

import pytest
from scipy import stats

from gridwright.journal.records import Player
from gridwright.lab.people.pairs import People, sign_flip_chance
from gridwright.playtest.answers import beliefs
from gridwright.playtest.answers.belief_standings import standings
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import sessions
from gridwright_api.replies import ComparisonSchema

RULES = {"A": "shape-wars,size=9", "B": "shape-wars,coin-toss", "C": "shape-wars,size=10"}
FIVE = ["Red", "Blue", "Green", "Gold", "Grey"]


@pytest.fixture(autouse=True)
def versions(bench):
    for name, spec in RULES.items():
        rule_sets.save(bench, name, spec)


def log(bench, version, names, day=1, minutes=None, **ratings):
    """Each rating has one answer for each name."""
    players = [
        Player(name, feedback={question: answers[seat] for question, answers in ratings.items()})
        for seat, name in enumerate(names)
    ]
    sessions.log(bench, RULES[version], players, played_on=date(2026, 3, day), minutes=minutes)


def timed(bench, version, names, about, games=12, day=1):
    for game in range(games):
        log(bench, version, names, day, about + game % 3 - 1)


def rate(bench, version, answers, names=FIVE, question="fun", day=1):
    """In a ring, so that each person plays two games."""
    for seat in range(len(names)):
        pair = [names[seat - 1], names[seat]]
        log(bench, version, pair, day, **{question: [answers[seat - 1], answers[seat]]})


def compared(bench, versions="AB"):
    return compare_sessions(bench, [f"@{version}" for version in versions])


def found(comparison, metric):
    return next(difference for difference in comparison.differences if difference.metric == metric)


def test_an_evening_of_five_has_facts_and_a_favourite_but_no_verdict(bench):
    rate(bench, "A", [2, 1, 2, 2, 1])
    rate(bench, "B", [3, 3, 2, 4, 3])
    rate(bench, "C", [5, 4, 5, 5, 4], [name.upper() for name in FIVE])
    log(bench, "A", FIVE[:2], minutes=41)
    log(bench, "B", FIVE[:2], minutes=20)
    comparison = compared(bench, "ABC")
    assert comparison.seen == ["All 5 people found C more fun than A.", "B's game took 20 minutes, against 41 for A."]
    assert (comparison.favourite, found(comparison, "fun").people) == (2, People(4, 1, 0))
    assert {difference.verdict for difference in comparison.differences} == {"unclear"}
    assert comparison.samples[2].by_person["fun"]["Red"] == 5
    assert comparison.advice == ["A verdict on fun takes at least 9 people who rate each rule set."]


def test_a_split_group_has_no_favourite(bench):
    rate(bench, "A", [2, 2, 3, 4, 4])
    rate(bench, "B", [4, 4, 3, 3, 3])
    assert (compared(bench).favourite, compared(bench).seen) == (None, [])


def test_dissent_is_part_of_the_fact(bench):
    rate(bench, "A", [4, 4, 4, 4, 2])
    rate(bench, "B", [3, 3, 3, 3, 3])
    assert compared(bench).seen == ["4 of 5 people found A more fun than B, and 1 the opposite."]
    assert compared(bench).favourite == 0


def test_a_fact_says_so_when_it_leaves_out_some_of_the_raters(bench):
    rate(bench, "A", [4, 4, 4, 4, 4], question="clarity")
    rate(bench, "B", [2, 2, 2], FIVE[:3], question="clarity")
    assert compared(bench).seen == ["All 3 people who rated both found A clearer than B."]


@pytest.mark.parametrize(("count", "verdict"), [(6, "unclear"), (8, "differs"), (12, "differs")])
def test_people_who_all_rate_one_point_higher_are_compared_with_themselves(bench, count, verdict):
    for version, table in product("AB", range(count // 2)):
        ratings = [1 + table % 4 + (version == "B")] * 2
        log(bench, version, [f"P{table}", f"Q{table}"], fun=ratings)
    comparison = compared(bench)
    fun = ComparisonSchema().dump(comparison)["differences"][-1]
    assert (fun["verdict"], fun["value"], fun["caution"]) == (verdict, 1, None)
    assert fun["people"] == {"higher": count, "same": 0, "lower": 0}
    assert (fun["low"] > 0) == (verdict == "differs") == (not comparison.too_early)


def test_the_exact_test_matches_scipys():
    rng = Random(0)
    for count in range(2, 11):
        changes = [rng.randint(-4, 8) / 4 for _ in range(count)]
        theirs = stats.permutation_test([changes], sum, permutation_type="samples", vectorized=False)
        assert sign_flip_chance(changes) == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize(
    ("tables", "caution"),
    [
        ([("Red Blue", "Red Blue")], None),
        ([("Red Blue", "Green Gold")], "people"),
        ([("Red Blue", "Red Gold")], "people"),
        ([("a b", "c d"), ("e f", "g h")], "people"),
        ([("a b", "d e"), ("b c", "e f"), ("a c", "d f")], "people"),
        ([("a b", "c d"), ("e f", "g h"), ("i j", "k l")], None),
    ],
)
def test_different_people_need_three_separate_tables_on_each_side(bench, tables, caution):
    for first, second in tables:
        timed(bench, "A", first.split(), 40, 12 // len(tables))
        timed(bench, "B", second.split(), 20, 12 // len(tables))
    comparison = compared(bench)
    minutes = found(comparison, "minutes")
    assert (minutes.caution, minutes.verdict) == (caution, "unclear" if caution else "differs")
    assert comparison.advice == (["Have the same people play both A and B."] if caution else [])
    assert comparison.seen == ["B's games took 20 minutes, against 40 for A."]


def test_tables_that_disagree_are_not_outvoted_by_their_many_games(bench):
    for table, (version, about) in enumerate(zip("AAABBB", (20, 45, 60, 15, 20, 35), strict=True)):
        timed(bench, version, [f"P{table}", f"Q{table}"], about)
    assert found(compared(bench), "minutes").verdict == "unclear"


def test_seats_with_no_names_give_no_caution(bench):
    timed(bench, "A", ["Player 1", "Player 2"], 40)
    timed(bench, "B", ["Player 1", "Player 2"], 20, day=2)
    minutes = found(compared(bench), "minutes")
    assert (minutes.verdict, minutes.caution) == ("differs", None)


def test_practice_may_explain_time_and_clarity_until_the_first_rules_are_played_again(bench):
    twelve = [f"P{number}" for number in range(12)]
    for day, (version, minutes, rating) in enumerate([("A", 40, 2), ("B", 20, 4)], 1):
        for table in range(12):
            pair = [twelve[table - 1], twelve[table]]
            log(bench, version, pair, day, minutes + table % 3, clarity=[rating] * 2, fun=[rating] * 2)
    comparison = compared(bench, "BA")
    assert [(each.metric, each.verdict, each.caution) for each in comparison.differences[1:]] == [
        ("minutes", "unclear", "order"),
        ("fun", "differs", None),
        ("clarity", "unclear", "order"),
    ]
    assert comparison.advice == ["Play A again, now that people have had practice."]
    timed(bench, "A", twelve[:2], 41, games=3, day=3)
    minutes = found(compared(bench), "minutes")
    assert (minutes.verdict, minutes.caution) == ("differs", None)


def test_playing_the_first_rules_again_as_quickly_does_not_lift_the_caution(bench):
    timed(bench, "A", FIVE[:2], 40, games=20)
    timed(bench, "B", FIVE[:2], 20, games=20, day=2)
    timed(bench, "A", FIVE[:2], 20, games=2, day=3)
    minutes = found(compared(bench), "minutes")
    assert (minutes.verdict, minutes.caution) == ("unclear", "order")


def test_more_games_are_advised_once_and_only_for_a_difference_within_reach(bench):
    timed(bench, "A", FIVE[:2], 40, games=6)
    timed(bench, "B", FIVE[:2], 39, games=6)
    assert not any(difference.more_games for difference in compared(bench).differences)
    timed(bench, "C", FIVE[:2], 20, games=6)
    comparison = compared(bench, "ABC")
    assert [(each.arm, each.more_games) for each in comparison.differences if each.more_games] == [(2, 5)]
    assert comparison.advice == ["Roughly 5 more games each of A and C should settle playing time."]


@pytest.mark.parametrize(("others", "verdict"), [(FIVE[:2], "supported"), (FIVE[2:4], "unclear")])
def test_a_belief_is_not_supported_by_what_the_people_may_explain(bench, others, verdict):
    beliefs.keep(bench, "@B", "minutes", expect="lower", than="@A")
    timed(bench, "A", FIVE[:2], 40)
    timed(bench, "B", others, 20)
    (standing,) = standings(bench, "shape-wars")
    assert (standing.people.verdict, standing.people.figure.value) == (verdict, -20)
    assert ("Have the same people play both" in standing.people.sentence) == (verdict == "unclear")


def test_the_favourites_figures_are_of_the_people_whom_the_sentence_names(bench):
    rate(bench, "A", [2, 2, 2, 3, 5])
    rate(bench, "B", [5, 4, 4, 4], FIVE[:4])
    said = "Going by the 4 people who rated both, keep B, their favourite: 4.3 for fun, against 2.3 for A."
    assert compared(bench).summary == said


@pytest.mark.parametrize(
    ("games", "caution", "advice"),
    [(1, None, []), (4, "people", ["Have each person play both A and B about equally often."])],
)
def test_a_group_that_played_both_is_not_told_to_play_both(bench, games, caution, advice):
    for version, tables in [("A", ["Grey Red", "Blue Gold", "Green Gold"]), ("B", ["Gold Green", *["Red Blue"] * 2])]:
        for table in tables:
            timed(bench, version, table.split(), 20, games)
    comparison = compared(bench)
    minutes = found(comparison, "minutes")
    assert (minutes.verdict, minutes.caution, comparison.advice) == ("unclear", caution, advice)
    assert "Different people" not in minutes.sentence
