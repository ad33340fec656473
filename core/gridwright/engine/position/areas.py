"""Parts of the board that an option can name: by a word, such as `centre`, or by cells and boxes: `a1+c3-f6`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING

from ..board.grid import LONGEST_SIDE, Box, Cells, Grid, boxes, column_name, grid_of
from ..errors import GridwrightError, listed

if TYPE_CHECKING:
    from .seating import Seat
    from .state import State


@dataclass(frozen=True)
class NamedArea:
    """A part of the board. `words` stand for it in a sentence, and `cells(state, seat)` finds it for a seat."""

    name: str
    words: str
    cells: Callable[[State, Seat], Cells]
    is_fixed: bool = True
    """False if it can move once set-up is over."""

    def grown(self, steps: int) -> NamedArea:
        """The area with every cell that is up to this many steps away, by edge or corner."""
        if not steps:
            return self
        cells = self.cells
        return replace(
            self,
            words=f"the cells within {steps} of {self.words}",
            cells=lambda state, seat: _grown(state.grid, cells(state, seat), steps),
        )


@lru_cache(maxsize=256)
def _grown(grid: Grid, cells: Cells, steps: int) -> Cells:
    for _ in range(steps):
        cells |= grid.neighbours(cells)
    return cells


@cache
def _centre(grid: Grid) -> Cells:
    return grid.box((grid.width - 1) // 2, (grid.height - 1) // 2, 2 - grid.width % 2, 2 - grid.height % 2)


@cache
def _edge(grid: Grid) -> Cells:
    return grid.cells & ~grid.box(1, 1, grid.width - 2, grid.height - 2)


def _theirs(state: State, seat: Seat) -> Cells:
    return sum([state.pieces[opponent] for opponent in state.opponents(seat)])


BOARD_AREAS = (
    NamedArea("centre", "the centre", lambda state, _: _centre(state.grid)),
    NamedArea("edge", "the edge", lambda state, _: _edge(state.grid)),
    NamedArea("corners", "the corners", lambda state, _: state.grid.corners),
    NamedArea("anywhere", "the whole board", lambda state, _: state.grid.cells),
)
"""Those that depend on the board alone."""

CORE_AREAS: Mapping[str, NamedArea] = {
    area.name: area
    for area in (
        *BOARD_AREAS,
        NamedArea("mine", "your pieces", lambda state, seat: state.pieces[seat], is_fixed=False),
        NamedArea("theirs", "an opponent's pieces", _theirs, is_fixed=False),
    )
}


def find_area(value: str, named: Mapping[str, NamedArea]) -> NamedArea:
    """The area that an option's value stands for. Cells that are off the board are left out of it."""
    if value in named:
        return named[value]
    parts = read_boxes(value)

    @cache
    def on(grid: Grid) -> Cells:
        return reduce(or_, (grid.box(*box) for box in parts), 0)

    words = listed(part.replace("-", " to ") for part in value.split("+")) if parts else value
    return NamedArea(value, words, lambda state, _: on(state.grid))


@lru_cache(maxsize=256)
def read_boxes(text: str) -> tuple[Box, ...]:
    """The cells that some text lists, cut into boxes in the same way however they were written; none if it lists none.

    A space joins them as `+` does, since that is what a `+` typed into a URL becomes.
    """
    cells, grid = 0, grid_of(LONGEST_SIDE, LONGEST_SIDE, "square")
    for part in re.split(r" *\+ *| +", text):
        first, dash, last = part.partition("-")
        try:
            ends = grid.named([first]) | grid.named([last if dash else first])
        except GridwrightError:
            return ()
        cells |= grid.box(*grid.bounds(ends))
    return tuple(boxes(grid, cells))


def write_box(box: Box) -> str:
    """`c3`, or `c3-f6`."""
    first, last = f"{column_name(box.x)}{box.y + 1}", f"{column_name(box.x + box.width - 1)}{box.y + box.height}"
    return first if first == last else f"{first}-{last}"
