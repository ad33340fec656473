"""A board for each seat, in one grid."""

import pickle
from random import Random

import pytest

from gridwright import (
    Avoid,
    Board,
    Game,
    Grown,
    IllegalAction,
    OnBoard,
    OneCell,
    Place,
    Polyomino,
    Registry,
    Scatter,
    Token,
    Tray,
    load_rules,
)
from gridwright.engine import boxes, grid_of, on_first_board, picture
from tests.support.everything import plugin


def rules_with(*constraints, shapes=lambda state: Grown(range(2, 3), 99), **hooks):
    game = plugin(
        Game("own", sheet={}, players=(1, 2, 3)),
        setup=lambda: [Board(3, 3, per_seat=True)],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=lambda state, seat: [shapes(state), *(rule(state, seat) for rule in constraints)],
        **hooks,
    )
    return load_rules("own", Registry([game]))


def dominoes(state):
    return Tray(state.grid, Polyomino.of_sizes(2))


@pytest.mark.parametrize("shape", ["square", "hex", "wrapped"])
def test_each_board_has_the_geometry_of_a_single_one_and_nothing_links_across(shape):
    single, grid, rng = grid_of(4, 3, shape), grid_of(4, 3, shape, 3), Random(0)
    words = [
        lambda grid, cells: grid.edge_neighbours(cells),
        lambda grid, cells: grid.corner_neighbours(cells),
        lambda grid, cells: grid.neighbours(cells),
        lambda grid, cells: grid.mirrored(cells),
        lambda grid, cells: grid.moved(cells, 1, 2),
        lambda grid, cells: grid.moved(cells, -1, -4),
        lambda grid, cells: sum({run | stop for run, stop in grid.rays(cells & -cells, grid.cells & ~cells)}),
    ]
    for _ in range(100):
        cells, seat = rng.getrandbits(15) & single.cells or 1, rng.randrange(3)
        own = grid.board(seat).named(single.names(cells))
        assert grid.bounds(own) == single.bounds(cells)
        for word in words:
            for asked in (grid, grid.board(seat)):
                expected = [word(single, cells) if board == seat else 0 for board in range(3)]
                assert on_first_board(grid, word(asked, own)) == expected


def test_a_place_is_on_every_board_unless_one_is_named():
    grid = grid_of(3, 3, "square", 2)
    assert grid.names(grid.at(1, 0)) == "b1@0 b1@1"
    assert grid.board(1).names(grid.named("b1")) == "b1@0 b1"
    assert grid.board(0).named("B1@1") == grid.board(1).at(1, 0)
    assert grid.count(grid.corners) == 8
    assert grid.count(grid.board(1).corners) == 4
    assert boxes(grid, grid.named("b1@1 c1@1")) == [(1, 4, 2, 1)]
    assert pickle.loads(pickle.dumps(grid.board(1))) is grid.board(1)
    with pytest.raises(IllegalAction, match="the boards are @0 to @1"):
        grid.named("a1@2")
    with pytest.raises(IllegalAction, match=r"a4 is off the board, which runs from a1 to c3$"):
        grid.named("a4")


@pytest.mark.parametrize("source", [{}, {"shapes": dominoes}], ids=["grown", "tray"])
def test_a_seat_places_on_its_own_board_and_names_its_cells_there(source):
    rules = rules_with(**source)
    state = rules.apply(rules.start(3), "place a1 a2")
    assert len(actions := {str(action) for action in rules.legal_actions(state)}) == 12
    assert "place a1 a2" in actions
    assert str(rules.question(state).read("place a1@1 a2@1")) == "place a1 a2"
    assert state.grid.names(sum(rules.apply(state, "place a1 a2").pieces)) == "a1@0 a2@0 a1@1 a2@1"
    with pytest.raises(IllegalAction, match="must lie on your own board"):
        rules.apply(state, "place a1@2 a2@2")


@pytest.mark.parametrize("source", [{}, {"shapes": dominoes}], ids=["grown", "tray"])
def test_a_rule_can_send_a_shape_to_another_board(source):
    rules = rules_with(lambda state, seat: OnBoard(state.opponents(seat), "must go to an opponent"), **source)
    state = rules.start(3)
    assert len(actions := {str(action) for action in rules.legal_actions(state)}) == 24
    assert {"place a1@1 a2@1", "place a1@2 a2@2"} <= actions
    with pytest.raises(IllegalAction, match="must go to an opponent"):
        rules.apply(state, "place a1 a2")
    with pytest.raises(IllegalAction):
        rules.apply(state, "place a3@1 a1@2")


def test_a_rule_that_was_written_for_one_board_holds_on_each():
    rules = rules_with(lambda state, _: Avoid(state.grid.named("b2"), "may not cover the middle"))
    state = rules.apply(rules.start(2), "place a1 a2")
    assert len(list(rules.legal_actions(state))) == 8


def test_a_step_about_one_board_names_cells_there_and_one_about_several_asks_whose():
    grid = grid_of(3, 3, "square", 2)
    own = grid.board(1).cells
    assert OneCell(grid, own, "no").read(["a1"]) == Scatter(grid, own, 1, "no").read(["a1"]) == grid.named("a1@1")
    assert OneCell(grid, grid.cells, "no").write(grid.named("a1@1")) == "a1@1"
    for choices in (OneCell(grid, grid.cells, "no"), Scatter(grid, grid.cells, 1, "no")):
        with pytest.raises(IllegalAction, match="say whose board"):
            choices.read(["a1"])


def test_a_token_is_drawn_on_the_boards_of_its_seats_or_on_all():
    rules = rules_with(describe=lambda: [Token("ring", 0.5, 0.5, seats=[2]), Token("dot", 1.5, 1.5)])
    tokens = picture(rules, rules.start(3))["tokens"]
    assert [(token["look"], token["y"]) for token in tokens] == [
        ("ring", 8.5),
        ("dot", 1.5),
        ("dot", 5.5),
        ("dot", 9.5),
    ]
