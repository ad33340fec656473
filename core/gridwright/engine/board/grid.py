"""The board's geometry. A set of cells is an int with one bit for each cell."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from random import Random
from string import ascii_lowercase
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from ..errors import IllegalAction, MalformedAction, quoted

Cells: TypeAlias = int
"""A set of cells. Combine sets with `|` (either), `&` (both) and `& ~` (without); 0 is empty."""

Spread: TypeAlias = Callable[[Cells], Cells]
"""Gives the other cells that are linked to a set of cells."""

BoardShape: TypeAlias = Literal["square", "hex", "wrapped"]

LONGEST_SIDE = 256

Directions: TypeAlias = tuple[tuple[int, int], ...]
"""Steps right and down to a cell's neighbours. Each stands for the step back too."""

_CELL_NAME = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,3})")


class Box(NamedTuple):
    """A rectangle of cells: its top-left column and row, counted from 0, and its size."""

    x: int
    y: int
    width: int
    height: int


def flood(cells: Cells, free: Cells, spread: Spread) -> Cells:
    """The cells, and every free cell that can be reached from them."""
    while frontier := spread(cells) & free:
        cells |= frontier
    return cells


def each(cells: Cells) -> Iterator[Cells]:
    """The cells one at a time, in reading order."""
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def pick(cells: Cells, rng: Random) -> Cells:
    """One of the cells, each as likely as the next; 0 if there are none."""
    skip = int(rng.random() * cells.bit_count())
    while skip:
        cells &= cells - 1
        skip -= 1
    return cells & -cells


def column_name(x: int) -> str:
    high, low = divmod(x, 26)
    return (ascii_lowercase[high - 1] if high else "") + ascii_lowercase[low]


class Grid:
    """A rectangular board, and the words for talking about sets of its cells."""

    shape: ClassVar[BoardShape] = "square"
    _EDGES: ClassVar[Directions] = ((1, 0), (0, 1))
    _CORNERS: ClassVar[Directions] = ((1, 1), (-1, 1))

    count = staticmethod(int.bit_count)
    each = staticmethod(each)
    pick = staticmethod(pick)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        # One spare bit ends each row, so a step sideways never lands in the next row.
        self._stride = width + 1
        self.cells: Cells = sum(((1 << width) - 1) << y * self._stride for y in range(height))
        self.corners: Cells = self.at(0, 0) | self.at(width - 1, 0) | self.at(0, height - 1)
        self.corners |= self.at(width - 1, height - 1)
        self._shifts = [down * self._stride + right for right, down in self._EDGES + self._CORNERS]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.width}, {self.height})"

    def __reduce__(self) -> tuple[object, tuple[int, int, BoardShape]]:
        return grid_of, (self.width, self.height, self.shape)

    def at(self, x: int, y: int) -> Cells:
        """The cell in column `x` of row `y`, counted from 0; empty if that is off the board."""
        return 1 << y * self._stride + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def box(self, x: int, y: int, width: int, height: int) -> Cells:
        """A rectangle of cells; empty unless all of it is on the board."""
        if min(x, y) < 0 or min(width, height) < 1 or x + width > self.width or y + height > self.height:
            return 0
        return _block(width, height, self._stride) << y * self._stride + x

    def position(self, cell: Cells) -> tuple[int, int]:
        """The column and row of one cell."""
        y, x = divmod(cell.bit_length() - 1, self._stride)
        return x, y

    def bounds(self, cells: Cells) -> Box:
        """The smallest rectangle that holds the cells."""
        _, top = self.position(cells & -cells)
        _, bottom = self.position(cells)
        columns = 0
        for y in range(top, bottom + 1):
            columns |= cells >> y * self._stride
        columns &= (1 << self.width) - 1
        left = (columns & -columns).bit_length() - 1
        return Box(left, top, columns.bit_length() - left, bottom - top + 1)

    def edge_neighbours(self, cells: Cells) -> Cells:
        """The other cells that share an edge with any of these."""
        row = self._stride
        return (cells << 1 | cells >> 1 | cells << row | cells >> row) & (self.cells ^ cells)

    def corner_neighbours(self, cells: Cells) -> Cells:
        """The other cells that lie corner to corner with any of these."""
        beside = cells << 1 | cells >> 1
        return (beside << self._stride | beside >> self._stride) & (self.cells ^ cells)

    def neighbours(self, cells: Cells) -> Cells:
        """The other cells that touch any of these, by an edge or a corner."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self._stride | wide >> self._stride) & (self.cells ^ cells)

    def moved(self, cells: Cells, right: int = 0, down: int = 0) -> Cells:
        """The cells slid across the board. Those that slide off it are lost."""
        staying, distance = cells & _staying(self, right, down), down * self._stride + right
        return staying << distance if distance > 0 else staying >> -distance

    def mirrored(self, cells: Cells) -> Cells:
        """The cells on the far side of the board's centre."""
        return sum(self.at(self.width - 1 - x, self.height - 1 - y) for x, y in map(self.position, each(cells)))

    def regions(self, cells: Cells, holding: Cells = -1, *, corners: bool = False) -> Iterator[Cells]:
        """The parts of a set that are linked edge to edge or, with `corners`, by those too.

        With `holding`, only the parts that hold one of those cells.
        """
        spread = self.neighbours if corners else self.edge_neighbours
        while starts := cells & holding:
            region = flood(starts & -starts, cells, spread)
            cells ^= region
            yield region

    def rays(self, cells: Cells, over: Cells, *, corners: bool = True) -> Iterator[tuple[Cells, Cells]]:
        """For each direction, the unbroken runs of `over` that lead straight from these cells, and where they stop.

        A run stops at the first cell that is not in `over`, or nowhere if it leaves the board.
        A direction with no run is left out.
        """
        stops = self.cells & ~over
        for shift in self._shifts if corners else self._shifts[: len(self._EDGES)]:
            if front := cells << shift & over:
                run = front
                while front := front << shift & over:
                    run |= front
                yield run, run << shift & stops
            if front := cells >> shift & over:
                run = front
                while front := front >> shift & over:
                    run |= front
                yield run, run >> shift & stops

    def names(self, cells: Cells) -> str:
        """The cells as a spreadsheet names them, in reading order: `a1 b1 a2`."""
        return " ".join([_name(cell.bit_length(), self._stride) for cell in each(cells)])

    def named(self, names: str | Iterable[str]) -> Cells:
        """The cells with these names. Refuses a name that is repeated or not on the board."""
        cells = 0
        for name in names.split() if isinstance(names, str) else names:
            if (cell := _named(self, name.lower())) & cells:
                raise MalformedAction(f"{name.lower()} is named twice")
            cells |= cell
        return cells


