"""The rules of Hex."""

from collections.abc import Iterator
from functools import cache

from gridwright import (
    Board,
    Border,
    Cells,
    Constraint,
    Game,
    Grid,
    Grown,
    Mark,
    Number,
    Options,
    Place,
    Seat,
    State,
    Step,
    hookimpl,
)

GAME = Game(
    "hex",
    about="Join your two sides of a rhombus of hexagons.",
    surface="stones",
    options=[Number("size", "Board size", default=11, low=2, high=19)],
    sheet={
        "board": "Two players share a rhombus of {size} × {size} hexagons.",
        "place": "On your turn, place a stone on any empty cell.",
        "end": "The game ends as soon as the first player joins the top and bottom rows with a chain of stones, "
        "or the second the left and right columns.",
        "winners": "Whoever has joined their two sides wins.",
    },
    can_draw=False,
    order_matters=False,
    maker="Gridwright",
)


@cache
def goals(grid: Grid, seat: Seat) -> tuple[Cells, Cells]:
    near = grid.box(0, 0, 1, grid.height) if seat else grid.box(0, 0, grid.width, 1)
    return near, grid.mirrored(near)


def has_joined(state: State, seat: Seat) -> bool:
    near, far = goals(state.grid, seat)
    return any(chain & far for chain in state.grid.regions(state.pieces[seat], near))


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Board]:
    yield Board(options.size, options.size, shape="hex")


@hookimpl(specname="turn_steps")
def place(seat: Seat) -> Iterator[Step]:
    yield Place(seat)


@hookimpl(specname="placement_rules")
def shapes(state: State) -> Iterator[Constraint]:
    yield Grown(range(1, 2), supply=state.grid.count(state.empty))


@hookimpl
def end(state: State) -> bool:
    return any(has_joined(state, seat) for seat in state.seats)


@hookimpl
def winners(state: State) -> list[Seat]:
    return [seat for seat in state.seats if has_joined(state, seat)]


@hookimpl
def evaluate(state: State, seat: Seat) -> float:
    """The fewer stones that a seat needs to finish a chain, the better."""
    grid, (near, far), reached = state.grid, goals(state.grid, seat), 0
    for needed in range(2 * grid.width):
        reached |= sum(grid.regions(state.pieces[seat] & ~reached, near | grid.neighbours(reached)))
        if reached & far:
            return -3 * needed
        reached |= (near | grid.neighbours(reached)) & state.empty
    return -6 * grid.width


@hookimpl
def describe() -> list[Mark]:
    return [Border("top", 0), Border("bottom", 0), Border("left", 1), Border("right", 1)]
