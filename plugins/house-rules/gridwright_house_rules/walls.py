from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import Cells, Chance, Number, Options, Scatter, State, Step, Variant, hookimpl

VARIANT = Variant(
    "walls",
    games=["shape-wars"],
    rule=lambda options: (
        f"Before play, wall off {options.pairs} pair{'' if options.pairs == 1 else 's'} of cells at random, "
        "each pair mirrored through the centre. "
        "No wall stands within the 2 × 2 block at a corner."
    ),
    options=[Number("pairs", "Pairs of walls", default=3, low=1, high=lambda game: (game.size**2 - 16) // 2)],
    order_matters=False,
)


@dataclass(frozen=True)
class BuildWalls(Chance):
    verb = "walls"
    prompt = "Build the walls"

    pairs: int

    def choices(self, state: State) -> Scatter:
        grid, reason = state.grid, "no wall may stand in the 2 × 2 block at a corner"
        allowed = grid.cells & ~(grid.corners | grid.neighbours(grid.corners))
        return Scatter(grid, allowed, self.pairs, reason, mirrored=True)

    def play(self, state: State, choice: Cells) -> State:
        return state.bar(choice)


@hookimpl
def setup(options: Options) -> Iterator[Step]:
    yield BuildWalls(options.pairs)