class HexGrid(Grid):
    """A rhombus of hexagons: each row lies half a cell to the right of the row above."""

    shape = "hex"
    _EDGES = ((1, 0), (0, 1), (-1, 1))
    _CORNERS = ()

    def edge_neighbours(self, cells: Cells) -> Cells:
        row = self._stride
        above, below = (cells | cells << 1) >> row, (cells << 1 | cells) << row - 1
        return (cells << 1 | cells >> 1 | above | below) & (self.cells ^ cells)

    def corner_neighbours(self, cells: Cells) -> Cells:
        """None, since hexagons that touch always share an edge."""
        return 0

    def neighbours(self, cells: Cells) -> Cells:
        return self.edge_neighbours(cells)


class WrappedGrid(Grid):
    """A board whose opposite edges join."""

    shape = "wrapped"

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._left, self._top = self.box(0, 0, 1, height), self.box(0, 0, width, 1)
        self._to_bottom = (height - 1) * self._stride

    def _beside(self, cells: Cells) -> Cells:
        left, across = self._left, self.width - 1
        return (cells << 1 | cells >> 1) & self.cells | (cells & left) << across | cells >> across & left

    def _above_and_below(self, cells: Cells) -> Cells:
        row, down = self._stride, self._to_bottom
        return cells << row | cells >> row | (cells & self._top) << down | cells >> down

    def edge_neighbours(self, cells: Cells) -> Cells:
        return (self._beside(cells) | self._above_and_below(cells)) & (self.cells ^ cells)

    def corner_neighbours(self, cells: Cells) -> Cells:
        return self._above_and_below(self._beside(cells)) & (self.cells ^ cells)

    def neighbours(self, cells: Cells) -> Cells:
        wide = cells | self._beside(cells)
        return (wide | self._above_and_below(wide)) & (self.cells ^ cells)

    def moved(self, cells: Cells, right: int = 0, down: int = 0) -> Cells:
        """Cells that slide off one edge come back at the other."""
        right, down = right % self.width, down % self.height
        cells = Grid.moved(self, cells, right) | Grid.moved(self, cells, right - self.width)
        return Grid.moved(self, cells, 0, down) | Grid.moved(self, cells, 0, down - self.height)

    def rays(self, cells: Cells, over: Cells, *, corners: bool = True) -> Iterator[tuple[Cells, Cells]]:
        for right, down in self._EDGES + self._CORNERS if corners else self._EDGES:
            for step in ((right, down), (-right, -down)):
                run, front = 0, cells
                while front := self.moved(front, *step) & over & ~run:
                    run |= front
                if run:
                    yield run, self.moved(run, *step) & ~over


def boxes(grid: Grid, cells: Cells) -> list[Box]:
    """A set of cells as rectangles, each grown right and then down from its first cell."""
    if cells and grid.box(*(whole := grid.bounds(cells))) == cells:
        return [whole]
    found = []
    while cells:
        x, y = grid.position(next(each(cells)))
        width = height = 1
        while cells & grid.at(x + width, y):
            width += 1
        while (row := grid.box(x, y + height, width, 1)) and cells & row == row:
            height += 1
        found.append(Box(x, y, width, height))
        cells &= ~grid.box(x, y, width, height)
    return found


GRIDS = {kind.shape: kind for kind in (Grid, HexGrid, WrappedGrid)}


@lru_cache(maxsize=4096)
def _name(bit_length: int, stride: int) -> str:
    y, x = divmod(bit_length - 1, stride)
    return f"{column_name(x)}{y + 1}"


@lru_cache(maxsize=4096)
def _named(grid: Grid, name: str) -> Cells:
    if not (match := _CELL_NAME.fullmatch(name)):
        raise MalformedAction(f"{quoted(name)} is not a cell; cells are named like a1")
    *high, low = map(ascii_lowercase.index, match[1])
    if not (cell := grid.at(low + sum(26 * (letter + 1) for letter in high), int(match[2]) - 1)):
        last = grid.names(grid.at(grid.width - 1, grid.height - 1))
        raise IllegalAction(f"{name} is off the board, which runs from a1 to {last}")
    return cell


@lru_cache(maxsize=1024)
def _block(width: int, height: int, stride: int) -> Cells:
    """A rectangle in the top-left corner."""
    column = ((1 << height * stride) - 1) // ((1 << stride) - 1)
    return column * ((1 << width) - 1)


@lru_cache(maxsize=1024)
def _staying(grid: Grid, right: int, down: int) -> Cells:
    """The cells that are still on the board after a slide."""
    return grid.box(max(0, -right), max(0, -down), grid.width - abs(right), grid.height - abs(down))


@cache
def grid_of(width: int, height: int, shape: BoardShape, /) -> Grid:
    """The one grid of each size and shape, so that states compare grids by identity."""
    return GRIDS[shape](width, height)
