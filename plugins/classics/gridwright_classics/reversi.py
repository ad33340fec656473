"""The rules of Reversi."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import (
    Board,
    Cells,
    Choice,
    Constraint,
    Effect,
    Game,
    Grown,
    Options,
    Place,
    Rules,
    Seat,
    State,
    Step,
    Touch,
    hookimpl,
)

GAME = Game(
    "reversi",
    about="Trap runs of your opponent's pieces, and turn them over.",
    surface="stones",
    options=[Choice("size", "Board size", default="8", choices=["4", "6", "8"])],
    sheet={
        "board": "Two players share a board of {size} × {size} cells.",
        "start": "The four middle cells start filled: the first player has the top right and bottom left of them.",
        "trap": "On your turn, place a piece so that it traps a straight or diagonal run of your opponent's pieces "
        "against one of your own.",
        "place": "You take every run that it traps.",
        "end": "If you cannot place, you are skipped. The game ends when both players are.",
        "coverage": "Each of your pieces on the board scores a point.",
        "winners": "The highest score wins.",
    },
    order_matters=False,
    maker="Gridwright",
)


@dataclass(frozen=True)
class FillMiddle(Effect):
    def play(self, state: State) -> State:
        grid, half = state.grid, state.grid.width // 2
        state = state.give(grid.box(half - 1, half - 1, 2, 2), 1)
        return state.give(grid.at(half, half - 1) | grid.at(half - 1, half), 0)


class PlaceAndTake(Place):
    def play(self, state: State, choice: Cells) -> State:
        mine, theirs = state.pieces[self.seat], state.pieces[1 - self.seat]
        return state.give(sum(run for run, stop in state.grid.rays(choice, theirs) if stop & mine), self.seat)


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Board]:
    yield Board(int(options.size), int(options.size))


@hookimpl(specname="setup")
def start() -> Iterator[Effect]:
    yield FillMiddle()


@hookimpl(specname="turn_steps")
def place(seat: Seat) -> Iterator[Step]:
    yield PlaceAndTake(seat)


@hookimpl(specname="placement_rules")
def shapes(state: State) -> Iterator[Constraint]:
    yield Grown(range(1, 2), supply=state.grid.count(state.empty))


@hookimpl(specname="placement_rules")
def trap(state: State, seat: Seat) -> Iterator[Constraint]:
    trapping = 0
    for _, stops in state.grid.rays(state.pieces[seat], state.pieces[1 - seat]):
        trapping |= stops
    yield Touch(trapping, "must trap a run of your opponent's pieces against one of yours")


@hookimpl(specname="score")
def coverage(state: State, seat: Seat) -> int:
    return state.grid.count(state.pieces[seat])


@hookimpl
def evaluate(state: State, seat: Seat, rules: Rules) -> float:
    """Corners and a choice of moves count. While the board is open, most other pieces will be turned over again."""
    grid, mine = state.grid, state.pieces[seat]
    risky = mine & grid.neighbours(grid.corners & state.empty)
    worth = (
        24 * grid.count(mine & grid.corners) - 6 * grid.count(risky) + 2 * grid.count(rules.room(state, seat).anchors)
    )
    return (worth - grid.count(mine)) * min(grid.count(state.empty) / 12, 1)
