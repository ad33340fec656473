from collections import Counter
from random import Random

from gridwright import Drawn, whole_number


def read(words):
    return whole_number(*words)


def exploding(pick):
    """A three-sided die, which is rolled once more after a 3."""
    first = pick([1, 2, 3])
    return first + pick([1, 2, 3]) if first == 3 else first


def test_every_outcome_is_listed_once_however_many_picks_it_takes():
    assert list(Drawn(exploding, read)) == [1, 2, 4, 5, 6]
    assert list(Drawn(lambda pick: pick([1, 2, 2]) + pick([1, 2]), read)) == [2, 3, 4]


def test_listing_is_lazy():
    assert next(iter(Drawn(lambda pick: tuple(pick(range(10)) for _ in range(30)), read))) == (0,) * 30


def test_outcomes_have_the_odds_of_their_picks():
    rng = Random(0)
    counts = Counter(Drawn(exploding, read).sample(rng) for _ in range(9000))
    assert {outcome: round(count / 1000) for outcome, count in counts.items()} == {1: 3, 2: 3, 4: 1, 5: 1, 6: 1}
