from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gridwright import (
    Cells,
    Chance,
    Choices,
    Grid,
    IllegalAction,
    Mark,
    Metric,
    Number,
    Options,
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
    replaces={"targets", "coverage"},
    rule="There is no grid. Scatter {count} pennies on the sheet. The first strip to overlap a penny eats it, "
    "for one point, and the highest score wins.",
    options=[Number("count", "Pennies", default=20, low=1, high=most_pennies)],
)


def square(grid: Grid, penny: Cells) -> Cells:
    """The cells under a penny, which is named by its top-left cell."""
    return grid.box(*grid.position(penny), SIDE, SIDE)


class Scatterings(Choices[Cells]):
    def __init__(self, grid: Grid, count: int) -> None:
        self.grid = grid
        self.count = count
        self.places = grid.box(0, 0, grid.width - SIDE + 1, grid.height - SIDE + 1)

    def crowded_by(self, penny: Cells) -> Cells:
        near = penny | self.grid.neighbours(penny)
        return near | self.grid.neighbours(near)

    def __iter__(self) -> Iterator[Cells]:
        def scatter(pennies: Cells, places: Cells) -> Iterator[Cells]:
            if self.grid.count(pennies) == self.count:
                yield pennies
                return
            for penny in self.grid.each(places):
                places &= ~penny
                yield from scatter(pennies | penny, places & ~self.crowded_by(penny))

        return scatter(0, self.places)

    def sample(self, rng: Random) -> Cells:
        pennies, places = 0, self.places
        while self.grid.count(pennies) < self.count:
            if penny := self.grid.at(rng.randrange(self.grid.width), rng.randrange(self.grid.height)) & places:
                pennies |= penny
                places &= ~self.crowded_by(penny)
        return pennies

    def read(self, words: Sequence[str]) -> Cells:
        pennies = self.grid.named(words)
        if len(words) != self.count:
            raise IllegalAction(f"name the top-left cell of {self.count} pennies, not {len(words)}")
        if pennies & ~self.places:
            raise IllegalAction("a penny must lie wholly on the sheet")
        if any(self.crowded_by(penny) & pennies != penny for penny in self.grid.each(pennies)):
            raise IllegalAction("pennies may not overlap")
        return pennies

    def write(self, choice: Cells) -> str:
        return self.grid.names(choice)


@dataclass(frozen=True)
class Scatter(Chance):
    verb = "pennies"
    prompt = "Scatter the pennies"

    count: int

    def choices(self, state: State) -> Scatterings:
        return Scatterings(state.grid, self.count)

    def play(self, state: State, choice: Cells) -> State:
        return state.put(VARIANT.name, tuple(square(state.grid, penny) for penny in state.grid.each(choice)))


def eater(state: State, penny: Cells) -> Seat | None:
    return next((strip.seat for strip in state.placed if strip.cells & penny), None)


@hookimpl
def setup(options: Options) -> Iterator[Step]:
    yield Scatter(options.count)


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
