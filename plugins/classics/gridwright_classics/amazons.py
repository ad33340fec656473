"""The rules of Amazons."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import Board, Cells, Decision, Effect, Game, Mark, OneCell, Rules, Seat, Shade, State, Step, hookimpl

GAME = Game(
    "amazons",
    about="Move like a queen, shoot an arrow, and be the last who can.",
    surface="stones",
    sheet={
        "board": "Two players share a board of 10 × 10 cells.",
        "start": "The first player's amazons start on a7, j7, d10 and g10, and the second's on a4, j4, d1 and g1.",
        "move": "On your turn, move one of your amazons like a queen, over empty cells. Then shoot an arrow from "
        "there in the same way. The cell that it hits is closed for good.",
        "end": "The game ends when a player cannot move, on their turn.",
        "winners": "The player who cannot move loses.",
    },
    can_draw=False,
    order_matters=False,
    maker="Gridwright",
)


@dataclass(frozen=True)
class LineUp(Effect):
    def play(self, state: State) -> State:
        return state.give(state.grid.named("a7 j7 d10 g10"), 0).give(state.grid.named("a4 j4 d1 g1"), 1)


def reach(state: State, cells: Cells) -> Cells:
    found = 0
    for run, _ in state.grid.rays(cells, state.empty):
        found |= run
    return found


def queens_move(state: State, cell: Cells) -> OneCell:
    return OneCell(state.grid, reach(state, cell), "go in a straight or diagonal line, over empty cells")


class Lift(Decision):
    verb = "lift"
    prompt = "Pick an amazon to move"

    def choices(self, state: State) -> OneCell:
        free = state.pieces[self.seat] & state.grid.neighbours(state.empty)
        return OneCell(state.grid, free, "pick one of your amazons that can move")

    def play(self, state: State, choice: Cells) -> State:
        return state.then(Land(self.seat, choice))


@dataclass(frozen=True)
class Land(Decision):
    verb = "land"
    prompt = "Pick where she goes"

    amazon: Cells

    def choices(self, state: State) -> OneCell:
        return queens_move(state, self.amazon)

    def play(self, state: State, choice: Cells) -> State:
        return state.give(self.amazon, None).give(choice, self.seat).then(Shoot(self.seat, choice))


class Shoot(Land):
    verb = "shoot"
    prompt = "Pick where her arrow falls"

    def play(self, state: State, choice: Cells) -> State:
        return state.bar(choice)


@hookimpl(specname="setup")
def board() -> Iterator[Board]:
    yield Board(10, 10)


@hookimpl(specname="setup")
def start() -> Iterator[Effect]:
    yield LineUp()


@hookimpl(specname="turn_steps")
def move(seat: Seat) -> Iterator[Step]:
    yield Lift(seat)


@hookimpl
def end(state: State, seat: Seat, rules: Rules) -> bool:
    return rules.is_blocked(state, seat)


@hookimpl
def winners(state: State, seat: Seat) -> tuple[Seat, ...]:
    return state.opponents(seat)


@hookimpl
def evaluate(state: State, seat: Seat) -> float:
    """The cells that a seat's amazons would reach in fewer moves than the other's."""
    ours, theirs, open_cells, count = state.pieces[seat], state.pieces[1 - seat], state.empty, 0
    while ours:
        ours, theirs = reach(state, ours) & open_cells, reach(state, theirs) & open_cells
        count += state.grid.count(ours & ~theirs)
        open_cells &= ~(ours | theirs)
    return count


@hookimpl
def describe(state: State, rules: Rules) -> Iterator[Mark]:
    if isinstance(step := rules.step(state), Land):
        yield Shade(step.amazon, step.seat, "The amazon that is moving")
