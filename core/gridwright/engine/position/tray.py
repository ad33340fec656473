"""Shapes that come from a set of polyominoes, or from a row of them that is on offer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..board.grid import Cells, Grid, each, named_singly
from ..board.polyominoes import Polyomino, layings
from ..errors import IllegalAction, PluginError
from .choices import whole_number
from .constraints import Listed


@dataclass(frozen=True)
class Offer:
    """A piece in a row. `label` is short, such as its price. With a `refusal`, it is shown but cannot be taken."""

    piece: Polyomino
    label: str = ""
    refusal: str = ""


class Tile(NamedTuple):
    """A piece as it lies on the board."""

    piece: str
    cells: Cells
    grid: Grid
    offer: int | None = None
    """Its place in the row, from 0, if it was an `Offer`."""
    mark: str = ""
    """What follows its cells in an action, such as ` #3`, if an earlier piece in the tray could cover the same."""

    def __str__(self) -> str:
        return self.grid.names(self.cells) + self.mark


class Tray(Listed):
    """A seat may lay any one of these pieces, by naming the cells that it covers.

    Repeat a piece that the seat has several of. `reason` refuses cells that make none of them.
    """

    def __init__(
        self, grid: Grid, pieces: Iterable[Polyomino | Offer], reason: str = "you have no piece of that shape"
    ) -> None:
        self.grid = grid
        self.reason = reason
        items = tuple(pieces)
        self.offers = {place: item for place, item in enumerate(items) if isinstance(item, Offer)}
        """By their places in the row."""
        self._row = [item.piece if isinstance(item, Offer) else item for item in items]
        if not all(isinstance(piece, Polyomino) for piece in self._row):
            raise PluginError("a Tray holds only Polyominoes, or Offers of them")
        refused = {place for place, offer in self.offers.items() if offer.refusal}
        self._open = [place for place in range(len(items)) if place not in refused]
        self.pieces = tuple(self._row[place] for place in self._open)
        """Those that may be taken."""

    def _named_on(self, board: Grid) -> Tray:
        tray = copy(self)
        tray.grid = board
        return tray

    @property
    def supply(self) -> int:
        return sum(piece.size for piece in self.pieces)

    @property
    def sizes(self) -> list[int]:
        return sorted({piece.size for piece in self.pieces})

    def shapes(self, anchors: Cells) -> Iterator[Tile]:
        places, seen = self._different_places(), set()
        for board in range(self.grid.boards):
            if not (anchors_here := anchors & self.grid.board(board).cells):
                continue
            tables, passed = [(place, _tiles_over(self._row[place], self.grid, board)) for place in places], 0
            for anchor in each(anchors_here):
                for place, over in tables:
                    offer = place if place in self.offers else None
                    for tile in over[anchor]:
                        if tile.cells & passed:
                            continue
                        if tile.cells in seen:
                            yield Tile(*tile[:3], offer, f" #{place + 1}")
                        else:
                            seen.add(tile.cells)
                            yield tile if offer is None else Tile(*tile[:3], offer)
                passed |= anchor

    def _different_places(self) -> list[int]:
        """Copies of a piece are one choice, but each offer is a choice of its own."""
        firsts: dict[Polyomino | int, int] = {}
        for place in self._open:
            firsts.setdefault(place if place in self.offers else self._row[place], place)
        return list(firsts.values())

    def read(self, words: Sequence[str]) -> Tile:
        """Cells alone stand for the first piece that makes them. `#3` after them asks for the third in the tray."""
        places = range(len(self._row))
        if words and words[-1].startswith("#"):
            number, words = whole_number(words[-1][1:]), words[:-1]
            places = places[max(number - 1, 0) : number]
        cells = named_singly(self.grid, words)
        tiles = [tile for tile in self.shapes(cells & -cells) if tile.cells == cells]
        for place in places:
            for tile in tiles:
                if tile.piece == self._row[place].name and tile.offer == (place if place in self.offers else None):
                    return tile
        for place in places:
            if place in self.offers and any(cells == tile.cells for tile in self._alone(place).shapes(cells & -cells)):
                raise IllegalAction(self.offers[place].refusal)
        raise IllegalAction(self.reason)

    def _alone(self, place: int) -> Tray:
        return Tray(self.grid, [self._row[place]])


@lru_cache(maxsize=1024)
def _tiles_over(piece: Polyomino, grid: Grid, board: int) -> dict[Cells, list[Tile]]:
    """The ways for a piece to cover each cell of one board."""
    found: dict[Cells, list[Tile]] = {cell: [] for cell in each(grid.board(board).cells)}
    for tile in (Tile(piece.name, cells, grid) for cells in layings(piece, grid.board(board))):
        for cell in each(tile.cells):
            found[cell].append(tile)
    return found
