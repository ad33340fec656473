import pytest

from gridwright import load_rules
from gridwright.lab.bot_strength import strength_of, with_strong_bot


def test_bots_are_ranked_by_kind_and_then_by_effort():
    names = ["random", "greedy,no-toss", "steady", "mcts:50", "mcts", "expert:2", "gridwright-expert", "expert:20"]
    assert sorted(set(names), key=strength_of) == names


@pytest.mark.parametrize(
    ("names", "stronger"),
    [
        (("steady,no-toss", "steady"), ("expert,no-toss", "expert")),
        (("blocker", "greedy"), ("blocker", "expert")),
        (("random", "steady"), ("random", "expert")),
        (("expert:2", "expert:2"), ("expert", "expert")),
        (("expert:20", "steady"), ("expert:20", "steady")),
        (("blocker", "blocker"), ("blocker", "blocker")),
    ],
)
def test_the_strong_bot_takes_the_seats_of_the_strongest_bot_that_plays_to_win(names, stronger, plugins):
    assert with_strong_bot(names, load_rules("shape-wars", plugins), 2) == stronger
