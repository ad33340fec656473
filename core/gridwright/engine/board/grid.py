"""The board's geometry. A set of cells is an int with one bit for each cell.

Where each seat has a board, they lie one below another in one grid, with a row of no cells between them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from random import Random
from string import ascii_lowercase
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from ..errors import IllegalAction, MalformedAction, PluginError, quoted

Cells: TypeAlias = int
"""A set of cells. Combine sets with `|` (either), `&` (both) and `& ~` (without); 0 is empty."""

Spread: TypeAlias = Callable[[Cells], Cells]
"""Gives the other cells that are linked to a set of cells."""

BoardShape: TypeAlias = Literal["square", "hex", "wrapped"]

LONGEST_SIDE = 256

Directions: TypeAlias = tuple[tuple[int, int], ...]
"""Steps right and down to a cell's neighbours. Each stands for the step back too."""

_CELL_NAME = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,3})(?:@([0-9]))?")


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
    """A rectangular board, or one for each seat, and the words for talking about sets of its cells.

    With several boards, `width` and `height` are those of each, and a place such as `at(0, 0)` is on all of them.
    """

    shape: ClassVar[BoardShape] = "square"
    _EDGES: ClassVar[Directions] = ((1, 0), (0, 1))
    _CORNERS: ClassVar[Directions] = ((1, 1), (-1, 1))

    count = staticmethod(int.bit_count)
    each = staticmethod(each)
    pick = staticmethod(pick)

    def __init__(self, width: int, height: int, boards: int = 1) -> None:
        self.width = width
        self.height = height
        self.boards = boards
        # One spare bit ends each row, so a step sideways never lands in the next row.
        self._stride = width + 1
        self._span = (height + 1) * self._stride
        self._shifts = [down * self._stride + right for right, down in self._EDGES + self._CORNERS]
        self._seat: int | None = None
        self._cover(range(boards))
        self._all = self.cells

    def _cover(self, boards: Iterable[int]) -> None:
        self._copies = sum(1 << board * self._span for board in boards)
        """Multiplying cells of the first board by this puts them on each of those boards."""
        self.cells: Cells = self.box(0, 0, self.width, self.height)
        self.corners: Cells = self.at(0, 0) | self.at(self.width - 1, 0) | self.at(0, self.height - 1)
        self.corners |= self.at(self.width - 1, self.height - 1)

    def __repr__(self) -> str:
        boards = f", {self.boards}" if self.boards > 1 else ""
        seat = "" if self._seat is None else f".board({self._seat})"
        return f"{type(self).__name__}({self.width}, {self.height}{boards}){seat}"

    def __reduce__(self) -> tuple[object, tuple[int, int, BoardShape, int, int | None]]:
        return _grid, (self.width, self.height, self.shape, self.boards, self._seat)

    def board(self, seat: int) -> Grid:
        """A seat's own board: this grid, with its cells, places and names on that board alone. Or the shared one."""
        return self if self.boards == 1 else _grid(self.width, self.height, self.shape, self.boards, seat)

    def at(self, x: int, y: int) -> Cells:
        """The cell in column `x` of row `y`, counted from 0; empty if that is off the board."""
        return self._copies << y * self._stride + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def box(self, x: int, y: int, width: int, height: int) -> Cells:
        """A rectangle of cells; empty unless all of it is on the board."""
        if min(x, y) < 0 or min(width, height) < 1 or x + width > self.width or y + height > self.height:
            return 0
        return _block(width, height, self._stride, self._copies) << y * self._stride + x

    def position(self, cell: Cells) -> tuple[int, int]:
        """The column and row of one cell, on its own board."""
        y, x = divmod((cell.bit_length() - 1) % self._span, self._stride)
        return x, y

    def bounds(self, cells: Cells) -> Box:
        """The smallest rectangle that holds the cells."""
        if self.boards > 1:
            cells = reduce(or_, on_first_board(self, cells))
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
        return (cells << 1 | cells >> 1 | cells << row | cells >> row) & (self._all ^ cells)

    def corner_neighbours(self, cells: Cells) -> Cells:
        """The other cells that lie corner to corner with any of these."""
        beside = cells << 1 | cells >> 1
        return (beside << self._stride | beside >> self._stride) & (self._all ^ cells)

    def neighbours(self, cells: Cells) -> Cells:
        """The other cells that touch any of these, by an edge or a corner."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self._stride | wide >> self._stride) & (self._all ^ cells)

    def moved(self, cells: Cells, right: int = 0, down: int = 0) -> Cells:
        """The cells slid across the board. Those that slide off it are lost."""
        staying, distance = cells & _staying(self, right, down), down * self._stride + right
        return staying << distance if distance > 0 else staying >> -distance

    def mirrored(self, cells: Cells) -> Cells:
        """The cells on the far side of their board's centre."""
        last = (self.height - 1) * self._stride + self.width - 1
        places = (divmod(cell.bit_length() - 1, self._span) for cell in each(cells))
        return sum(1 << board * self._span + last - place for board, place in places)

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
        """The cells as a spreadsheet names them, in reading order: `a1 b1 a2`. `a1@2` is on the board of seat 2."""
        return " ".join([_name(self, cell.bit_length()) for cell in each(cells)])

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
        return (cells << 1 | cells >> 1 | above | below) & (self._all ^ cells)

    def corner_neighbours(self, cells: Cells) -> Cells:
        """None, since hexagons that touch always share an edge."""
        return 0

    def neighbours(self, cells: Cells) -> Cells:
        return self.edge_neighbours(cells)


