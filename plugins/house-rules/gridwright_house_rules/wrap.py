from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import Board, Effect, Mark, Shade, State, Variant, hookimpl
from gridwright_shape_wars.game import homes, with_homes

VARIANT = Variant(
    "wrap",
    title="Wrap around",
    games=["shape-wars"],
    conflicts={
        "pie": "a swap goes through the board's centre, and a board whose edges join has no centre",
        "safe-home": "a home's quarter lies in a corner, and a board whose edges join has no corners",
    },
    rule="Opposite edges of the board join. Wherever a rule starts a player in a corner, top left stays where it is, "
    "top right moves to half a board across from it, bottom left to half a board down, and bottom right to both.",
    order_matters=False,
    maker="Gridwright",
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
