from collections.abc import Iterator

from gridwright import Avoid, Cells, Constraint, Mark, Number, Options, Seat, Shade, State, Variant, hookimpl
from gridwright_shape_wars.game import homes

VARIANT = Variant(
    "safe-home",
    games=["shape-wars"],
    requires=["opposite-corners"],
    rule="Until round {rounds} is over, a shape may not enter the quarter of the board at an opponent's home, "
    "unless you could otherwise place nothing.",
    options=[Number("rounds", "Safe rounds", default=2, low=1, high=5)],
    order_matters=False,
    maker="Gridwright",
)


def quarter(state: State, seat: Seat) -> Cells:
    side = state.grid.width // 2
    x, y = state.grid.position(homes(state)[seat])
    return state.grid.box(max(x - side + 1, 0), max(y - side + 1, 0), side, side)


@hookimpl
def placement_rules(state: State, seat: Seat, options: Options) -> Iterator[Constraint]:
    if state.round <= options.rounds:
        safe = sum(quarter(state, opponent) for opponent in state.opponents(seat))
        yield Avoid(safe, "may not enter an opponent's home quarter yet", unless_blocked=True)


@hookimpl
def describe(state: State, options: Options) -> Iterator[Mark]:
    if state.round <= options.rounds:
        for seat in state.seats:
            yield Shade(quarter(state, seat), seat, "Safe for now")
