"""One sheet of a workbook, as the reading process sends it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import TypeAlias

from ..limits import MOST_CELLS

CellValue: TypeAlias = str | float | date | time | timedelta
Position: TypeAlias = tuple[int, int]
"""A row and a column, each from 0."""


@dataclass
class Worksheet:
    name: str
    values: list[list[CellValue]] = field(default_factory=list)
    """Rows of equal length, from A1. An empty cell is empty text."""
    merged: list[tuple[Position, Position]] = field(default_factory=list)
    """The first and last cell of each merged range."""
    uncalculated: list[tuple[int, str]] = field(default_factory=list)
    """The number of the row, and the text, of each formula whose result is not in the file."""
    is_too_large: bool = False

    def put(self, position: Position, text: str) -> None:
        """Set a cell's text. The sheet grows to hold it, or else is marked as too large."""
        row, column = position
        width = len(self.values[0]) if self.values else 0
        if max(row + 1, len(self.values)) * max(column + 1, width) > MOST_CELLS:
            self.is_too_large = True
            return
        self.values += ([""] * width for _ in range(len(self.values), row + 1))
        for cells in self.values if column >= width else ():
            cells += [""] * (column + 1 - width)
        self.values[row][column] = text

    def put_uncalculated(self, position: Position, formula: str) -> None:
        self.put(position, formula)
        self.uncalculated.append((position[0] + 1, formula))
