from math import ceil
from random import Random

import pytest
from scipy import stats

from gridwright import Metric
from gridwright.lab.comparison import compare
from gridwright.lab.metrics import METRICS, Rating
from gridwright.lab.probes import PROBES
from gridwright.lab.sample import Record, Sample
from gridwright.lab.statistics import (
    Figure,
    Interval,
    Levels,
    ListedTally,
    Tally,
    difference,
    figure,
    games_to_settle,
    judge,
    verdict,
)

RATE, MEAN = METRICS["first_mover"], METRICS["margin"]
LEVELS = Levels(0.05 / 3, 0.05 / 3)


def tally(values):
    made = Tally()
    for value in values:
        made.add(value)
    return made


def rate(successes, n):
    return tally([1] * successes + [0] * (n - successes))


# Newcombe's two papers in Statistics in Medicine 17 (1998): method 3 for one proportion, method 10 for two.
@pytest.mark.parametrize(
    ("successes", "n", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilson_intervals_match_published_values(successes, n, low, high):
    found = figure(RATE, rate(successes, n))
    assert (found.low, found.high) == pytest.approx((low, high), abs=5e-5)


@pytest.mark.parametrize(
    ("other", "base", "low", "high"),
    [
        ((56, 70), (48, 80), 0.0524, 0.3339),
        ((9, 10), (3, 10), 0.1705, 0.8090),
        ((5, 56), (0, 29), -0.0381, 0.1926),
        ((0, 10), (0, 20), -0.1611, 0.2775),
    ],
)
def test_newcombe_intervals_match_published_values(other, base, low, high):
    assert difference(RATE, rate(*base), rate(*other))[1:] == pytest.approx((low, high), abs=5e-5)


def test_much_the_smaller_arm_of_a_rate_gets_an_exact_interval():
    exact = stats.binomtest(1, 15).proportion_ci(method="exact")
    assert difference(RATE, Tally(10**9, 0, 0), rate(1, 15))[1:] == pytest.approx(tuple(exact), abs=1e-6)


def test_student_and_welch_intervals_match_scipy():
    base, other = [16, 24, 12, 28, 18, 18, 22], [34, 20, 50, 26, 40]
    found = figure(MEAN, tally(base))
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_1samp(base, 0).confidence_interval()))
    welch = stats.ttest_ind(other, base, equal_var=False).confidence_interval()
    assert difference(MEAN, tally(base), tally(other))[1:] == pytest.approx(tuple(welch))


def test_too_few_games_give_no_interval():
    assert figure(MEAN, tally([])) == Figure(None, None, None, 0)
    assert figure(MEAN, tally([4])) == Figure(4, None, None, 1)
    assert difference(MEAN, tally([4]), tally([5, 7])) == Interval(2)


def test_a_small_arm_that_varies_less_than_a_large_one_gets_the_pooled_interval():
    base, other = [2, 50, 9, 31, 4, 77, 15, 6] * 5, [3, 12, 7, 1, 9]
    pooled = stats.ttest_ind(other, base).confidence_interval()
    assert difference(MEAN, tally(base), tally(other))[1:] == pytest.approx(tuple(pooled))


def test_an_interval_stays_within_what_its_metric_can_be():
    assert figure(METRICS["minutes"], tally([10, 40])).low == 0
    assert figure(METRICS["choices"], tally([990, 1000])).high == 1000
    stars = Rating("fun", "Fun", margin=0.25)
    assert figure(stars, tally([1, 5])) == Figure(3, 1, 5, 2)
    assert difference(stars, tally([1, 5]), tally([5, 1])) == (0, -4, 4)
    assert difference(METRICS["coverage"], tally([0, 1]), tally([1, 0])) == (0, -1, 1)


@pytest.mark.parametrize("metric", [Metric("debt", "Debt"), PROBES["choices_change"]])
def test_a_mean_that_can_be_negative_is_not_cut_off_at_zero(metric):
    assert figure(metric, tally([10, 40])).low == pytest.approx(-165.6, abs=0.05)


def test_values_that_happen_not_to_vary_give_no_certainty():
    found = figure(MEAN, tally([5] * 10))
    assert found.low < 4 < 6 < found.high

    def verdict_after(games, other):
        return judge(MEAN, tally([5.1] * games), tally([other] * games), LEVELS)[1]

    assert [verdict_after(games, 5.1) for games in (10, 30, 100, 200)] == ["unclear"] * 3 + ["same"]
    assert [verdict_after(10, other) for other in (6, 15)] == ["unclear", "differs"]


