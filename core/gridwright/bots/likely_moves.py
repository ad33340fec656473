"""The few moves that a search follows from a position, picked without evaluating any."""

from functools import cache
from heapq import nlargest, nsmallest
from itertools import islice
from random import Random

from gridwright import Action, Cells, GrownShapes, Place, Rules, Seat, Shape, State

from .candidates import candidates
from .outcomes import placer

_FEW = 12
"""With no more listed shapes than this, all are followed."""
_BLOCKING = 3
_LARGE = 2
_SAMPLED = 6
_TOO_MANY_TO_SAMPLE = 100
_LARGEST_SCORED = 64
_MOST_TO_BLOCK = 24
"""A seat with more placements than this is too free for one move to hem it in."""


def likely_moves(rules: Rules, state: State, seat: Seat, rng: Random) -> list[Action]:
    """At least one legal action for the seat to move. Of many listed shapes, these are the blocking and the large."""
    question = rules.question(state)
    if not _has_listed_shapes(rules, state):
        choices = candidates(rules, state, question, seat, _SAMPLED, rng, _LARGE)
        return [question.answer(choice) for choice in choices or [None]]
    shapes = list(question.choices)
    if len(shapes) <= _FEW:
        return [question.answer(shape) for shape in sorted(shapes, key=_size, reverse=True) or [None]]
    blocking = blocking_moves(rules, state, seat, _BLOCKING)
    large = nlargest(_LARGE + _BLOCKING - len(blocking), rng.sample(shapes, _FEW), key=_size)
    return list(dict.fromkeys([*blocking, *map(question.answer, large)]))


def blocking_moves(rules: Rules, state: State, seat: Seat, count: int) -> list[Action]:
    """Up to `count` listed shapes that rule out the most of the opponents' next placements, the larger first."""
    if not _has_listed_shapes(rules, state):
        return []
    placements = [cells for other in state.opponents(seat) for cells in _few_placements(rules, state, other)]
    wanted = 0
    for cells in placements:
        wanted |= cells

    @cache
    def ruled_out(taken: Cells) -> int:
        return sum([cells.bit_count() for cells in placements if cells & taken])

    question = rules.question(state)
    in_the_way = [shape for shape in question.choices if shape.cells & wanted] if wanted else []
    best = nlargest(count, in_the_way, key=lambda shape: (ruled_out(shape.cells & wanted), _size(shape)))
    return [question.answer(shape) for shape in best]


def central_moves(rules: Rules, state: State, seat: Seat, count: int, rng: Random) -> list[Action]:
    """Up to `count` large shapes with the best score, the nearest to the centre first. None unless there are many.

    A central shape leaves its seat room on both sides, so no single reply shuts it in.
    """
    if not (rules.goes_by_points and rules.has_scores and _has_listed_shapes(rules, state)):
        return []
    question, grid = rules.question(state), state.grid
    if len(shapes := list(question.choices)) < _TOO_MANY_TO_SAMPLE:
        return []
    large = nlargest(_LARGEST_SCORED, shapes, key=_size)
    placed = placer(rules, len(state.seats))
    scores = [rules.score(placed(state, question.answer(shape)), seat) for shape in large]
    best = [shape for shape, score in zip(large, scores, strict=True) if score == max(scores)]

    def off_centre(shape: Shape) -> float:
        left, top, width, height = grid.bounds(shape.cells)
        return abs(2 * left + width - grid.width) + abs(2 * top + height - grid.height) + rng.random()

    moves = [question.answer(shape) for shape in nsmallest(count, best, key=off_centre)]
    # Where large shapes have a price, a smaller one may be worth more.
    return [move for move in moves if rules.score(rules.preview(state, move), seat) <= max(scores)]


def _few_placements(rules: Rules, state: State, seat: Seat) -> list[Cells]:
    """The cells of each listed shape that a seat could place now; none if there are too many to block."""
    shapes = rules.room(state, seat).shapes()
    if seat in state.retired or isinstance(shapes, GrownShapes):
        return []
    placements = [shape.cells for shape in islice(shapes, _MOST_TO_BLOCK + 1)]
    return placements if len(placements) <= _MOST_TO_BLOCK else []


def _has_listed_shapes(rules: Rules, state: State) -> bool:
    question = rules.question(state)
    return isinstance(question.step, Place) and not isinstance(question.choices, GrownShapes)


def _size(shape: Shape) -> int:
    return shape.cells.bit_count()
