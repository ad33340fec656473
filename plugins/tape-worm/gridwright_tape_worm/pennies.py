from collections.abc import Iterator
from dataclasses import dataclass

from gridwright import (
    Cells,
    Chance,
    Grid,
    Mark,
    Metric,
    Number,
    Options,
    Scatter,
    Seat,
    State,
    Step,
    Token,
    Variant,
    hookimpl,
)

SIDE = 3


def most_pennies(game: Options) -> int:
    """A penny rules out at most 25 places for the next, so this many always fit."""
    places: int = (game.width - SIDE + 1) * (game.height - SIDE + 1)
    return places // 25


VARIANT = Variant(
    "pennies",
    games=["tape-worm"],
    rewords={"coverage": "Each penny that you have eaten scores a point."},
    replaces={"targets", "coverage"},
    rule=lambda options: (
        f"There is no grid. Scatter {options.count} {'penny' if options.count == 1 else 'pennies'} on the sheet. "
        "The first strip to overlap a penny eats it, "
        "for one point."
    ),
    options=[Number("count", "Pennies", default=20, low=1, high=most_pennies)],
)


def square(grid: Grid, penny: Cells) -> Cells:
    """The cells under a penny, which is named by its top-left cell."""
    return grid.box(*grid.position(penny), SIDE, SIDE)


@dataclass(frozen=True)
class ScatterPennies(Chance):
    verb = "pennies"
    prompt = "Scatter the pennies"

    count: int

    def choices(self, state: State) -> Scatter:
        places = state.grid.box(0, 0, state.grid.width - SIDE + 1, state.grid.height - SIDE + 1)
        reason = "a penny must lie wholly on the sheet"
        return Scatter(state.grid, places, self.count, reason, size=SIDE, what="pennies")

    def play(self, state: State, choice: Cells) -> State:
        return state.put(VARIANT.name, tuple(square(state.grid, penny) for penny in state.grid.each(choice)))


def eater(state: State, penny: Cells) -> Seat | None:
    return next((strip.seat for strip in state.placed if strip.cells & penny), None)


@hookimpl
def setup(options: Options) -> Iterator[Step]:
    yield ScatterPennies(options.count)


@hookimpl
def score(state: State, seat: Seat) -> int:
    return sum(eater(state, penny) == seat for penny in state.get(VARIANT.name, ()) if penny & state.pieces[seat])


@hookimpl
def metrics(options: Options) -> Iterator[Metric]:
    def eaten(state: State) -> float:
        return sum(score(state, seat) for seat in state.seats) / int(options.count)

    yield Metric("pennies_eaten", "Pennies eaten", "The share of the pennies that get eaten.", "share", measure=eaten)


@hookimpl
def describe(state: State) -> Iterator[Mark]:
    for penny in state.get(VARIANT.name, ()):
        box, seat = state.grid.bounds(penny), eater(state, penny)
        seats = [] if seat is None else [seat]
        yield Token("coin", box.x + SIDE / 2, box.y + SIDE / 2, size=SIDE, seats=seats, label="Penny")
