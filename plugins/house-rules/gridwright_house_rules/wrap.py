from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import Board, Effect, Mark, Shade, State, Variant, hookimpl
from gridwright_shape_wars.game import homes, with_homes

VARIANT = Variant(
    "wrap",
    title="Wrap around",
    games=["shape-wars"],
    conflicts=["pie", "safe-home"],
    rule="Opposite edges of the board join. The four corners then touch, so four other cells stand for them as starts "
    "and homes: the top left, and those half a board from it diagonally, across and down.",
    order_matters=False,
)


@dataclass(frozen=True)
class JoinEdges(Effect):
    def play(self, state: State) -> State:
        grid, half = state.grid, state.grid.width // 2
        state = with_homes(state, grid.at(0, 0), grid.at(half, half), grid.at(half, 0), grid.at(0, half))
        return state.then(Board(grid.width, grid.height, shape="wrapped"))


@hookimpl(trylast=True)  # After any other variant's board.
def setup() -> Iterator[Effect]:
    yield JoinEdges()


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    if state.grid.shape == "wrapped" and not all(state.pieces):
        yield Shade(sum(homes(state)) & state.empty, label="Stands for a corner")
