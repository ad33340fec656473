"""The words in which the `placement_rules` hook states what a seat may place.

Each `reason` finishes the sentence "The shape ...", and is what a refused player reads.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from ..board.grid import Cells
from ..errors import PluginError
from .seating import Seat


@dataclass(slots=True)
class Grown:
    """Shapes are made of linked single pieces, in any of these sizes, from a supply."""

    sizes: range
    supply: int

    def __init__(self, sizes: range, supply: int) -> None:
        if type(sizes) is not range or sizes.step < 1:
            raise PluginError(f"the sizes of Grown must be a rising range, such as range(2, 7), not {sizes!r}")
        self.sizes = sizes
        self.supply = supply


class Shape(Protocol):
    """One way to place a listed piece. `str(shape)` is its notation, after the verb.

    It may also have a `heading`, `N`, `E`, `S` or `W`, which the page shows as an arrow on paper.
    """

    @property
    def cells(self) -> Cells: ...

    @property
    def piece(self) -> str:
        """Which piece it uses. The page offers a seat's placements piece by piece."""


class Listed(ABC):
    """Shapes come from an explicit list, such as strips of tape or a set of tiles."""

    noun = "piece"

    @property
    @abstractmethod
    def supply(self) -> int:
        """How many cells' worth of material the seat has left."""

    @property
    def sizes(self) -> Sequence[int]:
        """How many cells its shapes can have, rising; empty if it does not say."""
        return ()

    @abstractmethod
    def shapes(self, anchors: Cells) -> Iterable[Shape]:
        """Each shape once. One that covers none of `anchors` is illegal, and may be left out."""

    @abstractmethod
    def read(self, words: Sequence[str]) -> Shape:
        """The shape that these words name. If it is not on the list, raise `IllegalAction` and say why."""


@dataclass(slots=True)
class Avoid:
    """A shape covers none of these cells. With `unless_blocked`, it may if it could otherwise go nowhere."""

    cells: Cells
    reason: str
    unless_blocked: bool = False


@dataclass(slots=True)
class Touch:
    """A shape covers at least one of these cells. With `if_possible`, only if one of the size that is due could."""

    cells: Cells
    reason: str
    if_possible: bool = False


@dataclass(slots=True)
class Sized:
    """A shape has from `least` to `most` cells. A size that a step asks for becomes the nearest of those.

    With `unless_blocked`, it may have any size if the seat could otherwise place nothing.
    """

    least: int
    most: int | None
    reason: str
    unless_blocked: bool = False

    def allows(self, size: int) -> bool:
        return self.least <= size and (self.most is None or size <= self.most)


@dataclass(slots=True)
class Veto:
    """A shape for which `forbids` is true does not fit. Slower than `Avoid` and `Touch`."""

    forbids: Callable[[Cells], bool]
    reason: str


@dataclass(slots=True)
class OnBoard:
    """A shape goes on the board of one of these seats. Without this, it goes on its own seat's."""

    seats: Sequence[Seat]
    reason: str


@dataclass(slots=True)
class Link:
    """The cells of a grown shape are linked edge to edge or, with `corners`, corner to corner too."""

    corners: bool = False


@dataclass(slots=True)
class Shrink:
    """When no grown shape of the size asked for fits, the largest that does is placed instead."""


Constraint: TypeAlias = Grown | Listed | Avoid | Touch | Sized | Veto | OnBoard | Link | Shrink
