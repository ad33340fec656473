from random import Random

import pytest
from scipy import stats

from gridwright.lab.comparison import compare
from gridwright.lab.metrics import METRICS
from gridwright.lab.sample import Record, Sample
from gridwright.lab.statistics import Figure, Interval, Tally, difference, figure, games_to_settle, verdict

RATE, MEAN = METRICS["first_mover"], METRICS["margin"]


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


def test_student_and_welch_intervals_match_scipy():
    base, other = [3, 7, 1, 9, 4, 4, 6], [12, 5, 20, 8, 15]
    found = figure(MEAN, tally(base))
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_1samp(base, 0).confidence_interval()))
    welch = stats.ttest_ind(other, base, equal_var=False).confidence_interval()
    assert difference(MEAN, tally(base), tally(other))[1:] == pytest.approx(tuple(welch))


def test_too_few_games_give_no_interval():
    assert figure(MEAN, tally([])) == Figure(None, None, None, 0)
    assert figure(MEAN, tally([4])) == Figure(4, None, None, 1)
    assert difference(MEAN, tally([4]), tally([5, 7])) == Interval(2)


def test_values_that_never_vary_are_handled():
    assert difference(MEAN, tally([0.1] * 30), tally([0.1] * 70)) == (0, 0, 0)
    assert difference(MEAN, tally([2] * 12), tally([5] * 12)) == (3, 3, 3)
    assert difference(MEAN, tally([2] * 12), tally([4, 6] * 6)).low > 2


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


@pytest.mark.parametrize("wins", [10, 12, 14])
def test_the_games_said_to_settle_a_difference_roughly_do(wins):
    def found(times):
        interval = difference(RATE, rate(10 * times, 20 * times), rate(wins * times, 20 * times))
        return verdict(RATE, interval, 20 * times), games_to_settle(RATE, interval, 20 * times)

    assert found(1)[0] == "unclear"
    times = 1 + found(1)[1] / 20
    assert found(round(times * 1.4))[0] != "unclear"
    assert found(max(round(times * 0.6), 1))[0] == "unclear"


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
