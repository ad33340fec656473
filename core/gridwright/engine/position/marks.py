"""The words in which the `describe` hook adds to the picture of a game.

The core draws the board and the pieces. Positions are in cells from the top left:
(0, 0) is the board's corner, and (0.5, 0.5) is the middle of a1. Where each seat has a board, a `Token` or
`Border` is drawn on the boards of its seats, and any other position is on every board.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..board.grid import Cells
from ..board.polyominoes import Polyomino
from .seating import Seat
from .tray import Offer


@dataclass(frozen=True)
class Lines:
    """Lines ruled right across the board."""

    columns: Sequence[int]
    rows: Sequence[int]


@dataclass(frozen=True)
class Token:
    """Something round on the board, in the colours of the seats that it belongs to."""

    look: Literal["dot", "coin", "ring"]
    x: float
    y: float
    size: float = 1
    seats: Sequence[Seat] = ()
    label: str = ""


@dataclass(frozen=True)
class Holding:
    """What a seat has in front of it or, with None, what lies on the table: a count, some lengths, or pieces.

    A piece is a `Polyomino`, an `Offer` of one, its cells as (column, row), or a card of a `Deck`.
    An empty row of `pieces`, such as another seat's secret one, is not shown. A label given alone is.
    """

    seat: Seat | None
    label: str
    count: int | None = None
    lengths: Sequence[int] = ()
    pieces: Sequence[Polyomino | Offer | Sequence[tuple[int, int]] | str | int] | None = None


@dataclass(frozen=True)
class Shade:
    """A tint on some cells, in a seat's colour or in none. `label` says what it means."""

    cells: Cells
    seat: Seat | None = None
    label: str = ""


@dataclass(frozen=True)
class Numeral:
    """A number on each of some cells, which shows over any piece."""

    cells: Cells
    number: float
    label: str = ""


@dataclass(frozen=True)
class Border:
    """One edge of the board, in a seat's colour."""

    edge: Literal["top", "right", "bottom", "left"]
    seat: Seat


Mark: TypeAlias = Lines | Token | Holding | Shade | Numeral | Border
