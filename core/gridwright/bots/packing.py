"""Placing where no opponent can take the cells. All the room is then the seat's own, and its shape is what matters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from itertools import islice
from math import ceil
from random import Random
from typing import Any, NamedTuple

from gridwright import Action, Cells, Choices, Grid, GrownShapes, Place, Room, Shape

from .evaluation import chance_of_winning
from .lookahead import BREADTH, Lookahead, Rated
from .rings import rings
from .shortlist import without_blunders
from .territory import share_a_board

_GROWN_SHAPES = 150
_SHORTLIST = 30
"""About this many of the tightest fits are scored, shared evenly among the pieces."""

# Each cost is in cells.
_COST_OF_AN_EDGE = 0.15
"""For each edge by which the outline of the free cells grows."""
_COST_OF_A_HOLE = 0.5
"""For each free cell in a pocket."""
_COST_OF_A_LOST_CELL = 0.9
"""For each empty cell that the seat can no longer reach."""
_COST_OF_THE_FAR_END = 0.6
"""For a shape in the last row, and less for one nearer the first, so that the board fills from one end."""
_LARGEST_POCKET = 3


class _Fit(NamedTuple):
    shape: Cells | Shape
    new_edges: int


def can_pack(lookahead: Lookahead) -> bool:
    """Whether the seat is placing for points in cells that no opponent can take, with no `evaluate` hook to go by."""
    rules, state, seat, question = lookahead.rules, lookahead.state, lookahead.seat, lookahead.question
    is_grown = isinstance(question.choices, GrownShapes)
    return (
        isinstance(question.step, Place)
        and rules.has_scores
        and not any(
            share_a_board(rules, state, seat, other)
            and _may_meet(rules.room(state, seat), rules.room(state, other), is_grown)
            for other in state.opponents(seat)
        )
        and not question.must_pass()
        and not lookahead.evaluator.has_hook
        and lookahead.evaluator.direction == 1
    )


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
        our_cells |= _cells_of(shape)
    return any(_cells_of(shape) & our_cells for shape in theirs.shapes())


def best_packing(lookahead: Lookahead) -> Action:
    return next(without_blunders(lookahead, _ranked(lookahead))).action


def _ranked(lookahead: Lookahead) -> list[Rated]:
    """Some actions, the best first: those that score most, fit tightest and waste the fewest cells."""
    rules, state, seat, question = lookahead.rules, lookahead.state, lookahead.seat, lookahead.question
    room, side = rules.room(state, seat), next(side for side in state.sides if seat in side)
    score_now, reach_now = sum(rules.score(state, member) for member in side), _reach(room)
    length = state.grid.board(0).cells.bit_length()
    start = state.grid.board(seat).cells.bit_length() - length

    def gain(fit: _Fit) -> float:
        after = lookahead.placed(state, question.answer(fit.shape))
        reach = _reach(rules.room(after, seat))
        lost = (reach_now & ~reach & ~_cells_of(fit.shape)).bit_count()
        holes = sum(size for size in map(int.bit_count, state.grid.regions(reach)) if size <= _LARGEST_POCKET)
        waste = _COST_OF_AN_EDGE * fit.new_edges + _COST_OF_A_HOLE * holes + _COST_OF_A_LOST_CELL * lost
        waste += _COST_OF_THE_FAR_END * (_cells_of(fit.shape).bit_length() - start) / length
        return sum(rules.score(after, member) for member in side) - score_now - lookahead.evaluator.cell_value * waste

    ranked = [Rated(chance_of_winning(gain(fit)), question.answer(fit.shape)) for fit in _tightest(lookahead, room)]
    ranked.sort(key=lambda rated: (-rated.chance, lookahead.rng.random()))
    # Packing says where to place. Whether to take an extra action instead is judged in the usual way.
    if question.extras and (best := lookahead.ranked(BREADTH)[0]).action.verb != question.step.verb:
        return [best, *ranked]
    return ranked


def _reach(room: Room) -> Cells:
    return sum(rings(room.anchors, room.free, room.spread))


def _tightest(lookahead: Lookahead, room: Room) -> list[_Fit]:
    """The tightest few placements of each piece, or of each size of grown shape."""
    grid, rng, by_piece = lookahead.state.grid, lookahead.rng, defaultdict[object, list[_Fit]](list)
    for shape in _shapes(lookahead.question.choices, rng):
        piece = shape.bit_count() if isinstance(shape, int) else shape.piece
        by_piece[piece].append(_Fit(shape, _new_edges(grid, room.free, _cells_of(shape))))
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


def _cells_of(shape: Cells | Shape) -> Cells:
    return shape if isinstance(shape, int) else shape.cells
