"""Room that no opponent can take, and the shapes that fit it most tightly."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from itertools import islice
from math import ceil
from random import Random
from typing import Any, NamedTuple

from gridwright import Cells, Choices, Grid, GrownShapes, Place, Room, Shape

from .lookahead import Lookahead
from .rings import rings
from .territory import share_a_board

_GROWN_SHAPES = 150
_SHORTLIST = 30
"""About this many of the tightest fits are scored, shared evenly among the pieces."""
_LARGEST_POCKET = 3


class Fit(NamedTuple):
    shape: Cells | Shape
    new_edges: int


def has_own_room(lookahead: Lookahead) -> bool:
    """Whether the seat plays for points in cells that no opponent can take, with no `evaluate` hook to go by."""
    rules, state, seat = lookahead.rules, lookahead.state, lookahead.seat
    if not (rules.has_scores and rules.has_placing):
        return False
    room, is_grown = rules.room(state, seat), grows_shapes(lookahead)
    return (
        not any(
            share_a_board(rules, state, seat, other) and _may_meet(room, rules.room(state, other), is_grown)
            for other in state.opponents(seat)
        )
        and not lookahead.evaluator.has_hook
        and lookahead.evaluator.direction == 1
    )


def grows_shapes(lookahead: Lookahead) -> bool:
    if isinstance(lookahead.question.step, Place):
        return isinstance(lookahead.question.choices, GrownShapes)
    return isinstance(lookahead.rules.room(lookahead.state, lookahead.seat).shapes(), GrownShapes)


def _may_meet(ours: Room, theirs: Room, is_grown: bool) -> bool:
    """Whether two seats might ever want the same cell."""
    is_anchored = ours.anchors != ours.free
    if is_grown and is_anchored:
        return True  # Such a seat races for room, even once the race is nearly over.
    if not ours.free & theirs.free:
        return False
    if is_grown or is_anchored or theirs.anchors != theirs.free:
        return True
    # Both may start anywhere, but a list of shapes or a veto may still keep each to a region.
    our_cells = 0
    for shape in ours.shapes():
        our_cells |= cells_of(shape)
    return any(cells_of(shape) & our_cells for shape in theirs.shapes())


def reach_of(room: Room) -> Cells:
    return sum(rings(room.anchors, room.free, room.spread))


def cells_in_pockets(grid: Grid, cells: Cells) -> int:
    return sum(size for size in map(int.bit_count, grid.regions(cells)) if size <= _LARGEST_POCKET)


def tightest(grid: Grid, room: Room, choices: Choices[Any], rng: Random) -> list[Fit]:
    """The tightest few placements of each piece, or of each size of grown shape."""
    by_piece = defaultdict[object, list[Fit]](list)
    for shape in _shapes(choices, rng):
        piece = shape.bit_count() if isinstance(shape, int) else shape.piece
        by_piece[piece].append(Fit(shape, _new_edges(grid, room.free, cells_of(shape))))
    keep = ceil(_SHORTLIST / len(by_piece))
    return [
        fit for fits in by_piece.values() for fit in nsmallest(keep, fits, lambda fit: fit.new_edges + rng.random())
    ]


def _shapes(choices: Choices[Any], rng: Random) -> Iterable[Any]:
    """Every shape, or a sample where grown ones are too many."""
    if isinstance(choices, GrownShapes) and len(list(islice(choices, _GROWN_SHAPES + 1))) > _GROWN_SHAPES:
        return dict.fromkeys(choices.sample(rng) for _ in range(_GROWN_SHAPES))
    return choices


def _new_edges(grid: Grid, free: Cells, cells: Cells) -> int:
    """The edges that a shape leaves exposed to free cells, less those with which it lies against something."""
    sides, exposed, against = 6 if grid.shape == "hex" else 4, 0, 0
    for cell in grid.each(cells):
        beside = grid.edge_neighbours(cell) & free
        exposed += (beside & ~cells).bit_count()
        against += sides - beside.bit_count()
    return exposed - against


def cells_of(shape: Cells | Shape) -> Cells:
    return shape if isinstance(shape, int) else shape.cells
