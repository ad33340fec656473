"""Shapes that come from a set of polyominoes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..board.grid import Cells, Grid, each
from ..board.polyominoes import Polyomino, layings
from ..errors import IllegalAction
from .constraints import Listed


class Tile(NamedTuple):
    """A piece as it lies on the board."""

    piece: str
    cells: Cells
    grid: Grid

    def __str__(self) -> str:
        return self.grid.names(self.cells)


class Tray(Listed):
    """A seat may lay any one of these pieces, by naming the cells that it covers.

    Repeat a piece that the seat has several of. `reason` refuses cells that make none of them.
    """

    def __init__(
        self, grid: Grid, pieces: Iterable[Polyomino], reason: str = "you have no piece of that shape"
    ) -> None:
        self.grid = grid
        self.pieces = tuple(pieces)
        self.reason = reason

    @property
    def supply(self) -> int:
        return sum(len(piece.form) for piece in self.pieces)

    @property
    def sizes(self) -> list[int]:
        return sorted({len(piece.form) for piece in self.pieces})

    def shapes(self, anchors: Cells) -> Iterator[Tile]:
        tables, seen = [_tiles_over(piece, self.grid) for piece in dict.fromkeys(self.pieces)], set()
        for anchor in each(anchors):
            for over in tables:
                for tile in over[anchor]:
                    if tile.cells not in seen:
                        seen.add(tile.cells)
                        yield tile

    def read(self, words: Sequence[str]) -> Tile:
        cells = self.grid.named(words)
        for tile in self.shapes(cells & -cells):
            if tile.cells == cells:
                return tile
        raise IllegalAction(self.reason)


@lru_cache(maxsize=256)
def _tiles_over(piece: Polyomino, grid: Grid) -> dict[Cells, list[Tile]]:
    """The ways for a piece to cover each cell."""
    found: dict[Cells, list[Tile]] = {cell: [] for cell in each(grid.cells)}
    for tile in (Tile(piece.name, cells, grid) for cells in layings(piece, grid)):
        for cell in each(tile.cells):
            found[cell].append(tile)
    return found
