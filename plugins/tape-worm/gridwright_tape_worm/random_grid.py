from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gridwright import (
    Chance,
    Drawn,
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
Ruling = tuple[Positions, Positions]


@dataclass(frozen=True)
class RuleAtRandom(Chance):
    verb = "grid"
    prompt = "Rule the grid"

    gaps: range

    def draw_side(self, side: int, pick: Callable[[range], int]) -> Positions:
        lines = [0]
        while (line := lines[-1] + pick(self.gaps)) < side:
            lines.append(line)
        return tuple(lines[1:])

    def read_side(self, side: int, word: str) -> Positions:
        lines = tuple(sorted(map(whole_number, word.split(","))))
        if any(after - before not in self.gaps for before, after in pairwise((0, *lines))):
            raise IllegalAction(f"each gap must be from {self.gaps[0]} to {self.gaps[-1]}")
        if not side - self.gaps[-1] <= lines[-1] < side:
            raise IllegalAction("the lines must go on for as long as they are strictly inside the sheet")
        return lines

    def choices(self, state: State) -> Drawn[Ruling]:
        width, height = state.grid.width, state.grid.height

        def read(words: Sequence[str]) -> Ruling:
            if len(words) != 2:
                raise MalformedAction("give the lines across and then the lines down, like 3,7,11 2,5,10")
            return self.read_side(width, words[0]), self.read_side(height, words[1])

        def write(ruling: Ruling) -> str:
            return " ".join(",".join(map(str, lines)) for lines in ruling)

        return Drawn(lambda pick: (self.draw_side(width, pick), self.draw_side(height, pick)), read, write)

    def play(self, state: State, choice: Ruling) -> State:
        return rule_lines(state, *choice)


@hookimpl
def setup(options: Options) -> Iterator[Step]:
    yield RuleAtRandom(range(options.min_gap, options.max_gap + 1))
