"""The choices of a chance step that scatters things over the board."""

from collections.abc import Iterator, Sequence
from random import Random

from ..board.grid import Cells, Grid, board_holding, each, named_singly
from ..errors import IllegalAction, PluginError
from .choices import Choices


class Scatter(Choices[Cells]):
    """`count` of these cells, drawn one by one, each as likely as the next. `reason` refuses any other cell.

    With `mirrored`, each cell brings its partner through the board's centre. With `size`, each is the top-left cell
    of a square of that size, and no two squares overlap. `what` is the plural of what is scattered.
    """

    def __init__(
        self,
        grid: Grid,
        cells: Cells,
        count: int,
        reason: str,
        *,
        mirrored: bool = False,
        size: int = 1,
        what: str = "cells",
    ) -> None:
        self.grid = board_holding(grid, cells)
        self.cells = cells
        self.count = count
        self.reason = reason
        self.mirrored = mirrored
        self.size = size
        self.what = what

    def _lots(self) -> list[Cells]:
        """What one draw can give: a cell, or a pair."""
        if not self.mirrored:
            return list(each(self.cells))
        pairs = ((cell, self.grid.mirrored(cell)) for cell in each(self.cells))
        return [one | other for one, other in pairs if one < other and other & self.cells & ~self._near(one)]

    def _near(self, cells: Cells) -> Cells:
        for _ in range(self.size - 1):
            cells |= self.grid.neighbours(cells)
        return cells

    def __iter__(self) -> Iterator[Cells]:
        def extend(drawn: Cells, lots: list[Cells], missing: int) -> Iterator[Cells]:
            if not missing:
                yield drawn
                return
            for index, lot in enumerate(lots[: max(len(lots) - missing + 1, 0)], start=1):
                near = self._near(lot)
                yield from extend(drawn | lot, [it for it in lots[index:] if not it & near], missing - 1)

        return extend(0, self._lots(), self.count)

    def sample(self, rng: Random) -> Cells:
        drawn, near, missing, lots = 0, 0, self.count, self._lots()
        while missing:
            if not lots:
                raise PluginError(
                    f"there is no room to scatter {self.count} {self.what}; only {self.count - missing} fitted"
                )
            if not (lot := lots.pop(rng.randrange(len(lots)))) & near:
                drawn, near, missing = drawn | lot, near | self._near(lot), missing - 1
        return drawn

    def read(self, words: Sequence[str]) -> Cells:
        cells, wanted = named_singly(self.grid, words), 2 * self.count if self.mirrored else self.count
        if wanted == 1 != len(words):
            raise IllegalAction("name exactly one cell")
        if len(words) != wanted:
            raise IllegalAction(f"name {wanted} {self.what}, not {len(words)}")
        if self.mirrored and cells != self.grid.mirrored(cells):
            raise IllegalAction("the cells must come in pairs, mirrored through the board's centre")
        if cells & ~self.cells:
            raise IllegalAction(self.reason)
        if any(self._near(cell) & cells != cell for cell in each(cells)):
            raise IllegalAction(f"{self.what} may not overlap")
        return cells

    def write(self, choice: Cells) -> str:
        return self.grid.names(choice)
