"""How often a verdict is wrong, on made-up games whose truth is known. `pytest -s` prints the rates."""

from functools import cache

import numpy as np
import pytest
from scipy import stats

from gridwright.lab.looks import pocock_level
from gridwright.lab.metrics import METRICS
from gridwright.lab.simulation.schedules import AUTO, STRONGER
from gridwright.lab.statistics import ALPHA, Levels, Tally, judge

RATE, MEAN = METRICS["first_mover"], METRICS["margin"]
LOOSEST = Levels(ALPHA / 2, ALPHA / 2)
"""Any game with a result gives two metrics, so no comparison spends more than this on one."""
SIZES = [(10, 10), (30, 30), (100, 100), (100, 10)]


def skewed(mean):
    return lambda rng, shape: rng.exponential(mean, shape)


def long_tailed(shift):
    return lambda rng, shape: shift + 3 * rng.lognormal(0, 1, shape)


def lumpy(chance, jump):
    return lambda rng, shape: 5 + jump * (rng.random(shape) < chance)


def wins(share, draws=0.0):
    return lambda rng, shape: rng.choice([1, 0.5, 0], shape, p=[share - draws / 2, draws, 1 - share - draws / 2])


# Each pair's means are exactly one margin apart, which is where a false `same` is likeliest.
MEANS = {
    "skewed": (skewed(5), skewed(6)),
    "slightly skewed": (skewed(1), skewed(2)),
    "long-tailed": (long_tailed(0), long_tailed(1)),
    "lumpy": (lumpy(0.1, 10), lumpy(0.2, 10)),
    "rarely varying": (lumpy(0, 20), lumpy(0.05, 20)),
}
RATES = {
    "even": (wins(0.5), wins(0.55)),
    "with draws": (wins(0.3, 0.1), wins(0.25, 0.1)),
    "rare": (wins(0.01), wins(0.06)),
}


def tallies(draw, rng, trials, sizes):
    """For each trial, its tally at each size."""
    values, at = draw(rng, (trials, max(sizes))).astype(float), np.array(sizes) - 1
    totals, squares = values.cumsum(axis=1)[:, at].tolist(), (values**2).cumsum(axis=1)[:, at].tolist()
    return [list(map(Tally, sizes, *trial)) for trial in zip(totals, squares, strict=True)]


def share_ever_called(wrong, metric, base, other, games, levels, trials):
    """Every look counts, as if play never stopped before it, so this is the most that any stopping rule gives."""
    rng = np.random.default_rng(1)
    arms = [
        tallies(draw, rng, trials, sizes) for draw, sizes in zip((base, other), zip(*games, strict=True), strict=True)
    ]
    return np.mean(
        [
            any(judge(metric, *look)[1] == wrong for look in zip(*trial, levels, strict=True))
            for trial in zip(*arms, strict=True)
        ]
    )


def assert_rarely_wrong(metric, pair, games, levels, trials):
    base, other = pair
    false_differs = share_ever_called("differs", metric, other, other, games, levels, trials)
    false_same = share_ever_called("same", metric, base, other, games, levels, trials)
    print(f"false differs {false_differs:.1%}, false same {false_same:.1%}")
    assert max(false_differs, false_same) <= ALPHA


@pytest.mark.parametrize("sizes", SIZES, ids=str)
def test_a_verdict_on_a_rate_is_rarely_wrong_by_exact_enumeration(sizes):
    @cache
    def verdicts():
        base, other = ([Tally(n, count, count) for count in range(n + 1)] for n in sizes)
        return np.array([[judge(RATE, ours, theirs, LOOSEST)[1] for theirs in other] for ours in base])

    def chance(wrong, *shares):
        base, other = (stats.binom.pmf(range(n + 1), n, share) for n, share in zip(sizes, shares, strict=True))
        return base @ (verdicts() == wrong) @ other

    false_differs = max(chance("differs", share, share) for share in np.linspace(0, 1, 101))
    false_same = max(chance("same", share, min(share + RATE.margin, 1)) for share in np.linspace(0, 0.95, 96))
    print(f"false differs {false_differs:.1%}, false same {false_same:.1%}")
    assert max(false_differs, false_same) <= ALPHA


@pytest.mark.parametrize("sizes", SIZES, ids=str)
@pytest.mark.parametrize("shape", MEANS)
def test_a_verdict_on_a_mean_is_rarely_wrong(shape, sizes):
    assert_rarely_wrong(MEAN, MEANS[shape], [sizes], [LOOSEST], 1000)


@pytest.mark.slow
@pytest.mark.parametrize("shape", RATES)
def test_a_watched_rate_is_rarely_wrong_with_early_stopping(shape):
    assert_rarely_wrong(RATE, RATES[shape], AUTO.games, [look.levels(RATE.name) for look in AUTO], 1500)


def test_the_cap_settles_any_difference_between_even_rates():
    *_, last = AUTO
    half = AUTO.cap // 2
    pairs = [[Tally(AUTO.cap, it, it) for it in (half - gap // 2, half + (gap + 1) // 2)] for gap in range(400)]
    assert {judge(RATE, *pair, last.levels(RATE.name))[1] for pair in pairs} == {"same", "differs"}


@pytest.mark.parametrize("shape", MEANS)
def test_a_mean_is_rarely_wrong_with_early_stopping(shape):
    assert_rarely_wrong(MEAN, MEANS[shape], AUTO.games, [look.levels(MEAN.name) for look in AUTO], 400)


@pytest.mark.parametrize("share", [0.004, 0.01, 0.03, 0.3, 0.5])
def test_a_few_games_of_stronger_play_rarely_disagree_by_luck(share):
    games = [(1000, other) for _, other in STRONGER.games]
    levels = [look.levels(RATE.name) for look in STRONGER]
    by_luck = share_ever_called("differs", RATE, wins(share), wins(share), games, levels, 1500)
    print(f"false disagreement {by_luck:.1%}")
    assert by_luck <= ALPHA


# Pocock's constants for equally spaced looks, as z.
@pytest.mark.parametrize(("looks", "z"), [(1, 1.960), (2, 2.178), (5, 2.413), (10, 2.555)])
def test_the_level_of_each_look_matches_pococks(looks, z):
    assert stats.norm.isf(pocock_level(tuple(range(1, looks + 1)), 0.05) / 2) == pytest.approx(z, abs=1e-3)


def test_the_level_of_uneven_looks_matches_scipys_multivariate_normal():
    information = np.array([1.0, 3.0, 10.0, 12.0])
    z = np.full(4, stats.norm.isf(pocock_level(tuple(information), 0.05) / 2))
    correlation = np.sqrt(np.minimum.outer(information, information) / np.maximum.outer(information, information))
    assert stats.multivariate_normal(cov=correlation, seed=1).cdf(z, lower_limit=-z) == pytest.approx(0.95, abs=2e-4)
