from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from gridwright import (
    Chance,
    Choices,
    Grid,
    IllegalAction,
    MalformedAction,
    Number,
    Options,
    State,
    Step,
    Variant,
    hookimpl,
    whole_number,
)

from .game import rule_lines

VARIANT = Variant(
    "random-grid",
    games=["tape-worm"],
    replaces={"targets"},
    rule="The grid is ruled at random: each gap between lines is from {min_gap} to {max_gap} cells.",
    options=[
        Number("min_gap", "Smallest gap", default=2, low=1, high=11),
        Number("max_gap", "Largest gap", default=5, low=1, high=11),
    ],
    check=lambda options: "min_gap may not be more than max_gap" if options.min_gap > options.max_gap else None,
)

Positions = tuple[int, ...]


class Rulings(Choices[tuple[Positions, Positions]]):
    def __init__(self, grid: Grid, gaps: range) -> None:
        self.grid = grid
        self.gaps = gaps

    def every(self, side: int, lines: Positions = (0,)) -> Iterator[Positions]:
        if lines[-1] + self.gaps[-1] >= side:
            yield lines[1:]
        for gap in self.gaps:
            if lines[-1] + gap < side:
                yield from self.every(side, (*lines, lines[-1] + gap))

    def __iter__(self) -> Iterator[tuple[Positions, Positions]]:
        return ((xs, ys) for xs in self.every(self.grid.width) for ys in self.every(self.grid.height))

    def draw(self, side: int, rng: Random) -> Positions:
        lines = [0]
        while (line := lines[-1] + rng.choice(self.gaps)) < side:
            lines.append(line)
        return tuple(lines[1:])

    def sample(self, rng: Random) -> tuple[Positions, Positions]:
        return self.draw(self.grid.width, rng), self.draw(self.grid.height, rng)

    def read_side(self, word: str, side: int) -> Positions:
        lines = tuple(sorted(map(whole_number, word.split(","))))
        if any(after - before not in self.gaps for before, after in pairwise((0, *lines))):
            raise IllegalAction(f"each gap must be from {self.gaps[0]} to {self.gaps[-1]}")
        if not side - self.gaps[-1] <= lines[-1] < side:
            raise IllegalAction("the lines must go on for as long as they are strictly inside the sheet")
        return lines

    def read(self, words: Sequence[str]) -> tuple[Positions, Positions]:
        if len(words) != 2:
            raise MalformedAction("give the lines across and then the lines down, like 3,7,11 2,5,10")
        return self.read_side(words[0], self.grid.width), self.read_side(words[1], self.grid.height)

    def write(self, choice: tuple[Positions, Positions]) -> str:
        return " ".join(",".join(map(str, lines)) for lines in choice)


@dataclass(frozen=True)
class RuleAtRandom(Chance):
    verb = "grid"
    prompt = "Rule the grid"

    gaps: range

    def choices(self, state: State) -> Rulings:
        return Rulings(state.grid, self.gaps)

    def play(self, state: State, choice: tuple[Positions, Positions]) -> State:
        return rule_lines(state, *choice)


@hookimpl
def setup(options: Options) -> Iterator[Step]:
    yield RuleAtRandom(range(options.min_gap, options.max_gap + 1))
