from math import inf

import pytest

from gridwright.lab.expectation import BadExpectation, Expectation
from gridwright.lab.metrics import METRICS
from gridwright.lab.statistics import Figure

FIRST, TURNS = METRICS["first_mover"], METRICS["turns"]


@pytest.mark.parametrize(
    ("expected", "statement"),
    [
        (Expectation(TURNS, 12, 20), "Length: between 12 and 20 turns in A"),
        (Expectation(TURNS, above=1), "Length: above 1 turn in A"),
        (Expectation(FIRST, above=0), "First mover wins: above 0% in A"),
        (Expectation(FIRST, below=0.12345), "First mover wins: below 12.345% in A"),
        (Expectation(FIRST, 1 / 3, 1 / 3), "First mover wins: about 33.3% in A"),
        (Expectation(TURNS, direction="lower"), "Length: lower in A than in B"),
        (Expectation(TURNS, direction="same"), "Length: about the same in A as in B"),
    ],
)
def test_an_expectation_is_worded_in_its_metrics_unit(expected, statement):
    assert expected.statement(["A", "B"]) == statement


@pytest.mark.parametrize(
    ("expected", "is_comparison", "field"),
    [
        (Expectation(TURNS), False, "expect"),
        (Expectation(TURNS), True, "expect"),
        (Expectation(TURNS, direction="same"), False, "expect"),
        (Expectation(TURNS, 1, direction="same"), True, "expect"),
        (Expectation(FIRST, 55), False, "above"),
        (Expectation(FIRST, -0.1), False, "above"),
        (Expectation(TURNS, 9, 4), False, "below"),
        (Expectation(TURNS, 4, 4), False, "below"),
    ],
)
def test_an_expectation_that_makes_no_sense_is_refused_by_field(expected, is_comparison, field):
    with pytest.raises(BadExpectation) as refusal:
        expected.validate(is_comparison=is_comparison)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("low", "high", "games", "answer", "turns_missed"),
    [
        (13, 19, 10, "supported", (0, 0)),
        (12, 19, 10, "unclear", (0, 0)),
        (10, 23, 10, "unclear", (0, 3)),
        (20, 22, 10, "refuted", (0, 2)),
        (7, 11, 10, "refuted", (1, 5)),
        (7, 11, 9, "unclear", (0, inf)),
    ],
)
def test_a_verdict_and_a_miss_allow_for_the_whole_interval(low, high, games, answer, turns_missed):
    expected, figure = Expectation(TURNS, 12, 20), Figure((low + high) / 2, low, high, games)
    assert expected.judge(figure) == answer
    assert expected.miss_interval(figure) == tuple(turns / TURNS.margin for turns in turns_missed)


@pytest.mark.parametrize("expected", [Expectation(TURNS, 5), Expectation(TURNS, direction="same")])
def test_a_figure_with_no_interval_is_unclear(expected):
    assert expected.judge(Figure(9, None, None, 50)) == "unclear"
