import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import IllegalAction, MalformedAction
from gridwright.engine import boxes
from gridwright.engine.board.grid import grid_of

GRID = grid_of(7, 5, "square")
POSITIONS = st.sets(st.tuples(st.integers(0, 6), st.integers(0, 4)))


def cells(positions):
    return sum({GRID.at(x, y) for x, y in positions})


@given(POSITIONS)
def test_neighbours_match_the_plain_definition(positions):
    def around(steps):
        return cells((x + dx, y + dy) for x, y in positions for dx, dy in steps) & ~cells(positions)

    edges, corners = [(0, 1), (1, 0), (0, -1), (-1, 0)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    assert GRID.edge_neighbours(cells(positions)) == around(edges)
    assert GRID.corner_neighbours(cells(positions)) == around(corners)
    assert GRID.neighbours(cells(positions)) == around(edges + corners)


@given(POSITIONS, st.integers(-8, 8), st.integers(-8, 8))
def test_moved_cells_fall_off_the_edge_and_never_wrap(positions, right, down):
    assert GRID.moved(cells(positions), right, down) == cells((x + right, y + down) for x, y in positions)


@given(POSITIONS)
def test_names_and_boxes_both_give_the_cells_back(positions):
    assert GRID.named(GRID.names(cells(positions)).upper()) == cells(positions)
    assert sum(GRID.box(*box) for box in boxes(GRID, cells(positions))) == cells(positions)


def test_columns_go_on_as_in_a_spreadsheet():
    wide = grid_of(88, 88, "square")
    assert wide.names(wide.at(25, 0) | wide.at(26, 0) | wide.at(52, 1) | wide.at(87, 87)) == "z1 aa1 ba2 cj88"


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("h1", IllegalAction, "runs from a1 to g5"),
        ("a6", IllegalAction, "off the board"),
        ("a0", MalformedAction, "not a cell"),
        ("a²", MalformedAction, "not a cell"),
        ("a1 A1", MalformedAction, "named twice"),
    ],
)
def test_a_bad_cell_name_is_explained(text, error, message):
    with pytest.raises(error, match=message):
        GRID.named(text)
