import pytest

from gridwright.lab.comparison import compare
from gridwright.lab.metrics import METRICS
from gridwright.lab.sample import Sample
from gridwright.lab.simulation.schedules import AUTO
from gridwright.lab.statistics import Tally, clearly_differs
from gridwright.lab.stronger_play import has_first_mover_edge


def wins(count, games):
    return Tally(games, count, count)


@pytest.mark.parametrize(
    ("stronger", "expected"),
    [(wins(14, 20), True), (wins(8, 20), False), (wins(9, 9), False), (wins(30_000, 100_000), False)],
    ids=["far apart", "within luck", "too few games", "within the margin"],
)
def test_two_bots_disagree_only_when_luck_cannot_explain_a_gap_that_matters(stronger, expected):
    assert clearly_differs(METRICS["first_mover"], wins(2800, 10_000), stronger) is expected


@pytest.mark.parametrize(
    ("first_mover", "is_edge"),
    [(wins(240, 400), True), (wins(220, 400), False), (wins(140, 400), False), (wins(5200, 10_000), False)],
)
def test_going_first_is_an_edge_only_if_that_is_clear_over_all_looks_and_may_matter(first_mover, is_edge):
    sample = Sample("a", "a", "A", 2, "bots", bots=["steady"], n=first_mover.n)
    sample.tallies["first_mover"] = first_mover
    assert has_first_mover_edge(compare([sample], look=next(iter(AUTO)))) is is_edge