@pytest.mark.parametrize(
    ("interval", "games", "expected"),
    [
        ((0.9, 0.5, 1.0), 9, "unclear"),
        ((0.0, -0.01, 0.01), 9, "unclear"),
        ((0.02, 0.01, 0.03), 5000, "same"),
        ((0.1, 0.01, 0.2), 100, "differs"),
        ((-0.1, -0.2, -0.01), 10, "differs"),
        ((0.0, -0.06, 0.04), 100, "unclear"),
    ],
)
def test_the_first_verdict_that_applies_is_given(interval, games, expected):
    assert verdict(RATE, Interval(*interval), games) == expected


@pytest.mark.parametrize(
    ("metric", "base", "other"),
    [
        (RATE, [0, 1] * 5, [0, 1] * 5),
        (RATE, [0, 1] * 5, [0, 0, 1, 1, 1] * 2),
        (RATE, [0] * 10, [0] * 9 + [1]),
        (MEAN, [5] * 10, [5] * 10),
        (MEAN, [1, 2, 3, 4, 30] * 20, [1, 2, 3, 4, 40] * 20),
    ],
)
def test_the_games_said_to_settle_a_difference_do_and_far_fewer_do_not(metric, base, other):
    times = 1 + games_to_settle(metric, tally(base), tally(other), LEVELS) / len(base)
    fewer, enough = (
        judge(metric, tally(base * it), tally(other * it), LEVELS) for it in (int(0.8 * times), ceil(times))
    )
    assert (fewer[1], enough[1] == "unclear") == ("unclear", False)


def test_no_draws_in_ten_games_each_needs_ninety_nine_more():
    def draws(games):
        return judge(METRICS["draws"], rate(0, games), rate(0, games), LEVELS)[1]

    assert games_to_settle(METRICS["draws"], rate(0, 10), rate(0, 10), LEVELS) == 99
    assert (draws(108), draws(109)) == ("unclear", "same")


def sample(rng, games, wins=0.5):
    made = Sample("spec", "id", "Label", 2)
    for _ in range(games):
        made.add(
            Record({"first_mover": rng.random() < wins, "draws": rng.random() < 0.1, "margin": rng.expovariate(0.2)})
        )
    return made


def test_intervals_widen_with_the_number_of_differences_shown():
    rng = Random(1)
    base, other = sample(rng, 50), sample(rng, 50)
    shown = compare([base, other, sample(rng, 50)]).differences
    expected = difference(RATE, base.tally("first_mover"), other.tally("first_mover"), 0.05 / len(shown))
    assert (len(shown), (shown[0].value, shown[0].low, shown[0].high)) == (6, expected)


def test_three_games_never_settle_anything():
    rng = Random(1)
    comparison = compare([sample(rng, 3, wins=0), sample(rng, 3, wins=1)])
    assert {(it.verdict, it.more_games) for it in comparison.differences} == {("unclear", 7)}
    assert comparison.summary.startswith("Too early")


def test_equal_rules_are_said_to_differ_in_no_more_than_one_comparison_in_twenty():
    rng = Random(2)
    comparisons = [compare([sample(rng, 60), sample(rng, 60)]) for _ in range(600)]
    alarms = sum(any(it.verdict == "differs" for it in comparison.differences) for comparison in comparisons)
    assert 0 < alarms <= 0.06 * 600


def test_there_is_no_verdict_before_the_last_game():
    rng = Random(1)
    early = compare([sample(rng, 200, wins=0.1), sample(rng, 200, wins=0.9)], final=False).differences[0]
    assert (early.verdict, early.sentence, early.low > 0.5) == (None, "", True)


def test_a_plugins_count_has_no_interval_below_its_least():
    rare = Tally(10, 1, 1)
    assert figure(Metric("tosses", "Tosses", margin=0.25), rare).low < 0
    assert figure(Metric("tosses", "Tosses", margin=0.25, least=0), rare).low == 0


@pytest.mark.parametrize("name", ["mean_score", "players_score"])
def test_the_interval_of_a_score_can_lie_below_zero(name):
    found = figure(METRICS[name], ListedTally.of([-12, -10, -8] * 10))
    assert found.low < found.value < found.high < 0
