"""Each constraint by itself, in a game made for the purpose."""

import pickle
from random import Random

import pytest

from gridwright import (
    Avoid,
    Board,
    Game,
    Grown,
    IllegalAction,
    Link,
    Place,
    PluginError,
    Shrink,
    Touch,
    Veto,
    load_rules,
)
from tests.support.everything import legal, played, plugin, variant, with_variants


def tiny(constraints, width=7, height=1, script="", **place):
    hooks = {"setup": lambda: [Board(width, height)], "turn_steps": lambda seat: [Place(seat, **place)]}
    module = plugin(Game("tiny", sheet={}), placement_rules=lambda state: constraints(state.grid), **hooks)
    return played("tiny", script, plugins=with_variants(module))


def sizes(game):
    """Those that are listed, once it is seen that drawing and checking allow the same."""
    rules, state, rng = game.rules, game.state, Random(0)
    listed = {len(text.split()) - 1 for text in legal(game)}
    assert {len(str(rules.random_action(state, rng)).split()) - 1 for _ in range(200)} == listed
    for size in range(1, 8):
        text = "place " + " ".join(f"{column}1" for column in "abcdefg"[:size])
        if size not in listed:
            with pytest.raises(IllegalAction):
                rules.apply(state, text)
    return listed


@pytest.mark.parametrize(
    ("constraints", "place", "expected"),
    [
        ([Grown(range(2, 7, 2), 9)], {}, {2, 4, 6}),
        ([Grown(range(2, 7, 2), 5)], {}, {2, 4}),
        ([Grown(range(2, 7, 2), 9)], {"size": 5, "or_fewer": True}, {2, 4}),
        ([Grown(range(2, 7, 2), 9)], {"size": 3}, {0}),
        ([Grown(range(2, 7, 2), 9), Shrink()], {"size": 5}, {4}),
        ([Grown(range(2, 7, 2), 9), Shrink()], {"size": 1}, {0}),
        ([Grown(range(1, 3), 9)], {"size": 5}, {5}),
        ([Grown(range(2, 3), 9)], {"size": 1}, {1}),
        ([Grown(range(1, 7), 3)], {"size": 5}, {0}),
        ([Grown(range(1, 7), 3), Shrink()], {"size": 5}, {3}),
        ([Grown(range(4, 5), 2), Shrink()], {}, {2}),
    ],
)
def test_the_sizes_of_grown_shapes(constraints, place, expected):
    assert sizes(tiny(lambda _: constraints, **place)) == expected


def test_a_pocket_of_a_size_that_is_stepped_over_is_not_filled():
    assert sizes(tiny(lambda grid: [Grown(range(2, 7, 2), 9), Avoid(grid.named("d1"), "no")])) == {2}


def test_a_wrong_size_is_refused_with_those_that_are_allowed():
    with pytest.raises(IllegalAction, match="must have 2, 4 or 6 cells, not 3"):
        tiny(lambda _: [Grown(range(2, 7, 2), 9)], script="place a1 b1 c1")


@pytest.mark.parametrize(("roll", "expected"), [(1, {0}), (2, {2}), (3, {3}), (6, {3})])
def test_a_variants_sizes_bind_the_games_roll(roll, expected):
    small = variant("small", {"shapes"}, placement_rules=lambda: [Grown(range(2, 4), 32)])
    assert sizes(played("shape-wars:bare,small", f"roll {roll}", plugins=with_variants(small))) == expected


@pytest.mark.parametrize("given", [[2, 4], range(6, 1, -1), 3])
def test_sizes_must_be_a_rising_range(given):
    with pytest.raises(PluginError, match="must be a rising range"):
        Grown(given, 9)


def test_a_second_source_of_shapes_is_refused_by_name():
    more = variant("more", placement_rules=lambda: [Grown(range(1, 7), 99)])
    with pytest.raises(PluginError, match=r'the plugin more failed: .* shape-wars already.*replaces={"shapes"}'):
        load_rules("shape-wars:bare,more,pieces=2", with_variants(more)).start()


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda grid: [], {"a1 b1", "a1 a2", "b1 b2", "a2 b2"}),
        (lambda grid: [Link(corners=True), Avoid(grid.named("b1 a2"), "")], {"a1 b2"}),
        (lambda grid: [Avoid(grid.named("a1"), "")], {"b1 b2", "a2 b2"}),
        (lambda grid: [Touch(grid.named("a1"), "")], {"a1 b1", "a1 a2"}),
        (lambda grid: [Touch(grid.named("a1 b1"), ""), Touch(grid.named("b2"), "")], {"b1 b2"}),
        (lambda grid: [Veto(lambda cells: grid.bounds(cells).height == 2, "")], {"a1 b1", "a2 b2"}),
    ],
)
def test_each_constraint_on_dominoes(rule, expected):
    game = tiny(lambda grid: [Grown(range(2, 3), 9), *rule(grid)], 2, 2)
    assert legal(game) == {f"place {cells}" for cells in expected}


def test_a_veto_that_reads_the_turn_later_sees_the_true_turn():
    def placement_rules(state):
        yield Veto(lambda cells: cells & state.grid.named("h8") and state.turn < 3, "may not cover h8 yet")

    plugins = with_variants(variant("later", placement_rules=placement_rules))
    game = played("shape-wars:bare,respin,later", "roll 1; respin; roll 1; " * 2 + "roll 1", plugins=plugins)
    for state in (game.state, pickle.loads(pickle.dumps(game.state))):
        assert game.rules.apply(state, "place h8").pieces[0] == state.grid.named("h8")
    with pytest.raises(IllegalAction, match="h8 yet"):
        game.rules.apply(game.moves[1].before, "place h8")
