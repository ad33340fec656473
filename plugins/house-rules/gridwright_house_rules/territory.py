from collections.abc import Iterator

from gridwright import Cells, Mark, Rules, Seat, Shade, State, Variant, hookimpl
from gridwright_shape_wars.game import all_have_pieces

VARIANT = Variant(
    "territory",
    games=["shape-wars"],
    rule="While everyone has a piece on the board, each region of empty cells that borders your pieces alone scores "
    "you a point a cell.",
    order_matters=False,
    maker="Gridwright",
)


def territory(state: State, seat: Seat, rules: Rules) -> Cells:
    if not all_have_pieces(state, rules):
        return 0
    grid, mine = state.grid, state.pieces[seat]
    contested = grid.edge_neighbours(sum(state.pieces) & ~mine)
    return sum(region for region in grid.regions(state.empty, grid.edge_neighbours(mine)) if not region & contested)


@hookimpl
def score(state: State, seat: Seat, rules: Rules) -> int:
    return state.grid.count(territory(state, seat, rules))


@hookimpl
def describe(state: State, rules: Rules) -> Iterator[Mark]:
    for seat in state.seats:
        if cells := territory(state, seat, rules):
            yield Shade(cells, seat, "Territory")
