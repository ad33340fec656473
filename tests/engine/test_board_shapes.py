"""Each shape of board against plain arithmetic on coordinates."""

import pickle
from itertools import combinations, product
from random import Random

import pytest

from gridwright import IllegalAction, PluginError, Polyomino, Scatter, Tray
from gridwright.engine import grid_of

EDGES, CORNERS = [(1, 0), (-1, 0), (0, 1), (0, -1)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]
STEPS = {"square": (EDGES, CORNERS), "wrapped": (EDGES, CORNERS), "hex": ([*EDGES, (1, -1), (-1, 1)], [])}

each_grid = pytest.mark.parametrize(
    "grid", [grid_of(*size, shape) for shape in STEPS for size in [(5, 4), (2, 7), (1, 3), (6, 1)]], ids=repr
)


def step(grid, cell, right, down):
    x, y = grid.position(cell)
    x, y = x + right, y + down
    return grid.at(x % grid.width, y % grid.height) if grid.shape == "wrapped" else grid.at(x, y)


def near(grid, cells, steps):
    return sum({step(grid, cell, *by) for cell in grid.each(cells) for by in steps})


def random_sets(grid):
    rng = Random(1)
    return [rng.getrandbits(64) & rng.getrandbits(64) & grid.cells for _ in range(40)]


@each_grid
def test_neighbours_and_slides_are_those_of_the_coordinates(grid):
    edges, corners = STEPS[grid.shape]
    for cells in random_sets(grid):
        assert grid.edge_neighbours(cells) == near(grid, cells, edges) & ~cells
        assert grid.corner_neighbours(cells) == near(grid, cells, corners) & ~cells
        assert grid.neighbours(cells) == near(grid, cells, edges + corners) & ~cells
        for by in product([-8, -1, 0, 2], repeat=2):
            assert grid.moved(cells, *by) == near(grid, cells, [by])
    assert pickle.loads(pickle.dumps(grid)) is grid


@each_grid
@pytest.mark.parametrize("corners", [False, True])
def test_a_ray_runs_until_it_is_stopped(grid, corners):
    for over, start in product(random_sets(grid), grid.each(grid.cells)):
        over, expected = grid.cells & ~over & ~start, []
        for by in STEPS[grid.shape][0] + STEPS[grid.shape][1] * corners:
            run, cell = 0, start
            while (cell := step(grid, cell, *by)) & over:
                run |= cell
            expected += [(run, cell)] if run else []
        assert sorted(grid.rays(start, over, corners=corners)) == sorted(expected)


@pytest.mark.parametrize(
    ("shape", "corners", "expected"),
    [
        ("square", False, ["a1", "c1", "b2", "a3 a4"]),
        ("square", True, ["a1 c1 b2 a3 a4"]),
        ("hex", False, ["a1", "c1 b2 a3 a4"]),
        ("wrapped", False, ["a1 c1 a3 a4", "b2"]),
    ],
)
def test_regions_follow_the_boards_links(shape, corners, expected):
    grid = grid_of(3, 4, shape)
    cells = grid.named("a1 c1 b2 a3 a4")
    assert [grid.names(it) for it in grid.regions(cells, corners=corners)] == expected
    holding = grid.regions(cells, grid.named("a4 c4"), corners=corners)
    assert [grid.names(it) for it in holding] == [it for it in expected if "a4" in it]


def test_the_ready_made_pieces_lie_in_the_published_numbers_of_ways():
    """On a wrapped board, each of the 1, 2, 6, 19 and 63 fixed polyominoes fits once for each cell."""
    grid = grid_of(7, 7, "wrapped")
    for size, free, fixed in zip(range(1, 6), [1, 1, 2, 5, 12], [1, 2, 6, 19, 63], strict=True):
        tray = Tray(grid, Polyomino.of_sizes(size))
        assert (len(tray.pieces), tray.supply, len(list(tray.shapes(grid.cells)))) == (free, free * size, fixed * 49)


@pytest.mark.parametrize(
    ("shape", "piece", "ways"),
    [
        ("square", Polyomino("L", "###/#"), 8),
        ("square", Polyomino("L", "###/#", flips=False), 4),
        ("square", Polyomino("L", "###/#", turns=False), 2),
        ("square", Polyomino("L", "###/#", turns=False, flips=False), 1),
        ("hex", Polyomino("bar", "###"), 3),
        ("hex", Polyomino("triangle", "##/#"), 2),
        ("hex", Polyomino("pistol", "###/#"), 12),
    ],
)
def test_a_piece_turns_and_flips_as_it_is_told(shape, piece, ways):
    grid = grid_of(9, 9, shape)
    assert len(list(Tray(grid, [piece, piece]).shapes(grid.named("e5")))) == ways * len(piece.form)


@pytest.mark.parametrize(("mirrored", "size"), [(False, 1), (True, 1), (False, 2), (True, 2)])
def test_a_scatter_lists_draws_and_reads_the_same_layouts(mirrored, size):
    grid, rng = grid_of(7, 3, "square"), Random(0)
    scatter = Scatter(grid, grid.cells & ~grid.named("a1"), 2, "not there", mirrored=mirrored, size=size)

    def is_read(cells):
        try:
            return scatter.read(grid.names(cells).split()) == cells
        except IllegalAction:
            return False

    read = sorted(filter(is_read, map(sum, combinations(grid.each(grid.cells), 4 if mirrored else 2))))
    assert read
    assert sorted(scatter) == read == sorted({scatter.sample(rng) for _ in range(3000)})


def test_a_scatter_that_cannot_fit_says_so():
    grid = grid_of(2, 2, "square")
    with pytest.raises(PluginError, match="no room to scatter 2"):
        Scatter(grid, grid.cells, 2, "", size=2).sample(Random(0))
