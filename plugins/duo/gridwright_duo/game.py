"""The rules of Duo."""

from collections.abc import Iterator

from gridwright import (
    Avoid,
    Board,
    Constraint,
    Game,
    Holding,
    Mark,
    Place,
    Polyomino,
    Seat,
    State,
    Step,
    Token,
    Touch,
    Tray,
    hookimpl,
)

GAME = Game(
    "duo",
    about="Fit 21 different pieces on the board, corner to corner.",
    sheet={
        "board": "Two players share a board of 14 × 14 cells.",
        "pieces": "Each has the 21 pieces of one to five cells.",
        "first": "Choose who goes first, and then take turns.",
        "shapes": "On your turn, place one of your unused pieces on empty cells, turned or flipped at will.",
        "start": "The first player's first piece covers e5, and the second player's covers j10.",
        "contact": "Each later piece must touch one of yours at a corner, and none of yours along an edge.",
        "end": "If you cannot place, you are skipped. The game ends when both players are.",
        "coverage": "Each cell that you cover scores a point.",
        "bonus": "Placing all 21 pieces scores 15 more, or 20 if the single cell came last.",
        "winners": "The highest score wins.",
    },
)

PIECES = Polyomino.of_sizes(1, 2, 3, 4, 5)
STARTS = ("e5", "j10")


def unused(state: State, seat: Seat) -> list[Polyomino]:
    used = {placement.shape.piece for placement in state.placed_by(seat)}
    return [piece for piece in PIECES if piece.name not in used]


@hookimpl(specname="setup")
def board() -> Iterator[Board]:
    yield Board(14, 14)


@hookimpl(specname="turn_steps")
def place(seat: Seat) -> Iterator[Step]:
    yield Place(seat)


@hookimpl(specname="placement_rules")
def shapes(state: State, seat: Seat) -> Iterator[Constraint]:
    yield Tray(state.grid, unused(state, seat), "you have no unused piece of that shape")


@hookimpl(specname="placement_rules")
def start(state: State, seat: Seat) -> Iterator[Constraint]:
    if not state.pieces[seat]:
        yield Touch(state.grid.named(STARTS[seat]), f"must cover your starting cell, {STARTS[seat]}")


@hookimpl(specname="placement_rules")
def contact(state: State, seat: Seat) -> Iterator[Constraint]:
    if mine := state.pieces[seat]:
        yield Avoid(state.grid.edge_neighbours(mine), "may not share an edge with your own pieces")
        yield Touch(state.grid.corner_neighbours(mine), "must touch one of your pieces at a corner")


@hookimpl(specname="score")
def coverage(state: State, seat: Seat) -> int:
    return state.grid.count(state.pieces[seat])


@hookimpl(specname="score")
def bonus(state: State, seat: Seat) -> int:
    if unused(state, seat):
        return 0
    return 20 if state.grid.count(state.placed_by(seat)[-1].cells) == 1 else 15


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    for seat in state.seats:
        yield Holding(seat, "Pieces", pieces=[piece.form for piece in unused(state, seat)])
        if not state.pieces[seat]:
            x, y = state.grid.position(state.grid.named(STARTS[seat]))
            yield Token("ring", x + 0.5, y + 0.5, size=0.6, seats=[seat], label="Starting cell")
