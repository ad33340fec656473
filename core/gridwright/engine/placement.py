"""One seat's constraints, gathered into the room that it has on the board.

Listing, sampling, checking and highlighting all read the same `Room`, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from .choices import Choices
from .constraints import Avoid, Constraint, Grown, Link, Listed, Shape, Shrink, Touch, Veto
from .errors import IllegalAction, MalformedAction, PluginError
from .grid import Cells, each
from .growth import every_shape, flood, grow, joinable
from .state import State
from .steps import Place

_TRIES_BEFORE_LISTING = 20
_LISTED_TO_SAMPLE = 500


class Room:
    """Where one seat may place, whatever size it is asked for."""

    __slots__ = (
        "anchors",
        "constraints",
        "corners",
        "empty",
        "free",
        "grid",
        "is_open",
        "largest",
        "shapes",
        "shrinks",
        "tests",
    )

    def __init__(self, state: State, constraints: list[Constraint]) -> None:
        self.grid = state._grid
        self.constraints = constraints
        self.corners = self.shrinks = False
        self.tests: tuple[Touch | Veto, ...] = ()
        """What a shape must still pass, once it lies in `free` and holds one of `anchors`."""
        self.empty = free = state.empty
        anchors = None
        shapes: Grown | Listed | None = None
        for rule in constraints:
            if type(rule) is Grown:
                shapes = rule
            elif type(rule) is Avoid:
                free &= ~rule.cells
            elif type(rule) is Touch and anchors is None:
                anchors = rule.cells
            elif type(rule) is Link:
                self.corners |= rule.corners
            elif isinstance(rule, Listed):
                shapes = rule
            elif isinstance(rule, (Touch, Veto)):
                self.tests += (rule,)
            elif isinstance(rule, Shrink):
                self.shrinks = True
            else:
                raise PluginError(f"placement_rules gave {rule!r}, which is not a constraint")
        if shapes is None:
            raise PluginError("placement_rules gave no shapes: one plugin must give Grown or Listed")
        self.shapes = shapes
        self.free = free
        self.anchors = free if anchors is None else free & anchors
        self.largest: Cells | None = None
        """The largest pocket that holds an anchor, once a shape has failed to fit."""
        self.is_open: bool
        """Whether anything at all could be placed."""
        if type(shapes) is Grown and shapes.sizes.start == 1 and not self.tests:
            self.is_open = self.anchors != 0 and shapes.supply > 0
        else:
            self.is_open = next(iter(self.choices(Place(0))), None) is not None

    def choices(self, step: Place) -> GrownShapes | ListedShapes:
        shapes = self.shapes
        if not isinstance(shapes, Grown):
            return ListedShapes(self, shapes)
        kind = TestedShapes if self.tests else GrownShapes
        if step.size is None:
            return kind(self, shapes.sizes.start, shapes.sizes[-1])
        return kind(self, shapes.sizes.start if step.or_fewer else step.size, step.size)

    def passes(self, cells: Cells) -> bool:
        return all(cells & test.cells if isinstance(test, Touch) else not test.forbids(cells) for test in self.tests)

    def check(self, cells: Cells, noun: str) -> None:
        """Raise the first rule that a shape on these cells would break."""
        if cells & ~self.empty:
            raise IllegalAction(f"the {noun} may cover only empty cells")
        for rule in self.constraints:
            if (
                (isinstance(rule, Avoid) and cells & rule.cells)
                or (isinstance(rule, Touch) and not cells & rule.cells)
                or (isinstance(rule, Veto) and rule.forbids(cells))
            ):
                raise IllegalAction(f"the {noun} {rule.reason}")


class GrownShapes(Choices[Cells]):
    """The linked shapes of `least` to `most` cells that fit a room."""

    def __init__(self, room: Room, least: int, most: int) -> None:
        self.room = room
        self.least = least
        self.most = most
        self.supply = room.shapes.supply
        self.spread = room.grid.neighbours if room.corners else room.grid.edge_neighbours

    @cached_property
    def sizes(self) -> list[int]:
        """The sizes that may be placed, rising; none if the seat must pass."""
        largest = min(self.most, self.supply)
        sizes = [size for size in range(self.least, largest + 1) if any(self._of_size(size))]
        if sizes or not self.room.shrinks:
            return sizes
        return list(islice((size for size in range(largest, 0, -1) if any(self._of_size(size))), 1))

    def _of_size(self, size: int) -> Iterable[Cells]:
        room = self.room
        shapes = every_shape(room.anchors, room.free, size, self.spread)
        return filter(room.passes, shapes) if room.tests else shapes

    def __iter__(self) -> Iterator[Cells]:
        for size in self.sizes:
            yield from self._of_size(size)

    def sample(self, rng: Random) -> Cells | None:
        room, least, size, random = self.room, self.least, self.most, rng.random
        if size > self.supply:
            size = self.supply
            if size < 1 or (size < least and not room.shrinks):
                return None
            least = min(least, size)
        if least < size:
            size = least + int(random() * (size - least + 1))
        if room.largest is None or room.largest.bit_count() >= least:
            anchors, largest = room.anchors, 0
            while anchors:
                shape = grow(anchors, room.free, size, self.spread, random)
                if shape.bit_count() >= least:
                    return shape
                anchors &= ~shape  # It filled a whole pocket, so no anchor in there can do better.
                if shape.bit_count() > largest.bit_count():
                    largest = shape
            room.largest = largest
        return room.largest if room.shrinks and room.largest else None

    def read(self, words: Sequence[str]) -> Cells:
        if not (cells := self.room.grid.named(words)):
            raise MalformedAction("name the cells of the shape, like a1 a2")
        size = cells.bit_count()
        if size > self.most or (size < self.least and size not in self.sizes):
            raise IllegalAction(self._wrong_size(size))
        if size > self.supply:
            raise IllegalAction(f"the shape needs {size} pieces, but the supply has {self.supply}")
        if flood(cells & -cells, cells, self.spread) != cells:
            link = "by an edge or a corner" if self.room.corners else "edge to edge"
            raise IllegalAction(f"the cells of a shape must be linked {link}")
        self.room.check(cells, "shape")
        return cells

    def _wrong_size(self, size: int) -> str:
        if not self.sizes:
            return f"no shape of {self.most} fits, so pass"
        if self.sizes[-1] < self.least:
            return f"the shape must be of {self.sizes[-1]}, the largest size that fits, not {size}"
        wanted = self.most if self.least == self.most else f"{self.least} to {self.most}"
        return f"the shape must have {wanted} cell{'s' * (self.most > 1)}, not {size}"

    def write(self, choice: Cells) -> str:
        return self.room.grid.names(choice)

    def extensions(self, picked: Cells) -> Cells:
        """The other cells that are in some legal shape together with all of `picked`."""
        cells = 0
        for size in self.sizes:
            if size > picked.bit_count():
                candidates = self._joinable(picked, size) & ~picked
                if not any(isinstance(test, Veto) for test in self.room.tests):
                    cells |= candidates
                for cell in each(candidates):
                    if not cell & cells:
                        cells |= self._completion(picked | cell, size, set())
        return cells & ~picked

    def why_not(self, picked: Cells) -> str:
        """The rule that keeps these cells from being in any legal shape."""
        room, size = self.room, max(self.sizes, default=0)
        if picked & ~room.empty:
            return "the shape may cover only empty cells"
        for rule in room.constraints:
            if isinstance(rule, Avoid) and picked & rule.cells:
                return f"the shape {rule.reason}"
        if picked.bit_count() > size or not joinable([*each(picked)], room.free, size, self.spread):
            return "the cells of a shape must be linked, and there is no room for that"
        for rule in room.constraints:
            if isinstance(rule, Touch) and not joinable([*each(picked), rule.cells], room.free, size, self.spread):
                return f"the shape {rule.reason}"
        return next((f"the shape {it.reason}" for it in room.tests), "no legal shape holds these cells")

    def _joinable(self, picked: Cells, size: int) -> Cells:
        room = self.room
        touches = [room.anchors, *(test.cells for test in room.tests if isinstance(test, Touch))]
        return joinable([*each(picked), *(t for t in touches if not t & picked)], room.free, size, self.spread)

    def _completion(self, picked: Cells, size: int, tried: set[Cells]) -> Cells:
        """Some legal shape that holds `picked`, which is known to be joinable; 0 if all are vetoed."""
        if picked.bit_count() == size:
            return picked if self.room.passes(picked) else 0
        for cell in each(self._joinable(picked, size) & self.spread(picked)):
            if picked | cell not in tried:
                tried.add(picked | cell)
                if shape := self._completion(picked | cell, size, tried):
                    return shape
        return 0


class TestedShapes(GrownShapes):
    """Grown shapes in a room with further tests, which a shape can only take once it is grown."""

    def sample(self, rng: Random) -> Cells | None:
        for _ in range(_TRIES_BEFORE_LISTING):
            if not (shape := super().sample(rng)):
                return None
            if self.room.passes(shape) and shape.bit_count() in self.sizes:
                return shape
        return rng.choice(list(islice(self, _LISTED_TO_SAMPLE))) if self.sizes else None


class ListedShapes(Choices[Shape]):
    """Those of a game's listed shapes that fit a room."""

    def __init__(self, room: Room, listed: Listed) -> None:
        self.room = room
        self.listed = listed

    def __iter__(self) -> Iterator[Shape]:
        room = self.room
        closed = ~room.free
        for shape in self.listed.shapes(room.anchors):
            cells = shape.cells
            if not cells & closed and cells & room.anchors and (not room.tests or room.passes(cells)):
                yield shape

    @cached_property
    def all(self) -> list[Shape]:
        return list(self)

    def sample(self, rng: Random) -> Shape | None:
        return rng.choice(self.all) if self.all else None

    def read(self, words: Sequence[str]) -> Shape:
        shape = self.listed.read(words)
        self.room.check(shape.cells, self.listed.noun)
        if shape not in self.listed.shapes(shape.cells & self.room.anchors):
            raise IllegalAction(f"that {self.listed.noun} cannot go there")
        return shape

    def write(self, choice: Shape) -> str:
        return str(choice)
