"""One seat's constraints, gathered into the room that it has on the board.

Listing, sampling, checking and highlighting all read the same `Room`, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import partial, reduce
from math import inf
from operator import or_
from sys import maxsize
from typing import TYPE_CHECKING, cast

from ..board.grid import Cells, Grid
from ..board.growth import largest_pocket
from ..errors import IllegalAction, PluginError, PluginFailed
from .constraints import Avoid, Constraint, Grown, Link, Listed, OnBoard, Shrink, Sized, Touch, Veto
from .seating import Seat
from .shapes import GrownShapes, ListedShapes, can_grow
from .state import Position
from .steps import Place
from .tray import Tray

if TYPE_CHECKING:
    from ..loading.wiring import Implementation


class Room:
    """Where one seat may place, whatever size it is asked for."""

    __slots__ = (
        "_board",
        "_clock",
        "_constraints",
        "_counted_to",
        "_empty",
        "_giver",
        "_grid",
        "_largest",
        "_limits",
        "_round",
        "_rules",
        "_shapes",
        "_shrinks",
        "_tests",
        "_touched",
        "_wishes",
        "anchors",
        "free",
        "is_open",
        "spread",
    )

    def __init__(
        self, state: Position, seat: Seat, rules: Sequence[Implementation], waived: Sequence[Constraint] = ()
    ) -> None:
        """`rules` are the implementations of `placement_rules`. What they give that is `waived` is left out."""
        layout = state._layout
        self._rules = rules
        self._grid = self._board = grid = layout.grid  # Cells are named as on `_board`.
        self._empty = free = layout.empty
        self._shrinks = corners = False
        self._tests: tuple[Touch | Veto, ...] = ()  # What a shape in `free` that holds an anchor must still pass.
        self._wishes: tuple[Touch, ...] = ()  # Those that hold only if they can.
        self._limits: tuple[int, int] | None = None  # The fewest and most cells that every `Sized` allows.
        constraints: list[Constraint] = []
        anchors: Cells | None = None
        shapes: Grown | Listed | None = None
        self._giver: Implementation  # Of the shapes.
        for giver in rules:
            for rule in giver.call(state, seat):
                constraints.append(rule)
                kind = type(rule)  # Quicker than `isinstance`, in the engine's busiest loop.
                if kind is Avoid and type(rule.cells) is int:
                    if waived and rule in waived:
                        constraints.pop()
                    else:
                        free &= ~rule.cells
                elif kind is Touch and anchors is None and type(rule.cells) is int and not rule.if_possible:
                    anchors = rule.cells
                elif kind is Link:
                    corners |= rule.corners
                elif kind is Grown and shapes is None:
                    shapes, self._giver = rule, giver
                elif kind is Sized:
                    if waived and rule in waived:
                        constraints.pop()
                    else:
                        least, most = self._limits or (1, maxsize)
                        self._limits = max(least, rule.least), min(most, maxsize if rule.most is None else rule.most)
                elif kind is Touch and rule.if_possible and type(rule.cells) is int:
                    self._wishes += (rule,) if rule.cells & free else ()
                    self._touched: dict[tuple[Cells, ...], Room] = {}
                    constraints.pop()
                elif isinstance(rule, Shrink):
                    self._shrinks = True
                elif kind is Grown or isinstance(rule, Listed):
                    if shapes is not None:
                        raise _two_sources(self._giver, giver)
                    shapes, self._giver = rule, giver
                elif isinstance(rule, Veto) or (isinstance(rule, Touch) and type(rule.cells) is int):
                    self._tests += (rule,)
                elif not isinstance(rule, OnBoard):
                    raise _no_constraint(giver, rule)
        if shapes is None:
            raise PluginError("placement_rules gave no shapes: one plugin must give Grown or Listed")
        if grid.boards > 1:
            self._board = grid.board(seat)
            for closed in _other_boards(grid, seat, constraints):
                constraints.insert(0, closed)
                free &= ~closed.cells
            if isinstance(shapes, Tray):
                shapes = shapes._named_on(self._board)
        self._constraints = constraints
        self._shapes = shapes
        self.free = free
        """The cells that a shape may cover."""
        self.anchors = free if anchors is None else free & anchors
        """The free cells of which a shape must cover at least one."""
        self.spread = grid.neighbours if corners else grid.edge_neighbours
        """Gives the other cells that are linked to a set of cells."""
        # The hooks have finished, unless they left a `Veto` or a `Listed` to be called later. So if they
        # never looked at the clock, they would say the same on any turn. If they saw only the round, the room holds
        # for that round. Otherwise it is for this clock only.
        is_timeless = type(shapes) is Grown and not self._tests and not state.clock_was_read
        self._clock = None if is_timeless and not state.round_was_read else state._true_clock
        self._round = state._true_clock[:2] if self._clock and is_timeless else None  # The first mover, and the round.
        self._largest = 0
        self._counted_to: float = 0
        self.is_open: bool
        """Whether anything at all could be placed."""
        if type(shapes) is Grown and not (self._tests or self._limits) and 1 in shapes.sizes:
            self.is_open = self.anchors != 0 and shapes.supply > 0
        elif type(shapes) is Grown:
            self.is_open = can_grow(self, shapes)
        else:
            self.is_open = next(iter(self.shapes()), None) is not None

    def _after_yielding(self, state: Position, seat: Seat) -> Room:
        """A closed room, without each `unless_blocked` rule that closes it alone; failing that, without them all."""
        soft = [rule for rule in self._constraints if isinstance(rule, Avoid | Sized) and rule.unless_blocked]
        if not soft:
            return self
        without = partial(Room, state, seat, self._rules)
        widest = without(soft)
        if len(soft) == 1 or not widest.is_open:
            return widest
        room = without([rule for rule in soft if not without([other for other in soft if other != rule]).is_open])
        return room if room.is_open else widest

    @property
    def supply(self) -> int:
        """How many cells' worth of material the seat has left."""
        return self._shapes.supply

    @property
    def sizes(self) -> Sequence[int]:
        """How many cells the seat's shapes can have before any `Sized`, rising; empty if the game does not say."""
        return self._shapes.sizes

    def shapes(self, step: Place | None = None) -> GrownShapes | ListedShapes:
        """The shapes that would answer a step; with no step, those of any size that the game allows."""
        if type(self._shapes) is Grown:
            shapes: GrownShapes | ListedShapes = GrownShapes(self, self._shapes, step)
        else:
            shapes = ListedShapes(self, cast(Listed, self._shapes), step)
        return self._granting_wishes(shapes) if self._wishes and step else shapes

    def _granting_wishes(self, shapes: GrownShapes | ListedShapes) -> GrownShapes | ListedShapes:
        """Those of the shapes that meet every wish that can be met. If none meets them all, any one will do."""
        granted = [(wish, fewer) for wish in self._wishes if (fewer := shapes._touching(wish))]
        if len(granted) < 2:
            return granted[0][1] if granted else shapes
        wishes = [wish for wish, _ in granted]
        cells, reason = reduce(or_, (wish.cells for wish in wishes)), ", or ".join(wish.reason for wish in wishes)
        return shapes._touching(*wishes) or shapes._touching(Touch(cells, reason)) or shapes

    def _touching(self, *touches: Touch) -> Room:
        """This room with more cells to touch."""
        key = tuple([touch.cells for touch in touches])
        if (room := self._touched.get(key)) is None:
            room = self._touched[key] = copy(self)
            room._tests, room._constraints, room._wishes = touches + self._tests, [*self._constraints, *touches], ()
            room._touched = {}
        return room

    def _largest_shape(self, enough: int) -> int:
        """The most cells that the board and the supply allow one grown shape. Counting may stop at `enough`."""
        if enough > self._counted_to:
            pocket, supply = largest_pocket(self.anchors, self.free, self.spread, enough), self._shapes.supply
            self._largest = pocket if pocket < supply else supply
            self._counted_to = enough if self._largest >= enough else inf
        return self._largest

    def _passes(self, cells: Cells) -> bool:
        for test in self._tests:
            if not cells & test.cells if isinstance(test, Touch) else test.forbids(cells):
                return False
        return True

    def _check(self, cells: Cells, noun: str) -> None:
        """Raise the first rule that a shape on these cells would break."""
        if cells & ~self._empty:
            raise IllegalAction(f"the {noun} may cover only empty cells")
        for rule in self._constraints:
            if (
                (isinstance(rule, Avoid) and cells & rule.cells)
                or (isinstance(rule, Touch) and not cells & rule.cells)
                or (isinstance(rule, Sized) and not rule.allows(cells.bit_count()))
                or (isinstance(rule, Veto) and rule.forbids(cells))
            ):
                raise IllegalAction(f"the {noun} {rule.reason}")


def _other_boards(grid: Grid, seat: Seat, constraints: Sequence[Constraint]) -> list[Avoid]:
    """The boards that a seat may not place on."""
    own = OnBoard([seat], "must lie on your own board")
    rules = [rule for rule in constraints if isinstance(rule, OnBoard)] or [own]
    return [Avoid(grid.cells & ~sum({grid.board(owner).cells for owner in rule.seats}), rule.reason) for rule in rules]


def _two_sources(one: Implementation, other: Implementation) -> PluginFailed:
    advice = f'; to stand in for it, declare replaces={{"{one.key}"}}' if one.plugin != other.plugin else ""
    return PluginFailed.of([other.plugin], f"it gives Grown or Listed, and so does {one.plugin} already{advice}")


def _no_constraint(giver: Implementation, rule: object) -> PluginFailed:
    advice = 'name cells with state.grid.named("a1")' if isinstance(rule, Avoid | Touch) else "that is no constraint"
    return PluginFailed.of([giver.plugin], f"placement_rules gave {rule!r}; {advice}")
