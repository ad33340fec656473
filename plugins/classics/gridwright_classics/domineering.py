"""The rules of Domineering."""

from collections.abc import Iterator

from gridwright import (
    Board,
    Constraint,
    Game,
    Number,
    Options,
    Place,
    Polyomino,
    Rules,
    Seat,
    State,
    Step,
    Tray,
    hookimpl,
)

GAME = Game(
    "domineering",
    about="Lay upright dominoes against flat ones, and be the last to find room.",
    options=[
        Number("width", "Board width", default=8, low=2, high=16),
        Number("height", "Board height", default=8, low=2, high=16),
    ],
    sheet={
        "board": "Two players share a board of {width} × {height} cells.",
        "shapes": "On your turn, lay a domino on two empty cells: upright for the first player, flat for the second.",
        "end": "The game ends when a player cannot lay a domino, on their turn.",
        "winners": "The player who cannot lay a domino loses.",
    },
    can_draw=False,
    order_matters=False,
    maker="Gridwright",
)

DOMINOES = (Polyomino("upright", "#/#", turns=False), Polyomino("flat", "##", turns=False))


@hookimpl(specname="setup")
def board(options: Options) -> Iterator[Board]:
    yield Board(options.width, options.height)


@hookimpl(specname="turn_steps")
def place(seat: Seat) -> Iterator[Step]:
    yield Place(seat)


@hookimpl(specname="placement_rules")
def shapes(state: State, seat: Seat) -> Iterator[Constraint]:
    yield Tray(state.grid, [DOMINOES[seat]], f"your dominoes are two cells that lie {DOMINOES[seat].name}")


@hookimpl
def end(state: State, seat: Seat, rules: Rules) -> bool:
    return rules.is_blocked(state, seat)


@hookimpl
def winners(state: State, seat: Seat) -> tuple[Seat, ...]:
    return state.opponents(seat)
