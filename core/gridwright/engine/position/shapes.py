"""The shapes that fit a room, as the choices of a `Place` step."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import islice
from random import Random
from sys import maxsize
from typing import TYPE_CHECKING

from ..board.grid import Cells, each, flood
from ..board.growth import every_shape, grow, grow_between, joinable
from ..errors import IllegalAction, MalformedAction, counted, listed
from .choices import Choices
from .constraints import Avoid, Grown, Listed, Shape, Sized, Touch, Veto
from .steps import Place

if TYPE_CHECKING:
    from .room import Room

_TRIES_BEFORE_LISTING = 20
_LISTED_TO_SAMPLE = 500


@lru_cache(maxsize=1024)
def _sizes(
    sizes: range, size: int | None, or_fewer: bool, is_variants: bool, limits: tuple[int, int] | None
) -> tuple[Sequence[int], Sequence[int]]:
    """The sizes that a step asks for, rising, and the smaller ones that `Shrink` may fall back on, falling.

    A step may ask for a size beyond either end of the game's own range, as a free fill does, but not beyond
    a variant's. A size that the range steps over is never placed. One outside `limits` becomes the nearest inside.
    """
    low, high = limits or (1, maxsize)
    if not sizes or low > high:
        return (), ()
    most = min(max(sizes[-1] if size is None else size, low), high)
    least = min(max(sizes[0], low), high) if size is None or or_fewer else most
    if is_variants:
        if most < sizes[0]:
            return (), ()
        most = min(most, sizes[-1])
    in_step = [it for it in range(low, most + 1) if (it - sizes[0]) % sizes.step == 0]
    return tuple(it for it in in_step if it >= least), tuple(it for it in reversed(in_step) if it < least)


def can_grow(room: Room, grown: Grown) -> bool:
    """Whether a shape of some size fits. The smallest are tried first, since one of those nearly always does."""
    asked, smaller = _sizes(grown.sizes, None, False, room._giver.is_variants, room._limits)
    for size in (*asked, *smaller) if room._shrinks else asked:
        if room._largest_shape(size) >= size and (not room._tests or _has_shape(room, size)):
            return True
    return False


def _useful_cells(room: Room, size: int) -> Cells:
    """The free cells that are near enough to an anchor, and to all else that a shape must touch."""
    touches = [test.cells for test in room._tests if isinstance(test, Touch)]
    return joinable([room.anchors, *touches], room.free, size, room.spread) if touches else room.free


def _of_size(room: Room, size: int) -> Iterable[Cells]:
    if not room._tests:
        return every_shape(room.anchors, room.free, size, room.spread)
    free = _useful_cells(room, size)
    return filter(room._passes, every_shape(room.anchors & free, free, size, room.spread))


def _has_shape(room: Room, size: int) -> bool:
    if all(isinstance(test, Touch) for test in room._tests):
        return _useful_cells(room, size) != 0
    return any(_of_size(room, size))


class GrownShapes(Choices[Cells]):
    """The linked sets of cells that a seat may place. There can be millions."""

    def __init__(self, room: Room, grown: Grown, step: Place | None) -> None:
        self.room = room
        size, or_fewer = (step.size, step.or_fewer) if step else (None, False)
        asked, smaller = _sizes(grown.sizes, size, or_fewer, room._giver.is_variants, room._limits)
        self._asked = asked
        self.most = asked[-1] if asked and (room._limits or not size) else size or 0
        """The size that the step asks for, or the largest if it leaves a choice."""
        largest = room._largest_shape(self.most)
        sizes = asked if largest >= self.most else asked[: bisect(asked, largest)]
        if room._tests:
            sizes = tuple(it for it in sizes if _has_shape(room, it))
        if room._shrinks and not sizes:
            for fewer in smaller:
                if fewer <= largest and (not room._tests or _has_shape(room, fewer)):
                    sizes = (fewer,)
                    break
        self.sizes: Sequence[int] = sizes
        """The sizes that can be placed, rising; none if the seat must pass."""

    def _touching(self, *touches: Touch) -> GrownShapes | None:
        """Those of these shapes that meet more rules; None if there are none."""
        room = self.room._touching(*touches)
        if not (sizes := tuple(size for size in self.sizes if _has_shape(room, size))):
            return None
        fewer = object.__new__(GrownShapes)
        vars(fewer).update(vars(self), room=room, sizes=sizes)
        return fewer

    def __iter__(self) -> Iterator[Cells]:
        for size in self.sizes:
            yield from _of_size(self.room, size)

    def fits(self, shape: Cells) -> bool:
        """Whether a shape that was grown from an anchor, over free cells, is legal."""
        return shape.bit_count() in self.sizes and (not self.room._tests or self.room._passes(shape))

    def sample(self, rng: Random) -> Cells | None:
        if not self.sizes:
            return None
        room, sizes = self.room, self.sizes
        if not room._tests:
            return self._grown_at_random(rng)
        touch = next((test for test in room._tests if isinstance(test, Touch)), None)
        for _ in range(_TRIES_BEFORE_LISTING):
            if touch:
                shape = grow_between(room.anchors, touch.cells, room.free, rng.choice(sizes), room.spread, rng)
            else:
                shape = self._grown_at_random(rng)
            if self.fits(shape):
                return shape
        return rng.choice(list(islice(self, _LISTED_TO_SAMPLE)))

    def _grown_at_random(self, rng: Random) -> Cells:
        room, sizes = self.room, self.sizes
        size, anchors = sizes[0] if len(sizes) == 1 else rng.choice(sizes), room.anchors
        while (shape := grow(anchors, room.free, size, room.spread, rng.random)).bit_count() not in sizes:
            anchors &= ~shape  # It filled a whole pocket, so no anchor in there can do better.
        return shape

    def read(self, words: Sequence[str]) -> Cells:
        room = self.room
        if not (cells := room._board.named(words)):
            raise MalformedAction("name the cells of the shape, like a1 a2")
        size = cells.bit_count()
        if size not in self._asked and size not in self.sizes:
            raise IllegalAction(self._wrong_size(size))
        if size > room.supply:
            raise IllegalAction(f"the shape needs {size} pieces, but the supply has {room.supply}")
        if flood(cells & -cells, cells, room.spread) != cells:
            link = "by an edge or a corner" if room.spread == room._grid.neighbours else "edge to edge"
            raise IllegalAction(f"the cells of a shape must be linked {link}")
        room._check(cells, "shape")
        return cells

    def _wrong_size(self, size: int) -> str:
        for rule in self.room._constraints:
            if isinstance(rule, Sized) and not rule.allows(size):
                return f"the shape {rule.reason}"
        if not self.sizes:
            return f"no shape of {self.most} fits, so pass"
        if self.sizes[-1] not in self._asked:
            return f"the shape must be of {self.sizes[-1]}, the largest size that fits, not {size}"
        least, most = self._asked[0], self._asked[-1]
        if least == most:
            return f"the shape must have {counted(most, 'cell')}, not {size}"
        wanted = f"{least} to {most}" if len(self._asked) == most - least + 1 else listed(self._asked, "or")
        return f"the shape must have {wanted} cells, not {size}"

    def write(self, choice: Cells) -> str:
        return self.room._board.names(choice)

    def covering(self, cells: Cells) -> Cells | None:
        """Some legal shape that holds all of these cells, if there is one. It is slow beyond about seven."""
        for size in self.sizes:
            is_possible = size >= cells.bit_count() and self._joinable(cells, size)
            if is_possible and (shape := self._completion(cells, size, set())):
                return shape
        return None

    def extensions(self, picked: Cells) -> Cells:
        """The other cells that are in some legal shape together with all of `picked`."""
        cells = 0
        for size in self.sizes:
            if size > picked.bit_count():
                candidates = self._joinable(picked, size) & ~picked
                if not any(isinstance(test, Veto) for test in self.room._tests):
                    cells |= candidates
                for cell in each(candidates):
                    if not cell & cells:
                        cells |= self._completion(picked | cell, size, set())
        return cells & ~picked

    def why_not(self, picked: Cells) -> str:
        """The rule that keeps these cells from being in any legal shape."""
        room, size = self.room, max(self.sizes, default=0)
        if picked & ~room._empty:
            return "the shape may cover only empty cells"
        for rule in room._constraints:
            if isinstance(rule, Avoid) and picked & rule.cells:
                return f"the shape {rule.reason}"
        if picked.bit_count() > size or not joinable([*each(picked)], room.free, size, room.spread):
            return "the cells of a shape must be linked, and there is no room for that"
        for rule in room._constraints:
            if isinstance(rule, Touch) and not joinable([*each(picked), rule.cells], room.free, size, room.spread):
                return f"the shape {rule.reason}"
        return next((f"the shape {it.reason}" for it in room._tests), "no legal shape holds these cells")

    def _joinable(self, picked: Cells, size: int) -> Cells:
        room = self.room
        touches = [room.anchors, *(test.cells for test in room._tests if isinstance(test, Touch))]
        return joinable([*each(picked), *(t for t in touches if not t & picked)], room.free, size, room.spread)

    def _completion(self, picked: Cells, size: int, tried: set[Cells]) -> Cells:
        """Some legal shape that holds `picked`, which is known to be joinable; 0 if all are vetoed."""
        if picked.bit_count() == size:
            return picked if self.room._passes(picked) else 0
        for cell in each(self._joinable(picked, size) & self.room.spread(picked)):
            if picked | cell not in tried:
                tried.add(picked | cell)
                if shape := self._completion(picked | cell, size, tried):
                    return shape
        return 0


class ListedShapes(Choices[Shape]):
    """Those of a game's listed shapes that fit a room."""

    def __init__(self, room: Room, listed: Listed, step: Place | None) -> None:
        self.room = room
        self.listed = listed
        least, most = room._limits or (1, maxsize)
        if step and step.size and least <= most:
            most = min(max(step.size, least), most)
            least = least if step.or_fewer else most
        self._sizes = range(least, most + 1) if room._limits or (step and step.size) else None
        self._all: list[Shape] | None = None

    def _touching(self, *touches: Touch) -> ListedShapes | None:
        """Those of these shapes that meet more rules; None if there are none."""
        fewer = copy(self)
        fewer.room = self.room._touching(*touches)
        fewer._all = [shape for shape in self if all(shape.cells & touch.cells for touch in touches)]
        return fewer if fewer._all else None

    def __iter__(self) -> Iterator[Shape]:
        return self._fitting() if self._all is None else iter(self._all)

    def _fitting(self) -> Iterator[Shape]:
        """The shapes that fit, lazily. They are kept once they have all been found."""
        room, found = self.room, []
        free, anchors, sizes = room.free, room.anchors, self._sizes
        shapes = self.listed.shapes(anchors)
        for shape in shapes if sizes is None else (it for it in shapes if it.cells.bit_count() in sizes):
            cells = shape.cells
            if cells & free == cells and cells & anchors and (not room._tests or room._passes(cells)):
                found.append(shape)
                yield shape
        self._all = found

    def sample(self, rng: Random) -> Shape | None:
        shapes = self._all or list(self)
        return rng.choice(shapes) if shapes else None

    def read(self, words: Sequence[str]) -> Shape:
        shape = self.listed.read(words)
        self.room._check(shape.cells, self.listed.noun)
        if (sizes := self._sizes) and shape.cells.bit_count() not in sizes:
            most = "at most " if len(sizes) > 1 else ""
            raise IllegalAction(f"the {self.listed.noun} must cover {most}{counted(sizes[-1], 'cell')}")
        if shape not in self.listed.shapes(shape.cells & self.room.anchors):
            raise IllegalAction(f"that {self.listed.noun} cannot go there")
        return shape

    def write(self, choice: Shape) -> str:
        return str(choice)