class WrappedGrid(Grid):
    """A board whose opposite edges join."""

    shape = "wrapped"

    def __init__(self, width: int, height: int, boards: int = 1) -> None:
        super().__init__(width, height, boards)
        self._left, self._top = self.box(0, 0, 1, height), self.box(0, 0, width, 1)
        self._to_bottom = (height - 1) * self._stride

    def _beside(self, cells: Cells) -> Cells:
        left, across = self._left, self.width - 1
        return (cells << 1 | cells >> 1) & self._all | (cells & left) << across | cells >> across & left

    def _above_and_below(self, cells: Cells) -> Cells:
        row, down = self._stride, self._to_bottom
        return cells << row | cells >> row | (cells & self._top) << down | cells >> down & self._top

    def edge_neighbours(self, cells: Cells) -> Cells:
        return (self._beside(cells) | self._above_and_below(cells)) & (self._all ^ cells)

    def corner_neighbours(self, cells: Cells) -> Cells:
        return self._above_and_below(self._beside(cells)) & (self._all ^ cells)

    def neighbours(self, cells: Cells) -> Cells:
        wide = cells | self._beside(cells)
        return (wide | self._above_and_below(wide)) & (self._all ^ cells)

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


def on_first_board(grid: Grid, cells: Cells) -> list[Cells]:
    """The cells that are on each board, moved to the first. There they are cells of a grid with one board too."""
    return [cells >> board * grid._span & (1 << grid._span) - 1 for board in range(grid.boards)]


def board_holding(grid: Grid, cells: Cells) -> Grid:
    """The board that all these cells are on, or the grid itself if they are on several."""
    if grid.boards == 1 or not cells:
        return grid
    board = grid.board((cells.bit_length() - 1) // grid._span)
    return grid if cells & ~board.cells else board


def named_singly(grid: Grid, names: Iterable[str]) -> Cells:
    """Like `Grid.named`, but refuses a name that stands for a cell on several boards."""
    names = list(names)
    if (cells := grid.named(names)).bit_count() > len(names):
        raise MalformedAction("say whose board each cell is on, like a1@0 for the first seat's")
    return cells


def boxes(grid: Grid, cells: Cells) -> list[Box]:
    """A set of cells as rectangles, each grown right and then down from its first cell.

    Rows count on from one board to the next, so the board of seat `n` starts at row `n * (height + 1)`.
    """
    if grid.boards > 1:
        single = grid_of(grid.width, grid.height, grid.shape)
        parts = enumerate(on_first_board(grid, cells))
        return [box._replace(y=box.y + n * (grid.height + 1)) for n, part in parts for box in boxes(single, part)]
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
def _name(grid: Grid, bit_length: int) -> str:
    board, place = divmod(bit_length - 1, grid._span)
    y, x = divmod(place, grid._stride)
    whose = "" if grid.boards == 1 or board == grid._seat else f"@{board}"
    return f"{column_name(x)}{y + 1}{whose}"


@lru_cache(maxsize=4096)
def _named(grid: Grid, name: str) -> Cells:
    if not (match := _CELL_NAME.fullmatch(name)) or (match[3] and grid.boards == 1):
        raise MalformedAction(f"{quoted(name)} is not a cell; cells are named like a1")
    if match[3]:
        if int(match[3]) >= grid.boards:
            raise IllegalAction(f"{name} is on no board; the boards are @0 to @{grid.boards - 1}")
        grid = grid.board(int(match[3]))
    *high, low = map(ascii_lowercase.index, match[1])
    if not (cell := grid.at(low + sum(26 * (letter + 1) for letter in high), int(match[2]) - 1)):
        raise IllegalAction(f"{name} is off the board, which runs from a1 to {last_cell_name(grid)}")
    return cell


def last_cell_name(grid: Grid) -> str:
    return f"{column_name(grid.width - 1)}{grid.height}"


@lru_cache(maxsize=1024)
def _block(width: int, height: int, stride: int, copies: int) -> Cells:
    """A rectangle in the top-left corner."""
    column = ((1 << height * stride) - 1) // ((1 << stride) - 1)
    return column * ((1 << width) - 1) * copies


@lru_cache(maxsize=1024)
def _staying(grid: Grid, right: int, down: int) -> Cells:
    """The cells that are still on the board after a slide."""
    return grid.box(max(0, -right), max(0, -down), grid.width - abs(right), grid.height - abs(down))


def grid_of(width: int, height: int, shape: BoardShape, boards: int = 1) -> Grid:
    """The one grid of each size and shape, so that states compare grids by identity."""
    return _grid(width, height, shape, boards, None)


@cache
def _grid(width: int, height: int, shape: BoardShape, boards: int, seat: int | None, /) -> Grid:
    grid = GRIDS[shape](width, height, boards)
    if seat is not None:
        if seat not in range(boards):
            raise PluginError(f"there is no board of seat {seat!r}; the seats are 0 to {boards - 1}")
        grid._seat = seat
        grid._cover([seat])
    return grid
