"""Where a board's cells are in its drawing, and what shape they have. No other code, the page's included, knows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from math import sqrt
from typing import ClassVar, TypeAlias

from .markup import number, points

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
Bounds: TypeAlias = tuple[float, float, float, float]
"""The left, top, width and height of a part of the drawing."""
Boxes: TypeAlias = Iterable[Sequence[int]]
"""A set of cells, as the `[x, y, width, height]` boxes of a `Picture`."""

_CORNER = 0.16
_ROW = sqrt(3) / 2
"""The distance between rows of hexagons that are one unit wide."""
_HEXAGON = ((-1, -1), (1, -2), (2, -1), (1, 1), (-1, 2), (-2, 1))
"""A hexagon's corners, clockwise from the upper left, in thirds of a column and of a row from its middle."""


def cells_of(boxes: Boxes) -> list[Cell]:
    return [(x + right, y + down) for x, y, width, height in boxes for down in range(height) for right in range(width)]


def bounds_of(corners: Iterable[Point]) -> Bounds:
    across, down = zip(*corners, strict=True)
    return min(across), min(down), max(across) - min(across), max(down) - min(down)


def polygon(corners: Iterable[Point]) -> str:
    return f"M{'L'.join(points(*corner) for corner in corners)}z"


@dataclass(frozen=True)
class Geometry(ABC):
    """A board whose cells are one unit wide. Outlines are SVG path data.

    A position is in cells, with (0.5, 0.5) the middle of a1. A point is in the drawing.
    """

    width: int
    height: int

    matrix: ClassVar[tuple[float, ...]]
    """The SVG matrix from a position to a point."""
    overhang: ClassVar[float] = 0
    """How far the outer cells reach beyond their columns and rows."""

    @property
    @abstractmethod
    def size(self) -> Point:
        """The width and height of the cells together."""

    @abstractmethod
    def outline(self, cell: Cell, inset: float = 0) -> str:
        """One cell. With an inset it stands clear of its neighbours."""

    @abstractmethod
    def box(self, box: Sequence[int], inset: float = 0, radius: float = 0) -> str:
        """A box of cells."""

    @abstractmethod
    def bridges(self, cells: Set[Cell], inset: float) -> Iterator[str]:
        """The outlines that join neighbouring cells into one shape."""

    @abstractmethod
    def top_edge(self, length: int) -> list[Point]:
        """The positions along the top of a first row of this length."""

    @abstractmethod
    def beside_top_edge(self, length: int, depth: float) -> list[Point]:
        """Positions with room for a small mark, in a band of this depth above that row."""

    def point(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f

    def centre(self, cell: Cell) -> Point:
        return self.point(cell[0] + 0.5, cell[1] + 0.5)

    def cells(self) -> list[Cell]:
        return cells_of([(0, 0, self.width, self.height)])

    def outlines(self, cells: Iterable[Cell], inset: float = 0) -> str:
        return "".join(self.outline(cell, inset) for cell in cells)

    def corners(self, margin: float = 0) -> list[Point]:
        """The board's corners, pushed out by a margin."""
        right, bottom = self.width + margin, self.height + margin
        return [self.point(*it) for it in ((-margin, -margin), (right, -margin), (right, bottom), (-margin, bottom))]

    def lines(self, columns: Iterable[float], rows: Iterable[float]) -> str:
        """Lines right across the board."""
        ends = [*(((x, 0), (x, self.height)) for x in columns), *(((0, y), (self.width, y)) for y in rows)]
        return "".join(f"M{points(*self.point(*start))}L{points(*self.point(*end))}" for start, end in ends)

    def band(self, edge: str, depth: float) -> tuple[str, list[Point]]:
        """The outline of a band along one edge of the board, and the points in it where a mark fits."""
        is_upright = {"top": False, "bottom": False, "left": True, "right": True}[edge]
        length = self.height if is_upright else self.width

        def turned(x: float, y: float) -> Point:
            x, y = (y, x) if is_upright else (x, y)
            return self.point(x, y) if edge in ("top", "left") else self.point(self.width - x, self.height - y)

        outline = [*self.top_edge(length), (length + depth, -depth), (-depth, -depth)]
        return polygon(turned(*it) for it in outline), [turned(*it) for it in self.beside_top_edge(length, depth)]


class SquareCells(Geometry):
    matrix = (1, 0, 0, 1, 0, 0)

    @property
    def size(self) -> Point:
        return self.width, self.height

    def outline(self, cell: Cell, inset: float = 0) -> str:
        return self.box((*cell, 1, 1), inset, _CORNER if inset else 0)

    def box(self, box: Sequence[int], inset: float = 0, radius: float = 0) -> str:
        x, y, width, height = box
        across, down = (number(side - 2 * inset - 2 * radius) for side in (width, height))
        start, r = f"M{points(x + inset + radius, y + inset)}", number(radius)
        if not radius:
            return f"{start}h{across}v{down}h-{across}z"
        arc = f"a{r} {r} 0 0 1 "
        return f"{start}h{across}{arc}{r} {r}v{down}{arc}-{r} {r}h-{across}{arc}-{r}-{r}v-{down}{arc}{r}-{r}z"

    def bridges(self, cells: Set[Cell], inset: float) -> Iterator[str]:
        for x, y in sorted(cells):
            for box in ((x, y, 2, 1), (x, y, 1, 2), (x, y, 2, 2)):
                if cells >= set(cells_of([box])):
                    yield self.box(box, inset, _CORNER)

    def top_edge(self, length: int) -> list[Point]:
        return [(0, 0), (length, 0)]

    def beside_top_edge(self, length: int, depth: float) -> list[Point]:
        return [(x + 0.5, -depth / 2) for x in range(length)]


class HexCells(Geometry):
    """A rhombus of regular hexagons, points up. Each row lies half a cell to the right of the row above."""

    matrix = (1, 0, 0.5, _ROW, -0.25, _ROW / 6)
    overhang = 1 / 6

    @property
    def size(self) -> Point:
        return self.width + (self.height - 1) / 2, (self.height + 1 / 3) * _ROW

    def _hexagon(self, cell: Cell, inset: float) -> list[Point]:
        (x, y), third = cell, (1 - 2 * inset) / 3
        return [self.point(x + 0.5 + right * third, y + 0.5 + down * third) for right, down in _HEXAGON]

    def outline(self, cell: Cell, inset: float = 0) -> str:
        return polygon(self._hexagon(cell, inset))

    def box(self, box: Sequence[int], inset: float = 0, radius: float = 0) -> str:
        return self.outlines(cells_of([box]))

    def bridges(self, cells: Set[Cell], inset: float) -> Iterator[str]:
        """Each runs clockwise, so that where they overlap they leave no hole."""
        for cell in sorted(cells):
            (x, y), own = cell, self._hexagon(cell, inset)
            right, below_right, below_left = (x + 1, y), (x, y + 1), (x - 1, y + 1)
            for side, other in enumerate((right, below_right, below_left), start=2):
                if other in cells:
                    far = self._hexagon(other, inset)
                    yield polygon([own[side], far[side - 2], far[side - 3], own[side + 1]])
            for three in ((cell, right, below_right), (cell, below_right, below_left)):
                if cells >= set(three):
                    yield polygon(map(self.centre, three))

    def top_edge(self, length: int) -> list[Point]:
        zigzag = [(x + 0.5 + right / 3, 0.5 + down / 3) for x in range(length) for right, down in _HEXAGON[:2]]
        return [*zigzag, (length, 0)]

    def beside_top_edge(self, length: int, depth: float) -> list[Point]:
        y = (0.1 - depth) / 2
        return [(x + 0.25 - y / 2, y) for x in range(1, length)]


def geometry_of(shape: str, width: int, height: int) -> Geometry:
    return HexCells(width, height) if shape == "hex" else SquareCells(width, height)
