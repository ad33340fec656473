"""The 21 pieces, and every way to lay each on a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from gridwright import Cells, Grid, IllegalAction, Listed

Form = tuple[tuple[int, int], ...]

# Each piece is drawn row by row, and named by its usual letter and its size.
DRAWINGS = {
    "I1": "#", "I2": "##", "I3": "###", "V3": "##/#",
    "I4": "####", "L4": "###/#", "O4": "##/##", "S4": ".##/##", "T4": "###/.#",
    "F5": ".##/##/.#", "I5": "#####", "L5": "####/#", "N5": "###/..##", "P5": "###/##", "T5": "###/.#/.#",
    "U5": "#.#/###", "V5": "###/#/#", "W5": "#/##/.##", "X5": ".#/###/.#", "Y5": "####/.#", "Z5": "##/.#/.##",
}  # fmt: skip

PIECES: dict[str, Form] = {
    name: tuple((x, y) for y, row in enumerate(drawing.split("/")) for x, mark in enumerate(row) if mark == "#")
    for name, drawing in DRAWINGS.items()
}


class Tile(NamedTuple):
    """A piece as it lies on the board."""

    piece: str
    cells: Cells
    grid: Grid

    def __str__(self) -> str:
        return self.grid.names(self.cells)


def orientations(form: Form) -> list[Form]:
    """A piece turned and flipped every way, each pushed into the top-left corner."""
    found = set()
    for across, down, swap in product((1, -1), (1, -1), (False, True)):
        cells = [(y * across, x * down) if swap else (x * across, y * down) for x, y in form]
        left, top = min(x for x, _ in cells), min(y for _, y in cells)
        found.add(tuple(sorted((x - left, y - top) for x, y in cells)))
    return sorted(found)


@cache
def tiles(grid: Grid) -> dict[Cells, Tile]:
    found = {}
    for name, piece in PIECES.items():
        for form, left, top in product(orientations(piece), range(grid.width), range(grid.height)):
            if all(cells := [grid.at(left + x, top + y) for x, y in form]):
                found[sum(cells)] = Tile(name, sum(cells), grid)
    return found


@cache
def tiles_over(grid: Grid) -> dict[tuple[Cells, str], list[Tile]]:
    """The ways for each piece to cover each cell."""
    found: dict[tuple[Cells, str], list[Tile]] = {key: [] for key in product(grid.each(grid.cells), PIECES)}
    for tile in tiles(grid).values():
        for cell in grid.each(tile.cells):
            found[cell, tile.piece].append(tile)
    return found


@dataclass
class Tray(Listed):
    """The ways to lay one of a seat's unused pieces."""

    grid: Grid
    unused: Sequence[str]

    @property
    def supply(self) -> int:
        return sum(len(PIECES[name]) for name in self.unused)

    def shapes(self, anchors: Cells) -> Iterator[Tile]:
        over, done = tiles_over(self.grid), 0
        for anchor in self.grid.each(anchors):
            for name in self.unused:
                yield from (tile for tile in over[anchor, name] if not tile.cells & done)
            done |= anchor

    def read(self, words: Sequence[str]) -> Tile:
        if not (tile := tiles(self.grid).get(self.grid.named(words))):
            raise IllegalAction("a piece is one to five cells, linked edge to edge")
        if tile.piece not in self.unused:
            raise IllegalAction("you have already used that piece")
        return tile
