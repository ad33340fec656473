"""Where a strip of tape can lie: on the border to begin with, and then at the tip of the worm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gridwright import Cells, Grid, IllegalAction, Listed, MalformedAction, whole_number

HEADINGS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
TURNS = {"N": "WE", "S": "WE", "E": "NS", "W": "NS"}


class Strip(NamedTuple):
    """A segment as it lies on the sheet. `x` and `y` are its top-left cell, whichever way it heads."""

    x: int
    y: int
    heading: str
    length: int
    tape: int
    grid: Grid
    cells: Cells
    """Empty if any of it is off the sheet."""

    def __str__(self) -> str:
        return f"{self.grid.names(self.grid.at(self.x, self.y))} {self.heading} {self.length}"

    @property
    def piece(self) -> str:
        return str(self.length)

    @property
    def tip(self) -> tuple[int, int]:
        """The top-left cell of its last square."""
        run = self.length - self.tape
        return self.x + run if self.heading == "E" else self.x, self.y + run if self.heading == "S" else self.y


def strip_at(grid: Grid, tape: int, x: int, y: int, heading: str, length: int) -> Strip:
    cells = grid.box(x, y, length, tape) if heading in "EW" else grid.box(x, y, tape, length)
    return Strip(x, y, heading, length, tape, grid, cells)


def strip_from(grid: Grid, tape: int, x: int, y: int, heading: str, length: int) -> Strip:
    """The strip whose first square has its top-left cell at `x`, `y`."""
    run = length - tape
    left = x - run if heading == "W" else x
    top = y - run if heading == "N" else y
    return strip_at(grid, tape, left, top, heading, length)


@lru_cache(maxsize=256)
def openings(grid: Grid, tape: int, length: int) -> list[Strip]:
    """Every strip that heads inward from the sheet's border."""
    right, bottom = grid.width - tape, grid.height - tape
    starts = [(x, y, heading) for x in range(right + 1) for y, heading in [(0, "S"), (bottom, "N")]]
    starts += [(x, y, heading) for y in range(bottom + 1) for x, heading in [(0, "E"), (right, "W")]]
    return [strip for start in starts if (strip := strip_from(grid, tape, *start, length)).cells]


@lru_cache(maxsize=16_384)
def joints(last: Strip, length: int) -> list[Strip]:
    """The strips that make a flush L with the tip: left or right, from beside it or just beyond it."""
    (x, y), tape = last.tip, last.tape
    return [
        strip
        for heading in TURNS[last.heading]
        for across, down in (HEADINGS[heading], HEADINGS[last.heading])
        if (strip := strip_from(last.grid, tape, x + across * tape, y + down * tape, heading, length)).cells
    ]


@dataclass
class Strips(Listed):
    """The ways to lay one of a seat's unused segments."""

    noun = "strip"

    grid: Grid
    tape: int
    lengths: Sequence[int]
    last: Strip | None

    @property
    def supply(self) -> int:
        return sum(self.lengths) * self.tape

    @property
    def sizes(self) -> list[int]:
        """Of any strip that could have been torn."""
        return [self.tape * length for length in range(self.tape + 1, max(self.grid.width, self.grid.height) + 1)]

    def shapes(self, anchors: Cells) -> Iterator[Strip]:
        for length in dict.fromkeys(self.lengths):
            yield from self.of_length(length)

    def of_length(self, length: int) -> list[Strip]:
        return joints(self.last, length) if self.last else openings(self.grid, self.tape, length)

    def read(self, words: Sequence[str]) -> Strip:
        if len(words) != 3 or words[1].upper() not in HEADINGS:
            raise MalformedAction("give the strip's top-left cell, its heading (N, E, S or W) and its length")
        x, y = self.grid.position(self.grid.named(words[:1]))
        heading, length = words[1].upper(), whole_number(words[2])
        if length not in self.lengths:
            raise IllegalAction(f"you have no unused segment of length {length}")
        strip = strip_at(self.grid, self.tape, x, y, heading, length)
        if not strip.cells:
            raise IllegalAction("a strip must lie wholly on the sheet")
        if strip in self.of_length(length):
            return strip
        if not self.last:
            raise IllegalAction("your first strip must have a short end on the sheet's border, and head inward")
        if heading not in TURNS[self.last.heading]:
            raise IllegalAction("a strip must turn left or right from your latest one")
        raise IllegalAction("a strip must make a flush L with the tip of your latest one")
