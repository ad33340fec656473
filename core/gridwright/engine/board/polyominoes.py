"""Pieces of several cells, and every way to lay one on a board."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import product
from typing import TypeAlias

from ..errors import PluginError
from .grid import Cells, Grid

Form: TypeAlias = tuple[tuple[int, int], ...]
"""Cells as (column, row), pushed into the top-left corner."""

_DRAWINGS = {
    "I1": "#", "I2": "##", "I3": "###", "V3": "##/#",
    "I4": "####", "L4": "###/#", "O4": "##/##", "S4": ".##/##", "T4": "###/.#",
    "F5": ".##/##/.#", "I5": "#####", "L5": "####/#", "N5": "###/..##", "P5": "###/##", "T5": "###/.#/.#",
    "U5": "#.#/###", "V5": "###/#/#", "W5": "#/##/.##", "X5": ".#/###/.#", "Y5": "####/.#", "Z5": "##/.#/.##",
}  # fmt: skip


@dataclass(frozen=True)
class Polyomino:
    """A piece, drawn row by row: `"##/#."` has two cells above one."""

    name: str
    drawing: str
    _: KW_ONLY
    turns: bool = True
    flips: bool = True

    def __post_init__(self) -> None:
        if "#" not in self.drawing or set(self.drawing) - set("#./"):
            raise PluginError(
                f'draw the piece {self.name} with # for a cell, . for a gap and / between rows, like "##/#."'
            )

    @classmethod
    def of_sizes(cls, *sizes: int) -> tuple[Polyomino, ...]:
        """Every piece of these sizes, each named by its usual letter and its size."""
        if not set(sizes) <= {1, 2, 3, 4, 5}:
            raise PluginError("the ready-made pieces have 1 to 5 cells; draw larger ones")
        return tuple(cls(name, drawing) for name, drawing in _DRAWINGS.items() if drawing.count("#") in sizes)

    @property
    def size(self) -> int:
        """How many cells it has."""
        return self.drawing.count("#")

    @cached_property
    def form(self) -> Form:
        rows = enumerate(self.drawing.split("/"))
        return _pushed([(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"])

    def _forms(self, is_hex: bool) -> list[Form]:
        """Each way that it may lie. Hexagons turn by sixths."""
        forms = [self.form]
        for _ in range((5 if is_hex else 3) if self.turns else 0):
            forms.append(_pushed([(-y, x + y if is_hex else x) for x, y in forms[-1]]))
        if self.flips:
            forms += [_pushed([(-x - y if is_hex else -x, y) for x, y in form]) for form in forms]
        return sorted(set(forms))


def _pushed(cells: list[tuple[int, int]]) -> Form:
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple(sorted((x - left, y - top) for x, y in cells))


def layings(piece: Polyomino, grid: Grid) -> list[Cells]:
    """The cells that a piece covers in each place where it fits the board, once each."""
    found = []
    for form in piece._forms(grid.shape == "hex"):
        in_corner = sum(grid.at(x, y) for x, y in form)
        found += [grid.moved(in_corner, *by) for by in product(range(grid.width), range(grid.height))]
    return [cells for cells in dict.fromkeys(found) if cells.bit_count() == piece.size]
