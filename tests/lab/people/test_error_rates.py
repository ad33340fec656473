"""How often Compare is wrong about people's games, on made-up logs whose truth is known.

`pytest -s` prints the rates. The manual's are from `ERROR_RATE_RUNS=100`.
"""

import os
from itertools import product
from math import log

import pytest

from tests.support.playtests import Playtest, people

pytestmark = pytest.mark.slow

RUNS = int(os.environ.get("ERROR_RATE_RUNS", "15"))


def in_turn(arms, count):
    return [(game % arms, people(count)) for game in range(100)]


def groups(count, size):
    """Each group keeps to one rule set."""
    return [(game % 2, people(size, f"Group {game % count} ")) for game in range(60)]


def one_after_another(*runs):
    return [(arm % 2, people(5)) for arm, games in enumerate(runs) for _ in range(games)]


def quicker(game):
    return 0.15 * log(game + 1)


IDENTICAL_RULES = {
    "same people": {
        "five": (in_turn(2, 5), {}),
        "eight": (in_turn(2, 8), {}),
        "sixteen": (in_turn(2, 16), {}),
        "three rule sets": (in_turn(3, 12), {"arms": 3}),
    },
    "different people": {
        "a club of forty": (in_turn(2, 40), {"pace": 0.3}),
        "two groups of six": (groups(2, 6), {"pace": 0.3}),
        "twelve tables": (groups(12, 2), {"pace": 0.3}),
    },
    "getting quicker": {
        "A then B": (one_after_another(30, 30), {"learning": quicker}),
        "A again, and steadily": (one_after_another(28, 30, 12), {"learning": lambda game: game / 100}),
    },
}


def ever_differs(seed, games, truth):
    playtest = Playtest(seed, **truth)
    for game in games:
        playtest.play(*game)
        if any(found.verdict == "differs" for found in playtest.compare().differences):
            return True
    return False


@pytest.mark.parametrize("kind", IDENTICAL_RULES)
def test_identical_rules_rarely_differ_at_any_look(kind):
    rates = {
        name: sum(ever_differs(seed, *case) for seed in range(RUNS)) / RUNS
        for name, case in IDENTICAL_RULES[kind].items()
    }
    print({name: f"{rate:.1%}" for name, rate in rates.items()})
    assert sum(rates.values()) / len(rates) <= 0.06


@pytest.mark.parametrize(("arms", "count"), [(2, 5), (3, 5), (3, 12)])
def test_a_game_half_as_long_again_is_found_in_twenty_games_each(arms, count):
    def is_found(seed):
        playtest = Playtest(seed, arms, times=(1, 1.5, 1))
        for game in range(20 * arms):
            playtest.play(game % arms, people(count))
        return next(found for found in playtest.compare().differences if found.metric == "minutes").verdict == "differs"

    found = sum(map(is_found, range(5 * RUNS))) / (5 * RUNS)
    print(f"found {found:.1%}")
    assert found >= 0.8


def test_the_games_that_are_advised_usually_settle_it():
    """A quarter of the rule sets are identical. The comparison is read once, when all the advised games are in."""
    truths = [{}, {"times": (1, 1.2)}, {"times": (1, 1.5)}, {"margins": (0, 3)}]
    settled = []
    for seed, (truth, games, _) in enumerate(product(truths, (6, 10, 20), range(3 * RUNS))):
        playtest = Playtest(seed, **truth)
        for game in range(2 * games):
            playtest.play(game % 2, people(5))
        for advised in playtest.compare().differences:
            if advised.more_games:
                for game in range(2 * advised.more_games):
                    playtest.play(game % 2, people(5))
                (after,) = (found for found in playtest.compare().differences if found.metric == advised.metric)
                settled.append(after.verdict != "unclear")
    print(f"settled {sum(settled)} of {len(settled)}, advised in {len(settled) / (seed + 1):.0%}")
    assert len(settled) >= RUNS / 2
    assert sum(settled) >= 0.8 * len(settled)
